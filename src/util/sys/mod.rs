//! Everything that depends on the operating system.
//!
//! `unix.rs` and `windows.rs` each give the same few items: aligned allocation, a lock, a value for
//! each thread, standard error and symbol visibility. The other files build on those.

#![cfg_attr(
    not(in_mesa),
    allow(dead_code, unused_imports, unused_macros, reason = "each build uses a part")
)]

use core::ffi::{c_char, c_int, c_void};

/// Declares functions of the C library, so that a driver's build needs no crate for them. Cargo's
/// builds compare each signature with the `libc` crate's.
macro_rules! c_functions {
    ($($(#[$condition:meta])? fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        unsafe extern "C" {
            $($(#[$condition])? pub(crate) fn $name($(_: $parameter),*) $(-> $result)?;)*
        }

        #[cfg(all(target_os = "linux", not(c_library)))]
        const _: () = {
            use libc::{FILE, pthread_mutex_t, pthread_mutexattr_t};
            $($(#[$condition])? const _: unsafe extern "C" fn($($parameter),*) $(-> $result)? = libc::$name;)*
        };
    };
}

#[cfg_attr(not(windows), path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;
#[cfg(c_library)]
mod mutex;
#[cfg(c_library)]
mod runtime;
#[cfg(any(standalone, in_mesa))]
pub(crate) mod thread_message;

pub(crate) use family::{print_error, set_visibility};
#[cfg(c_library)]
pub(crate) use mutex::Mutex;
#[cfg(not(c_library))]
pub(crate) use std::sync::Mutex;

/// A `FILE`.
#[allow(clippy::upper_case_acronyms, reason = "cbindgen writes this name into the headers")]
pub enum FILE {}

/// As aligned as anything that `malloc` gives.
#[cfg(not(in_mesa))]
#[cfg_attr(any(target_pointer_width = "64", target_arch = "x86"), repr(align(16)))]
#[cfg_attr(not(any(target_pointer_width = "64", target_arch = "x86")), repr(align(8)))]
pub(crate) struct MaxAlign;

#[cfg(all(target_os = "linux", not(c_library)))]
static_assertions::const_assert!(align_of::<MaxAlign>() >= align_of::<libc::max_align_t>());

c_functions! {
    fn malloc(usize) -> *mut c_void;
    fn realloc(*mut c_void, usize) -> *mut c_void;
    fn free(*mut c_void);
    fn abort() -> !;
    #[cfg(any(windows, target_vendor = "apple"))]
    fn atexit(extern "C" fn()) -> c_int;
    fn memchr(*const c_void, c_int, usize) -> *mut c_void;
    fn strcmp(*const c_char, *const c_char) -> c_int;
    #[cfg(not(in_mesa))]
    fn strnlen(*const c_char, usize) -> usize;
    fn getenv(*const c_char) -> *mut c_char;
    fn fwrite(*const c_void, usize, usize, *mut FILE) -> usize;
}
