//! What a pipeline needs in order to feed a shader: descriptors, push constants and vertex inputs.
//!
//! The numbers are Vulkan's, so that they can go straight into its structs.

mod descriptors;
mod push_constants;
mod vertex_inputs;

pub use crate::abi::interface_enums::DescriptorType;
pub use descriptors::{Descriptor, descriptors};
pub use push_constants::{PushConstantRange, push_constant_ranges};
pub use vertex_inputs::{VertexInput, vertex_inputs};
