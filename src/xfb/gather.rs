//! The gather from variables.

use super::info::Summary;
use super::pile::{Pile, word};
use super::source::Source;
use super::walk::{Place, Run, Visitor, Walk, Walked};
use super::{GatherError, Info, MAX_BUFFERS, MAX_STREAMS, Output, Refusal, Varying};
use crate::OutOfMemory;
use crate::layout::Slots;
use crate::nir::Shader;
use crate::types::Type;
use crate::util::fallible::{TryPush, try_sort_by_key};
use alloc::vec::Vec;

/// Flattens the outputs that have a capture buffer, as `nir_gather_xfb_info_with_varyings` does.
/// Gives `None` if there are none.
///
/// Captures that break a rule are gathered all the same: [`validate`](super::validate) finds them.
pub fn gather<'a>(shader: &Shader<'a>) -> Result<Option<Info<'a>>, GatherError> {
    let mut gatherer = Gatherer::new(true);
    let mut sources =
        shader.variables.iter().filter_map(|variable| Source::captured(variable.view()));
    sources.try_for_each(|source| gatherer.add(&source).map_err(|cause| cause.of(source.name)))?;
    let Some(gathered) = gatherer.finish()? else { return Ok(None) };
    let mut outputs = alloc::vec![Output::default(); gathered.output_count()];
    gathered.sort_outputs(|position, output| outputs[position] = output)?;
    Ok(Some(Info {
        summary: gathered.summary,
        outputs,
        varyings: core::mem::take(&mut gathered.varyings),
    }))
}

/// What has been gathered. The outputs are sorted on their way to where the caller keeps them.
pub(crate) struct Gathered<'a> {
    pub(crate) summary: Summary,
    pub(crate) varyings: Vec<Varying<'a>>,
    outputs: Pile,
    lists_varyings: bool,
}

const MAX_COUNT: u64 = u16::MAX as u64;

impl<'a> Gathered<'a> {
    #[inline(always)]
    pub(crate) fn output_count(&self) -> usize {
        self.outputs.len()
    }

    #[inline(always)]
    pub(crate) fn sort_outputs(
        &mut self,
        place: impl FnMut(usize, Output),
    ) -> Result<(), OutOfMemory> {
        self.outputs.sort(place)
    }

    #[inline(never)]
    fn list(&mut self, ty: Type<'a>, place: Place) -> Walked {
        let buffer: u8 = Refusal::below(MAX_BUFFERS, place.buffer, Refusal::Buffer)?;
        let offset = Refusal::fitting(Refusal::shown(place.offset), Refusal::Offset)?;
        if self.varyings.len() as u64 == MAX_COUNT {
            return Err(Refusal::TooMany);
        }
        self.summary.buffers[usize::from(buffer)].varying_count += 1;
        Ok(self.varyings.try_push(Varying { ty, buffer, offset })?)
    }
}

impl<'a> Visitor<'a> for Gathered<'a> {
    #[inline(always)]
    fn run(&mut self, source: &Source, run: Run<'a>) -> Walked {
        let Place { buffer, offset, location } = run.start;
        let index: u8 = Refusal::below(MAX_BUFFERS, buffer, Refusal::Buffer)?;
        let stream: u8 = Refusal::below(MAX_STREAMS, source.stream, Refusal::Stream)?;
        let stride = Refusal::fitting(source.stride, Refusal::Stride)?;
        // Where variables disagree about a buffer, the first decides.
        if !self.summary.is_written(index.into()) {
            self.summary.write(index.into(), stream, stride);
        }
        self.summary.streams_written |= 1 << stream;

        let first = word(buffer, offset, location, run.mask & 0xf, source.component);
        let step = word(0, run.size, 1, 0, 0);
        let mut last_offset = run.place(run.length - 1).offset;
        let (count, pair, step) = match run.mask {
            0 => return Ok(()),
            1..=0xf => (run.length, [first, first.wrapping_add(step)], 2 * step),
            _ => {
                let skipped = 4 * u64::from(4 - source.component);
                last_offset += skipped;
                let second = word(buffer, offset + skipped, location + 1, run.mask >> 4, 0);
                (2 * run.length, [first, second], step + word(0, 0, 1, 0, 0))
            }
        };
        // If the last output fits, all do.
        if location + count > 256 {
            Err(Refusal::Location(Refusal::shown(location.max(256))))
        } else if last_offset > u16::MAX.into() {
            Err(Refusal::Offset(Refusal::shown(last_offset)))
        } else if self.outputs.len() as u64 + count > MAX_COUNT {
            Err(Refusal::TooMany)
        } else {
            Ok(self.outputs.add(count as usize, pair, step)?)
        }
    }

    #[inline(always)]
    fn varying(&mut self, ty: Type<'a>, place: Place) -> Walked {
        if self.lists_varyings { self.list(ty, place) } else { Ok(()) }
    }
}

/// Takes variables one by one, so that C needs no list of them.
pub(crate) struct Gatherer<'a> {
    walk: Walk<Gathered<'a>>,
    /// Mesa gives an info once it has seen both, even if nothing has an offset.
    has_slots: bool,
    has_varyings: bool,
}

impl<'a> Gatherer<'a> {
    #[inline]
    pub(crate) fn new(lists_varyings: bool) -> Self {
        let walk = Walk::new(Gathered {
            summary: Summary::default(),
            varyings: Vec::new(),
            outputs: Pile::new(),
            lists_varyings,
        });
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
    pub(crate) fn finish(&mut self) -> Result<Option<&mut Gathered<'a>>, OutOfMemory> {
        let gathered = &mut self.walk.visitor;
        try_sort_by_key(&mut gathered.varyings, |varying| (varying.buffer, varying.offset))?;
        Ok((self.has_slots && self.has_varyings).then_some(gathered))
    }
}
