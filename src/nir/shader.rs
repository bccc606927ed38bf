//! A shader's interface.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::locations::{IoLocations, io_order};
use super::{LocationError, ShaderInfo, Stage, Variable, VariableData, VariableMode};
use crate::types::{BaseType, Type};

/// A shader's variables, with no instructions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shader<'a> {
    /// What is known of the shader as a whole.
    pub info: ShaderInfo,
    /// In order of declaration.
    pub variables: Vec<Variable<'a>>,
}

impl<'a> Shader<'a> {
    /// A shader with no variables.
    pub const fn new(stage: Stage) -> Self {
        Self { info: ShaderInfo::new(stage), variables: Vec::new() }
    }

    /// Adds a variable, whose qualifiers the caller then sets. It has no location yet.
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

    /// Numbers the inputs or the outputs in `driver_location`, in order of location and without
    /// gaps, and gives the number of slots. A refusal changes nothing.
    pub fn assign_io_locations(&mut self, mode: VariableMode) -> Result<u32, LocationError> {
        let has_mode = |variable: &&mut Variable| variable.data.mode.intersects(mode);
        let mut sorted: Vec<_> = self.variables.iter_mut().filter(has_mode).collect();
        sorted.sort_by_key(|variable| io_order(&variable.data));
        let mut locations = IoLocations::new(self.info.stage, false);
        let assigned = sorted.iter().map(|variable| locations.assign(variable.view()));
        let assigned = assigned.collect::<Result<Vec<_>, _>>()?;
        for (variable, location) in sorted.into_iter().zip(assigned) {
            variable.data.driver_location = location;
        }
        Ok(locations.size())
    }
}
