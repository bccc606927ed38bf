//! A generated name keeps its meaning, and one struct or buffer is one type.

#![cfg(feature = "cli")]
#![allow(clippy::incompatible_msrv, reason = "the tests are built with the current Rust")]

mod support;

use std::collections::BTreeMap;

use nirlayout::Budget;
use nirlayout::reflect::block::{DeclaredBlock, HostStructs, Language};
use nirlayout::spirv::{Options, read_interface};
use nirlayout::types::TypeCache;
use spirv::{Decoration, Op};
use support::{inspect, inspect_json, shader};

fn header(names: &[&str]) -> String {
    let path =
        |name: &&str| format!("{}{name}.spv", if name.contains('/') { "" } else { "engine/" });
    let files = Vec::from_iter(names.iter().map(path));
    let words = ["struct", "--lang", "c"].into_iter().chain(files.iter().map(String::as_str));
    let output = inspect(&Vec::from_iter(words), &[]);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// What each name stands for: its size, and the offset and size of each member.
fn meanings(header: &str) -> BTreeMap<String, Vec<String>> {
    let mut all = BTreeMap::<String, Vec<String>>::new();
    for line in header.lines() {
        let words = Vec::from_iter(
            line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()),
        );
        match words[..] {
            ["NIRLAYOUT_ASSERT", "sizeof", name, size] => {
                drop(all.insert(name.into(), vec![size.into()]))
            }
            ["NIRLAYOUT_ASSERT", "offsetof", name, member, offset, .., size] => {
                all.get_mut(name).unwrap().push(format!("{member} at {offset}: {size}"));
            }
            ["typedef", name, alias] if line.ends_with(';') => {
                drop(all.insert(alias.into(), all[name].clone()))
            }
            _ => {}
        }
    }
    all
}

/// Each name and its size, as one line.
fn sizes(names: &[&str]) -> String {
    let all =
        meanings(&header(names)).into_iter().map(|(name, facts)| format!("{name} {}", facts[0]));
    Vec::from_iter(all).join(", ")
}

#[test]
fn a_pointee_is_as_large_as_the_shader_s_step() {
    assert_eq!(sizes(&["ref_step.comp"]), "Out 16, Particle 16, Push 8");
    assert_eq!(sizes(&["ref_align.comp"]), "Out 16, Particle 8, Push 8");
    assert!(header(&["ref_step.comp"]).contains("uint64_t first; // the address of Particle\n"));
}

#[test]
fn blocks_says_what_a_pointer_points_at() {
    let push =
        &inspect_json(&["blocks", "--block", "Push"], &shader("engine/ref_step.comp"))["blocks"][0];
    assert_eq!(
        push["members"][0]["pointer"],
        serde_json::json!({"type": "Particle", "stride": 16, "depth": 1})
    );
}

#[test]
fn a_structured_buffer_is_named_after_its_variable() {
    assert_eq!(sizes(&["buffer_names.slang"]), "Particle 16, particles 16, results 16, weights 4");
    assert_eq!(
        sizes(&["buffer_names_edit.slang"]),
        "Particle 16, order 4, particles 16, results 16, weights 4"
    );
}

#[test]
fn neither_of_a_struct_s_layouts_gets_the_plain_name() {
    assert_eq!(sizes(&["name_moves.comp"]), "Light 8, Lights 8, Out 16");
    assert_eq!(
        sizes(&["name_moves_new.comp"]),
        "Light_std140 16, Light_std430 8, Lights 8, Out 16, Sun 16"
    );
}

#[test]
fn a_struct_whose_padding_holds_the_next_member_is_named_by_its_size() {
    assert_eq!(
        sizes(&["./layout_scalar_tail.comp"]),
        "Journal 48, Stamp_scalar 16, Stamp_size12 12"
    );
}

#[test]
fn a_struct_that_ends_the_push_constants_keeps_its_padding() {
    assert_eq!(sizes(&["push_nested.comp"]), "Light 32, Lights 32, Push 32");
    let layout = inspect_json(&["layout"], &shader("engine/push_nested.comp"));
    assert_eq!(layout["push_constant_ranges"][0]["size"], 32);
    // vkCmdPushConstants needs a range for every byte of the struct (01795).
    let interface = inspect_json(&["interface"], &shader("engine/push_nested.comp"));
    assert_eq!(interface["push_constants"][0]["size"], 32);
}

#[test]
fn a_struct_in_the_scalar_layout_is_one_type() {
    assert_eq!(sizes(&["scalar_tail.frag"]), "Scene 88, Skies 24, Sky 24");
}

#[test]
fn a_scalar_block_that_also_fits_std140_has_one_size() {
    // In the scalar layout a mat4 takes 64 bytes, and a vec3, a float and a vec2 take 24.
    let (name, only_scene) = ("engine/scalar_tail.frag", ["--block", "Scene"]);
    for choice in [&[][..], &only_scene] {
        let scene = &inspect_json(&[&["blocks"], choice].concat(), &shader(name))["blocks"][0];
        assert!(scene["padded_size"] == 88 && scene["wasted"] == 0, "{scene}");
        let words = [&["struct", "--lang", "c", "engine/scalar_tail.frag.spv"], choice].concat();
        let header = String::from_utf8(inspect(&words, &[]).stdout).unwrap();
        assert_eq!(meanings(&header)["Scene"][0], "88");
    }
}

#[test]
fn the_parts_of_a_buffer_or_of_the_push_constants_are_one_struct() {
    for order in [["trimmed.vert", "trimmed.frag"], ["trimmed.frag", "trimmed.vert"]] {
        let all = meanings(&header(&order));
        assert_eq!(Vec::from_iter(all.keys()), ["Frame"]);
        assert_eq!(all["Frame"], ["96", "transform at 0: 64", "tint at 64: 16", "time at 80: 4"]);
    }
    assert_eq!(
        meanings(&header(&["split.vert", "split.frag"]))["Push"],
        ["80", "transform at 0: 64", "tint at 64: 16"]
    );
}

#[test]
fn a_matrix_is_described_in_its_shader_s_language() {
    let header = header(&["hlsl_matrix.slang"]);
    assert!(header.contains("float bone[4][4]; // float3x4, column by column\n"), "{header}");
    assert!(
        header.contains("float world[3][4]; // float3x4, row by row\n")
            && header.contains("} Skin;")
    );
}

/// A shader, and which of its blocks it has.
#[derive(Clone)]
struct File {
    name: &'static str,
    module: Vec<u8>,
    has_block: [bool; 16],
}

fn write(files: &[File]) -> String {
    let types = TypeCache::new();
    let mut structs = HostStructs::new();
    for file in files {
        let interface = read_interface(&types, &file.module, &Options::default()).unwrap();
        let present = DeclaredBlock::all(&interface).zip(file.has_block).filter(|pair| pair.1);
        let mut blocks = Vec::from_iter(present.map(|pair| pair.0));
        blocks.sort_by_key(|block| block.set_and_binding());
        structs.start_shader(file.name.as_bytes()).unwrap();
        for block in blocks {
            let layout = block.layout(None, &Budget::default()).unwrap();
            structs.add(&layout, &block.host_name().unwrap()).unwrap();
        }
    }
    structs.source(Language::C).unwrap()
}

fn renumber(module: &mut [u8], random: &mut fastrand::Rng) {
    let words = module.as_chunks_mut::<4>().0;
    let start = [4 << 16 | Op::Decorate as u32, Decoration::Binding as u32].map(u32::to_le_bytes);
    let bindings =
        Vec::from_iter((3..words.len()).filter(|&at| [words[at - 3], words[at - 1]] == start));
    if let Some(&at) = random.choice(&bindings) {
        words[at] = random.u32(..32).to_le_bytes();
    }
}

#[test]
fn no_edit_gives_a_surviving_name_another_layout() {
    const SHADERS: [&str; 9] = [
        "engine/layouts.comp",
        "engine/name_moves_new.comp",
        "engine/buffer_names_edit.slang",
        "engine/push_nested.comp",
        "engine/ref_step.comp",
        "layout_scalar_tail.comp",
        "layout_row_major_nested.comp",
        "cases/blur.frag",
        "cases/bloom.frag",
    ];
    let (mut survivors, mut lost) = (0, 0);
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut files = Vec::from(SHADERS.map(|name| File {
            name,
            module: shader(name),
            has_block: std::array::from_fn(|_| random.bool()),
        }));
        files.truncate(random.usize(1..=SHADERS.len()));
        let mut before = meanings(&write(&files));
        for step in 0..50 {
            let file = random.usize(..files.len());
            match random.u32(..6) {
                0 => renumber(&mut files[file].module, &mut random),
                1 => random.shuffle(&mut files),
                _ => files[file].has_block[random.usize(..9)] ^= true,
            }
            let after = meanings(&write(&files));
            for (name, meaning) in &before {
                assert!(
                    after.get(name).is_none_or(|now| now == meaning),
                    "{name}: seed {seed}, step {step}"
                );
                *(if after.contains_key(name) { &mut survivors } else { &mut lost }) += 1;
            }
            before = after;
        }
    }
    println!("{survivors} names survived an edit, and {lost} went");
    assert!(survivors > 10_000 && lost > 500);
}
