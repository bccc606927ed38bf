//! The rules for components, without which slots cannot be flattened.

use super::claims::{Claim, Numbered, OutputName};
use super::report::{Report, violation};
use super::{Checked, Rule};
use crate::nir::varying_slot;
use crate::xfb::Refusal;
use crate::xfb::source::Source;
use crate::xfb::walk::{Run, Visitor, Walk, Walked};

pub(super) fn check_declaration(claim: &Claim, report: &mut Report) -> Checked {
    let Some(component) = claim.component.filter(|_| !claim.is_repeat()) else { return Ok(()) };
    let ty = claim.ty.without_arrays();
    let (rows, wide) = (ty.rows(), ty.base().is_64bit());
    let (rule, problem) = match component {
        4.. => (Rule::ComponentRange, "but a slot has four"),
        _ if !ty.is_vector_or_scalar() => (Rule::ComponentType, "but is not a scalar or a vector"),
        _ if wide && rows > 2 => (Rule::ComponentLong64, "but fills more than a slot"),
        1 | 3 if wide => (Rule::ComponentEven64, "but 64-bit types start on even ones"),
        _ if wide && component + 2 * rows > 4 => (Rule::ComponentsFit64, "and runs past its slot"),
        _ if !wide && component + rows > 4 => (Rule::ComponentsFit, "and runs past its slot"),
        _ => return Ok(()),
    };
    violation!(report, rule, claim, "is at component {component}, {problem}")
}

/// Which output has each component of each location, by its position among the outputs.
struct Owners {
    table: [[Option<u32>; 4]; 256],
    current: u32,
    /// The first owner that the current output ran into, with the location and component.
    clash: Option<(u32, u32, usize)>,
}

impl<'a> Visitor<'a> for Owners {
    fn run(&mut self, _: &Source, run: Run<'a>) -> Walked {
        let bits =
            |index| (0..8).filter(|bit| run.mask >> bit & 1 != 0).map(move |bit| (index, bit));
        for (index, bit) in (0..run.length).flat_map(bits) {
            let location = Refusal::shown(run.place(index).location + bit as u64 / 4);
            let slot = self.table.get_mut(location as usize).ok_or(Refusal::Location(location))?;
            let owner = *slot[bit % 4].get_or_insert(self.current);
            if owner != self.current {
                // Ending the walk here bounds all walks together by the size of the table.
                self.clash = Some((owner, location, bit % 4));
                return Err(Refusal::Location(location));
            }
        }
        Ok(())
    }
}

pub(super) fn check_sharing(outputs: &[Numbered], report: &mut Report) -> Checked {
    let mut walk = Walk::new(Owners { table: [[None; 4]; 256], current: 0, clash: None });
    for (&(index, variable), position) in outputs.iter().zip(0..) {
        if variable.data.location < varying_slot::VAR0 {
            continue;
        }
        walk.visitor.current = position;
        // What cannot be flattened is reported under other rules, if it is captured.
        let _ = walk.whole(&Source::new(*variable));
        if let Some((owner, slot, component)) = walk.visitor.clash.take() {
            let (other_index, other) = outputs[owner as usize];
            let (name, other) = (OutputName::of(variable), OutputName::of(other));
            let location = slot - varying_slot::VAR0 as u32;
            report.add_for(
                Rule::SharedComponent,
                [Some(index), Some(other_index)],
                None,
                format_args!(
                    "{name} and {other} share component {component} of location {location}"
                ),
            )?;
        }
    }
    Ok(())
}
