//! Mesa's byte buffer and its reader. Inside Mesa the structs are the tree's, and Mesa does the writing.
//!
//! The methods are safe because every value of these types keeps an invariant, which C's `*_init`
//! functions set up. A `Blob`'s `data` is NULL or has `allocated` bytes, which are from `malloc`
//! unless the blob is fixed. A `BlobReader`'s `data..end` are NULL or live bytes.

#[cfg(in_mesa)]
pub(crate) use crate::abi::tree::{Blob, BlobReader};
#[cfg(standalone)]
use crate::util::sys;
use core::slice;

/// A byte buffer that values are appended to. Set it up with blob_init or blob_init_fixed.
#[cfg(not(in_mesa))]
#[repr(C)]
pub struct Blob {
    /// The bytes. A fixed blob with NULL here only counts them.
    pub data: *mut u8,
    /// The capacity of `data`, in bytes.
    pub allocated: usize,
    /// How many bytes have been written.
    pub size: usize,
    /// The caller owns `data`, which never grows.
    pub fixed_allocation: bool,
    /// A write failed, and so will every later one.
    pub out_of_memory: bool,
}

/// A read position in a buffer of bytes. Set it up with blob_reader_init.
#[cfg(not(in_mesa))]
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
    /// All the bytes, and the read position, which may be past their end.
    pub(crate) fn view(&self) -> (&[u8], usize) {
        let position = (self.current as usize).wrapping_sub(self.data as usize);
        if self.data.is_null() {
            return (&[], position);
        }
        let size = self.end as usize - self.data as usize;
        // SAFETY: by the invariant, `data..end` are live bytes.
        (unsafe { slice::from_raw_parts(self.data, size) }, position)
    }

    pub(crate) fn seek(&mut self, position: usize) {
        self.current = self.data.wrapping_add(position);
    }
}

/// A division would take longer than all the rest of a read or a write.
#[cfg(standalone)]
#[inline]
fn round_up(position: usize, alignment: usize) -> usize {
    let rounded = match alignment & alignment.wrapping_sub(1) {
        0 => position.checked_add(position.wrapping_neg() & alignment.saturating_sub(1)),
        _ => position.checked_next_multiple_of(alignment),
    };
    rounded.unwrap_or(usize::MAX)
}

#[cfg(standalone)]
#[cfg_attr(mesa_util, allow(dead_code, reason = "the driver brings its own blob functions"))]
impl BlobReader {
    #[inline]
    pub(crate) fn align(&mut self, alignment: usize) {
        self.seek(round_up(self.view().1, alignment));
    }

    /// Advances by the length that `measure` finds in the unread bytes, and returns those that it passed.
    #[inline]
    pub(crate) fn take(&mut self, measure: impl FnOnce(&[u8]) -> usize) -> Option<&[u8]> {
        let (bytes, position) = self.view();
        let rest = bytes.get(position..).filter(|_| !self.overrun);
        let Some(length) = rest.and_then(|rest| Some(rest.get(..measure(rest))?.len())) else {
            self.overrun = true;
            return None;
        };
        self.seek(position + length);
        self.view().0.get(position..position + length)
    }
}

/// cbindgen:ignore
#[cfg(in_mesa)]
#[allow(unused_doc_comments, reason = "cbindgen reads it")]
unsafe extern "C" {
    fn blob_write_bytes(blob: &mut Blob, bytes: *const u8, size: usize) -> bool;
    safe fn blob_write_uint32(blob: &mut Blob, value: u32) -> bool;
}

#[cfg(in_mesa)]
impl Blob {
    pub(crate) fn write(&mut self, bytes: &[u8]) -> bool {
        // SAFETY: the pointer and the length are those of a slice.
        unsafe { blob_write_bytes(self, bytes.as_ptr(), bytes.len()) }
    }

    pub(crate) fn write_aligned(&mut self, word: [u8; 4]) -> bool {
        blob_write_uint32(self, u32::from_ne_bytes(word))
    }
}

#[cfg(standalone)]
#[cfg_attr(mesa_util, allow(dead_code, reason = "the driver brings its own blob functions"))]
impl Blob {
    const FIRST_ALLOCATION: usize = 4096;

    /// An empty blob that grows.
    pub(crate) const EMPTY: Self = Self {
        data: core::ptr::null_mut(),
        allocated: 0,
        size: 0,
        fixed_allocation: false,
        out_of_memory: false,
    };

    /// Appends `count` bytes that are not set yet, and returns their offset.
    #[inline]
    fn extend(&mut self, count: usize) -> Option<usize> {
        let start = self.size;
        let end = start.checked_add(count).filter(|&end| isize::try_from(end).is_ok());
        let end =
            end.filter(|&end| !self.out_of_memory && (end <= self.allocated || self.grow_to(end)));
        let Some(end) = end else {
            self.out_of_memory = true;
            return None;
        };
        self.size = end;
        Some(start)
    }

    /// Appends `count` zero bytes and returns their offset.
    pub(crate) fn append_zeros(&mut self, count: usize) -> Option<usize> {
        let start = self.extend(count)?;
        if !self.data.is_null() {
            // SAFETY: `data` reaches to the new size.
            unsafe { self.data.add(start).write_bytes(0, count) };
        }
        Some(start)
    }

    /// Returns whether the capacity is now at least `size`.
    #[cold]
    fn grow_to(&mut self, size: usize) -> bool {
        if !self.fixed_allocation {
            let doubled = self.allocated.saturating_mul(2).max(Self::FIRST_ALLOCATION);
            let allocated = doubled.max(self.allocated.saturating_add(size - self.size));
            // SAFETY: by the invariant, a growing blob's data is NULL or from `malloc`.
            let data = unsafe { sys::realloc(self.data.cast(), allocated) };
            if !data.is_null() {
                (self.data, self.allocated) = (data.cast(), allocated);
            }
        }
        size <= self.allocated
    }

    pub(crate) fn overwrite(&mut self, offset: usize, bytes: &[u8]) -> bool {
        let fits = offset.checked_add(bytes.len()).is_some_and(|end| end <= self.size);
        if fits && !self.data.is_null() {
            // SAFETY: the range lies within what has been written.
            unsafe { self.data.add(offset).copy_from(bytes.as_ptr(), bytes.len()) };
        }
        fits
    }

    #[inline]
    pub(crate) fn align(&mut self, alignment: usize) -> bool {
        let end = round_up(self.size, alignment);
        end == self.size || self.append_zeros(end - self.size).is_some()
    }

    #[inline]
    pub(crate) fn write(&mut self, bytes: &[u8]) -> bool {
        let Some(start) = self.extend(bytes.len()) else { return false };
        if !self.data.is_null() {
            // SAFETY: `data` reaches to the new size, and the new bytes were not there to borrow.
            unsafe { self.data.add(start).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        }
        true
    }

    #[inline]
    pub(crate) fn write_aligned<const N: usize>(&mut self, value: [u8; N]) -> bool {
        self.align(N) && self.write(&value)
    }
}

#[cfg(not(in_mesa))]
crate::util::padding::c_structs! {
    Blob { data, allocated, size, fixed_allocation, out_of_memory }
    BlobReader { data, end, current, overrun }
}
