//! The names and decorations of ids and of their members.

use crate::util::Table;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::grammar::{Decoration, Op};

use super::Error;
use super::instructions::Instruction;
use crate::nir::Written;
use crate::util::fallible::TryPush;

/// The decorations that have a number, and then those that have none. Others do not concern us.
const NUMBERED: usize = 14;
#[rustfmt::skip]
const KEPT: [Decoration; 36] = {
    use Decoration::*;
    [
        BuiltIn, Location, Component, Index, Binding, DescriptorSet, InputAttachmentIndex, Offset,
        ArrayStride, MatrixStride, XfbBuffer, XfbStride, Stream, Alignment,
        Block, BufferBlock, RowMajor, CPacked, RelaxedPrecision, NoPerspective, Flat,
        ExplicitInterpAMD, Centroid, Sample, Invariant, Patch, PerPrimitiveEXT, PerViewNV,
        PerVertexKHR, Constant, NonReadable, NonWritable, Aliased, Restrict, Volatile,
        Coherent,
    ]
};

/// Where in `KEPT` a decoration is. The compiler works it out for a constant.
#[inline(always)]
fn position(decoration: u32) -> Option<usize> {
    KEPT.iter().position(|&kept| kept as u32 == decoration)
}

/// All that is said of one id or member. It has a fixed size, so that a group is quick to apply.
#[derive(Clone, Copy)]
pub(super) struct Decorations<'m> {
    pub(super) name: Option<&'m CStr>,
    present: u64,
    numbers: [u32; NUMBERED],
}

impl Decorations<'_> {
    pub(super) const NONE: Self = Self { name: None, present: 0, numbers: [0; NUMBERED] };

    #[inline(always)]
    pub(super) fn has(&self, decoration: Decoration) -> bool {
        position(decoration as u32).is_some_and(|position| self.present >> position & 1 != 0)
    }

    #[inline(always)]
    pub(super) fn get(&self, decoration: Decoration) -> Option<u32> {
        self.numbers.get(position(decoration as u32)?).copied().filter(|_| self.has(decoration))
    }

    /// Adds what this lacks. As in Mesa, the first of two decorations wins.
    pub(super) fn inherit(&mut self, other: &Self) {
        let added = other.present & !self.present;
        for position in (0..NUMBERED).filter(|position| added >> position & 1 != 0) {
            self.numbers[position] = other.numbers[position];
        }
        self.present |= added;
    }

    pub(super) fn written(&self) -> Written {
        Written {
            buffer: self.get(Decoration::XfbBuffer),
            offset: self.get(Decoration::Offset),
            stride: self.get(Decoration::XfbStride),
            stream: self.get(Decoration::Stream),
            component: self.get(Decoration::Component),
            location: self.get(Decoration::Location),
        }
    }
}

type Target = (u32, Option<u32>);

#[derive(Default)]
pub(super) struct Annotations<'m> {
    /// Indices into `all`, which keeps the table small.
    index: Table<Target, usize>,
    all: Vec<Decorations<'m>>,
}

impl<'m> Annotations<'m> {
    pub(super) fn takes(op: Op) -> bool {
        use Op::*;
        matches!(
            op,
            Name | MemberName | Decorate | MemberDecorate | GroupDecorate | GroupMemberDecorate
        )
    }

    pub(super) fn of(&self, id: u32) -> &Decorations<'m> {
        self.find((id, None))
    }

    pub(super) fn of_member(&self, id: u32, member: usize) -> &Decorations<'m> {
        self.find((id, Some(member as u32)))
    }

    fn find(&self, target: Target) -> &Decorations<'m> {
        self.index.get(&target).map_or(&Decorations::NONE, |&index| &self.all[index])
    }

    fn entry(&mut self, target: Target) -> Result<&mut Decorations<'m>, Error> {
        let index = *self.index.get_or_insert(target, self.all.len())?;
        if index == self.all.len() {
            self.all.try_push(Decorations::NONE)?;
        }
        Ok(&mut self.all[index])
    }

    pub(super) fn add(&mut self, op: Op, mut instruction: Instruction<'m>) -> Result<(), Error> {
        let of_member = matches!(op, Op::MemberName | Op::MemberDecorate | Op::GroupMemberDecorate);
        let target = |instruction: &mut Instruction| -> Result<Target, Error> {
            Ok((instruction.word()?, of_member.then(|| instruction.word()).transpose()?))
        };
        if matches!(op, Op::GroupDecorate | Op::GroupMemberDecorate) {
            let group = *self.of(instruction.word()?);
            while instruction.words().len() != 0 {
                self.entry(target(&mut instruction)?)?.inherit(&group);
            }
            return Ok(());
        }

        let target = target(&mut instruction)?;
        if matches!(op, Op::Name | Op::MemberName) {
            self.entry(target)?.name = Some(instruction.string()?);
        } else if let Some(position) = position(instruction.word()?) {
            let decorations = self.entry(target)?;
            if position < NUMBERED && decorations.present >> position & 1 == 0 {
                decorations.numbers[position] = instruction.word()?;
            }
            decorations.present |= 1 << position;
        }
        Ok(())
    }
}
