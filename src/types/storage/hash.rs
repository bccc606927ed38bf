//! A hash for a few words and short C strings, whose lengths are not known beforehand.

#![forbid(unsafe_code)]

use crate::util::Name;

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy)]
pub(super) struct Hash(u64);

impl Hash {
    /// Seeded by where the library was loaded, so that a shader cannot bring ready-made collisions.
    #[inline]
    pub(super) fn new() -> Self {
        static ANCHOR: u8 = 0;
        Self((&raw const ANCHOR).addr() as u64)
    }

    /// One wide multiplication, with its halves folded together.
    #[inline]
    pub(super) fn pair(self, first: u64, second: u64) -> Self {
        let product = u128::from(self.0 ^ first) * u128::from(second ^ ODD);
        Self(product as u64 ^ (product >> 64) as u64)
    }

    #[inline]
    pub(super) fn name(mut self, name: Name) -> Self {
        let mut word = 0;
        for byte in name.bytes() {
            if word >> 56 != 0 {
                (self, word) = (self.pair(word, 0), 0);
            }
            word = word << 8 | u64::from(byte);
        }
        self.pair(word, 1)
    }

    #[inline]
    pub(super) fn finish(self) -> u32 {
        (self.0.wrapping_mul(ODD) >> 32) as u32
    }
}
