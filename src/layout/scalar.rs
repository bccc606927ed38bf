//! Vulkan, "Offset and Stride Assignment": scalar alignment.
//!
//! Nothing is padded at its end, so a member can sit in what std430 would leave empty. Transform
//! feedback flattens an output in the same way (GLSL 4.60, section 4.4.2.1).

use super::{
    Alignment, BlockRule, Dimensions, Extent, Kept, Measure, Member, RecordKind, RecordLayouts,
    Shape,
};

pub(super) const RULE: BlockRule = BlockRule {
    vector: |component, components| Extent::new(component * components, component),
    widest_vector: 4,
    aggregate_alignment: Alignment::BYTE,
    pads_tail: false,
    packs: false,
    avoids_straddling: false,
    relaxes_vectors: false,
};

/// A matrix takes the same room either way round, so this needs no `row_major`.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Measure for Scalar {
    type Value = Extent;

    #[inline]
    fn leaf(self, shape: Shape) -> Extent {
        RULE.leaf(shape, shape.base.byte_size(), false)
    }

    fn array(self, value: Extent, _: Option<RecordKind>, dimensions: &Dimensions) -> Extent {
        RULE.array(value, dimensions.elements)
    }

    fn record(self, _: RecordKind, members: impl Iterator<Item = impl Member>) -> Extent {
        members.map(|member| member.measure(self)).fold(Extent::NOTHING, Extent::then)
    }

    fn place(self, layouts: &RecordLayouts) -> &Kept<2> {
        &layouts.scalar
    }
}
