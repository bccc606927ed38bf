//! The workgroup memory that a compute, task or mesh shader needs.

use alloc::vec::Vec;

use crate::layout::{ExplicitSize, count};
use crate::nir::{Shader, Variable, VariableMode};
#[cfg(feature = "spirv")]
use crate::spirv::{Error, Interface};
use crate::types::{BaseType, Field, LayoutRule, TypeError};
use crate::util::fallible::TryPush;

/// What a shader needs of `maxComputeSharedMemorySize`, or of its task and mesh counterparts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SharedMemory {
    /// The bytes, after specialisation.
    pub size: u32,
    /// A specialisation constant can change the size.
    pub is_specialized: bool,
}

pub(super) fn takes_shared_memory(variable: &Variable) -> bool {
    variable.data.mode == VariableMode::MEM_SHARED && !variable.usage().is_empty()
}

/// Measures the `shared` variables that the entry point uses, as Vulkan's "Workgroup" section does.
///
/// Plain variables follow one another in std430 layout, in order of declaration. Blocks share their
/// memory, so only the largest counts, without the padding at its end. A size that does not fit is an
/// error.
pub fn shared_memory(shader: &Shader) -> Result<SharedMemory, TypeError> {
    let (mut plain, mut size, mut is_specialized) = (Vec::new(), count(0u32), false);
    for variable in shader.variables.iter().filter(|variable| takes_shared_memory(variable)) {
        is_specialized |= variable.is_specialized();
        match variable.ty.base() {
            BaseType::Interface => size = size.max(variable.ty.measure(ExplicitSize)),
            _ => plain.try_push(Field::new(variable.ty, c"shared"))?,
        }
    }
    if let Some(last) = plain.last() {
        size += last.ty().layout(LayoutRule::Std430)?.size;
        // As the members of one struct, variables that share a type have it laid out once.
        if plain.len() > 1 {
            let all = last.ty().cache().structure(c"shared", &plain)?;
            let members = all.lay_out(LayoutRule::Std430, false)?.0.fields();
            size += members.last().and_then(Field::offset).unwrap_or(0);
        }
    }
    match size.0 {
        u32::MAX => Err(TypeError::TooLarge),
        size => Ok(SharedMemory { size, is_specialized }),
    }
}

/// The same for an interface. It is `None` if the type of such a variable is not known.
#[cfg(feature = "spirv")]
pub fn known_shared_memory(interface: &Interface) -> Result<Option<SharedMemory>, Error> {
    let mut variables = interface.shader.variables.iter().enumerate();
    if variables.any(|(index, one)| {
        takes_shared_memory(one) && interface.variable_facts(index).has_unknown_type
    }) {
        return Ok(None);
    }
    shared_memory(&interface.shader).map(Some).map_err(|cause| match cause {
        TypeError::OutOfMemory => Error::OutOfMemory,
        _ => Error::SharedMemory { cause },
    })
}
