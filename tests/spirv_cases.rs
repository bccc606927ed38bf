//! What the inspector says of shaders with unusual instructions. The right values follow from each
//! module's source in tests/shaders/reader, and from Khronos's grammar and registry.

#![cfg(feature = "cli")]

mod support;

use serde_json::{Value, json};
use spirv::Decoration::{ArrayStride, Binding, DescriptorSet, Offset};
use spirv::{Op, StorageClass};
use support::module::Module;
use support::{growing, inspect, inspect_json};

fn interface(name: &str) -> Value {
    inspect_json(&["interface"], &support::shader(&format!("reader/{name}")))
}

/// The values that each item of a list has for `keys`.
fn columns(list: &Value, keys: &[&str]) -> Value {
    let row = |item: &Value| Value::from_iter(keys.iter().map(|key| item[key].clone()));
    list.as_array().unwrap().iter().map(row).collect()
}

/// The exit status, and all that is printed.
fn run(arguments: &[&str], input: &[u8]) -> (i32, String) {
    let output = inspect(arguments, input);
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn changes(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(|name| format!("reader/{name}.spv"));
    let (_, text) = run(&["diff", &old, &new], &[]);
    text.lines().skip(1).map(|line| line.trim().into()).collect()
}

#[test]
fn a_function_that_is_an_operand_uses_what_it_names() {
    let found = interface("callback.comp");
    let descriptors = columns(&found["descriptors"], &["binding", "read", "written"]);
    assert_eq!(descriptors, json!([[0, true, false], [1, false, true]]));
    assert_eq!(found["push_constants"][0]["read"], true);
    assert_eq!(found["shared_memory_size"], 2048);
}

#[test]
fn a_literal_is_not_taken_for_an_id() {
    let descriptors =
        columns(&interface("literal_operand.comp")["descriptors"], &["name", "read", "written"]);
    assert_eq!(
        descriptors,
        json!([["src", true, false], ["dst", false, true], ["p", true, false]])
    );
}

#[test]
fn a_split_barrier_is_a_control_barrier() {
    assert_eq!(interface("split_barrier.spvasm")["info"]["uses_control_barrier"], true);
}

#[test]
fn a_variable_of_unknown_type_keeps_its_binding_and_its_use() {
    let found = interface("unread_type.comp");
    assert_eq!(
        columns(&found["descriptors"], &["binding", "descriptor_type", "written", "unknown_type"]),
        json!([[0, "storage_buffer", true, true], [1, "combined_image_sampler", false, false]])
    );
    assert_eq!(found["shared_memory_size"], Value::Null);

    let file = "reader/unread_type.comp.spv";
    let (status, layout) = run(&["layout", file], &[]);
    assert!(status == 0 && layout.contains("storage_buffer"), "{layout}");
    for command in [&["check", file][..], &["struct", "--lang", "c", file], &["diff", file, file]] {
        let (status, text) = run(command, &[]);
        assert!(status == 2 && text.contains("is needed, but its type"), "{command:?}: {text}");
    }
}

#[test]
fn capabilities_are_allowed_under_their_newer_names_too() {
    for (name, feature) in [
        ("micromap.rgen", "::micromap\""),
        ("callback.comp", "::cooperativeMatrixPerElementOperations\""),
        ("split_barrier.spvasm", "::shaderSplitBarrier\""),
    ] {
        assert!(interface(name)["capabilities"].to_string().contains(feature), "{name}");
    }
}

#[test]
fn a_struct_in_a_heap_is_listed_with_the_offsets_that_are_known() {
    let found = interface("heap_struct.frag");
    assert_eq!(
        columns(&found["heap_items"], &["heap", "type", "read"]),
        json!([["resource", "Material", true]])
    );
    assert_eq!(
        columns(&found["heap_items"][0]["members"], &["type", "offset", "device_dependent"]),
        json!([["texture2D", 0, false], ["vec4", null, true], ["uint", null, true]])
    );
    assert!(
        found["warnings"][0].as_str().unwrap().starts_with("`Material` is in a descriptor heap")
    );
}

#[test]
fn a_heaps_stride_is_listed_and_compared() {
    assert_eq!(
        columns(
            &interface("heap_stride_old.frag")["heap_items"],
            &["heap", "stride", "device_dependent"]
        ),
        json!([["resource", 64, false], ["sampler", null, true]])
    );
    assert_eq!(
        changes("heap_stride_old.frag", "heap_stride_new.frag"),
        ["heap item `texture2D`: stride was 64, is 128"]
    );
}

#[test]
fn a_uniforms_initial_value_is_listed_and_compared() {
    assert_eq!(interface("gl_init.frag")["plain_uniforms"][0]["initial_value"], json!([1.0]));
    assert_eq!(
        changes("gl_init.frag", "gl_init_new.frag"),
        ["uniform `exposure`: initial value was 1.0, is none"]
    );
}

#[test]
fn a_length_may_come_from_a_bitcast() {
    let found = interface("spec_bitcast.spvasm");
    assert_eq!((&found["shared_memory_size"], &found["warnings"]), (&json!(7 * 4), &json!([])));
}

#[test]
fn slangs_append_buffer_has_its_counter() {
    assert_eq!(
        columns(
            &interface("slang_counter.slang")["descriptors"],
            &["name", "counter", "hlsl_register"]
        ),
        json!([
            ["found.elements", "found.counter", "u"],
            ["found.counter", null, "u"],
            ["marks", null, "u"]
        ])
    );
}

#[test]
fn built_ins_that_share_a_slot_have_their_own_names() {
    for (name, builtins) in [
        ("mesh_builtins.mesh", &["PRIMITIVE_INDICES", "CULL_PRIMITIVE", "CULL_DIST0"][..]),
        ("cull.slang", &["CULL_DIST0"]),
    ] {
        let found = columns(&interface(name)["outputs"], &["builtin", "component"]);
        for builtin in builtins {
            assert!(found.as_array().unwrap().contains(&json!([builtin, 0])), "{found}");
        }
    }
}

#[test]
fn pointees_and_the_workgroups_constants_are_named() {
    assert_eq!(interface("pointers.comp")["workgroup_size_constants"], json!([3, 4, null]));
    let blocks = inspect_json(&["blocks"], &support::shader("reader/pointers.comp"));
    let push = blocks["blocks"].as_array().unwrap().iter().find(|block| block["name"] == "Push");
    let members = push.unwrap()["members"].as_array().unwrap();
    assert!(
        members[0].to_string().contains("\"Nodes\"")
            && members[1].to_string().contains("\"Counts\"")
    );
}

#[test]
fn a_data_graph_reads_its_inputs_and_writes_its_outputs() {
    let found = interface("graph.spvasm");
    assert_eq!(found["stage"], "data_graph");
    assert_eq!(
        columns(&found["descriptors"], &["descriptor_type", "read", "written"]),
        json!([["tensor", true, false], ["tensor", false, true]])
    );
}

#[test]
fn a_buffer_says_whether_its_length_is_asked_and_what_hlsl_calls_it() {
    let mut module = Module::default();
    let (void, uint) =
        (module.define(Op::TypeVoid, &[], &[]), module.define(Op::TypeInt, &[], &[32, 0]));
    let array = module.array(uint, 0);
    module.decorate(array, ArrayStride, 4);
    let block = module.block(&[(array, &[(Offset, 0)])]);
    let [asked, other] = [0, 1].map(|binding| {
        module.variable(
            StorageClass::StorageBuffer,
            block,
            &[(DescriptorSet, 0), (Binding, binding)],
        )
    });
    module.annotate(Op::Decorate, &[other, spirv::Decoration::NonWritable as u32]);
    let user_type = [other, spirv::Decoration::UserTypeGOOGLE as u32];
    module.annotate(
        Op::DecorateString,
        &[&user_type[..], &support::module::string(b"byteaddressbuffer")].concat(),
    );
    let main = module
        .function(void, &[], |body, _| _ = body.define(Op::ArrayLength, &[uint], &[asked, 0]));
    module.entry_point(main, "main");
    let found = inspect_json(&["interface"], &module.finish_with(&[]));
    assert_eq!(
        columns(&found["descriptors"], &["length_asked", "read", "hlsl_register", "hlsl_type"]),
        json!([[true, false, "u", null], [false, false, "t", "byteaddressbuffer"]])
    );
}

#[test]
fn a_size_or_a_count_that_does_not_fit_is_refused() {
    let declared = |class, make: &dyn Fn(&mut Module, u32) -> u32| {
        let mut module = Module::default();
        let float = module.floats(32, 1);
        let ty = make(&mut module, float);
        let variable = module.variable(class, ty, &[(DescriptorSet, 0), (Binding, 0)]);
        module.name(variable, b"huge");
        run(&["interface", "-"], &module.finish())
    };
    let (status, text) = declared(StorageClass::UniformConstant, &|module, _| {
        let sampler = module.define(Op::TypeSampler, &[], &[]);
        let row = module.array(sampler, 65536);
        module.array(row, 65537)
    });
    assert!(status == 2 && text.contains("number of descriptors of `huge` does not fit"), "{text}");
    for class in [StorageClass::PushConstant, StorageClass::RayPayloadKHR] {
        let (status, text) = declared(class, &|module, float| {
            let array = module.array(float, 1 << 30);
            module.decorate(array, ArrayStride, 4);
            growing::block(module, [(array, 16)])
        });
        assert!(status == 2 && text.contains("size of `huge` does not fit"), "{text}");
    }
}

#[test]
fn names_that_differ_only_after_a_long_start_are_two_names() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = [[b'a', b'b'], [b'b', b'a']].map(|ends| {
        let mut module = Module::default();
        let float = module.floats(32, 1);
        let block = growing::block(&mut module, [(float, 0), (float, 4)]);
        for (end, index) in ends.into_iter().zip(0..) {
            module.name_member(block, index, &[&[b'x'; 2000][..], &[end]].concat());
        }
        growing::uniform(&mut module, block, 0);
        let path = folder.path().join(char::from(ends[0]).to_string());
        std::fs::write(&path, module.finish()).unwrap();
        path.to_str().unwrap().to_string()
    });
    let (status, text) = run(&["diff", &old, &new], &[]);
    assert!(status == 1 && text.contains("offset was 0, is 4"), "{text}");
}

#[test]
fn each_of_many_entry_points_has_only_its_own_block() {
    let found = inspect_json(&["interface"], &growing::entries_with_own_blocks(6000));
    let entries = found["entry_points"].as_array().unwrap();
    assert_eq!(entries.len(), 6000);
    for entry in entries {
        let binding: u32 = entry["name"].as_str().unwrap().parse().unwrap();
        assert_eq!(columns(&entry["descriptors"], &["binding", "read"]), json!([[binding, true]]));
    }
}
