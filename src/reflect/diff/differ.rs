//! Compares paired items, and follows them into their members and through their pointers.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt::Display;
use core::ops::Range;

use super::blocks::{self, block_name};
use super::items::{Item, Names, pair};
use super::members::{Declaration, Record};
use super::{Change, ChangeKind, DiffError};
use crate::reflect::block::{BlockKind, DeclaredBlock};
use crate::reflect::interface::Value;
use crate::spirv::Interface;
use crate::types::Type;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_to_string};
use crate::{Budget, OutOfMemory, Shortened};

/// The old shader's, and then the new one's.
type Both<T> = [T; 2];

/// What is worked out once for both shaders, since thousands of blocks can share one type.
#[derive(Default)]
pub(super) struct Shared<'i, 'a> {
    pub(super) names: Names<'i>,
    /// A struct's fixed size and its outline.
    pub(super) measures: RefCell<Table<Type<'a>, (Option<u32>, u32)>>,
}

/// One version of the shader.
#[derive(Clone, Copy)]
pub(super) struct Side<'s, 'i, 'a> {
    pub(super) interface: &'i Interface<'a>,
    pub(super) budget: &'i Budget,
    pub(super) shared: &'s Shared<'i, 'a>,
}

pub(super) type Items<'i, 'a> = Result<Vec<Item<'i, 'a>>, DiffError>;

impl<'i, 'a> Side<'_, 'i, 'a> {
    fn pointees(self) -> impl Iterator<Item = DeclaredBlock<'i, 'a>> + use<'i, 'a> {
        DeclaredBlock::all(self.interface).filter(|block| block.kind() == BlockKind::Reference)
    }

    /// Makes an item of each source, and sorts them so that the order of declarations is lost.
    pub(super) fn list<T>(
        self,
        sources: impl IntoIterator<Item = T>,
        mut make: impl FnMut(T) -> Result<Item<'i, 'a>, OutOfMemory>,
    ) -> Items<'i, 'a> {
        let mut items = Vec::new();
        for source in sources {
            let item = make(source)?;
            self.budget.charge_rows(1, item.text_size())?;
            items.try_push(item)?;
        }
        items.sort_unstable_by(|a, b| {
            (a.place, &a.subject, a.name.number, &a.properties).cmp(&(
                b.place,
                &b.subject,
                b.name.number,
                &b.properties,
            ))
        });
        Ok(items)
    }
}

pub(super) struct Differ<'s, 'i, 'a> {
    sides: Both<Side<'s, 'i, 'a>>,
    pub(super) changes: Vec<Change>,
    /// The paired structs whose members are still to be compared.
    records: Vec<Both<Record<'a>>>,
    /// For structs whose members were compared: where the changes are, and the bytes at the end of each
    /// subject that name the block.
    compared: Table<Both<Declaration<'a>>, (Range<usize>, usize)>,
    /// The blocks that paired pointers have led to.
    pointees: Table<Both<usize>, ()>,
    /// Those that are still to be compared.
    pending_pointees: Vec<Both<usize>>,
    /// The number of each pointee's name, with the index of its side.
    pointee_names: Table<(usize, usize), ()>,
}

impl<'s, 'i, 'a> Differ<'s, 'i, 'a> {
    pub(super) fn new(sides: Both<Side<'s, 'i, 'a>>) -> Result<Self, OutOfMemory> {
        let mut pointee_names = Table::default();
        for (index, side) in sides.into_iter().enumerate() {
            for block in side.pointees() {
                pointee_names.try_push(((index, block_name(side, block)?.number), ()))?;
            }
        }
        let (changes, records, pending_pointees) = (Vec::new(), Vec::new(), Vec::new());
        let (compared, pointees) = (Table::default(), Table::default());
        Ok(Self { sides, changes, records, compared, pointees, pending_pointees, pointee_names })
    }

    /// Compares the items that `list` makes of each shader.
    pub(super) fn compare(
        &mut self,
        list: impl Fn(Side<'s, 'i, 'a>) -> Items<'i, 'a>,
    ) -> Result<(), DiffError> {
        self.compare_lists(self.sides.map(list), Self::compare_wholly)
    }

    /// Compares the pointees that no paired pointers have led to.
    pub(super) fn compare_other_pointees(&mut self) -> Result<(), DiffError> {
        let lists = [0, 1].map(|at| {
            let (side, reached) = (self.sides[at], self.pointees.keys().map(|pair| (pair[at], ())));
            let reached = Table::try_from_iter(reached)?;
            side.list(side.pointees().filter(|it| !reached.contains_key(&it.index)), |block| {
                blocks::item(side, block)
            })
        });
        self.compare_lists(lists, Self::compare_wholly)
    }

    fn compare_lists(
        &mut self,
        [old, new]: Both<Items<'i, 'a>>,
        compare: impl Fn(&mut Self, Both<Item<'i, 'a>>) -> Result<(), DiffError>,
    ) -> Result<(), DiffError> {
        let (old, new) = (old?, new?);
        let partners = pair(&old, &new)?;
        let mut new = Vec::try_from_iter(new.into_iter().map(Some))?;
        for (old, partner) in old.into_iter().zip(partners) {
            match partner.and_then(|at| new[at].take()) {
                None => self.report(&old, None, [Some(old.description()), None])?,
                Some(new) => compare(self, [old, new])?,
            }
        }
        new.iter()
            .flatten()
            .try_for_each(|it| self.report(it, None, [None, Some(it.description())]))
    }

    /// Compares two items, their members and all that those point at. No depth of either needs any stack.
    fn compare_wholly(&mut self, items: Both<Item<'i, 'a>>) -> Result<(), DiffError> {
        self.compare_with_members(items)?;
        while !self.pending_pointees.is_empty() {
            for targets in core::mem::take(&mut self.pending_pointees) {
                let [old, new] = [0, 1].map(|at| {
                    let side = self.sides[at];
                    side.list([DeclaredBlock::new(side.interface, targets[at])], |block| {
                        blocks::item(side, block)
                    })
                });
                self.compare_with_members([old?.remove(0), new?.remove(0)])?;
            }
        }
        Ok(())
    }

    fn compare_with_members(&mut self, [old, new]: Both<Item<'i, 'a>>) -> Result<(), DiffError> {
        self.compare_properties(&old, &new)?;
        let (Some(was), Some(is)) = (old.record, new.record) else { return Ok(()) };
        let (records, declarations) = Record::pair(self.sides, [was, is])?;
        let owner = &new.subject;
        if let Some((earlier, cut)) = self.compared.get(&declarations).cloned() {
            return earlier.into_iter().try_for_each(|index| self.repeat(index, cut, owner));
        }
        let first = self.changes.len();
        self.queue(records)?;
        while !self.records.is_empty() {
            for pair in core::mem::take(&mut self.records) {
                let members = [0, 1].map(|at| pair[at].members(self.sides[at], owner));
                self.compare_lists(members, Self::compare_members)?;
            }
        }
        Ok(self.compared.try_push((declarations, (first..self.changes.len(), owner.len())))?)
    }

    fn queue(&mut self, [was, is]: Both<Record<'a>>) -> Result<(), OutOfMemory> {
        // Equal types may still hold pointers, which are 64-bit numbers there, to different things.
        let may_differ = was.ty != is.ty || is.may_differ_beyond_type || is.ty.contains_64bit();
        if may_differ { self.records.try_push([was, is]) } else { Ok(()) }
    }

    fn compare_members(&mut self, [old, new]: Both<Item<'i, 'a>>) -> Result<(), DiffError> {
        self.compare_properties(&old, &new)?;
        // A host spells a member's name, and no other.
        let names = [old.name, new.name];
        if old.name.number != new.name.number && names.iter().all(|name| name.number != 0) {
            self.report(&new, Some("name"), names.map(|name| Some(Shortened(name.text))))?;
        }
        if let (Some(was), Some(is)) = (old.pointee, new.pointee) {
            self.follow_pointers(&new, [was, is])?;
        }
        Ok(old.record.zip(new.record).map_or(Ok(()), |records| self.queue(records.into()))?)
    }

    fn compare_properties(&mut self, old: &Item, new: &Item) -> Result<(), DiffError> {
        for is in &new.properties {
            let was = old.value(is.label);
            if was.is_some_and(|was| *was != is.value) {
                let is_given = |value: &&Value| {
                    !matches!(value, Value::None | Value::List(_)) || !value.is_blank()
                };
                self.report(
                    new,
                    Some(is.label),
                    [was.filter(is_given), Some(&is.value).filter(is_given)],
                )?;
            }
        }
        Ok(())
    }

    /// Two pointers lead to versions of one block, unless the other shader has either block too.
    fn follow_pointers(&mut self, pointer: &Item, targets: Both<usize>) -> Result<(), DiffError> {
        let name = |at: usize| {
            block_name(self.sides[at], DeclaredBlock::new(self.sides[at].interface, targets[at]))
        };
        let (was, is) = (name(0)?, name(1)?);
        let is_other =
            [(1, was.number), (0, is.number)].iter().any(|it| self.pointee_names.contains_key(it));
        if is_other && was.number != is.number && was.number != 0 && is.number != 0 {
            return self.report(
                pointer,
                Some("pointee"),
                [was, is].map(|name| Some(Shortened(name.text))),
            );
        }
        if !self.pointees.contains_key(&targets) {
            self.pointees.try_push((targets, ()))?;
            self.pending_pointees.try_push(targets)?;
        }
        Ok(())
    }

    /// Reports a change to a member again, for another `owner` of the same struct.
    fn repeat(&mut self, index: usize, cut: usize, owner: &str) -> Result<(), DiffError> {
        let Change { subject, kind, property, old, new } = &self.changes[index];
        let subject = try_to_string(format_args!("{}{owner}", &subject[..subject.len() - cut]))?;
        let [old, new] = [old, new].map(|value| value.as_ref().map(try_to_string).transpose());
        self.add(Change { subject, kind: *kind, property: *property, old: old?, new: new? })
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
        self.add(Change {
            subject: try_to_string(&item.subject)?,
            kind,
            property,
            old: old?,
            new: new?,
        })
    }

    fn add(&mut self, change: Change) -> Result<(), DiffError> {
        let values = change.old.iter().chain(&change.new).map(|value| value.len());
        // Whoever shows a change repeats its text.
        self.sides[0].budget.charge_rows(2, 4 * (change.subject.len() + values.sum::<usize>()))?;
        Ok(self.changes.try_push(change)?)
    }
}
