//! Each thread's latest message. `take` gives it once, and it lasts until the thread's next `set`.
//!
//! It uses no thread-local storage. A driver's comes out of a small surplus, or is allocated on first
//! use by a loader that aborts if it cannot. A key costs nothing until the first refusal, and can fail.
//!
//! The library owns the messages, so that unloading it frees them all. Nothing runs when a thread
//! ends, since that could race with unloading: the next thread with its id takes its room over.

use core::ffi::{CStr, c_char, c_void};
use core::ptr::{null, null_mut};
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use super::Mutex;
use super::family::{ThreadKey, thread_id};

const NO_ROOM: &CStr = c"out of memory";
const LOST: &CStr = c"a call was refused, but no thread-specific key was left for its message";
/// A longer message is cut.
const LONGEST: usize = 511;

struct Room {
    next: *mut Room,
    thread: usize,
    text: [u8; LONGEST + 1],
}

struct Messages {
    /// A list of blocks from `malloc`, with one for each thread that has had a message.
    rooms: *mut Room,
    /// What `take` gives next: the text in the thread's room, `NO_ROOM` or NULL.
    untaken: ThreadKey,
}

// SAFETY: it owns its rooms, and they are tied to no thread.
unsafe impl Send for Messages {}

/// The lock is held while the key is used, so that unloading cannot delete it meanwhile.
static MESSAGES: Mutex<Option<Messages>> = Mutex::new(None);
/// A message could not be tied to its thread, so it goes to the next thread that has none.
static IS_LOST: AtomicBool = AtomicBool::new(false);

fn with_messages<R>(action: impl FnOnce(&mut Option<Messages>) -> R) -> R {
    action(&mut MESSAGES.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}

impl Messages {
    fn new() -> Option<Self> {
        let messages = Self { rooms: null_mut(), untaken: ThreadKey::new()? };
        // A DLL or a dylib has no `.fini_array`, but runs its `atexit` functions when it is unloaded.
        #[cfg(any(windows, target_vendor = "apple"))]
        // SAFETY: `delete_messages` can run at any time.
        if unsafe { super::atexit(delete_messages) } != 0 {
            return None;
        }
        Some(messages)
    }

    /// The calling thread's room, or NULL if memory runs out.
    fn own_room(&mut self) -> *mut Room {
        let (thread, mut room) = (thread_id(), self.rooms);
        // SAFETY: the list links live rooms, and a new one has its link before it is listed.
        unsafe {
            while !room.is_null() && (*room).thread != thread {
                room = (*room).next;
            }
            if room.is_null() {
                room = super::malloc(size_of::<Room>()).cast();
                if !room.is_null() {
                    ((*room).next, (*room).thread, self.rooms) = (self.rooms, thread, room);
                }
            }
        }
        room
    }

    /// Says whether the thread will find a message.
    fn set(&mut self, message: &str) -> bool {
        let (room, length) = (self.own_room(), message.len().min(LONGEST));
        if room.is_null() {
            return self.untaken.set(NO_ROOM.as_ptr().cast());
        }
        // SAFETY: the room is live, and holds that many bytes and a NUL.
        let text: *const c_void = unsafe {
            let text = (&raw mut (*room).text).cast::<u8>();
            text.copy_from(message.as_ptr(), length);
            text.add(length).write(0);
            text.cast()
        };
        self.untaken.set(text)
    }

    fn take(&self) -> *const c_char {
        let text = self.untaken.get();
        self.untaken.set(null());
        text.cast()
    }
}

impl Drop for Messages {
    fn drop(&mut self) {
        while !self.rooms.is_null() {
            // SAFETY: each room is from `malloc`, and is listed once.
            unsafe {
                let next = (*self.rooms).next;
                super::free(core::mem::replace(&mut self.rooms, next).cast());
            }
        }
    }
}

/// A process has few keys, and may load a driver more often than that.
extern "C" fn delete_messages() {
    // A child of `fork` may find the lock taken for good, and must still be able to exit.
    if let Ok(mut messages) = MESSAGES.try_lock() {
        *messages = None;
    }
}

#[cfg(all(unix, not(target_vendor = "apple")))]
#[used]
#[unsafe(link_section = ".fini_array")]
static ON_UNLOAD: extern "C" fn() = delete_messages;

pub(crate) fn set(message: &str) {
    let is_kept = with_messages(|messages| {
        *messages = messages.take().or_else(Messages::new);
        messages.as_mut().is_some_and(|messages| messages.set(message))
    });
    IS_LOST.fetch_or(!is_kept, Relaxed);
}

pub(crate) fn take() -> *const c_char {
    let text = with_messages(|messages| messages.as_ref().map_or(null(), Messages::take));
    if text.is_null() && IS_LOST.swap(false, Relaxed) { LOST.as_ptr() } else { text }
}
