//! What reading may ask of memory and of the stack, and what may follow a module's end.

#![cfg(all(feature = "spirv", feature = "c-api"))]

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use nirlayout::spirv::{Error, entry_points, read};
use nirlayout::types::TypeCache;
use nirlayout::xfb::{Limits, gather, validate};
use spirv::Decoration::{Location, Offset, XfbBuffer, XfbStride};
use support::module::Module;

static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every request goes to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's layout is not empty.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the block came from `alloc`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The cache and the count of bytes belong to the whole process.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Far more than the test harness takes meanwhile, and far less than the types in question.
const NOISE: usize = 200_000;

fn nested(is_output: bool, depth: u32, wrap: impl Fn(&mut Module, u32) -> u32) -> Vec<u8> {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let named = module.structure(&[(float, &[])]);
    module.name(named, &[b'S'; 100_000]);
    let ty = (1..depth).fold(named, |ty, _| wrap(&mut module, ty));
    if is_output {
        module.output(ty, &[(Location, 0), (XfbBuffer, 0), (XfbStride, 4), (Offset, 0)]);
    }
    module.finish()
}

#[test]
fn a_module_that_is_refused_or_needs_no_type_leaves_none_in_the_cache() {
    let (_turn, types) = (alone(), TypeCache::new());
    let in_array = |module: &mut Module, ty| module.array(ty, 1);
    let in_struct = |module: &mut Module, ty| module.structure(&[(ty, &[])]);
    let cases = [
        (nested(true, 1000, in_array), false),
        (nested(true, 1025, in_struct), false),
        (nested(false, 1000, in_array), true),
    ];
    for (module, is_read) in cases {
        let before = LIVE_BYTES.load(Relaxed);
        assert_eq!(read(&types, &module, None).is_ok(), is_read);
        assert!(LIVE_BYTES.load(Relaxed) < before + NOISE);
    }
}

#[test]
fn listing_entry_points_leaves_the_cache_alone() {
    unsafe extern "C" {
        fn glsl_subroutine_type(name: *const u8) -> *const c_void;
    }
    let _turn = alone();
    let name = [vec![b'n'; 10 * NOISE], vec![0]].concat();
    // SAFETY: the name is terminated. C may make a type while nobody holds a reference.
    unsafe { glsl_subroutine_type(name.as_ptr()) };
    let with_type = LIVE_BYTES.load(Relaxed);
    assert_eq!(entry_points(&Module::default().finish()).unwrap().len(), 1);
    assert!(LIVE_BYTES.load(Relaxed) + NOISE > with_type);
}

#[test]
fn deep_types_need_little_stack() {
    let _turn = alone();
    for (depth, kilobytes) in [(1000, 224), (255, 128), (1000, 128)] {
        let module = nested(true, depth, |module, ty| module.structure(&[(ty, &[])]));
        let job = move || {
            let types = TypeCache::new();
            let shader = read(&types, &module, None).unwrap();
            assert_eq!(gather(&shader).unwrap().unwrap().outputs().len(), 1);
            assert_eq!(validate(&shader, &Limits::default()).unwrap().len(), 0);
        };
        std::thread::Builder::new().stack_size(kilobytes << 10).spawn(job).unwrap().join().unwrap();
    }
}

#[test]
fn padding_after_a_module_changes_nothing() {
    let (_turn, types) = (alone(), TypeCache::new());
    let clean = support::shader("stage_streams.geom");
    let swapped: Vec<_> = clean.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    let describe = |module: &[u8]| read(&types, module, None).map(|shader| format!("{shader:?}"));
    let paddings: [&[u8]; 6] = [b"\n", b"\r\n", b"\r\n\r\n", &[0], &[0; 4096], b"\0\0\0\0\n"];
    for (module, padding) in
        [&clean, &swapped].into_iter().flat_map(|module| paddings.map(|padding| (module, padding)))
    {
        assert!(describe(&[module, padding].concat()) == describe(&clean), "{:?}", &padding[..1]);
    }
    assert!(matches!(describe(&[&clean[..], b"x"].concat()), Err(Error::CutShort { .. })));
    assert!(matches!(
        describe(&[&clean[..], &[0; 4], b"more"].concat()),
        Err(Error::Malformed { .. })
    ));
    for end in 20..clean.len() {
        assert!(describe(&clean[..end]).is_err(), "cut at {end}");
    }
}
