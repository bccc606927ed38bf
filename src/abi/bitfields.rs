//! The C bitfields, as (name, width) tables that Rust packs from and the headers are written from.

use super::host::HOST;

/// Consecutive C bitfields, which Rust keeps in one integer.
#[derive(Clone, Copy)]
pub struct Bitfields {
    /// The bits in that integer.
    pub unit: u32,
    /// Names and widths, in C's order. A width of 0 marks a field that the host lacks.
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
        ("pixel_local_storage", 2 * HOST.tile_members as u32),
        ("memory_read_only", 1),
        ("memory_write_only", 1),
        ("memory_coherent", 1),
        ("memory_volatile", 1),
        ("memory_restrict", 1),
        ("explicit_xfb_buffer", 1),
        ("implicit_sized_array", 1),
        ("per_primitive", HOST.mesh_members as u32),
    ],
};

/// `==`, for constants.
pub const fn is_same(a: &str, b: &str) -> bool {
    let (a, b, mut index) = (a.as_bytes(), b.as_bytes(), 0);
    while index < a.len() && index < b.len() && a[index] == b[index] {
        index += 1;
    }
    index == a.len() && index == b.len()
}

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

    /// Finds `name` in `table`. Used in constants, so a wrong name stops the build.
    pub const fn named(table: Bitfields, name: &str) -> Self {
        let (mut index, mut bits) = (0, Self::first(table.unit, table.fields[0].1));
        while !is_same(table.fields[index].0, name) {
            index += 1;
            bits = bits.then(table.fields[index].1);
        }
        bits
    }

    /// All the bitfields of `table`, as one.
    pub const fn all(table: Bitfields) -> Self {
        let Self { shift, width } = Self::named(table, table.fields[table.fields.len() - 1].0);
        Self::first(table.unit, if FILLS_FROM_TOP { table.unit - shift } else { shift + width })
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

    pub const fn replace(self, word: u32, value: u32) -> u32 {
        word & !self.mask() | self.pack(value)
    }
}
