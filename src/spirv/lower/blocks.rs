//! Lists an entry point's blocks, and what is known of their members beyond their types.

use alloc::vec::Vec;

use super::selection::Selection;
use super::types::Types;
use super::variables::Placement;
use crate::OutOfMemory;
use crate::nir::{Shader, VariableMode};
use crate::spirv::interface::{MemberLink, MemberLinks, SpecializedMembers};
use crate::spirv::parse::grammar::StorageClass;
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::{Shape, TypeIndex};
use crate::spirv::usage::parts::{Parts, RootUse};
use crate::spirv::{Block, BlockKind, Error, Formula, PointerTarget};
use crate::util::Table;
use crate::util::fallible::TryPush;

/// A pointer to pointers is followed this far, since a damaged module can make one point at itself.
const POINTER_DEPTH: u32 = 16;

pub(crate) fn list<'a>(
    module: &Module,
    selection: &Selection,
    types: &Types<'a, '_>,
    placements: &[Placement],
    shader: &Shader<'a>,
    parts: &Parts,
) -> Result<Vec<Block<'a>>, Error> {
    let (shapes, mut blocks) = (&module.shapes, Vec::new());
    let block = |kind, ty: TypeIndex, variable, root| Block {
        kind,
        ty: types[ty].ty,
        variable,
        is_specialized: shapes[ty].sized_by.is_some(),
        pointer_stride: None,
        uses: RootUse::new(parts, root),
        declaration: ty,
    };
    for &(global, ty) in &selection.variables {
        let (Placement::Whole(index), Some(ty)) = (placements[global], ty) else { continue };
        let kind = match (shader.variables[index].data.mode, module.globals.all[global].class) {
            (VariableMode::MEM_UBO, _) => BlockKind::Uniform,
            (VariableMode::MEM_SSBO, _) => BlockKind::Storage,
            (_, Some(StorageClass::PushConstant)) => BlockKind::PushConstant,
            (_, Some(StorageClass::ShaderRecordBufferKHR)) => BlockKind::ShaderRecord,
            (_, Some(StorageClass::Workgroup)) if shapes.is_block(ty) => BlockKind::Workgroup,
            _ => continue,
        };
        blocks.try_push(block(kind, ty, Some(index), global as u32))?;
    }
    for &(pointee, ty) in &selection.pointees {
        let (plain, count) = (block(pointee.kind, ty, None, pointee.part), blocks.len());
        let strides = shapes.pointer_strides(pointee.type_id);
        for stride in strides.filter(|_| pointee.kind == BlockKind::Reference) {
            module.budget.charge_rows(1, types[ty].name_size)?;
            let array =
                if plain.ty.is_array() { Ok(plain.ty) } else { plain.ty.strided_array(0, stride) };
            let ty = array.map_err(Error::of_type(pointee.type_id))?;
            blocks.try_push(Block { ty, pointer_stride: Some(stride), ..plain })?;
        }
        if blocks.len() == count {
            blocks.try_push(plain)?;
        }
    }
    Ok(blocks)
}

/// The members whose types a specialisation constant can change.
pub(crate) fn specialized_members<'a>(
    module: &Module,
    selection: &Selection,
    types: &Types<'a, '_>,
) -> Result<SpecializedMembers<'a>, Error> {
    let (shapes, mut found) = (&module.shapes, SpecializedMembers::default());
    for &ty in selection.types.iter().filter(|&&ty| shapes[ty].sized_by.is_some()) {
        for (&member, index) in shapes.members(ty).iter().zip(0..) {
            if let Some(formula) = shapes[member].sized_by {
                found.by_type.try_push(((types[ty].ty, index), ()))?;
                found.by_declaration.try_push(((ty, index), formula))?;
            }
        }
    }
    Ok(found)
}

/// The variables, by index, whose types a specialisation constant can change. The members of a
/// split block are among those of [`specialized_members`].
pub(crate) fn specialized_variables(
    module: &Module,
    selection: &Selection,
    placements: &[Placement],
) -> Result<Table<usize, Formula>, OutOfMemory> {
    Table::try_from_iter(selection.variables.iter().filter_map(|&(global, ty)| {
        let Placement::Whole(index) = placements[global] else { return None };
        Some((index, module.shapes[ty?].sized_by?))
    }))
}

/// Links each member to the struct that it is, or to what it points at. A type cannot do so: there
/// a pointer is only a `uint64_t`, and structs that lack names are one type if their members are.
pub(crate) fn member_links<'a>(
    module: &Module,
    selection: &Selection,
    types: &Types<'a, '_>,
    blocks: &[Block],
) -> Result<MemberLinks<'a>, Error> {
    let (shapes, mut links, mut targets) = (&module.shapes, Table::default(), Table::default());
    if !shapes.has_references && !blocks.iter().any(|block| block.is_specialized) {
        return Ok(links);
    }
    for (index, block) in blocks.iter().enumerate() {
        let record = shapes[block.declaration].innermost;
        links.try_push(((block.declaration, None), MemberLink::Struct(record)))?;
        if block.kind == BlockKind::Reference {
            // A pointer with no stride leads to the first block of its struct.
            targets.get_or_insert((block.declaration, None), index)?;
            targets.try_push(((block.declaration, block.pointer_stride), index))?;
        }
    }
    let reference = |ty: Option<TypeIndex>| match shapes[ty?].shape {
        Shape::Pointer {
            class: Some(StorageClass::PhysicalStorageBuffer),
            pointee,
            stride,
            ..
        } => Some((pointee.and_then(|id| shapes.usable(id).ok()), stride)),
        _ => None,
    };
    for &record in &selection.types {
        for (&member, index) in shapes.members(record).iter().zip(0..) {
            let member = shapes[member].innermost;
            let link = match reference(Some(member)) {
                Some(first) => {
                    let (mut last, mut depth) = (first, 1);
                    while let Some(next) = reference(last.0).filter(|_| depth < POINTER_DEPTH) {
                        (last, depth) = (next, depth + 1);
                    }
                    let block = last.0.and_then(|ty| targets.get(&(ty, last.1)).copied());
                    let ty = last.0.map(|ty| types[ty].ty);
                    MemberLink::Pointer(PointerTarget { block, ty, stride: first.1, depth })
                }
                None if shapes.record(member).is_some() => MemberLink::Struct(member),
                None => continue,
            };
            links.try_push(((record, Some(index)), link))?;
        }
    }
    Ok(links)
}
