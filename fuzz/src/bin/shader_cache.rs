//! The decoder of stored shaders, from Rust and from C, and what a driver then does with the shader.

#![no_main]

use std::ffi::c_void;
use std::ptr::null;

use nirlayout::nir::{Shader, Stage, VariableMode};
use nirlayout::reflect::link;
use nirlayout::types::TypeCache;
use nirlayout::{spirv, xfb};

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/support/stored.rs"]
mod stored;

/// Room for a `struct blob_reader`.
type Reader = [usize; 4];

unsafe extern "C" {
    fn blob_reader_init(reader: *mut Reader, data: *const u8, size: usize);
    fn nir_deserialize(
        ctx: *const c_void,
        options: *const c_void,
        from: *mut Reader,
    ) -> *mut c_void;
    fn nir_shader_clone(ctx: *const c_void, shader: *const c_void) -> *mut c_void;
    fn nir_shader_gather_info(shader: *mut c_void, entrypoint: *const c_void);
    fn nir_remove_unused_varyings(producer: *mut c_void, consumer: *mut c_void) -> bool;
    fn nir_sweep(shader: *mut c_void);
    fn ralloc_free(allocation: *mut c_void);
}

fn restores_in_c(blob: &[u8]) -> bool {
    let mut reader = Reader::default();
    // SAFETY: the reader has room for C's struct, and each shader is used only until it is freed.
    unsafe {
        blob_reader_init(&mut reader, blob.as_ptr(), blob.len());
        let shader = nir_deserialize(null(), null(), &mut reader);
        nir_shader_clone(shader, shader);
        nir_shader_gather_info(shader, null());
        nir_remove_unused_varyings(shader, shader);
        nir_sweep(shader);
        ralloc_free(shader);
        !shader.is_null()
    }
}

// The seeds are SPIR-V modules, which become stored shaders when they are first mutated.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, _seed: u32| {
    let types = TypeCache::new();
    match spirv::read(&types, &data[..size], None).map(|shader| shader.serialize(false).unwrap()) {
        Ok(blob) if blob.len() <= max_size => {
            data[..blob.len()].copy_from_slice(&blob);
            blob.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let types = TypeCache::new();
    assert_eq!(restores_in_c(input), Shader::deserialize(&types, input).is_ok());

    // No mutation would get past the checksum, so the size and the checksum are made anew.
    let blob = stored::seal(stored::contents(input).unwrap_or(input));
    let restored = Shader::deserialize(&types, &blob);
    assert_eq!(restores_in_c(&blob), restored.is_ok());
    let Ok(mut shader) = restored else { return };
    shader.variables.retain(|variable| !variable.data.mode.is_empty());
    shader.gather_info();
    let bytes = shader.serialize(false).unwrap();
    assert_eq!(Shader::deserialize(&types, &bytes).unwrap().serialize(false).unwrap(), bytes);

    let mut consumer = shader.clone();
    consumer.info.stage = Stage::Fragment;
    consumer.variables.iter_mut().for_each(|variable| variable.data.mode = VariableMode::SHADER_IN);
    std::hint::black_box((
        xfb::validate(&shader, &Default::default()).ok(),
        link::match_stages(&shader, &consumer, &Default::default()).ok(),
        link::assign_locations(&mut shader, &mut consumer).ok(),
        shader.remove_dead_variables(VariableMode::all(), |_| true),
    ));
});
