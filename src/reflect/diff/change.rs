//! What a comparison gives.

use alloc::string::String;
use core::fmt::{self, Display};

use crate::reflect::block::BlockError;
use crate::spirv;
use crate::xfb::GatherError;
use crate::{OutOfMemory, OverBudget};

/// One difference. All its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The thing that differs, such as ``block `Light` ``.
    pub subject: String,
    /// Whether the subject was added, removed or changed.
    pub kind: ChangeKind,
    /// The property that differs, such as `offset`, `type`, `size` or `binding`.
    pub property: Option<&'static str>,
    /// The old value, or a description of what was removed.
    pub old: Option<String>,
    /// The new value, or a description of what was added.
    pub new: Option<String>,
}

/// Whether a [`Change`]'s subject was added, removed or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the new shader has it.
    Added,
    /// Only the old shader has it.
    Removed,
    /// Both have it, and a property differs.
    Changed,
}

impl ChangeKind {
    /// `added`, `removed` or `changed`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
        }
    }
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, kind, property, old, new } = self;
        let (old, new) = (old.as_deref(), new.as_deref());
        match property {
            Some(property) => {
                let [old, new] = [old, new].map(|value| value.unwrap_or("none"));
                write!(f, "{subject}: {property} was {old}, is {new}")
            }
            None => match old.or(new).unwrap_or_default() {
                "" => write!(f, "{subject}: {}", kind.name()),
                description => write!(f, "{subject}: {} ({description})", kind.name()),
            },
        }
    }
}

/// Why two shaders could not be compared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's summary covers its fields")]
pub enum DiffError {
    /// The members of the block that `subject` names cannot be listed.
    Block { subject: String, cause: BlockError },
    /// Part of an interface was left out, or cannot be measured.
    Interface(spirv::Error),
    /// The captures cannot be gathered.
    Captures(GatherError),
    /// What is compared is past a budget of this many bytes.
    TooLarge { limit: usize },
    /// An allocation failed.
    OutOfMemory,
}

impl Display for DiffError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Block { subject, cause } => write!(f, "{subject}: {cause}"),
            Self::Interface(cause) => cause.fmt(f),
            Self::Captures(cause) => cause.fmt(f),
            &Self::TooLarge { limit } => write!(f, "the comparison {}", OverBudget { limit }),
            Self::OutOfMemory => OutOfMemory.fmt(f),
        }
    }
}

impl core::error::Error for DiffError {}

impl From<OutOfMemory> for DiffError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<OverBudget> for DiffError {
    fn from(OverBudget { limit }: OverBudget) -> Self {
        Self::TooLarge { limit }
    }
}

impl From<spirv::Error> for DiffError {
    fn from(cause: spirv::Error) -> Self {
        match cause {
            spirv::Error::OutOfMemory => Self::OutOfMemory,
            spirv::Error::Expansion { limit } => Self::TooLarge { limit },
            _ => Self::Interface(cause),
        }
    }
}
