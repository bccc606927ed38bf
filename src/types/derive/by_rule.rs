//! Lays a type out by a specification's rule, ignoring the offsets and strides that it has.

use alloc::vec::Vec;

use super::rewrite::{Child, Rebuilt, Rewrite, apply, place_in_order};
use crate::OutOfMemory;
use crate::layout::{BlockRule, Extent, count};
use crate::types::sizes::checked;
use crate::types::{Explicit, Layout, LayoutRule, Type, TypeError};
use crate::util::fallible::TryPush;

impl<'a> Rewrite<'a> for BlockRule {
    fn leaf(&self, ty: Type<'a>, row_major: bool) -> Rebuilt<'a> {
        let shape = ty.require_size()?.shape();
        let row_major = if shape.stride == 0 { row_major } else { shape.row_major };
        let component = shape.base.byte_size();
        if ty.is_vector() {
            return Ok((ty.bare()?, self.any_vector(component, shape.rows)));
        }
        let extent = self.leaf(shape, component, row_major);
        if !shape.is_matrix() {
            return Ok((ty.bare()?, extent));
        }
        let stride = checked(self.matrix_stride(shape, component, row_major))?;
        Ok((ty.with_explicit(Explicit { stride, alignment: 0, row_major })?, extent))
    }

    fn array(&self, ty: Type<'a>, _: bool, element: Child<'a>) -> Rebuilt<'a> {
        if let Some((scalar, length)) = ty.long_vector() {
            return Ok((ty, self.any_vector(scalar.base().byte_size(), length)));
        }
        let (element, extent) = element;
        let array = element.strided_array(ty.length(), checked(self.element(extent).stride())?)?;
        Ok((array, self.array(extent, count(ty.length()))))
    }

    fn record(&self, ty: Type<'a>, _: bool, members: &[Child<'a>]) -> Rebuilt<'a> {
        let append = |earlier, member, ty: Type| self.append(earlier, member, ty.shape());
        let (fields, extent) = place_in_order(ty, members, self.packs && ty.is_packed(), append)?;
        Ok((ty.with_fields(&fields, ty.is_packed(), 0)?, self.record(extent)))
    }
}

impl<'a> Type<'a> {
    /// The same type with every offset and stride set by `rule`, whatever it declared.
    ///
    /// A matrix that has a stride keeps its order. Others follow their members' qualifiers, and
    /// then `row_major`. A runtime array takes no room.
    pub fn lay_out(self, rule: LayoutRule, row_major: bool) -> Result<(Self, Layout), TypeError> {
        let (ty, extent) = apply(rule.definition(), self, row_major)?;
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
            Ok((ty, extent)) if ty == self && checked(extent.size).is_ok() => Ok(Some(extent)),
            Err(TypeError::OutOfMemory) => Err(OutOfMemory),
            _ => Ok(None),
        }
    }
}
