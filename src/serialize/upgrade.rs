//! Shaders that 0.2 stored. They lack what gathering `info` needs, so that is worked out from the
//! `info` that they have.

use crate::layout::Slots;
use crate::nir::{
    InstructionFacts, Shader, SlotUse, SystemValues, Usage, Variable, VariableMode, system_value,
    varying_slot,
};

/// The bits of one of `info`'s pairs of masks that are this variable's.
fn own_bits(variable: &Variable, slots: u64, patches: u32) -> u64 {
    let location = variable.data.location;
    let (mask, first) = match variable.data.patch && location >= varying_slot::PATCH0 {
        true => (patches.into(), location - varying_slot::PATCH0),
        false => (slots, location),
    };
    let own = mask.checked_shr(first as u32).unwrap_or(0);
    if !variable.data.compact {
        return own;
    }
    let elements = (0..16).fold(0, |all, slot| all | ((own >> slot & 1) * 15) << (4 * slot));
    u64::checked_shr(elements, variable.data.location_frac).unwrap_or(0)
}

pub(super) fn upgrade(shader: &mut Shader) {
    let mut info = shader.info;
    let handles = |variable: &Variable| {
        let kinds = [Slots::Samplers, Slots::Textures, Slots::Images];
        kinds.iter().map(|&kind| u64::from(variable.ty.measure(kind).0)).sum::<u64>()
    };
    let resources = VariableMode::UNIFORM | VariableMode::IMAGE;
    let counts_all = shader.variables_with(resources).map(handles).sum::<u64>()
        <= u64::from(info.num_textures) + u64::from(info.num_images);

    for variable in shader.variables.iter_mut().filter(|one| one.origin.has_instructions()) {
        let usage = variable.usage();
        variable.origin.is_unlisted =
            !counts_all && usage.is_empty() && variable.data.mode.intersects(resources);
        if !usage.intersects(Usage::READ | Usage::WRITTEN) {
            continue;
        }
        let own = |slots, patches| own_bits(variable, slots, patches);
        variable.origin.slots = match variable.data.mode {
            VariableMode::SYSTEM_VALUE => SlotUse { read: 1, ..SlotUse::NONE },
            VariableMode::SHADER_IN => SlotUse {
                read: own(info.inputs_read, info.patch_inputs_read),
                read_indirectly: own(
                    info.inputs_read_indirectly,
                    info.patch_inputs_read_indirectly,
                ),
                ..SlotUse::NONE
            },
            VariableMode::SHADER_OUT => SlotUse {
                read: own(info.outputs_read, info.patch_outputs_read),
                written: own(info.outputs_written, info.patch_outputs_written),
                read_indirectly: own(0, info.patch_outputs_read_indirectly),
                written_indirectly: own(
                    info.outputs_written_indirectly,
                    info.patch_outputs_written_indirectly,
                ),
            },
            _ => SlotUse::NONE,
        };
    }

    // No other system value is read without a variable.
    let asks_if_helper = info.system_values_read.contains(system_value::HELPER_INVOCATION);
    info.system_values_read = SystemValues::default();
    if asks_if_helper {
        info.system_values_read.insert(system_value::HELPER_INVOCATION);
    }
    shader.instructions = InstructionFacts::of(&info);
    shader.info.bound_subgroup_size();
    // Rust stored no size of the push constants.
    if shader.num_uniforms == 0 && shader.variables.iter().any(|one| one.origin.has_instructions())
    {
        shader.num_uniforms = shader.push_constant_size();
    }
}
