//! What each output asks for, with arrays of blocks expanded to their members.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt::{self, Display};

use super::report::{Report, violation};
use super::{Bytes, Limits, Rule};
use crate::layout::{Scalar, count};
use crate::nir::{VariableRef, Written, varying_slot};
use crate::types::{Field, Type};
use crate::util::fallible::TryPush;
use crate::util::{Label, Text};
use crate::xfb::MAX_BUFFERS;
use crate::xfb::source::Source;
use crate::{Escaped, OutOfMemory};

/// An output, and its index among the shader's variables.
pub(super) type Numbered<'s, 'v, 'a> = (usize, &'s VariableRef<'v, 'a>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Block {
    /// By the id of the variable that was split.
    Split(u32),
    /// An element of an array of blocks.
    Element { variable: usize, index: u32 },
}

#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub(super) variable: usize,
    name: OutputName<'a>,
    member: Option<&'a CStr>,
    pub(super) ty: Type<'a>,
    pub(super) block: Option<Block>,
    pub(super) buffer: Option<u32>,
    pub(super) offset: Option<u32>,
    pub(super) stride: Option<u32>,
    pub(super) stream: u32,
    pub(super) component: Option<u32>,
    /// What a member says for itself. Mesa lets its block overrule that.
    pub(super) own: Written,
}

impl Claim<'_> {
    pub(super) fn is_captured(&self) -> bool {
        self.buffer.is_some() && self.offset.is_some()
    }

    pub(super) fn bytes(&self) -> Option<Bytes> {
        let (buffer, start) = (self.buffer?, self.offset?);
        Some(Bytes { buffer, start, end: (count(start) + self.ty.measure(Scalar).size).0 })
    }

    /// A member of an array of blocks has a claim in each element. Only the first is its declaration.
    pub(super) fn is_repeat(&self) -> bool {
        matches!(self.block, Some(Block::Element { index: 1.., .. }))
    }
}

impl Display for Claim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(member), Some(Block::Element { index, .. })) = (self.member, self.block) else {
            return self.name.fmt(f);
        };
        let [name, member] =
            [self.name.name, member].map(|name| Text::<80>::new(Escaped(name.to_bytes())));
        write!(f, "`{name}[{index}].{member}`")?;
        if self.name.name.is_empty() { write!(f, " of {}", self.name) } else { Ok(()) }
    }
}

/// An output in a message. A stripped one is known by where it is.
#[derive(Clone, Copy)]
pub(super) struct OutputName<'a> {
    name: &'a CStr,
    slot: i32,
}

impl<'a> OutputName<'a> {
    pub(super) fn of(variable: &VariableRef<'a, '_>) -> Self {
        Self { name: variable.name(), slot: variable.data.location }
    }
}

impl Display for OutputName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name.is_empty(), varying_slot::name(self.slot)) {
            (true, _) if self.slot >= varying_slot::VAR0 => {
                write!(f, "the output at location {}", self.slot - varying_slot::VAR0)
            }
            (true, Some(builtin)) => write!(f, "the {builtin} output"),
            _ => Label(self.name).fmt(f),
        }
    }
}

/// Also reports the buffers that are out of range, which is what bounds the expansion.
pub(super) fn collect<'a>(
    outputs: &[Numbered<'_, 'a, 'a>],
    limits: &Limits,
    report: &mut Report,
) -> Result<Vec<Claim<'a>>, OutOfMemory> {
    let buffers = match limits.max_buffers {
        0 => MAX_BUFFERS as u32,
        limit => limit.min(MAX_BUFFERS as u32),
    };
    let mut claims = Vec::new();
    for &(index, variable) in outputs {
        let whole = whole(index, variable);
        let block = Source::new(*variable).arrayed_block();
        let elements = block.map_or(1, |_| variable.ty.array_elements().0);
        // Without the `Xfb` execution mode a module's offsets are no longer in its types.
        let offset_of = |position: usize, field: &Field| match variable.members.get(position) {
            Some(written) => written.offset,
            None => u32::try_from(field.offset).ok(),
        };
        let has_offsets = |block: Type| {
            block
                .fields()
                .iter()
                .enumerate()
                .any(|(position, field)| offset_of(position, field).is_some())
        };
        let is_captured = block.is_none_or(has_offsets);
        let spread = if is_captured { elements.saturating_sub(1) } else { 0 };
        let last = whole.buffer.map(|buffer| buffer.saturating_add(spread));
        if let Some(last) = last.filter(|&last| last >= buffers) {
            violation!(
                report,
                Rule::BufferIndex,
                &whole,
                "needs buffer {last}, but the device's last is {}",
                buffers - 1
            )?;
        }
        let Some(block) = block else {
            claims.try_push(whole)?;
            continue;
        };
        if elements == 0 && is_captured && whole.buffer.is_some() {
            violation!(report, Rule::UnsizedArray, &whole, "is captured, but has no length")?;
        }
        for element in 0..=spread.min(buffers - 1) {
            for (position, field) in block.fields().iter().enumerate() {
                let own = variable.members.get(position).copied().unwrap_or_default();
                let shifted = |buffer: Option<u32>| Some(buffer?.saturating_add(element));
                claims.try_push(Claim {
                    member: Some(field.name()),
                    ty: field.ty(),
                    block: Some(Block::Element { variable: index, index: element }),
                    buffer: shifted(whole.buffer.or(own.buffer)),
                    offset: offset_of(position, field),
                    stride: whole.stride.or(own.stride),
                    stream: variable.origin.variable.stream.or(own.stream).unwrap_or(whole.stream),
                    component: own.component.or(whole.component),
                    own: Written { buffer: shifted(own.buffer), ..own },
                    ..whole
                })?;
            }
        }
    }
    Ok(claims)
}

fn whole<'a>(index: usize, variable: &VariableRef<'a, 'a>) -> Claim<'a> {
    let (data, origin) = (variable.data, variable.origin);
    let own = origin.block.and(variable.members.first()).copied().unwrap_or_default();
    let has_component =
        data.location_frac != 0 || own.component.or(origin.variable.component).is_some();
    Claim {
        variable: index,
        name: OutputName::of(variable),
        member: None,
        ty: variable.ty,
        block: origin.block.map(Block::Split),
        buffer: data.explicit_xfb_buffer.then_some(data.xfb.buffer),
        offset: data.explicit_offset.then_some(data.offset),
        stride: (data.explicit_xfb_stride || data.xfb.stride != 0).then_some(data.xfb.stride),
        stream: data.stream,
        // A cull distance starts where the clip distances end, which the shader did not write.
        component: (has_component && !data.compact).then_some(data.location_frac),
        own,
    }
}
