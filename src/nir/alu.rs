//! ALU types, and how they correspond to GLSL's base types.

use super::AluType;
use crate::types::BaseType;

/// NIR keeps the small floats in integers, so those come after the integers that they share with.
const PAIRS: [(BaseType, AluType); 15] = [
    (BaseType::Bool, AluType::Bool1),
    (BaseType::Int8, AluType::Int8),
    (BaseType::Int16, AluType::Int16),
    (BaseType::Int, AluType::Int32),
    (BaseType::Int64, AluType::Int64),
    (BaseType::Uint8, AluType::Uint8),
    (BaseType::Uint16, AluType::Uint16),
    (BaseType::Uint, AluType::Uint32),
    (BaseType::Uint64, AluType::Uint64),
    (BaseType::Float16, AluType::Float16),
    (BaseType::Float, AluType::Float32),
    (BaseType::Double, AluType::Float64),
    (BaseType::BFloat16, AluType::Uint16),
    (BaseType::FloatE4m3fn, AluType::Uint8),
    (BaseType::FloatE5m2, AluType::Uint8),
];

impl AluType {
    /// The operand type of a component of `base`, or `Invalid` if it has no components.
    pub fn of(base: BaseType) -> Self {
        PAIRS.iter().find(|pair| pair.0 == base).map_or(Self::Invalid, |pair| pair.1)
    }

    /// The GLSL base type of the same kind and width.
    pub fn base_type(self) -> Option<BaseType> {
        PAIRS.iter().find(|pair| pair.1 == self).map(|pair| pair.0)
    }

    /// The width in bits, or 0 for an unsized type such as `Float`.
    pub const fn bit_size(self) -> u32 {
        (self as u8 & Self::WIDTH_MASK) as u32
    }
}
