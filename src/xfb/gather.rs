//! Mesa's gather from variables: it flattens each output into the vectors that are captured
//! (GLSL 4.60, section 4.4.2.1).

use alloc::vec::Vec;

use super::source::Source;
use super::{Info, MAX_BUFFERS, MAX_STREAMS, Output, Refusal, Varying};
use crate::OutOfMemory;
use crate::layout::{Contents, Slots};
use crate::types::{BaseType, Type};
use crate::util::fallible::TryPush;

/// The most empty structs and arrays that a gather visits. Everything else uses up a location, of
/// which there are 256, so this limit bounds the time.
pub(super) const MAX_EMPTY_PARTS: u32 = 1 << 20;

/// C counts outputs and varyings in 16 bits.
const MAX_COUNT: usize = u16::MAX as usize;

/// An array or struct whose elements or members are being visited.
struct Aggregate<'a> {
    ty: Type<'a>,
    next_child: u32,
    /// It is listed as a varying, or is part of one.
    in_varying: bool,
}

impl<'a> Aggregate<'a> {
    fn advance(&mut self) -> Option<Type<'a>> {
        let index = Some(self.next_child).filter(|&index| index < self.ty.length())?;
        self.next_child += 1;
        self.ty.array_element().or_else(|| Some(self.ty.fields().get(index as usize)?.ty()))
    }
}

/// Takes variables one by one, so that C needs no list of them.
#[derive(Default)]
pub(crate) struct Gatherer<'a> {
    info: Info<'a>,
    lists_varyings: bool,
    /// Mesa returns an info once it has seen both a slot and a varying, even with no offset.
    has_slots: bool,
    has_varyings: bool,
    /// The path to the current type. It is on the heap, since a driver's stacks may be small.
    aggregates: Vec<Aggregate<'a>>,
    empty_parts: u32,
    /// Where the next component goes. The offset and location are too wide to overflow.
    buffer: u32,
    offset: u64,
    location: u64,
}

impl<'a> Gatherer<'a> {
    pub(crate) fn new(lists_varyings: bool) -> Self {
        Self { lists_varyings, ..Self::default() }
    }

    /// Adds the parts of a variable that have an offset.
    pub(crate) fn add(&mut self, source: &Source<'_, 'a>) -> Result<(), Refusal> {
        let ty = source.ty.ok_or(Refusal::NoType);
        if !(self.has_slots && self.has_varyings) {
            self.has_slots |= ty?.measure(Slots::ATTRIBUTES).0 != 0;
            self.has_varyings |= ty?.measure(Slots::Varyings).0 != 0;
        }
        match source.arrayed_block() {
            Some(block) => self.add_block_array(source, block),
            None if source.has_offset => self.seek(source).and_then(|()| self.flatten(source, ty?)),
            None => Ok(()),
        }
    }

    /// What has been gathered so far.
    #[cfg(mesa_assertions)]
    pub(crate) fn info(&self) -> &Info<'a> {
        &self.info
    }

    /// Sorts what was gathered. Returns `None` if there is nothing to capture.
    pub(crate) fn finish(&mut self) -> Result<Option<&mut Info<'a>>, OutOfMemory> {
        self.info.sort()?;
        Ok((self.has_slots && self.has_varyings).then_some(&mut self.info))
    }

    /// Moves to the start of a variable.
    fn seek(&mut self, source: &Source) -> Result<(), Refusal> {
        self.location = source.location.try_into().or(Err(Refusal::Unassigned(source.location)))?;
        (self.buffer, self.offset) = (source.buffer, source.offset.into());
        Ok(())
    }

    /// Each block in an array goes to the next buffer.
    fn add_block_array(&mut self, source: &Source, block: Type<'a>) -> Result<(), Refusal> {
        let buffers = source.buffers();
        if buffers.is_empty() || block.fields().iter().all(|field| field.offset < 0) {
            return Ok(());
        }
        Refusal::below::<u8>(MAX_BUFFERS, Refusal::shown(buffers.end - 1), Refusal::Buffer)?;
        self.seek(source)?;
        for buffer in buffers {
            self.buffer = buffer as u32;
            for field in block.fields() {
                if let Some(offset) = field.offset() {
                    self.offset = offset.into();
                    self.flatten(source, field.ty())?;
                } else {
                    self.location += u64::from(field.ty().measure(Slots::ATTRIBUTES).0);
                }
            }
        }
        Ok(())
    }

    fn flatten(&mut self, source: &Source, ty: Type<'a>) -> Result<(), Refusal> {
        self.aggregates.clear();
        self.visit(source, ty, false)?;
        while let Some(aggregate) = self.aggregates.last_mut() {
            let in_varying = aggregate.in_varying;
            match aggregate.advance() {
                Some(child) => self.visit(source, child, in_varying)?,
                None => drop(self.aggregates.pop()),
            }
        }
        Ok(())
    }

    /// Captures a scalar, vector or matrix, or a whole array of them, in one step.
    fn visit(&mut self, source: &Source, ty: Type<'a>, in_varying: bool) -> Result<(), Refusal> {
        let element = ty.array_element().unwrap_or(ty);
        if !element.base().has_vectors() || source.compact || ty.is_runtime_array() {
            return self.visit_other(source, ty, in_varying);
        }
        let is_64bit = element.base().is_64bit();
        self.align(is_64bit);
        if !in_varying || ty.is_array() {
            self.add_varying(ty)?;
        }
        let vectors = u64::from(ty.raw().length.max(1)) * u64::from(element.columns());
        self.add_outputs(source, element.rows() << u32::from(is_64bit), vectors)
    }

    /// Captures a compact array or an opaque type, or enters any other array or struct.
    fn visit_other(
        &mut self,
        source: &Source,
        ty: Type<'a>,
        in_varying: bool,
    ) -> Result<(), Refusal> {
        if ty.contains(Contents::ERROR_OR_FUNCTION) {
            return Err(Refusal::NoType);
        }
        self.align(ty.contains_64bit());
        let components = ty.measure(Slots::Components).0;
        let is_leaf = !ty.is_record() && (source.compact || !ty.is_array());
        let is_varying = match ty.array_element() {
            _ if is_leaf => !in_varying,
            Some(element) => !element.is_array() && element.base() != BaseType::Struct,
            None => false,
        };
        if is_varying {
            self.add_varying(ty)?;
        }
        if is_leaf {
            self.add_outputs(source, if source.compact { ty.length() } else { components }, 1)?;
        } else if components != 0 {
            let in_varying = in_varying || is_varying;
            self.aggregates.try_push(Aggregate { ty, next_child: 0, in_varying })?;
        }
        self.empty_parts +=
            u32::from(components == 0 || is_leaf && source.compact && ty.length() == 0);
        if self.empty_parts > MAX_EMPTY_PARTS { Err(Refusal::TooManyEmptyParts) } else { Ok(()) }
    }

    fn align(&mut self, is_64bit: bool) {
        if is_64bit {
            self.offset = self.offset.next_multiple_of(8);
        }
    }

    fn add_varying(&mut self, ty: Type<'a>) -> Result<(), Refusal> {
        if !self.lists_varyings {
            return Ok(());
        }
        let buffer: u8 = Refusal::below(MAX_BUFFERS, self.buffer, Refusal::Buffer)?;
        let offset = Refusal::fitting(Refusal::shown(self.offset), Refusal::Offset)?;
        if self.info.varyings.len() == MAX_COUNT {
            return Err(Refusal::TooMany);
        }
        self.info.summary.buffers[usize::from(buffer)].varying_count += 1;
        Ok(self.info.varyings.try_push(Varying { ty, buffer, offset })?)
    }

    /// Captures `vectors` vectors, each of `components` 32-bit components in one slot or two.
    fn add_outputs(
        &mut self,
        source: &Source,
        components: u32,
        vectors: u64,
    ) -> Result<(), Refusal> {
        let Info { summary, outputs, .. } = &mut self.info;
        let mask = Refusal::component_mask(source.component, components)?;
        let buffer: u8 = Refusal::below(MAX_BUFFERS, self.buffer, Refusal::Buffer)?;
        let stream: u8 = Refusal::below(MAX_STREAMS, source.stream, Refusal::Stream)?;
        let stride = Refusal::fitting(source.stride, Refusal::Stride)?;
        // Where variables disagree about a buffer, the first decides.
        if !summary.is_written(buffer.into()) {
            summary.write(buffer.into(), stream, stride);
        }
        summary.streams_written |= 1 << stream;
        if mask == 0 {
            return Ok(());
        }

        // If the last output fits, all do.
        let (size, slots) = (4 * u64::from(components), 1 + u64::from(mask > 0xf));
        let to_second_slot = 4 * u64::from(4 - source.component);
        let last_offset = self.offset + (vectors - 1) * size + (slots - 1) * to_second_slot;
        if self.location + vectors * slots > 256 {
            return Err(Refusal::Location(Refusal::shown(self.location.max(256))));
        }
        Refusal::fitting::<u16>(Refusal::shown(last_offset), Refusal::Offset)?;
        if outputs.len() + (vectors * slots) as usize > MAX_COUNT {
            return Err(Refusal::TooMany);
        }

        for _ in 0..vectors {
            let first = Output {
                buffer,
                offset: self.offset as u16,
                location: self.location as u8,
                component_mask: mask & 0xf,
                component_offset: source.component as u8,
                ..Output::default()
            };
            outputs.try_push(first)?;
            if slots == 2 {
                outputs.try_push(Output {
                    offset: (self.offset + to_second_slot) as u16,
                    location: first.location + 1,
                    component_mask: mask >> 4,
                    component_offset: 0,
                    ..first
                })?;
            }
            self.offset += size;
            self.location += slots;
        }
        Ok(())
    }
}
