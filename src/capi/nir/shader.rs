//! nir.h: shaders.

use core::ffi::c_void;
use core::ptr::{NonNull, null_mut};

use super::info::CShaderInfo;
use super::variable::{CVariable, make_variable};
use crate::OutOfMemory;
use crate::capi::c_types::{Context, RawMode, RawStage};
use crate::capi::list::{ExecList, exec_list_make_empty, exec_list_push_tail, nodes};
use crate::capi::refusal::{or_report, report, required};
use crate::capi::xfb_info::{XfbInfo, allocate};
use crate::nir::Stage;
use crate::types::TypeError;
use crate::util::padding::CValue;
use crate::util::ralloc;

/// What a driver can ask of the passes here.
#[repr(C)]
pub struct CompilerOptions {
    /// Each view of a per-view output gets a driver location of its own.
    pub per_view_unique_driver_locations: bool,
}

/// A shader's interface: a ralloc block, from which its variables hang.
#[repr(C)]
pub struct CShader {
    /// The shader's variables, for the nir_foreach macros.
    pub variables: ExecList,
    /// The options that nir_shader_create was given.
    pub options: *const CompilerOptions,
    /// The shader's captures, once nir_shader_gather_xfb_info has found any.
    pub xfb_info: *mut XfbInfo,
    /// One past the highest input slot, once locations are assigned into it.
    pub num_inputs: u32,
    /// One past the highest uniform's location, once locations are assigned into it.
    pub num_uniforms: u32,
    /// One past the highest output slot, once locations are assigned into it.
    pub num_outputs: u32,
    /// What is known of the shader as a whole.
    pub info: CShaderInfo,
    /// The bytes of temporaries, once nir_lower_vars_to_explicit_types has placed them.
    pub scratch_size: u32,
    /// The bytes of global memory, once nir_lower_vars_to_explicit_types has placed it.
    pub global_mem_size: u32,
    /// The bytes of constant memory, once nir_lower_vars_to_explicit_types has placed it.
    pub constant_data_size: u32,
}

impl CShader {
    pub(in crate::capi) fn stage(&self) -> Stage {
        Stage::from_raw(self.info.stage as u32).unwrap_or(Stage::None)
    }
}

/// The variables with one of `modes`. A NULL shader is reported, and has none.
///
/// # Safety
/// `shader` is NULL or live, and stays so while the iterator is used. Only the variable that was
/// last given may be removed from its list meanwhile.
#[inline]
pub(in crate::capi) unsafe fn variables(
    shader: *const CShader,
    modes: RawMode,
) -> impl Iterator<Item = NonNull<CVariable>> {
    if shader.is_null() {
        report(&TypeError::Null { what: "the shader" });
    }
    // SAFETY: a shader starts with its list, which links live variables by their first field.
    unsafe {
        let all = nodes(shader.cast()).map(NonNull::cast::<CVariable>);
        all.filter(move |variable| variable.as_ref().data.mode.bits() & modes != 0)
    }
}

pub(super) fn decode_stage(stage: RawStage) -> Result<Stage, TypeError> {
    TypeError::decode(Stage::from_raw, "stage", stage as u32)
}

/// A shader with no variables, whose other fields are zero.
///
/// # Safety
/// `parent` is a block or NULL.
unsafe fn empty_shader(parent: Context) -> Result<*mut CShader, OutOfMemory> {
    // SAFETY: `parent` is a block or NULL, and zeros are a valid shader.
    unsafe {
        let (shader, _) = allocate::<CShader, ()>(parent, 0)?;
        exec_list_make_empty(&raw mut (*shader).variables);
        (*shader).info.prev_stage = Stage::None as RawStage;
        (*shader).info.next_stage = Stage::None as RawStage;
        Ok(shader)
    }
}

/// Makes a shader with no variables under `mem_ctx`, or returns NULL. `options` may be NULL, and
/// is not copied. `info` may be NULL, and is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_create(
    mem_ctx: *mut c_void,
    stage: RawStage,
    options: *const CompilerOptions,
    info: *mut CShaderInfo,
) -> *mut CShader {
    let create = || -> Result<_, TypeError> {
        decode_stage(stage)?;
        // SAFETY: the caller gives a block or NULL, and a whole `info` or NULL.
        unsafe {
            let shader = empty_shader(mem_ctx)?;
            if !info.is_null() {
                info.read().store(&raw mut (*shader).info);
            }
            ((*shader).options, (*shader).info.stage) = (options, stage);
            Ok(shader)
        }
    };
    or_report(create(), null_mut())
}

/// Copies a shader, with its name, variables and captures, under `mem_ctx`. Returns NULL if
/// memory runs out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_clone(
    mem_ctx: *mut c_void,
    shader: *const CShader,
) -> *mut CShader {
    let clone = || -> Result<_, TypeError> {
        // SAFETY: the caller gives a live shader or NULL, and a block or NULL. Only the list, the
        // name and the captures of a shader point at what it owns.
        unsafe {
            let (from, copy) = (required(shader.as_ref(), "the shader")?, empty_shader(mem_ctx)?);
            shader.read().store(copy);
            exec_list_make_empty(&raw mut (*copy).variables);
            Ok(copy_contents(copy, from)
                .map(|()| copy)
                .inspect_err(|_| ralloc::free(copy.cast()))?)
        }
    };
    or_report(clone(), null_mut())
}

/// # Safety
/// Both shaders are live.
unsafe fn copy_contents(copy: *mut CShader, from: &CShader) -> Result<(), OutOfMemory> {
    // SAFETY: a live shader's name is NULL or terminated, its captures are NULL or have all their
    // outputs, and its variables are live.
    unsafe {
        if !from.info.name.is_null() {
            let name = core::ffi::CStr::from_ptr(from.info.name).to_bytes();
            (*copy).info.name =
                NonNull::new(ralloc::copy_text(copy.cast(), name)).ok_or(OutOfMemory)?.as_ptr();
        }
        if !from.xfb_info.is_null() {
            let size = super::gather::nir_xfb_info_size((*from.xfb_info).output_count);
            let captures = NonNull::new(ralloc::allocate(copy.cast(), size)).ok_or(OutOfMemory)?;
            captures.as_ptr().copy_from(from.xfb_info.cast(), size);
            (*copy).xfb_info = captures.as_ptr().cast();
        }
        for variable in variables(from, RawMode::MAX) {
            let variable = make_variable(
                copy.cast(),
                variable.as_ref().view(),
                variable.as_ref().has_origin(),
            )?;
            exec_list_push_tail(&raw mut (*copy).variables, variable.cast());
        }
    }
    Ok(())
}

/// A C copy of a shader.
///
/// # Safety
/// `parent` is a block or NULL.
#[cfg(feature = "spirv")]
pub(in crate::capi) unsafe fn copy_shader(
    parent: Context,
    from: &crate::nir::Shader<'static>,
) -> Result<*mut CShader, OutOfMemory> {
    // SAFETY: `parent` is a block or NULL, and the new shader is one until it is freed.
    unsafe {
        let shader = empty_shader(parent)?;
        (*shader).info.fill(&from.info);
        let copied = from.variables.iter().try_for_each(|from| {
            let variable = make_variable(shader.cast(), from.view(), true)?;
            exec_list_push_tail(&raw mut (*shader).variables, variable.cast());
            Ok(())
        });
        copied.map(|()| shader).inspect_err(|_| ralloc::free(shader.cast()))
    }
}

crate::util::padding::c_structs! {
    CShader {
        variables, options, xfb_info, num_inputs, num_uniforms, num_outputs, info, scratch_size,
        global_mem_size, constant_data_size,
    }
}
