//! Driver locations that two stages share.

use alloc::vec::Vec;

use super::{LinkError, stages};
use crate::nir::io::{MAX_PARTS, ShaderRef, ShaderViews};
use crate::nir::{Shader, VariableMode, varying_slot};
use crate::util::fallible::{TryPush, try_sort_by_key};

/// How many slots [`assign_locations`] numbered. Each count includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkedSlots {
    /// The slots that pass to the consumer: all of its inputs lie below this.
    pub passed: u32,
    /// With the outputs that are captured, read back or built in. The producer must keep these.
    pub kept: u32,
    /// With the outputs that nothing reads, whose stores a driver can drop.
    pub declared: u32,
}

/// Gives a producer's outputs and a consumer's inputs the same `driver_location` wherever they
/// have the same location, with no gaps. The inputs' slots come first, then the other outputs that
/// must be kept, then the rest. An error changes nothing.
pub fn assign_locations<'a>(
    producer: &mut Shader<'a>,
    consumer: &mut Shader<'a>,
) -> Result<LinkedSlots, LinkError> {
    let (assignments, slots) =
        plan_locations(ShaderViews::new(producer)?.get(), ShaderViews::new(consumer)?.get())?;
    for Assignment { is_input, variable, driver_location } in assignments {
        let shader = if is_input { &mut *consumer } else { &mut *producer };
        shader.variables[variable].data.driver_location = driver_location;
    }
    Ok(slots)
}

#[derive(Clone, Copy)]
pub(crate) struct Assignment {
    pub(crate) is_input: bool,
    pub(crate) variable: usize,
    pub(crate) driver_location: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Passed,
    Kept,
    Unread,
}

/// The slots of one variable, on a line where patches come after all other locations.
#[derive(Clone, Copy)]
struct Span {
    start: u64,
    end: u64,
    need: Need,
    is_input: bool,
    variable: usize,
}

const FIRST_PATCH: u64 = 1 << 40;

fn add_spans(
    shader: ShaderRef,
    mode: VariableMode,
    spans: &mut Vec<Span>,
) -> Result<(), LinkError> {
    let (stage, is_input) = (shader.stage, mode == VariableMode::SHADER_IN);
    for io in shader.with_mode(mode) {
        let (variable, data) = (io.variable, io.variable.data);
        let first_generic = if data.patch { FIRST_PATCH } else { varying_slot::VAR0 as u64 };
        let location = variable.first_location(stage);
        let start = location.map(|location| first_generic + u64::from(location));
        let start = start
            .or(data.location.try_into().ok())
            .ok_or(LinkError::Unassigned(stage, io.index))?;
        let need = if is_input {
            Need::Passed
        } else if variable.has_other_reader(stage) || location.is_none() && variable.is_written() {
            Need::Kept
        } else {
            Need::Unread
        };
        let end = start + u64::from(data.slots(data.unarrayed(variable.ty, stage)).0);
        spans.try_push(Span { start, end, need, is_input, variable: io.index })?;
    }
    Ok(())
}

/// A driver finds an array's elements by adding to its location. So variables that overlap form a
/// run that moves as one, and the whole run is needed as much as any of them.
fn runs(mut spans: &[Span]) -> impl Iterator<Item = (&[Span], Span)> {
    core::iter::from_fn(move || {
        let mut whole = *spans.first()?;
        let mut count = 1;
        // A variable with no slots still goes with those that start where it does.
        while let Some(next) =
            spans.get(count).filter(|next| next.start < whole.end.max(whole.start + 1))
        {
            (whole.end, whole.need) = (whole.end.max(next.end), whole.need.min(next.need));
            count += 1;
        }
        let run;
        (run, spans) = spans.split_at(count);
        Some((run, whole))
    })
}

pub(crate) fn plan_locations(
    producer: ShaderRef,
    consumer: ShaderRef,
) -> Result<(Vec<Assignment>, LinkedSlots), LinkError> {
    stages::check_adjacent(producer.stage, consumer.stage)?;
    let mut spans = Vec::new();
    add_spans(producer, VariableMode::SHADER_OUT, &mut spans)?;
    add_spans(consumer, VariableMode::SHADER_IN, &mut spans)?;
    try_sort_by_key(&mut spans, |span| span.start)?;

    let (mut assignments, mut slots, mut next) = (Vec::new(), LinkedSlots::default(), 0);
    for (need, count) in [
        (Need::Passed, &mut slots.passed),
        (Need::Kept, &mut slots.kept),
        (Need::Unread, &mut slots.declared),
    ] {
        for (run, whole) in runs(&spans).filter(|(_, whole)| whole.need == need) {
            if u64::from(next) + (whole.end - whole.start) > MAX_PARTS.into() {
                return Err(LinkError::TooLarge);
            }
            for &Span { start, is_input, variable, .. } in run {
                let driver_location = next + (start - whole.start) as u32;
                assignments.try_push(Assignment { is_input, variable, driver_location })?;
            }
            next += (whole.end - whole.start) as u32;
        }
        *count = next;
    }
    Ok((assignments, slots))
}
