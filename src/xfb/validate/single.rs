//! The rules that one capture can break alone.

use super::claims::Claim;
use super::report::{Report, violation};
use super::rules::exceeds;
use super::{Bytes, Checked, Limits, Rule};
use crate::layout::{Contents, Scalar};

pub(super) fn check(claim: &Claim, limits: &Limits, report: &mut Report) -> Checked {
    if claim.is_repeat() {
        return Ok(());
    }
    let (stream, streams) = (claim.stream.max(claim.own.stream.unwrap_or(0)), limits.max_streams);
    if exceeds(stream.saturating_add(1), streams) {
        violation!(
            report,
            Rule::StreamIndex,
            claim,
            "is in stream {stream}, but the device's last is {}",
            streams - 1
        )?;
    }
    let Some(bytes) = claim.bytes() else {
        // A member's offset alone is valid: its struct type may also be used in a buffer.
        if claim.offset.is_some() && claim.block.is_none() {
            violation!(report, Rule::Incomplete, claim, "has an offset, but no buffer")?;
        }
        return Ok(());
    };

    let ty = claim.ty;
    if ty.contains(Contents::UNSIZED_ARRAY) {
        violation!(report, Rule::UnsizedArray, claim, "is captured, but has no length")?;
    }
    if ty.contains(Contents::OTHER_WIDTH) {
        violation!(
            report,
            Rule::ComponentWidth,
            claim,
            "has components of neither 32 nor 64 bits"
        )?;
    }
    let (rule, multiple) = match ty.measure(Scalar).alignment.bytes() {
        8 => (Rule::Offset64, 8),
        4 => (Rule::Offset32, 4),
        narrow => (Rule::OffsetMultiple, narrow.max(1)),
    };
    if bytes.start % multiple != 0 {
        violation!(
            report,
            rule,
            claim,
            "starts at byte {}, not a multiple of {multiple}",
            bytes.start
        )?;
    }

    let mut check_end = |rule, what, limit| {
        let excess = Bytes { start: bytes.start.max(limit), ..bytes };
        if bytes.end > limit {
            report.add(
                rule,
                &[claim],
                Some(excess),
                format_args!("{claim} writes {excess}, past {what} of {limit}"),
            )
        } else {
            Ok(())
        }
    };
    if limits.max_buffer_data_size != 0 {
        check_end(Rule::BufferDataSize, "the device's limit", limits.max_buffer_data_size)?;
    }
    match claim.stride {
        Some(stride) => check_end(Rule::PastStride, "its stride", stride),
        None => violation!(report, Rule::Incomplete, claim, "is captured, but has no stride"),
    }
}
