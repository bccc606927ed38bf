//! Comparing types more loosely than by address.

use core::cmp::Ordering;

use super::field::IDENTIFYING_FLAGS;
use super::storage::Memo;
use super::{Field, Type};
use crate::abi::field_bits::PRECISION;
use crate::abi::type_bits::{INTERFACE_PACKING, INTERFACE_ROW_MAJOR, PACKED};

/// Which differences between two records count.
#[derive(Clone, Copy)]
pub(crate) struct Matching {
    pub(crate) name: bool,
    pub(crate) locations: bool,
    /// Without it, members' types are compared by [`Type::equals_without_precision`].
    pub(crate) precision: bool,
}

impl Matching {
    const ALL_BUT_PRECISION: Self = Self { name: true, locations: true, precision: false };

    /// `None` if the records differ in more than their members' types, and else whether those are
    /// the same too. It is out of line to keep its recursive callers' frames small.
    #[inline(never)]
    fn matches_shallowly(self, a: Type, b: Type) -> Option<bool> {
        const LAYOUT_FLAGS: u32 =
            INTERFACE_PACKING.mask() | INTERFACE_ROW_MAJOR.mask() | PACKED.mask();
        let header =
            |ty: Type| (ty.raw().length, ty.raw().flags() & LAYOUT_FLAGS, ty.explicit_alignment());
        if header(a) != header(b) || a.fields().len() != b.fields().len() {
            return None;
        }
        let flags = IDENTIFYING_FLAGS & if self.precision { !0 } else { !PRECISION.mask() };
        let mut has_same_types = true;
        for ((a_name, a), (b_name, b)) in a.named_fields().zip(b.named_fields()) {
            let location = if self.locations { a.location } else { b.location };
            if !(Field { location, ..*a }.is_qualified_like(b, flags) && a_name == b_name) {
                return None;
            }
            has_same_types &= a.ty == b.ty;
        }
        (!self.name || a.thin_name() == b.thin_name()).then_some(has_same_types)
    }
}

/// Records that matched are linked, as in a union-find, so that no pair is compared twice. The
/// links are in the records, so comparing allocates nothing and cannot fail.
impl<'a> Type<'a> {
    /// The root of this record's set. Each link goes to a lower address, so they form no cycle.
    fn representative(self) -> Self {
        let mut current = self;
        while let Some(next) = current.memo(Memo::Equivalent) {
            let Some(after) = next.memo(Memo::Equivalent) else { return next };
            current.set_memo(Memo::Equivalent, after);
            current = after;
        }
        current
    }

    fn link_equivalent(self, other: Self) {
        let (a, b) = (self.representative(), other.representative());
        match a.as_ptr().cmp(&b.as_ptr()) {
            Ordering::Greater => a.set_memo(Memo::Equivalent, b),
            Ordering::Less => b.set_memo(Memo::Equivalent, a),
            Ordering::Equal => {}
        }
    }

    /// Whether the types differ at most in their members' precision and their arrays' strides.
    pub fn equals_without_precision(self, other: Self) -> bool {
        let (mut a, mut b) = (self, other);
        while let (Some(x), Some(y)) = (a.array_element(), b.array_element()) {
            if a == b || a.length() != b.length() {
                break;
            }
            (a, b) = (x, y);
        }
        if a.representative() == b.representative() {
            return true;
        }
        let is_equivalent = a.is_record()
            && a.base() == b.base()
            && a.record_matches(b, Matching::ALL_BUT_PRECISION);
        if is_equivalent {
            a.link_equivalent(b);
        }
        is_equivalent
    }

    #[inline]
    pub(crate) fn record_matches(self, other: Self, matching: Matching) -> bool {
        let is_equivalent = |(a, b): (&Field<'a>, &Field<'a>)| {
            a.ty == b.ty || a.ty().equals_without_precision(b.ty())
        };
        self == other
            || matching.matches_shallowly(self, other).is_some_and(|has_same_types| {
                has_same_types
                    || !matching.precision
                        && self.fields().iter().zip(other.fields()).all(is_equivalent)
            })
    }
}
