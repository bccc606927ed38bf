//! All that the library asks of the C library. It is declared here so that a driver's build needs no
//! crate for it; cargo's builds check each line against the `libc` crate.

#![allow(dead_code, reason = "each build uses a part")]

use core::ffi::{c_char, c_int, c_void};

/// A `FILE`.
#[allow(clippy::upper_case_acronyms, reason = "cbindgen writes this name into the headers")]
pub enum FILE {}

/// As aligned as anything that `malloc` gives.
#[cfg_attr(any(target_pointer_width = "64", target_arch = "x86"), repr(align(16)))]
#[cfg_attr(not(any(target_pointer_width = "64", target_arch = "x86")), repr(align(8)))]
pub(crate) struct MaxAlign;

/// Room for any system's `pthread_mutex_t`.
#[repr(C)]
pub(crate) struct PthreadMutex(pub(crate) [u64; 16]);

#[cfg(target_vendor = "apple")]
pub(crate) type PthreadKey = core::ffi::c_ulong;
#[cfg(not(target_vendor = "apple"))]
pub(crate) type PthreadKey = core::ffi::c_uint;

pub(crate) const STDERR_FILENO: c_int = 2;

/// Declares each function.
macro_rules! functions {
    ($(fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        unsafe extern "C" {
            $(pub(crate) fn $name($(_: $parameter),*) $(-> $result)?;)*
        }

        #[cfg(all(target_os = "linux", not(c_library)))]
        mod checks {
            use core::ffi::{c_char, c_int, c_void};

            use libc::{FILE, pthread_key_t as PthreadKey, pthread_mutex_t as PthreadMutex};
            use libc::pthread_mutexattr_t as MutexAttributes;
            use static_assertions::{assert_eq_size, const_assert};

            $(const _: unsafe extern "C" fn($($parameter),*) $(-> $result)? = libc::$name;)*
            assert_eq_size!(super::PthreadKey, PthreadKey);
            const_assert!(size_of::<super::PthreadMutex>() >= size_of::<PthreadMutex>());
            const_assert!(align_of::<super::MaxAlign>() >= align_of::<libc::max_align_t>());
        }
    };
}

type MutexAttributes = c_void;

functions! {
    fn malloc(usize) -> *mut c_void;
    fn realloc(*mut c_void, usize) -> *mut c_void;
    fn posix_memalign(*mut *mut c_void, usize, usize) -> c_int;
    fn free(*mut c_void);
    fn abort() -> !;
    fn strcmp(*const c_char, *const c_char) -> c_int;
    fn strnlen(*const c_char, usize) -> usize;
    fn getenv(*const c_char) -> *mut c_char;
    fn write(c_int, *const c_void, usize) -> isize;
    fn fwrite(*const c_void, usize, usize, *mut FILE) -> usize;
    fn pthread_mutex_init(*mut PthreadMutex, *const MutexAttributes) -> c_int;
    fn pthread_mutex_lock(*mut PthreadMutex) -> c_int;
    fn pthread_mutex_trylock(*mut PthreadMutex) -> c_int;
    fn pthread_mutex_unlock(*mut PthreadMutex) -> c_int;
    fn pthread_key_create(*mut PthreadKey, Option<unsafe extern "C" fn(*mut c_void)>) -> c_int;
    fn pthread_key_delete(PthreadKey) -> c_int;
    fn pthread_getspecific(PthreadKey) -> *mut c_void;
    fn pthread_setspecific(PthreadKey, *const c_void) -> c_int;
}

/// Writes to standard error in one call, so that the lines of two threads do not mix.
pub(crate) fn print_error(line: &str) {
    // SAFETY: `line` has that many readable bytes.
    unsafe { write(STDERR_FILENO, line.as_ptr().cast(), line.len()) };
}
