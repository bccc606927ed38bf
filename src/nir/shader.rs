//! A shader's interface.

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::locations::{Assigned, number_io_slots};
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
    /// A name for messages, which is `info.name` in C.
    pub name: Option<CString>,
    /// The application's name for the shader, which is `info.label` in C.
    pub label: Option<CString>,
    /// How many input slots there are, once locations are assigned.
    pub num_inputs: u32,
    /// How many output slots there are, once locations are assigned.
    pub num_outputs: u32,
    /// The size of the uniforms. In a shader from SPIR-V, it is the bytes of the push constants.
    pub num_uniforms: u32,
    /// The bytes of temporaries, once they are placed.
    pub scratch_size: u32,
    /// The bytes of global memory, once it is placed.
    pub global_mem_size: u32,
    /// The bytes of constant memory, once it is placed.
    pub constant_data_size: u32,
    pub(crate) instructions: super::InstructionFacts,
    /// C's `xfb_info`, if that is not what the variables declare, as after a capture list.
    pub(crate) listed_captures: Option<Option<crate::xfb::Info<'a>>>,
}

impl<'a> Shader<'a> {
    /// A shader with no variables.
    pub const fn new(stage: Stage) -> Self {
        Self {
            info: ShaderInfo::new(stage),
            variables: Vec::new(),
            name: None,
            label: None,
            num_inputs: 0,
            num_outputs: 0,
            num_uniforms: 0,
            scratch_size: 0,
            global_mem_size: 0,
            constant_data_size: 0,
            instructions: super::InstructionFacts::NONE,
            listed_captures: None,
        }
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
    /// gaps, and returns the number of slots, which also goes into `num_inputs` or `num_outputs`.
    /// On an error, nothing changes.
    pub fn assign_io_locations(&mut self, mode: VariableMode) -> Result<u32, LocationError> {
        let all = &self.variables;
        let chosen = (0..all.len()).filter(|&index| all[index].data.mode.intersects(mode));
        let (view, mut assigned) = (|index: usize| all[index].view(), Assigned::default());
        let slots = number_io_slots(chosen, view, self.info.stage, false, &mut assigned)?;
        for &(index, location) in assigned.iter() {
            self.variables[index].data.driver_location = location;
        }
        match mode {
            VariableMode::SHADER_IN => self.num_inputs = slots,
            VariableMode::SHADER_OUT => self.num_outputs = slots,
            _ => {}
        }
        Ok(slots)
    }
}
