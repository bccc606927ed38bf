//! The data that ray-tracing shaders pass to each other, and that a task shader passes to its meshes.

use super::PayloadKind;
use crate::layout::Scalar;
use crate::nir::{Shader, Usage};
use crate::types::Type;

/// A ray payload, callable data, a hit attribute or a task payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payload {
    /// The variable's index among the shader's.
    pub variable: usize,
    /// What the data is passed between.
    pub kind: PayloadKind,
    /// The location by which GLSL's calls name an outgoing payload, if it has one.
    pub location: Option<u32>,
    /// Its bytes in scalar layout, as `maxPipelineRayPayloadSize` and
    /// `maxPipelineRayHitAttributeSize` count them.
    pub size: u32,
    /// What the entry point does with the data.
    pub usage: Usage,
}

/// The shader's payloads and hit attributes, used or not, in order of declaration.
pub fn payloads<'s>(shader: &'s Shader) -> impl Iterator<Item = Payload> + Clone + 's {
    shader.variables.iter().enumerate().filter_map(|(index, variable)| {
        Some(Payload {
            variable: index,
            kind: variable.origin.payload?,
            location: variable
                .data
                .location
                .try_into()
                .ok()
                .filter(|_| variable.data.explicit_location),
            size: payload_size(variable.ty),
            usage: variable.usage(),
        })
    })
}

/// Vulkan, `VkRayTracingPipelineInterfaceCreateInfoKHR`: a payload is aligned as its widest member.
pub(crate) fn payload_size(ty: Type) -> u32 {
    ty.measure(Scalar).stride().0
}
