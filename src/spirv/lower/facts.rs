//! What is known of each variable beyond what NIR holds.

use alloc::vec::Vec;

use super::selection::Selection;
use super::variables::Placement;
use super::{counters, initializers};
use crate::layout::{ExplicitSize, Scalar, Slots, count};
use crate::nir::{Shader, Stage, Variable, VariableMode};
use crate::spirv::parse::entry::EntryPoint;
use crate::spirv::parse::grammar::Decoration;
use crate::spirv::parse::module::Module;
use crate::spirv::usage::parts::Parts;
use crate::spirv::{Aspect, Error, Excerpt, VariableFacts};
use crate::types::BaseType;
use crate::util::fallible::{TryPush, try_copy_name, try_with_capacity};

/// The facts of each of the shader's variables, by its index.
pub(crate) fn list(
    module: &Module,
    entry: Option<&EntryPoint>,
    selection: &Selection,
    placements: &[Placement],
    shader: &mut Shader,
    parts: &Parts,
) -> Result<Vec<VariableFacts>, Error> {
    let mut all = try_with_capacity(shader.variables.len())?;
    shader.variables.iter().try_for_each(|_| all.try_push(VariableFacts::default()))?;
    let mut has_storage_buffers = false;
    for &(index, ty) in selection.variables.iter() {
        let Placement::Whole(place) = placements[index] else { continue };
        let (global, part) = (&module.globals[index], &parts.all[index]);
        let (variable, facts) = (&mut shader.variables[place], &mut all[place]);
        // Most variables are plain inputs and outputs, of which there is no more to say.
        if global.is_io() && !variable.ty.is_array() && !variable.ty.is_record() {
            continue;
        }
        if let Some(ty) = ty {
            facts.sized_by = module.shapes[ty].sized_by;
            facts.has_unknown_type = module.shapes.problem(ty).is_some();
            facts.has_unknown_length = module.shapes[ty].has_unknown_length;
        }
        if !global.is_io() {
            has_storage_buffers |= variable.data.mode == VariableMode::MEM_SSBO;
            facts.has_set = global.decorations.has(Decoration::DescriptorSet);
            facts.is_length_asked = part.is_length_asked;
            if let Some(element) = variable.ty.array_element().filter(|_| variable.ty.length() == 0)
            {
                let each = if element.is_array() { element.array_elements() } else { count(1u32) };
                facts.least_count = (each * count(part.least_length)).0;
                facts.has_dynamic_index = part.has_dynamic_index;
            }
            if let Some(text) = module.user_type(&global.decorations) {
                module.budget.charge(text.count_bytes())?;
                facts.hlsl_type = try_copy_name(Some(text))?;
            }
            if let (Some(id), Some(ty)) = (global.initializer, ty) {
                initializers::apply(module, id, ty, variable, facts)?;
            }
        }
        if let Some(what) = overflow(variable, facts, shader.info.stage) {
            let name = Excerpt::of_name(module.known_name(global));
            return Err(Error::TooLarge { id: global.id, name, what });
        }
    }
    for id in entry.into_iter().flat_map(|entry| entry.interface.words()) {
        let listed = match module.global_index(id).map(|index| placements[index]) {
            Some(Placement::Whole(index)) => index..index + 1,
            // A block may be listed many times.
            Some(Placement::Split { first, count: count @ 1.., .. }) if !all[first].is_listed => {
                first..first + count
            }
            _ => continue,
        };
        all[listed].iter_mut().for_each(|facts| facts.is_listed = true);
    }
    if has_storage_buffers {
        counters::pair(module, placements, &mut all)?;
    }
    Ok(all)
}

/// Which of the numbers that the interface gives for a variable does not fit in 32 bits, if any.
fn overflow(variable: &Variable, facts: &VariableFacts, stage: Stage) -> Option<Aspect> {
    let (ty, data) = (variable.ty, &variable.data);
    if !ty.is_array() && !ty.is_record() {
        return None;
    }
    let (what, number) = match data.mode {
        // A range's end is rounded up to a multiple of 4.
        VariableMode::MEM_PUSH_CONST => {
            (Aspect::Size, ty.without_arrays().measure(ExplicitSize) + count(2u32))
        }
        _ if variable.origin.payload.is_some() => (Aspect::Size, ty.measure(Scalar).stride()),
        VariableMode::SHADER_IN if stage == Stage::Vertex => {
            (Aspect::LocationCount, ty.measure(Slots::ATTRIBUTES))
        }
        _ if ty.without_arrays().base() == BaseType::AtomicUint => (Aspect::Size, ty.atomic_size()),
        _ if data.explicit_binding && ty.is_array() => {
            (Aspect::DescriptorCount, ty.array_elements().max(count(facts.least_count)))
        }
        VariableMode::UNIFORM | VariableMode::IMAGE => {
            (Aspect::LocationCount, ty.measure(Slots::UniformLocations))
        }
        _ => return None,
    };
    (number.0 == u32::MAX).then_some(what)
}
