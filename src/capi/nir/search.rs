//! nir.h: finding, numbering and sorting a shader's variables.

use alloc::vec::Vec;
use core::ptr::{NonNull, null_mut};

use super::variable::nir_create_variable_with_location;
use super::{CShader, CVariable, variables};
use crate::capi::c_types::{RawMode, TypePtr};
use crate::capi::list::{exec_list_push_tail, exec_node_remove};
use crate::capi::refusal::{or_error_type, or_report, required};
use crate::nir::VariableMode;
use crate::types::{BaseType, TypeError};
use crate::util::fallible::{TryPush, try_sort, try_sort_by_key};

type CompareFn = Option<unsafe extern "C" fn(*const CVariable, *const CVariable) -> i32>;

/// # Safety
/// `shader` is live or NULL.
unsafe fn find(
    shader: *const CShader,
    modes: RawMode,
    wanted: impl Fn(&CVariable) -> bool,
) -> *mut CVariable {
    // SAFETY: a live shader lists live variables.
    let found = unsafe { variables(shader, modes).find(|variable| wanted(variable.as_ref())) };
    found.map_or(null_mut(), NonNull::as_ptr)
}

/// The shader's first variable of `mode` at `location`, or NULL.
///
/// # Safety
/// `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_find_variable_with_location(
    shader: *mut CShader,
    mode: RawMode,
    location: u32,
) -> *mut CVariable {
    // SAFETY: the caller gives a live shader or NULL.
    unsafe { find(shader, mode, |variable| variable.data.location as u32 == location) }
}

/// The shader's first variable of `mode` whose driver location is `location`, or NULL.
///
/// # Safety
/// `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_find_variable_with_driver_location(
    shader: *mut CShader,
    mode: RawMode,
    location: u32,
) -> *mut CVariable {
    // SAFETY: the caller gives a live shader or NULL.
    unsafe { find(shader, mode, |variable| variable.data.driver_location == location) }
}

/// The shader's first sampler or texture whose bindings include `texture_index`, or NULL.
///
/// # Safety
/// `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_find_sampler_variable_with_tex_index(
    shader: *mut CShader,
    texture_index: u32,
) -> *mut CVariable {
    let has_index = |variable: &CVariable| {
        let ty = or_error_type(variable.r#type);
        let bindings = if ty.is_array() { ty.length().max(1) } else { 1 };
        matches!(ty.without_arrays().base(), BaseType::Sampler | BaseType::Texture)
            && texture_index
                .checked_sub(variable.data.binding)
                .is_some_and(|index| index < bindings)
    };
    // SAFETY: the caller gives a live shader or NULL.
    unsafe { find(shader, VariableMode::UNIFORM.bits(), has_index) }
}

/// The shader's first variable of `mode` at `location`. If it has none, one is added as by
/// nir_create_variable_with_location.
///
/// # Safety
/// `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_get_variable_with_location(
    shader: *mut CShader,
    mode: RawMode,
    location: i32,
    ty: TypePtr,
) -> *mut CVariable {
    // SAFETY: the caller gives a live shader or NULL.
    unsafe {
        let found = nir_find_variable_with_location(shader, mode, location as u32);
        if found.is_null() {
            nir_create_variable_with_location(shader, mode, location, ty)
        } else {
            found
        }
    }
}

/// Numbers the variables with `modes` from 0, in their `index`, and returns how many there are.
///
/// # Safety
/// `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_index_vars(shader: *mut CShader, modes: RawMode) -> u32 {
    // SAFETY: the caller gives a live shader or NULL, and no other thread uses its variables.
    unsafe {
        variables(shader, modes).fold(0, |index, mut variable| {
            variable.as_mut().index = index;
            index + 1
        })
    }
}

/// Puts `sorted` at the end of the shader's list, in that order.
///
/// # Safety
/// The shader is live, and all of `sorted` are in its list.
pub(super) unsafe fn move_to_end(
    shader: *mut CShader,
    sorted: impl Iterator<Item = NonNull<CVariable>>,
) {
    for variable in sorted {
        // SAFETY: a variable starts with its link, which is in the live shader's list.
        unsafe {
            exec_node_remove(variable.as_ptr().cast());
            exec_list_push_tail(&raw mut (*shader).variables, variable.as_ptr().cast());
        }
    }
}

/// Sorts the variables with `modes` by `compare`, as qsort would, and puts them after the others.
/// Equal variables keep their order. If memory runs out, nothing changes.
///
/// # Safety
/// `shader` is live or NULL, and `compare` does not change its list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_sort_variables_with_modes(
    shader: *mut CShader,
    compare: CompareFn,
    modes: RawMode,
) {
    let sort = || -> Result<(), TypeError> {
        let compare = required(compare, "the callback")?;
        // SAFETY: the caller gives a live shader or NULL, and a callback that takes two variables.
        unsafe {
            let mut sorted = Vec::try_from_iter(variables(shader, modes))?;
            try_sort(&mut sorted, |a, b| compare(a.as_ptr(), b.as_ptr()) > 0)?;
            move_to_end(shader, sorted.into_iter());
        }
        Ok(())
    };
    or_report(sort(), ());
}

/// Sorts the variables with `modes` by location and component, with those that are per primitive
/// last, and puts them after the others. If memory runs out, nothing changes.
///
/// # Safety
/// `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_sort_variables_by_location(shader: *mut CShader, modes: RawMode) {
    // SAFETY: the caller gives a live shader or NULL, whose list links live variables.
    let sort = || unsafe {
        let mut sorted = Vec::try_from_iter(variables(shader, modes))?;
        try_sort_by_key(&mut sorted, |variable| variable.as_ref().data.place_in_order())?;
        move_to_end(shader, sorted.into_iter());
        Ok::<_, TypeError>(())
    };
    or_report(sort(), ());
}
