//! The C bitfields, as (name, width) tables that Rust packs from and the headers are written from.

use super::host::HOST;

/// Consecutive bitfields, lowest bit first. A width of 0 marks one that the host lacks.
pub type Bitfields = &'static [(&'static str, u32)];

/// The two bytes of `glsl_type` after `sampled_type`.
pub const TYPE_TRAITS: Bitfields = &[
    ("sampler_dimensionality", 4),
    ("sampler_shadow", 1),
    ("sampler_array", 1),
    ("interface_packing", 2),
    ("interface_row_major", 1),
];

/// The byte of `glsl_type` after `cmat_desc`.
pub const TYPE_MARKS: Bitfields = &[("packed", 1), ("has_builtin_name", 1)];

/// The first byte of `glsl_cmat_description`.
pub const CMAT_HEAD: Bitfields = &[("element_type", 5), ("scope", 3)];

/// `glsl_struct_field.flags`.
pub const FIELD_FLAGS: Bitfields = &[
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
];

/// `==`, for constants.
const fn is_same(a: &str, b: &str) -> bool {
    let (a, b, mut index) = (a.as_bytes(), b.as_bytes(), 0);
    while index < a.len() && index < b.len() && a[index] == b[index] {
        index += 1;
    }
    index == a.len() && index == b.len()
}

/// A run of bits in a word.
#[derive(Clone, Copy)]
pub struct Bits {
    pub shift: u32,
    pub width: u32,
}

impl Bits {
    /// Finds `name` in `table`. Used in constants, so a wrong name stops the build.
    pub const fn named(table: Bitfields, name: &str) -> Self {
        let (mut index, mut shift) = (0, 0);
        while !is_same(table[index].0, name) {
            shift += table[index].1;
            index += 1;
        }
        Self { shift, width: table[index].1 }
    }

    /// All the bits of `table`.
    pub const fn all(table: Bitfields) -> Self {
        Self { shift: 0, width: Self::named(table, table[table.len() - 1].0).end() }
    }

    /// The `width` bits above these.
    pub const fn then(self, width: u32) -> Self {
        Self { shift: self.end(), width }
    }

    const fn end(self) -> u32 {
        self.shift + self.width
    }

    pub const fn max(self) -> u32 {
        (1 << self.width) - 1
    }

    pub const fn mask(self) -> u32 {
        self.max() << self.shift
    }

    pub const fn get(self, word: u32) -> u32 {
        (word >> self.shift) & self.max()
    }

    pub const fn pack(self, value: u32) -> u32 {
        (value & self.max()) << self.shift
    }

    pub const fn replace(self, word: u32, value: u32) -> u32 {
        word & !self.mask() | self.pack(value)
    }
}
