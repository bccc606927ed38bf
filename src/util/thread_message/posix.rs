//! The message under a POSIX key, with no thread-local storage.
//!
//! A driver's thread-local block comes out of a small surplus, or is allocated on first use by a
//! loader that aborts if it cannot. POSIX keys cost nothing until the first refusal, and can fail.

use core::ffi::{CStr, c_char, c_void};
use core::ptr::{null, null_mut};
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use crate::util::Mutex;
use crate::util::sys::{self, PthreadKey};

const NO_ROOM: &CStr = c"out of memory";
const LOST: &CStr = c"a call was refused, but no thread-specific key was left for its message";

struct Keys {
    /// The thread's copy of its message. Its destructor is `free`, which outlives a `dlclose`.
    copy: PthreadKey,
    /// What `take` gives next: that copy, `NO_ROOM` or NULL.
    untaken: PthreadKey,
}

/// The lock is held while a key is used, so that unloading cannot delete it meanwhile.
static KEYS: Mutex<Option<Keys>> = Mutex::new(None);
/// A message could not be tied to its thread, so it goes to the next thread that has none.
static IS_LOST: AtomicBool = AtomicBool::new(false);

fn with_keys<R>(action: impl FnOnce(&mut Option<Keys>) -> R) -> R {
    action(&mut KEYS.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}

impl Keys {
    fn new() -> Option<Self> {
        let (mut copy, mut untaken) = (0, 0);
        // SAFETY: `copy` holds only blocks from `malloc`, and is deleted only if it was made.
        unsafe {
            if sys::pthread_key_create(&mut copy, Some(sys::free)) != 0 {
                return None;
            }
            if sys::pthread_key_create(&mut untaken, None) != 0 {
                sys::pthread_key_delete(copy);
                return None;
            }
        }
        Some(Self { copy, untaken })
    }

    /// Says whether the thread will find a message.
    fn set(&self, message: &str) -> bool {
        // SAFETY: both keys exist. The new block has room for the message and a NUL, and the earlier
        // one is freed only once the key has let go of it.
        unsafe {
            let earlier = sys::pthread_getspecific(self.copy);
            let copy = sys::malloc(message.len() + 1).cast::<u8>();
            let is_kept = !copy.is_null() && sys::pthread_setspecific(self.copy, copy.cast()) == 0;
            if is_kept {
                copy.copy_from_nonoverlapping(message.as_ptr(), message.len());
                copy.add(message.len()).write(0);
            }
            sys::free(if is_kept { earlier } else { copy.cast() });
            let text: *const c_void = if is_kept { copy.cast() } else { NO_ROOM.as_ptr().cast() };
            sys::pthread_setspecific(self.untaken, text) == 0
        }
    }

    fn take(&self) -> *const c_char {
        // SAFETY: the key exists.
        unsafe {
            let text = sys::pthread_getspecific(self.untaken);
            sys::pthread_setspecific(self.untaken, null_mut());
            text.cast()
        }
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        // SAFETY: both keys exist, and this thread's copy is NULL or from `malloc`.
        unsafe {
            sys::free(sys::pthread_getspecific(self.copy));
            sys::pthread_key_delete(self.copy);
            sys::pthread_key_delete(self.untaken);
        }
    }
}

/// A process has about a thousand keys, and may load a driver more often than that.
#[used]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".fini_array"))]
static ON_UNLOAD: extern "C" fn() = {
    extern "C" fn delete_keys() {
        // A child of `fork` may find the lock taken for good, and must still be able to exit.
        if let Ok(mut keys) = KEYS.try_lock() {
            *keys = None;
        }
    }
    delete_keys
};

pub(crate) fn set(message: &str) {
    let is_kept = with_keys(|keys| {
        *keys = keys.take().or_else(Keys::new);
        keys.as_ref().is_some_and(|keys| keys.set(message))
    });
    IS_LOST.fetch_or(!is_kept, Relaxed);
}

pub(crate) fn take() -> *const c_char {
    let text = with_keys(|keys| keys.as_ref().map_or(null(), Keys::take));
    if text.is_null() && IS_LOST.swap(false, Relaxed) { LOST.as_ptr() } else { text }
}
