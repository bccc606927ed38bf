//! Why captures were refused.

use core::fmt;

use super::gather::MAX_EMPTY_PARTS;
use crate::OutOfMemory;
use crate::util::{Label, NamePtr, Plain, Text};

/// What an info cannot represent. Each value is the one at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// An allocation failed.
    OutOfMemory,
    /// The variable has no type, or holds the error type or a function type.
    NoType,
    /// A buffer past 3.
    Buffer(u32),
    /// A stream past 3.
    Stream(u32),
    /// An offset past 65,535.
    Offset(u32),
    /// A stride past 65,535.
    Stride(u32),
    /// A negative location.
    Unassigned(i32),
    /// A location past 255.
    Location(u32),
    /// Components that start past the first slot, or run past the second.
    Components {
        /// The first of them.
        first: u32,
        /// How many there are.
        count: u32,
    },
    /// More than 65,535 outputs or varyings.
    TooMany,
    /// More than a million empty structs and arrays.
    TooManyEmptyParts,
    /// There are too many members and elements to list with their paths.
    #[cfg(not(in_mesa))]
    OverBudget(crate::OverBudget),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, value, limit) = match *self {
            Self::Buffer(value) => ("buffer", value, super::MAX_BUFFERS as u32 - 1),
            Self::Stream(value) => ("stream", value, super::MAX_STREAMS as u32 - 1),
            Self::Offset(value) => ("offset", value, u16::MAX.into()),
            Self::Stride(value) => ("stride", value, u16::MAX.into()),
            Self::Location(value) => ("location", value, u8::MAX.into()),
            Self::OutOfMemory => return OutOfMemory.fmt(f),
            #[cfg(not(in_mesa))]
            Self::OverBudget(cause) => return write!(f, "the list of captures {cause}"),
            Self::NoType => {
                return f.write_str("its type is NULL, or holds the error type or a function");
            }
            Self::Unassigned(value) => return write!(f, "its location is unassigned ({value})"),
            Self::Components { first, count } => {
                return write!(f, "{count} components from component {first} do not fit two slots");
            }
            Self::TooMany => {
                return write!(f, "there are more than {} outputs or varyings", u16::MAX);
            }
            Self::TooManyEmptyParts => {
                return write!(f, "there are more than {MAX_EMPTY_PARTS} empty structs and arrays");
            }
        };
        write!(f, "{} {value} is past {limit}", Plain(what))
    }
}

impl From<OutOfMemory> for Refusal {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl Refusal {
    /// `value`, if it is below `limit` and fits `T`.
    pub(super) fn below<T: TryFrom<u32>>(
        limit: usize,
        value: u32,
        refusal: fn(u32) -> Self,
    ) -> Result<T, Self> {
        T::try_from(value).ok().filter(|_| (value as usize) < limit).ok_or(refusal(value))
    }

    /// `value`, if it fits `T`.
    pub(super) fn fitting<T: TryFrom<u32>>(
        value: u32,
        refusal: fn(u32) -> Self,
    ) -> Result<T, Self> {
        Self::below(usize::MAX, value, refusal)
    }

    /// A value as a refusal holds it.
    pub(super) fn shown(value: u64) -> u32 {
        value.try_into().unwrap_or(u32::MAX)
    }

    /// A bit for each component, over two slots.
    pub(super) fn component_mask(first: u32, count: u32) -> Result<u8, Self> {
        match first < 4 && count <= 8 - first {
            true => Ok((((1u32 << count) - 1) << first) as u8),
            false => Err(Self::Components { first, count }),
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn of(self, variable: NamePtr) -> GatherError {
        let name = variable.map_or(c"", |name| name.to_c_str());
        GatherError { variable: Text::new(Label(name)), cause: self }
    }

    #[cfg(in_mesa)]
    #[cold]
    #[inline(never)]
    pub(crate) fn of_store(self) -> GatherError {
        GatherError { variable: Text::new(Plain("a store")), cause: self }
    }
}

/// Captures that cannot be represented, and the variable that they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GatherError {
    variable: Text<96>,
    cause: Refusal,
}

#[cfg(not(in_mesa))]
impl GatherError {
    /// What does not fit.
    pub const fn cause(&self) -> Refusal {
        self.cause
    }
}

impl fmt::Display for GatherError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Refusal::OutOfMemory => self.cause.fmt(f),
            #[cfg(not(in_mesa))]
            Refusal::OverBudget(_) => self.cause.fmt(f),
            cause => write!(f, "cannot capture {}: {cause}", self.variable),
        }
    }
}

impl core::error::Error for GatherError {}

impl From<OutOfMemory> for GatherError {
    fn from(error: OutOfMemory) -> Self {
        Refusal::from(error).of(None)
    }
}
