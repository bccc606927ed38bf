//! What a pointer in each address format is made of.

use super::{AddressFormat, Constant};
use crate::types::{BaseType, Type, TypeCache, TypeError};

/// Bits in a component, components, and whether NULL is all ones. In the order of the enum.
const FORMATS: [(u32, u32, bool); AddressFormat::C_ENUM.enumerators.len()] = [
    (32, 1, false), // Global32
    (64, 1, false), // Global64
    (32, 2, false), // Global2x32
    (32, 4, false), // Global64Offset32
    (32, 4, false), // BoundedGlobal64
    (32, 2, true),  // IndexOffset32
    (64, 1, true),  // IndexOffset32Packed
    (32, 3, true),  // Vec2IndexOffset32
    (64, 1, false), // Generic62
    (32, 1, true),  // Offset32
    (64, 1, true),  // Offset32As64
    (32, 1, true),  // Logical
];

/// Padded with zeros to NIR's widest vector, which C callers may copy whole.
const NULLS: [[Constant; 16]; FORMATS.len()] = {
    let mut nulls = [[Constant(0); 16]; FORMATS.len()];
    let mut index = 0;
    while index < FORMATS.len() {
        let (bits, mut components, all_ones) = FORMATS[index];
        while all_ones && components > 0 {
            components -= 1;
            nulls[index][components as usize] = Constant(u64::MAX >> (64 - bits));
        }
        index += 1;
    }
    nulls
};

impl AddressFormat {
    /// The width of each of a pointer's components.
    pub const fn bit_size(self) -> u32 {
        FORMATS[self as usize].0
    }

    /// How many components a pointer has.
    pub const fn components(self) -> u32 {
        FORMATS[self as usize].1
    }

    /// The components of the null pointer, followed by zeros.
    pub const fn null(self) -> &'static [Constant; 16] {
        &NULLS[self as usize]
    }

    /// The unsigned scalar or vector that holds a pointer.
    pub fn pointer_type(self, types: &TypeCache) -> Result<Type<'_>, TypeError> {
        let base = if self.bit_size() == 64 { BaseType::Uint64 } else { BaseType::Uint };
        types.vector(base, self.components())
    }
}
