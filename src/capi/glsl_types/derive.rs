//! Types made from other types.

use crate::capi::c_types::{TypePtr, TypeRef};
use crate::capi::refusal::{ask, derived, required};
use crate::types::{BaseType, Memo, Type};

/// Callers leave all else to a function of its own, so that this case needs no stack frame.
#[inline(always)]
pub(super) fn remembered(ty: TypePtr, memo: Memo) -> TypePtr {
    ty?.recall(memo)
}

/// The same type without offsets, strides, alignments or members' qualifiers.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_bare_type(ty: TypePtr) -> TypeRef {
    remembered(ty, Memo::Bare).unwrap_or_else(|| new_bare_type(ty))
}

#[inline(never)]
extern "C" fn new_bare_type(ty: TypePtr) -> TypeRef {
    derived(ty, Type::bare)
}

/// `ty` inside the dimensions and strides that `arrays` has.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_wrap_in_arrays(ty: TypePtr, arrays: TypePtr) -> TypeRef {
    derived(arrays, |arrays| required(ty, "an array's element type")?.wrapped_like(arrays))
}

/// The same type with every vector of three, in matrices too, widened to four.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_replace_vec3_with_vec4(ty: TypePtr) -> TypeRef {
    derived(ty, Type::with_vec3_as_vec4)
}

/// The same arrays, if any, around a vector of `components`.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_replace_vector_type(ty: TypePtr, components: u32) -> TypeRef {
    derived(ty, |ty| ty.with_components(components))
}

/// The same arrays, if any, around one component.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_channel_type(ty: TypePtr) -> TypeRef {
    glsl_replace_vector_type(ty, 1)
}

/// The same shape and stride in 16-bit floats.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_float16_type(ty: TypePtr) -> TypeRef {
    derived(ty, |ty| ty.with_base(BaseType::Float16))
}

/// The same shape and stride in 16-bit signed integers.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_int16_type(ty: TypePtr) -> TypeRef {
    derived(ty, |ty| ty.with_base(BaseType::Int16))
}

/// The same shape and stride in 16-bit unsigned integers.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_uint16_type(ty: TypePtr) -> TypeRef {
    derived(ty, |ty| ty.with_base(BaseType::Uint16))
}

/// Halves a 32-bit scalar or vector, or an array of them. Other types stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_to_16bit(ty: TypePtr) -> TypeRef {
    derived(ty, Type::to_16bit)
}

/// The type of `a * b`, or the error type if they cannot be multiplied.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_mul_type(a: TypePtr, b: TypePtr) -> TypeRef {
    derived(a, |a| ask(b, |b| a.product(b)).map(Type::or_error))
}
