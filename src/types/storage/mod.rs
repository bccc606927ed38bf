//! Where types live. All the `unsafe` that types need is here.
//!
//! A [`Type`] points at a built-in or at a node in the cache's arena. Its lifetime is that of a
//! reference to the cache, and the arena is freed only when no reference is left.

mod arena;
pub(crate) mod builtin;
mod cache;
mod interner;
#[cfg(standalone)]
mod kept;
mod keys;
mod node;
mod raw;
mod record_key;

/// The model checker builds `interner.rs` with its own versions of these.
mod sync {
    pub(super) use crate::util::Mutex;
    pub(super) use core::sync::atomic::AtomicPtr;
}

pub use cache::TypeCache;
#[cfg(not(in_mesa))]
pub(super) use keys::FunctionKey;
pub(super) use keys::{ArrayKey, CooperativeMatrixKey, ExplicitKey, SubroutineKey};
pub use node::{MAX_DEPTH, Type};
pub(crate) use node::{MemberType, Memo, TypePtr};
pub(crate) use raw::{RawType, ZEROED_FIELD};
pub(super) use record_key::RecordKey;
