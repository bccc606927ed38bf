//! What a pipeline needs in order to feed a shader: descriptors, push constants and vertex inputs.
//!
//! The numbers are Vulkan's, so that they can go straight into its structs.

mod descriptors;
mod generated;
mod images;
mod payloads;
#[cfg(feature = "spirv")]
mod properties;
mod push_constants;
mod shared_memory;
mod uniforms;
mod varyings;
mod vertex_inputs;

pub use crate::abi::interface_enums::{DescriptorType, PayloadKind};
pub use descriptors::{Descriptor, descriptors};
pub use images::{Image, images, qualifier_names};
pub use payloads::{Payload, payloads};
#[cfg(feature = "spirv")]
pub use properties::{Cell, Property, Resource, ResourceKind, Value, resources};
pub use push_constants::{PushConstantRange, push_constant_ranges};
#[cfg(feature = "spirv")]
pub use shared_memory::known_shared_memory;
pub use shared_memory::{SharedMemory, shared_memory};
pub use uniforms::{AtomicCounter, PlainUniform, atomic_counters, plain_uniforms};
pub use varyings::{Varying, varyings};
pub use vertex_inputs::{VertexInput, vertex_inputs};

pub(crate) use payloads::payload_size;
#[cfg(feature = "spirv")]
pub(crate) use properties::{shape_of, use_name};
#[cfg(feature = "spirv")]
pub(crate) use push_constants::try_push_constant_ranges;
pub(crate) use vertex_inputs::{attribute_shape, vertex_format};

pub(super) use descriptors::lacks_binding;
