//! A block's members at every depth, with their offsets from its start.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::BlockError;
use crate::layout::{BlockRule, Extent, count};
use crate::types::{Field, LayoutRule, Type};
use crate::util::fallible::{TryPush, try_filled, try_sort_by_key, try_to_string};
use crate::util::{Text, cut, display};
use crate::{Budget, OutOfMemory, Shortened};

/// What listing a block is charged for each byte of its [`expanded_size`].
const COST_PER_BYTE: usize = 4;
/// The largest [`expanded_size`] of a block that is listed: what a default [`Budget`] pays for.
pub const MAX_EXPANDED_SIZE: usize = Budget::BASE / COST_PER_BYTE;

/// About the bytes that `ty` takes with each struct written out wherever it is used, names included.
/// Listing its members takes time and memory in proportion to this, which is found in constant time.
pub fn expanded_size(ty: Type) -> usize {
    ty.weight().0 as usize
}

/// A member of a block, or of a struct in one. An array of structs is listed by its first element.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member<'a> {
    /// Its path from the block, such as `lights[0].position`, safe to print.
    pub path: String,
    /// Its declaration, which has its name.
    pub field: &'a Field<'a>,
    /// The position in the list of the struct that it is in, unless that is the block.
    pub parent: Option<usize>,
    /// Its index in that struct or block.
    pub index: u32,
    /// Its first byte, from the block's start.
    pub offset: u64,
    /// The bytes up to the last that it uses. A runtime array has no size.
    pub size: Option<u32>,
    /// The bytes between its end and the next member of the same struct.
    pub padding: u32,
    /// The bytes that hold nothing, inside it and after it. For a runtime array, in each element.
    pub wasted: u32,
}

impl<'a> Member<'a> {
    /// Its type, with the offsets and strides of the listed layout.
    pub fn ty(&self) -> Type<'a> {
        self.field.ty()
    }

    /// The length and stride of each of its array dimensions, outermost first.
    pub fn dimensions(&self) -> impl Iterator<Item = (u32, u32)> + use<'a> {
        arrays(self.ty()).map(|array| (array.length(), array.explicit_stride()))
    }

    /// The distance between the columns of a matrix, or between the rows of a row-major one.
    pub fn matrix_stride(&self) -> Option<u32> {
        Some(self.ty().without_arrays()).filter(|ty| ty.is_matrix()).map(Type::explicit_stride)
    }

    /// Whether it is a row-major matrix, or an array of them.
    pub fn is_row_major(&self) -> bool {
        self.matrix_stride().is_some() && self.ty().without_arrays().is_row_major()
    }

    /// Unless it is a struct or an array of them: the size of each vector that one element is
    /// stored as, and how many there are. Only a matrix has more than one.
    pub fn vectors(&self) -> Option<(u32, u32)> {
        let leaf = Some(self.ty().without_arrays()).filter(|ty| !ty.is_record())?;
        let (components, vectors) = leaf.shape().vectors(self.is_row_major());
        Some((components * leaf.base().byte_size(), vectors))
    }

    /// The byte after its last. A runtime array has none.
    pub(super) fn end(&self) -> u64 {
        self.size.map_or(u64::MAX, |size| self.offset + u64::from(size))
    }
}

/// Whether the module gives member `index` no name, so that the reader made one up.
pub(crate) fn has_invented_name(field: &Field, index: u32) -> bool {
    let name = field.thin_name().start(32);
    name.is_empty() || name == Text::<32>::new(format_args!("field{index}")).as_str().as_bytes()
}

/// `ty` and each array inside it, down to what is not an array.
pub(crate) fn arrays(ty: Type<'_>) -> impl Iterator<Item = Type<'_>> + Clone {
    core::iter::successors(Some(ty), |ty| ty.array_element()).filter(|ty| ty.is_array())
}

/// The [`arrays`] of `ty`, without one that stands for a long vector.
pub(super) fn true_arrays(ty: Type<'_>) -> impl Iterator<Item = Type<'_>> {
    arrays(ty).filter(|array| array.long_vector().is_none())
}

/// Whether two types have the same arrays around one type, or around two structs.
pub(crate) fn have_one_shape(types: [Type; 2]) -> bool {
    let shape = |ty| arrays(ty).map(|array| (array.length(), array.explicit_stride()));
    let [first, second] = types.map(Type::without_arrays);
    (first == second || first.is_record() && second.is_record())
        && shape(types[0]).eq(shape(types[1]))
}

/// How many components the vector has that `ty` is, or is an array of.
fn vector_length(ty: Type) -> Option<u32> {
    let (inner, long) = (ty.without_arrays(), arrays(ty).last().and_then(Type::long_vector));
    long.map(|(_, length)| length).or(inner.is_vector().then(|| inner.rows()))
}

/// Prints a type as a shader writes it: with no strides, and with a name that is safe to repeat.
#[derive(Clone, Copy, Debug)]
pub struct TypeName<'a>(pub Type<'a>);

impl Display for TypeName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inner = self.0.without_arrays();
        let inner = if inner.is_record() { inner } else { inner.bare().unwrap_or(inner) };
        Shortened::of(inner.thin_name()).fmt(f)?;
        dimensions_of(self.0).fmt(f)
    }
}

/// Prints the lengths of a type's arrays, as in `[2][]`.
pub(crate) fn dimensions_of(ty: Type<'_>) -> impl Display + use<'_> {
    display(move |f| {
        arrays(ty).try_for_each(|array| match array.length() {
            0 => f.write_str("[]"),
            length => write!(f, "[{length}]"),
        })
    })
}

/// What the paths inside a member of type `ty` start with. Each repeats it, so a long one is cut.
pub(crate) fn path_prefix(path: &dyn Display, ty: Type) -> Result<String, OutOfMemory> {
    let whole =
        display(|f| path.fmt(f).and_then(|()| arrays(ty).try_for_each(|_| f.write_str("[0]"))));
    try_to_string(format_args!("{}.", cut(whole, Shortened::LONGEST)))
}

/// The struct under `ty`'s arrays, once `budget` has paid for a walk through it. A block that no
/// budget could pay for is refused free of charge, so that the others can still be listed.
pub(super) fn charge_listing<'a>(ty: Type<'a>, budget: &Budget) -> Result<Type<'a>, BlockError> {
    match ty.without_arrays() {
        ty if !ty.is_record() => Err(ty.unsuitable("a struct or a block").into()),
        ty if expanded_size(ty) > MAX_EXPANDED_SIZE => Err(BlockError::TooManyMembers),
        ty => Ok(budget.charge(COST_PER_BYTE * expanded_size(ty)).map(|()| ty)?),
    }
}

/// The members of the struct under `ty`'s arrays, as [`list`] gives them. They need have no offsets.
pub(crate) fn list_members<'a>(
    ty: Type<'a>,
    budget: &Budget,
) -> Result<Vec<Member<'a>>, BlockError> {
    walk(charge_listing(ty, budget)?, budget)
}

/// The members of a struct from [`charge_listing`], in order of declaration, each struct before its
/// members. Padding and waste are left at 0.
pub(super) fn list<'a>(block: Type<'a>, budget: &Budget) -> Result<Vec<Member<'a>>, BlockError> {
    let mut members = walk(block, budget)?;
    match members.iter_mut().find(|member| member.field.offset().is_none()) {
        Some(member) => Err(BlockError::NoOffset { path: core::mem::take(&mut member.path) }),
        None => Ok(members),
    }
}

/// The one walk over a block's members. A member that has no offset starts where its struct does.
fn walk<'a>(block: Type<'a>, budget: &Budget) -> Result<Vec<Member<'a>>, BlockError> {
    let mut members = Vec::<Member>::new();
    let mut open = Vec::new();
    open.try_push((None, String::new(), block.fields().iter().zip(0..)))?;
    while let Some((parent, before, fields)) = open.last_mut() {
        let Some((field, index)) = fields.next() else {
            open.pop();
            continue;
        };
        budget.charge(before.len())?;
        let (ty, parent) = (field.ty(), *parent);
        let path = try_to_string(format_args!("{before}{}", Shortened::of(field.thin_name())))?;
        let start = parent.map_or(0, |parent: usize| members[parent].offset);
        let offset = start + u64::from(field.offset().unwrap_or(0));
        let size = (!ty.is_runtime_array()).then(|| ty.explicit_size()).transpose()?;
        let member = Member { path, field, parent, index, offset, size, padding: 0, wasted: 0 };
        if let inside @ [_, ..] = ty.without_arrays().fields() {
            open.try_push((
                Some(members.len()),
                path_prefix(&member.path, ty)?,
                inside.iter().zip(0..),
            ))?;
        }
        members.try_push(member)?;
    }
    Ok(members)
}

/// Positions in `members`, with those of one struct together and in the order of their bytes.
pub(super) fn by_offset(members: &[Member]) -> Result<Vec<usize>, OutOfMemory> {
    let mut positions = Vec::try_from_iter(0..members.len())?;
    try_sort_by_key(&mut positions, |&at| (members[at].parent, members[at].offset))?;
    Ok(positions)
}

/// Splits positions that are sorted by parent into those of each struct, the block's first.
pub(super) fn siblings<'p>(
    members: &'p [Member<'p>],
    positions: &'p [usize],
) -> impl DoubleEndedIterator<Item = &'p [usize]> + use<'p> {
    positions.chunk_by(|&a, &b| members[a].parent == members[b].parent)
}

/// The size and alignment of members that are laid end to end, with no padding after the last.
pub(super) fn end_to_end<'a>(
    rule: &BlockRule,
    members: impl Iterator<Item = (Extent, Type<'a>)>,
) -> Extent {
    members
        .fold(Extent::NOTHING, |earlier, (extent, ty)| rule.append(earlier, extent, ty.shape()).1)
}

/// The size and alignment that `rule` would give each member.
pub(super) fn extents(members: &[Member], rule: LayoutRule) -> Result<Vec<Extent>, OutOfMemory> {
    let rule = rule.definition();
    let mut extents = try_filled(members.len(), Extent::NOTHING)?;
    // Going backwards leaves a struct's members on top of this when the struct is reached.
    let mut done = Vec::new();
    for (member, extent) in members.iter().zip(&mut extents).rev() {
        let inner = member.ty().without_arrays();
        let component = inner.base().byte_size();
        *extent = if inner.is_record() {
            rule.record(end_to_end(rule, done.drain(done.len() - inner.fields().len()..).rev()))
        } else if let Some(length) = vector_length(member.ty()) {
            rule.any_vector(component, length)
        } else {
            rule.leaf(inner.shape(), component, member.is_row_major())
        };
        let elements = true_arrays(member.ty()).map(|array| count(array.length()));
        if let Some(elements) = elements.reduce(|product, length| product * length) {
            *extent = rule.array(*extent, elements);
        }
        done.try_push((*extent, member.ty()))?;
    }
    Ok(extents)
}

/// Fills in each member's padding and waste. The block's last has the room up to `block_end`.
pub(super) fn count_gaps(members: &mut [Member], block_end: u32) -> Result<(), OutOfMemory> {
    let mut data = try_filled(members.len(), count(0u32))?;
    for (at, member) in members.iter().enumerate().rev() {
        let (size, vectors) = member.vectors().unwrap_or_default();
        let element = data[at] + count(size * vectors);
        data[at] =
            member.dimensions().fold(element, |data, (length, _)| data * count(length.max(1)));
        if let Some(parent) = member.parent {
            data[parent] = data[parent] + data[at];
        }
    }

    let positions = by_offset(members)?;
    let mut next_start = None;
    for (rank, &at) in positions.iter().enumerate().rev() {
        match positions.get(rank + 1).map(|&next| &members[next]) {
            Some(next) if next.parent != members[at].parent => next_start = None,
            Some(next) if next.offset > members[at].offset => next_start = Some(next.offset),
            _ => {}
        }
        let member = &mut members[at];
        let gap_until = |start: u64| start.saturating_sub(member.end()) as u32;
        let padding = next_start.map(gap_until);
        let after = padding.or(member.parent.is_none().then(|| gap_until(block_end.into())));
        let size = member.size.unwrap_or(member.ty().explicit_stride());
        member.padding = padding.unwrap_or(0);
        member.wasted = (count(size) + count(after.unwrap_or(0)) - data[at]).0;
    }
    Ok(())
}
