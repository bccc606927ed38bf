//! The name parser and both kinds of list, on compiled shaders and on ones past every limit.

#![no_main]

#[allow(dead_code, reason = "the property tests use the rest")]
#[path = "../../../tests/support/generate.rs"]
mod generate;

use std::ffi::CString;

use arbitrary::Unstructured;
use generate::{Draw, Kind};
use nirlayout::nir::Shader;
use nirlayout::reflect::capture_list::{
    self, BufferMode, CaptureList, ListError, StreamOutputEntry,
};
use nirlayout::types::TypeCache;
use nirlayout::xfb::{Limits, Output};

const MODULES: [&[u8]; 2] = [
    include_bytes!("../../../tests/shaders/link/particles.geom.spv"),
    include_bytes!("../../../tests/shaders/link/skin.vert.hlsl.spv"),
];

/// A byte from 128 up stands for one of these, so that names get past their first word.
const WORDS: &str = "a b out.var.T T gl_NextBuffer gl_SkipComponents gl_Position gl_ClipDistance \
    gl_CullDistance cells sparks .heat Trail .origin .frame Wake .drift grid debris seed [0] [1] \
    .a .b SV_Position TEXCOORD BASIS SV_ClipDistance";

fn expand(text: &[u8]) -> Vec<u8> {
    let words = Vec::from_iter(WORDS.split(' '));
    let piece = |byte: &u8| match byte.checked_sub(128) {
        Some(index) => words[usize::from(index) % words.len()].as_bytes().to_vec(),
        None => vec![*byte],
    };
    text.iter().flat_map(piece).collect()
}

fn drawn<'a>(types: &'a TypeCache, bytes: &[u8], for_direct3d: bool) -> Shader<'a> {
    let mut shader = Draw(Unstructured::new(bytes), Kind::Wild).shader(types);
    for (index, variable) in shader.variables.iter_mut().enumerate() {
        // Either qualifier would overrule an OpenGL list.
        (variable.data.explicit_xfb_buffer, variable.data.explicit_xfb_stride) = (false, false);
        if for_direct3d {
            variable.name = CString::new(format!("out.var.T{}", index / 2)).ok();
        }
    }
    shader
}

fn check(result: Result<CaptureList, ListError>, entries: usize, shader: &mut Shader) {
    let list = match result {
        Ok(list) => list,
        Err(ListError::Invalid(errors)) => {
            assert!(!errors.is_empty());
            let is_sound = |error: &nirlayout::nir::Diagnostic<_>| {
                error.entry().is_none_or(|entry| entry < entries) && error.message.len() < 400
            };
            return assert!(errors.iter().all(is_sound));
        }
        Err(other) => panic!("{other}"),
    };
    assert_eq!(list.entries.len(), entries);
    let mut ends = [0; 4];
    for output in list.info.outputs() {
        let buffer = usize::from(output.buffer);
        assert!(
            u32::from(output.offset) >= ends[buffer] && (1..16).contains(&output.component_mask)
        );
        ends[buffer] = u32::from(output.offset) + output.size();
        assert!(ends[buffer] <= list.strides[buffer]);
    }
    let captured: u32 = list.captures.iter().map(|capture| capture.bytes().size()).sum();
    assert_eq!(captured, list.info.outputs().iter().map(Output::size).sum());
    list.apply(shader);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, rest)) = bytes.split_first() else { return };
    let mut pieces = rest.split(|&byte| byte == b',');
    let (types, is_direct3d) = (TypeCache::new(), choice & 4 != 0);
    let mut shader = match MODULES.get(usize::from(choice & 3)) {
        Some(module) => nirlayout::spirv::read(&types, module, None).unwrap(),
        None => drawn(&types, pieces.next().unwrap_or_default(), is_direct3d),
    };
    if is_direct3d {
        let pieces = pieces.filter_map(|piece| piece.split_first_chunk::<5>());
        let pieces = Vec::from_iter(pieces.map(|(numbers, name)| (*numbers, expand(name))));
        let entries = pieces.iter().map(|([stream, index, start, count, slot], name)| {
            let name = Some(&name[..]).filter(|name| !name.is_empty());
            StreamOutputEntry::new((*stream).into(), name, (*index).into(), *start, *count, *slot)
        });
        let strides = [64, 6, 2048, 4096, 8].map(|stride| stride + u32::from(choice & 8));
        let strides = &strides[..usize::from(choice >> 4) % 6];
        let result = capture_list::direct3d(&shader, &Vec::from_iter(entries), strides);
        check(result, pieces.len(), &mut shader);
    } else {
        let names = Vec::from_iter(pieces.map(expand));
        let mode = if choice & 8 != 0 { BufferMode::Separate } else { BufferMode::Interleaved };
        let limits = Limits::default().with_max_interleaved_components((choice & 0xf0).into());
        check(capture_list::opengl(&shader, &names, mode, &limits), names.len(), &mut shader);
    }
});
