//! Each thread's latest message. `take` gives it once, and it lasts until the thread's next `set`.

#[cfg_attr(unix, path = "posix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod storage;

pub(crate) use storage::{set, take};
