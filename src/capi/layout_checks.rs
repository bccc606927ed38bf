//! Sizes, offsets and values that C relies on, checked as this crate compiles.

use static_assertions::const_assert_eq;

// The same table gives the checks against C's structs. See codegen/structs.rs.
include!(concat!(env!("OUT_DIR"), "/struct_checks.rs"));

const_assert_eq!(size_of::<super::c_types::TypePtr>(), size_of::<usize>());
// The bitfield tables count from the lowest bit of the lowest byte.
const_assert_eq!(u16::from_ne_bytes([1, 0]), 1);

#[cfg(standalone)]
mod standalone {
    use static_assertions::{assert_eq_size, const_assert_eq};

    use crate::capi::nir::ConstValue;
    use crate::nir::{AddressFormat, AluType, Constant, Stage, VariableMode, varying_slot};
    use crate::types::BaseType;

    assert_eq_size!(ConstValue, Constant, u64);
    assert_eq_size!(AluType, u8);
    assert_eq_size!(VariableMode, u32);

    const_assert_eq!(VariableMode::SHADER_OUT.bits(), 0x8);
    const_assert_eq!(VariableMode::MEM_GENERIC.bits(), 0x1e_0000);
    const_assert_eq!(VariableMode::READ_ONLY_MODES.bits(), 0x487);
    const_assert_eq!(VariableMode::VEC_INDEXABLE_MODES.bits(), 0x1e_0b89);
    const_assert_eq!(VariableMode::all().bits(), (1 << 21) - 1);
    const_assert_eq!(AluType::WIDTH_MASK, 0x79);
    const_assert_eq!(AluType::KIND_MASK, 0x86);
    const_assert_eq!(AluType::Float32 as u8, 160);
    const_assert_eq!(AddressFormat::Logical as u8, 11);
    const_assert_eq!(BaseType::Double as u8, 7);
    const_assert_eq!(BaseType::Error as u8, 25);
    const_assert_eq!(BaseType::Function as u8, 26);
    const_assert_eq!(Stage::Kernel as i8, 14);
    const_assert_eq!(varying_slot::CLIP_DIST0, 17);
    const_assert_eq!(varying_slot::VAR0, 32);
}
