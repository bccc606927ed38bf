//! util/ralloc.h.

use core::ffi::{c_char, c_void};
use core::ptr::null_mut;

use super::c_types::{Context, list};
use super::refusal::report;
use crate::OutOfMemory;
use crate::util::NamePtr;
use crate::util::ralloc::{self, Destructor};
use crate::util::sys;

/// Reports a NULL.
pub(super) fn allocated<T>(block: *mut T) -> *mut T {
    if block.is_null() {
        report(&OutOfMemory);
    }
    block
}

/// A product that overflows is a size that no allocation can have.
fn times(size: usize, count: u32) -> usize {
    size.saturating_mul(count as usize)
}

/// A block with no bytes, for other blocks to hang from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_context(ctx: Context) -> *mut c_void {
    // SAFETY: the C contract.
    unsafe { ralloc_size(ctx, 0) }
}

/// A block that is freed with `ctx`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_size(ctx: Context, size: usize) -> *mut c_void {
    // SAFETY: the C contract.
    allocated(unsafe { ralloc::allocate(ctx, size) })
}

/// The same, filled with zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rzalloc_size(ctx: Context, size: usize) -> *mut c_void {
    // SAFETY: the C contract.
    allocated(unsafe { ralloc::allocate_zeroed(ctx, size) })
}

/// Resizes a block, or makes one under `ctx` for NULL. If it fails, the block stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reralloc_size(
    ctx: Context,
    block: *mut c_void,
    size: usize,
) -> *mut c_void {
    // SAFETY: the C contract.
    allocated(unsafe {
        if block.is_null() { ralloc::allocate(ctx, size) } else { ralloc::resize(block, size) }
    })
}

/// The same, with zeros in what is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rerzalloc_size(
    ctx: Context,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    let kept = if block.is_null() { 0 } else { old_size.min(new_size) };
    // SAFETY: the C contract, and the resized block has `new_size` bytes.
    unsafe {
        let resized = reralloc_size(ctx, block, new_size);
        if !resized.is_null() {
            resized.add(kept).write_bytes(0, new_size - kept);
        }
        resized
    }
}

/// A block for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_array_size(ctx: Context, size: usize, count: u32) -> *mut c_void {
    // SAFETY: the C contract.
    unsafe { ralloc_size(ctx, times(size, count)) }
}

/// The same, filled with zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rzalloc_array_size(ctx: Context, size: usize, count: u32) -> *mut c_void {
    // SAFETY: the C contract.
    unsafe { rzalloc_size(ctx, times(size, count)) }
}

/// Resizes a block to `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reralloc_array_size(
    ctx: Context,
    block: *mut c_void,
    size: usize,
    count: u32,
) -> *mut c_void {
    // SAFETY: the C contract.
    unsafe { reralloc_size(ctx, block, times(size, count)) }
}

/// The same, with zeros in the items that are added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rerzalloc_array_size(
    ctx: Context,
    block: *mut c_void,
    size: usize,
    old_count: u32,
    new_count: u32,
) -> *mut c_void {
    // SAFETY: the C contract.
    unsafe { rerzalloc_size(ctx, block, times(size, old_count), times(size, new_count)) }
}

/// A copy of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_memdup(
    ctx: Context,
    bytes: *const c_void,
    size: usize,
) -> *mut c_void {
    // SAFETY: the C contract.
    unsafe {
        list(bytes.cast(), size)
            .map_or(null_mut(), |bytes| allocated(ralloc::copy_text(ctx, bytes)).cast())
    }
}

/// A copy of a string, or NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_strdup(ctx: Context, text: NamePtr) -> *mut c_char {
    // SAFETY: the C contract.
    text.map_or(null_mut(), |text| allocated(unsafe { ralloc::copy_text(ctx, text.to_bytes()) }))
}

/// A copy of at most `limit` bytes of a string, or NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_strndup(
    ctx: Context,
    text: *const c_char,
    limit: usize,
) -> *mut c_char {
    if text.is_null() {
        return null_mut();
    }
    // SAFETY: the C contract. The copy ends in a NUL.
    unsafe { ralloc_memdup(ctx, text.cast(), sys::strnlen(text, limit)).cast() }
}

/// Frees a block and everything under it. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_free(block: *mut c_void) {
    // SAFETY: the C contract.
    unsafe { ralloc::free(block) }
}

/// Moves a block under `ctx`, unless `ctx` lies under the block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_steal(ctx: Context, block: *mut c_void) {
    // SAFETY: the C contract.
    if !block.is_null() && !unsafe { ralloc::steal(ctx, block) } {
        report(&"ralloc_steal: the new parent lies under the block");
    }
}

/// The block that a block hangs from, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_parent(block: Context) -> *mut c_void {
    // SAFETY: the C contract.
    if block.is_null() { null_mut() } else { unsafe { ralloc::parent(block) } }
}

/// Has `destructor` called with the block just before it is freed, after its children.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_set_destructor(block: Context, destructor: Destructor) {
    if !block.is_null() {
        // SAFETY: the C contract.
        unsafe { ralloc::set_destructor(block, destructor) }
    }
}
