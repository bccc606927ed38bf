//! A shader's blocks, as items.

use super::differ::{Items, Side};
use super::items::{Item, WholeName};
use super::members::Record;
use crate::OutOfMemory;
use crate::reflect::block::{BlockKind, DeclaredBlock, arrays};
use crate::reflect::interface::{ResourceKind, resources, shape_of, use_name};
use crate::types::{Field, Type};
use crate::util::display;
use crate::util::fallible::{TryPush, try_filled};
use crate::util::hash::Hasher;

/// The name of a block's type, or if that was stripped, of its variable.
pub(super) fn block_name<'i, 'a>(
    side: Side<'_, 'i, 'a>,
    block: DeclaredBlock<'i, 'a>,
) -> Result<WholeName<'i>, OutOfMemory> {
    let (names, of_type) = (&side.shared.names, block.ty().thin_name());
    match block.known_name() {
        Some(start) if start.as_ptr() == of_type.as_ptr().cast() => names.in_type(of_type),
        other => names.of(other.unwrap_or_default()),
    }
}

/// A struct's fixed size, and a number that is the same for structs whose members have the same kinds
/// and offsets.
fn measure<'a>(side: Side<'_, '_, 'a>, ty: Type<'a>) -> Result<(Option<u32>, u32), OutOfMemory> {
    let add = |hasher: Hasher, field: &Field| {
        let (ty, element) = (field.ty(), field.ty().without_arrays());
        let hasher = hasher.pair(field.offset as u64, ty.length().into());
        hasher.pair(element.base() as u64, element.rows().into())
    };
    let mut known = side.shared.measures.borrow_mut();
    if let Some(&found) = known.get(&ty) {
        return Ok(found);
    }
    let new = (ty.fixed_size().ok(), ty.fields().iter().fold(Hasher::new(), add).digest());
    known.try_push((ty, new)).map(|()| new)
}

pub(super) fn item<'i, 'a>(
    side: Side<'_, 'i, 'a>,
    block: DeclaredBlock<'i, 'a>,
) -> Result<Item<'i, 'a>, OutOfMemory> {
    let (kind, binding, name) = (block.kind(), block.set_and_binding(), block_name(side, block)?);
    let mut item = match binding {
        Some((set, binding)) => Item::new(
            "block",
            name,
            [0, set, binding],
            format_args!(" at set {set}, binding {binding}"),
        ),
        // Blocks with no binding are told apart by their kind.
        None => Item::new("block", name, [1, kind as u32, 0], ""),
    }?;
    let (size, outline) = measure(side, block.ty())?;
    (item.record, item.outline) = (Record::new(block.ty(), Some(block.index)), outline);
    let lengths = display(|f| block.dimensions().try_for_each(|length| write!(f, "[{length}]")));
    let stride = arrays(block.whole_type()).last().map(Type::explicit_stride);
    let declared = &side.interface.blocks[block.index];
    // The lengths inside the block are compared with its members.
    let array = declared.variable.filter(|_| block.whole_type().is_array());
    item.with_text("kind", Some(kind.name()))?
        .with("set", binding.map(|(set, _)| set))?
        .with("binding", binding.map(|(_, binding)| binding))?
        .with_text("count", block.dimensions().next().map(|_| lengths))?
        .with("size", size)?
        .end_summary()
        .with_text("use", Some(use_name(block.usage())))?
        .with_text("type", Some(shape_of(block.ty())))?
        .with("stride", stride.filter(|&stride| stride != 0))?
        .with("length query", declared.is_length_asked)?
        .with_text(
            "count source",
            array.and_then(|index| side.interface.variable_facts(index).sized_by),
        )
}

/// The blocks but for those that pointers lead to. A buffer has its descriptor's properties too.
pub(super) fn all<'i, 'a>(side: Side<'_, 'i, 'a>) -> Items<'i, 'a> {
    let mut descriptors = resources(side.interface, ResourceKind::Descriptor, side.budget)?;
    let mut positions = try_filled(side.interface.shader.variables.len(), None)?;
    for (position, descriptor) in descriptors.iter().enumerate() {
        descriptor.variable.into_iter().for_each(|index| positions[index] = Some(position));
    }
    let blocks =
        DeclaredBlock::all(side.interface).filter(|block| block.kind() != BlockKind::Reference);
    side.list(blocks, |block| {
        let position =
            side.interface.blocks[block.index].variable.and_then(|index| positions[index]);
        let properties = position.map(|at| core::mem::take(&mut descriptors[at].properties));
        item(side, block)?.with_all(properties.unwrap_or_default())
    })
}
