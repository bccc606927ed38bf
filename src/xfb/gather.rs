//! The gather from variables.

use super::source::Source;
use super::walk::{Place, Visitor, Walk, Walked};
use super::{GatherError, Info, MAX_BUFFERS, MAX_STREAMS, Output, Refusal, Varying};
use crate::layout::Slots;
use crate::nir::Shader;
use crate::types::Type;
use crate::util::fallible::{TryPush, try_sort_by_key};

/// Flattens the outputs that have a capture buffer, as `nir_gather_xfb_info_with_varyings` does.
/// Gives `None` if there are none.
///
/// Captures that break a rule are gathered all the same: [`validate`](super::validate) finds them.
pub fn gather<'a>(shader: &Shader<'a>) -> Result<Option<Info<'a>>, GatherError> {
    let mut gatherer = Gatherer::new(true);
    let mut sources =
        shader.variables.iter().filter_map(|variable| Source::captured(variable.view()));
    sources.try_for_each(|source| gatherer.add(&source).map_err(|cause| cause.of(source.name)))?;
    Ok(gatherer.finish()?.map(std::mem::take))
}

struct Collector<'a> {
    info: Info<'a>,
    lists_varyings: bool,
}

const MAX_COUNT: usize = u16::MAX as usize;

impl<'a> Collector<'a> {
    #[inline(always)]
    fn push(&mut self, place: Place, buffer: u8, component_mask: u8, component: u32) -> Walked {
        if self.info.outputs.len() == MAX_COUNT {
            return Err(Refusal::TooMany);
        }
        Ok(self.info.outputs.try_push(Output {
            buffer,
            location: Refusal::fitting(place.location.0, Refusal::Location)?,
            offset: Refusal::fitting(place.offset.0, Refusal::Offset)?,
            component_mask,
            component_offset: component as u8,
            ..Output::default()
        })?)
    }

    #[inline(never)]
    fn list(&mut self, ty: Type<'a>, place: Place) -> Walked {
        let buffer: u8 = Refusal::below(MAX_BUFFERS, place.buffer, Refusal::Buffer)?;
        let offset = Refusal::fitting(place.offset.0, Refusal::Offset)?;
        if self.info.varyings.len() == MAX_COUNT {
            return Err(Refusal::TooMany);
        }
        self.info.summary.buffers[usize::from(buffer)].varying_count += 1;
        Ok(self.info.varyings.try_push(Varying { ty, buffer, offset })?)
    }
}

impl<'a> Visitor<'a> for Collector<'a> {
    #[inline(always)]
    fn leaf(&mut self, source: &Source, _: Type<'a>, mut place: Place, mask: u8) -> Walked {
        let buffer: u8 = Refusal::below(MAX_BUFFERS, place.buffer, Refusal::Buffer)?;
        let stream: u8 = Refusal::below(MAX_STREAMS, source.stream, Refusal::Stream)?;
        let stride = Refusal::fitting(source.stride, Refusal::Stride)?;
        // Where variables disagree about a buffer, the first decides.
        let summary = &mut self.info.summary;
        if !summary.is_written(buffer.into()) {
            summary.write(buffer.into(), stream, stride);
        }
        summary.streams_written |= 1 << stream;

        if mask != 0 {
            self.push(place, buffer, mask & 0xf, source.component)?;
        }
        if mask > 0xf {
            place.offset += 4 * (4 - source.component);
            place.location += 1;
            self.push(place, buffer, mask >> 4, 0)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn varying(&mut self, ty: Type<'a>, place: Place) -> Walked {
        if self.lists_varyings { self.list(ty, place) } else { Ok(()) }
    }
}

/// Takes variables one by one, so that C needs no list of them.
pub(crate) struct Gatherer<'a> {
    walk: Walk<Collector<'a>>,
    /// Mesa gives an info once it has seen both, even if nothing has an offset.
    has_slots: bool,
    has_varyings: bool,
}

impl<'a> Gatherer<'a> {
    #[inline]
    pub(crate) fn new(lists_varyings: bool) -> Self {
        let walk = Walk::new(Collector { info: Info::default(), lists_varyings });
        Self { walk, has_slots: false, has_varyings: false }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, source: &Source<'_, 'a>) -> Result<(), Refusal> {
        if !(self.has_slots && self.has_varyings) {
            let ty = source.ty.ok_or(Refusal::NoType)?;
            self.has_slots |= ty.measure(Slots::ATTRIBUTES).0 != 0;
            self.has_varyings |= ty.measure(Slots::Varyings).0 != 0;
        }
        self.walk.captured(source)
    }

    #[inline]
    pub(crate) fn finish(&mut self) -> Result<Option<&mut Info<'a>>, crate::OutOfMemory> {
        let info = &mut self.walk.visitor.info;
        try_sort_by_key(&mut info.outputs, |output| output.offset)?;
        try_sort_by_key(&mut info.varyings, |varying| (varying.buffer, varying.offset))?;
        Ok((self.has_slots && self.has_varyings).then_some(info))
    }
}
