//! util/blob.h. Numbers are aligned to their size, counting from the start of the blob.

use core::ffi::{c_char, c_void};
use core::ptr::{null, null_mut};

use super::c_types::{list, put};
use crate::util::NamePtr;
use crate::util::blob::{Blob, BlobReader};
use crate::util::sys;

/// Starts an empty blob that grows as it is written. Free its bytes with blob_finish.
///
/// # Safety
/// `blob` is writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_init(blob: *mut Blob) {
    // SAFETY: the caller gives a writable place or NULL.
    unsafe { put(blob, Blob::EMPTY) }
}

/// Starts an empty blob in the caller's memory. With NULL and SIZE_MAX it only counts bytes.
///
/// # Safety
/// `blob` is writable or NULL. `data` is NULL, or has `size` bytes for as long as the blob is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_init_fixed(blob: *mut Blob, data: *mut c_void, size: usize) {
    let fixed = Blob { data: data.cast(), allocated: size, fixed_allocation: true, ..Blob::EMPTY };
    // SAFETY: the caller gives a writable place or NULL.
    unsafe { put(blob, fixed) }
}

/// Frees the bytes of a blob from blob_init, and leaves it empty. A fixed blob is left alone.
#[unsafe(no_mangle)]
pub extern "C" fn blob_finish(blob: Option<&mut Blob>) {
    if let Some(blob) = blob.filter(|blob| !blob.fixed_allocation) {
        // SAFETY: the bytes of a blob that grows are NULL or from `malloc`, and `blob` is writable.
        unsafe {
            sys::free(blob.data.cast());
            blob_init(blob);
        }
    }
}

/// Hands over the bytes of a blob from blob_init, and leaves it empty. Free them with `free`.
///
/// # Safety
/// `buffer` and `size` are each writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_finish_get_buffer(
    blob: Option<&mut Blob>,
    buffer: *mut *mut c_void,
    size: *mut usize,
) {
    let Blob { data, size: written, .. } = *blob.as_deref().unwrap_or(&Blob::EMPTY);
    // SAFETY: each place is writable or NULL.
    unsafe {
        put(buffer, data.cast());
        put(size, written);
        blob_init(blob.map_or(null_mut(), |blob| blob));
    }
}

/// Pads with zeros to a multiple of `alignment`. Returns false if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_align(blob: Option<&mut Blob>, alignment: usize) -> bool {
    blob.is_some_and(|blob| blob.align(alignment))
}

/// Appends `size` bytes. Returns false and sets `out_of_memory` if there is no room.
///
/// # Safety
/// `bytes` is NULL, or points at `size` bytes that are not the blob's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_write_bytes(
    blob: Option<&mut Blob>,
    bytes: *const c_void,
    size: usize,
) -> bool {
    // SAFETY: the caller gives `size` readable bytes or NULL.
    blob.zip(unsafe { list(bytes.cast(), size) }).is_some_and(|(blob, bytes)| blob.write(bytes))
}

/// Appends a string and its NUL. Returns false and sets `out_of_memory` if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_write_string(blob: Option<&mut Blob>, text: NamePtr) -> bool {
    blob.zip(text).is_some_and(|(blob, text)| blob.write(text.to_c_str().to_bytes_with_nul()))
}

/// Appends `size` zeros to overwrite later. Returns their offset, or -1 if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_reserve_bytes(blob: Option<&mut Blob>, size: usize) -> isize {
    blob.and_then(|blob| blob.append_zeros(size)).map_or(-1, |offset| offset as isize)
}

fn reserve_number<const N: usize>(blob: Option<&mut Blob>) -> isize {
    blob.and_then(|blob| blob.write_aligned([0; N]).then(|| (blob.size - N) as isize)).unwrap_or(-1)
}

/// Appends a 32-bit number to overwrite later. Returns its offset, or -1 if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_reserve_uint32(blob: Option<&mut Blob>) -> isize {
    reserve_number::<{ size_of::<u32>() }>(blob)
}

/// Appends an intptr_t to overwrite later. Returns its offset, or -1 if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_reserve_intptr(blob: Option<&mut Blob>) -> isize {
    reserve_number::<{ size_of::<isize>() }>(blob)
}

/// Replaces `size` bytes at `offset`. Returns false if they have not all been written yet.
///
/// # Safety
/// `bytes` is NULL, or points at `size` bytes outside those that are replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_overwrite_bytes(
    blob: Option<&mut Blob>,
    offset: usize,
    bytes: *const c_void,
    size: usize,
) -> bool {
    // SAFETY: the caller gives `size` readable bytes or NULL.
    let bytes = unsafe { list(bytes.cast(), size) };
    blob.zip(bytes).is_some_and(|(blob, bytes)| blob.overwrite(offset, bytes))
}

/// Replaces an 8-bit number at `offset`. Returns false if it has not been written yet.
#[unsafe(no_mangle)]
pub extern "C" fn blob_overwrite_uint8(blob: Option<&mut Blob>, offset: usize, value: u8) -> bool {
    blob.is_some_and(|blob| blob.overwrite(offset, &value.to_ne_bytes()))
}

/// Replaces an intptr_t at `offset`. Returns false if it has not been written yet.
#[unsafe(no_mangle)]
pub extern "C" fn blob_overwrite_intptr(
    blob: Option<&mut Blob>,
    offset: usize,
    value: isize,
) -> bool {
    blob.is_some_and(|blob| blob.overwrite(offset, &value.to_ne_bytes()))
}

/// Replaces a 32-bit number at `offset`. Returns false if it has not been written yet.
#[unsafe(no_mangle)]
pub extern "C" fn blob_overwrite_uint32(
    blob: Option<&mut Blob>,
    offset: usize,
    value: u32,
) -> bool {
    blob.is_some_and(|blob| blob.overwrite(offset, &value.to_ne_bytes()))
}

/// Appends an 8-bit number. Returns false and sets `out_of_memory` if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_write_uint8(blob: Option<&mut Blob>, value: u8) -> bool {
    blob.is_some_and(|blob| blob.write_aligned(value.to_ne_bytes()))
}

/// Appends a 16-bit number. Returns false and sets `out_of_memory` if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_write_uint16(blob: Option<&mut Blob>, value: u16) -> bool {
    blob.is_some_and(|blob| blob.write_aligned(value.to_ne_bytes()))
}

/// Appends a 32-bit number. Returns false and sets `out_of_memory` if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_write_uint32(blob: Option<&mut Blob>, value: u32) -> bool {
    blob.is_some_and(|blob| blob.write_aligned(value.to_ne_bytes()))
}

/// Appends a 64-bit number. Returns false and sets `out_of_memory` if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_write_uint64(blob: Option<&mut Blob>, value: u64) -> bool {
    blob.is_some_and(|blob| blob.write_aligned(value.to_ne_bytes()))
}

/// Appends an intptr_t. Returns false and sets `out_of_memory` if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn blob_write_intptr(blob: Option<&mut Blob>, value: isize) -> bool {
    blob.is_some_and(|blob| blob.write_aligned(value.to_ne_bytes()))
}

/// Starts reading `size` bytes. They are not copied, so they must outlive the reader.
///
/// # Safety
/// `reader` is writable or NULL. `data` is NULL, or has `size` bytes for as long as it is read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_reader_init(
    reader: *mut BlobReader,
    data: *const c_void,
    size: usize,
) {
    let data = data.cast::<u8>();
    let end = if data.is_null() { data } else { data.wrapping_add(size) };
    // SAFETY: the caller gives a writable place or NULL.
    unsafe { put(reader, BlobReader { data, end, current: data, overrun: false }) }
}

fn read_number<const N: usize>(reader: Option<&mut BlobReader>) -> [u8; N] {
    let bytes = reader.and_then(|reader| {
        reader.align(N);
        reader.take(N)
    });
    bytes.and_then(|bytes| bytes.first_chunk().copied()).unwrap_or([0; N])
}

/// Skips to a multiple of `alignment`. If that is past the end, the next read sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_reader_align(reader: Option<&mut BlobReader>, alignment: usize) {
    if let Some(reader) = reader {
        reader.align(alignment);
    }
}

/// Points at the next `size` bytes, without copying. Past the end, returns NULL and sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_read_bytes(reader: Option<&mut BlobReader>, size: usize) -> *const c_void {
    reader.and_then(|reader| reader.take(size)).map_or(null(), |bytes| bytes.as_ptr().cast())
}

/// Copies the next `size` bytes to `destination`. Past the end, copies nothing and sets `overrun`.
///
/// # Safety
/// `destination` is NULL, or has room for `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_copy_bytes(
    reader: Option<&mut BlobReader>,
    destination: *mut c_void,
    size: usize,
) {
    let bytes = blob_read_bytes(reader, size);
    if !bytes.is_null() && !destination.is_null() {
        // SAFETY: both have `size` bytes.
        unsafe { destination.copy_from(bytes, size) };
    }
}

/// Skips `size` bytes. Past the end, sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_skip_bytes(reader: Option<&mut BlobReader>, size: usize) {
    blob_read_bytes(reader, size);
}

/// Points at the next string, without copying. Past the end, returns NULL and sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_read_string(reader: Option<&mut BlobReader>) -> *mut c_char {
    reader.and_then(BlobReader::take_string).map_or(null_mut(), |text| text.cast_mut())
}

/// Reads an 8-bit number. Past the end, returns 0 and sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_read_uint8(reader: Option<&mut BlobReader>) -> u8 {
    u8::from_ne_bytes(read_number(reader))
}

/// Reads a 16-bit number. Past the end, returns 0 and sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_read_uint16(reader: Option<&mut BlobReader>) -> u16 {
    u16::from_ne_bytes(read_number(reader))
}

/// Reads a 32-bit number. Past the end, returns 0 and sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_read_uint32(reader: Option<&mut BlobReader>) -> u32 {
    u32::from_ne_bytes(read_number(reader))
}

/// Reads a 64-bit number. Past the end, returns 0 and sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_read_uint64(reader: Option<&mut BlobReader>) -> u64 {
    u64::from_ne_bytes(read_number(reader))
}

/// Reads an intptr_t. Past the end, returns 0 and sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_read_intptr(reader: Option<&mut BlobReader>) -> isize {
    isize::from_ne_bytes(read_number(reader))
}
