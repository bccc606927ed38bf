//! Functions from Mesa 21.2's nir_types.h that Mesa 25.2 has dropped or moved.

use super::parts::not_a_handle;
use crate::capi::c_types::{TypePtr, TypeRef, cache, list};
use crate::capi::refusal::{
    ERROR_TYPE, derive_or_error, query_or, query_or_error_type, required, type_or_error,
};
use crate::types::{Parameter, TextureTarget, TypeError};

/// A function type. The type cache owns it, and copies the parameters. Returns the error type on
/// failure.
///
/// # Safety
/// `params` is NULL, or points at `num_params` parameters whose types are live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_function_type(
    return_type: TypePtr,
    params: *const Parameter<'static>,
    num_params: u32,
) -> TypeRef {
    // SAFETY: the caller gives `num_params` readable parameters at `params`, or NULL.
    let parameters = unsafe { list(params, num_params as usize) };
    type_or_error(|| {
        let result = required(return_type, "a function's return type")?;
        cache().function(result, required(parameters, "the list of parameters")?)
    })
}

/// A function type's return type, or the error type for anything else.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_function_return_type(ty: TypePtr) -> TypeRef {
    derive_or_error(ty, |ty| {
        ty.signature().first().map(Parameter::ty).ok_or(ty.unsuitable("a function"))
    })
}

/// Parameter `index` of a function. Out of range, a parameter with the error type.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_function_param(ty: TypePtr, index: u32) -> &'static Parameter<'static> {
    static MISSING: Parameter = Parameter::new(ERROR_TYPE, false, false);
    query_or(ty, &MISSING, |ty| {
        let (_, parameters) = ty.signature().split_first().ok_or(ty.unsuitable("a function"))?;
        parameters.get(index as usize).ok_or(TypeError::NoSuchMember { index, count: ty.length() })
    })
}

/// The gl_texture_index that a sampler reads, or NUM_TEXTURE_TARGETS if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_sampler_target(ty: TypePtr) -> u32 {
    let target = query_or(ty, TextureTarget::Count, |ty| {
        let handle = ty.handle().ok_or(not_a_handle(ty))?;
        TextureTarget::of(handle.dim, handle.arrayed)
            .ok_or(ty.unsuitable("a sampler with a target"))
    });
    target as u32
}

/// The GLenum of `ty`, such as GL_FLOAT_VEC4, or 0 if it has none. An array has its element's.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_gl_type(ty: TypePtr) -> u32 {
    query_or_error_type(ty, |ty| ty.raw().gl_type)
}
