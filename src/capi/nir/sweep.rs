//! nir.h: freeing what a shader no longer needs.

use alloc::vec::Vec;
use core::ffi::c_void;
use core::ptr::{NonNull, null};

use super::details::keep_name;
use super::shader::optional_name;
use super::variable::copy_name;
use super::{CShader, all_variables};
use crate::OutOfMemory;
use crate::capi::refusal::{or_report, required};
use crate::capi::xfb_info::allocate;
use crate::types::TypeError;
use crate::util::fallible::TryPush;
use crate::util::ralloc;

/// A pointer that may lead anywhere, what should own it, and whether the sweep would free it.
type Stray = (*mut c_void, (*mut c_void, bool));

/// The shader's names, and whatever a variable points at that is not simply under it. A node's name
/// goes to the cache, where a clone has it too.
///
/// # Safety
/// `shader` is live.
unsafe fn strays(shader: *mut CShader) -> Result<Vec<Stray>, OutOfMemory> {
    let mut strays = Vec::new();
    // SAFETY: the shader and its variables are live allocations.
    unsafe {
        let mut add = |name: *const c_void, owner: *mut c_void| match name.is_null() {
            true => Ok(()),
            false => strays.try_push((name.cast_mut(), (owner, false))),
        };
        add((*shader).info.name.cast(), shader.cast())?;
        add((*shader).info.label.cast(), shader.cast())?;
        for variable in all_variables(shader).map(NonNull::as_ptr) {
            let name = (*variable).name.cast();
            if !(*variable).name.is_null() && !ralloc::holds(variable.cast(), name) {
                add(name, variable.cast())?;
            }
            add((*variable).constant_initializer.cast(), variable.cast())?;
            (*variable).data.node_name = keep_name((*variable).data.node_name)?;
        }
        ralloc::find_under(shader.cast(), &mut strays, |(_, (_, is_under))| *is_under = true);
    }
    Ok(strays)
}

/// Frees everything that is allocated under `shader`, but for the variables in its list, their
/// names and initial values, its `xfb_info`, the names in its `info` and what its nirlayout_interface lists. So it
/// frees removed variables, capture lists and the driver's own allocations. What stays keeps its
/// address, except that a name in `info` from elsewhere is copied. If memory runs out, nothing is freed.
///
/// # Safety
/// `shader` is live or NULL. Its variables and its `xfb_info` are from ralloc.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_sweep(shader: *mut CShader) {
    // SAFETY: the shader, its variables and its `xfb_info` are live allocations, and so are the
    // names that were found under it. Each goes to an owner that is no longer under it.
    let sweep = || unsafe {
        required(shader.as_ref(), "the shader")?;
        let mut strays = strays(shader)?;
        let (root, listed) = (shader.cast::<c_void>(), (*shader).nirlayout_listed);
        // Mesa takes such a name from its owner, which may then go. Ours need not be from ralloc.
        for name in [&raw mut (*shader).info.name, &raw mut (*shader).info.label] {
            if strays.contains(&((*name).cast_mut().cast(), (root, false))) {
                *name = copy_name(root, optional_name(*name))?;
                strays.try_push(((*name).cast_mut().cast(), (root, true)))?;
            }
        }

        let rubbish = allocate::<(), ()>(null(), 0)?.0.cast::<c_void>();
        ralloc::adopt(rubbish, root);
        for kept in [listed, (*shader).xfb_info.cast()].into_iter().filter(|kept| !kept.is_null()) {
            ralloc::reparent(root, kept);
        }
        for variable in all_variables(shader).map(|variable| variable.as_ptr().cast::<c_void>()) {
            if listed.is_null() || ralloc::parent(variable) != listed {
                ralloc::reparent(root, variable);
            }
        }
        for (name, (owner, _)) in strays.into_iter().filter(|(_, (_, is_under))| *is_under) {
            ralloc::reparent(owner, name);
        }
        ralloc::free(rubbish);
        Ok::<_, TypeError>(())
    };
    or_report(sweep(), ());
}
