//! The things that a host knows of a shader, and how those of two shaders are paired.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt::Display;

use super::members::Record;
use crate::reflect::interface::{Cell, Property, Value};
use crate::util::fallible::{TryPush, try_filled, try_to_string};
use crate::util::{Name, Table, cut, display};
use crate::{OutOfMemory, Shortened};

/// The place of an item that is known by its name alone.
pub(super) const NO_PLACE: [u32; 3] = [u32::MAX; 3];

/// A whole name, with a number that only equal names have. That of the empty name is 0.
#[derive(Clone, Copy, Default)]
pub(super) struct WholeName<'i> {
    pub(super) number: usize,
    pub(super) text: &'i [u8],
}

/// Numbers the names of both shaders. Thousands of items can share the name in one type, and it is
/// read only once.
#[derive(Default)]
pub(super) struct Names<'i> {
    by_text: RefCell<Table<&'i [u8], usize>>,
    by_address: RefCell<Table<usize, WholeName<'i>>>,
}

impl<'i> Names<'i> {
    pub(super) fn of(&self, text: &'i [u8]) -> Result<WholeName<'i>, OutOfMemory> {
        let mut numbers = self.by_text.borrow_mut();
        let next = numbers.keys().len() + 1;
        Ok(WholeName {
            number: if text.is_empty() { 0 } else { *numbers.get_or_insert(text, next)? },
            text,
        })
    }

    /// The name of a type or of a member.
    pub(super) fn in_type(&self, name: Name<'i>) -> Result<WholeName<'i>, OutOfMemory> {
        let (mut known, address) = (self.by_address.borrow_mut(), name.as_ptr() as usize);
        match known.get(&address) {
            Some(&found) => Ok(found),
            None => known.get_or_insert(address, self.of(name.to_bytes())?).copied(),
        }
    }
}

/// A property as it is compared.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Compared<'i> {
    pub(super) label: &'static str,
    pub(super) value: Value<'i>,
    /// It describes an item that is added or removed.
    is_in_summary: bool,
}

/// Something that a host knows of: a block, a member, a descriptor and so on.
#[derive(Default)]
pub(super) struct Item<'i, 'a> {
    /// What a change calls it, such as ``block `Light` ``.
    pub(super) subject: String,
    /// Empty if it was stripped.
    pub(super) name: WholeName<'i>,
    /// The way from the variable with that name to it, if it is only a part.
    pub(super) path: String,
    /// Its binding, offset or location.
    pub(super) place: [u32; 3],
    pub(super) properties: Vec<Compared<'i>>,
    has_whole_summary: bool,
    /// Its members, if it is a block or a struct.
    pub(super) record: Option<Record<'a>>,
    /// The outline of those members, if it is a block that can have aliases.
    pub(super) outline: u32,
    /// The index of the block that it points at, if it is a buffer reference.
    pub(super) pointee: Option<usize>,
}

impl<'i> Item<'i, '_> {
    /// `what` is the kind of thing. One with no name is called by its `place_name`.
    pub(super) fn new(
        what: impl Display,
        name: WholeName<'i>,
        place: [u32; 3],
        place_name: impl Display,
    ) -> Result<Self, OutOfMemory> {
        Self::of_part(what, name, String::new(), place, place_name)
    }

    /// The part of a variable that `path` leads to.
    pub(super) fn of_part(
        what: impl Display,
        name: WholeName<'i>,
        path: String,
        place: [u32; 3],
        place_name: impl Display,
    ) -> Result<Self, OutOfMemory> {
        let subject = match name.text {
            [] => try_to_string(format_args!("{what}{place_name}")),
            text => try_to_string(format_args!(
                "{what} `{}{}`",
                Shortened(text),
                cut(&path, Shortened::LONGEST)
            )),
        }?;
        Ok(Self { subject, name, path, place, ..Self::default() })
    }

    pub(super) fn with(
        mut self,
        label: &'static str,
        value: impl Into<Value<'i>>,
    ) -> Result<Self, OutOfMemory> {
        let is_in_summary = !self.has_whole_summary;
        self.properties.try_push(Compared { label, value: value.into(), is_in_summary })?;
        Ok(self)
    }

    pub(super) fn with_text(
        self,
        label: &'static str,
        value: Option<impl Display>,
    ) -> Result<Self, OutOfMemory> {
        self.with(label, Value::any_text(value)?)
    }

    /// Adds each of a resource's properties that is compared, unless the item has one with its label.
    pub(super) fn with_all(mut self, properties: Vec<Property<'i>>) -> Result<Self, OutOfMemory> {
        for Property { label, cell, value, .. } in properties {
            if let Some(label) = label.filter(|&label| self.value(label).is_none()) {
                let is_main = cell == Cell::Column
                    || matches!(label, "type" | "location" | "input attachment");
                let is_in_summary = is_main && !self.has_whole_summary;
                self.properties.try_push(Compared { label, value, is_in_summary })?;
            }
        }
        Ok(self)
    }

    pub(super) fn value(&self, label: &str) -> Option<&Value<'i>> {
        self.properties
            .iter()
            .find(|property| property.label == label)
            .map(|property| &property.value)
    }

    /// Leaves the properties that follow out of the description of an added or removed item.
    pub(super) fn end_summary(self) -> Self {
        Self { has_whole_summary: true, ..self }
    }

    /// About the bytes of text that it holds, or that a change to it repeats.
    pub(super) fn text_size(&self) -> usize {
        let given = self.properties.iter().filter(|property| property.value != Value::None);
        4 * self.subject.len() + given.map(|property| property.value.size()).sum::<usize>()
    }

    pub(super) fn description(&self) -> impl Display + use<'_, 'i> {
        let described =
            self.properties.iter().filter(|one| one.is_in_summary && one.value != Value::None);
        joined(
            described.map(|one| display(move |f| write!(f, "{} {}", one.label, one.value))),
            ", ",
        )
    }
}

/// Prints `items` with `separator` between them.
pub(super) fn joined(
    items: impl Iterator<Item = impl Display> + Clone,
    separator: &'static str,
) -> impl Display {
    display(move |f| {
        let mut items = items.clone().enumerate();
        items.try_for_each(|(index, item)| {
            write!(f, "{}{item}", if index == 0 { "" } else { separator })
        })
    })
}

/// What an item is paired by, in one round. `None` keeps it out of that round.
type Key<'k> = Option<((usize, &'k str), [u32; 3], Option<Likeness<'k>>)>;
/// An item's properties and the outline of its members, which tell apart the aliases at one place.
type Likeness<'k> = (&'k [Compared<'k>], u32);
const ROUNDS: [for<'k> fn(&'k Item) -> Key<'k>; 4] = [
    |item| (item.name.number != 0).then_some(((item.name.number, &item.path), item.place, None)),
    |item| (item.name.number != 0).then_some(((item.name.number, &item.path), [0; 3], None)),
    |item| Some(((0, ""), item.place, Some((&item.properties, item.outline)))),
    |item| (item.place != NO_PLACE).then_some(((0, ""), item.place, None)),
];

/// For each old item, the position of the new one that it became.
pub(super) fn pair(old: &[Item], new: &[Item]) -> Result<Vec<Option<usize>>, OutOfMemory> {
    let mut partners = try_filled(old.len(), None)?;
    let mut is_taken = try_filled(new.len(), false)?;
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
