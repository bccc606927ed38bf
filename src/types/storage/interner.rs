//! A reference-counted set that is read without a lock.
//!
//! Entries are only added, under the lock, and published by a release store. A table that fills
//! up is replaced but stays in the arena: a reader who still has it misses the newer entries, and
//! looks again under the lock. Everything is freed together when the last reference goes.

use core::ops::DerefMut;
use core::ptr::{NonNull, null_mut};
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::arena::Arena;
use super::sync::{AtomicPtr, Mutex};
use crate::OutOfMemory;

pub(super) trait Entry {
    const FIRST_CAPACITY: usize;

    /// The hash that the entry was inserted under.
    fn hash(&self) -> u32;
}

/// Open addressing with linear probing, never more than half full.
pub(super) struct Table<E> {
    slots: NonNull<AtomicPtr<E>>,
    mask: usize,
}

impl<E: Entry> Table<E> {
    fn slot(&self, index: usize) -> &AtomicPtr<E> {
        // SAFETY: there are `mask + 1` slots, in the same arena as the table.
        unsafe { self.slots.add(index & self.mask).as_ref() }
    }

    /// The entry, or the empty slot where it belongs.
    #[inline]
    fn probe(
        &self,
        hash: u32,
        matches: impl Fn(NonNull<E>) -> bool,
    ) -> Result<NonNull<E>, &AtomicPtr<E>> {
        let mut index = hash as usize;
        loop {
            let slot = self.slot(index);
            let tagged = slot.load(Acquire);
            let entry = Self::untagged(tagged).ok_or(slot)?;
            // SAFETY: entries live as long as the arena.
            let has_hash = || unsafe { entry.as_ref() }.hash() == hash;
            if tagged == Self::tagged(entry, hash) && has_hash() && matches(entry) {
                return Ok(entry);
            }
            index = index.wrapping_add(1);
        }
    }

    /// A slot keeps part of the hash in its pointer's low bits, so a probe skips most entries unread.
    #[inline]
    fn tagged(entry: NonNull<E>, hash: u32) -> *mut E {
        entry.as_ptr().wrapping_byte_add((hash >> 28) as usize % align_of::<E>())
    }

    #[inline]
    fn untagged(tagged: *mut E) -> Option<NonNull<E>> {
        NonNull::new(tagged.wrapping_byte_sub(tagged as usize % align_of::<E>()))
    }

    /// The first empty slot for `hash`. Only the holder of the lock may call this.
    fn vacancy(&self, hash: u32) -> &AtomicPtr<E> {
        let mut index = hash as usize;
        while !self.slot(index).load(Relaxed).is_null() {
            index = index.wrapping_add(1);
        }
        self.slot(index)
    }

    /// A table twice as large as `old`, with its entries.
    fn grown(old: Option<&Self>, arena: &mut Arena) -> Result<NonNull<Self>, OutOfMemory> {
        let capacity = old.map_or(E::FIRST_CAPACITY, |old| 2 * (old.mask + 1));
        let slots = arena.store_each(capacity, |_, _| Ok(AtomicPtr::new(null_mut())))?;
        let table = Self { slots, mask: capacity - 1 };
        let old_slots = old.iter().flat_map(|old| (0..=old.mask).map(|index| old.slot(index)));
        for entry in old_slots.filter_map(|slot| Self::untagged(slot.load(Relaxed))) {
            // SAFETY: entries live as long as the arena.
            let hash = unsafe { entry.as_ref() }.hash();
            table.vacancy(hash).store(Self::tagged(entry, hash), Relaxed);
        }
        arena.store(table)
    }
}

/// Who holds a reference. They are counted apart, so that no mistake in C frees what Rust borrows.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    Rust,
    C,
}

/// The state that the lock protects.
pub(super) struct State {
    /// The reference counts, indexed by [`Holder`].
    references: [usize; 2],
    /// C added entries while nobody held a reference. They stay until C drops its last one.
    is_kept_for_c: bool,
    entries: usize,
    arena: Arena,
}

impl State {
    pub(super) const fn new() -> Self {
        Self { references: [0; 2], is_kept_for_c: false, entries: 0, arena: Arena::new() }
    }
}

/// Keeps `table` off the lock's cache line, so that taking the lock does not slow readers.
#[repr(align(64))]
struct CacheLine<T>(T);

pub(super) struct Interner<E> {
    table: CacheLine<AtomicPtr<Table<E>>>,
    state: Mutex<State>,
}

impl<E: Entry> Interner<E> {
    /// `table` is NULL and `state` is new. The model checker's cannot be made in a `const fn`.
    pub(super) const fn new(table: AtomicPtr<Table<E>>, state: Mutex<State>) -> Self {
        Self { table: CacheLine(table), state }
    }

    fn lock(&self) -> impl DerefMut<Target = State> + '_ {
        self.state.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    pub(super) fn acquire(&self, holder: Holder) {
        let state = &mut *self.lock();
        state.is_kept_for_c |= state.references == [0; 2] && state.entries != 0;
        state.references[holder as usize] += 1;
    }

    #[cfg(mesa_assertions)]
    pub(super) fn is_held_by(&self, holder: Holder) -> bool {
        self.lock().references[holder as usize] != 0
    }

    /// Does nothing if `holder` has no references.
    ///
    /// # Safety
    /// If this is the last reference of `holder`, it uses no entry again.
    pub(super) unsafe fn release(&self, holder: Holder) {
        let state = &mut *self.lock();
        let Some(left) = state.references[holder as usize].checked_sub(1) else { return };
        state.references[holder as usize] = left;
        state.is_kept_for_c &= !matches!((holder, left), (Holder::C, 0));
        if state.references == [0; 2] && !state.is_kept_for_c {
            self.table.0.store(null_mut(), Relaxed);
            *state = State::new();
        }
    }

    /// Looks an entry up without taking the lock.
    ///
    /// # Safety
    /// The last reference is not released during the call.
    #[inline]
    pub(super) unsafe fn find(
        &self,
        hash: u32,
        matches: impl Fn(NonNull<E>) -> bool,
    ) -> Option<NonNull<E>> {
        // SAFETY: a published table lives until the last reference is released.
        unsafe { self.table.0.load(Acquire).as_ref() }?.probe(hash, matches).ok()
    }

    /// Finds the entry, or adds the one that `create` puts in the arena.
    pub(super) fn insert<Error: From<OutOfMemory>>(
        &self,
        hash: u32,
        matches: &dyn Fn(NonNull<E>) -> bool,
        create: &dyn Fn(&mut Arena) -> Result<NonNull<E>, Error>,
    ) -> Result<NonNull<E>, Error> {
        let state = &mut *self.lock();
        // SAFETY: tables are freed only under the lock, which is held.
        let table = match unsafe { self.table.0.load(Relaxed).as_ref() } {
            Some(table) if 2 * state.entries <= table.mask => table,
            full => {
                let table = Table::grown(full, &mut state.arena)?;
                self.table.0.store(table.as_ptr(), Release);
                // SAFETY: as above.
                unsafe { table.as_ref() }
            }
        };
        table.probe(hash, matches).or_else(|slot| {
            let entry = create(&mut state.arena)?;
            state.entries += 1;
            slot.store(Table::tagged(entry, hash), Release);
            Ok(entry)
        })
    }
}
