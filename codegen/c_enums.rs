//! Real C enums, which cbindgen would turn into integer typedefs and macros.

use bitflags::Flags;

use super::lines;
use crate::abi::base_type::BaseType;
use crate::abi::c_enum::CEnum;
use crate::abi::interface_enums::{
    BlockKind, DescriptorType, Environment, Language, PayloadKind, RuleOrDeclared, Usage,
};
use crate::abi::locations::{
    FRAGMENT_RESULT_RUNS, Runs, VARYING_SLOT_RUNS, VERTEX_ATTRIBUTE_RUNS, fragment_result,
    system_value, varying_slot, vertex_attribute,
};
use crate::abi::nir_enums::{AddressFormat, AluType, VariableMode};
use crate::abi::shader_enums::{
    Access, Declaration, DepthLayout, DerivativeGroup, IMAGE_FORMATS, Interpolation, Primitive,
    Stage, StencilLayout, TessPrimitive, TessSpacing, float_controls, subgroup_size,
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

fn numbered(declared: CEnum, runs: Runs) -> String {
    let mut enumerators = listed(&declared);
    for &(start, count) in runs {
        let (start, count) = (i64::from(start), i64::from(count));
        let (first, _) =
            declared.enumerators.iter().find(|named| named.1 == start).expect("a listed value");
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

fn attribute_bits() -> String {
    let attributes = vertex_attribute::C_ENUM.enumerators.iter();
    lines(attributes.filter(|(_, value)| *value < vertex_attribute::MAX.into()), |(name, _)| {
        format!("#define VERT_BIT_{name} VERT_BIT(VERT_ATTRIB_{name})")
    })
}

/// A driver that brings Mesa's src/util has the whole enum, perhaps with other values.
fn image_formats() -> String {
    let formats: Enumerators =
        IMAGE_FORMATS.iter().map(|&(name, value)| (format!("PIPE_FORMAT_{name}"), value)).collect();
    let names = lines(&formats, |(name, _)| format!("   {name}, \\"));
    let summary = " The formats that a storage image can declare.";
    format!(
        "#ifdef NIRLAYOUT_MESA_UTIL\n#define NIRLAYOUT_IMAGE_FORMATS \\\n{names}\n#else\n{}#endif\n",
        declare("enum pipe_format", summary, "", formats)
    )
}

fn primitives() -> String {
    let (mut enumerators, last) = (listed(&Primitive::C_ENUM), Primitive::Patches as i64);
    let limits = [("MAX", last), ("COUNT", last + 1), ("UNKNOWN", 2 * last)];
    enumerators.extend(limits.map(|(name, value)| (format!("MESA_PRIM_{name}"), value)));
    declare("enum NIRLAYOUT_PACKED mesa_prim", Primitive::C_ENUM.summary, "", enumerators)
}

pub fn for_shader_enums() -> String {
    let access = flags::<Access>(|name| format!("ACCESS_{name}"));
    [
        plain(Stage::C_ENUM),
        numbered(varying_slot::C_ENUM, VARYING_SLOT_RUNS),
        varying_bits(),
        numbered(vertex_attribute::C_ENUM, VERTEX_ATTRIBUTE_RUNS),
        attribute_bits(),
        numbered(fragment_result::C_ENUM, FRAGMENT_RESULT_RUNS),
        plain(system_value::C_ENUM),
        plain(Interpolation::C_ENUM),
        plain(DepthLayout::C_ENUM),
        plain(StencilLayout::C_ENUM),
        plain(DerivativeGroup::C_ENUM),
        plain(float_controls::C_ENUM),
        plain(subgroup_size::C_ENUM),
        primitives(),
        plain(TessPrimitive::C_ENUM),
        plain(TessSpacing::C_ENUM),
        plain(Packing::C_ENUM),
        plain(SamplerDim::C_ENUM),
        plain(Scope::C_ENUM),
        declare("enum gl_access_qualifier", " Memory qualifiers.", "", access),
        image_formats(),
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
        declare(alu.name, alu.summary, "NIRLAYOUT_PACKED ", listed(&alu)),
        format!("#define NIR_ALU_TYPE_SIZE_MASK {:#x}", AluType::WIDTH_MASK),
        format!("#define NIR_ALU_TYPE_BASE_TYPE_MASK {:#x}\n", AluType::KIND_MASK),
        plain(AddressFormat::C_ENUM),
    ]
    .join("\n")
}

pub fn for_nir() -> String {
    plain(Declaration::C_ENUM)
}

pub fn for_spirv() -> String {
    let usage = flags::<Usage>(|name| format!("NIRLAYOUT_USAGE_{name}"));
    let summary =
        " What an entry point does with a variable or member. Reading or writing it uses it.";
    let others = [
        Environment::C_ENUM,
        BlockKind::C_ENUM,
        DescriptorType::C_ENUM,
        PayloadKind::C_ENUM,
        RuleOrDeclared::C_ENUM,
        Language::C_ENUM,
    ]
    .map(plain);
    declare("enum nirlayout_usage", summary, "", usage) + "\n" + &others.join("\n")
}
