//! The rules for the members of one block.

use super::declarations::XfbDeclaration;
use super::report::{Report, violation};
use super::{Checked, XfbRule};

/// A block's declarations are next to each other.
pub(super) fn check(declarations: &[XfbDeclaration], report: &mut Report) -> Checked {
    let mut blocks = declarations.chunk_by(|a, b| a.block == b.block);
    blocks.try_for_each(|members| match members[0].block {
        Some(_) if !members[0].is_repeat() => check_block(members, report),
        _ => Ok(()),
    })
}

fn check_block(members: &[XfbDeclaration], report: &mut Report) -> Checked {
    let mut buffers = members.iter().flat_map(|member| {
        [member.buffer, member.own.buffer].into_iter().flatten().map(move |buffer| (member, buffer))
    });
    let clash =
        buffers.next().and_then(|first| Some((first, buffers.find(|other| other.1 != first.1)?)));
    if let Some(((first, expected), (member, buffer))) = clash {
        report.add(
            XfbRule::OneBuffer,
            &[member, first],
            None,
            format_args!("{member} names buffer {buffer}, but its block has buffer {expected}"),
        )?;
    }

    let mut captured = members.iter().filter(|member| member.is_captured());
    let Some(first) = captured.next() else { return Ok(()) };
    let offset = first.offset.unwrap_or(0);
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
