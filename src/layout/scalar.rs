//! Vulkan, "Offset and Stride Assignment": scalar alignment.
//!
//! Nothing is padded at its end, so a member can sit in what std430 would leave empty. Transform
//! feedback flattens an output in the same way (GLSL 4.60, section 4.4.2.1).

use super::{
    Alignment, BlockRule, Dimensions, Element, Extent, Measure, Member, MemberFold, RecordKind,
    RecordLayouts, Shape,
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

    fn array(self, value: Extent, _: Element, dimensions: &Dimensions) -> Extent {
        RULE.array(value, dimensions.elements)
    }

    fn stored(self, layouts: &RecordLayouts) -> Extent {
        layouts.scalar
    }
}

impl MemberFold for Scalar {
    type Sum = Extent;

    #[inline]
    fn add(self, sum: Self::Sum, _: RecordKind, member: &Member) -> Self::Sum {
        sum.then(member.view.measure(self))
    }
}
