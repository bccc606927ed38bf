//! Rebuilds a type from its leaves up, each distinct record once, and without recursion.

use alloc::vec::Vec;

use crate::layout::{Count, Extent};
use crate::types::storage::Memo;
use crate::types::{Field, Type, TypeError};
use crate::util::Table;
use crate::util::fallible::{TryPush, try_with_capacity};

/// A rebuilt type. The extent is its size and alignment, for the rewrites that compute them.
pub(super) type Child<'a> = (Type<'a>, Extent);
pub(super) type Rebuilt<'a> = Result<Child<'a>, TypeError>;

/// What a rewrite made of each array and record, by that type and its inherited `row_major`.
pub(super) type RewriteCache<'a> = Table<(Type<'a>, bool), Child<'a>>;

/// How to rebuild each kind of type. `row_major` is the matrix layout that `ty` inherits.
pub(super) trait Rewrite<'a> {
    fn leaf(&self, ty: Type<'a>, row_major: bool) -> Rebuilt<'a>;

    fn array(&self, ty: Type<'a>, row_major: bool, element: Child<'a>) -> Rebuilt<'a>;

    fn record(&self, ty: Type<'a>, row_major: bool, members: &[Child<'a>]) -> Rebuilt<'a>;

    /// The slot in which an array or record caches the result. Such a rewrite computes no extents.
    fn memo(&self, _row_major: bool) -> Option<Memo> {
        None
    }
}

pub(super) fn without_extent(ty: Type<'_>) -> Child<'_> {
    (ty, Extent::default())
}

/// Most types are a leaf or an array of leaves, which need no lists.
pub(super) fn apply<'a>(rewrite: &dyn Rewrite<'a>, root: Type<'a>, row_major: bool) -> Rebuilt<'a> {
    match root.array_element() {
        None if !root.is_record() => rewrite.leaf(root, row_major),
        Some(element) if !element.is_aggregate() => {
            let rebuilt = rewrite.array(root, row_major, rewrite.leaf(element, row_major)?)?;
            rewrite.memo(row_major).inspect(|&memo| root.set_memo(memo, rebuilt.0));
            Ok(rebuilt)
        }
        _ => apply_with(rewrite, &mut RewriteCache::default(), root, row_major),
    }
}

/// Every rewrite shares this one copy of the loop, which keeps a driver small.
#[inline(never)]
pub(super) fn apply_with<'a>(
    rewrite: &dyn Rewrite<'a>,
    cache: &mut RewriteCache<'a>,
    root: Type<'a>,
    row_major: bool,
) -> Rebuilt<'a> {
    let mut done = Vec::<Child>::new();
    // Each unfinished type has the position in `done` where its children start.
    let mut open = Vec::<(Type, bool, usize)>::new();
    done.try_reserve(32).or(Err(TypeError::OutOfMemory))?;
    let mut next = (root, row_major);
    loop {
        let (ty, row_major) = next;
        if !ty.is_aggregate() {
            done.try_push(rewrite.leaf(ty, row_major)?)?;
        } else if let Some(known) = rewrite.memo(row_major).and_then(|memo| ty.memo(memo)) {
            done.try_push(without_extent(known))?;
        } else if let Some(&known) = cache.get(&next) {
            done.try_push(known)?;
        } else {
            open.try_push((ty, row_major, done.len()))?;
        }

        next = loop {
            let Some(&(ty, row_major, first)) = open.last() else { return Ok(done[0]) };
            let rebuilt = match (ty.array_element(), &done[first..]) {
                (Some(element), []) => break (element, row_major),
                (Some(_), [element, ..]) => rewrite.array(ty, row_major, *element)?,
                (None, members) => match ty.fields().get(members.len()) {
                    Some(field) => {
                        break (field.ty(), field.matrix_layout().is_row_major(row_major));
                    }
                    None => rewrite.record(ty, row_major, members)?,
                },
            };
            open.pop();
            match rewrite.memo(row_major) {
                Some(memo) => ty.set_memo(memo, rebuilt.0),
                None if !open.is_empty() => cache.try_push(((ty, row_major), rebuilt))?,
                None => {}
            }
            done.truncate(first);
            done.try_push(rebuilt)?;
        };
    }
}

/// A copy of `field` with a new type and offset.
pub(super) fn placed<'a>(
    field: &Field<'a>,
    ty: Type<'a>,
    offset: Count,
) -> Result<Field<'a>, TypeError> {
    let offset = i32::try_from(offset.0).or(Err(TypeError::OffsetTooLarge { offset: offset.0 }))?;
    Ok(field.with_type(ty).with_offset(offset))
}

/// Puts each member at the offset that `append` gives it. The extent has no padding at its end.
pub(super) fn place_in_order<'a>(
    record: Type<'a>,
    members: &[(Type<'a>, Extent)],
    packed: bool,
    append: impl Fn(Extent, Extent, Type) -> (Count, Extent),
) -> Result<(Vec<Field<'a>>, Extent), TypeError> {
    let mut fields = try_with_capacity(members.len())?;
    let mut so_far = Extent::NOTHING;
    for (field, &(member, extent)) in record.fields().iter().zip(members) {
        let extent = if packed { extent.unaligned() } else { extent };
        let (offset, all) = append(so_far, extent, member);
        fields.try_push(placed(field, member, offset)?)?;
        so_far = all;
    }
    Ok((fields, so_far))
}
