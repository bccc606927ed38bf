//! Why a type was refused.

use core::fmt;

use super::{BaseType, Handle, MAX_DEPTH, MAX_SIZE};
use crate::OutOfMemory;
use crate::util::Plain;

/// A type, or an answer about one, that cannot be represented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's summary covers its fields")]
pub enum TypeError {
    /// An allocation failed.
    OutOfMemory,
    /// There is no scalar, vector or matrix like this.
    NoSuchShape { base: BaseType, rows: u32, columns: u32 },
    /// There is no sampler, texture or image like this.
    NoSuchHandle { kind: BaseType, handle: Handle },
    /// A member was asked for by an index past the last.
    NoSuchMember { index: u32, count: u32 },
    /// `value` is not a valid `what`.
    OutOfRange { what: &'static str, value: u32 },
    /// C passed NULL as `what`.
    Null { what: &'static str },
    /// C passed NULL as the type of a member or parameter.
    NullMember { index: u32 },
    /// The operation needs another kind of type.
    Unsuitable { found: BaseType, wanted: &'static str },
    /// Arrays and structs nest deeper than [`MAX_DEPTH`].
    TooDeep,
    /// A size, stride or count is past [`MAX_SIZE`].
    TooLarge,
    /// A member would start past `i32::MAX`.
    OffsetTooLarge { offset: u32 },
}

impl fmt::Display for TypeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let truth = |holds| Plain(if holds { "true" } else { "false" });
        match *self {
            Self::OutOfMemory => OutOfMemory.fmt(f),
            Self::NoSuchShape { base, rows, columns } => {
                write!(f, "no {} type has {rows} rows and {columns} columns", Plain(base.c_name()))
            }
            Self::NoSuchHandle { kind, handle } => write!(
                f,
                "no {} has {}, {}, arrayed {} and shadow {}",
                Plain(kind.c_name()),
                Plain(handle.dim.c_name()),
                Plain(handle.sampled.c_name()),
                truth(handle.arrayed),
                truth(handle.shadow)
            ),
            Self::NoSuchMember { index, count } => {
                write!(f, "member {index} is out of range: the type has {count}")
            }
            Self::OutOfRange { what, value } => write!(f, "{value} is not a valid {}", Plain(what)),
            Self::Null { what } => write!(f, "{} is NULL", Plain(what)),
            Self::NullMember { index } => write!(f, "the type of member {index} is NULL"),
            Self::Unsuitable { found, wanted } => {
                write!(f, "found {} where {} is needed", Plain(found.c_name()), Plain(wanted))
            }
            Self::TooDeep => write!(f, "a type is nested more than {MAX_DEPTH} deep"),
            Self::TooLarge => write!(f, "a size or count is past 0x{MAX_SIZE:X}"),
            Self::OffsetTooLarge { offset } => {
                write!(f, "a member's offset of {offset} is past {}", i32::MAX)
            }
        }
    }
}

impl core::error::Error for TypeError {}

impl From<OutOfMemory> for TypeError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl TypeError {
    /// Reads an enum from its number in C.
    pub(crate) fn decode<T>(
        from_raw: impl Fn(u32) -> Option<T>,
        what: &'static str,
        value: u32,
    ) -> Result<T, Self> {
        from_raw(value).ok_or(Self::OutOfRange { what, value })
    }

    /// An alignment is a power of two, or 0 for none.
    pub(crate) fn check_alignment(value: u32) -> Result<u32, Self> {
        Self::decode(|value| (value.count_ones() <= 1).then_some(value), "alignment", value)
    }
}
