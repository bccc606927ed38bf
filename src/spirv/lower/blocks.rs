//! Lists an entry point's blocks, and what is known of their members beyond their types.

use alloc::vec::Vec;

use super::selection::Selection;
use super::types::Types;
use super::variables::Placement;
use crate::layout::ExplicitSize;
use crate::nir::{Shader, VariableMode};
use crate::spirv::interface::{MemberLink, MemberLinks};
use crate::spirv::parse::grammar::StorageClass;
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::{Shape, TypeIndex};
use crate::spirv::usage::parts::{Parts, PointeeKind, RootUse};
use crate::spirv::{Block, BlockKind, Error, HeapItem, PointerTarget};
use crate::types::Type;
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
    let block = |kind, ty: TypeIndex, variable, root: u32| Block {
        kind,
        ty: types[ty].ty,
        variable,
        is_specialized: shapes[ty].sized_by.is_some(),
        is_length_asked: parts.all[root as usize].is_length_asked,
        pointer_stride: None,
        uses: RootUse::new(parts, root),
        declaration: ty,
    };
    for &(global, ty) in selection.variables.iter() {
        let (Placement::Whole(index), Some(ty)) = (placements[global], ty) else { continue };
        let kind = match (shader.variables[index].data.mode, module.globals[global].class) {
            _ if shapes.problem(ty).is_some() => continue,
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
        let PointeeKind::Block(kind) = pointee.kind else { continue };
        let (plain, count) = (block(kind, ty, None, pointee.part), blocks.len());
        let strides =
            shapes.pointer_strides(pointee.type_id).chain(step(module, pointee.type_id, plain.ty));
        for stride in strides.filter(|_| kind == BlockKind::Reference) {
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

/// The step that arithmetic takes over the struct with `id`, if no pointer declares one. A step that is
/// shorter than the struct is some other sum of addresses.
fn step(module: &Module, id: u32, ty: Type) -> Option<u32> {
    let step = *module.shapes.pointer_steps.get(&id)?;
    let is_sized = ty.fields().last().is_some_and(|last| !last.ty().is_runtime_array());
    let is_declared = module.shapes.pointer_strides(id).next().is_some();
    (is_sized && !is_declared && step >= ty.measure(ExplicitSize).0.max(1)).then_some(step)
}

pub(crate) fn heap_items<'a>(
    selection: &Selection,
    types: &Types<'a, '_>,
    parts: &Parts,
) -> Result<Vec<HeapItem<'a>>, Error> {
    Ok(Vec::try_from_iter(selection.pointees.iter().filter_map(|&(pointee, ty)| {
        let PointeeKind::Heap { heap, .. } = pointee.kind else { return None };
        Some(HeapItem { heap, ty: types[ty].ty, usage: parts.all[pointee.part as usize].any })
    }))?)
}

/// Links each member to the struct that it is, to what it points at and to what gives its length.
pub(crate) fn member_links<'a>(
    module: &Module,
    selection: &Selection,
    types: &Types<'a, '_>,
    blocks: &[Block],
) -> Result<MemberLinks<'a>, Error> {
    let is_needed = module.shapes.has_references || blocks.iter().any(|block| block.is_specialized);
    if is_needed { link_members(module, selection, types, blocks) } else { Ok(Table::default()) }
}

#[cold]
fn link_members<'a>(
    module: &Module,
    selection: &Selection,
    types: &Types<'a, '_>,
    blocks: &[Block],
) -> Result<MemberLinks<'a>, Error> {
    let (shapes, mut links, mut targets) = (&module.shapes, Table::default(), Table::default());
    for (index, block) in blocks.iter().enumerate() {
        let record = Some(shapes[block.declaration].innermost);
        links.try_push((
            (block.declaration, None),
            MemberLink { record, ..MemberLink::default() },
        ))?;
        if block.kind == BlockKind::Reference {
            // A pointer with no stride leads to the first block of its struct.
            targets.get_or_insert((block.declaration, None), index)?;
            targets.try_push(((block.declaration, block.pointer_stride), index))?;
        }
    }
    let reference = |ty: Option<TypeIndex>| match shapes[ty?].shape {
        Shape::Pointer { class: Some(StorageClass::PhysicalStorageBuffer), pointee, stride } => {
            Some((pointee.and_then(|id| module.usable(id).ok()), stride))
        }
        _ => None,
    };
    let target = |first: (Option<TypeIndex>, Option<u32>)| {
        let (mut last, mut depth) = (first, 1);
        while let Some(next) = reference(last.0).filter(|_| depth < POINTER_DEPTH) {
            (last, depth) = (next, depth + 1);
        }
        let block = last.0.and_then(|ty| targets.get(&(ty, last.1)).copied());
        let stride = first.1.or_else(|| step(module, shapes[first.0?].id, types[first.0?].ty));
        PointerTarget { block, ty: last.0.map(|ty| types[ty].ty), stride, depth }
    };
    for &record in selection.types.iter().filter(|&&ty| shapes.problem(ty).is_none()) {
        for (&member, index) in shapes.members(record).iter().zip(0..) {
            let innermost = shapes[member].innermost;
            let link = MemberLink {
                record: shapes.record(member).and(Some(innermost)),
                pointer: reference(Some(innermost)).map(target),
                sized_by: shapes[member].sized_by,
            };
            if link.record.is_some() || link.pointer.is_some() || link.sized_by.is_some() {
                module.budget.charge(size_of::<MemberLink>())?;
                links.try_push(((record, Some(index)), link))?;
            }
        }
    }
    Ok(links)
}
