//! Windows, with MinGW's C library or Microsoft's.

use core::cell::UnsafeCell;
use core::ffi::{c_int, c_uint, c_void};
use core::ptr::null_mut;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::SeqCst;

pub(super) use _aligned_free as free_aligned;

c_functions! {
    fn _aligned_malloc(usize, usize) -> *mut c_void;
    fn _aligned_free(*mut c_void);
    fn _write(c_int, *const c_void, c_uint) -> c_int;
}

#[link(name = "kernel32")]
unsafe extern "system" {
    fn AcquireSRWLockExclusive(lock: *mut *mut c_void);
    fn TryAcquireSRWLockExclusive(lock: *mut *mut c_void) -> u8;
    fn ReleaseSRWLockExclusive(lock: *mut *mut c_void);
    fn FlsAlloc(destructor: Option<unsafe extern "system" fn(*mut c_void)>) -> u32;
    fn FlsFree(index: u32) -> c_int;
    fn FlsGetValue(index: u32) -> *mut c_void;
    fn FlsSetValue(index: u32, value: *const c_void) -> c_int;
}

const FLS_OUT_OF_INDEXES: u32 = u32::MAX;

/// Allocates a block for `free_aligned`, or gives NULL.
pub(super) fn allocate_aligned(size: usize, alignment: usize) -> *mut c_void {
    // SAFETY: the call takes no pointer, and fails if it has no room.
    unsafe { _aligned_malloc(size, alignment) }
}

/// Writes to standard error in one call, so that the lines of two threads do not mix.
pub(crate) fn print_error(line: &str) {
    // SAFETY: `line` has at least that many readable bytes.
    unsafe { _write(2, line.as_ptr().cast(), line.len() as c_uint) };
}

/// An `SRWLOCK`.
pub(super) struct Lock(UnsafeCell<*mut c_void>);

impl Lock {
    pub(super) const fn new() -> Self {
        Self(UnsafeCell::new(null_mut()))
    }

    /// # Safety
    /// The lock never moves from now on.
    pub(super) unsafe fn acquire(&self) {
        // SAFETY: the lock started as `SRWLOCK_INIT`, and stays where it is.
        unsafe { AcquireSRWLockExclusive(self.0.get()) }
    }

    /// Fails if the lock is held.
    pub(super) fn try_acquire(&self) -> bool {
        // SAFETY: the lock started as `SRWLOCK_INIT`.
        unsafe { TryAcquireSRWLockExclusive(self.0.get()) != 0 }
    }

    /// # Safety
    /// This thread holds the lock.
    pub(super) unsafe fn release(&self) {
        // SAFETY: the caller holds the lock.
        unsafe { ReleaseSRWLockExclusive(self.0.get()) }
    }
}

/// A pointer for each thread, which starts as NULL. It is a fiber-local slot, because a
/// thread-local one has no destructor.
pub(super) struct ThreadKey(u32);

/// `FlsFree` runs the destructor on the values of all threads, which may still be reading them.
static IS_DELETING_KEY: AtomicBool = AtomicBool::new(false);

/// # Safety
/// `value` is NULL or from `malloc`.
unsafe extern "system" fn free_at_thread_exit(value: *mut c_void) {
    if !IS_DELETING_KEY.load(SeqCst) {
        // SAFETY: the value is from `malloc`, and its thread is ending.
        unsafe { super::free(value) }
    }
}

impl ThreadKey {
    /// If the key `owns` its values, a thread's value is given to `free` when the thread ends. The
    /// key must be dropped before the library is unloaded.
    pub(super) fn new(owns: bool) -> Option<Self> {
        // SAFETY: `set` takes only values that suit the destructor.
        let index = unsafe { FlsAlloc(owns.then_some(free_at_thread_exit)) };
        (index != FLS_OUT_OF_INDEXES).then(|| Self(index))
    }

    pub(super) fn get(&self) -> *mut c_void {
        // SAFETY: the slot exists until it is dropped.
        unsafe { FlsGetValue(self.0) }
    }

    /// Says whether there was room for the value.
    ///
    /// # Safety
    /// If the key owns its values, `value` is NULL or from `malloc`.
    pub(super) unsafe fn set(&self, value: *const c_void) -> bool {
        // SAFETY: the slot exists until it is dropped.
        unsafe { FlsSetValue(self.0, value) != 0 }
    }
}

impl Drop for ThreadKey {
    fn drop(&mut self) {
        IS_DELETING_KEY.store(true, SeqCst);
        // SAFETY: the slot exists, and is not used again.
        unsafe { FlsFree(self.0) };
        IS_DELETING_KEY.store(false, SeqCst);
    }
}

/// Exports the API from the DLL that this object goes into, unless it is the object that hides it.
/// Data is marked as data, or a program would take the address of a jump to it.
macro_rules! set_visibility {
    (@suffix function) => { "" };
    (@suffix data) => { ",DATA" };
    ($($kind:ident $name:ident)*) => {
        #[cfg(not(hidden_symbols))]
        core::arch::global_asm!(
            ".section .drectve,\"yn\"",
            $(concat!(
                ".ascii \" -export:",
                stringify!($name),
                $crate::util::sys::set_visibility!(@suffix $kind),
                "\""
            ),)*
            ".text"
        );
    };
}
pub(crate) use set_visibility;
