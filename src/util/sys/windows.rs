//! Windows, with MinGW's C library or Microsoft's.

use core::cell::UnsafeCell;
use core::ffi::{c_int, c_uint, c_void};
use core::ptr::null_mut;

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
    fn TlsAlloc() -> u32;
    fn TlsFree(index: u32) -> c_int;
    fn TlsGetValue(index: u32) -> *mut c_void;
    fn TlsSetValue(index: u32, value: *const c_void) -> c_int;
    safe fn GetCurrentThreadId() -> u32;
}

const TLS_OUT_OF_INDEXES: u32 = u32::MAX;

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

pub(super) fn thread_id() -> usize {
    GetCurrentThreadId() as usize
}

/// A pointer for each thread, which starts as NULL.
pub(super) struct ThreadKey(u32);

impl ThreadKey {
    pub(super) fn new() -> Option<Self> {
        // SAFETY: the call takes nothing, and fails if no slot is left.
        let index = unsafe { TlsAlloc() };
        (index != TLS_OUT_OF_INDEXES).then(|| Self(index))
    }

    pub(super) fn get(&self) -> *mut c_void {
        // SAFETY: the slot exists until it is dropped.
        unsafe { TlsGetValue(self.0) }
    }

    /// Says whether there was room for the value.
    pub(super) fn set(&self, value: *const c_void) -> bool {
        // SAFETY: the slot exists until it is dropped, and nothing follows the pointer.
        unsafe { TlsSetValue(self.0, value) != 0 }
    }
}

impl Drop for ThreadKey {
    fn drop(&mut self) {
        // SAFETY: the slot exists, and is not used again.
        unsafe { TlsFree(self.0) };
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
        // MinGW's linkers export every symbol from a DLL that names no exports of its own.
        #[cfg(all(hidden_symbols, target_env = "gnu"))]
        core::arch::global_asm!(
            ".section .drectve,\"yn\"",
            $(concat!(".ascii \" -exclude-symbols:", stringify!($name), "\""),)*
            ".text"
        );
    };
}
pub(crate) use set_visibility;
