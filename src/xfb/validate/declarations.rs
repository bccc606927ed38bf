//! What each output asks for, with arrays of blocks expanded to their members.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::Bytes;
use super::report::Culprit;
use crate::OutOfMemory;
use crate::nir::XfbDecorations;
use crate::nir::io::{Numbered, ShortName};
use crate::types::{Field, Type};
use crate::util::Name;
use crate::util::fallible::TryPush;
use crate::xfb::source::Source;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Block {
    /// By the id of the variable that was split.
    Split(u32),
    /// An element of an array of blocks.
    Element { variable: usize, index: u32 },
}

/// The capture qualifiers of an output, or of one member in one element of an array of blocks.
#[derive(Clone, Copy)]
pub(super) struct XfbDeclaration<'a> {
    output: Numbered<'a, 'a>,
    member: Option<Name<'a>>,
    pub(super) ty: Type<'a>,
    pub(super) block: Option<Block>,
    pub(super) buffer: Option<u32>,
    pub(super) offset: Option<u32>,
    pub(super) stride: Option<u32>,
    pub(super) stream: u32,
    /// What a member says for itself. Mesa lets its block overrule that.
    pub(super) own: XfbDecorations,
}

impl<'a> XfbDeclaration<'a> {
    fn whole(output: Numbered<'a, 'a>) -> Self {
        let variable = output.variable;
        let (data, block) = (variable.data, variable.origin.block);
        Self {
            output,
            member: None,
            ty: variable.ty,
            block: block.map(Block::Split),
            buffer: data.explicit_xfb_buffer.then_some(data.xfb.buffer),
            offset: data.explicit_offset.then_some(data.offset),
            stride: (data.explicit_xfb_stride || data.xfb.stride != 0).then_some(data.xfb.stride),
            stream: data.stream,
            own: block.and(variable.members.first()).copied().unwrap_or_default(),
        }
    }

    pub(super) fn is_captured(&self) -> bool {
        self.buffer.is_some() && self.offset.is_some()
    }

    /// A member of an array of blocks is expanded for each element, but was written only once.
    pub(super) fn is_repeat(&self) -> bool {
        matches!(self.block, Some(Block::Element { index: 1.., .. }))
    }

    /// Whether it, or a member of its struct, was decorated with an offset. The members of a type
    /// that was made by hand may have offsets for a buffer's sake, which say nothing here.
    pub(super) fn declares_offset(&self) -> bool {
        let members = self.output.variable.members;
        match self.member {
            Some(_) => self.own.offset.is_some(),
            None => self.offset.is_some() || members.iter().any(|own| own.offset.is_some()),
        }
    }
}

impl Culprit for XfbDeclaration<'_> {
    fn variable(&self) -> usize {
        self.output.index
    }

    fn bytes(&self) -> Option<Bytes> {
        Some(Bytes::of(self.ty, self.buffer?, self.offset?))
    }
}

impl Display for XfbDeclaration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(member), Some(Block::Element { index, .. })) = (self.member, self.block) else {
            return self.output.fmt(f);
        };
        write!(f, "`{}[{index}].{}`", self.output.bare_name(), ShortName::new(member.bytes()))
    }
}

/// An output, before an array of blocks is expanded.
pub(super) struct DeclaredOutput<'a> {
    pub(super) whole: XfbDeclaration<'a>,
    /// The block that it is an array of.
    block: Option<Type<'a>>,
    /// How many buffers it needs, from its own on. An array of blocks with no length needs none.
    pub(super) buffer_count: u32,
}

impl<'a> DeclaredOutput<'a> {
    pub(super) fn new(output: Numbered<'a, 'a>) -> Self {
        let source = Source::new(output.variable);
        let whole = XfbDeclaration::whole(output);
        // A member of a per-vertex block is an array of its `interface_type` too, but no block.
        let block = source.arrayed_block().filter(|_| whole.block.is_none());
        let mut declared = Self { whole, block, buffer_count: 1 };
        if declared.members().any(|(_, _, offset)| offset.is_some()) {
            let buffers = source.buffers();
            declared.buffer_count = (buffers.end - buffers.start) as u32;
        }
        declared
    }

    /// The block's members, each with its decorations and its offset.
    fn members(
        &self,
    ) -> impl Iterator<Item = (&'a Field<'a>, XfbDecorations, Option<u32>)> + use<'a> {
        let decorations = self.whole.output.variable.members;
        let fields = self.block.map_or(&[][..], Type::fields).iter().enumerate();
        // Without the `Xfb` execution mode a module's offsets are no longer in its types.
        fields.map(move |(index, field)| match decorations.get(index) {
            Some(&own) => (field, own, own.offset),
            None => (field, XfbDecorations::default(), u32::try_from(field.offset).ok()),
        })
    }

    /// Adds its declarations, for the first `max_elements` blocks of an array.
    pub(super) fn expand(
        &self,
        max_elements: u32,
        all: &mut Vec<XfbDeclaration<'a>>,
    ) -> Result<(), OutOfMemory> {
        let whole = self.whole;
        if self.block.is_none() {
            return all.try_push(whole);
        }
        let block_stream = whole.output.variable.origin.variable.stream;
        for index in 0..self.buffer_count.clamp(1, max_elements) {
            let shifted = |buffer: Option<u32>| Some(buffer?.saturating_add(index));
            for (field, own, offset) in self.members() {
                all.try_push(XfbDeclaration {
                    output: whole.output,
                    member: Some(field.thin_name()),
                    ty: field.ty(),
                    block: Some(Block::Element { variable: whole.output.index, index }),
                    buffer: shifted(whole.buffer.or(own.buffer)),
                    offset,
                    stride: whole.stride.or(own.stride),
                    stream: block_stream.or(own.stream).unwrap_or(whole.stream),
                    own: XfbDecorations { buffer: shifted(own.buffer), ..own },
                })?;
            }
        }
        Ok(())
    }
}
