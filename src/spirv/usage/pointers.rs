//! What the pointers and image handles in functions may point at.
//!
//! A parameter, a call's result, a phi or a selection can be any of several pointers. Each is a
//! merge: it collects what is done through it, and passes that to its sources at the end. So each
//! function is read once, however many paths lead to it, and recursion needs no care.

use super::parts::{PartIndex, Parts};
use crate::OutOfMemory;
use crate::nir::Usage;
use crate::spirv::parse::ids::{IdMap, Index};
use crate::spirv::parse::shapes::TypeIndex;
use crate::util::arena::{Arena, List};
use crate::util::fallible::TryPush;

/// How an access chain goes on from a pointer.
#[derive(Clone, Copy)]
pub(crate) enum Path {
    /// Every index picks a part, as an input's or output's slots need.
    Elements,
    /// Only members are parts. The pointer points at the type with this index.
    Members(u32),
    /// The same for a whole runtime array of descriptors, whose indices tell how long it must be.
    Descriptors(u32),
    /// The pointer is a whole buffer, which each access chain gives a type.
    Untyped { is_storage: bool },
    /// The pointer is somewhere in its part.
    Lost,
}

impl Path {
    /// Each type has an id, so its index fits.
    pub(crate) fn members(ty: TypeIndex) -> Self {
        Self::Members(ty as u32)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Pointer {
    Part(PartIndex, Path),
    Merge(MergeIndex),
}

/// A position in `Pointers::merges`.
pub(crate) type MergeIndex = u32;

#[derive(Clone, Copy)]
struct Merge {
    usage: Usage,
    /// An index into `Pointers::sources`.
    latest_source: Option<Index>,
}

#[derive(Clone, Copy)]
struct Source {
    /// A phi's source may be defined after it.
    id: u32,
    earlier: Option<Index>,
}

pub(crate) struct Pointers {
    pub(crate) parts: Parts,
    by_id: IdMap<Option<Pointer>>,
    merges: List<Merge>,
    sources: List<Source>,
}

impl Pointers {
    #[inline]
    pub(crate) fn new(arena: &Arena, dense_ids: usize) -> Result<Self, OutOfMemory> {
        let (parts, by_id) = (Parts::new(arena)?, IdMap::new(arena, dense_ids)?);
        Ok(Self { parts, by_id, merges: arena.list(32)?, sources: arena.list(32)? })
    }

    /// `None` for an id that leads to nothing in the interface.
    #[inline]
    pub(crate) fn get(&self, id: u32) -> Option<Pointer> {
        self.by_id.get(id)
    }

    #[inline]
    pub(crate) fn define(&mut self, id: u32, pointer: Pointer) -> Result<(), OutOfMemory> {
        self.by_id.entry(id).map(|place| *place = Some(pointer))
    }

    pub(crate) fn add_merge(&mut self) -> Result<MergeIndex, OutOfMemory> {
        let index = MergeIndex::try_from(self.merges.len()).or(Err(OutOfMemory))?;
        self.merges.try_push(Merge { usage: Usage::empty(), latest_source: None })?;
        Ok(index)
    }

    pub(crate) fn add_source(&mut self, merge: MergeIndex, id: u32) -> Result<(), OutOfMemory> {
        let latest = &mut self.merges[merge as usize].latest_source;
        *latest = Some(Index::push(&mut self.sources, Source { id, earlier: *latest })?);
        if let Some(Pointer::Part(part, _)) = self.get(id) {
            self.parts.all[part as usize].is_passed = true;
        }
        self.lose(id);
        self.mark(id, Usage::USED);
        Ok(())
    }

    /// Notes that the indices which follow the pointer with `id` will not be seen.
    pub(crate) fn lose(&mut self, id: u32) {
        if let Some(Pointer::Part(part, Path::Descriptors(_))) = self.get(id) {
            self.parts.all[part as usize].has_dynamic_index = true;
        }
    }

    /// Inlined for the speed goal, since every load and store comes here.
    #[inline(always)]
    pub(crate) fn mark(&mut self, id: u32, usage: Usage) {
        if let Some(pointer) = self.get(id) {
            self.mark_pointer(pointer, usage);
        }
    }

    #[inline]
    pub(crate) fn mark_pointer(&mut self, pointer: Pointer, usage: Usage) {
        match pointer {
            Pointer::Part(part, _) => self.parts.mark(part, usage),
            Pointer::Merge(merge) => self.mark_merge(merge, usage),
        }
    }

    pub(crate) fn mark_merge(&mut self, merge: MergeIndex, usage: Usage) {
        self.merges[merge as usize].usage |= usage;
    }

    /// Passes each merge's uses to its sources. A merge is visited again only when it gains a use.
    pub(crate) fn finish(mut self, arena: &Arena) -> Result<Parts, OutOfMemory> {
        let has_sources = |&merge: &usize| self.merges[merge].latest_source.is_some();
        let mut pending = arena.list(16)?;
        (0..self.merges.len()).filter(has_sources).try_for_each(|merge| pending.try_push(merge))?;
        while let Some(merge) = pending.pop() {
            let Merge { usage, latest_source: mut next } = self.merges[merge];
            while let Some(index) = next {
                let Source { id, earlier } = self.sources[index.get()];
                if let Some(Pointer::Merge(source)) = self.get(id) {
                    if !self.merges[source as usize].usage.contains(usage) {
                        pending.try_push(source as usize)?;
                    }
                }
                self.mark(id, usage);
                next = earlier;
            }
        }
        self.parts.finish();
        Ok(self.parts)
    }
}
