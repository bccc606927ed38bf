//! For each rule, a shader that keeps it and one that differs in one number and breaks it.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::types::TypeCache;
use nirlayout::xfb::{Limits, XfbRule, validate};
use spirv::Decoration::{self, Component, Location, Offset, Stream, XfbBuffer, XfbStride};
use spirv::{ExecutionModel, StorageClass};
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

/// A geometry shader's inputs have a dimension for their vertices.
fn in_arrays(class: StorageClass, depth: u32) -> Module {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let ty = (0..depth).fold(float, |inner, _| module.array(inner, 2));
    module.variable(class, ty, &[(Location, 0), (Component, 1)]);
    module
}

fn second_at_location_0(decoration: Decoration, value: u32) -> Module {
    outputs(&[(FLOAT, &[]), (FLOAT, &[(XfbBuffer, 1), (decoration, value)])])
}

fn two_inputs(second_location: u32) -> Module {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let ty = module.array(float, 3);
    module.variable(StorageClass::Input, ty, &[(Location, 0)]);
    module.variable(StorageClass::Input, ty, &[(Location, second_location)]);
    module
}

fn uncaptured_array(length: u32) -> Module {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let ty = module.array(float, length);
    module.output(ty, &[(Location, 0)]);
    module
}

/// A rule, a shader with a number in it, the last valid number and the first invalid one.
type Case = (XfbRule, fn(u32) -> Module, u32, u32);

#[rustfmt::skip]
const CASES: &[Case] = &[
    (XfbRule::BufferIndex, |n| one(FLOAT, XfbBuffer, n), 3, 4),
    (XfbRule::BufferIndex, |n| blocks(&[(FLOAT, &[(Offset, 0)])], Some(n), 4), 4, 5),
    (XfbRule::OffsetMultiple, |n| one((if n == 0 { 32 } else { 16 }, 1), Offset, n), 0, 1),
    (XfbRule::UnsizedArray, array, 1, 0),
    (XfbRule::StrideMultiple, |n| one(FLOAT, XfbStride, n), 12, 14),
    (XfbRule::StrideMultiple, |n| one(DOUBLE, XfbStride, n), 16, 12),
    (XfbRule::StrideMultiple, |n| blocks(&[(FLOAT, &[])], None, n), 12, 14),
    (XfbRule::PastStride, |n| one((32, 4), Offset, n), 48, 52),
    (XfbRule::Offset64, |n| one(DOUBLE, Offset, n), 8, 4),
    (XfbRule::BlockSize64, |n| blocks(&[(DOUBLE, &[(Offset, 0)]), (FLOAT, &[(Offset, 8)])], None, n), 16, 12),
    (XfbRule::FirstMember64, |n| blocks(&[(FLOAT, &[(Offset, n)]), (DOUBLE, &[(Offset, 8)])], None, 16), 0, 4),
    (XfbRule::Offset32, |n| one(FLOAT, Offset, n), 4, 2),
    (XfbRule::ComponentWidth, |n| one((n, 2), Offset, 0), 32, 16),
    (XfbRule::Incomplete, with_buffer, 1, 0),
    (XfbRule::OneStride, |n| second(XfbStride, n), 64, 32),
    (XfbRule::OneStream, |n| second(Stream, n), 0, 1),
    (XfbRule::Overlap, |n| second(Offset, n), 4, 0),
    (XfbRule::OneBuffer, |n| blocks(&[(FLOAT, &[(Offset, 0), (XfbBuffer, n)])], None, 4), 0, 1),
    (XfbRule::ComponentRange, |n| one(FLOAT, Component, n), 3, 4),
    (XfbRule::ComponentsFit, |n| one((32, 3), Component, n), 1, 2),
    (XfbRule::ComponentsFit64, |n| one((64, 2), Component, n), 0, 2),
    (XfbRule::ComponentEven64, |n| one(DOUBLE, Component, n), 2, 1),
    (XfbRule::ComponentType, in_structs, 0, 1),
    (XfbRule::ComponentLong64, |n| one((64, n), Component, 0), 2, 3),
    (XfbRule::SharedComponent, |n| outputs(&[((32, 2), &[]), (FLOAT, &[(Component, n), (Offset, 8)])]), 2, 1),
    (XfbRule::Gatherable, array, 224, 225),
    (XfbRule::InputArrays, |n| in_arrays(StorageClass::Input, n), 2, 3),
    (XfbRule::OutputArrays, |n| in_arrays(StorageClass::Output, n), 1, 2),
    (XfbRule::SharedComponent, |n| second_at_location_0(Stream, n), 1, 0),
    (XfbRule::SharedInput, two_inputs, 1, 0),
    (XfbRule::Checkable, uncaptured_array, (1 << 18) - 1, 1 << 18),
];

/// A rule, the limit that it needs, and the least that the shader in `device_limits` gets by with.
type LimitCase = (XfbRule, fn(&mut Limits) -> &mut u32, u32);

const LIMITS: &[LimitCase] = &[
    (XfbRule::BufferIndex, |limits| &mut limits.max_buffers, 3),
    (XfbRule::StreamIndex, |limits| &mut limits.max_streams, 2),
    (XfbRule::StreamDataSize, |limits| &mut limits.max_stream_data_size, 28),
    (XfbRule::BufferDataSize, |limits| &mut limits.max_buffer_data_size, 24),
    (XfbRule::BufferDataStride, |limits| &mut limits.max_buffer_data_stride, 64),
    (XfbRule::InterleavedComponents, |limits| &mut limits.max_interleaved_components, 16),
];

const STAGES: &[(XfbRule, ExecutionModel)] = &[
    (XfbRule::LastStage, ExecutionModel::Fragment),
    (XfbRule::MeshStage, ExecutionModel::MeshEXT),
];

fn broken(module: &[u8], limits: &Limits) -> Vec<XfbRule> {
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
    let in_linking_tests = [XfbRule::OneStage, XfbRule::GeometryStreams, XfbRule::OneInterpolation];
    for rule in XfbRule::ALL.iter().filter(|rule| !in_linking_tests.contains(rule)) {
        assert!(tested.contains(rule), "{rule:?}");
    }
}

#[test]
fn a_block_has_no_component() {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let block = module.block(&[(float, &[]), (float, &[])]);
    module.output(block, &[(Location, 0), (Component, 1)]);
    assert_eq!(broken(&module.finish(), &Limits::default()), [XfbRule::ComponentType]);
}

#[test]
fn a_fragment_output_shares_a_location_only_with_the_other_source_of_its_blend() {
    let shares = |index| {
        let mut module = Module::default();
        let float = module.floats(32, 1);
        module.output(float, &[(Location, 0)]);
        module.output(float, &[(Location, 0), (Decoration::Index, index)]);
        let module = module.finish_with(&[(ExecutionModel::Fragment, "main")]);
        broken(&module, &Limits::default()).contains(&XfbRule::SharedComponent)
    };
    assert_eq!((shares(0), shares(1)), (true, false));
}

fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/shaders/validator/{name}.spv")).unwrap()
}

/// The verdicts are those of Vulkan 1.4.360. Each module's source is beside it.
#[test]
fn cases_get_the_current_specification_s_verdicts() {
    let verdicts: [(&str, &[&str]); 8] = [
        ("fragment_outputs_share.spvasm", &["08722"]),
        ("streams.spvasm", &[]),
        ("output_block_offsets.spvasm", &["04716", "04716"]),
        ("component_on_matrix.spvasm", &["10583"]),
        ("component_aoa.spvasm", &["10585"]),
        ("tcs_decorated_no_mode.spvasm", &[]),
        ("stripped_clash.spvasm", &["08722"]),
        ("half_capture.vert", &["04692"]),
    ];
    for (name, expected) in verdicts {
        let rules = broken(&case(name), &Limits::default());
        let numbers = rules.iter().filter_map(|rule| rule.reference().rsplit('-').next());
        assert_eq!(Vec::from_iter(numbers), expected, "{name}");
    }
}

fn messages(module: &[u8]) -> Vec<String> {
    let types = TypeCache::new();
    let shader = nirlayout::spirv::read(&types, module, None).unwrap();
    validate(&shader, &Limits::default()).unwrap().into_iter().map(|found| found.message).collect()
}

#[test]
fn stripped_outputs_are_known_by_their_index() {
    let expected = "`#1` and `#0` share component 0 of location 0";
    assert_eq!(messages(&case("stripped_clash.spvasm")), [expected]);
}

#[test]
fn a_half_float_capture_takes_two_bytes_a_component() {
    let types = TypeCache::new();
    let shader = nirlayout::spirv::read(&types, &case("half_capture.vert"), None).unwrap();
    let captures = nirlayout::xfb::captures(&shader).unwrap();
    let bytes = captures.iter().map(|capture| (capture.bytes().start, capture.bytes().end));
    assert_eq!(Vec::from_iter(bytes), [(0, 8), (8, 12)]);
}

#[test]
fn a_compact_array_is_listed_as_it_is_gathered_whatever_it_holds() {
    let types = TypeCache::new();
    let mut shader = nirlayout::spirv::read(&types, &array(3).finish(), None).unwrap();
    let output = &mut shader.variables[0];
    let member = nirlayout::types::Field::new(output.ty, c"floats");
    output.ty = types.structure(c"Wrapper", &[member]).unwrap().strided_array(3, 0).unwrap();
    output.data.compact = true;
    let info = nirlayout::xfb::gather(&shader).unwrap().unwrap();
    assert_eq!(Vec::from_iter(info.outputs().iter().map(nirlayout::xfb::Output::size)), [12]);
    let captures = nirlayout::xfb::captures(&shader).unwrap();
    assert_eq!(Vec::from_iter(captures.iter().map(|capture| capture.components)), [3]);
}

/// An array of four blocks, whose `members` all overlap, with a name that grows with them.
fn long_name_at_fault(members: usize) -> Vec<u8> {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let block = module.block(&vec![(float, &[(Offset, 2)][..]); members]);
    let ty = module.array(block, 4);
    let output = module.output(ty, &[(Location, 0), (XfbBuffer, 0), (XfbStride, 4)]);
    module.name(output, &vec![b'o'; 20 * members]);
    module.finish()
}

#[test]
fn a_long_name_is_cut_wherever_a_diagnostic_repeats_it() {
    let module = long_name_at_fault(3000);
    let messages = messages(&module);
    assert!(messages.len() > 12_000);
    assert!(messages.iter().all(|message| message.len() < 300));

    #[cfg(feature = "cli")]
    {
        let output = support::inspect(&["check", "--json", "-"], &long_name_at_fault(300));
        assert_eq!(output.status.code(), Some(1));
        let longest = output.stdout.split(|&byte| byte == b'\n').map(<[u8]>::len).max();
        assert!(longest < Some(400), "{longest:?}");
    }
}

/// Expanding each member's struct would take 400 million declarations.
#[test]
fn a_wide_block_of_wide_structs_is_quick() {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let wide = module.structure(&vec![(float, &[][..]); 20_000]);
    let block = module.block(&vec![(wide, &[][..]); 20_000]);
    let ty = module.array(block, 3);
    module.output(ty, &[(Location, 0)]);
    let module = module.finish_with(&[(ExecutionModel::TessellationControl, "main")]);
    assert_eq!(broken(&module, &Limits::default()), [XfbRule::LastStage, XfbRule::Checkable]);
}

#[test]
fn deep_types_are_validated_on_small_stacks() {
    for (depth, kilobytes) in [(1000, 224), (255, 128)] {
        let mut module = Module::default();
        let float = module.floats(32, 1);
        let ty = (0..depth).fold(float, |inner, _| module.structure(&[(inner, &[])]));
        module.output(ty, &usual(&[]));
        module.output(ty, &usual(&[(Offset, 4)]));
        let module = module.finish();
        let types = TypeCache::new();
        let shader = nirlayout::spirv::read(&types, &module, None).unwrap();
        let found = std::thread::scope(|scope| {
            let small = std::thread::Builder::new().stack_size(kilobytes << 10);
            let check = || validate(&shader, &Limits::default()).unwrap();
            small.spawn_scoped(scope, check).unwrap().join().unwrap()
        });
        let rules = Vec::from_iter(found.iter().map(|diagnostic| diagnostic.rule));
        assert_eq!(rules, [XfbRule::SharedComponent]);
    }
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

#[cfg(feature = "spirv")]
#[test]
fn vertex_inputs_may_overlap_only_in_opengl() {
    use nirlayout::spirv::{Environment, Options, read_interface};
    let (types, module) = (TypeCache::new(), support::shader("cases/alias.vert.hlsl"));
    for (environment, expected) in
        [(Environment::Detect, &[XfbRule::SharedInput][..]), (Environment::OpenGl, &[])]
    {
        let mut options = Options::default();
        options.environment = environment;
        let shader = read_interface(&types, &module, &options).unwrap().into_shader();
        let found = validate(&shader, &Limits::default()).unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(|found| found.rule)), expected);
    }
}
