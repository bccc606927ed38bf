//! What Vulkan lacks: uniforms outside any block, and atomic counters.

use crate::layout::Slots;
use crate::nir::{Shader, Usage, VariableMode};
use crate::types::BaseType;

/// A uniform that the host sets with `glUniform`, or a kernel's argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlainUniform {
    /// The variable's index among the shader's.
    pub variable: usize,
    /// The first of its locations, if it declares one.
    pub location: Option<u32>,
    /// How many locations it takes: one for each element of an array and each member of a struct.
    pub location_count: u32,
    /// What the entry point does with the uniform.
    pub usage: Usage,
}

/// An atomic counter, or an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AtomicCounter {
    /// The variable's index among the shader's.
    pub variable: usize,
    /// The binding of its buffer.
    pub binding: u32,
    /// Where it starts in that buffer.
    pub offset: u32,
    /// The bytes that it takes, which are 4 for each counter.
    pub size: u32,
    /// What the entry point does with the counter.
    pub usage: Usage,
}

/// The shader's uniforms outside blocks, used or not, in order of declaration. A sampler or an
/// image is among them if it has a location, or has no binding.
pub fn plain_uniforms<'s>(shader: &'s Shader) -> impl Iterator<Item = PlainUniform> + Clone + 's {
    let variables = shader.variables.iter().enumerate();
    let modes = VariableMode::UNIFORM | VariableMode::IMAGE;
    variables.filter(move |(_, variable)| variable.data.mode.intersects(modes)).filter_map(
        |(index, variable)| {
            let (base, location) =
                (variable.ty.without_arrays().base(), variable.data.location.try_into().ok());
            (base != BaseType::AtomicUint
                && (location.is_some() || !variable.data.explicit_binding))
                .then(|| PlainUniform {
                    variable: index,
                    location,
                    location_count: variable.ty.measure(Slots::UniformLocations).0,
                    usage: variable.usage(),
                })
        },
    )
}

/// The shader's atomic counters, used or not, in order of declaration.
pub fn atomic_counters<'s>(shader: &'s Shader) -> impl Iterator<Item = AtomicCounter> + Clone + 's {
    let variables = shader.variables.iter().enumerate();
    let counters =
        variables.filter(|pair| pair.1.ty.without_arrays().base() == BaseType::AtomicUint);
    counters.map(|(index, variable)| AtomicCounter {
        variable: index,
        binding: variable.data.binding,
        offset: variable.data.offset,
        size: variable.ty.atomic_size().0,
        usage: variable.usage(),
    })
}
