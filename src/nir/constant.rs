//! One component of a constant.

use super::half;
use crate::types::Type;
use crate::{Budget, OverBudget};

/// The bits of `nir_const_value`. It does not know its width, so each method takes one.
///
/// Integers are 1, 8, 16, 32 or 64 bits wide, and floats 16, 32 or 64. Other widths give `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Constant(pub u64);

fn unused_bits(bit_size: u32) -> Option<u32> {
    matches!(bit_size, 1 | 8 | 16 | 32 | 64).then(|| 64 - bit_size)
}

impl Constant {
    /// The low bits of `value`. In one bit, as in C, anything but 0 is true.
    pub fn from_bits(value: u64, bit_size: u32) -> Option<Self> {
        let value = if bit_size == 1 { (value != 0).into() } else { value };
        Self(value).as_uint(bit_size).map(Self)
    }

    /// The nearest float. Like Mesa's, a 16-bit one is rounded from the 32-bit one.
    pub fn from_float(value: f64, bit_size: u32) -> Option<Self> {
        match bit_size {
            16 => Some(Self(half::from_f32(value as f32).into())),
            32 => Some(Self((value as f32).to_bits().into())),
            64 => Some(Self(value.to_bits())),
            _ => None,
        }
    }

    /// The low `bit_size` bits, zero-extended.
    pub fn as_uint(self, bit_size: u32) -> Option<u64> {
        unused_bits(bit_size).map(|unused| self.0 << unused >> unused)
    }

    /// The low `bit_size` bits, sign-extended, so that true is -1.
    pub fn as_int(self, bit_size: u32) -> Option<i64> {
        unused_bits(bit_size).map(|unused| (self.0 as i64) << unused >> unused)
    }

    /// The low `bit_size` bits, read as a float.
    pub fn as_float(self, bit_size: u32) -> Option<f64> {
        match bit_size {
            16 => Some(half::to_f32(self.0 as u16).into()),
            32 => Some(f32::from_bits(self.0 as u32).into()),
            64 => Some(f64::from_bits(self.0)),
            _ => None,
        }
    }
}

/// The types of the parts of a constant: an array's elements, a struct's members or a matrix's
/// columns. A scalar or a vector has components instead.
pub(crate) fn constant_parts(ty: Type<'_>) -> impl ExactSizeIterator<Item = Type<'_>> {
    let (count, each) = match ty.array_element() {
        Some(element) => (ty.length(), element),
        None if ty.is_matrix() => {
            (ty.columns(), ty.cache().vector(ty.base(), ty.rows()).unwrap_or(ty))
        }
        None => (ty.fields().len() as u32, ty),
    };
    (0..count).map(move |index| ty.fields().get(index as usize).map_or(each, |field| field.ty()))
}

/// Charges for the tree that C makes of an initial value, which is large even if it is all zeros.
pub(crate) fn charge_initializer(ty: Type, budget: &Budget) -> Result<(), OverBudget> {
    const NODE_SIZE: usize = 200;
    budget.charge(NODE_SIZE)?;
    constant_parts(ty).try_for_each(|part| charge_initializer(part, budget))
}
