//! Vulkan's scalar block layout.

use crate::capi::c_types::{TypePtr, TypeRef};
use crate::capi::glsl_types::layouts::{alignment, size};
use crate::capi::refusal::derive_or_error;
use crate::layout::Scalar;
use crate::types::LayoutRule;

/// The size of `ty` in the scalar block layout, with no padding at its end.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_get_scalar_size(ty: TypePtr) -> u32 {
    size(ty, Scalar)
}

/// The alignment of `ty` in the scalar block layout.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_get_scalar_alignment(ty: TypePtr) -> u32 {
    alignment(ty, Scalar)
}

/// `ty` with the scalar block layout's offsets and strides, whatever it declared.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_get_explicit_scalar_type(ty: TypePtr, row_major: bool) -> TypeRef {
    derive_or_error(ty, |ty| Ok(ty.lay_out(LayoutRule::Scalar, row_major)?.0))
}
