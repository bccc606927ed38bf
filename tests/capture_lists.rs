//! Capture lists. The expected values follow from the shaders' own `layout`s, OpenGL 4.6 section
//! 11.1.2.1 and Direct3D's reference; checks/link/opengl.py compares many more with llvmpipe's linker.

#![cfg(feature = "spirv")]

mod support;

use std::ffi::CString;

use nirlayout::nir::varying_slot::{CLIP_DIST0, POS, VAR0};
use nirlayout::nir::{Shader, Stage, VariableMode};
use nirlayout::reflect::capture_list::BufferMode::{self, Interleaved, Separate};
use nirlayout::reflect::capture_list::ListRule::{self, *};
use nirlayout::reflect::capture_list::{
    CaptureList, ListError, StreamOutputEntry, direct3d, opengl,
};
use nirlayout::types::{BaseType, Field, Packing, TypeCache};
use nirlayout::xfb::{self, Limits};

fn read<'a>(types: &'a TypeCache, name: &str) -> Shader<'a> {
    nirlayout::spirv::read(types, &support::shader(name), None).unwrap()
}

fn by_names<'a>(shader: &Shader<'a>, names: &str) -> Result<CaptureList<'a>, ListError> {
    opengl(shader, &Vec::from_iter(names.split(' ')), Interleaved, &Limits::default())
}

/// Each output's buffer, offset, slot and mask.
fn outputs(list: &CaptureList) -> Vec<(u8, u16, i32, u8)> {
    let all = list.info.outputs().iter();
    let mut all =
        Vec::from_iter(all.map(|to| (to.buffer, to.offset, to.location.into(), to.component_mask)));
    all.sort();
    all
}

fn errors(result: Result<CaptureList, ListError>) -> Vec<(ListRule, Option<usize>)> {
    match result {
        Ok(_) => Vec::new(),
        Err(ListError::Invalid(errors)) => {
            errors.iter().map(|error| (error.rule, error.entry())).collect()
        }
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn a_name_picks_its_own_slots() {
    let types = TypeCache::new();
    let shader = read(&types, "link/particles.geom");
    let expected: &[(&str, &[(i32, u8)])] = &[
        ("gl_Position", &[(POS, 0xf)]),
        ("gl_ClipDistance", &[(CLIP_DIST0, 0x7)]),
        ("gl_CullDistance", &[(CLIP_DIST0, 0x8), (CLIP_DIST0 + 1, 0x1)]),
        ("gl_CullDistance[1]", &[(CLIP_DIST0 + 1, 0x1)]),
        ("age", &[(VAR0, 0x8)]),
        ("cells", &[(VAR0 + 1, 0x3), (VAR0 + 2, 0x3), (VAR0 + 3, 0x3)]),
        ("cells[2]", &[(VAR0 + 3, 0x3)]),
        ("sparks[1].place", &[(VAR0 + 7, 0x3)]),
        ("sparks[1].heat[1]", &[(VAR0 + 9, 0x1)]),
        ("Trail.origin", &[(VAR0 + 10, 0xf), (VAR0 + 11, 0x3)]),
        ("Trail.frame", &[(VAR0 + 12, 0x7), (VAR0 + 13, 0x7)]),
        ("seed", &[(VAR0 + 14, 0x1)]),
        ("Wake[1].drift", &[(VAR0 + 18, 0x3)]),
        ("grid[1][0]", &[(VAR0 + 21, 0x1)]),
    ];
    for (name, slots) in expected {
        let list = by_names(&shader, name).unwrap_or_else(|error| panic!("{error}"));
        let found = Vec::from_iter(outputs(&list).iter().map(|output| (output.2, output.3)));
        assert_eq!(found, *slots, "{name}");
        let components: u32 = slots.iter().map(|slot| slot.1.count_ones()).sum();
        assert_eq!(list.strides, [4 * components, 0, 0, 0], "{name}");
    }
}

#[test]
fn skips_and_buffers_are_reported_as_opengl_reports_them() {
    let types = TypeCache::new();
    let shader = read(&types, "link/particles.geom");
    let names = "age Trail.origin gl_SkipComponents3 gl_NextBuffer cells gl_NextBuffer debris";
    let list = by_names(&shader, names).unwrap();
    let reported =
        list.entries.iter().map(|entry| (entry.gl_type, entry.size, entry.buffer, entry.offset));
    // GL_FLOAT, GL_DOUBLE_VEC3, GL_INT_VEC2 and GL_FLOAT_VEC4. A double is not padded.
    let expected = [
        (0x1406, 1, 0, 0),
        (0x8ffd, 1, 0, 4),
        (0, 3, 0, 28),
        (0, 0, 0, 40),
        (0x8b53, 3, 1, 0),
        (0, 0, 1, 24),
        (0x8b52, 1, 2, 0),
    ];
    assert_eq!(Vec::from_iter(reported), expected);
    assert_eq!(list.strides, [40, 24, 16, 0]);
    assert_eq!((list.info.buffers_written(), list.info.streams_written()), (0b111, 0b11));
    assert_eq!(list.info.buffer(2).map(|(buffer, stream)| (buffer.stride, stream)), Some((16, 1)));

    let separate = opengl(&shader, &["debris", "velocity"], Separate, &Limits::default()).unwrap();
    assert_eq!(outputs(&separate), [(0, 0, VAR0 + 23, 0xf), (1, 0, VAR0, 0x7)]);
}

#[test]
fn each_link_error_names_its_entry() {
    let types = TypeCache::new();
    let shader = read(&types, "link/particles.geom");
    let limits = Limits::default()
        .with_max_buffers(3)
        .with_max_interleaved_components(8)
        .with_max_separate_components(4)
        .with_max_separate_attribs(2);
    let cases: &[(BufferMode, &str, ListRule)] = &[
        (Interleaved, "age speed", UnknownName),
        (Interleaved, "trail.origin", UnknownName),
        (Interleaved, "origin", UnknownName),
        (Interleaved, "Anonymous.seed", UnknownName),
        (Interleaved, "sparks[0].cold", UnknownName),
        (Interleaved, "velocity[0]", UnknownName),
        (Interleaved, "velocity.x", UnknownName),
        (Interleaved, "cells[01]", UnknownName),
        (Interleaved, "cells[1", UnknownName),
        (Interleaved, "gl_SkipComponents5", UnknownName),
        (Interleaved, "", UnknownName),
        (Interleaved, "cells[3]", OutOfRange),
        (Interleaved, "cells[4294967296]", OutOfRange),
        (Interleaved, "age velocity age", CapturedTwice),
        (Interleaved, "cells[1] gl_NextBuffer cells", CapturedTwice),
        (Interleaved, "sparks[0]", WholeAggregate),
        (Interleaved, "sparks", WholeAggregate),
        (Interleaved, "Trail", WholeAggregate),
        (Interleaved, "grid", WholeAggregate),
        (Interleaved, "grid[1]", WholeAggregate),
        (Interleaved, "cells[]", UnknownName),
        (Interleaved, "age debris", MixedStreams),
        (Interleaved, "Trail.origin velocity", Limit),
        (Interleaved, "Trail.origin gl_SkipComponents3", Limit),
        (Interleaved, "gl_NextBuffer gl_NextBuffer gl_NextBuffer", Limit),
        (Separate, "age gl_SkipComponents1", SkipInSeparateMode),
        (Separate, "gl_NextBuffer", SkipInSeparateMode),
        (Separate, "cells", Limit),
        (Separate, "age velocity seed", Limit),
    ];
    for &(mode, names, rule) in cases {
        let names = Vec::from_iter(names.split(' '));
        let result = opengl(&shader, &names, mode, &limits);
        let last = names.len() - 1;
        let message = result.as_ref().unwrap_err().to_string();
        assert!(message.starts_with(&format!("entry {last}, `{}`", names[last])), "{message}");
        assert_eq!(errors(result), [(rule, Some(last))], "{names:?}");
    }
    let fragment = read(&types, "link/terrain.frag");
    assert_eq!(errors(by_names(&fragment, "colour")), [(ListRule::Stage, None)]);
}

#[test]
fn a_stripped_module_still_has_its_builtins() {
    let types = TypeCache::new();
    let shader = read(&types, "link/particles.geom.stripped");
    let list = by_names(&shader, "gl_CullDistance[0] gl_ClipDistance[0]").unwrap();
    assert_eq!(outputs(&list), [(0, 0, CLIP_DIST0, 0x8), (0, 4, CLIP_DIST0, 0x1)]);
    assert_eq!(errors(by_names(&shader, "field0")), [(UnknownName, Some(0))]);
}

#[test]
fn qualifiers_override_an_opengl_list() {
    let types = TypeCache::new();
    let shader = read(&types, "link/terrain.tese");
    let list = by_names(&shader, "warped").unwrap();
    assert!(list.is_overridden);
    assert_eq!(outputs(&list), [(0, 0, VAR0 + 2, 0x7)]);
}

#[test]
fn a_list_gives_the_info_that_the_same_qualifiers_gather() {
    let types = TypeCache::new();
    let mut shader = Shader::new(Stage::Vertex);
    let declared = [
        (c"a", types.vector(BaseType::Double, 3).unwrap().array(2).unwrap(), 0, 0, 84),
        (c"b", types.matrix(BaseType::Float, 3, 3).unwrap(), 0, 48, 84),
        (c"c", types.vector(BaseType::Int, 2).unwrap(), 1, 8, 16),
    ];
    for ((name, ty, ..), location) in declared.iter().zip([0, 4, 7]) {
        shader.declare(VariableMode::SHADER_OUT, *ty, name).data.location = VAR0 + location;
    }
    shader.variables[2].data.location_frac = 1;
    let list = by_names(&shader, "a b gl_NextBuffer gl_SkipComponents2 c").unwrap();
    for (variable, (.., buffer, offset, stride)) in shader.variables.iter_mut().zip(declared) {
        variable.data.capture(buffer, offset, stride);
    }
    assert_eq!(Some(&list.info), xfb::gather(&shader).unwrap().as_ref());
    assert_eq!(list.captures, xfb::captures(&shader).unwrap());
}

#[test]
fn blocks_that_were_declared_by_hand_go_by_the_same_names() {
    let types = TypeCache::new();
    let float = types.scalar(BaseType::Float).unwrap();
    let block = |name, member| {
        types
            .interface(
                name,
                &[Field::new(float, c"pad"), Field::new(float, member)],
                Packing::Std140,
                false,
            )
            .unwrap()
    };
    let mut shader = Shader::new(Stage::Vertex);
    shader.declare(VariableMode::SHADER_OUT, block(c"Named", c"x"), c"named").data.location = VAR0;
    shader.declare(VariableMode::SHADER_OUT, block(c"Open", c"y"), c"").data.location = VAR0 + 2;
    let split = shader.declare(VariableMode::SHADER_OUT, float, c"z");
    split.interface_type = Some(block(c"Split", c"z"));
    (split.data.location, split.data.from_named_ifc_block) = (VAR0 + 5, true);
    let list = by_names(&shader, "Named.x y Split.z").unwrap();
    assert_eq!(outputs(&list), [(0, 0, VAR0 + 1, 1), (0, 4, VAR0 + 3, 1), (0, 8, VAR0 + 5, 1)]);
}

#[test]
fn applying_a_list_replaces_the_one_before() {
    let types = TypeCache::new();
    let mut shader = read(&types, "link/particles.geom");
    for name in ["velocity", "age"] {
        by_names(&shader, name).unwrap().apply(&mut shader);
    }
    let kept = shader
        .variables
        .iter()
        .filter(|variable| variable.data.is_xfb || variable.data.always_active_io);
    assert_eq!(Vec::from_iter(kept.map(|variable| variable.name.as_deref())), [Some(c"age")]);
    assert_eq!(shader.info.xfb_stride, [1, 0, 0, 0]);
}

/// A search through the outputs, or through the members, for each name would take minutes.
#[test]
fn long_lists_and_large_interfaces_are_quick() {
    const COUNT: usize = 60_000;
    let types = TypeCache::new();
    let float = types.scalar(BaseType::Float).unwrap();
    let names = Vec::from_iter((0..COUNT).map(|index| CString::new(format!("v{index}")).unwrap()));
    let fields = Vec::from_iter(names.iter().map(|name| Field::new(float, name)));
    let mut shader = Shader::new(Stage::Vertex);
    shader
        .declare(VariableMode::SHADER_OUT, types.structure(c"S", &fields).unwrap(), c"s")
        .data
        .location = VAR0;
    for name in &names {
        shader.declare(VariableMode::SHADER_OUT, float, name).data.location = 256;
    }
    let list = (0..COUNT).flat_map(|index| [format!("v{index}"), format!("s.v{index}")]);
    let found = errors(opengl(&shader, &Vec::from_iter(list), Interleaved, &Limits::default()));
    assert_eq!(found.len(), 2 * COUNT - (256 - VAR0 as usize));
    assert!(found.iter().all(|error| error.0 == Gatherable));
}

#[test]
fn a_compact_output_must_be_an_array_of_32_bit_scalars() {
    let types = TypeCache::new();
    let [float, double] =
        [BaseType::Float, BaseType::Double].map(|base| types.scalar(base).unwrap());
    let vector = types.vector(BaseType::Float, 3).unwrap();
    let pair = |element| nirlayout::types::Type::array(element, 2).unwrap();
    for (ty, name) in [
        (types.matrix(BaseType::Double, 2, 3).unwrap(), "a"),
        (vector, "a"),
        (pair(double), "a"),
        (pair(vector), "a"),
        (pair(vector), "a[1]"),
        (pair(pair(float)), "a[1][0]"),
    ] {
        let mut shader = Shader::new(Stage::Vertex);
        let data = &mut shader.declare(VariableMode::SHADER_OUT, ty, c"a").data;
        (data.location, data.compact) = (VAR0, true);
        let found = errors(opengl(&shader, &[name], Interleaved, &Limits::default()));
        assert_eq!(Vec::from_iter(found.iter().map(|error| error.0)), [Gatherable], "{ty} {name}");
    }
}

/// Stream, semantic (empty for a gap), index, start, count and slot.
type Declaration = (u32, &'static str, u32, u8, u8, u8);

fn by_entries<'a>(
    shader: &Shader<'a>,
    entries: &[Declaration],
    strides: &[u32],
) -> Result<CaptureList<'a>, ListError> {
    let entries = entries.iter().map(|&(stream, name, index, start, count, slot)| {
        let name = Some(name.as_bytes()).filter(|name| !name.is_empty());
        StreamOutputEntry::new(stream, name, index, start, count, slot)
    });
    direct3d(shader, &Vec::from_iter(entries), strides)
}

#[test]
fn direct3d_entries_are_laid_out_in_their_order() {
    let types = TypeCache::new();
    let shader = read(&types, "link/skin.vert.hlsl");
    let entries = [
        // The reference's own example: a position's y and z.
        (0, "SV_Position", 0, 1, 2, 0),
        (0, "texcoord", 4, 0, 2, 2),
        (0, "", 0, 0, 5, 0),
        (0, "NORMAL", 0, 0, 3, 0),
        (0, "TEXCOORD3", 0, 1, 1, 2),
        (0, "BlendIndices", 1, 3, 1, 2),
        (0, "BASIS", 2, 0, 2, 2),
        (0, "SV_ClipDistance", 0, 1, 2, 0),
        (0, "SV_POSITION", 0, 0, 1, 0),
    ];
    let list = by_entries(&shader, &entries, &[]).unwrap();
    let expected = [
        (0, 0, POS, 0x6),
        (0, 28, VAR0, 0x7),
        (0, 40, CLIP_DIST0, 0x6),
        (0, 48, POS, 0x1),
        (2, 0, VAR0 + 2, 0x3),
        (2, 8, VAR0 + 1, 0x2),
        (2, 12, VAR0 + 3, 0x8),
        (2, 16, VAR0 + 6, 0x3),
    ];
    assert_eq!((outputs(&list), list.strides), (expected.to_vec(), [52, 0, 24, 0]));
    let list = by_entries(&shader, &entries, &[64, 7, 2048]).unwrap();
    assert_eq!((outputs(&list), list.strides), (expected.to_vec(), [64, 0, 2048, 0]));
}

#[test]
fn each_direct3d_error_names_its_entry() {
    let types = TypeCache::new();
    let shader = read(&types, "link/skin.vert.hlsl");
    let cases: &[(Declaration, &[u32], ListRule)] = &[
        ((0, "COLOR", 0, 0, 1, 0), &[], UnknownName),
        ((0, "TEXCOORD", 5, 0, 1, 0), &[], UnknownName),
        ((1, "BASIS", 0, 0, 1, 1), &[], UnknownName),
        ((0, "BASIS", 0, 2, 2, 0), &[], OutOfRange),
        ((0, "BASIS", 0, 0, 0, 0), &[], OutOfRange),
        ((0, "SV_Position", 0, 255, 255, 0), &[], OutOfRange),
        ((0, "normal", 0, 2, 1, 1), &[], CapturedTwice),
        ((1, "", 0, 0, 1, 0), &[], MixedStreams),
        ((4, "BASIS", 0, 0, 1, 1), &[], Limit),
        ((0, "BASIS", 0, 0, 1, 4), &[], Limit),
        ((0, "BASIS", 0, 0, 1, 0), &[2052], Limit),
        ((0, "", 1, 0, 1, 0), &[], Gap),
        ((0, "", 0, 1, 1, 0), &[], Gap),
        ((0, "", 0, 0, 1, 1), &[], Gap),
        ((0, "BASIS", 0, 0, 1, 0), &[12], Stride),
        ((0, "BASIS", 0, 0, 1, 0), &[18], Stride),
        ((0, "BASIS", 0, 0, 1, 1), &[12], Stride),
    ];
    for &(entry, strides, rule) in cases {
        let result = by_entries(&shader, &[(0, "NORMAL", 0, 0, 3, 0), entry], strides);
        assert_eq!(errors(result), [(rule, Some(1))], "{entry:?}");
    }
    assert_eq!(errors(by_entries(&shader, &[(0, "", 0, 0, 1, 0); 513], &[])), [(Limit, None)]);
}

#[test]
fn without_semantics_the_names_that_dxc_gives_are_used() {
    let types = TypeCache::new();
    let vec2 = types.vector(BaseType::Float, 2).unwrap();
    let mut shader = Shader::new(Stage::Geometry);
    for (name, ty, location, stream) in [
        (c"out.var.TEXCOORD1", vec2.array(2).unwrap(), VAR0, 0),
        (c"out.var.TexCoord2", vec2, VAR0 + 2, 1),
        (c"", types.vector(BaseType::Float, 4).unwrap(), POS, 0),
    ] {
        let data = &mut shader.declare(VariableMode::SHADER_OUT, ty, name).data;
        (data.location, data.stream) = (location, stream);
    }
    let entries =
        [(0, "TEXCOORD", 2, 0, 2, 0), (1, "TEXCOORD", 2, 0, 2, 1), (0, "sv_position", 0, 3, 1, 0)];
    let list = by_entries(&shader, &entries, &[]).unwrap();
    assert_eq!(outputs(&list), [(0, 0, VAR0 + 1, 0x3), (0, 8, POS, 0x8), (1, 0, VAR0 + 2, 0x3)]);
    assert_eq!(list.info.buffer(1).map(|(_, stream)| stream), Some(1));
}

#[cfg(feature = "cli")]
#[test]
fn the_inspector_shows_a_list_or_its_errors() {
    let module = support::shader("link/particles.geom");
    let shown =
        support::inspect_json(&["xfb", "--varyings", "age,Wake[1].drift", "--separate"], &module);
    let capture = &shown["buffers"][1]["captures"][0];
    assert_eq!((&capture["path"], &capture["location"]), (&"wakes[1].drift".into(), &18.into()));
    assert_eq!(shown["varyings"][1]["gl_type"], 0x8b50);

    let refused = ["xfb", "--varyings", "age,cells[9]"];
    assert_eq!(support::inspect_json(&refused, &module)["list_errors"][0]["entry"], 1);
    assert_eq!(support::inspect(&[&refused[..], &["-"]].concat(), &module).status.code(), Some(1));
}
