//! The C functions, called from Rust so that Miri can watch their unsafe code: see checks/miri.py.
//! The harnesses in ctests/ are the thorough tests of their answers.

#![cfg(all(standalone, feature = "spirv"))]
#![allow(
    clippy::missing_safety_doc,
    clippy::undocumented_unsafe_blocks,
    reason = "every call is as the headers describe it"
)]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use nirlayout::nir::{Shader, VariableMode};
use nirlayout::reflect::capture_list::{BufferMode, opengl};
use nirlayout::reflect::link::assign_locations;
use nirlayout::types::TypeCache;

mod support;

/// Any struct that these tests do not look into.
type Handle = *mut c_void;

#[repr(C)]
struct Blob {
    data: *mut u8,
    allocated: usize,
    size: usize,
    flags: [bool; 2],
}

#[repr(C)]
struct Changes {
    items: *const Handle,
    count: u32,
}

/// Room for a `struct blob_reader`.
type BlobReader = std::mem::MaybeUninit<[usize; 4]>;

#[rustfmt::skip]
unsafe extern "C" {
    fn glsl_type_singleton_init_or_ref();
    fn glsl_type_singleton_decref();
    fn glsl_vec_type(components: u32) -> Handle;
    fn glsl_array_type(element: Handle, length: u32, stride: u32) -> Handle;
    fn glsl_get_type_name(ty: Handle) -> *const c_char;
    fn glsl_get_std140_size(ty: Handle, row_major: bool) -> u32;
    fn encode_type_to_blob(blob: *mut Blob, ty: Handle);
    fn decode_type_from_blob(reader: *mut BlobReader) -> Handle;

    fn ralloc_context(parent: Handle) -> Handle;
    fn ralloc_strdup(parent: Handle, text: *const c_char) -> Handle;
    fn reralloc_size(parent: Handle, block: Handle, size: usize) -> Handle;
    fn ralloc_parent(block: Handle) -> Handle;
    fn ralloc_steal(parent: Handle, block: Handle);
    fn ralloc_set_destructor(block: Handle, destructor: unsafe extern "C" fn(Handle));
    fn ralloc_free(block: Handle);

    fn blob_init(blob: *mut Blob);
    fn blob_finish(blob: *mut Blob);
    fn blob_reader_init(reader: *mut BlobReader, data: *const u8, size: usize);

    fn nir_shader_create(parent: Handle, stage: i32, options: Handle, info: Handle) -> Handle;
    fn nir_variable_create(shader: Handle, mode: u32, ty: Handle, name: *const c_char) -> Handle;
    fn nir_variable_clone(variable: Handle, shader: Handle) -> Handle;
    fn nir_shader_add_variable(shader: Handle, variable: Handle);
    fn nir_shader_index_vars(shader: Handle, modes: u32) -> u32;
    fn nir_shader_clone(parent: Handle, shader: Handle) -> Handle;
    fn nir_remove_dead_variables(shader: Handle, modes: u32, options: Handle) -> bool;
    fn nir_remove_unused_varyings(producer: Handle, consumer: Handle) -> bool;
    fn nir_shader_gather_info(shader: Handle, entrypoint: Handle);
    fn nir_sweep(shader: Handle);
    fn nir_gather_xfb_info_with_varyings(shader: Handle, parent: Handle, varyings: *mut Handle) -> Handle;
    fn nir_serialize(blob: *mut Blob, shader: Handle, strip: bool);
    fn nir_deserialize(parent: Handle, options: Handle, reader: *mut BlobReader) -> Handle;

    fn nirlayout_take_error() -> *const c_char;
    fn nirlayout_interface_from_spirv(parent: Handle, words: *const u32, count: usize, options: Handle) -> Handle;
    fn nirlayout_diff_spirv(
        parent: Handle, old: *const u32, old_count: usize, new: *const u32, new_count: usize, options: Handle,
    ) -> Handle;
    fn nirlayout_get_pipeline_layout(parent: Handle, stages: *const Handle, count: u32, options: Handle) -> Handle;
    fn nirlayout_match_stages(producer: Handle, consumer: Handle, options: Handle, report: *mut Handle) -> u32;
    fn nirlayout_assign_linked_locations(producer: Handle, consumer: Handle, kept: *mut u32) -> bool;
    fn nirlayout_validate_xfb(shader: Handle, limits: Handle, found: *mut Handle) -> u32;
    fn nirlayout_capture_varyings(
        shader: Handle, names: *const *const c_char, count: usize, separate: bool, limits: Handle, errors: *mut Handle,
    ) -> Handle;
}

/// Runs `test` with a ralloc context, as a driver would. Miri reports whatever outlives it.
fn with_context(test: impl FnOnce(Handle)) {
    unsafe {
        glsl_type_singleton_init_or_ref();
        let context = ralloc_context(null_mut());
        test(context);
        ralloc_free(context);
        glsl_type_singleton_decref();
    }
}

fn words(case: &str) -> Vec<u32> {
    let bytes = support::shader(&format!("cases/{case}"));
    bytes.chunks(4).map(|word| u32::from_ne_bytes(word.try_into().unwrap())).collect()
}

/// The interface, and the shader that is its first field.
unsafe fn read(context: Handle, case: &str) -> (Handle, Handle) {
    let words = words(case);
    unsafe {
        let found =
            nirlayout_interface_from_spirv(context, words.as_ptr(), words.len(), null_mut());
        assert!(!found.is_null());
        (found, *found.cast())
    }
}

fn written(write: impl FnOnce(*mut Blob)) -> Vec<u8> {
    let mut blob = Blob { data: null_mut(), allocated: 0, size: 0, flags: [false; 2] };
    unsafe {
        blob_init(&mut blob);
        write(&mut blob);
        let bytes = std::slice::from_raw_parts(blob.data, blob.size).to_vec();
        blob_finish(&mut blob);
        bytes
    }
}

fn reader_of(bytes: &[u8]) -> BlobReader {
    let mut reader = BlobReader::uninit();
    unsafe { blob_reader_init(&mut reader, bytes.as_ptr(), bytes.len()) };
    reader
}

#[test]
fn a_tree_of_allocations_survives_moves_and_is_freed_whole() {
    static DESTROYED: AtomicU32 = AtomicU32::new(0);
    unsafe extern "C" fn free_again(block: Handle) {
        DESTROYED.fetch_add(1, Relaxed);
        unsafe { ralloc_free(block) };
    }

    with_context(|context| unsafe {
        let text = ralloc_strdup(context, c"kept".as_ptr());
        let children = [(); 3].map(|()| ralloc_context(text));
        children.iter().for_each(|&child| ralloc_set_destructor(child, free_again));
        let text = reralloc_size(context, text, 4096);
        assert_eq!((CStr::from_ptr(text.cast()), ralloc_parent(children[1])), (c"kept", text));

        ralloc_steal(context, children[1]);
        ralloc_steal(children[0], text);
        assert!(!nirlayout_take_error().is_null() && ralloc_parent(text) == context);
        ralloc_free(text);
        assert_eq!(DESTROYED.load(Relaxed), 2);
    });
    assert_eq!(DESTROYED.load(Relaxed), 3);
}

#[test]
fn threads_find_the_same_types_while_the_cache_grows() {
    let arrays = || unsafe {
        Vec::from_iter((1..80).map(|length| glsl_array_type(glsl_vec_type(3), length, 0)))
    };
    with_context(|_| unsafe {
        let other = std::thread::spawn(move || Vec::from_iter(arrays().iter().map(|ty| ty.addr())));
        let types = arrays();
        assert_eq!(Vec::from_iter(types.iter().map(|ty| ty.addr())), other.join().unwrap());
        assert_eq!(CStr::from_ptr(glsl_get_type_name(types[4])), c"vec3[5]");
        assert_eq!(glsl_get_std140_size(types[4], false), 80);
        let blob = written(|blob| encode_type_to_blob(blob, types[4]));
        assert_eq!(decode_type_from_blob(&mut reader_of(&blob)), types[4]);
    });
}

#[test]
fn a_declared_shader_is_cloned_with_its_variables() {
    let outputs = VariableMode::SHADER_OUT.bits();
    with_context(|context| unsafe {
        let shader = nir_shader_create(context, 0, null_mut(), null_mut());
        let variable = nir_variable_create(shader, outputs, glsl_vec_type(2), c"uv".as_ptr());
        nir_shader_add_variable(shader, nir_variable_clone(variable, shader));
        assert!(!nir_remove_dead_variables(shader, outputs, null_mut()));
        nir_sweep(shader);
        let clone = nir_shader_clone(context, shader);
        ralloc_free(shader);
        assert_eq!(nir_shader_index_vars(clone, outputs), 2);
    });
}

#[test]
fn a_restored_shader_gathers_and_links() {
    with_context(|context| unsafe {
        let [vertex, fragment] = ["cached.vert", "cached.frag"].map(|case| {
            let shader = read(context, case).1;
            let blob = written(|blob| nir_serialize(blob, shader, false));
            let restored = nir_deserialize(context, null_mut(), &mut reader_of(&blob));
            assert_eq!(written(|blob| nir_serialize(blob, restored, false)), blob);
            assert!(nir_deserialize(context, null_mut(), &mut reader_of(&blob[..99])).is_null());
            assert!(!nirlayout_take_error().is_null());
            restored
        });
        let (mut result, mut kept) = (null_mut(), 0);
        assert!(!nir_gather_xfb_info_with_varyings(vertex, context, &mut result).is_null());
        assert_eq!(nirlayout_validate_xfb(vertex, null_mut(), &mut result), 0);
        ralloc_free(result);
        assert!(nirlayout_assign_linked_locations(vertex, fragment, &mut kept));
        assert_eq!(kept, 6);
        assert!(nir_remove_dead_variables(vertex, VariableMode::UNIFORM.bits(), null_mut()));
        nir_remove_unused_varyings(vertex, fragment);
        nir_shader_gather_info(vertex, null_mut());
        nir_sweep(vertex);
    });
}

#[test]
fn rust_and_c_store_the_same_shader_as_the_same_bytes() {
    let types = TypeCache::new();
    let in_rust = |case: &str| {
        nirlayout::spirv::read(&types, &support::shader(&format!("cases/{case}")), None).unwrap()
    };
    let require_same = |rust: &Shader, c: Handle| {
        let blob = written(|blob| unsafe { nir_serialize(blob, c, false) });
        assert_eq!(rust.serialize(false).unwrap(), blob);
        assert_eq!(&Shader::deserialize(&types, &blob).unwrap(), rust);
    };
    with_context(|context| unsafe {
        // It has push constants and captures.
        let (mut vertex, c_vertex) = (in_rust("cached.vert"), read(context, "cached.vert").1);
        assert_ne!(vertex.num_uniforms, 0);
        require_same(&vertex, c_vertex);

        let (mut fragment, c_fragment) = (in_rust("cached.frag"), read(context, "cached.frag").1);
        assign_locations(&mut vertex, &mut fragment).unwrap();
        assert!(nirlayout_assign_linked_locations(c_vertex, c_fragment, null_mut()));
        require_same(&vertex, c_vertex);
        require_same(&fragment, c_fragment);

        let (mut listed, c_listed) = (in_rust("distances.vert"), read(context, "distances.vert").1);
        let list = opengl(&listed, &["gl_Position"], BufferMode::Interleaved, &Default::default());
        list.unwrap().apply(&mut listed);
        let names = [c"gl_Position".as_ptr()];
        assert!(
            !nirlayout_capture_varyings(c_listed, names.as_ptr(), 1, false, null_mut(), null_mut())
                .is_null()
        );
        require_same(&listed, c_listed);

        // Rust keeps what only C can set.
        nir_shader_index_vars(c_vertex, VariableMode::all().bits());
        let blob = written(|blob| nir_serialize(blob, c_vertex, false));
        assert_eq!(Shader::deserialize(&types, &blob).unwrap().serialize(false).unwrap(), blob);
    });
}

#[test]
fn reports_are_built_for_faulty_pipelines() {
    with_context(|context| unsafe {
        let [vertex, fragment] =
            ["link_scalar.vert", "link_scalar.frag"].map(|case| read(context, case));
        let mut report = null_mut();
        assert_eq!(nirlayout_match_stages(vertex.1, fragment.1, null_mut(), &mut report), 1);
        ralloc_free(report);
        let names = [c"missing".as_ptr()];
        assert!(
            nirlayout_capture_varyings(vertex.1, names.as_ptr(), 1, false, null_mut(), &mut report)
                .is_null()
        );
        ralloc_free(report);

        let stages = ["blur.frag", "shared_location.vert"].map(|case| read(context, case).0);
        assert!(!nirlayout_get_pipeline_layout(context, stages.as_ptr(), 2, null_mut()).is_null());
        let [old, new] = ["pointers_old.comp", "pointers_new.comp"].map(words);
        let changes = nirlayout_diff_spirv(
            context,
            old.as_ptr(),
            old.len(),
            new.as_ptr(),
            new.len(),
            null_mut(),
        );
        assert_ne!((*changes.cast::<Changes>()).count, 0);
    });
}
