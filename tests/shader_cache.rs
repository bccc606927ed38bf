//! Storing shaders and restoring them. The C functions are in ctests/standalone/shader_cache.c.

#![cfg(feature = "spirv")]

mod support;

use std::ffi::CString;

use arbitrary::Unstructured;
use nirlayout::nir::{Shader, Stage, Usage, Variable, VariableMode, varying_slot};
use nirlayout::spirv;
use nirlayout::types::BaseType::{Float, Float16, Int, Void};
use nirlayout::types::{
    BlobError, CooperativeMatrix, Explicit, Field, Handle, MAX_DEPTH, MatrixUse, Parameter,
    SamplerDim, Scope, Type, TypeCache,
};
use support::generate::{Draw, Kind};
use support::stored::{bytes, number, record, seal};

fn round_trip(types: &TypeCache, shader: &Shader) -> Vec<u8> {
    let blob = shader.serialize(false).unwrap();
    let (restored, end) = Shader::deserialize_at(types, &blob, 0).unwrap();
    assert_eq!((&restored, end), (shader, blob.len()));
    assert_eq!(restored.serialize(false).unwrap(), blob);
    blob
}

fn with_uniform(ty: Type<'_>) -> Shader<'_> {
    let mut shader = Shader::new(Stage::Compute);
    shader.declare(VariableMode::UNIFORM, ty, c"u");
    shader
}

fn named<'s, 'a>(shader: &'s Shader<'a>, name: &str) -> Option<&'s Variable<'a>> {
    let name = CString::new(name).ok();
    shader.variables.iter().find(|variable| variable.name == name)
}

#[test]
fn seeded_shaders_come_back_equal() {
    let types = TypeCache::new();
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let data = Vec::from_iter(std::iter::repeat_with(|| random.u8(..)).take(1000));
        round_trip(&types, &Draw(Unstructured::new(&data), Kind::Wild).shader(&types));
    }
}

#[test]
fn every_kind_of_type_comes_back() {
    let types = TypeCache::new();
    let float = types.scalar(Float).unwrap();
    let handle = Handle { dim: SamplerDim::Cube, sampled: Float, arrayed: true, shadow: true };
    let (scope, usage) = (Scope::Subgroup, MatrixUse::B);
    let all = [
        types.vector(Int, 16),
        types.long_vector(Float16, 7),
        types.explicit_matrix(Float, 2, 3, Explicit { stride: 16, alignment: 8, row_major: true }),
        types.sampler(handle),
        types.sampler(Handle { sampled: Void, ..handle }),
        types.texture(Handle { sampled: Int, ..handle }),
        types.image(Handle { dim: SamplerDim::Subpass, ..handle }),
        types.cooperative_matrix(CooperativeMatrix {
            element: Float16,
            scope,
            rows: 8,
            columns: 16,
            usage,
        }),
        types.subroutine(c"shade"),
        types.function(types.void(), &[Parameter::new(float, true, false)]),
        types.packed_structure(c"", &[Field::new(float, c"a").with_offset(3)]),
        types.structure(c"Empty", &[]),
        types.atomic_uint().strided_array(0, 4),
        (0..MAX_DEPTH).try_fold(float, |inner, _| inner.array(1)),
    ];
    for ty in all {
        round_trip(&types, &with_uniform(ty.unwrap()));
    }
}

#[test]
fn a_type_is_stored_once_however_often_it_occurs() {
    let types = TypeCache::new();
    let double =
        |inner, _| types.structure(c"S", &[Field::new(inner, c"a"), Field::new(inner, c"b")]);
    let ty = (0..60).try_fold(types.scalar(Float).unwrap(), double).unwrap();
    assert!(round_trip(&types, &with_uniform(ty)).len() < 60 * 50);
}

#[test]
fn shaders_that_differ_only_in_names_strip_to_the_same_bytes() {
    let types = TypeCache::new();
    let shader = spirv::read(&types, &support::shader("cases/cached.vert"), None).unwrap();
    let mut renamed = shader.clone();
    renamed.variables.iter_mut().for_each(|variable| variable.name = None);
    assert_ne!(round_trip(&types, &shader), round_trip(&types, &renamed));
    assert_eq!(shader.serialize(true), renamed.serialize(false));
}

/// A compute shader with `uniform float u[3]` at location -1, and more fields in that variable.
fn documented_shader(more: &[Vec<u8>]) -> Vec<u8> {
    let data = record(3, &[number(1, 2), number(2, 1), number(25, 1)]);
    let variable = [number(1, 2), bytes(2, b"u\0"), data, record(5, &[number(5, 7)])];
    let shader = [
        record(1, &[number(1, 2), number(2, 1), number(3, 1)]),
        record(1, &[number(1, 22), number(7, 3), record(9, &[number(1, 1)])]),
        record(2, &[bytes(1, b"stage"), record(2, &[number(1, 5)])]),
        record(3, &[&variable[..], more].concat()),
        record(4, &[record(10, &[])]),
    ];
    record(1, &shader)
}

#[test]
fn the_bytes_are_those_that_the_manual_describes() {
    let types = TypeCache::new();
    let shader = with_uniform(types.scalar(Float).unwrap().array(3).unwrap());
    assert_eq!(round_trip(&types, &shader), seal(&documented_shader(&[])));
}

#[test]
fn fields_from_a_later_release_are_skipped() {
    let types = TypeCache::new();
    let known = Shader::deserialize(&types, &seal(&documented_shader(&[]))).unwrap();
    let later_info = record(2, &[bytes(1, b"fs.uses_something_new"), record(2, &[number(1, 1)])]);
    let later = [
        documented_shader(&[number(900, u64::MAX), bytes(901, b"\xff\xff")]),
        record(1, &[later_info]),
        number(2, 1),
    ];
    assert_eq!(Shader::deserialize(&types, &seal(&later.concat())), Ok(known));
}

#[test]
fn a_later_version_is_refused_by_its_number() {
    let mut blob = seal(&documented_shader(&[]));
    blob[0] = 2;
    let error = Shader::deserialize(&TypeCache::new(), &blob).unwrap_err();
    assert_eq!(error, BlobError::UnknownVersion { found: 2, known: 1 });
}

#[test]
fn nonsense_under_a_good_checksum_is_refused() {
    let types = TypeCache::new();
    let in_shader = |field: Vec<u8>| record(1, &[field]);
    let buffer_four = record(3, &[record(2, &[number(1, 4)])]);
    let cases = [
        (documented_shader(&[number(1, 3)]), "before it is listed"),
        (documented_shader(&[bytes(2, b"no end")]), "NUL"),
        (documented_shader(&[number(9, 1 << 32)]), "too large"),
        (documented_shader(&[bytes(9, b"")]), "not a number"),
        (documented_shader(&[vec![0x12, 0x7f]]), "longer than"),
        (documented_shader(&[vec![0x0d, 0]]), "unknown kind"),
        (in_shader(record(1, &[number(1, 22), record(9, &[number(1, 1)])])), "before it is listed"),
        (in_shader(record(1, &[number(1, 99)])), "99 is not a valid base type"),
        (in_shader(record(2, &[bytes(1, b"stage"), record(2, &[number(1, 99)])])), "info"),
        (in_shader(record(4, &[buffer_four])), "captures"),
    ];
    for (contents, cause) in cases {
        let message = Shader::deserialize(&types, &seal(&contents)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_blob_cannot_expand_past_its_budget() {
    let long_name = [vec![b'a'; 1 << 18], vec![0]].concat();
    let array = |length| record(1, &[number(1, 22), number(7, length), record(9, &[number(1, 1)])]);
    let mut arrays = vec![record(1, &[number(1, 20), bytes(8, &long_name)])];
    arrays.extend((1..10_000).map(array));
    for fields in [arrays, vec![record(3, &[]); 400_000]] {
        let error = Shader::deserialize(&TypeCache::new(), &seal(&record(1, &fields))).unwrap_err();
        assert!(matches!(error, BlobError::OverBudget(_)), "{error}");
    }
}

/// The sample is cases/cached.vert as version 0.2.0 stored it. It must open for good.
#[test]
fn the_stored_sample_still_opens() {
    let (types, blob) = (TypeCache::new(), include_bytes!("shaders/cases/cached.vert.nir"));
    let shader = Shader::deserialize(&types, blob).unwrap();
    round_trip(&types, &shader);
    assert_eq!((shader.info.stage, shader.info.xfb_stride), (Stage::Vertex, [8, 0, 0, 0]));

    let variable = |name| named(&shader, name).unwrap();
    assert_eq!(variable("tex").ty.name(), c"sampler2D[2]");
    assert_eq!(variable("tex").data.set_and_binding(), Some((1, 2)));
    assert!(variable("tex").is_specialized() && variable("unused").usage().is_empty());
    assert_eq!(variable("dead").usage(), Usage::USED | Usage::WRITTEN);
    assert_eq!(variable("only_xfb").data.location, varying_slot::VAR0 + 1);
    assert_eq!(variable("only_xfb").data.offset, 16);
    let (block, member) = variable("b.f").block_member().unwrap();
    assert_eq!((block.name(), member), (c"B", 1));
    assert_eq!(variable("pc").ty.fields()[0].offset(), Some(16));
}

/// 0.2 stored no slots for each variable, so they have to come from its `info`.
#[test]
fn the_stored_sample_gathers_the_info_of_its_module() {
    let (types, blob) = (TypeCache::new(), include_bytes!("shaders/cases/cached.vert.nir"));
    let stored = Shader::deserialize(&types, blob).unwrap();
    let read = spirv::read(&types, &support::shader("cases/cached.vert"), None).unwrap();
    let mut gathered = stored.clone();
    gathered.gather_info();
    let facts = |Shader { info, num_uniforms, .. }: &Shader| {
        (info.inputs_read, info.outputs_written, info.system_values_read, info.vs, *num_uniforms)
    };
    assert_eq!(facts(&gathered), facts(&read));
}

#[test]
fn a_variable_with_no_mode_is_refused() {
    let types = TypeCache::new();
    let mut shader = with_uniform(types.atomic_uint());
    shader.variables[0].data.mode = VariableMode::empty();
    assert!(shader.serialize(false).unwrap_err().to_string().contains("mode"));
}

#[test]
fn dead_variables_go_unless_the_caller_keeps_them() {
    let types = TypeCache::new();
    let mut shader = spirv::read(&types, &support::shader("dead_variables.comp"), None).unwrap();
    shader.declare(VariableMode::UNIFORM, types.atomic_uint(), c"own");
    assert!(
        shader.remove_dead_variables(VariableMode::all(), |variable| variable.data.binding != 3)
    );
    let is_kept = |name: &&str| named(&shader, name).is_some();
    assert!(
        ["written", "measured", "untouched", "exchanged", "counted", "own"].iter().all(is_kept)
    );
    assert!(!["unused", "only_stored", "forgotten"].iter().any(is_kept));
    assert!(!shader.remove_dead_variables(VariableMode::MEM_SHARED, |_| true));
}
