//! Rebuilds a type from its leaves up, each distinct record once, and without recursion.

use alloc::vec::Vec;

use crate::layout::{Count, Extent};
use crate::types::storage::Memo;
use crate::types::{Field, Type, TypeError};
use crate::util::Table;
use crate::util::fallible::{TryPush, try_extend, try_with_capacity};

/// A rebuilt type.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub(super) ty: Type<'a>,
    /// Its size and alignment, for the rewrites that compute them.
    pub(super) extent: Extent,
}

impl<'a> From<Type<'a>> for Part<'a> {
    fn from(ty: Type<'a>) -> Self {
        Self { ty, extent: Extent::default() }
    }
}

pub(super) type Rebuilt<'a> = Result<Part<'a>, TypeError>;
pub(super) type Changed = Result<(), TypeError>;

/// What a rewrite made of each array and record, by that type and its inherited `row_major`.
pub(super) type RewriteCache<'a> = Table<(Type<'a>, bool), Part<'a>>;

/// How to rebuild each kind of type. `row_major` is the matrix layout that the type inherits.
///
/// Leaves and arrays are changed where they lie, since copying a result that has just been written
/// takes longer than making it.
pub(super) trait Rewrite<'a> {
    fn leaf(&self, part: &mut Part<'a>, row_major: bool) -> Changed;

    /// `part` is the rebuilt element of `array`, and becomes the rebuilt array.
    fn array(&self, array: Type<'a>, part: &mut Part<'a>, row_major: bool) -> Changed;

    /// `fields` is a copy of the record's members, with the types of the rebuilt `members`.
    fn record(
        &self,
        record: Type<'a>,
        fields: &mut [Field<'a>],
        members: &[Part<'a>],
        row_major: bool,
    ) -> Rebuilt<'a>;

    /// The slot in which an array or record caches the result. Such a rewrite computes no extents.
    fn memo(&self, _row_major: bool) -> Option<Memo> {
        None
    }
}

/// Whether `ty` is a leaf or an array of leaves. Most types are, and those need no lists.
pub(super) fn is_simple(ty: Type) -> bool {
    !ty.array_element().unwrap_or(ty).is_aggregate()
}

/// Rebuilds a `part` that is simple.
#[inline]
pub(super) fn rebuild_simple<'a>(
    rewrite: &dyn Rewrite<'a>,
    part: &mut Part<'a>,
    row_major: bool,
) -> Changed {
    let array = part.ty;
    let Some(element) = array.array_element() else { return rewrite.leaf(part, row_major) };
    part.ty = element;
    rewrite.leaf(part, row_major)?;
    rewrite.array(array, part, row_major)?;
    rewrite.memo(row_major).inspect(|&memo| array.set_memo(memo, part.ty));
    Ok(())
}

#[inline]
pub(super) fn apply<'a>(rewrite: &dyn Rewrite<'a>, root: Type<'a>, row_major: bool) -> Rebuilt<'a> {
    if !is_simple(root) {
        return apply_with(rewrite, &mut RewriteCache::default(), root, row_major);
    }
    let mut part = Part::from(root);
    rebuild_simple(rewrite, &mut part, row_major).map(|()| part)
}

/// An array or record whose children are being rebuilt.
#[derive(Clone, Copy)]
struct Unfinished<'a> {
    ty: Type<'a>,
    row_major: bool,
    /// Where its children start in the list of finished parts.
    first: usize,
}

/// Every rewrite shares this one copy of the loop, which keeps a driver small.
#[inline(never)]
pub(super) fn apply_with<'a>(
    rewrite: &dyn Rewrite<'a>,
    cache: &mut RewriteCache<'a>,
    root: Type<'a>,
    row_major: bool,
) -> Rebuilt<'a> {
    let mut done: Vec<Part> = try_with_capacity(32)?;
    let (mut open, mut fields) = (Vec::<Unfinished>::new(), Vec::<Field>::new());
    let mut next = (root, row_major);
    loop {
        let (ty, row_major) = next;
        let remembered = || ty.memo(rewrite.memo(row_major)?).map(Part::from);
        if let Some(known) = ty.is_aggregate().then(remembered).flatten() {
            done.try_push(known)?;
        } else if is_simple(ty) {
            done.try_push(ty.into())?;
            done.last_mut().map_or(Ok(()), |part| rebuild_simple(rewrite, part, row_major))?;
        } else if let Some(&known) = cache.get(&next) {
            done.try_push(known)?;
        } else {
            open.try_push(Unfinished { ty, row_major, first: done.len() })?;
        }

        next = loop {
            let Some(&Unfinished { ty, row_major, first }) = open.last() else {
                return Ok(done[0]);
            };
            let rebuilt = match (ty.array_element(), &mut done[first..]) {
                (Some(element), []) => break (element, row_major),
                (Some(_), [part, ..]) => rewrite.array(ty, part, row_major).map(|()| *part)?,
                (None, members) => {
                    if let Some(field) = ty.fields().get(members.len()) {
                        break (field.ty(), field.matrix_layout().is_row_major(row_major));
                    }
                    fields.clear();
                    try_extend(&mut fields, ty.fields())?;
                    for (field, member) in fields.iter_mut().zip(&*members) {
                        *field = field.with_type(member.ty);
                    }
                    rewrite.record(ty, &mut fields, members, row_major)?
                }
            };
            open.pop();
            match rewrite.memo(row_major) {
                Some(memo) => ty.set_memo(memo, rebuilt.ty),
                None if !open.is_empty() => cache.try_push(((ty, row_major), rebuilt))?,
                None => {}
            }
            done.truncate(first);
            done.try_push(rebuilt)?;
        };
    }
}

/// Puts `field` at `offset`.
pub(super) fn place(field: &mut Field, offset: Count) -> Changed {
    field.offset =
        i32::try_from(offset.0).or(Err(TypeError::OffsetTooLarge { offset: offset.0 }))?;
    Ok(())
}

/// Puts each member at the offset that `append` gives it. The extent has no padding at its end.
pub(super) fn place_in_order(
    fields: &mut [Field],
    members: &[Part],
    packed: bool,
    append: impl Fn(Extent, Extent, Type) -> (Count, Extent),
) -> Result<Extent, TypeError> {
    let mut so_far = Extent::NOTHING;
    for (field, member) in fields.iter_mut().zip(members) {
        let extent = if packed { member.extent.unaligned() } else { member.extent };
        let (offset, all) = append(so_far, extent, member.ty);
        place(field, offset)?;
        so_far = all;
    }
    Ok(so_far)
}
