//! Numbers and bit positions that C sees. The build script compiles these files too, to write the
//! headers and the checks against Mesa's, so they import nothing from the rest of the crate.

#![allow(dead_code, unused_macros, reason = "the library and the build script each use a part")]
#![allow(clippy::disallowed_methods, reason = "`bitflags!` calls `extend`, on its own bits")]

pub mod base_type;
pub mod bitfields;
pub mod c_enum;
pub mod host;
pub mod interface_enums;
pub mod locations;
pub mod nir_enums;
pub mod shader_enums;
pub mod shader_info;
pub mod type_enums;
