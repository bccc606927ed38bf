//! A cap on what a module expands to. A few words can name a large thing many times over.
//!
//! The cache of types never shrinks, so what it would gain is paid for before any type is made.

use core::ffi::CStr;

use super::selection::Selection;
use crate::nir::Variable;
use crate::spirv::Error;
use crate::spirv::parse::grammar::StorageClass;
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::Shape;
use crate::util::fallible::try_filled;

const BASE: usize = 16 << 20;
const FOR_EACH_BYTE: usize = 64;
/// At least the name of a built-in type, and about what a type takes beside its name.
const TYPE: usize = 64;
/// At least what one dimension adds to an array's name.
const DIMENSION: usize = 12;

#[derive(Clone, Copy, Default)]
struct Cost {
    name: usize,
    /// What it takes to put the type's arrays around another element. Each holds the whole name.
    arrays: usize,
}

pub(crate) struct Budget {
    limit: usize,
    spent: usize,
}

impl Budget {
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent <= self.limit { Ok(()) } else { Err(Error::Expansion { limit: self.limit }) }
    }
}

fn length(name: Option<&CStr>) -> usize {
    name.map_or(0, CStr::count_bytes)
}

/// Pays for the types and for whole variables. What is left is for the members of split blocks.
pub(crate) fn check(module: &Module, selection: &Selection) -> Result<Budget, Error> {
    let limit = module.binary.size().saturating_mul(FOR_EACH_BYTE).saturating_add(BASE);
    let (shapes, mut budget) = (&module.shapes, Budget { limit, spent: 0 });
    let mut costs = try_filled(shapes.len(), Cost::default())?;
    for &ty in selection.types.iter() {
        costs[ty] = match shapes[ty].shape {
            Shape::Array { element, .. } => {
                let name = costs[element].name + DIMENSION;
                Cost { name, arrays: costs[element].arrays.saturating_add(name) }
            }
            Shape::Struct { name, .. } => Cost { name: TYPE + length(name), arrays: 0 },
            Shape::Opaque(name) => Cost { name: TYPE + length(Some(name)), arrays: 0 },
            _ => Cost { name: TYPE, arrays: 0 },
        };
        budget.spend(costs[ty].name)?;
        // A member's matrices get its stride.
        let has_matrices = |&&member: &&usize| matches!(shapes.innermost(member), Shape::Builtin(ty) if ty.is_matrix());
        shapes
            .members(ty)
            .iter()
            .filter(has_matrices)
            .try_for_each(|&member| budget.spend(costs[member].arrays))?;
    }

    for &(index, ty) in selection.variables.iter() {
        let global = &module.globals.all[index];
        let own = size_of::<Variable>()
            + length(global.decorations.name)
            + length(global.decorations.semantic);
        budget.spend(own + ty.map_or(0, |ty| costs[ty].arrays))?;
        // The members of an input or output may each be put in its arrays, and those of push
        // constants are searched for their range.
        let is_walked = global.is_io() || global.class == Some(StorageClass::PushConstant);
        let members =
            ty.filter(|_| is_walked).map_or(&[][..], |ty| shapes.members(shapes[ty].innermost));
        members.iter().try_for_each(|&member| budget.spend(costs[member].name))?;
    }
    Ok(budget)
}
