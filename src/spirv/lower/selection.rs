//! Which of a module's variables, blocks and types belong to an entry point.

use alloc::vec::Vec;

use crate::nir::{ShaderInfo, Stage};
use crate::spirv::parse::entry::EntryPoint;
use crate::spirv::parse::grammar::{BuiltIn, StorageClass};
use crate::spirv::parse::module::{Global, Module};
use crate::spirv::parse::shapes::{Shape, TypeIndex};
use crate::spirv::usage::parts::{Parts, Pointee};
use crate::spirv::usage::trace::trace;
use crate::spirv::{BlockKind, Error, Warning, WarningCause};
use crate::util::fallible::{TryPush, try_filled, try_with_capacity};

/// By global: whether it is the entry point's. A module without one has them all.
///
/// `used_by_any` starts empty, and keeps what is found about the other entry points.
pub(crate) fn owned_globals(
    module: &Module,
    entry: Option<&EntryPoint>,
    uses: &Parts,
    used_by_any: &mut Vec<bool>,
) -> Result<Vec<bool>, Error> {
    let globals = &module.globals;
    let Some(entry) = entry else { return Ok(try_filled(globals.all.len(), true)?) };

    // Before SPIR-V 1.4 an entry point lists only its inputs and outputs, so another's use is the
    // one sign that a variable is not this one's.
    let lists_all = module.binary.lists_all_globals();
    if !lists_all && module.entry_points.len() > 1 && used_by_any.len() != globals.all.len() {
        let entries = module.entry_points.iter();
        let functions = entries.filter_map(|entry| module.functions.index(entry.function));
        let (all, _) = trace(module, functions, true, &mut ShaderInfo::new(Stage::None))?;
        *used_by_any = Vec::try_from_iter((0..globals.all.len()).map(|index| all.is_used(index)))?;
    }
    let is_owned = |(index, global): (usize, &Global)| match global.is_io() {
        _ if global.kernel.is_some() => global.kernel == Some(entry.function),
        // An output's initialiser counts as a use, whoever it belongs to.
        true => uses.is_used(index) && !global.has_initializer,
        false => uses.is_used(index) || !lists_all && used_by_any.get(index) != Some(&true),
    };
    let mut owned = Vec::try_from_iter(globals.all.iter().enumerate().map(is_owned))?;
    for index in entry.interface.words().filter_map(|id| globals.index(id)) {
        owned[index] = true;
    }
    Ok(owned)
}

pub(crate) struct Selection {
    /// Each variable's index among the globals, and its type. An untyped variable may have none.
    pub(crate) variables: Vec<(usize, Option<TypeIndex>)>,
    pub(crate) pointees: Vec<(Pointee, TypeIndex)>,
    /// The types that those hold or point at, in order of declaration.
    pub(crate) types: Vec<TypeIndex>,
    is_needed: Vec<bool>,
}

impl Selection {
    /// Also adds to `uses` the blocks that the variables' references point at.
    pub(crate) fn new(
        module: &Module,
        owned: &[bool],
        uses: &mut Parts,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Error> {
        let mut selection = Self {
            variables: try_with_capacity(owned.len())?,
            pointees: Vec::new(),
            types: try_with_capacity(32)?,
            is_needed: try_filled(module.shapes.len(), false)?,
        };
        let mut warn = |id, name, cause| {
            module.budget.charge_rows(1, 0)?;
            Ok::<_, Error>(warnings.try_push(Warning::new(id, name, cause))?)
        };
        for (index, global) in module.globals.all.iter().enumerate().filter(|pair| owned[pair.0]) {
            if matches!(global.builtin(), Some(BuiltIn::ResourceHeapEXT | BuiltIn::SamplerHeapEXT))
            {
                continue;
            }
            let ty = match (global.class, global.data_type) {
                (None, _) => Err(WarningCause::UnknownStorageClass(global.raw_class)),
                (_, None) => Ok(None),
                (_, Some(id)) => selection.add_type(module, uses, id)?.map(Some),
            };
            match ty {
                Ok(ty) => selection.variables.try_push((index, ty))?,
                Err(cause) => warn(global.id, global.decorations.name, cause)?,
            }
        }

        // The list grows as it is read, and holds each block once, so a cycle of references ends.
        let mut next = 0;
        while let Some(&pointee) = uses.pointees.get(next) {
            let id = pointee.type_id;
            match selection.add_type(module, uses, id)? {
                Ok(ty) => selection.pointees.try_push((pointee, ty))?,
                Err(cause) => warn(id, module.annotations.of(id)?.name, cause)?,
            }
            next += 1;
        }

        for ty in (0..module.shapes.len()).filter(|&ty| selection.is_needed[ty]) {
            selection.types.try_push(ty)?;
        }
        Ok(selection)
    }

    /// Marks a type and all that it holds. Only a damaged type, or one past a limit, is an error.
    fn add_type(
        &mut self,
        module: &Module,
        uses: &mut Parts,
        type_id: u32,
    ) -> Result<Result<TypeIndex, WarningCause>, Error> {
        let shapes = &module.shapes;
        let root = match shapes.usable(type_id) {
            Err(error) if error.is_unsupported() => {
                return Ok(Err(WarningCause::UnsupportedType(error)));
            }
            usable => usable?,
        };
        // Until the selection is complete, `types` serves as the stack of those not yet visited.
        let unvisited = &mut self.types;
        unvisited.try_push(root)?;
        while let Some(ty) = unvisited.pop() {
            if core::mem::replace(&mut self.is_needed[ty], true) {
                continue;
            }
            match shapes[ty].shape {
                Shape::Array { element, .. } => unvisited.try_push(element)?,
                Shape::Pointer {
                    class: Some(StorageClass::PhysicalStorageBuffer),
                    pointee: Some(id),
                    ..
                } => {
                    if shapes.referent(&shapes[ty].shape).is_some() {
                        uses.pointee_root(BlockKind::Reference, id)?;
                    } else if let Ok(pointee) = shapes.usable(id) {
                        unvisited.try_push(pointee)?;
                    }
                }
                Shape::Struct { .. } => {
                    module.budget.charge(size_of_val(shapes.members(ty)))?;
                    for &member in
                        shapes.members(ty).iter().rev().filter(|&&ty| !self.is_needed[ty])
                    {
                        unvisited.try_push(member)?;
                    }
                }
                _ => {}
            }
        }
        Ok(Ok(root))
    }
}
