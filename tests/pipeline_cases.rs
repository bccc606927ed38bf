//! Layouts and links that an engine can use as they are. The verdicts are those of Vulkan 1.4.360.

#![cfg(feature = "cli")]

mod support;

use nirlayout::reflect::layout::{LayoutOptions, ResourceRule, pipeline_layout};
use nirlayout::spirv::{Options, read_interface};
use nirlayout::types::TypeCache;
use serde_json::{Value, json};

/// The status and the JSON of a command. Each word with a dot is a shader.
fn run(line: &str) -> (i32, Value) {
    let word = |word: &str| match (word.contains('.'), word.contains('/')) {
        (true, true) => format!("{word}.spv"),
        (true, false) => format!("engine/{word}.spv"),
        (false, _) => word.into(),
    };
    let words = Vec::from_iter(line.split(' ').chain(["--json"]).map(word));
    let output = support::inspect(&Vec::from_iter(words.iter().map(String::as_str)), &[]);
    let mut json: Value = serde_json::from_slice(&output.stdout).unwrap();
    (output.status.code().unwrap(), json[0].take())
}

fn diagnostics(json: &Value) -> impl Iterator<Item = &Value> {
    let parts = json["interfaces"].as_array().into_iter().flatten().chain([json]);
    parts.flat_map(|part| part["diagnostics"].as_array().unwrap())
}

/// The command fails with one error, whose rule ends in `rule` and whose message has all of `parts`.
#[track_caller]
fn fails(line: &str, rule: &str, parts: &[&str]) {
    let (status, json) = run(line);
    assert_eq!(status, 1, "{json:#}");
    let errors = Vec::from_iter(diagnostics(&json).filter(|found| found["severity"] != "note"));
    let [error] = errors[..] else { panic!("{errors:#?}") };
    let message = error["message"].as_str().unwrap();
    assert!(error["rule"].as_str().unwrap().ends_with(rule), "{error:#}");
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[track_caller]
fn passes(line: &str) -> Value {
    let (status, json) = run(line);
    assert_eq!(status, 0, "{json:#}");
    json
}

#[track_caller]
fn is_refused(line: &str, parts: &[&str]) {
    let (status, json) = run(line);
    let message = json["error"].as_str().unwrap_or_default();
    assert!(status == 2 && parts.iter().all(|part| message.contains(part)), "{json:#}");
}

#[test]
fn a_runtime_array_holds_its_highest_constant_index() {
    let inputs = &passes("layout min_count.comp")["sets"][0]["bindings"][1];
    assert_eq!(
        json!([inputs["count"], inputs["min_count"], inputs["dynamic_index"]]),
        json!([null, 6, true])
    );
}

#[test]
fn the_library_invents_no_count() {
    let (types, mut options) = (TypeCache::new(), LayoutOptions::default());
    let module = support::shader("engine/min_count.comp");
    let interface = read_interface(&types, &module, &Options::default()).unwrap();
    let layout = pipeline_layout(&[&interface], &options).unwrap();
    let [error] = &layout.diagnostics[..] else { panic!("{layout:?}") };
    assert!(error.rule == ResourceRule::RuntimeArrayCount && !layout.is_valid());
    assert!(error.message.contains("`runtime_array_count`"), "{error}");
    for (given, count) in [(2, 6), (64, 64)] {
        options.runtime_array_count = given;
        let layout = pipeline_layout(&[&interface], &options).unwrap();
        assert_eq!((layout.is_valid(), layout.sets[0][1].count), (true, count));
    }
}

#[test]
fn a_counter_on_its_buffer_s_binding_is_an_error() {
    for command in ["layout", "check"] {
        fails(
            &format!("{command} counter.comp.hlsl"),
            "Buffers",
            &["`results@count`", "counter_binding"],
        );
    }
}

#[test]
fn what_an_entry_point_lists_is_in_its_layout() {
    let debug = &passes("layout listed_unused.comp")["sets"][0]["bindings"][1];
    assert_eq!(json!([debug["binding"], debug["vk_descriptor_type"]]), json!([1, 6]));
}

#[test]
fn several_types_at_one_binding_are_mutable_on_request() {
    for command in ["layout", "check"] {
        let rule = "VUID-VkComputePipelineCreateInfo-layout-07990";
        fails(&format!("{command} mutable.slang"), rule, &["--mutable"]);
    }
    passes("check --mutable mutable.slang");
    let heap = &passes("layout --mutable mutable.slang")["sets"][0]["bindings"][0];
    assert_eq!(
        json!([heap["vk_descriptor_type"], heap["vk_mutable_types"]]),
        json!([1000351000, [2, 3]])
    );

    let stages = "cases/binding_conflict.vert cases/binding_conflict.frag";
    fails(
        &format!("link {stages}"),
        "VUID-VkGraphicsPipelineCreateInfo-layout-07990",
        &["--mutable"],
    );
    passes(&format!("link --mutable {stages}"));
}

#[test]
fn a_payload_that_is_never_accessed_needs_no_task_shader() {
    passes("link idle_payload.mesh empty.frag");
}

#[test]
fn blocks_of_built_ins_have_the_same_members() {
    fails(
        "link pervertex_size.vert pervertex_size.geom empty.frag",
        "08746",
        &["1 member", "but 4"],
    );
}

#[test]
fn arrays_of_structs_have_one_length() {
    fails("link struct_array.vert struct_array.frag", "Interface Matching", &["S[3] feeds S[2]"]);
}

/// Vulkan has one rule for stream 0, and one for the others.
#[test]
fn the_position_is_in_the_rasterized_stream() {
    let stages = "stream.vert stream.geom empty.frag";
    fails(&format!("link {stages}"), "02320", &["gl_Position", "stream 1"]);
    fails(&format!("link --rasterization-stream 2 {stages}"), "02319", &["gl_Position"]);
    passes(&format!("link --rasterization-stream 1 {stages}"));
}

#[test]
fn a_location_has_one_interpolation() {
    fails("link mixed.vert mixed.frag.spvasm", "10604", &["only `b` is Flat"]);
    fails("check mixed.frag.spvasm", "10604", &["location 0"]);
}

#[test]
fn a_resource_has_a_descriptor_set() {
    for command in ["layout", "check"] {
        fails(&format!("{command} no_set.spvasm"), "06677", &["`b`", "no descriptor set"]);
    }
}

#[test]
fn ray_data_comes_from_some_shader() {
    let rule = "Ray Tracing Pipeline Interface";
    fails("link ray_payload.rchit ray_payload.rgen", rule, &["28 bytes", "only 12"]);
    fails(
        "link ray_payload.rgen ray_data.rcall",
        rule,
        &["callable data `shade`", "no shader sends"],
    );
    fails("link ray_payload.rgen ray_data.rahit", rule, &["16 bytes", "a triangle gives 8"]);
    let valid =
        passes("link ray_data.rmiss ray_payload.rgen ray_data.rahit ray_data.rint ray_data.rmiss");
    assert_eq!(valid["diagnostics"], json!([]));
    is_refused("link ray_payload.rchit", &["raygen"]);
}

#[test]
fn each_stage_keeps_its_own_declaration_of_a_constant() {
    let layout = passes("layout two_defaults.vert two_defaults.frag");
    let summary = |one: &Value| json!([one["id"], one["name"], one["type"], one["stage_flags"]]);
    assert_eq!(
        Vec::from_iter(layout["spec_constants"].as_array().unwrap().iter().map(summary)),
        [json!([0, "BONES", "int", 0x1]), json!([0, "GAMMA", "float", 0x10])]
    );
}

#[test]
fn two_textures_at_one_binding_get_a_note() {
    let note = passes("layout one_binding.hlsl")["diagnostics"][0]["message"].to_string();
    assert!(note.contains("`albedo` and `normals`") && note.contains("one descriptor"), "{note}");
    assert_eq!(
        passes("check one_binding.hlsl")["notes"][0]["variables"],
        json!(["albedo", "normals"])
    );
}

#[test]
fn an_input_that_is_never_read_can_be_deleted_or_allowed() {
    let stages = "dead_input.vert dead_input.frag";
    fails(
        &format!("link {stages}"),
        "08743",
        &["`fade`", "declared and never read", "can be deleted"],
    );
    for rule in ["08743", "8743", "vuid-RuntimeSpirv-OpEntryPoint-08743"] {
        let allowed = passes(&format!("link --allow {rule} {stages}"));
        assert!(
            diagnostics(&allowed)
                .any(|found| found["input"] == "fade" && found["severity"] == "note")
        );
    }
    fails(&format!("link --allow 08746 {stages}"), "08743", &[]);
    is_refused(&format!("link --allow 8734 {stages}"), &["--allow 8734", "no rule"]);
}

#[test]
fn an_error_says_what_to_do_next() {
    fails("check gl_bindings.comp", "07990", &["--environment opengl"]);
    passes("check --environment opengl gl_bindings.comp");
    is_refused(
        "link split.vert split.frag empty.frag",
        &["split.frag", "empty.frag", "leave one out"],
    );

    let module = support::module::Module::default();
    let fragment = spirv::ExecutionModel::Fragment;
    let module = module.finish_with(&[(fragment, "lit"), (fragment, "unlit")]);
    let error = support::inspect_json(&["link"], &module)["error"].to_string();
    assert!(["`lit`", "`unlit`", "--entry"].iter().all(|part| error.contains(part)), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_that_is_not_utf8_has_its_bytes() {
    use std::os::unix::ffi::OsStrExt;
    let (folder, name) = (tempfile::tempdir().unwrap(), std::ffi::OsStr::from_bytes(b"\xff"));
    let ask = |command: &str| {
        let mut inspector = std::process::Command::new(support::inspector());
        let output = inspector.args([command, "--json"]).arg(name).current_dir(&folder).output();
        serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap()[0].take()
    };
    assert_eq!(ask("link")["file_bytes"], json!([255]));
    std::fs::write(folder.path().join(name), support::shader("engine/split.vert")).unwrap();
    for command in ["link", "layout"] {
        assert_eq!(ask(command)["stages"][0]["file_bytes"], json!([255]));
    }
}

#[test]
fn a_command_fails_only_if_it_needs_what_the_reader_left_out() {
    let bindings = &passes("layout reader/unread_type.comp")["sets"][0]["bindings"];
    assert_eq!(json!([bindings[0]["binding"], bindings[0]["vk_descriptor_type"]]), json!([0, 7]));
    is_refused("check reader/unread_type.comp", &["Out"]);
    let output = support::inspect(&["struct", "--lang", "c", "reader/unread_type.comp.spv"], &[]);
    assert_eq!(output.status.code(), Some(2));
}
