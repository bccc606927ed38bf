//! util/ralloc.h. A *live allocation* is a pointer from these functions that has not been freed.

use core::ffi::{c_char, c_void};
use core::ptr::null_mut;

use super::c_types::{Context, list};
use super::refusal::{out_of_line, report};
use crate::OutOfMemory;
use crate::util::NamePtr;
use crate::util::ralloc::{self, Destructor};
use crate::util::sys;

/// Sets the out-of-memory message if `block` is NULL.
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

/// Makes an empty parent for other allocations, under `ctx`, which may be NULL. ralloc_free of it
/// or of `ctx` frees it. Returns NULL if out of memory.
///
/// # Safety
/// `ctx` is a live allocation or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_context(ctx: Context) -> *mut c_void {
    // SAFETY: `ctx` is a live allocation or NULL.
    unsafe { ralloc_size(ctx, 0) }
}

/// Allocates `size` bytes under `ctx`, which may be NULL. ralloc_free of it or of `ctx` frees it.
/// Returns NULL if out of memory.
///
/// # Safety
/// `ctx` is a live allocation or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_size(ctx: Context, size: usize) -> *mut c_void {
    // SAFETY: `ctx` is a live allocation or NULL.
    allocated(unsafe { ralloc::allocate(ctx, size) })
}

/// Allocates `size` zeroed bytes under `ctx`, which may be NULL. ralloc_free of it or of `ctx`
/// frees it. Returns NULL if out of memory.
///
/// # Safety
/// `ctx` is a live allocation or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rzalloc_size(ctx: Context, size: usize) -> *mut c_void {
    // SAFETY: `ctx` is a live allocation or NULL.
    allocated(unsafe { ralloc::allocate_zeroed(ctx, size) })
}

/// Resizes `block` to `size` bytes, or allocates under `ctx` if `block` is NULL. On failure,
/// returns NULL and leaves `block` as it was.
///
/// # Safety
/// `ctx` and `block` are each a live allocation or NULL. After a success only the result is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reralloc_size(
    ctx: Context,
    block: *mut c_void,
    size: usize,
) -> *mut c_void {
    // SAFETY: `ctx` and `block` are each a live allocation or NULL.
    allocated(unsafe {
        if block.is_null() { ralloc::allocate(ctx, size) } else { ralloc::resize(block, size) }
    })
}

/// Resizes `block`, or allocates under `ctx` if it is NULL, and zeroes the bytes past `old_size`.
/// On failure, returns NULL and leaves `block` as it was.
///
/// # Safety
/// `ctx` and `block` are each a live allocation or NULL. After a success only the result is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rerzalloc_size(
    ctx: Context,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    let kept = if block.is_null() { 0 } else { old_size.min(new_size) };
    // SAFETY: `ctx` and `block` are each a live allocation or NULL. The resized block has `new_size` bytes.
    unsafe {
        let resized = reralloc_size(ctx, block, new_size);
        if !resized.is_null() {
            resized.add(kept).write_bytes(0, new_size - kept);
        }
        resized
    }
}

/// Allocates `count` items of `size` bytes under `ctx`, which may be NULL. ralloc_free of it or of
/// `ctx` frees it. Returns NULL if out of memory.
///
/// # Safety
/// `ctx` is a live allocation or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_array_size(ctx: Context, size: usize, count: u32) -> *mut c_void {
    // SAFETY: `ctx` is a live allocation or NULL.
    unsafe { ralloc_size(ctx, times(size, count)) }
}

/// Allocates `count` zeroed items of `size` bytes under `ctx`, which may be NULL. ralloc_free of it
/// or of `ctx` frees it. Returns NULL if out of memory.
///
/// # Safety
/// `ctx` is a live allocation or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rzalloc_array_size(ctx: Context, size: usize, count: u32) -> *mut c_void {
    // SAFETY: `ctx` is a live allocation or NULL.
    unsafe { rzalloc_size(ctx, times(size, count)) }
}

/// Resizes `block` to `count` items of `size` bytes, or allocates under `ctx` if it is NULL. On
/// failure, returns NULL and leaves `block` as it was.
///
/// # Safety
/// `ctx` and `block` are each a live allocation or NULL. After a success only the result is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reralloc_array_size(
    ctx: Context,
    block: *mut c_void,
    size: usize,
    count: u32,
) -> *mut c_void {
    // SAFETY: `ctx` and `block` are each a live allocation or NULL.
    unsafe { reralloc_size(ctx, block, times(size, count)) }
}

/// Resizes `block`, or allocates under `ctx` if it is NULL, and zeroes the items past `old_count`.
/// On failure, returns NULL and leaves `block` as it was.
///
/// # Safety
/// `ctx` and `block` are each a live allocation or NULL. After a success only the result is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rerzalloc_array_size(
    ctx: Context,
    block: *mut c_void,
    size: usize,
    old_count: u32,
    new_count: u32,
) -> *mut c_void {
    // SAFETY: `ctx` and `block` are each a live allocation or NULL.
    unsafe { rerzalloc_size(ctx, block, times(size, old_count), times(size, new_count)) }
}

/// Copies `size` bytes to an allocation under `ctx`, which may be NULL. ralloc_free of it or of
/// `ctx` frees it. Returns NULL if out of memory.
///
/// # Safety
/// `ctx` is a live allocation or NULL. `bytes` is NULL, or points at `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_memdup(
    ctx: Context,
    bytes: *const c_void,
    size: usize,
) -> *mut c_void {
    // SAFETY: `ctx` is a live allocation or NULL, and `bytes` has `size` readable bytes or is NULL.
    unsafe {
        list(bytes.cast(), size)
            .map_or(null_mut(), |bytes| allocated(ralloc::copy_text(ctx, bytes)).cast())
    }
}

/// Copies `text` to an allocation under `ctx`, which may be NULL. ralloc_free of it or of `ctx`
/// frees it. Returns NULL for NULL, or if out of memory.
///
/// # Safety
/// `ctx` is a live allocation or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_strdup(ctx: Context, text: NamePtr) -> *mut c_char {
    // SAFETY: `ctx` is a live allocation or NULL.
    text.map_or(null_mut(), |text| allocated(unsafe { ralloc::copy_text(ctx, text.to_bytes()) }))
}

/// Copies at most `limit` bytes of `text`, and a NUL, to an allocation under `ctx`, which may be
/// NULL. ralloc_free of it or of `ctx` frees it. Returns NULL for NULL, or if out of memory.
///
/// # Safety
/// `ctx` is a live allocation or NULL. `text` is NULL, or readable up to a NUL or `limit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_strndup(
    ctx: Context,
    text: *const c_char,
    limit: usize,
) -> *mut c_char {
    if text.is_null() {
        return null_mut();
    }
    // SAFETY: `ctx` is a live allocation or NULL, and `text` is readable up to a NUL or `limit`. The copy ends in a NUL.
    unsafe { ralloc_memdup(ctx, text.cast(), sys::strnlen(text, limit)).cast() }
}

/// Frees `block` and everything allocated under it. NULL is ignored.
///
/// # Safety
/// `block` is a live allocation or NULL. Neither it nor anything under it is used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_free(block: *mut c_void) {
    // SAFETY: `block` is a live allocation or NULL.
    unsafe { ralloc::free(block) }
}

/// Makes `ctx`, which may be NULL, the parent of `block`. Does nothing but set an error message if
/// `ctx` is under `block`, or if a destructor under `block` is running.
///
/// # Safety
/// `ctx` and `block` are each a live allocation or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_steal(ctx: Context, block: *mut c_void) {
    if block.is_null() {
        return;
    }
    // SAFETY: `block` is a live allocation, and `ctx` is one or NULL.
    if let Err(cause) = unsafe { ralloc::steal(ctx, block) } {
        out_of_line(move || report(&format_args!("ralloc_steal: {cause}")));
    }
}

/// Moves everything that is allocated under `old_ctx` to `new_ctx`. Does nothing if either is NULL.
/// Only sets an error message if `new_ctx` is under `old_ctx`, or if `old_ctx` is being freed.
///
/// # Safety
/// Each context is a live allocation or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_adopt(new_ctx: Context, old_ctx: *mut c_void) {
    if new_ctx.is_null() || old_ctx.is_null() || new_ctx == old_ctx {
        return;
    }
    // SAFETY: both are live allocations, and the move is made only if it is allowed.
    unsafe {
        match ralloc::cannot_adopt(new_ctx, old_ctx) {
            true => report(&"ralloc_adopt: the old parent is being freed, or holds the new one"),
            false => ralloc::adopt(new_ctx, old_ctx),
        }
    }
}

/// Returns the allocation that `block` is under, or NULL if it has none.
///
/// # Safety
/// `block` is a live allocation or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_parent(block: Context) -> *mut c_void {
    // SAFETY: `block` is a live allocation or NULL.
    if block.is_null() { null_mut() } else { unsafe { ralloc::parent(block) } }
}

/// Sets a function to call with `block` just before it is freed, after its children.
///
/// # Safety
/// `block` is a live allocation or NULL, and `destructor` can be called with it when it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ralloc_set_destructor(block: Context, destructor: Destructor) {
    if !block.is_null() {
        // SAFETY: `block` is a live allocation, and the caller lets `destructor` be called with it.
        unsafe { ralloc::set_destructor(block, destructor) }
    }
}
