//! What Mesa's Vulkan runtime adds to a shader that has been read, and the slots that its accesses touch.

use super::accesses::{Access, Extent};
use crate::layout::Slots;
use crate::nir::{
    Declaration, Shader, Stage, Usage, Variable, VariableData, VariableMode, bit_run, varying_slot,
};
use crate::xfb::Source;

fn is_live(variable: &Variable) -> bool {
    variable.view().is_live_io()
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
            found.filter(|found| found.is_live).map_or(0, |found| found.length)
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

/// A bit for each of a variable's slots that an access touches, or each element if it is compact.
fn touched(variable: &Variable, access: &Access, stage: Stage) -> u64 {
    let (data, ty) = (&variable.data, variable.data.unarrayed(variable.ty, stage));
    let all = if data.compact { ty.length() } else { ty.measure(Slots::ATTRIBUTES).0 };
    let (offset, length) = match access.extent {
        _ if data.is_primitive_indices(stage) => (0, 1),
        // In a mesh shader, Mesa adds a component's index to the slot, so any slot may be marked.
        _ if access.is_component && stage == Stage::Mesh => (0, all),
        Extent::Element(index) => (index, 1),
        Extent::Part { offset, ty } if !data.compact => (offset.0, ty.measure(Slots::ATTRIBUTES).0),
        _ => (0, all),
    };
    if offset < all { bit_run(offset, length) } else { bit_run(0, all.max(1)) }
}

fn add_access(variable: &mut Variable, access: &Access, stage: Stage) {
    let parts = touched(variable, access, stage);
    let indirect = if access.is_indirect && !variable.data.compact { parts } else { 0 };
    let is_output = variable.data.mode == VariableMode::SHADER_OUT;
    let is_written = is_output && access.usage.contains(Usage::WRITTEN);
    let slots = &mut variable.origin.slots;
    if is_written {
        slots.written |= parts;
        slots.written_indirectly |= indirect;
    }
    // Mesa stores one component by loading the whole vector, except in a mesh shader.
    if !is_output
        || access.usage.contains(Usage::READ)
        || is_written && access.is_component && stage != Stage::Mesh
    {
        slots.read |= parts;
        slots.read_indirectly |= indirect;
    }
}

/// Gives each variable the slots that are accessed, and `info` the capture buffers' strides.
pub(crate) fn summarise(shader: &mut Shader, accesses: &[Access]) {
    let info = &mut shader.info;
    for access in accesses {
        add_access(&mut shader.variables[access.variable], access, info.stage);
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
