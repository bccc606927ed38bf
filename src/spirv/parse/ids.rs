//! A map from a module's ids to small numbers.
//!
//! Nearly every instruction uses one, so the reader's speed goal needs these calls inlined.

use alloc::vec::Vec;

use crate::OutOfMemory;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_filled, try_with_capacity};

const ABSENT: u32 = u32::MAX;

/// Compilers number their ids closely, so most are found in an array. Others are hashed.
pub(crate) struct IdMap {
    dense: Vec<u32>,
    sparse: Table<u32, u32>,
}

impl IdMap {
    pub(crate) fn new(dense_ids: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { dense: try_filled(dense_ids, ABSENT)?, sparse: Table::default() })
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> Option<usize> {
        let index = *self.dense.get(id as usize).or_else(|| self.get_sparse(id))?;
        (index != ABSENT).then_some(index as usize)
    }

    /// `index` counts things in the module, so it is below `ABSENT`.
    #[inline]
    pub(crate) fn set(&mut self, id: u32, index: usize) -> Result<(), OutOfMemory> {
        match self.dense.get_mut(id as usize) {
            Some(place) => *place = index as u32,
            None => self.set_sparse(id, index as u32)?,
        }
        Ok(())
    }

    #[cold]
    fn get_sparse(&self, id: u32) -> Option<&u32> {
        self.sparse.get(&id)
    }

    #[cold]
    fn set_sparse(&mut self, id: u32, index: u32) -> Result<(), OutOfMemory> {
        self.sparse.try_push((id, index))
    }
}

/// What a module defines of one kind, in order, and found by id.
pub(crate) struct ById<T> {
    indices: IdMap,
    pub(crate) all: Vec<T>,
}

impl<T> ById<T> {
    /// A small shader has about `usual` of them.
    pub(crate) fn new(dense_ids: usize, usual: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { indices: IdMap::new(dense_ids)?, all: try_with_capacity(usual)? })
    }

    #[inline]
    pub(crate) fn index(&self, id: u32) -> Option<usize> {
        self.indices.get(id)
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> Option<&T> {
        self.all.get(self.index(id)?)
    }

    /// An earlier definition of `id` keeps its place in `all`, but is no longer found.
    #[inline(always)]
    pub(crate) fn define(&mut self, id: u32, value: T) -> Result<(), OutOfMemory> {
        self.all.try_push(value)?;
        self.indices.set(id, self.all.len() - 1)
    }
}
