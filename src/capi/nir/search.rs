//! nir.h: finding, numbering and sorting a shader's variables.

use core::ptr::{NonNull, null_mut};

use super::variable::nir_create_variable_with_location;
use super::{CShader, CVariable, variables};
use crate::OutOfMemory;
use crate::capi::c_types::{RawMode, TypePtr};
use crate::capi::list::move_to_tail;
use crate::capi::refusal::{or_error_type, or_report, required};
use crate::nir::VariableMode;
use crate::types::{BaseType, TypeError};
use crate::util::ShortVec;
use crate::util::fallible::{TryPush, try_sort};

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

/// Puts `variable` at the end of the shader's list.
///
/// # Safety
/// The shader is live, and the variable is in its list.
#[inline]
pub(super) unsafe fn move_to_end(shader: *mut CShader, variable: NonNull<CVariable>) {
    // SAFETY: the shader starts with its list, and a variable with its link in that list.
    unsafe { move_to_tail(NonNull::new_unchecked(shader).cast(), variable.cast()) }
}

/// Sorts the variables with `modes`, and puts them after the others.
///
/// # Safety
/// `shader` is live or NULL, and `is_after` does not change its list.
unsafe fn sort(
    shader: *mut CShader,
    modes: RawMode,
    is_after: impl Fn(&NonNull<CVariable>, &NonNull<CVariable>) -> bool,
) -> Result<(), OutOfMemory> {
    let mut sorted = ShortVec::<_, 32>::default();
    // SAFETY: the shader is live or NULL, and a NULL one has no variables to move.
    unsafe {
        variables(shader, modes).try_for_each(|variable| sorted.try_push(variable))?;
        try_sort(&mut sorted, is_after)?;
        sorted.iter().for_each(|&variable| move_to_end(shader, variable));
    }
    Ok(())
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
    let sorted = || -> Result<(), TypeError> {
        let compare = required(compare, "the callback")?;
        // SAFETY: the caller gives a live shader or NULL, and a callback that takes two variables.
        Ok(unsafe { sort(shader, modes, |a, b| compare(a.as_ptr(), b.as_ptr()) > 0) }?)
    };
    or_report(sorted(), ());
}

/// Sorts the variables with `modes` by location and component, with those that are per primitive
/// last, and puts them after the others. If memory runs out, nothing changes.
///
/// # Safety
/// `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_sort_variables_by_location(shader: *mut CShader, modes: RawMode) {
    // SAFETY: the caller gives a live shader or NULL, whose list links live variables.
    let sorted = unsafe {
        let place = |variable: &NonNull<CVariable>| variable.as_ref().data.place_in_order();
        sort(shader, modes, |a, b| place(a) > place(b))
    };
    or_report(sorted, ());
}
