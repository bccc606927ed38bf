//! Which of a module's variables and blocks belong to an entry point.

use alloc::vec::Vec;

use super::entry::EntryPoint;
use super::grammar::BuiltIn;
use super::module::{Global, Module};
use super::pointees::Pointee;
use super::shapes::{Shape, TypeIndex};
use super::trace::{Uses, trace};
use super::{BlockKind, Error, Warning, WarningCause};
use crate::util::fallible::TryPush;
use crate::util::scratch::List;

pub(super) struct Selection<'m> {
    /// Each variable's index among the globals, and its type. An untyped variable may have none.
    pub(super) variables: List<'m, (usize, Option<TypeIndex>)>,
    pub(super) pointees: Vec<(Pointee, TypeIndex)>,
    /// The types that those hold, in order of declaration.
    pub(super) types: List<'m, TypeIndex>,
}

/// By global: whether it is the entry point's. A module without one has them all.
fn owned<'m>(
    module: &Module<'_, 'm>,
    entry: Option<&EntryPoint>,
    uses: &Uses,
) -> Result<List<'m, bool>, Error> {
    let globals = &module.globals;
    let Some(entry) = entry else {
        return Ok(module.scratch.filled(globals.all.len(), true)?);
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
    let mut owned = module.scratch.collect(globals.all.iter().enumerate().map(is_owned))?;
    entry
        .interface
        .words()
        .filter_map(|id| globals.index(id))
        .for_each(|index| owned[index] = true);
    Ok(owned)
}

struct Selector<'s, 'a, 'm> {
    module: &'s Module<'a, 'm>,
    uses: &'s mut Uses<'m>,
    warnings: &'s mut Vec<Warning>,
    is_needed: List<'m, bool>,
    unvisited: List<'m, TypeIndex>,
}

/// Also adds to `uses` the blocks that the variables' references point at.
pub(super) fn select<'m>(
    module: &Module<'_, 'm>,
    entry: Option<&EntryPoint>,
    uses: &mut Uses<'m>,
    warnings: &mut Vec<Warning>,
) -> Result<Selection<'m>, Error> {
    let owned = owned(module, entry, uses)?;
    let is_needed = module.scratch.filled(module.shapes.len(), false)?;
    let mut selector =
        Selector { module, uses, warnings, is_needed, unvisited: module.scratch.list(32) };
    let mut variables = module.scratch.list(owned.len());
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
    let mut types = module.scratch.list(selector.is_needed.len());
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
