//! The image views that a layout's descriptors take.

use crate::types::{BaseType, SamplerDim, Type};

/// The `VkImageViewType` that an image needs (Vulkan, "Compatibility Between SPIR-V Image Dimensions
/// and Vulkan ImageView Types"). Anything else has none, such as a sampler or a texel buffer.
pub fn image_view_type(ty: Type) -> Option<u32> {
    use SamplerDim::*;
    let handle = ty.handle().filter(|handle| handle.sampled != BaseType::Void)?;
    let [single, layered] = match handle.dim {
        D1 => [0, 4],
        D3 => [2, 2],
        Cube => [3, 6],
        Buffer => return None,
        _ => [1, 5],
    };
    Some(if handle.arrayed { layered } else { single })
}
