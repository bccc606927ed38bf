//! Sizes and alignments in memory, and types with explicit layouts.

use super::derive::remembered;
use crate::capi::c_types::{SizeAlignFn, TypePtr, TypeRef, put};
use crate::capi::refusal::{ask, capped, counted, derived, error_type, required, try_ask};
use crate::layout::{Extent, Measure, Natural, OpenCl, Std140, Std430};
use crate::types::{Layout, MAX_SIZE, Memo, TypeError};

#[inline(always)]
pub(in crate::capi) fn size(ty: TypePtr, rule: impl Measure<Value = Extent>) -> u32 {
    counted(ty, |ty| ty.measure(rule).size)
}

#[inline(always)]
pub(in crate::capi) fn alignment(ty: TypePtr, rule: impl Measure<Value = Extent>) -> u32 {
    ask(ty, |ty| ty.measure(rule).alignment.bytes())
}

/// # Safety
/// The C contract.
#[inline(always)]
unsafe fn put_extent(ty: TypeRef, extent: Extent, size: *mut u32, align: *mut u32) {
    // SAFETY: the C contract.
    unsafe {
        put(align, extent.alignment.bytes());
        put(size, capped(ty, extent.size));
    }
}

/// # Safety
/// The C contract.
#[inline(always)]
unsafe fn put_measure(
    ty: TypePtr,
    rule: impl Measure<Value = Extent>,
    size: *mut u32,
    align: *mut u32,
) {
    /// Kept apart, so that a number needs no stack frame.
    #[inline(never)]
    unsafe fn put_other(
        ty: TypePtr,
        rule: impl Measure<Value = Extent>,
        size: *mut u32,
        align: *mut u32,
    ) {
        let ty = ask(ty, |ty| ty);
        // SAFETY: the C contract.
        unsafe { put_extent(ty, ty.measure(rule), size, align) }
    }
    // SAFETY: the C contract.
    unsafe {
        match ty {
            Some(ty) if ty.base().has_vectors() => put_extent(ty, ty.measure(rule), size, align),
            _ => put_other(ty, rule, size, align),
        }
    }
}

/// # Safety
/// The C contract.
#[inline(always)]
unsafe fn sizer(callback: SizeAlignFn) -> Result<impl Fn(TypeRef) -> Layout, TypeError> {
    let callback = required(callback, "the callback")?;
    Ok(move |ty| {
        let mut layout = Layout { size: 0, alignment: 0 };
        // SAFETY: the C contract.
        unsafe { callback(Some(ty), &raw mut layout.size, &raw mut layout.alignment) };
        layout
    })
}

/// Its std140 size in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std140_size(ty: TypePtr, row_major: bool) -> u32 {
    size(ty, Std140 { row_major })
}

/// Its std140 alignment in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std140_base_alignment(ty: TypePtr, row_major: bool) -> u32 {
    alignment(ty, Std140 { row_major })
}

/// Its std430 size in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std430_size(ty: TypePtr, row_major: bool) -> u32 {
    size(ty, Std430 { row_major })
}

/// Its std430 alignment in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std430_base_alignment(ty: TypePtr, row_major: bool) -> u32 {
    alignment(ty, Std430 { row_major })
}

/// The stride of a std430 array of it.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std430_array_stride(ty: TypePtr, row_major: bool) -> u32 {
    counted(ty, |ty| ty.measure(Std430 { row_major }).stride())
}

/// Its size in OpenCL C.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_cl_size(ty: TypePtr) -> u32 {
    size(ty, OpenCl)
}

/// Its alignment in OpenCL C.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_cl_alignment(ty: TypePtr) -> u32 {
    alignment(ty, OpenCl)
}

/// Its size by its own offsets and strides. With `align_to_stride`, the last element takes a whole stride.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_explicit_size(ty: TypePtr, align_to_stride: bool) -> u32 {
    counted(ty, |ty| ty.explicit_span(align_to_stride))
}

/// Its size and alignment in OpenCL C.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_cl_type_size_align(ty: TypePtr, size: *mut u32, align: *mut u32) {
    // SAFETY: the C contract.
    unsafe { put_measure(ty, OpenCl, size, align) }
}

/// Its size and alignment with components packed, each aligned to its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_natural_size_align_bytes(
    ty: TypePtr,
    size: *mut u32,
    align: *mut u32,
) {
    // SAFETY: the C contract.
    unsafe { put_measure(ty, Natural::Bytes, size, align) }
}

/// The same, but no component is smaller than four bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_word_size_align_bytes(
    ty: TypePtr,
    size: *mut u32,
    align: *mut u32,
) {
    // SAFETY: the C contract.
    unsafe { put_measure(ty, Natural::Words, size, align) }
}

/// Its size and alignment when each vector or column starts a 16-byte slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_vec4_size_align_bytes(
    ty: TypePtr,
    size: *mut u32,
    align: *mut u32,
) {
    // SAFETY: the C contract.
    unsafe { put_measure(ty, Natural::Vec4s, size, align) }
}

/// The size and alignment of an array, struct or block, given `size_align` for what it holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_size_align_handle_array_and_structs(
    ty: TypePtr,
    size_align: SizeAlignFn,
    size: *mut u32,
    align: *mut u32,
) {
    // SAFETY: the C contract.
    let extent = try_ask(ty, Extent::default(), |ty| ty.extent_by(unsafe { sizer(size_align) }?));
    // SAFETY: the C contract.
    unsafe { put_extent(TypeRef::or_error(ty), extent, size, align) }
}

/// The same type with std140's offsets and strides.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_explicit_std140_type(ty: TypePtr, row_major: bool) -> TypeRef {
    remembered(ty, Memo::Std140 { row_major }).unwrap_or_else(|| new_std140_type(ty, row_major))
}

/// The same type with std430's offsets and strides.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_explicit_std430_type(ty: TypePtr, row_major: bool) -> TypeRef {
    remembered(ty, Memo::Std430 { row_major }).unwrap_or_else(|| new_std430_type(ty, row_major))
}

#[inline(never)]
extern "C" fn new_std140_type(ty: TypePtr, row_major: bool) -> TypeRef {
    derived(ty, |ty| ty.explicit_std140(row_major))
}

#[inline(never)]
extern "C" fn new_std430_type(ty: TypePtr, row_major: bool) -> TypeRef {
    derived(ty, |ty| ty.explicit_std430(row_major))
}

/// The same type laid out by `type_info`'s answers for its vectors, with its size and alignment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_explicit_type_for_size_align(
    ty: TypePtr,
    type_info: SizeAlignFn,
    size: *mut u32,
    align: *mut u32,
) -> TypeRef {
    let refused = (error_type(), Extent::new(MAX_SIZE, 1));
    // SAFETY: the C contract.
    let (laid_out, extent) =
        try_ask(ty, refused, |ty| ty.lay_out_by(&unsafe { sizer(type_info) }?));
    // SAFETY: the C contract.
    unsafe { put_extent(laid_out, extent, size, align) };
    laid_out
}
