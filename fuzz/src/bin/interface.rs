//! The whole interface of each entry point, with values for its constants, and the helpers that a
//! driver runs on the shader.

#![no_main]

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};

use nirlayout::nir::{Usage, VariableMode};
use nirlayout::reflect::diff;
use nirlayout::reflect::interface::{
    ResourceKind, descriptors, push_constant_ranges, resources, vertex_inputs,
};
use nirlayout::spirv::{
    Interface, Options, SpecValue, Specialization, entry_points, read_interface,
};

type Block = *mut c_void;
type SizeAlign = unsafe extern "C" fn(*const c_void, *mut u32, *mut u32);

unsafe extern "C" {
    fn nirlayout_interface_from_spirv(
        parent: Block,
        words: *const u8,
        count: usize,
        options: *const c_void,
    ) -> *mut Block;
    fn nirlayout_spirv_entry_points(parent: Block, words: *const u8, count: usize) -> Block;
    fn nir_shader_clone(parent: Block, shader: Block) -> Block;
    fn nir_lower_vars_to_explicit_types(shader: Block, modes: u32, sizes: SizeAlign) -> bool;
    fn glsl_get_natural_size_align_bytes(ty: *const c_void, size: *mut u32, alignment: *mut u32);
    fn nir_print_shader(shader: Block, file: Block);
    fn fopen(path: *const c_char, mode: *const c_char) -> Block;
    fn fclose(file: Block) -> i32;
    fn ralloc_free(block: Block);
}

fn check(interface: &Interface) {
    let shader = &interface.shader;
    let used = descriptors(shader).map(|each| (each.variable, each.usage));
    let used = used.chain(push_constant_ranges(shader).map(|each| (each.variable, each.usage)));
    for (variable, usage) in
        used.chain(vertex_inputs(shader).map(|each| (each.variable, each.usage)))
    {
        assert_eq!(shader.variables[variable].usage(), usage);
        assert!(usage.is_empty() || usage.contains(Usage::USED));
    }
    for block in &interface.blocks {
        for path in [&[0][..], &[1], &[0, 1], &[1, 0, 0]] {
            assert!(block.usage().contains(interface.member(block, path).usage));
        }
    }
    assert!(
        interface.warnings.iter().all(|warning| !warning.to_string().contains(char::is_control))
    );
    assert!(
        interface.spec_constants.iter().all(|constant| !constant.value().to_string().is_empty())
    );
}

/// This takes many times as long as a reading.
fn check_properties(interface: &Interface) {
    use ResourceKind::*;
    let budget = nirlayout::Budget::default();
    for kind in [Descriptor, PushConstants, PlainUniform, Payload, Input, Output, HeapItem] {
        let all = resources(interface, kind, &budget).unwrap_or_default();
        let mut properties = all.iter().flat_map(|resource| &resource.properties);
        assert!(properties.all(|property| !property.value.to_string().contains(char::is_control)));
    }
    assert_eq!(diff::compare(interface, interface).unwrap_or_default(), []);
}

libfuzzer_sys::fuzz_target!(|module: &[u8]| {
    let types = nirlayout::types::TypeCache::new();
    // The header's words for the generator and the schema mean nothing to the reader.
    let values = [(0, 8), (1, 9), (2, 10), (3, 16)].map(|(id, offset)| {
        Specialization::from_map_entry(id, offset, 1 << (id % 3), module)
            .unwrap_or(Specialization::new(id, SpecValue::Bits(0)))
    });
    let options = Options::default().specializations(&values);
    let entries = entry_points(module).unwrap_or_default();
    let chosen = entries
        .iter()
        .take(3)
        .map(|(name, stage)| options.entry_point(name.to_bytes()).stage(*stage));
    chosen
        .flat_map(|options| read_interface(&types, module, &options))
        .inspect(check)
        .filter(|_| module.len().is_multiple_of(32))
        .for_each(|interface| check_properties(&interface));

    // SAFETY: these are the calls of docs/spirv.md, made while a reference is held. An interface
    // starts with its shader.
    unsafe {
        ralloc_free(nirlayout_spirv_entry_points(null_mut(), module.as_ptr(), module.len() / 4));
        let interface =
            nirlayout_interface_from_spirv(null_mut(), module.as_ptr(), module.len() / 4, null());
        if !interface.is_null() {
            let copy = nir_shader_clone(null_mut(), *interface);
            ralloc_free(interface.cast());
            nir_lower_vars_to_explicit_types(
                copy,
                VariableMode::MEM_GENERIC.bits(),
                glsl_get_natural_size_align_bytes,
            );
            let sink = fopen(c"/dev/null".as_ptr(), c"w".as_ptr());
            nir_print_shader(copy, sink);
            fclose(sink);
            ralloc_free(copy);
        }
    }
});
