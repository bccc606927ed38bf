//! Strips a type of its explicit layout and its members' qualifiers.

use super::Derived;
use super::rewrite::{Changed, Part, Rebuilt, Rewrite, apply};
use crate::types::storage::Memo;
use crate::types::{Field, Type};

struct Bare;

impl<'a> Rewrite<'a> for Bare {
    fn leaf(&self, Part { ty, .. }: &mut Part<'a>, _: bool) -> Changed {
        if ty.base().has_vectors() {
            *ty = ty.cache().matrix(ty.base(), ty.rows(), ty.columns())?;
        }
        Ok(())
    }

    fn array(&self, array: Type<'a>, part: &mut Part<'a>, _: bool) -> Changed {
        part.ty = part.ty.strided_array(array.length(), 0)?;
        Ok(())
    }

    /// A block becomes a struct, and its members' locations and offsets become 0, not -1.
    fn record(
        &self,
        record: Type<'a>,
        fields: &mut [Field<'a>],
        _: &[Part<'a>],
        _: bool,
    ) -> Rebuilt<'a> {
        fields.iter_mut().for_each(|field| *field = Field::zeroed(field.ty(), field.name));
        Ok(record.bare_structure(fields)?.into())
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
            None => Ok(apply(&Bare, self, false)?.ty),
        }
    }
}
