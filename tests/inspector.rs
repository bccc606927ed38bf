//! The `nirlayout` command, as a user runs it. NIRLAYOUT_BLESS=1 rewrites the snapshots.

#![cfg(feature = "cli")]

mod support;

use std::process::{Command, Stdio};

use serde_json::json;
use spirv::Decoration::{Location, Offset, XfbBuffer, XfbStride};
use spirv::{ExecutionModel, StorageClass};
use support::module::Module;
use support::{inspect, inspect_json, shader};

const SNAPSHOTS: [(&str, &str, i32); 9] = [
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
    for (path, command, status) in SNAPSHOTS {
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
    for command in ["xfb", "blocks", "check"] {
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
