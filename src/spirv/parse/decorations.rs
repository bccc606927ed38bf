//! The names and decorations of ids and of their members.
//!
//! Most belong to locals that the interface never asks about. So they are only chained by their
//! target as they are met, and decoded on demand.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::grammar::{Decoration, Op};
use super::ids::{IdMap, Index, small_list};
use super::instructions::{Binary, Instruction};
use crate::nir::XfbDecorations;
use crate::spirv::Error;
use crate::util::Table;
use crate::util::fallible::TryPush;

const NUMBERED: usize = Decoration::Alignment as usize + 1;

/// The name and the decorations of one id or member. It has a fixed size, so that a group is quick to apply.
#[derive(Clone, Copy)]
pub(crate) struct Decorations<'m> {
    pub(crate) name: Option<&'m CStr>,
    pub(crate) semantic: Option<&'m CStr>,
    present: u64,
    numbers: [u32; NUMBERED],
}

impl<'m> Decorations<'m> {
    pub(crate) const NONE: Self =
        Self { name: None, semantic: None, present: 0, numbers: [0; NUMBERED] };

    pub(crate) fn has(&self, decoration: Decoration) -> bool {
        self.present >> decoration as u32 & 1 != 0
    }

    pub(crate) fn get(&self, decoration: Decoration) -> Option<u32> {
        self.numbers.get(decoration as usize).copied().filter(|_| self.has(decoration))
    }

    pub(crate) fn set(&mut self, decoration: Decoration, number: u32) {
        self.present |= 1 << decoration as u32;
        if let Some(place) = self.numbers.get_mut(decoration as usize) {
            *place = number;
        }
    }

    /// Adds the decorations that this lacks.
    pub(crate) fn inherit(&mut self, other: &Self) {
        let added = other.present & !self.present;
        for position in (0..NUMBERED).filter(|position| added >> position & 1 != 0) {
            self.numbers[position] = other.numbers[position];
        }
        self.present |= added;
        self.semantic = self.semantic.or(other.semantic);
    }

    pub(crate) fn xfb(&self) -> XfbDecorations {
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
enum Content {
    /// With the position of the instruction.
    Name(u32),
    Semantic(u32),
    Decoration(Decoration, u32),
    /// An index into `Annotations::groups`.
    Group(u32),
}

#[derive(Clone, Copy)]
struct Annotation {
    content: Content,
    member: Option<u32>,
    /// The annotation before this one on the same id or on one of its members.
    earlier: Option<Index>,
}

pub(crate) struct Annotations<'m> {
    binary: &'m Binary<'m>,
    all: Vec<Annotation>,
    latest: IdMap<Index>,
    groups: Vec<Decorations<'m>>,
    group_indices: Table<u32, usize>,
}

impl<'m> Annotations<'m> {
    pub(crate) fn new(binary: &'m Binary<'m>) -> Result<Self, Error> {
        Ok(Self {
            binary,
            all: small_list()?,
            latest: IdMap::new(binary.dense_ids())?,
            groups: Vec::new(),
            group_indices: Table::default(),
        })
    }

    /// Takes time by the number of annotations on `id`, so ask once for each definition.
    #[inline]
    pub(crate) fn of(&self, id: u32) -> Result<Decorations<'m>, Error> {
        let mut decorations = Decorations::NONE;
        for annotation in self.chain(id).filter(|annotation| annotation.member.is_none()) {
            self.apply(annotation, &mut decorations)?;
        }
        Ok(decorations)
    }

    /// Fills in a struct's members, which start with none.
    pub(crate) fn of_members(&self, id: u32, members: &mut [Decorations<'m>]) -> Result<(), Error> {
        for annotation in self.chain(id) {
            if let Some(member) =
                annotation.member.and_then(|index| members.get_mut(index as usize))
            {
                self.apply(annotation, member)?;
            }
        }
        Ok(())
    }

    fn chain(&self, id: u32) -> impl Iterator<Item = &Annotation> {
        let at = |index: Option<Index>| self.all.get(index?.get());
        core::iter::successors(at(self.latest.get(id)), move |later| at(later.earlier))
    }

    /// Annotations come latest first. As in Mesa, the last name and the first decoration win.
    #[inline]
    fn apply(&self, annotation: &Annotation, to: &mut Decorations<'m>) -> Result<(), Error> {
        let target_words = 1 + usize::from(annotation.member.is_some());
        match annotation.content {
            Content::Name(position) if to.name.is_none() => {
                to.name = Some(self.binary.string_at(position, target_words)?)
            }
            Content::Name(_) => {}
            Content::Semantic(position) => {
                to.semantic = Some(self.binary.string_at(position, target_words + 1)?)
            }
            Content::Decoration(decoration, number) => to.set(decoration, number),
            Content::Group(index) => {
                let later = *to;
                *to = Decorations { name: later.name, ..self.groups[index as usize] };
                to.inherit(&later);
            }
        }
        Ok(())
    }

    /// Inlined for the speed goal, since a third of most modules is names and decorations.
    #[inline(always)]
    fn record(&mut self, (id, member): (u32, Option<u32>), content: Content) -> Result<(), Error> {
        let annotation = Annotation { content, member, earlier: self.latest.get(id) };
        Ok(self.latest.set(id, Index::push(&mut self.all, annotation)?)?)
    }

    /// Takes a name or a decoration of any form.
    #[inline]
    pub(crate) fn add(&mut self, op: Op, mut instruction: Instruction<'m>) -> Result<(), Error> {
        let target = target(&mut instruction, matches!(op, Op::MemberName | Op::MemberDecorate))?;
        if matches!(op, Op::Name | Op::MemberName) {
            return self.record(target, Content::Name(instruction.position));
        }
        let content = match Decoration::from_u32(instruction.word()?) {
            Some(Decoration::UserSemantic) => Content::Semantic(instruction.position),
            Some(kind) if (kind as usize) < NUMBERED => {
                Content::Decoration(kind, instruction.word()?)
            }
            Some(kind) => Content::Decoration(kind, 0),
            None => return Ok(()),
        };
        self.record(target, content)
    }

    /// Takes `OpGroupDecorate` or `OpGroupMemberDecorate`.
    pub(crate) fn add_group(&mut self, op: Op, mut instruction: Instruction) -> Result<(), Error> {
        let group = instruction.word()?;
        let index = *self.group_indices.get_or_insert(group, self.groups.len())?;
        if index == self.groups.len() {
            self.groups.try_push(self.of(group)?)?;
        }
        while instruction.words().len() != 0 {
            let target = target(&mut instruction, op == Op::GroupMemberDecorate)?;
            self.record(target, Content::Group(index as u32))?;
        }
        Ok(())
    }
}

#[inline]
fn target(instruction: &mut Instruction, of_member: bool) -> Result<(u32, Option<u32>), Error> {
    Ok((instruction.word()?, if of_member { Some(instruction.word()?) } else { None }))
}
