//! The rules for components, without which slots cannot be flattened.

use core::fmt::Display;

use super::report::Report;
use super::{Checked, XfbRule};
use crate::OutOfMemory;
use crate::nir::io::{IoError, Leaves, Numbered, Occupancy, ShaderRef, ShortName};
use crate::nir::{Stage, VariableMode, VariableRef};
use crate::types::Type;

/// Checks the `Component` of an input or output, and of each member of a block that is not split.
pub(super) fn check_decorations(io: Numbered, stage: Stage, report: &mut Report) -> Checked {
    let VariableRef { data, origin, members, .. } = io.variable;
    let ty = data.unarrayed(io.variable.ty, stage);
    let mut check = |name: &dyn Display, ty, component| match fault(ty, component, data.mode) {
        Some((rule, problem)) => report.add(
            rule,
            &[&io],
            None,
            format_args!("{name} is at component {component}, {problem}"),
        ),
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
        let member = ShortName::new(field.thin_name().bytes());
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

/// Tells `found` of each variable with `mode` that runs into an earlier one: the rule, the two
/// variables and a message.
pub(crate) fn find_shared_components<'v, 'a>(
    shader: ShaderRef<'v, 'a>,
    mode: VariableMode,
    mut found: impl FnMut(XfbRule, [Numbered<'v, 'a>; 2], core::fmt::Arguments) -> Checked,
) -> Result<(), IoError> {
    let (stage, is_input) = (shader.stage, mode == VariableMode::SHADER_IN);
    let rule = if is_input { XfbRule::SharedInput } else { XfbRule::SharedComponent };
    let (mut leaves, mut occupancy) = (Leaves::default(), Occupancy::new());
    for io in shader.with_mode(mode) {
        // Patches, each stream and each source of a blend have locations of their own.
        let data = io.variable.data;
        let space = match stage {
            Stage::Geometry if !is_input => data.stream,
            Stage::Fragment if !is_input => data.index,
            _ => data.patch.into(),
        };
        let clash = leaves
            .find(io.variable, stage, |leaf| occupancy.take(space, leaf.slots(), io.index))?;
        if let Some(clash) = clash {
            let other = shader.numbered(clash.owner);
            let (component, location) = (clash.component, clash.location);
            found(
                rule,
                [io, other],
                format_args!("{io} and {other} share component {component} of location {location}"),
            )?;
        }
    }
    Ok(())
}

pub(super) fn check_sharing(shader: ShaderRef, mode: VariableMode, report: &mut Report) -> Checked {
    let outcome = find_shared_components(shader, mode, |rule, [io, other], message| {
        report.add(rule, &[&io, &other], None, message)
    });
    match outcome {
        Ok(()) => Ok(()),
        Err(IoError::OutOfMemory) => Err(OutOfMemory),
        Err(cause) => {
            let side = if mode == VariableMode::SHADER_IN { "input" } else { "output" };
            report.add(
                XfbRule::Checkable,
                &[],
                None,
                format_args!("the {side} interface {cause}, too many to check"),
            )
        }
    }
}
