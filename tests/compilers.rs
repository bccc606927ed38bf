//! Our layouts beside those that two compilers put in their modules.

#![cfg(feature = "cli")]

mod support;

use std::process::Command;

use fastrand::Rng;
use serde_json::{Value, json};
use support::{has_programs, inspect_json, shader};

const RULES: [&str; 3] = ["std140", "std430", "scalar"];

/// The members of each block, as declared or by a rule.
fn members(module: &[u8], rule: Option<&str>) -> Vec<Value> {
    let arguments: Vec<_> =
        ["blocks"].into_iter().chain(rule.into_iter().flat_map(|rule| ["--rule", rule])).collect();
    let mut report = inspect_json(&arguments, module);
    let blocks = report["blocks"].as_array_mut().unwrap().iter_mut();
    let mut members = Vec::from_iter(blocks.map(|block| block["members"].take()));
    // The last member's waste depends on the padding after it, which no decoration gives.
    for member in members.iter_mut().flat_map(|list| list.as_array_mut().unwrap()) {
        member["wasted"].take();
    }
    members
}

#[test]
fn checked_in_layouts_are_reproduced() {
    for (name, rule) in [
        ("row_major_nested", "std430"),
        ("runtime_array", "std430"),
        ("scalar_tail", "scalar"),
        ("vec3_tail", "std430"),
    ] {
        let module = shader(&format!("layout_{name}.comp"));
        assert_eq!(members(&module, Some(rule)), members(&module, None), "{name}");
    }
}

/// Slang packs as Direct3D does. So does glslang, where nothing fits in an aggregate's last register.
#[test]
fn hlsl_packing_is_reproduced() {
    for (name, block) in [("packing.hlsl", "packing"), ("relaxed.frag.hlsl", "Flat")] {
        let module = shader(&format!("blocks/{name}"));
        let [ours, theirs] = [&["--rule", "hlsl"][..], &[]].map(|rule| {
            let arguments = [&["blocks", "--block", block], rule].concat();
            inspect_json(&arguments, &module)["blocks"][0]["members"].take()
        });
        assert!(theirs.is_array());
        assert_eq!(ours, theirs, "{name}");
    }
}

#[test]
fn long_vectors_are_aligned_to_four_components() {
    for name in ["long_vector.comp", "long_vector_5_and_8.comp"] {
        let module = shader(&format!("reflect/{name}"));
        assert_eq!(members(&module, Some("std430")), members(&module, None), "{name}");
    }
}

fn random_members(random: &mut Rng, structs: usize) -> String {
    let member = |index| {
        let ty = match random.u8(..5) {
            0 | 1 if structs > 0 => format!("S{}", random.usize(..structs)),
            0 => random.choice(["float", "double", "int", "float16_t", "uint8_t"]).unwrap().into(),
            2 => format!(
                "{}mat{}x{}",
                random.choice(["", "d", "f16"]).unwrap(),
                random.u8(2..5),
                random.u8(2..5)
            ),
            _ => format!(
                "{}vec{}",
                random.choice(["", "", "d", "u", "b", "f16", "i8", "i64"]).unwrap(),
                random.u8(2..5)
            ),
        };
        let dimensions: String = (0..random.u8(..5).saturating_sub(2))
            .map(|_| format!("[{}]", random.u8(1..4)))
            .collect();
        format!("{ty} m{index}{dimensions}; ")
    };
    (0..4).map(member).collect()
}

/// A shader with ten blocks, in which `RULE` is a macro.
fn random_shader(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut source = String::from("#version 450\n");
    for extension in ["scalar_block_layout", "shader_explicit_arithmetic_types"] {
        source += &format!("#extension GL_EXT_{extension} : require\n");
    }
    for index in 0..3 {
        source += &format!("struct S{index} {{ {} }};\n", random_members(random, index));
    }
    for index in 0..10 {
        let order = random.choice(["row_major", "column_major"]).unwrap();
        let tail = random.choice(["", "S1 tail[];", "layout(row_major) mat2x3 tail[];"]).unwrap();
        let members = random_members(random, index % 4);
        source += &format!(
            "layout(RULE, {order}, binding = {index}) buffer B{index} {{ {members}{tail} }} b{index};\n"
        );
    }
    source + "void main() {}\n"
}

/// Lays out what glslang compiled under each rule by every other, and expects glslang's decorations.
fn check_against_glslang(source: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("blocks.comp"), source).unwrap();
    let modules = RULES.map(|rule| {
        let arguments = ["-V", &format!("-DRULE={rule}"), "blocks.comp", "-o", "blocks.spv"];
        let output =
            Command::new("glslangValidator").args(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}{source}", String::from_utf8_lossy(&output.stdout));
        std::fs::read(folder.path().join("blocks.spv")).unwrap()
    });
    for (rule, compiled) in RULES.into_iter().zip(&modules) {
        let expected = members(compiled, None);
        assert_eq!(expected.len(), source.matches(" buffer ").count(), "{source}");
        for module in &modules {
            assert_eq!(members(module, Some(rule)), expected, "{rule} of\n{source}");
        }
        let blocks = inspect_json(&["blocks"], compiled)["blocks"].take();
        assert!(
            blocks
                .as_array()
                .unwrap()
                .iter()
                .all(|block| block["follows"].as_array().unwrap().contains(&json!(rule)))
        );
    }
}

#[test]
fn every_rule_agrees_with_glslang() {
    if !has_programs(&["glslangValidator"], "the comparison with glslang") {
        return;
    }
    for name in ["row_major_nested", "runtime_array", "scalar_tail", "vec3_tail"] {
        let source = std::fs::read_to_string(format!("tests/shaders/layout_{name}.comp")).unwrap();
        let source =
            RULES.iter().fold(source, |source, rule| source.replace(&format!("({rule}"), "(RULE"));
        check_against_glslang(&source.replacen(
            '\n',
            "\n#extension GL_EXT_scalar_block_layout : require\n",
            1,
        ));
    }
    (0..30).map(random_shader).for_each(|source| check_against_glslang(&source));
}

const WGSL: &str = "
    struct Light { position: vec3f, range: f32, turn: mat3x3f }
    struct Scene { count: u32, tint: vec2f, @align(64) ambient: vec3f, lights: array<Light> }
    struct Varyings { @builtin(position) position: vec4f, @location(3) uv: vec2f }
    @group(1) @binding(2) var<storage> scene: Scene;
    @vertex fn place(@location(1) uv: vec2f) -> Varyings { return Varyings(vec4f(scene.ambient, 1), uv); }
    @fragment fn shade(in: Varyings) -> @location(0) vec4f { return in.position; }
";

/// The offsets are those of WGSL's section 14.4, "Memory Layout".
#[test]
fn modules_from_naga_read_rightly() {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    use nirlayout::nir::{VariableMode, varying_slot, vertex_attribute};

    let parsed = naga::front::wgsl::parse_str(WGSL).unwrap();
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&parsed).unwrap();
    for lang_version in [(1, 0), (1, 3), (1, 6)] {
        let options = naga::back::spv::Options { lang_version, ..Default::default() };
        let words = naga::back::spv::write_vec(&parsed, &info, &options, None).unwrap();
        let module: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();

        let block = &inspect_json(&["blocks", "--entry", "place"], &module)["blocks"][0];
        let offsets: Vec<_> = block["members"]
            .as_array()
            .unwrap()
            .iter()
            .map(|member| member["offset"].clone())
            .collect();
        assert_eq!(offsets, [0, 8, 64, 80, 80, 92, 96]);
        // The rule knows nothing of `@align`.
        let laid_out = inspect_json(&["blocks", "--entry", "place", "--rule", "wgsl"], &module);
        let members = laid_out["blocks"][0]["members"].as_array().unwrap();
        assert!(members.iter().map(|member| &member["offset"]).eq(&[0, 8, 16, 32, 32, 44, 48]));
        let summary =
            ["kind", "set", "binding", "size", "runtime_array_stride"].map(|key| &block[key]);
        assert_eq!(json!(summary), json!(["storage", 1, 2, 80, 64]));

        let types = nirlayout::types::TypeCache::new();
        let shader = nirlayout::spirv::read(&types, &module, Some(b"place")).unwrap();
        let locations = |mode| {
            Vec::from_iter(shader.variables_with(mode).map(|variable| variable.data.location))
        };
        assert_eq!(locations(VariableMode::SHADER_IN), [vertex_attribute::GENERIC0 + 1]);
        assert_eq!(
            locations(VariableMode::SHADER_OUT),
            [varying_slot::POS, varying_slot::VAR0 + 3]
        );
    }
}
