//! Why a list was refused.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::OutOfMemory;
use crate::nir::io::IoError;
use crate::nir::{Diagnostic, rules};
use crate::util::fallible::TryPush;

rules! {
    /// A rule that a capture list can break.
    pub enum ListRule {
        /// The shader is a vertex, tessellation evaluation or geometry shader.
        Stage = c"stage",
        /// An entry names one of the shader's outputs.
        UnknownName = c"unknown-name",
        /// An array index, or a run of components, lies within the output.
        OutOfRange = c"out-of-range",
        /// Nothing is captured twice.
        CapturedTwice = c"captured-twice",
        /// A name picks a scalar, vector or matrix, or an array of those.
        WholeAggregate = c"whole-aggregate",
        /// A buffer takes one stream.
        MixedStreams = c"mixed-streams",
        /// Separate mode has no `gl_SkipComponents` and no `gl_NextBuffer`.
        SkipInSeparateMode = c"skip-in-separate-mode",
        /// The list stays within the limits of the API and the device.
        Limit = c"limit",
        /// A gap has only a count, and shares its buffer with an output.
        Gap = c"gap",
        /// A buffer's stride is a multiple of 4 that holds its entries.
        Stride = c"stride",
        /// The captures fit a `nir_xfb_info`, and their components have 32 or 64 bits.
        Gatherable = c"nir_xfb_info",
        /// A Direct3D entry has one meaning, given what the module records and the caller says.
        Ambiguous = c"ambiguous",
    }
}

impl ListRule {
    /// The name that C and the inspector give the rule, such as `unknown-name`.
    pub fn name(self) -> &'static str {
        self.reference()
    }
}

/// Why a list gives no captures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListError {
    /// An allocation failed.
    OutOfMemory,
    /// The list's errors. There is at least one.
    Invalid(Vec<Diagnostic<ListRule>>),
}

impl ListError {
    /// An error that is no entry's in particular.
    pub(super) fn of_list(rule: ListRule, message: impl Display) -> Self {
        let errors =
            Diagnostic::new(rule, [], message).and_then(|error| Vec::try_from_iter([error]));
        errors.map_or(Self::OutOfMemory, Self::Invalid)
    }
}

impl From<IoError> for ListError {
    fn from(cause: IoError) -> Self {
        match cause {
            IoError::OutOfMemory => Self::OutOfMemory,
            IoError::OverBudget(_) => Self::of_list(ListRule::Limit, cause),
        }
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

/// Returns the error of one entry: the rule, and a message that goes on from the entry's name.
macro_rules! fault {
    ($rule:ident, $($problem:tt)*) => {
        Err(super::ListError::of_list(super::ListRule::$rule, format_args!($($problem)*)))
    };
}

pub(super) use fault;
