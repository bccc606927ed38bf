//! Why a list was refused.

use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt::{self, Display};

use crate::OutOfMemory;
use crate::util::fallible::try_to_string;

/// A rule that a capture list can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListRule {
    /// The shader is a vertex, tessellation evaluation or geometry shader.
    Stage,
    /// An entry names one of the shader's outputs.
    UnknownName,
    /// An array index, or a run of components, lies within the output.
    OutOfRange,
    /// Nothing is captured twice.
    CapturedTwice,
    /// A name picks a scalar, vector or matrix, or an array of those.
    WholeAggregate,
    /// A buffer takes one stream.
    MixedStreams,
    /// Separate mode has no `gl_SkipComponents` and no `gl_NextBuffer`.
    SkipInSeparateMode,
    /// The list stays within the limits of the API and the device.
    Limit,
    /// A gap has only a count, and shares its buffer with an output.
    Gap,
    /// A buffer's stride is a multiple of 4 that holds its entries.
    Stride,
    /// The captures fit a `nir_xfb_info`, and their components have 32 or 64 bits.
    Gatherable,
}

impl ListRule {
    pub(crate) const fn c_name(self) -> &'static CStr {
        match self {
            Self::Stage => c"stage",
            Self::UnknownName => c"unknown-name",
            Self::OutOfRange => c"out-of-range",
            Self::CapturedTwice => c"captured-twice",
            Self::WholeAggregate => c"whole-aggregate",
            Self::MixedStreams => c"mixed-streams",
            Self::SkipInSeparateMode => c"skip-in-separate-mode",
            Self::Limit => c"limit",
            Self::Gap => c"gap",
            Self::Stride => c"stride",
            Self::Gatherable => c"nir_xfb_info",
        }
    }

    /// The name that C and the inspector give the rule, such as `unknown-name`.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }
}

/// One error in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryError {
    /// What is broken.
    pub rule: ListRule,
    /// The index of the entry at fault, unless the fault is the whole list's.
    pub entry: Option<usize>,
    /// A sentence that names the entry, safe to print.
    pub message: String,
}

impl Display for EntryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]", self.message, self.rule.name())
    }
}

/// Why a list gives no captures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListError {
    /// An allocation failed.
    OutOfMemory,
    /// The list's errors. There is at least one.
    Invalid(Vec<EntryError>),
}

impl ListError {
    /// An error that is no entry's in particular.
    pub(super) fn of_list(rule: ListRule, message: impl Display) -> Self {
        let mut errors = Vec::new();
        match (errors.try_reserve(1), try_to_string(message)) {
            (Ok(()), Ok(message)) => errors.push(EntryError { rule, entry: None, message }),
            _ => return Self::OutOfMemory,
        }
        Self::Invalid(errors)
    }
}

impl From<OutOfMemory> for ListError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl Display for ListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Invalid(errors) = self else { return OutOfMemory.fmt(f) };
        errors.first().map_or(Ok(()), |first| first.fmt(f))?;
        if errors.len() > 1 { write!(f, ", and {} more", errors.len() - 1) } else { Ok(()) }
    }
}

impl core::error::Error for ListError {}

/// Why one entry is not captured.
pub(super) enum Fault {
    OutOfMemory,
    /// The text goes on from the entry's name.
    Broken(ListRule, String),
}

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl Fault {
    pub(super) fn new(rule: ListRule, problem: fmt::Arguments) -> Self {
        try_to_string(problem).map_or(Self::OutOfMemory, |problem| Self::Broken(rule, problem))
    }
}

/// An `Err` that says which rule the entry breaks, and how.
macro_rules! fault {
    ($rule:ident, $($problem:tt)*) => {
        Err(super::error::Fault::new(super::ListRule::$rule, format_args!($($problem)*)))
    };
}

pub(super) use fault;
