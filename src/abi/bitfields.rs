//! The stand-alone face's bitfields, as (name, width) tables that its headers are written from.
//!
//! Inside Mesa, `abi::tree` has the same three modules of positions, read from the tree's headers.

use super::bits::Bits;

/// Consecutive C bitfields, which Rust keeps in one integer.
#[derive(Clone, Copy)]
pub struct Bitfields {
    /// The bits in that integer.
    pub unit: u32,
    /// Names and widths, in C's order.
    pub fields: &'static [(&'static str, u32)],
}

/// The integer that holds [`TYPE_MARKS`]. Under Microsoft's rules, which are also MinGW's, a field of
/// another type cannot share an `unsigned` with bitfields.
#[cfg(windows)]
pub type TypeMarks = u32;
#[cfg(not(windows))]
pub type TypeMarks = u8;

/// The two bytes of `glsl_type` after `sampled_type`.
pub const TYPE_TRAITS: Bitfields = Bitfields {
    unit: 16,
    fields: &[
        ("sampler_dimensionality", 4),
        ("sampler_shadow", 1),
        ("sampler_array", 1),
        ("interface_packing", 2),
        ("interface_row_major", 1),
    ],
};

/// The flags of `glsl_type` after `cmat_desc`.
pub const TYPE_MARKS: Bitfields =
    Bitfields { unit: TypeMarks::BITS, fields: &[("packed", 1), ("has_builtin_name", 1)] };

/// The first byte of `glsl_cmat_description`.
pub const CMAT_HEAD: Bitfields =
    Bitfields { unit: 8, fields: &[("element_type", 5), ("scope", 3)] };

/// `glsl_struct_field.flags`.
pub const FIELD_FLAGS: Bitfields = Bitfields {
    unit: 32,
    fields: &[
        ("interpolation", 3),
        ("centroid", 1),
        ("sample", 1),
        ("matrix_layout", 2),
        ("patch", 1),
        ("precision", 2),
        ("memory_read_only", 1),
        ("memory_write_only", 1),
        ("memory_coherent", 1),
        ("memory_volatile", 1),
        ("memory_restrict", 1),
        ("explicit_xfb_buffer", 1),
        ("implicit_sized_array", 1),
    ],
};

/// The flags of `glsl_type`, in one word: its traits, and above them its marks.
pub mod type_bits {
    use super::{Bits, TYPE_MARKS, TYPE_TRAITS};

    const fn mark(name: &str) -> Bits {
        let Bits { shift, width } = Bits::named(TYPE_MARKS, name);
        Bits { shift: TYPE_TRAITS.unit + shift, width }
    }

    pub const SAMPLER_DIMENSIONALITY: Bits = Bits::named(TYPE_TRAITS, "sampler_dimensionality");
    pub const SAMPLER_SHADOW: Bits = Bits::named(TYPE_TRAITS, "sampler_shadow");
    pub const SAMPLER_ARRAY: Bits = Bits::named(TYPE_TRAITS, "sampler_array");
    pub const INTERFACE_PACKING: Bits = Bits::named(TYPE_TRAITS, "interface_packing");
    pub const INTERFACE_ROW_MAJOR: Bits = Bits::named(TYPE_TRAITS, "interface_row_major");
    pub const PACKED: Bits = mark("packed");
    pub const HAS_BUILTIN_NAME: Bits = mark("has_builtin_name");
}

/// The flags of `glsl_struct_field`.
pub mod field_bits {
    use super::{Bits, FIELD_FLAGS};

    pub const INTERPOLATION: Bits = Bits::named(FIELD_FLAGS, "interpolation");
    pub const CENTROID: Bits = Bits::named(FIELD_FLAGS, "centroid");
    pub const SAMPLE: Bits = Bits::named(FIELD_FLAGS, "sample");
    pub const MATRIX_LAYOUT: Bits = Bits::named(FIELD_FLAGS, "matrix_layout");
    pub const PATCH: Bits = Bits::named(FIELD_FLAGS, "patch");
    pub const PRECISION: Bits = Bits::named(FIELD_FLAGS, "precision");
    pub const MEMORY_READ_ONLY: Bits = Bits::named(FIELD_FLAGS, "memory_read_only");
    pub const MEMORY_WRITE_ONLY: Bits = Bits::named(FIELD_FLAGS, "memory_write_only");
    pub const MEMORY_COHERENT: Bits = Bits::named(FIELD_FLAGS, "memory_coherent");
    pub const MEMORY_VOLATILE: Bits = Bits::named(FIELD_FLAGS, "memory_volatile");
    pub const MEMORY_RESTRICT: Bits = Bits::named(FIELD_FLAGS, "memory_restrict");
    pub const EXPLICIT_XFB_BUFFER: Bits = Bits::named(FIELD_FLAGS, "explicit_xfb_buffer");
    /// Mesa 25.2 lacks it.
    pub const PER_PRIMITIVE: Bits = Bits::of(0);
}

/// The fields of `glsl_cmat_description`, whose bytes start a 64-bit word.
pub mod cmat_bits {
    use super::{Bits, CMAT_HEAD};

    const fn in_byte(index: usize, mask: u32) -> Bits {
        let mut bytes = [0; 8];
        bytes[index] = mask as u8;
        Bits::of(u64::from_ne_bytes(bytes))
    }

    pub const SIZE: usize = 4;
    pub const ELEMENT_TYPE: Bits = in_byte(0, Bits::named(CMAT_HEAD, "element_type").mask());
    pub const SCOPE: Bits = in_byte(0, Bits::named(CMAT_HEAD, "scope").mask());
    pub const ROWS: Bits = in_byte(1, !0);
    pub const COLS: Bits = in_byte(2, !0);
    pub const USE: Bits = in_byte(3, !0);
}

/// `==`, for constants.
pub const fn is_same(a: &str, b: &str) -> bool {
    let (a, b, mut index) = (a.as_bytes(), b.as_bytes(), 0);
    while index < a.len() && index < b.len() && a[index] == b[index] {
        index += 1;
    }
    index == a.len() && index == b.len()
}

impl Bits {
    /// Finds `name` in `table`. Used in constants, so a wrong name stops the build.
    pub const fn named(table: Bitfields, name: &str) -> Self {
        let (mut index, mut bits) = (0, Self::first(table.unit, table.fields[0].1));
        while !is_same(table.fields[index].0, name) {
            index += 1;
            bits = bits.then(table.fields[index].1);
        }
        bits
    }

    pub const fn replace(self, word: u32, value: u32) -> u32 {
        word & !self.mask() | self.pack(value)
    }
}
