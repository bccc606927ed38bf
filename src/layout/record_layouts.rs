//! The sizes and counts that a struct or block computes once, when it is first measured.

use super::slots::{AllSlots, SlotCounts};
use super::{
    AlignedComponents, Alignment, Contains, Contents, Count, ExplicitSize, Extent, Member,
    MemberFold, Natural, OpenCl, RecordKind, Std140, Std430,
};

/// Every measure of one record. Pairs are column-major, then row-major.
#[derive(Clone, Copy)]
pub(crate) struct RecordLayouts {
    pub(super) kind: RecordKind,
    pub(super) contents: Contents,
    pub(super) slots: SlotCounts,
    pub(super) aligned_components: [Count; 4],
    pub(super) explicit_size: Count,
    pub(super) std140: [(Extent, Alignment); 2],
    pub(super) std430: [Extent; 2],
    #[cfg(not(in_mesa))]
    pub(super) scalar: Extent,
    pub(super) opencl: Extent,
    pub(super) natural: [Extent; Natural::ALL.len()],
}

impl RecordLayouts {
    /// Computes every measure in one pass over the members.
    pub(crate) fn new<'a>(kind: RecordKind, members: impl Iterator<Item = Member<'a>>) -> Self {
        let mut layouts = Self {
            kind,
            contents: Contents::default(),
            slots: SlotCounts::default(),
            aligned_components: Default::default(),
            explicit_size: Count::default(),
            std140: [(Extent::NOTHING, Alignment::BYTE); 2],
            std430: [Extent::NOTHING; 2],
            #[cfg(not(in_mesa))]
            scalar: Extent::NOTHING,
            opencl: Extent::NOTHING,
            // Mesa gives an empty struct no natural alignment at all.
            natural: [Extent::default(); Natural::ALL.len()],
        };
        for member in members {
            layouts.advance(Some(member));
        }
        layouts.advance(None);
        layouts
    }

    /// Adds `next` to every sum, or finishes them after the last member.
    #[inline(always)]
    fn advance(&mut self, next: Option<Member>) {
        let (kind, next) = (self.kind, next.as_ref());
        Contains.advance(&mut self.contents, kind, next);
        AllSlots.advance(&mut self.slots, kind, next);
        AlignedComponents.advance(&mut self.aligned_components, kind, next);
        ExplicitSize.advance(&mut self.explicit_size, kind, next);
        #[cfg(not(in_mesa))]
        super::Scalar.advance(&mut self.scalar, kind, next);
        OpenCl.advance(&mut self.opencl, kind, next);
        for row_major in [false, true] {
            Std140 { row_major }.advance(&mut self.std140[usize::from(row_major)], kind, next);
            Std430 { row_major }.advance(&mut self.std430[usize::from(row_major)], kind, next);
        }
        for natural in Natural::ALL {
            natural.advance(&mut self.natural[natural as usize], kind, next);
        }
    }
}
