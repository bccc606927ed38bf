//! The C functions that differ only in a base type or a built-in.

use super::builtins::{Numbers, numbers};
use super::lines;
use crate::abi::base_type::BaseType::{self, *};

/// `glsl_type_is_*`, and the base types that each holds for.
const KINDS: [(&str, &[BaseType]); 31] = [
    ("boolean", &[Bool]),
    ("sampler", &[Sampler]),
    ("texture", &[Texture]),
    ("image", &[Image]),
    ("atomic_uint", &[AtomicUint]),
    ("struct", &[Struct]),
    ("interface", &[Interface]),
    ("struct_or_ifc", &[Struct, Interface]),
    ("array", &[Array]),
    ("cmat", &[CooperativeMatrix]),
    ("void", &[Void]),
    ("subroutine", &[Subroutine]),
    ("error", &[Error]),
    ("double", &[Double]),
    ("float", &[Float]),
    ("float_16", &[Float16]),
    ("float_16_32", &[Float16, Float]),
    ("float_16_32_64", &[Float16, Float, Double]),
    ("bfloat_16", &[BFloat16]),
    ("e4m3fn", &[FloatE4m3fn]),
    ("e5m2", &[FloatE5m2]),
    ("integer_16", &[Int16, Uint16]),
    ("integer_32", &[Int, Uint]),
    ("integer_64", &[Int64, Uint64]),
    ("integer_16_32", &[Int16, Uint16, Int, Uint]),
    ("integer_32_64", &[Int, Uint, Int64, Uint64]),
    ("integer_16_32_64", &[Int16, Uint16, Int, Uint, Int64, Uint64]),
    ("int_16_32", &[Int16, Int]),
    ("int_16_32_64", &[Int16, Int, Int64]),
    ("uint_16_32", &[Uint16, Uint]),
    ("uint_16_32_64", &[Uint16, Uint, Uint64]),
];

/// The other `glsl_type_is_*`: what each says, and its test of `base`.
const CLASSES: [(&str, &str, &str); 5] = [
    ("numeric", "numbers, which Booleans are not", "base.has_vectors() && base != BaseType::Bool"),
    ("integer", "integers, Booleans or handles", "base.is_integer()"),
    ("16bit", "16 bits wide", "base.bit_size() == 16"),
    ("32bit", "32-bit numbers", "base.is_32bit()"),
    ("64bit", "64 bits wide, as handles are", "base.is_64bit()"),
];

/// The built-ins besides the scalars that have a function named after them.
const NAMED: &str = "void atomic_uint vec2 dvec2 uvec2 ivec2 bvec2 vec4 dvec4 uvec4 ivec4 bvec4";

fn function(summary: &str, signature: &str, body: &str) -> String {
    format!(
        "/// {summary}\n#[unsafe(no_mangle)]\npub extern \"C\" fn {signature} {{\n    {body}\n}}"
    )
}

fn getter((name, builtin): (&str, &str)) -> String {
    let body = format!("cache().builtin(&builtin::glsl_type_builtin_{builtin})");
    function(
        &format!("The built-in `{builtin}`."),
        &format!("glsl_{name}_type() -> TypeRef"),
        &body,
    )
}

fn vector_getter(Numbers { base, scalar, prefix, .. }: Numbers) -> String {
    function(
        &format!(
            "A vector of `{scalar}`, or the scalar for 1. An invalid length gives the error type."
        ),
        &format!("glsl_{prefix}vec_type(components: u32) -> TypeRef"),
        &format!("simple_type(BaseType::{base:?} as u32, components, 1)"),
    )
}

fn predicate(name: &str, summary: &str, test: &str) -> String {
    let body = format!("query_or_error_type(ty, |ty| {{ let base = ty.base(); {test} }})");
    function(summary, &format!("glsl_type_is_{name}(ty: TypePtr) -> bool"), &body)
}

fn kind((name, bases): (&str, &[BaseType])) -> String {
    let any =
        |spell: fn(&BaseType) -> String, or| bases.iter().map(spell).collect::<Vec<_>>().join(or);
    let summary = format!(
        "Whether the base type of `ty` is {}.",
        any(|base| base.c_name().replace("GLSL_TYPE_", ""), " or ")
    );
    predicate(
        name,
        &summary,
        &format!("matches!(base, {})", any(|base| format!("BaseType::{base:?}"), " | ")),
    )
}

/// For src/capi/glsl_types/mod.rs, and for cbindgen, which does not expand macros. Inside Mesa
/// all but the vector getters are inline, and mesa/facts.py writes those.
pub fn rust() -> String {
    let named = numbers().map(|numbers| numbers.scalar).chain(NAMED.split(' '));
    let class = |(name, what, test)| {
        predicate(name, &format!("Whether the components of `ty` are {what}."), test)
    };
    lines(numbers(), vector_getter)
        + &lines(named, |name| getter((name, name)))
        + &lines(KINDS, kind)
        + &lines(CLASSES, class)
}
