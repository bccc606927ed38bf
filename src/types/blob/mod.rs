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

/// A type or shader that cannot be stored, or bytes that hold none.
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
    /// The bytes are not a stored shader, or have changed since it was stored.
    #[cfg(not(in_mesa))]
    Damaged { fault: &'static str },
    /// The shader was stored in a version of the format that this library cannot read.
    #[cfg(not(in_mesa))]
    UnknownVersion { found: u32, known: u32 },
    /// The stored shader would take far more memory than it has bytes.
    #[cfg(not(in_mesa))]
    OverBudget(crate::OverBudget),
    /// C has set a field of `shader_info` to a number that its enum does not have.
    #[cfg(not(in_mesa))]
    InvalidInfo { field: &'static str },
}

impl fmt::Display for BlobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::CutShort { position } => write!(f, "the blob is cut short at byte {position}"),
            Self::TooManyMembers { claimed, remaining } => {
                write!(f, "the blob claims {claimed} members in {remaining} bytes")
            }
            Self::TooLarge => write!(f, "the type's blob is past {MAX_BLOB_SIZE} bytes"),
            Self::Unencodable => {
                f.write_str("a blob cannot hold the error type or a function type")
            }
            Self::Type(error) => error.fmt(f),
            #[cfg(not(in_mesa))]
            Self::Damaged { fault } => write!(f, "the blob is damaged: {fault}"),
            #[cfg(not(in_mesa))]
            Self::UnknownVersion { found, known } => {
                write!(f, "the blob has format version {found}, and this library reads {known}")
            }
            #[cfg(not(in_mesa))]
            Self::OverBudget(error) => write!(f, "the blob {error}"),
            #[cfg(not(in_mesa))]
            Self::InvalidInfo { field } => {
                write!(f, "`{field}` in the shader's info is not a value of its enum")
            }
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

#[cfg(not(in_mesa))]
impl From<crate::OverBudget> for BlobError {
    fn from(error: crate::OverBudget) -> Self {
        Self::OverBudget(error)
    }
}
