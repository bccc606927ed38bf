//! What each of a module's ids stands for.
//!
//! Nearly every instruction looks one up, so the reader's speed goal needs these calls inlined.

use core::num::NonZeroU32;

use crate::OutOfMemory;
use crate::util::Table;
use crate::util::arena::{Arena, List};
use crate::util::fallible::TryPush;

/// What defines an id. Each index is into the module's list of that kind.
#[derive(Clone, Copy, Default)]
pub(crate) enum Definition {
    #[default]
    Nothing,
    Type(u32),
    /// A type whose values only name an image, a sampler or a tensor, or an array of them.
    HandleType(u32),
    /// A plain 32-bit integer constant with this value, which is what indices and lengths mostly are.
    Integer(u32),
    /// Another constant that nothing can change. Few are ever asked for, so this is only the position
    /// of its instruction.
    Literal(u32),
    /// A constant that was worked out.
    Evaluated(u32),
    /// A value that only a device or a newer reader can work out.
    UnknownValue,
    Global(u32),
    Function(u32),
    /// A data graph or its type, with its number of inputs.
    Graph(u32),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    pub(crate) definition: Definition,
    /// The last name or decoration that it or one of its members has.
    pub(crate) annotation: Option<Index>,
}

/// Compilers number their ids closely, so most are found in an array. Others are hashed.
pub(crate) struct IdMap<T: Copy> {
    dense: List<T>,
    sparse: Table<u32, T>,
}

impl<T: Copy + Default> IdMap<T> {
    #[inline]
    pub(crate) fn new(arena: &Arena, dense_ids: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { dense: arena.filled(dense_ids, T::default())?, sparse: Table::default() })
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: u32) -> T {
        self.dense.get(id as usize).map_or_else(|| self.get_sparse(id), |&found| found)
    }

    #[inline(always)]
    pub(crate) fn entry(&mut self, id: u32) -> Result<&mut T, OutOfMemory> {
        match self.dense.get_mut(id as usize) {
            Some(place) => Ok(place),
            None => sparse_entry(&mut self.sparse, id),
        }
    }

    #[cold]
    #[inline(never)]
    fn get_sparse(&self, id: u32) -> T {
        self.sparse.get(&id).copied().unwrap_or_default()
    }
}

#[cold]
#[inline(never)]
fn sparse_entry<T: Default>(sparse: &mut Table<u32, T>, id: u32) -> Result<&mut T, OutOfMemory> {
    sparse.get_or_insert(id, T::default())
}

/// An index into a list of things in a module. It takes four bytes, also as an `Option`.
#[derive(Clone, Copy)]
pub(crate) struct Index(NonZeroU32);

impl Index {
    /// Adds `item` to the end of `list`.
    #[inline(always)]
    pub(crate) fn push<T: Copy>(list: &mut List<T>, item: T) -> Result<Self, OutOfMemory> {
        list.try_push(item)?;
        u32::try_from(list.len()).ok().and_then(NonZeroU32::new).map(Self).ok_or(OutOfMemory)
    }

    #[inline]
    pub(crate) fn get(self) -> usize {
        self.0.get() as usize - 1
    }
}
