//! The names and decorations of ids and of their members.
//!
//! Most belong to locals that the interface never asks about. So they are only chained by their
//! target as they are met, and decoded on demand.

use core::ffi::CStr;

use super::grammar::Decoration::{self, *};
use super::grammar::Op;
use super::ids::Index;
use super::instructions::Instruction;
use super::module::Module;
use crate::nir::XfbDecorations;
use crate::spirv::Error;
use crate::util::fallible::TryPush;

/// The decorations that the interface is made from: first those with a number, and then those with a
/// string.
#[rustfmt::skip]
const KEPT: &[Decoration] = &[
    BuiltIn, Location, Component, Decoration::Index, Binding, DescriptorSet, InputAttachmentIndex,
    Offset, ArrayStride, MatrixStride, XfbBuffer, XfbStride, Stream, SpecId, OffsetIdEXT,
    ArrayStrideIdEXT, CounterBuffer, Alignment,
    UserSemantic, UserTypeGOOGLE,
    Block, BufferBlock, RowMajor, CPacked, RelaxedPrecision, NoPerspective, Flat, ExplicitInterpAMD,
    Centroid, Sample, Invariant, Patch, PerPrimitiveEXT, PerViewNV, PerVertexKHR, Constant,
    NonReadable, NonWritable, Aliased, Restrict, Volatile, Coherent, WeightTextureQCOM,
    BlockMatchTextureQCOM, PassthroughNV,
];
const NUMBERED: usize = place(UserSemantic) as usize;
const WITH_OPERAND: u8 = place(Block);

/// The places of the annotations that are not among `KEPT`.
const NAME: u8 = 61;
const GROUP: u8 = 62;
const NOT_KEPT: u8 = 63;

/// A decoration's position in `KEPT`.
#[inline]
const fn place(decoration: Decoration) -> u8 {
    const PLACES: [u8; Decoration::ALL.len()] = {
        let (mut places, mut index) = ([NOT_KEPT; Decoration::ALL.len()], 0);
        while index < KEPT.len() {
            places[KEPT[index] as usize] = index as u8;
            index += 1;
        }
        places
    };
    PLACES[decoration as usize]
}

/// The name and the decorations of one id or member. It has a fixed size, so that a group is quick to apply.
#[derive(Clone, Copy)]
pub(crate) struct Decorations<'m> {
    pub(crate) name: Option<&'m CStr>,
    pub(crate) semantic: Option<&'m CStr>,
    present: u64,
    numbers: [u32; NUMBERED],
    /// Where the instruction with `UserTypeGOOGLE` is, if that is present.
    user_type: u32,
}

impl<'m> Decorations<'m> {
    pub(crate) const NONE: Self =
        Self { name: None, semantic: None, present: 0, numbers: [0; NUMBERED], user_type: 0 };

    pub(crate) fn named(name: Option<&'m CStr>) -> Self {
        Self { name, ..Self::NONE }
    }

    #[inline]
    pub(crate) fn has(&self, decoration: Decoration) -> bool {
        debug_assert!(place(decoration) != NOT_KEPT);
        self.present >> place(decoration) & 1 != 0
    }

    /// Whether it has any decoration but those in `usual`.
    #[inline]
    pub(crate) fn has_other_than<const N: usize>(&self, usual: [Decoration; N]) -> bool {
        usual.iter().fold(self.present, |rest, &decoration| rest & !(1 << place(decoration))) != 0
    }

    #[inline]
    pub(crate) fn get(&self, decoration: Decoration) -> Option<u32> {
        self.numbers.get(usize::from(place(decoration))).copied().filter(|_| self.has(decoration))
    }

    pub(crate) fn set(&mut self, decoration: Decoration, number: u32) {
        self.set_place(place(decoration), number);
    }

    #[inline]
    fn set_place(&mut self, place: u8, number: u32) {
        self.present |= 1 << place;
        if let Some(kept) = self.numbers.get_mut(usize::from(place)) {
            *kept = number;
        }
    }

    /// Adds the decorations that this lacks.
    pub(crate) fn inherit(&mut self, other: &Self) {
        let added = other.present & !self.present;
        let mut numbered = added & ((1 << NUMBERED) - 1);
        while numbered != 0 {
            let place = numbered.trailing_zeros() as usize;
            self.numbers[place] = other.numbers[place];
            numbered &= numbered - 1;
        }
        if !self.has(UserTypeGOOGLE) {
            self.user_type = other.user_type;
        }
        self.present |= added;
        self.semantic = self.semantic.or(other.semantic);
    }

    #[inline]
    pub(crate) fn xfb(&self) -> XfbDecorations {
        XfbDecorations {
            buffer: self.get(XfbBuffer),
            offset: self.get(Offset),
            stride: self.get(XfbStride),
            stream: self.get(Stream),
            location: self.get(Location),
            component: self.get(Component),
            builtin: self.get(BuiltIn),
        }
    }
}

/// The member of an annotation that is about the id itself.
const WHOLE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Annotation {
    place: u8,
    /// A decoration's number, the position of the instruction that has a string, or a group's index.
    value: u32,
    member: u32,
    /// The annotation before this one on the same id or on one of its members.
    earlier: Option<Index>,
}

impl<'m> Module<'_, 'm> {
    /// Takes time by the number of annotations on `id`, so ask once for each definition.
    #[inline]
    pub(crate) fn decorations(&self, id: u32) -> Result<Decorations<'m>, Error> {
        let mut decorations = Decorations::NONE;
        self.decorate(id, &mut decorations, &mut []).map(|()| decorations)
    }

    /// Fills in the decorations of `id` and of its members, which start with none.
    ///
    /// Annotations come latest first. As in Mesa, the last name and the first decoration win.
    pub(crate) fn decorate(
        &self,
        id: u32,
        whole: &mut Decorations<'m>,
        members: &mut [Decorations<'m>],
    ) -> Result<(), Error> {
        for &Annotation { place, value, member, .. } in self.chain(id) {
            let (to, target_words) = match members.get_mut(member as usize) {
                _ if member == WHOLE => (&mut *whole, 1),
                Some(to) => (to, 2),
                None => continue,
            };
            const SEMANTIC: u8 = self::place(UserSemantic);
            const USER_TYPE: u8 = self::place(UserTypeGOOGLE);
            match place {
                NAME if to.name.is_some() => {}
                NAME => to.name = Some(self.binary.string_at(value, target_words)?),
                SEMANTIC => to.semantic = Some(self.binary.string_at(value, target_words + 1)?),
                USER_TYPE => (to.user_type, to.present) = (value, to.present | 1 << place),
                GROUP => self.apply_group(value, to),
                _ => to.set_place(place, value),
            }
        }
        Ok(())
    }

    #[cold]
    fn apply_group(&self, index: u32, to: &mut Decorations<'m>) {
        let later = *to;
        *to = Decorations { name: later.name, ..self.groups[index as usize] };
        to.inherit(&later);
    }

    /// The type that a variable has in HLSL, such as `structuredbuffer:<float4>`.
    pub(crate) fn user_type(&self, decorations: &Decorations) -> Option<&'m CStr> {
        let position = decorations.has(UserTypeGOOGLE).then_some(decorations.user_type)?;
        self.binary.string_at(position, 2).ok()
    }

    #[inline]
    fn chain(&self, id: u32) -> impl Iterator<Item = &Annotation> {
        let mut next = self.ids.get(id).annotation;
        core::iter::from_fn(move || {
            self.annotations.get(next?.get()).inspect(|annotation| next = annotation.earlier)
        })
    }

    /// Inlined for the speed goal, since a third of most modules is names and decorations.
    #[inline(always)]
    fn record(&mut self, (id, member): (u32, u32), place: u8, value: u32) -> Result<(), Error> {
        let latest = &mut self.ids.entry(id)?.annotation;
        let annotation = Annotation { place, value, member, earlier: *latest };
        *latest = Some(Index::push(&mut self.annotations, annotation)?);
        Ok(())
    }

    /// Inlined for the speed goal, as `record` is.
    #[inline(always)]
    pub(super) fn add_name(&mut self, of_member: bool, mut name: Instruction) -> Result<(), Error> {
        self.record(target(&mut name, of_member)?, NAME, name.position)
    }

    /// Takes a decoration of any form. Inlined for the speed goal, as `record` is.
    #[inline(always)]
    pub(super) fn add_decoration(
        &mut self,
        of_member: bool,
        mut instruction: Instruction,
    ) -> Result<(), Error> {
        let target = target(&mut instruction, of_member)?;
        let place = Decoration::from_u32(instruction.word()?).map_or(NOT_KEPT, place);
        let value = match place {
            _ if usize::from(place) < NUMBERED => instruction.word()?,
            ..WITH_OPERAND => instruction.position,
            NOT_KEPT => return Ok(()),
            _ => 0,
        };
        self.record(target, place, value)
    }

    /// Takes `OpGroupDecorate` or `OpGroupMemberDecorate`.
    #[cold]
    #[inline(never)]
    pub(super) fn add_group(&mut self, op: Op, mut instruction: Instruction) -> Result<(), Error> {
        let group = instruction.word()?;
        let index = *self.group_indices.get_or_insert(group, self.groups.len())?;
        if index == self.groups.len() {
            self.groups.try_push(self.decorations(group)?)?;
        }
        while instruction.words().len() != 0 {
            let target = target(&mut instruction, op == Op::GroupMemberDecorate)?;
            self.record(target, GROUP, index as u32)?;
        }
        Ok(())
    }
}

#[inline]
fn target(instruction: &mut Instruction, of_member: bool) -> Result<(u32, u32), Error> {
    // No struct has as many members as `WHOLE` less one.
    Ok((instruction.word()?, if of_member { instruction.word()?.min(WHOLE - 1) } else { WHOLE }))
}
