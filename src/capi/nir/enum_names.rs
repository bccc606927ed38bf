//! shader_enums.h: the names of enumerators. Each is a static string.

use core::ffi::c_char;

use crate::capi::c_types::{
    RawFragmentResult, RawInterpolation, RawScope, RawSlot, RawStage, RawSystemValue,
    RawVertexAttribute,
};
use crate::nir::names;

/// The name of a stage's enumerator, such as "MESA_SHADER_VERTEX", or "UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn gl_shader_stage_name(stage: RawStage) -> *const c_char {
    names::STAGES.get(stage).as_ptr()
}

/// A stage's name in words, such as "tessellation control", or "UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn _mesa_shader_stage_to_string(stage: u32) -> *const c_char {
    names::stage_words(stage).0.as_ptr()
}

/// A stage's abbreviation, such as "TCS", or "UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn _mesa_shader_stage_to_abbrev(stage: u32) -> *const c_char {
    names::stage_words(stage).1.as_ptr()
}

/// The name of a slot's enumerator as `stage` understands it, or "UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn gl_varying_slot_name_for_stage(slot: RawSlot, stage: RawStage) -> *const c_char {
    names::slot(slot as i32, stage).as_ptr()
}

/// The name of a vertex attribute's enumerator, such as "VERT_ATTRIB_GENERIC3", or "UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn gl_vert_attrib_name(attribute: RawVertexAttribute) -> *const c_char {
    names::VERTEX_ATTRIBUTES.get(attribute as i32).as_ptr()
}

/// The name of a fragment result's enumerator, such as "FRAG_RESULT_DEPTH", or "UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn gl_frag_result_name(result: RawFragmentResult) -> *const c_char {
    names::FRAGMENT_RESULTS.get(result as i32).as_ptr()
}

/// The name of a system value's enumerator, such as "SYSTEM_VALUE_VERTEX_ID", or "UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn gl_system_value_name(value: RawSystemValue) -> *const c_char {
    names::system(value as i32).as_ptr()
}

/// The name of an interpolation mode's enumerator, such as "INTERP_MODE_FLAT", or "UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn glsl_interp_mode_name(mode: RawInterpolation) -> *const c_char {
    names::INTERPOLATIONS.get(mode as i32).as_ptr()
}

/// The name of a scope's enumerator, such as "SCOPE_DEVICE", or "UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn mesa_scope_name(scope: RawScope) -> *const c_char {
    names::SCOPES.get(scope as i32).as_ptr()
}
