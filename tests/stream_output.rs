//! Direct3D's stream output where a module does not record the packing, and its limits. The values
//! follow from the shaders' source and section 14 of the Direct3D 11.3 specification.

#![cfg(feature = "cli")]

mod support;

use nirlayout::nir::varying_slot::{CLIP_DIST0, CLIP_DIST1, VAR0};
use nirlayout::nir::{Shader, Stage, VariableMode};
use nirlayout::reflect::capture_list::ListRule::{self, *};
use nirlayout::reflect::capture_list::{
    ListError, Packing, StreamOutputEntry, direct3d_with_packing,
};
use nirlayout::spirv;
use nirlayout::types::{BaseType, MatrixLayout, TypeCache};

/// Semantic (empty for a gap), index, start and count.
type Entry = (&'static str, u32, u8, u8);
/// The slot and component behind each word of the buffer.
type Words = Result<Vec<(i32, u32)>, ListRule>;

fn words_of(shader: &Shader, entries: &[Entry], packing: &Packing) -> Words {
    let entries = Vec::from_iter(entries.iter().map(|&(name, index, start, count)| {
        let name = Some(name.as_bytes()).filter(|name| !name.is_empty());
        StreamOutputEntry::new(0, name, index, start, count, 0)
    }));
    match direct3d_with_packing(shader, &entries, &[], packing) {
        Ok(list) => Ok(Vec::from_iter(list.info.outputs().iter().flat_map(|output| {
            let components = (0..4).filter(|component| output.component_mask >> component & 1 != 0);
            components.map(|component| (output.location.into(), component))
        }))),
        Err(ListError::Invalid(errors)) => Err(errors[0].rule),
        Err(other) => panic!("{other}"),
    }
}

fn words(module: &str, entries: &[Entry], packing: &Packing) -> Words {
    let types = TypeCache::new();
    let module = support::shader(&format!("{module}.vert.hlsl"));
    words_of(&spirv::read(&types, &module, None).unwrap(), entries, packing)
}

fn widths(clip: &'static [u8], cull: &'static [u8]) -> Packing<'static> {
    let mut packing = Packing::default();
    (packing.clip_widths, packing.cull_widths) = (clip, cull);
    packing
}

fn matrices(layout: MatrixLayout) -> Packing<'static> {
    let mut packing = Packing::default();
    packing.matrices = layout;
    packing
}

#[test]
fn the_first_cull_semantic_lies_behind_the_clip_distances() {
    let found = words("cases/so_cull", &[("SV_CullDistance", 0, 0, 3)], &Packing::default());
    assert_eq!(found, Ok(vec![(CLIP_DIST0, 2), (CLIP_DIST0, 3), (CLIP_DIST1, 0)]));
}

#[test]
fn a_later_distance_semantic_needs_the_widths() {
    let c1 = [("SV_CullDistance", 1, 0, 1)];
    assert_eq!(words("cases/so_cull2", &c1, &Packing::default()), Err(Ambiguous));
    assert_eq!(words("cases/so_cull2", &c1, &widths(&[], &[4, 1])), Ok(vec![(CLIP_DIST1, 2)]));
    assert_eq!(words("cases/so_cull2", &c1, &widths(&[], &[2, 1])), Err(OutOfRange));
    assert_eq!(words("cases/so_cull2", &c1, &widths(&[], &[4, 0, 1])), Err(UnknownName));

    let (module, walls) = ("cases/clip_semantics_packed", ("SV_ClipDistance", 1, 0, 2));
    assert_eq!(words(module, &[walls], &Packing::default()), Err(Ambiguous));
    assert_eq!(
        words(module, &[walls], &widths(&[1, 2], &[])),
        Ok(vec![(CLIP_DIST0, 1), (CLIP_DIST0, 2)])
    );
}

#[test]
fn the_other_entries_and_the_module_can_settle_the_widths() {
    let (module, unknown) = ("cases/clip_semantics_packed", Packing::default());
    let both = [("SV_ClipDistance", 1, 0, 2), ("SV_ClipDistance", 0, 0, 1)];
    assert_eq!(words(module, &both, &unknown), Ok([1, 2, 0].map(|at| (CLIP_DIST0, at)).to_vec()));
    // The module names SV_ClipDistance1, so SV_ClipDistance0 cannot have all three.
    assert_eq!(words(module, &[("SV_ClipDistance", 0, 0, 3)], &unknown), Err(OutOfRange));
}

#[test]
fn glslang_starts_a_semantic_that_would_straddle_in_the_next_slot() {
    let types = TypeCache::new();
    // For a float3 and a float2, DXC declares 5 distances and glslang 6.
    for (length, expected) in
        [(5, [(CLIP_DIST0, 3), (CLIP_DIST1, 0)]), (6, [(CLIP_DIST1, 0), (CLIP_DIST1, 1)])]
    {
        let mut shader = Shader::new(Stage::Vertex);
        let ty = types.scalar(BaseType::Float).unwrap().array(length).unwrap();
        let data = &mut shader.declare(VariableMode::SHADER_OUT, ty, c"clip").data;
        (data.location, data.compact) = (CLIP_DIST0, true);
        let found = words_of(&shader, &[("SV_ClipDistance1", 0, 0, 2)], &widths(&[3, 2], &[]));
        assert_eq!(found, Ok(expected.to_vec()));
    }
}

#[test]
fn a_matrix_needs_its_packing() {
    // Location N holds the HLSL matrix's row N.
    let (module, first) = ("cases/so_matrix44", [("WORLD", 0, 0, 4)]);
    let (row, column) = ([0, 1, 2, 3].map(|at| (VAR0, at)), [0, 1, 2, 3].map(|at| (VAR0 + at, 0)));
    assert_eq!(words(module, &first, &Packing::default()), Err(Ambiguous));
    assert_eq!(words(module, &first, &matrices(MatrixLayout::RowMajor)), Ok(row.to_vec()));
    let mut packing = matrices(MatrixLayout::ColumnMajor);
    assert_eq!(words(module, &first, &packing), Ok(column.to_vec()));
    assert_eq!(
        words(module, &[("WORLD", 3, 1, 2)], &packing),
        Ok(vec![(VAR0 + 1, 3), (VAR0 + 2, 3)])
    );
    packing.row_major = &[b"world0"];
    assert_eq!(words(module, &first, &packing), Ok(row.to_vec()));
    for misspelt in [&[&b"WROLD"[..]], &[b"WORLD1"]] {
        packing.row_major = misspelt;
        assert_eq!(words(module, &first, &packing), Err(UnknownName));
    }
}

#[test]
fn an_output_with_no_recorded_semantic_is_named_as_the_likely_cause() {
    let types = TypeCache::new();
    let mut shader = Shader::new(Stage::Vertex);
    let ty = types.vector(BaseType::Float, 2).unwrap();
    shader.declare(VariableMode::SHADER_OUT, ty, c"uv").data.location = VAR0;
    let entry = StreamOutputEntry::new(0, Some(b"TEXCOORD"), 0, 0, 2, 0);
    let error = direct3d_with_packing(&shader, &[entry], &[], &Packing::default()).unwrap_err();
    assert!(error.to_string().contains("leave out that of output `uv`"), "{error}");
}

#[test]
fn a_matrix_entry_with_one_meaning_works_as_it_is() {
    let unknown = Packing::default();
    assert_eq!(
        words("cases/so_matrix44", &[("WORLD", 2, 2, 1)], &unknown),
        Ok(vec![(VAR0 + 2, 2)])
    );

    // A float3x2 has three registers of two components, or two of three.
    let basis = |entries: &[Entry]| words("link/skin", entries, &unknown);
    let (column, last_row, either) = (("BASIS", 1, 0, 3), ("BASIS", 2, 0, 1), ("BASIS", 0, 1, 1));
    assert_eq!(basis(&[column]), Ok([4, 5, 6].map(|at| (VAR0 + at, 1)).to_vec()));
    assert_eq!(basis(&[either]), Err(Ambiguous));
    assert_eq!(basis(&[either, last_row]), Ok(vec![(VAR0 + 4, 1), (VAR0 + 6, 0)]));
    assert_eq!(basis(&[column, last_row]), Err(Ambiguous));
}

#[test]
fn a_stream_has_128_entries_and_components_and_a_buffer_512_bytes() {
    let types = TypeCache::new();
    let mut shader = Shader::new(Stage::Vertex);
    let ty = types.vector(BaseType::Float, 4).unwrap().array(33).unwrap();
    shader.declare(VariableMode::SHADER_OUT, ty, c"out.var.DATA").data.location = VAR0;
    let count = |entries: &[Entry]| {
        words_of(&shader, entries, &Packing::default()).map(|words| words.len())
    };
    let vectors = Vec::from_iter((0..33).map(|index| ("DATA", index, 0, 4)));
    assert_eq!((count(&vectors[..32]), count(&vectors)), (Ok(128), Err(Limit)));

    let with_gap = |gap| count(&[vectors[0], ("", 0, 0, gap), vectors[1]]);
    assert_eq!((with_gap(120), with_gap(121)), (Ok(8), Err(Limit)));

    // Over two buffers, neither is past its own limit.
    let spread = |entries: Vec<Entry>| {
        let entries = (0u8..).zip(entries).map(|(position, (name, index, start, count))| {
            let name = Some(name.as_bytes()).filter(|name| !name.is_empty());
            StreamOutputEntry::new(0, name, index, start, count, position % 2)
        });
        direct3d_with_packing(&shader, &Vec::from_iter(entries), &[], &Packing::default()).is_ok()
    };
    let with_gaps = |gaps| [&vectors[..2], &vec![("", 0, 0, 1); gaps]].concat();
    assert_eq!([with_gaps(126), with_gaps(127), vectors].map(spread), [true, false, false]);
}

#[test]
fn the_inspector_names_the_option_that_it_needs() {
    let run = |module: &str, entry: &str, options: &[&str]| {
        let arguments = [&["xfb", "--stream-output", entry], options].concat();
        support::inspect_json(&arguments, &support::shader(&format!("cases/{module}.vert.hlsl")))
    };
    for (module, entry, option, value, paths) in [
        ("so_cull2", "0,SV_CullDistance,1,0,1,0", "--cull-widths", "4,1", &["c1[4]"][..]),
        (
            "clip_semantics_packed",
            "0,SV_ClipDistance,1,0,2,0",
            "--clip-widths",
            "1,2",
            &["walls.yz"],
        ),
        (
            "so_matrix44",
            "0,WORLD,0,0,2,0",
            "--matrix-packing",
            "column-major",
            &["m[0].x", "m[1].x"],
        ),
    ] {
        let error = &run(module, entry, &[])["list_errors"][0];
        assert_eq!(error["rule"], "ambiguous");
        assert!(error["message"].as_str().unwrap().contains(option), "{error}");
        let shown = run(module, entry, &[option, value]);
        let captures = shown["buffers"][0]["captures"].as_array().unwrap().iter();
        let found = captures
            .map(|capture| capture["path"].as_str().unwrap().replace("@entryPointOutput.", ""));
        assert_eq!(Vec::from_iter(found), paths);
    }
}
