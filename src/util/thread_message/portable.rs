//! The message in thread-local storage, for cargo's builds on systems that have no POSIX keys.

use alloc::ffi::CString;
use core::cell::RefCell;
use core::ffi::c_char;
use core::ptr::null;

use crate::util::fallible::try_concat;

std::thread_local! {
    /// The text, unless there was no room for it, and whether it is still to be taken.
    static MESSAGE: RefCell<(Option<CString>, bool)> = const { RefCell::new((None, false)) };
}

pub(crate) fn set(message: &str) {
    // A thread that is ending has nobody left to tell.
    let _ = MESSAGE.try_with(|kept| kept.replace((try_concat([message.as_bytes()]).ok(), true)));
}

pub(crate) fn take() -> *const c_char {
    let untaken = MESSAGE.try_with(|kept| {
        let (text, is_untaken) = &mut *kept.borrow_mut();
        core::mem::take(is_untaken).then(|| text.as_deref().unwrap_or(c"out of memory").as_ptr())
    });
    untaken.ok().flatten().unwrap_or(null())
}
