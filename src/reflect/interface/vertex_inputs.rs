//! The attributes of a pipeline's vertex input state.

use super::generated::ATTRIBUTES;
use crate::layout::{Slots, count};
use crate::nir::io::{IndexedVariable, Leaf, Row};
use crate::nir::{Shader, Stage, Usage, VariableMode};
use crate::types::BaseType;

/// One input of a vertex shader. A matrix takes an attribute for each column, and an array for
/// each element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexInput {
    /// The variable's index among the shader's.
    pub variable: usize,
    /// The location of the first attribute.
    pub location: u32,
    /// The first component that the input takes from each attribute.
    pub component: u32,
    /// The `VkFormat` that feeds one attribute without conversion, or 0 for a struct.
    pub format: u32,
    /// The bytes that one attribute takes in that format.
    pub attribute_size: u32,
    /// How many attributes the input takes.
    pub attribute_count: u32,
    /// How many locations those take together. A `dvec3` or `dvec4` takes two.
    pub location_count: u32,
    /// What the entry point does with the input.
    pub usage: Usage,
}

/// The `VkFormat` with that many components of `base`.
pub(crate) fn vertex_format(base: BaseType, components: u32) -> Option<u32> {
    let (_, formats) = ATTRIBUTES.iter().find(|row| row.0 == base)?;
    formats.get((components as usize).checked_sub(1)?).copied()
}

/// The type and number of the components in each attribute that feeds `leaf`. An attribute starts
/// at component 0, whatever the input skips.
pub(crate) fn attribute_shape(leaf: Leaf) -> (BaseType, u32) {
    let ty = leaf.ty.without_arrays();
    let skipped = leaf.component >> u32::from(ty.base().is_64bit());
    (ty.base(), (count(skipped) + count(ty.rows())).0)
}

/// A vertex shader's inputs, used or not, in order of declaration. Other stages have none.
pub fn vertex_inputs<'s>(shader: &'s Shader) -> impl Iterator<Item = VertexInput> + Clone + 's {
    let variables = if shader.info.stage == Stage::Vertex { &shader.variables[..] } else { &[] };
    let variables = variables.iter().enumerate();
    let inputs = variables.filter(|(_, variable)| variable.data.mode == VariableMode::SHADER_IN);
    inputs.filter_map(|(index, input)| {
        let owner = IndexedVariable { index, variable: input.view() };
        let row = Row::of_variable(owner, Stage::Vertex);
        let shape = row.leaf_at_location().map(attribute_shape);
        let format = shape.and_then(|(base, components)| {
            Some((vertex_format(base, components)?, components * base.byte_size()))
        });
        let (format, attribute_size) = format.unwrap_or_default();
        Some(VertexInput {
            variable: index,
            location: row.location?,
            component: row.component,
            format,
            attribute_size,
            attribute_count: row.ty.measure(Slots::Vec4s { vertex_input: true, bindless: true }).0,
            location_count: row.ty.measure(Slots::ATTRIBUTES).0,
            usage: input.usage(),
        })
    })
}
