//! What ordinary modules give. Expected values come from the shaders' sources and from Vulkan's
//! headers. ctests/parity compares the variables and `info` with Mesa's.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::nir::{Stage, Usage, Variable, VariableMode, system_value, varying_slot};
use nirlayout::reflect::interface::{
    DescriptorType, descriptors, push_constant_ranges, vertex_inputs,
};
use nirlayout::spirv::{
    BlockKind, Environment, Error, Interface, Options, SpecValue, Specialization, WarningCause,
    read_interface,
};
use nirlayout::types::{BaseType, LayoutRule, TypeCache};

const READ: Usage = Usage::USED.union(Usage::READ);
const WRITTEN: Usage = Usage::USED.union(Usage::WRITTEN);

fn try_read<'a>(
    types: &'a TypeCache,
    name: &str,
    options: Options,
) -> Result<Interface<'a>, Error> {
    read_interface(types, &support::shader(&format!("reflect/{name}")), &options)
}

fn read<'a>(types: &'a TypeCache, name: &str) -> Interface<'a> {
    try_read(types, name, Options::default()).unwrap()
}

fn named<'i, 'a>(interface: &'i Interface<'a>, name: &str) -> &'i Variable<'a> {
    let has_name = |variable: &&Variable| {
        variable.name.as_ref().is_some_and(|own| own.to_bytes() == name.as_bytes())
    };
    interface.shader.variables.iter().find(has_name).unwrap()
}

/// Each block as its kind, its name and its members' types and offsets.
fn blocks(interface: &Interface) -> Vec<String> {
    let describe = |block: &nirlayout::spirv::Block| {
        let members =
            block.ty.fields().iter().map(|field| format!(" {}@{}", field.ty(), field.offset));
        format!("{} {}:{}", block.kind.name(), block.ty, members.collect::<String>())
    };
    interface.blocks.iter().map(describe).collect()
}

fn bindings(interface: &Interface) -> Vec<(u32, u32, Option<u32>, u32)> {
    let mut all: Vec<_> = descriptors(&interface.shader)
        .map(|each| (each.set, each.binding, each.count, each.ty as u32))
        .collect();
    all.sort_unstable();
    all
}

#[test]
fn every_kind_of_block_is_listed() {
    let cases: [(&str, &[&str]); 9] = [
        ("core_id.comp", &["storage Log: uint@0"]),
        ("tensor.comp", &["storage Answer: uint@0"]),
        ("long_vector.comp", &["storage Net: float[6]@0", "uniform Plain: vec4@0"]),
        ("untyped.spvasm", &["storage Tally: uint@0"]),
        ("untyped_pointer_member.spvasm", &["push_constant B: uint64_t@0"]),
        ("heap.comp", &["storage Tally: float@0 vec3@16"]),
        ("bda.comp", &["push_constant Args: uint64_t@0", "reference Flock: uint@0 Boid[]@16"]),
        ("shader_record.rgen", &["shader_record Record: float@0 vec3@16"]),
        ("shared_block.comp", &["workgroup Tile: float@0 vec3[8]@16"]),
    ];
    let types = TypeCache::new();
    for (name, expected) in cases {
        assert_eq!(blocks(&read(&types, name)), expected, "{name}");
    }
    let heap = read(&types, "heap.comp");
    assert!(
        heap.uses_resource_heap && !heap.uses_sampler_heap && heap.blocks[0].variable.is_none()
    );
}

#[test]
fn long_vectors_align_to_four_components() {
    let types = TypeCache::new();
    let six = read(&types, "long_vector.comp").blocks[0].ty.fields()[0].ty();
    assert_eq!(six.long_vector(), Some((types.scalar(BaseType::Float).unwrap(), 6)));
    assert_eq!(
        six.layout(LayoutRule::Std140).map(|layout| (layout.size, layout.alignment)),
        Ok((24, 16))
    );
    for block in read(&types, "long_vector_5_and_8.comp").blocks.clone() {
        assert!(block.ty.follows(LayoutRule::Std430), "{}", block.ty);
    }
}

#[test]
fn what_is_not_known_costs_one_variable_and_warns() {
    let types = TypeCache::new();
    let causes =
        |name| Vec::from_iter(read(&types, name).warnings.iter().map(|warning| warning.cause));
    assert_eq!(causes("core_id.comp"), [WarningCause::UnknownBuiltIn(4160)]);
    assert_eq!(causes("half_texture.frag"), [WarningCause::StandInType]);
    assert_eq!(causes("heap.comp"), []);
    assert_eq!(
        bindings(&read(&types, "half_texture.frag")),
        [(0, 0, Some(1), 1), (0, 1, Some(1), 6)]
    );
    assert_eq!(
        bindings(&read(&types, "tensor.comp")),
        [(0, 0, Some(1), 1_000_460_000), (0, 1, Some(1), 7)]
    );
}

#[test]
fn descriptors_have_vulkans_types() {
    let types = TypeCache::new();
    let interface = read(&types, "frag_misc.frag");
    #[rustfmt::skip]
    assert_eq!(bindings(&interface), [
        (0, 0, Some(1), 10), (0, 1, Some(2), 10), (1, 0, Some(1), 3), (1, 1, Some(1), 0),
        (1, 2, None, 2), (1, 3, Some(1), 1), (1, 4, Some(2), 1_000_150_000), (1, 5, Some(2), 7),
        (1, 6, Some(1), 7),
    ]);
    let attachments = descriptors(&interface.shader).filter_map(|each| each.input_attachment);
    assert_eq!(Vec::from_iter(attachments), [2, 3]);

    let interface = read(&types, "partial.vert");
    let found = descriptors(&interface.shader).map(|each| (each.ty, each.count, each.usage));
    assert_eq!(
        Vec::from_iter(found),
        [
            (DescriptorType::StorageTexelBuffer, Some(2), WRITTEN),
            (DescriptorType::StorageBuffer, Some(1), Usage::all()),
            (DescriptorType::UniformTexelBuffer, Some(6), Usage::empty()),
        ]
    );
}

#[test]
fn push_constants_and_vertex_inputs() {
    let types = TypeCache::new();
    let shader = read(&types, "partial.vert").into_shader();
    assert_eq!(
        Vec::from_iter(push_constant_ranges(&shader).map(|range| (range.offset, range.size))),
        [(16, 16)]
    );
    let inputs = vertex_inputs(&shader).map(|each| {
        (
            each.location,
            each.format,
            each.attribute_size,
            each.attribute_count,
            each.location_count,
            each.usage,
        )
    });
    assert_eq!(
        Vec::from_iter(inputs),
        [
            (0, 109, 16, 4, 4, READ),
            (4, 102, 8, 2, 2, READ),
            (6, 118, 24, 1, 2, READ),
            (8, 98, 4, 1, 1, Usage::empty()),
        ]
    );
}

#[test]
fn members_are_used_one_by_one() {
    let types = TypeCache::new();
    let interface = read(&types, "partial.vert");
    let paths: [&[u32]; 7] = [&[0], &[0, 0], &[0, 1], &[0, 2], &[1], &[2], &[3]];
    let (all, none) = (Usage::all(), Usage::empty());
    assert_eq!(
        paths.map(|path| interface.member_usage(&interface.blocks[0], path)),
        [all, READ, WRITTEN, none, all, none, Usage::USED]
    );

    let interface = read(&types, "bda.comp");
    assert_eq!(interface.blocks[1].kind, BlockKind::Reference);
    assert_eq!(
        [0, 1].map(|member| interface.member_usage(&interface.blocks[1], &[member])),
        [none, WRITTEN]
    );
}

#[test]
fn an_unused_clip_distance_stays_but_counts_for_nothing() {
    let types = TypeCache::new();
    let (vertex, fragment) = (read(&types, "cull.vert"), read(&types, "cull.frag"));
    for cull in [named(&vertex, ".gl_CullDistance"), named(&fragment, "gl_CullDistance")] {
        assert_eq!((cull.data.location, cull.data.location_frac), (varying_slot::CLIP_DIST0, 0));
    }
    assert_eq!(named(&vertex, ".gl_ClipDistance").usage(), Usage::empty());
    assert_eq!(read(&types, "plain.vert").shader.info.outputs_written, 1 | 1 << varying_slot::VAR0);
}

#[test]
fn each_entry_point_has_its_own_blocks() {
    let types = TypeCache::new();
    let count = |stage| {
        try_read(&types, "two_entries.wgsl", Options::default().stage(stage)).unwrap().blocks.len()
    };
    assert_eq!([Stage::Vertex, Stage::Fragment].map(count), [1, 0]);
}

#[test]
fn the_environment_is_detected_or_given() {
    let types = TypeCache::new();
    let base_vertex = |environment| {
        let interface =
            try_read(&types, "gl_uniforms.vert", Options::default().environment(environment))
                .unwrap();
        named(&interface, "gl_BaseVertex").data.location
    };
    assert_eq!(base_vertex(Environment::Detect), system_value::BASE_VERTEX);
    assert_eq!(base_vertex(Environment::Vulkan), system_value::FIRST_VERTEX);

    let kernel = read(&types, "kernel.spvasm");
    assert_eq!(kernel.environment, Environment::OpenCl);
    assert_eq!(named(&kernel, "table").ty.fields()[1].ty().base(), BaseType::Uint64);
    assert_eq!(named(&kernel, "counter").data.mode, VariableMode::MEM_GLOBAL);
}

#[test]
fn constants_are_listed_with_their_defaults() {
    let types = TypeCache::new();
    let mut listed = read(&types, "spec_size.comp").spec_constants.clone();
    listed.sort_by_key(|constant| constant.id);
    let described = listed
        .iter()
        .map(|each| format!("{:?} {} {}", each.base, each.size(), each.default_value()));
    assert_eq!(
        Vec::from_iter(described),
        ["Uint 4 8", "Int 4 3", "Bool 4 false", "Float 4 0.5", "Int8 1 -2", "Uint64 8 4294967297"]
    );
    assert_eq!(listed[1].name.as_deref(), Some(c"TAPS"));
    assert_eq!(blocks(&read(&types, "spec_div_zero.comp")), ["storage B: float[1]@0"]);
}

#[test]
fn values_change_what_depends_on_them() {
    let types = TypeCache::new();
    let with = |name, given: &[(u32, &str)]| {
        let values = Vec::from_iter(
            given
                .iter()
                .map(|(id, text)| Specialization::new(*id, text.parse::<SpecValue>().unwrap())),
        );
        try_read(&types, name, Options::default().specializations(&values))
    };
    let interface =
        with("spec_size.comp", &[(0, "0x40"), (1, "4"), (2, "true"), (3, "2"), (99, "1")]).unwrap();
    assert_eq!(blocks(&interface), ["storage Taps: float[2]@0 float[8]@8"]);
    assert_eq!(
        [0, 1].map(|index| interface.member(&interface.blocks[0], &[index]).is_specialized),
        [false, true]
    );
    assert_eq!(
        (interface.shader.info.workgroup_size, interface.is_workgroup_size_specialized),
        ([64, 2, 1], true)
    );
    assert_eq!(bindings(&interface)[1], (0, 1, Some(5), 1));
    assert!(!read(&types, "shared_block.comp").is_workgroup_size_specialized);

    let capturing = with("spec_capture.vert", &[(0, "5")]).unwrap();
    assert!(named(&capturing, "history").is_specialized());
    assert_eq!(nirlayout::xfb::gather(&capturing.shader).unwrap().unwrap().outputs().len(), 5);

    let wrong_kinds = [(1, "1.5"), (3, "true")];
    let out_of_range = [(0, "-1"), (1, "2147483648"), (2, "2"), (3, "1e39"), (4, "128")];
    for (id, unfit) in wrong_kinds.into_iter().chain(out_of_range) {
        assert_eq!(
            with("spec_size.comp", &[(id, unfit)]).map(drop),
            Err(Error::Specialization { id }),
            "{unfit}"
        );
    }
}

#[test]
fn semantics_and_blocks_of_varyings_are_kept() {
    let types = TypeCache::new();
    assert_eq!(named(&read(&types, "semantics.frag.hlsl"), "uv").semantic(), Some(c"TEXCOORD3"));
    let interface = read(&types, "frag_misc.frag");
    let (block, index) = named(&interface, "c.d").block_member().unwrap();
    assert_eq!((block.name(), index), (c"C", 1));
    assert_eq!(named(&interface, "pv").block_member(), None);
}
