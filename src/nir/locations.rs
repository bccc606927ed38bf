//! Giving variables their driver locations.

use alloc::vec::Vec;
use core::fmt;

use super::{
    Stage, VariableData, VariableMode, VariableRef, fragment_result, varying_slot, vertex_attribute,
};
use crate::OutOfMemory;
use crate::layout::{Slots, count};
use crate::util::fallible::{TryPush, try_sort_by_key, try_with_capacity};
use crate::util::{Label, Text};

/// Inputs and outputs have locations below this.
const SLOTS: usize = 256;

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

/// Sorts inputs or outputs by location, and numbers their slots without gaps. Gives each variable's
/// handle with its driver location, in that order, and the number of slots.
pub(crate) fn number_io_slots<'v, 'a: 'v, Handle: Copy>(
    handles: impl Iterator<Item = Handle>,
    view: impl Fn(Handle) -> VariableRef<'v, 'a>,
    stage: Stage,
    slot_for_each_view: bool,
) -> Result<(Vec<(Handle, u32)>, u32), LocationError> {
    let mut assigned = try_with_capacity(32)?;
    handles.into_iter().try_for_each(|handle| assigned.try_push((handle, 0)))?;
    try_sort_by_key(&mut assigned, |pair| view(pair.0).data.place_in_order())?;
    let numbers = [None, None];
    let mut locations =
        IoLocations { stage, slot_for_each_view, numbers, next: 0, is_partly_filled: false };
    for (handle, location) in &mut assigned {
        *location = locations.assign(view(*handle))?;
    }
    Ok((assigned, locations.size()))
}

impl VariableData {
    /// The key by which Mesa sorts inputs and outputs.
    pub(crate) fn place_in_order(&self) -> (bool, i32, u32) {
        (self.per_primitive, self.location, self.location_frac)
    }
}

/// Numbers slots without gaps. Variables that share a generic slot share its number.
struct IoLocations {
    stage: Stage,
    slot_for_each_view: bool,
    /// By blend index and location: 0, or one more than the slot's driver location.
    numbers: [Option<[u32; SLOTS]>; 2],
    next: u32,
    /// A compact array has left slot `next` part filled.
    is_partly_filled: bool,
}

impl IoLocations {
    fn size(&self) -> u32 {
        self.next + u32::from(self.is_partly_filled)
    }

    #[inline]
    fn assign(&mut self, variable: VariableRef) -> Result<u32, LocationError> {
        let data = variable.data;
        let ty = data.unarrayed(variable.ty, self.stage);
        let components = count(data.location_frac) + count(ty.length());
        let slots = if data.compact { components.0 / 4 } else { ty.measure(Slots::ATTRIBUTES).0 };
        let taken = match data.per_view && self.slot_for_each_view && !data.compact {
            true => variable.ty.measure(Slots::ATTRIBUTES).0,
            false => slots,
        };
        let first = usize::try_from(data.location).unwrap_or(usize::MAX);
        if data.index > 1 || first.saturating_add(taken.max(slots) as usize) > SLOTS {
            let (variable, location) = (Text::new(Label(variable.name())), data.location);
            return Err(LocationError { variable, location, slots, index: data.index });
        }

        // Only another compact array can continue in a partly filled slot.
        if !data.compact || data.location_frac == 0 {
            self.next = self.size();
        }
        self.is_partly_filled = data.compact && components.0 % 4 != 0;

        let is_generic = data.location >= self.stage.first_generic_location(data.mode);
        let numbers = &mut self.numbers[data.index as usize].get_or_insert([0; SLOTS])[first..]
            [..slots as usize];
        let shared =
            numbers.first().and_then(|&number| number.checked_sub(1)).filter(|_| is_generic);
        let start = shared.unwrap_or(self.next);
        for (number, fresh) in numbers.iter_mut().zip(start..) {
            if shared.is_none() || fresh >= self.next {
                *number = fresh + 1;
            }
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
