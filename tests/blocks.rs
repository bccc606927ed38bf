//! What `blocks`, `check` and `diff` say of blocks.

#![cfg(feature = "cli")]

mod support;

use std::collections::HashSet;

use nirlayout::types::{BaseType, Field, LayoutRule, MatrixLayout, TypeCache};
use serde_json::{Value, json};
use spirv::Decoration::{ArrayStride, Binding, DescriptorSet, MatrixStride, Offset};
use spirv::StorageClass;
use support::growing::{block, uniform};
use support::module::Module;
use support::{inspect, inspect_json, shader};

fn blocks(case: &str) -> Vec<Value> {
    inspect_json(&["blocks"], &shader(case))["blocks"].as_array().unwrap().clone()
}

fn column(items: &[Value], key: &str) -> Value {
    items.iter().map(|item| item[key].clone()).collect()
}

#[test]
fn padding_and_waste_are_counted() {
    let decals = &blocks("blocks/trailing.frag")[0];
    assert_eq!(json!([decals["size"], decals["padded_size"]]), json!([244, 256]));

    let rig = &blocks("blocks/tail_padding.frag")[0];
    let members = rig["members"].as_array().unwrap();
    assert_eq!(column(members, "wasted"), json!([768, 12, 32, 4, 0]));
    assert_eq!(column(members, "used"), json!([true, true, true, false, true]));
    assert_eq!(rig["wasted"], 812);
}

#[test]
fn needs_names_only_the_features_that_matter() {
    let hlsl = blocks("blocks/relaxed.frag.hlsl");
    assert_eq!(column(&hlsl, "needs"), json!([[], []]));
    assert!(hlsl.iter().all(|block| block["follows"].as_array().unwrap().contains(&json!("hlsl"))));
    assert_eq!(column(&hlsl, "relaxed"), json!([true, true]));

    let scalar = blocks("blocks/relaxed_std430.comp");
    assert_eq!(column(&scalar, "name"), json!(["Sink", "Wind", "Rain"]));
    assert_eq!(column(&scalar, "needs"), json!([[], [], ["scalarBlockLayout"]]));

    let tight = inspect_json(&["blocks", "--rule", "std430"], &shader("blocks/tail_padding.frag"));
    assert_eq!(tight["blocks"][0]["needs"], json!(["uniformBufferStandardLayout"]));
}

/// Vulkan, "Offset and Stride Assignment": only without scalarBlockLayout must no member lie between
/// the end of a matrix and the next multiple of its alignment.
#[test]
fn a_member_in_a_matrixs_padding_needs_scalar_layout() {
    let row_major = blocks("cases/dx_matrix_tail.slang").remove(0);
    let mut module = Module::default();
    let (float, vec3) = (module.floats(32, 1), module.floats(32, 3));
    let mat3 = module.define(spirv::Op::TypeMatrix, &[], &[vec3, 3]);
    let block =
        module.block(&[(mat3, &[(Offset, 0), (MatrixStride, 16)]), (float, &[(Offset, 44)])]);
    uniform(&mut module, block, 0);
    let column_major = inspect_json(&["blocks"], &module.finish())["blocks"][0].take();
    for block in [row_major, column_major] {
        assert_eq!(json!([block["needs"], block["faults"]]), json!([["scalarBlockLayout"], []]));
    }
}

/// The offsets are those of the example under "Memory layout rules" in DXC's SPIR-V manual.
#[test]
fn dxcs_default_layouts_give_its_manuals_offsets() {
    let types = TypeCache::new();
    let floats = |count| types.vector(BaseType::Float, count).unwrap();
    // HLSL's `float2x3` has two columns of three in SPIR-V, where the two orders swap names.
    let matrix = Field::new(types.matrix(BaseType::Float, 3, 2).unwrap(), c"matrix");
    let fields = [
        Field::new(floats(1), c"a"),
        Field::new(floats(3), c"b"),
        Field::new(types.structure(c"S", &[Field::new(floats(3), c"f")]).unwrap(), c"c"),
        matrix.with_matrix_layout(MatrixLayout::RowMajor),
        matrix,
        Field::new(types.scalar(BaseType::Int).unwrap().array(3).unwrap(), c"f"),
        Field::new(floats(2).array(2).unwrap(), c"g"),
    ];
    let block = types.structure(c"T", &fields).unwrap();
    for (rule, offsets) in [
        (LayoutRule::DxcStd140, [0, 4, 16, 32, 80, 112, 160]),
        (LayoutRule::DxcStd430, [0, 4, 16, 32, 64, 96, 112]),
    ] {
        let laid_out = block.lay_out(rule, false).unwrap().0;
        assert_eq!(Vec::from_iter(laid_out.fields().iter().map(|field| field.offset)), offsets);
    }
    let frame = &blocks("cases/dxc_default.comp.hlsl")[0];
    assert_eq!(frame["follows"], json!(["dxc_std140", "dxc_std430"]));
}

/// The struct is aligned to 8, so its vector is at 4 in one element, and at 12 in the next.
#[test]
fn a_vector_can_straddle_in_a_later_element() {
    for (length, needs) in [(1, json!([])), (2, json!(["scalarBlockLayout"]))] {
        let mut module = Module::default();
        let vec2 = module.floats(32, 2);
        let record = module.structure(&[(vec2, &[(Offset, 4)])]);
        let array = module.array(record, length);
        module.decorate(array, ArrayStride, 24);
        let block = block(&mut module, [(array, 0)]);
        module.variable(StorageClass::PushConstant, block, &[]);
        assert_eq!(inspect_json(&["blocks"], &module.finish())["blocks"][0]["needs"], needs);
    }
}

#[test]
fn a_smaller_order_is_offered_only_where_there_is_one() {
    let tally = &blocks("reflect/heap.comp")[0];
    let order = &tally["smaller_orders"][0];
    assert_eq!(json!([order["members"], order["padded_size"]]), json!([["sum", "scale"], 16]));
    assert_eq!(blocks("blocks/trailing.frag")[0]["smaller_orders"], json!([]));
}

#[test]
fn every_kind_of_block_is_listed() {
    for (case, kinds) in [
        ("bda.comp", json!(["push_constant", "reference"])),
        ("shader_record.rgen", json!(["shader_record"])),
        ("shared_block.comp", json!(["workgroup"])),
    ] {
        assert_eq!(column(&blocks(&format!("reflect/{case}")), "kind"), kinds);
    }
}

#[test]
fn check_reports_overlap_and_misalignment() {
    let verdict = inspect_json(&["check"], &shader("blocks/overlap_ubo.spvasm"));
    let messages = column(verdict["diagnostics"].as_array().unwrap(), "message").to_string();
    assert!(messages.contains("overlaps `field0`") && messages.contains("not aligned to 4"));
    assert_eq!(verdict["valid"], false);
    assert_eq!(inspect_json(&["check"], &shader("blocks/packing.hlsl"))["valid"], true);
}

/// DXC gives `b0`, `t0` and `s0` one binding. The texture and the sampler alone could share it.
#[test]
fn check_finds_bindings_that_collide() {
    let verdict = inspect_json(&["check"], &shader("cases/dxc_default.comp.hlsl"));
    let diagnostics = verdict["diagnostics"].as_array().unwrap();
    assert_eq!(verdict["valid"], false);
    assert_eq!(column(diagnostics, "variables"), json!([["Frame", "tex"], ["Frame", "samp"]]));
    assert!(diagnostics.iter().all(|found| found["rule"].as_str().unwrap().ends_with("07990")));
}

#[test]
fn block_and_no_map_narrow_the_output() {
    let file = "blocks/relaxed_std430.comp.spv";
    let output = inspect(&["blocks", "--no-map", "--block", "Wind", "--block", "rain", file], &[]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && text.contains("Wind") && text.contains("Rain"));
    assert!(!text.contains("Sink") && !text.contains("aaaa"));
    assert_eq!(inspect(&["blocks", "--block", "Snow", file], &[]).status.code(), Some(2));
}

#[test]
fn no_two_members_look_alike_in_a_map() {
    let output = inspect(&["blocks", "blocks/many_members.frag.spv"], &[]);
    let text = String::from_utf8(output.stdout).unwrap();
    let map = text.split("\n\n").nth(1).unwrap();
    let words = map.lines().flat_map(|line| line.split_whitespace().skip(1));
    assert_eq!(HashSet::<_>::from_iter(words).len(), 60);
}

/// For each block: its name, its binding, and its members' names, components and offsets.
type Blocks<'b> = &'b [(&'b str, u32, &'b [(&'b str, u32, u32)])];

fn module_of(blocks: Blocks) -> Vec<u8> {
    let mut module = Module::default();
    for &(name, binding, members) in blocks {
        let typed =
            members.iter().map(|&(_, components, offset)| (module.floats(32, components), offset));
        let typed = Vec::from_iter(typed);
        let block = block(&mut module, typed);
        if !name.is_empty() {
            module.name(block, name.as_bytes());
            for (member, index) in members.iter().zip(0..) {
                module.name_member(block, index, member.0.as_bytes());
            }
        }
        uniform(&mut module, block, binding);
    }
    module.finish()
}

/// The messages, which must agree with the exit status.
fn changes(old: &[u8], new: &[u8]) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, old).unwrap();
    let output = inspect(&["diff", "--json", file.path().to_str().unwrap(), "-"], new);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let changes = report[0]["changes"].as_array().unwrap();
    assert_eq!(output.status.code(), Some((!changes.is_empty()).into()));
    column(changes, "message")
}

#[test]
fn diff_says_what_a_host_must_change() {
    const FOG: (&str, u32, &[(&str, u32, u32)]) = ("Fog", 1, &[("density", 1, 0)]);
    let old = module_of(&[("Light", 0, &[("tone", 3, 0), ("range", 1, 12)]), FOG]);
    let cases: &[(Blocks, Value)] = &[
        (&[FOG, ("Light", 0, &[("range", 1, 12), ("tone", 3, 0)])], json!([])),
        (&[("", 0, &[("", 3, 0), ("", 1, 12)]), FOG], json!([])),
        (
            &[("Light", 0, &[("tone", 4, 0), ("range", 1, 16)]), FOG],
            json!([
                "block `Light`: size was 16, is 20",
                "member `tone` of block `Light`: type was vec3, is vec4",
                "member `range` of block `Light`: offset was 12, is 16",
            ]),
        ),
        (
            &[("Light", 1, &[("tone", 3, 0), ("reach", 1, 12)]), ("Fog", 0, FOG.2)],
            json!([
                "block `Light`: binding was 0, is 1",
                "member `reach` of block `Light`: name was range, is reach",
                "block `Fog`: binding was 1, is 0",
            ]),
        ),
        (
            &[("Light", 0, &[("range", 1, 12), ("gain", 1, 8)])],
            json!([
                "member `tone` of block `Light`: removed (type vec3, offset 0)",
                "member `gain` of block `Light`: added (type float, offset 8)",
                "block `Fog`: removed (kind uniform, set 0, binding 1, size 4)",
            ]),
        ),
    ];
    for (new, expected) in cases {
        assert_eq!(&changes(&old, &module_of(new)), expected);
    }
    assert_eq!(changes(&shader("blocks/order.frag"), &shader("blocks/order2.frag")), json!([]));
    assert_eq!(inspect(&["diff", "missing.spv", "-"], &[]).status.code(), Some(2));
}

#[test]
fn diff_looks_inside_structs_and_at_captures() {
    let nested = |offset| {
        let mut module = Module::default();
        let float = module.floats(32, 1);
        let record = module.structure(&[(float, &[(Offset, offset)]), (float, &[(Offset, 8)])]);
        module.name_member(record, 0, b"inner");
        let block = block(&mut module, [(record, 16)]);
        module.variable(StorageClass::Uniform, block, &[(DescriptorSet, 2), (Binding, 3)]);
        module.finish()
    };
    assert_eq!(
        changes(&nested(0), &nested(4)),
        json!([
            "member `field0.inner` of block at set 2, binding 3: offset in its struct was 0, is 4"
        ])
    );

    let streams = shader("stage_streams.geom");
    assert_eq!(changes(&streams, &shader("stage_streams.geom.stripped")), json!([]));
    let all = changes(&shader("xfb_clip_cull.vert"), &shader("xfb_dvec3_array.vert"));
    let messages = all.as_array().unwrap().iter().map(|message| message.as_str().unwrap());
    let captures: Vec<_> = messages.filter(|message| message.starts_with("capture ")).collect();
    assert_eq!(captures[0], "capture buffer 0: stride was 24, is 80");
    assert_eq!(
        captures[2],
        "capture `gl_CullDistance`: removed (type float[3], buffer 0, offset 12)"
    );
}
