//! Which inputs and outputs the neighbouring stage has no use for, by Mesa's rules.

use super::gather_info::bit_run;
use super::{Stage, VariableMode, VariableRef, varying_slot};
use crate::layout::Slots;

/// For each of a slot's four components, a bit for each slot in which it is in use.
#[derive(Clone, Copy, Default)]
pub(crate) struct ComponentMasks {
    pub(crate) slots: [u64; 4],
    /// From `VARYING_SLOT_PATCH0`.
    pub(crate) patches: [u64; 4],
}

/// The components that a variable takes in each of its slots, and those slots. A built-in that is
/// per patch has none.
fn footprint(variable: VariableRef, stage: Stage) -> (core::ops::Range<usize>, u64) {
    let (data, element) = (variable.data, variable.ty.without_arrays());
    let width = if element.is_record() { 4 } else { element.rows() };
    let [start, end] = [0, width].map(|by| data.location_frac.saturating_add(by).min(4) as usize);
    let first = data.location.saturating_sub(if data.patch { varying_slot::PATCH0 } else { 0 });
    let slots = data.unarrayed(variable.ty, stage).measure(Slots::ATTRIBUTES).0;
    (start..end, bit_run(first as u32, slots))
}

impl ComponentMasks {
    /// What the variables of one stage cover.
    pub(crate) fn of<'v, 'a: 'v>(
        variables: impl Iterator<Item = VariableRef<'v, 'a>>,
        stage: Stage,
    ) -> Self {
        let mut masks = Self::default();
        masks.add(variables, stage);
        masks
    }

    fn add<'v, 'a: 'v>(&mut self, all: impl Iterator<Item = VariableRef<'v, 'a>>, stage: Stage) {
        for variable in all {
            let (components, slots) = footprint(variable, stage);
            let masks = if variable.data.patch { &mut self.patches } else { &mut self.slots };
            masks[components].iter_mut().for_each(|mask| *mask |= slots);
        }
    }

    /// Adds the outputs that their own shader reads back, which it therefore needs.
    pub(crate) fn add_outputs_read<'v, 'a: 'v>(
        &mut self,
        variables: impl Iterator<Item = VariableRef<'v, 'a>>,
        stage: Stage,
    ) {
        let is_read = |variable: &VariableRef| {
            variable.data.mode == VariableMode::SHADER_OUT && variable.origin.slots.read != 0
        };
        self.add(variables.filter(is_read), stage);
    }

    /// Whether an input or output can go, if these are the components that are needed.
    pub(crate) fn can_remove(&self, variable: VariableRef, stage: Stage) -> bool {
        let data = variable.data;
        // Hardware may consume a built-in, but not the primitive id of a mesh shader.
        let is_builtin = (0..varying_slot::VAR0).contains(&data.location)
            && (stage, data.location) != (Stage::Mesh, varying_slot::PRIMITIVE_ID);
        if is_builtin || data.always_active_io || data.explicit_xfb_buffer {
            return false;
        }
        let (components, slots) = footprint(variable, stage);
        let masks = if data.patch { &self.patches } else { &self.slots };
        masks[components].iter().all(|mask| mask & slots == 0)
    }
}
