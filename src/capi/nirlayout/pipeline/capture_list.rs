//! Captures that OpenGL and Direct3D applications ask for in a list.

use alloc::vec::Vec;
use core::ffi::c_char;
use core::ptr::{NonNull, null, null_mut};

use crate::OutOfMemory;
use crate::capi::c_types::{TypePtr, list, put};
use crate::capi::nir::{CShader, CVariable};
use crate::capi::nirlayout::options::{options, read_options};
use crate::capi::nirlayout::owned::Owned;
use crate::capi::nirlayout::shader_view::ShaderView;
use crate::capi::refusal::{or_report, report, required};
use crate::capi::xfb_info::{XfbVaryings, copy_info, copy_varyings};
use crate::nir::io::ShaderRef;
use crate::nir::{Diagnostic, Rule};
use crate::reflect::capture_list::{
    BufferMode, CaptureList, ListError, ListRule, Packing, StreamOutputEntry, resolve_entries,
    resolve_names,
};
use crate::types::{MatrixLayout, TypeError};
use crate::util::fallible::TryPush;
use crate::util::{NamePtr, ralloc};
use crate::xfb::Limits;

/// One entry of a stream-output declaration. It is laid out as D3D12_SO_DECLARATION_ENTRY and
/// D3D11_SO_DECLARATION_ENTRY are, so an array of either can be cast to it.
#[repr(C)]
pub struct CStreamOutputEntry {
    /// The vertex stream that the output belongs to.
    pub stream: u32,
    /// The output's semantic, in any letter case. NULL leaves a gap.
    pub semantic_name: NamePtr<'static>,
    /// The semantic's index. If this is 0, the name may end in the index instead.
    pub semantic_index: u32,
    /// The first of the output's components to capture.
    pub start_component: u8,
    /// How many components are captured, or left out.
    pub component_count: u8,
    /// The buffer that the components go to.
    pub output_slot: u8,
}

/// How an HLSL shader's outputs were packed into Direct3D's registers, which a SPIR-V module does
/// not record. Set `struct_size`. Zero in any other field leaves that unknown.
#[repr(C)]
pub struct CPacking {
    /// `sizeof(nirlayout_stream_output_packing)`, so that the struct can grow.
    pub struct_size: usize,
    /// How many components SV_ClipDistance0, SV_ClipDistance1 and so on have.
    pub clip_widths: [u8; 8],
    /// How many components SV_CullDistance0, SV_CullDistance1 and so on have.
    pub cull_widths: [u8; 8],
    /// The packing of the matrices in HLSL's terms, as an `enum glsl_matrix_layout`. HLSL's default
    /// is GLSL_MATRIX_LAYOUT_COLUMN_MAJOR.
    pub matrices: u32,
    /// How many semantics `row_major` has.
    pub row_major_count: u32,
    /// The semantics, such as "WORLD", whose matrices are row_major whatever `matrices` says.
    pub row_major: *const NamePtr<'static>,
}

/// One entry of a capture list, with what glGetTransformFeedbackVarying reports of it.
#[repr(C)]
pub struct CListedVarying {
    /// A copy of the name that the list gave. A Direct3D gap's is empty.
    pub name: *const c_char,
    /// The output that is captured, or NULL for a skip, a gap or gl_NextBuffer.
    pub variable: *const CVariable,
    /// The type of the part that is captured, or NULL if nothing is.
    pub r#type: TypePtr,
    /// The GLenum of the captured type or of its elements, or GL_NONE.
    pub gl_type: u32,
    /// How many of `gl_type` are captured, or how many components are skipped.
    pub size: u32,
    /// The buffer that the entry goes to, or that gl_NextBuffer ends.
    pub buffer: u32,
    /// The byte in a vertex where the entry starts.
    pub offset: u32,
}

/// The varyings that a list captures. It hangs from its shader, and ralloc_free frees it sooner.
#[repr(C)]
pub struct CCaptureList {
    /// The captured varyings, as nir_gather_xfb_info_with_varyings gives them.
    pub varyings: *mut XfbVaryings,
    /// One for each entry of the list, in its order.
    pub entries: *const CListedVarying,
    /// How many entries there are.
    pub entry_count: usize,
    /// The shader has xfb_ qualifiers, so OpenGL ignores the list, and there are no entries.
    pub is_overridden: bool,
}

/// One error in a capture list.
#[repr(C)]
pub struct CListError {
    /// The name of the rule, such as "unknown-name".
    pub rule: *const c_char,
    /// A sentence that names the entry, safe to print.
    pub message: *const c_char,
    /// The index of the entry at fault, or SIZE_MAX if the fault is the whole list's.
    pub entry: usize,
}

/// The errors in a capture list. Free them with ralloc_free.
#[repr(C)]
pub struct CListErrors {
    /// The errors, of which there is at least one.
    pub items: *const CListError,
    /// How many errors there are.
    pub count: usize,
}

/// Captures the outputs in `names`, as glTransformFeedbackVaryings and linking do. `separate` is
/// for GL_SEPARATE_ATTRIBS. Success replaces `shader->xfb_info`, which is NULL for an empty list,
/// sets `info.xfb_stride`, marks the outputs `is_xfb`, and returns the varyings. Failure returns
/// NULL and leaves the shader as it was. `*errors` then gets the list's errors, for the caller to
/// ralloc_free, and is otherwise NULL. nirlayout_take_error has the first, or any other cause.
/// `limits` and `errors` may be NULL.
///
/// # Safety
/// `shader` is NULL, or live and not in use elsewhere. `names` is NULL or has `count` pointers, each
/// NULL or a string. `errors` is NULL or writable. `limits` is NULL, or has its `struct_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_capture_varyings(
    shader: *mut CShader,
    names: *const NamePtr,
    count: usize,
    separate: bool,
    limits: *const Limits,
    errors: *mut *mut CListErrors,
) -> *mut CCaptureList {
    let mode = if separate { BufferMode::Separate } else { BufferMode::Interleaved };
    let resolve = |shader: ShaderRef<'_, 'static>| {
        // SAFETY: the caller gives `count` readable pointers at `names`, each NULL or a string.
        let names = unsafe { strings(names, count) }?;
        // SAFETY: `limits` is NULL, or has its `struct_size` bytes.
        let limits = unsafe { read_options(limits) }?;
        Ok(resolve_names(shader, names.into_iter(), mode, &limits))
    };
    // SAFETY: the caller gives NULL or a live shader, and NULL or a writable `errors`.
    unsafe { capture(shader, errors, resolve) }
}

/// Captures what a Direct3D 11 or 12 stream-output declaration asks for, in place of any captures
/// that the shader declares. `strides` has each buffer's in bytes; with a `stride_count` of 0,
/// each buffer is as long as its entries. Success replaces `shader->xfb_info`, which is NULL for
/// no entries, sets `info.xfb_stride`, marks the outputs `is_xfb`, and returns the varyings.
/// Failure returns NULL and leaves the shader as it was. `*errors` then gets the declaration's
/// errors, for the caller to ralloc_free, and is otherwise NULL. nirlayout_take_error has the
/// first, or any other cause. `errors` may be NULL.
///
/// # Safety
/// `shader` is NULL, or live and not in use elsewhere. `entries` and `strides` are NULL, or as long
/// as their counts say. `errors` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_capture_stream_output(
    shader: *mut CShader,
    entries: *const CStreamOutputEntry,
    count: usize,
    strides: *const u32,
    stride_count: usize,
    errors: *mut *mut CListErrors,
) -> *mut CCaptureList {
    // SAFETY: the contract is the same, and the packing may be NULL.
    unsafe {
        nirlayout_capture_packed_stream_output(
            shader,
            entries,
            count,
            strides,
            stride_count,
            null(),
            errors,
        )
    }
}

/// As nirlayout_capture_stream_output, for a shader whose clip distances, cull distances or
/// matrices were packed as `packing` says. With a NULL `packing`, an entry whose meaning depends on
/// it breaks the rule "ambiguous".
///
/// # Safety
/// As for nirlayout_capture_stream_output. `packing` is NULL, or has `struct_size` readable bytes
/// and `row_major_count` strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_capture_packed_stream_output(
    shader: *mut CShader,
    entries: *const CStreamOutputEntry,
    count: usize,
    strides: *const u32,
    stride_count: usize,
    packing: *const CPacking,
    errors: *mut *mut CListErrors,
) -> *mut CCaptureList {
    let resolve = |shader: ShaderRef<'_, 'static>| {
        // SAFETY: `packing` is NULL, or has its `struct_size` bytes.
        let given = unsafe { read_options(packing) }?;
        // SAFETY: it has that many strings.
        let row_major = unsafe { strings(given.row_major, given.row_major_count as usize) }?;
        let said = Packing {
            clip_widths: &given.clip_widths,
            cull_widths: &given.cull_widths,
            matrices: TypeError::decode(MatrixLayout::from_raw, "matrix packing", given.matrices)?,
            row_major: &row_major,
        };
        // SAFETY: the caller gives `count` readable entries and `stride_count` readable strides.
        let (entries, strides) = unsafe { (list(entries, count), list(strides, stride_count)) };
        let entries = required(entries, "the list of entries")?.iter().map(|from| {
            let name = from.semantic_name.map(|name| name.to_bytes());
            let (start, count) = (from.start_component, from.component_count);
            StreamOutputEntry::new(
                from.stream,
                name,
                from.semantic_index,
                start,
                count,
                from.output_slot,
            )
        });
        let strides = required(strides, "the list of strides")?;
        Ok(resolve_entries(shader, &Vec::try_from_iter(entries)?, strides, &said))
    };
    // SAFETY: the caller gives NULL or a live shader, and NULL or a writable `errors`.
    unsafe { capture(shader, errors, resolve) }
}

/// # Safety
/// `first` is NULL, or points at `count` pointers that stay unchanged for `'n`.
unsafe fn strings<'n>(first: *const NamePtr<'n>, count: usize) -> Result<Vec<&'n [u8]>, TypeError> {
    let mut all = Vec::new();
    // SAFETY: the contract is that of `list`.
    for &name in required(unsafe { list(first, count) }, "the list of names")? {
        all.try_push(required(name, "a name in the list")?.to_bytes())?;
    }
    Ok(all)
}

type Resolved = Result<CaptureList<'static>, ListError>;

/// `resolve` fails itself only on bad arguments.
///
/// # Safety
/// `shader` is NULL or live, and no one else uses it. `errors` is NULL or writable.
unsafe fn capture(
    shader: *mut CShader,
    errors: *mut *mut CListErrors,
    resolve: impl FnOnce(ShaderRef<'_, 'static>) -> Result<Resolved, TypeError>,
) -> *mut CCaptureList {
    let run = || -> Result<_, TypeError> {
        // SAFETY: the shader is NULL or live, and is changed only after the view has ended.
        let view = unsafe { ShaderView::new(shader) }?;
        match resolve(view.get())? {
            // SAFETY: the view shows that the shader is live, and these are its variables.
            Ok(list) => Ok(unsafe { store(shader, &view.into_pointers(), &list) }?),
            Err(error) => {
                report(&error);
                if let (ListError::Invalid(found), false) = (error, errors.is_null()) {
                    // SAFETY: an `errors` that is not NULL is writable.
                    unsafe { put(errors, copy_errors(&found)?) };
                }
                Ok(null_mut())
            }
        }
    };
    // SAFETY: `errors` is NULL or writable.
    unsafe { put(errors, null_mut()) };
    or_report(run(), null_mut())
}

fn copy_errors(found: &[Diagnostic<ListRule>]) -> Result<*mut CListErrors, OutOfMemory> {
    // SAFETY: the errors have no parent.
    let block = unsafe { Owned::new(null()) }?;
    let items = block.array(found.iter().map(|error| {
        Ok(CListError {
            rule: error.rule.c_reference().as_ptr(),
            message: block.text(error.message.as_bytes())?,
            entry: error.entry().unwrap_or(usize::MAX),
        })
    }))?;
    Ok(block.finish(CListErrors { items, count: found.len() }))
}

/// Allocates everything before it changes the shader.
///
/// # Safety
/// `shader` is live, `variables` are its variables, and nothing else refers to any of them.
unsafe fn store(
    shader: *mut CShader,
    variables: &[NonNull<CVariable>],
    list: &CaptureList<'static>,
) -> Result<*mut CCaptureList, OutOfMemory> {
    // SAFETY: the shader is a live ralloc block.
    let block = unsafe { Owned::new(shader.cast()) }?;
    let entries = block.array(list.entries.iter().map(|entry| {
        Ok(CListedVarying {
            name: block.text(entry.name.to_bytes())?,
            variable: entry.variable.map_or(null(), |index| variables[index].as_ptr()),
            r#type: entry.ty,
            gl_type: entry.gl_type,
            size: entry.size,
            buffer: entry.buffer,
            offset: entry.offset,
        })
    }))?;
    let is_empty = list.entries.is_empty() && !list.is_overridden;
    // SAFETY: `block` and `shader` are live ralloc blocks, as is any `xfb_info` that the shader
    // has. The caller lends the shader and its variables to this call alone.
    unsafe {
        let varyings = copy_varyings(block.context(), list.info.varyings())?;
        let info = if is_empty { null_mut() } else { copy_info(shader.cast(), &list.info)? };
        ralloc::free(core::mem::replace(&mut (*shader).xfb_info, info).cast());
        if !list.is_overridden {
            variables.iter().for_each(|variable| (*variable.as_ptr()).data.forget_capture());
            for index in list.captured_variables() {
                (*variables[index].as_ptr()).data.mark_captured();
            }
            (*shader).info.xfb_stride = list.word_strides();
            (*shader).info.has_transform_feedback_varyings = !is_empty;
        }
        let (entry_count, is_overridden) = (list.entries.len(), list.is_overridden);
        Ok(block.finish(CCaptureList { varyings, entries, entry_count, is_overridden }))
    }
}

crate::util::padding::c_structs! {
    CListedVarying { name, variable, r#type, gl_type, size, buffer, offset }
    CCaptureList { varyings, entries, entry_count, is_overridden }
    CListError { rule, message, entry }
    CListErrors { items, count }
}

crate::util::mirror::mirrors! {
    CStreamOutputEntry {
        stream, semantic_name, semantic_index, start_component, component_count, output_slot,
    }
}

options! {
    CPacking { struct_size, clip_widths, cull_widths, matrices, row_major_count, row_major }
}
