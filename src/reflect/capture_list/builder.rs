//! Lays entries out one after another, and checks the rules that both APIs have.

use alloc::vec::Vec;
use core::fmt::Display;

use super::error::fault;
use super::{CaptureList, ListError, ListRule, ListedVarying};
use crate::layout::Contents;
use crate::nir::io::{IndexedVariable, Leaf, Occupancy};
use crate::nir::{Diagnostic, Stage, Subject};
use crate::types::Type;
use crate::util::display;
use crate::util::fallible::{TryPush, try_concat};
use crate::xfb::{Bytes, MAX_BUFFERS, MAX_STREAMS, Output, Refusal, Varying, add_captures};
use crate::{Budget, OutOfMemory};

/// An entry, and the buffer that it goes to, which is in range.
#[derive(Clone, Copy)]
pub(super) struct Entry<'n> {
    pub(super) index: usize,
    pub(super) name: &'n [u8],
    pub(super) buffer: usize,
}

pub(super) struct ListBuilder<'a> {
    list: CaptureList<'a>,
    errors: Vec<Diagnostic<ListRule>>,
    pub(super) budget: Budget,
    /// The entry that captures each component of each variable.
    captured: Occupancy<usize>,
    /// Each buffer's stream, and the entry that decided it.
    streams: [Option<(u32, usize)>; MAX_BUFFERS],
}

impl<'a> ListBuilder<'a> {
    pub(super) fn new(stage: Stage, entries: usize) -> Result<Self, ListError> {
        if entries != 0 && !stage.can_capture() {
            return Err(ListError::of_list(
                ListRule::Stage,
                format_args!("a {} shader cannot capture its outputs", stage.name()),
            ));
        }
        let (list, captured) = (CaptureList::default(), Occupancy::new());
        Ok(Self {
            list,
            errors: Vec::new(),
            budget: Budget::default(),
            captured,
            streams: [None; MAX_BUFFERS],
        })
    }

    /// The bytes that the buffer's entries take so far.
    pub(super) fn end(&self, buffer: usize) -> u32 {
        self.list.strides[buffer]
    }

    pub(super) fn set_stride(&mut self, buffer: usize, stride: u32) {
        self.list.strides[buffer] = stride;
    }

    /// Keeps an entry's fault, if it has one, so that the rest of the list is still checked.
    pub(super) fn record(
        &mut self,
        index: usize,
        label: impl Display,
        outcome: Result<(), ListError>,
    ) -> Result<(), OutOfMemory> {
        let errors = match outcome {
            Ok(()) => return Ok(()),
            Err(ListError::OutOfMemory) => return Err(OutOfMemory),
            Err(ListError::Invalid(errors)) => errors,
        };
        for Diagnostic { rule, message, .. } in errors {
            let message = display(|f| write!(f, "entry {index}, {label}, {message}"));
            self.errors.try_push(Diagnostic::new(rule, [Subject::Entry(index)], message)?)?;
        }
        Ok(())
    }

    pub(super) fn use_stream(&mut self, entry: Entry, stream: u32) -> Result<(), ListError> {
        let Entry { index, buffer, .. } = entry;
        match *self.streams[buffer].get_or_insert((stream, index)) {
            (first, by) if first != stream => fault!(
                MixedStreams,
                "is in stream {stream}, but entry {by} gives buffer {buffer} stream {first}"
            ),
            _ => Ok(()),
        }
    }

    pub(super) fn skip(&mut self, entry: Entry, components: u32) -> Result<(), ListError> {
        let offset = self.end(entry.buffer);
        self.advance(entry.buffer, offset.saturating_add(components.saturating_mul(4)))?;
        Ok(self.list.entries.try_push(ListedVarying {
            name: try_concat([entry.name])?,
            variable: None,
            ty: None,
            gl_type: 0,
            size: components,
            buffer: entry.buffer as u32,
            offset,
        })?)
    }

    /// Captures `leaf`, whose location is a `gl_varying_slot`, at the end of the entry's buffer.
    /// `path` leads from the output to the leaf. Neither API pads a 64-bit type.
    pub(super) fn capture(
        &mut self,
        entry: Entry,
        output: IndexedVariable<'_, 'a>,
        leaf: Leaf<'a>,
        path: impl Display,
    ) -> Result<(), ListError> {
        let stream = output.variable.data.stream;
        check_compact(output)?;
        check_gatherable(leaf, stream)?;
        self.use_stream(entry, stream)?;
        if let Some(clash) = self.captured.take(output.index, leaf.slots(), entry.index)? {
            return fault!(CapturedTwice, "repeats what entry {} captures", clash.owner);
        }
        let bytes = Bytes::of(leaf.ty, entry.buffer as u32, self.end(entry.buffer));
        self.advance(entry.buffer, bytes.end)?;

        self.add_outputs(leaf, bytes, stream as u8)?;
        let (captures, place) = (&mut self.list.captures, (bytes.buffer, bytes.start));
        Ok(add_captures(captures, output.index, leaf, place, &path, &self.budget)?)
    }

    /// Lists an entry that has been captured from `offset` on, as one varying of type `ty`.
    pub(super) fn list(
        &mut self,
        entry: Entry,
        output: IndexedVariable,
        ty: Type<'a>,
        offset: u32,
    ) -> Result<(), OutOfMemory> {
        let info = &mut self.list.info;
        info.summary.buffers[entry.buffer].varying_count += 1;
        info.varyings.try_push(Varying {
            ty,
            buffer: entry.buffer as u8,
            offset: offset as u16,
        })?;
        self.list.entries.try_push(ListedVarying {
            name: try_concat([entry.name])?,
            variable: Some(output.index),
            ty: Some(ty),
            gl_type: ty.raw().gl_type,
            size: ty.array_elements().0.max(1),
            buffer: entry.buffer as u32,
            offset,
        })
    }

    fn advance(&mut self, buffer: usize, end: u32) -> Result<(), ListError> {
        if end > u16::MAX.into() {
            return fault!(Gatherable, "cannot be captured: {}", Refusal::Stride(end));
        }
        self.list.strides[buffer] = end;
        Ok(())
    }

    /// Every output takes four bytes or more of a stride that fits 16 bits, so the counts fit too.
    fn add_outputs(&mut self, leaf: Leaf<'a>, bytes: Bytes, stream: u8) -> Result<(), OutOfMemory> {
        let info = &mut self.list.info;
        let (buffer, mut offset) = (bytes.buffer as u8, bytes.start as u16);
        info.summary.write(buffer.into(), stream, 0);
        for slot in leaf.slots() {
            let output = Output {
                buffer,
                offset,
                location: slot.location as u8,
                component_mask: ((1 << slot.count) - 1) << slot.first,
                component_offset: slot.first as u8,
                ..Output::default()
            };
            offset += output.size() as u16;
            info.outputs.try_push(output)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<CaptureList<'a>, ListError> {
        if !self.errors.is_empty() {
            return Err(ListError::Invalid(self.errors));
        }
        let info = &mut self.list.info;
        for (buffer, stride) in info.summary.buffers.iter_mut().zip(self.list.strides) {
            buffer.stride = stride as u16;
        }
        info.sort()?;
        Ok(self.list)
    }
}

/// Each element of a compact array has one component, so a wider one would leave bytes unwritten.
fn check_compact(output: IndexedVariable) -> Result<(), ListError> {
    let is_one_component = |element: Type| element.is_scalar() && !element.base().is_64bit();
    let variable = output.variable;
    if variable.data.compact && !variable.ty.array_element().is_some_and(is_one_component) {
        return fault!(Gatherable, "is compact, but is not an array of 32-bit scalars");
    }
    Ok(())
}

/// Also bounds the work for an entry, by the 256 slots that there are.
fn check_gatherable(leaf: Leaf, stream: u32) -> Result<(), ListError> {
    let (first, count) = (leaf.component, leaf.vector_width());
    let end = leaf.location.saturating_add(leaf.slot_count());
    let cause = if leaf.ty.contains(Contents::UNSIZED_ARRAY) {
        return fault!(Gatherable, "is an array with no length");
    } else if leaf.ty.contains(Contents::OTHER_WIDTH)
        || !leaf.ty.without_arrays().base().has_vectors()
    {
        return fault!(Gatherable, "has components of neither 32 nor 64 bits");
    } else if stream as usize >= MAX_STREAMS {
        Refusal::Stream(stream)
    } else if end > 256 {
        Refusal::Location(end - 1)
    } else if first >= 4 || first.saturating_add(count) > 4 * leaf.slots_per_vector() {
        return fault!(
            Gatherable,
            "has {count} components from {first} on, which run past its slot"
        );
    } else {
        return Ok(());
    };
    fault!(Gatherable, "cannot be captured: {cause}")
}
