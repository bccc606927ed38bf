//! Compares paired items, and follows them into their members and through their pointers.

use alloc::vec::Vec;
use core::fmt::Display;

use super::facts::block_item;
use super::items::{Item, pair};
use super::{Change, ChangeKind, DiffError};
use crate::reflect::block::{BlockKind, DeclaredBlock};
use crate::spirv::Interface;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_filled, try_to_string};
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

impl<'a> Side<'_, 'a> {
    /// Makes an item of each source, and sorts them so that the order of declarations is lost.
    pub(super) fn list<T>(
        self,
        sources: impl IntoIterator<Item = T>,
        make: impl Fn(T) -> Result<Item<'a>, OutOfMemory>,
    ) -> Items<'a> {
        let mut items = Vec::new();
        for source in sources {
            let item = make(source)?;
            let values = item
                .properties
                .iter()
                .map(|(_, value)| 16 + value.as_ref().map_or(0, |text| text.len()));
            self.budget.charge_rows(1, 2 * item.subject.len() + values.sum::<usize>())?;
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
    /// The names of each shader's pointees.
    pointee_names: Both<Table<&'i [u8], ()>>,
    /// The blocks that paired pointers lead to, and those pairs that are still to be compared.
    pointees: Table<Both<usize>, ()>,
    pending_pointees: Vec<Both<usize>>,
}

fn pointees<'i, 'a>(side: Side<'i, 'a>) -> impl Iterator<Item = DeclaredBlock<'i, 'a>> {
    DeclaredBlock::all(side.interface).filter(|block| block.kind() == BlockKind::Reference)
}

impl<'i, 'a> Differ<'i, 'a> {
    pub(super) fn new(sides: Both<Side<'i, 'a>>) -> Result<Self, OutOfMemory> {
        let [old, new] = sides.map(|side| {
            Table::try_from_iter(pointees(side).filter_map(|block| Some((block.any_name()?, ()))))
        });
        Ok(Self {
            sides,
            changes: Vec::new(),
            pointee_names: [old?, new?],
            pointees: Table::default(),
            pending_pointees: Vec::new(),
        })
    }

    /// Compares the items that `list` makes of each shader.
    pub(super) fn compare(
        &mut self,
        list: impl Fn(Side<'i, 'a>) -> Items<'a>,
    ) -> Result<(), DiffError> {
        self.compare_lists(&list(self.sides[0])?, &list(self.sides[1])?, &mut Self::compare_whole)
    }

    /// Compares the blocks that paired pointers lead to, and then the other pointees by their names.
    pub(super) fn compare_pointees(&mut self) -> Result<(), DiffError> {
        self.follow_pointers()?;
        let [old, new] = [0, 1].map(|side| {
            let reached = Table::try_from_iter(self.pointees.keys().map(|pair| (pair[side], ())))?;
            let rest =
                pointees(self.sides[side]).filter(|block| !reached.contains_key(&block.index));
            self.sides[side].list(rest, block_item)
        });
        self.compare_lists(&old?, &new?, &mut Self::compare_whole)?;
        self.follow_pointers()
    }

    fn follow_pointers(&mut self) -> Result<(), DiffError> {
        while let Some(pair) = self.pending_pointees.pop() {
            let [old, new] = [0, 1]
                .map(|side| self.sides[side].list([self.block(side, pair[side])], block_item));
            self.compare_whole(&old?[0], &new?[0])?;
        }
        Ok(())
    }

    fn block(&self, side: usize, index: usize) -> DeclaredBlock<'i, 'a> {
        DeclaredBlock::new(self.sides[side].interface, index)
    }

    /// Notes what came and went, and gives each pair to `compare`.
    fn compare_lists(
        &mut self,
        old: &[Item<'a>],
        new: &[Item<'a>],
        compare: &mut dyn FnMut(&mut Self, &Item<'a>, &Item<'a>) -> Result<(), DiffError>,
    ) -> Result<(), DiffError> {
        let mut is_added = try_filled(new.len(), true)?;
        for (old, partner) in old.iter().zip(pair(old, new)?) {
            match partner {
                Some(at) => is_added[at] = false,
                None => {
                    self.note(old, ChangeKind::Removed, None, [Some(old.description()), None])?
                }
            }
            partner.map_or(Ok(()), |at| compare(self, old, &new[at]))?;
        }
        let mut added = new.iter().zip(is_added).filter(|&(_, is_added)| is_added);
        added.try_for_each(|(new, _)| {
            self.note(new, ChangeKind::Added, None, [None, Some(new.description())])
        })
    }

    /// Compares two items, and their members at every depth.
    fn compare_whole(&mut self, old: &Item<'a>, new: &Item<'a>) -> Result<(), DiffError> {
        let (mut records, mut next) = (Vec::new(), 0);
        let add_records =
            |records: &mut Vec<_>, old: &Item<'a>, new: &Item<'a>| match (&old.record, &new.record)
            {
                // A type does not tell what its pointers point at.
                (Some(old), Some(new)) if old.ty != new.ty || old.ty.contains_64bit() => {
                    records.try_push([old.try_clone()?, new.try_clone()?])
                }
                _ => Ok(()),
            };
        self.compare_properties(old, new)?;
        add_records(&mut records, old, new)?;
        while let Some(pair) = records.get(next) {
            let [was, is] = [0, 1].map(|side| pair[side].members(self.sides[side], &new.subject));
            self.compare_lists(&was?, &is?, &mut |differ, was, is| {
                differ.compare_properties(was, is)?;
                // A host spells a member's name, and no other.
                if was.name != is.name && !was.name.is_empty() && !is.name.is_empty() {
                    differ.note(
                        is,
                        ChangeKind::Changed,
                        Some("name"),
                        [Some(&was.name), Some(&is.name)],
                    )?;
                }
                differ.pair_pointees(was, is)?;
                Ok(add_records(&mut records, was, is)?)
            })?;
            next += 1;
        }
        Ok(())
    }

    fn compare_properties(&mut self, old: &Item, new: &Item) -> Result<(), DiffError> {
        let mut changed = old.properties.iter().zip(&new.properties).filter(|(was, is)| was != is);
        changed.try_for_each(|((property, was), (_, is))| {
            self.note(new, ChangeKind::Changed, Some(property), [was.as_ref(), is.as_ref()])
        })
    }

    /// Two pointers lead to versions of one block, unless the names show that they do not.
    fn pair_pointees(&mut self, old: &Item, new: &Item) -> Result<(), DiffError> {
        let [Some(was), Some(is)] = [old, new].map(|item| item.pointer?.block) else {
            return Ok(());
        };
        match [self.block(0, was).any_name(), self.block(1, is).any_name()] {
            [Some(was), Some(is)]
                if was != is
                    && (self.pointee_names[1].contains_key(&was)
                        || self.pointee_names[0].contains_key(&is)) =>
            {
                self.note(
                    new,
                    ChangeKind::Changed,
                    Some("pointee"),
                    [was, is].map(|name| Some(Shortened(name))),
                )
            }
            _ if self.pointees.contains_key(&[was, is]) => Ok(()),
            _ => Ok(self
                .pointees
                .try_push(([was, is], ()))
                .and(self.pending_pointees.try_push([was, is]))?),
        }
    }

    fn note(
        &mut self,
        item: &Item,
        kind: ChangeKind,
        property: Option<&'static str>,
        values: Both<Option<impl Display>>,
    ) -> Result<(), DiffError> {
        let [old, new] = values.map(|value| value.map(try_to_string).transpose());
        let change =
            Change { subject: try_to_string(&item.subject)?, kind, property, old: old?, new: new? };
        let values = change.old.iter().chain(&change.new).map(|text| text.len());
        // Its message repeats all its text.
        self.sides[0].budget.charge_rows(1, 2 * (change.subject.len() + values.sum::<usize>()))?;
        Ok(self.changes.try_push(change)?)
    }
}
