//! What Mesa's first passes add to a shader that it has read.

use crate::nir::{Declaration, Shader, Stage, VariableMode, varying_slot};

/// Cull distances go on in the slots of the clip distances.
pub(super) fn merge_distances(shader: &mut Shader) {
    let stage = shader.info.stage;
    for mode in [VariableMode::SHADER_IN, VariableMode::SHADER_OUT] {
        let mut clip_length = 0;
        for slot in [varying_slot::CLIP_DIST0, varying_slot::CULL_DIST0] {
            let found = shader.variables.iter_mut().rfind(|variable| {
                variable.data.compact
                    && variable.data.mode == mode
                    && variable.data.location == slot
            });
            let Some(variable) =
                found.filter(|_| stage != Stage::Vertex || mode != VariableMode::SHADER_IN)
            else {
                continue;
            };
            let data = &mut variable.data;
            data.how_declared = Declaration::Hidden as u32;
            if slot == varying_slot::CLIP_DIST0 {
                clip_length = data.unarrayed(variable.ty, stage).length();
            } else {
                data.location = varying_slot::CLIP_DIST0.saturating_add_unsigned(clip_length / 4);
                data.location_frac = clip_length % 4;
            }
        }
    }
}

/// Mesa fills these in from the instructions. Here every declared slot counts as used.
pub(super) fn summarise(shader: &mut Shader) {
    let info = &mut shader.info;
    for variable in &shader.variables {
        let data = &variable.data;
        let used = match data.mode {
            VariableMode::SHADER_IN => &mut info.inputs_read,
            VariableMode::SHADER_OUT => &mut info.outputs_written,
            _ => continue,
        };
        let slots = data.slots(data.unarrayed(variable.ty, info.stage)).0;
        let run = u64::MAX.checked_shr(u64::BITS.saturating_sub(slots)).unwrap_or(0);
        *used |= run.checked_shl(data.location as u32).unwrap_or(0);

        if data.mode == VariableMode::SHADER_OUT && data.explicit_xfb_buffer {
            let buffers = variable.interface_type.filter(|&block| block != variable.ty);
            let buffers = buffers.map_or(1, |_| variable.ty.array_elements().0);
            for stride in
                info.xfb_stride.iter_mut().skip(data.xfb.buffer as usize).take(buffers as usize)
            {
                *stride = (data.xfb.stride / 4).max(*stride);
            }
        }
    }
}
