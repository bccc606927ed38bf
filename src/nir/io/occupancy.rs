//! Tracks which variable occupies each component of each location.

use core::hash::Hash;

use super::Slot;
use crate::OutOfMemory;
use crate::util::Table;

/// Owners, by their index in a list of the caller's. Each `Space` has locations of its own.
pub(crate) struct Occupancy<Space> {
    owners: Table<(Space, u32), [Option<usize>; 4]>,
}

/// A component that was taken already.
#[derive(Clone, Copy)]
pub(crate) struct Clash {
    pub(crate) owner: usize,
    pub(crate) location: u32,
    pub(crate) component: u32,
}

impl<Space: Copy + Eq + Hash> Occupancy<Space> {
    pub(crate) fn new() -> Self {
        Self { owners: Table::default() }
    }

    pub(crate) fn owner(&self, space: Space, location: u32, component: u32) -> Option<usize> {
        *self.owners.get(&(space, location))?.get(component as usize)?
    }

    /// Takes the components that are free, and gives the first that another owner has.
    pub(crate) fn take(
        &mut self,
        space: Space,
        slots: impl IntoIterator<Item = Slot>,
        taker: usize,
    ) -> Result<Option<Clash>, OutOfMemory> {
        let mut clash = None;
        for Slot { location, first, count } in slots {
            let owners = self.owners.get_or_insert((space, location), [None; 4])?;
            for component in first..first + count {
                let owner = *owners[component as usize].get_or_insert(taker);
                clash = clash.or((owner != taker).then_some(Clash { owner, location, component }));
            }
        }
        Ok(clash)
    }
}
