//! A C string behind a thin pointer, as C structs hold them.

use crate::util::sys;
use core::ffi::{CStr, c_char};
use core::fmt;
use core::marker::PhantomData;
use core::ptr::NonNull;

/// A `&CStr` that does not know its length.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Name<'a>(NonNull<c_char>, PhantomData<&'a CStr>);

/// A `const char *` that may be NULL.
pub(crate) type NamePtr<'a> = Option<Name<'a>>;

// SAFETY: it is a shared borrow of bytes, as `&CStr` is.
unsafe impl Send for Name<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Name<'_> {}

impl<'a> Name<'a> {
    pub(crate) const EMPTY: Self = Self::new(c"");

    pub(crate) const fn new(text: &'a CStr) -> Self {
        // SAFETY: a reference is not NULL.
        Self(unsafe { NonNull::new_unchecked(text.as_ptr().cast_mut()) }, PhantomData)
    }

    /// # Safety
    /// `text` ends in a NUL, and stays alive and unchanged for `'a`.
    pub(crate) const unsafe fn from_ptr(text: NonNull<c_char>) -> Self {
        Self(text, PhantomData)
    }

    /// The string that `bytes` start with, if it ends within them. The C library's search is several
    /// times faster than `core`'s, which the goals for reading blobs and SPIR-V need.
    pub(crate) fn first_in(bytes: &'a [u8]) -> Option<&'a CStr> {
        // SAFETY: `memchr` reads no more than the slice, and gives NULL or its first NUL.
        unsafe {
            let end = sys::memchr(bytes.as_ptr().cast(), 0, bytes.len());
            let length = (!end.is_null()).then(|| end as usize - bytes.as_ptr() as usize)?;
            Some(CStr::from_bytes_with_nul_unchecked(bytes.get(..=length)?))
        }
    }

    pub(crate) const fn as_ptr(self) -> *const c_char {
        self.0.as_ptr()
    }

    pub(crate) fn to_c_str(self) -> &'a CStr {
        // SAFETY: every constructor is given a terminated string that lives for `'a`.
        unsafe { CStr::from_ptr(self.as_ptr()) }
    }

    pub(crate) fn to_bytes(self) -> &'a [u8] {
        self.to_c_str().to_bytes()
    }

    /// At most its first `limit` bytes. Unlike the whole, they cost no more for a longer name.
    pub(crate) fn start(self, limit: usize) -> &'a [u8] {
        // SAFETY: that many bytes come before the NUL, and live for `'a`.
        unsafe {
            core::slice::from_raw_parts(self.as_ptr().cast(), self.bytes().take(limit).count())
        }
    }

    /// A hash of its length and both its ends, which tells most names apart.
    pub(crate) fn quick_hash(self) -> u64 {
        let bytes = self.to_bytes();
        let halves = (bytes.first_chunk(), bytes.last_chunk());
        let ends = match ((bytes.first_chunk(), bytes.last_chunk()), halves) {
            ((Some(&first), Some(&last)), _) => {
                u64::from_le_bytes(first).rotate_left(29) ^ u64::from_le_bytes(last)
            }
            (_, (Some(&first), Some(&last))) => {
                u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last))
            }
            _ => bytes.iter().take(3).fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        ends.wrapping_add(bytes.len() as u64)
    }

    /// Its first byte, which is the NUL if it is empty.
    pub(crate) fn initial(self) -> u8 {
        // SAFETY: a terminated string has at least one byte.
        unsafe { self.0.cast().read() }
    }

    /// The bytes before the NUL. Names are short, so this beats a call to `strlen`.
    pub(crate) fn bytes(self) -> impl Iterator<Item = u8> {
        let mut next = self.0.cast::<u8>();
        core::iter::from_fn(move || {
            // SAFETY: `next` only steps over bytes that are not the NUL, so it stays in the string.
            unsafe {
                let byte = next.read();
                (byte != 0).then(|| {
                    next = next.add(1);
                    byte
                })
            }
        })
    }
}

impl PartialEq for Name<'_> {
    fn eq(&self, other: &Self) -> bool {
        if cfg!(miri) {
            // Miri has no `strcmp`.
            return self.to_c_str() == other.to_c_str();
        }
        // SAFETY: both are terminated strings.
        unsafe { sys::strcmp(self.as_ptr(), other.as_ptr()) == 0 }
    }
}

impl fmt::Debug for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_c_str().fmt(f)
    }
}
