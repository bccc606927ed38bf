//! OpenGL 4.6, section 7.6.2.2, "Standard Uniform Block Layout".

use super::{
    Alignment, BlockRule, Dimensions, Extent, Kept, Measure, Member, RecordKind, RecordLayouts,
    Shape, Std430, std430,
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

    fn array(self, value: Extent, element: Option<RecordKind>, dimensions: &Dimensions) -> Extent {
        // Rule 10: a struct brings its own padding.
        if element.is_some() {
            value.times(dimensions.elements)
        } else {
            RULE.array(value, dimensions.elements)
        }
    }

    /// In Mesa a runtime array adds to a record's alignment, but adds no padding to its size.
    fn record(self, _: RecordKind, members: impl Iterator<Item = impl Member>) -> Extent {
        let (mut sized, mut runtime_alignment) = (Extent::NOTHING, Alignment::BYTE);
        for member in members {
            let row_major = member.matrix_layout().is_row_major(self.row_major);
            let extent = member.measure(Self { row_major });
            match member.is_runtime_array() {
                true => runtime_alignment = runtime_alignment.max(extent.alignment),
                false => sized = sized.then(extent),
            }
        }
        RULE.record(sized).aligned_to_at_least(runtime_alignment)
    }

    fn place(self, layouts: &RecordLayouts) -> &Kept<2> {
        &layouts.std140[usize::from(self.row_major)]
    }
}
