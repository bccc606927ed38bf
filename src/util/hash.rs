//! A hash for a few words and short C strings, whose lengths are not known beforehand.

#![forbid(unsafe_code)]

use super::Name;

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

/// The library's load address, so that a shader cannot bring precomputed collisions.
fn seed() -> u64 {
    static ANCHOR: u8 = 0;
    &raw const ANCHOR as usize as u64
}

#[derive(Clone, Copy)]
pub(crate) struct Hasher(u64);

impl Hasher {
    pub(crate) fn new() -> Self {
        Self(seed())
    }

    /// One wide multiplication, with its halves folded together. Both factors hold the seed, since
    /// a factor that input could make 0 would wipe out the other.
    pub(crate) fn pair(self, first: u64, second: u64) -> Self {
        let product = u128::from(self.0 ^ first) * u128::from(second ^ ODD ^ seed());
        Self(product as u64 ^ (product >> 64) as u64)
    }

    pub(crate) fn name(mut self, name: Name) -> Self {
        let mut word = 0;
        for byte in name.bytes() {
            if word >> 56 != 0 {
                (self, word) = (self.pair(word, 0), 0);
            }
            word = word << 8 | u64::from(byte);
        }
        self.pair(word, 1)
    }

    pub(crate) fn digest(self) -> u32 {
        // The tests are run once with every key colliding, which only `matches` then tells apart.
        if cfg!(colliding_hash) { 0 } else { (self.0.wrapping_mul(ODD) >> 32) as u32 }
    }
}

impl core::hash::Hasher for Hasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            *self = self.pair(u64::from_le_bytes(word), 0);
        }
    }

    fn finish(&self) -> u64 {
        self.digest().into()
    }
}

#[cfg(test)]
mod tests {
    use super::{Hasher, ODD};

    /// This is an array's length and stride, which a shader chooses.
    #[test]
    fn no_known_number_makes_every_element_collide() {
        assert_ne!(Hasher::new().pair(8, ODD).0, Hasher::new().pair(16, ODD).0);
    }
}
