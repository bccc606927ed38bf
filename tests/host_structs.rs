//! The host's structs, as compilers see them.

#![cfg(feature = "cli")]

mod support;

use std::ffi::CString;
use std::path::Path;
use std::process::Command;

use arbitrary::Unstructured;
use nirlayout::reflect::block::{BlockKind, BlockLayout, HostStructs, Language};
use nirlayout::types::{BaseType, Field, LayoutRule, TypeCache};
use support::generate::{Draw, Kind};
use support::{has_programs, inspect};

fn run(folder: &Path, command: &str) -> String {
    let inspector = Path::new(env!("CARGO_BIN_EXE_nirlayout")).parent().unwrap();
    let path = format!("{}:{}", inspector.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", command]).env("PATH", path).current_dir(folder).output().unwrap();
    let [printed, errors] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{command}\n{printed}{errors}");
    printed
}

/// The sources assert every offset and size, so each must only compile.
fn compile(structs: &HostStructs) {
    let folder = tempfile::tempdir().unwrap();
    for (file, language) in [("host.h", Language::C), ("host.rs", Language::Rust)] {
        std::fs::write(folder.path().join(file), structs.source(language).unwrap()).unwrap();
    }
    run(folder.path(), "rustc --edition 2021 --crate-type lib --emit metadata -Dwarnings host.rs");
    for (compiler, language) in [("cc", "-xc -std=c11"), ("c++", "-xc++ -std=gnu++20")] {
        if has_programs(&[compiler], "compiling the host's structs") {
            let strict = "-Wall -Wextra -Wpedantic -Werror -fsyntax-only";
            run(folder.path(), &format!("{compiler} {language} {strict} host.h"));
        }
    }
}

#[test]
fn seeded_blocks_compile_under_every_rule() {
    let types = TypeCache::new();
    let mut structs = HostStructs::new();
    for seed in 0..20 {
        let mut bytes = [0; 512];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let mut draw = Draw(Unstructured::new(&bytes), Kind::Ordinary);
        let mut fields = [c"a", c"b", c"tail"].map(|name| Field::new(draw.ty(&types, 3), name));
        if seed % 3 == 0 {
            fields[2] = fields[2].with_type(fields[2].ty().array(0).unwrap());
        }
        let block = types.structure(c"Block", &fields).unwrap();
        for &rule in LayoutRule::ALL {
            let layout = BlockLayout::by_rule(block, BlockKind::Storage, rule).unwrap();
            structs.add(&layout, b"Block").unwrap();
        }
    }
    compile(&structs);
}

#[test]
fn no_name_becomes_code() {
    let names = "int class type self Self _ __LINE__ _Bool NULL offsetof INT8_MAX uint32_t linux f32 core \
        std Default sin 9lives a.b a_b value _pad4 NIRLAYOUT_ASSERT */x/* ;}#include<x> \\ é \n Light";
    let names = Vec::from_iter(
        names.split(' ').chain(["", "Light"]).map(|name| CString::new(name).unwrap()),
    );
    let types = TypeCache::new();
    let float = types.scalar(BaseType::Float).unwrap();
    let field = |name| Field::new(types.structure(name, &[Field::new(float, name)]).unwrap(), name);
    let plain = names.iter().map(|name| Field::new(float.array(2).unwrap(), name));
    let fields = Vec::from_iter(names.iter().map(|name| field(name)).chain(plain));
    let block = types.structure(c"Block", &fields).unwrap();

    let mut structs = HostStructs::new();
    for rule in [LayoutRule::Std140, LayoutRule::Scalar] {
        structs
            .add(&BlockLayout::by_rule(block, BlockKind::Uniform, rule).unwrap(), b"Block")
            .unwrap();
    }
    compile(&structs);
    let source = structs.source(Language::C).unwrap();
    for kept in
        ["} Light;", "} Light_scalar;", "struct Light Light;", "struct a_b a_b;", " class_;"]
    {
        assert!(source.contains(kept), "{kept}");
    }
    assert!(!source.contains("#include<") && source.is_ascii());
}

#[test]
fn an_overlap_is_refused_and_the_other_blocks_are_written() {
    let files = ["blocks/overlap_ubo.spvasm.spv", "blocks/trailing.frag.spv"];
    let output = inspect(&[&["struct", "--lang", "c"][..], &files].concat(), &[]);
    let [source, errors] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(2));
    assert!(errors.contains("`field1` at offset 6 overlaps `field0`"), "{errors}");
    assert!(source.contains("sizeof(Decals) == 256") && !source.contains("Knobs"));
}

#[test]
fn the_readmes_meson_rule_follows_the_shader() {
    if !has_programs(&["meson", "ninja", "glslangValidator"], "the README's meson rule") {
        return;
    }
    let readme = std::fs::read_to_string("README.md").unwrap();
    let rule = readme.split("```").find(|code| code.contains("'struct'")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: &str| std::fs::write(folder.path().join(file), text).unwrap();
    write("meson.build", &rule.replacen("meson", "project('game', 'c')", 1));
    write(
        "game.c",
        r#"#include <stdio.h>
           #include "scene.h"
           int main(void) { printf("%zu", offsetof(Scene, gain)); }"#,
    );
    for (members, build, offset) in [("float", "meson setup build &&", "4"), ("vec4", "", "16")] {
        let block = format!("layout(binding = 0) uniform Scene {{ {members} tint; float gain; }};");
        write("scene.frag", &format!("#version 450\n{block}\nvoid main() {{}}\n"));
        run(folder.path(), &format!("{build} ninja -C build"));
        assert_eq!(run(folder.path(), "build/game"), offset);
    }
}
