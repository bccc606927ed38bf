//! Sizes and alignments in memory, and types with explicit layouts.

use crate::capi::c_types::{SizeAlignFn, TypePtr, TypeRef, put};
use crate::capi::refusal::{
    ERROR_TYPE, assert_as_mesa, capped, derive_or_error, measured, or_error_type, query_capped,
    query_or, query_or_error_type, required,
};
use crate::layout::{Count, Extent, Measure, Natural, OpenCl, Std140, Std430};
use crate::types::{Layout, MAX_SIZE, TypeError};

#[inline(always)]
fn part_of_extent(
    ty: TypePtr,
    rule: impl Measure<Value = Extent>,
    part: impl Fn(Extent) -> Count + Copy,
) -> u32 {
    measured(ty, rule, ty.and_then(|ty| ty.known_measure(rule)), part)
}

pub(in crate::capi) fn size(ty: TypePtr, rule: impl Measure<Value = Extent>) -> u32 {
    part_of_extent(ty, rule, |extent| extent.size)
}

pub(in crate::capi) fn alignment(ty: TypePtr, rule: impl Measure<Value = Extent>) -> u32 {
    query_or_error_type(ty, |ty| ty.measure(rule).alignment.bytes())
}

/// # Safety
/// `size` and `align` are each writable or NULL.
unsafe fn put_extent(ty: TypeRef, extent: Extent, size: *mut u32, align: *mut u32) {
    // SAFETY: the caller gives writable places at `size` and `align`, or NULL.
    unsafe {
        put(align, extent.alignment.bytes());
        put(size, capped(ty, extent.size));
    }
}

/// # Safety
/// `size` and `align` are each writable or NULL.
#[inline(always)] // The benchmark's natural size needs `rule` to be a constant.
unsafe fn put_measure(
    ty: TypePtr,
    rule: impl Measure<Value = Extent>,
    size: *mut u32,
    align: *mut u32,
) {
    let ty = query_or_error_type(ty, |ty| ty);
    let extent = ty.known_array_measure(rule).unwrap_or_else(|| ty.measure_in_full(rule));
    // SAFETY: the caller gives writable places or NULL.
    unsafe { put_extent(ty, extent, size, align) }
}

/// # Safety
/// `callback` is NULL, or can be called with any type and two writable places.
pub(in crate::capi) unsafe fn sizer(
    callback: SizeAlignFn,
) -> Result<impl Fn(TypeRef) -> Layout, TypeError> {
    let callback = required(callback, "the callback")?;
    Ok(move |ty| {
        let mut layout = Layout { size: 0, alignment: 0 };
        // SAFETY: the callback takes any type, and both places are writable.
        unsafe { callback(Some(ty), &raw mut layout.size, &raw mut layout.alignment) };
        layout
    })
}

/// The std140 size of `ty` in bytes. `row_major` is for matrices that no member qualifies.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std140_size(ty: TypePtr, row_major: bool) -> u32 {
    assert_as_mesa!(glsl_get_std140_size: std140_size(ty, row_major));
    size(ty, Std140 { row_major })
}

/// The std140 alignment of `ty` in bytes. `row_major` is for matrices that no member qualifies.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std140_base_alignment(ty: TypePtr, row_major: bool) -> u32 {
    assert_as_mesa!(glsl_get_std140_base_alignment: std140_alignment(ty));
    alignment(ty, Std140 { row_major })
}

/// The std430 size of `ty` in bytes. `row_major` is for matrices that no member qualifies.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std430_size(ty: TypePtr, row_major: bool) -> u32 {
    assert_as_mesa!(glsl_get_std430_size: std430_size(ty, row_major));
    size(ty, Std430 { row_major })
}

/// The std430 alignment of `ty` in bytes. `row_major` is for matrices that no member qualifies.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std430_base_alignment(ty: TypePtr, row_major: bool) -> u32 {
    assert_as_mesa!(glsl_get_std430_base_alignment: std430_alignment(ty));
    alignment(ty, Std430 { row_major })
}

/// The stride in bytes of a std430 array of `ty`.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_std430_array_stride(ty: TypePtr, row_major: bool) -> u32 {
    assert_as_mesa!(glsl_get_std430_array_stride: std430_stride(ty, row_major));
    part_of_extent(ty, Std430 { row_major }, Extent::stride)
}

/// The size of `ty` in OpenCL C, in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_cl_size(ty: TypePtr) -> u32 {
    size(ty, OpenCl)
}

/// The alignment of `ty` in OpenCL C, in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_cl_alignment(ty: TypePtr) -> u32 {
    alignment(ty, OpenCl)
}

/// The bytes that the offsets and strides in `ty` span. With `align_to_stride`, its last element
/// takes a whole stride.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_explicit_size(ty: TypePtr, align_to_stride: bool) -> u32 {
    assert_as_mesa!(glsl_get_explicit_size: explicit_size(ty, align_to_stride));
    query_capped(ty, |ty| ty.explicit_span(align_to_stride))
}

/// Stores the size and alignment of `ty` in OpenCL C, in bytes.
///
/// # Safety
/// `size` and `align` are each writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_cl_type_size_align(ty: TypePtr, size: *mut u32, align: *mut u32) {
    // SAFETY: the caller gives writable places at `size` and `align`, or NULL.
    unsafe { put_measure(ty, OpenCl, size, align) }
}

/// Stores the size and alignment of `ty` in bytes, with each component aligned to its size.
///
/// # Safety
/// `size` and `align` are each writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_natural_size_align_bytes(
    ty: TypePtr,
    size: *mut u32,
    align: *mut u32,
) {
    assert_as_mesa!(glsl_get_natural_size_align_bytes: natural(ty, true));
    // SAFETY: the caller gives writable places at `size` and `align`, or NULL.
    unsafe { put_measure(ty, Natural::Bytes, size, align) }
}

/// Stores the size and alignment of `ty` in bytes, counting each component as at least 4.
///
/// # Safety
/// `size` and `align` are each writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_word_size_align_bytes(
    ty: TypePtr,
    size: *mut u32,
    align: *mut u32,
) {
    assert_as_mesa!(glsl_get_word_size_align_bytes: natural(ty, true));
    // SAFETY: the caller gives writable places at `size` and `align`, or NULL.
    unsafe { put_measure(ty, Natural::Words, size, align) }
}

/// Stores the size and alignment of `ty` in bytes, with each vector or column in a 16-byte slot.
///
/// # Safety
/// `size` and `align` are each writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_vec4_size_align_bytes(
    ty: TypePtr,
    size: *mut u32,
    align: *mut u32,
) {
    assert_as_mesa!(glsl_get_vec4_size_align_bytes: natural(ty, false));
    // SAFETY: the caller gives writable places at `size` and `align`, or NULL.
    unsafe { put_measure(ty, Natural::Vec4s, size, align) }
}

/// Stores the size and alignment of an array, struct or block, calling `size_align` for its element
/// or members. Any other type gives 0 for both.
///
/// # Safety
/// `size_align` is NULL or accepts any type. `size` and `align` are each writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_size_align_handle_array_and_structs(
    ty: TypePtr,
    size_align: SizeAlignFn,
    size: *mut u32,
    align: *mut u32,
) {
    assert_as_mesa!(glsl_size_align_handle_array_and_structs: aggregate(ty));
    // SAFETY: the caller gives a callback that takes any type, or NULL.
    let extent = query_or(ty, Extent::default(), |ty| ty.extent_by(unsafe { sizer(size_align) }?));
    // SAFETY: the caller gives writable places at `size` and `align`, or NULL.
    unsafe { put_extent(or_error_type(ty), extent, size, align) }
}

/// `ty` with std140's offsets and strides. A member that declares an offset stays there.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_explicit_std140_type(ty: TypePtr, row_major: bool) -> TypeRef {
    assert_as_mesa!(glsl_get_explicit_std140_type: std140_type(ty, row_major));
    derive_or_error(ty, |ty| ty.mesa_explicit_std140(row_major))
}

/// `ty` with std430's offsets and strides. A member that declares an offset stays there.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_explicit_std430_type(ty: TypePtr, row_major: bool) -> TypeRef {
    assert_as_mesa!(glsl_get_explicit_std430_type: std430_type(ty, row_major));
    derive_or_error(ty, |ty| ty.mesa_explicit_std430(row_major))
}

/// Returns `ty` with offsets and strides from the sizes that `type_info` gives its scalars and
/// vectors, and stores its size and alignment. Returns the error type on failure.
///
/// # Safety
/// `type_info` is NULL or accepts any type. `size` and `align` are each writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_get_explicit_type_for_size_align(
    ty: TypePtr,
    type_info: SizeAlignFn,
    size: *mut u32,
    align: *mut u32,
) -> TypeRef {
    let refused = (ERROR_TYPE, Extent::new(MAX_SIZE, 1));
    // SAFETY: the caller gives a callback that takes any type, or NULL.
    let sizer = unsafe { sizer(type_info) };
    let (laid_out, extent) = query_or(ty, refused, |ty| {
        let sizer = sizer?;
        assert_as_mesa!(glsl_get_explicit_type_for_size_align: sized_by(ty, &sizer));
        ty.lay_out_by(&sizer)
    });
    // SAFETY: the caller gives writable places at `size` and `align`, or NULL.
    unsafe { put_extent(laid_out, extent, size, align) };
    laid_out
}
