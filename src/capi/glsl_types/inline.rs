//! The functions that Mesa's header defines inline, except those that codegen/families.rs writes.

use super::counts::slots;
use super::layouts::{glsl_get_explicit_std140_type, glsl_get_explicit_std430_type};
use super::make::{glsl_struct_type_with_explicit_alignment, simple_type};
use super::parts::{
    glsl_apply_signedness_to_base_type, glsl_get_internal_ifc_packing, glsl_get_struct_field_data,
    not_a_handle,
};
use crate::capi::c_types::{RawBaseType, RawPacking, RawSamplerDim, TypePtr, TypeRef, cache};
use crate::capi::refusal::{
    ERROR_TYPE, derive_or_error, look_up, look_up_in, or_report, query_or_error_type,
};
use crate::layout::Slots;
use crate::types::{BaseType, Explicit, Field, Handle, Packing, Type, TypeError};
use crate::util::NamePtr;

pub(in crate::capi) fn query_base_type<R: Default>(
    raw: RawBaseType,
    question: impl FnOnce(BaseType) -> R,
) -> R {
    or_report(BaseType::decode(raw).map(question), R::default())
}

/// The bits that a component takes in memory: 32 for a Boolean, 0 if it has no components.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_base_type_bit_size(base_type: RawBaseType) -> u32 {
    query_base_type(base_type, |base| {
        if base == BaseType::CooperativeMatrix { 0 } else { 8 * base.byte_size() }
    })
}

/// The width of a component in NIR: 1 for a Boolean, 0 if it has no components.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_base_type_get_bit_size(base_type: RawBaseType) -> u32 {
    query_base_type(base_type, BaseType::bit_size)
}

/// Whether `base_type` is 16 bits wide.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_base_type_is_16bit(base_type: RawBaseType) -> bool {
    glsl_base_type_get_bit_size(base_type) == 16
}

/// Whether `base_type` is 64 bits wide, as samplers, textures and images are.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_base_type_is_64bit(base_type: RawBaseType) -> bool {
    query_base_type(base_type, BaseType::is_64bit)
}

/// Whether `base_type` is an integer, a Boolean, a sampler, a texture or an image.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_base_type_is_integer(base_type: RawBaseType) -> bool {
    query_base_type(base_type, BaseType::is_integer)
}

/// Whether `base_type` is a floating-point type of any width.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_base_type_is_float(base_type: RawBaseType) -> bool {
    query_base_type(base_type, BaseType::is_float)
}

/// The unsigned integer that is as wide as `base_type`. Other base types stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_unsigned_base_type_of(base_type: RawBaseType) -> RawBaseType {
    glsl_apply_signedness_to_base_type(base_type, false)
}

/// The signed integer that is as wide as `base_type`. Other base types stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_signed_base_type_of(base_type: RawBaseType) -> RawBaseType {
    glsl_apply_signedness_to_base_type(base_type, true)
}

/// The base type of `ty`: GLSL_TYPE_FLOAT for a vec3, GLSL_TYPE_ARRAY for any array, and so on.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_base_type(ty: TypePtr) -> RawBaseType {
    query_or_error_type(ty, Type::base) as u32
}

/// The width of a component of `ty` in NIR: 1 for a Boolean, 0 if it has no components.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_bit_size(ty: TypePtr) -> u32 {
    query_or_error_type(ty, |ty| ty.base().bit_size())
}

/// The components in a vector, or in a column of a matrix.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_vector_elements(ty: TypePtr) -> u32 {
    query_or_error_type(ty, Type::rows)
}

/// The columns of a matrix: 1 for a scalar or vector.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_matrix_columns(ty: TypePtr) -> u32 {
    query_or_error_type(ty, Type::columns)
}

/// The rows of `ty` times its columns. Arrays, structs and blocks give 0.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_components(ty: TypePtr) -> u32 {
    query_or_error_type(ty, |ty| ty.shape().components())
}

/// An array's length up to INT_MAX, or -1 for other types.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_array_size(ty: TypePtr) -> i32 {
    look_up_in(ty, i32::MAX, |ty| {
        let signed = |length| i32::try_from(length).ok();
        let length = TypeError::decode(signed, "int length", ty.raw().length)?;
        Ok(if ty.is_array() { length } else { -1 })
    })
}

/// The stride of an array or matrix, or 0 if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_explicit_stride(ty: TypePtr) -> u32 {
    query_or_error_type(ty, Type::explicit_stride)
}

/// The alignment in bytes that `ty` declares, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_explicit_alignment(ty: TypePtr) -> u32 {
    query_or_error_type(ty, Type::explicit_alignment)
}

/// A block's layout qualifier.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_ifc_packing(ty: TypePtr) -> RawPacking {
    query_or_error_type(ty, Type::packing) as u32
}

/// The dimensionality of a sampler, texture or image, such as GLSL_SAMPLER_DIM_2D.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_sampler_dim(ty: TypePtr) -> RawSamplerDim {
    query_or_error_type(ty, |ty| ty.raw().handle().dim) as u32
}

/// The base type of the texels of a sampler, texture or image.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_sampler_result_type(ty: TypePtr) -> RawBaseType {
    query_or_error_type(ty, |ty| ty.raw().sampled_type) as u32
}

/// Whether a sampler compares depths.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_sampler_type_is_shadow(ty: TypePtr) -> bool {
    query_or_error_type(ty, |ty| ty.raw().handle().shadow)
}

/// Whether a sampler, texture or image has layers.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_sampler_type_is_array(ty: TypePtr) -> bool {
    query_or_error_type(ty, |ty| ty.raw().handle().arrayed)
}

/// Whether `ty` is a sampler with no texture.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_bare_sampler(ty: TypePtr) -> bool {
    query_or_error_type(ty, |ty| {
        ty.base() == BaseType::Sampler && ty.raw().sampled_type == BaseType::Void
    })
}

/// Whether `ty` is an array with no length.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_unsized_array(ty: TypePtr) -> bool {
    query_or_error_type(ty, Type::is_runtime_array)
}

/// Whether `ty` is an array whose elements are arrays.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_array_of_arrays(ty: TypePtr) -> bool {
    query_or_error_type(ty, Type::array_element).is_some_and(Type::is_array)
}

/// Whether `ty` is a struct that OpenCL lays out with no padding.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_packed(ty: TypePtr) -> bool {
    query_or_error_type(ty, Type::is_packed)
}

/// Whether `ty` is a struct that OpenCL lays out with no padding.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_struct_type_is_packed(ty: TypePtr) -> bool {
    glsl_type_is_packed(ty)
}

/// Whether a matrix with a stride, or a block, is row-major.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_matrix_type_is_row_major(ty: TypePtr) -> bool {
    query_or_error_type(ty, Type::is_row_major)
}

/// The byte offset of member `index`, or -1 if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_struct_field_offset(ty: TypePtr, index: u32) -> i32 {
    glsl_get_struct_field_data(ty, index).offset
}

/// The name of member `index` of a struct or block. It lives as long as the type does.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_struct_elem_name(ty: TypePtr, index: u32) -> NamePtr<'static> {
    glsl_get_struct_field_data(ty, index).name
}

/// The locations that `ty` takes as an input or output. A GL vertex input takes one for any vector.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_count_attribute_slots(ty: TypePtr, is_gl_vertex_input: bool) -> u32 {
    slots(ty, Slots::Vec4s { vertex_input: is_gl_vertex_input, bindless: true })
}

#[inline(always)]
fn of_width(bit_size: u32, find: impl Fn(u32) -> Option<BaseType> + Copy) -> TypeRef {
    look_up(ERROR_TYPE, move || cache().scalar(TypeError::decode(find, "bit size", bit_size)?))
}

/// The float of 16, 32 or 64 bits. Any other size gives the error type.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_floatN_t_type(bit_size: u32) -> TypeRef {
    of_width(bit_size, BaseType::float)
}

/// The bfloat of 16 bits. Any other size gives the error type.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_bfloatN_t_type(bit_size: u32) -> TypeRef {
    of_width(bit_size, |bits| (bits == 16).then_some(BaseType::BFloat16))
}

/// The signed integer of 8, 16, 32 or 64 bits. Any other size gives the error type.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_intN_t_type(bit_size: u32) -> TypeRef {
    of_width(bit_size, |bits| BaseType::integer(bits, true))
}

/// The unsigned integer of 8, 16, 32 or 64 bits. Any other size gives the error type.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_uintN_t_type(bit_size: u32) -> TypeRef {
    of_width(bit_size, |bits| BaseType::integer(bits, false))
}

/// The built-in scalar, vector or matrix of that shape, or the error type if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_simple_type(base_type: u32, rows: u32, columns: u32) -> TypeRef {
    simple_type(base_type, rows, columns)
}

/// The built-in scalar of `base_type`, or the error type if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_scalar_type(base_type: RawBaseType) -> TypeRef {
    glsl_simple_type(base_type, 1, 1)
}

/// A vector of 2 to 5, 8 or 16 components, a scalar for 1, or else the error type.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_vector_type(base_type: RawBaseType, components: u32) -> TypeRef {
    glsl_simple_type(base_type, components, 1)
}

/// A matrix of 2 to 4 rows and columns, a vector for one column, or else the error type.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_matrix_type(base_type: RawBaseType, rows: u32, columns: u32) -> TypeRef {
    glsl_simple_type(base_type, rows, columns)
}

/// `matrix` with `stride` bytes between its columns, or between its rows if `row_major`.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_explicit_matrix_type(
    matrix: TypePtr,
    stride: u32,
    row_major: bool,
) -> TypeRef {
    derive_or_error(matrix, |matrix| {
        matrix.with_explicit(Explicit { stride, alignment: 0, row_major })
    })
}

/// A matrix with its rows and columns swapped, or the error type for anything but a matrix.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_transposed_type(matrix: TypePtr) -> TypeRef {
    look_up_in(matrix, ERROR_TYPE, Type::transposed)
}

/// A struct. The type cache owns it, and copies the members and names. Returns the error type on
/// failure.
///
/// # Safety
/// `fields` is NULL, or points at `num_fields` members whose types and names are live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_struct_type(
    fields: *const Field,
    num_fields: u32,
    name: NamePtr,
    packed: bool,
) -> TypeRef {
    // SAFETY: the caller gives `num_fields` readable members at `fields`, or NULL.
    unsafe { glsl_struct_type_with_explicit_alignment(fields, num_fields, name, packed, 0) }
}

/// The combined sampler for a texture.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_texture_type_to_sampler(texture: TypePtr, is_shadow: bool) -> TypeRef {
    look_up_in(texture, ERROR_TYPE, move |ty| {
        let handle = ty.handle().ok_or(not_a_handle(ty))?;
        cache().sampler(Handle { shadow: is_shadow, ..handle })
    })
}

/// The texture in a combined sampler.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_sampler_type_to_texture(sampler: TypePtr) -> TypeRef {
    look_up_in(sampler, ERROR_TYPE, |ty| cache().texture(ty.handle().ok_or(not_a_handle(ty))?))
}

/// A block with the offsets and strides of its own packing.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_explicit_interface_type(ty: TypePtr, supports_std430: bool) -> TypeRef {
    let row_major = glsl_matrix_type_is_row_major(ty);
    match glsl_get_internal_ifc_packing(ty, supports_std430) == Packing::Std140 as u32 {
        true => glsl_get_explicit_std140_type(ty, row_major),
        false => glsl_get_explicit_std430_type(ty, row_major),
    }
}
