//! Types made from other types.

use crate::capi::c_types::{TypePtr, TypeRef};
use crate::capi::refusal::{
    assert_as_mesa, derive_or_error, or_error_type, query_or_error_type, required,
};
use crate::types::{BaseType, Type};

/// `ty` without offsets, strides, alignments or members' qualifiers.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_bare_type(ty: TypePtr) -> TypeRef {
    derive_or_error(ty, Type::bare)
}

/// `ty` inside the dimensions and strides that `arrays` has.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_wrap_in_arrays(ty: TypePtr, arrays: TypePtr) -> TypeRef {
    derive_or_error(arrays, |arrays| required(ty, "an array's element type")?.wrapped_like(arrays))
}

/// `ty` with every vector of three, in matrices too, widened to four.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_replace_vec3_with_vec4(ty: TypePtr) -> TypeRef {
    assert_as_mesa!(glsl_type_replace_vec3_with_vec4: widened(ty));
    derive_or_error(ty, Type::with_vec3_as_vec4)
}

/// A vector of `components` of the base type of `ty`, inside any arrays that `ty` has.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_replace_vector_type(ty: TypePtr, components: u32) -> TypeRef {
    assert_as_mesa!(glsl_replace_vector_type: resized(ty, components));
    derive_or_error(ty, |ty| ty.with_components(components))
}

/// The scalar that `ty` is made of, inside any arrays that `ty` has.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_channel_type(ty: TypePtr) -> TypeRef {
    assert_as_mesa!(glsl_channel_type: channel(ty));
    derive_or_error(ty, |ty| ty.with_components(1))
}

/// The shape and stride of `ty`, in 16-bit floats.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_float16_type(ty: TypePtr) -> TypeRef {
    assert_as_mesa!(glsl_float16_type: halved(ty, BaseType::Float));
    derive_or_error(ty, |ty| ty.with_base(BaseType::Float16))
}

/// The shape and stride of `ty`, in 16-bit signed integers.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_int16_type(ty: TypePtr) -> TypeRef {
    assert_as_mesa!(glsl_int16_type: halved(ty, BaseType::Int));
    derive_or_error(ty, |ty| ty.with_base(BaseType::Int16))
}

/// The shape and stride of `ty`, in 16-bit unsigned integers.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_uint16_type(ty: TypePtr) -> TypeRef {
    assert_as_mesa!(glsl_uint16_type: halved(ty, BaseType::Uint));
    derive_or_error(ty, |ty| ty.with_base(BaseType::Uint16))
}

/// Halves a 32-bit scalar or vector, or an array of them. Other types stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_to_16bit(ty: TypePtr) -> TypeRef {
    derive_or_error(ty, Type::to_16bit)
}

/// The type of `a * b`, or the error type if they cannot be multiplied.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_mul_type(a: TypePtr, b: TypePtr) -> TypeRef {
    assert_as_mesa!(glsl_get_mul_type: product(a, b));
    derive_or_error(a, |a| query_or_error_type(b, |b| a.product(b)).map(or_error_type))
}
