//! Lays a type out from the sizes that a driver's callback gives its scalars and vectors.

use super::rewrite::{Child, Rebuilt, Rewrite, apply, place_in_order};
use crate::layout::{Extent, count};
use crate::types::sizes::checked;
use crate::types::{BaseType, Explicit, Layout, Type, TypeError};

type Sizer<'f, 'a> = &'f dyn Fn(Type<'a>) -> Layout;

struct ByCallback<'f, 'a>(Sizer<'f, 'a>);

impl<'a> ByCallback<'_, 'a> {
    fn extent(&self, ty: Type<'a>) -> Result<Extent, TypeError> {
        let Layout { size, alignment } = self.0(ty);
        Ok(Extent::new(size, TypeError::check_alignment(alignment)?))
    }
}

impl<'a> Rewrite<'a> for ByCallback<'_, 'a> {
    fn leaf(&self, ty: Type<'a>, _: bool) -> Rebuilt<'a> {
        if ty.require_size()?.base() == BaseType::CooperativeMatrix {
            return Ok((ty, Extent::default()));
        }
        let vector = self.extent(if ty.is_matrix() { ty.column()? } else { ty })?;
        if ty.is_scalar() {
            return Ok((ty, vector));
        }
        let (stride, extent) = match ty.is_matrix() {
            true => (checked(vector.stride())?, vector.padded().times(count(ty.columns()))),
            false => (0, vector),
        };
        let explicit = Explicit { stride, alignment: vector.alignment.bytes(), row_major: false };
        Ok((ty.with_explicit(explicit)?, extent))
    }

    fn array(&self, ty: Type<'a>, _: bool, element: Child<'a>) -> Rebuilt<'a> {
        let (element, extent) = element;
        let array = element.strided_array(ty.length(), checked(extent.stride())?)?;
        Ok((array, extent.spread(count(ty.length()))))
    }

    fn record(&self, ty: Type<'a>, _: bool, members: &[Child<'a>]) -> Rebuilt<'a> {
        let append =
            |earlier: Extent, next, _: Type| (earlier.offset_of_next(next), earlier.then(next));
        let (fields, extent) = place_in_order(ty, members, ty.is_packed(), append)?;
        Ok((ty.with_fields(&fields, ty.is_packed(), extent.alignment.bytes())?, extent.padded()))
    }
}

impl<'a> Type<'a> {
    /// The same type with offsets, strides and alignments that follow from `sizer`'s answers.
    pub(crate) fn lay_out_by(self, sizer: Sizer<'_, 'a>) -> Result<(Self, Extent), TypeError> {
        apply(&ByCallback(sizer), self, false)
    }

    /// [`Self::lay_out_by`] for many types, which lays out what they have in common only once.
    #[cfg(standalone)]
    pub(crate) fn layouts_by<'f>(
        sizer: Sizer<'f, 'a>,
    ) -> impl FnMut(Self) -> Result<(Self, Extent), TypeError> + use<'f, 'a> {
        use super::rewrite::{RewriteCache, apply_with};
        use crate::util::fallible::TryPush;

        let mut cache = RewriteCache::default();
        move |ty| {
            if !ty.array_element().unwrap_or(ty).is_aggregate() {
                return ty.lay_out_by(sizer);
            }
            let laid_out = apply_with(&ByCallback(sizer), &mut cache, ty, false)?;
            cache.try_push(((ty, false), laid_out))?;
            Ok(laid_out)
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
