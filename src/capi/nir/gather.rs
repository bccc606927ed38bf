//! nir_xfb_info.h: the gathers that return their result.

use core::ffi::c_void;
use core::ptr::null_mut;

use super::{CShader, variables};
use crate::capi::c_types::Context;
use crate::capi::refusal::or_report;
use crate::capi::xfb_info::{XfbInfo, XfbOutput, XfbVaryings, deliver, store};
use crate::nir::VariableMode;
use crate::xfb::{GatherError, Gatherer, Source};

/// # Safety
/// `shader` is a live shader or NULL, `parent` is a block or NULL, and `varyings` is writable or NULL.
unsafe fn gather(
    shader: *const CShader,
    parent: Context,
    varyings: *mut *mut XfbVaryings,
) -> Result<*mut XfbInfo, GatherError> {
    let mut gatherer = Gatherer::new(!varyings.is_null());
    // SAFETY: a live shader lists live variables, and the other pointers are as `deliver` needs them.
    unsafe {
        for variable in variables(shader, VariableMode::SHADER_OUT.bits()) {
            let variable = variable.as_ref();
            if let Some(source) = Source::captured(variable.view()) {
                gatherer
                    .add(&Source { ty: variable.r#type, ..source })
                    .map_err(|cause| cause.of(source.name))?;
            }
        }
        Ok(deliver(&mut gatherer, parent, parent, varyings)?)
    }
}

/// The bytes that an info with that many outputs takes.
#[unsafe(no_mangle)]
pub extern "C" fn nir_xfb_info_size(output_count: u16) -> usize {
    size_of::<XfbInfo>() + size_of::<XfbOutput>() * usize::from(output_count)
}

/// Returns the captures of `shader` as a new block under `mem_ctx`, and leaves `shader->xfb_info`
/// alone. Returns NULL if no output has a buffer, or on a refusal.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_gather_xfb_info(
    shader: *const CShader,
    mem_ctx: *mut c_void,
) -> *mut XfbInfo {
    // SAFETY: the caller gives a live shader or NULL, and a block or NULL.
    unsafe { nir_gather_xfb_info_with_varyings(shader, mem_ctx, null_mut()) }
}

/// Returns the captures of `shader` and stores its varyings, both as new blocks under `mem_ctx`.
/// Returns NULL and leaves `*varyings_info` alone if no output has a buffer, or on a refusal.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_gather_xfb_info_with_varyings(
    shader: *const CShader,
    mem_ctx: *mut c_void,
    varyings_info: *mut *mut XfbVaryings,
) -> *mut XfbInfo {
    // SAFETY: the caller gives a live shader, a block and a writable place, or NULL for any of them.
    or_report(unsafe { gather(shader, mem_ctx, varyings_info) }, null_mut())
}

/// Gathers the captures of `shader` into `shader->xfb_info`, and frees what was there.
/// A refusal clears it, and having nothing to capture leaves it alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_gather_xfb_info(shader: *mut CShader) {
    // SAFETY: a shader is a block whose `xfb_info` is a block or NULL. The gather reports a NULL shader.
    unsafe {
        let result = gather(shader, shader.cast(), null_mut());
        if !shader.is_null() {
            store(&raw mut (*shader).xfb_info, result);
        }
    }
}
