//! The push-constant ranges of a pipeline layout.

#[cfg(feature = "spirv")]
use alloc::vec::Vec;

use crate::layout::ExplicitSize;
use crate::nir::{Shader, Usage, VariableMode, VariableRef};
use crate::reflect::block::{BlockError, BlockKind, BlockLayout, final_struct};
use crate::types::{Type, TypeError};
use crate::{Budget, OutOfMemory, OverBudget};
#[cfg(feature = "spirv")]
use crate::{spirv::Error, util::fallible::TryPush};

/// The bytes that a push-constant block declares, as a `VkPushConstantRange` has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PushConstantRange {
    /// The variable's index among the shader's.
    pub variable: usize,
    /// Where the first member starts, rounded down to a multiple of 4.
    pub offset: u32,
    /// From there to the end of the block's generated struct, which is a multiple of 4. That is the
    /// end of the last member, with its padding if it is a struct.
    pub size: u32,
    /// What the entry point does with the block.
    pub usage: Usage,
}

/// A range for each push-constant block. A valid entry point uses one at most. A size that cannot be
/// worked out, for lack of memory or within a default [`Budget`], is `u32::MAX`.
pub fn push_constant_ranges<'s>(
    shader: &'s Shader,
) -> impl Iterator<Item = PushConstantRange> + Clone + 's {
    shader.variables.iter().enumerate().filter_map(|(index, variable)| {
        let range = PushConstantRange::of_values(index, variable.view())?;
        let padded = range.padded::<BlockError>(variable.view().ty, &Budget::default());
        Some(padded.unwrap_or(PushConstantRange { size: u32::MAX, ..range }))
    })
}

/// [`push_constant_ranges`], for a caller that can fail.
#[cfg(feature = "spirv")]
pub(crate) fn try_push_constant_ranges(
    shader: &Shader,
    budget: &Budget,
) -> Result<Vec<PushConstantRange>, Error> {
    let mut ranges = Vec::new();
    for (index, variable) in shader.variables.iter().enumerate() {
        if let Some(range) = PushConstantRange::of::<Error>(index, variable.view(), budget)? {
            ranges.try_push(range)?;
        }
    }
    Ok(ranges)
}

impl PushConstantRange {
    /// The range of `variable`, if it is a push-constant block.
    pub(crate) fn of<E: From<OutOfMemory> + From<OverBudget>>(
        index: usize,
        variable: VariableRef,
        budget: &Budget,
    ) -> Result<Option<Self>, E> {
        Self::of_values(index, variable).map(|range| range.padded(variable.ty, budget)).transpose()
    }

    /// Adds the padding of a struct that ends the block. The host pushes its struct whole, and every
    /// byte that it pushes must be in a range (VUID-vkCmdPushConstants-offset-01795).
    fn padded<E: From<OutOfMemory> + From<OverBudget>>(
        self,
        block: Type,
        budget: &Budget,
    ) -> Result<Self, E> {
        if self.size == 0 || final_struct(block.without_arrays()).is_none() {
            return Ok(self);
        }
        let end = match BlockLayout::within(block, BlockKind::PushConstant, None, budget) {
            Ok(layout) => layout.padded_size,
            Err(BlockError::OverBudget(cause)) => return Err(cause.into()),
            Err(BlockError::Type(TypeError::OutOfMemory)) => return Err(OutOfMemory.into()),
            // A block that cannot be listed has no struct either.
            Err(_) => 0,
        };
        Ok(Self { size: end.saturating_sub(self.offset).max(self.size), ..self })
    }

    /// The range up to the block's last value.
    fn of_values(index: usize, variable: VariableRef) -> Option<Self> {
        let is_block = variable.data.mode == VariableMode::MEM_PUSH_CONST;
        let block = is_block.then(|| variable.ty.without_arrays())?;
        let first = block.fields().iter().map(|field| field.offset().unwrap_or(0)).min();
        let (offset, end) =
            (first.unwrap_or(0) & !3, block.measure(ExplicitSize).0.saturating_add(3) & !3);
        let (size, usage) = (end.saturating_sub(offset), variable.origin.usage);
        Some(Self { variable: index, offset, size, usage })
    }
}
