//! nir.h: the passes that need to know what a shader's instructions do.

use core::ptr::NonNull;

use super::{CShader, all_variables, variables};
use crate::capi::c_types::RawMode;
use crate::capi::list::exec_node_remove;
use crate::capi::refusal::{or_report, report, required};
use crate::nir::unused_io::ComponentMasks;
use crate::nir::{InstructionFacts, ShaderInfo, Stage, VariableMode, VariableRef, varying_slot};
use crate::types::{BlobError, TypeError};

/// The body of a shader's only function. It has no instructions and no variables of its own.
#[repr(C)]
pub struct CFunctionImpl {
    /// The function whose body it is.
    pub function: *mut CFunction,
    /// The `nir_metadata` that no pass has invalidated. No analysis is ever made, so it starts as none.
    pub valid_metadata: u32,
}

/// A shader's entry point, which is its only function.
#[repr(C)]
pub struct CFunction {
    /// The shader that the function belongs to.
    pub shader: *mut CShader,
    /// The function's body.
    pub r#impl: *mut CFunctionImpl,
    /// Always true.
    pub is_entrypoint: bool,
}

/// # Safety
/// `shader` is live or NULL, and its variables do not change while their views are used.
unsafe fn views<'v>(
    shader: *const CShader,
    modes: VariableMode,
) -> impl Iterator<Item = VariableRef<'v, 'static>> {
    // SAFETY: a live shader lists live variables.
    unsafe { variables(shader, modes.bits()).map(|variable| variable.as_ref().view()) }
}

/// Brings `shader->info` up to date after variables were removed, moved or added: the masks of slots
/// and system values, the counts of textures and images, and the flags. No instruction accesses a
/// variable that the program created, and a copy has its original's use. `entrypoint` is not read.
///
/// # Safety
/// `shader` is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_gather_info(
    shader: *mut CShader,
    #[allow(unused_variables, reason = "the header has this name")] entrypoint: *mut CFunctionImpl,
) {
    // SAFETY: the caller gives a live shader or NULL, which nothing else uses meanwhile.
    let gather = || unsafe {
        let head = required(shader.as_ref(), "the shader")?;
        let mut info = ShaderInfo::new(Stage::None);
        head.info.load(&mut info).map_err(|field| BlobError::InvalidInfo { field })?;
        let views = all_variables(shader).map(|mut variable| {
            if variable.as_ref().view().fetches_framebuffer() {
                variable.as_mut().data.fb_fetch_output = true;
            }
            variable.as_ref().view()
        });
        let has_mode = |view: &VariableRef| view.data.mode.intersects(VariableMode::all());
        info.gather(&head.nirlayout_instructions, views.filter(has_mode));
        (*shader).info.fill(&info);
        Ok::<_, BlobError>(())
    };
    or_report(gather(), ());
}

/// # Safety
/// `shader` is live.
unsafe fn remove_unused(
    shader: *mut CShader,
    mode: VariableMode,
    mut needed: ComponentMasks,
) -> bool {
    let mut has_removed = false;
    // SAFETY: the shader lists live variables, and only the one that was last given is unlinked.
    unsafe {
        let stage = (*shader).stage();
        if mode == VariableMode::SHADER_OUT {
            needed.add_outputs_read(views(shader, mode), stage);
        }
        for variable in variables(shader, mode.bits()).map(NonNull::as_ptr) {
            if needed.can_remove((*variable).view(), stage) {
                (*variable).data.location = varying_slot::VAR0_16BIT + 16;
                exec_node_remove(variable.cast());
                has_removed = true;
            }
        }
    }
    has_removed
}

/// Removes the inputs or the outputs of which the other stage uses no component, and returns whether
/// there were any. Each array has a mask of slots for each of the four components. Built-ins,
/// captured outputs, outputs that the shader reads and `always_active_io` variables stay. A removed
/// variable gets the location NUM_TOTAL_VARYING_SLOTS, and stays allocated until the shader is swept.
///
/// # Safety
/// `shader` is live or NULL, and each array has four masks or is NULL, which means none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_remove_unused_io_vars(
    shader: *mut CShader,
    mode: RawMode,
    used_by_other_stage: *mut u64,
    used_by_other_stage_patches: *mut u64,
) -> bool {
    // SAFETY: the caller gives a live shader or NULL, and four masks or NULL in each array.
    let remove = || unsafe {
        required(shader.as_ref(), "the shader")?;
        let io = [VariableMode::SHADER_IN, VariableMode::SHADER_OUT];
        let find = |bits| io.into_iter().find(|mode| mode.bits() == bits);
        let mode = TypeError::decode(find, "mode of inputs or outputs", mode)?;
        let [slots, patches] = [used_by_other_stage, used_by_other_stage_patches]
            .map(|masks| masks.cast::<[u64; 4]>().as_ref().copied().unwrap_or_default());
        Ok::<_, TypeError>(remove_unused(shader, mode, ComponentMasks { slots, patches }))
    };
    or_report(remove(), false)
}

/// Removes the outputs of `producer` that `consumer` does not declare, and the inputs of `consumer`
/// that `producer` does not declare, as nir_remove_unused_io_vars does. Returns whether there were
/// any. Remove dead variables first, so that only what is used counts.
///
/// # Safety
/// Each shader is live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_remove_unused_varyings(
    producer: *mut CShader,
    consumer: *mut CShader,
) -> bool {
    if producer.is_null() || consumer.is_null() {
        report(&TypeError::Null { what: "the shader" });
        return false;
    }
    let (inputs, outputs) = (VariableMode::SHADER_IN, VariableMode::SHADER_OUT);
    // SAFETY: both shaders are live, and the views end before anything is removed.
    unsafe {
        let written = ComponentMasks::of(views(producer, outputs), (*producer).stage());
        let read = ComponentMasks::of(views(consumer, inputs), (*consumer).stage());
        remove_unused(producer, outputs, read) | remove_unused(consumer, inputs, written)
    }
}

crate::util::padding::c_structs! {
    CFunctionImpl { function, valid_metadata }
    CFunction { shader, r#impl, is_entrypoint }
    InstructionFacts {
        system_values_read, mesh_dispatch_dimensions, ray_queries, writes_memory,
        uses_resource_info_query, uses_discard, needs_coarse_quad_helpers, needs_full_quad_helpers,
    }
}
