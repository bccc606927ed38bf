//! `nirlayout interface`.

mod modes;
mod sections;

use nirlayout::Budget;
use nirlayout::nir::{
    Shader, Stage, Usage, Variable, VariableMode, fragment_result, system_value, varying_slot,
};
use nirlayout::reflect::block::TypeName;
use nirlayout::reflect::interface;
use nirlayout::spirv::{self, SpecValue};
use nirlayout::types::TypeCache;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::each_shader::Subject;
use crate::report::{Failure, name, variable_name};

#[derive(Serialize)]
pub struct Interface {
    descriptors: Vec<Descriptor>,
    push_constants: Vec<PushConstants>,
    inputs: Vec<Varying>,
    outputs: Vec<Varying>,
    spec_constants: Vec<SpecConstant>,
    execution_modes: Map<String, Value>,
    workgroup_size_specialized: bool,
    heaps: Vec<&'static str>,
}

/// What is said of every variable.
#[derive(Serialize)]
struct Declaration {
    name: String,
    r#type: String,
    used: bool,
    read: bool,
    written: bool,
    specialized: bool,
}

#[derive(Serialize)]
struct Descriptor {
    set: u32,
    binding: u32,
    descriptor_type: String,
    vk_descriptor_type: u32,
    count: Option<u32>,
    input_attachment: Option<u32>,
    #[serde(flatten)]
    declaration: Declaration,
}

#[derive(Serialize)]
struct PushConstants {
    offset: u32,
    size: u32,
    #[serde(flatten)]
    declaration: Declaration,
}

#[derive(Serialize)]
struct Varying {
    location: Option<u32>,
    builtin: Option<&'static str>,
    component: u32,
    index: u32,
    patch: bool,
    semantic: Option<String>,
    #[serde(flatten)]
    declaration: Declaration,
}

#[derive(Serialize)]
pub struct SpecConstant {
    id: u32,
    name: Option<String>,
    r#type: String,
    default: Value,
    value: Value,
}

impl Declaration {
    fn new(shader: &Shader, index: usize, budget: &Budget) -> Result<Self, Failure> {
        let variable = &shader.variables[index];
        let (r#type, usage) = (TypeName(variable.ty).to_string(), variable.usage());
        // A block with no instance name is known by its own.
        let is_anonymous = variable.name.as_deref().is_some_and(|name| name.is_empty());
        let name = match variable.interface_type.filter(|_| is_anonymous) {
            Some(block) => TypeName(block).to_string(),
            None => variable_name(shader, index),
        };
        budget.charge_rows(1, name.len() + r#type.len())?;
        Ok(Self {
            name,
            r#type,
            used: !usage.is_empty(),
            read: usage.contains(Usage::READ),
            written: usage.contains(Usage::WRITTEN),
            specialized: variable.is_specialized(),
        })
    }
}

fn builtin_name(Variable { data, .. }: &Variable, stage: Stage) -> Option<&'static str> {
    match (data.mode, stage) {
        (VariableMode::SYSTEM_VALUE, _) => system_value::name(data.location),
        (VariableMode::SHADER_OUT, Stage::Fragment) => fragment_result::name(data.location),
        _ => varying_slot::name(data.location),
    }
}

/// By location, and the built-ins last.
fn varyings(
    shader: &Shader,
    modes: VariableMode,
    budget: &Budget,
) -> Result<Vec<Varying>, Failure> {
    let (stage, mut all) = (shader.info.stage, Vec::new());
    for (index, variable) in shader.variables.iter().enumerate() {
        if variable.data.mode.intersects(modes) {
            let location = variable.data.user_location(stage);
            all.push(Varying {
                location,
                builtin: builtin_name(variable, stage).filter(|_| location.is_none()),
                component: variable.data.location_frac,
                index: variable.data.index,
                patch: variable.data.patch,
                semantic: variable.semantic().map(|semantic| name(semantic.to_bytes())),
                declaration: Declaration::new(shader, index, budget)?,
            });
        }
    }
    all.sort_by_key(|one| {
        (one.location.is_none(), one.location, one.builtin, one.component, one.index)
    });
    Ok(all)
}

/// What JSON has no number for is a string.
fn json_value(value: SpecValue) -> Value {
    let text = value.to_string();
    text.parse().unwrap_or(Value::String(text))
}

pub fn spec_constant(
    constant: &spirv::SpecConstant,
    budget: &Budget,
) -> Result<SpecConstant, Failure> {
    let name = constant.name.as_deref().map(|own| name(own.to_bytes()));
    budget.charge_rows(1, name.as_ref().map_or(0, String::len))?;
    Ok(SpecConstant {
        id: constant.id,
        name,
        r#type: TypeCache::new().scalar(constant.base)?.to_string(),
        default: json_value(constant.default_value()),
        value: json_value(constant.value()),
    })
}

pub fn report(
    &Subject { interface: whole, shader, budget }: &Subject,
) -> Result<Interface, Failure> {
    let descriptor = |found: interface::Descriptor| {
        Ok(Descriptor {
            set: found.set,
            binding: found.binding,
            descriptor_type: found.ty.name().to_string(),
            vk_descriptor_type: found.ty as u32,
            count: found.count,
            input_attachment: found.input_attachment,
            declaration: Declaration::new(shader, found.variable, budget)?,
        })
    };
    let push_constants = |range: interface::PushConstantRange| {
        let declaration = Declaration::new(shader, range.variable, budget)?;
        Ok(PushConstants { offset: range.offset, size: range.size, declaration })
    };
    let spec_constants = whole.spec_constants.iter().map(|found| spec_constant(found, budget));
    let heaps = [(whole.uses_resource_heap, "resource"), (whole.uses_sampler_heap, "sampler")];

    let mut report = Interface {
        descriptors: interface::descriptors(shader)
            .map(descriptor)
            .collect::<Result<_, Failure>>()?,
        push_constants: interface::push_constant_ranges(shader)
            .map(push_constants)
            .collect::<Result<_, Failure>>()?,
        inputs: varyings(shader, VariableMode::SHADER_IN | VariableMode::SYSTEM_VALUE, budget)?,
        outputs: varyings(shader, VariableMode::SHADER_OUT, budget)?,
        spec_constants: spec_constants.collect::<Result<_, _>>()?,
        execution_modes: modes::of(&shader.info),
        workgroup_size_specialized: whole.is_workgroup_size_specialized,
        heaps: heaps.into_iter().filter_map(|(is_used, heap)| is_used.then_some(heap)).collect(),
    };
    report.descriptors.sort_by_key(|descriptor| (descriptor.set, descriptor.binding));
    report.spec_constants.sort_by_key(|constant| constant.id);
    Ok(report)
}
