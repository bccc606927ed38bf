//! The push-constant ranges of a pipeline layout.

use crate::layout::ExplicitSize;
use crate::nir::{Shader, Usage, VariableMode, VariableRef};

/// The bytes that a push-constant block declares, as a `VkPushConstantRange` has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PushConstantRange {
    /// The variable's index among the shader's.
    pub variable: usize,
    /// Where the first member starts, rounded down to a multiple of 4.
    pub offset: u32,
    /// From there to the end of the last member, rounded up to a multiple of 4.
    pub size: u32,
    /// What the entry point does with the block.
    pub usage: Usage,
}

/// A range for each push-constant block. A valid entry point uses one at most.
pub fn push_constant_ranges<'s>(
    shader: &'s Shader,
) -> impl Iterator<Item = PushConstantRange> + Clone + 's {
    let variables = shader.variables.iter().enumerate();
    variables.filter_map(|(index, variable)| PushConstantRange::of(index, variable.view()))
}

impl PushConstantRange {
    pub(crate) fn of(index: usize, variable: VariableRef) -> Option<Self> {
        let is_block = variable.data.mode == VariableMode::MEM_PUSH_CONST;
        let block = is_block.then(|| variable.ty.without_arrays())?;
        let first = block.fields().iter().map(|field| field.offset().unwrap_or(0)).min();
        let (offset, end) =
            (first.unwrap_or(0) & !3, block.measure(ExplicitSize).0.saturating_add(3) & !3);
        let (size, usage) = (end.saturating_sub(offset), variable.origin.usage);
        Some(Self { variable: index, offset, size, usage })
    }
}
