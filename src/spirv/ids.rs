//! A map from a module's ids to small numbers.

use crate::OutOfMemory;
use crate::util::Table;
use crate::util::fallible::TryPush;
use crate::util::scratch::{List, Scratch};

const ABSENT: u32 = u32::MAX;

/// Compilers number their ids closely, so most are found in an array. Others are hashed.
pub(super) struct IdMap<'m> {
    dense: List<'m, u32>,
    sparse: Table<u32, u32>,
}

impl<'m> IdMap<'m> {
    pub(super) fn new(scratch: &Scratch<'m>, dense_ids: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { dense: scratch.filled(dense_ids, ABSENT)?, sparse: Table::default() })
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> Option<usize> {
        let index = self.dense.get(id as usize).map_or_else(|| self.get_sparse(id), |&index| index);
        (index != ABSENT).then_some(index as usize)
    }

    /// `index` counts things in the module, so it is below `ABSENT`.
    #[inline]
    pub(super) fn set(&mut self, id: u32, index: usize) -> Result<(), OutOfMemory> {
        match self.dense.get_mut(id as usize) {
            Some(place) => *place = index as u32,
            None => self.set_sparse(id, index as u32)?,
        }
        Ok(())
    }

    #[cold]
    fn get_sparse(&self, id: u32) -> u32 {
        self.sparse.get(&id).copied().unwrap_or(ABSENT)
    }

    #[cold]
    fn set_sparse(&mut self, id: u32, index: u32) -> Result<(), OutOfMemory> {
        self.sparse.try_push((id, index))
    }
}

/// What a module defines of one kind, in order, and found by id.
pub(super) struct ById<'m, T: Copy> {
    indices: IdMap<'m>,
    pub(super) all: List<'m, T>,
}

impl<'m, T: Copy> ById<'m, T> {
    /// A small shader has about `usual` of them.
    pub(super) fn new(
        scratch: &Scratch<'m>,
        dense_ids: usize,
        usual: usize,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self { indices: IdMap::new(scratch, dense_ids)?, all: scratch.list(usual) })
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
