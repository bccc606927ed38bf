//! The one cache of types, and references to it.

use core::cell::Cell;
use core::ffi::c_char;
use core::ptr::{NonNull, null_mut};

use super::arena::Arena;
use super::interner::{Holder, Interner, State};
use super::node::{MAX_DEPTH, Node, TYPE_WEIGHT};
use super::sync::{AtomicPtr, Mutex};
use super::{RawType, Type};
use crate::layout::{Count, count, total};
use crate::types::TypeError;
use crate::util::padding::CValue;

static TYPES: Interner<Node> = Interner::new(AtomicPtr::new(null_mut()), Mutex::new(State::new()));

/// A reference to the process's cache of types, which C callers share.
///
/// Types borrow from it. They are all freed when neither Rust nor C has a reference left.
#[derive(Debug)]
pub struct TypeCache(());

impl TypeCache {
    /// Takes a reference.
    pub fn new() -> Self {
        TYPES.acquire(Holder::Rust);
        Self(())
    }

    /// Borrows the cache without taking a reference.
    ///
    /// # Safety
    /// The last reference is not dropped during `'a`.
    pub(crate) unsafe fn held_elsewhere<'a>() -> &'a Self {
        static UNCOUNTED: TypeCache = TypeCache(());
        &UNCOUNTED
    }

    #[cfg(mesa_assertions)]
    pub(crate) fn is_held_by_c() -> bool {
        TYPES.is_held_by(Holder::C)
    }

    pub(crate) fn acquire_for_c() {
        TYPES.acquire(Holder::C);
    }

    /// # Safety
    /// If this is the last reference that C holds, C uses none of its types again.
    pub(crate) unsafe fn release_for_c() {
        // SAFETY: the caller's condition is the interner's.
        unsafe { TYPES.release(Holder::C) }
    }

    /// Inlined, so that a key stays in registers. The goal for finding an array needs that.
    #[inline(always)]
    pub(super) fn intern<'a>(&'a self, key: impl Key<'a> + Copy) -> Result<Type<'a>, TypeError> {
        let hash = key.hash();
        match self.find(hash, |_| true) {
            Some(first) if key.matches(first) => Ok(first),
            // Lending `key` itself would force it into memory on the fast path too.
            _ => self.find_or_insert(&{ key }, hash),
        }
    }

    fn find<'a>(&'a self, hash: u32, matches: impl Fn(Type<'a>) -> bool) -> Option<Type<'a>> {
        // SAFETY: only nodes in the cache are probed, and `self` holds it for `'a`.
        unsafe {
            let node = TYPES.find(hash, |node| matches(Type::from_node(node)))?;
            Some(Type::from_node(node))
        }
    }

    /// The first type with a given quick hash is stored under it, and any others under their full
    /// hashes. So no family of similar structs makes a long chain of collisions.
    #[cold]
    #[inline(never)]
    fn find_or_insert<'a>(&'a self, key: &dyn Key<'a>, quick: u32) -> Result<Type<'a>, TypeError> {
        // SAFETY: only nodes in the cache are compared or given, and `self` holds it for `'a`.
        let view = |node| unsafe { Type::from_node(node) };
        let is_new = Cell::new(false);
        let insert_under = |hash, matches: &dyn Fn(NonNull<Node>) -> bool| {
            let create = |arena: &mut Arena| {
                let mut node = key.create(Builder { arena, hash })?;
                // SAFETY: the node is new, and nothing else refers to it yet.
                unsafe { node.as_mut() }.raw.clear_padding();
                is_new.set(true);
                Ok(node)
            };
            TYPES.insert(hash, matches, &create).map(view)
        };
        let first =
            self.find(quick, |_| true).map_or_else(|| insert_under(quick, &|_| true), Ok)?;
        if is_new.get() || key.matches(first) {
            return Ok(first);
        }
        let full = key.full_hash();
        let found = self.find(full, |candidate| key.matches(candidate));
        found.map_or_else(|| insert_under(full, &|node| key.matches(view(node))), Ok)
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
        unsafe { TYPES.release(Holder::Rust) }
    }
}

/// The description of a type that is not built in.
///
/// # Safety
/// A [`Type`] reads what lies behind its node by its base type. So `create` gives a node in the
/// builder's arena that is not marked as built in, and:
/// - an array starts an `ArrayNode`, and its `fields` is its element's type;
/// - a struct or block starts a `RecordNode`, and its `fields` is `length` named members in the arena;
/// - a function's `fields` is `length + 1` parameters in the arena.
pub(super) unsafe trait Key<'a> {
    /// A quick hash, which tells most types apart.
    fn hash(&self) -> u32;

    /// A hash of everything that `matches` compares.
    fn full_hash(&self) -> u32 {
        self.hash()
    }

    fn matches(&self, candidate: Type<'a>) -> bool;

    /// Runs under the cache's lock, so it interns nothing.
    fn create(&self, builder: Builder) -> Result<NonNull<Node>, TypeError>;
}

/// The arena and the hash that a key needs to create its node.
pub(super) struct Builder<'b> {
    pub(super) arena: &'b mut Arena,
    hash: u32,
}

impl Builder<'_> {
    /// Makes a node of `raw`, named by the joined pieces. `inner_weight` is that of its children.
    #[inline(never)]
    pub(super) fn node(
        &mut self,
        raw: RawType,
        name: &[&[u8]],
        depth: u32,
        inner_weight: Count,
    ) -> Result<Node, TypeError> {
        check_depth(depth)?;
        let name_id = self.arena.store_text(name)?.cast::<c_char>().as_ptr();
        let own_weight = count(TYPE_WEIGHT) + total(name.iter().map(|piece| weigh(piece)));
        let raw = RawType { name_id, ..raw };
        Ok(Node { raw, hash: self.hash, depth, weight: own_weight + inner_weight })
    }

    pub(super) fn leaf(mut self, raw: RawType, name: &[u8]) -> Result<NonNull<Node>, TypeError> {
        let node = self.node(raw, &[name], 0, count(0u32))?;
        Ok(self.arena.store(node)?)
    }
}

pub(super) fn check_depth(depth: u32) -> Result<(), TypeError> {
    if depth <= MAX_DEPTH { Ok(()) } else { Err(TypeError::TooDeep) }
}

pub(super) fn weigh(text: &[u8]) -> Count {
    count(u32::try_from(text.len()).unwrap_or(u32::MAX))
}
