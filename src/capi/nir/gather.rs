//! nir_xfb_info.h: the gathers that return their result.

use core::ffi::c_void;
use core::ptr::{NonNull, null_mut};

use super::{CShader, variables};
use crate::OutOfMemory;
use crate::capi::c_types::Context;
use crate::capi::refusal::or_report;
use crate::capi::xfb_info::{
    XfbInfo, XfbOutput, XfbVaryings, copy_info, copy_varyings, deliver, store,
};
use crate::nir::VariableMode;
use crate::util::ralloc;
use crate::xfb::{GatherError, Gatherer, Source};

/// Walks the outputs that have a capture buffer. A NULL shader is reported, and has none.
///
/// # Safety
/// `shader` is live or NULL.
unsafe fn gather(
    shader: *const CShader,
    gatherer: &mut Gatherer<'static>,
) -> Result<(), GatherError> {
    // SAFETY: a live shader lists live variables.
    unsafe {
        for variable in variables(shader, VariableMode::SHADER_OUT.bits()) {
            let variable = variable.as_ref();
            if let Some(source) = Source::captured(variable.view()) {
                gatherer
                    .add(&Source { ty: variable.r#type, ..source })
                    .map_err(|cause| cause.of(source.name))?;
            }
        }
    }
    Ok(())
}

/// Gathers the captures of `shader` under `parent`, without their varyings.
///
/// # Safety
/// `shader` is live or NULL, and `parent` is a ralloc context or NULL.
unsafe fn gather_under(
    parent: Context,
    shader: *const CShader,
) -> Result<*mut XfbInfo, GatherError> {
    let mut gatherer = Gatherer::new(false);
    // SAFETY: the conditions are the caller's.
    unsafe {
        gather(shader, &mut gatherer)?;
        Ok(deliver(&mut gatherer, parent, parent, null_mut())?)
    }
}

/// Copies `info` under `parent`.
///
/// # Safety
/// `parent` is a ralloc context or NULL, and `info` has the outputs that it counts.
pub(super) unsafe fn clone_info(
    parent: Context,
    info: *const XfbInfo,
) -> Result<*mut XfbInfo, OutOfMemory> {
    // SAFETY: `parent` is a ralloc context or NULL, and both infos have `size` bytes.
    unsafe {
        let size = nir_xfb_info_size((*info).output_count);
        let copy = NonNull::new(ralloc::allocate(parent, size)).ok_or(OutOfMemory)?.as_ptr();
        copy.copy_from_nonoverlapping(info.cast(), size);
        Ok(copy.cast())
    }
}

/// The bytes that an info with that many outputs takes.
#[unsafe(no_mangle)]
pub extern "C" fn nir_xfb_info_size(output_count: u16) -> usize {
    size_of::<XfbInfo>() + size_of::<XfbOutput>() * usize::from(output_count)
}

/// Returns the captures of `shader`, allocated under `mem_ctx`, and leaves `shader->xfb_info` alone.
/// Returns NULL if no output has a buffer, or if the gather fails: nirlayout_take_error then says why.
///
/// # Safety
/// `shader` is live or NULL, and `mem_ctx` is a ralloc context or NULL.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_gather_xfb_info(
    shader: *const CShader,
    mem_ctx: *mut c_void,
) -> *mut XfbInfo {
    // SAFETY: the caller gives a live shader or NULL, and a ralloc context or NULL.
    or_report(unsafe { gather_under(mem_ctx, shader) }, null_mut())
}

/// Returns the captures of `shader` and stores its varyings in `*varyings_info`, both allocated under
/// `mem_ctx`. It also sets `shader->xfb_info` as nir_shader_gather_xfb_info does, to a copy that the
/// shader owns. Returns NULL and leaves `*varyings_info` alone if no output has a buffer, or if the
/// gather fails: nirlayout_take_error then says why.
///
/// # Safety
/// `shader` is live or NULL, and no other thread uses it. Its `xfb_info` is NULL or from ralloc.
/// `mem_ctx` is a ralloc context or NULL, and `varyings_info` is writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_gather_xfb_info_with_varyings(
    shader: *const CShader,
    mem_ctx: *mut c_void,
    varyings_info: *mut *mut XfbVaryings,
) -> *mut XfbInfo {
    let mut returned = null_mut();
    let mut gather_both = || -> Result<_, GatherError> {
        // SAFETY: the caller gives a live shader, a ralloc context and a writable place, or NULL for
        // any of them. Nothing else refers to `stored` yet.
        unsafe {
            let mut gatherer = Gatherer::new(!varyings_info.is_null());
            gather(shader, &mut gatherer)?;
            let Some(gathered) = gatherer.finish()? else { return Ok(null_mut()) };
            let stored = copy_info(shader.cast(), gathered)?;
            let copy = clone_info(mem_ctx, stored).inspect_err(|_| ralloc::free(stored.cast()))?;
            if !varyings_info.is_null() {
                let free_both =
                    |_: &_| [stored, copy].into_iter().for_each(|info| ralloc::free(info.cast()));
                varyings_info
                    .write(copy_varyings(mem_ctx, gathered.varyings()).inspect_err(free_both)?);
            }
            returned = copy;
            Ok(stored)
        }
    };
    // SAFETY: every shader is allocated by this library, so even a `const` one is writable.
    unsafe { store_in(shader.cast_mut(), gather_both()) };
    returned
}

/// Gathers the captures of `shader` into `shader->xfb_info`, and frees what was there. If there is
/// nothing to capture, the field is left alone. If the gather fails, the field becomes NULL and
/// nirlayout_take_error says why.
///
/// # Safety
/// `shader` is live or NULL, and its `xfb_info` is NULL or from ralloc.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_gather_xfb_info(shader: *mut CShader) {
    // SAFETY: the caller gives a live shader or NULL.
    unsafe { store_in(shader, gather_under(shader.cast(), shader)) }
}

/// # Safety
/// `shader` is NULL, or is live and has an `xfb_info` that is NULL or from ralloc.
unsafe fn store_in(shader: *mut CShader, gathered: Result<*mut XfbInfo, GatherError>) {
    if !shader.is_null() {
        // SAFETY: the shader is live, and what it holds can be freed.
        unsafe { store(&raw mut (*shader).xfb_info, gathered) }
    }
}
