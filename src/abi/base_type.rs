//! Base types, and what follows from the base type alone.

use super::c_enum::c_enum;

c_enum! {
    /// What kind of thing a type is, or what its components are.
    pub enum BaseType: u8 as "enum glsl_base_type" {
        Uint as GLSL_TYPE_UINT,
        Int as GLSL_TYPE_INT,
        Float as GLSL_TYPE_FLOAT,
        Float16 as GLSL_TYPE_FLOAT16,
        BFloat16 as GLSL_TYPE_BFLOAT16,
        FloatE4m3fn as GLSL_TYPE_FLOAT_E4M3FN,
        FloatE5m2 as GLSL_TYPE_FLOAT_E5M2,
        Double as GLSL_TYPE_DOUBLE,
        Uint8 as GLSL_TYPE_UINT8,
        Int8 as GLSL_TYPE_INT8,
        Uint16 as GLSL_TYPE_UINT16,
        Int16 as GLSL_TYPE_INT16,
        Uint64 as GLSL_TYPE_UINT64,
        Int64 as GLSL_TYPE_INT64,
        Bool as GLSL_TYPE_BOOL,
        CooperativeMatrix as GLSL_TYPE_COOPERATIVE_MATRIX,
        Sampler as GLSL_TYPE_SAMPLER,
        Texture as GLSL_TYPE_TEXTURE,
        Image as GLSL_TYPE_IMAGE,
        AtomicUint as GLSL_TYPE_ATOMIC_UINT,
        Struct as GLSL_TYPE_STRUCT,
        Interface as GLSL_TYPE_INTERFACE,
        Array as GLSL_TYPE_ARRAY,
        Void as GLSL_TYPE_VOID,
        Subroutine as GLSL_TYPE_SUBROUTINE,
        Error as GLSL_TYPE_ERROR,
        Function as GLSL_TYPE_FUNCTION,
    }
}

use BaseType::*;

#[cfg(in_mesa)]
const YUV_STANDARD: u32 = super::tree::GLSL_TYPE_YUV_CSC_STANDARD_EXT;
#[cfg(not(in_mesa))]
const YUV_STANDARD: u32 = u32::MAX;

/// The integer types as (unsigned, signed) pairs.
const INTEGERS: [(BaseType, BaseType); 4] =
    [(Uint8, Int8), (Uint16, Int16), (Uint, Int), (Uint64, Int64)];

impl BaseType {
    /// The width of one component as NIR sees it: 1 for a Boolean, 0 if it has no components.
    #[inline]
    pub const fn bit_size(self) -> u32 {
        match self {
            Bool => 1,
            Uint8 | Int8 | FloatE4m3fn | FloatE5m2 => 8,
            Uint16 | Int16 | Float16 | BFloat16 => 16,
            Uint | Int | Float | Subroutine | CooperativeMatrix => 32,
            Uint64 | Int64 | Double | Sampler | Texture | Image => 64,
            _ if self.is_yuv_standard() => 32,
            _ => 0,
        }
    }

    /// The bytes that one component takes in memory, where a Boolean takes four.
    #[inline]
    pub const fn byte_size(self) -> u32 {
        // Without a table, each caller gets an indirect jump, which doubles the time of a small query.
        const BYTES: [u8; BaseType::END] = {
            let (mut table, mut raw) = ([0; BaseType::END], 0);
            while raw < BaseType::END {
                table[raw] = match BaseType::from_raw(raw as u32) {
                    Some(Bool) => 4,
                    Some(base) => base.bit_size() as u8 / 8,
                    None => 0,
                };
                raw += 1;
            }
            table
        };
        BYTES[self as usize] as u32
    }

    /// Whether its components, or its handles, are 64 bits wide.
    #[inline]
    pub const fn is_64bit(self) -> bool {
        self.byte_size() == 8
    }

    pub(crate) const fn is_32bit(self) -> bool {
        matches!(self, Uint | Int | Float)
    }

    pub(crate) const fn is_small_float(self) -> bool {
        matches!(self, BFloat16 | FloatE4m3fn | FloatE5m2)
    }

    /// Whether it is a floating-point type of any width.
    pub const fn is_float(self) -> bool {
        self.has_matrices() || self.is_small_float()
    }

    pub(crate) const fn has_matrices(self) -> bool {
        matches!(self, Float | Float16 | Double)
    }

    /// Whether there are scalars and vectors of it: the numbers and `bool`.
    #[inline]
    pub const fn has_vectors(self) -> bool {
        self as u8 <= Bool as u8
    }

    /// Whether it is that of `yuvCscStandardEXT`, a scalar with no vectors that Mesa has after 26.1.
    pub(crate) const fn is_yuv_standard(self) -> bool {
        YUV_STANDARD == self as u32
    }

    /// Whether its types are found by their rows and columns.
    pub(crate) const fn is_numeric(self) -> bool {
        self.has_vectors() || self.is_yuv_standard()
    }

    /// Whether its types sit in registers: numbers, `bool`, handles and cooperative matrices.
    #[inline]
    pub(crate) const fn is_value(self) -> bool {
        self as u8 <= Image as u8
    }

    /// Whether it is a sampler, a texture or an image.
    #[inline]
    pub const fn is_handle(self) -> bool {
        matches!(self, Sampler | Texture | Image)
    }

    /// Mesa counts Booleans and handles as integers.
    pub(crate) const fn is_integer(self) -> bool {
        self.is_handle() || self.has_vectors() && !self.is_float()
    }

    /// The signed or unsigned integer of the same width. Other types stay as they are.
    pub fn with_sign(self, signed: bool) -> Self {
        let pair = INTEGERS.iter().find(|pair| self == pair.0 || self == pair.1);
        pair.map_or(self, |pair| if signed { pair.1 } else { pair.0 })
    }

    /// The integer type of that width.
    #[cfg(not(in_mesa))]
    pub fn integer(bit_size: u32, signed: bool) -> Option<Self> {
        let pair = INTEGERS.iter().find(|pair| pair.0.bit_size() == bit_size)?;
        Some(pair.0.with_sign(signed))
    }

    /// The IEEE floating-point type of that width.
    #[cfg(not(in_mesa))]
    pub fn float(bit_size: u32) -> Option<Self> {
        [Float16, Float, Double].into_iter().find(|base| base.bit_size() == bit_size)
    }
}
