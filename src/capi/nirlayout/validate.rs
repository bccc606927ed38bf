//! The validator.

use core::ffi::c_char;
use core::ptr::{null, null_mut};

use super::options::{options, read_options};
use super::owned::Owned;
use super::shader_view::ShaderView;
use crate::capi::c_types::put;
use crate::capi::nir::{CShader, CVariable};
use crate::capi::refusal::or_report;
use crate::nir::{Diagnostic, Rule};
use crate::types::TypeError;
use crate::xfb::{Limits, XfbRule, validate_variables};
use crate::{Budget, OutOfMemory};

/// One rule that a shader breaks.
#[repr(C)]
pub struct CDiagnostic {
    /// The rule's VUID, or the section of the specification that states it.
    pub rule: *const c_char,
    /// A sentence with the names and values, safe to print. Long names are cut.
    pub message: *const c_char,
    /// The variable at fault and any that it conflicts with. Either may be NULL.
    pub variables: [*const CVariable; 2],
    /// The capture buffer that the bytes at fault are in.
    pub buffer: u32,
    /// The first byte at fault, from the start of a vertex.
    pub first_byte: u32,
    /// How many bytes are at fault: 0 if the rule is not about a capture.
    pub byte_count: u32,
}

/// The rules that a shader breaks. Free them with ralloc_free.
#[repr(C)]
pub struct CDiagnostics {
    /// How many items follow.
    pub count: u32,
    /// The violations.
    pub items: [CDiagnostic; 0],
}

/// Checks a shader's captures and components, and returns how many violations there are.
/// `limits` and `out` may be NULL. `*out` gets the violations, for the caller to ralloc_free, or
/// NULL if there are none. A shader that cannot be checked gives 1, with `*out` NULL and the cause
/// in nirlayout_take_error.
///
/// # Safety
/// `shader` is NULL, or live and unchanged during the call. `out` is NULL or writable.
/// `limits` is NULL, or has its `struct_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_validate_xfb(
    shader: *const CShader,
    limits: *const Limits,
    out: *mut *mut CDiagnostics,
) -> u32 {
    let validate = || -> Result<u32, TypeError> {
        // SAFETY: the caller gives NULL or a live shader, and does not change it during this call.
        let shader = unsafe { ShaderView::new(shader) }?;
        // SAFETY: `limits` is NULL, or has its `struct_size` bytes.
        let limits = unsafe { read_options(limits) }?;
        let found = validate_variables(shader.get(), &limits, &Budget::default())?;
        if !found.is_empty() && !out.is_null() {
            // SAFETY: an `out` that is not NULL is writable.
            unsafe { put(out, copy(&found, &shader)?) };
        }
        Ok(u32::try_from(found.len()).unwrap_or(u32::MAX))
    };
    // SAFETY: the caller gives NULL or a writable `out`.
    unsafe { put(out, null_mut()) };
    // A shader that could not be checked must not pass for a valid one.
    or_report(validate(), 1)
}

fn copy(
    found: &[Diagnostic<XfbRule>],
    shader: &ShaderView,
) -> Result<*mut CDiagnostics, OutOfMemory> {
    // SAFETY: zeros are valid diagnostics, and `CDiagnostics` ends in an empty array of them.
    let (block, items) = unsafe { Owned::with_items::<CDiagnostic>(null(), found.len()) }?;
    for (item, from) in items.iter_mut().zip(found) {
        item.message = block.text(from.message.as_bytes())?;
        item.rule = from.rule.c_reference().as_ptr();
        item.variables =
            [0, 1].map(|nth| shader.pointer(from.variables().nth(nth).map(|found| found.1)));
        if let Some(bytes) = from.bytes() {
            (item.buffer, item.first_byte) = (bytes.buffer, bytes.start);
            item.byte_count = bytes.size();
        }
    }
    Ok(block
        .finish(CDiagnostics { count: u32::try_from(found.len()).unwrap_or(u32::MAX), items: [] }))
}

crate::util::padding::c_structs! {
    CDiagnostic { rule, message, variables, buffer, first_byte, byte_count }
    CDiagnostics { count, items }
}

options! {
    Limits {
        struct_size, max_buffers, max_streams, max_stream_data_size, max_buffer_data_size,
        max_buffer_data_stride, max_interleaved_components, max_separate_components,
        max_separate_attribs,
    }
}
