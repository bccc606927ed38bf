//! For each rule, a shader that keeps it and one that differs in one number and breaks it.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::types::TypeCache;
use nirlayout::xfb::{Limits, Rule, validate};
use spirv::Decoration::{self, Component, Location, Offset, Stream, XfbBuffer, XfbStride};
use spirv::ExecutionModel;
use support::module::{Decorations, Module};

/// The bits and number of a float vector's components.
type Floats = (u32, u32);
const FLOAT: Floats = (32, 1);
const DOUBLE: Floats = (64, 1);

/// A capture at location 0 and the start of buffer 0, but for `changes`.
fn usual(changes: Decorations) -> Vec<(Decoration, u32)> {
    let defaults = [(Location, 0), (XfbBuffer, 0), (XfbStride, 64), (Offset, 0)];
    let kept =
        defaults.into_iter().filter(|default| changes.iter().all(|change| change.0 != default.0));
    kept.chain(changes.iter().copied()).collect()
}

fn outputs(each: &[(Floats, Decorations)]) -> Module {
    let mut module = Module::default();
    for &((bits, count), changes) in each {
        let ty = module.floats(bits, count);
        module.output(ty, &usual(changes));
    }
    module
}

fn one(ty: Floats, decoration: Decoration, value: u32) -> Module {
    outputs(&[(ty, &[(decoration, value)])])
}

fn second(decoration: Decoration, value: u32) -> Module {
    let offset = [(Offset, 4)].into_iter().filter(|_| decoration != Offset);
    outputs(&[
        (FLOAT, &[]),
        (FLOAT, &Vec::from_iter(offset.chain([(Location, 1), (decoration, value)]))),
    ])
}

fn array(length: u32) -> Module {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let ty = module.array(float, length);
    module.output(ty, &usual(&[(XfbStride, 1024)]));
    module
}

fn blocks(members: &[(Floats, Decorations)], length: Option<u32>, stride: u32) -> Module {
    let mut module = Module::default();
    let members: Vec<_> =
        members.iter().map(|&((bits, count), own)| (module.floats(bits, count), own)).collect();
    let block = module.block(&members);
    let ty = length.map_or(block, |length| module.array(block, length));
    module.output(ty, &[(Location, 0), (XfbBuffer, 0), (XfbStride, stride)]);
    module
}

fn in_structs(depth: u32) -> Module {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let ty = (0..depth).fold(float, |inner, _| module.structure(&[(inner, &[])]));
    module.output(ty, &usual(&[(Component, 1)]));
    module
}

fn with_buffer(times: u32) -> Module {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    module.output(
        float,
        &[(Location, 0), (Offset, 0), (XfbStride, 4), (XfbBuffer, 0)][..3 + times as usize],
    );
    module
}

/// A rule, a shader with a number in it, the last valid number and the first invalid one.
type Case = (Rule, fn(u32) -> Module, u32, u32);

#[rustfmt::skip]
const CASES: &[Case] = &[
    (Rule::BufferIndex, |n| one(FLOAT, XfbBuffer, n), 3, 4),
    (Rule::BufferIndex, |n| blocks(&[(FLOAT, &[(Offset, 0)])], Some(n), 4), 4, 5),
    (Rule::OffsetMultiple, |n| one((if n == 0 { 32 } else { 16 }, 1), Offset, n), 0, 1),
    (Rule::UnsizedArray, array, 1, 0),
    (Rule::StrideMultiple, |n| one(FLOAT, XfbStride, n), 12, 14),
    (Rule::StrideMultiple, |n| one(DOUBLE, XfbStride, n), 16, 12),
    (Rule::StrideMultiple, |n| blocks(&[(FLOAT, &[])], None, n), 12, 14),
    (Rule::PastStride, |n| one((32, 4), Offset, n), 48, 52),
    (Rule::Offset64, |n| one(DOUBLE, Offset, n), 8, 4),
    (Rule::BlockSize64, |n| blocks(&[(DOUBLE, &[(Offset, 0)]), (FLOAT, &[(Offset, 8)])], None, n), 16, 12),
    (Rule::FirstMember64, |n| blocks(&[(FLOAT, &[(Offset, n)]), (DOUBLE, &[(Offset, 8)])], None, 16), 0, 4),
    (Rule::Offset32, |n| one(FLOAT, Offset, n), 4, 2),
    (Rule::ComponentWidth, |n| one((n, 2), Offset, 0), 32, 16),
    (Rule::Incomplete, with_buffer, 1, 0),
    (Rule::OneStride, |n| second(XfbStride, n), 64, 32),
    (Rule::OneStream, |n| second(Stream, n), 0, 1),
    (Rule::Overlap, |n| second(Offset, n), 4, 0),
    (Rule::OneBuffer, |n| blocks(&[(FLOAT, &[(Offset, 0), (XfbBuffer, n)])], None, 4), 0, 1),
    (Rule::ComponentRange, |n| one(FLOAT, Component, n), 3, 4),
    (Rule::ComponentsFit, |n| one((32, 3), Component, n), 1, 2),
    (Rule::ComponentsFit64, |n| one((64, 2), Component, n), 0, 2),
    (Rule::ComponentEven64, |n| one(DOUBLE, Component, n), 2, 1),
    (Rule::ComponentType, in_structs, 0, 1),
    (Rule::ComponentLong64, |n| one((64, n), Component, 0), 2, 3),
    (Rule::SharedComponent, |n| outputs(&[((32, 2), &[]), (FLOAT, &[(Component, n), (Offset, 8)])]), 2, 1),
    (Rule::Gatherable, array, 224, 225),
];

/// A rule, the limit that it needs, and the least that the shader in `device_limits` gets by with.
type LimitCase = (Rule, fn(&mut Limits) -> &mut u32, u32);

const LIMITS: &[LimitCase] = &[
    (Rule::BufferIndex, |limits| &mut limits.max_buffers, 3),
    (Rule::StreamIndex, |limits| &mut limits.max_streams, 2),
    (Rule::StreamDataSize, |limits| &mut limits.max_stream_data_size, 28),
    (Rule::BufferDataSize, |limits| &mut limits.max_buffer_data_size, 24),
    (Rule::BufferDataStride, |limits| &mut limits.max_buffer_data_stride, 64),
    (Rule::InterleavedComponents, |limits| &mut limits.max_interleaved_components, 16),
];

const STAGES: &[(Rule, ExecutionModel)] =
    &[(Rule::LastStage, ExecutionModel::Fragment), (Rule::MeshStage, ExecutionModel::MeshEXT)];

fn broken(module: &[u8], limits: &Limits) -> Vec<Rule> {
    let types = TypeCache::new();
    let shader = nirlayout::spirv::read(&types, module, None).unwrap();
    validate(&shader, limits).unwrap().iter().map(|diagnostic| diagnostic.rule).collect()
}

#[test]
fn rules_of_the_interface() {
    for &(rule, shader, valid, invalid) in CASES {
        assert_eq!(broken(&shader(valid).finish(), &Limits::default()), [], "{rule:?}");
        let found = broken(&shader(invalid).finish(), &Limits::default());
        assert!(found.contains(&rule), "{rule:?} is not in {found:?}");
    }
}

#[test]
fn device_limits() {
    let first = [(Stream, 1), (Offset, 8)];
    let module =
        outputs(&[((32, 4), &first), (FLOAT, &[(Stream, 1), (XfbBuffer, 2), (Location, 1)])])
            .finish();
    for &(rule, limit, enough) in LIMITS {
        let mut limits = Limits::default();
        *limit(&mut limits) = enough;
        assert_eq!(broken(&module, &limits), [], "{rule:?}");
        *limit(&mut limits) -= 1;
        assert_eq!(broken(&module, &limits).first(), Some(&rule));
    }
}

#[test]
fn stages() {
    let in_stage =
        |model| broken(&one(FLOAT, Offset, 0).finish_with(&[(model, "main")]), &Limits::default());
    assert_eq!(in_stage(ExecutionModel::TessellationEvaluation), []);
    STAGES.iter().for_each(|&(rule, model)| assert_eq!(in_stage(model), [rule]));
}

#[test]
fn every_rule_has_a_case() {
    let rules = CASES.iter().map(|case| case.0).chain(LIMITS.iter().map(|case| case.0));
    let tested: Vec<_> = rules.chain(STAGES.iter().map(|case| case.0)).collect();
    Rule::ALL.iter().for_each(|rule| assert!(tested.contains(rule), "{rule:?}"));
}

#[test]
fn member_offsets_without_a_buffer_are_valid() {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let block = module.block(&[(float, &[(Offset, 0)]), (float, &[(Offset, 0)])]);
    module.output(block, &[(Location, 0)]);
    assert_eq!(broken(&module.finish(), &Limits::default()), []);
}

#[test]
fn compiled_shaders_are_valid_unless_named_bad() {
    let names = std::fs::read_dir("tests/shaders").unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<_> =
        names.filter_map(|name| Some(name.to_str()?.strip_suffix(".spv")?.to_owned())).collect();
    assert!(names.len() > 30);
    for name in names {
        assert_eq!(
            broken(&support::shader(&name), &Limits::default()).is_empty(),
            !name.starts_with("bad_"),
            "{name}"
        );
    }
}
