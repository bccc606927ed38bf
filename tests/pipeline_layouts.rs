//! One layout for several stages. The numbers are those of Vulkan's headers.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::nir::{Severity, Shader, Stage, Subject, VariableMode};
use nirlayout::reflect::interface::{DescriptorType, descriptors, push_constant_ranges};
use nirlayout::reflect::layout::{
    LayoutOptions, PipelineLayout, ResourceRule, binding_conflicts, layout_of_shaders,
    pipeline_layout,
};
use nirlayout::reflect::link::{LinkError, LinkOptions, link_pipeline};
use nirlayout::spirv::{Interface, Options, read_interface};
use nirlayout::types::BaseType::{Double, Float, Float16, Int};
use nirlayout::types::{Field, Type, TypeCache};

const VERTEX: u32 = 0x1;
const FRAGMENT: u32 = 0x10;
const COMPUTE: u32 = 0x20;

fn read<'a>(types: &'a TypeCache, name: &str) -> Interface<'a> {
    read_interface(types, &support::shader(name), &Options::default()).unwrap()
}

fn layout_with(names: &[&str], options: &LayoutOptions) -> PipelineLayout {
    let types = TypeCache::new();
    let interfaces = Vec::from_iter(names.iter().map(|name| read(&types, name)));
    pipeline_layout(&Vec::from_iter(&interfaces), options).unwrap()
}

fn layout_of(names: &[&str]) -> PipelineLayout {
    layout_with(names, &LayoutOptions::default())
}

/// The layout of shaders that were made by hand.
fn merge(shaders: &[Shader]) -> Result<PipelineLayout, LinkError> {
    layout_of_shaders(&Vec::from_iter(shaders), &LayoutOptions::default())
}

fn findings(layout: &PipelineLayout) -> Vec<(ResourceRule, Severity)> {
    layout.diagnostics.iter().map(|found| (found.rule, found.severity)).collect()
}

fn ranges(layout: &PipelineLayout) -> Vec<(u32, u32, u32)> {
    layout.push_constant_ranges.iter().map(|at| (at.stage_flags, at.offset, at.size)).collect()
}

fn attributes(layout: &PipelineLayout) -> Vec<(u32, u32, u32)> {
    layout.vertex_attributes.iter().map(|at| (at.location, at.format, at.offset)).collect()
}

/// A shader with one block, which is at set 0, binding 0 unless it is a push-constant block.
fn with_block<'a>(
    types: &'a TypeCache,
    stage: Stage,
    mode: VariableMode,
    fields: &[Field<'a>],
) -> Shader<'a> {
    let mut shader = Shader::new(stage);
    let block = shader.declare(mode, types.structure(c"Block", fields).unwrap(), c"block");
    block.data.explicit_binding = mode != VariableMode::MEM_PUSH_CONST;
    shader
}

/// Each input is a type, a location and a component.
fn with_inputs<'a>(inputs: &[(Type<'a>, i32, u32)]) -> Shader<'a> {
    const FIRST_GENERIC: i32 = 15;
    let mut shader = Shader::new(Stage::Vertex);
    for &(ty, location, component) in inputs {
        let data = &mut shader.declare(VariableMode::SHADER_IN, ty, c"input").data;
        (data.location, data.location_frac) = (FIRST_GENERIC + location, component);
    }
    shader
}

#[test]
fn a_texture_and_a_sampler_at_one_binding_are_combined() {
    let layout = layout_of(&["cases/combined.frag.hlsl"]);
    let [binding] = &layout.sets[0][..] else { panic!("{layout:?}") };
    assert_eq!((binding.ty as u32, binding.count, binding.stage_flags), (1, 1, FRAGMENT));
    assert_eq!((binding.variables.len(), findings(&layout)), (2, vec![]));
}

#[test]
fn runtime_arrays_and_unused_bindings_follow_the_options() {
    let summary = |layout: PipelineLayout| {
        let bindings = layout.sets.iter().flatten();
        (
            layout.sets.len(),
            Vec::from_iter(bindings.map(|at| (at.set, at.count, at.is_runtime_array))),
        )
    };
    assert_eq!(summary(layout_of(&["link/bindless.frag"])), (4, vec![(1, 3, true), (3, 1, false)]));
    // Before SPIR-V 1.4 an entry point lists no resources.
    let used = summary(layout_of(&["stage_unused.vert"])).1;
    let mut options = LayoutOptions::default();
    (options.includes_unused, options.runtime_array_count) = (true, 500);
    let layout = layout_with(&["link/bindless.frag"], &options);
    assert_eq!(summary(layout), (4, vec![(1, 500, true), (3, 1, false)]));
    let declared = summary(layout_with(&["stage_unused.vert"], &options)).1;
    assert!(declared.len() > used.len());
    assert_eq!(summary(layout_of(&["stage_unused.vert.1.6"])).1, declared);
}

#[test]
fn a_conflict_names_both_variables_in_either_order() {
    let mut names = ["cases/binding_conflict.vert", "cases/binding_conflict.frag"];
    for _ in 0..2 {
        let layout = layout_of(&names);
        assert_eq!(findings(&layout), [(ResourceRule::DescriptorType, Severity::Error)]);
        let conflict = &layout.diagnostics[0];
        assert!(
            ["set 1, binding 2", "`Sway`", "`bark`"]
                .iter()
                .all(|part| conflict.message.contains(part))
        );
        assert_eq!(Vec::from_iter(conflict.variables().map(|(shader, _)| shader)), [0, 1]);
        assert!(!layout.is_valid());
        names.reverse();
    }
}

#[test]
fn dxc_s_default_bindings_collide_within_one_shader() {
    let types = TypeCache::new();
    let mut shader = read(&types, "cases/dxc_default.comp.hlsl").into_shader();
    for _ in 0..2 {
        let conflicts = binding_conflicts(&shader).unwrap();
        let variables = conflicts.iter().flat_map(|found| found.variables());
        let names = Vec::from_iter(
            variables.map(|(_, index)| shader.variables[index].name.as_deref().unwrap()),
        );
        assert!([c"Frame", c"tex", c"samp"].iter().all(|name| names.contains(name)), "{names:?}");
        assert!(!names.contains(&c"lights"));
        shader.variables.reverse();
    }
    assert_eq!(binding_conflicts(&read(&types, "cases/combined.frag.hlsl").shader), Ok(vec![]));
}

#[test]
fn inputs_at_one_location_share_an_attribute() {
    assert_eq!(attributes(&layout_of(&["cases/shared_location.vert"])), [(0, 109, 0)]);

    let types = TypeCache::new();
    let vector = |base, length| types.vector(base, length).unwrap();
    let record = [Field::new(vector(Int, 2), c"a"), Field::new(vector(Float, 1), c"b")];
    let shader = with_inputs(&[
        (types.matrix(Double, 3, 2).unwrap(), 4, 0),
        (vector(Float16, 1), 0, 0),
        (types.structure(c"S", &record).unwrap(), 1, 0),
        (vector(Float, 1), 8, 2),
        (vector(Float16, 1), 8, 0),
    ]);
    let layout = merge(&[shader]).unwrap();
    let expected =
        [(0, 76, 0), (1, 102, 4), (2, 100, 12), (4, 118, 16), (6, 118, 40), (8, 106, 64)];
    assert_eq!((attributes(&layout), layout.vertex_stride), (expected.into(), 80));
    assert_eq!(layout.vertex_attributes[1].format_name().to_string(), "R32G32_SINT");
    assert_eq!(findings(&layout), []);
}

#[test]
fn no_format_feeds_a_float_and_an_integer() {
    let types = TypeCache::new();
    let [float, int] = [Float, Int].map(|base| types.scalar(base).unwrap());
    let within = merge(&[with_inputs(&[(float, 0, 0), (int, 0, 1)])]).unwrap();
    assert_eq!(findings(&within), [(ResourceRule::AttributeFormat, Severity::Error)]);
    assert!(!layout_of(&["cases/alias.vert.hlsl"]).is_valid());

    // The two still share their descriptor sets and push constants.
    let apart = merge(&[with_inputs(&[(float, 0, 0)]), with_inputs(&[(int, 0, 0)])]).unwrap();
    assert_eq!(findings(&apart), [(ResourceRule::AttributeFormat, Severity::Note)]);
    assert_eq!(attributes(&apart), []);
}

#[test]
fn overlapping_push_constants_are_one_range() {
    assert_eq!(
        ranges(&layout_of(&["cases/drift.frag", "cases/drift.vert"])),
        [(VERTEX | FRAGMENT, 0, 16)]
    );
    assert_eq!(ranges(&layout_of(&["cases/push_tail.comp"])), [(COMPUTE, 0, 20)]);
}

/// The rules are 00292, 01795, 01796 and 10069.
#[test]
fn seeded_ranges_hold_each_block_and_can_each_be_pushed_whole() {
    let (types, mut random) = (TypeCache::new(), fastrand::Rng::with_seed(1));
    let stages = [Stage::Vertex, Stage::Fragment, Stage::Compute, Stage::Miss];
    for _ in 0..200 {
        let shaders = Vec::from_iter((0..random.usize(1..6)).map(|_| {
            let field = Field::new(types.vector(Float, random.u32(1..=4)).unwrap(), c"a");
            let fields = [field.with_offset(4 * random.i32(0..24))];
            with_block(&types, stages[random.usize(..4)], VariableMode::MEM_PUSH_CONST, &fields)
        }));
        let found = ranges(&merge(&shaders).unwrap());
        assert!(found.windows(2).all(|pair| pair[0].1 + pair[0].2 <= pair[1].1), "{found:?}");
        for shader in &shaders {
            let (block, flag) =
                (push_constant_ranges(shader).next().unwrap(), 1 << shader.info.stage as u32);
            let own = Vec::from_iter(found.iter().filter(|range| range.0 & flag != 0));
            let [&(_, offset, size)] = own[..] else { panic!("{found:?}") };
            assert!(offset <= block.offset && block.offset + block.size <= offset + size);
        }
    }
}

#[test]
fn members_are_compared_where_they_share_bytes_or_a_name() {
    let types = TypeCache::new();
    let [vec4, ivec4] = [Float, Int].map(|base| types.vector(base, 4).unwrap());
    let at = |ty, name, offset| Field::new(ty, name).with_offset(offset);
    let light = |name, ty| {
        types.structure(name, &[at(ty, c"colour", 0)]).unwrap().strided_array(2, 16).unwrap()
    };
    let whole = [at(vec4, c"eye", 0), at(light(c"Light", vec4), c"lights", 16)];
    let cases: &[(&[Field], bool)] = &[
        (&whole[..1], false),
        (&whole[1..], false),
        (&[at(ivec4, c"later", 48)], false),
        (&[at(vec4, c"field0", 0), at(light(c"Lamp", vec4), c"field1", 16)], false),
        (&[at(ivec4, c"eye", 0)], true),
        (&[at(vec4, c"tint", 0)], true),
        (&[at(vec4, c"eye", 48)], true),
        (&[at(vec4, c"inside", 32)], true),
        (&[at(light(c"Light", ivec4), c"lights", 16)], true),
    ];
    for (index, &(fields, differs)) in cases.iter().enumerate() {
        let vertex = with_block(&types, Stage::Vertex, VariableMode::MEM_UBO, &whole);
        let fragment = with_block(&types, Stage::Fragment, VariableMode::MEM_UBO, fields);
        let expected = Vec::from_iter(differs.then_some((ResourceRule::SameBlock, Severity::Note)));
        assert_eq!(findings(&merge(&[vertex, fragment]).unwrap()), expected, "case {index}");
    }
}

#[test]
fn a_struct_that_fills_its_block_is_compared_by_its_members() {
    let types = TypeCache::new();
    let at =
        |base, name, offset| Field::new(types.vector(base, 4).unwrap(), name).with_offset(offset);
    let wrap = |stage, fields: &[Field]| {
        let only = Field::new(types.structure(c"Frame", fields).unwrap(), c"frame").with_offset(0);
        with_block(&types, stage, VariableMode::MEM_UBO, &[only])
    };
    let whole = [at(Float, c"eye", 0), at(Float, c"fog", 16)];
    let notes = |fields| {
        merge(&[wrap(Stage::Vertex, &whole), wrap(Stage::Fragment, fields)]).unwrap().diagnostics
    };
    let changed = [whole[0], at(Int, c"fog", 16)];
    assert_eq!(notes(&whole[..1]), []);
    assert!(notes(&changed)[0].message.contains("`fog` (ivec4 at offset 16)"));
}

#[test]
fn constants_are_listed_by_id_and_declaration() {
    let layout = layout_of(&["link/bindless.frag", "cases/drift.vert", "cases/drift.frag"]);
    let constants = layout.spec_constants.iter().map(|at| (at.id, at.size, at.stage_flags));
    assert_eq!(
        Vec::from_iter(constants),
        [(0, 4, VERTEX), (0, 4, FRAGMENT), (4, 4, FRAGMENT), (9, 8, FRAGMENT)]
    );
    let note =
        layout.diagnostics.iter().find(|found| found.rule == ResourceRule::SameConstant).unwrap();
    assert_eq!(note.subjects, [Subject::Shader(1), Subject::Shader(2)]);
}

#[test]
fn what_has_no_layout_is_refused() {
    let types = TypeCache::new();
    let shaders =
        [Shader::new(Stage::Vertex), read(&types, "reflect/gl_uniforms.vert").into_shader()];
    assert_eq!(merge(&shaders), Err(LinkError::NotVulkan(1)));
    assert_eq!(merge(&[Shader::new(Stage::Kernel)]), Err(LinkError::NotVulkan(0)));

    let mut shader = with_block(&types, Stage::Vertex, VariableMode::MEM_UBO, &[]);
    shader.variables[0].data.descriptor_set = u32::MAX;
    assert_eq!(merge(&[shader]), Err(LinkError::SetTooHigh(u32::MAX)));
}

/// A search through the bindings for each variable, or through the members for each member, would
/// take minutes.
#[test]
fn many_bindings_and_members_are_merged_quickly() {
    let types = TypeCache::new();
    let float = types.scalar(Float).unwrap();
    let names = Vec::from_iter(
        (0..50_000).map(|index| std::ffi::CString::new(format!("m{index}")).unwrap()),
    );
    let fields = Vec::from_iter(
        names.iter().zip(0..).map(|(name, index)| Field::new(float, name).with_offset(4 * index)),
    );
    let shaders =
        [(Stage::Vertex, &fields[1..]), (Stage::Fragment, &fields[..])].map(|(stage, fields)| {
            let mut shader = with_block(&types, stage, VariableMode::MEM_UBO, fields);
            let block = shader.variables[0].clone();
            for binding in (1..50_000).rev() {
                shader.variables.push(block.clone());
                let added = shader.variables.last_mut().unwrap();
                added.data.binding = binding;
            }
            shader
        });
    let layout = merge(&shaders).unwrap();
    assert_eq!((layout.sets[0].len(), findings(&layout)), (50_000, vec![]));
}

#[test]
fn a_layout_and_a_link_agree_on_seeded_bindings() {
    let (types, mut random) = (TypeCache::new(), fastrand::Rng::with_seed(2));
    let mut shaders =
        ["cases/drift.vert", "stage_images.frag"].map(|name| read(&types, name).into_shader());
    shaders[1].variables.retain(|variable| variable.data.explicit_binding);
    let mut verdicts = [0, 0];
    for _ in 0..200 {
        for variable in shaders.iter_mut().flat_map(|shader| &mut shader.variables) {
            (variable.data.descriptor_set, variable.data.binding) = (0, random.u32(..60));
        }
        let layout = merge(&shaders).unwrap();
        let pipeline = link_pipeline(&shaders.each_ref(), &LinkOptions::default()).unwrap();
        let suits = |shader| {
            descriptors(shader).filter(|each| !each.usage.is_empty()).all(|each| {
                let binding = layout.sets[0].iter().find(|at| at.binding == each.binding).unwrap();
                let is_half =
                    matches!(each.ty, DescriptorType::Sampler | DescriptorType::SampledImage);
                assert!(binding.count >= each.count.unwrap_or(1));
                binding.ty == each.ty
                    || is_half && binding.ty == DescriptorType::CombinedImageSampler
            })
        };
        assert_eq!([layout.is_valid(), pipeline.links()], [shaders.iter().all(suits); 2]);
        verdicts[usize::from(layout.is_valid())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
}

#[cfg(feature = "cli")]
#[test]
fn the_inspector_gives_vulkan_s_numbers_and_link_s_statuses() {
    use serde_json::json;
    let run = |files: &[&str]| {
        let output = support::inspect(&[&["layout", "--json"], files].concat(), &[]);
        let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(json.as_array().unwrap().len(), 1);
        (output.status.code().unwrap(), json[0].clone())
    };
    let (status, found) = run(&[
        "cases/shared_location.vert.spv",
        "link/bindless.frag.spv",
        "cases/push_tail.comp.spv",
    ]);
    let sets = json!([
        {"set": 0, "bindings": [{"binding": 0, "vk_descriptor_type": 7, "count": 1, "stage_flags": COMPUTE}]},
        {"set": 1, "bindings": [{"binding": 0, "vk_descriptor_type": 1, "count": null, "min_count": 3, "dynamic_index": true, "stage_flags": FRAGMENT}]},
        {"set": 3, "bindings": [{"binding": 0, "vk_descriptor_type": 1, "count": 1, "stage_flags": FRAGMENT}]},
    ]);
    assert_eq!((status, &found["sets"]), (0, &sets));
    assert_eq!(
        found["push_constant_ranges"],
        json!([{"stage_flags": COMPUTE, "offset": 0, "size": 20}])
    );
    assert_eq!(found["vertex_attributes"], json!([{"location": 0, "vk_format": 109}]));

    let files = ["cases/binding_conflict.vert.spv", "cases/binding_conflict.frag.spv"];
    let (status, found) = run(&files);
    let message = found["diagnostics"][0]["message"].as_str().unwrap();
    assert!(status == 1 && files.iter().all(|file| message.contains(file)), "{message}");
    for file in ["missing.spv", "reflect/gl_uniforms.vert.spv"] {
        let (status, found) = run(&[file]);
        assert_eq!((status, found["error"].is_string()), (2, true));
    }
}

#[test]
fn a_resource_with_no_binding_is_an_error() {
    let types = TypeCache::new();
    let mut shader = read(&types, "cases/combined.frag.hlsl").into_shader();
    let texture = descriptors(&shader).next().unwrap().variable;
    shader.variables[texture].data.explicit_binding = false;
    let layout = layout_of_shaders(&[&shader], &LayoutOptions::default()).unwrap();
    assert_eq!(findings(&layout), [(ResourceRule::HasBinding, Severity::Error)]);
    assert_eq!(binding_conflicts(&shader).unwrap(), layout.diagnostics);
}

#[cfg(feature = "cli")]
#[test]
fn two_registers_that_become_one_storage_buffer_get_a_note() {
    let layout = layout_of(&["link/registers.comp.hlsl"]);
    assert_eq!(findings(&layout), [(ResourceRule::SeparateBuffers, Severity::Note)]);
    assert_eq!(layout.sets[0].len(), 1);

    let shown = support::inspect_json(&["check"], &support::shader("link/registers.comp.hlsl"));
    assert_eq!(shown["valid"], true);
    assert_eq!(shown["notes"][0]["variables"], serde_json::json!(["after", "before"]));
}

#[test]
fn counters_that_share_a_binding_are_an_error() {
    let types = TypeCache::new();
    let found = binding_conflicts(&read(&types, "link/counters.comp.hlsl").shader).unwrap();
    assert_eq!((found.len(), found[0].severity), (1, Severity::Error));
    assert!(found[0].message.contains("`lit@count` and `dark@count`"), "{}", found[0].message);
}

#[test]
fn attributes_neither_overlap_nor_mix_numeric_types() {
    let types = TypeCache::new();
    let vertex_shader = |inputs: &[(_, u32, i32, u32)]| {
        let mut shader = Shader::new(Stage::Vertex);
        for &(base, length, location, component) in inputs {
            let ty = types.vector(base, length).unwrap();
            let data = &mut shader.declare(VariableMode::SHADER_IN, ty, c"input").data;
            data.location = nirlayout::nir::vertex_attribute::GENERIC0 + location;
            data.location_frac = component;
        }
        shader
    };
    // A `dvec4` takes two locations.
    let shaders = [(Double, 4, 0, 0), (Float, 4, 1, 0)].map(|input| vertex_shader(&[input]));
    let layout = merge(&shaders).unwrap();
    assert_eq!(findings(&layout), [(ResourceRule::AttributeFormat, Severity::Note)]);
    assert_eq!(layout.vertex_attributes, []);

    let layout = merge(&[vertex_shader(&[(Double, 3, 0, 0), (Double, 1, 1, 2)])]).unwrap();
    let formats = layout.vertex_attributes.iter().map(|found| found.format_name().to_string());
    assert_eq!(Vec::from_iter(formats), ["R64G64B64A64_SFLOAT"]);
    assert!(!merge(&[vertex_shader(&[(Double, 3, 0, 0), (Float, 1, 1, 2)])]).unwrap().is_valid());

    let mixed = binding_conflicts(&vertex_shader(&[(Float, 2, 0, 0), (Int, 2, 0, 2)])).unwrap();
    assert_eq!((mixed.len(), mixed[0].rule), (1, ResourceRule::AttributeFormat));
}
