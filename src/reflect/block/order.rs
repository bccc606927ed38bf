//! Orders of members that leave less padding.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::layout::PUSH_CONSTANT_ALIGNMENT;
use super::members::{by_offset, end_to_end, extents, siblings};
use super::{BlockKind, BlockLayout, Member};
use crate::OutOfMemory;
use crate::layout::{BlockRule, Extent};
use crate::types::LayoutRule;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_sort_by_key};

/// An order that makes a block, or a struct in it, smaller. There may be a still better one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The first member that is such a struct, or an array of them. `None` is the block itself.
    pub of: Option<usize>,
    /// Its members in the new order. Like `of`, they are positions in the list of members.
    pub members: Vec<usize>,
    /// Its padded size in that order.
    pub padded_size: u32,
    /// How many bytes less that is.
    pub saved: u32,
}

/// Takes next whichever member leaves the least gap, and among those the hardest to place.
fn packed(
    rule: &BlockRule,
    positions: &[usize],
    members: &[Member],
    extents: &[Extent],
) -> Result<Vec<usize>, OutOfMemory> {
    // Members that agree in this are placed alike, so only the first of each kind is tried.
    let kind = |&at: &usize| {
        let Extent { size, alignment } = extents[at];
        Reverse((alignment, size.0 >= 16, size.0 % 16 == 0, size.0 % 16))
    };
    let mut sorted = Vec::try_from_iter(positions.iter().copied())?;
    try_sort_by_key(&mut sorted, kind)?;
    let mut queues = Vec::try_from_iter(sorted.chunk_by(|a, b| kind(a) == kind(b)))?;

    let (mut order, mut earlier) = (Vec::new(), Extent::NOTHING);
    loop {
        let next = |at: usize| rule.append(earlier, extents[at], members[at].ty().shape());
        let waiting = queues.iter_mut().filter(|queue| !queue.is_empty());
        let Some(queue) = waiting.min_by_key(|queue| next(queue[0]).0) else {
            return Ok(order);
        };
        order.try_push(queue[0])?;
        (earlier, *queue) = (next(queue[0]).1, &queue[1..]);
    }
}

impl BlockLayout<'_> {
    /// For the block and each struct in it, an order that [`rule`](Self::rule) lays out in fewer
    /// bytes than the present one, if one is found. A runtime array stays last.
    pub fn smaller_orders(&self) -> Result<Vec<Order>, OutOfMemory> {
        let (members, rule) = (&self.members[..], self.rule.definition());
        let (mut extents, positions) = (extents(members, self.rule)?, by_offset(members)?);
        // Compilers for Vulkan put nothing in an aggregate's last register, unless they are told to.
        if self.rule == LayoutRule::Hlsl && self.needs.is_none() && self.faults.is_empty() {
            extents.iter_mut().for_each(|extent| *extent = extent.padded());
        }
        let (mut orders, mut seen) = (Vec::new(), Table::default());
        for present in siblings(members, &positions) {
            let of = members[present[0]].parent;
            let record = of.map_or(self.ty, |of| members[of].ty().without_arrays());
            if *seen.get_or_insert(record, of)? != of || record.is_packed() {
                continue;
            }
            let fixed = present.iter().take_while(|&&at| members[at].size.is_some()).count();
            let mut order = packed(rule, &present[..fixed], members, &extents)?;
            present[fixed..].iter().try_for_each(|&at| order.try_push(at))?;

            let size = |order: &[usize]| {
                let all = end_to_end(rule, order.iter().map(|&at| (extents[at], members[at].ty())));
                match (of, self.kind) {
                    // Nothing is padded before a runtime array.
                    _ if fixed < present.len() => all.size.0,
                    (None, BlockKind::PushConstant) => PUSH_CONSTANT_ALIGNMENT.round_up(all.size).0,
                    _ => rule.record(all).stride().0,
                }
            };
            let padded_size = size(&order);
            // Offsets of its own can make it smaller than the rule would.
            let own_size = of.map_or(self.padded_size, |of| {
                extents[of].alignment.round_up(record.explicit_span(true)).0
            });
            if let saved @ 1.. = size(present).min(own_size).saturating_sub(padded_size) {
                orders.try_push(Order { of, members: order, padded_size, saved })?;
            }
        }
        Ok(orders)
    }
}
