//! The bindings of a descriptor-set layout.

use super::DescriptorType;
use crate::abi::interface_enums::Environment;
use crate::nir::{Access, Shader, SpecialResource, Usage, VariableMode, VariableRef};
use crate::types::{BaseType, SamplerDim};

/// What one variable needs of a descriptor set. Variables that alias share a set and binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Descriptor {
    /// The variable's index among the shader's.
    pub variable: usize,
    /// The descriptor set.
    pub set: u32,
    /// The binding in that set.
    pub binding: u32,
    /// How many descriptors the binding holds. `None` for a runtime array: the layout decides.
    pub count: Option<u32>,
    /// The kind of descriptor. A layout may use the dynamic form of a buffer instead.
    pub ty: DescriptorType,
    /// What the entry point does with the resource.
    pub usage: Usage,
    /// The index of an input attachment.
    pub input_attachment: Option<u32>,
    /// The letter of the register that such a resource has in HLSL: `b` for a constant buffer, `t` for
    /// what is only read, `u` for unordered access, and `s` for a sampler.
    pub hlsl_register: char,
}

/// The shader's resources that have a binding, used or not, in order of declaration.
pub fn descriptors<'s>(shader: &'s Shader) -> impl Iterator<Item = Descriptor> + Clone + 's {
    let variables = shader.variables.iter().enumerate();
    variables.filter_map(|(index, variable)| Descriptor::of(index, variable.view()))
}

impl Descriptor {
    pub(crate) fn of(index: usize, variable: VariableRef) -> Option<Self> {
        let ((set, binding), ty) = (variable.data.set_and_binding()?, descriptor_type(variable)?);
        let count = if variable.ty.is_array() { variable.ty.array_elements().0 } else { 1 };
        let attachment = Some(variable.data.index).filter(|&index| index != u32::MAX);
        Some(Self {
            variable: index,
            set,
            binding,
            count: Some(count).filter(|&count| count != 0),
            ty,
            usage: variable.origin.usage,
            input_attachment: attachment.filter(|_| ty == DescriptorType::InputAttachment),
            hlsl_register: hlsl_register(ty, variable.data.access),
        })
    }
}

fn hlsl_register(ty: DescriptorType, access: Access) -> char {
    use DescriptorType::*;
    match ty {
        UniformBuffer => 'b',
        Sampler => 's',
        StorageImage | StorageTexelBuffer => 'u',
        StorageBuffer | Tensor if !access.contains(Access::NON_WRITEABLE) => 'u',
        _ => 't',
    }
}

/// Whether a variable of a module for Vulkan needs a descriptor, and does not say at which binding.
pub(crate) fn lacks_binding(variable: VariableRef) -> bool {
    use VariableMode as Mode;
    variable.origin.environment == Environment::Vulkan
        && variable
            .data
            .mode
            .intersects(Mode::UNIFORM | Mode::IMAGE | Mode::MEM_UBO | Mode::MEM_SSBO)
        && !variable.data.explicit_binding
        && descriptor_type(variable).is_some()
}

/// Vulkan's "Shader Resource and Descriptor Type Correspondence". OpenGL's atomic counters and
/// plain uniforms have none.
fn descriptor_type(variable: VariableRef) -> Option<DescriptorType> {
    use DescriptorType::*;
    match (variable.origin.special, variable.data.mode) {
        (Some(SpecialResource::AccelerationStructure), _) => return Some(AccelerationStructure),
        (Some(SpecialResource::Tensor), _) => return Some(Tensor),
        (Some(SpecialResource::WeightImage), _) => return Some(SampleWeightImage),
        (Some(SpecialResource::BlockMatchImage), _) => return Some(BlockMatchImage),
        (None, VariableMode::MEM_UBO) => return Some(UniformBuffer),
        (None, VariableMode::MEM_SSBO) => return Some(StorageBuffer),
        (None, _) => {}
    }
    let ty = variable.ty.without_arrays();
    let handle = ty.handle()?;
    Some(match (ty.base(), handle.dim) {
        (BaseType::Sampler, _) if handle.sampled == BaseType::Void => Sampler,
        (_, SamplerDim::Subpass | SamplerDim::SubpassMultisample) => InputAttachment,
        (BaseType::Image, SamplerDim::Buffer) => StorageTexelBuffer,
        (BaseType::Image, _) => StorageImage,
        (_, SamplerDim::Buffer) => UniformTexelBuffer,
        (BaseType::Sampler, _) => CombinedImageSampler,
        _ => SampledImage,
    })
}
