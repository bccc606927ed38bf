//! nir_defines.h.

use crate::capi::c_types::RawAluType;
use crate::nir::{AluType, Constant};

/// One component of a constant. Whoever reads it says how wide it is.
#[derive(Clone, Copy)]
#[repr(C)]
pub union ConstValue {
    pub b: bool,
    pub f32: f32,
    pub f64: f64,
    pub i8: i8,
    pub u8: u8,
    pub i16: i16,
    pub u16: u16,
    pub i32: i32,
    pub u32: u32,
    pub i64: i64,
    pub u64: u64,
}

impl ConstValue {
    /// Sets the member of that width, and the other bytes to zero. Every member starts at the first
    /// byte, which on a big-endian machine is the top of `u64`.
    pub(in crate::capi) const fn new(constant: Constant, bit_size: u32) -> Self {
        let unused = 64u32.saturating_sub(bit_size) / 8 * 8;
        Self {
            u64: if cfg!(target_endian = "big") {
                constant.0.wrapping_shl(unused)
            } else {
                constant.0
            },
        }
    }
}

/// Whether NIR has vectors of that many components.
#[unsafe(no_mangle)]
pub extern "C" fn nir_num_components_valid(num_components: u32) -> bool {
    matches!(num_components, 1..=5 | 8 | 16)
}

/// An ALU type's width in bits, or 0 if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn nir_alu_type_get_type_size(alu_type: RawAluType) -> u32 {
    (alu_type & RawAluType::from(AluType::WIDTH_MASK)).into()
}

/// An ALU type without its width.
#[unsafe(no_mangle)]
pub extern "C" fn nir_alu_type_get_base_type(alu_type: RawAluType) -> RawAluType {
    alu_type & RawAluType::from(AluType::KIND_MASK)
}

// Whoever makes one sets all eight bytes.
impl crate::util::padding::CValue for ConstValue {}
