//! The `nirlayout` command, as a user runs it. NIRLAYOUT_BLESS=1 rewrites the snapshots.

#![cfg(feature = "cli")]

mod support;

use std::process::{Command, Stdio};

use serde_json::json;
use spirv::Decoration::{Location, Offset, XfbBuffer, XfbStride};
use spirv::{ExecutionModel, StorageClass};
use support::module::Module;
use support::{inspect, inspect_json, shader};

const SNAPSHOTS: &[(&str, &str, i32)] = &[
    (
        "tests/snapshots/interface.txt",
        "interface stage_images.frag.spv stage_patches.tesc.spv reflect/spec_length.frag.spv",
        0,
    ),
    ("tests/snapshots/interface.json", "interface --json reflect/spec_length.frag.spv", 0),
    ("tests/snapshots/struct.h", "struct --lang c blocks/packing.hlsl.spv", 0),
    ("tests/snapshots/struct.rs.txt", "struct --lang rust layout_runtime_array.comp.spv", 0),
    ("tests/snapshots/diff.json", "diff --json blocks/order.frag.spv blocks/trailing.frag.spv", 1),
    (
        "tests/snapshots/xfb.txt",
        "xfb xfb_block_vs_struct_array.vert.spv xfb_clip_cull.vert.spv bad_xfb_block_array_overlap.vert.spv stage_unused.vert.spv",
        0,
    ),
    ("tests/snapshots/xfb.json", "xfb --json xfb_pervertex.tese.spv", 0),
    (
        "tests/snapshots/blocks.txt",
        "blocks stage_buffers.comp.spv layout_row_major_nested.comp.spv",
        0,
    ),
    ("tests/snapshots/blocks-opencl.txt", "blocks --rule opencl layout_vec3_tail.comp.spv", 0),
    ("tests/snapshots/blocks.json", "blocks --json layout_runtime_array.comp.spv", 0),
    (
        "tests/snapshots/check.txt",
        "check --max-streams 2 xfb_clip_cull.vert.spv stage_streams.geom.spv bad_xfb_16bit.vert.spv",
        1,
    ),
    ("tests/snapshots/check.json", "check --json bad_xfb_block_array_overlap.vert.spv", 1),
    ("docs/xfb.svg", "xfb --svg xfb_dvec3_array.vert.spv bad_xfb_block_array_overlap.vert.spv", 0),
    ("docs/blocks.svg", "blocks --svg layout_vec3_tail.comp.spv", 0),
];

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

#[test]
fn snapshots() {
    for &(path, command, status) in SNAPSHOTS {
        let output = inspect(&Vec::from_iter(command.split(' ')), &[]);
        if std::env::var_os("NIRLAYOUT_BLESS").is_some() {
            std::fs::write(path, &output.stdout).unwrap();
        }
        assert_eq!((output.status.code(), text(output.stderr)), (Some(status), String::new()));
        assert_eq!(text(output.stdout), std::fs::read_to_string(path).unwrap(), "{command}");
    }
}

#[test]
fn unreadable_files_do_not_stop_the_others() {
    let files = ["missing.spv", "xfb_clip_cull.vert", ".", "-", "bad_xfb_16bit.vert.spv"];
    let output =
        inspect(&[&["check", "--json"][..], &files].concat(), &shader("xfb_clip_cull.vert")[..100]);
    assert_eq!(output.status.code(), Some(2));
    let causes = ["No such file", "glslangValidator -V", "directory", "cut short"];
    let errors = text(output.stderr);
    assert_eq!(errors.lines().count(), causes.len());
    for ((line, file), cause) in errors.lines().zip(files).zip(causes) {
        assert!(
            line.starts_with(&format!("nirlayout: {file}: ")) && line.contains(cause),
            "{line}"
        );
    }
    let documents: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(documents[0]["error"].is_string());
    assert_eq!(documents[4]["valid"], false);
}

#[test]
fn entry_picks_among_several() {
    let module = Module::default()
        .finish_with(&[(ExecutionModel::Vertex, "a"), (ExecutionModel::Geometry, "b")]);
    let entry_points = &inspect_json(&["xfb"], &module)["entry_points"];
    assert_eq!((&entry_points[0]["name"], &entry_points[1]["name"]), (&json!("b"), &json!("a")));
    assert_eq!(inspect_json(&["xfb", "--entry", "b"], &module)["stage"], "geometry");
}

#[test]
fn captures_too_large_to_gather_are_invalid() {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let huge = module.array(float, 1_000_000_000);
    module.output(huge, &[(Location, 0), (XfbBuffer, 0), (XfbStride, 4), (Offset, 0)]);
    let module = module.finish();
    for command in ["check", "xfb"] {
        assert_eq!(inspect(&[command, "-"], &module).status.code(), Some(1));
    }
}

#[test]
fn names_stay_text() {
    const NAME: &[u8] = b"\x1b[2J\t\n</text><script>&\"\xff";
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let output =
        module.output(float, &[(Location, 0), (XfbBuffer, 0), (XfbStride, 2), (Offset, 0)]);
    let block = module.block(&[(float, &[(Offset, 0)])]);
    let uniform = module.variable(StorageClass::Uniform, block, &[]);
    [output, block, uniform].into_iter().for_each(|id| module.name(id, NAME));
    module.name_member(block, 0, NAME);
    let module = module.finish();

    let escaped = r#"\u{1b}[2J\t\n</text><script>&\"\xff"#;
    for command in ["xfb", "blocks", "check", "interface"] {
        let printed = text(inspect(&[command, "-"], &module).stdout);
        assert!(printed.contains(escaped) && !printed.contains(['\x1b', '\t']), "{printed}");
    }
    assert_eq!(inspect_json(&["xfb"], &module)["buffers"][0]["captures"][0]["path"], escaped);
    for command in ["xfb", "blocks"] {
        let picture = text(inspect(&[command, "--svg", "-"], &module).stdout);
        assert!(!picture.contains("<script") && !picture.contains('\x1b'));
    }
}

#[test]
fn a_block_ends_with_its_furthest_member() {
    let mut module = Module::default();
    let vec4 = module.floats(32, 4);
    let block = module.block(&[(vec4, &[(Offset, 2_000_000_000)]), (vec4, &[(Offset, 4)])]);
    module.variable(StorageClass::PushConstant, block, &[]);
    let module = module.finish();
    let block = &inspect_json(&["blocks"], &module)["blocks"][0];
    assert_eq!((&block["size"], &block["follows"]), (&json!(2_000_000_016), &json!([])));
    assert_eq!(block["follows_with_offsets"], json!(["scalar"]));
    assert!(inspect(&["blocks", "-"], &module).stdout.len() < 2000);
}

#[test]
fn a_block_with_endless_members_is_refused() {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let doubled = (0..100)
        .fold(float, |ty, _| module.structure(&[(ty, &[(Offset, 0)]), (ty, &[(Offset, 0)])]));
    let block = module.block(&[(doubled, &[(Offset, 0)])]);
    module.variable(StorageClass::Uniform, block, &[]);
    assert!(
        inspect_json(&["blocks"], &module.finish())["errors"][0]
            .as_str()
            .unwrap()
            .contains("too many")
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_stop() {
    for format in [&[][..], &["--json"], &["--svg"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_nirlayout"));
        command.arg("blocks").args(format).args(["tests/shaders/stage_buffers.comp.spv"; 20]);
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn a_block_that_is_too_large_does_not_hide_the_others() {
    let mut module = Module::default();
    let vec4 = module.floats(32, 4);
    for member in [module.array(vec4, u32::MAX), vec4] {
        let block = module.block(&[(member, &[(Offset, 0)])]);
        module.variable(StorageClass::Uniform, block, &[]);
    }
    let output = inspect(&["blocks", "--rule", "std430", "-"], &module.finish());
    assert_eq!(output.status.code(), Some(2));
    assert!(
        text(output.stderr).contains("block `block`: ") && text(output.stdout).contains("16 bytes")
    );
}

#[test]
fn a_missing_xfb_mode_is_noted_and_invents_no_overlap() {
    let mut module = shader("xfb_block_vs_struct_array.vert");
    let mode = (3 << 16 | spirv::Op::ExecutionMode as u32).to_le_bytes();
    let start = 4 * module.chunks(4).position(|word| word == mode).unwrap();
    module.drain(start..start + 12);
    for command in ["xfb", "check"] {
        let output = inspect(&[command, "-"], &module);
        assert!(
            output.status.success() && text(output.stdout).contains("lacks the Xfb execution mode")
        );
    }
}

fn program(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nirlayout"));
    command.args(arguments).current_dir("tests/shaders");
    command
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    const GOOD: &str = "xfb_clip_cull.vert.spv";
    for (last, status) in [("bad_xfb_16bit.vert.spv", 1), ("missing.spv", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = program(&["check", GOOD, GOOD, last]).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
    }
}

#[test]
fn a_full_stream_loses_nothing_in_silence() {
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
    let arguments = ["check", "--json", "missing.spv", "bad_xfb_16bit.vert.spv"];
    let output = program(&arguments).stderr(full()).output().unwrap();
    let files: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &files[1]["valid"]), (Some(2), &json!(false)));

    let output = program(&["xfb", "xfb_clip_cull.vert.spv"]).stdout(full()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(text(output.stderr).contains("cannot write the output"));
}

#[test]
fn json_has_each_path_as_it_was_given() {
    use std::os::unix::ffi::OsStrExt;

    let name = "it's \"a\\b\"\t\u{1b}é.spv";
    let not_utf8 = std::ffi::OsStr::from_bytes(b"\xff.spv");
    let output = program(&["xfb", "--json", name]).arg(not_utf8).output().unwrap();
    let files: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&files[0]["file"], files[0].get("file_bytes")), (&json!(name), None));
    assert_eq!(files[1]["file_bytes"], json!(not_utf8.as_bytes()));
    assert!(!output.stderr.contains(&0x1b));
}

#[test]
fn ordinary_wrappings_read_as_the_clean_module() {
    let module = shader("xfb_clip_cull.vert");
    let word = |bytes: &[u8]| format!("{:#010x}", u32::from_le_bytes(bytes.try_into().unwrap()));
    let lines = module.chunks(32).map(|line| Vec::from_iter(line.chunks(4).map(word)).join(","));
    let words = Vec::from_iter(lines).join(",\n\t");
    let clean = inspect_json(&["xfb"], &module);
    for wrapped in [
        // As `glslang -x`, `glslang --vn` and `glslc -mfmt=c` write them.
        format!("\t// 1116.0.0\n\t{words}\n").into_bytes(),
        format!("\t// 1116.0.0\n\t #pragma once\nconst uint32_t code[] = {{\n\t{words}\n}};\n")
            .into(),
        format!("{{{words}}}\n").into(),
        [&module, &b"\n"[..]].concat(),
        [&module, &[0; 64][..]].concat(),
    ] {
        assert_eq!(inspect_json(&["xfb"], &wrapped), clean);
    }
    for (damaged, cause) in [
        ("", "empty"),
        ("0x07230203, oops", "word 1 is not hexadecimal"),
        ("{0x07230203}; {0x07230203};", "several modules"),
    ] {
        let error = inspect_json(&["xfb"], damaged.as_bytes())["error"].take();
        assert!(error.as_str().unwrap().contains(cause), "{error}");
    }
}

#[test]
fn spec_changes_lengths_and_is_checked() {
    let module = shader("reflect/spec_length.frag");
    let report = inspect_json(&["blocks", "--spec", "3=5", "--spec", "9=1"], &module);
    let block = &report["blocks"][0];
    assert_eq!(json!([block["size"], block["members"][1]["specialized"]]), json!([96, true]));
    assert_eq!(report["warnings"], json!(["the module has no specialisation constant 9"]));
    assert!(inspect_json(&["blocks", "--spec", "3=0.5"], &module)["error"].is_string());
    assert_eq!(program(&["xfb", "--spec", "3", "-"]).output().unwrap().status.code(), Some(2));
    let complaint = program(&["xfb", "--spec", "3=1e999", "-"]).output().unwrap().stderr;
    assert!(String::from_utf8(complaint).unwrap().contains("too large for a `double`"));
}

#[test]
fn spaces_and_letter_case_in_values_make_no_difference() {
    const LENGTH: &str = "reflect/spec_length.frag.spv";
    const CAPTURES: &str = "xfb_clip_cull.vert.spv";
    for (file, clean, typed) in [
        (LENGTH, "blocks|--rule|std140", "blocks|--rule| STD 140 "),
        (LENGTH, "blocks|--rule|dxc_std140", "blocks|--rule|DXC std140"),
        (LENGTH, "blocks|--spec|3=4", "blocks|--spec|3=4U"),
        (LENGTH, "blocks|--spec|3=15", "blocks|--spec|3=0xFu"),
        (
            "cases/so_matrix44.vert.hlsl.spv",
            "xfb|--stream-output|0,WORLD,0,0,4,0|--matrix-packing|column-major",
            "xfb|--stream-output|0,WORLD,0,0,4,0|--matrix-packing|Column Major",
        ),
        (LENGTH, "struct|--lang|c", "struct|--lang= C"),
        (LENGTH, "blocks|--spec|3=4", "blocks|--spec| 3 = 4 "),
        (LENGTH, "blocks|--spec|3=10", "blocks|--spec=3 = 0XA"),
        (LENGTH, "interface|--entry|main:fragment", "interface|--entry|main : Fragment "),
        ("cases/blur.frag.spv", "blocks|--block|Push", "blocks|--block| Push "),
        (CAPTURES, "check|--max-buffers|4", "check|--max-buffers| 4"),
        (
            CAPTURES,
            "xfb|--stream-output|0,SV_Position,0,0,4,0|--stream-output|0,NULL,0,0,4,0|--strides|32,16",
            "xfb|--stream-output|0, sv_position, 0, 0, 4, 0|--stream-output|0, null ,0,0,4,0|--strides|32, 16",
        ),
        (
            "stage_unused.vert.spv",
            "xfb|--varyings|gl_Position,gl_SkipComponents1,gl_NextBuffer,gl_SkipComponents2",
            "xfb|--varyings|gl_Position , GL_SKIPCOMPONENTS1, gl_nextbuffer, gl_skipComponents2",
        ),
        (
            "cases/blur.frag.spv",
            "link|--rasterization-stream|0|xfb_clip_cull.vert.spv",
            "link|--rasterization-stream|0 |xfb_clip_cull.vert.spv",
        ),
    ] {
        let [clean, output] = [clean, typed]
            .map(|words| inspect(&Vec::from_iter(words.split('|').chain([file])), &[]));
        assert!(clean.status.success() && !clean.stdout.is_empty(), "{typed}: {clean:?}");
        assert_eq!(output, clean, "{typed}");
    }
}

#[test]
fn environment_says_whose_rules_apply() {
    for (api, valid) in [("vulkan", false), ("OpenGL", true)] {
        let verdict =
            inspect_json(&["check", "--environment", api], &shader("cases/alias.vert.hlsl"));
        assert_eq!(verdict["valid"], valid);
    }
}

#[test]
fn what_the_reader_leaves_out_is_said() {
    let output = inspect(&["blocks", "reflect/core_id.comp.spv"], &[]);
    assert!(output.status.success() && text(output.stdout).contains("storage block"));
    assert!(text(output.stderr).contains("warning: `gl_CoreIDARM` is left out"));
}

#[test]
fn the_interface_marks_what_each_entry_point_uses() {
    let report = inspect_json(&["interface"], &shader("reflect/two_entries.wgsl"));
    let [corner, fill] = [0, 1].map(|index| &report["entry_points"][index]);
    assert_eq!(
        json!([corner["name"], fill["name"], fill["descriptors"]]),
        json!(["corner", "fill", []])
    );
    let eye =
        ["set", "binding", "vk_descriptor_type", "used"].map(|key| &corner["descriptors"][0][key]);
    assert_eq!(json!(eye), json!([0, 0, 6, true]));
}

#[test]
fn a_constant_needs_to_be_in_only_one_stage() {
    let complaints = |value| {
        let files = ["cases/link_scalar.vert.spv", "cases/sized_by_constant.frag.spv"];
        let output = inspect(&["layout", "--quiet", "--spec", value, files[0], files[1]], &[]);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(complaints("0=2"), "");
    assert_eq!(
        complaints("9=2"),
        "nirlayout: --spec: warning: no shader has specialisation constant 9\n"
    );
}

#[test]
fn link_names_a_missing_tessellation_stage() {
    for (present, missing) in [("tese", "tess_ctrl"), ("tesc", "tess_eval")] {
        let [first, second, third] =
            ["vert", present, "geom"].map(|stage| format!("cases/tess_topology.{stage}.spv"));
        let message =
            String::from_utf8(inspect(&["link", &first, &second, &third], &[]).stderr).unwrap();
        assert!(message.ends_with(&format!("a {missing} shader is missing\n")), "{message}");
    }
}

#[test]
fn several_entry_points_can_be_chosen_and_none_is_missed_in_silence() {
    let status = |command, second| {
        let file = "reflect/two_entries.wgsl.spv";
        let output = inspect(&[command, "--entry", "corner", "--entry", second, file], &[]);
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap().contains("`fil`"))
    };
    assert_eq!(status("link", "fill"), (0, false));
    assert_eq!(status("link", "fil"), (2, true));
    assert_eq!(status("check", "fil"), (0, true));
}

#[test]
fn an_entry_point_that_cannot_be_read_is_not_called_missing() {
    let arguments = ["blocks", "--entry", "main", "--spec", "3=0.5"];
    let report = inspect_json(&arguments, &shader("reflect/spec_length.frag"));
    assert!(report["error"].is_string());
    assert!(!report.to_string().contains("no entry point"), "{report}");
}

#[test]
fn a_per_vertex_block_has_the_location_of_its_first_member() {
    for (name, location) in [("link/per_vertex.frag", 3), ("link/terrain.frag", 7)] {
        let report = inspect_json(&["interface"], &shader(name));
        assert_eq!(report["inputs"][0]["location"], location, "{name}");
    }
}
