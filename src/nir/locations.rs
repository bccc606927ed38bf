//! Giving variables their driver locations.

use core::fmt;

use super::{
    Stage, VariableData, VariableMode, VariableRef, fragment_result, varying_slot, vertex_attribute,
};
use crate::OutOfMemory;
use crate::layout::{Slots, count};
use crate::util::fallible::{TryPush, try_sort_by_key};
use crate::util::{Label, Name, NamePtr, ShortVec, Text};

/// Inputs and outputs have locations below this.
const SLOTS: u32 = 256;

/// Driver locations could not be assigned. Either an input or output has no location, reaches past
/// slot 255 or has a blend index past 1, or an allocation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocationError {
    /// The variable's name in a message, or nothing if an allocation failed.
    variable: Text<96>,
    location: i32,
    slots: u32,
    index: u32,
}

impl LocationError {
    #[cold]
    fn of(name: NamePtr, data: &VariableData, slots: u32) -> Self {
        let variable = Text::new(Label(name.unwrap_or(Name::EMPTY).to_c_str()));
        Self { variable, location: data.location, slots, index: data.index }
    }
}

impl fmt::Display for LocationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { variable, location, slots, index } = *self;
        if variable == Text::EMPTY {
            return OutOfMemory.fmt(f);
        }
        write!(
            f,
            "{variable}: {slots} slots from location {location} with index {index} are not within \
             locations 0 to {} and indices 0 to 1",
            SLOTS - 1
        )
    }
}

impl From<OutOfMemory> for LocationError {
    fn from(_: OutOfMemory) -> Self {
        Self { variable: Text::EMPTY, location: 0, slots: 0, index: 0 }
    }
}

impl core::error::Error for LocationError {}

/// Each variable's handle with its driver location.
pub(crate) type Assigned<Handle> = ShortVec<(Handle, u32), 32>;

/// Sorts inputs or outputs by location into `assigned`, and numbers their slots without gaps.
/// Returns the number of slots.
pub(crate) fn number_io_slots<'v, 'a: 'v, Handle: Copy>(
    mut handles: impl Iterator<Item = Handle>,
    view: impl Fn(Handle) -> VariableRef<'v, 'a>,
    stage: Stage,
    slot_for_each_view: bool,
    assigned: &mut Assigned<Handle>,
) -> Result<u32, LocationError> {
    handles.try_for_each(|handle| assigned.try_push((handle, 0)))?;
    try_sort_by_key(assigned, |pair| view(pair.0).data.place_in_order())?;
    let mut locations = IoLocations { stage, slot_for_each_view, next: 0, is_partly_filled: false };
    let mut numbered = Numbered::default();
    for (handle, location) in assigned.iter_mut() {
        *location = locations.assign(view(*handle), &mut numbered)?;
    }
    Ok(locations.size())
}

impl VariableData {
    /// The key by which Mesa sorts inputs and outputs. One number compares quicker than a tuple.
    pub(crate) fn place_in_order(&self) -> i128 {
        let slot = (i64::from(self.per_primitive) << 32) + i64::from(self.location);
        (i128::from(slot) << 64) + i128::from(self.location_frac)
    }
}

/// Neighbouring locations of one blend index, whose driver locations count up from `number`.
#[derive(Clone, Copy)]
struct Run {
    index: u32,
    first: u32,
    end: u32,
    number: u32,
}

/// The generic locations that have been given a driver location.
#[derive(Default)]
struct Numbered {
    runs: ShortVec<Run, 32>,
    /// No run reaches this location, so most variables need no search.
    end: u32,
}

impl Numbered {
    fn add(&mut self, run: Run) -> Result<(), OutOfMemory> {
        self.end = self.end.max(run.end);
        self.runs.try_push(run)
    }

    /// The latest driver location that `location` was given.
    fn get(&self, index: u32, location: u32) -> Option<u32> {
        if location >= self.end {
            return None;
        }
        let has_it = |run: &&Run| run.index == index && (run.first..run.end).contains(&location);
        self.runs.iter().rfind(has_it).map(|run| run.number + (location - run.first))
    }
}

/// Numbers slots without gaps. Variables that share a generic slot share its number.
struct IoLocations {
    stage: Stage,
    slot_for_each_view: bool,
    next: u32,
    /// A compact array has left slot `next` part filled.
    is_partly_filled: bool,
}

impl IoLocations {
    fn size(&self) -> u32 {
        self.next + u32::from(self.is_partly_filled)
    }

    #[inline]
    fn assign(
        &mut self,
        variable: VariableRef,
        numbered: &mut Numbered,
    ) -> Result<u32, LocationError> {
        let data = variable.data;
        let ty = data.unarrayed(variable.ty, self.stage);
        let (slots, ends_within_slot) = match data.compact {
            true => {
                let components = (count(data.location_frac) + count(ty.length())).0;
                (components / 4, components % 4 != 0)
            }
            false => (ty.measure(Slots::ATTRIBUTES).0, false),
        };
        let taken = match data.per_view && self.slot_for_each_view && !data.compact {
            true => variable.ty.measure(Slots::ATTRIBUTES).0,
            false => slots,
        };
        // A negative location becomes one that is too high.
        let (index, first) = (data.index, data.location as u32);
        if index > 1 || u64::from(first) + u64::from(taken.max(slots)) > SLOTS.into() {
            return Err(LocationError::of(variable.name, data, slots));
        }

        // Only another compact array can continue in a partly filled slot.
        if !data.compact || data.location_frac == 0 {
            self.next = self.size();
        }
        self.is_partly_filled = ends_within_slot;

        // A built-in shares no slot, even if it is an array that reaches the generic locations.
        let may_share = slots != 0 && data.location >= self.stage.first_generic_location(data.mode);
        let shared = may_share.then(|| numbered.get(index, first)).flatten();
        let start = shared.unwrap_or(self.next);
        // The slots that it shares keep their numbers.
        let kept = self.next.saturating_sub(start);
        if may_share && kept < slots {
            let number = start + kept;
            numbered.add(Run { index, first: first + kept, end: first + slots, number })?;
        }
        self.next = self.next.max(start + if shared.is_some() { slots } else { taken });
        Ok(start)
    }
}

impl Stage {
    /// The slot that `layout(location = 0)` names, for an input or an output.
    pub fn first_generic_location(self, mode: VariableMode) -> i32 {
        match (self, mode) {
            (Self::Vertex, VariableMode::SHADER_IN) => vertex_attribute::GENERIC0,
            (Self::Fragment, VariableMode::SHADER_OUT) => fragment_result::DATA0,
            _ => varying_slot::VAR0,
        }
    }
}
