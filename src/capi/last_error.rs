//! How C learns the cause of a refusal.

use core::ffi::c_char;

/// Returns the message of the calling thread's latest refusal once, and then NULL.
///
/// The library owns the text, which lasts until that thread's next refusal. A call that succeeds
/// does not clear it.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_take_error() -> *const c_char {
    crate::util::thread_message::take()
}
