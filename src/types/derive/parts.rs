//! The rows, columns and products of matrices.

use super::Derived;
use crate::types::{Explicit, Type, TypeError};

impl<'a> Type<'a> {
    /// A matrix's column. In a row-major matrix its components are a stride apart.
    pub fn column(self) -> Derived<'a> {
        let Explicit { stride, alignment, row_major } = self.as_matrix()?.explicit();
        let (stride, alignment) = if row_major { (stride, 0) } else { (0, alignment) };
        let explicit = Explicit { stride, alignment, row_major: false };
        self.cache().numeric(self.base(), self.rows(), 1, explicit)
    }

    /// The same for a matrix with no layout, which is most of them.
    #[inline(always)]
    pub(crate) fn builtin_column(self) -> Option<Self> {
        if !self.is_matrix() || !self.raw().is_builtin() {
            return None;
        }
        self.cache().plain_vector(self.base() as u32, self.rows(), 1, Explicit::default())
    }

    /// A matrix's row. In a column-major matrix its components are a stride apart.
    pub fn row(self) -> Derived<'a> {
        let stride = if self.as_matrix()?.is_row_major() { 0 } else { self.explicit_stride() };
        let explicit = Explicit { stride, ..Explicit::default() };
        self.cache().numeric(self.base(), self.columns(), 1, explicit)
    }

    /// A matrix with its rows and columns swapped, and no stride.
    #[cfg(not(in_mesa))]
    pub fn transposed(self) -> Derived<'a> {
        self.cache().matrix(self.as_matrix()?.base(), self.columns(), self.rows())
    }

    /// The type of `self * right`, if they can be multiplied.
    #[inline]
    pub fn product(self, right: Self) -> Result<Option<Self>, TypeError> {
        if !self.is_matrix() && !right.is_matrix() {
            return Ok((self == right).then_some(self));
        }
        self.matrix_product(right)
    }

    #[inline(never)]
    fn matrix_product(self, right: Self) -> Result<Option<Self>, TypeError> {
        let across = if self.is_matrix() { self.row()? } else { self };
        let down = if right.is_matrix() { right.column()? } else { right };
        let (rows, columns) = match (self.is_matrix(), right.is_matrix()) {
            (true, true) => (self.rows(), right.columns()),
            (true, false) => (self.rows(), 1),
            (false, _) => (right.columns(), 1),
        };
        (across == down).then(|| self.cache().matrix(self.base(), rows, columns)).transpose()
    }

    /// The scalar that a scalar, vector or matrix is made of.
    pub fn component(self) -> Option<Self> {
        self.cache().builtin_numeric(self.base() as u32, 1, 1)
    }

    fn as_matrix(self) -> Derived<'a> {
        if self.is_matrix() { Ok(self) } else { Err(self.unsuitable("a matrix")) }
    }
}
