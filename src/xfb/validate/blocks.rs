//! The rules for the members of one block.

use super::declarations::{XfbDeclaration, first_disagreement, violation};
use super::{Checked, Report, XfbRule};

/// A block's declarations are next to each other.
pub(super) fn check(declarations: &[XfbDeclaration], report: &mut Report) -> Checked {
    let mut blocks = declarations.chunk_by(|a, b| a.xfb.block == b.xfb.block);
    blocks.try_for_each(|members| match members[0].xfb.block {
        Some(_) if members[0].element() == 0 => check_block(members, report),
        _ => Ok(()),
    })
}

fn check_block(members: &[XfbDeclaration], report: &mut Report) -> Checked {
    let buffers = members.iter().flat_map(|member| {
        [member.xfb.buffer, member.xfb.own.buffer]
            .into_iter()
            .flatten()
            .map(move |buffer| (member, buffer))
    });
    if let Some([(first, expected), (member, buffer)]) = first_disagreement(buffers) {
        member.report(
            report,
            XfbRule::OneBuffer,
            (Some(first), None),
            format_args!("names buffer {buffer}, but its block has buffer {expected}"),
        )?;
    }

    let mut captured = members.iter().filter(|member| member.xfb.is_captured());
    let Some(first) = captured.next() else { return Ok(()) };
    let offset = first.xfb.offset.unwrap_or(0);
    if offset % 8 != 0
        && (first.ty.contains_64bit() || captured.any(|member| member.ty.contains_64bit()))
    {
        violation!(
            report,
            XfbRule::FirstMember64,
            first,
            "starts a block that captures 64-bit members at byte {offset}, not a multiple of 8"
        )?;
    }
    Ok(())
}
