//! The size that a type's own offsets and strides give it (ARB_gl_spirv, "BUFFER_DATA_SIZE").

use super::{Count, Dimensions, Kept, Measure, Member, RecordKind, RecordLayouts, Shape, count};
use crate::abi::base_type::BaseType;

/// The size up to the last byte that is used. A runtime array counts as one stride.
#[derive(Clone, Copy)]
pub(crate) struct ExplicitSize;

impl Measure for ExplicitSize {
    type Value = Count;

    #[inline]
    fn leaf(self, shape: Shape) -> Count {
        if shape.is_matrix() {
            let (components, vectors) = shape.vectors(shape.row_major);
            count(shape.stride) * count(vectors - 1) + count(components * shape.base.byte_size())
        } else if shape.base == BaseType::CooperativeMatrix || shape.base.is_yuv_standard() {
            count(0u32)
        } else {
            count(shape.rows * shape.base.byte_size())
        }
    }

    fn array(self, value: Count, _: Option<RecordKind>, dimensions: &Dimensions) -> Count {
        if dimensions.has_unsized { dimensions.span } else { dimensions.span + value }
    }

    /// Members may be declared in any order, so the furthest decides, not the last.
    fn record(self, _: RecordKind, members: impl Iterator<Item = impl Member>) -> Count {
        let ends = members.map(|member| count(member.offset().unwrap_or(0)) + member.measure(self));
        ends.fold(count(0u32), Count::max)
    }

    fn place(self, layouts: &RecordLayouts) -> &Kept<1> {
        &layouts.explicit_size
    }
}
