//! IEEE 754's binary16, which stable Rust lacks.

const INFINITY: u16 = 0x7c00;
const QUIET: u16 = 0x0200;
/// The fraction bits that a binary32 has more.
const EXTRA_BITS: u32 = 13;
/// The difference between the two formats' exponent biases, in a binary32's exponent field.
const REBIAS: u32 = (127 - 15) << 23;
/// 2^-24.
const LEAST_SUBNORMAL: f32 = 1.0 / 16_777_216.0;

/// Rounds to nearest, ties to even.
pub(super) fn from_f32(value: f32) -> u16 {
    let (sign, bits) = ((value.to_bits() >> 16) as u16 & 0x8000, value.to_bits() & 0x7fff_ffff);
    let rounded = |bits: u32, dropped: u32| {
        (bits + (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped
    };
    sign | match bits >> 23 {
        _ if value.is_nan() => INFINITY | QUIET | (bits >> EXTRA_BITS) as u16 & 0x3ff,
        113.. => rounded(bits - REBIAS, EXTRA_BITS).min(INFINITY.into()) as u16,
        exponent @ 102.. => rounded(bits & 0x7f_ffff | 0x80_0000, 126 - exponent) as u16,
        _ => 0,
    }
}

pub(super) fn to_f32(half: u16) -> f32 {
    let (sign, bits) = (u32::from(half & 0x8000) << 16, half & 0x7fff);
    let magnitude = match bits {
        ..0x400 => (f32::from(bits) * LEAST_SUBNORMAL).to_bits(),
        INFINITY.. => f32::INFINITY.to_bits() | u32::from(bits) << EXTRA_BITS,
        _ => (u32::from(bits) << EXTRA_BITS) + REBIAS,
    };
    f32::from_bits(sign | magnitude)
}

#[cfg(test)]
mod tests {
    use half::f16;

    /// Every binary16, and the binary32s at and beside each point where rounding turns.
    #[test]
    fn conversions_equal_the_half_crates() {
        for bits in 0..=u16::MAX {
            let (ours, theirs) = (super::to_f32(bits), f16::from_bits(bits).to_f32());
            assert!(ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan());
        }
        for bits in (0..=u32::MAX).step_by(1 << 12) {
            for value in [bits.wrapping_sub(1), bits, bits + 1].map(f32::from_bits) {
                assert_eq!(super::from_f32(value), f16::from_f32(value).to_bits(), "{value:e}");
            }
        }
    }
}
