//! The gather from store instructions, for shaders whose variables have been lowered away.

use super::{Info, MAX_BUFFERS, MAX_STREAMS, Narrow, Output, Refusal, Summary};
use crate::util::fallible::{TryPush, try_sort_by_key};

/// A run of captured components in one store. The adapter fills it in, as `struct nirlayout_store`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Store {
    pub(crate) location: u32,
    pub(crate) component: u32,
    pub(crate) components: u32,
    pub(crate) buffer: u32,
    pub(crate) offset: u32,
    pub(crate) stream: u32,
    pub(crate) upconvert_type: u8,
    pub(crate) is_16bit: bool,
    pub(crate) is_high_half: bool,
    pub(crate) is_mediump: bool,
}

#[derive(Default)]
pub(crate) struct StoreGatherer {
    info: Info<'static>,
}

impl StoreGatherer {
    pub(crate) fn add(&mut self, store: &Store) -> Result<(), Refusal> {
        let buffer: u8 = Refusal::below(MAX_BUFFERS, store.buffer, Refusal::Buffer)?;
        let stream = Refusal::below(MAX_STREAMS, store.stream, Refusal::Stream)?;
        self.info.summary.write(buffer.into(), stream, 0);
        let narrow = Narrow {
            #[cfg(mediump_outputs)]
            data_is_16bit: store.is_16bit,
            #[cfg(in_mesa)]
            high_16bits: store.is_high_half,
            #[cfg(mediump_outputs)]
            mediump: store.is_mediump,
            #[cfg(mediump_outputs)]
            upconvert_type: store.upconvert_type,
        };
        Ok(self.info.outputs.try_push(Output {
            buffer,
            offset: Refusal::fitting(store.offset, Refusal::Offset)?,
            location: Refusal::fitting(store.location, Refusal::Location)?,
            component_mask: Refusal::component_mask(store.component, store.components)?,
            component_offset: store.component as u8,
            narrow,
        })?)
    }

    /// `strides` are in 32-bit words. A buffer of the `earlier` info stays written even if no store
    /// reaches it now, because the application still sees its offset advance.
    pub(crate) fn finish(
        &mut self,
        strides: [u32; MAX_BUFFERS],
        earlier: Option<Summary>,
    ) -> Result<Option<&mut Info<'static>>, Refusal> {
        let Info { summary, outputs, .. } = &mut self.info;
        let order = |output: &Output| {
            (output.buffer, output.location, output.component_offset, output.offset)
        };
        try_sort_by_key(outputs, order)?;
        let slots = outputs.chunk_by_mut(|a, b| {
            (a.buffer, a.location, a.narrow) == (b.buffer, b.location, b.narrow)
        });
        slots.for_each(merge);
        outputs.retain(|output| output.component_mask != 0);
        if outputs.len() > u16::MAX.into() {
            return Err(Refusal::TooMany);
        }

        for output in outputs.iter() {
            summary.buffers[usize::from(output.buffer)].varying_count += 1;
        }
        for (buffer, words) in strides.into_iter().enumerate() {
            if summary.is_written(buffer) {
                summary.buffers[buffer].stride =
                    Refusal::fitting(words.saturating_mul(4), Refusal::Stride)?;
            } else if let Some(earlier) = earlier.filter(|earlier| earlier.is_written(buffer)) {
                let stream = earlier.buffer_to_stream[buffer].into();
                let stream = Refusal::below(MAX_STREAMS, stream, Refusal::Stream)?;
                summary.write(buffer, stream, earlier.buffers[buffer].stride);
            }
        }
        Ok((!outputs.is_empty()).then_some(&mut self.info))
    }
}

/// Merges outputs that are adjacent both in components and in bytes. Those absorbed get a mask of 0.
///
/// The outputs are of one slot, sorted by first component and then offset. So those that could
/// continue one are found by search, and a shader with many stores costs no more than the sort.
fn merge(mut slot: &mut [Output]) {
    while let [merged, rest @ ..] = slot {
        slot = rest;
        if merged.component_mask == 0 {
            continue;
        }
        for component in merged.component_offset..4 {
            let skipped = 4 * u32::from(component - merged.component_offset);
            let wanted = (component, u32::from(merged.offset) + skipped);
            let key = |output: &Output| (output.component_offset, u32::from(output.offset));
            let start = slot.partition_point(|output| key(output) < wanted);
            // A gap before this component stays a gap for every later one.
            if (u32::from(merged.component_mask) << 1) >> component == 0 {
                break;
            }
            for output in slot[start..].iter_mut().take_while(|output| key(output) == wanted) {
                merged.component_mask |= core::mem::take(&mut output.component_mask);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Store, StoreGatherer};

    /// Mesa's answers for many more stores are compared by mesa/apply.
    #[test]
    fn stores_merge_only_where_components_and_bytes_both_continue() {
        let mut gatherer = StoreGatherer::default();
        for (component, offset) in [(1, 12), (0, 8), (0, 8), (3, 20), (2, 40)] {
            gatherer.add(&Store { component, components: 1, offset, ..Store::default() }).unwrap();
        }
        let info = gatherer.finish([16, 0, 0, 0], None).unwrap().unwrap();
        let outputs = info.outputs().iter().map(|output| (output.offset, output.component_mask));
        assert_eq!(outputs.collect::<Vec<_>>(), [(8, 0b0011), (40, 0b0100), (20, 0b1000)]);
        assert_eq!(info.buffer(0).unwrap().0.stride, 64);
    }
}
