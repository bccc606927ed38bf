//! Compares blocks, and their members at every depth.

use alloc::vec::Vec;

use super::DiffError;
use super::items::{Differ, Item};
use super::pipeline::{binding_name, binding_place};
use crate::OutOfMemory;
use crate::reflect::block::{
    BlockKind, BlockLayout, DeclaredBlock, MAX_EXPANDED_SIZE, Member, TypeName, expanded_size,
    has_invented_name,
};
use crate::spirv::Interface;
use crate::util::fallible::{TryPush, try_to_string};
use crate::util::{Text, display};

fn block_item(block: &DeclaredBlock) -> Result<Item, OutOfMemory> {
    let (kind, binding) = (block.kind(), block.set_and_binding());
    // Blocks with no binding are told apart by their kind.
    let place = binding.map_or([1, kind as u64, 0], binding_place);
    let name = block.any_name().unwrap_or_default();
    let lengths = display(|f| block.dimensions().try_for_each(|length| write!(f, "[{length}]")));
    Item::new("block", name, place, binding_name(binding))?
        .with("kind", kind.name())?
        .with_any("set", binding.map(|(set, _)| set))?
        .with_any("binding", binding.map(|(_, binding)| binding))?
        .with_any("count", block.dimensions().next().map(|_| lengths))?
        .with_any("size", block.ty().fixed_size().ok())
}

fn member_item(block: &str, member: &Member) -> Result<Item, OutOfMemory> {
    // A struct is compared by its members, whatever it is called.
    let ty = display(|f| match member.vectors() {
        Some(_) => write!(f, "{}", TypeName(member.ty())),
        None => f.write_str("struct").and_then(|()| {
            member.dimensions().try_for_each(|(length, _)| match length {
                0 => f.write_str("[]"),
                length => write!(f, "[{length}]"),
            })
        }),
    });
    let strides = display(|f| {
        member.dimensions().enumerate().try_for_each(|(index, (_, stride))| {
            write!(f, "{}{stride}", if index == 0 { "" } else { " and " })
        })
    });
    let order = if member.is_row_major() { "row-major" } else { "column-major" };
    let is_named = !has_invented_name(member.field, member.index);
    let name = if is_named { member.field.name().to_bytes() } else { b"" };
    // From the start of its own struct, so that a struct that moves is one change.
    let offset = member.field.offset.unsigned_abs();

    let mut item = Item::new("", name, [offset.into(), 0, 0], "")?;
    item.subject = try_to_string(format_args!("member `{}` of {block}", member.path))?;
    item.with("type", ty)?
        .with(if member.parent.is_some() { "offset in its struct" } else { "offset" }, offset)?
        .with_any("array stride", member.ty().is_array().then_some(strides))?
        .with_any("matrix stride", member.matrix_stride())?
        .with_any("matrix order", member.matrix_stride().map(|_| order))
}

/// A block's layout, and the positions of the members of the block and then of each struct.
struct Tree<'a> {
    layout: BlockLayout<'a>,
    children: Vec<Vec<usize>>,
}

impl<'a> Tree<'a> {
    fn new(
        differ: &mut Differ,
        block: DeclaredBlock<'_, 'a>,
        item: &Item,
    ) -> Result<Self, DiffError> {
        differ.spend(4 * expanded_size(block.ty()).min(MAX_EXPANDED_SIZE))?;
        let layout = match BlockLayout::declared(block.ty(), block.kind()) {
            Ok(layout) => layout,
            Err(cause) => {
                return Err(DiffError::Block { subject: try_to_string(&item.subject)?, cause });
            }
        };
        let mut children = Vec::try_from_iter((0..=layout.members.len()).map(|_| Vec::new()))?;
        for (at, member) in layout.members.iter().enumerate() {
            children[member.parent.map_or(0, |parent| parent + 1)].try_push(at)?;
        }
        Ok(Self { layout, children })
    }

    fn items(&self, differ: &mut Differ, block: &str, node: usize) -> Result<Vec<Item>, DiffError> {
        differ.list(&self.children[node], |&at| member_item(block, &self.layout.members[at]))
    }
}

fn compare_members(
    differ: &mut Differ,
    block: &str,
    old: &Tree,
    new: &Tree,
) -> Result<(), DiffError> {
    let (mut nodes, mut next) = (Vec::try_from_iter([(0, 0)])?, 0);
    while let Some(&(old_node, new_node)) = nodes.get(next) {
        let items = (old.items(differ, block, old_node)?, new.items(differ, block, new_node)?);
        differ.compare_items(&items.0, &items.1, |differ, was, is| {
            if was.name != is.name && !was.name.is_empty() && !is.name.is_empty() {
                differ.note_renaming(was, is)?;
            }
            let (was, is) = (old.children[old_node][was.source], new.children[new_node][is.source]);
            let has_members = |tree: &Tree, at: usize| tree.layout.members[at].vectors().is_none();
            if has_members(old, was) && has_members(new, is) {
                nodes.try_push((was + 1, is + 1))?;
            }
            Ok(())
        })?;
        next += 1;
    }
    Ok(())
}

pub(super) fn compare<'a>(
    differ: &mut Differ,
    old: &Interface<'a>,
    new: &Interface<'a>,
) -> Result<(), DiffError> {
    let [old, new] = [old, new].map(|interface| {
        let all = DeclaredBlock::all(interface);
        Vec::try_from_iter(all.filter(|block| block.kind() != BlockKind::Workgroup))
    });
    let (old, new) = (old?, new?);
    let items = (differ.list(&old, block_item)?, differ.list(&new, block_item)?);
    differ.compare_items(&items.0, &items.1, |differ, was, is| {
        let (old, new) = (old[was.source], new[is.source]);
        if old.ty() == new.ty() {
            return Ok(());
        }
        let (old, new) = (Tree::new(differ, old, was)?, Tree::new(differ, new, is)?);
        compare_members(differ, Text::<128>::new(&is.subject).as_str(), &old, &new)
    })
}
