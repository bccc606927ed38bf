//! `nirlayout interface`.

mod info;
mod sections;

use std::collections::HashMap;

use nirlayout::Budget;
use nirlayout::nir::{
    Shader, Stage, Usage, Variable, VariableMode, fragment_result, system_value, varying_slot,
};
use nirlayout::reflect::block::TypeName;
use nirlayout::reflect::interface;
use nirlayout::spirv::{self, SpecValue};
use nirlayout::types::TypeCache;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::report::{Failure, anonymous_block_name, name, variable_name};

#[derive(Serialize)]
pub struct Interface {
    descriptors: Vec<Descriptor>,
    push_constants: Vec<Listed>,
    inputs: Vec<Varying>,
    outputs: Vec<Varying>,
    spec_constants: Vec<SpecConstant>,
    execution_modes: Map<String, Value>,
    workgroup_size_specialized: bool,
    heaps: Vec<&'static str>,
    plain_uniforms: Vec<Listed>,
    atomic_counters: Vec<Listed>,
    payloads: Vec<Listed>,
    shared_memory_size: u32,
    shared_memory_specialized: bool,
    info: Map<String, Value>,
    capabilities: Vec<Requirement>,
    extensions: Vec<Requirement>,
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
    #[serde(flatten)]
    resource: Option<Resource>,
}

/// What is said of a descriptor or a plain uniform besides.
#[derive(Serialize)]
struct Resource {
    format: Option<&'static str>,
    vk_format: Option<u32>,
    qualifiers: Vec<&'static str>,
    counter: Option<String>,
    depth_compared: bool,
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

/// A variable whose JSON keys are also the first columns of its table.
#[derive(Serialize)]
struct Listed {
    #[serde(flatten, serialize_with = "in_order")]
    columns: Vec<(&'static str, Value)>,
    #[serde(flatten)]
    declaration: Declaration,
}

fn in_order<S: Serializer>(columns: &[(&str, Value)], output: S) -> Result<S::Ok, S::Error> {
    output.collect_map(columns.iter().map(|(key, value)| (key, value)))
}

#[derive(Serialize)]
struct Requirement {
    name: String,
    allowed_by: Vec<&'static str>,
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
        let name = anonymous_block_name(variable).unwrap_or_else(|| variable_name(shader, index));
        budget.charge_rows(1, name.len() + r#type.len())?;
        Ok(Self {
            name,
            r#type,
            used: !usage.is_empty(),
            read: usage.contains(Usage::READ),
            written: usage.contains(Usage::WRITTEN),
            specialized: variable.is_specialized(),
            resource: None,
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
    let mut all = Vec::new();
    for place in interface::varyings(shader, modes) {
        let variable = &shader.variables[place.variable];
        all.push(Varying {
            location: place.location,
            builtin: builtin_name(variable, shader.info.stage).filter(|_| place.location.is_none()),
            component: place.component,
            index: variable.data.index,
            patch: variable.data.patch,
            semantic: variable.semantic().map(|semantic| name(semantic.to_bytes())),
            declaration: Declaration::new(shader, place.variable, budget)?,
        });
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

fn all<T>(rows: impl Iterator<Item = Result<T, Failure>>) -> Result<Vec<T>, Failure> {
    rows.collect()
}

pub fn report(whole: &spirv::Interface, budget: &Budget) -> Result<Interface, Failure> {
    let shader = &whole.shader;
    let images: HashMap<_, _> =
        interface::images(shader).map(|image| (image.variable, image)).collect();
    let resource = |index: usize| -> Result<_, Failure> {
        let image = images.get(&index).filter(|image| image.format.is_some());
        let counter =
            whole.counter_of(index).map(|counter| Declaration::new(shader, counter, budget));
        let resource = Resource {
            format: image.and_then(|image| image.format),
            vk_format: image.map(|image| image.vk_format),
            qualifiers: interface::qualifier_names(shader.variables[index].data.access).collect(),
            counter: counter.transpose()?.map(|counter| counter.name),
            depth_compared: shader.variables[index].is_depth_compared(),
        };
        Ok(Declaration { resource: Some(resource), ..Declaration::new(shader, index, budget)? })
    };
    let descriptor = |found: interface::Descriptor| {
        Ok(Descriptor {
            set: found.set,
            binding: found.binding,
            descriptor_type: found.ty.name().to_string(),
            vk_descriptor_type: found.ty as u32,
            count: found.count,
            input_attachment: found.input_attachment,
            declaration: resource(found.variable)?,
        })
    };
    let listed = |variable, columns| {
        Ok(Listed { columns, declaration: Declaration::new(shader, variable, budget)? })
    };
    let push_constants = |interface::PushConstantRange { variable, offset, size, .. }| {
        listed(variable, vec![("offset", json!(offset)), ("size", json!(size))])
    };
    let plain_uniform = |interface::PlainUniform { variable, location, location_count, .. }| {
        let columns =
            vec![("location", json!(location)), ("location_count", json!(location_count))];
        Ok(Listed { columns, declaration: resource(variable)? })
    };
    let atomic_counter = |interface::AtomicCounter { variable, binding, offset, size, .. }| {
        listed(
            variable,
            vec![("binding", json!(binding)), ("offset", json!(offset)), ("size", json!(size))],
        )
    };
    let payload = |interface::Payload { variable, kind, location, size, .. }| {
        let kind = json!(kind.name().to_string());
        listed(variable, vec![("kind", kind), ("location", json!(location)), ("size", json!(size))])
    };
    let requirement = |found: &spirv::Requirement| {
        let name = found.to_string();
        budget.charge_rows(1, name.len())?;
        Ok(Requirement { name, allowed_by: found.allowed_by().collect() })
    };
    let is_capability =
        |found: &spirv::Requirement| matches!(found, spirv::Requirement::Capability(_));
    let (capabilities, extensions) =
        whole.requirements.split_at(whole.requirements.partition_point(is_capability));
    let (shared, [execution_modes, info]) =
        (interface::shared_memory(shader)?, info::modes_and_facts(&shader.info));
    let spec_constants = whole.spec_constants.iter().map(|found| spec_constant(found, budget));
    let heaps = [(whole.uses_resource_heap, "resource"), (whole.uses_sampler_heap, "sampler")];

    let mut report = Interface {
        descriptors: all(interface::descriptors(shader).map(descriptor))?,
        push_constants: all(interface::push_constant_ranges(shader).map(push_constants))?,
        inputs: varyings(shader, VariableMode::SHADER_IN | VariableMode::SYSTEM_VALUE, budget)?,
        outputs: varyings(shader, VariableMode::SHADER_OUT, budget)?,
        spec_constants: all(spec_constants)?,
        execution_modes,
        workgroup_size_specialized: whole.is_workgroup_size_specialized,
        heaps: heaps.into_iter().filter_map(|(is_used, heap)| is_used.then_some(heap)).collect(),
        plain_uniforms: all(interface::plain_uniforms(shader).map(plain_uniform))?,
        atomic_counters: all(interface::atomic_counters(shader).map(atomic_counter))?,
        payloads: all(interface::payloads(shader).map(payload))?,
        shared_memory_size: shared.size,
        shared_memory_specialized: shared.is_specialized,
        info,
        capabilities: all(capabilities.iter().map(requirement))?,
        extensions: all(extensions.iter().map(requirement))?,
    };
    report.descriptors.sort_by_key(|descriptor| (descriptor.set, descriptor.binding));
    for list in [&mut report.plain_uniforms, &mut report.atomic_counters] {
        list.sort_by_key(|one| {
            [0, 1].map(|column| one.columns[column].1.as_u64().unwrap_or(u64::MAX))
        });
    }
    report.spec_constants.sort_by_key(|constant| constant.id);
    Ok(report)
}
