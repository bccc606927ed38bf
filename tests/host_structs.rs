//! The host's structs, as compilers see them.

#![cfg(feature = "cli")]

mod support;

use std::collections::BTreeSet;
use std::ffi::CString;
use std::path::Path;
use std::process::Command;

use arbitrary::Unstructured;
use nirlayout::reflect::block::{BlockKind, BlockLayout, HostStructs, Language};
use nirlayout::types::{BaseType, Field, LayoutRule, TypeCache};
use serde_json::json;
use support::generate::{Draw, Kind};
use support::{has_programs, inspect, inspect_json, shader};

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
    compile_after("", structs);
}

/// `includes` come before the C header.
fn compile_after(includes: &str, structs: &HostStructs) {
    let folder = tempfile::tempdir().unwrap();
    for (file, language, start) in
        [("host.h", Language::C, includes), ("host.rs", Language::Rust, "")]
    {
        let source = format!("{start}{}", structs.source(language).unwrap());
        std::fs::write(folder.path().join(file), source).unwrap();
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
        ["} Light_std140;", "} Light_scalar;", "struct Light_std140 Light;", " a_b;", " class_;"]
    {
        assert!(source.contains(kept), "{kept}");
    }
    assert!(!source.contains("#include<") && source.is_ascii());
}

#[test]
fn no_member_is_named_after_a_standard_macro() {
    if !has_programs(&["cc"], "the standard headers' macros") {
        return;
    }
    let headers = "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal \
        stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath time wchar wctype";
    let mut includes = String::from("#define __STDC_WANT_IEC_60559_TYPES_EXT__\n");
    includes.extend(headers.split(' ').map(|name| format!("#include <{name}.h>\n")));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.h"), &includes).unwrap();
    let defined = run(folder.path(), "cc -xc -std=c11 -dM -E all.h");
    let macros = defined.lines().filter_map(|line| line.split(' ').nth(1));
    let macros =
        Vec::from_iter(macros.filter(|name| !name.contains('(') && !name.starts_with('_')));
    assert!(["errno", "I", "stdin", "NAN", "EOF"].iter().all(|name| macros.contains(name)));

    let types = TypeCache::new();
    let ordinary = ["EXPOSURE", "SIGMA", "PRIMITIVE_MAX", "round"];
    let names =
        Vec::from_iter(macros.iter().chain(&ordinary).map(|&name| CString::new(name).unwrap()));
    let names = names.iter().map(CString::as_c_str).chain([c"OVERFLOW"]);
    let fields = names.map(|name| Field::new(types.scalar(BaseType::Float).unwrap(), name));
    let block = types.structure(c"Block", &Vec::from_iter(fields)).unwrap();
    let mut structs = HostStructs::new();
    structs
        .add(
            &BlockLayout::by_rule(block, BlockKind::Storage, LayoutRule::Std430).unwrap(),
            b"BUFSIZ",
        )
        .unwrap();
    compile_after(&includes, &structs);
    let source = structs.source(Language::C).unwrap();
    assert!(source.contains(" float stdin_;") && source.contains("} BUFSIZ_;"));
    assert!(source.contains(" float OVERFLOW_;"), "Windows's math.h defines it");
    assert!(ordinary.iter().all(|name| source.contains(&format!(" float {name};"))));
}

fn header(cases: &[&str]) -> String {
    let files = Vec::from_iter(cases.iter().map(|case| format!("cases/{case}.spv")));
    let words = ["struct", "--lang", "c"].into_iter().chain(files.iter().map(String::as_str));
    let output = inspect(&Vec::from_iter(words), &[]);
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn push_constants_can_be_pushed_whole() {
    assert!(header(&["push_tail.comp"]).contains("sizeof(Stroke) == 20)"));
}

#[test]
fn a_pointee_is_as_large_as_its_pointers_stride() {
    assert!(header(&["pointer_stride.slang"]).contains("sizeof(Mote) == 20)"));
    let mote = inspect_json(&["blocks"], &shader("cases/pointer_stride.slang"))["blocks"][1].take();
    assert_eq!(
        json!([mote["padded_size"], mote["follows"], mote["dimensions"]]),
        json!([20, ["scalar"], []])
    );
}

#[test]
fn a_name_that_two_shaders_use_differently_goes_to_neither() {
    let both = header(&["blur.frag", "bloom.frag"]);
    assert_eq!(both, header(&["bloom.frag", "blur.frag"]));
    for source in [both, header(&["bloom.frag", "push_tail.comp", "blur.frag", "bloom.frag"])] {
        assert!(!source.contains(" Push;"));
        assert!(source.contains("offsetof(Push_blur_frag, radius) == 0"));
        assert!(source.contains("offsetof(Push_bloom_frag, radius) == 4"));
    }
    assert!(header(&["blur.frag", "push_tail.comp", "blur.frag"]).contains("} Push;"));
}

#[test]
fn shaders_that_agree_share_a_struct_under_each_of_their_names() {
    let types = TypeCache::new();
    let source = |shaders: &[(&str, u32)]| {
        let mut structs = HostStructs::new();
        for &(shader, components) in shaders {
            let tint = Field::new(types.vector(BaseType::Float, components).unwrap(), c"tint");
            let light = Field::new(types.structure(c"Light", &[tint]).unwrap(), c"light");
            let block = types.structure(c"Push", &[light]).unwrap();
            if !shader.is_empty() {
                structs.start_shader(shader.as_bytes()).unwrap();
            }
            structs
                .add(
                    &BlockLayout::by_rule(block, BlockKind::Uniform, LayoutRule::Std140).unwrap(),
                    b"Push",
                )
                .unwrap();
        }
        compile(&structs);
        structs.source(Language::C).unwrap()
    };
    let named = source(&[("b", 2), ("c", 3), ("a", 2)]);
    assert!(named.contains("typedef Light_a Light_b;") && named.contains("struct Light_c light;"));

    // Where the shaders' names do not tell the structs apart, their contents do.
    let sorted_lines = |source: String| BTreeSet::from_iter(source.lines().map(String::from));
    for shader in ["", "same"] {
        let lines = sorted_lines(source(&[(shader, 2), (shader, 3)]));
        assert_eq!(lines, sorted_lines(source(&[(shader, 3), (shader, 2)])));
        assert!(!["} Push;", "} Light;", "} Push_same;"].iter().any(|&line| lines.contains(line)));
    }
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
