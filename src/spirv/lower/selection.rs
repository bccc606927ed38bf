//! Which of a module's variables, blocks and types belong to an entry point.

use alloc::vec::Vec;

use super::storage::has_mode;
use super::types::Types;
use crate::nir::{ShaderInfo, Stage};
use crate::spirv::parse::entry::EntryPoint;
use crate::spirv::parse::globals::Global;
use crate::spirv::parse::grammar::{Decoration, StorageClass};
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::{Shape, TypeIndex};
use crate::spirv::usage::parts::{Parts, Pointee, PointeeKind};
use crate::spirv::usage::trace::trace;
use crate::spirv::{BlockKind, Error, Need, Warning, WarningCause};
use crate::util::arena::List;
use crate::util::fallible::TryPush;

/// Before SPIR-V 1.4 an entry point lists only its inputs and outputs, so another's use is the one sign
/// that a variable is not this one's.
pub(crate) fn find_uses_by_any(module: &mut Module) -> Result<(), Error> {
    if !module.binary.lists_all_globals() && module.entry_points.len() > 1 {
        let all = trace(module, &module.entry_points, true, &mut ShaderInfo::new(Stage::None))?;
        for (index, global) in module.globals.iter_mut().enumerate() {
            global.is_used_by_any = all.is_used(index);
        }
    }
    Ok(())
}

/// By global: whether it is the entry point's. A module without one has them all.
pub(crate) fn owned_globals(
    module: &Module,
    entry: Option<&EntryPoint>,
    uses: &Parts,
) -> Result<List<bool>, Error> {
    let mut owned = module.arena.filled(module.globals.len(), true)?;
    let Some(entry) = entry else { return Ok(owned) };
    let lists_all = module.binary.lists_all_globals();
    for (index, (global, is_owned)) in module.globals.iter().zip(owned.iter_mut()).enumerate() {
        *is_owned = match global.is_io() {
            _ if global.kernel.is_some() => global.kernel == Some(entry.function),
            // An output's initialiser counts as a use, whoever it belongs to.
            true => uses.is_used(index) && global.initializer.is_none(),
            false => uses.is_used(index) || !lists_all && !global.is_used_by_any,
        };
    }
    for index in entry.interface.words().filter_map(|id| module.global_index(id)) {
        owned[index] = true;
    }
    Ok(owned)
}

pub(crate) struct Selection {
    /// Each variable's index among the globals, and its type. An untyped variable may have none.
    pub(crate) variables: List<(usize, Option<TypeIndex>)>,
    pub(crate) pointees: Vec<(Pointee, TypeIndex)>,
    /// The types that those hold or point at, in order of declaration, but for built-in ones.
    pub(crate) types: List<TypeIndex>,
}

impl Selection {
    /// Also adds to `uses` the blocks that the variables' references point at.
    pub(crate) fn new(
        module: &Module,
        stage: Stage,
        owned: &[bool],
        types: &mut Types,
        uses: &mut Parts,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Error> {
        let mut selection = Self {
            variables: module.arena.list(owned.len())?,
            pointees: Vec::new(),
            types: module.arena.list(64)?,
        };
        types.start_selection();
        let mut warn = |warning: Warning| {
            module.budget.charge_rows(1, 0)?;
            Ok::<_, Error>(warnings.try_push(warning)?)
        };
        for (index, global) in module.globals.iter().enumerate().filter(|pair| owned[pair.0]) {
            if global.heap().is_some() {
                continue;
            }
            let warning = |cause| Warning::new(global.id, module.known_name(global), cause);
            if !has_mode(global.class) {
                let is_bound = global.decorations.has(Decoration::Binding);
                let needs: &[_] = if is_bound { &[Need::Layout] } else { &[] };
                warn(
                    warning(WarningCause::UnknownStorageClass(global.raw_class)).hindering(needs),
                )?;
                continue;
            }
            let ty = global
                .data_type
                .map(|id| selection.add_type(module, types, uses, id))
                .transpose()?;
            if let Some((ty, &problem)) = ty.and_then(|ty| Some((ty, module.shapes.problem(ty)?))) {
                let needs = needs_of_type(module, global, ty, stage);
                warn(warning(WarningCause::UnsupportedType(problem)).hindering(needs))?;
            }
            selection.variables.try_push((index, ty))?;
        }

        // The list grows as it is read, and holds each block once, so a cycle of references ends.
        let mut next = 0;
        while let Some(&pointee) = uses.pointees.get(next) {
            let id = pointee.type_id;
            let ty = selection.add_type(module, types, uses, id)?;
            let name = || match *module.shapes.innermost(ty) {
                Shape::Struct { name, .. } => name,
                _ => None,
            };
            if let Some(&problem) = module.shapes.problem(ty) {
                warn(
                    Warning::new(id, name(), WarningCause::UnsupportedType(problem))
                        .hindering(&[Need::Blocks]),
                )?;
            } else {
                if matches!(pointee.kind, PointeeKind::Heap { .. })
                    && module.shapes.record(ty).is_some()
                {
                    warn(Warning::new(id, name(), WarningCause::StructInHeap))?;
                }
                selection.pointees.try_push((pointee, ty))?;
            }
            next += 1;
        }
        selection.types.sort_unstable();
        Ok(selection)
    }

    /// Selects a type and all that it holds. Only a damaged type, or one past a limit, is an error.
    #[inline]
    fn add_type(
        &mut self,
        module: &Module,
        types: &mut Types,
        uses: &mut Parts,
        type_id: u32,
    ) -> Result<TypeIndex, Error> {
        let root = module.defined_type(type_id)?;
        if types.is_built_in(root) {
            return Ok(root);
        }
        self.add_made_type(module, types, uses, root)
    }

    #[inline(never)]
    fn add_made_type(
        &mut self,
        module: &Module,
        types: &mut Types,
        uses: &mut Parts,
        root: TypeIndex,
    ) -> Result<TypeIndex, Error> {
        let shapes = &module.shapes;
        if let Some(damage) = shapes.problem(root).filter(|problem| !problem.is_unsupported()) {
            return Err(*damage);
        }
        // The types from this one on have not been looked into yet.
        let mut next = self.types.len();
        let mut select =
            |list: &mut List<_>, ty| if types.select(ty) { list.try_push(ty) } else { Ok(()) };
        select(&mut self.types, root)?;
        while let Some(&ty) = self.types.get(next) {
            next += 1;
            match shapes[ty].shape {
                Shape::Array { element, .. } => select(&mut self.types, element)?,
                Shape::Pointer {
                    class: Some(StorageClass::PhysicalStorageBuffer),
                    pointee: Some(id),
                    ..
                } => {
                    if module.referent(&shapes[ty].shape).is_some() {
                        uses.pointee_root(PointeeKind::Block(BlockKind::Reference), id)?;
                    } else if let Ok(pointee) = module.usable(id) {
                        select(&mut self.types, pointee)?;
                    }
                }
                Shape::Struct { .. } if shapes.problem(ty).is_none() => {
                    module.budget.charge(size_of_val(shapes.members(ty)))?;
                    shapes
                        .members(ty)
                        .iter()
                        .try_for_each(|&member| select(&mut self.types, member))?;
                }
                _ => {}
            }
        }
        Ok(root)
    }
}

/// What cannot be done without the type of a global. A layout needs only a descriptor's kind and count.
#[cold]
fn needs_of_type(module: &Module, global: &Global, ty: TypeIndex, stage: Stage) -> &'static [Need] {
    use StorageClass::*;
    let (is_counted, is_record) =
        (!module.shapes[ty].has_unknown_length, module.shapes.record(ty).is_some());
    match global.class {
        Some(Uniform | StorageBuffer) if is_counted && is_record => &[Need::Blocks],
        Some(Uniform | StorageBuffer | PushConstant) => &[Need::Layout, Need::Blocks],
        Some(UniformConstant | TileAttachmentQCOM | AtomicCounter) => &[Need::Layout],
        Some(ShaderRecordBufferKHR) => &[Need::Blocks],
        Some(Workgroup) if module.shapes.is_block(ty) => &[Need::Blocks],
        Some(Workgroup | CrossWorkgroup | Function) => &[],
        Some(Input) if stage == Stage::Vertex => &[Need::Layout, Need::Varyings],
        _ => &[Need::Varyings],
    }
}
