//! The rules for the members of one block.

use super::claims::Claim;
use super::report::{Report, violation};
use super::{Checked, Rule};

/// A block's claims are next to each other.
pub(super) fn check(claims: &[Claim], report: &mut Report) -> Checked {
    let mut blocks = claims.chunk_by(|a, b| a.block == b.block);
    blocks.try_for_each(|members| match members[0].block {
        Some(_) if !members[0].is_repeat() => check_block(members, report),
        _ => Ok(()),
    })
}

fn check_block(members: &[Claim], report: &mut Report) -> Checked {
    let mut buffers = members.iter().flat_map(|member| {
        [member.buffer, member.own.buffer].into_iter().flatten().map(move |buffer| (member, buffer))
    });
    if let Some((first, expected)) = buffers.next()
        && let Some((member, buffer)) = buffers.find(|&(_, buffer)| buffer != expected)
    {
        let message =
            format_args!("{member} names buffer {buffer}, but its block has buffer {expected}");
        report.add(Rule::OneBuffer, &[member, first], None, message)?;
    }

    let mut captured = members.iter().filter(|member| member.is_captured());
    if let Some(first) = captured.next()
        && let Some(offset) = first.offset.filter(|offset| offset % 8 != 0)
        && (first.ty.contains_64bit() || captured.any(|member| member.ty.contains_64bit()))
    {
        violation!(
            report,
            Rule::FirstMember64,
            first,
            "starts a block that captures 64-bit members at byte {offset}, not a multiple of 8"
        )?;
    }
    Ok(())
}
