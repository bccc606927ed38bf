//! Lays a type out by a specification's rule, ignoring the offsets and strides that it has.

use alloc::vec::Vec;

use super::rewrite::{Changed, Part, Rebuilt, Rewrite, apply, place_in_order};
use crate::OutOfMemory;
use crate::layout::{BlockRule, Extent, count};
use crate::types::sizes::checked;
use crate::types::{Explicit, Field, Layout, LayoutRule, Type, TypeError};
use crate::util::fallible::TryPush;

impl<'a> Rewrite<'a> for BlockRule {
    fn leaf(&self, Part { ty, extent }: &mut Part<'a>, row_major: bool) -> Changed {
        let shape = ty.require_size()?.shape();
        let row_major = if shape.stride == 0 { row_major } else { shape.row_major };
        let component = shape.base.byte_size();
        *extent = match ty.is_vector() {
            true => self.any_vector(component, shape.rows),
            false => self.leaf(shape, component, row_major),
        };
        *ty = if shape.is_matrix() {
            let stride = checked(self.matrix_stride(shape, component, row_major))?;
            ty.with_explicit(Explicit { stride, alignment: 0, row_major })?
        } else {
            ty.bare()?
        };
        Ok(())
    }

    fn array(&self, array: Type<'a>, part: &mut Part<'a>, _: bool) -> Changed {
        if let Some((scalar, length)) = array.long_vector() {
            *part = Part { ty: array, extent: self.any_vector(scalar.base().byte_size(), length) };
            return Ok(());
        }
        let stride = checked(self.element(part.extent).stride())?;
        part.ty = part.ty.strided_array(array.length(), stride)?;
        part.extent = self.array(part.extent, count(array.length()));
        Ok(())
    }

    fn record(
        &self,
        record: Type<'a>,
        fields: &mut [Field<'a>],
        members: &[Part<'a>],
        _: bool,
    ) -> Rebuilt<'a> {
        let append = |earlier, member, ty: Type| self.append(earlier, member, ty.shape());
        let extent = place_in_order(fields, members, self.packs && record.is_packed(), append)?;
        let ty = record.with_fields(fields, record.is_packed(), 0)?;
        Ok(Part { ty, extent: self.record(extent) })
    }
}

impl<'a> Type<'a> {
    /// The same type with every offset and stride set by `rule`, whatever it declared.
    ///
    /// A matrix that has a stride keeps its order. Others follow their members' qualifiers, and
    /// then `row_major`. A runtime array takes no room.
    pub fn lay_out(self, rule: LayoutRule, row_major: bool) -> Result<(Self, Layout), TypeError> {
        let Part { ty, extent } = apply(rule.definition(), self, row_major)?;
        Ok((ty, Layout::new(extent)?))
    }

    /// Whether its offsets and strides are exactly those that `rule` gives.
    pub fn follows(self, rule: LayoutRule) -> bool {
        self.try_follows(rule).unwrap_or(false)
    }

    /// [`follows`](Self::follows), for a caller that must not take a lack of memory for a no.
    pub(crate) fn try_follows(self, rule: LayoutRule) -> Result<bool, OutOfMemory> {
        Ok(self.extent_under(rule)?.is_some())
    }

    /// Whether `rule` could give a block its layout, with `layout(offset = N)` on its members.
    pub fn follows_with_offsets(self, rule: LayoutRule) -> bool {
        self.try_follows_with_offsets(rule).unwrap_or(false)
    }

    /// The same, for a caller that must not take a lack of memory for a no.
    pub(crate) fn try_follows_with_offsets(self, rule: LayoutRule) -> Result<bool, OutOfMemory> {
        let (mut fields, mut end) = (Vec::try_from_iter(self.fields())?, count(0u32));
        fields.sort_unstable_by_key(|field| (field.offset, field.ty().explicit_span(false)));
        for field in fields {
            let (Some(extent), Ok(offset)) =
                (field.ty().extent_under(rule)?, u32::try_from(field.offset))
            else {
                return Ok(false);
            };
            let (placed, all) =
                rule.definition().append(Extent::new(offset, 1), extent, field.ty().shape());
            if placed.0 != offset || placed < end {
                return Ok(false);
            }
            end = all.size;
        }
        Ok(self.is_record())
    }

    /// Its size and alignment under `rule`, if it follows that.
    fn extent_under(self, rule: LayoutRule) -> Result<Option<Extent>, OutOfMemory> {
        match apply(rule.definition(), self, false) {
            Ok(Part { ty, extent }) if ty == self && checked(extent.size).is_ok() => {
                Ok(Some(extent))
            }
            Err(TypeError::OutOfMemory) => Err(OutOfMemory),
            _ => Ok(None),
        }
    }
}
