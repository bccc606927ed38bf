//! The rules for all that goes to one buffer, or one stream.

use super::declarations::{XfbDeclaration, first_disagreement, violation};
use super::limits::exceeds;
use super::{Bytes, Checked, Limits, Report, XfbRule};
use crate::layout::count;
use crate::util::fallible::{TryPush, try_sort_by_key};
use crate::xfb::MAX_BUFFERS;
use alloc::vec::Vec;

pub(super) fn check(
    declarations: &mut [XfbDeclaration],
    limits: &Limits,
    report: &mut Report,
) -> Checked {
    try_sort_by_key(declarations, |declaration| (declaration.xfb.buffer, declaration.xfb.offset))?;
    let mut furthest = Vec::new();
    for buffer in declarations.chunk_by(|a, b| a.xfb.buffer == b.xfb.buffer) {
        if buffer[0].xfb.buffer.is_some_and(|index| (index as usize) < MAX_BUFFERS) {
            check_agreement(buffer, report)?;
            let last = check_overlaps(buffer, report)?;
            check_stride(buffer, last, limits, report)?;
            last.map_or(Ok(()), |last| furthest.try_push(last))?;
        }
    }

    let limit = limits.max_stream_data_size;
    try_sort_by_key(&mut furthest, |(declaration, _)| declaration.xfb.stream)?;
    for stream in furthest.chunk_by(|a, b| a.0.xfb.stream == b.0.xfb.stream) {
        let size = stream.iter().fold(count(0u32), |size, (_, bytes)| size + count(bytes.end)).0;
        if exceeds(size, limit) {
            let (declaration, _) = stream[stream.len() - 1];
            let index = declaration.xfb.stream;
            violation!(
                report,
                XfbRule::StreamDataSize,
                declaration,
                "takes stream {index} to {size} bytes a vertex, past the device's limit of {limit}"
            )?;
        }
    }
    Ok(())
}

/// glslang gives outputs that are not captured a buffer, a stream and a stride of 0. Only what
/// they really declare, a stride that is not 0, counts.
fn check_agreement(buffer: &[XfbDeclaration], report: &mut Report) -> Checked {
    type Values = fn(&XfbDeclaration) -> [Option<u32>; 2];
    let strides: Values = |declaration| {
        [declaration.xfb.stride, declaration.xfb.own.stride]
            .map(|stride| stride.filter(|&stride| stride != 0))
    };
    let streams: Values = |declaration| {
        [Some(declaration.xfb.stream), declaration.xfb.own.stream]
            .map(|stream| stream.filter(|_| declaration.xfb.is_captured()))
    };
    let index = buffer[0].xfb.buffer.unwrap_or_default();
    for (rule, what, values) in
        [(XfbRule::OneStride, "stride", strides), (XfbRule::OneStream, "stream", streams)]
    {
        let all = buffer.iter().flat_map(|declaration| {
            values(declaration).into_iter().flatten().map(move |value| (declaration, value))
        });
        if let Some([(first, expected), (declaration, value)]) = first_disagreement(all) {
            declaration.report(
                report,
                rule,
                (Some(first), None),
                format_args!(
                    "gives buffer {index} {what} {value}, but {first} gives it {what} {expected}"
                ),
            )?;
        }
    }
    Ok(())
}

type Furthest<'c, 'a> = (&'c XfbDeclaration<'a>, Bytes);

/// Gives the capture that reaches furthest.
fn check_overlaps<'c, 'a>(
    buffer: &'c [XfbDeclaration<'a>],
    report: &mut Report,
) -> Result<Option<Furthest<'c, 'a>>, crate::OutOfMemory> {
    let mut furthest: Option<Furthest> = None;
    for (declaration, bytes) in
        buffer.iter().filter_map(|declaration| Some((declaration, declaration.bytes()?)))
    {
        if let Some((earlier, taken)) = furthest {
            let shared = Bytes { end: bytes.end.min(taken.end), ..bytes };
            if shared.start < shared.end {
                declaration.report(
                    report,
                    XfbRule::Overlap,
                    (Some(earlier), Some(shared)),
                    format_args!("and {earlier} both write {shared}"),
                )?;
            }
        }
        if furthest.is_none_or(|(_, taken)| bytes.end > taken.end) {
            furthest = Some((declaration, bytes));
        }
    }
    Ok(furthest)
}

fn check_stride(
    buffer: &[XfbDeclaration],
    last: Option<Furthest>,
    limits: &Limits,
    report: &mut Report,
) -> Checked {
    // A stride must be valid even if nothing is captured.
    let declaring = buffer
        .iter()
        .filter(|declaration| declaration.xfb.stride.is_some())
        .max_by_key(|declaration| declaration.xfb.stride);
    let Some(blamed) = last.map(|(declaration, _)| declaration).or(declaring) else {
        return Ok(());
    };
    let wide = buffer
        .iter()
        .filter(|declaration| declaration.xfb.is_captured() && declaration.ty.contains_64bit());
    let (rule, multiple, declaration) =
        match wide.max_by_key(|declaration| declaration.xfb.block.is_some()) {
            Some(declaration) if declaration.xfb.block.is_some() => {
                (XfbRule::BlockSize64, 8, declaration)
            }
            Some(declaration) => (XfbRule::StrideMultiple, 8, declaration),
            None => (XfbRule::StrideMultiple, 4, blamed),
        };
    let implicit = last.and_then(|(_, bytes)| bytes.end.checked_next_multiple_of(multiple));
    let stride =
        declaring.and_then(|declaration| declaration.xfb.stride).or(implicit).unwrap_or(u32::MAX);
    let index = blamed.xfb.buffer.unwrap_or_default();
    if stride % multiple != 0 {
        violation!(
            report,
            rule,
            declaration,
            "is in buffer {index}, whose stride of {stride} is not a multiple of {multiple}"
        )?;
    }
    for (rule, size, unit, limit) in [
        (XfbRule::BufferDataStride, stride, "bytes", limits.max_buffer_data_stride),
        (
            XfbRule::InterleavedComponents,
            stride / 4,
            "components",
            limits.max_interleaved_components,
        ),
    ] {
        if exceeds(size, limit) {
            violation!(
                report,
                rule,
                declaration,
                "is in buffer {index}, whose stride of {size} {unit} is past the device's limit of {limit}"
            )?;
        }
    }
    Ok(())
}
