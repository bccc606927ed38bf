//! The stream-output declarations of Direct3D 11 and 12 (Direct3D 11.3, sections 14.1 to 14.3).

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ops::Range;

use super::builder::{Entry, ListBuilder};
use super::error::fault;
use super::semantics::{Component, Register, Semantics};
use super::{CaptureList, ListError, ListRule, Packing};
use crate::nir::io::split_semantic;
use crate::nir::io::{Leaf, ShaderRef, ShaderViews};
use crate::nir::{Shader, VariableMode};
use crate::types::BaseType;
use crate::util::fallible::TryPush;
use crate::util::{Brief, Table, display};
use crate::xfb::{MAX_BUFFERS, MAX_STREAMS};

/// The most entries of one stream, and the most components that it captures.
const MAX_PER_STREAM: usize = 128;
/// The most bytes that one buffer's entries take, with their gaps.
const MAX_WINDOW: u32 = 512;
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

    pub(super) fn components(&self) -> Range<u32> {
        let start = u32::from(self.start_component);
        start..start + u32::from(self.component_count)
    }

    pub(super) fn semantic(&self) -> Option<(&'n [u8], u32)> {
        let name = self.semantic_name?;
        Some(if self.semantic_index == 0 {
            split_semantic(name)
        } else {
            (name, self.semantic_index)
        })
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
    direct3d_with_packing(shader, entries, strides, &Packing::default())
}

/// As [`direct3d`], for a shader whose distances or matrices were packed as `packing` says.
pub fn direct3d_with_packing<'a>(
    shader: &Shader<'a>,
    entries: &[StreamOutputEntry],
    strides: &[u32],
    packing: &Packing,
) -> Result<CaptureList<'a>, ListError> {
    resolve_entries(ShaderViews::new(shader)?.get(), entries, strides, packing)
}

pub(crate) fn resolve_entries<'a>(
    shader: ShaderRef<'_, 'a>,
    entries: &[StreamOutputEntry],
    strides: &[u32],
    packing: &Packing,
) -> Result<CaptureList<'a>, ListError> {
    let mut builder = ListBuilder::new(shader.stage, entries.len())?;
    check_counts(entries, strides)?;
    let rows = shader.rows(VariableMode::SHADER_OUT, &builder.budget)?;
    let semantics = [Semantics::new(&rows, packing, true)?, Semantics::new(&rows, packing, false)?];
    let meanings = Vec::try_from_iter(entries.iter().map(|entry| {
        semantics
            .each_ref()
            .map(|semantics| select(semantics.find(entry, entries, packing)?, entry))
    }))?;

    if meanings.iter().flatten().any(|meaning| matches!(meaning, Err(ListError::OutOfMemory))) {
        return Err(ListError::OutOfMemory);
    }

    // An entry that is valid under only one packing shows which packing its output has.
    let mut possible = Table::<usize, [bool; 2]>::default();
    for pair in &meanings {
        for register in pair.iter().flatten() {
            let known = possible.get_or_insert(register.output.index, [true; 2])?;
            *known = [0, 1].map(|packing| known[packing] && pair[packing].is_ok());
        }
    }
    for ((index, entry), pair) in entries.iter().enumerate().zip(meanings) {
        let outcome = add(&mut builder, index, entry, only_meaning(pair, &possible));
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

fn check_counts(entries: &[StreamOutputEntry], strides: &[u32]) -> Result<(), ListError> {
    let check = |count: usize, limit: usize, what: fmt::Arguments| match count > limit {
        true => Err(ListError::of_list(
            ListRule::Limit,
            format_args!("there are {count} {what}, past the limit of {limit}"),
        )),
        false => Ok(()),
    };
    check(entries.len(), MAX_STREAMS * MAX_PER_STREAM, format_args!("entries"))?;
    check(strides.len(), MAX_BUFFERS, format_args!("strides"))?;
    (0..MAX_STREAMS as u32).try_for_each(|stream| {
        let own = entries.iter().filter(|entry| entry.stream == stream);
        check(own.clone().count(), MAX_PER_STREAM, format_args!("entries in stream {stream}"))?;
        // An entry of more than four components is an error of its own.
        let captured = own.filter(|entry| entry.semantic_name.is_some());
        let components = captured.map(|entry| entry.components().len().min(4)).sum();
        check(components, MAX_PER_STREAM, format_args!("components captured from stream {stream}"))
    })
}

/// The components of an output that an entry captures, or why it captures none.
type Meaning<'v, 'a> = Result<Register<'v, 'a>, ListError>;

fn select<'v, 'a>(register: Register<'v, 'a>, entry: &StreamOutputEntry) -> Meaning<'v, 'a> {
    let Range { start, end } = entry.components();
    let width = register.components.iter().flatten().count();
    if end as usize > width {
        return fault!(
            OutOfRange,
            "asks for components {start} to {}, but there are {width}",
            end - 1
        );
    }
    let mut chosen = register.components.into_iter().take(end as usize).skip(start as usize);
    Ok(Register { components: core::array::from_fn(|_| chosen.next().flatten()), ..register })
}

/// `pair` has an entry's meaning for row-major matrices, and for column-major ones.
fn only_meaning<'v, 'a>(
    pair: [Meaning<'v, 'a>; 2],
    possible: &Table<usize, [bool; 2]>,
) -> Meaning<'v, 'a> {
    let likely = |packing: usize| {
        let register = pair[packing].as_ref().ok()?;
        possible.get(&register.output.index)?[packing].then_some(*register)
    };
    let are_equal =
        |a: Register, b: Register| (a.output.index, a.components) == (b.output.index, b.components);
    match (likely(0), likely(1), pair) {
        (_, _, [Err(error), Err(_)]) => Err(error),
        (_, _, [Ok(by_rows), Ok(by_columns)]) if are_equal(by_rows, by_columns) => Ok(by_rows),
        (Some(register), None, _) | (None, Some(register), _) => Ok(register),
        _ => fault!(
            Ambiguous,
            "depends on whether a matrix is row_major or column_major, which a module does not record: \
             give the packing of the matrices, or --matrix-packing on the command line"
        ),
    }
}

fn add<'a>(
    builder: &mut ListBuilder<'a>,
    index: usize,
    from: &StreamOutputEntry,
    meaning: Meaning<'_, 'a>,
) -> Result<(), ListError> {
    let (stream, buffer, count) =
        (from.stream, usize::from(from.output_slot), from.component_count.into());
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
    if from.semantic_name.is_none() {
        if from.semantic_index != 0 || from.start_component != 0 {
            return fault!(Gap, "has a semantic index or a start component");
        }
        builder.use_stream(entry, stream)?;
        return builder.skip(entry, count);
    }

    // Direct3D counts in 32-bit components, so a part of a 64-bit type is plain words.
    let Register { output, base, components } = meaning?;
    let base = if base.is_64bit() { BaseType::Uint } else { base };
    let vector = |count| {
        let Ok(ty) = output.variable.ty.cache().vector(base, count) else {
            return fault!(Gatherable, "is not made of numbers");
        };
        Ok(ty)
    };
    let offset = builder.end(buffer);
    for run in components.chunk_by(|a, b| a.map(|a| a.slot) == b.map(|b| b.slot)) {
        let (Some(first), count) = (run[0], run.len() as u32) else { continue };
        let (location, component) = (first.slot.location, first.slot.first + first.index);
        let leaf = Leaf { ty: vector(count)?, location, component, compact: false };
        let array_start =
            output.variable.data.compact.then_some(output.variable.data.location_frac);
        builder.capture(entry, output, leaf, path(first, count, array_start))?;
    }
    Ok(builder.list(entry, output, vector(count)?, offset)?)
}

/// The way from an output to `count` components from `first` on. In an array of distances that
/// starts at component `array_start` and spans slots, they are named as elements.
fn path(first: Component, count: u32, array_start: Option<u32>) -> impl Display {
    let Component { slot, index, position } = first;
    display(move |f| {
        if let (Some(position), Some(start)) = (position, array_start) {
            let element = 4 * position + slot.first + index - start;
            return match count {
                1 => write!(f, "[{element}]"),
                _ => write!(f, "[{element}-{}]", element + count - 1),
            };
        }
        position.map_or(Ok(()), |position| write!(f, "[{position}]"))?;
        let swizzle = &"xyzw"[index as usize..][..count as usize];
        if count < slot.count { write!(f, ".{swizzle}") } else { Ok(()) }
    })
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
    if end > MAX_WINDOW {
        fault!(Limit, "takes buffer {buffer} to {end} bytes, past the limit of {MAX_WINDOW}")
    } else if stride > MAX_STRIDE {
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
