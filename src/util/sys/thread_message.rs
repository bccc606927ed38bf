//! Each thread's latest message. `take` gives it once, and it lasts until the thread's next `set`.
//!
//! It uses no thread-local storage. A driver's comes out of a small surplus, or is allocated on first
//! use by a loader that aborts if it cannot. Keys cost nothing until the first refusal, and can fail.

use core::ffi::{CStr, c_char, c_void};
use core::ptr::null;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use super::Mutex;
use super::family::ThreadKey;

const NO_ROOM: &CStr = c"out of memory";
const LOST: &CStr = c"a call was refused, but no thread-specific key was left for its message";

struct Keys {
    /// Owns the thread's copy of its message.
    copy: ThreadKey,
    /// What `take` gives next: that copy, `NO_ROOM` or NULL.
    untaken: ThreadKey,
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
        let keys = Self { copy: ThreadKey::new(true)?, untaken: ThreadKey::new(false)? };
        // A DLL or a dylib has no `.fini_array`, but runs its `atexit` functions when it is unloaded.
        #[cfg(any(windows, target_vendor = "apple"))]
        // SAFETY: `delete_keys` can run at any time.
        if unsafe { super::atexit(delete_keys) } != 0 {
            return None;
        }
        Some(keys)
    }

    /// Says whether the thread will find a message.
    fn set(&self, message: &str) -> bool {
        // SAFETY: the new block is from `malloc` and has room for the message and a NUL. The earlier
        // one is freed only once the key has let go of it.
        unsafe {
            let earlier = self.copy.get();
            let copy = super::malloc(message.len() + 1).cast::<u8>();
            let is_kept = !copy.is_null() && self.copy.set(copy.cast());
            if is_kept {
                copy.copy_from_nonoverlapping(message.as_ptr(), message.len());
                copy.add(message.len()).write(0);
            }
            super::free(if is_kept { earlier } else { copy.cast() });
            let text: *const c_void = if is_kept { copy.cast() } else { NO_ROOM.as_ptr().cast() };
            self.untaken.set(text)
        }
    }

    fn take(&self) -> *const c_char {
        let text = self.untaken.get();
        // SAFETY: any key takes NULL.
        unsafe { self.untaken.set(null()) };
        text.cast()
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        // SAFETY: this thread's copy is NULL or from `malloc`, and deleting a key frees nothing.
        unsafe { super::free(self.copy.get()) }
    }
}

/// A process has few keys, and may load a driver more often than that.
extern "C" fn delete_keys() {
    // A child of `fork` may find the lock taken for good, and must still be able to exit.
    if let Ok(mut keys) = KEYS.try_lock() {
        *keys = None;
    }
}

#[cfg(all(unix, not(target_vendor = "apple")))]
#[used]
#[unsafe(link_section = ".fini_array")]
static ON_UNLOAD: extern "C" fn() = delete_keys;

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
