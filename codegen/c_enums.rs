//! Real C enums, which cbindgen would turn into integer typedefs and macros.

use bitflags::Flags;

use super::lines;
use crate::abi::base_type::BaseType;
use crate::abi::c_enum::CEnum;
use crate::abi::locations::{fragment_result, system_value, varying_slot, vertex_attribute};
use crate::abi::nir_enums::{AddressFormat, AluType, VariableMode};
use crate::abi::shader_enums::{
    Access, Declaration, DepthLayout, IMAGE_FORMATS, Interpolation, Stage,
};
use crate::abi::type_enums::{
    MatrixLayout, MatrixUse, Packing, Precision, SamplerDim, Scope, TextureTarget,
};

type Enumerators = Vec<(String, i64)>;

fn declare(name: &str, summary: &str, attribute: &str, enumerators: Enumerators) -> String {
    let body = lines(enumerators, |(name, value)| format!("   {name} = {value},"));
    match name.starts_with("enum") {
        true => format!("//{summary}\n{name} {{\n{body}}};\n"),
        false => format!("//{summary}\ntypedef enum {attribute}{{\n{body}}} {name};\n"),
    }
}

fn listed(declared: &CEnum) -> Enumerators {
    let prefixed = |&(name, value): &(&str, i64)| (format!("{}{name}", declared.prefix), value);
    declared.enumerators.iter().map(prefixed).collect()
}

fn plain(declared: CEnum) -> String {
    declare(declared.name, declared.summary, "", listed(&declared))
}

/// Each run is an enumerator with a 0 in its name, and how many there are like it.
fn numbered(declared: CEnum, runs: &[(&str, i64)]) -> String {
    let mut enumerators = listed(&declared);
    for &(first, count) in runs {
        let (_, start) =
            declared.enumerators.iter().find(|(name, _)| *name == first).expect("a listed name");
        let name =
            |index: i64| format!("{}{}", declared.prefix, first.replace('0', &index.to_string()));
        enumerators.extend((1..count).map(|index| (name(index), start + index)));
    }
    declare(declared.name, declared.summary, "", enumerators)
}

fn flags<F: Flags<Bits = u32>>(spell: impl Fn(&str) -> String) -> Enumerators {
    F::FLAGS.iter().map(|flag| (spell(flag.name()), flag.value().bits().into())).collect()
}

fn varying_bits() -> String {
    let slots = varying_slot::C_ENUM.enumerators.iter();
    lines(slots.filter(|(_, slot)| *slot < varying_slot::VAR0.into()), |(name, _)| {
        format!("#define VARYING_BIT_{name} BITFIELD64_BIT(VARYING_SLOT_{name})")
    })
}

pub fn for_shader_enums() -> String {
    let access = flags::<Access>(|name| format!("ACCESS_{name}"));
    let formats = IMAGE_FORMATS.iter().map(|&(name, value)| (format!("PIPE_FORMAT_{name}"), value));
    [
        plain(Stage::C_ENUM),
        numbered(varying_slot::C_ENUM, &[("VAR0", 32), ("PATCH0", 32), ("VAR0_16BIT", 16)]),
        varying_bits(),
        numbered(vertex_attribute::C_ENUM, &[("GENERIC0", 16)]),
        numbered(fragment_result::C_ENUM, &[("DATA0", 8)]),
        plain(system_value::C_ENUM),
        plain(Interpolation::C_ENUM),
        plain(DepthLayout::C_ENUM),
        plain(Packing::C_ENUM),
        plain(SamplerDim::C_ENUM),
        plain(Scope::C_ENUM),
        declare("enum gl_access_qualifier", " Memory qualifiers.", "", access),
        declare(
            "enum pipe_format",
            " The formats that a storage image can declare.",
            "",
            formats.collect(),
        ),
    ]
    .join("\n")
}

pub fn for_glsl_types() -> String {
    [
        BaseType::C_ENUM,
        MatrixLayout::C_ENUM,
        Precision::C_ENUM,
        MatrixUse::C_ENUM,
        TextureTarget::C_ENUM,
    ]
    .map(plain)
    .join("\n")
}

pub fn for_nir_defines() -> String {
    let mut modes = flags::<VariableMode>(|name| format!("nir_var_{}", name.to_lowercase()));
    let all = VariableMode::all().bits();
    modes.push(("nir_num_variable_modes".into(), all.count_ones().into()));
    modes.push(("nir_var_all".into(), all.into()));
    let alu = AluType::C_ENUM;
    [
        declare("nir_variable_mode", " Where a variable lives.", "", modes),
        "MESA_DEFINE_CPP_ENUM_BITFIELD_OPERATORS(nir_variable_mode)\n".into(),
        declare(alu.name, alu.summary, "ENUM_PACKED ", listed(&alu)),
        format!("#define NIR_ALU_TYPE_SIZE_MASK {:#x}", AluType::WIDTH_MASK),
        format!("#define NIR_ALU_TYPE_BASE_TYPE_MASK {:#x}\n", AluType::KIND_MASK),
        plain(AddressFormat::C_ENUM),
    ]
    .join("\n")
}

pub fn for_nir() -> String {
    plain(Declaration::C_ENUM)
}
