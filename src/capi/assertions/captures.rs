//! Conditions on the variables that a gather is given.

use super::{Checked, every_leaf, present, require, require_of, varyings, vec4_slots};
use crate::abi::tree::{VARYING_SLOT_CLIP_DIST0, VARYING_SLOT_CLIP_DIST1};
use crate::capi::c_types::TypeRef;
use crate::layout::Slots;
use crate::types::{BaseType, Field};
use crate::xfb::{Info, MAX_BUFFERS, MAX_STREAMS, Output, Source};

/// `so_far` is what the variables before this one gave.
pub(in crate::capi) fn capture(source: &Source<'_, 'static>, so_far: &Info) -> Checked {
    vec4_slots(source.ty).and(varyings(source.ty))?;
    match source.arrayed_block() {
        Some(block) => {
            let placed = block.fields().iter().filter(|field| field.offset >= 0);
            placed.map(Field::ty).try_for_each(|ty| captured_part(source, ty, so_far))
        }
        None if source.has_offset => captured_part(source, present(source.ty)?, so_far),
        None => Ok(()),
    }
}

fn captured_part(source: &Source, ty: TypeRef, so_far: &Info) -> Checked {
    if ty.measure(Slots::Components).0 == 0 || source.buffers().is_empty() {
        return Ok(());
    }
    require(source.buffers().end <= MAX_BUFFERS as u64, "a buffer is past 3")?;
    require(source.stream < MAX_STREAMS as u32, "a stream is past 3")?;
    let summary = &so_far.summary;
    for buffer in source.buffers().map(|buffer| buffer as usize) {
        let earlier =
            (summary.buffers[buffer].stride.into(), summary.buffer_to_stream[buffer].into());
        let agrees = !summary.is_written(buffer) || earlier == (source.stride, source.stream);
        require(agrees, "two variables disagree about a buffer's stride or stream")?;
    }

    if source.compact {
        let element = ty.without_arrays();
        require_of(ty, element.base() == BaseType::Float && element.is_scalar(), "is not compact")?;
        let slots = [VARYING_SLOT_CLIP_DIST0, VARYING_SLOT_CLIP_DIST1];
        require_of(ty, slots.contains(&(source.location as u32)), "is compact, but no distance")?;
        return require_of(ty, source.component + ty.length() <= 8, "does not fit two slots");
    }
    let fits = |leaf: TypeRef| {
        let vector = leaf.column().unwrap_or(leaf);
        let components = vector.measure(Slots::Components).0;
        let slots = vector.measure(Slots::ATTRIBUTES).0;
        components.div_ceil(4) == slots && (source.component + components).div_ceil(4) == slots
    };
    every_leaf(ty, &fits, "does not fit its slots from that component")
}

pub(in crate::capi) fn captures_are_apart(info: &Info) -> Checked {
    let bytes = |output: &Output| {
        let start = u32::from(output.offset);
        start..start + 4 * output.component_mask.count_ones()
    };
    let overlaps = info.outputs.iter().enumerate().any(|(index, a)| {
        let mut earlier = info.outputs[..index].iter().filter(|b| a.buffer == b.buffer);
        earlier.any(|b| bytes(a).start < bytes(b).end && bytes(b).start < bytes(a).end)
    });
    require(!overlaps, "two captures overlap")
}
