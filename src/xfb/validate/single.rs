//! The rules that one capture can break alone.

use super::declarations::{XfbDeclaration, violation};
use super::limits::exceeds;
use super::{Bytes, Checked, Limits, Report, XfbRule};
use crate::layout::{Contents, Scalar};
use crate::nir::io::IndexedVariable;

/// An array of blocks needs a buffer for each element, so one with no length cannot be captured.
pub(super) fn check_buffer_range(
    output: IndexedVariable,
    limits: &Limits,
    report: &mut Report,
) -> Checked {
    let (whole, last_allowed) = (XfbDeclaration::of_variable(output), limits.buffer_count() - 1);
    let Some(first) = whole.xfb.buffer else { return Ok(()) };
    let members = output.variable.arrayed_block().map_or(0, |block| block.fields().len());
    let has_offsets = (0..members).any(|member| output.variable.member_offset(member).is_some());
    let count = if has_offsets { whole.ty.array_elements().0 } else { 1 };
    let last = first.saturating_add(count.saturating_sub(1));
    if last > last_allowed {
        violation!(
            report,
            XfbRule::BufferIndex,
            whole,
            "needs buffer {last}, but the device's last is {last_allowed}"
        )?;
    }
    if count == 0 {
        violation!(report, XfbRule::UnsizedArray, whole, "is captured, but has no length")?;
    }
    Ok(())
}

pub(super) fn check(declaration: &XfbDeclaration, limits: &Limits, report: &mut Report) -> Checked {
    if declaration.element() != 0 {
        return Ok(());
    }
    let (stream, streams) =
        (declaration.xfb.stream.max(declaration.xfb.own.stream.unwrap_or(0)), limits.max_streams);
    if exceeds(stream.saturating_add(1), streams) {
        violation!(
            report,
            XfbRule::StreamIndex,
            declaration,
            "is in stream {stream}, but the device's last is {}",
            streams - 1
        )?;
    }
    let Some(bytes) = declaration.bytes() else {
        if declaration.xfb.buffer.is_none() && declaration.declares_offset() {
            violation!(report, XfbRule::Incomplete, declaration, "has an offset, but no buffer")?;
        }
        return Ok(());
    };

    let ty = declaration.ty;
    if ty.contains(Contents::UNSIZED_ARRAY) {
        violation!(report, XfbRule::UnsizedArray, declaration, "is captured, but has no length")?;
    }
    if ty.contains(Contents::OTHER_WIDTH) {
        violation!(
            report,
            XfbRule::ComponentWidth,
            declaration,
            "has components of neither 32 nor 64 bits"
        )?;
    }
    let (rule, multiple) = match ty.measure(Scalar).alignment.bytes() {
        8 => (XfbRule::Offset64, 8),
        4 => (XfbRule::Offset32, 4),
        narrow => (XfbRule::OffsetMultiple, narrow.max(1)),
    };
    if bytes.start % multiple != 0 {
        violation!(
            report,
            rule,
            declaration,
            "starts at byte {}, not a multiple of {multiple}",
            bytes.start
        )?;
    }

    let mut check_end = |rule, what, limit| {
        let excess = Bytes { start: bytes.start.max(limit), ..bytes };
        if bytes.end > limit {
            declaration.report(
                report,
                rule,
                (None, Some(excess)),
                format_args!("writes {excess}, past {what} of {limit}"),
            )
        } else {
            Ok(())
        }
    };
    if limits.max_buffer_data_size != 0 {
        check_end(XfbRule::BufferDataSize, "the device's limit", limits.max_buffer_data_size)?;
    }
    match declaration.xfb.stride {
        Some(stride) => check_end(XfbRule::PastStride, "its stride", stride),
        None => {
            violation!(report, XfbRule::Incomplete, declaration, "is captured, but has no stride")
        }
    }
}
