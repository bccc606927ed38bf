//! The hierarchical allocator that C's results live in: freeing an allocation frees all under it.
//!
//! It is the bundled one, or with `mesa_util` the driver's own, and never both. A *live allocation*
//! is a pointer from it that has not been freed. One tree is used by one thread at a time.

use core::ffi::{c_char, c_void};

#[cfg_attr(not(mesa_util), path = "bundled.rs")]
#[cfg_attr(mesa_util, path = "mesa.rs")]
mod allocator;

pub(crate) use allocator::*;

/// Called with a block just before it is freed.
pub(crate) type Destructor = Option<unsafe extern "C" fn(*mut c_void)>;

/// Copies `bytes` into a new block, and ends them with a NUL.
///
/// # Safety
/// `parent` is a live allocation or NULL.
pub(crate) unsafe fn copy_text(parent: *const c_void, bytes: &[u8]) -> *mut c_char {
    // SAFETY: `parent` is live or NULL, and the new block has a byte more than `bytes`.
    unsafe {
        let block = allocate(parent, bytes.len() + 1).cast::<u8>();
        if !block.is_null() {
            block.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            block.add(bytes.len()).write(0);
        }
        block.cast()
    }
}
