//! What Mesa's Vulkan runtime and `nir_shader_gather_info` add to a shader that has been read.

use super::accesses::{Access, Extent};
use crate::layout::{Slots, count};
use crate::nir::{
    Declaration, Shader, Stage, Usage, Variable, VariableMode, system_value, varying_slot,
};
use crate::types::BaseType;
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

/// Cull distances go on in the slots of the clip distances, unless only they are live.
pub(crate) fn merge_distances(shader: &mut Shader) {
    let stage = shader.info.stage;
    for mode in [VariableMode::SHADER_IN, VariableMode::SHADER_OUT] {
        let find = |slot| {
            let is_distance = |variable: &Variable| {
                variable.data.compact
                    && variable.data.mode == mode
                    && variable.data.location == slot
            };
            let variables = &shader.variables;
            let found =
                variables.iter().rposition(|variable| is_distance(variable) && is_live(variable));
            let index = found.or_else(|| variables.iter().rposition(is_distance))?;
            let variable = &variables[index];
            Some((index, variable.data.unarrayed(variable.ty, stage).length(), found.is_some()))
        };
        if stage == Stage::Vertex && mode == VariableMode::SHADER_IN {
            continue;
        }
        let (clip, cull) = (find(varying_slot::CLIP_DIST0), find(varying_slot::CULL_DIST0));
        let live_length = |found: Option<(usize, u32, bool)>| {
            found.filter(|found| found.2).map_or(0, |found| found.1)
        };
        if (mode == VariableMode::SHADER_IN) == (stage == Stage::Fragment) {
            shader.info.clip_distance_array_size = live_length(clip);
            shader.info.cull_distance_array_size = live_length(cull);
        }
        for (index, ..) in clip.into_iter().chain(cull) {
            shader.variables[index].data.how_declared = Declaration::Hidden as u32;
        }
        if let Some((index, _, is_live)) = cull {
            let start = if is_live { live_length(clip) } else { clip.map_or(0, |clip| clip.1) };
            let data = &mut shader.variables[index].data;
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
        // However many indices there are, they count as one slot.
        _ if stage == Stage::Mesh && data.location == varying_slot::PRIMITIVE_INDICES => (0, 1),
        Extent::Element(index) => ((count(index) + count(data.location_frac)).0 / 4, 1),
        Extent::Part { offset, ty } if !data.compact => (offset.0, ty.measure(Slots::ATTRIBUTES).0),
        _ => (0, all),
    };
    if offset < all { (offset, length) } else { (0, all) }
}

/// Fills in the masks of slots and system values, and the capture buffers' strides.
pub(crate) fn summarise(shader: &mut Shader, accesses: &[Access]) {
    let info = &mut shader.info;
    for access in accesses {
        let variable = &shader.variables[access.variable];
        let data = &variable.data;
        let Ok(location) = u32::try_from(data.location) else { continue };
        // In a mesh shader, Mesa adds a component's index to the slot, so any slot may be marked.
        let is_vague = access.is_component && info.stage == Stage::Mesh;
        let (offset, length) =
            touched(variable, if is_vague { Extent::All } else { access.extent }, info.stage);
        let first = location.saturating_add(offset);
        let (slots, patches) = match first.checked_sub(varying_slot::PATCH0 as u32) {
            Some(patch) if data.patch => (0, run(patch, length) as u32),
            _ => (run(first, length), 0),
        };
        let is_written = access.usage.contains(Usage::WRITTEN);
        // Mesa stores one component by loading the whole vector, except in a mesh shader.
        let is_read = access.usage.contains(Usage::READ)
            || is_written && access.is_component && info.stage != Stage::Mesh;
        if data.mode == VariableMode::SHADER_IN {
            info.inputs_read |= slots;
            info.patch_inputs_read |= patches;
        }
        if data.mode == VariableMode::SHADER_OUT && is_written {
            info.outputs_written |= slots;
            info.patch_outputs_written |= patches;
        }
        if data.mode == VariableMode::SHADER_OUT && is_read {
            info.outputs_read |= slots;
            info.patch_outputs_read |= patches;
        }
        if data.mode == VariableMode::SYSTEM_VALUE {
            info.system_values_read.insert(data.location);
        }
    }
    for (value, source) in SYSTEM_VALUE_SOURCES {
        if info.system_values_read.contains(value) {
            info.system_values_read.insert(source);
        }
    }

    for variable in &shader.variables {
        let data = &variable.data;
        info.shared_memory_explicit_layout |=
            data.mode == VariableMode::MEM_SHARED && variable.ty.base() == BaseType::Interface;
        if data.per_primitive && is_live(variable) {
            let slots = run(data.location as u32, touched(variable, Extent::All, info.stage).1);
            match data.mode {
                VariableMode::SHADER_IN => info.per_primitive_inputs |= slots,
                VariableMode::SHADER_OUT => info.per_primitive_outputs |= slots,
                _ => {}
            }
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
