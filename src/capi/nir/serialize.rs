//! nir_serialize.h: storing a shader in a blob, and restoring it.

use alloc::vec::Vec;
use core::ffi::c_void;
use core::ptr::null_mut;

use super::shader::{CompilerOptions, build_shader, from_rust, set_extras};
use super::variable::append_variable;
use super::{CShader, all_variables};
use crate::OutOfMemory;
use crate::capi::c_types::{Context, cache};
use crate::capi::refusal::{or_report, report, required};
use crate::capi::xfb_info::read_info;
use crate::nir::{ShaderInfo, Stage};
use crate::serialize::{Restored, XfbRecord, serialize};
use crate::types::{BlobError, TypeError};
use crate::util::blob::{Blob, BlobReader};

/// # Safety
/// `shader` is live or NULL.
unsafe fn to_bytes(shader: *const CShader, strip: bool) -> Result<Vec<u8>, BlobError> {
    // SAFETY: a live shader has terminated names, all the outputs that its `xfb_info` counts, and
    // live variables.
    unsafe {
        let head = required(shader.as_ref(), "the shader")?;
        let mut extras = head.extras();
        if !head.xfb_info.is_null() {
            let (summary, outputs) = read_info(head.xfb_info);
            extras.xfb_info = Some(XfbRecord::new(summary, outputs)?);
        }
        let mut info = ShaderInfo::new(Stage::None);
        head.info.load(&mut info).map_err(|field| BlobError::InvalidInfo { field })?;
        let variables = all_variables(shader).map(|variable| variable.as_ref().stored());
        serialize(&info, extras, variables, strip)
    }
}

/// Appends `shader` to `blob`: its variables with their use, `info`, `xfb_info` and sizes. Equal
/// shaders give equal bytes, on any machine. `strip` leaves out the names of the shader and of its
/// variables. On failure, sets the blob's `out_of_memory`, and nirlayout_take_error says why.
///
/// # Safety
/// `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_serialize(
    blob: Option<&mut Blob>,
    shader: *const CShader,
    strip: bool,
) {
    let Some(blob) = blob else { return report(&TypeError::Null { what: "the blob" }) };
    // SAFETY: the caller gives a live shader or NULL.
    let bytes = unsafe { to_bytes(shader, strip) };
    let written =
        bytes.and_then(|bytes| Ok(blob.write(&bytes).then_some(()).ok_or(OutOfMemory)?));
    if let Err(error) = written {
        report(&error);
        blob.out_of_memory = true;
    }
}

/// Returns the shader, and how many of the bytes it took.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
unsafe fn from_bytes(parent: Context, bytes: &[u8]) -> Result<(*mut CShader, usize), BlobError> {
    let mut restored = Restored::new(cache(), bytes)?;
    let size = restored.size;
    if restored.needs_upgrade() {
        let shader = restored.into_shader()?;
        let captures = shader.driver_captures()?.ok().flatten();
        // SAFETY: `parent` is a ralloc context or NULL.
        return Ok((unsafe { from_rust(parent, &shader, captures, false) }?, size));
    }
    // SAFETY: `parent` is a ralloc context or NULL, and the new shader is live.
    let shader = unsafe {
        build_shader(parent, |shader| -> Result<(), BlobError> {
            (*shader).info.fill(&restored.info);
            set_extras(shader, core::mem::take(&mut restored.extras))?;
            restored.for_each_variable(|stored| Ok(append_variable(shader, shader.cast(), stored)?))
        })
    }?;
    Ok((shader, size))
}

/// Restores the next shader in `reader`, allocated under `mem_ctx`. `options` may be NULL, and is not
/// copied. If the bytes are cut short, damaged or of a later version, or if memory runs out, returns
/// NULL and sets the reader's `overrun`, and nirlayout_take_error says why.
///
/// # Safety
/// `mem_ctx` is a ralloc context or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_deserialize(
    mem_ctx: *mut c_void,
    options: *const CompilerOptions,
    reader: Option<&mut BlobReader>,
) -> *mut CShader {
    let restore = || -> Result<_, BlobError> {
        let reader = required(reader, "the blob reader")?;
        let (bytes, position) = reader.view();
        let rest = bytes.get(position..).filter(|_| !reader.overrun).unwrap_or_default();
        // SAFETY: the caller gives a ralloc context or NULL.
        let restored = unsafe { from_bytes(mem_ctx, rest) };
        reader.overrun = restored.is_err();
        let (shader, size) = restored?;
        reader.seek(position + size);
        // SAFETY: the shader was just made.
        unsafe { (*shader).options = options };
        Ok(shader)
    };
    or_report(restore(), null_mut())
}
