//! The structs of the stand-alone headers. They are read from include/, so that a new struct or
//! field is checked with no entry here.

use std::path::Path;
use std::{fs, io};

use super::Struct;
use crate::abi::shader_info::shader_info_table;

/// The names that cbindgen gives, and then the headers that define structs.
pub const FILES: &[&str] = &[
    "cbindgen.toml",
    "include/compiler/list.h",
    "include/compiler/nir/nir.h",
    "include/compiler/nir/nir_xfb_info.h",
    "include/nirlayout.h",
    "include/util/blob.h",
];

macro_rules! stage_names {
    ($common:tt $(#[doc = $doc:literal] $stage:ident: $rust:ident, $name:ident $fields:tt)*) => {
        [$((stringify!($name), concat!("nirlayout_", stringify!($stage), "_info"))),*]
    };
}

/// The name in a declaration such as `const uint32_t *sizes[4]` or `bool (*keeps)(void *data)`.
fn field_name(declaration: &str) -> Option<&str> {
    declaration.split(['[', ')']).next()?.rsplit([' ', '*']).next()
}

pub fn structs(root: &Path) -> io::Result<Vec<Struct>> {
    let settings = fs::read_to_string(root.join(FILES[0]))?;
    let renamed = settings.lines().filter_map(|line| line.split_once(" = "));
    let names: Vec<_> = renamed
        .map(|(rust, c)| (rust, c.trim_matches('"')))
        .chain(shader_info_table!(stage_names))
        .chain([("CShaderInfo", "shader_info")])
        .collect();

    let parameter = ["type", "in", "out"].into_iter();
    let mut found = vec![Struct::new("Parameter<'_>", "struct glsl_function_param", parameter)];
    for header in &FILES[1..] {
        let text = fs::read_to_string(root.join(header))?;
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            let Some(tag) = line.strip_prefix("struct ").and_then(|rest| rest.strip_suffix(" {"))
            else {
                continue;
            };
            let rust_name = names.iter().find(|(_, c)| *c == tag).map_or(tag, |(rust, _)| rust);
            let body = lines.by_ref().take_while(|line| *line != "};");
            let body: String = body.filter(|line| !line.trim().starts_with("//")).collect();
            let fields = body.split_terminator(';').filter_map(field_name);
            found.push(Struct::new(rust_name, &format!("struct {tag}"), fields));
        }
    }
    Ok(found)
}
