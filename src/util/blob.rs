//! Mesa's byte buffer and its reader. Inside Mesa the structs are the tree's, and Mesa does the writing.
//!
//! The methods are safe because every value of these types keeps an invariant, which C's `*_init`
//! functions set up. A `Blob`'s `data` is NULL or has `allocated` bytes, which are from `malloc`
//! unless the blob is fixed. A `BlobReader`'s `data..end` are NULL or live bytes.

#[cfg(in_mesa)]
pub(crate) use crate::abi::tree::{Blob, BlobReader};
#[cfg(standalone)]
use crate::util::sys;
#[cfg(standalone)]
use core::ffi::c_char;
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

    /// Whether `count` more bytes can be read. None can once a read has failed.
    #[inline]
    fn has(&self, count: usize) -> bool {
        let (size, position) = (self.end as usize - self.data as usize, self.view().1);
        !self.overrun && position <= size && count <= size - position
    }

    #[cold]
    fn fail<T>(&mut self) -> Option<T> {
        self.overrun = true;
        None
    }

    /// Advances by `count` bytes, and returns them.
    #[inline]
    pub(crate) fn take(&mut self, count: usize) -> Option<&[u8]> {
        if !self.has(count) {
            return self.fail();
        }
        let start = self.current;
        self.current = start.wrapping_add(count);
        if count == 0 && start.is_null() {
            return Some(&[]);
        }
        // SAFETY: the bytes lie in `data..end`, which are live unless they are NULL and so empty.
        Some(unsafe { slice::from_raw_parts(start, count) })
    }

    /// Advances past the next NUL, and returns the string that it ends.
    #[inline]
    pub(crate) fn take_string(&mut self) -> Option<*const c_char> {
        if !self.has(1) {
            return self.fail();
        }
        let (start, unread) = (self.current, self.end as usize - self.current as usize);
        // SAFETY: the search stays within the unread bytes.
        let length = unsafe { sys::strnlen(start.cast(), unread) };
        if length == unread {
            return self.fail();
        }
        self.current = start.wrapping_add(length + 1);
        Some(start.cast())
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

    /// Whether `count` more bytes fit as it is. Every offset must fit in an `isize`.
    #[inline]
    fn has_room(&self, count: usize) -> bool {
        let fits = |end| end <= self.allocated && isize::try_from(end).is_ok();
        !self.out_of_memory && self.size.checked_add(count).is_some_and(fits)
    }

    /// Grows by at least `count` bytes, or else sets `out_of_memory`. Returns whether they fit now.
    #[cold]
    fn make_room(&mut self, count: usize) -> bool {
        let is_possible = isize::try_from(self.size.saturating_add(count)).is_ok();
        if is_possible && !self.out_of_memory && !self.fixed_allocation {
            let doubled = self.allocated.saturating_mul(2).max(Self::FIRST_ALLOCATION);
            let allocated = doubled.max(self.allocated.saturating_add(count));
            // SAFETY: by the invariant, a growing blob's data is NULL or from `malloc`.
            let data = unsafe { sys::realloc(self.data.cast(), allocated) };
            if !data.is_null() {
                (self.data, self.allocated) = (data.cast(), allocated);
            }
        }
        self.out_of_memory = !self.has_room(count);
        !self.out_of_memory
    }

    /// Appends `count` bytes that are not set yet, and returns their offset.
    #[inline]
    fn extend(&mut self, count: usize) -> Option<usize> {
        (self.has_room(count) || self.make_room(count)).then(|| {
            self.size += count;
            self.size - count
        })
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

    /// Appends a number, after the zeros that align it to its size.
    #[inline]
    pub(crate) fn write_aligned<const N: usize>(&mut self, value: [u8; N]) -> bool {
        let (start, padding) = (self.size, self.size.wrapping_neg() % N);
        if !self.has_room(padding + N) {
            return self.align_and_write(value);
        }
        self.size += padding + N;
        if !self.data.is_null() {
            // SAFETY: `data` reaches to the new size. The padding is shorter than the number, so one
            // store of that width clears it.
            unsafe {
                self.data.add(start).cast::<[u8; N]>().write([0; N]);
                self.data.add(start + padding).cast::<[u8; N]>().write(value);
            }
        }
        true
    }

    /// The padding is written even if the number then does not fit, as in Mesa.
    #[cold]
    #[inline(never)]
    fn align_and_write<const N: usize>(&mut self, value: [u8; N]) -> bool {
        self.align(N) && self.write(&value)
    }
}

#[cfg(not(in_mesa))]
crate::util::padding::c_structs! {
    Blob { data, allocated, size, fixed_allocation, out_of_memory }
    BlobReader { data, end, current, overrun }
}
