//! Lays a type out from the sizes that a driver's callback gives its scalars and vectors.

use super::rewrite::{Changed, Part, Rebuilt, Rewrite, apply, place_in_order};
use crate::layout::{Extent, count};
use crate::types::sizes::checked;
use crate::types::{BaseType, Explicit, Field, Layout, Type, TypeError};

type Sizer<'f, 'a> = &'f dyn Fn(Type<'a>) -> Layout;

struct ByCallback<'f, 'a>(Sizer<'f, 'a>);

impl<'a> ByCallback<'_, 'a> {
    fn extent(&self, ty: Type<'a>) -> Result<Extent, TypeError> {
        let Layout { size, alignment } = self.0(ty);
        Ok(Extent::new(size, TypeError::check_alignment(alignment)?))
    }
}

impl<'a> Rewrite<'a> for ByCallback<'_, 'a> {
    fn leaf(&self, part: &mut Part<'a>, _: bool) -> Changed {
        let ty = part.ty;
        if ty.require_size()?.base() == BaseType::CooperativeMatrix {
            return Ok(());
        }
        let vector = self.extent(if ty.is_matrix() { ty.column()? } else { ty })?;
        part.extent = vector;
        if ty.is_scalar() {
            return Ok(());
        }
        let mut stride = 0;
        if ty.is_matrix() {
            stride = checked(vector.stride())?;
            part.extent = vector.padded().times(count(ty.columns()));
        }
        let alignment = vector.alignment.bytes();
        part.ty = ty.with_explicit(Explicit { stride, alignment, row_major: false })?;
        Ok(())
    }

    fn array(&self, array: Type<'a>, part: &mut Part<'a>, _: bool) -> Changed {
        part.ty = part.ty.strided_array(array.length(), checked(part.extent.stride())?)?;
        part.extent = part.extent.spread(count(array.length()));
        Ok(())
    }

    fn record(
        &self,
        record: Type<'a>,
        fields: &mut [Field<'a>],
        members: &[Part<'a>],
        _: bool,
    ) -> Rebuilt<'a> {
        let append =
            |earlier: Extent, next, _: Type| (earlier.offset_of_next(next), earlier.then(next));
        let extent = place_in_order(fields, members, record.is_packed(), append)?;
        let ty = record.with_fields(fields, record.is_packed(), extent.alignment.bytes())?;
        Ok(Part { ty, extent: extent.padded() })
    }
}

impl<'a> Type<'a> {
    /// The same type with offsets, strides and alignments that follow from `sizer`'s answers.
    pub(crate) fn lay_out_by(self, sizer: Sizer<'_, 'a>) -> Result<(Self, Extent), TypeError> {
        apply(&ByCallback(sizer), self, false).map(|part| (part.ty, part.extent))
    }

    /// [`Self::lay_out_by`] for many types, which lays out what they have in common only once.
    #[cfg(standalone)]
    pub(crate) fn layouts_by<'f>(
        sizer: Sizer<'f, 'a>,
    ) -> impl FnMut(Self) -> Result<(Self, Extent), TypeError> + use<'f, 'a> {
        use super::rewrite::{RewriteCache, apply_with, is_simple, rebuild_simple};
        use crate::util::fallible::TryPush;

        let mut cache = RewriteCache::default();
        move |ty| {
            let mut part = Part::from(ty);
            if is_simple(ty) {
                rebuild_simple(&ByCallback(sizer), &mut part, false)?;
            } else {
                part = apply_with(&ByCallback(sizer), &mut cache, ty, false)?;
                cache.try_push(((ty, false), part))?;
            }
            Ok((part.ty, part.extent))
        }
    }

    /// An array or record as `sizer` measures its children, with no padding at a record's end.
    pub(crate) fn extent_by(self, sizer: impl Fn(Self) -> Layout) -> Result<Extent, TypeError> {
        let sizer = ByCallback(&sizer);
        if let Some(element) = self.array_element() {
            return Ok(sizer.extent(element)?.padded().times(count(self.length())));
        }
        if !self.is_record() {
            return Err(self.unsuitable("an array, a struct or a block"));
        }
        // The sizer calls back here, so asking about a repeated member again would be exponential.
        let (mut so_far, mut previous) = (Extent::default(), (None, Extent::default()));
        for field in self.fields() {
            if previous.0 != Some(field.ty()) {
                previous = (Some(field.ty()), sizer.extent(field.ty())?);
            }
            so_far = so_far.then(previous.1);
        }
        Ok(so_far)
    }
}
