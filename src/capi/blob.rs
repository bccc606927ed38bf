//! util/blob.h. Numbers are aligned to their size, counting from the start of the blob.

use core::ffi::{CStr, c_char, c_void};
use core::ptr::{null, null_mut};

use super::c_types::{list, put};
use crate::util::NamePtr;
use crate::util::blob::{Blob, BlobReader};
use crate::util::sys;

/// Starts an empty blob that grows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_init(blob: *mut Blob) {
    // SAFETY: the caller gives a writable place or NULL.
    unsafe { put(blob, Blob::new(null_mut(), 0, false)) }
}

/// Starts an empty blob in the caller's memory. With NULL and SIZE_MAX it only counts bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_init_fixed(blob: *mut Blob, data: *mut c_void, size: usize) {
    // SAFETY: the caller gives a writable place or NULL.
    unsafe { put(blob, Blob::new(data.cast(), size, true)) }
}

/// Frees the bytes of a blob that grows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_finish(blob: Option<&mut Blob>) {
    if let Some(blob) = blob.filter(|blob| !blob.fixed_allocation) {
        // SAFETY: the bytes of a blob that grows are NULL or from `malloc`.
        unsafe { sys::free(blob.data.cast()) };
        // SAFETY: a reference is writable.
        unsafe { blob_init(blob) };
    }
}

/// Hands over the bytes of a blob that grows. The caller frees them with `free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_finish_get_buffer(
    blob: Option<&mut Blob>,
    buffer: *mut *mut c_void,
    size: *mut usize,
) {
    let empty = || Blob::new(null_mut(), 0, false);
    let finished = blob.map_or_else(empty, |blob| core::mem::replace(blob, empty()));
    // SAFETY: the caller gives writable places or NULL.
    unsafe {
        put(buffer, finished.data.cast());
        put(size, finished.size);
    }
}

/// Pads with zeros to a multiple of `alignment`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_align(blob: Option<&mut Blob>, alignment: usize) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    blob.is_some_and(|blob| unsafe { blob.align(alignment) })
}

/// Appends bytes. Like every write, it gives false and sets `out_of_memory` if there is no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_write_bytes(
    blob: Option<&mut Blob>,
    bytes: *const c_void,
    size: usize,
) -> bool {
    // SAFETY: the blob has been set up, and the caller gives `size` readable bytes.
    unsafe { blob.zip(list(bytes.cast(), size)).is_some_and(|(blob, bytes)| blob.write(bytes)) }
}

/// Appends a string with its NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_write_string(blob: Option<&mut Blob>, text: NamePtr) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    blob.zip(text)
        .is_some_and(|(blob, text)| unsafe { blob.write(text.to_c_str().to_bytes_with_nul()) })
}

/// Appends `size` zeros to overwrite later, and gives their offset or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_reserve_bytes(blob: Option<&mut Blob>, size: usize) -> isize {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    blob.and_then(|blob| unsafe { blob.extend(size) }).map_or(-1, |offset| offset as isize)
}

/// Appends a 32-bit number to overwrite later, and gives its offset or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_reserve_uint32(mut blob: Option<&mut Blob>) -> isize {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    unsafe { if blob_align(blob.as_deref_mut(), 4) { blob_reserve_bytes(blob, 4) } else { -1 } }
}

/// Appends a number as wide as a pointer to overwrite later, and gives its offset or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_reserve_intptr(mut blob: Option<&mut Blob>) -> isize {
    let size = size_of::<isize>();
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    unsafe {
        if blob_align(blob.as_deref_mut(), size) { blob_reserve_bytes(blob, size) } else { -1 }
    }
}

/// Replaces bytes that have been written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_overwrite_bytes(
    blob: Option<&mut Blob>,
    offset: usize,
    bytes: *const c_void,
    size: usize,
) -> bool {
    // SAFETY: the blob has been set up, and the caller gives `size` readable bytes.
    unsafe {
        blob.zip(list(bytes.cast(), size))
            .is_some_and(|(blob, bytes)| blob.overwrite(offset, bytes))
    }
}

/// Replaces an 8-bit number that has been written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_overwrite_uint8(
    blob: Option<&mut Blob>,
    offset: usize,
    value: u8,
) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    blob.is_some_and(|blob| unsafe { blob.overwrite(offset, &value.to_ne_bytes()) })
}

/// Replaces a number as wide as a pointer that has been written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_overwrite_intptr(
    blob: Option<&mut Blob>,
    offset: usize,
    value: isize,
) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    blob.is_some_and(|blob| unsafe { blob.overwrite(offset, &value.to_ne_bytes()) })
}

/// Replaces a 32-bit number that has been written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_overwrite_uint32(
    blob: Option<&mut Blob>,
    offset: usize,
    value: u32,
) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    blob.is_some_and(|blob| unsafe { blob.overwrite(offset, &value.to_ne_bytes()) })
}

/// # Safety
/// `blob_init` or `blob_init_fixed` set the blob up.
unsafe fn write_number<const N: usize>(blob: Option<&mut Blob>, number: [u8; N]) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    blob.is_some_and(|blob| unsafe { blob.write_aligned(number) })
}

/// Appends an 8-bit number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_write_uint8(blob: Option<&mut Blob>, value: u8) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    unsafe { write_number(blob, value.to_ne_bytes()) }
}

/// Appends a 16-bit number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_write_uint16(blob: Option<&mut Blob>, value: u16) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    unsafe { write_number(blob, value.to_ne_bytes()) }
}

/// Appends a 32-bit number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_write_uint32(blob: Option<&mut Blob>, value: u32) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    unsafe { write_number(blob, value.to_ne_bytes()) }
}

/// Appends a 64-bit number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_write_uint64(blob: Option<&mut Blob>, value: u64) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    unsafe { write_number(blob, value.to_ne_bytes()) }
}

/// Appends a number as wide as a pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_write_intptr(blob: Option<&mut Blob>, value: isize) -> bool {
    // SAFETY: `blob_init` or `blob_init_fixed` set the blob up.
    unsafe { write_number(blob, value.to_ne_bytes()) }
}

/// Starts reading `size` bytes, which must outlive the reader.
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

/// Takes as many bytes as `measure` finds in the rest.
///
/// # Safety
/// `blob_reader_init` set the reader up, and its bytes live for `'a`.
unsafe fn take<'a>(
    reader: Option<&mut BlobReader>,
    measure: impl FnOnce(&[u8]) -> Option<usize>,
) -> Option<&'a [u8]> {
    let reader = reader.filter(|reader| !reader.overrun)?;
    // SAFETY: the reader's bytes live for `'a`.
    let (bytes, start) = unsafe { reader.view() };
    let taken = bytes.get(start..).and_then(|rest| rest.get(..measure(rest)?));
    reader.overrun = taken.is_none();
    reader.seek(start + taken?.len());
    taken
}

/// # Safety
/// `blob_reader_init` set the reader up, and its bytes are still live.
unsafe fn read_number<const N: usize>(mut reader: Option<&mut BlobReader>) -> [u8; N] {
    blob_reader_align(reader.as_deref_mut(), N);
    // SAFETY: the reader's bytes are live.
    let bytes = unsafe { take(reader, |_| Some(N)) };
    bytes.and_then(|bytes| bytes.first_chunk().copied()).unwrap_or([0; N])
}

/// Skips to a multiple of `alignment`. If that is past the end, the next read sets `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn blob_reader_align(reader: Option<&mut BlobReader>, alignment: usize) {
    if let Some(reader) = reader {
        let position = (reader.current as usize).wrapping_sub(reader.data as usize);
        reader.seek(position.checked_next_multiple_of(alignment.max(1)).unwrap_or(usize::MAX));
    }
}

/// Points at the next `size` bytes. Past the end, every read gives NULL or 0 and sets `overrun`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_read_bytes(
    reader: Option<&mut BlobReader>,
    size: usize,
) -> *const c_void {
    // SAFETY: `blob_reader_init` set the reader up, and its bytes are still live.
    unsafe { take(reader, |_| Some(size)) }.map_or(null(), |bytes| bytes.as_ptr().cast())
}

/// Copies the next `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_copy_bytes(
    reader: Option<&mut BlobReader>,
    destination: *mut c_void,
    size: usize,
) {
    // SAFETY: the reader's bytes are live, and the caller gives room for `size` bytes or NULL.
    unsafe {
        let bytes = blob_read_bytes(reader, size);
        if !bytes.is_null() && !destination.is_null() {
            destination.copy_from(bytes, size);
        }
    }
}

/// Skips `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_skip_bytes(reader: Option<&mut BlobReader>, size: usize) {
    // SAFETY: `blob_reader_init` set the reader up, and its bytes are still live.
    unsafe { blob_read_bytes(reader, size) };
}

/// Points at the next string, in the reader's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_read_string(reader: Option<&mut BlobReader>) -> *mut c_char {
    let measure = |rest: &[u8]| Some(CStr::from_bytes_until_nul(rest).ok()?.count_bytes() + 1);
    // SAFETY: `blob_reader_init` set the reader up, and its bytes are still live.
    unsafe { take(reader, measure) }.map_or(null_mut(), |text| text.as_ptr().cast_mut().cast())
}

/// Reads an 8-bit number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_read_uint8(reader: Option<&mut BlobReader>) -> u8 {
    // SAFETY: `blob_reader_init` set the reader up, and its bytes are still live.
    u8::from_ne_bytes(unsafe { read_number(reader) })
}

/// Reads a 16-bit number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_read_uint16(reader: Option<&mut BlobReader>) -> u16 {
    // SAFETY: `blob_reader_init` set the reader up, and its bytes are still live.
    u16::from_ne_bytes(unsafe { read_number(reader) })
}

/// Reads a 32-bit number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_read_uint32(reader: Option<&mut BlobReader>) -> u32 {
    // SAFETY: `blob_reader_init` set the reader up, and its bytes are still live.
    u32::from_ne_bytes(unsafe { read_number(reader) })
}

/// Reads a 64-bit number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_read_uint64(reader: Option<&mut BlobReader>) -> u64 {
    // SAFETY: `blob_reader_init` set the reader up, and its bytes are still live.
    u64::from_ne_bytes(unsafe { read_number(reader) })
}

/// Reads a number as wide as a pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blob_read_intptr(reader: Option<&mut BlobReader>) -> isize {
    // SAFETY: `blob_reader_init` set the reader up, and its bytes are still live.
    isize::from_ne_bytes(unsafe { read_number(reader) })
}
