//! Pairs the things of two shaders, and compares their properties.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::{Change, ChangeKind, DiffError};
use crate::spirv::Interface;
use crate::util::fallible::{TryPush, try_to_string};
use crate::util::{Table, display};
use crate::{OutOfMemory, Shortened};

const LIMIT: usize = 128 << 20;
/// About what an item or a change takes, beside its text.
const OVERHEAD: usize = 256;

/// Something that a host knows of: a block, a member, a descriptor and so on.
pub(super) struct Item {
    pub(super) subject: String,
    /// Empty if it was stripped.
    pub(super) name: String,
    /// Its binding, offset or location.
    place: [u64; 3],
    /// Its position in the list that it was made from.
    pub(super) source: usize,
    /// Those of one kind of item are always the same, in the same order.
    properties: Vec<(&'static str, Option<String>)>,
}

impl Item {
    /// `what` is the kind of thing. One with no name is called by its `place_name`.
    pub(super) fn new(
        what: impl Display,
        name: &[u8],
        place: [u64; 3],
        place_name: impl Display,
    ) -> Result<Self, OutOfMemory> {
        let name = try_to_string(Shortened(name))?;
        let subject = match name.is_empty() {
            true => try_to_string(format_args!("{what}{place_name}")),
            false => try_to_string(format_args!("{what} `{name}`")),
        }?;
        Ok(Self { subject, name, place, source: 0, properties: Vec::new() })
    }

    pub(super) fn with(self, name: &'static str, value: impl Display) -> Result<Self, OutOfMemory> {
        self.with_any(name, Some(value))
    }

    pub(super) fn with_any(
        mut self,
        name: &'static str,
        value: Option<impl Display>,
    ) -> Result<Self, OutOfMemory> {
        self.properties.try_push((name, value.map(try_to_string).transpose()?))?;
        Ok(self)
    }

    fn description(&self) -> Result<String, OutOfMemory> {
        try_to_string(display(|f| {
            let given =
                self.properties.iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
            given.enumerate().try_for_each(|(index, (name, value))| {
                write!(f, "{}{name} {value}", if index == 0 { "" } else { ", " })
            })
        }))
    }
}

/// What an item is paired by, in one round. `None` keeps it out of that round.
type Key<'i> = Option<(&'i str, [u64; 3])>;
const ROUNDS: [fn(&Item) -> Key; 3] = [
    |item| Some((&item.name, item.place)),
    |item| (!item.name.is_empty()).then_some((&item.name, [0; 3])),
    |item| Some(("", item.place)),
];

/// For each old item, the position of the new one that it became.
fn pair(old: &[Item], new: &[Item]) -> Result<Vec<Option<usize>>, OutOfMemory> {
    let mut partners = Vec::try_from_iter(old.iter().map(|_| None))?;
    let mut is_taken = Vec::try_from_iter(new.iter().map(|_| false))?;
    for key in ROUNDS {
        let mut waiting = Table::<_, Vec<usize>>::default();
        for (at, item) in new.iter().enumerate().rev().filter(|&(at, _)| !is_taken[at]) {
            if let Some(key) = key(item) {
                waiting.get_or_insert(key, Vec::new())?.try_push(at)?;
            }
        }
        for (item, partner) in old.iter().zip(&mut partners).filter(|(_, found)| found.is_none()) {
            if let Some(key) = key(item) {
                *partner = waiting.get_or_insert(key, Vec::new())?.pop();
                partner.iter().for_each(|&at| is_taken[at] = true);
            }
        }
    }
    Ok(partners)
}

#[derive(Default)]
pub(super) struct Differ {
    pub(super) changes: Vec<Change>,
    spent: usize,
}

/// Makes the items of one kind that a shader has.
pub(super) type Lister<'a> = fn(&mut Differ, &Interface<'a>) -> Result<Vec<Item>, DiffError>;

impl Differ {
    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), DiffError> {
        self.spent = self.spent.saturating_add(OVERHEAD + bytes);
        if self.spent <= LIMIT { Ok(()) } else { Err(DiffError::TooLarge { limit: LIMIT }) }
    }

    /// Makes an item of each source, and sorts them so that the order of declarations is lost.
    pub(super) fn list<T>(
        &mut self,
        sources: impl IntoIterator<Item = T>,
        item: impl Fn(T) -> Result<Item, OutOfMemory>,
    ) -> Result<Vec<Item>, DiffError> {
        let mut items = Vec::new();
        for (source, made) in sources.into_iter().map(item).enumerate() {
            let made = Item { source, ..made? };
            let values = made.properties.iter().flat_map(|(_, value)| value).map(String::len);
            self.spend(2 * made.subject.len() + values.sum::<usize>())?;
            items.try_push(made)?;
        }
        items.sort_unstable_by(|a, b| {
            (a.place, &a.name, &a.properties).cmp(&(b.place, &b.name, &b.properties))
        });
        Ok(items)
    }

    fn note(
        &mut self,
        item: &Item,
        kind: ChangeKind,
        property: Option<&'static str>,
        values: [Option<&String>; 2],
    ) -> Result<(), DiffError> {
        self.spend(
            item.subject.len() + values.into_iter().flatten().map(String::len).sum::<usize>(),
        )?;
        let [old, new] = values.map(|value| value.map(try_to_string).transpose());
        let subject = try_to_string(&item.subject)?;
        Ok(self.changes.try_push(Change { subject, kind, property, old: old?, new: new? })?)
    }

    pub(super) fn note_renaming(&mut self, old: &Item, new: &Item) -> Result<(), DiffError> {
        self.note(new, ChangeKind::Changed, Some("name"), [Some(&old.name), Some(&new.name)])
    }

    /// Notes what came, went and changed. `inside` is then given each pair.
    pub(super) fn compare_items(
        &mut self,
        old: &[Item],
        new: &[Item],
        mut inside: impl FnMut(&mut Self, &Item, &Item) -> Result<(), DiffError>,
    ) -> Result<(), DiffError> {
        let mut is_added = Vec::try_from_iter(new.iter().map(|_| true))?;
        for (old, partner) in old.iter().zip(pair(old, new)?) {
            let Some(at) = partner else {
                self.note(old, ChangeKind::Removed, None, [Some(&old.description()?), None])?;
                continue;
            };
            is_added[at] = false;
            for ((property, was), (_, is)) in old.properties.iter().zip(&new[at].properties) {
                if was != is {
                    let values = [was.as_ref(), is.as_ref()];
                    self.note(&new[at], ChangeKind::Changed, Some(property), values)?;
                }
            }
            inside(self, old, &new[at])?;
        }
        for (new, _) in new.iter().zip(is_added).filter(|&(_, is_added)| is_added) {
            self.note(new, ChangeKind::Added, None, [None, Some(&new.description()?)])?;
        }
        Ok(())
    }

    pub(super) fn compare<'a>(
        &mut self,
        old: &Interface<'a>,
        new: &Interface<'a>,
        list: Lister<'a>,
    ) -> Result<(), DiffError> {
        let (old, new) = (list(self, old)?, list(self, new)?);
        self.compare_items(&old, &new, |_, _, _| Ok(()))
    }
}
