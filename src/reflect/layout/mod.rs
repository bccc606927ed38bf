//! One pipeline layout for any set of stages: descriptor sets, push-constant ranges, vertex
//! attributes and specialisation constants. The numbers are Vulkan's.
//!
//! ```
//! # #[cfg(feature = "spirv")] {
//! use nirlayout::reflect::interface::DescriptorType;
//! use nirlayout::reflect::layout::{LayoutOptions, pipeline_layout};
//! use nirlayout::spirv::{Options, read_interface};
//!
//! let types = nirlayout::types::TypeCache::new();
//! let module = std::fs::read("tests/shaders/cases/combined.frag.hlsl.spv")?;
//! let fragment = read_interface(&types, &module, &Options::default())?;
//!
//! let layout = pipeline_layout(&[&fragment], &LayoutOptions::default())?;
//! assert!(layout.is_valid());
//! assert_eq!(layout.sets[0][0].ty, DescriptorType::CombinedImageSampler);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aliases;
mod attributes;
mod bindings;
#[cfg(feature = "spirv")]
mod constants;
mod declarations;
mod merger;
#[cfg(feature = "spirv")]
mod pipeline;
mod push_constants;
mod views;

pub use attributes::VertexAttribute;
pub use bindings::{Binding, binding_conflicts};
pub use merger::{LayoutOptions, ResourceRule};
#[cfg(feature = "spirv")]
pub use pipeline::{PipelineLayout, layout_of_shaders, pipeline_layout};
pub use push_constants::StageRange;
pub use views::image_view_type;
#[cfg(feature = "spirv")]
pub use {
    bindings::interface_conflicts,
    constants::{MapEntry, MergedConstant, StageConstants},
};

pub(super) use declarations::are_declared_alike;
pub(super) use merger::Merger;
#[cfg(feature = "spirv")]
pub(super) use merger::require_all;
#[cfg(standalone)]
pub(crate) use merger::stage_flag;
