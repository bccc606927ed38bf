//! Rebuilds a type from its leaves up, each distinct record once, and without recursion.

use crate::util::Table;
use alloc::vec::Vec;

use crate::layout::Count;
use crate::types::storage::Memo;
use crate::types::{Field, Type, TypeError};
use crate::util::fallible::TryPush;

pub(super) type Fields<'a> = Vec<Field<'a>>;

/// `row_major` is what the enclosing members' qualifiers make of the matrices in `ty`.
pub(super) trait Rewrite<'a>: Sized {
    /// What a parent needs to know of a rebuilt child, beside its type.
    type Extra: Copy + Default;

    fn leaf(&self, ty: Type<'a>, row_major: bool) -> Rebuilt<'a, Self>;

    fn array(&self, ty: Type<'a>, row_major: bool, element: Child<'a, Self>) -> Rebuilt<'a, Self>;

    fn record(
        &self,
        ty: Type<'a>,
        row_major: bool,
        members: &[Child<'a, Self>],
    ) -> Rebuilt<'a, Self>;

    /// Where a record keeps the result for good. Such a rewrite has no `Extra`.
    fn memo(&self, _row_major: bool) -> Option<Memo> {
        None
    }

    fn apply(&self, root: Type<'a>, row_major: bool) -> Rebuilt<'a, Self> {
        self.apply_with(&mut Table::default(), root, row_major)
    }

    /// `seen` has the arrays and records that this rewrite has rebuilt before, and gains those in `root`.
    #[inline(never)]
    fn apply_with(
        &self,
        seen: &mut Table<(Type<'a>, bool), Child<'a, Self>>,
        root: Type<'a>,
        row_major: bool,
    ) -> Rebuilt<'a, Self> {
        let mut done = Vec::<Child<'a, Self>>::new();
        // Each open type has the position in `done` where its children start.
        let mut open = Vec::<(Type, bool, usize)>::new();
        done.try_reserve(32).or(Err(TypeError::OutOfMemory))?;
        let mut next = (root, row_major);
        loop {
            let (ty, row_major) = next;
            if !ty.is_array() && !ty.is_record() {
                done.try_push(self.leaf(ty, row_major)?)?;
            } else if let Some(known) = self.memo(row_major).and_then(|memo| ty.recall(memo)) {
                done.try_push((known, Self::Extra::default()))?;
            } else if let Some(&known) = seen.get(&next) {
                done.try_push(known)?;
            } else {
                open.try_push((ty, row_major, done.len()))?;
            }

            next = loop {
                let Some(&(ty, row_major, first)) = open.last() else { return Ok(done[0]) };
                let rebuilt = match (ty.array_element(), &done[first..]) {
                    (Some(element), []) => break (element, row_major),
                    (Some(_), [element, ..]) => self.array(ty, row_major, *element)?,
                    (None, members) => match ty.fields().get(members.len()) {
                        Some(field) => break (field.ty(), is_row_major(field, row_major)),
                        None => self.record(ty, row_major, members)?,
                    },
                };
                open.pop();
                match self.memo(row_major) {
                    Some(memo) if ty.is_record() => ty.remember(memo, rebuilt.0),
                    None if !open.is_empty() => seen.try_push(((ty, row_major), rebuilt))?,
                    _ => {}
                }
                done.truncate(first);
                done.try_push(rebuilt)?;
            };
        }
    }
}

pub(super) type Child<'a, R> = (Type<'a>, <R as Rewrite<'a>>::Extra);
pub(super) type Rebuilt<'a, R> = Result<Child<'a, R>, TypeError>;

pub(super) fn is_row_major(field: &Field, inherited: bool) -> bool {
    field.matrix_layout().is_row_major(inherited)
}

/// `field` with a new type, at `offset`.
pub(super) fn placed<'a>(
    field: &Field<'a>,
    ty: Type<'a>,
    offset: Count,
) -> Result<Field<'a>, TypeError> {
    let offset = i32::try_from(offset.0).or(Err(TypeError::OffsetTooLarge { offset: offset.0 }))?;
    Ok(field.with_type(ty).with_offset(offset))
}
