//! Our answers about a host's side agree with each other, on the test shaders and on seeded edits to
//! them. `CORPUS=folder` adds every module under a folder.

#![cfg(feature = "cli")]

mod support;

use std::path::{Path, PathBuf};

use arbitrary::Unstructured;
use nirlayout::Budget;
use nirlayout::nir::{Shader, Stage, VariableMode};
use nirlayout::reflect::block::{BlockKind, BlockLayout, DeclaredBlock, HostStructs, Language};
use nirlayout::reflect::diff;
use nirlayout::reflect::interface::push_constant_ranges;
use nirlayout::reflect::layout::{LayoutOptions, layout_of_shaders};
use nirlayout::spirv::{Options, read_interface};
use nirlayout::types::{Field, LayoutRule, TypeCache};
use serde_json::Value;
use spirv::Op;
use support::generate::{Draw, Kind};
use support::inspect;

fn modules_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    let modules = |path: PathBuf| match path.is_dir() {
        true => modules_under(&path),
        false => Vec::from_iter((path.extension() == Some("spv".as_ref())).then_some(path)),
    };
    paths.into_iter().flat_map(modules).collect()
}

/// Each module that has one entry point.
fn modules() -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let folders = ["tests/shaders".into()].into_iter().chain(std::env::var_os("CORPUS"));
    let paths = folders.flat_map(|folder| modules_under(folder.as_ref()));
    let all = paths.map(|path| (path.clone(), std::fs::read(path).unwrap()));
    all.filter(|(_, module)| read_interface(&TypeCache::new(), module, &Options::default()).is_ok())
}

/// The size that the block's C struct asserts, unless it has no bytes or no struct can match it.
fn struct_size(layout: &BlockLayout) -> Option<u32> {
    let mut structs = HostStructs::new();
    structs.add(layout, b"Whole").ok()?;
    let source = structs.source(Language::C).unwrap();
    let (_, rest) = source.split_once("sizeof(Whole) == ")?;
    rest.split(')').next()?.parse().ok()
}

#[test]
fn a_seeded_struct_ends_with_its_range() {
    let types = TypeCache::new();
    for seed in 0..100 {
        let mut bytes = [0; 256];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let mut draw = Draw(Unstructured::new(&bytes), Kind::Ordinary);
        let fields = [c"a", c"b"].map(|name| Field::new(draw.ty(&types, 2), name));
        for &rule in LayoutRule::ALL {
            let block = types.structure(c"Push", &fields).unwrap().lay_out(rule, false).unwrap().0;
            let mut shader = Shader::new(Stage::Compute);
            shader.declare(VariableMode::MEM_PUSH_CONST, block, c"push");
            let range = layout_of_shaders(&[&shader], &LayoutOptions::default())
                .unwrap()
                .push_constant_ranges[0];
            let own = push_constant_ranges(&shader).next().unwrap();
            assert_eq!((own.offset, own.size), (range.offset, range.size), "{seed} {rule:?}");
            let layout = BlockLayout::declared(block, BlockKind::PushConstant).unwrap();
            assert_eq!(struct_size(&layout), Some(range.offset + range.size), "{seed} {rule:?}");
        }
    }
}

#[test]
fn a_shaders_structs_agree_with_its_ranges_and_strides() {
    let (types, mut compared) = (TypeCache::new(), [0; 2]);
    for (path, module) in modules() {
        let interface = read_interface(&types, &module, &Options::default()).unwrap();
        for (block, declared) in interface.blocks.iter().zip(DeclaredBlock::all(&interface)) {
            let range = (block.kind == BlockKind::PushConstant).then(|| {
                let mut alone = Shader::new(Stage::Compute);
                alone.declare(VariableMode::MEM_PUSH_CONST, block.ty, c"push");
                layout_of_shaders(&[&alone], &LayoutOptions::default())
                    .unwrap()
                    .push_constant_ranges[0]
            });
            let Some(expected) =
                range.map(|range| range.offset + range.size).or(block.pointer_stride)
            else {
                continue;
            };
            let layout = declared.layout(None, &Budget::default()).unwrap();
            assert_eq!(
                (layout.padded_size, struct_size(&layout)),
                (expected, Some(expected)),
                "{path:?}"
            );
            compared[usize::from(range.is_none())] += 1;
        }
    }
    println!("{} ranges and {} strides", compared[0], compared[1]);
    assert!(compared[0] >= 5 && compared[1] >= 1);
}

/// Changes the last word of one declaration, or swaps it with that of another of its kind.
fn edited(module: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    use Op::*;
    const EDITED: [Op; 12] = [
        Decorate,
        MemberDecorate,
        ExecutionMode,
        TypeImage,
        TypeVector,
        TypeInt,
        TypeStruct,
        TypePointer,
        Constant,
        SpecConstant,
        Capability,
        Load,
    ];
    let mut words = Vec::from_iter(
        module.chunks_exact(4).map(|word| u32::from_le_bytes(word.try_into().unwrap())),
    );
    let next = |&at: &usize| Some(at + (*words.get(at)? as usize >> 16).max(1));
    let starts =
        Vec::from_iter(std::iter::successors(Some(5), next).take_while(|&at| at < words.len()));
    let op = EDITED[random.usize(..EDITED.len())] as u32;
    let of_op = starts.iter().filter(|&&at| words[at] & 0xffff == op);
    let last_words = Vec::from_iter(of_op.map(|&at| at + (words[at] as usize >> 16) - 1));
    if let [Some(&one), Some(&other)] = [(); 2].map(|()| random.choice(&last_words)) {
        match random.bool() {
            true => words.swap(one, other),
            false => words[one] = words[one].wrapping_add([1, 2, 4, 16][random.usize(..4)]),
        }
    }
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Drops names, the order of lists, and `ignored` keys at any depth.
fn anonymous(value: &mut Value, ignored: &[&str]) {
    const NAMES: [&str; 5] = ["file", "name", "instance", "path", "warnings"];
    if let Value::Object(object) = value {
        object.retain(|key, _| !NAMES.contains(&&**key) && !ignored.contains(&&**key));
        // What a stripped block's type is called is a name too.
        object.retain(|_, inner| inner != "block" && inner != "struct");
        object.values_mut().for_each(|inner| anonymous(inner, ignored));
    } else if let Value::Array(list) = value {
        list.iter_mut().for_each(|inner| anonymous(inner, ignored));
        list.sort_by_cached_key(|inner| inner.is_object().then(|| inner.to_string()));
    }
}

/// All that `interface` and `blocks` say, less what is known to be no concern of a host's. So a key
/// that they gain is compared unless it is listed here.
fn host_facts(mut interface: Value, mut blocks: Value) -> [Value; 2] {
    const USE: [&str; 3] = ["used", "read", "written"];
    for (list, stage) in [("inputs", "vertex"), ("outputs", "fragment")] {
        let is_hosts = interface["stage"] == stage;
        let is_system_value = |one: &Value| list == "inputs" && one["location"].is_null();
        interface[list].as_array_mut().unwrap().retain(|one| is_hosts && !is_system_value(one));
    }
    anonymous(&mut interface["inputs"], &USE);
    anonymous(&mut interface["outputs"], &["used", "read"]);
    anonymous(&mut interface["payloads"], &["used", "read", "written", "type", "location"]);
    for list in ["capabilities", "extensions"] {
        let is_optional = |one: &Value| one["allowed_by"][0] != "VK_VERSION_1_0";
        interface[list].as_array_mut().unwrap().retain(is_optional);
    }
    let list = blocks["blocks"].as_array_mut().unwrap();
    list.retain(|block| block["kind"] != "workgroup");
    for member in list.iter_mut().flat_map(|block| block["members"].as_array_mut().unwrap()) {
        anonymous(member, &USE);
    }
    // Mesa's `shader_info` is for drivers. What a host needs of it is among the execution modes.
    anonymous(&mut interface, &["info"]);
    anonymous(&mut blocks, &["faults", "smaller_orders"]);
    [interface, blocks]
}

#[test]
fn diff_reports_whatever_interface_or_blocks_shows_a_host() {
    const EDITS: usize = 8;
    let (folder, types) = (tempfile::tempdir().unwrap(), TypeCache::new());
    let (mut differing, mut missed) = (0, Vec::new());
    for (path, module) in modules() {
        let mut random = fastrand::Rng::with_seed(module.len() as u64);
        let edits = Vec::from_iter((0..EDITS).map(|_| edited(&module, &mut random)));
        let (mut files, mut versions) = (Vec::new(), Vec::new());
        for (index, bytes) in [&module].into_iter().chain(&edits).enumerate() {
            if let Ok(interface) = read_interface(&types, bytes, &Options::default()) {
                files.push(format!("{}/{index}", folder.path().display()));
                std::fs::write(files.last().unwrap(), bytes).unwrap();
                versions.push(interface);
            }
        }
        let [interfaces, blocks] = ["interface", "blocks"].map(|command| {
            let words = [command, "--json"].into_iter().chain(files.iter().map(String::as_str));
            serde_json::from_slice::<Vec<Value>>(&inspect(&Vec::from_iter(words), &[]).stdout)
                .unwrap()
        });
        let facts =
            Vec::from_iter(interfaces.into_iter().zip(blocks).map(|(a, b)| host_facts(a, b)));
        for (index, version) in versions.iter().enumerate() {
            let is_same = diff::compare(&versions[0], version).map(|changes| changes.is_empty());
            assert!(index != 0 || is_same != Ok(false), "{path:?} differs from itself");
            differing += usize::from(facts[index] != facts[0]);
            if facts[index] != facts[0] && is_same == Ok(true) {
                let [old, new] =
                    [0, index].map(|at| format!("{:#}{:#}", facts[at][0], facts[at][1]));
                let lines = old.lines().zip(new.lines()).find(|(old, new)| old != new);
                missed.push(format!("{path:?}, edit {index}: {lines:?}"));
            }
        }
    }
    println!("{differing} edits changed what a host uses");
    assert!(missed.is_empty() && differing >= 100, "{missed:#?}");
}

#[test]
fn stripping_the_names_is_no_difference() {
    let types = TypeCache::new();
    for (path, module) in modules() {
        let (mut stripped, mut rest) = (module[..20].to_vec(), &module[20..]);
        while let [low, high, count_low, count_high, ..] = *rest {
            let instruction;
            (instruction, rest) =
                rest.split_at(4 * usize::from(u16::from_le_bytes([count_low, count_high])));
            if ![Op::Name, Op::MemberName]
                .map(|op| op as u16)
                .contains(&u16::from_le_bytes([low, high]))
            {
                stripped.extend(instruction);
            }
        }
        let [old, new] = [&module, &stripped]
            .map(|bytes| read_interface(&types, bytes, &Options::default()).unwrap());
        let Ok(mut changes) = diff::compare(&old, &new) else { continue };
        // Without a decoration, only its name ties a counter to its buffer.
        changes.retain(|change| change.property != Some("counter"));
        assert_eq!(changes, [], "{path:?}");
    }
}

#[test]
fn a_blocks_padded_size_is_that_of_its_struct_among_the_shaders_others() {
    let (types, budget, mut compared) = (TypeCache::new(), Budget::for_input(1 << 24), 0);
    for (path, module) in modules() {
        let interface = read_interface(&types, &module, &Options::default()).unwrap();
        let (mut structs, mut sizes) = (HostStructs::new(), Vec::new());
        for (index, block) in DeclaredBlock::all(&interface).enumerate() {
            let Ok(layout) = block.layout(None, &budget) else { continue };
            let is_added = structs.add(&layout, format!("Whole{index}").as_bytes()).is_ok();
            if is_added && layout.runtime_array_stride.is_none() && layout.size != 0 {
                sizes.push(format!("sizeof(Whole{index}) == {})", layout.padded_size));
            }
        }
        let source = structs.source(Language::C).unwrap();
        sizes.iter().for_each(|size| assert!(source.contains(size), "{path:?}: {size}"));
        compared += sizes.len();
    }
    assert!(compared >= 50);
}
