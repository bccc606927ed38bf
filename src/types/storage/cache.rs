//! The one cache of types, and references to it.

use std::ffi::c_char;
use std::ptr::{NonNull, null_mut};

use super::arena::Arena;
use super::interner::{Interner, State};
use super::node::{MAX_DEPTH, Node, TYPE_WEIGHT};
use super::sync::{AtomicPtr, Mutex};
use super::{RawType, Type};
use crate::layout::{Count, count};
use crate::types::TypeError;

static TYPES: Interner<Node> = Interner::new(AtomicPtr::new(null_mut()), Mutex::new(State::new()));

/// A reference to the process's cache of types, which C callers share.
///
/// Types borrow from it. Dropping the last reference frees them all.
#[derive(Debug)]
pub struct TypeCache(());

impl TypeCache {
    /// Takes a reference.
    pub fn new() -> Self {
        TYPES.acquire();
        Self(())
    }

    /// # Safety
    /// The last reference is not dropped during `'a`.
    #[inline]
    pub(crate) const unsafe fn held_elsewhere<'a>() -> &'a Self {
        static UNCOUNTED: TypeCache = TypeCache(());
        &UNCOUNTED
    }

    /// Drops a reference that was taken and forgotten.
    ///
    /// # Safety
    /// If it is the last, no type is used again.
    pub(crate) unsafe fn release() {
        // SAFETY: passed on from the caller.
        unsafe { TYPES.release() }
    }

    #[inline(always)]
    pub(super) fn intern<'a>(&'a self, key: impl Key<'a>) -> Result<Type<'a>, TypeError> {
        let hash = key.hash();
        self.find(&key, hash).map_or_else(|| self.insert(key, hash), Ok)
    }

    #[inline(always)]
    pub(super) fn find<'a>(&'a self, key: &impl Key<'a>, hash: u32) -> Option<Type<'a>> {
        // SAFETY: `self` holds the cache for `'a`.
        unsafe { Some(Type::from_node(TYPES.find(hash, |node| self.is_match(key, hash, node))?)) }
    }

    #[inline(always)]
    fn is_match<'a>(&'a self, key: &impl Key<'a>, hash: u32, node: NonNull<Node>) -> bool {
        // SAFETY: only nodes in the cache are probed, and `self` holds it for `'a`.
        unsafe { node.as_ref().hash == hash && key.matches(Type::from_node(node)) }
    }

    #[cold]
    #[inline(never)]
    fn insert<'a>(&'a self, key: impl Key<'a>, hash: u32) -> Result<Type<'a>, TypeError> {
        let matches = |node| self.is_match(&key, hash, node);
        let node = TYPES.insert(hash, &matches, &|arena| key.create(Builder { arena, hash }))?;
        // SAFETY: the node is in the cache, which `self` holds for `'a`.
        Ok(unsafe { Type::from_node(node) })
    }
}

impl Default for TypeCache {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for TypeCache {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl Drop for TypeCache {
    fn drop(&mut self) {
        // SAFETY: every type borrows from a reference, so none is left when the last one goes.
        unsafe { Self::release() }
    }
}

/// The description of a type that is not built in.
pub(super) trait Key<'a>: Copy {
    /// Covers everything that `matches` compares.
    fn hash(&self) -> u32;

    fn matches(&self, candidate: Type<'a>) -> bool;

    /// Runs under the cache's lock, so it interns nothing.
    fn create(&self, builder: Builder) -> Result<NonNull<Node>, TypeError>;
}

/// What a key makes its node with.
pub(super) struct Builder<'b> {
    pub(super) arena: &'b mut Arena,
    hash: u32,
}

impl Builder<'_> {
    /// Gives `raw` its name. `inner_weight` is that of everything in it.
    #[inline]
    pub(super) fn node(
        &mut self,
        raw: RawType,
        name: &[&[u8]],
        depth: u32,
        inner_weight: Count,
    ) -> Result<Node, TypeError> {
        if depth > MAX_DEPTH {
            return Err(TypeError::TooDeep);
        }
        let name_id = self.arena.store_text(name)?.cast::<c_char>().as_ptr();
        let own_weight = count(TYPE_WEIGHT) + name.iter().map(|piece| weigh(piece)).sum::<Count>();
        let raw = RawType { name_id, ..raw };
        Ok(Node { raw, hash: self.hash, depth, weight: own_weight + inner_weight })
    }

    pub(super) fn leaf(mut self, raw: RawType, name: &[u8]) -> Result<NonNull<Node>, TypeError> {
        let node = self.node(raw, &[name], 0, count(0u32))?;
        Ok(self.arena.store(node)?)
    }
}

pub(super) fn weigh(text: &[u8]) -> Count {
    count(u32::try_from(text.len()).unwrap_or(u32::MAX))
}
