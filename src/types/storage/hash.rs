//! A hash for a few words and short C strings, whose lengths are not known beforehand.

#![forbid(unsafe_code)]

use crate::util::Name;

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Where the library was loaded, so that a shader cannot bring ready-made collisions.
#[inline]
fn seed() -> u64 {
    static ANCHOR: u8 = 0;
    (&raw const ANCHOR).addr() as u64
}

#[derive(Clone, Copy)]
pub(super) struct Hash(u64);

impl Hash {
    #[inline]
    pub(super) fn new() -> Self {
        Self(seed())
    }

    /// One wide multiplication, with its halves folded together. Both factors hold the seed, since
    /// a factor that input could make 0 would wipe out the other.
    #[inline]
    pub(super) fn pair(self, first: u64, second: u64) -> Self {
        let product = u128::from(self.0 ^ first) * u128::from(second ^ ODD ^ seed());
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

#[cfg(test)]
mod tests {
    use super::{Hash, ODD};

    /// This is an array's length and stride, which a shader chooses.
    #[test]
    fn no_known_number_makes_every_element_collide() {
        assert_ne!(Hash::new().pair(8, ODD).0, Hash::new().pair(16, ODD).0);
    }
}
