//! nir_xfb_info.h: the gathers that return their result.

use core::ffi::c_void;
use core::ptr::null_mut;

use super::{CShader, variables};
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
    lists_varyings: bool,
) -> Result<Gatherer<'static>, GatherError> {
    let mut gatherer = Gatherer::new(lists_varyings);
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
    Ok(gatherer)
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
    let gathered = || -> Result<_, GatherError> {
        // SAFETY: the caller gives a live shader or NULL, and a ralloc context or NULL.
        Ok(unsafe { deliver(&mut gather(shader, false)?, mem_ctx, mem_ctx, null_mut()) }?)
    };
    or_report(gathered(), null_mut())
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
            let mut gatherer = gather(shader, !varyings_info.is_null())?;
            let Some(gathered) = gatherer.finish()? else { return Ok(null_mut()) };
            let stored = copy_info(shader.cast(), gathered)?;
            let copy = copy_info(mem_ctx, gathered).inspect_err(|_| ralloc::free(stored.cast()))?;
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
    unsafe {
        let gathered = gather(shader, false).and_then(|mut gatherer| {
            Ok(deliver(&mut gatherer, shader.cast(), shader.cast(), null_mut())?)
        });
        store_in(shader, gathered);
    }
}

/// # Safety
/// `shader` is NULL, or is live and has an `xfb_info` that is NULL or from ralloc.
unsafe fn store_in(shader: *mut CShader, gathered: Result<*mut XfbInfo, GatherError>) {
    if !shader.is_null() {
        // SAFETY: the shader is live, and what it holds can be freed.
        unsafe { store(&raw mut (*shader).xfb_info, gathered) }
    }
}
