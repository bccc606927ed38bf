//! The gather from variables.

use super::source::Source;
use super::walk::{Place, Run, Visitor, Walk, Walked};
use super::{GatherError, Info, MAX_BUFFERS, MAX_STREAMS, Output, Refusal, Varying};
use crate::OutOfMemory;
use crate::layout::Slots;
use crate::nir::Shader;
use crate::types::Type;
use crate::util::fallible::TryPush;

/// Flattens the outputs that have a capture buffer, as `nir_gather_xfb_info_with_varyings` does.
/// Gives `None` if there are none.
///
/// Captures that break a rule are gathered all the same: [`validate`](super::validate) finds them.
pub fn gather<'a>(shader: &Shader<'a>) -> Result<Option<Info<'a>>, GatherError> {
    let mut gatherer = Gatherer::new(true);
    let mut sources =
        shader.variables.iter().filter_map(|variable| Source::captured(variable.view()));
    sources.try_for_each(|source| gatherer.add(&source).map_err(|cause| cause.of(source.name)))?;
    Ok(gatherer.finish()?.map(core::mem::take))
}

/// Turns what the walk finds into outputs and varyings.
struct OutputList<'a> {
    info: Info<'a>,
    lists_varyings: bool,
}

/// C counts outputs and varyings in 16 bits.
const MAX_COUNT: usize = u16::MAX as usize;

impl<'a> Visitor<'a> for OutputList<'a> {
    fn run(&mut self, source: &Source, run: Run) -> Walked {
        let Info { summary, outputs, .. } = &mut self.info;
        let buffer: u8 = Refusal::below(MAX_BUFFERS, run.start.buffer, Refusal::Buffer)?;
        let stream: u8 = Refusal::below(MAX_STREAMS, source.stream, Refusal::Stream)?;
        let stride = Refusal::fitting(source.stride, Refusal::Stride)?;
        // Where variables disagree about a buffer, the first decides.
        if !summary.is_written(buffer.into()) {
            summary.write(buffer.into(), stream, stride);
        }
        summary.streams_written |= 1 << stream;
        if run.mask == 0 {
            return Ok(());
        }

        // If the last output fits, all do.
        let count = run.length * run.slots();
        let to_second_slot = 4 * u64::from(4 - source.component);
        let last_offset = run.place(run.length - 1).offset + (run.slots() - 1) * to_second_slot;
        if run.start.location + count > 256 {
            return Err(Refusal::Location(Refusal::shown(run.start.location.max(256))));
        }
        Refusal::fitting::<u16>(Refusal::shown(last_offset), Refusal::Offset)?;
        if outputs.len() + count as usize > MAX_COUNT {
            return Err(Refusal::TooMany);
        }

        for Place { offset, location, .. } in (0..run.length).map(|index| run.place(index)) {
            let first = Output {
                buffer,
                offset: offset as u16,
                location: location as u8,
                component_mask: run.mask & 0xf,
                component_offset: source.component as u8,
                ..Output::default()
            };
            outputs.try_push(first)?;
            if run.slots() == 2 {
                outputs.try_push(Output {
                    offset: (offset + to_second_slot) as u16,
                    location: first.location + 1,
                    component_mask: run.mask >> 4,
                    component_offset: 0,
                    ..first
                })?;
            }
        }
        Ok(())
    }

    fn varying(&mut self, ty: Type<'a>, place: Place) -> Walked {
        if !self.lists_varyings {
            return Ok(());
        }
        let buffer: u8 = Refusal::below(MAX_BUFFERS, place.buffer, Refusal::Buffer)?;
        let offset = Refusal::fitting(Refusal::shown(place.offset), Refusal::Offset)?;
        if self.info.varyings.len() == MAX_COUNT {
            return Err(Refusal::TooMany);
        }
        self.info.summary.buffers[usize::from(buffer)].varying_count += 1;
        Ok(self.info.varyings.try_push(Varying { ty, buffer, offset })?)
    }
}

/// Takes variables one by one, so that C needs no list of them.
pub(crate) struct Gatherer<'a> {
    walk: Walk<'a, OutputList<'a>>,
    /// Mesa gives an info once it has seen both, even if nothing has an offset.
    has_slots: bool,
    has_varyings: bool,
}

impl<'a> Gatherer<'a> {
    pub(crate) fn new(lists_varyings: bool) -> Self {
        let walk = Walk::new(OutputList { info: Info::default(), lists_varyings });
        Self { walk, has_slots: false, has_varyings: false }
    }

    pub(crate) fn add(&mut self, source: &Source<'_, 'a>) -> Result<(), Refusal> {
        let ty = source.ty.ok_or(Refusal::NoType);
        if !(self.has_slots && self.has_varyings) {
            self.has_slots |= ty?.measure(Slots::ATTRIBUTES).0 != 0;
            self.has_varyings |= ty?.measure(Slots::Varyings).0 != 0;
        }
        self.walk.captured(source)
    }

    /// Sorts what was gathered. Gives `None` if there is nothing to capture.
    pub(crate) fn finish(&mut self) -> Result<Option<&mut Info<'a>>, OutOfMemory> {
        let info = &mut self.walk.visitor.info;
        info.sort()?;
        Ok((self.has_slots && self.has_varyings).then_some(info))
    }
}
