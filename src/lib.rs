//! Mesa's GLSL type system, NIR's basic definitions and its transform-feedback gather.
//!
//! [`types`] builds types and lays them out, [`nir`] declares a shader's variables, [`xfb`]
//! gathers and validates its captures, and `spirv` reads a shader from a module.
//!
//! ```
//! use nirlayout::nir::{Shader, Stage, VariableMode, varying_slot};
//! use nirlayout::types::{BaseType, TypeCache};
//!
//! let types = TypeCache::new();
//! let mut shader = Shader::new(Stage::Vertex);
//! let normal = types.vector(BaseType::Double, 3)?;
//! let data = &mut shader.declare(VariableMode::SHADER_OUT, normal, c"normal").data;
//! data.location = varying_slot::VAR0;
//! data.capture(0, 8, 32);
//!
//! let info = nirlayout::xfb::gather(&shader)?.expect("the shader captures");
//! let offsets: Vec<u16> = info.outputs().iter().map(|output| output.offset).collect();
//! assert_eq!(offsets, [8, 24]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! All are on by default. Without `c-api` the crate defines no C symbol, so it links beside Mesa.
//!
//! | Feature | Adds |
//! |---|---|
//! | `c-api` | the C symbols |
//! | `headers` | those, and their headers in the build's output folder |
//! | `spirv` | the SPIR-V reader |
//! | `cli` | the `nirlayout` command |

#![no_std]
#![deny(unsafe_code, unsafe_op_in_unsafe_fn)]
// A failed allocation must not abort a driver: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)
)]
// Some of the core serves only the stand-alone face, or only the reader.
#![cfg_attr(not(any(in_mesa, all(standalone, feature = "spirv"))), allow(dead_code))]

extern crate alloc;
// Only for its lock. The C library, which meson builds, has none of it.
#[cfg(not(c_library))]
#[cfg_attr(test, macro_use)]
extern crate std;

#[forbid(unsafe_code)]
mod abi;
#[cfg(any(standalone, in_mesa))]
#[allow(unsafe_code)]
mod capi;
#[forbid(unsafe_code)]
mod layout;
#[cfg(not(in_mesa))]
#[forbid(unsafe_code)]
pub mod nir;
#[cfg(not(in_mesa))]
#[forbid(unsafe_code)]
pub mod reflect;
#[cfg(not(in_mesa))]
#[forbid(unsafe_code)]
mod serialize;
#[cfg(feature = "spirv")]
#[forbid(unsafe_code)]
pub mod spirv;
#[cfg(not(in_mesa))]
pub mod types;
#[allow(unsafe_code)]
mod util;
#[cfg(not(in_mesa))]
#[forbid(unsafe_code)]
pub mod xfb;

// Mesa reaches only the C functions. With nothing public, the compiler names whatever they do not use.
#[cfg(in_mesa)]
mod types;
#[cfg(in_mesa)]
#[forbid(unsafe_code)]
mod xfb;

#[cfg(not(in_mesa))]
pub use util::{Brief, Budget, Escaped, OutOfMemory, OverBudget, Shortened};
#[cfg(in_mesa)]
use util::{Escaped, OutOfMemory};
