//! The rules for components, without which slots cannot be flattened.

use core::fmt::Display;

use super::{Checked, Report, XfbRule};
use crate::OutOfMemory;
use crate::nir::io::{IndexedVariable, Occupancy, Rows};
use crate::nir::{Diagnostic, Interpolation, Stage, VariableMode, VariableRef};
use crate::types::Type;
use crate::util::fallible::TryPush;
use crate::util::{Brief, Table, display};

/// Checks the `Component` of an input or output, and of each member of a block that is not split.
pub(super) fn check_decorations(io: IndexedVariable, stage: Stage, report: &mut Report) -> Checked {
    let VariableRef { data, origin, members, .. } = io.variable;
    let ty = data.unarrayed(io.variable.ty, stage);
    let mut check = |name: &dyn Display, ty, component| match fault(ty, component, data.mode) {
        Some((rule, problem)) => report.try_push(Diagnostic::new(
            rule,
            [io.subject(0)],
            format_args!("{name} is at component {component}, {problem}"),
        )?),
        None => Ok(()),
    };

    let own = origin.block.and(members.first()).and_then(|own| own.component);
    match (io.variable.block_type, origin.variable.component) {
        // Every member has inherited the block's, but it was written only once.
        (Some(block), Some(component)) if origin.member == 0 => {
            check(&format_args!("the block of {io}"), block, component)?;
        }
        (Some(_), Some(_)) => {}
        // A cull distance starts where the clip distances end, which the shader did not write.
        _ if data.compact => {}
        (_, whole) if data.location_frac != 0 || own.or(whole).is_some() => {
            check(&io, ty, data.location_frac)?;
        }
        _ => {}
    }
    let fields = if origin.block.is_none() { ty.without_arrays().fields() } else { &[] };
    for (field, own) in fields.iter().zip(members) {
        let Some(component) = own.component else { continue };
        let member = Brief::of(field.thin_name());
        check(&format_args!("member `{member}` of {io}"), field.ty(), component)?;
    }
    Ok(())
}

/// `whole` is the type for one vertex.
fn fault(whole: Type, component: u32, mode: VariableMode) -> Option<(XfbRule, &'static str)> {
    use XfbRule::*;
    let ty = whole.without_arrays();
    let (rows, wide) = (ty.rows(), ty.base().is_64bit());
    let nested = if mode == VariableMode::SHADER_IN { InputArrays } else { OutputArrays };
    Some(match component {
        4.. => (ComponentRange, "but a slot has four"),
        _ if !ty.is_vector_or_scalar() => (ComponentType, "but is not a scalar or a vector"),
        _ if wide && rows > 2 => (ComponentLong64, "but fills more than a slot"),
        1 | 3 if wide => (ComponentEven64, "but 64-bit types start on even ones"),
        _ if wide && component + 2 * rows > 4 => (ComponentsFit64, "and runs past its slot"),
        _ if !wide && component + rows > 4 => (ComponentsFit, "and runs past its slot"),
        _ if whole.array_element().is_some_and(Type::is_array) => {
            (nested, "but is an array of arrays")
        }
        _ => return None,
    })
}

/// Reports each of a stage's inputs, or outputs, that shares a component with an earlier one.
pub(crate) fn shared_components(rows: &Rows, stage: Stage) -> Result<Report, OutOfMemory> {
    let (mut report, mut occupancy, mut last_reported) = (Report::new(), Occupancy::new(), None);
    for (position, row) in rows.all.iter().enumerate() {
        let (io, data) = (row.owner, row.owner.variable.data);
        let Some(leaf) = row.leaf_at_location().filter(|_| last_reported != Some(io.index)) else {
            continue;
        };
        // Patches, each stream and each source of a blend have locations of their own.
        let (rule, space) = match (data.mode, stage) {
            (VariableMode::SHADER_IN, _) => (XfbRule::SharedInput, data.patch.into()),
            (_, Stage::Geometry) => (XfbRule::SharedComponent, data.stream),
            (_, Stage::Fragment) => (XfbRule::SharedComponent, data.index),
            _ => (XfbRule::SharedComponent, data.patch.into()),
        };
        let Some(clash) = occupancy.take(space, leaf.slots(), position)? else { continue };
        let (other, component, location) =
            (rows.all[clash.owner].owner, clash.component, clash.location);
        report.try_push(Diagnostic::new(
            rule,
            [io.subject(0), other.subject(0)],
            format_args!("{io} and {other} share component {component} of location {location}"),
        )?)?;
        last_reported = Some(io.index);
    }
    Ok(report)
}

/// The decorations that decide how a fragment shader's input is interpolated, each if it has it.
fn interpolation(io: IndexedVariable) -> [Option<&'static str>; 5] {
    let data = io.variable.data;
    [
        data.per_vertex.then_some("PerVertexKHR"),
        (data.interpolation() == Some(Interpolation::Flat)).then_some("Flat"),
        (data.interpolation() == Some(Interpolation::NoPerspective)).then_some("NoPerspective"),
        data.sample.then_some("Sample"),
        data.centroid.then_some("Centroid"),
    ]
}

/// Reports each of a fragment shader's inputs that is not interpolated as an earlier one at its
/// location is.
pub(super) fn check_interpolation(rows: &Rows, report: &mut Report) -> Checked {
    let mut first_at = Table::default();
    'variables: for own in rows.by_variable() {
        let io = own[0].owner;
        for slot in
            own.iter().filter_map(|row| row.leaf_at_location()).flat_map(|leaf| leaf.slots())
        {
            let other = *first_at.get_or_insert(slot.location, io)?;
            let mut pairs = interpolation(io).into_iter().zip(interpolation(other));
            let Some((own, others)) = pairs.find(|(own, others)| own != others) else { continue };
            let (location, decoration) = (slot.location, own.or(others).unwrap_or_default());
            let decorated = if own.is_some() { io } else { other };
            let message = display(|f| {
                write!(f, "{io} and {other} share location {location}, but only {decorated} is ")?;
                write!(f, "{decoration}: interpolate them alike, or give each its own location")
            });
            let subjects = [io.subject(0), other.subject(0)];
            report.try_push(Diagnostic::new(XfbRule::OneInterpolation, subjects, message)?)?;
            continue 'variables;
        }
    }
    Ok(())
}
