//! Cooperative matrices, and their description as C holds it.

use super::storage::CooperativeMatrixKey;
use super::{BaseType, MatrixUse, Scope, Type, TypeCache, TypeError};
use crate::abi::bits::Bits;
use crate::abi::cmat_bits::{COLS, ELEMENT_TYPE, ROWS, SCOPE, SIZE, USE};

/// `struct glsl_cmat_description`.
pub(crate) type CmatBytes = [u8; SIZE];

/// Mesa counts rows and columns in 8 bits, and after 26.1 in 16.
#[cfg(in_mesa)]
type Length = u16;
#[cfg(not(in_mesa))]
type Length = u8;

/// A matrix that the invocations in a scope hold together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CooperativeMatrix {
    /// The base type of its components.
    pub element: BaseType,
    /// The scope of the invocations that share the matrix.
    pub scope: Scope,
    /// The number of rows.
    pub rows: Length,
    /// The number of columns.
    pub columns: Length,
    /// Whether it is operand A, operand B or the accumulator.
    pub usage: MatrixUse,
}

impl CooperativeMatrix {
    /// The word whose first bytes are the description.
    pub(super) fn to_word(self) -> u64 {
        let pack = |bits: Bits, value: u32| u64::from(value) << bits.shift;
        pack(ELEMENT_TYPE, self.element as u32)
            | pack(SCOPE, self.scope as u32)
            | pack(ROWS, self.rows.into())
            | pack(COLS, self.columns.into())
            | pack(USE, self.usage as u32)
    }

    pub(crate) fn to_bytes(self) -> CmatBytes {
        let bytes = self.to_word().to_ne_bytes();
        core::array::from_fn(|index| bytes[index])
    }

    #[cfg_attr(in_mesa, inline(never))] // One copy keeps a driver small.
    pub(crate) fn from_bytes(description: CmatBytes) -> Result<Self, TypeError> {
        let mut bytes = [0; 8];
        bytes[..SIZE].copy_from_slice(&description);
        let get = |bits: Bits| (u64::from_ne_bytes(bytes) >> bits.shift) as u32 & bits.max();
        Ok(Self {
            element: BaseType::decode(get(ELEMENT_TYPE))?,
            scope: TypeError::decode(Scope::from_raw, "scope", get(SCOPE))?,
            rows: get(ROWS) as Length,
            columns: get(COLS) as Length,
            usage: TypeError::decode(MatrixUse::from_raw, "matrix use", get(USE))?,
        })
    }
}

impl TypeCache {
    /// A cooperative matrix.
    pub fn cooperative_matrix(
        &self,
        description: CooperativeMatrix,
    ) -> Result<Type<'_>, TypeError> {
        let element = self.scalar(description.element)?;
        CooperativeMatrixKey { description, element }.intern(self)
    }
}

impl Type<'_> {
    /// A cooperative matrix's description.
    pub fn cooperative_matrix(self) -> Option<CooperativeMatrix> {
        let description = CooperativeMatrix::from_bytes(self.raw().cmat_desc).ok();
        description.filter(|_| self.base() == BaseType::CooperativeMatrix)
    }
}
