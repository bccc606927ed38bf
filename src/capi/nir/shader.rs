//! nir.h: shaders.

use core::ffi::{CStr, c_char, c_void};
use core::ptr::{NonNull, null_mut};

use super::gather::nir_xfb_info_size;
use super::info::CShaderInfo;
use super::variable::{CVariable, append_variable, copy_name};
use crate::OutOfMemory;
use crate::capi::c_types::{Context, RawMode, RawStage};
use crate::capi::list::{ExecList, exec_list_make_empty, nodes};
use crate::capi::refusal::{or_report, report, required};
use crate::capi::xfb_info::{XfbInfo, allocate};
use crate::nir::Stage;
use crate::types::TypeError;
use crate::util::padding::{CValue, c_structs};
use crate::util::ralloc;

/// A driver's options for the passes in this library.
#[repr(C)]
pub struct CompilerOptions {
    /// Each view of a per-view output gets a driver location of its own.
    pub per_view_unique_driver_locations: bool,
}

/// A shader's variables and what is known of it, without instructions. It is a ralloc context that
/// owns its variables; free it with ralloc_free.
#[repr(C)]
pub struct CShader {
    /// The shader's variables, for the nir_foreach macros.
    pub variables: ExecList,
    /// The options that nir_shader_create was given.
    pub options: *const CompilerOptions,
    /// What transform feedback captures, or NULL. Reading SPIR-V sets it, and so do
    /// nir_shader_gather_xfb_info and nir_gather_xfb_info_with_varyings.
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

/// The variables that have one of `modes`. A NULL shader has none, and sets the error message.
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

/// A name that C may have left NULL.
///
/// # Safety
/// `name` is NULL, or a terminated string that lives for `'n`.
pub(super) unsafe fn optional_name<'n>(name: *const c_char) -> Option<&'n CStr> {
    // SAFETY: a name that is not NULL is terminated, and lives for `'n`.
    (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) })
}

/// Allocates an empty shader for `fill` to complete. If that fails, the shader is freed.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn build_shader<Error: From<OutOfMemory>>(
    parent: Context,
    fill: impl FnOnce(*mut CShader) -> Result<(), Error>,
) -> Result<*mut CShader, Error> {
    // SAFETY: `parent` is a ralloc context or NULL, and zeros are a valid shader.
    unsafe {
        let (shader, _) = allocate::<CShader, ()>(parent, 0)?;
        exec_list_make_empty(&raw mut (*shader).variables);
        (*shader).info.prev_stage = Stage::None as RawStage;
        (*shader).info.next_stage = Stage::None as RawStage;
        fill(shader).map(|()| shader).inspect_err(|_| ralloc::free(shader.cast()))
    }
}

/// Creates a shader with no variables, allocated under `mem_ctx`. `options` may be NULL, and is not
/// copied. `info` may be NULL, and is copied. Returns NULL for an unknown stage or without memory.
///
/// # Safety
/// `mem_ctx` is a ralloc context or NULL, and `info` is readable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_create(
    mem_ctx: *mut c_void,
    stage: RawStage,
    options: *const CompilerOptions,
    info: *mut CShaderInfo,
) -> *mut CShader {
    // SAFETY: the new shader is live, and the caller vouches for `mem_ctx` and `info`.
    let created = unsafe {
        build_shader(mem_ctx, |shader| {
            if !info.is_null() {
                info.read().store(&raw mut (*shader).info);
            }
            ((*shader).options, (*shader).info.stage) = (options, stage);
            decode_stage(stage).map(drop)
        })
    };
    or_report(created, null_mut())
}

/// Copies a shader with all that it owns, allocated under `mem_ctx`. The copy shares only `options`
/// and types with the original. Returns NULL if memory runs out.
///
/// # Safety
/// `mem_ctx` is a ralloc context or NULL, and `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_clone(
    mem_ctx: *mut c_void,
    shader: *const CShader,
) -> *mut CShader {
    // SAFETY: a live shader has terminated names, all the outputs that its `xfb_info` counts, and
    // live variables. Each pointer that the copy takes from it, but for `options`, is replaced.
    let cloned = unsafe {
        build_shader(mem_ctx, |copy| -> Result<(), TypeError> {
            let from = required(shader.as_ref(), "the shader")?;
            shader.read().store(copy);
            exec_list_make_empty(&raw mut (*copy).variables);
            (*copy).info.name = copy_name(copy.cast(), optional_name(from.info.name))?;
            (*copy).info.label = copy_name(copy.cast(), optional_name(from.info.label))?;
            if let Some(captures) = from.xfb_info.as_ref() {
                let size = nir_xfb_info_size(captures.output_count);
                let (start, bytes) = allocate::<(), u8>(copy.cast(), size)?;
                bytes.as_mut_ptr().copy_from(from.xfb_info.cast(), size);
                (*copy).xfb_info = start.cast();
            }
            for variable in variables(from, RawMode::MAX) {
                (*append_variable(copy, variable.as_ref().view())?).index = variable.as_ref().index;
            }
            Ok(())
        })
    };
    or_report(cloned, null_mut())
}

/// Copies a Rust shader into a C one, with the `xfb_info` that Mesa's Vulkan runtime gathers. If the
/// captures are invalid, the copy has none and comes with the reason, so it can still be validated.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
#[cfg(feature = "spirv")]
pub(in crate::capi) unsafe fn copy_shader(
    parent: Context,
    from: &crate::nir::Shader<'static>,
) -> Result<(*mut CShader, Option<crate::xfb::GatherError>), OutOfMemory> {
    let gathered = crate::xfb::gather_for_driver(from)?;
    // SAFETY: `parent` is a ralloc context or NULL, and the new shader is live.
    let shader = unsafe {
        build_shader(parent, |shader| {
            (*shader).info.fill(&from.info);
            (*shader).num_uniforms = push_constant_size(from);
            if let Ok(Some(info)) = &gathered {
                (*shader).xfb_info = crate::capi::xfb_info::copy_info(shader.cast(), info)?;
            }
            from.variables
                .iter()
                .try_for_each(|from| append_variable(shader, from.view()).map(drop))
        })
    }?;
    Ok((shader, gathered.err()))
}

/// Mesa's reader keeps this in `num_uniforms`. An entry point uses at most one such block.
#[cfg(feature = "spirv")]
fn push_constant_size(shader: &crate::nir::Shader) -> u32 {
    let blocks = crate::reflect::interface::push_constant_ranges(shader);
    let used = blocks.max_by_key(|range| !range.usage.is_empty());
    let block = used.map(|range| shader.variables[range.variable].ty.without_arrays());
    block.map_or(0, |block| block.measure(crate::layout::ExplicitSize).0)
}

c_structs! {
    CShader {
        variables, options, xfb_info, num_inputs, num_uniforms, num_outputs, info, scratch_size,
        global_mem_size, constant_data_size,
    }
}

crate::util::mirror::mirrors! {
    CompilerOptions { per_view_unique_driver_locations }
}
