//! What a host must know of a module beyond its blocks, and the readings that must be refused.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::Budget;
use nirlayout::nir::{Usage, VariableMode};
use nirlayout::reflect::interface::{self, PayloadKind};
use nirlayout::spirv::{
    Binary, BlockKind, Error, Interface, Options, Reader, Requirement, SpecValue, Specialization,
    read, read_interface,
};
use nirlayout::types::TypeCache;
use spirv::{Decoration, Op, StorageClass};
use support::module::Module;

fn open<'a>(types: &'a TypeCache, name: &str) -> Interface<'a> {
    specialized(types, name, &[]).unwrap()
}

fn specialized<'a>(
    types: &'a TypeCache,
    name: &str,
    values: &[(u32, i128)],
) -> Result<Interface<'a>, Error> {
    let values = Vec::from_iter(
        values.iter().map(|&(id, value)| Specialization::new(id, SpecValue::Integer(value))),
    );
    read_interface(types, &support::shader(name), &Options::default().specializations(&values))
}

fn name<'i>(interface: &'i Interface, variable: usize) -> &'i str {
    interface.shader.variables[variable].name.as_deref().unwrap().to_str().unwrap()
}

#[test]
fn a_value_that_makes_a_length_zero_or_negative_is_refused_by_name() {
    let types = TypeCache::new();
    let refusal = |name, values| specialized(&types, name, values).unwrap_err().to_string();
    for (name, values, start) in [
        (
            "cases/sized_by_constant.frag",
            &[(0, 0)],
            "specialisation constant 0 (`LAYERS`) makes a length 0",
        ),
        (
            "cases/sized_by_constant.frag",
            &[(0, -1)],
            "specialisation constant 0 (`LAYERS`) makes a length -1",
        ),
        // Only a function's own array has the length `ROWS - 1`.
        (
            "reflect/shared_size.comp",
            &[(0, 1)],
            "specialisation constant 0 (`ROWS`) makes a length 0",
        ),
        ("reflect/shared_size.comp", &[(1, 0)], "specialisation constant 1 makes a length 0"),
    ] {
        assert!(refusal(name, values).starts_with(start), "{}", refusal(name, values));
    }
    let one = specialized(&types, "cases/sized_by_constant.frag", &[(0, 1)]).unwrap();
    assert_eq!(interface::descriptors(&one.shader).next().unwrap().count, Some(1));
}

#[test]
fn a_call_without_warnings_refuses_to_leave_a_variable_out() {
    let types = TypeCache::new();
    let message =
        read(&types, &support::shader("reflect/core_id.comp"), None).unwrap_err().to_string();
    assert!(message.contains("built-in 4160") && message.contains("read_interface"), "{message}");
    let note = open(&types, "reflect/core_id.comp").warnings[0].to_diagnostic().unwrap();
    assert!(note.to_string().ends_with("built-in 4160 [unknown-built-in]"));
    assert!(read(&types, &support::shader("reflect/half_texture.frag"), None).is_ok());
}

/// How many entry points can be read within the module's budget, and how many there are.
fn read_all(module: &[u8]) -> (usize, usize) {
    let (types, budget) = (TypeCache::new(), Budget::for_input(module.len()));
    let binary = Binary::new(module).unwrap();
    let mut reader = Reader::new(&types, &binary, &Options::default(), &budget).unwrap();
    let count = reader.entry_points().len();
    ((0..count).take_while(|&index| reader.read(Some(index)).is_ok()).count(), count)
}

#[test]
fn entry_points_share_one_budget() {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let block = module.block(&[(float, &[][..]); 100]);
    let output = module.output(block, &[(Decoration::Location, 0)]);
    module.name(output, &[b'o'; 200_000]);
    let (read, count) =
        read_all(&module.finish_with(&[(spirv::ExecutionModel::Vertex, "main"); 10]));
    assert!(0 < read && read < count, "{read}");
}

#[test]
fn many_ordinary_entry_points_are_all_read() {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let block = module.block(&[(float, &[(Decoration::Offset, 0)])]);
    for binding in 0..1000 {
        let buffer =
            module.variable(StorageClass::StorageBuffer, block, &[(Decoration::Binding, binding)]);
        let main = module
            .function(float, &[], |module, _| _ = module.define(Op::Load, &[block], &[buffer]));
        module.entry_point(main, "main");
    }
    assert_eq!(read_all(&module.finish_with(&[])), (1000, 1000));
}

#[test]
fn opengls_uniforms_and_counters_are_listed() {
    let types = TypeCache::new();
    let found = open(&types, "cases/gl_plain_uniforms.frag");
    let uniforms = interface::plain_uniforms(&found.shader);
    let uniforms =
        uniforms.map(|one| (name(&found, one.variable), one.location.unwrap(), one.location_count));
    assert_eq!(Vec::from_iter(uniforms), [("fog", 3, 1), ("swirl", 7, 2), ("bark", 0, 1)]);
    let counters = interface::atomic_counters(&found.shader);
    let counters =
        counters.map(|one| (name(&found, one.variable), one.binding, one.offset, one.size));
    assert_eq!(Vec::from_iter(counters), [("hits", 0, 8, 4)]);
    assert_eq!(interface::plain_uniforms(&open(&types, "stage_images.frag").shader).count(), 0);
}

#[test]
fn a_kernels_arguments_are_its_uniforms() {
    let types = TypeCache::new();
    let shader = open(&types, "info/kernel.spvasm").into_shader();
    let arguments = shader.variables_with(VariableMode::UNIFORM);
    let arguments = arguments.map(|argument| (argument.ty.to_string(), argument.data.location));
    assert_eq!(Vec::from_iter(arguments), [("uint64_t".into(), 0)]);
}

#[test]
fn an_image_has_its_format_and_its_qualifiers() {
    const VK_FORMAT_R16G16B16A16_SFLOAT: u32 = 97;
    let types = TypeCache::new();
    let found = open(&types, "stage_images.frag");
    let describe = |wanted| {
        let image = interface::images(&found.shader)
            .find(|image| name(&found, image.variable) == wanted)
            .unwrap();
        (image.format, image.vk_format, Vec::from_iter(interface::qualifier_names(image.access)))
    };
    assert_eq!(
        describe("history"),
        (Some("rgba16f"), VK_FORMAT_R16G16B16A16_SFLOAT, vec!["readonly"])
    );
    assert_eq!(describe("probes"), (None, 0, vec!["writeonly"]));
    assert_eq!(describe("counters").2, ["coherent", "volatile"]);
}

#[test]
fn a_depth_comparison_marks_its_image_and_its_sampler() {
    let types = TypeCache::new();
    let found = open(&types, "stage_images.frag");
    let variables = found.shader.variables.iter().enumerate();
    let mut compared = Vec::from_iter(
        variables.filter(|pair| pair.1.is_depth_compared()).map(|pair| name(&found, pair.0)),
    );
    compared.sort();
    assert_eq!(compared, ["compare", "depth", "shadow_maps"]);
    assert!(found.shader.variables.iter().all(|variable| Usage::all().contains(variable.usage())));

    let [plain, shadow] =
        ["reflect/cube.frag", "reflect/cube_shadow.frag"].map(|file| open(&types, file));
    let changes = nirlayout::reflect::diff::compare(&plain, &shadow).unwrap();
    assert_eq!(
        Vec::from_iter(changes.iter().map(|change| change.property)),
        [Some("depth comparison")]
    );
}

#[test]
fn a_reading_costs_what_its_entry_point_reaches() {
    let entry_points = [(spirv::ExecutionModel::Vertex, "main"); 12_000];
    assert_eq!(read_all(&Module::default().finish_with(&entry_points)), (12_000, 12_000));
}

#[test]
fn payloads_are_measured_in_scalar_layout() {
    let types = TypeCache::new();
    let payloads = |name| {
        let shader = open(&types, name).into_shader();
        let mut all = Vec::from_iter(interface::payloads(&shader).map(|one| (one.kind, one.size)));
        all.sort();
        all
    };
    use PayloadKind::*;
    let expected =
        [(RayPayload, 12), (IncomingRayPayload, 32), (CallableData, 16), (HitAttribute, 8)];
    assert_eq!(payloads("reflect/payloads.rchit"), expected);
    assert_eq!(payloads("cases/task_payload.task"), [(TaskPayload, 20)]);
}

#[test]
fn a_pointer_has_its_stride_and_its_target() {
    let types = TypeCache::new();
    let found = open(&types, "cases/pointer_stride.slang");
    let [motes, sums] =
        [0, 1].map(|member| found.member_pointer(&found.blocks[0], &[member]).unwrap());
    let mote = &found.blocks[motes.block.unwrap()];
    assert_eq!(
        (mote.kind, mote.pointer_stride, mote.ty.explicit_stride()),
        (BlockKind::Reference, Some(20), 20)
    );
    assert_eq!(
        (sums.block, sums.stride, sums.ty.unwrap().to_string()),
        (None, Some(4), "float".into())
    );
    assert_eq!(found.member_pointer(mote, &[0]), None);
}

#[test]
fn asking_an_images_size_is_a_use_and_no_read() {
    let types = TypeCache::new();
    let found = open(&types, "cases/image_use.comp");
    let mut descriptors = Vec::from_iter(interface::descriptors(&found.shader));
    descriptors.sort_by_key(|descriptor| descriptor.binding);
    let (used, read, written) =
        (Usage::USED, Usage::USED | Usage::READ, Usage::USED | Usage::WRITTEN);
    assert_eq!(
        Vec::from_iter(descriptors.iter().map(|descriptor| descriptor.usage)),
        [used, Usage::all(), read, written, read, read, used, used, Usage::empty()]
    );
}

#[test]
fn a_buffer_names_its_counter_by_decoration_or_by_its_compilers_name() {
    let types = TypeCache::new();
    for (file, pair) in [
        ("cases/dxc_default.comp.hlsl", ("visible", "counter.var.visible")),
        ("reflect/append.comp.hlsl", ("results", "results@count")),
    ] {
        let found = open(&types, file);
        let pairs = (0..found.shader.variables.len())
            .filter_map(|buffer| Some((buffer, found.counter_of(buffer)?)));
        let names = pairs.map(|(buffer, counter)| (name(&found, buffer), name(&found, counter)));
        assert_eq!(Vec::from_iter(names), [pair]);
    }
}

#[test]
fn shared_memory_is_measured_after_specialisation() {
    let types = TypeCache::new();
    let measure = |name, values| {
        let shared =
            interface::shared_memory(&specialized(&types, name, values).unwrap().shader).unwrap();
        (shared.size, shared.is_specialized)
    };
    // In std430 the Boolean is padded to 16 bytes, and so is each vec3. `unused` does not count.
    assert_eq!(measure("reflect/shared_size.comp", &[]), (16 + 8 * 16, true));
    assert_eq!(measure("reflect/shared_size.comp", &[(0, 50)]), (16 + 100 * 16, true));
    assert_eq!(measure("info/queries.comp", &[]), (256 * 4, false));
    assert_eq!(measure("cases/image_use.comp", &[]), (0, false));
}

#[test]
fn requirements_say_what_allows_them() {
    let types = TypeCache::new();
    let requirements = open(&types, "info/sample_lock.frag").requirements.clone();
    let described = requirements
        .iter()
        .map(|one| format!("{one}: {}", Vec::from_iter(one.allowed_by()).join(", ")));
    assert_eq!(
        Vec::from_iter(described),
        [
            "Shader: VK_VERSION_1_0",
            "FragmentShaderSampleInterlockEXT: VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT::fragmentShaderSampleInterlock",
            "SPV_EXT_fragment_shader_interlock: VK_EXT_fragment_shader_interlock",
        ]
    );
    let novel = Requirement::Capability(60_000);
    assert_eq!((novel.to_string(), novel.allowed_by().len()), ("capability 60000".into(), 0));
}

#[cfg(feature = "cli")]
#[test]
fn the_inspector_shows_all_of_these() {
    use serde_json::json;
    for (file, pointer, expected) in [
        ("cases/gl_plain_uniforms.frag", "/plain_uniforms/1/location", json!(3)),
        ("cases/gl_plain_uniforms.frag", "/atomic_counters/0/offset", json!(8)),
        ("cases/image_use.comp", "/descriptors/0/format", json!("rgba8")),
        ("cases/image_use.comp", "/descriptors/6/read", json!(false)),
        ("cases/dxc_default.comp.hlsl", "/descriptors/4/qualifiers", json!(["readonly"])),
        ("cases/dxc_default.comp.hlsl", "/descriptors/6/counter", json!("counter.var.visible")),
        ("cases/dxc_default.comp.hlsl", "/extensions/1/allowed_by", json!(["VK_GOOGLE_user_type"])),
        ("cases/task_payload.task", "/payloads/0/size", json!(20)),
        ("reflect/shared_size.comp", "/shared_memory_size", json!(144)),
        ("info/demote.frag", "/info/fs.uses_discard", json!(true)),
        ("info/streams.geom", "/info/gs.active_stream_mask", json!([0, 2])),
    ] {
        let report = support::inspect_json(&["interface"], &support::shader(file));
        assert_eq!(report.pointer(pointer), Some(&expected), "{file}: {pointer}");
    }
}
