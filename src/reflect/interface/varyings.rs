//! Where a stage's inputs and outputs lie.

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
    /// The number of its `BuiltIn` in SPIR-V.
    pub builtin: Option<u32>,
}

/// The inputs, outputs or system values that have one of `modes`, in order of declaration.
pub fn varyings<'s>(
    shader: &'s Shader,
    modes: VariableMode,
) -> impl Iterator<Item = Varying> + Clone + 's {
    let variables = shader.variables.iter().enumerate();
    variables.filter(move |(_, one)| one.data.mode.intersects(modes)).map(|(index, variable)| {
        let own = variable.origin.block.and(variable.members.first()).and_then(|own| own.builtin);
        let builtin = variable.origin.variable.builtin.or(own);
        let location =
            variable.view().first_location(shader.info.stage).filter(|_| builtin.is_none());
        // A cull distance has been moved in behind the clip distances, which the shader did not write.
        let component = if builtin.is_some() { 0 } else { variable.data.location_frac };
        Varying { variable: index, location, component, builtin }
    })
}
