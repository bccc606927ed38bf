//! Sizes and values that C relies on. Structs are compared with C's by `util::mirror`.

const _: () = assert!(size_of::<super::c_types::TypePtr>() == size_of::<usize>());

#[cfg(standalone)]
mod standalone {
    use crate::capi::nir::ConstValue;
    use crate::nir::{AddressFormat, AluType, Constant, Stage, VariableMode, varying_slot};
    use crate::types::BaseType;

    const _: () = assert!(size_of::<ConstValue>() == 8 && size_of::<Constant>() == 8);
    const _: () = assert!(size_of::<VariableMode>() == size_of::<u32>());

    const _: () = assert!(VariableMode::SHADER_OUT.bits() == 0x8);
    const _: () = assert!(VariableMode::MEM_GENERIC.bits() == 0x1e_0000);
    const _: () = assert!(VariableMode::READ_ONLY_MODES.bits() == 0x487);
    const _: () = assert!(VariableMode::VEC_INDEXABLE_MODES.bits() == 0x1e_0b89);
    const _: () = assert!(VariableMode::all().bits() == (1 << 21) - 1);
    const _: () = assert!(AluType::WIDTH_MASK == 0x79);
    const _: () = assert!(AluType::KIND_MASK == 0x86);
    const _: () = assert!(AluType::Float32 as u8 == 160);
    const _: () = assert!(AddressFormat::Logical as u8 == 11);
    const _: () = assert!(BaseType::Double as u8 == 7);
    const _: () = assert!(BaseType::Error as u8 == 25);
    const _: () = assert!(BaseType::Function as u8 == 26);
    const _: () = assert!(Stage::Kernel as i8 == 14);
    const _: () = assert!(varying_slot::CLIP_DIST0 == 17);
    const _: () = assert!(varying_slot::VAR0 == 32);
}
