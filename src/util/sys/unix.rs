//! POSIX systems: Linux, Android, the BSDs and macOS.

#![allow(non_camel_case_types, reason = "these are POSIX's names")]

use core::cell::UnsafeCell;
use core::ffi::{c_int, c_void};
use core::ptr::{null, null_mut};
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::{Acquire, Release};

pub(super) use super::free as free_aligned;

/// Room for any system's mutex.
type pthread_mutex_t = [u64; 16];
type pthread_mutexattr_t = c_void;
#[cfg(target_vendor = "apple")]
type pthread_key_t = core::ffi::c_ulong;
#[cfg(not(target_vendor = "apple"))]
type pthread_key_t = core::ffi::c_uint;

#[cfg(all(target_os = "linux", not(c_library)))]
static_assertions::const_assert!(
    size_of::<pthread_mutex_t>() >= size_of::<libc::pthread_mutex_t>()
);

c_functions! {
    fn posix_memalign(*mut *mut c_void, usize, usize) -> c_int;
    fn write(c_int, *const c_void, usize) -> isize;
    fn pthread_mutex_init(*mut pthread_mutex_t, *const pthread_mutexattr_t) -> c_int;
    fn pthread_mutex_lock(*mut pthread_mutex_t) -> c_int;
    fn pthread_mutex_trylock(*mut pthread_mutex_t) -> c_int;
    fn pthread_mutex_unlock(*mut pthread_mutex_t) -> c_int;
    fn pthread_key_create(*mut pthread_key_t, Option<unsafe extern "C" fn(*mut c_void)>) -> c_int;
    fn pthread_key_delete(pthread_key_t) -> c_int;
    fn pthread_getspecific(pthread_key_t) -> *mut c_void;
    fn pthread_setspecific(pthread_key_t, *const c_void) -> c_int;
}

/// Allocates a block for `free_aligned`, or gives NULL.
pub(super) fn allocate_aligned(size: usize, alignment: usize) -> *mut c_void {
    let mut block = null_mut();
    // SAFETY: `block` is writable, and an unsuitable alignment only makes the call fail.
    if unsafe { posix_memalign(&mut block, alignment, size) } == 0 { block } else { null_mut() }
}

/// Writes to standard error in one call, so that the lines of two threads do not mix.
pub(crate) fn print_error(line: &str) {
    // SAFETY: `line` has that many readable bytes.
    unsafe { write(2, line.as_ptr().cast(), line.len()) };
}

/// A mutex that is set up on first use, since `PTHREAD_MUTEX_INITIALIZER` differs between systems.
pub(super) struct Lock {
    state: AtomicU8,
    mutex: UnsafeCell<pthread_mutex_t>,
}

impl Lock {
    const NEW: u8 = 0;
    const STARTING: u8 = 1;
    const READY: u8 = 2;

    pub(super) const fn new() -> Self {
        Self { state: AtomicU8::new(Self::NEW), mutex: UnsafeCell::new([0; 16]) }
    }

    /// # Safety
    /// The lock never moves from now on.
    pub(super) unsafe fn acquire(&self) {
        while self.state.load(Acquire) != Self::READY {
            if self.state.compare_exchange(Self::NEW, Self::STARTING, Acquire, Acquire).is_ok() {
                // SAFETY: only the thread that left `NEW` gets here, and nobody has the lock yet.
                unsafe { pthread_mutex_init(self.mutex.get(), null()) };
                self.state.store(Self::READY, Release);
            }
            core::hint::spin_loop();
        }
        // SAFETY: the mutex is set up, and stays where it is.
        unsafe { pthread_mutex_lock(self.mutex.get()) };
    }

    /// Fails if the lock is held, and may fail if it has never been taken.
    pub(super) fn try_acquire(&self) -> bool {
        // SAFETY: the mutex is tried only once `acquire` has set it up, after which it stays put.
        self.state.load(Acquire) == Self::READY
            && unsafe { pthread_mutex_trylock(self.mutex.get()) } == 0
    }

    /// # Safety
    /// This thread holds the lock.
    pub(super) unsafe fn release(&self) {
        // SAFETY: the caller holds the lock.
        unsafe { pthread_mutex_unlock(self.mutex.get()) };
    }
}

unsafe extern "C" {
    /// Every system's `pthread_t` is a pointer, or a number as wide as one.
    #[link_name = "pthread_self"]
    pub(super) safe fn thread_id() -> usize;
}

/// A pointer for each thread, which starts as NULL.
pub(super) struct ThreadKey(pthread_key_t);

impl ThreadKey {
    pub(super) fn new() -> Option<Self> {
        let mut key = 0;
        // SAFETY: `key` is writable.
        (unsafe { pthread_key_create(&mut key, None) } == 0).then(|| Self(key))
    }

    pub(super) fn get(&self) -> *mut c_void {
        // SAFETY: the key exists until it is dropped.
        unsafe { pthread_getspecific(self.0) }
    }

    /// Says whether there was room for the value.
    pub(super) fn set(&self, value: *const c_void) -> bool {
        // SAFETY: the key exists until it is dropped, and nothing follows the pointer.
        unsafe { pthread_setspecific(self.0, value) == 0 }
    }
}

impl Drop for ThreadKey {
    fn drop(&mut self) {
        // SAFETY: the key exists, and is not used again.
        unsafe { pthread_key_delete(self.0) };
    }
}

/// Hides the API from the users of a driver, in the object that is built for that. Stable Rust has
/// no attribute for it, but passes directives to the assembler.
macro_rules! set_visibility {
    ($($kind:ident $name:ident)*) => {
        #[cfg(all(hidden_symbols, not(target_vendor = "apple")))]
        core::arch::global_asm!($(concat!(".hidden ", stringify!($name))),*);
        #[cfg(all(hidden_symbols, target_vendor = "apple"))]
        core::arch::global_asm!($(concat!(".private_extern _", stringify!($name))),*);
    };
}
pub(crate) use set_visibility;
