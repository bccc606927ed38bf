//! A shader's interface.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::locations::number_io_slots;
use super::{LocationError, ShaderInfo, Stage, Variable, VariableData, VariableMode};
use crate::types::{BaseType, Type};

/// A shader's variables, with no instructions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shader<'a> {
    /// What is known of the shader as a whole.
    pub info: ShaderInfo,
    /// The shader's variables, in order of declaration.
    pub variables: Vec<Variable<'a>>,
}

impl<'a> Shader<'a> {
    /// A shader with no variables.
    pub const fn new(stage: Stage) -> Self {
        Self { info: ShaderInfo::new(stage), variables: Vec::new() }
    }

    /// Adds a variable, whose qualifiers the caller then sets. It has no location yet.
    #[allow(clippy::disallowed_methods, reason = "only Rust programs call it")]
    pub fn declare(&mut self, mode: VariableMode, ty: Type<'a>, name: &CStr) -> &mut Variable<'a> {
        let data = VariableData { location: -1, ..VariableData::new(mode, self.info.stage) };
        let interface_type =
            Some(ty.without_arrays()).filter(|inner| inner.base() == BaseType::Interface);
        let index = self.variables.len();
        self.variables
            .push(Variable { interface_type, ..Variable::new(ty, Some(name.into()), data) });
        &mut self.variables[index]
    }

    /// The variables that have one of `modes`.
    pub fn variables_with(&self, modes: VariableMode) -> impl Iterator<Item = &Variable<'a>> {
        self.variables.iter().filter(move |variable| variable.data.mode.intersects(modes))
    }

    /// Removes the variables with one of `modes` that the entry point does not use and that
    /// `can_remove` allows, as `nir_remove_dead_variables` does. Returns whether there were any.
    /// A variable that the program declared itself stays.
    pub fn remove_dead_variables(
        &mut self,
        modes: VariableMode,
        mut can_remove: impl FnMut(&Variable<'a>) -> bool,
    ) -> bool {
        let count = self.variables.len();
        self.variables.retain(|variable| {
            !(variable.data.mode.intersects(modes)
                && can_remove(variable)
                && variable.view().is_dead())
        });
        self.variables.len() < count
    }

    /// Numbers the inputs or the outputs in `driver_location`, in order of location and without
    /// gaps, and returns the number of slots. On an error, nothing changes.
    pub fn assign_io_locations(&mut self, mode: VariableMode) -> Result<u32, LocationError> {
        let views = self.variables.iter().map(Variable::view).enumerate();
        let chosen = views.filter(|(_, variable)| variable.data.mode.intersects(mode));
        let (assigned, slots) = number_io_slots(chosen, self.info.stage, false)?;
        for (index, location) in assigned {
            self.variables[index].data.driver_location = location;
        }
        Ok(slots)
    }
}
