//! Arithmetic on sizes that never wraps.

use core::num::Saturating;

/// A size or a count. One that has overflowed stays at `u32::MAX`, unless it is multiplied by 0.
pub(crate) type Count = Saturating<u32>;

/// Adds up `counts`. `Iterator::sum` can do so only from Rust 1.91.
pub(crate) fn total(counts: impl Iterator<Item = Count>) -> Count {
    counts.fold(count(0u32), |sum, next| sum + next)
}

pub(crate) fn count(value: impl Into<u32>) -> Count {
    Saturating(value.into())
}

/// A power of two, or none at all, which is what Mesa reports for an empty struct.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Alignment(u32);

impl Alignment {
    pub(crate) const BYTE: Self = Self::of(1);
    pub(crate) const VEC4: Self = Self::of(16);

    /// `bytes` is a power of two, or 0.
    pub(crate) const fn of(bytes: u32) -> Self {
        debug_assert!(bytes.count_ones() <= 1);
        Self(bytes)
    }

    pub(crate) const fn bytes(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) fn round_up(self, size: Count) -> Count {
        let mask = self.bytes().saturating_sub(1);
        Saturating(size.0.checked_add(mask).map_or(u32::MAX, |sum| sum & !mask))
    }
}

/// A size and an alignment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub(crate) size: Count,
    pub(crate) alignment: Alignment,
}

impl Extent {
    /// The extent of a type that takes no memory.
    pub(crate) const NOTHING: Self = Self::new(0, 1);

    #[inline]
    pub(crate) const fn new(size: u32, alignment: u32) -> Self {
        Self { size: Saturating(size), alignment: Alignment::of(alignment) }
    }

    /// The size with the padding that would align another copy after it.
    #[inline]
    pub(crate) fn stride(self) -> Count {
        self.alignment.round_up(self.size)
    }

    #[inline]
    pub(crate) fn padded(self) -> Self {
        Self { size: self.stride(), ..self }
    }

    #[inline]
    pub(crate) fn aligned_to_at_least(self, floor: Alignment) -> Self {
        Self { alignment: self.alignment.max(floor), ..self }
    }

    #[inline]
    pub(crate) fn unaligned(self) -> Self {
        Self { alignment: Alignment::BYTE, ..self }
    }

    /// The offset that `member` would have if it were appended.
    #[inline]
    pub(crate) fn offset_of_next(self, member: Self) -> Count {
        member.alignment.round_up(self.size)
    }

    /// The extent of a struct with `member` appended.
    #[inline]
    pub(crate) fn then(self, member: Self) -> Self {
        let size = self.offset_of_next(member) + member.size;
        Self { size, alignment: self.alignment.max(member.alignment) }
    }

    /// `copies` of this back to back, with no padding between them.
    #[inline]
    pub(crate) fn times(self, copies: Count) -> Self {
        Self { size: copies * self.size, ..self }
    }

    /// `copies` of this, each aligned, with no padding after the last.
    #[inline]
    pub(crate) fn spread(self, copies: Count) -> Self {
        let size = match copies.0 {
            0 => copies,
            _ => self.stride() * (copies - Saturating(1)) + self.size,
        };
        Self { size, ..self }
    }
}
