//! A value that is worked out on first use. `std`'s `OnceLock` is not in the C library.

use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::util::Mutex;

/// Held while any value is stored, which takes no longer than copying it.
static STORING: Mutex<()> = Mutex::new(());

pub(super) struct Once<T> {
    is_set: AtomicBool,
    value: UnsafeCell<MaybeUninit<T>>,
}

impl<T: Copy> Once<T> {
    pub(super) const fn new() -> Self {
        Self { is_set: AtomicBool::new(false), value: UnsafeCell::new(MaybeUninit::uninit()) }
    }

    pub(super) fn get(&self) -> Option<&T> {
        // SAFETY: the flag is set after the value is written, and the value never changes again.
        self.is_set.load(Acquire).then(|| unsafe { (*self.value.get()).assume_init_ref() })
    }

    /// Of threads that race here, the first stores its value, and all are given that.
    pub(super) fn get_or_store(&self, value: &T) -> &T {
        let _guard = STORING.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        // SAFETY: nobody reads the value before the flag is set, and the lock keeps other writers
        // out. Afterwards it is initialised, and never changes.
        unsafe {
            if !self.is_set.load(Relaxed) {
                self.value.get().write(MaybeUninit::new(*value));
                self.is_set.store(true, Release);
            }
            (*self.value.get()).assume_init_ref()
        }
    }
}
