//! nir.h: giving variables their driver locations.

use super::search::move_to_end;
use super::shader::decode_stage;
use super::{CShader, CVariable, variables};
use crate::capi::c_types::{RawMode, RawSlot, RawStage, TypePtr, put};
use crate::capi::refusal::{or_error_type, or_report, report};
use crate::layout::count;
use crate::nir::{Assigned, LocationError, Stage, VariableMode, number_io_slots};
use crate::types::{MAX_SIZE, TypeError, checked};

type TypeSizeFn = Option<unsafe extern "C" fn(TypePtr, bool) -> i32>;

/// Places the variables with `mode` one after another, by `type_size`, and stores where they end.
/// The callback is told that the handles in inputs and outputs are bindless.
///
/// # Safety
/// `shader` is live or NULL, `size` is writable or NULL, and `type_size` accepts any type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_assign_var_locations(
    shader: *mut CShader,
    mode: RawMode,
    size: *mut u32,
    type_size: TypeSizeFn,
) {
    let Some(type_size) = type_size else {
        return report(&TypeError::Null { what: "the callback" });
    };
    let mut end = count(0u32);
    // SAFETY: the caller gives a live shader, a callback that takes any type, and a writable place
    // or NULL.
    unsafe {
        for mut variable in variables(shader, mode) {
            let CVariable { r#type: ty, data, .. } = variable.as_mut();
            let is_io = data.mode.intersects(VariableMode::SHADER_IN | VariableMode::SHADER_OUT);
            data.driver_location = end.0.min(MAX_SIZE);
            end += type_size(Some(or_error_type(*ty)), is_io || data.bindless) as u32;
        }
        put(size, or_report(checked(end), MAX_SIZE));
    }
}

/// Sorts the inputs or outputs by location, numbers their slots without gaps, and stores the count.
/// If a variable has no valid location, stores 0, changes nothing else and sets the error message.
///
/// # Safety
/// `shader` is live or NULL, as are its options, and `size` is writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_assign_io_var_locations(
    shader: *mut CShader,
    mode: RawMode,
    size: *mut u32,
    stage: RawStage,
) {
    // SAFETY: the caller gives a live shader or NULL, whose options are NULL or live.
    let assign = |stage| unsafe {
        let options = shader.as_ref().and_then(|shader| shader.options.as_ref());
        let slot_for_each_view =
            options.is_some_and(|options| options.per_view_unique_driver_locations);
        let view = |variable: core::ptr::NonNull<CVariable>| variable.as_ref().view();
        let (chosen, mut assigned) = (variables(shader, mode), Assigned::default());
        let slots = number_io_slots(chosen, view, stage, slot_for_each_view, &mut assigned)?;
        for &(mut variable, location) in assigned.iter() {
            variable.as_mut().data.driver_location = location;
            move_to_end(shader, variable);
        }
        Ok::<_, LocationError>(slots)
    };
    let slots = or_report(decode_stage(stage).map(|stage| or_report(assign(stage), 0)), 0);
    // SAFETY: the caller gives a writable place or NULL.
    unsafe { put(size, slots) }
}

fn about_slot(next_shader: RawStage, ask: impl Fn(Stage) -> bool) -> bool {
    or_report(decode_stage(next_shader).map(ask), false)
}

/// Whether fixed-function hardware consumes an output slot before `next_shader` runs.
/// MESA_SHADER_NONE stands for any stage.
#[unsafe(no_mangle)]
pub extern "C" fn nir_slot_is_sysval_output(slot: RawSlot, next_shader: RawStage) -> bool {
    about_slot(next_shader, |next| next.hardware_consumes(slot))
}

/// Whether `next_shader` can read an output slot. MESA_SHADER_NONE stands for any stage.
#[unsafe(no_mangle)]
pub extern "C" fn nir_slot_is_varying(slot: RawSlot, next_shader: RawStage) -> bool {
    about_slot(next_shader, |next| next.can_read_slot(slot))
}

/// Whether both fixed-function hardware and `next_shader` can consume an output slot.
#[unsafe(no_mangle)]
pub extern "C" fn nir_slot_is_sysval_output_and_varying(
    slot: RawSlot,
    next_shader: RawStage,
) -> bool {
    about_slot(next_shader, |next| next.hardware_consumes(slot) && next.can_read_slot(slot))
}
