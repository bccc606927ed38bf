//! nir.h: making and reading constants.

use super::ConstValue;
use crate::capi::refusal::or_report;
use crate::nir::Constant;
use crate::types::TypeError;

fn at_width<T: Default>(bit_size: u32, convert: impl Fn(u32) -> Option<T>) -> T {
    or_report(TypeError::decode(convert, "bit size", bit_size), T::default())
}

/// Reads only the member of that width: C may have left the other bytes unset.
///
/// # Safety
/// The member of that width is set.
pub(super) unsafe fn bits(value: ConstValue, bit_size: u32) -> Constant {
    // SAFETY: only the member of that width is read, and it is set.
    Constant(unsafe {
        match bit_size {
            1 | 8 => value.u8.into(),
            16 => value.u16.into(),
            32 => value.u32.into(),
            64 => value.u64,
            _ => 0,
        }
    })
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
    at_width(bit_size, |width| unsafe { bits(value, width) }.as_uint(width))
}

/// A constant as a signed integer, where true is -1.
///
/// # Safety
/// The member of `value` that has `bit_size` bits is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_const_value_as_int(value: ConstValue, bit_size: u32) -> i64 {
    // SAFETY: the caller has set the member of that width.
    at_width(bit_size, |width| unsafe { bits(value, width) }.as_int(width))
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
    at_width(bit_size, |width| unsafe { bits(value, width) }.as_float(width))
}
