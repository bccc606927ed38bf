//! nir.h: removing a shader's dead variables, and checking the rest.

use core::ffi::c_void;
use core::ptr::NonNull;

use super::{CShader, CVariable, all_variables, variables};
use crate::capi::c_types::RawMode;
use crate::capi::list::exec_node_remove;
use crate::capi::refusal::report;
use crate::nir::VariableMode;
use crate::types::TypeError;
use crate::util::{Brief, Label, Name, NamePtr};

/// Lets a driver keep some of the variables that nir_remove_dead_variables would remove.
#[repr(C)]
pub struct CRemoveDeadOptions {
    /// Returns false to keep `var`. It is asked about each variable with one of the modes, dead or
    /// not, and may be NULL.
    pub can_remove_var:
        Option<unsafe extern "C" fn(var: *mut CVariable, data: *mut c_void) -> bool>,
    /// What `can_remove_var` is given as `data`.
    pub can_remove_var_data: *mut c_void,
}

/// Removes the variables with one of `modes` that the SPIR-V entry point does not use, and returns
/// whether there were any. A workgroup variable that is only written is dead too, unless it is a
/// block. A variable that the program created stays, and a clone has its original's use.
/// `options` may be NULL. As in Mesa, a removed variable gets mode 0, and stays allocated until the
/// shader is swept or freed.
///
/// # Safety
/// `shader` is live or NULL, and the callback does not change its list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_remove_dead_variables(
    shader: *mut CShader,
    modes: RawMode,
    options: Option<&CRemoveDeadOptions>,
) -> bool {
    let callback =
        options.and_then(|given| Some((given.can_remove_var?, given.can_remove_var_data)));
    let mut has_removed = false;
    // SAFETY: the shader lists live variables, and only the one that was last given is unlinked.
    unsafe {
        for variable in variables(shader, modes).map(NonNull::as_ptr) {
            let is_allowed = callback.is_none_or(|(can_remove, data)| can_remove(variable, data));
            if is_allowed && (*variable).view().is_dead() {
                (*variable).data.mode = VariableMode::empty();
                exec_node_remove(variable.cast());
                has_removed = true;
            }
        }
    }
    has_removed
}

/// Checks that each variable's mode and qualifiers suit its type. Where Mesa's debug build would
/// abort, this sets the message of nirlayout_take_error, which includes `when` unless that is NULL.
///
/// # Safety
/// `shader` is live or NULL, and `when` is terminated or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_validate_shader(shader: *mut CShader, when: NamePtr) {
    // SAFETY: the caller gives a live shader or NULL, whose list links live variables.
    unsafe {
        let Some(head) = shader.as_ref() else {
            return report(&TypeError::Null { what: "the shader" });
        };
        for variable in all_variables(shader).map(|variable| variable.as_ref().view()) {
            if let Some(fault) = variable.declaration_fault(head.stage()) {
                let when = Brief::of(when.unwrap_or(Name::new(c"nir_validate_shader")));
                return report(&format_args!("{when}: {} {fault}", Label(variable.name())));
            }
        }
    }
}

crate::util::mirror::mirrors! {
    CRemoveDeadOptions { can_remove_var, can_remove_var_data }
}
