//! An interface as lists of named properties.
//!
//! Each kind of resource lists its properties once, in `kinds.rs`. The inspector's JSON and tables and
//! [`diff`](crate::reflect::diff) only walk those lists, so none of them can miss a fact.

mod kinds;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

pub use kinds::resources;
pub(crate) use kinds::{shape_of, use_name};

use crate::spirv::Formula;
use crate::types::Type;
use crate::util::fallible::{TryPush, try_to_string};
use crate::{OutOfMemory, Shortened};

/// The lists of an interface. Blocks and their members are in [`block`](crate::reflect::block).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum ResourceKind {
    Descriptor,
    PushConstants,
    PlainUniform,
    AtomicCounter,
    Payload,
    Input,
    Output,
    HeapItem,
    SpecConstant,
    /// The one item that has what the entry point as a whole asks for.
    EntryPoint,
}

/// One item of such a list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resource<'i, 'a> {
    /// The index of its variable among the shader's, if it has one.
    pub variable: Option<usize>,
    /// Its whole name, which is empty if it has none.
    pub name: &'i [u8],
    /// Its type, if it has one.
    pub ty: Option<Type<'a>>,
    /// What the list is sorted by, such as its set and binding.
    pub place: [u32; 3],
    /// All that is known of it. The columns of a table come in their order.
    pub properties: Vec<Property<'i>>,
}

/// One fact about a resource.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Property<'i> {
    /// Its key in JSON. It has none if other properties give it in a form that suits JSON better.
    pub key: Option<&'static str>,
    /// What a change to it is called. It has none if it is a name, which no host depends on, or if it
    /// follows from properties that are compared.
    pub label: Option<&'static str>,
    /// Where a table shows it.
    pub cell: Cell,
    /// What it is.
    pub value: Value<'i>,
}

/// Where a table shows a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// In a column of its own.
    Column,
    /// In the last column, after these words, unless it is false, zero or empty.
    Remark(&'static str),
    /// Nowhere, since other cells say the same.
    Hidden,
}

/// A property's value. It prints as text that is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value<'i> {
    /// The property does not apply, or is not known.
    None,
    /// It is true or false.
    Flag(bool),
    /// A count, a size, a place or the number of an enumerator.
    Number(u32),
    /// Words of ours, or a type.
    Text(String),
    /// A name from the module, whole and as it is there.
    Name(&'i [u8]),
    /// A number or a Boolean, as a shader would write it.
    Constant(String),
    /// Several values.
    List(Vec<Value<'i>>),
    /// Values with their keys.
    Fields(Vec<(&'static str, Value<'i>)>),
}

impl<'i> Value<'i> {
    pub(crate) fn text(content: impl Display) -> Result<Self, OutOfMemory> {
        try_to_string(content).map(Self::Text)
    }

    pub(crate) fn any_text(content: Option<impl Display>) -> Result<Self, OutOfMemory> {
        content.map_or(Ok(Self::None), Self::text)
    }

    pub(crate) fn list(
        items: impl IntoIterator<Item = Result<Self, OutOfMemory>>,
    ) -> Result<Self, OutOfMemory> {
        let mut all = Vec::new();
        items.into_iter().try_for_each(|item| all.try_push(item?)).map(|()| Self::List(all))
    }

    pub(crate) fn formula(formula: Option<Formula>) -> Result<Self, OutOfMemory> {
        Self::any_text(formula)
    }

    /// Whether it is missing, false, zero or empty.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::None | Self::Flag(false) | Self::Number(0))
            || matches!(self, Self::List(items) if items.is_empty())
    }

    /// About the bytes that it takes, in memory or printed.
    pub(crate) fn size(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) | Self::Constant(text) => 2 * text.len(),
                Self::Name(name) => 2 * name.len(),
                Self::List(items) => items.iter().map(Self::size).sum(),
                Self::Fields(fields) => fields.iter().map(|field| field.1.size()).sum(),
                _ => 0,
            }
    }
}

impl From<bool> for Value<'_> {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<u32> for Value<'_> {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl<'i> From<&'i core::ffi::CStr> for Value<'i> {
    fn from(name: &'i core::ffi::CStr) -> Self {
        Self::Name(name.to_bytes())
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, T::into)
    }
}

impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        let mut next = || core::mem::replace(&mut separator, " ");
        match self {
            Self::None => f.write_str("none"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) | Self::Constant(text) => f.write_str(text),
            Self::Name(name) => Shortened(name).fmt(f),
            Self::List(items) if items.is_empty() => f.write_str("none"),
            Self::List(items) => items.iter().try_for_each(|item| write!(f, "{}{item}", next())),
            Self::Fields(fields) => {
                fields.iter().try_for_each(|(key, value)| write!(f, "{}{key} {value}", next()))
            }
        }
    }
}
