//! The validator.

use alloc::vec::Vec;
use core::ffi::c_char;
use core::ptr::{NonNull, null, null_mut};

use crate::OutOfMemory;
use crate::capi::c_types::put;
use crate::capi::nir::{CShader, CVariable, variables};
use crate::capi::refusal::report;
use crate::capi::xfb_info::allocate;
use crate::nir::VariableMode;
use crate::util::fallible::TryPush;
use crate::util::ralloc;
use crate::xfb::{Diagnostic, Limits, validate_variables};

/// One violation.
#[repr(C)]
pub struct CDiagnostic {
    /// The rule's VUID, or the section of the specification that states it.
    pub rule: *const c_char,
    /// A sentence with the names and values, safe to print.
    pub message: *const c_char,
    /// The variable at fault and any that it conflicts with. Either may be NULL.
    pub variables: [*const CVariable; 2],
    /// The buffer that the bytes at fault are in.
    pub buffer: u32,
    /// The first of those bytes.
    pub first_byte: u32,
    /// How many there are: 0 if it is not about a capture.
    pub byte_count: u32,
}

/// The violations in a shader. Free them with ralloc_free.
#[repr(C)]
pub struct CDiagnostics {
    /// How many there are.
    pub count: u32,
    /// The violations.
    pub items: [CDiagnostic; 0],
}

/// Counts the rules that the outputs break. `limits` and `out` may be NULL; `*out` is NULL for none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_validate_xfb(
    shader: *const CShader,
    limits: Option<&Limits>,
    out: *mut *mut CDiagnostics,
) -> u32 {
    let validate = || -> Result<u32, OutOfMemory> {
        // SAFETY: the C contract.
        unsafe {
            let outputs = Vec::try_from_iter(variables(shader, VariableMode::SHADER_OUT.bits()))?;
            let Some(shader) = shader.as_ref() else { return Ok(1) };
            let views = Vec::try_from_iter(outputs.iter().map(|output| output.as_ref().view()))?;
            let (has_xfb_mode, limits) =
                (shader.info.has_transform_feedback_varyings, limits.copied());
            let found = validate_variables(
                &views,
                shader.stage(),
                has_xfb_mode,
                &limits.unwrap_or_default(),
            )?;
            if !found.is_empty() && !out.is_null() {
                put(out, copy(&found, &outputs)?);
            }
            Ok(u32::try_from(found.len()).unwrap_or(u32::MAX))
        }
    };
    // SAFETY: the C contract.
    unsafe { put(out, null_mut()) };
    // A shader that could not be checked must not pass for a valid one.
    validate().inspect_err(|error| report(error)).unwrap_or(1)
}

fn copy(
    found: &[Diagnostic],
    outputs: &[NonNull<CVariable>],
) -> Result<*mut CDiagnostics, OutOfMemory> {
    // SAFETY: zeros are valid diagnostics, and `head` is a block until it is freed.
    unsafe {
        let (head, items) = allocate::<CDiagnostics, CDiagnostic>(null(), found.len())?;
        (*head).count = u32::try_from(found.len()).unwrap_or(u32::MAX);
        for (item, from) in items.iter_mut().zip(found) {
            item.message = ralloc::copy_text(head.cast(), from.message.as_bytes());
            if item.message.is_null() {
                ralloc::free(head.cast());
                return Err(OutOfMemory);
            }
            item.rule = from.rule.c_reference().as_ptr();
            item.variables =
                from.variables.map(|index| index.map_or(null(), |index| outputs[index].as_ptr()));
            if let Some(bytes) = from.bytes {
                (item.buffer, item.first_byte) = (bytes.buffer, bytes.start);
                item.byte_count = bytes.end - bytes.start;
            }
        }
        Ok(head)
    }
}
