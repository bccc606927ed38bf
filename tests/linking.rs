//! Linking stages. The verdicts are those of Vulkan's "Interface Matching".

#![cfg(feature = "spirv")]

mod support;

use nirlayout::nir::varying_slot::{CLIP_DIST0, PATCH0, POS, VAR0};
use nirlayout::nir::{Diagnostic, Shader, Stage, Subject, VariableData, VariableMode};
use nirlayout::reflect::capture_list::{self, BufferMode};
use nirlayout::reflect::link::{
    LinkError, LinkOptions, LinkRule, Severity, assign_locations, link_pipeline, match_stages,
};
use nirlayout::types::BaseType::{Double, Float, Float16, Int, Uint};
use nirlayout::types::{Field, Type, TypeCache};
use nirlayout::xfb::{Limits, XfbRule};

fn read<'a>(types: &'a TypeCache, name: &str) -> Shader<'a> {
    nirlayout::spirv::read(types, &support::shader(&format!("link/{name}")), None).unwrap()
}

/// A type, its slot and its first component.
type Io<'a> = (Type<'a>, i32, u32);

fn shader<'a>(stage: Stage, mode: VariableMode, variables: &[Io<'a>]) -> Shader<'a> {
    let mut shader = Shader::new(stage);
    for &(ty, location, component) in variables {
        let data = &mut shader.declare(mode, ty, c"v").data;
        (data.location, data.location_frac) = (location, component);
    }
    shader
}

fn pair<'a>(stages: [Stage; 2], outputs: &[Io<'a>], inputs: &[Io<'a>]) -> [Shader<'a>; 2] {
    [
        shader(stages[0], VariableMode::SHADER_OUT, outputs),
        shader(stages[1], VariableMode::SHADER_IN, inputs),
    ]
}

const PLAIN: [Stage; 2] = [Stage::Vertex, Stage::Fragment];

fn errors_with([producer, consumer]: &[Shader; 2], options: &LinkOptions) -> Vec<LinkRule> {
    let found = match_stages(producer, consumer, options).unwrap().diagnostics;
    found.iter().filter(|found| found.severity == Severity::Error).map(|found| found.rule).collect()
}

fn errors(shaders: &[Shader; 2]) -> Vec<LinkRule> {
    errors_with(shaders, &LinkOptions::default())
}

#[test]
fn types_are_compared_by_location_and_component() {
    use LinkRule::*;
    let types = TypeCache::new();
    let vector = |base, count| types.vector(base, count).unwrap();
    let [float, vec2, vec3, vec4] = [1, 2, 3, 4].map(|count| vector(Float, count));
    let record = |name, first, second| {
        types.structure(name, &[Field::new(first, c"a"), Field::new(second, c"b")]).unwrap()
    };
    let (light, mat2) =
        (record(c"Light", vector(Double, 3), vec2), types.matrix(Float, 2, 2).unwrap());
    let floats = |length| float.array(length).unwrap();

    #[rustfmt::skip]
    let cases: &[(&[Io], &[Io], &[LinkRule])] = &[
        (&[(vec3, VAR0, 0), (float, VAR0, 3)], &[(float, VAR0, 3), (vec3, VAR0, 0)], &[]),
        (&[(light, VAR0, 0)], &[(record(c"Lamp", vector(Double, 3), vec2), VAR0, 0)], &[]),
        (&[(light.array(2).unwrap(), VAR0, 0)], &[(vec2, VAR0 + 5, 0)], &[]),
        (&[(vec4, VAR0, 0)], &[(vec2, VAR0, 0)], &[]),
        (&[(vec4, VAR0 + 100, 0)], &[(vec4, VAR0 + 100, 0)], &[]),
        (&[(floats(0), VAR0, 0)], &[(floats(0), VAR0, 0)], &[]),
        (&[(vec2, VAR0, 0)], &[(vec3, VAR0, 0)], &[Declared]),
        (&[(vec2, VAR0, 0)], &[(vec2, VAR0, 2)], &[Declared]),
        (&[(vec2, VAR0, 0)], &[(vec2, VAR0 + 1, 0)], &[Declared]),
        (&[(floats(2), VAR0, 0)], &[(floats(3), VAR0, 0)], &[Declared]),
        (&[(vector(Double, 2), VAR0, 0)], &[(vector(Double, 3), VAR0, 0)], &[Declared]),
        (&[(vector(Int, 2), VAR0, 0)], &[(vector(Uint, 2), VAR0, 0)], &[ComponentType]),
        (&[(vec2, VAR0, 0)], &[(vector(Float16, 2), VAR0, 0)], &[ComponentType]),
        (&[(vec2, VAR0, 0)], &[(vector(Double, 1), VAR0, 0)], &[ComponentType]),
        (&[(light, VAR0, 0)], &[(record(c"Light", vector(Double, 3), vector(Int, 2)), VAR0, 0)], &[ComponentType]),
        (&[(vec4, VAR0, 0)], &[(vec2, VAR0, 2)], &[Decorations]),
        (&[(floats(2), VAR0, 0)], &[(float, VAR0 + 1, 0)], &[Decorations]),
        (&[(floats(3), VAR0, 0)], &[(floats(2), VAR0, 0)], &[Shape]),
        (&[(mat2, VAR0, 0)], &[(vec2.array(2).unwrap(), VAR0, 0)], &[Shape]),
        (&[(float, VAR0, 0), (float, VAR0, 1)], &[(vec2, VAR0, 0)], &[Shape]),
        (&[(vec2, VAR0, 0)], &[(vec2, VAR0, 0), (vec2, VAR0, 0)], &[OneSide(XfbRule::SharedInput)]),
        (&[(vec2, VAR0, 0), (vec2, VAR0, 1)], &[], &[OneSide(XfbRule::SharedComponent)]),
        (&[], &[(vec2, -1, 0)], &[HasLocation]),
    ];
    for (index, &(outputs, inputs, expected)) in cases.iter().enumerate() {
        assert_eq!(errors(&pair(PLAIN, outputs, inputs)), expected, "case {index}");
    }

    let mut options = LinkOptions::default();
    options.lacks_maintenance4 = true;
    assert_eq!(
        errors_with(&pair(PLAIN, &[(vec4, VAR0, 0)], &[(vec2, VAR0, 0)]), &options),
        [VectorLength]
    );
}

#[test]
fn each_overlap_in_a_pipeline_is_reported_once() {
    let types = TypeCache::new();
    let vec2 = types.vector(Float, 2).unwrap();
    let overlapping = [(vec2, VAR0, 0), (vec2, VAR0, 1)];
    let [vertex, fragment] =
        PLAIN.map(|stage| shader(stage, VariableMode::SHADER_OUT, &overlapping));
    let pipeline = link_pipeline(&[&fragment, &vertex], &LinkOptions::default()).unwrap();

    let rule = LinkRule::OneSide(XfbRule::SharedComponent);
    let between = &pipeline.interfaces[0].diagnostics;
    assert_eq!(between.iter().filter(|found| found.rule == rule).count(), 1);
    let [found] = &pipeline.diagnostics[..] else { panic!("{:?}", pipeline.diagnostics) };
    assert_eq!((found.rule, found.subjects.last()), (rule, Some(&Subject::Shader(0))));
}

#[test]
fn patches_and_primitives_must_agree() {
    let types = TypeCache::new();
    let vec4 = types.vector(Float, 4).unwrap();
    let patch: fn(&mut VariableData) = |data| (data.patch, data.location) = (true, PATCH0);
    let primitive: fn(&mut VariableData) = |data| data.per_primitive = true;
    let vec4s = vec4.array(3).unwrap();
    for (stages, output, input, decorate) in [
        ([Stage::TessControl, Stage::TessEvaluation], vec4, vec4, patch),
        ([Stage::Mesh, Stage::Fragment], vec4s, vec4, primitive),
    ] {
        let mut shaders = pair(stages, &[(output, VAR0, 0)], &[(input, VAR0, 0)]);
        decorate(&mut shaders[0].variables[0].data);
        assert_eq!(errors(&shaders), [LinkRule::Decorations]);
        decorate(&mut shaders[1].variables[0].data);
        assert_eq!(errors(&shaders), []);
    }
}

#[test]
fn only_a_fragment_shader_reads_a_builtin_that_nothing_wrote() {
    let types = TypeCache::new();
    let (vec4, floats) =
        (types.vector(Float, 4).unwrap(), |n| types.scalar(Float).unwrap().array(n).unwrap());
    let to_geometry = [Stage::Vertex, Stage::Geometry];
    let positions = [(vec4.array(3).unwrap(), POS, 0)];
    assert_eq!(errors(&pair(to_geometry, &[(vec4, POS, 0)], &positions)), []);
    assert_eq!(errors(&pair(to_geometry, &[], &positions)), [LinkRule::Builtin]);
    let distances = [(floats(2).array(3).unwrap(), CLIP_DIST0, 0)];
    assert_eq!(
        errors(&pair(to_geometry, &[(floats(1), CLIP_DIST0, 0)], &distances)),
        [LinkRule::Builtin]
    );
    assert_eq!(errors(&pair(PLAIN, &[], &[(floats(2), CLIP_DIST0, 0)])), []);
}

#[test]
fn the_rasterized_stream_is_the_one_that_is_read() {
    let types = TypeCache::new();
    let (float, int) = (types.scalar(Float).unwrap(), types.scalar(Int).unwrap());
    let mut shaders = pair(
        [Stage::Geometry, Stage::Fragment],
        &[(int, VAR0, 0), (float, VAR0, 0)],
        &[(float, VAR0, 0)],
    );
    shaders[0].variables[0].data.stream = 1;
    assert_eq!(errors(&shaders), []);
    let mut options = LinkOptions::default();
    options.rasterization_stream = 1;
    assert_eq!(errors_with(&shaders, &options), [LinkRule::ComponentType]);
}

#[test]
fn compiled_pipelines_link_in_any_order_and_unread_outputs_are_notes() {
    let types = TypeCache::new();
    let shaders = ["terrain.frag", "terrain.tesc", "terrain.vert", "terrain.tese"]
        .map(|name| read(&types, name));
    let pipeline = link_pipeline(&shaders.each_ref(), &LinkOptions::default()).unwrap();
    assert!(pipeline.links());
    assert_eq!(pipeline.order, [2, 1, 3, 0]);
    let notes = pipeline.interfaces.iter().flat_map(|interface| &interface.diagnostics);
    assert_eq!(
        Vec::from_iter(notes.map(|note| note.message.as_str())),
        [
            "nothing reads output `spare`, at location 9",
            "nothing reads output `spare`, at location 3"
        ]
    );

    let shaders = ["meshlet.frag", "meshlet.mesh"].map(|name| read(&types, name));
    assert!(link_pipeline(&shaders.each_ref(), &LinkOptions::default()).unwrap().links());
}

#[test]
fn stages_must_form_a_pipeline() {
    use Stage::*;
    let cases: &[(&[Stage], Option<LinkError>)] = &[
        (&[Vertex], Option::None),
        (&[Fragment, Mesh, Task], Option::None),
        (&[], Some(LinkError::NoFirstStage)),
        (&[Geometry, Fragment], Some(LinkError::NoFirstStage)),
        (&[Vertex, Vertex], Some(LinkError::Repeated(Vertex, [0, 1]))),
        (&[Vertex, Compute], Some(LinkError::NotGraphics(Compute))),
        (&[Vertex, Mesh], Some(LinkError::NotAdjacent(Vertex, Mesh))),
        (&[Vertex, TessEvaluation], Some(LinkError::NotAdjacent(Vertex, TessEvaluation))),
        (&[Vertex, TessControl], Some(LinkError::Unfinished(TessControl))),
    ];
    for (stages, expected) in cases {
        let shaders = Vec::from_iter(stages.iter().map(|&stage| Shader::new(stage)));
        let found = link_pipeline(&Vec::from_iter(&shaders), &LinkOptions::default());
        assert_eq!(found.err(), *expected, "{stages:?}");
    }
}

#[test]
fn only_the_last_stage_before_rasterization_captures() {
    let broken = |stages: &[(Stage, bool)]| {
        let shaders = stages.iter().map(|&(stage, captures)| {
            let mut shader = Shader::new(stage);
            shader.info.has_transform_feedback_varyings = captures;
            shader
        });
        let found =
            link_pipeline(&Vec::from_iter(&Vec::from_iter(shaders)), &LinkOptions::default());
        let summary = |found: &Diagnostic<LinkRule>| match (found.rule, &found.subjects[..]) {
            (LinkRule::OneSide(rule), &[Subject::Shader(shader)]) => Some((rule, shader)),
            _ => None,
        };
        Vec::from_iter(found.unwrap().diagnostics.iter().filter_map(summary))
    };
    use Stage::{Fragment, Geometry, Mesh, Vertex};
    assert_eq!(broken(&[(Vertex, false), (Geometry, true), (Fragment, false)]), []);
    assert_eq!(broken(&[(Geometry, false), (Vertex, true)]), [(XfbRule::LastStage, 1)]);
    assert_eq!(
        broken(&[(Vertex, true), (Geometry, true)]),
        [(XfbRule::LastStage, 0), (XfbRule::OneStage, 1)]
    );
    assert_eq!(broken(&[(Mesh, false), (Fragment, true)])[0], (XfbRule::MeshStage, 1));

    let types = TypeCache::new();
    let shaders = [Shader::new(Vertex), read(&types, "particles.geom")];
    let mut options = LinkOptions::default();
    assert!(link_pipeline(&shaders.each_ref(), &options).unwrap().diagnostics.is_empty());
    options.lacks_geometry_streams = true;
    assert_eq!(
        link_pipeline(&shaders.each_ref(), &options).unwrap().diagnostics[0].rule,
        LinkRule::OneSide(XfbRule::GeometryStreams)
    );
}

fn driver_location(shader: &Shader, mode: VariableMode, name: &str) -> u32 {
    let is_named = |own: &std::ffi::CStr| own.to_str().unwrap().trim_start_matches('.') == name;
    let mut all = shader.variables_with(mode);
    all.find(|variable| variable.name.as_deref().is_some_and(is_named))
        .unwrap()
        .data
        .driver_location
}

#[test]
fn inputs_come_first_then_what_is_kept_then_the_rest() {
    let types = TypeCache::new();
    let (mut producer, mut consumer) = (read(&types, "terrain.tese"), read(&types, "terrain.frag"));
    let slots = assign_locations(&mut producer, &mut consumer).unwrap();
    assert_eq!((slots.passed, slots.kept), (1, 3));
    let output = |name| driver_location(&producer, VariableMode::SHADER_OUT, name);
    assert_eq!(["warped", "gl_Position", "recorded"].map(output), [0, 1, 2]);
    assert_eq!(output("spare"), slots.declared - 1);
    assert_eq!(driver_location(&consumer, VariableMode::SHADER_IN, "corners"), 0);

    let (mut producer, mut consumer) = (read(&types, "terrain.tesc"), read(&types, "terrain.tese"));
    let slots = assign_locations(&mut producer, &mut consumer).unwrap();
    let output = |name| driver_location(&producer, VariableMode::SHADER_OUT, name);
    assert_eq!(["gl_TessLevelOuter", "uv", "frame", "scratch"].map(output), [0, 1, 2, 4]);
    assert_eq!((slots.passed, slots.kept), (4, 5));
    assert_eq!(driver_location(&consumer, VariableMode::SHADER_IN, "frame"), 2);
}

#[test]
fn a_list_s_captures_are_kept_and_overlapping_variables_move_as_one() {
    let types = TypeCache::new();
    let (float, mode) = (types.scalar(Float).unwrap(), VariableMode::SHADER_OUT);
    let floats = float.array(3).unwrap();
    let outputs = [(float, VAR0 + 1, 0), (floats, VAR0 + 5, 0), (floats, VAR0 + 7, 1)];
    let [mut producer, mut consumer] = pair(PLAIN, &outputs, &[(floats, VAR0 + 7, 1)]);
    producer.declare(mode, float, c"captured").data.location = VAR0 + 20;
    let list =
        capture_list::opengl(&producer, &["captured"], BufferMode::Interleaved, &Limits::default());
    list.unwrap().apply(&mut producer);

    let slots = assign_locations(&mut producer, &mut consumer).unwrap();
    let locations = producer
        .variables
        .iter()
        .chain(&consumer.variables)
        .map(|variable| variable.data.driver_location);
    assert_eq!(Vec::from_iter(locations), [6, 0, 2, 5, 2]);
    assert_eq!((slots.passed, slots.kept, slots.declared), (5, 6, 7));

    consumer.declare(VariableMode::SHADER_IN, float, c"lost");
    assert_eq!(
        assign_locations(&mut producer, &mut consumer),
        Err(LinkError::Unassigned(Stage::Fragment, 1))
    );
}

#[test]
fn a_variable_with_no_slots_keeps_its_counterpart_s_location() {
    let types = TypeCache::new();
    let float = types.scalar(Float).unwrap();
    let inputs = [(float, VAR0, 0), (float, VAR0 + 1, 0)];
    let [mut producer, mut consumer] = pair(PLAIN, &[(float.array(0).unwrap(), VAR0, 0)], &inputs);
    assign_locations(&mut producer, &mut consumer).unwrap();
    assert_eq!(producer.variables[0].data.driver_location, 0);
}

/// A search through the outputs for each input would take minutes.
#[test]
fn large_interfaces_are_quick_or_refused() {
    let types = TypeCache::new();
    let vec4 = types.vector(Float, 4).unwrap();
    let many = Vec::from_iter((0..100_000).map(|index| (vec4, VAR0 + 3 * index, 0)));
    let [mut producer, mut consumer] = pair(PLAIN, &many, &many);
    let interface = match_stages(&producer, &consumer, &LinkOptions::default()).unwrap();
    assert_eq!((interface.connections.len(), interface.diagnostics.len()), (100_000, 0));
    assert_eq!(assign_locations(&mut producer, &mut consumer).unwrap().declared, 100_000);

    let huge = [(vec4.array(1 << 26).unwrap(), VAR0, 0)];
    let [mut producer, mut consumer] = pair(PLAIN, &huge, &huge);
    assert_eq!(
        match_stages(&producer, &consumer, &LinkOptions::default()),
        Err(LinkError::TooLarge)
    );
    assert_eq!(assign_locations(&mut producer, &mut consumer), Err(LinkError::TooLarge));
}

#[cfg(feature = "cli")]
#[test]
fn the_inspector_s_status_and_json_give_the_verdict() {
    let link = |files: &[&str]| {
        let files = Vec::from_iter(files.iter().map(|name| format!("link/{name}.spv")));
        let arguments = ["link", "--json"].into_iter().chain(files.iter().map(String::as_str));
        let output = support::inspect(&Vec::from_iter(arguments), &[]);
        let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        (output.status.code().unwrap(), json[0].clone())
    };
    let (status, json) = link(&["meshlet.frag", "meshlet.mesh"]);
    assert_eq!(
        (status, &json["valid"], &json["stages"][0]["stage"]),
        (0, &true.into(), &"mesh".into())
    );

    let (status, json) = link(&["swapped.frag", "swapped.vert"]);
    let first = &json["interfaces"][0]["diagnostics"][0];
    assert_eq!((status, &first["output"], &first["input"]), (1, &"uv".into(), &"normal".into()));

    for files in [&["swapped.vert", "terrain.vert"][..], &["swapped.vert", "missing"]] {
        let (status, json) = link(files);
        assert_eq!((status, json["error"].is_string()), (2, true));
    }
}
