//! Merges the push-constant blocks of several shaders into ranges.

use alloc::vec::Vec;

use super::merger::stage_flag;
use super::{Merger, ResourceRule};
use crate::reflect::interface::PushConstantRange;
use crate::reflect::link::LinkError;
use crate::util::fallible::{TryPush, try_sort_by_key};

/// The push constants of some stages, as a `VkPushConstantRange` has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageRange {
    /// The stages that use the range, as `VkShaderStageFlags`.
    pub stage_flags: u32,
    /// The first byte, which is a multiple of 4.
    pub offset: u32,
    /// How many bytes follow, which is a multiple of 4.
    pub size: u32,
}

impl StageRange {
    fn end(self) -> u32 {
        self.offset + self.size
    }

    fn union(self, other: Self) -> Self {
        let (offset, end) = (self.offset.min(other.offset), self.end().max(other.end()));
        Self { stage_flags: self.stage_flags | other.stage_flags, offset, size: end - offset }
    }
}

impl Merger<'_, '_> {
    /// In order of offset. Vulkan forbids a stage in two ranges (00292). Ranges that overlap are
    /// joined too, since `vkCmdPushConstants` could not fill either with one call (01795, 01796).
    pub(in crate::reflect) fn push_constant_ranges(
        &mut self,
    ) -> Result<Vec<StageRange>, LinkError> {
        let (mut blocks, mut by_stage) = (Vec::new(), Vec::<StageRange>::new());
        for source in self.sources()? {
            let block = PushConstantRange::of::<LinkError>(
                source.owner.index,
                source.owner.variable,
                self.budget,
            )?;
            let Some(PushConstantRange { offset, size: size @ 1.., .. }) = block else { continue };
            self.budget.charge(source.owner.variable.ty.without_arrays().fields().len())?;
            blocks.try_push(source)?;
            let range = StageRange { stage_flags: stage_flag(source.stage), offset, size };
            match by_stage.iter_mut().find(|earlier| earlier.stage_flags == range.stage_flags) {
                Some(earlier) => *earlier = earlier.union(range),
                None => by_stage.try_push(range)?,
            }
        }
        let subject = "the push-constant block";
        self.compare_blocks(ResourceRule::SamePushConstants, subject, blocks.iter().copied())?;

        try_sort_by_key(&mut by_stage, |range| range.offset)?;
        let mut ranges = Vec::<StageRange>::new();
        for range in by_stage {
            match ranges.last_mut().filter(|last| range.offset < last.end()) {
                Some(last) => *last = last.union(range),
                None => ranges.try_push(range)?,
            }
        }
        Ok(ranges)
    }
}
