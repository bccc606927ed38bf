//! The bytes that a capture writes.

use core::fmt::{self, Display};

use crate::layout::{Scalar, count};
use crate::types::Type;

/// Some bytes of each vertex in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes {
    /// Which buffer.
    pub buffer: u32,
    /// The first byte.
    pub start: u32,
    /// Just past the last byte.
    pub end: u32,
}

impl Bytes {
    /// What a `ty` captured at `offset` writes. Each component is at the next multiple of its own
    /// size (GLSL 4.60, section 4.4.2.1), which is the scalar layout.
    pub(crate) fn of(ty: Type, buffer: u32, offset: u32) -> Self {
        Self { buffer, start: offset, end: (count(offset) + ty.measure(Scalar).size).0 }
    }

    /// How many bytes there are.
    pub const fn size(self) -> u32 {
        self.end.saturating_sub(self.start)
    }
}

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { buffer, start, end } = self;
        write!(f, "bytes {start} to {} of buffer {buffer}", end.saturating_sub(1))
    }
}
