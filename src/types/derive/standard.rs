//! Mesa's explicit std140 and std430 types, in which a member keeps the offset that it declares.

use super::Derived;
use super::rewrite::{Changed, Part, Rebuilt, Rewrite, apply, place};
use crate::layout::{Alignment, Extent, Std140, Std430, count};
use crate::types::sizes::checked;
use crate::types::storage::Memo;
use crate::types::{Explicit, Field, Type, TypeError};

#[derive(Clone, Copy)]
enum Standard {
    Std140,
    Std430,
}

impl Standard {
    fn extent(self, ty: Type, row_major: bool) -> Extent {
        match self {
            Self::Std140 => ty.measure(Std140 { row_major }),
            Self::Std430 => ty.measure(Std430 { row_major }),
        }
    }

    fn stride(self, element: Type, row_major: bool) -> Result<u32, TypeError> {
        let extent = self.extent(element, row_major);
        checked(match self {
            Self::Std140 => Alignment::VEC4.round_up(extent.size),
            Self::Std430 => extent.stride(),
        })
    }

    fn of(self, ty: Type<'_>, row_major: bool) -> Derived<'_> {
        match self.memo(row_major).and_then(|memo| ty.memo(memo)) {
            Some(known) => Ok(known),
            None if ty.is_vector_or_scalar() => Ok(ty),
            None => Ok(apply(&self, ty, row_major)?.ty),
        }
    }
}

impl<'a> Rewrite<'a> for Standard {
    fn leaf(&self, Part { ty, .. }: &mut Part<'a>, row_major: bool) -> Changed {
        if ty.require_size()?.is_matrix() {
            let vector = ty.cache().vector(ty.base(), ty.shape().vectors(row_major).0)?;
            let stride = self.stride(vector, false)?;
            *ty = ty.with_explicit(Explicit { stride, alignment: 0, row_major })?;
        }
        Ok(())
    }

    fn array(&self, array: Type<'a>, part: &mut Part<'a>, row_major: bool) -> Changed {
        part.ty = part.ty.strided_array(array.length(), self.stride(part.ty, row_major)?)?;
        Ok(())
    }

    fn record(
        &self,
        record: Type<'a>,
        fields: &mut [Field<'a>],
        _: &[Part<'a>],
        row_major: bool,
    ) -> Rebuilt<'a> {
        let mut end = count(0u32);
        for field in &mut *fields {
            let extent = self.extent(field.ty(), field.matrix_layout().is_row_major(row_major));
            let offset = extent.alignment.round_up(field.offset().map_or(end, count));
            place(field, offset)?;
            end = offset + extent.size;
        }
        Ok(record.with_fields(fields, false, 0)?.into())
    }

    fn memo(&self, row_major: bool) -> Option<Memo> {
        Some(match self {
            Self::Std140 => Memo::Std140 { row_major },
            Self::Std430 => Memo::Std430 { row_major },
        })
    }
}

impl<'a> Type<'a> {
    /// What Mesa's `glsl_get_explicit_std140_type` gives. Unlike [`lay_out`](Self::lay_out), it
    /// leaves a member at the offset that it declares, and sizes as [`Self::mesa_std140`] does.
    pub fn mesa_explicit_std140(self, row_major: bool) -> Derived<'a> {
        Standard::Std140.of(self, row_major)
    }

    /// What Mesa's `glsl_get_explicit_std430_type` gives. See [`Self::mesa_explicit_std140`].
    pub fn mesa_explicit_std430(self, row_major: bool) -> Derived<'a> {
        Standard::Std430.of(self, row_major)
    }
}
