//! The workgroup memory that a compute, task or mesh shader needs.

use crate::OutOfMemory;
use crate::layout::{ExplicitSize, Extent, LayoutRule};
use crate::nir::{Shader, VariableMode};
use crate::types::{BaseType, TypeError};

/// What a shader needs of `maxComputeSharedMemorySize`, or of its task and mesh counterparts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SharedMemory {
    /// The bytes, after specialisation. A size that does not fit is `u32::MAX`.
    pub size: u32,
    /// A specialisation constant can change the size.
    pub is_specialized: bool,
}

/// Measures the `shared` variables that the entry point uses, as Vulkan's "Workgroup" section does.
///
/// Plain variables follow one another in std430 layout, in order of declaration. Blocks share their
/// memory, so only the largest counts, without the padding at its end.
pub fn shared_memory(shader: &Shader) -> Result<SharedMemory, OutOfMemory> {
    let (mut plain, mut largest_block, mut is_specialized) = (Extent::NOTHING, 0, false);
    for variable in shader
        .variables_with(VariableMode::MEM_SHARED)
        .filter(|variable| !variable.usage().is_empty())
    {
        is_specialized |= variable.is_specialized();
        if variable.ty.base() == BaseType::Interface {
            largest_block = variable.ty.measure(ExplicitSize).0.max(largest_block);
            continue;
        }
        plain = plain.then(match variable.ty.layout(LayoutRule::Std430) {
            Ok(layout) => Extent::new(layout.size, layout.alignment),
            Err(TypeError::OutOfMemory) => return Err(OutOfMemory),
            Err(_) => Extent::new(u32::MAX, 1),
        });
    }
    Ok(SharedMemory { size: plain.size.0.saturating_add(largest_block), is_specialized })
}
