//! What a struct or block knows about itself.

use core::array::from_mut;

use super::{
    AlignedComponents, Alignment, Contains, Contents, Count, ExplicitSize, Extent, Member,
    MemberFold, Natural, OpenCl, RecordKind, Scalar, Slots, Std140, Std430,
};

/// Every measure of one record. Pairs are column-major, then row-major.
pub(crate) struct RecordLayouts {
    pub(super) kind: RecordKind,
    pub(super) contents: Contents,
    pub(super) slots: [Count; Slots::ALL.len()],
    pub(super) aligned_components: [Count; 4],
    pub(super) explicit_size: Count,
    pub(super) std140: [(Extent, Alignment); 2],
    pub(super) std430: [Extent; 2],
    pub(super) scalar: Extent,
    pub(super) opencl: Extent,
    pub(super) natural: [Extent; Natural::ALL.len()],
}

impl RecordLayouts {
    /// One pass does every measure, so that each member is taken apart once.
    pub(crate) fn new<'a>(kind: RecordKind, members: impl Iterator<Item = Member<'a>>) -> Self {
        let mut layouts = Self {
            kind,
            contents: Contains::EMPTY,
            slots: [Slots::EMPTY; Slots::ALL.len()],
            aligned_components: AlignedComponents::EMPTY,
            explicit_size: ExplicitSize::EMPTY,
            std140: [Std140::EMPTY; 2],
            std430: [Std430::EMPTY; 2],
            scalar: Scalar::EMPTY,
            opencl: OpenCl::EMPTY,
            natural: [Natural::EMPTY; Natural::ALL.len()],
        };
        for member in members {
            layouts.advance(Some(&member));
        }
        layouts.advance(None);
        layouts
    }

    /// Adds `next` to every sum, or finishes them after the last member.
    fn advance(&mut self, next: Option<&Member>) {
        let (kind, orders) = (self.kind, [false, true]);
        fold(&Slots::ALL, &mut self.slots, kind, next);
        fold(&Natural::ALL, &mut self.natural, kind, next);
        fold(&orders.map(|row_major| Std140 { row_major }), &mut self.std140, kind, next);
        fold(&orders.map(|row_major| Std430 { row_major }), &mut self.std430, kind, next);
        fold(&[Contains], from_mut(&mut self.contents), kind, next);
        fold(&[AlignedComponents], from_mut(&mut self.aligned_components), kind, next);
        fold(&[ExplicitSize], from_mut(&mut self.explicit_size), kind, next);
        fold(&[Scalar], from_mut(&mut self.scalar), kind, next);
        fold(&[OpenCl], from_mut(&mut self.opencl), kind, next);
    }
}

fn fold<F: MemberFold, const N: usize>(
    folds: &[F; N],
    sums: &mut [F::Sum; N],
    kind: RecordKind,
    next: Option<&Member>,
) {
    for (fold, sum) in folds.iter().zip(sums) {
        *sum = match next {
            Some(member) => fold.add(*sum, kind, member),
            None => fold.total(*sum, kind),
        };
    }
}
