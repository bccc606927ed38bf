//! Mesa's byte buffer and its reader. The structs are the same in both faces; inside Mesa the host
//! does the writing.

#[cfg(standalone)]
use crate::util::sys;
use core::slice;

/// A growing or fixed buffer that values are written to.
#[repr(C)]
pub struct Blob {
    /// The bytes. A fixed blob with NULL here only counts them.
    pub data: *mut u8,
    /// The room at `data`.
    pub allocated: usize,
    /// How many bytes have been written.
    pub size: usize,
    /// The caller owns `data`, which never grows.
    pub fixed_allocation: bool,
    /// A write failed, and so will every later one.
    pub out_of_memory: bool,
}

/// A position in the bytes of a blob.
#[repr(C)]
pub struct BlobReader {
    /// The first byte.
    pub data: *const u8,
    /// Just past the last byte.
    pub end: *const u8,
    /// The next byte to read.
    pub current: *const u8,
    /// A read failed, and so will every later one.
    pub overrun: bool,
}

impl BlobReader {
    /// All the bytes, and the position in them, which may be past their end.
    ///
    /// # Safety
    /// `blob_reader_init` set the reader up, with bytes that live for `'a`.
    pub(crate) unsafe fn view<'a>(&self) -> (&'a [u8], usize) {
        let position = (self.current as usize).wrapping_sub(self.data as usize);
        if self.data.is_null() {
            return (&[], position);
        }
        // SAFETY: `data..end` are the bytes that the reader was given.
        (
            unsafe { slice::from_raw_parts(self.data, self.end as usize - self.data as usize) },
            position,
        )
    }

    pub(crate) fn seek(&mut self, position: usize) {
        self.current = self.data.wrapping_add(position);
    }
}

/// cbindgen:ignore
#[cfg(in_mesa)]
#[allow(unused_doc_comments, reason = "cbindgen reads it")]
unsafe extern "C" {
    fn blob_write_bytes(blob: *mut Blob, bytes: *const u8, size: usize) -> bool;
    fn blob_write_uint32(blob: *mut Blob, value: u32) -> bool;
}

#[cfg(in_mesa)]
impl Blob {
    /// # Safety
    /// The host set the blob up.
    pub(crate) unsafe fn write(&mut self, bytes: &[u8]) -> bool {
        // SAFETY: the blob is the host's, and the slice is readable.
        unsafe { blob_write_bytes(self, bytes.as_ptr(), bytes.len()) }
    }

    /// # Safety
    /// The host set the blob up.
    pub(crate) unsafe fn write_aligned(&mut self, word: [u8; 4]) -> bool {
        // SAFETY: the blob is the host's.
        unsafe { blob_write_uint32(self, u32::from_ne_bytes(word)) }
    }
}

#[cfg(standalone)]
impl Blob {
    const FIRST_ALLOCATION: usize = 4096;

    pub(crate) fn new(data: *mut u8, allocated: usize, fixed_allocation: bool) -> Self {
        Self { data, allocated, size: 0, fixed_allocation, out_of_memory: false }
    }

    /// Adds `count` zero bytes and gives their offset.
    ///
    /// # Safety
    /// `data` has `allocated` bytes or is NULL, and came from `malloc` unless the blob is fixed.
    pub(crate) unsafe fn extend(&mut self, count: usize) -> Option<usize> {
        let start = self.size;
        let end = start.checked_add(count).filter(|&end| isize::try_from(end).is_ok());
        // SAFETY: passed on from the caller.
        let end = end.filter(|&end| !self.out_of_memory && unsafe { self.make_room(end) });
        self.out_of_memory = end.is_none();
        self.size = end?;
        if !self.data.is_null() {
            // SAFETY: `make_room` succeeded, so `data` reaches to the new size.
            unsafe { self.data.add(start).write_bytes(0, count) };
        }
        Some(start)
    }

    /// # Safety
    /// As for `extend`.
    unsafe fn make_room(&mut self, size: usize) -> bool {
        if size > self.allocated && !self.fixed_allocation {
            let doubled = self.allocated.saturating_mul(2).max(Self::FIRST_ALLOCATION);
            let allocated = doubled.max(self.allocated.saturating_add(size - self.size));
            // SAFETY: a growing blob's data is NULL or from `malloc`.
            let data = unsafe { sys::realloc(self.data.cast(), allocated) };
            if !data.is_null() {
                (self.data, self.allocated) = (data.cast(), allocated);
            }
        }
        size <= self.allocated
    }

    /// # Safety
    /// As for `extend`.
    pub(crate) unsafe fn overwrite(&mut self, offset: usize, bytes: &[u8]) -> bool {
        let fits = offset.checked_add(bytes.len()).is_some_and(|end| end <= self.size);
        if fits && !self.data.is_null() {
            // SAFETY: the range lies within what has been written.
            unsafe { self.data.add(offset).copy_from(bytes.as_ptr(), bytes.len()) };
        }
        fits
    }

    /// # Safety
    /// As for `extend`.
    pub(crate) unsafe fn align(&mut self, alignment: usize) -> bool {
        let end = self.size.checked_next_multiple_of(alignment.max(1)).unwrap_or(usize::MAX);
        // SAFETY: passed on from the caller.
        end == self.size || unsafe { self.extend(end - self.size) }.is_some()
    }

    /// # Safety
    /// As for `extend`.
    pub(crate) unsafe fn write(&mut self, bytes: &[u8]) -> bool {
        // SAFETY: passed on from the caller.
        unsafe { self.extend(bytes.len()).is_some_and(|offset| self.overwrite(offset, bytes)) }
    }

    /// # Safety
    /// As for `extend`.
    pub(crate) unsafe fn write_aligned<const N: usize>(&mut self, value: [u8; N]) -> bool {
        // SAFETY: passed on from the caller.
        unsafe { self.align(N) && self.write(&value) }
    }
}

crate::util::padding::c_structs! {
    Blob { data, allocated, size, fixed_allocation, out_of_memory }
    BlobReader { data, end, current, overrun }
}
