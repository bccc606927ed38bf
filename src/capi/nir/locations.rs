//! nir.h: giving variables their driver locations.

use alloc::vec::Vec;
use core::ptr::NonNull;

use super::{CShader, CVariable, variables};
use crate::capi::c_types::{RawMode, RawStage, TypePtr, put};
use crate::capi::list::{exec_list_push_tail, exec_node_remove};
use crate::capi::refusal::{or_report, report};
use crate::nir::{IoLocations, PackedLocations, Stage, io_order};
use crate::types::{MAX_SIZE, TypeError};
use crate::util::fallible::{TryPush, try_sort_by_key};

type TypeSizeFn = Option<unsafe extern "C" fn(TypePtr, bool) -> i32>;

/// Places the variables with `mode` one after another, by `type_size`, and stores where they end.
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
    let mut locations = PackedLocations::default();
    // SAFETY: the C contract.
    unsafe {
        for mut variable in variables(shader, mode) {
            let measure = |ty, bindless| type_size(Some(ty), bindless) as u32;
            variable.as_mut().data.driver_location =
                locations.assign(variable.as_ref().view(), measure);
        }
        put(size, or_report(locations.size(), MAX_SIZE));
    }
}

/// Sorts the inputs or outputs by location, numbers their slots without gaps, and stores the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_assign_io_var_locations(
    shader: *mut CShader,
    mode: RawMode,
    size: *mut u32,
    stage: RawStage,
) {
    let stage = or_report(super::shader::decode_stage(stage).map(Some), None);
    // SAFETY: the C contract.
    unsafe { put(size, stage.and_then(|stage| assign_io(shader, mode, stage)).unwrap_or(0)) }
}

/// Changes nothing until every variable has been accepted.
///
/// # Safety
/// The C contract.
unsafe fn assign_io(shader: *mut CShader, mode: RawMode, stage: Stage) -> Option<u32> {
    // SAFETY: the C contract. A shader that has variables is not NULL.
    unsafe {
        let mut sorted: Vec<(NonNull<CVariable>, u32)> = Vec::new();
        variables(shader, mode)
            .try_for_each(|variable| sorted.try_push((variable, 0)))
            .and_then(|()| {
                try_sort_by_key(&mut sorted, |(variable, _)| io_order(&variable.as_ref().data))
            })
            .inspect_err(|error| report(error))
            .ok()?;

        let options = shader.as_ref()?.options.as_ref();
        let mut locations = IoLocations::new(
            stage,
            options.is_some_and(|options| options.per_view_unique_driver_locations),
        );
        for (variable, location) in &mut sorted {
            *location = locations
                .assign(variable.as_ref().view())
                .inspect_err(|error| report(error))
                .ok()?;
        }
        for (mut variable, location) in sorted {
            variable.as_mut().data.driver_location = location;
            exec_node_remove(variable.as_ptr().cast());
            exec_list_push_tail(&raw mut (*shader).variables, variable.as_ptr().cast());
        }
        Some(locations.size())
    }
}
