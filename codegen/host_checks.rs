//! What the C side of the build inside Mesa needs to know of the Rust side.

use super::lines;
use crate::abi::base_type::BaseType;
use crate::abi::c_enum::CEnum;
use crate::abi::host::HOST;
use crate::abi::nir_enums::AluType;
use crate::abi::type_enums::{MatrixLayout, MatrixUse, Packing, Precision, SamplerDim, Scope};

/// Asserts that Mesa's enums have the values of ours.
pub fn for_types() -> String {
    let in_host =
        |(_, raw): &&(&str, i64)| BaseType::from_raw(*raw as u32).is_some_and(BaseType::is_in_host);
    let enums: [CEnum; 7] = [
        SamplerDim::C_ENUM,
        Packing::C_ENUM,
        MatrixLayout::C_ENUM,
        Precision::C_ENUM,
        MatrixUse::C_ENUM,
        Scope::C_ENUM,
        AluType::C_ENUM,
    ];
    let others = enums.iter().flat_map(|declared| declared.enumerators);
    lines(BaseType::C_ENUM.enumerators.iter().filter(in_host).chain(others), |(name, value)| {
        let mismatch = format!("layout mismatch: in C, {name} is not {value}, unlike in Rust");
        format!("_Static_assert({name} == {value}, {mismatch:?});")
    })
}

/// Tells mesa/gather.c where a store keeps its captures.
pub fn for_gather() -> String {
    format!("#define HOST_HAS_TWO_XFB_INDICES {}\n", u8::from(HOST.two_xfb_indices))
}
