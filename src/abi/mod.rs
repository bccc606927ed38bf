//! Numbers and bit positions that C sees.
//!
//! The stand-alone face has those that are written here. The build script compiles these files too,
//! to write its headers, so they import nothing from the rest of the crate. Inside Mesa the numbers
//! are the tree's own.

#![cfg_attr(
    not(in_mesa),
    allow(dead_code, unused_macros, reason = "the library and the build script each use a part")
)]
#![allow(clippy::disallowed_methods, reason = "`bitflags!` calls `extend`, on its own bits")]

pub mod base_type;
#[cfg(not(in_mesa))]
pub mod bitfields;
pub mod bits;
pub mod c_enum;
#[cfg(not(in_mesa))]
pub mod interface_enums;
#[cfg(not(in_mesa))]
pub mod locations;
#[cfg(not(in_mesa))]
pub mod nir_enums;
#[cfg(not(in_mesa))]
pub mod shader_enums;
#[cfg(not(in_mesa))]
pub mod shader_info;
pub mod type_enums;

/// The enums, structs and bit positions of the Mesa that this goes into. mesa/facts.py reads them.
#[cfg(in_mesa)]
pub mod tree {
    #![allow(non_camel_case_types, non_upper_case_globals, reason = "these are Mesa's names")]
    #![allow(dead_code, reason = "C uses more of a struct or an enum than we do")]

    include!(concat!(env!("OUT_DIR"), "/tree.rs"));
}

#[cfg(not(in_mesa))]
#[allow(unused_imports, reason = "the build script does not use them")]
pub use bitfields::{cmat_bits, field_bits, type_bits};
#[cfg(in_mesa)]
pub use tree::{cmat_bits, field_bits, type_bits};
