//! OpenCL C 3.0, section 6.3.5, "Alignment of Types".

use super::{
    Alignment, BlockRule, Dimensions, Extent, Kept, Measure, Member, RecordKind, RecordLayouts,
    Shape,
};

pub(super) const RULE: BlockRule = BlockRule {
    vector,
    #[cfg(not(in_mesa))]
    widest_vector: 16,
    // Section 6.3.5 aligns a struct or an array to no more than its parts.
    aggregate_alignment: Alignment::BYTE,
    pads_tail: true,
    #[cfg(not(in_mesa))]
    packs: true,
    #[cfg(not(in_mesa))]
    avoids_straddling: false,
    #[cfg(not(in_mesa))]
    relaxes_vectors: false,
};

/// What Mesa answers for a type that OpenCL does not have, such as a matrix or a block.
const FOREIGN: Extent = Extent::new(1, 1);

/// A vector is as large as the next power of two, and aligned to its size.
#[inline]
fn vector(component: u32, components: u32) -> Extent {
    let size = component * components.next_power_of_two();
    Extent::new(size, size)
}

#[derive(Clone, Copy)]
pub(crate) struct OpenCl;

impl Measure for OpenCl {
    type Value = Extent;

    #[inline]
    fn leaf(self, shape: Shape) -> Extent {
        if shape.base.is_value() && !shape.is_matrix() {
            vector(shape.base.byte_size(), shape.rows)
        } else {
            FOREIGN
        }
    }

    fn array(self, value: Extent, _: Option<RecordKind>, dimensions: &Dimensions) -> Extent {
        RULE.array(value, dimensions.elements)
    }

    fn record(self, kind: RecordKind, members: impl Iterator<Item = impl Member>) -> Extent {
        if kind == RecordKind::Interface {
            return FOREIGN;
        }
        let extents = members.map(|member| member.measure(self));
        let packed = |extent: Extent| match kind {
            RecordKind::PackedStruct => extent.unaligned(),
            _ => extent,
        };
        RULE.record(extents.map(packed).fold(Extent::NOTHING, Extent::then))
    }

    fn place(self, layouts: &RecordLayouts) -> &Kept<2> {
        &layouts.opencl
    }
}
