//! Why a block was refused.

use alloc::string::String;
use core::fmt::{self, Display};

use super::MAX_EXPANDED_SIZE;
use crate::types::TypeError;
use crate::{OutOfMemory, OverBudget};

/// A block that cannot be listed, or that no host's struct can match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's summary covers its fields")]
pub enum BlockError {
    /// The type is no struct or block, is too large, or there is no memory.
    Type(TypeError),
    /// The member at this path has no offset.
    NoOffset { path: String },
    /// The members at every depth take more than [`MAX_EXPANDED_SIZE`].
    TooManyMembers,
    /// The block, with all else that its module has been asked for, is past the budget.
    OverBudget(OverBudget),
    /// Members share bytes. `cause` says which.
    Overlap { cause: String },
    /// The runtime array at this path is not the last member of the block itself.
    MisplacedRuntimeArray { path: String },
    /// The reader could not represent a block's type. `cause` says which.
    Incomplete { cause: String },
}

impl Display for BlockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type(cause) => cause.fmt(f),
            Self::NoOffset { path } => write!(f, "`{path}` has no offset"),
            Self::TooManyMembers => write!(
                f,
                "there are too many nested members: they may take {} MiB",
                MAX_EXPANDED_SIZE >> 20
            ),
            Self::OverBudget(cause) => write!(f, "the module {cause}"),
            Self::Overlap { cause } => write!(f, "no struct can match it: {cause}"),
            Self::MisplacedRuntimeArray { path } => {
                write!(f, "no struct can match it: the runtime array `{path}` does not end it")
            }
            Self::Incomplete { cause } => cause.fmt(f),
        }
    }
}

impl core::error::Error for BlockError {}

impl From<TypeError> for BlockError {
    fn from(cause: TypeError) -> Self {
        Self::Type(cause)
    }
}

impl From<OutOfMemory> for BlockError {
    fn from(cause: OutOfMemory) -> Self {
        Self::Type(cause.into())
    }
}

impl From<OverBudget> for BlockError {
    fn from(cause: OverBudget) -> Self {
        Self::OverBudget(cause)
    }
}
