//! How C learns why a call failed.

use core::ffi::c_char;

/// Returns the message of the calling thread's latest failed call, or NULL if it was already taken.
/// The library owns the text, which lasts until that thread's next failure. A call that succeeds
/// does not clear it.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_take_error() -> *const c_char {
    crate::util::thread_message::take()
}
