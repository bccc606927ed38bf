//! nir.h: making and reading constants.

use super::ConstValue;
use crate::capi::refusal::report;
use crate::nir::Constant;
use crate::types::TypeError;

#[inline]
fn at_width<T: Default>(bit_size: u32, convert: impl Fn(u32) -> Option<T>) -> T {
    #[cold]
    fn refuse(value: u32) {
        report(&TypeError::OutOfRange { what: "bit size", value });
    }
    convert(bit_size).unwrap_or_else(|| {
        refuse(bit_size);
        T::default()
    })
}

/// Reads only the member of that width: C may have left the other bytes unset.
///
/// # Safety
/// The member of that width is set.
#[inline]
pub(super) unsafe fn read<T>(
    value: ConstValue,
    bit_size: u32,
    convert: impl Fn(Constant, u32) -> Option<T>,
) -> Option<T> {
    // SAFETY: only the member of that width is read, and it is set. Each arm has its own call, so
    // that the width is a constant in it.
    unsafe {
        match bit_size {
            32 => convert(Constant(value.u32.into()), 32),
            64 => convert(Constant(value.u64), 64),
            16 => convert(Constant(value.u16.into()), 16),
            _ => convert(Constant(value.u8.into()), bit_size),
        }
    }
}

/// A constant with the low bits of `value`, and zeros above them.
#[unsafe(no_mangle)]
pub extern "C" fn nir_const_value_for_raw_uint(value: u64, bit_size: u32) -> ConstValue {
    ConstValue::new(at_width(bit_size, |width| Constant::from_bits(value, width)), bit_size)
}

/// An unsigned constant.
#[unsafe(no_mangle)]
pub extern "C" fn nir_const_value_for_uint(value: u64, bit_size: u32) -> ConstValue {
    nir_const_value_for_raw_uint(value, bit_size)
}

/// A signed constant.
#[unsafe(no_mangle)]
pub extern "C" fn nir_const_value_for_int(value: i64, bit_size: u32) -> ConstValue {
    nir_const_value_for_raw_uint(value as u64, bit_size)
}

/// A Boolean constant, where true is all ones.
#[unsafe(no_mangle)]
pub extern "C" fn nir_const_value_for_bool(value: bool, bit_size: u32) -> ConstValue {
    nir_const_value_for_int(-i64::from(value), bit_size)
}

/// The nearest float of 16, 32 or 64 bits.
#[unsafe(no_mangle)]
pub extern "C" fn nir_const_value_for_float(value: f64, bit_size: u32) -> ConstValue {
    ConstValue::new(at_width(bit_size, |width| Constant::from_float(value, width)), bit_size)
}

/// A constant as an unsigned integer.
///
/// # Safety
/// The member of `value` that has `bit_size` bits is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_const_value_as_uint(value: ConstValue, bit_size: u32) -> u64 {
    // SAFETY: the caller has set the member of that width.
    at_width(bit_size, |width| unsafe { read(value, width, Constant::as_uint) })
}

/// A constant as a signed integer, where true is -1.
///
/// # Safety
/// The member of `value` that has `bit_size` bits is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_const_value_as_int(value: ConstValue, bit_size: u32) -> i64 {
    // SAFETY: the caller has set the member of that width.
    at_width(bit_size, |width| unsafe { read(value, width, Constant::as_int) })
}

/// Whether a constant is not 0.
///
/// # Safety
/// The member of `value` that has `bit_size` bits is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_const_value_as_bool(value: ConstValue, bit_size: u32) -> bool {
    // SAFETY: the caller has set the member of that width.
    unsafe { nir_const_value_as_uint(value, bit_size) != 0 }
}

/// A constant as a float.
///
/// # Safety
/// The member of `value` that has `bit_size` bits is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_const_value_as_float(value: ConstValue, bit_size: u32) -> f64 {
    // SAFETY: the caller has set the member of that width.
    at_width(bit_size, |width| unsafe { read(value, width, Constant::as_float) })
}
