//! nir_defines.h.

use crate::capi::c_types::RawAluType;
use crate::nir::AluType;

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

/// Whether NIR has vectors of that many components.
#[unsafe(no_mangle)]
pub extern "C" fn nir_num_components_valid(num_components: u32) -> bool {
    matches!(num_components, 1..=5 | 8 | 16)
}

/// An ALU type's width in bits, or 0 if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn nir_alu_type_get_type_size(alu_type: RawAluType) -> u32 {
    (alu_type & AluType::WIDTH_MASK).into()
}

/// An ALU type without its width.
#[unsafe(no_mangle)]
pub extern "C" fn nir_alu_type_get_base_type(alu_type: RawAluType) -> RawAluType {
    alu_type & AluType::KIND_MASK
}

// Whoever makes one sets all eight bytes.
impl crate::util::padding::CValue for ConstValue {}
