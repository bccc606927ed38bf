//! Mesa's layouts for memory that no API sees, such as scratch and shared memory. Array elements
//! are padded; structs are not.

use super::{Dimensions, Extent, Kept, Measure, Member, RecordKind, RecordLayouts, Shape};
use crate::abi::base_type::BaseType;

#[derive(Clone, Copy)]
pub(crate) enum Natural {
    /// Components are packed, and aligned to their size.
    Bytes,
    /// Components are packed, and each takes at least four bytes.
    Words,
    /// Each vector or column starts a 16-byte slot.
    Vec4s,
}

impl Natural {
    pub(super) const KINDS: usize = Self::Vec4s as usize + 1;
}

impl Measure for Natural {
    type Value = Extent;

    #[inline]
    fn leaf(self, shape: Shape) -> Extent {
        if !shape.base.is_value() || shape.base == BaseType::CooperativeMatrix {
            return Extent::NOTHING;
        }
        let packed = |component| Extent::new(component * shape.components(), component);
        let component = shape.base.byte_size();
        match self {
            Self::Bytes => packed(component),
            Self::Words => packed(component.max(4)),
            Self::Vec4s => Extent::new(16 * (shape.columns - 1) + component * shape.rows, 16),
        }
    }

    fn array(self, value: Extent, _: Option<RecordKind>, dimensions: &Dimensions) -> Extent {
        value.padded().times(dimensions.elements)
    }

    /// Mesa gives an empty struct no alignment at all.
    fn record(self, _: RecordKind, members: impl Iterator<Item = impl Member>) -> Extent {
        members.map(|member| member.measure(self)).fold(Extent::default(), Extent::then)
    }

    fn place(self, layouts: &RecordLayouts) -> &Kept<2> {
        &layouts.natural[self as usize]
    }
}
