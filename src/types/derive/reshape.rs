//! Types with the same arrays and structs, but other scalars, vectors or matrices in them.

use super::Derived;
use super::rewrite::{Changed, Part, Rebuilt, Rewrite, apply};
use crate::types::storage::Memo;
use crate::types::{BaseType, Explicit, Field, Type};

/// Widens the vectors of three components that a type is stored as.
struct Vec3ToVec4;

impl<'a> Rewrite<'a> for Vec3ToVec4 {
    fn leaf(&self, Part { ty, .. }: &mut Part<'a>, _: bool) -> Changed {
        *ty = ty.require_size()?.widened()?;
        Ok(())
    }

    fn array(&self, array: Type<'a>, part: &mut Part<'a>, _: bool) -> Changed {
        part.ty = part.ty.strided_array(array.length(), array.explicit_stride())?;
        Ok(())
    }

    fn record(
        &self,
        record: Type<'a>,
        fields: &mut [Field<'a>],
        _: &[Part<'a>],
        _: bool,
    ) -> Rebuilt<'a> {
        Ok(record.with_fields(fields, record.is_packed(), record.explicit_alignment())?.into())
    }

    fn memo(&self, _: bool) -> Option<Memo> {
        Some(Memo::Vec3AsVec4)
    }
}

impl<'a> Type<'a> {
    pub(crate) fn with_vec3_as_vec4(self) -> Derived<'a> {
        match self.memo(Memo::Vec3AsVec4) {
            Some(known) => Ok(known),
            None if self.base().is_value() => self.widened(),
            None => Ok(apply(&Vec3ToVec4, self, false)?.ty),
        }
    }

    /// The same for a scalar, a vector or a matrix.
    #[inline]
    fn widened(self) -> Derived<'a> {
        let (rows, columns) = match (self.is_row_major(), self.rows(), self.columns()) {
            (false, 3, columns) => (4, columns),
            (true, rows, 3) => (rows, 4),
            _ => return Ok(self),
        };
        self.cache().numeric(self.base(), rows, columns, self.explicit())
    }

    /// This type inside the dimensions, with their strides, that `arrays` has.
    #[inline]
    pub fn wrapped_like(self, arrays: Self) -> Derived<'a> {
        if arrays.is_array() { self.wrapped_in_array(arrays) } else { Ok(self) }
    }

    /// This recurses, with one small frame for each dimension.
    #[inline(never)]
    fn wrapped_in_array(self, array: Self) -> Derived<'a> {
        let element = array.array_element().map_or(Ok(self), |inner| self.wrapped_like(inner))?;
        element.strided_array(array.length(), array.explicit_stride())
    }

    /// A scalar, vector or matrix of `base`, with this one's shape and stride.
    #[inline(always)] // As `TypeCache::numeric` is.
    pub(crate) fn with_base(self, base: BaseType) -> Derived<'a> {
        let explicit = Explicit { alignment: 0, ..self.explicit() };
        self.cache().numeric(base, self.rows(), self.columns(), explicit)
    }

    /// Halves the 32-bit scalars and vectors, in arrays too. Matrices and records stay.
    pub(crate) fn to_16bit(self) -> Derived<'a> {
        let innermost = self.without_arrays();
        let narrow = match innermost.base() {
            _ if innermost.is_matrix() => return Ok(self),
            BaseType::Float => BaseType::Float16,
            BaseType::Int => BaseType::Int16,
            BaseType::Uint => BaseType::Uint16,
            _ => return Ok(self),
        };
        innermost.with_base(narrow)?.wrapped_like(self)
    }

    /// The same arrays, if any, around a vector of `components` of the same base type.
    #[inline(always)] // As `TypeCache::numeric` is.
    pub(crate) fn with_components(self, components: u32) -> Derived<'a> {
        self.cache()
            .numeric(self.without_arrays().base(), components, 1, Explicit::default())?
            .wrapped_like(self)
    }

    pub(crate) fn with_explicit(self, explicit: Explicit) -> Derived<'a> {
        self.cache().numeric(self.base(), self.rows(), self.columns(), explicit)
    }

    /// Refuses a type that has no size in memory, such as `void`.
    pub(super) fn require_size(self) -> Derived<'a> {
        if self.base().is_value() { Ok(self) } else { Err(self.unsuitable("a type with a size")) }
    }
}
