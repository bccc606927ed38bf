//! Comparing types more loosely than by address.

use crate::util::Table;

use super::field::{IDENTIFYING_FLAGS, PRECISION};
use super::{Field, Type};
use crate::util::fallible::TryPush;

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

    /// Compares all but the members' types.
    #[inline(never)]
    fn outlines(self, a: Type, b: Type) -> bool {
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
        let qualifiers = |field: &Field| {
            let location = if self.locations { field.location } else { 0 };
            Field { location, ..*field }.qualifiers(flags)
        };
        let same = |(a, b): (&Field, &Field)| {
            qualifiers(a) == qualifiers(b) && a.thin_name() == b.thin_name()
        };
        header(a) == header(b)
            && a.fields().len() == b.fields().len()
            && (!self.name || a.thin_name() == b.thin_name())
            && a.fields().iter().zip(b.fields()).all(same)
    }
}

/// Remembers the pairs that matched, so that a record met many times is compared once.
#[derive(Default)]
struct Comparison<'a> {
    matched: Table<(Type<'a>, Type<'a>), ()>,
}

impl<'a> Comparison<'a> {
    fn types(&mut self, mut a: Type<'a>, mut b: Type<'a>) -> bool {
        while let (Some(x), Some(y)) = (a.array_element(), b.array_element()) {
            if a == b || a.length() != b.length() {
                break;
            }
            (a, b) = (x, y);
        }
        a == b
            || a.is_record()
                && a.base() == b.base()
                && (self.has_matched(a, b)
                    || Matching::ALL_BUT_PRECISION.outlines(a, b)
                        && self.members(a, b)
                        && self.note(a, b))
    }

    #[inline(always)]
    fn members(&mut self, a: Type<'a>, b: Type<'a>) -> bool {
        a.fields().iter().zip(b.fields()).all(|(a, b)| self.types(a.ty(), b.ty()))
    }

    #[inline(never)]
    fn has_matched(&self, a: Type<'a>, b: Type<'a>) -> bool {
        self.matched.contains_key(&(a, b))
    }

    /// Without memory for the note, the answer is still right.
    #[inline(never)]
    fn note(&mut self, a: Type<'a>, b: Type<'a>) -> bool {
        let _ = self.matched.try_push(((a, b), ()));
        true
    }
}

impl<'a> Type<'a> {
    /// Whether the types differ at most in their members' precision and their arrays' strides.
    pub fn equals_without_precision(self, other: Self) -> bool {
        self == other || Comparison::default().types(self, other)
    }

    pub(crate) fn record_matches(self, other: Self, matching: Matching) -> bool {
        matching.outlines(self, other)
            && match matching.precision {
                true => self.fields().iter().zip(other.fields()).all(|(a, b)| a.ty == b.ty),
                false => Comparison::default().members(self, other),
            }
    }
}
