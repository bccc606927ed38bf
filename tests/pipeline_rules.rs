//! The rules between stages beyond their variables' locations. The verdicts are those of Vulkan's
//! valid usage, by the numbers of its VUIDs.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::nir::{
    Primitive, Severity, Shader, Stage, TessInfo, TessPrimitive, TessSpacing, VariableMode,
};
use nirlayout::reflect::link::{
    LinkOptions, LinkRule, Pipeline, link_interfaces, link_pipeline, match_stages,
};
use nirlayout::spirv::{Options, read_interface};
use nirlayout::types::{BaseType, TypeCache};

fn read<'a>(types: &'a TypeCache, name: &str) -> Shader<'a> {
    nirlayout::spirv::read(types, &support::shader(name), None).unwrap()
}

/// The end of each rule's reference, and the message, of the diagnostics that have `severity`.
fn findings(pipeline: &Pipeline, severity: Severity) -> Vec<(&'static str, &str)> {
    let between = pipeline.interfaces.iter().flat_map(|interface| &interface.diagnostics);
    let between = between.map(|found| (found.rule, found.severity, &*found.message));
    let whole =
        pipeline.diagnostics.iter().map(|found| (found.rule, found.severity, &*found.message));
    let all =
        between.chain(whole).filter(|found| found.1 == severity && found.0 != LinkRule::Unread);
    all.map(|(rule, _, message)| (rule.reference().rsplit(['-', ' ']).next().unwrap(), message))
        .collect()
}

fn link(names: &[&str]) -> Pipeline {
    let types = TypeCache::new();
    let read =
        |name: &&str| read_interface(&types, &support::shader(name), &Options::default()).unwrap();
    let interfaces = Vec::from_iter(names.iter().map(read));
    link_interfaces(&Vec::from_iter(&interfaces), &LinkOptions::default()).unwrap()
}

fn broken(pipeline: &Pipeline) -> Vec<&'static str> {
    let rules = Vec::from_iter(findings(pipeline, Severity::Error).iter().map(|found| found.0));
    assert_eq!(pipeline.links(), rules.is_empty());
    rules
}

fn broken_by(shaders: &[&Shader]) -> Vec<&'static str> {
    broken(&link_pipeline(shaders, &LinkOptions::default()).unwrap())
}

#[test]
fn one_binding_cannot_be_a_buffer_and_a_sampler() {
    assert_eq!(
        broken(&link(&["cases/binding_conflict.vert", "cases/binding_conflict.frag"])),
        ["07990"]
    );
}

#[test]
fn opengl_has_bindings_for_each_kind_of_resource() {
    let (types, options) =
        (TypeCache::new(), Options::default().environment(nirlayout::spirv::Environment::OpenGl));
    let shaders = ["cases/binding_conflict.vert", "cases/binding_conflict.frag"].map(|name| {
        read_interface(&types, &support::shader(name), &options).unwrap().into_shader()
    });
    assert!(broken_by(&shaders.each_ref()).is_empty());
}

#[test]
fn declarations_that_drifted_apart_are_notes() {
    let pipeline = link(&["cases/drift.vert", "cases/drift.frag"]);
    assert_eq!(broken(&pipeline), ["07990"]);
    let notes = findings(&pipeline, Severity::Note);
    let expected = [
        ["Frame", "`vp`", "`eye`"],
        ["push-constant", "`shift`", "`material`"],
        ["constant 0", "`N`", "`GAIN`"],
    ];
    assert_eq!(notes.len(), expected.len());
    for ((_, note), parts) in notes.iter().zip(expected) {
        assert!(parts.iter().all(|part| note.contains(part)), "{note}");
    }
}

#[test]
fn primitive_id_comes_from_the_stage_that_makes_primitives() {
    assert_eq!(
        broken(&link(&["cases/mesh_primitive_id.mesh", "cases/mesh_primitive_id.frag"])),
        ["06264"]
    );

    let types = TypeCache::new();
    let fragment = read(&types, "cases/mesh_primitive_id.frag");
    let writes_it = |producer: &Shader| {
        let found = match_stages(producer, &fragment, &LinkOptions::default()).unwrap().diagnostics;
        !found.iter().any(|found| found.rule.reference().ends_with("00740"))
    };
    assert!(!writes_it(&read(&types, "cases/tess_topology.geom")));
    assert!(writes_it(&read(&types, "link/passthrough.geom")));
    assert!(writes_it(&read(&types, "cases/tess_topology.tese")));
}

#[test]
fn a_passthrough_input_is_an_output() {
    let types = TypeCache::new();
    let [mut geometry, fragment] =
        ["link/passthrough.geom", "cases/mesh_primitive_id.frag"].map(|name| read(&types, name));
    geometry.remove_dead_variables(VariableMode::SHADER_IN, |_| true);
    assert_eq!(
        match_stages(&geometry, &fragment, &LinkOptions::default()).unwrap().diagnostics,
        []
    );
}

#[test]
fn tessellation_s_modes_agree_with_each_other_and_with_the_geometry_shader() {
    type Change = fn(&mut TessInfo, &mut TessInfo);
    let types = TypeCache::new();
    let shaders = ["vert", "tesc", "tese", "geom"]
        .map(|stage| read(&types, &format!("cases/tess_topology.{stage}")));
    assert_eq!(broken_by(&shaders.each_ref()), ["00739"]);

    let cases: &[(Change, &[&str])] = &[
        (|_, _| (), &[]),
        (|control, evaluation| std::mem::swap(control, evaluation), &[]),
        (
            |control, evaluation| {
                *control = {
                    evaluation.tcs_vertices_out = 2;
                    *evaluation
                }
            },
            &[],
        ),
        (|_, evaluation| evaluation.primitive_mode = TessPrimitive::Unspecified, &["00732"]),
        (|control, _| control.primitive_mode = TessPrimitive::Quads, &["00733"]),
        (|control, _| control.tcs_vertices_out = 0, &["00734"]),
        (|_, evaluation| evaluation.tcs_vertices_out = 3, &["00735"]),
        (|control, _| control.spacing = TessSpacing::FractionalOdd, &["Tessellator"]),
        (|control, _| control.cw = true, &["Tessellator"]),
        (|control, _| control.point_mode = true, &["00739"]),
        (|_, evaluation| evaluation.primitive_mode = TessPrimitive::Quads, &["00739"]),
    ];
    for (index, (change, expected)) in cases.iter().enumerate() {
        let [vertex, mut control, mut evaluation, mut geometry] = shaders.clone();
        (geometry.info.gs.input_primitive, geometry.info.gs.vertices_in) = (Primitive::Lines, 2);
        change(&mut control.info.tess, &mut evaluation.info.tess);
        assert_eq!(
            broken_by(&[&vertex, &control, &evaluation, &geometry]),
            *expected,
            "case {index}"
        );
    }

    let by_hand = [Stage::Vertex, Stage::TessControl, Stage::TessEvaluation, Stage::Geometry]
        .map(Shader::new);
    assert!(broken_by(&by_hand.each_ref()).is_empty());
}

#[test]
fn a_mesh_shader_s_payload_comes_from_a_task_shader() {
    let pipeline = link(&["cases/task_payload.task", "cases/task_payload.mesh"]);
    let [("12380", message)] = findings(&pipeline, Severity::Error)[..] else {
        panic!("{pipeline:?}")
    };
    assert!(message.contains("20 bytes") && message.contains("68"), "{message}");
    assert_eq!(broken(&link(&["cases/task_payload.mesh"])), ["12380"]);
    assert!(broken(&link(&["cases/task_payload.task", "link/meshlet.mesh"])).is_empty());

    let types = TypeCache::new();
    let (task, mut mesh) = (read(&types, "cases/task_payload.task"), Shader::new(Stage::Mesh));
    let floats = types.scalar(BaseType::Float).unwrap().array(5).unwrap();
    mesh.declare(VariableMode::MEM_TASK_PAYLOAD, floats, c"floats");
    let same_size = link_pipeline(&[&task, &mesh], &LinkOptions::default()).unwrap();
    assert!(same_size.links() && findings(&same_size, Severity::Note)[0].0 == "12380");
    assert_eq!(broken_by(&[&Shader::new(Stage::Task), &mesh]), ["12380"]);
}

#[test]
fn a_task_shader_limits_the_mesh_shader() {
    assert_eq!(broken(&link(&["cases/task_payload.task", "link/draw_index.mesh"])), ["09631"]);
    assert_eq!(broken(&link(&["link/older.task", "cases/mesh_primitive_id.mesh"])), ["07063"]);
}

#[test]
fn a_scalar_cannot_read_a_vector() {
    let pipeline = link(&["cases/link_scalar.vert", "cases/link_scalar.frag"]);
    let [(_, message)] = findings(&pipeline, Severity::Error)[..] else { panic!("{pipeline:?}") };
    assert!(message.contains("only a vector read a longer vector"), "{message}");
}

#[test]
fn a_semantic_that_feeds_another_is_a_note() {
    let pipeline =
        link(&["cases/swapped_semantics.vert.hlsl", "cases/swapped_semantics.frag.hlsl"]);
    let [(_, note)] = findings(&pipeline, Severity::Note)[..] else { panic!("{pipeline:?}") };
    assert!(pipeline.links() && note.contains("TEXCOORD0 feeds TEXCOORD1"), "{note}");
    let same = link(&["cases/swapped_semantics.vert.hlsl", "cases/combined.frag.hlsl"]);
    assert_eq!(findings(&same, Severity::Note), []);
}

#[cfg(feature = "cli")]
#[test]
fn the_inspector_names_the_files_of_a_conflict() {
    let files = ["cases/drift.frag.spv", "cases/drift.vert.spv"];
    let output = support::inspect(&["link", "--json", files[0], files[1]], &[]);
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let diagnostics = json[0]["diagnostics"].as_array().unwrap();
    let severities =
        Vec::from_iter(diagnostics.iter().map(|found| found["severity"].as_str().unwrap()));
    assert_eq!(
        (output.status.code(), severities),
        (Some(1), vec!["note", "error", "note", "note"])
    );
    assert!(files.iter().all(|file| diagnostics[1]["message"].as_str().unwrap().contains(file)));
}

#[cfg(feature = "cli")]
#[test]
fn a_quiet_run_prints_only_the_errors() {
    for command in ["link", "layout"] {
        let bad = support::inspect(
            &[command, "--quiet", "cases/drift.vert.spv", "cases/drift.frag.spv"],
            &[],
        );
        let errors = String::from_utf8(bad.stderr).unwrap();
        assert_eq!((bad.status.code(), bad.stdout.len(), errors.lines().count()), (Some(1), 0, 1));
        assert!(errors.contains("07990"), "{errors}");
        let good = support::inspect(&[command, "--quiet", "cases/drift.vert.spv"], &[]);
        assert_eq!((good.status.code(), good.stdout.len(), good.stderr.len()), (Some(0), 0, 0));
    }
}

#[test]
fn a_shader_that_is_invalid_by_itself_fails_its_pipeline() {
    assert_eq!(broken(&link(&["bad_xfb_block_array_overlap.vert"])), ["04696"]);
}
