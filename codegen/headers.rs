//! Writes the stand-alone headers. tests/headers.rs keeps include/ equal to them.

use std::error::Error;
use std::fs;
use std::path::Path;

use super::c_structs::typedefs;
use super::{c_enums, c_shader_info, c_structs, c_view, lines, sources};

/// Macros and inline functions only, so they are kept in include/ and copied from there.
const WRITTEN_BY_HAND: &[&str] = &[
    "compiler/list_inline.h",
    "compiler/nir/nir_inline.h",
    "compiler/nir/nir_macros.h",
    "compiler/nir/nir_pass.h",
    "compiler/nir/nir_variable_names.h",
    "compiler/shader_inline.h",
    "compiler/slot_macros.h",
    "util/bitscan.h",
    "util/bitset.h",
    "util/enum_operators.h",
    "util/find_mesa_util.h",
    "util/macros.h",
    "util/ralloc_macros.h",
    "util/ralloc_text.h",
    "util/u_math.h",
];

const OPAQUE_IN_NIR_DEFINES: &str = "shader_info nir_shader nir_shader_compiler_options nir_builder \
    nir_def nir_variable nir_cf_node nir_block nir_if nir_loop nir_function nir_function_impl \
    nir_instr nir_alu_instr nir_deref_instr nir_call_instr nir_jump_instr nir_tex_instr \
    nir_intrinsic_instr nir_load_const_instr nir_undef_instr nir_phi_instr nir_parallel_copy_instr \
    nir_xfb_info nir_tcs_info";

const BLOCK_STRUCTS: &str = "nirlayout_block_member nirlayout_block_fault nirlayout_member_order \
    nirlayout_block_layout nirlayout_change nirlayout_changes";
const SPIRV_STRUCTS: &str = "nirlayout_spirv_options nirlayout_specialization_info \
    nirlayout_specialization_entry nirlayout_interface nirlayout_descriptor \
    nirlayout_push_constant_range nirlayout_vertex_input nirlayout_spirv_block \
    nirlayout_spec_constant nirlayout_spirv_warning nirlayout_entry_point nirlayout_entry_points \
    nirlayout_image nirlayout_plain_uniform nirlayout_atomic_counter nirlayout_payload \
    nirlayout_requirement nirlayout_varying nirlayout_heap_item nirlayout_pointer_target";

const CAPTURE_STRUCTS: &str = "nirlayout_xfb_limits nirlayout_diagnostic nirlayout_diagnostics \
    nirlayout_stream_output_entry nirlayout_stream_output_packing nirlayout_listed_varying \
    nirlayout_capture_list nirlayout_list_error nirlayout_list_errors";
const PIPELINE_STRUCTS: &str = "nirlayout_link_options nirlayout_type_info nirlayout_type_member \
    nirlayout_link_diagnostic nirlayout_connection nirlayout_link_report \
    nirlayout_layout_options nirlayout_set_binding nirlayout_binding_source nirlayout_set_layout \
    nirlayout_stage_range nirlayout_vertex_attribute nirlayout_merged_constant \
    nirlayout_pipeline_layout";

/// The calls and structs of our own that are only for drivers, which have Mesa's headers.
const FOR_DRIVERS: &str = "capi/nirlayout/validate.rs capi/nirlayout/scalar.rs \
    capi/nirlayout/pipeline/capture_list.rs xfb/validate/limits.rs";

/// What the header for engines has in place of Mesa's definitions.
const WITHOUT_MESA: &str =
    "// Only nirlayout.h defines these. Calls such as nirlayout_variable_name read them.
struct glsl_type;
struct nir_shader;
struct nir_variable;

// A scalar of any type, in the member that has its width.
typedef union nirlayout_value {
   bool b;
   float f32;
   double f64;
   int8_t i8;
   uint8_t u8;
   int16_t i16;
   uint16_t u16;
   int32_t i32;
   uint32_t u32;
   int64_t i64;
   uint64_t u64;
} nirlayout_value;

";

#[derive(Default)]
struct Header {
    path: &'static str,
    summary: &'static str,
    /// Ours are relative to this header, so that a driver's own `util/` cannot stand in for them.
    includes: &'static str,
    /// What it needs from a driver that brings Mesa's src/util.
    from_mesa_util: &'static str,
    /// What comes before cbindgen's part.
    declarations: String,
    /// What cbindgen reads: files under src/, or `families.rs` from the output folder.
    sources: &'static str,
    /// The modules of `sources` that belong to another header.
    left_out: &'static str,
    /// Rust's names that this header spells otherwise than cbindgen.toml does.
    renamed: &'static [(&'static str, &'static str)],
    /// What needs all the declarations before it.
    trailer: &'static str,
}

fn version_macros() -> String {
    let parts = ["MAJOR", "MINOR", "PATCH"].into_iter().zip(env!("CARGO_PKG_VERSION").split('.'));
    lines(parts, |(part, number)| format!("#define NIRLAYOUT_VERSION_{part} {number}"))
}

fn headers() -> Vec<Header> {
    let forward = |path, includes| Header {
        path,
        summary: "Another name for a header.",
        includes,
        ..Header::default()
    };
    vec![
        Header {
            path: "util/ralloc.h",
            summary: "A hierarchical allocator: freeing a block frees all that hangs from it.",
            includes: "macros.h ralloc_macros.h",
            declarations: "typedef void (*nirlayout_destructor)(void *block);\n".into(),
            sources: "capi/ralloc.rs",
            trailer: "#include \"ralloc_text.h\"",
            ..Header::default()
        },
        Header {
            path: "util/blob.h",
            summary: "A byte buffer to write values to, and its reader.",
            includes: "macros.h",
            sources: "util/blob.rs capi/blob.rs",
            ..Header::default()
        },
        Header {
            path: "compiler/list.h",
            summary: "The list that a shader's variables are in.",
            includes: "../util/find_mesa_util.h ../util/macros.h",
            sources: "capi/list.rs",
            trailer: "#include \"list_inline.h\"",
            ..Header::default()
        },
        Header {
            path: "compiler/shader_enums.h",
            summary: "Stages, slots and qualifiers.",
            includes: "../util/find_mesa_util.h ../util/macros.h slot_macros.h",
            declarations: version_macros() + "\n" + &c_enums::for_shader_enums(),
            sources: "capi/nir/enum_names.rs",
            trailer: "#include \"shader_inline.h\"",
            from_mesa_util: "util/format/u_formats.h",
            ..Header::default()
        },
        Header {
            path: "compiler/builtin_types.h",
            summary: "The built-in types, which need no reference to the cache.",
            declarations: c_structs::for_builtin_types(),
            ..Header::default()
        },
        Header {
            path: "compiler/glsl_types.h",
            summary: "GLSL's types, their layouts and their blobs.",
            includes: "<stdio.h> ../util/blob.h builtin_types.h shader_enums.h",
            declarations: c_enums::for_glsl_types() + "\n" + &c_structs::for_glsl_types(),
            sources: "capi/glsl_types/mod.rs families.rs",
            ..Header::default()
        },
        Header {
            path: "compiler/nir/nir_defines.h",
            summary: "NIR's basic definitions.",
            includes: "../../util/enum_operators.h ../../util/macros.h",
            declarations: typedefs(OPAQUE_IN_NIR_DEFINES)
                + "typedef union nir_const_value nir_const_value;\n\n"
                + &c_enums::for_nir_defines(),
            sources: "capi/nir/defines.rs",
            ..Header::default()
        },
        Header {
            path: "compiler/nir/nir.h",
            summary: "Shaders and their variables.",
            includes: "../../util/bitset.h ../../util/ralloc.h ../../util/u_math.h ../glsl_types.h \
                       ../list.h nir_defines.h nir_macros.h",
            declarations: typedefs(
                "nir_constant nir_variable_data nir_remove_dead_variables_options",
            ) + "typedef int (*nirlayout_type_size_func)(const struct glsl_type *type, bool bindless);\n"
                + "typedef int (*nirlayout_variable_compare_func)(const nir_variable *a, const nir_variable *b);\n\n"
                + &c_enums::for_nir()
                + "\n"
                + &c_shader_info::declaration(),
            sources: "nir/variable.rs nir/gather_info.rs capi/nir/initializer.rs capi/nir/passes.rs capi/nir/shader.rs capi/nir/sweep.rs \
                      capi/nir/variable.rs capi/nir/search.rs capi/nir/locations.rs capi/nir/explicit_types.rs \
                      capi/nir/cleanup.rs capi/nir/print.rs capi/nir/constants.rs capi/nir/formats.rs",
            trailer: "#include \"nir_inline.h\"\n#include \"nir_pass.h\"\n#include \"nir_variable_names.h\"",
            ..Header::default()
        },
        Header {
            path: "compiler/nir/nir_serialize.h",
            summary: "Storing a shader in a blob, for a driver's cache.",
            includes: "../../util/blob.h nir.h",
            sources: "capi/nir/serialize.rs",
            ..Header::default()
        },
        Header {
            path: "compiler/nir/nir_xfb_info.h",
            summary: "What a shader captures with transform feedback.",
            includes: "nir.h",
            declarations: "#define NIR_MAX_XFB_BUFFERS 4\n#define NIR_MAX_XFB_STREAMS 4\n\n"
                .to_owned()
                + &typedefs(
                    "nir_xfb_buffer_info nir_xfb_output_info nir_xfb_varying_info nir_xfb_varyings_info",
                ),
            sources: "xfb/info.rs capi/xfb_info.rs capi/nir/gather.rs",
            ..Header::default()
        },
        Header {
            path: "nirlayout_reflect.h",
            summary: "What SPIR-V shaders ask of an engine. It needs none of Mesa's headers, and every \
                      name that it defines has the library's prefix.",
            includes: "<stdbool.h> <stddef.h> <stdint.h>",
            declarations: WITHOUT_MESA.to_owned()
                + &typedefs(SPIRV_STRUCTS)
                + &typedefs(PIPELINE_STRUCTS)
                + &typedefs(BLOCK_STRUCTS)
                + "\n"
                + &c_enums::for_spirv(),
            sources: "capi/last_error.rs capi/nirlayout/mod.rs",
            left_out: FOR_DRIVERS,
            renamed: &[
                ("CShader", "struct nir_shader"),
                ("CVariable", "struct nir_variable"),
                ("ConstValue", "nirlayout_value"),
                ("RawStage", "int32_t"),
            ],
            ..Header::default()
        },
        Header {
            path: "nirlayout.h",
            summary: "What Mesa lacks: reflection, the validator, capture lists and scalar layout.",
            includes: "compiler/nir/nir_xfb_info.h nirlayout_reflect.h",
            declarations: typedefs(CAPTURE_STRUCTS),
            sources: FOR_DRIVERS,
            ..Header::default()
        },
        forward("compiler/glsl/list.h", "../list.h"),
        forward("compiler/shader_info.h", "nir/nir.h"),
        forward("compiler/nir_types.h", "glsl_types.h"),
        forward("compiler/nir/nir_types.h", "../glsl_types.h"),
        forward("compiler/nir/glsl_types.h", "../glsl_types.h"),
        forward("compiler/nir/shader_enums.h", "../shader_enums.h"),
    ]
}

impl Header {
    /// cbindgen reads only files, so its input is left in `out`.
    fn bindings(&self, out: &Path) -> Result<String, Box<dyn Error>> {
        let locate =
            |name| if name == "families.rs" { out.join(name) } else { Path::new("src").join(name) };
        let is_left_out =
            |path: &Path| self.left_out.split_whitespace().any(|name| path.ends_with(name));
        let mut texts = Vec::new();
        for source in self.sources.split_whitespace().map(locate) {
            let modules = sources::with_modules(&source)?.into_iter();
            texts.extend(modules.filter(|(path, _)| !is_left_out(path)).map(|(_, text)| text));
        }
        let input = out.join("c_view.rs");
        fs::write(&input, c_view::merge(&texts)?)?;
        let mut config = cbindgen::Config::from_file("cbindgen.toml")?;
        config
            .export
            .rename
            .extend(self.renamed.iter().map(|&(from, to)| (from.into(), to.into())));
        let mut text = Vec::new();
        cbindgen::Builder::new().with_config(config).with_src(input).generate()?.write(&mut text);
        Ok(String::from_utf8(text)?)
    }

    fn text(&self, out: &Path) -> Result<String, Box<dyn Error>> {
        let Self { path, summary, .. } = self;
        let guard = format!("NIRLAYOUT_{}", path.to_uppercase().replace(['/', '.'], "_"));
        let includes =
            lines(self.includes.split_whitespace(), |name| match name.starts_with('<') {
                true => format!("#include {name}"),
                false => format!("#include \"{name}\""),
            });
        let functions = self.bindings(out)?;
        let includes = match self.from_mesa_util {
            "" => includes,
            name => format!("{includes}#ifdef NIRLAYOUT_MESA_UTIL\n#include \"{name}\"\n#endif"),
        };
        let mut parts = vec![includes.trim(), self.declarations.trim(), functions.trim()];
        if parts[1..] != ["", ""] {
            parts.insert(1, "#ifdef __cplusplus\nextern \"C\" {\n#endif");
            parts.push("#ifdef __cplusplus\n}\n#endif");
        }
        parts.push(self.trailer);
        parts.retain(|part| !part.is_empty());
        let mut body = parts.join("\n\n");
        if let Some(name) = path.strip_prefix("util/") {
            body = format!(
                "#include \"find_mesa_util.h\"\n\n#ifdef NIRLAYOUT_MESA_UTIL\n\
                 #include \"util/format/../{name}\"\n#else\n\n{body}\n\n#endif"
            );
        }
        Ok(format!(
            "// {summary}\n// Generated by nirlayout's build.rs. SPDX-License-Identifier: MIT\n\
             #ifndef {guard}\n#define {guard}\n\n{body}\n\n#endif\n"
        ))
    }
}

/// Fills `out/include`.
pub fn write(out: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=cbindgen.toml\ncargo::rerun-if-changed=src");
    let folder = out.join("include");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(folder.join("compiler/nir"))?;
    fs::create_dir_all(folder.join("compiler/glsl"))?;
    fs::create_dir_all(folder.join("util"))?;
    for path in WRITTEN_BY_HAND {
        println!("cargo::rerun-if-changed=include/{path}");
        fs::copy(Path::new("include").join(path), folder.join(path))?;
    }
    headers()
        .iter()
        .try_for_each(|header| Ok(fs::write(folder.join(header.path), header.text(out)?)?))
}
