//! What the pointers and image handles in functions may point at.
//!
//! A parameter, a call's result, a phi or a selection can be any of several pointers. Each is a
//! merge: it collects what is done through it, and passes that to its sources at the end. So each
//! function is read once, however many paths lead to it, and recursion needs no care.

use alloc::vec::Vec;

use super::parts::{PartIndex, Parts};
use crate::OutOfMemory;
use crate::nir::Usage;
use crate::spirv::parse::ids::ById;
use crate::spirv::parse::shapes::TypeIndex;
use crate::util::fallible::TryPush;

/// How an access chain goes on from a pointer.
#[derive(Clone, Copy)]
pub(crate) enum Path {
    /// Every index picks a part, as an input's or output's slots need.
    Elements,
    /// Only members are parts. The pointer points at this type.
    Members(TypeIndex),
    /// The pointer is a whole buffer, which each access chain gives a type.
    Untyped { is_storage: bool },
    /// The pointer is somewhere in its part.
    Lost,
}

#[derive(Clone, Copy)]
pub(crate) enum Pointer {
    Part(PartIndex, Path),
    /// An index into `Pointers::merges`.
    Merge(usize),
}

#[derive(Clone, Copy)]
struct Merge {
    usage: Usage,
    /// An index into `Pointers::sources`.
    latest_source: Option<usize>,
}

#[derive(Clone, Copy)]
struct Source {
    /// A phi's source may be defined after it.
    id: u32,
    earlier: Option<usize>,
}

pub(crate) struct Pointers {
    pub(crate) parts: Parts,
    by_id: ById<Pointer>,
    merges: Vec<Merge>,
    sources: Vec<Source>,
}

impl Pointers {
    pub(crate) fn new(dense_ids: usize) -> Result<Self, OutOfMemory> {
        let (parts, by_id) = (Parts::new()?, ById::new(dense_ids, 96)?);
        Ok(Self { parts, by_id, merges: Vec::new(), sources: Vec::new() })
    }

    /// `None` for an id that leads to nothing in the interface.
    #[inline]
    pub(crate) fn get(&self, id: u32) -> Option<Pointer> {
        self.by_id.get(id).copied()
    }

    #[inline]
    pub(crate) fn define(&mut self, id: u32, pointer: Pointer) -> Result<(), OutOfMemory> {
        self.by_id.define(id, pointer)
    }

    pub(crate) fn add_merge(&mut self) -> Result<usize, OutOfMemory> {
        self.merges.try_push(Merge { usage: Usage::empty(), latest_source: None })?;
        Ok(self.merges.len() - 1)
    }

    pub(crate) fn add_source(&mut self, merge: usize, id: u32) -> Result<(), OutOfMemory> {
        self.sources.try_push(Source { id, earlier: self.merges[merge].latest_source })?;
        self.merges[merge].latest_source = Some(self.sources.len() - 1);
        if let Some(Pointer::Part(part, _)) = self.get(id) {
            self.parts.all[part as usize].is_passed = true;
        }
        self.mark(id, Usage::USED);
        Ok(())
    }

    /// Inlined for the speed goal, since every load and store comes here.
    #[inline(always)]
    pub(crate) fn mark(&mut self, id: u32, usage: Usage) {
        match self.get(id) {
            Some(Pointer::Part(part, _)) => self.parts.mark(part, usage),
            Some(Pointer::Merge(merge)) => self.merges[merge].usage |= usage,
            None => {}
        }
    }

    pub(crate) fn mark_merge(&mut self, merge: usize, usage: Usage) {
        self.merges[merge].usage |= usage;
    }

    /// Passes each merge's uses to its sources. A merge is visited again only when it gains a use.
    pub(crate) fn finish(mut self) -> Result<Parts, OutOfMemory> {
        let has_sources = |&merge: &usize| self.merges[merge].latest_source.is_some();
        let mut pending = Vec::try_from_iter((0..self.merges.len()).filter(has_sources))?;
        while let Some(merge) = pending.pop() {
            let Merge { usage, latest_source: mut next } = self.merges[merge];
            while let Some(index) = next {
                let Source { id, earlier } = self.sources[index];
                if let Some(Pointer::Merge(source)) = self.get(id) {
                    if !self.merges[source].usage.contains(usage) {
                        pending.try_push(source)?;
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
