//! Captures that an application asks for in a list, as OpenGL and Direct3D have it.
//!
//! ```
//! use nirlayout::nir::{Shader, Stage, VariableMode, varying_slot};
//! use nirlayout::reflect::capture_list::{self, BufferMode};
//! use nirlayout::types::{BaseType, TypeCache};
//! use nirlayout::xfb::Limits;
//!
//! let types = TypeCache::new();
//! let mut shader = Shader::new(Stage::Vertex);
//! let trail = types.vector(BaseType::Float, 3)?.array(4)?;
//! shader.declare(VariableMode::SHADER_OUT, trail, c"trail").data.location = varying_slot::VAR0;
//!
//! let names = ["trail[3]", "gl_SkipComponents1", "trail[0]"];
//! let list = capture_list::opengl(&shader, &names, BufferMode::Interleaved, &Limits::default())?;
//! let offsets: Vec<u16> = list.info.outputs().iter().map(|output| output.offset).collect();
//! assert_eq!((offsets, list.strides[0]), (vec![0, 16], 28));
//! list.apply(&mut shader);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod builtins;
mod direct3d;
mod distances;
mod error;
mod list;
mod names;
mod opengl;
mod packing;
mod semantics;

pub use direct3d::{StreamOutputEntry, direct3d, direct3d_with_packing};
pub use error::{ListError, ListRule};
pub use list::{CaptureList, ListedVarying};
pub use opengl::{BufferMode, opengl};
pub use packing::Packing;

#[cfg(standalone)]
pub(crate) use {direct3d::resolve_entries, opengl::resolve_names};
