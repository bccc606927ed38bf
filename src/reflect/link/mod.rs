//! Whether a pipeline's stages fit together, and driver locations that two stages can share.
//!
//! ```
//! use nirlayout::nir::{Shader, Stage, VariableMode, varying_slot};
//! use nirlayout::reflect::link::{self, LinkOptions, LinkRule};
//! use nirlayout::types::{BaseType, TypeCache};
//!
//! let types = TypeCache::new();
//! let (mut vertex, mut fragment) = (Shader::new(Stage::Vertex), Shader::new(Stage::Fragment));
//! let (vec2, ivec2) = (types.vector(BaseType::Float, 2)?, types.vector(BaseType::Int, 2)?);
//! vertex.declare(VariableMode::SHADER_OUT, vec2, c"uv").data.location = varying_slot::VAR0;
//! fragment.declare(VariableMode::SHADER_IN, ivec2, c"texel").data.location = varying_slot::VAR0;
//!
//! let interface = link::match_stages(&vertex, &fragment, &LinkOptions::default())?;
//! assert!(!interface.matches());
//! assert_eq!(interface.diagnostics[0].rule, LinkRule::ComponentType);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builtins;
mod compare;
mod diagnostic;
mod error;
mod locations;
mod matching;
mod modes;
mod payload;
mod pipeline;
mod rays;
mod stages;

pub use crate::nir::Severity;
pub use diagnostic::LinkRule;
pub use error::LinkError;
pub use locations::{LinkedSlots, assign_locations};
pub use matching::{Connection, LinkOptions, StageInterface, match_stages};
#[cfg(feature = "spirv")]
pub use pipeline::link_interfaces;
pub use pipeline::{Pipeline, link_pipeline};

pub(super) use stages::is_ray_stage;
#[cfg(standalone)]
pub(crate) use {locations::plan_locations, matching::match_interface, pipeline::link_shaders};
