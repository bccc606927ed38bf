//! The result of a transform-feedback gather.

use core::fmt;

use super::Narrow;
use crate::types::Type;
use crate::util::fallible::{OutOfMemory, try_sort_by_key};

/// How many buffers a shader can capture to.
pub const MAX_BUFFERS: usize = 4;
/// How many vertex streams there are.
pub const MAX_STREAMS: usize = 4;

/// Inside Mesa the size of the code counts for more than an allocation does. The unit tests cover
/// the code that is built only there.
#[cfg(any(in_mesa, test))]
type List<T> = alloc::vec::Vec<T>;
#[cfg(not(any(in_mesa, test)))]
type List<T> = crate::util::ShortVec<T, 16>;

/// One capture buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Buffer {
    /// The bytes from one vertex to the next.
    pub stride: u16,
    /// How many varyings the buffer holds, if they were listed.
    pub varying_count: u16,
}

/// Neighbouring components of one slot, and where they are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// The buffer that the components go to.
    pub buffer: u8,
    /// The byte in a vertex where the first component goes.
    pub offset: u16,
    /// The slot that they come from.
    pub location: u8,
    /// A bit for each captured component of the slot.
    pub component_mask: u8,
    /// The first captured component of the slot.
    pub component_offset: u8,
    pub(crate) narrow: Narrow,
}

#[cfg(not(in_mesa))]
impl Output {
    /// How many bytes the output writes for each vertex.
    pub const fn size(&self) -> u32 {
        4 * self.component_mask.count_ones()
    }
}

/// A captured variable or member, as OpenGL's program interface lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Varying<'a> {
    /// A scalar, vector or matrix, or an array of them.
    pub ty: Type<'a>,
    /// The buffer that the varying goes to.
    pub buffer: u8,
    /// The byte in a vertex where the varying starts.
    pub offset: u16,
}

/// The buffers and streams of an [`Info`], without its outputs and varyings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) buffers_written: u8,
    pub(crate) streams_written: u8,
    pub(crate) buffers: [Buffer; MAX_BUFFERS],
    pub(crate) buffer_to_stream: [u8; MAX_BUFFERS],
}

impl Summary {
    pub(crate) fn is_written(&self, buffer: usize) -> bool {
        self.buffers_written & 1 << buffer != 0
    }

    /// Records that `stream` writes to `buffer`. Both must be in range.
    pub(crate) fn write(&mut self, buffer: usize, stream: u8, stride: u16) {
        self.buffers_written |= 1 << buffer;
        self.streams_written |= 1 << stream;
        self.buffers[buffer].stride = stride;
        self.buffer_to_stream[buffer] = stream;
    }

    /// Writes the text of `nir_print_xfb_info`.
    pub(crate) fn print(
        &self,
        outputs: impl ExactSizeIterator<Item = Output>,
        out: &mut dyn fmt::Write,
    ) -> fmt::Result {
        // The flag `#` would take another 600 bytes of a driver.
        writeln!(out, "buffers_written: 0x{:x}", self.buffers_written)?;
        writeln!(out, "streams_written: 0x{:x}", self.streams_written)?;
        for index in (0..MAX_BUFFERS).filter(|&index| self.is_written(index)) {
            let (Buffer { stride, varying_count }, stream) =
                (self.buffers[index], self.buffer_to_stream[index]);
            writeln!(
                out,
                "buffer{index}: stride={stride} varying_count={varying_count} stream={stream}"
            )?;
        }
        writeln!(out, "output_count: {}", outputs.len())?;
        for (index, output) in outputs.enumerate() {
            let Output { buffer, offset, location, component_mask, component_offset, narrow } =
                output;
            writeln!(
                out,
                "output{index}: buffer={buffer}, offset={offset}, location={location}, {narrow}, \
                 component_offset={component_offset}, component_mask=0x{component_mask:x}"
            )?;
        }
        Ok(())
    }
}

/// A shader's captures, flattened as a driver needs them. It prints as `nir_print_xfb_info` does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info<'a> {
    pub(crate) summary: Summary,
    pub(crate) outputs: List<Output>,
    pub(crate) varyings: List<Varying<'a>>,
}

impl<'a> Info<'a> {
    pub(crate) fn sort(&mut self) -> Result<(), OutOfMemory> {
        try_sort_by_key(&mut self.outputs, |output| output.offset)?;
        try_sort_by_key(&mut self.varyings, |varying| (varying.buffer, varying.offset))
    }
}

#[cfg(not(in_mesa))]
impl<'a> Info<'a> {
    pub(crate) fn without_varyings(
        summary: Summary,
        outputs: &[Output],
    ) -> Result<Self, OutOfMemory> {
        let outputs = crate::util::fallible::TryPush::try_from_iter(outputs.iter().copied())?;
        Ok(Self { summary, outputs, varyings: List::default() })
    }

    /// The outputs, sorted by offset and then in order of declaration.
    pub fn outputs(&self) -> &[Output] {
        &self.outputs
    }

    /// The varyings, sorted by buffer and then by offset.
    pub fn varyings(&self) -> &[Varying<'a>] {
        &self.varyings
    }

    /// A bit for each buffer that is written.
    pub fn buffers_written(&self) -> u8 {
        self.summary.buffers_written
    }

    /// A bit for each stream that is captured.
    pub fn streams_written(&self) -> u8 {
        self.summary.streams_written
    }

    /// Buffer `index` and the stream that feeds it, if anything is written there.
    pub fn buffer(&self, index: usize) -> Option<(Buffer, u8)> {
        let buffer = *self.summary.buffers.get(index)?;
        self.summary.is_written(index).then_some((buffer, self.summary.buffer_to_stream[index]))
    }
}

#[cfg(not(in_mesa))]
impl fmt::Display for Info<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary.print(self.outputs.iter().copied(), f)
    }
}

#[cfg(not(in_mesa))]
crate::util::mirror::mirrors! {
    Buffer { stride, varying_count }
}
