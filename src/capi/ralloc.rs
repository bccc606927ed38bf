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

/// A block with no bytes, for other blocks to hang from. It is freed with `ctx`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_context(ctx: Context) -> *mut c_void {
    // SAFETY: `ctx` is a live block or NULL.
    unsafe { ralloc_size(ctx, 0) }
}

/// A block of `size` bytes that is freed with `ctx`, which may be NULL. Returns NULL without memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_size(ctx: Context, size: usize) -> *mut c_void {
    // SAFETY: `ctx` is a live block or NULL.
    allocated(unsafe { ralloc::allocate(ctx, size) })
}

/// A block of `size` zero bytes that is freed with `ctx`. Returns NULL without memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rzalloc_size(ctx: Context, size: usize) -> *mut c_void {
    // SAFETY: `ctx` is a live block or NULL.
    allocated(unsafe { ralloc::allocate_zeroed(ctx, size) })
}

/// Resizes `block`, or makes one under `ctx` for NULL. On failure, returns NULL and leaves it as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reralloc_size(
    ctx: Context,
    block: *mut c_void,
    size: usize,
) -> *mut c_void {
    // SAFETY: `ctx` and `block` are each a live block or NULL.
    allocated(unsafe {
        if block.is_null() { ralloc::allocate(ctx, size) } else { ralloc::resize(block, size) }
    })
}

/// Resizes `block` as reralloc_size does, and fills the bytes past `old_size` with zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rerzalloc_size(
    ctx: Context,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    let kept = if block.is_null() { 0 } else { old_size.min(new_size) };
    // SAFETY: `ctx` and `block` are each a live block or NULL. The resized block has `new_size` bytes.
    unsafe {
        let resized = reralloc_size(ctx, block, new_size);
        if !resized.is_null() {
            resized.add(kept).write_bytes(0, new_size - kept);
        }
        resized
    }
}

/// A block for `count` items of `size` bytes, freed with `ctx`. Returns NULL without memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_array_size(ctx: Context, size: usize, count: u32) -> *mut c_void {
    // SAFETY: `ctx` is a live block or NULL.
    unsafe { ralloc_size(ctx, times(size, count)) }
}

/// A block of `count` zeroed items of `size` bytes, freed with `ctx`. Returns NULL without memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rzalloc_array_size(ctx: Context, size: usize, count: u32) -> *mut c_void {
    // SAFETY: `ctx` is a live block or NULL.
    unsafe { rzalloc_size(ctx, times(size, count)) }
}

/// Resizes `block` as reralloc_size does, to `count` items of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reralloc_array_size(
    ctx: Context,
    block: *mut c_void,
    size: usize,
    count: u32,
) -> *mut c_void {
    // SAFETY: `ctx` and `block` are each a live block or NULL.
    unsafe { reralloc_size(ctx, block, times(size, count)) }
}

/// Resizes `block` as reralloc_size does, and fills the items past `old_count` with zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rerzalloc_array_size(
    ctx: Context,
    block: *mut c_void,
    size: usize,
    old_count: u32,
    new_count: u32,
) -> *mut c_void {
    // SAFETY: `ctx` and `block` are each a live block or NULL.
    unsafe { rerzalloc_size(ctx, block, times(size, old_count), times(size, new_count)) }
}

/// A copy of `size` bytes that is freed with `ctx`. Returns NULL without memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_memdup(
    ctx: Context,
    bytes: *const c_void,
    size: usize,
) -> *mut c_void {
    // SAFETY: `ctx` is a live block or NULL, and `bytes` has `size` readable bytes or is NULL.
    unsafe {
        list(bytes.cast(), size)
            .map_or(null_mut(), |bytes| allocated(ralloc::copy_text(ctx, bytes)).cast())
    }
}

/// A copy of `text` that is freed with `ctx`. Returns NULL for NULL, or without memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_strdup(ctx: Context, text: NamePtr) -> *mut c_char {
    // SAFETY: `ctx` is a live block or NULL.
    text.map_or(null_mut(), |text| allocated(unsafe { ralloc::copy_text(ctx, text.to_bytes()) }))
}

/// A terminated copy of at most `limit` bytes of `text`, freed with `ctx`. Returns NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_strndup(
    ctx: Context,
    text: *const c_char,
    limit: usize,
) -> *mut c_char {
    if text.is_null() {
        return null_mut();
    }
    // SAFETY: `ctx` is a live block or NULL, and `text` is readable up to a NUL or `limit`. The copy ends in a NUL.
    unsafe { ralloc_memdup(ctx, text.cast(), sys::strnlen(text, limit)).cast() }
}

/// Frees a block and everything under it. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_free(block: *mut c_void) {
    // SAFETY: `block` is a live block or NULL.
    unsafe { ralloc::free(block) }
}

/// Moves `block` under `ctx`, which may be NULL. Refused if `ctx` lies under the block, or if a
/// destructor under the block is running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_steal(ctx: Context, block: *mut c_void) {
    if block.is_null() {
        return;
    }
    // SAFETY: `block` is a live block, and `ctx` is one or NULL.
    if let Err(cause) = unsafe { ralloc::steal(ctx, block) } {
        report(&format_args!("ralloc_steal: {cause}"));
    }
}

/// The block that a block hangs from, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_parent(block: Context) -> *mut c_void {
    // SAFETY: `block` is a live block or NULL.
    if block.is_null() { null_mut() } else { unsafe { ralloc::parent(block) } }
}

/// Has `destructor` called with the block just before it is freed, after its children.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_set_destructor(block: Context, destructor: Destructor) {
    if !block.is_null() {
        // SAFETY: `block` is a live block, and the caller lets `destructor` be called with it.
        unsafe { ralloc::set_destructor(block, destructor) }
    }
}
