//! Mesa's layouts for memory that no API sees, such as scratch and shared memory. Array elements
//! are padded; structs are not.

use super::{Answers, Dimensions, Element, Extent, Measure, Member, RecordKind, Shape, Tally};
use crate::abi::base_type::BaseType;

#[derive(Clone, Copy)]
pub(crate) enum Natural {
    /// Components are packed, and aligned to their size.
    Bytes,
    /// The same, but no component is smaller than four bytes.
    Words,
    /// Each vector or column starts a 16-byte slot.
    Vec4s,
}

impl Natural {
    pub(super) const ALL: [Self; 3] = [Self::Bytes, Self::Words, Self::Vec4s];
}

impl Measure for Natural {
    type Value = Extent;

    #[inline(always)]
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

    #[inline(always)]
    fn array(self, value: Extent, _: Element, dimensions: &Dimensions) -> Extent {
        value.padded().times(dimensions.elements)
    }

    #[inline(always)]
    fn stored(self, answers: &Answers) -> Extent {
        answers.natural[self as usize]
    }
}

impl Tally for Natural {
    type Sum = Extent;
    const EMPTY: Self::Sum = Extent::new(0, 0);

    #[inline(always)]
    fn add(self, sum: Self::Sum, _: RecordKind, member: &Member) -> Self::Sum {
        sum.then(member.profile.measure(self))
    }
}
