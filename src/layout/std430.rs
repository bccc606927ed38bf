//! OpenGL 4.6, section 7.6.2.2, "Standard Uniform Block Layout", as std430 amends it.

use super::{
    Alignment, BlockRule, Dimensions, Extent, Kept, Measure, Member, RecordKind, RecordLayouts,
    Shape,
};
use crate::abi::base_type::BaseType;

pub(super) const RULE: BlockRule = BlockRule {
    vector,
    #[cfg(not(in_mesa))]
    widest_vector: 4,
    // This is all that std430 amends: see std140.
    aggregate_alignment: Alignment::BYTE,
    pads_tail: true,
    #[cfg(not(in_mesa))]
    packs: false,
    #[cfg(not(in_mesa))]
    avoids_straddling: false,
    #[cfg(not(in_mesa))]
    relaxes_vectors: false,
};

/// Rules 1 to 3. They stop at four components; a longer vector gets the alignment that its size has.
#[inline]
fn vector(component: u32, components: u32) -> Extent {
    let aligned = match components {
        3 => 4,
        5 => 1,
        _ => components,
    };
    Extent::new(component * components, component * aligned)
}

#[derive(Clone, Copy)]
pub(crate) struct Std430 {
    pub(crate) row_major: bool,
}

impl Std430 {
    /// Mesa gives an 8-bit component four bytes, here and in std140.
    #[inline]
    pub(crate) fn component_size(base: BaseType) -> u32 {
        match base.byte_size() {
            1 => 4,
            size => size,
        }
    }
}

impl Measure for Std430 {
    type Value = Extent;

    #[inline]
    fn leaf(self, shape: Shape) -> Extent {
        RULE.leaf(shape, Self::component_size(shape.base), self.row_major)
    }

    fn array(self, value: Extent, _: Option<RecordKind>, dimensions: &Dimensions) -> Extent {
        RULE.array(value, dimensions.elements)
    }

    fn record(self, _: RecordKind, members: impl Iterator<Item = impl Member>) -> Extent {
        let extents = members.map(|member| {
            member.measure(Self { row_major: member.matrix_layout().is_row_major(self.row_major) })
        });
        RULE.record(extents.fold(Extent::NOTHING, Extent::then))
    }

    fn place(self, layouts: &RecordLayouts) -> &Kept<2> {
        &layouts.std430[usize::from(self.row_major)]
    }
}
