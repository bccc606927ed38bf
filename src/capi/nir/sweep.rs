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

/// Moves the listed variables under the shader. Returns the shader's names, and whatever a variable
/// points at that is not simply under it. A node's name goes to the cache, where a clone has it too.
///
/// # Safety
/// `shader` is live.
unsafe fn take_variables(shader: *mut CShader) -> Result<Vec<Stray>, OutOfMemory> {
    let (root, mut strays) = (shader.cast::<c_void>(), Vec::new());
    // SAFETY: the shader and its variables are live allocations, and it is under none of them.
    unsafe {
        let mut add = |name: *const c_void, owner: *mut c_void| match name.is_null() {
            true => Ok(()),
            false => strays.try_push((name.cast_mut(), (owner, false))),
        };
        add((*shader).info.name.cast(), root)?;
        add((*shader).info.label.cast(), root)?;
        let listed = (*shader).nirlayout_listed;
        for variable in all_variables(shader).map(NonNull::as_ptr) {
            let (block, name) = (variable.cast::<c_void>(), (*variable).name.cast::<c_void>());
            if listed.is_null() || ralloc::parent(block) != listed {
                ralloc::reparent(root, block);
            }
            if !name.is_null() && !ralloc::holds(block, name) {
                add(name, block)?;
            }
            add((*variable).constant_initializer.cast(), block)?;
            if let Some(kept) = keep_name((*variable).data.node_name)? {
                (*variable).data.node_name = Some(kept);
            }
        }
        ralloc::find_under(root, &mut strays, |(_, (_, is_under))| *is_under = true);
    }
    Ok(strays)
}

/// Moves all that a sweep keeps to its owner.
///
/// # Safety
/// `shader` is live. Its variables and its `xfb_info` are from ralloc.
unsafe fn take_back(shader: *mut CShader) -> Result<(), OutOfMemory> {
    let root = shader.cast::<c_void>();
    // SAFETY: the shader, its variables and its `xfb_info` are live allocations, and so are the
    // names that were found under it. Each goes to an owner that is no longer under it.
    unsafe {
        let blocks = [(*shader).nirlayout_listed, (*shader).xfb_info.cast()];
        for block in blocks.into_iter().filter(|block| !block.is_null()) {
            ralloc::reparent(root, block);
        }
        let strays = take_variables(shader)?;
        // Mesa takes such a name from its owner, which may then go. Ours need not be from ralloc.
        for name in [&raw mut (*shader).info.name, &raw mut (*shader).info.label] {
            if strays.contains(&((*name).cast_mut().cast(), (root, false))) {
                *name = copy_name(root, optional_name(*name))?;
            }
        }
        for (name, (owner, _)) in strays.into_iter().filter(|(_, (_, is_under))| *is_under) {
            ralloc::reparent(owner, name);
        }
    }
    Ok(())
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
    // SAFETY: the caller gives a live shader or NULL, and `rubbish` is a new allocation apart from it.
    let sweep = || unsafe {
        required(shader.as_ref(), "the shader")?;
        let root = shader.cast::<c_void>();
        let rubbish = allocate::<(), ()>(null(), 0)?.0.cast::<c_void>();
        ralloc::adopt(rubbish, root);
        // It stays under the shader for now, so that one search finds every name.
        ralloc::reparent(root, rubbish);
        let outcome = take_back(shader).inspect_err(|_| ralloc::adopt(root, rubbish));
        ralloc::free(rubbish);
        outcome.map_err(TypeError::from)
    };
    or_report(sweep(), ());
}
