//! nir.h: printing a shader.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt::{self, Write};

use super::shader::optional_name;
use super::{CShader, variables};
use crate::Escaped;
use crate::capi::c_types::RawMode;
use crate::capi::refusal::{or_report, required};
use crate::capi::stream::print_to;
use crate::nir::names;
use crate::nir::print::{Declaration, declarations};
use crate::types::TypeError;
use crate::util::fallible::TryPush;
use crate::util::sys::FILE;

fn write(
    out: &mut dyn Write,
    shader: &CShader,
    name: Option<&CStr>,
    lines: &[Declaration],
) -> fmt::Result {
    let info = &shader.info;
    writeln!(out, "shader: {}", names::STAGES.get(info.stage))?;
    name.map_or(Ok(()), |name| writeln!(out, "name: {}", Escaped(name.to_bytes())))?;
    if shader.stage().has_workgroups() {
        let [x, y, z] = info.workgroup_size;
        writeln!(out, "workgroup_size: {x}, {y}, {z}")?;
    }
    let sizes = [
        ("inputs", shader.num_inputs),
        ("outputs", shader.num_outputs),
        ("uniforms", shader.num_uniforms),
        ("scratch", shader.scratch_size),
        ("constants", shader.constant_data_size),
    ];
    for (what, size) in sizes.into_iter().filter(|size| size.1 != 0) {
        writeln!(out, "{what}: {size}")?;
    }
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// Prints a shader's stage, name, sizes and variables to `file`. Control characters are escaped.
///
/// # Safety
/// `shader` is live or NULL, and `file` is open for writing or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_print_shader(shader: *mut CShader, file: *mut FILE) {
    let print = || -> Result<(), TypeError> {
        required(core::ptr::NonNull::new(file), "the file")?;
        // SAFETY: the caller gives a live shader or NULL, whose name is NULL or terminated.
        let (shader, name, views) = unsafe {
            let shader = required(shader.as_ref(), "the shader")?;
            let views = variables(shader, RawMode::MAX).map(|variable| variable.as_ref().view());
            (shader, optional_name(shader.info.name), Vec::try_from_iter(views)?)
        };
        let lines = &mut declarations(views, shader.stage())?;
        #[cfg(mesa_util)]
        lines.iter_mut().for_each(|line| line.format = super::mesa_util::from_driver(line.format));
        // As after `fprintf`, the stream's own error flag tells of a write that failed.
        // SAFETY: the caller gives an open file.
        let _ = unsafe { print_to(file, |out| write(out, shader, name, lines)) };
        Ok(())
    };
    or_report(print(), ());
}
