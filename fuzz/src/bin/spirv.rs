//! The SPIR-V reader, and what a driver does with its result, through the C functions.

#![no_main]

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};

type Block = *mut c_void;

unsafe extern "C" {
    fn nirlayout_shader_from_spirv(
        parent: Block,
        words: *const u8,
        count: usize,
        entry: *const c_char,
    ) -> Block;
    fn nir_gather_xfb_info_with_varyings(
        shader: Block,
        parent: Block,
        varyings: &mut Block,
    ) -> Block;
    fn nirlayout_validate_xfb(shader: Block, limits: *const c_void, out: &mut Block) -> u32;
    fn nir_assign_io_var_locations(shader: Block, mode: u32, size: &mut u32, stage: i32);
    fn nirlayout_take_error() -> *const c_char;
    fn ralloc_free(block: Block);
}

libfuzzer_sys::fuzz_target!(|module: &[u8]| {
    let _types = nirlayout::types::TypeCache::new();
    // SAFETY: these are the calls of docs/c-api.md, made while a reference is held.
    unsafe {
        nirlayout_take_error();
        let shader =
            nirlayout_shader_from_spirv(null_mut(), module.as_ptr(), module.len() / 4, null());
        let has_message = !nirlayout_take_error().is_null();
        assert!(has_message || !shader.is_null());
        if !shader.is_null() {
            let mut diagnostics = null_mut();
            let gathered = nir_gather_xfb_info_with_varyings(shader, shader, &mut null_mut());
            // A shader comes with a message only if its captures are invalid.
            assert!(!has_message || gathered.is_null());
            nirlayout_validate_xfb(shader, null(), &mut diagnostics);
            nir_assign_io_var_locations(
                shader,
                nirlayout::nir::VariableMode::SHADER_OUT.bits(),
                &mut 0,
                0,
            );
            ralloc_free(diagnostics);
            ralloc_free(shader);
        }
    }
});
