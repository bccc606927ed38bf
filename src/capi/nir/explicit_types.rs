//! nir.h: giving variables in memory their layouts and offsets.

use super::{CShader, variables};
use crate::capi::c_types::{RawMode, SizeAlignFn};
use crate::capi::glsl_types::layouts::sizer;
use crate::capi::refusal::{or_report, required};
use crate::nir::{VariableMode, memory};
use crate::types::TypeError;

/// Lays out the types of the variables with `modes` by `type_info`, and stores each one's offset in
/// its `driver_location`. Offsets start at the size that the shader or its info already has for that
/// kind of memory, which is then updated. Returns whether a type was laid out.
///
/// # Safety
/// `shader` is live or NULL, and `type_info` accepts any type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_lower_vars_to_explicit_types(
    shader: *mut CShader,
    modes: RawMode,
    type_info: SizeAlignFn,
) -> bool {
    let mut has_changed = false;
    let mut lower = || -> Result<(), TypeError> {
        let supported =
            |modes| VariableMode::from_bits(modes).filter(|&modes| memory::MODES.contains(modes));
        let mut rest = TypeError::decode(supported, "set of modes to lay out", modes)?;
        // Iterating over flags would try every mode that has a name.
        while !rest.is_empty() {
            let mode = VariableMode::from_bits_retain(1 << rest.bits().trailing_zeros());
            rest.remove(mode);
            // SAFETY: the caller gives a live shader or NULL, and a callback that takes any type.
            has_changed |= unsafe { lower_mode(shader, mode, type_info) }?;
        }
        Ok(())
    };
    or_report(lower(), ());
    has_changed
}

/// Changes nothing until every variable of the mode has been accepted.
///
/// # Safety
/// `shader` is live or NULL, and `type_info` is NULL or takes any type.
unsafe fn lower_mode(
    shader: *mut CShader,
    mode: VariableMode,
    type_info: SizeAlignFn,
) -> Result<bool, TypeError> {
    // SAFETY: the shader, and so each variable in its list, is live, and the callback takes any type.
    unsafe {
        let has_explicit_layout =
            required(shader.as_ref(), "the shader")?.info.shared_memory_explicit_layout
                && mode == VariableMode::MEM_SHARED;
        let mut unrecorded = 0;
        let size = match mode {
            VariableMode::UNIFORM => &raw mut (*shader).num_uniforms,
            VariableMode::SHADER_TEMP => &raw mut (*shader).scratch_size,
            VariableMode::MEM_GLOBAL => &raw mut (*shader).global_mem_size,
            VariableMode::MEM_CONSTANT => &raw mut (*shader).constant_data_size,
            VariableMode::MEM_SHARED => &raw mut (*shader).info.shared_size,
            VariableMode::MEM_TASK_PAYLOAD => &raw mut (*shader).info.task_payload_size,
            _ => &raw mut unrecorded,
        };
        let start = if mode == VariableMode::UNIFORM { 0 } else { *size };
        let views = || variables(shader, mode.bits()).map(|variable| variable.as_ref().view());
        let (sizer, mut placed) = (sizer(type_info)?, memory::Placed::default());
        let end = memory::place(views, start, has_explicit_layout, &sizer, &mut placed)?;
        for (mut variable, &(ty, offset)) in variables(shader, mode.bits()).zip(&*placed) {
            (variable.as_mut().r#type, variable.as_mut().data.driver_location) = (Some(ty), offset);
        }
        *size = end;
        Ok(!placed.is_empty() && !has_explicit_layout)
    }
}
