//! OpenCL C 3.0, section 6.3.5, "Alignment of Types".

use super::{
    Alignment, Answers, BlockRule, Dimensions, Element, Extent, Measure, Member, RecordKind, Shape,
};

pub(super) const RULE: BlockRule =
    BlockRule { vector, aggregate_alignment: Alignment::BYTE, pads_tail: true, packs: true };

/// What Mesa answers for a type that OpenCL does not have, such as a matrix or a block.
const FOREIGN: Extent = Extent::new(1, 1);

/// A vector is as large as the next power of two, and aligned to its size.
#[inline(always)]
fn vector(component: u32, components: u32) -> Extent {
    let size = component * components.next_power_of_two();
    Extent::new(size, size)
}

#[derive(Clone, Copy)]
pub(crate) struct OpenCl;

impl Measure for OpenCl {
    type Value = Extent;

    #[inline(always)]
    fn leaf(self, shape: Shape) -> Extent {
        if shape.base.is_value() && !shape.is_matrix() {
            vector(shape.base.byte_size(), shape.rows)
        } else {
            FOREIGN
        }
    }

    #[inline(always)]
    fn array(self, value: Extent, _: Element, dimensions: &Dimensions) -> Extent {
        RULE.array(value, dimensions.elements)
    }

    fn record(self, kind: RecordKind, members: &[Member]) -> Extent {
        let extents = members.iter().map(|member| member.profile.measure(self));
        match kind {
            RecordKind::Struct => RULE.record(extents.fold(Extent::NOTHING, Extent::then)),
            RecordKind::PackedStruct => {
                extents.map(Extent::unaligned).fold(Extent::NOTHING, Extent::then)
            }
            RecordKind::Interface => FOREIGN,
        }
    }

    #[inline(always)]
    fn stored(self, answers: &Answers) -> Extent {
        answers.opencl
    }
}
