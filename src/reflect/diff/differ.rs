//! Compares paired items, and follows them into their members and through their pointers.

use alloc::vec::Vec;
use core::fmt::Display;

use super::facts::block_item;
use super::items::{Item, pair};
use super::members::Record;
use super::{Change, ChangeKind, DiffError};
use crate::reflect::block::{BlockKind, DeclaredBlock};
use crate::spirv::{Formula, Interface};
use crate::util::Table;
use crate::util::fallible::{TryPush, try_to_string};
use crate::{Budget, OutOfMemory, Shortened};

/// The old shader's, and then the new one's.
type Both<T> = [T; 2];

/// One version of the shader.
#[derive(Clone, Copy)]
pub(super) struct Side<'i, 'a> {
    pub(super) interface: &'i Interface<'a>,
    pub(super) budget: &'i Budget,
}

pub(super) type Items<'a> = Result<Vec<Item<'a>>, DiffError>;

impl<'i, 'a> Side<'i, 'a> {
    fn pointees(self) -> impl Iterator<Item = DeclaredBlock<'i, 'a>> {
        DeclaredBlock::all(self.interface).filter(|block| block.kind() == BlockKind::Reference)
    }

    /// How specialisation constants give the lengths in a variable, if they give any.
    pub(super) fn sized_by(self, variable: usize) -> Option<Formula> {
        self.interface.variable_facts(variable).sized_by
    }

    /// Makes an item of each source, and sorts them so that the order of declarations is lost.
    pub(super) fn list<T>(
        self,
        sources: impl IntoIterator<Item = T>,
        make: impl Fn(T) -> Result<Item<'a>, OutOfMemory>,
    ) -> Items<'a> {
        let mut items = Vec::new();
        for source in sources {
            let item = make(source)?;
            self.budget.charge_rows(1, item.text_size())?;
            items.try_push(item)?;
        }
        items.sort_unstable_by(|a, b| {
            (a.place, &a.name, &a.properties).cmp(&(b.place, &b.name, &b.properties))
        });
        Ok(items)
    }
}

pub(super) struct Differ<'i, 'a> {
    sides: Both<Side<'i, 'a>>,
    pub(super) changes: Vec<Change>,
    /// The paired structs whose members are still to be compared.
    records: Vec<Both<Record<'a>>>,
    /// The blocks that paired pointers have led to.
    pointees: Table<Both<usize>, ()>,
    /// The name of each pointee, with the index of its side.
    pointee_names: Table<(usize, &'i [u8]), ()>,
}

impl<'i, 'a> Differ<'i, 'a> {
    pub(super) fn new(sides: Both<Side<'i, 'a>>) -> Result<Self, OutOfMemory> {
        let names = |side: usize| {
            sides[side].pointees().filter_map(move |block| Some(((side, block.known_name()?), ())))
        };
        let pointee_names = Table::try_from_iter(names(0).chain(names(1)))?;
        let (changes, records) = (Vec::new(), Vec::new());
        Ok(Self { sides, changes, records, pointees: Table::default(), pointee_names })
    }

    /// Compares the items that `list` makes of each shader.
    pub(super) fn compare(
        &mut self,
        list: impl Fn(Side<'i, 'a>) -> Items<'a>,
    ) -> Result<(), DiffError> {
        self.compare_lists(self.sides.map(list), false)
    }

    /// Compares the pointees that no paired pointers have led to.
    pub(super) fn compare_other_pointees(&mut self) -> Result<(), DiffError> {
        let lists = [0, 1].map(|side| {
            let reached = Table::try_from_iter(self.pointees.keys().map(|pair| (pair[side], ())))?;
            let all = self.sides[side].pointees();
            self.sides[side].list(all.filter(|it| !reached.contains_key(&it.index)), block_item)
        });
        self.compare_lists(lists, false)
    }

    fn compare_lists(
        &mut self,
        [old, new]: Both<Items<'a>>,
        are_members: bool,
    ) -> Result<(), DiffError> {
        let (old, new) = (old?, new?);
        let partners = pair(&old, &new)?;
        let mut new = Vec::try_from_iter(new.into_iter().map(Some))?;
        for (old, partner) in old.into_iter().zip(partners) {
            match partner.and_then(|at| new[at].take()) {
                None => self.report(&old, None, [Some(old.description()), None])?,
                Some(new) => self.compare_items(old, new, are_members)?,
            }
            // Only the outermost call goes on to members, so no depth of nesting needs any stack.
            while !are_members && !self.records.is_empty() {
                for pair in core::mem::take(&mut self.records) {
                    let members =
                        |side: usize| pair[side].members(self.sides[side], &pair[1].owner);
                    self.compare_lists([0, 1].map(members), true)?;
                }
            }
        }
        new.iter()
            .flatten()
            .try_for_each(|it| self.report(it, None, [None, Some(it.description())]))
    }

    fn compare_items(
        &mut self,
        old: Item<'a>,
        new: Item<'a>,
        are_members: bool,
    ) -> Result<(), DiffError> {
        for (was, is) in old.properties.iter().zip(&new.properties).filter(|(was, is)| was != is) {
            self.report(&new, Some(is.0), [was.1.as_ref(), is.1.as_ref()])?;
        }
        // A host spells a member's name, and no other.
        if are_members && old.name != new.name && !old.name.is_empty() && !new.name.is_empty() {
            self.report(&new, Some("name"), [Some(&old.name), Some(&new.name)])?;
        }
        if let (Some(was), Some(is)) = (old.pointee, new.pointee) {
            self.follow_pointers(&new, [was, is])?;
        }
        // Equal types may still hold pointers, which are 64-bit numbers there, to different things,
        // or have their lengths from different constants.
        let is_specialized =
            self.sides.iter().any(|side| !side.interface.spec_constants.is_empty());
        let records = old.record.zip(new.record).map(Both::from);
        let records =
            records.filter(|[was, is]| was.ty != is.ty || is_specialized || is.ty.contains_64bit());
        Ok(records.map_or(Ok(()), |records| self.records.try_push(records))?)
    }

    /// Two pointers lead to versions of one block, unless the other shader has either block too.
    fn follow_pointers(&mut self, pointer: &Item, targets: Both<usize>) -> Result<(), DiffError> {
        let blocks = [0, 1].map(|at| DeclaredBlock::new(self.sides[at].interface, targets[at]));
        if let [Some(was), Some(is)] = blocks.map(DeclaredBlock::known_name) {
            if was != is && [(1, was), (0, is)].iter().any(|it| self.pointee_names.contains_key(it))
            {
                return self.report(pointer, Some("pointee"), [was, is].map(Shortened).map(Some));
            }
        }
        if self.pointees.contains_key(&targets) {
            return Ok(());
        }
        self.pointees.try_push((targets, ()))?;
        let [old, new] = [0, 1].map(|side| self.sides[side].list([blocks[side]], block_item));
        self.compare_items(old?.remove(0), new?.remove(0), false)
    }

    /// With no `property`, the item was removed if it has an old value, and else added.
    fn report(
        &mut self,
        item: &Item,
        property: Option<&'static str>,
        values: Both<Option<impl Display>>,
    ) -> Result<(), DiffError> {
        let kind = match (property, &values[0]) {
            (Some(_), _) => ChangeKind::Changed,
            (None, Some(_)) => ChangeKind::Removed,
            (None, None) => ChangeKind::Added,
        };
        let [old, new] = values.map(|value| value.map(try_to_string).transpose());
        let subject = try_to_string(&item.subject)?;
        self.sides[0].budget.charge_rows(1, item.text_size())?;
        Ok(self.changes.try_push(Change { subject, kind, property, old: old?, new: new? })?)
    }
}
