//! The names and decorations of ids and of their members.
//!
//! Most belong to locals that the interface never asks about. So they are only chained by their
//! target as they are met, and decoded on demand.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::Error;
use super::grammar::{Decoration, Op};
use super::ids::IdMap;
use super::instructions::Instruction;
use crate::nir::XfbDecorations;
use crate::util::Table;
use crate::util::fallible::TryPush;
use crate::util::scratch::{List, Scratch};

const NUMBERED: usize = Decoration::Alignment as usize + 1;

/// All that is said of one id or member. It has a fixed size, so that a group is quick to apply.
#[derive(Clone, Copy)]
pub(super) struct Decorations<'m> {
    pub(super) name: Option<&'m CStr>,
    pub(super) semantic: Option<&'m CStr>,
    present: u64,
    numbers: [u32; NUMBERED],
}

impl<'m> Decorations<'m> {
    pub(super) const NONE: Self =
        Self { name: None, semantic: None, present: 0, numbers: [0; NUMBERED] };

    pub(super) fn has(&self, decoration: Decoration) -> bool {
        self.present >> decoration as u32 & 1 != 0
    }

    pub(super) fn get(&self, decoration: Decoration) -> Option<u32> {
        self.numbers.get(decoration as usize).copied().filter(|_| self.has(decoration))
    }

    /// Adds the decorations that this lacks.
    pub(super) fn inherit(&mut self, other: &Self) {
        let added = other.present & !self.present;
        for position in (0..NUMBERED).filter(|position| added >> position & 1 != 0) {
            self.numbers[position] = other.numbers[position];
        }
        self.present |= added;
        self.semantic = self.semantic.or(other.semantic);
    }

    pub(super) fn xfb(&self) -> XfbDecorations {
        XfbDecorations {
            buffer: self.get(Decoration::XfbBuffer),
            offset: self.get(Decoration::Offset),
            stride: self.get(Decoration::XfbStride),
            stream: self.get(Decoration::Stream),
            location: self.get(Decoration::Location),
            component: self.get(Decoration::Component),
            builtin: self.get(Decoration::BuiltIn),
        }
    }
}

#[derive(Clone, Copy)]
enum Said<'m> {
    Name(Instruction<'m>),
    Semantic(Instruction<'m>),
    Decoration(Decoration, u32),
    /// An index into `Annotations::groups`.
    Group(usize),
}

#[derive(Clone, Copy)]
struct Annotation<'m> {
    said: Said<'m>,
    member: u32,
    /// The annotation before this one that has the same target.
    earlier: Option<u32>,
}

pub(super) struct Annotations<'m> {
    all: List<'m, Annotation<'m>>,
    latest_of_id: IdMap<'m>,
    latest_of_members: IdMap<'m>,
    groups: Vec<Decorations<'m>>,
    group_indices: Table<u32, usize>,
}

impl<'m> Annotations<'m> {
    pub(super) fn new(scratch: &Scratch<'m>, dense_ids: usize) -> Result<Self, Error> {
        Ok(Self {
            all: scratch.list(192),
            latest_of_id: IdMap::new(scratch, dense_ids)?,
            latest_of_members: IdMap::new(scratch, dense_ids)?,
            groups: Vec::new(),
            group_indices: Table::default(),
        })
    }

    /// Takes time by the number of annotations on `id`, so ask once for each definition.
    #[inline]
    pub(super) fn of(&self, id: u32) -> Result<Decorations<'m>, Error> {
        let mut decorations = Decorations::NONE;
        for annotation in self.chain(self.latest_of_id.get(id)) {
            self.apply(annotation.said, &mut decorations)?;
        }
        Ok(decorations)
    }

    /// Fills in a struct's members, which start with none.
    pub(super) fn of_members(&self, id: u32, members: &mut [Decorations<'m>]) -> Result<(), Error> {
        for annotation in self.chain(self.latest_of_members.get(id)) {
            if let Some(member) = members.get_mut(annotation.member as usize) {
                self.apply(annotation.said, member)?;
            }
        }
        Ok(())
    }

    fn chain(&self, latest: Option<usize>) -> impl Iterator<Item = &Annotation<'m>> {
        let earlier = |later: &&Annotation| Some(&self.all[later.earlier? as usize]);
        core::iter::successors(latest.map(|index| &self.all[index]), earlier)
    }

    /// Annotations come latest first. As in Mesa, the last name and the first decoration win.
    #[inline]
    fn apply(&self, said: Said<'m>, to: &mut Decorations<'m>) -> Result<(), Error> {
        match said {
            Said::Name(mut name) if to.name.is_none() => to.name = Some(name.string()?),
            Said::Name(_) => {}
            Said::Semantic(mut semantic) => to.semantic = Some(semantic.string()?),
            Said::Decoration(decoration, number) => {
                to.present |= 1 << decoration as u32;
                if let Some(place) = to.numbers.get_mut(decoration as usize) {
                    *place = number;
                }
            }
            Said::Group(index) => {
                let later = *to;
                *to = Decorations { name: later.name, ..self.groups[index] };
                to.inherit(&later);
            }
        }
        Ok(())
    }

    #[inline]
    fn record(&mut self, (id, member): (u32, Option<u32>), said: Said<'m>) -> Result<(), Error> {
        let latest =
            if member.is_some() { &mut self.latest_of_members } else { &mut self.latest_of_id };
        let earlier = latest.get(id).map(|index| index as u32);
        self.all.try_push(Annotation { said, member: member.unwrap_or(0), earlier })?;
        Ok(latest.set(id, self.all.len() - 1)?)
    }

    /// Takes a name or a decoration of any form.
    #[inline]
    pub(super) fn add(&mut self, op: Op, mut instruction: Instruction<'m>) -> Result<(), Error> {
        use Op::{MemberDecorate, MemberDecorateIdEXT, MemberDecorateString, MemberName};
        let of_member =
            matches!(op, MemberName | MemberDecorate | MemberDecorateIdEXT | MemberDecorateString);
        let target = target(&mut instruction, of_member)?;
        if matches!(op, Op::Name | MemberName) {
            return self.record(target, Said::Name(instruction));
        }
        let said = match Decoration::from_u32(instruction.word()?) {
            Some(Decoration::UserSemantic) => Said::Semantic(instruction),
            Some(kind) if (kind as usize) < NUMBERED => Said::Decoration(kind, instruction.word()?),
            Some(kind) => Said::Decoration(kind, 0),
            None => return Ok(()),
        };
        self.record(target, said)
    }

    /// Takes `OpGroupDecorate` or `OpGroupMemberDecorate`.
    pub(super) fn add_group(&mut self, op: Op, mut instruction: Instruction) -> Result<(), Error> {
        let group = instruction.word()?;
        let index = *self.group_indices.get_or_insert(group, self.groups.len())?;
        if index == self.groups.len() {
            self.groups.try_push(self.of(group)?)?;
        }
        while instruction.words().len() != 0 {
            let target = target(&mut instruction, op == Op::GroupMemberDecorate)?;
            self.record(target, Said::Group(index))?;
        }
        Ok(())
    }
}

#[inline]
fn target(instruction: &mut Instruction, of_member: bool) -> Result<(u32, Option<u32>), Error> {
    Ok((instruction.word()?, if of_member { Some(instruction.word()?) } else { None }))
}
