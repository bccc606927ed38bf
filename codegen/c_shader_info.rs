//! The C declaration of `shader_info`, from the table that also gives its Rust forms.

use super::lines;
use crate::abi::shader_info::{last, shader_info_table};

/// A field's comment, its name and its type. The type is C's, or a Rust integer or array of them.
type Field = (&'static str, &'static str, &'static str);

macro_rules! fields {
    ({$(
        #[doc = $doc:literal] $field:ident: $ty:tt $([$mask:ident])? $(as $c_name:literal)?
        $(=> $raw:tt $c_type:literal)?,
    )*}) => {
        &[$(($doc, last!({ stringify!($field) } $($c_name)?), last!({ stringify!($ty) } $($c_type)?))),*]
    };
}

macro_rules! constants {
    ($common:tt $(#[doc = $doc:literal] $stage:ident: $rust:ident, $name:ident $fields:tt)*) => {
        const COMMON: &[Field] = fields!($common);
        const STAGES: &[(&str, &str, &[Field])] = &[$(($doc, stringify!($stage), fields!($fields))),*];
    };
}

shader_info_table!(constants);

const TEXTS: &[Field] = &[
    (
        " A name for the driver's messages and for `nir_print_shader`, or NULL.",
        "name",
        "const char *",
    ),
    (
        " Set by the driver: the application's name for the shader, or NULL.",
        "label",
        "const char *",
    ),
];

fn member(comment: &str, name: &str, ty: &str) -> String {
    let (element, length) = match ty.trim_matches(['[', ']']).split_once(';') {
        Some((element, length)) => (element.trim(), format!("[{}]", length.trim())),
        None => (ty, String::new()),
    };
    let element = element.strip_prefix('u').map_or(element.into(), |bits| format!("uint{bits}_t"));
    format!("   //{comment}\n   {element} {name}{length};").replace("* ", "*")
}

fn members(fields: &[Field]) -> String {
    lines(fields, |(comment, name, ty)| member(comment, name, ty))
}

pub fn declaration() -> String {
    let tag = |stage| format!("struct nirlayout_{stage}_info");
    let stages = lines(STAGES, |(comment, stage, fields)| {
        format!("//{comment}\n{} {{\n{}}};\n", tag(stage), members(fields))
    });
    format!(
        "{stages}// What is known of a shader as a whole. The fields of other stages than its own are zero.\n\
         struct shader_info {{\n{}{}{}}};\n",
        members(TEXTS),
        members(COMMON),
        lines(STAGES, |(comment, stage, _)| member(comment, stage, &tag(stage)))
    )
}
