//! Flattens an input or output into its leaves, and a leaf into its slots.

use alloc::vec::Vec;
use core::fmt;

use crate::OutOfMemory;
use crate::layout::Slots;
use crate::nir::{Stage, VariableRef};
use crate::types::Type;
use crate::util::fallible::TryPush;

/// The most locations, members and elements that one stage's inputs, or its outputs, may have.
pub(crate) const MAX_PARTS: u32 = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IoError {
    OutOfMemory,
    TooLarge,
}

impl From<OutOfMemory> for IoError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl fmt::Display for IoError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfMemory => OutOfMemory.fmt(f),
            Self::TooLarge => write!(f, "has more than {MAX_PARTS} locations and members"),
        }
    }
}

/// A scalar, vector or matrix, or arrays of those, with its place.
#[derive(Clone, Copy)]
pub(crate) struct Leaf<'a> {
    pub(crate) ty: Type<'a>,
    pub(crate) location: u32,
    pub(crate) component: u32,
    /// An array of scalars, four to a slot.
    pub(crate) compact: bool,
}

/// Neighbouring components of one location.
#[derive(Clone, Copy)]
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

    /// Components that run past a vector's last slot are left out: that is a fault of its own.
    pub(crate) fn slots(self) -> impl Iterator<Item = Slot> + use<'a> {
        let end = self.component.saturating_add(self.vector_width());
        let slots_per_vector = self.slots_per_vector();
        (0..self.slot_count()).map(move |index| {
            let before = 4 * (index % slots_per_vector);
            let [first, end] = [self.component, end].map(|at| at.saturating_sub(before).min(4));
            Slot { location: self.location.saturating_add(index), first, count: end - first }
        })
    }
}

/// Walks the variables of one interface, without recursion and within one budget.
#[derive(Default)]
pub(crate) struct Leaves<'a> {
    /// The records, and arrays of records, that are open, each with its next child.
    open: Vec<(Type<'a>, u32)>,
    parts: u32,
}

impl<'a> Leaves<'a> {
    /// Visits the leaves of one vertex of a user-defined variable, at locations as they were
    /// written. A built-in has none.
    pub(crate) fn for_each(
        &mut self,
        variable: VariableRef<'_, 'a>,
        stage: Stage,
        mut visit: impl FnMut(Leaf<'a>) -> Result<(), OutOfMemory>,
    ) -> Result<(), IoError> {
        self.find(variable, stage, |leaf| visit(leaf).map(|()| None::<()>)).map(drop)
    }

    /// Visits the leaves that [`for_each`](Self::for_each) does, until `visit` finds something.
    pub(crate) fn find<T>(
        &mut self,
        variable: VariableRef<'_, 'a>,
        stage: Stage,
        visit: impl FnMut(Leaf<'a>) -> Result<Option<T>, OutOfMemory>,
    ) -> Result<Option<T>, IoError> {
        variable
            .first_location(stage)
            .map_or(Ok(None), |first| self.walk(variable, stage, first, visit))
    }

    /// Visits the leaves of a variable or built-in, at their `gl_varying_slot`s.
    pub(crate) fn for_each_in_slots(
        &mut self,
        variable: VariableRef<'_, 'a>,
        stage: Stage,
        mut visit: impl FnMut(Leaf<'a>) -> Result<(), OutOfMemory>,
    ) -> Result<(), IoError> {
        let Ok(first) = u32::try_from(variable.data.location) else { return Ok(()) };
        self.walk(variable, stage, first, |leaf| visit(leaf).map(|()| None::<()>)).map(drop)
    }

    fn walk<T>(
        &mut self,
        variable: VariableRef<'_, 'a>,
        stage: Stage,
        first: u32,
        mut visit: impl FnMut(Leaf<'a>) -> Result<Option<T>, OutOfMemory>,
    ) -> Result<Option<T>, IoError> {
        let (data, mut location) = (variable.data, first);
        let first_slot = first.saturating_sub(variable.first_location(stage).unwrap_or(first));
        let whole = data.unarrayed(variable.ty, stage);
        let mut component = data.location_frac;
        let mut next = Some(whole);
        self.open.clear();
        while let Some(ty) = next {
            self.spend(1)?;
            if !ty.without_arrays().is_record() {
                let leaf = Leaf { ty, location, component, compact: data.compact };
                self.spend(leaf.slot_count())?;
                location = location.saturating_add(leaf.slot_count());
                if let found @ Some(_) = visit(leaf)? {
                    return Ok(found);
                }
            } else if ty.measure(Slots::ATTRIBUTES).0 != 0 {
                self.open.try_push((ty, 0))?;
            }
            next = self.next_child().map(|(parent, index, child)| {
                // The members of a block that was not split may have places of their own.
                if let Some(own) = variable.unsplit_member(parent, index as usize) {
                    component = own.component.unwrap_or(data.location_frac);
                    let own = own.location.filter(|_| parent == whole);
                    location = own.map_or(location, |own| own.saturating_add(first_slot));
                }
                child
            });
        }
        Ok(None)
    }

    /// With its parent, and its index there.
    fn next_child(&mut self) -> Option<(Type<'a>, u32, Type<'a>)> {
        loop {
            let (parent, next) = self.open.last_mut()?;
            let index = *next;
            if index < parent.length() {
                *next += 1;
                let member = || Some(parent.fields().get(index as usize)?.ty());
                return Some((*parent, index, parent.array_element().or_else(member)?));
            }
            self.open.pop();
        }
    }

    fn spend(&mut self, parts: u32) -> Result<(), IoError> {
        self.parts = self.parts.saturating_add(parts);
        if self.parts > MAX_PARTS { Err(IoError::TooLarge) } else { Ok(()) }
    }
}
