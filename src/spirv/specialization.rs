//! Specialisation constants, and the values that a caller gives them.

use alloc::ffi::CString;
use core::fmt::{self, Display};
use core::str::FromStr;

use super::Error;
use crate::nir::Constant;
use crate::types::BaseType;

/// A value for a specialisation constant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SpecValue {
    /// The constant's bits, as `VkSpecializationInfo` holds them. Those past its width are ignored.
    Bits(u64),
    /// A whole number, which must fit the constant's type. A Boolean takes 0 or 1.
    Integer(i128),
    /// A number for a floating-point constant, which must be within the range of its type.
    Float(f64),
    /// A value for a Boolean constant.
    Bool(bool),
}

impl SpecValue {
    /// The value as a constant of `base`, if it fits.
    fn bits(self, base: BaseType) -> Option<Constant> {
        let width = base.bit_size();
        let is_ieee = BaseType::float(width) == Some(base);
        match self {
            // A `VkBool32` may be followed by anything.
            Self::Bits(bits) if width == 1 => Constant::from_bits(bits & 0xffff_ffff, width),
            Self::Bits(bits) => Constant::from_bits(bits, width),
            Self::Bool(value) => (base == BaseType::Bool).then_some(Constant(value.into())),
            Self::Float(value) => Constant::from_float(value, width).filter(|bits| {
                is_ieee && bits.as_float(width).map(f64::is_finite) == Some(value.is_finite())
            }),
            // The C runtime of a 32-bit machine cannot convert from 128 bits.
            Self::Integer(value) if base.is_float() => {
                let magnitude = u64::try_from(value.unsigned_abs()).ok()? as f64;
                Self::Float(if value < 0 { -magnitude } else { magnitude }).bits(base)
            }
            Self::Integer(value) => Constant::from_bits(value as u64, width)
                .filter(|&bits| Self::of(bits, base) == self || width == 1 && value >> 1 == 0),
        }
    }

    /// What `bits` mean in a constant of `base`.
    pub fn of(bits: Constant, base: BaseType) -> Self {
        let width = base.bit_size();
        let typed = match base {
            BaseType::Bool => Some(Self::Bool(bits.0 != 0)),
            _ if BaseType::float(width) == Some(base) => bits.as_float(width).map(Self::Float),
            _ if base.is_float() => None,
            _ if BaseType::integer(width, true) == Some(base) => {
                bits.as_int(width).map(|value| Self::Integer(value.into()))
            }
            _ => Some(Self::Integer(bits.0.into())),
        };
        typed.unwrap_or(Self::Bits(bits.0))
    }
}

/// Reads `true`, `false`, a whole number, a decimal fraction, or bits after `0x`.
impl FromStr for SpecValue {
    type Err = core::num::ParseFloatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bits = text.strip_prefix("0x").and_then(|hex| u64::from_str_radix(hex, 16).ok());
        let exact = (bits.map(Self::Bits))
            .or(text.parse().ok().map(Self::Bool))
            .or(text.parse().ok().map(Self::Integer));
        exact.map_or_else(|| text.parse().map(Self::Float), Ok)
    }
}

impl Display for SpecValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bits(bits) => write!(f, "{bits:#x}"),
            Self::Integer(value) => value.fmt(f),
            // The shortest digits that give a `float` back, where that is all there is.
            Self::Float(value) if f64::from(value as f32) == value => {
                write!(f, "{:?}", value as f32)
            }
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Bool(value) => value.fmt(f),
        }
    }
}

/// A value for the specialisation constant with an id.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Specialization {
    /// The constant's `constant_id`.
    pub id: u32,
    /// What the constant is to be.
    pub value: SpecValue,
}

impl Specialization {
    /// Gives the constant with `id` a value.
    pub const fn new(id: u32, value: SpecValue) -> Self {
        Self { id, value }
    }

    /// The value that a `VkSpecializationMapEntry` picks from `data`, which is `pData`. `None` if
    /// the entry reaches past the data, or its size is not 1, 2, 4 or 8.
    pub fn from_map_entry(id: u32, offset: usize, size: usize, data: &[u8]) -> Option<Self> {
        let given = data.get(offset..)?.get(..size).filter(|_| matches!(size, 1 | 2 | 4 | 8))?;
        let mut bytes = [0; 8];
        bytes[..size].copy_from_slice(given);
        // The data is the caller's own numbers, in the machine's byte order.
        if cfg!(target_endian = "big") {
            bytes[..size].reverse();
        }
        Some(Self::new(id, SpecValue::Bits(u64::from_le_bytes(bytes))))
    }

    pub(super) fn bits(&self, base: BaseType) -> Result<Constant, Error> {
        self.value.bits(base).ok_or(Error::Specialization { id: self.id })
    }
}

/// How a length follows from specialisation constants, in a form that two modules can compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Formula {
    lowest_id: u32,
    /// A hash of the operations and operands, or 0 for the constant by itself.
    digest: u32,
}

impl Formula {
    /// The id of the constant, if the length is one constant and nothing else.
    pub fn constant(self) -> Option<u32> {
        (self.digest == 0).then_some(self.lowest_id)
    }

    pub(crate) fn of_constant(id: u32) -> Self {
        Self { lowest_id: id, digest: 0 }
    }

    /// Takes in an operation or an operand that no constant changes.
    pub(crate) fn with_word(self, word: u32) -> Self {
        let mixed = (self.digest.wrapping_add(1) ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15);
        Self { digest: mixed.max(1), ..self }
    }

    pub(crate) fn with(self, next: Self) -> Self {
        let words = [self.lowest_id, next.lowest_id, next.digest];
        let lowest_id = self.lowest_id.min(next.lowest_id);
        words.into_iter().fold(Self { lowest_id, ..self }, Self::with_word)
    }

    pub(crate) fn join(all: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        all.into_iter().flatten().reduce(Self::with)
    }
}

impl Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { lowest_id, digest: 0 } => write!(f, "constant {lowest_id}"),
            Self { lowest_id, digest } => write!(f, "formula {digest:08x} of constant {lowest_id}"),
        }
    }
}

/// A constant that a pipeline can set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpecConstant {
    /// The constant's `constant_id`.
    pub id: u32,
    /// The constant's name, unless that was stripped.
    pub name: Option<CString>,
    /// The constant's type, which is a scalar.
    pub base: BaseType,
    /// The bits that the module gives the constant.
    pub default_bits: Constant,
    /// The bits that the constant had in this reading.
    pub bits: Constant,
}

impl SpecConstant {
    /// The value that the module gives the constant.
    pub fn default_value(&self) -> SpecValue {
        SpecValue::of(self.default_bits, self.base)
    }

    /// The value that the constant had in this reading.
    pub fn value(&self) -> SpecValue {
        SpecValue::of(self.bits, self.base)
    }

    /// The bytes that the constant takes in a `VkSpecializationInfo`. A Boolean takes 4.
    pub fn size(&self) -> u32 {
        self.base.byte_size()
    }
}
