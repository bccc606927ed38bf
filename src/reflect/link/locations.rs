//! Driver locations that two stages share.

use alloc::vec::Vec;

use super::{LinkError, stages};
use crate::nir::io::{Row, ShaderRef, ShaderViews};
use crate::nir::{Shader, Stage, VariableData, VariableMode, varying_slot};
use crate::util::fallible::{TryPush, try_sort_by_key};

/// How many slots [`assign_locations`] numbered. Each count includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkedSlots {
    /// The slots that pass to the consumer: all of its inputs lie below this.
    pub passed: u32,
    /// Those, and the outputs that are captured, read back or built in. The producer must keep them.
    pub kept: u32,
    /// Those, and the outputs that nothing reads, whose stores a driver can drop.
    pub declared: u32,
}

/// Gives a producer's outputs and a consumer's inputs the same `driver_location` wherever they
/// have the same location, with no gaps. The inputs' slots come first, then the other outputs that
/// must be kept, then the rest. A clip or cull distance that is read also gets the `location_frac`
/// of the output that feeds it. The members of a block that is one variable keep their distances from
/// its first member. It also sets `num_inputs` and `num_outputs`. An error changes nothing.
pub fn assign_locations<'a>(
    producer: &mut Shader<'a>,
    consumer: &mut Shader<'a>,
) -> Result<LinkedSlots, LinkError> {
    let (spans, slots) =
        plan_locations(ShaderViews::new(producer)?.get(), ShaderViews::new(consumer)?.get())?;
    for span in spans {
        let shader = if span.is_input { &mut *consumer } else { &mut *producer };
        span.assign(&mut shader.variables[span.variable].data);
    }
    (consumer.num_inputs, producer.num_outputs) = (slots.passed, slots.declared);
    Ok(slots)
}

/// Why a slot exists, in the order that slots are numbered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Passed,
    Kept,
    Unread,
}

/// The slots that one variable takes. Per-patch slots are numbered after all others.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    start: u64,
    end: u64,
    /// The slots before the variable's own location, which a block's later members can take.
    lead: u64,
    component: u32,
    need: Need,
    pub(crate) is_input: bool,
    pub(crate) variable: usize,
}

const FIRST_PATCH: u64 = 1 << 40;
const FIRST_UNFED_DISTANCE: u64 = 1 << 41;

impl Span {
    /// Moves the variable to a span that [`plan_locations`] gave.
    pub(crate) fn assign(&self, data: &mut VariableData) {
        (data.driver_location, data.location_frac) =
            ((self.start + self.lead) as u32, self.component);
    }

    /// `rows` are those of one variable.
    fn of(rows: &[Row], stage: Stage) -> Result<Self, LinkError> {
        let row = &rows[0];
        let (variable, data) = (row.owner.variable, row.owner.variable.data);
        let first_generic = if data.patch { FIRST_PATCH } else { varying_slot::VAR0 as u64 };
        let slots_of = |row: &Row| {
            let start = row.location.map(|location| first_generic + u64::from(location));
            let start = start.or(row.slot.map(u64::from))?;
            let count = if data.is_primitive_indices(stage) { 1 } else { data.slots(row.ty).0 };
            Some((start, start + u64::from(count)))
        };
        let (own, _) = slots_of(row).ok_or(LinkError::Unassigned(stage, row.owner.index))?;
        let members = rows.iter().filter(|row| row.is_leaf()).filter_map(slots_of);
        let (start, end) =
            members.fold((own, own), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        let is_input = data.mode == VariableMode::SHADER_IN;
        let need = if is_input {
            Need::Passed
        } else if variable.has_other_reader(stage)
            || variable.is_from_module() && variable.is_read()
            || row.location.is_none() && variable.is_written()
        {
            Need::Kept
        } else {
            Need::Unread
        };
        let (lead, component, variable) = (own - start, row.component, row.owner.index);
        Ok(Self { start, end, lead, component, need, is_input, variable })
    }

    /// Each stage packs its cull distances behind the clip distances that it has itself. So an
    /// input moves to where the producer has the same built-in, or else clear of the other one.
    fn follow_distance(&mut self, input: &Row, written: [Option<Self>; 2]) {
        let Some(kind) = distance_kind(input) else { return };
        (self.start, self.component) = match (written[kind], written[1 - kind]) {
            (Some(output), _) => (output.start, output.component),
            (None, Some(_)) => (FIRST_UNFED_DISTANCE + self.start, self.component),
            (None, None) => return,
        };
        self.end =
            self.start + (u64::from(self.component) + u64::from(input.ty.length())).div_ceil(4);
    }
}

/// 0 for a compact array of clip distances, and 1 for one of cull distances.
fn distance_kind(row: &Row) -> Option<usize> {
    let variable = row.owner.variable;
    let slot = variable.builtin_slot().filter(|_| variable.data.compact)?;
    [varying_slot::CLIP_DIST0, varying_slot::CULL_DIST0].iter().position(|&kind| kind == slot)
}

fn spans(producer: ShaderRef, consumer: ShaderRef) -> Result<Vec<Span>, LinkError> {
    let (mut spans, mut distances) = (Vec::new(), [None; 2]);
    let budget = ShaderRef::budget(&[producer, consumer]);
    for output in producer.rows(VariableMode::SHADER_OUT, &budget)?.by_variable() {
        let span = Span::of(output, producer.stage)?;
        if let Some(kind) = distance_kind(&output[0]) {
            distances[kind].get_or_insert(span);
        }
        spans.try_push(span)?;
    }
    for input in consumer.rows(VariableMode::SHADER_IN, &budget)?.by_variable() {
        let mut span = Span::of(input, consumer.stage)?;
        span.follow_distance(&input[0], distances);
        spans.try_push(span)?;
    }
    Ok(spans)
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

/// Each variable's span, moved to its driver location.
pub(crate) fn plan_locations(
    producer: ShaderRef,
    consumer: ShaderRef,
) -> Result<(Vec<Span>, LinkedSlots), LinkError> {
    stages::check_adjacent(producer.stage, consumer.stage)?;
    let mut spans = spans(producer, consumer)?;
    try_sort_by_key(&mut spans, |span| span.start)?;

    let (mut moved, mut slots, mut next) = (Vec::new(), LinkedSlots::default(), 0u32);
    for (need, count) in [
        (Need::Passed, &mut slots.passed),
        (Need::Kept, &mut slots.kept),
        (Need::Unread, &mut slots.declared),
    ] {
        for (run, whole) in runs(&spans).filter(|(_, whole)| whole.need == need) {
            for span in run {
                let start = u64::from(next) + span.start - whole.start;
                moved.try_push(Span { start, end: start + span.end - span.start, ..*span })?;
            }
            next = next.saturating_add((whole.end - whole.start) as u32);
        }
        *count = next;
    }
    Ok((moved, slots))
}
