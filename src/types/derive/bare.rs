//! A type with no layout and no qualifiers.

use super::Derived;
use super::rewrite::{Child, Fields, Rebuilt, Rewrite};
use crate::types::storage::Memo;
use crate::types::{Field, Type};
use crate::util::fallible::TryPush;

struct Bare;

impl<'a> Rewrite<'a> for Bare {
    type Extra = ();

    #[inline]
    fn leaf(&self, ty: Type<'a>, _: bool) -> Rebuilt<'a, Self> {
        match ty.base().has_vectors() {
            true => Ok((ty.cache().matrix(ty.base(), ty.rows(), ty.columns())?, ())),
            false => Ok((ty, ())),
        }
    }

    fn array(&self, ty: Type<'a>, _: bool, element: Child<'a, Self>) -> Rebuilt<'a, Self> {
        Ok((element.0.array(ty.length())?, ()))
    }

    /// A block becomes a struct, and its members' locations and offsets become 0, not -1.
    fn record(&self, ty: Type<'a>, _: bool, members: &[Child<'a, Self>]) -> Rebuilt<'a, Self> {
        let bare = |(field, &(ty, ())): (&Field<'a>, _)| Field::zeroed(ty, field.name);
        let fields = Fields::try_from_iter(ty.fields().iter().zip(members).map(bare))?;
        Ok((ty.cache().aligned_structure(ty.thin_name(), &fields, false, 0)?, ()))
    }

    fn memo(&self, _: bool) -> Option<Memo> {
        Some(Memo::Bare)
    }
}

impl<'a> Type<'a> {
    /// This type without offsets, strides, alignments or members' qualifiers.
    #[inline]
    pub fn bare(self) -> Derived<'a> {
        match self.recall(Memo::Bare) {
            Some(known) => Ok(known),
            None if self.is_array() || self.is_record() => Ok(Bare.apply(self, false)?.0),
            None => Ok(Bare.leaf(self, false)?.0),
        }
    }
}
