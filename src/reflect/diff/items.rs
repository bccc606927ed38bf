//! The things that a host knows of a shader, and how those of two shaders are paired.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::members::Record;
use crate::util::fallible::{TryPush, try_filled, try_to_string};
use crate::util::{Table, cut, display};
use crate::{OutOfMemory, Shortened};

/// The place of an item that is known by its name alone.
pub(super) const NO_PLACE: [u32; 3] = [u32::MAX; 3];

/// Something that a host knows of: a block, a member, a descriptor and so on.
#[derive(Default)]
pub(super) struct Item<'a> {
    /// What a change calls it, such as ``block `Light` ``.
    pub(super) subject: String,
    /// Empty if it was stripped.
    pub(super) name: String,
    /// Its binding, offset or location.
    pub(super) place: [u32; 3],
    /// Name/value pairs. Items of one kind have the same keys, so they compare by position.
    pub(super) properties: Vec<(&'static str, Option<String>)>,
    /// How many of the properties describe it when it is added or removed.
    summary_length: usize,
    /// Its members, if it is a block or a struct.
    pub(super) record: Option<Record<'a>>,
    /// The outline of those members, if it is a block that can have aliases.
    pub(super) outline: u32,
    /// The index of the block that it points at, if it is a buffer reference.
    pub(super) pointee: Option<usize>,
}

impl Item<'_> {
    /// `what` is the kind of thing. One with no name is called by its `place_name`.
    pub(super) fn new(
        what: impl Display,
        name: &[u8],
        place: [u32; 3],
        place_name: impl Display,
    ) -> Result<Self, OutOfMemory> {
        Self::of_part(what, name, "", place, place_name)
    }

    /// The part of a variable that `path` leads to.
    pub(super) fn of_part(
        what: impl Display,
        name: &[u8],
        path: impl Display,
        place: [u32; 3],
        place_name: impl Display,
    ) -> Result<Self, OutOfMemory> {
        let whole = display(|f| write!(f, "{}{}", Shortened(name), cut(&path, Shortened::LONGEST)));
        let name = if name.is_empty() { String::new() } else { try_to_string(whole)? };
        let subject = match name.is_empty() {
            true => try_to_string(format_args!("{what}{place_name}")),
            false => try_to_string(format_args!("{what} `{name}`")),
        }?;
        Ok(Self { subject, name, place, summary_length: usize::MAX, ..Self::default() })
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

    /// Leaves the properties that follow out of the description of an added or removed item.
    pub(super) fn end_summary(self) -> Self {
        Self { summary_length: self.properties.len(), ..self }
    }

    /// About the bytes of text that it holds, or that a change to it repeats.
    pub(super) fn text_size(&self) -> usize {
        let values = self.properties.iter().flat_map(|(_, value)| value);
        4 * self.subject.len() + values.map(|value| 32 + 2 * value.len()).sum::<usize>()
    }

    pub(super) fn description(&self) -> impl Display + use<'_> {
        let described = self.properties.iter().take(self.summary_length);
        let given = described.filter_map(|(name, value)| Some((name, value.as_ref()?)));
        joined(given.map(|(name, value)| display(move |f| write!(f, "{name} {value}"))), ", ")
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
type Key<'i> = Option<(&'i str, [u32; 3], Option<Likeness<'i>>)>;
/// An item's properties and the outline of its members, which tell apart the aliases at one place.
type Likeness<'i> = (&'i [(&'static str, Option<String>)], u32);
const ROUNDS: [for<'i> fn(&'i Item) -> Key<'i>; 4] = [
    |item| (!item.name.is_empty()).then_some((&item.name, item.place, None)),
    |item| (!item.name.is_empty()).then_some((&item.name, [0; 3], None)),
    |item| Some(("", item.place, Some((&item.properties, item.outline)))),
    |item| (item.place != NO_PLACE).then_some(("", item.place, None)),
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
