//! A hash table whose growth can fail. `alloc` has none.

#![forbid(unsafe_code)]

use alloc::vec::Vec;
use core::hash::Hash;

use super::OutOfMemory;
use super::fallible::TryPush;
use super::hash::Hasher;

const VACANT: usize = usize::MAX;

/// A map that keeps its entries in order of insertion. Entries are never removed.
#[derive(Clone, Debug)]
pub(crate) struct Table<K, V> {
    /// Positions in `entries`, by linear probing. Its length is a power of two, at least half vacant.
    slots: Vec<usize>,
    entries: Vec<(K, V)>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { slots: Vec::new(), entries: Vec::new() }
    }
}

impl<K: Eq + Hash, V> Table<K, V> {
    pub(crate) fn get(&self, key: &K) -> Option<&V> {
        self.entries.get(*self.slots.get(self.slot_of(key))?).map(|(_, value)| value)
    }

    #[cfg(not(in_mesa))]
    pub(crate) fn contains_key(&self, key: &K) -> bool {
        self.get(key).is_some()
    }

    /// The keys, in order of insertion.
    #[cfg(not(in_mesa))]
    pub(crate) fn keys(&self) -> impl ExactSizeIterator<Item = &K> {
        self.entries.iter().map(|(key, _)| key)
    }

    /// The value that `key` has, which is `value` if it had none.
    pub(crate) fn get_or_insert(&mut self, key: K, value: V) -> Result<&mut V, OutOfMemory> {
        let slot = self.slot_with_room(&key)?;
        if self.slots[slot] == VACANT {
            self.append(slot, (key, value))?;
        }
        Ok(&mut self.entries[self.slots[slot]].1)
    }

    /// The slot that has `key`, or the vacant one where it belongs.
    #[cfg_attr(in_mesa, inline(never))] // One copy keeps a driver small.
    fn slot_of(&self, key: &K) -> usize {
        let mut hasher = Hasher::new();
        key.hash(&mut hasher);
        let mask = self.slots.len().wrapping_sub(1);
        let mut slot = hasher.digest() as usize & mask;
        let entry = |slot: usize| self.entries.get(*self.slots.get(slot)?);
        while entry(slot).is_some_and(|(other, _)| other != key) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    fn slot_with_room(&mut self, key: &K) -> Result<usize, OutOfMemory> {
        if 2 * self.entries.len() >= self.slots.len() {
            self.slots = Vec::try_from_iter((0..(4 * self.slots.len()).max(16)).map(|_| VACANT))?;
            for position in 0..self.entries.len() {
                let slot = self.slot_of(&self.entries[position].0);
                self.slots[slot] = position;
            }
        }
        Ok(self.slot_of(key))
    }

    fn append(&mut self, slot: usize, entry: (K, V)) -> Result<(), OutOfMemory> {
        self.entries.try_push(entry)?;
        self.slots[slot] = self.entries.len() - 1;
        Ok(())
    }
}

/// A key that is already there gets the new value.
impl<K: Eq + Hash, V> TryPush<(K, V)> for Table<K, V> {
    fn try_push(&mut self, entry: (K, V)) -> Result<(), OutOfMemory> {
        let slot = self.slot_with_room(&entry.0)?;
        match self.entries.get_mut(self.slots[slot]) {
            Some(earlier) => *earlier = entry,
            None => self.append(slot, entry)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::{Table, TryPush};

    #[test]
    fn it_agrees_with_the_standard_map() {
        let (mut table, mut model) = (Table::default(), BTreeMap::new());
        let mut random = fastrand::Rng::with_seed(1);
        for value in 0..3000 {
            let key = random.u32(..1000) << 16;
            assert_eq!(table.get(&key), model.get(&key));
            if random.bool() {
                table.try_push((key, value)).unwrap();
                model.insert(key, value);
            } else {
                assert_eq!(table.get_or_insert(key, value), Ok(model.entry(key).or_insert(value)));
            }
        }
    }
}
