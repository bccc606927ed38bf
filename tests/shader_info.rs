//! `shader->info`, beside what Mesa 25.2.6 gives.
//!
//! Each `.info` file has the fields that are not zero after Mesa's Vulkan runtime and
//! `nir_shader_gather_info`. `python3 -m checks run reflection/recorded-info` renews them.

#![cfg(feature = "spirv")]

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use nirlayout::nir::{Shader, ShaderInfo, Stage};
use nirlayout::spirv::read;
use nirlayout::types::TypeCache;
use spirv::{Decoration, ExecutionModel, Op};
use support::module::Module;

fn info_of(name: &str) -> ShaderInfo {
    read(&TypeCache::new(), &support::shader(name), None).unwrap().info
}

/// The numbers that are not zero, under the names that C gives them.
fn numbers(info: &ShaderInfo) -> BTreeMap<String, u64> {
    let mut all = BTreeMap::new();
    info.for_each_field(&mut |field| {
        for (index, &number) in field.numbers().iter().enumerate().filter(|pair| *pair.1 != 0) {
            let is_array = field.numbers().len() > 1;
            all.insert(
                if is_array { format!("{}[{index}]", field.name) } else { field.name.into() },
                number,
            );
        }
    });
    all
}

fn recorded_shaders() -> impl Iterator<Item = String> {
    let files = fs::read_dir("tests/shaders/info").unwrap().map(|entry| entry.unwrap().file_name());
    files.filter_map(|file| Some(format!("info/{}", file.to_str()?.strip_suffix(".info")?)))
}

/// An input that is a sampler, which only bindless textures allow.
fn bindless() -> ShaderInfo {
    let mut module = Module::default();
    let sampler = module.define(Op::TypeSampler, &[], &[]);
    module.variable(spirv::StorageClass::Input, sampler, &[(Decoration::Location, 0)]);
    read(&TypeCache::new(), &module.finish_with(&[(ExecutionModel::Vertex, "main")]), None)
        .unwrap()
        .info
}

#[test]
fn every_field_is_mesas() {
    const NOT_RECORDED: &str = "stage prev_stage next_stage xfb_stride tess.cw tess.primitive_mode \
        min_subgroup_size max_subgroup_size";
    assert!(recorded_shaders().count() >= 15);
    for name in recorded_shaders() {
        let record = fs::read_to_string(format!("tests/shaders/{name}.info")).unwrap();
        let pairs = record.lines().map(|line| line.split_once(' ').unwrap());
        let expected =
            pairs.map(|(field, hex)| (field.into(), u64::from_str_radix(hex, 16).unwrap()));
        let mut actual = numbers(&info_of(&name));
        actual.retain(|field, _| !NOT_RECORDED.split(' ').any(|other| field.starts_with(other)));
        assert_eq!(actual, expected.collect(), "{name}");
    }
}

/// Mesa's Vulkan runtime takes no kernels, so these values are the module's own.
#[test]
fn a_kernel_has_its_modes_and_its_effects() {
    let info = info_of("info/kernel.spvasm");
    assert_eq!(
        (info.stage, info.cs.ptr_size, info.cs.workgroup_size_hint),
        (Stage::Kernel, 64, [8, 4, 2])
    );
    assert_eq!((info.subgroup_size, info.num_subgroups), (16, 4));
    assert!(info.uses_printf && info.writes_memory);
}

#[test]
fn a_patch_has_its_primitive_as_a_glenum_and_tells_its_winding() {
    const GL_QUADS: u32 = 0x0007;
    let (evaluation, control) =
        (info_of("info/patches.tese").tess, info_of("info/patches.tesc").tess);
    assert_eq!(
        (evaluation.gl_primitive_mode, evaluation.ccw, evaluation.cw),
        (GL_QUADS, true, false)
    );
    assert_eq!((control.gl_primitive_mode, control.ccw, control.cw), (0, false, false));
    assert!(info_of("info/clockwise.tese").tess.cw);
}

/// A field that is declared but never filled would be a false zero.
#[test]
fn every_field_that_no_driver_sets_is_filled_for_some_shader() {
    let header = fs::read_to_string("include/compiler/nir/nir.h").unwrap();
    let is_left_to_driver = |field: &str| {
        let member = field.rsplit('.').next().unwrap();
        let declares = |line: &str| {
            line.contains(&format!(" {member};")) || line.contains(&format!(" {member}["))
        };
        let mut commented = header.lines().zip(header.lines().skip(1));
        commented.any(|(comment, line)| {
            declares(line) && (comment.contains("// Set by") || comment.contains("has placed it"))
        })
    };
    let infos = recorded_shaders().map(|name| info_of(&name)).chain([
        info_of("info/kernel.spvasm"),
        info_of("reader/kernel_arguments.spvasm"),
        bindless(),
    ]);
    let filled = infos.flat_map(|info| numbers(&info).into_keys());
    let filled: BTreeSet<String> =
        filled.map(|field| field.split('[').next().unwrap().into()).collect();

    let mut missing = Vec::new();
    Shader::new(Stage::None).info.for_each_field(&mut |field| {
        missing.extend(
            (!filled.contains(field.name) && !is_left_to_driver(field.name)).then_some(field.name),
        );
    });
    assert_eq!(missing, [""; 0]);
}
