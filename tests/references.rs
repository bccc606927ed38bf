//! C and Rust share the cache, and neither frees the other's types.
//!
//! There is one test, since a second would hold references while this one counts them.

#![cfg(standalone)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use nirlayout::types::{BaseType, Field, MAX_DEPTH, TypeCache, TypeError};

unsafe extern "C" {
    safe fn glsl_type_singleton_init_or_ref();
    fn glsl_type_singleton_decref();
    safe fn glsl_vec4_type() -> *const c_void;
    fn glsl_array_type(element: *const c_void, length: u32, stride: u32) -> *const c_void;
}

/// The bytes in blocks as large as the cache's chunks. The test harness makes none.
static HELD: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn counted(layout: Layout) -> usize {
    if layout.size() >= 16 << 10 { layout.size() } else { 0 }
}

// SAFETY: each call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.fetch_add(counted(layout), Relaxed);
        // SAFETY: the caller gives a layout that is not empty.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(counted(layout), Relaxed);
        // SAFETY: the caller gives a block that `alloc` made with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

fn has_types() -> bool {
    HELD.load(Relaxed) != 0
}

fn decref() {
    // SAFETY: no step uses a pointer after dropping the reference that kept it.
    unsafe { glsl_type_singleton_decref() }
}

fn array_from_c() -> *const c_void {
    // SAFETY: the element is a built-in type.
    unsafe { glsl_array_type(glsl_vec4_type(), 7, 0) }
}

fn a_decref_too_many_frees_nothing_that_rust_borrows() {
    let types = TypeCache::new();
    let array = types.scalar(BaseType::Float).unwrap().array(3).unwrap();
    glsl_type_singleton_init_or_ref();
    decref();
    decref();
    assert!(has_types());
    assert_eq!(array.name(), c"float[3]");
}

fn what_c_made_with_no_reference_outlives_one_from_rust() {
    let array = array_from_c();
    drop(TypeCache::new());
    assert!(has_types());
    glsl_type_singleton_init_or_ref();
    assert_eq!(array_from_c(), array);
    decref();
}

fn a_view_outlives_the_reference_from_c() {
    glsl_type_singleton_init_or_ref();
    let types = TypeCache::new();
    // SAFETY: the type is from this library, and C's reference is still held.
    let array = unsafe { types.view(array_from_c()) }.unwrap();
    decref();
    assert_eq!(types.vector(BaseType::Float, 4).unwrap().array(7), Ok(array));
}

fn a_struct_that_is_too_deep_keeps_no_memory() {
    let types = TypeCache::new();
    let float = types.scalar(BaseType::Float).unwrap();
    let deepest = (0..MAX_DEPTH).fold(float, |ty, _| ty.array(1).unwrap());
    let fields = [Field::new(deepest, c"a"); 100];
    let refuse = || assert_eq!(types.structure(c"S", &fields), Err(TypeError::TooDeep));
    // The cache's table is full here, and grows once for whichever type comes next.
    refuse();
    let before = HELD.load(Relaxed);
    (0..100).for_each(|_| refuse());
    assert_eq!(HELD.load(Relaxed), before);
}

#[test]
fn types_live_exactly_as_long_as_someone_needs_them() {
    for step in [
        a_decref_too_many_frees_nothing_that_rust_borrows,
        what_c_made_with_no_reference_outlives_one_from_rust,
        a_view_outlives_the_reference_from_c,
        a_struct_that_is_too_deep_keeps_no_memory,
    ] {
        step();
        assert!(!has_types());
    }
}
