//! Reading and writing C's bitfields.

/// C compilers fill an integer with bitfields from its lowest bit on a little-endian machine, and
/// from its highest on a big-endian one.
const FILLS_FROM_TOP: bool = cfg!(target_endian = "big");

/// A run of bits in an integer.
#[derive(Clone, Copy)]
pub struct Bits {
    pub shift: u32,
    pub width: u32,
}

impl Bits {
    /// The first bitfield in an integer of `unit` bits.
    pub const fn first(unit: u32, width: u32) -> Self {
        Self { shift: if FILLS_FROM_TOP { unit - width } else { 0 }, width }
    }

    /// The bitfield that is declared after this one.
    pub const fn then(self, width: u32) -> Self {
        Self {
            shift: if FILLS_FROM_TOP { self.shift - width } else { self.shift + self.width },
            width,
        }
    }

    /// The run that `mask` has set.
    pub const fn of(mask: u64) -> Self {
        Self { shift: mask.trailing_zeros(), width: mask.count_ones() }
    }

    pub const fn max(self) -> u32 {
        (1 << self.width) - 1
    }

    pub const fn mask(self) -> u32 {
        self.pack(u32::MAX)
    }

    pub const fn get(self, word: u32) -> u32 {
        word.wrapping_shr(self.shift) & self.max()
    }

    pub const fn pack(self, value: u32) -> u32 {
        (value & self.max()).wrapping_shl(self.shift)
    }
}
