//! Block layout rules, each described by a few parameters.

use super::{Alignment, Count, Extent, Shape, count};

pub(crate) struct BlockRule {
    /// Lays out a scalar or vector, given its components' size and their number.
    pub(super) vector: fn(u32, u32) -> Extent,
    /// A vector of more components is aligned as one of this many is.
    #[cfg(not(in_mesa))]
    pub(super) widest_vector: u32,
    /// No array, matrix or struct is aligned to less.
    pub(super) aggregate_alignment: Alignment,
    /// An aggregate's size is a multiple of its alignment.
    pub(super) pads_tail: bool,
    /// A packed struct's members are not aligned.
    #[cfg(not(in_mesa))]
    pub(crate) packs: bool,
    /// A member that would straddle a multiple of 16 bytes starts at it instead.
    #[cfg(not(in_mesa))]
    pub(super) avoids_straddling: bool,
    /// A member that is a vector of at most 32-bit components is aligned as those are, and avoids
    /// straddling.
    #[cfg(not(in_mesa))]
    pub(super) relaxes_vectors: bool,
}

/// Whether `size` bytes at `offset` cross a multiple of 16 without starting at one.
#[cfg(not(in_mesa))]
pub(crate) fn straddles(offset: u32, size: u32) -> bool {
    offset % 16 != 0 && size > 16 - offset % 16
}

impl BlockRule {
    /// A vector of any length, as the specifications have it. Mesa differs beyond four components.
    #[cfg(not(in_mesa))]
    pub(crate) fn any_vector(&self, component: u32, length: u32) -> Extent {
        let widest = (self.vector)(component, length.min(self.widest_vector));
        Extent { size: widest.size.max(count(component) * count(length)), ..widest }
    }

    /// The offset of a member after others that take `earlier`, and what all of them then take.
    #[cfg(not(in_mesa))]
    pub(crate) fn append(&self, earlier: Extent, member: Extent, shape: Shape) -> (Count, Extent) {
        let is_vector = shape.rows > 1 && !shape.is_matrix();
        let relaxed = (self.relaxes_vectors && is_vector)
            .then(|| shape.base.byte_size())
            .filter(|&size| size <= 4);
        let mut offset = relaxed.map_or(member.alignment, Alignment::of).round_up(earlier.size);
        if (self.avoids_straddling || relaxed.is_some()) && straddles(offset.0, member.size.0) {
            offset = Alignment::VEC4.round_up(offset);
        }
        let alignment = earlier.alignment.max(member.alignment);
        (offset, Extent { size: offset + member.size, alignment })
    }

    /// `element` with the alignment that it has inside an array or a matrix.
    #[inline]
    pub(crate) fn element(&self, element: Extent) -> Extent {
        element.aligned_to_at_least(self.aggregate_alignment)
    }

    pub(crate) fn array(&self, element: Extent, length: Count) -> Extent {
        let element = self.element(element);
        if self.pads_tail { element.padded().times(length) } else { element.spread(length) }
    }

    /// The extent of a struct, given that of its members placed in order.
    #[inline]
    pub(crate) fn record(&self, members: Extent) -> Extent {
        let record = self.element(members);
        if self.pads_tail { record.padded() } else { record }
    }

    /// The distance between a matrix's vectors.
    #[cfg(not(in_mesa))]
    pub(crate) fn matrix_stride(&self, shape: Shape, component: u32, row_major: bool) -> Count {
        self.element((self.vector)(component, shape.vectors(row_major).0)).stride()
    }

    /// A leaf whose components take `component` bytes each.
    #[inline]
    pub(crate) fn leaf(&self, shape: Shape, component: u32, row_major: bool) -> Extent {
        if shape.is_matrix() {
            let (components, vectors) = shape.vectors(row_major);
            self.array((self.vector)(component, components), count(vectors))
        } else if shape.base.is_value() {
            (self.vector)(component, shape.rows)
        } else {
            Extent::NOTHING
        }
    }
}
