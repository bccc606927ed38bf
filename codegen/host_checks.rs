//! What the host's headers must say, in the macros of mesa/checks.h.

use super::lines;
use super::structs::{Layouts, Member, Spelling, Struct};
use crate::abi::base_type::BaseType;
use crate::abi::bitfields::Bits;
use crate::abi::c_enum::CEnum;
use crate::abi::host::HOST;
use crate::abi::nir_enums::AluType;
use crate::abi::type_enums::{MatrixLayout, MatrixUse, Packing, Precision, SamplerDim, Scope};

fn member_checks(ty: &str, Member { c, offset, size, .. }: &Member) -> String {
    let field = |name, offset, size| format!("CHECK_FIELD({ty}, {name}, {offset}, {size});");
    match *c {
        Spelling::Field(name) => field(name, *offset, *size) + "\n",
        Spelling::Bytes(names) => {
            lines(names.iter().zip(*offset..), |(name, at)| field(name, at, 1))
        }
        Spelling::Bits(table) => {
            lines(table.iter().filter(|(_, width)| *width != 0), |(name, _)| {
                let Bits { shift, width } = Bits::named(table, name);
                format!("CHECK_BITS({ty}, {name}, {}, {width});", 8 * offset + shift as usize)
            })
        }
    }
}

fn struct_checks(Struct { c, members, size, .. }: &Struct) -> String {
    let members: String = members.iter().map(|member| member_checks(c, member)).collect();
    format!("{members}CHECK_VALUE(sizeof({c}), {size});")
}

fn value_check(&(name, value): &(&str, i64)) -> String {
    format!("CHECK_VALUE({name}, {value});")
}

pub fn for_types(layouts: &Layouts) -> String {
    let in_host =
        |(_, raw): &&(&str, i64)| BaseType::from_raw(*raw as u32).is_some_and(BaseType::is_in_host);
    let enums: [CEnum; 6] = [
        SamplerDim::C_ENUM,
        Packing::C_ENUM,
        MatrixLayout::C_ENUM,
        Precision::C_ENUM,
        MatrixUse::C_ENUM,
        Scope::C_ENUM,
    ];
    let others = enums.iter().flat_map(|declared| declared.enumerators);
    let enumerators = BaseType::C_ENUM.enumerators.iter().filter(in_host).chain(others);
    lines(&layouts.types, struct_checks) + &lines(enumerators, value_check)
}

pub fn for_gather(layouts: &Layouts) -> String {
    format!("#define HOST_HAS_TWO_XFB_INDICES {}\n", u8::from(HOST.two_xfb_indices))
        + &lines(&layouts.gather, struct_checks)
        + &lines(AluType::C_ENUM.enumerators, value_check)
}
