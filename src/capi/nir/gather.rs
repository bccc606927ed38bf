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
/// The C contract.
unsafe fn gather(
    shader: *const CShader,
    parent: Context,
    varyings: *mut *mut XfbVaryings,
) -> Result<*mut XfbInfo, GatherError> {
    let mut gatherer = Gatherer::new(!varyings.is_null());
    // SAFETY: the C contract.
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

/// The shader's captures, under `mem_ctx`. NULL if no output has a buffer, or on a refusal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_gather_xfb_info(
    shader: *const CShader,
    mem_ctx: *mut c_void,
) -> *mut XfbInfo {
    // SAFETY: the C contract.
    unsafe { nir_gather_xfb_info_with_varyings(shader, mem_ctx, null_mut()) }
}

/// The same, with its varyings under `mem_ctx` too. With no info, `*varyings_info` is left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_gather_xfb_info_with_varyings(
    shader: *const CShader,
    mem_ctx: *mut c_void,
    varyings_info: *mut *mut XfbVaryings,
) -> *mut XfbInfo {
    // SAFETY: the C contract.
    or_report(unsafe { gather(shader, mem_ctx, varyings_info) }, null_mut())
}

/// Replaces `shader->xfb_info`. A refusal clears it, and having nothing to capture leaves it alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_gather_xfb_info(shader: *mut CShader) {
    // SAFETY: the C contract. The gather reports a NULL shader.
    unsafe {
        let result = gather(shader, shader.cast(), null_mut());
        if !shader.is_null() {
            store(&raw mut (*shader).xfb_info, result);
        }
    }
}
