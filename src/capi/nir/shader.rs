//! nir.h: shaders.

use core::ffi::{CStr, c_char, c_void};
use core::ptr::{NonNull, null_mut};

use super::gather::clone_info;
use super::info::CShaderInfo;
use super::passes::{CFunction, CFunctionImpl};
use super::variable::{CVariable, append_variable, copy_name, copy_variable};
use crate::OutOfMemory;
use crate::capi::c_types::{Context, RawMode, RawStage};
use crate::capi::list::{ExecList, exec_list_make_empty, exec_list_push_tail, nodes};
use crate::capi::refusal::{or_report, report, required};
use crate::capi::xfb_info::{XfbInfo, allocate, copy_info};
use crate::nir::{InstructionFacts, Shader, Stage};
use crate::serialize::{Extras, StoredVariable, check_mode, sizes_of};
use crate::types::{BlobError, TypeError};
use crate::util::padding::{CValue, c_structs};
use crate::util::ralloc;
use crate::xfb::Info;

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
    /// Private to the library: what the instructions do, for nir_shader_gather_info.
    pub nirlayout_instructions: InstructionFacts,
    /// Private to the library: the entry point, for nir_foreach_function.
    pub nirlayout_function: CFunction,
    /// Private to the library: its body, for nir_shader_get_entrypoint.
    pub nirlayout_impl: CFunctionImpl,
    /// Private to the library: NULL, or the parent of the variables that a nirlayout_interface lists.
    pub nirlayout_listed: *mut c_void,
}

impl CShader {
    pub(in crate::capi) fn stage(&self) -> Stage {
        Stage::from_raw(self.info.stage as u32).unwrap_or(Stage::None)
    }
}

/// The variables in a shader's list, even those with no mode.
///
/// # Safety
/// As for [`variables`].
#[inline]
pub(in crate::capi) unsafe fn all_variables(
    shader: *const CShader,
) -> impl Iterator<Item = NonNull<CVariable>> {
    // SAFETY: a shader starts with its list, which links live variables by their first field.
    unsafe { nodes(shader.cast()) }.map(NonNull::cast)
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
    // SAFETY: the shader's list links live variables.
    unsafe { all_variables(shader).filter(move |one| one.as_ref().data.mode.bits() & modes != 0) }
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
        ((*shader).info.min_subgroup_size, (*shader).info.max_subgroup_size) = (1, 128);
        let (function, body) =
            (&raw mut (*shader).nirlayout_function, &raw mut (*shader).nirlayout_impl);
        ((*function).shader, (*function).r#impl, (*function).is_entrypoint) = (shader, body, true);
        (*body).function = function;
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
/// and types with the original. Returns NULL if a listed variable has no mode, or if memory runs out.
///
/// # Safety
/// `mem_ctx` is a ralloc context or NULL, and `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_clone(
    mem_ctx: *mut c_void,
    shader: *const CShader,
) -> *mut CShader {
    // SAFETY: a live shader has terminated names, all the outputs that its `xfb_info` counts, and
    // live variables. The copy's names are its own before anything reads them.
    let cloned = unsafe {
        build_shader(mem_ctx, |copy| -> Result<(), BlobError> {
            let from = required(shader.as_ref(), "the shader")?;
            from.info.copy_fields(&raw mut (*copy).info);
            set_extras(copy, from.extras())?;
            (*copy).options = from.options;
            if !from.xfb_info.is_null() {
                (*copy).xfb_info = clone_info(copy.cast(), from.xfb_info)?;
            }
            for variable in all_variables(from) {
                check_mode(&variable.as_ref().data)?;
                let variable = copy_variable(copy.cast(), variable.as_ref())?;
                exec_list_push_tail(&raw mut (*copy).variables, variable.cast());
            }
            Ok(())
        })
    };
    or_report(cloned, null_mut())
}

impl CShader {
    /// All but the variables, `info` and `xfb_info`.
    ///
    /// # Safety
    /// The names in `info` are NULL or terminated.
    pub(super) unsafe fn extras(&self) -> Extras<'_> {
        // SAFETY: the names are NULL or terminated.
        let [name, label] =
            [self.info.name, self.info.label].map(|text| unsafe { optional_name(text) });
        let (sizes, instructions) = (sizes_of!(self), Some(self.nirlayout_instructions));
        Extras { name, label, instructions, ..sizes }
    }
}

/// # Safety
/// `shader` is live, and has no `xfb_info` yet.
pub(super) unsafe fn set_extras(shader: *mut CShader, from: Extras) -> Result<(), OutOfMemory> {
    // SAFETY: the shader is live, and so is a ralloc context.
    unsafe {
        (*shader).info.name = copy_name(shader.cast(), from.name)?;
        (*shader).info.label = copy_name(shader.cast(), from.label)?;
        ((*shader).num_inputs, (*shader).num_outputs) = (from.num_inputs, from.num_outputs);
        ((*shader).num_uniforms, (*shader).scratch_size) = (from.num_uniforms, from.scratch_size);
        (*shader).global_mem_size = from.global_mem_size;
        (*shader).constant_data_size = from.constant_data_size;
        from.instructions
            .unwrap_or_default()
            .copy_fields(&raw mut (*shader).nirlayout_instructions);
        if let Some(captures) = from.xfb_info {
            (*shader).xfb_info = copy_info(shader.cast(), &captures.to_info()?)?;
        }
    }
    Ok(())
}

/// Copies a Rust shader into a C one. With `is_listed`, no sweep frees its variables.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn from_rust(
    parent: Context,
    from: &Shader<'static>,
    captures: Option<Info>,
    is_listed: bool,
) -> Result<*mut CShader, OutOfMemory> {
    // SAFETY: `parent` is a ralloc context or NULL, and the new shader and its child are live.
    unsafe {
        build_shader(parent, |shader| {
            (*shader).info.fill(&from.info);
            set_extras(shader, from.extras(captures.as_ref())?)?;
            let mut owner: *mut c_void = shader.cast();
            if is_listed {
                owner = allocate::<(), ()>(owner, 0)?.0.cast();
                (*shader).nirlayout_listed = owner;
            }
            let mut stored = from.variables.iter().map(StoredVariable::of);
            stored.try_for_each(|variable| append_variable(shader, owner, &variable))?;
            #[cfg(mesa_util)]
            for mut image in variables(shader, crate::nir::VariableMode::IMAGE.bits()) {
                let format = &mut image.as_mut().data.image.format;
                *format = super::mesa_util::to_driver(*format);
            }
            Ok(())
        })
    }
}

/// Copies the shader of an interface, whose variables then last as long as the copy does. If its
/// captures are invalid, the copy has none and comes with the reason, so it can still be validated.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
#[cfg(feature = "spirv")]
pub(in crate::capi) unsafe fn copy_shader(
    parent: Context,
    from: &Shader<'static>,
) -> Result<(*mut CShader, Option<crate::xfb::GatherError>), OutOfMemory> {
    let (captures, error) = match from.driver_captures()? {
        Ok(captures) => (captures, None),
        Err(error) => (None, Some(error)),
    };
    // SAFETY: `parent` is a ralloc context or NULL.
    Ok((unsafe { from_rust(parent, from, captures, true) }?, error))
}

/// Copies a shader for a driver, with the `xfb_info` that Mesa's Vulkan runtime gathers. One whose
/// captures are invalid is refused, since it would look as if it captured nothing.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
#[cfg(feature = "spirv")]
pub(in crate::capi) unsafe fn copy_driver_shader(
    parent: Context,
    from: &Shader<'static>,
) -> Result<Result<*mut CShader, crate::xfb::GatherError>, OutOfMemory> {
    match from.driver_captures()? {
        // SAFETY: `parent` is a ralloc context or NULL.
        Ok(captures) => unsafe { from_rust(parent, from, captures, false) }.map(Ok),
        Err(error) => Ok(Err(error)),
    }
}

c_structs! {
    CShader {
        variables, options, xfb_info, num_inputs, num_uniforms, num_outputs, info, scratch_size,
        global_mem_size, constant_data_size, nirlayout_instructions, nirlayout_function,
        nirlayout_impl, nirlayout_listed,
    }
}

crate::util::mirror::mirrors! {
    CompilerOptions { per_view_unique_driver_locations }
}
