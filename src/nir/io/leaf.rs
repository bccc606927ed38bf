//! The locations and components that one scalar, vector or matrix takes.

use crate::layout::Slots;
use crate::types::Type;

/// A scalar, vector or matrix, or arrays of those, with its place.
#[derive(Clone, Copy)]
pub(crate) struct Leaf<'a> {
    pub(crate) ty: Type<'a>,
    pub(crate) location: u32,
    pub(crate) component: u32,
    /// An array of scalars, four to a slot.
    pub(crate) compact: bool,
}

/// Consecutive components of one location.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slot {
    pub(crate) location: u32,
    pub(crate) first: u32,
    pub(crate) count: u32,
}

impl<'a> Leaf<'a> {
    pub(crate) fn slot_count(self) -> u32 {
        match self.compact {
            true => self.component.saturating_add(self.ty.length()).div_ceil(4),
            false => self.ty.measure(Slots::ATTRIBUTES).0,
        }
    }

    /// The 32-bit components of one vector, or of the whole of a compact array.
    pub(crate) fn vector_width(self) -> u32 {
        let element = self.ty.without_arrays();
        match self.compact {
            true => self.ty.length(),
            false => element.rows() << u32::from(element.base().is_64bit()),
        }
    }

    pub(crate) fn slots_per_vector(self) -> u32 {
        let element = self.ty.without_arrays();
        match self.compact {
            true => self.slot_count(),
            false => element.measure(Slots::ATTRIBUTES).0 / element.columns().max(1),
        }
        .max(1)
    }

    /// Element `index` of an array, or `None` if the leaf is no array.
    pub(crate) fn element(self, index: u32) -> Option<Self> {
        let ty = self.ty.array_element()?;
        let (slots, component) = match self.component.saturating_add(index) {
            scalar if self.compact => (scalar / 4, scalar % 4),
            _ => (index.saturating_mul(ty.measure(Slots::ATTRIBUTES).0), self.component),
        };
        Some(Self { ty, location: self.location.saturating_add(slots), component, compact: false })
    }

    /// How many scalars, vectors and matrix columns it has. A compact array counts as one vector.
    pub(crate) fn vector_count(self) -> u32 {
        self.slot_count() / self.slots_per_vector()
    }

    pub(crate) fn slots(self) -> impl Iterator<Item = Slot> + use<'a> {
        (0..self.slot_count()).map(move |index| self.slot(index))
    }

    /// Components that run past a vector's last slot are left out: that is a fault of its own.
    pub(crate) fn slot(self, index: u32) -> Slot {
        let end = self.component.saturating_add(self.vector_width());
        let before = 4 * (index % self.slots_per_vector());
        let [first, end] = [self.component, end].map(|at| at.saturating_sub(before).min(4));
        Slot { location: self.location.saturating_add(index), first, count: end - first }
    }
}
