//! The cache's own source, under the loom model checker: every interleaving that C11 allows.

#![allow(dead_code, reason = "the cache uses more of these files than the model does")]

extern crate alloc;

#[path = "../src/types/storage/arena.rs"]
mod arena;
#[path = "../src/types/storage/interner.rs"]
mod interner;
mod sync {
    pub use loom::sync::Mutex;
    pub use loom::sync::atomic::AtomicPtr;
}
/// The model has no padding to clear.
mod util {
    pub mod padding {
        pub trait CValue: Sized {
            /// # Safety
            /// `place` is aligned and writable.
            unsafe fn store(self, place: *mut Self) {
                // SAFETY: the caller gives an aligned, writable place.
                unsafe { place.write(self) }
            }
        }

        impl<T> CValue for T {}
    }
}

use std::ptr::{NonNull, null_mut};

use interner::{Entry, Holder, Interner, State};
use loom::cell::UnsafeCell;
use loom::sync::Arc;
use nirlayout::OutOfMemory;

/// loom fails the test if a read of the cell is not ordered after its write.
struct Number(UnsafeCell<u32>);

impl Entry for Number {
    /// So that the table grows within the model.
    const FIRST_CAPACITY: usize = 2;

    fn hash(&self) -> u32 {
        // SAFETY: a number is written once, before it is published.
        self.0.with(|value| unsafe { *value })
    }
}

/// The caller holds a reference.
fn intern(set: &Interner<Number>, value: u32) -> usize {
    // SAFETY: entries live while a reference is held.
    let matches = |entry: NonNull<Number>| unsafe { entry.as_ref() }.hash() == value;
    let create = |arena: &mut arena::Arena| arena.store(Number(UnsafeCell::new(value)));
    // SAFETY: the caller's reference outlasts the call.
    let entry = unsafe { set.find(value, matches) }
        .unwrap_or_else(|| set.insert(value, &matches, &create).unwrap());
    assert!(matches(entry));
    entry.as_ptr() as usize
}

fn release(set: &Interner<Number>) {
    // SAFETY: no thread uses an entry after it has dropped its reference.
    unsafe { set.release(Holder::Rust) }
}

fn new_set() -> Arc<Interner<Number>> {
    Arc::new(Interner::new(sync::AtomicPtr::new(null_mut()), sync::Mutex::new(State::new())))
}

#[test]
fn racing_threads_agree_while_the_table_grows() {
    loom::model(|| {
        let set = new_set();
        set.acquire(Holder::Rust);
        let other = Arc::clone(&set);
        let other = loom::thread::spawn(move || [intern(&other, 2), intern(&other, 4)]);
        let [four, two] = [intern(&set, 4), intern(&set, 2)];
        assert_eq!(other.join().unwrap(), [two, four]);
        release(&set);
    });
}

#[test]
fn the_last_release_races_with_a_first_acquire() {
    let visit = |set: &Interner<Number>| {
        set.acquire(Holder::Rust);
        assert_eq!(intern(set, 1), intern(set, 1));
        release(set);
    };
    loom::model(move || {
        let set = new_set();
        let other = Arc::clone(&set);
        let other = loom::thread::spawn(move || visit(&other));
        visit(&set);
        other.join().unwrap();
    });
}
