//! Maps from a module's ids.
//!
//! Nearly every instruction uses one, so the reader's speed goal needs these calls inlined.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use crate::OutOfMemory;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_filled, try_with_capacity};

/// An empty list with room for 1 KB. Most modules need no more, and allocators are several times
/// slower to give a larger block.
pub(crate) fn small_list<T>() -> Result<Vec<T>, OutOfMemory> {
    try_with_capacity(1024 / size_of::<T>())
}

/// Compilers number their ids closely, so most are found in an array. Others are hashed.
pub(crate) struct IdMap<T> {
    dense: Vec<Option<T>>,
    sparse: Table<u32, T>,
}

impl<T: Copy> IdMap<T> {
    pub(crate) fn new(dense_ids: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { dense: try_filled(dense_ids, None)?, sparse: Table::default() })
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> Option<T> {
        self.dense.get(id as usize).map_or_else(|| self.get_sparse(id), |&found| found)
    }

    #[inline]
    pub(crate) fn set(&mut self, id: u32, value: T) -> Result<(), OutOfMemory> {
        match self.dense.get_mut(id as usize) {
            Some(place) => *place = Some(value),
            None => self.set_sparse(id, value)?,
        }
        Ok(())
    }

    #[cold]
    fn get_sparse(&self, id: u32) -> Option<T> {
        self.sparse.get(&id).copied()
    }

    #[cold]
    fn set_sparse(&mut self, id: u32, value: T) -> Result<(), OutOfMemory> {
        self.sparse.try_push((id, value))
    }
}

/// An index into a list of things in a module. It takes four bytes, also as an `Option`.
#[derive(Clone, Copy)]
pub(crate) struct Index(NonZeroU32);

impl Index {
    /// Adds `item` to the end of `list`.
    #[inline(always)]
    pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<Self, OutOfMemory> {
        list.try_push(item)?;
        u32::try_from(list.len()).ok().and_then(NonZeroU32::new).map(Self).ok_or(OutOfMemory)
    }

    #[inline]
    pub(crate) fn get(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What a module defines of one kind, in order, and found by id.
pub(crate) struct ById<T> {
    indices: IdMap<Index>,
    pub(crate) all: Vec<T>,
}

impl<T> ById<T> {
    /// `all` is empty, with the room to start from.
    pub(crate) fn new(dense_ids: usize, all: Vec<T>) -> Result<Self, OutOfMemory> {
        Ok(Self { indices: IdMap::new(dense_ids)?, all })
    }

    #[inline]
    pub(crate) fn index(&self, id: u32) -> Option<usize> {
        self.indices.get(id).map(Index::get)
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> Option<&T> {
        self.all.get(self.index(id)?)
    }

    /// An earlier definition of `id` keeps its place in `all`, but is no longer found.
    #[inline(always)]
    pub(crate) fn define(&mut self, id: u32, value: T) -> Result<(), OutOfMemory> {
        self.indices.set(id, Index::push(&mut self.all, value)?)
    }
}
