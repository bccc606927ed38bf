//! OpenGL 4.6, section 7.6.2.2, "Standard Uniform Block Layout".

use super::{
    Alignment, BlockRule, Dimensions, Element, Extent, Measure, Member, MemberFold, RecordKind,
    RecordLayouts, Shape, Std430, std430,
};

/// Rules 4 and 9 round the alignment of arrays and structs up to a `vec4`'s.
pub(super) const RULE: BlockRule =
    BlockRule { aggregate_alignment: Alignment::VEC4, ..std430::RULE };

#[derive(Clone, Copy)]
pub(crate) struct Std140 {
    pub(crate) row_major: bool,
}

impl Measure for Std140 {
    type Value = Extent;

    #[inline]
    fn leaf(self, shape: Shape) -> Extent {
        RULE.leaf(shape, Std430::component_size(shape.base), self.row_major)
    }

    fn array(self, value: Extent, element: Element, dimensions: &Dimensions) -> Extent {
        // Rule 10: a struct brings its own padding.
        if element.is_record() {
            value.times(dimensions.elements)
        } else {
            RULE.array(value, dimensions.elements)
        }
    }

    fn stored(self, layouts: &RecordLayouts) -> Extent {
        layouts.std140[usize::from(self.row_major)].0
    }
}

/// In Mesa a runtime array adds to a record's alignment, but adds no padding to its size. So the
/// alignment of those is summed apart.
impl MemberFold for Std140 {
    type Sum = (Extent, Alignment);

    #[inline]
    fn add(self, sum: Self::Sum, _: RecordKind, member: &Member) -> Self::Sum {
        let row_major = member.matrix_layout.is_row_major(self.row_major);
        let extent = member.view.measure(Self { row_major });
        match member.view.dimensions.is_some_and(|dimensions| dimensions.is_unsized) {
            true => (sum.0, sum.1.max(extent.alignment)),
            false => (sum.0.then(extent), sum.1),
        }
    }

    fn finish(self, sum: Self::Sum, _: RecordKind) -> Self::Sum {
        (RULE.record(sum.0).aligned_to_at_least(sum.1), sum.1)
    }
}
