//! Comparing types more loosely than by address.

use core::cmp::Ordering;

use super::field::IDENTIFYING_FLAGS;
use super::storage::Memo;
use super::{Field, Type};
use crate::abi::field_bits::PRECISION;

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

    /// Compares all but the members' types. It is out of line to keep its recursive callers' frames small.
    #[inline(never)]
    fn matches_shallowly(self, a: Type, b: Type) -> bool {
        let header = |ty: Type| {
            (
                ty.raw().length,
                ty.packing(),
                ty.is_row_major(),
                ty.explicit_alignment(),
                ty.is_packed(),
            )
        };
        let flags = IDENTIFYING_FLAGS & if self.precision { !0 } else { !PRECISION.mask() };
        let same = |(a, b): (&Field, &Field)| {
            let location = if self.locations { a.location } else { b.location };
            Field { location, ..*a }.is_qualified_like(b, flags) && a.thin_name() == b.thin_name()
        };
        header(a) == header(b)
            && a.fields().len() == b.fields().len()
            && (!self.name || a.thin_name() == b.thin_name())
            && a.fields().iter().zip(b.fields()).all(same)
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

    pub(crate) fn record_matches(self, other: Self, matching: Matching) -> bool {
        if self == other {
            return true;
        }
        if !matching.matches_shallowly(self, other) {
            return false;
        }
        for (a, b) in self.fields().iter().zip(other.fields()) {
            if a.ty != b.ty && (matching.precision || !a.ty().equals_without_precision(b.ty())) {
                return false;
            }
        }
        true
    }
}
