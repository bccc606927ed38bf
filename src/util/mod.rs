//! Plumbing: C strings, text and growth that cannot abort, and `ralloc` and `blob`.

#[cfg(feature = "spirv")]
pub(crate) mod arena;
#[cfg(any(standalone, in_mesa))]
pub(crate) mod blob;
#[cfg(not(in_mesa))]
mod budget;
pub(crate) mod fallible;
pub(crate) mod hash;
#[cfg(not(in_mesa))]
pub(crate) mod mirror;
mod name;
pub(crate) mod padding;
#[cfg(standalone)]
pub(crate) mod ralloc;
#[cfg(not(in_mesa))]
mod short_vec;
pub(crate) mod sys;
mod table;
mod text;
#[cfg(any(standalone, in_mesa))]
pub(crate) use sys::thread_message;

/// Inside Mesa, results live in the host's allocator.
#[cfg(in_mesa)]
pub(crate) mod ralloc {
    use core::ffi::c_void;

    unsafe extern "C" {
        #[link_name = "rzalloc_size"]
        pub(crate) fn allocate_zeroed(parent: *const c_void, size: usize) -> *mut c_void;
        #[link_name = "ralloc_free"]
        pub(crate) fn free(block: *mut c_void);
    }
}

#[cfg(not(in_mesa))]
pub use budget::{Budget, OverBudget};
pub use fallible::OutOfMemory;
pub(crate) use name::{Name, NamePtr};
#[cfg(not(in_mesa))]
pub(crate) use short_vec::ShortVec;
pub use text::Escaped;
#[cfg(not(in_mesa))]
pub use text::{Brief, Shortened};
pub(crate) use text::{Label, Plain, Text};
#[cfg(not(in_mesa))]
pub(crate) use text::{cut, display};
pub(crate) use {sys::Mutex, table::Table};
