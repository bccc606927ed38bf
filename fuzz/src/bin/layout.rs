//! Layouts, structs and whole pipelines, in Rust and in C, from a module and a copy with one byte changed.

#![no_main]

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use nirlayout::reflect::block::{HostStructs, Language};
use nirlayout::reflect::layout::{LayoutOptions, PipelineLayout, ResourceRule, pipeline_layout};
use nirlayout::reflect::link::{LinkOptions, link_interfaces};
use nirlayout::spirv::{Options, read_interface};

type Pointer = *mut c_void;

/// Partners that make a pipeline of the input, whichever of the two stages it is.
const PARTNERS: [&[u8]; 2] = [
    include_bytes!("../../../tests/shaders/cases/drift.vert.spv"),
    include_bytes!("../../../tests/shaders/cases/drift.frag.spv"),
];

unsafe extern "C" {
    fn nirlayout_interface_from_spirv(
        parent: Pointer,
        words: *const u8,
        count: usize,
        options: *const c_void,
    ) -> *mut Pointer;
    fn nirlayout_get_pipeline_layout(
        parent: Pointer,
        interfaces: *const *mut Pointer,
        count: u32,
        options: *const c_void,
    ) -> Pointer;
    fn nirlayout_link_interfaces(
        interfaces: *const *mut Pointer,
        count: u32,
        options: *const c_void,
        report: *mut Pointer,
    ) -> u32;
    fn ralloc_context(parent: Pointer) -> Pointer;
    fn ralloc_free(allocation: Pointer);
}

/// What Vulkan asks of any layout.
fn check(layout: &PipelineLayout) {
    for (bindings, set) in layout.sets.iter().zip(0..) {
        assert!(bindings.iter().all(|binding| binding.set == set && binding.count != 0));
        assert!(bindings.windows(2).all(|pair| pair[0].binding < pair[1].binding));
    }
    let mut stages = 0;
    for range in &layout.push_constant_ranges {
        assert!(
            range.stage_flags & stages == 0
                && range.size != 0
                && (range.offset | range.size) % 4 == 0
        );
        stages |= range.stage_flags;
    }
    assert!(layout.vertex_attributes.windows(2).all(|pair| pair[0].location < pair[1].location));
    assert!(layout.vertex_attributes.iter().all(|attribute| attribute.format != 0));
    assert!(layout.diagnostics.iter().all(|found| !found.message.contains(char::is_control)));
}

fn try_pair(modules: [&[u8]; 2]) {
    let types = nirlayout::types::TypeCache::new();
    let [Some(first), Some(second)] =
        modules.map(|module| read_interface(&types, module, &Options::default()).ok())
    else {
        return;
    };
    let layout = pipeline_layout(&[&first, &second], &LayoutOptions::default());
    let (mut structs, budget) = (HostStructs::new(), nirlayout::Budget::default());
    for (name, interface) in [(b"a", &first), (b"b", &second)] {
        // Blocks that come before a refused one are still written.
        let _ = structs.add_interface(name, interface, &budget);
    }
    assert!(structs.source(Language::C).unwrap().is_ascii());
    let links = link_interfaces(&[&first, &second], &LinkOptions::default())
        .is_ok_and(|found| found.links());
    if let Ok(layout) = &layout {
        check(layout);
        // A link needs no count for a runtime array.
        let mut errors = layout.diagnostics.iter().filter(|found| found.is_error());
        assert!(!links || errors.all(|found| found.rule == ResourceRule::RuntimeArrayCount));
    }

    // SAFETY: these are the calls of docs/pipeline-layout.md, made while a reference to the cache is
    // held.
    unsafe {
        let context = ralloc_context(null_mut());
        let interfaces = modules.map(|module| {
            nirlayout_interface_from_spirv(context, module.as_ptr(), module.len() / 4, null())
        });
        if !interfaces.contains(&null_mut()) {
            let in_c = nirlayout_get_pipeline_layout(context, interfaces.as_ptr(), 2, null());
            assert_eq!(!in_c.is_null(), layout.is_ok_and(|layout| layout.is_valid()));
            let mut report = null_mut();
            assert_eq!(
                nirlayout_link_interfaces(interfaces.as_ptr(), 2, null(), &mut report) == 0,
                links
            );
            ralloc_free(report);
        }
        ralloc_free(context);
    }
}

libfuzzer_sys::fuzz_target!(|module: &[u8]| {
    // These are the generator's number in the header, which means nothing to a reader.
    let [low, high, flip] = [8, 9, 10].map(|at| module.get(at).copied().unwrap_or(0));
    let mut other = module.to_vec();
    if let Some(byte) = other.get_mut(4 * usize::from(u16::from_le_bytes([low, high]))) {
        *byte ^= flip;
    }
    [&other[..], PARTNERS[0], PARTNERS[1]]
        .into_iter()
        .for_each(|partner| try_pair([module, partner]));
});
