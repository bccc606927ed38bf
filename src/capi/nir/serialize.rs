//! nir_serialize.h: storing a shader in a blob, and restoring it.

use alloc::vec::Vec;
use core::ffi::c_void;
use core::ptr::{NonNull, null_mut};

use super::shader::{CompilerOptions, build_shader, optional_name};
use super::variable::{append_variable, copy_name};
use super::{CShader, variables};
use crate::OutOfMemory;
use crate::capi::c_types::{Context, RawMode, cache};
use crate::capi::refusal::{or_report, report, required};
use crate::capi::xfb_info::{copy_info, read_info};
use crate::serialize::{Extras, Restored, StoredVariable, XfbRecord, serialize};
use crate::types::{BlobError, TypeError};
use crate::util::Name;
use crate::util::blob::{Blob, BlobReader};
use crate::util::fallible::TryPush;
use crate::xfb::Info;

/// # Safety
/// `shader` is live or NULL.
unsafe fn to_bytes(shader: *const CShader, strip: bool) -> Result<Vec<u8>, BlobError> {
    // SAFETY: a live shader has terminated names, all the outputs that its `xfb_info` counts, and
    // live variables.
    unsafe {
        let &CShader {
            variables: _,
            options: _,
            xfb_info,
            num_inputs,
            num_uniforms,
            num_outputs,
            ref info,
            scratch_size,
            global_mem_size,
            constant_data_size,
        } = required(shader.as_ref(), "the shader")?;
        let mut extras = Extras {
            name: optional_name(info.name),
            label: optional_name(info.label),
            xfb_info: None,
            num_inputs,
            num_uniforms,
            num_outputs,
            scratch_size,
            global_mem_size,
            constant_data_size,
        };
        if !xfb_info.is_null() {
            let (summary, outputs) = read_info(xfb_info);
            extras.xfb_info = Some(XfbRecord { summary, outputs: Vec::try_from_iter(outputs)? });
        }
        let variables = variables(shader, RawMode::MAX).map(|variable| {
            let variable = variable.as_ref();
            let node_name = variable.data.node_name.map(Name::to_c_str);
            StoredVariable { variable: variable.view(), index: variable.index, node_name }
        });
        let info = info.to_rust().map_err(|field| BlobError::InvalidInfo { field })?;
        Ok(serialize(&info, extras, variables, strip)?)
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
    let Extras {
        name,
        label,
        xfb_info,
        num_inputs,
        num_uniforms,
        num_outputs,
        scratch_size,
        global_mem_size,
        constant_data_size,
    } = core::mem::take(&mut restored.extras);
    // SAFETY: `parent` is a ralloc context or NULL. The new shader and its variables are live, and
    // each name is allocated under what points at it.
    let shader = unsafe {
        build_shader(parent, |shader| -> Result<(), BlobError> {
            (*shader).info.fill(&restored.info);
            (*shader).info.name = copy_name(shader.cast(), name)?;
            (*shader).info.label = copy_name(shader.cast(), label)?;
            ((*shader).num_inputs, (*shader).num_outputs) = (num_inputs, num_outputs);
            ((*shader).num_uniforms, (*shader).scratch_size) = (num_uniforms, scratch_size);
            (*shader).global_mem_size = global_mem_size;
            (*shader).constant_data_size = constant_data_size;
            if let Some(XfbRecord { summary, outputs }) = xfb_info {
                let info = Info { summary, outputs, varyings: Vec::new() };
                (*shader).xfb_info = copy_info(shader.cast(), &info)?;
            }
            for stored in restored.variables() {
                let StoredVariable { variable, index, node_name } = stored?;
                let variable = append_variable(shader, variable)?;
                let node_name = NonNull::new(copy_name(variable.cast(), node_name)?);
                (*variable).data.node_name = node_name.map(|name| Name::from_ptr(name));
                (*variable).index = index;
            }
            Ok(())
        })
    }?;
    Ok((shader, restored.size))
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
