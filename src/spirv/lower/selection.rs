//! Which of a module's variables and blocks belong to an entry point.

use alloc::vec::Vec;

use crate::spirv::parse::entry::EntryPoint;
use crate::spirv::parse::grammar::BuiltIn;
use crate::spirv::parse::module::{Global, Module};
use crate::spirv::parse::shapes::{Shape, TypeIndex};
use crate::spirv::usage::pointees::Pointee;
use crate::spirv::usage::trace::{Uses, trace};
use crate::spirv::{BlockKind, Error, Warning, WarningCause};
use crate::util::fallible::{TryPush, try_filled, try_with_capacity};

pub(crate) struct Selection {
    /// Each variable's index among the globals, and its type. An untyped variable may have none.
    pub(crate) variables: Vec<(usize, Option<TypeIndex>)>,
    pub(crate) pointees: Vec<(Pointee, TypeIndex)>,
    /// The types that those hold, in order of declaration.
    pub(crate) types: Vec<TypeIndex>,
}

/// By global: whether it is the entry point's. A module without one has them all.
fn owned(module: &Module, entry: Option<&EntryPoint>, uses: &Uses) -> Result<Vec<bool>, Error> {
    let globals = &module.globals;
    let Some(entry) = entry else {
        return Ok(try_filled(globals.all.len(), true)?);
    };
    let is_used = |uses: &Uses, index: usize| !uses.parts.all[index].any.is_empty();

    // Before SPIR-V 1.4 an entry point lists only its inputs and outputs, so another's use is the
    // one sign that a variable is not this one's.
    let lists_all = module.binary.minor_version >= 4;
    let others = module.entry_points.iter().filter(|other| other.function != entry.function);
    let others = others.filter_map(|other| module.functions.index(other.function));
    let others = match lists_all || module.entry_points.len() == 1 {
        true => None,
        false => Some(trace(module, others)?),
    };
    let is_owned = |(index, global): (usize, &Global)| match &others {
        // An output's initialiser counts as a use, whoever it belongs to.
        _ if global.is_io() => is_used(uses, index) && !global.has_initializer,
        _ if is_used(uses, index) => true,
        Some(others) => !is_used(others, index),
        None => !lists_all,
    };
    let mut owned = Vec::try_from_iter(globals.all.iter().enumerate().map(is_owned))?;
    entry
        .interface
        .words()
        .filter_map(|id| globals.index(id))
        .for_each(|index| owned[index] = true);
    Ok(owned)
}

struct Selector<'s, 'a, 'm> {
    module: &'s Module<'a, 'm>,
    uses: &'s mut Uses,
    warnings: &'s mut Vec<Warning>,
    is_needed: Vec<bool>,
    unvisited: Vec<TypeIndex>,
}

/// Also adds to `uses` the blocks that the variables' references point at.
pub(crate) fn select(
    module: &Module,
    entry: Option<&EntryPoint>,
    uses: &mut Uses,
    warnings: &mut Vec<Warning>,
) -> Result<Selection, Error> {
    let owned = owned(module, entry, uses)?;
    let is_needed = try_filled(module.shapes.len(), false)?;
    let mut selector =
        Selector { module, uses, warnings, is_needed, unvisited: try_with_capacity(32)? };
    let mut variables = try_with_capacity(owned.len())?;
    for (index, global) in module.globals.all.iter().enumerate().filter(|pair| owned[pair.0]) {
        if matches!(global.builtin(), Some(BuiltIn::ResourceHeapEXT | BuiltIn::SamplerHeapEXT)) {
            continue;
        }
        let ty = match global.class {
            Some(_) => global.data_type.map(|id| selector.need(id)).transpose()?.transpose(),
            None => Err(WarningCause::UnknownStorageClass(global.raw_class)),
        };
        match ty {
            Ok(ty) => variables.try_push((index, ty))?,
            Err(cause) => selector.warnings.try_push(Warning::new(
                global.id,
                global.decorations.name,
                cause,
            ))?,
        }
    }

    // The list grows as it is read, and holds each block once, so a cycle of references ends.
    let (mut pointees, mut next) = (Vec::new(), 0);
    while let Some(&pointee) = selector.uses.pointees.all.get(next) {
        match selector.need(pointee.type_id)? {
            Ok(ty) => pointees.try_push((pointee, ty))?,
            Err(cause) => {
                let name = module.annotations.of(pointee.type_id)?.name;
                selector.warnings.try_push(Warning::new(pointee.type_id, name, cause))?;
            }
        }
        next += 1;
    }
    let mut types = try_with_capacity(selector.is_needed.len())?;
    (selector.is_needed.iter().zip(0..))
        .filter(|pair| *pair.0)
        .try_for_each(|(_, ty)| types.try_push(ty))?;
    Ok(Selection { variables, pointees, types })
}

impl Selector<'_, '_, '_> {
    /// Marks a type and all that it holds. Only a damaged type, or one past a limit, is an error.
    fn need(&mut self, type_id: u32) -> Result<Result<TypeIndex, WarningCause>, Error> {
        let shapes = &self.module.shapes;
        let root = match shapes.usable(type_id) {
            Err(error) if error.is_unsupported() => {
                return Ok(Err(WarningCause::UnsupportedType(error)));
            }
            usable => usable?,
        };
        let mut next = Some(root);
        while let Some(ty) = next {
            if !core::mem::replace(&mut self.is_needed[ty], true) {
                if let Shape::Array { element, .. } = shapes[ty].shape {
                    self.unvisited.try_push(element)?;
                } else if let Some(referent) = shapes.referent(&shapes[ty].shape) {
                    self.uses.pointees.root(
                        BlockKind::Reference,
                        referent,
                        &mut self.uses.parts,
                    )?;
                }
                let mut members =
                    shapes.members(ty).iter().rev().filter(|&&member| !self.is_needed[member]);
                members.try_for_each(|&member| self.unvisited.try_push(member))?;
            }
            next = self.unvisited.pop();
        }
        Ok(Ok(root))
    }
}
