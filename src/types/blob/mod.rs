//! A type as bytes: Mesa's format, which shader caches store.

mod decode;
mod encode;
mod format;

use core::fmt;

#[cfg(any(standalone, in_mesa))]
pub(crate) use encode::Sink;

use super::TypeError;
use crate::OutOfMemory;

/// The most that a type may weigh and still be encoded or decoded: 16 bytes for each type in it
/// and 32 for each member, with their names, counted as often as they occur.
pub const MAX_BLOB_SIZE: u32 = 64 << 20;

/// A type that cannot be encoded, or bytes that are no type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's summary covers its fields")]
pub enum BlobError {
    /// The bytes end within what starts at `position`.
    CutShort { position: usize },
    /// A record claims more members than the remaining bytes could hold.
    TooManyMembers { claimed: u32, remaining: usize },
    /// The type is past [`MAX_BLOB_SIZE`].
    TooLarge,
    /// The type holds a function type or the error type, which the format lacks.
    Unencodable,
    /// The bytes describe a type that is refused, or an allocation failed.
    Type(TypeError),
}

impl fmt::Display for BlobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutShort { position } => write!(f, "the blob is cut short at byte {position}"),
            Self::TooManyMembers { claimed, remaining } => {
                write!(f, "the blob claims {claimed} members in {remaining} bytes")
            }
            Self::TooLarge => write!(f, "the type's blob is past {MAX_BLOB_SIZE} bytes"),
            Self::Unencodable => {
                f.write_str("a blob cannot hold the error type or a function type")
            }
            Self::Type(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for BlobError {}

impl From<TypeError> for BlobError {
    fn from(error: TypeError) -> Self {
        Self::Type(error)
    }
}

impl From<OutOfMemory> for BlobError {
    fn from(error: OutOfMemory) -> Self {
        Self::Type(error.into())
    }
}
