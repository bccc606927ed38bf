//! Strips a type of its explicit layout and its members' qualifiers.

use alloc::vec::Vec;

use super::Derived;
use super::rewrite::{Child, Rebuilt, Rewrite, apply, without_extent};
use crate::types::storage::Memo;
use crate::types::{Field, Type};
use crate::util::fallible::TryPush;

struct Bare;

impl<'a> Rewrite<'a> for Bare {
    fn leaf(&self, ty: Type<'a>, _: bool) -> Rebuilt<'a> {
        match ty.base().has_vectors() {
            true => Ok(without_extent(ty.cache().matrix(ty.base(), ty.rows(), ty.columns())?)),
            false => Ok(without_extent(ty)),
        }
    }

    fn array(&self, ty: Type<'a>, _: bool, element: Child<'a>) -> Rebuilt<'a> {
        Ok(without_extent(element.0.strided_array(ty.length(), 0)?))
    }

    /// A block becomes a struct, and its members' locations and offsets become 0, not -1.
    fn record(&self, ty: Type<'a>, _: bool, members: &[Child<'a>]) -> Rebuilt<'a> {
        let bare = |(field, &(ty, _)): (&Field<'a>, _)| Field::zeroed(ty, field.name);
        let fields = Vec::try_from_iter(ty.fields().iter().zip(members).map(bare))?;
        Ok(without_extent(ty.cache().aligned_structure(ty.thin_name(), &fields, false, 0)?))
    }

    fn memo(&self, _: bool) -> Option<Memo> {
        Some(Memo::Bare)
    }
}

impl<'a> Type<'a> {
    /// This type without offsets, strides, alignments or members' qualifiers.
    pub fn bare(self) -> Derived<'a> {
        match self.memo(Memo::Bare) {
            Some(known) => Ok(known),
            None if self.raw().is_builtin() => Ok(self),
            None => Ok(apply(&Bare, self, false)?.0),
        }
    }
}
