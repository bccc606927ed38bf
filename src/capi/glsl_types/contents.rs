//! What a type holds, at any depth.

use crate::capi::c_types::TypePtr;
use crate::capi::refusal::{out_of_line, query_or_error_type};
use crate::layout::{Contains, Contents};

#[inline(always)] // Mesa answers most of these in a few instructions.
fn contains(ty: TypePtr, contents: Contents) -> bool {
    match ty.and_then(|ty| ty.known_array_measure(Contains)) {
        Some(known) => known.intersects(contents),
        None => out_of_line(move || query_or_error_type(ty, |ty| ty.contains(contents))),
    }
}

/// Whether `ty` is a 32-bit number, or holds one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_contains_32bit(ty: TypePtr) -> bool {
    contains(ty, Contents::BITS_32)
}

/// Whether `ty` is a 64-bit number or a handle, or holds one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_contains_64bit(ty: TypePtr) -> bool {
    contains(ty, Contents::BITS_64)
}

/// Whether `ty` is an image, or holds one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_contains_image(ty: TypePtr) -> bool {
    contains(ty, Contents::IMAGE)
}

/// Whether `ty` is a double, or holds one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_contains_double(ty: TypePtr) -> bool {
    contains(ty, Contents::DOUBLE)
}

/// Whether `ty` is an integer, a Boolean or a handle, or holds one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_contains_integer(ty: TypePtr) -> bool {
    contains(ty, Contents::INTEGER)
}

/// Whether `ty` is a sampler, an image or an atomic counter, or holds one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_contains_opaque(ty: TypePtr) -> bool {
    contains(ty, Contents::OPAQUE)
}

/// Whether `ty` is a sampler, or holds one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_contains_sampler(ty: TypePtr) -> bool {
    contains(ty, Contents::SAMPLER)
}

/// Whether `ty` is an array, or holds one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_contains_array(ty: TypePtr) -> bool {
    contains(ty, Contents::ARRAY)
}

/// Whether `ty` is a subroutine, or holds one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_contains_subroutine(ty: TypePtr) -> bool {
    contains(ty, Contents::SUBROUTINE)
}
