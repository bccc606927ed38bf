//! What a struct or block knows about itself.

use super::{
    AlignedComponents, Contains, Contents, Count, ExplicitSize, Extent, Member, Natural, OpenCl,
    RecordKind, Scalar, Slots, Std140, Std430, Tally,
};

/// Every measure of one record. Pairs are column-major, then row-major.
pub(crate) struct Answers {
    pub(super) kind: RecordKind,
    pub(super) contents: Contents,
    pub(super) slots: [Count; Slots::ALL.len()],
    pub(super) aligned_components: [Count; 4],
    pub(super) explicit_size: Count,
    pub(super) std140: [(Extent, super::Alignment); 2],
    pub(super) std430: [Extent; 2],
    pub(super) scalar: Extent,
    pub(super) opencl: Extent,
    pub(super) natural: [Extent; Natural::ALL.len()],
}

/// Something to do to each of a record's sums.
trait Step {
    fn apply<T: Tally>(&self, tally: T, sum: &mut T::Sum, kind: RecordKind);
}

impl Step for Member<'_> {
    #[inline(always)]
    fn apply<T: Tally>(&self, tally: T, sum: &mut T::Sum, kind: RecordKind) {
        *sum = tally.add(*sum, kind, self);
    }
}

struct Total;

impl Step for Total {
    #[inline(always)]
    fn apply<T: Tally>(&self, tally: T, sum: &mut T::Sum, kind: RecordKind) {
        *sum = tally.total(*sum, kind);
    }
}

impl Answers {
    /// One pass does every measure, so that each member is taken apart once.
    #[inline]
    pub(crate) fn new<'a>(kind: RecordKind, members: impl Iterator<Item = Member<'a>>) -> Self {
        let mut answers = Self {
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
            answers.step(&member);
        }
        answers.step(&Total);
        answers
    }

    #[inline(always)]
    fn step(&mut self, step: &impl Step) {
        let kind = self.kind;
        // Loops would not be unrolled, and would then choose among the measures as they run.
        macro_rules! each {
            ($field:ident, $all:expr, $($index:literal)*) => {
                let _: &[_; [$($index),*].len()] = &self.$field;
                $(step.apply($all[$index], &mut self.$field[$index], kind);)*
            };
        }
        each!(slots, Slots::ALL, 0 1 2 3 4 5 6 7 8 9 10 11 12);
        each!(std140, [Std140 { row_major: false }, Std140 { row_major: true }], 0 1);
        each!(std430, [Std430 { row_major: false }, Std430 { row_major: true }], 0 1);
        each!(natural, Natural::ALL, 0 1 2);
        step.apply(Contains, &mut self.contents, kind);
        step.apply(AlignedComponents, &mut self.aligned_components, kind);
        step.apply(ExplicitSize, &mut self.explicit_size, kind);
        step.apply(Scalar, &mut self.scalar, kind);
        step.apply(OpenCl, &mut self.opencl, kind);
    }
}
