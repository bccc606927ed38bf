//! What a struct or block knows about itself.

use super::{
    AlignedComponents, Contains, Contents, Count, ExplicitSize, Extent, Measure, Member, Natural,
    OpenCl, RecordKind, Scalar, Slots, Std140, Std430,
};

/// Every measure of one record. Pairs are column-major, then row-major.
pub(crate) struct Answers {
    pub(super) kind: RecordKind,
    pub(super) contents: Contents,
    pub(super) slots: [Count; Slots::ALL.len()],
    pub(super) aligned_components: [Count; 4],
    pub(super) explicit_size: Count,
    pub(super) std140: [Extent; 2],
    pub(super) std430: [Extent; 2],
    pub(super) scalar: Extent,
    pub(super) opencl: Extent,
    pub(super) natural: [Extent; Natural::ALL.len()],
}

impl Answers {
    pub(crate) fn new(kind: RecordKind, members: &[Member]) -> Self {
        Self {
            kind,
            contents: Contains.record(kind, members),
            slots: Slots::ALL.map(|slots| slots.record(kind, members)),
            aligned_components: AlignedComponents.record(kind, members),
            explicit_size: ExplicitSize.record(kind, members),
            std140: [false, true].map(|row_major| Std140 { row_major }.record(kind, members)),
            std430: [false, true].map(|row_major| Std430 { row_major }.record(kind, members)),
            scalar: Scalar.record(kind, members),
            opencl: OpenCl.record(kind, members),
            natural: Natural::ALL.map(|natural| natural.record(kind, members)),
        }
    }
}
