//! The rules for all that goes to one buffer, or one stream.

use super::claims::Claim;
use super::report::{Report, violation};
use super::rules::exceeds;
use super::{Bytes, Checked, Limits, Rule};
use crate::layout::count;
use crate::util::fallible::{TryPush, try_sort_by_key};
use crate::xfb::MAX_BUFFERS;
use alloc::vec::Vec;

pub(super) fn check(claims: &mut [Claim], limits: &Limits, report: &mut Report) -> Checked {
    try_sort_by_key(claims, |claim| (claim.buffer, claim.offset))?;
    let mut furthest = Vec::new();
    for buffer in claims.chunk_by(|a, b| a.buffer == b.buffer) {
        if buffer[0].buffer.is_some_and(|index| (index as usize) < MAX_BUFFERS) {
            check_agreement(buffer, report)?;
            let last = check_overlaps(buffer, report)?;
            check_stride(buffer, last, limits, report)?;
            last.map_or(Ok(()), |last| furthest.try_push(last))?;
        }
    }

    let limit = limits.max_stream_data_size;
    try_sort_by_key(&mut furthest, |(claim, _)| claim.stream)?;
    for stream in furthest.chunk_by(|a, b| a.0.stream == b.0.stream) {
        let size = stream.iter().fold(count(0u32), |size, (_, bytes)| size + count(bytes.end)).0;
        if exceeds(size, limit) {
            let (claim, _) = stream[stream.len() - 1];
            let index = claim.stream;
            violation!(
                report,
                Rule::StreamDataSize,
                claim,
                "takes stream {index} to {size} bytes a vertex, past the device's limit of {limit}"
            )?;
        }
    }
    Ok(())
}

/// glslang gives outputs that are not captured a buffer, a stream and a stride of 0. Only what
/// they really declare, a stride that is not 0, counts.
fn check_agreement(buffer: &[Claim], report: &mut Report) -> Checked {
    type Values = fn(&Claim) -> [Option<u32>; 2];
    let strides: Values =
        |claim| [claim.stride, claim.own.stride].map(|stride| stride.filter(|&stride| stride != 0));
    let streams: Values = |claim| {
        [Some(claim.stream), claim.own.stream].map(|stream| stream.filter(|_| claim.is_captured()))
    };
    let index = buffer[0].buffer.unwrap_or_default();
    for (rule, what, values) in
        [(Rule::OneStride, "stride", strides), (Rule::OneStream, "stream", streams)]
    {
        let mut all = buffer
            .iter()
            .flat_map(|claim| values(claim).into_iter().flatten().map(move |value| (claim, value)));
        let clash =
            all.next().and_then(|first| Some((first, all.find(|other| other.1 != first.1)?)));
        if let Some(((first, expected), (claim, value))) = clash {
            report.add(rule, &[claim, first], None, format_args!(
                "{claim} gives buffer {index} {what} {value}, but {first} gives it {what} {expected}"
            ))?;
        }
    }
    Ok(())
}

type Furthest<'c, 'a> = (&'c Claim<'a>, Bytes);

/// Gives the capture that reaches furthest.
fn check_overlaps<'c, 'a>(
    buffer: &'c [Claim<'a>],
    report: &mut Report,
) -> Result<Option<Furthest<'c, 'a>>, crate::OutOfMemory> {
    let mut furthest: Option<Furthest> = None;
    for (claim, bytes) in buffer.iter().filter_map(|claim| Some((claim, claim.bytes()?))) {
        if let Some((earlier, taken)) = furthest {
            let shared = Bytes { end: bytes.end.min(taken.end), ..bytes };
            if shared.start < shared.end {
                report.add(
                    Rule::Overlap,
                    &[claim, earlier],
                    Some(shared),
                    format_args!("{claim} and {earlier} both write {shared}"),
                )?;
            }
        }
        if furthest.is_none_or(|(_, taken)| bytes.end > taken.end) {
            furthest = Some((claim, bytes));
        }
    }
    Ok(furthest)
}

fn check_stride(
    buffer: &[Claim],
    last: Option<Furthest>,
    limits: &Limits,
    report: &mut Report,
) -> Checked {
    // A stride must be valid even if nothing is captured.
    let declaring =
        buffer.iter().filter(|claim| claim.stride.is_some()).max_by_key(|claim| claim.stride);
    let Some(blamed) = last.map(|(claim, _)| claim).or(declaring) else { return Ok(()) };
    let wide = buffer.iter().filter(|claim| claim.is_captured() && claim.ty.contains_64bit());
    let (rule, multiple, claim) = match wide.max_by_key(|claim| claim.block.is_some()) {
        Some(claim) if claim.block.is_some() => (Rule::BlockSize64, 8, claim),
        Some(claim) => (Rule::StrideMultiple, 8, claim),
        None => (Rule::StrideMultiple, 4, blamed),
    };
    let implicit = last.and_then(|(_, bytes)| bytes.end.checked_next_multiple_of(multiple));
    let stride = declaring.and_then(|claim| claim.stride).or(implicit).unwrap_or(u32::MAX);
    let index = blamed.buffer.unwrap_or_default();
    if stride % multiple != 0 {
        violation!(
            report,
            rule,
            claim,
            "is in buffer {index}, whose stride of {stride} is not a multiple of {multiple}"
        )?;
    }
    for (rule, size, unit, limit) in [
        (Rule::BufferDataStride, stride, "bytes", limits.max_buffer_data_stride),
        (Rule::InterleavedComponents, stride / 4, "components", limits.max_interleaved_components),
    ] {
        if exceeds(size, limit) {
            violation!(
                report,
                rule,
                claim,
                "is in buffer {index}, whose stride of {size} {unit} is past the device's limit of {limit}"
            )?;
        }
    }
    Ok(())
}
