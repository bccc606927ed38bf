//! The one walk that flattens a stage's inputs or outputs into rows.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::{IndexedVariable, Row, XfbQualifiers};
use crate::layout::Slots;
use crate::nir::Stage;
use crate::util::display;
use crate::util::fallible::TryPush;
use crate::{Budget, OutOfMemory, OverBudget, Shortened};

/// Why an interface could not be flattened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IoError {
    OutOfMemory,
    OverBudget(OverBudget),
}

impl From<OutOfMemory> for IoError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<OverBudget> for IoError {
    fn from(cause: OverBudget) -> Self {
        Self::OverBudget(cause)
    }
}

/// Some inputs or outputs, in order of declaration. Each struct, block or array of them is followed
/// by its members or elements, unless it takes no location.
pub(crate) struct Rows<'v, 'a> {
    pub(crate) all: Vec<Row<'v, 'a>>,
}

impl<'v, 'a> Rows<'v, 'a> {
    /// Charges `budget` a row for each member, element and location.
    pub(crate) fn new(
        stage: Stage,
        variables: impl IntoIterator<Item = IndexedVariable<'v, 'a>>,
        budget: &Budget,
    ) -> Result<Self, IoError> {
        let (rows, outcome) = Self::partial(stage, variables, budget)?;
        Ok(outcome.map(|()| rows)?)
    }

    /// As [`new`](Self::new), but once the budget is spent each variable still gets its own row.
    pub(crate) fn partial(
        stage: Stage,
        variables: impl IntoIterator<Item = IndexedVariable<'v, 'a>>,
        budget: &Budget,
    ) -> Result<(Self, Result<(), OverBudget>), OutOfMemory> {
        let (mut rows, mut outcome) = (Self { all: Vec::new() }, Ok(()));
        for variable in variables {
            match rows.add_variable(Row::of_variable(variable, stage), budget) {
                Ok(()) => {}
                Err(IoError::OutOfMemory) => return Err(OutOfMemory),
                Err(IoError::OverBudget(cause)) => outcome = Err(cause),
            }
        }
        Ok((rows, outcome))
    }

    /// The rows of whole variables.
    pub(crate) fn variables(&self) -> impl Iterator<Item = &Row<'v, 'a>> + Clone {
        self.all.iter().filter(|row| row.parent.is_none())
    }

    /// Each variable's own row, with the rows of its parts after it.
    pub(crate) fn by_variable(&self) -> impl Iterator<Item = &[Row<'v, 'a>]> {
        self.all.chunk_by(|_, next| next.parent.is_some())
    }

    /// For each row, a number that stands for the lengths of the arrays of structs around it.
    pub(crate) fn enclosing_lengths(&self) -> Result<Vec<u64>, OutOfMemory> {
        let mut lengths = Vec::<u64>::new();
        for row in &self.all {
            lengths.try_push(row.parent.map_or(0, |(parent, _)| match self.all[parent].ty {
                ty if ty.is_array() => lengths[parent].rotate_left(21) ^ u64::from(ty.length()),
                _ => lengths[parent],
            }))?;
        }
        Ok(lengths)
    }

    /// The way from its variable to a row, such as `[1].uv`.
    pub(crate) fn path(&self, row: &Row) -> Result<impl Display + use<'_, 'v, 'a>, OutOfMemory> {
        let steps = core::iter::successors(row.parent, |&(parent, _)| self.all[parent].parent);
        let steps = Vec::try_from_iter(steps)?;
        Ok(display(move |f| {
            steps.iter().rev().try_for_each(|&(parent, index)| {
                match self.all[parent].ty.fields().get(index as usize) {
                    Some(member) => write!(f, ".{}", Shortened::of(member.thin_name())),
                    None => write!(f, "[{index}]"),
                }
            })
        }))
    }

    /// Climbs through the rows' parents, since a driver's threads may have too little stack to
    /// recurse on.
    fn add_variable(&mut self, variable: Row<'v, 'a>, budget: &Budget) -> Result<(), IoError> {
        let mut next = Next { row: variable, blocks_entered: 0 };
        loop {
            next.align();
            self.all.try_push(next.row)?;
            let slots = next.row.leaf_at(0).map_or(0, |leaf| leaf.slot_count());
            budget.charge_rows((slots as usize).saturating_add(1), 0)?;
            let has_children = !next.row.is_leaf() && next.row.ty.measure(Slots::ATTRIBUTES).0 != 0;
            let place =
                if has_children { Some((self.all.len() - 1, 0)) } else { self.after(&next.row) };
            let Some((parent, index)) = place else { return Ok(()) };
            next.pass_leaf();
            next.enter(&self.all[parent], (parent, index));
        }
    }

    /// The place of the next sibling of `row`, or of its nearest ancestor that has one.
    fn after(&self, row: &Row) -> Option<(usize, u32)> {
        let places = core::iter::successors(row.parent, |&(parent, _)| self.all[parent].parent);
        let mut siblings = places.map(|(parent, index)| (parent, index + 1));
        siblings.find(|&(parent, index)| index < self.all[parent].ty.length())
    }
}

/// The row that the walk adds next. Each starts where the one before it ended.
struct Next<'v, 'a> {
    row: Row<'v, 'a>,
    /// How many elements of an array of blocks have been started.
    blocks_entered: u32,
}

impl<'v, 'a> Next<'v, 'a> {
    /// A capture that holds a 64-bit type starts on a multiple of 8 (GLSL 4.60, section 4.4.2.1).
    fn align(&mut self) {
        if let Some((_, offset)) = &mut self.row.captured_at {
            let alignment = if self.row.ty.contains_64bit() { 8 } else { 1 };
            *offset = offset.checked_next_multiple_of(alignment).unwrap_or(u32::MAX);
        }
    }

    /// Moves past the locations and bytes of the row, if it is a leaf.
    fn pass_leaf(&mut self) {
        let row = &mut self.row;
        let Some(leaf) = row.leaf_at(0) else { return };
        for place in [&mut row.location, &mut row.slot].into_iter().flatten() {
            *place = place.saturating_add(leaf.slot_count());
        }
        if let Some((_, offset)) = &mut row.captured_at {
            let components = leaf.vector_width().saturating_mul(leaf.vector_count());
            *offset = offset.saturating_add(components.saturating_mul(4));
        }
    }

    /// Becomes the member or element of `parent` at `place`.
    fn enter(&mut self, parent: &Row<'v, 'a>, place: (usize, u32)) {
        let (row, index) = (&mut self.row, place.1 as usize);
        let (variable, member) = (row.owner.variable, parent.ty.fields().get(index));
        row.ty = member.map(|member| member.ty()).or(parent.ty.array_element()).unwrap_or(row.ty);
        (row.parent, row.xfb) = (Some(place), None);

        // The members of a block that was not split may have places of their own.
        if let Some(own) = variable.unsplit_member(parent.ty, index) {
            row.component = own.component.unwrap_or(variable.data.location_frac);
            if let (Some(location), Some(first), None) =
                (own.location, parent.location, parent.parent)
            {
                row.location = Some(location);
                row.slot =
                    parent.slot.map(|slot| slot.saturating_sub(first).saturating_add(location));
            }
        }
        if let Some(member) = member.filter(|_| variable.arrayed_block() == Some(parent.ty)) {
            self.blocks_entered += u32::from(index == 0);
            let qualifiers = XfbQualifiers::of_member(row.owner, self.blocks_entered - 1, index);
            let buffer = qualifiers.buffer.filter(|_| variable.data.explicit_xfb_buffer);
            (row.xfb, row.captured_at) =
                (Some(qualifiers), buffer.zip(member.offset.try_into().ok()));
        }
    }
}

impl Display for IoError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfMemory => OutOfMemory.fmt(f),
            Self::OverBudget(cause) => write!(f, "the interface {cause}"),
        }
    }
}
