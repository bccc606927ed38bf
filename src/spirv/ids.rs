//! A map from a module's ids to small numbers.

use alloc::vec::Vec;

use crate::OutOfMemory;
use crate::util::Table;
use crate::util::fallible::TryPush;

const ABSENT: u32 = u32::MAX;

/// Compilers number their ids closely, so most are found in an array. Others are hashed.
pub(super) struct IdMap {
    dense: Vec<u32>,
    sparse: Table<u32, u32>,
}

impl IdMap {
    pub(super) fn new(dense_ids: usize) -> Result<Self, OutOfMemory> {
        let mut dense = Vec::new();
        dense.try_reserve_exact(dense_ids)?;
        dense.resize(dense_ids, ABSENT);
        Ok(Self { dense, sparse: Table::default() })
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> Option<usize> {
        let found = self.dense.get(id as usize).or_else(|| self.sparse.get(&id));
        found.filter(|&&index| index != ABSENT).map(|&index| index as usize)
    }

    #[inline]
    pub(super) fn set(&mut self, id: u32, index: usize) -> Result<(), OutOfMemory> {
        let index = u32::try_from(index).or(Err(OutOfMemory))?;
        match self.dense.get_mut(id as usize) {
            Some(place) => *place = index,
            None => self.sparse.try_push((id, index))?,
        }
        Ok(())
    }
}

/// What a module defines of one kind, in order, and found by id.
pub(super) struct ById<T> {
    indices: IdMap,
    pub(super) all: Vec<T>,
}

impl<T> ById<T> {
    pub(super) fn new(dense_ids: usize) -> Result<Self, OutOfMemory> {
        let mut all = Vec::new();
        // Enough that a small shader never grows it.
        all.try_reserve(dense_ids.min(32))?;
        Ok(Self { indices: IdMap::new(dense_ids)?, all })
    }

    #[inline]
    pub(super) fn index(&self, id: u32) -> Option<usize> {
        self.indices.get(id)
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> Option<&T> {
        self.all.get(self.index(id)?)
    }

    /// An earlier definition of `id` keeps its place in `all`, but is no longer found.
    #[inline]
    pub(super) fn define(&mut self, id: u32, value: T) -> Result<(), OutOfMemory> {
        self.all.try_push(value)?;
        self.indices.set(id, self.all.len() - 1)
    }
}
