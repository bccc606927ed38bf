//! Puts a struct together from the parts that several shaders have of it.

use alloc::ffi::CString;
use alloc::vec::Vec;

use crate::Budget;
use crate::reflect::block::{BlockError, arrays, has_invented_name, have_one_shape, list_members};
use crate::types::{Field, Type};
use crate::util::Table;
use crate::util::fallible::{TryPush, try_concat, try_sort_by_key, try_to_string};

/// The block, or a member of it at any depth. Each comes after the one that it is in.
#[derive(Clone, Copy)]
struct Node<'a> {
    parent: usize,
    field: Field<'a>,
    /// A stripped module calls a member after its index, which changes when others are dropped.
    is_named: bool,
}

/// The struct that has the members of all `parts`, unless they disagree on a member's name, offset
/// or type. Its members may overlap.
pub(super) fn merge<'a>(
    parts: impl Iterator<Item = Type<'a>>,
    budget: &Budget,
) -> Result<Option<Type<'a>>, BlockError> {
    let (mut nodes, mut by_offset, mut by_name) = (Vec::new(), Table::default(), Table::default());
    let mut have_indices_moved = false;
    for part in parts {
        if nodes.is_empty() {
            nodes.try_push(Node { parent: 0, field: Field::new(part, c""), is_named: false })?;
        }
        let mut own_nodes = Vec::<usize>::new();
        for member in list_members(part, budget)? {
            let (field, is_named) = (*member.field, !has_invented_name(member.field, member.index));
            let parent = member.parent.map_or(0, |parent| own_nodes[parent]);
            let node = *by_offset.get_or_insert((parent, field.offset), nodes.len())?;
            if node == nodes.len() {
                nodes.try_push(Node { parent, field, is_named })?;
            }
            let earlier = nodes[node];
            let has_one_name = earlier.field.name() == field.name()
                && *by_name.get_or_insert((parent, field.name()), node)? == node;
            let types = [earlier.field.ty(), field.ty()];
            let [first, second] = types.map(|ty| ty.without_arrays().name());
            if !have_one_shape(types)
                || first != second
                || !has_one_name && (is_named || earlier.is_named)
            {
                return Ok(None);
            }
            have_indices_moved |= !has_one_name;
            own_nodes.try_push(node)?;
        }
    }

    let mut order = Vec::try_from_iter(1..nodes.len())?;
    try_sort_by_key(&mut order, |&at| (nodes[at].parent, nodes[at].field.offset))?;
    let parents = Vec::try_from_iter(nodes.iter().map(|node| node.parent))?;
    for siblings in order.chunk_by(|&a, &b| parents[a] == parents[b]).rev() {
        let parent = parents[siblings[0]];
        let members = Vec::try_from_iter(siblings.iter().map(|&at| nodes[at]))?;
        let ty = with_members(nodes[parent].field.ty(), &members, have_indices_moved)?;
        nodes[parent].field = nodes[parent].field.with_type(ty);
    }
    Ok(nodes.first().map(|block| block.field.ty()))
}

/// `ty` with other members in the struct under its arrays.
fn with_members<'a>(
    ty: Type<'a>,
    members: &[Node<'a>],
    names_by_offset: bool,
) -> Result<Type<'a>, BlockError> {
    let mut names = Vec::<Option<CString>>::new();
    for member in members {
        let name = || {
            try_concat([try_to_string(format_args!("field_at{}", member.field.offset))?.as_bytes()])
        };
        names.try_push((names_by_offset && !member.is_named).then(name).transpose()?)?;
    }
    let fields = members.iter().zip(&names).map(|(Node { field, .. }, name)| match name {
        Some(name) => Field::new(field.ty(), name).with_offset(field.offset),
        None => *field,
    });
    let record = ty.without_arrays();
    let mut whole = record.with_fields(&Vec::try_from_iter(fields)?, record.is_packed(), 0)?;
    for array in Vec::try_from_iter(arrays(ty))?.iter().rev() {
        whole = whole.strided_array(array.length(), array.explicit_stride())?;
    }
    Ok(whole)
}
