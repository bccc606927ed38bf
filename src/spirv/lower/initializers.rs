//! The values that variables start with.

use alloc::vec::Vec;

use crate::nir::{Constant, Variable, VariableMode, charge_initializer};
use crate::spirv::parse::constants::Value;
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::{Shape, TypeIndex};
use crate::spirv::{Error, VariableFacts};
use crate::types::BaseType;
use crate::util::fallible::TryPush;

/// Gives a variable the constant with `id` as its initial value, if that can be worked out.
#[cold]
pub(super) fn apply(
    module: &Module,
    id: u32,
    ty: TypeIndex,
    variable: &mut Variable,
    facts: &mut VariableFacts,
) -> Result<(), Error> {
    use VariableMode as Mode;
    let mode = variable.data.mode;
    if !mode.intersects(Mode::UNIFORM | Mode::MEM_CONSTANT | Mode::MEM_GLOBAL | Mode::MEM_SHARED)
        || facts.has_unknown_type
    {
        return Ok(());
    }
    charge_initializer(variable.ty, module.budget)?;
    let Some(scalars) = scalars(module, ty, id)? else { return Ok(()) };
    let length = scalars.iter().rposition(|(_, bits)| bits.0 != 0).map_or(0, |last| last + 1);
    variable.initializer =
        Some(Vec::try_from_iter(scalars[..length].iter().map(|&(_, bits)| bits))?);
    if mode == Mode::UNIFORM {
        facts.initial_value = scalars;
    }
    Ok(())
}

/// The scalars of the constant with `id`, unless one cannot be worked out. The caller has paid for them.
fn scalars(
    module: &Module,
    ty: TypeIndex,
    id: u32,
) -> Result<Option<Vec<(BaseType, Constant)>>, Error> {
    let (mut found, mut pending) = (Vec::new(), Vec::new());
    pending.try_push((ty, module.value(id)))?;
    while let Some((ty, value)) = pending.pop() {
        let Some(value) = value else { return Ok(None) };
        let members = module.shapes.members(ty);
        let (base, rows, columns) = match module.shapes[ty].shape {
            Shape::Builtin(ty) => (ty.base(), ty.rows(), ty.columns()),
            Shape::LongVector { component, length } => (component.base(), length, 1),
            Shape::Pointer { .. } => (BaseType::Uint64, 1, 1),
            shape => {
                let length = if let Shape::Array { length, .. } = shape {
                    length
                } else {
                    members.len() as u32
                };
                for index in (0..length).rev() {
                    let ty = if let Shape::Array { element, .. } = shape {
                        element
                    } else {
                        members[index as usize]
                    };
                    pending.try_push((ty, module.part(value, index)))?;
                }
                continue;
            }
        };
        let part =
            |value, count, index| if count == 1 { Some(value) } else { module.part(value, index) };
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)))
        {
            found.try_push(
                match part(value, columns, column).and_then(|column| part(column, rows, row)) {
                    Some(Value::Scalar { bits, .. }) => (base, bits),
                    Some(Value::Zero) => (base, Constant(0)),
                    _ => return Ok(None),
                },
            )?;
        }
    }
    Ok(Some(found))
}
