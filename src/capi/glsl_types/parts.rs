//! What a type is, and its parts.

use core::convert::identity;

use crate::capi::c_types::{CmatDescription, RawPacking, RawSamplerDim, TypePtr, TypeRef, cache};
use crate::capi::refusal::{
    ERROR_TYPE, assert_as_mesa, derive_or_error, look_up_in, or_error_type, or_report, out_of_line,
    query_or_error_type,
};
use crate::types::{Field, Matching, Packing, SamplerDim, Type, TypeError};
use crate::util::{Name, NamePtr};

/// The name of `ty` in GLSL, which lives as long as the type does.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_type_name(ty: TypePtr) -> NamePtr<'static> {
    Some(query_or_error_type(ty, Type::thin_name))
}

/// Whether `ty` is a scalar. Samplers, textures, images and cooperative matrices count as scalars.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_scalar(ty: TypePtr) -> bool {
    query_or_error_type(ty, Type::is_scalar)
}

/// Whether `ty` is a vector of two or more components.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_vector(ty: TypePtr) -> bool {
    query_or_error_type(ty, Type::is_vector)
}

/// Whether `ty` is a scalar or a vector.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_vector_or_scalar(ty: TypePtr) -> bool {
    query_or_error_type(ty, Type::is_vector_or_scalar)
}

/// Whether `ty` is a matrix, but not a cooperative one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_matrix(ty: TypePtr) -> bool {
    query_or_error_type(ty, Type::is_matrix)
}

/// Whether `ty` is an array or a matrix.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_array_or_matrix(ty: TypePtr) -> bool {
    query_or_error_type(ty, |ty| ty.is_array() || ty.is_matrix())
}

/// Whether `ty` has more than two 64-bit components in a vector or column.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_dual_slot(ty: TypePtr) -> bool {
    query_or_error_type(ty, |ty| ty.rows() > 2 && ty.base().is_64bit())
}

/// Whether `ty` is neither a struct or block, nor an array of those or of arrays.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_is_leaf(ty: TypePtr) -> bool {
    let inner = query_or_error_type(ty, |ty| ty.array_element().unwrap_or(ty));
    !inner.is_array() && !inner.is_record()
}

/// How many elements, members, parameters, columns or vector components `ty` has.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_length(ty: TypePtr) -> u32 {
    query_or_error_type(ty, Type::length)
}

/// An array's element, a matrix's column or a vector's component. NULL for other types.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_array_element(ty: TypePtr) -> TypePtr {
    query_or_error_type(ty, |ty| match ty.array_element() {
        None if ty.is_matrix() => Some(glsl_get_column_type(Some(ty))),
        None if ty.is_vector() => ty.component(),
        element => element,
    })
}

/// The innermost element type of an array, or `ty` itself if it is no array.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_without_array(ty: TypePtr) -> TypeRef {
    query_or_error_type(ty, Type::without_arrays)
}

/// `ty` with all array dimensions removed, and then its column type if that is a matrix.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_without_array_or_matrix(ty: TypePtr) -> TypeRef {
    derive_or_error(ty, |ty| match ty.without_arrays() {
        matrix if matrix.is_matrix() => matrix.column(),
        other => Ok(other),
    })
}

/// A matrix's column, or the error type for anything else.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_column_type(ty: TypePtr) -> TypeRef {
    let builtin = ty.and_then(Type::builtin_column);
    builtin.unwrap_or_else(|| out_of_line(move || derive_or_error(ty, Type::column)))
}

/// A matrix's row, or the error type for anything else.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_row_type(ty: TypePtr) -> TypeRef {
    derive_or_error(ty, Type::row)
}

/// The scalar that a scalar, vector or matrix is made of, or the error type for anything else.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_base_glsl_type(ty: TypePtr) -> TypeRef {
    or_error_type(query_or_error_type(ty, Type::component))
}

/// The scalar type of the components of `ty`, in arrays too. A struct or opaque type only loses its
/// array dimensions.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_scalar_type(ty: TypePtr) -> TypeRef {
    let innermost = glsl_without_array(ty);
    innermost.component().unwrap_or(innermost)
}

/// A cooperative matrix's component type, or the error type for anything else.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_cmat_element(ty: TypePtr) -> TypeRef {
    assert_as_mesa!(glsl_get_cmat_element: is_cmat(ty));
    derive_or_error(ty, |ty| {
        let description = ty.cooperative_matrix().ok_or(ty.unsuitable("a cooperative matrix"))?;
        cache().scalar(description.element)
    })
}

/// A cooperative matrix's description, or all zeros for other types.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_cmat_description(ty: TypePtr) -> &'static CmatDescription {
    assert_as_mesa!(glsl_get_cmat_description: is_cmat(ty));
    query_or_error_type(ty, |ty| &ty.raw().cmat_desc)
}

/// The type of member `index` of a struct or block, or the error type if there is no such member.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_struct_field(ty: TypePtr, index: u32) -> TypeRef {
    assert_as_mesa!(glsl_get_struct_field: member(ty, index));
    look_up_in(ty, ERROR_TYPE, move |ty| ty.field(index).map(Field::ty))
}

/// Member `index` of a struct or block. Out of range, a member with the error type and no name.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_struct_field_data(ty: TypePtr, index: u32) -> &'static Field<'static> {
    assert_as_mesa!(glsl_get_struct_field_data: member(ty, index));
    static MISSING: Field = Field::new(ERROR_TYPE, c"");
    look_up_in(ty, &MISSING, move |ty| ty.field(index))
}

/// The index of the first member of a struct or block that is called `name`, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_field_index(ty: TypePtr, name: NamePtr) -> i32 {
    from_field(ty, name, -1, |index, _| index as i32)
}

/// What `answer` makes of the member that is called `name`, or else `missing`.
#[inline(always)]
fn from_field<R: Copy>(
    ty: TypePtr,
    name: NamePtr,
    missing: R,
    answer: impl Fn(usize, &Field<'static>) -> R,
) -> R {
    let Some(ty) = ty else { return query_or_error_type(None, |_| missing) };
    match ty.find_field(name.unwrap_or(Name::EMPTY)) {
        Some((index, field)) => answer(index, field),
        None => missing,
    }
}

/// The type of the first member of a struct or block that is called `name`, or the error type.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_field_type(ty: TypePtr, name: NamePtr) -> TypeRef {
    from_field(ty, name, ERROR_TYPE, |_, field| field.ty())
}

/// Which of std140 and std430 a block is laid out by.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_internal_ifc_packing(ty: TypePtr, std430_supported: bool) -> RawPacking {
    let packing = match query_or_error_type(ty, Type::packing) {
        Packing::Shared | Packing::Packed if std430_supported => Packing::Std430,
        Packing::Shared | Packing::Packed => Packing::Std140,
        standard => standard,
    };
    packing as u32
}

/// How many coordinates address a texel, without an array layer.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_sampler_dim_coordinate_components(dim: RawSamplerDim) -> i32 {
    assert_as_mesa!(glsl_get_sampler_dim_coordinate_components: dimension(dim));
    or_report(SamplerDim::decode(dim).map(SamplerDim::coordinates), 0) as i32
}

/// How many coordinates address a texel of a sampler, texture or image, with any array layer.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_sampler_coordinate_components(ty: TypePtr) -> i32 {
    assert_as_mesa!(glsl_get_sampler_coordinate_components: is_handle(ty));
    look_up_in(ty, 0, |ty| ty.coordinates().ok_or_else(|| not_a_handle(ty))) as i32
}

pub(super) fn not_a_handle(ty: Type) -> TypeError {
    ty.unsuitable("a sampler, a texture or an image")
}

/// Whether two types differ at most in their members' precision and their arrays' strides.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_compare_no_precision(a: TypePtr, b: TypePtr) -> bool {
    a == b || query_or_error_type(a, |a| query_or_error_type(b, |b| a.equals_without_precision(b)))
}

/// Whether two structs or blocks agree, with their names, locations and precision if asked.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_record_compare(
    a: TypePtr,
    b: TypePtr,
    match_name: bool,
    match_locations: bool,
    match_precision: bool,
) -> bool {
    let matching =
        Matching { name: match_name, locations: match_locations, precision: match_precision };
    let (a, b) = (query_or_error_type(a, identity), query_or_error_type(b, identity));
    a.record_matches(b, matching)
}

/// The signed or unsigned integer that is as wide as `base_type`. Other base types stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_apply_signedness_to_base_type(
    base_type: crate::capi::c_types::RawBaseType,
    is_signed: bool,
) -> crate::capi::c_types::RawBaseType {
    let base = crate::types::BaseType::decode(base_type);
    or_report(base.map(|base| base.with_sign(is_signed) as u32), base_type)
}
