//! Where a stage's inputs and outputs lie.

use crate::nir::io::{IndexedVariable, Row};
use crate::nir::{Shader, VariableMode};

/// The place of one input or output, as the shader writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Varying {
    /// The variable's index among the shader's.
    pub variable: usize,
    /// The location of the variable, or of a block's first member. A built-in has none.
    pub location: Option<u32>,
    /// The first component at that location.
    pub component: u32,
}

/// The inputs, outputs or system values that have one of `modes`, in order of declaration.
pub fn varyings<'s>(shader: &'s Shader, modes: VariableMode) -> impl Iterator<Item = Varying> + 's {
    let variables = shader.variables.iter().enumerate();
    variables.filter(move |(_, one)| one.data.mode.intersects(modes)).map(|(index, variable)| {
        let owner = IndexedVariable { index, variable: variable.view() };
        let Row { location, component, .. } = Row::of_variable(owner, shader.info.stage);
        Varying { variable: index, location, component }
    })
}
