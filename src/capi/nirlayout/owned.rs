//! A result for C that is freed unless it is finished.

use core::ffi::c_char;

use crate::OutOfMemory;
use crate::util::ralloc;

/// Frees a ralloc block, and all that hangs from it, when dropped.
pub(super) struct Owned<T>(*mut T);

impl<T> Owned<T> {
    /// # Safety
    /// `block` is a live ralloc block, which nothing else frees while this owns it.
    pub(super) unsafe fn new(block: *mut T) -> Self {
        Self(block)
    }

    /// A terminated copy of `text`, which hangs from the block.
    pub(super) fn text(&self, text: &[u8]) -> Result<*const c_char, OutOfMemory> {
        // SAFETY: the block is live, by the contract of `new`.
        let copy = unsafe { ralloc::copy_text(self.0.cast(), text) };
        if copy.is_null() { Err(OutOfMemory) } else { Ok(copy) }
    }

    /// Hands the block to the caller.
    pub(super) fn release(self) -> *mut T {
        core::mem::ManuallyDrop::new(self).0
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the block is live and ours to free, by the contract of `new`.
        unsafe { ralloc::free(self.0.cast()) }
    }
}
