//! What Mesa's Vulkan runtime and `nir_shader_gather_info` add to a shader that has been read.

use super::accesses::{Access, Extent};
use crate::layout::{Slots, count};
use crate::nir::{
    Declaration, Shader, ShaderInfo, Stage, Usage, Variable, VariableData, VariableMode,
    system_value, varying_slot,
};

use crate::xfb::Source;

/// Mesa makes the first of each pair from the second, which is then what its drivers test for.
const SYSTEM_VALUE_SOURCES: [(i32, i32); 4] = [
    (system_value::INSTANCE_INDEX, system_value::INSTANCE_ID),
    (system_value::INSTANCE_INDEX, system_value::BASE_INSTANCE),
    (system_value::GLOBAL_INVOCATION_ID, system_value::BASE_GLOBAL_INVOCATION_ID),
    (system_value::WORKGROUP_ID, system_value::BASE_WORKGROUP_ID),
];

/// Whether Mesa keeps an input or output: it does if the shader accesses or captures it.
fn is_live(variable: &Variable) -> bool {
    variable.usage().intersects(Usage::READ | Usage::WRITTEN)
        || variable.data.explicit_xfb_buffer && variable.data.explicit_offset
}

#[derive(Clone, Copy)]
struct Distances {
    index: usize,
    length: u32,
    is_live: bool,
}

/// Cull distances go on in the slots of the clip distances, unless only they are live.
pub(crate) fn merge_distances(shader: &mut Shader) {
    let stage = shader.info.stage;
    if !shader.variables.iter().any(|variable| variable.data.compact) {
        return;
    }
    for mode in [VariableMode::SHADER_IN, VariableMode::SHADER_OUT] {
        if stage == Stage::Vertex && mode == VariableMode::SHADER_IN {
            continue;
        }
        // The last live variable at a slot, or else the last.
        let [clip, cull] = [varying_slot::CLIP_DIST0, varying_slot::CULL_DIST0].map(|slot| {
            let is_distance =
                |data: &VariableData| data.compact && data.mode == mode && data.location == slot;
            let distances =
                shader.variables.iter().enumerate().filter(|pair| is_distance(&pair.1.data));
            let (index, variable) = distances.max_by_key(|pair| is_live(pair.1))?;
            let length = variable.data.unarrayed(variable.ty, stage).length();
            Some(Distances { index, length, is_live: is_live(variable) })
        });
        let live_length = |found: Option<Distances>| {
            found.map_or(0, |found| only_if(found.is_live, found.length))
        };
        if (mode == VariableMode::SHADER_IN) == (stage == Stage::Fragment) {
            shader.info.clip_distance_array_size = live_length(clip);
            shader.info.cull_distance_array_size = live_length(cull);
        }
        for found in clip.into_iter().chain(cull) {
            shader.variables[found.index].data.how_declared = Declaration::Hidden as u32;
        }
        if let Some(cull) = cull {
            let start =
                if cull.is_live { live_length(clip) } else { clip.map_or(0, |clip| clip.length) };
            let data = &mut shader.variables[cull.index].data;
            data.location = varying_slot::CLIP_DIST0.saturating_add_unsigned(start / 4);
            data.location_frac = start % 4;
        }
    }
}

/// `length` bits from `first`, without those that do not fit.
fn run(first: u32, length: u32) -> u64 {
    let ones = u64::MAX.checked_shr(u64::BITS.saturating_sub(length)).unwrap_or(0);
    ones.checked_shl(first).unwrap_or(0)
}

/// The first slot that an access touches, counted from its variable's, and how many it touches.
fn touched(variable: &Variable, extent: Extent, stage: Stage) -> (u32, u32) {
    let data = &variable.data;
    let all = data.slots(data.unarrayed(variable.ty, stage)).0;
    let (offset, length) = match extent {
        _ if data.is_primitive_indices(stage) => (0, 1),
        Extent::Element(index) => ((count(index) + count(data.location_frac)).0 / 4, 1),
        Extent::Part { offset, ty } if !data.compact => (offset.0, ty.measure(Slots::ATTRIBUTES).0),
        _ => (0, all),
    };
    if offset < all { (offset, length) } else { (0, all) }
}

fn only_if<T: Default>(condition: bool, bits: T) -> T {
    if condition { bits } else { T::default() }
}

/// Adds the slots that one access touches to each mask that it belongs in.
fn add_access(info: &mut ShaderInfo, variable: &Variable, access: &Access) {
    let (data, stage) = (&variable.data, info.stage);
    let Ok(location) = u32::try_from(data.location) else { return };
    if data.mode == VariableMode::SYSTEM_VALUE {
        return info.system_values_read.insert(data.location);
    }
    // In a mesh shader, Mesa adds a component's index to the slot, so any slot may be marked.
    let is_vague = access.is_component && stage == Stage::Mesh;
    let (offset, length) =
        touched(variable, if is_vague { Extent::All } else { access.extent }, stage);
    let first = location.saturating_add(offset);
    let (slots, patches) = match first.checked_sub(varying_slot::PATCH0 as u32) {
        Some(patch) if data.patch => (0, run(patch, length) as u32),
        _ => (run(first, length), 0),
    };
    let (indirect, indirect_patches) =
        only_if(access.is_indirect && !data.compact, (slots, patches));
    // Mesa tells an invocation's own index from others only once a driver has lowered system values.
    let crossed = only_if(data.is_arrayed(variable.ty, stage), slots);

    if data.mode == VariableMode::SHADER_IN {
        info.inputs_read |= slots;
        info.inputs_read_indirectly |= indirect;
        info.patch_inputs_read |= patches;
        info.patch_inputs_read_indirectly |= indirect_patches;
        info.tess.tcs_cross_invocation_inputs_read |= only_if(stage == Stage::TessControl, crossed);
        info.fs.uses_sample_qualifier |= data.sample;
        let element = variable.ty.without_arrays();
        if element.base().is_64bit() && element.rows() > 2 {
            info.vs.double_inputs |= run(location, touched(variable, Extent::All, stage).1);
        }
        return;
    }
    let is_written = access.usage.contains(Usage::WRITTEN);
    // Mesa has one mask for indirect reads and writes at this point, and it is that of the writes.
    info.outputs_written_indirectly |= indirect;
    info.mesh.ms_cross_invocation_output_access |= crossed;
    if is_written {
        info.outputs_written |= slots;
        info.patch_outputs_written |= patches;
        info.patch_outputs_written_indirectly |= indirect_patches;
        info.tess.tcs_cross_invocation_outputs_written |= crossed;
        info.fs.color_is_dual_source |= data.index == 1;
    }
    // Mesa stores one component by loading the whole vector, except in a mesh shader.
    if access.usage.contains(Usage::READ)
        || is_written && access.is_component && stage != Stage::Mesh
    {
        info.outputs_read |= slots;
        info.patch_outputs_read |= patches;
        info.patch_outputs_read_indirectly |= indirect_patches;
        info.tess.tcs_cross_invocation_outputs_read |= crossed;
    }
}

/// Fills in the masks of slots and system values, and the capture buffers' strides.
pub(crate) fn summarise(shader: &mut Shader, accesses: &[Access]) {
    let info = &mut shader.info;
    for access in accesses {
        add_access(info, &shader.variables[access.variable], access);
    }
    for (value, source) in SYSTEM_VALUE_SOURCES {
        if info.system_values_read.contains(value) {
            info.system_values_read.insert(source);
        }
    }

    for variable in &shader.variables {
        let data = &variable.data;

        if (data.per_primitive || data.per_view) && is_live(variable) {
            // Here Mesa gives each element of a compact array a slot.
            let slots = run(
                data.location as u32,
                data.unarrayed(variable.ty, info.stage).measure(Slots::ATTRIBUTES).0,
            );
            let is_output = data.mode == VariableMode::SHADER_OUT;
            info.per_primitive_inputs |=
                only_if(data.per_primitive && data.mode == VariableMode::SHADER_IN, slots);
            info.per_primitive_outputs |= only_if(data.per_primitive && is_output, slots);
            info.per_view_outputs |= only_if(data.per_view && is_output, slots);
        }
    }
    for source in shader.variables.iter().filter_map(|variable| Source::captured(variable.view())) {
        let buffers = source.buffers();
        for (stride, _) in
            info.xfb_stride.iter_mut().zip(0..).filter(|(_, buffer)| buffers.contains(buffer))
        {
            *stride = (source.stride / 4).max(*stride);
        }
    }
}
