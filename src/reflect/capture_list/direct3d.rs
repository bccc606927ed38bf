//! The stream-output declarations of Direct3D 11 and 12.

use core::fmt::{self, Display};

use super::builder::{Entry, ListBuilder, Target};
use super::error::fault;
use super::semantics::{Register, Semantics, split_index};
use super::{CaptureList, ListError, ListRule};
use crate::nir::io::{Leaf, ShaderRef, ShaderViews};
use crate::nir::{Shader, VariableMode};
use crate::types::BaseType;
use crate::util::{Brief, display};
use crate::xfb::{MAX_BUFFERS, MAX_STREAMS};

/// `D3D12_SO_STREAM_COUNT * D3D12_SO_OUTPUT_COMPONENT_COUNT`.
const MAX_ENTRIES: usize = 4 * 128;
/// `D3D12_SO_BUFFER_MAX_STRIDE_IN_BYTES`.
const MAX_STRIDE: u32 = 2048;

/// One `D3D12_SO_DECLARATION_ENTRY` or `D3D11_SO_DECLARATION_ENTRY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StreamOutputEntry<'n> {
    /// The vertex stream that it comes from.
    pub stream: u32,
    /// The output's semantic, in any letter case. `None` leaves a gap.
    pub semantic_name: Option<&'n [u8]>,
    /// The semantic's index. If this is 0, the name may end in the index instead.
    pub semantic_index: u32,
    /// The first of the output's components to capture.
    pub start_component: u8,
    /// How many components it captures, or leaves out.
    pub component_count: u8,
    /// The buffer that it goes to.
    pub output_slot: u8,
}

impl<'n> StreamOutputEntry<'n> {
    /// The fields in Direct3D's order.
    pub const fn new(
        stream: u32,
        semantic_name: Option<&'n [u8]>,
        semantic_index: u32,
        start_component: u8,
        component_count: u8,
        output_slot: u8,
    ) -> Self {
        Self {
            stream,
            semantic_name,
            semantic_index,
            start_component,
            component_count,
            output_slot,
        }
    }

    fn semantic(&self) -> Option<(&'n [u8], u32)> {
        let name = self.semantic_name?;
        Some(if self.semantic_index == 0 { split_index(name) } else { (name, self.semantic_index) })
    }
}

impl Display for StreamOutputEntry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.semantic() {
            Some((name, index)) => write!(f, "`{}{index}`", Brief(name)),
            None => f.write_str("a gap"),
        }
    }
}

/// Works out what a Direct3D stream-output declaration captures, or every error in it.
///
/// `strides` has each buffer's in bytes, by output slot. If it is empty, each buffer is as long
/// as its entries. The shader's own `xfb_` qualifiers do not count.
pub fn direct3d<'a>(
    shader: &Shader<'a>,
    entries: &[StreamOutputEntry],
    strides: &[u32],
) -> Result<CaptureList<'a>, ListError> {
    resolve_entries(ShaderViews::new(shader)?.get(), entries, strides)
}

pub(crate) fn resolve_entries<'a>(
    shader: ShaderRef<'_, 'a>,
    entries: &[StreamOutputEntry],
    strides: &[u32],
) -> Result<CaptureList<'a>, ListError> {
    let mut builder = ListBuilder::new(shader.stage, entries.len())?;
    for (count, what, limit) in
        [(entries.len(), "entries", MAX_ENTRIES), (strides.len(), "strides", MAX_BUFFERS)]
    {
        if count > limit {
            return Err(ListError::of_list(
                ListRule::Limit,
                format_args!("there are {count} {what}, past the limit of {limit}"),
            ));
        }
    }
    let semantics = Semantics::new(&shader.rows(VariableMode::SHADER_OUT, &builder.budget)?)?;

    for (index, entry) in entries.iter().enumerate() {
        let outcome = add(&mut builder, &semantics, index, entry);
        builder.record(index, entry, outcome)?;
    }
    for buffer in 0..MAX_BUFFERS {
        let is_here = |entry: &StreamOutputEntry| usize::from(entry.output_slot) == buffer;
        let Some(last) = entries.iter().rposition(is_here) else { continue };
        let outcome =
            match entries.iter().any(|entry| is_here(entry) && entry.semantic_name.is_some()) {
                true => close_buffer(&mut builder, buffer, strides),
                false => fault!(Gap, "is in buffer {buffer}, which has only gaps"),
            };
        builder.record(last, entries[last], outcome)?;
    }
    builder.finish()
}

fn add<'a>(
    builder: &mut ListBuilder<'a>,
    semantics: &Semantics<'_, 'a>,
    index: usize,
    from: &StreamOutputEntry,
) -> Result<(), ListError> {
    let (stream, buffer) = (from.stream, usize::from(from.output_slot));
    let (start, count) = (u32::from(from.start_component), u32::from(from.component_count));
    if stream as usize >= MAX_STREAMS {
        return fault!(Limit, "is in stream {stream}, but the last is {}", MAX_STREAMS - 1);
    }
    if buffer >= MAX_BUFFERS {
        return fault!(Limit, "needs buffer {buffer}, but the last is {}", MAX_BUFFERS - 1);
    }
    if count == 0 {
        return fault!(OutOfRange, "has no components");
    }
    let entry = Entry { index, name: from.semantic_name.unwrap_or_default(), buffer };
    let Some((name, semantic_index)) = from.semantic() else {
        if from.semantic_index != 0 || start != 0 {
            return fault!(Gap, "has a semantic index or a start component");
        }
        builder.use_stream(entry, stream)?;
        return builder.skip(entry, count);
    };

    let in_stream = |stream| semantics.find(stream, name, semantic_index);
    let Some(Register { output, leaf, slot, position }) = in_stream(stream) else {
        return match (0..MAX_STREAMS as u32).find(|&other| in_stream(other).is_some()) {
            Some(other) => {
                fault!(UnknownName, "is an output of stream {other}, not of stream {stream}")
            }
            None => fault!(UnknownName, "is not an output of the shader"),
        };
    };
    if start + count > slot.count {
        let (last, own) = (start + count - 1, slot.count);
        return fault!(OutOfRange, "asks for components {start} to {last}, but there are {own}");
    }

    // Direct3D counts in 32-bit components, so a part of a 64-bit type is plain words.
    let base = leaf.ty.without_arrays().base();
    let base = if base.is_64bit() { BaseType::Uint } else { base };
    let Ok(ty) = leaf.ty.cache().vector(base, count) else {
        return fault!(Gatherable, "is not made of numbers");
    };
    let leaf = Leaf { ty, location: slot.location, component: slot.first + start, compact: false };
    let path = display(|f| {
        position.map_or(Ok(()), |position| write!(f, "[{position}]"))?;
        let swizzle = &"xyzw"[start as usize..][..count as usize];
        if count < slot.count { write!(f, ".{swizzle}") } else { Ok(()) }
    });
    builder.capture(entry, Target { output, leaf }, path)
}

fn close_buffer(
    builder: &mut ListBuilder,
    buffer: usize,
    strides: &[u32],
) -> Result<(), ListError> {
    let end = builder.end(buffer);
    let Some(stride) = strides.get(buffer).copied().or(strides.is_empty().then_some(end)) else {
        return fault!(Stride, "is in buffer {buffer}, which was given no stride");
    };
    if stride > MAX_STRIDE {
        fault!(
            Limit,
            "is in buffer {buffer}, whose stride of {stride} is past the limit of {MAX_STRIDE}"
        )
    } else if stride % 4 != 0 {
        fault!(Stride, "is in buffer {buffer}, whose stride of {stride} is not a multiple of 4")
    } else if stride < end {
        fault!(Stride, "takes buffer {buffer} to {end} bytes, past its stride of {stride}")
    } else {
        builder.set_stride(buffer, stride);
        Ok(())
    }
}
