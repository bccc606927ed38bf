//! Vectors of the lengths that Mesa lacks (`SPV_EXT_long_vector`).
//!
//! Each is an array of its components, so that every query on arrays works on it. The components
//! are marked row-major, which no other scalar is, and so a layout rule can tell it from an array.

use super::storage::ExplicitKey;
use super::{BaseType, Explicit, Type, TypeCache, TypeError};

impl TypeCache {
    /// A vector of any length but 0. Where [`vector`](Self::vector) has none, it is an array such as
    /// `float[6]` with no gaps, which [`Type::long_vector`] tells from a true array.
    pub fn long_vector(&self, base: BaseType, length: u32) -> Result<Type<'_>, TypeError> {
        match self.vector(base, length) {
            Err(_) if length != 0 => {
                self.long_vector_component(base)?.strided_array(length, base.byte_size())
            }
            vector => vector,
        }
    }

    pub(crate) fn long_vector_component(&self, base: BaseType) -> Result<Type<'_>, TypeError> {
        let explicit = Explicit { row_major: true, ..Explicit::default() };
        ExplicitKey { bare: self.scalar(base)?, explicit }.intern(self)
    }
}

impl Type<'_> {
    /// The scalar type and the length of a long vector that is kept as an array.
    pub fn long_vector(self) -> Option<(Self, u32)> {
        let marked = self.array_element()?;
        let is_marked = marked.is_scalar()
            && marked.explicit() == Explicit { row_major: true, ..Explicit::default() };
        Some((self.cache().scalar(marked.base()).ok().filter(|_| is_marked)?, self.length()))
    }
}
