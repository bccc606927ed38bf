//! `nirlayout interface`.

mod info;
mod sections;

use nirlayout::Budget;
use nirlayout::reflect::interface::{self, Cell, Property, Resource, ResourceKind, resources};
use nirlayout::spirv;
use nirlayout::types::TypeCache;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::report::{Failure, name};

#[derive(Serialize)]
pub struct Interface {
    descriptors: Vec<Row>,
    push_constants: Vec<Row>,
    inputs: Vec<Row>,
    outputs: Vec<Row>,
    spec_constants: Vec<Row>,
    execution_modes: Map<String, Value>,
    heap_items: Vec<Row>,
    plain_uniforms: Vec<Row>,
    atomic_counters: Vec<Row>,
    payloads: Vec<Row>,
    #[serde(flatten)]
    entry_point: Row,
    info: Map<String, Value>,
    capabilities: Vec<Requirement>,
    extensions: Vec<Requirement>,
    #[serde(skip)]
    shows_info: bool,
}

/// One resource, as a JSON object and as the cells of a table.
struct Row {
    keys: Vec<(&'static str, Value)>,
    cells: Vec<String>,
}

impl Row {
    fn new(resource: &Resource) -> Self {
        let (mut keys, mut cells, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
        for Property { key, cell, value, .. } in &resource.properties {
            keys.extend(key.map(|key| (key, to_json(value))));
            match (*cell, value) {
                (Cell::Column, interface::Value::None) => cells.push("-".into()),
                (Cell::Column, _) => cells.push(value.to_string()),
                (Cell::Hidden, _) => {}
                _ if value.is_blank() => {}
                (Cell::Remark(words), interface::Value::Flag(_)) => remarks.push(words.into()),
                (Cell::Remark(""), interface::Value::List(all)) => {
                    remarks.extend(all.iter().map(ToString::to_string))
                }
                (Cell::Remark(words), _) => {
                    remarks.push(format!("{words} {value}").trim_start().into())
                }
            }
        }
        cells.push(remarks.join(", "));
        Self { keys, cells }
    }

    fn get(&self, key: &str) -> &Value {
        self.keys.iter().find(|pair| pair.0 == key).map_or(&Value::Null, |pair| &pair.1)
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(self.keys.iter().map(|(key, value)| (key, value)))
    }
}

fn to_json(value: &interface::Value) -> Value {
    use interface::Value::*;
    match value {
        None => Value::Null,
        Flag(flag) => json!(flag),
        Number(number) => json!(number),
        Text(_) | Name(_) => json!(value.to_string()),
        Constant(text) => constant(text),
        List(items) => items.iter().map(to_json).collect(),
        Fields(fields) => fields.iter().map(|(key, value)| (*key, to_json(value))).collect(),
    }
}

/// What JSON has no number for is a string.
fn constant(text: &str) -> Value {
    text.parse().unwrap_or_else(|_| json!(text))
}

#[derive(Serialize)]
struct Requirement {
    name: String,
    allowed_by: Vec<&'static str>,
}

/// A constant of a pipeline's layout.
#[derive(Serialize)]
pub struct SpecConstant {
    id: u32,
    name: Option<String>,
    r#type: String,
    default: Value,
    value: Value,
}

pub fn spec_constant(from: &spirv::SpecConstant, budget: &Budget) -> Result<SpecConstant, Failure> {
    let name = from.name.as_deref().map(|own| name(own.to_bytes()));
    budget.charge_rows(1, name.as_ref().map_or(0, String::len))?;
    Ok(SpecConstant {
        id: from.id,
        name,
        r#type: TypeCache::new().scalar(from.base)?.to_string(),
        default: constant(&from.default_value().to_string()),
        value: constant(&from.value().to_string()),
    })
}

/// The tables have the fields of `shader_info` only with `shows_info`. JSON always has them.
pub fn report(
    whole: &spirv::Interface,
    budget: &Budget,
    shows_info: bool,
) -> Result<Interface, Failure> {
    let rows = |kind| {
        Ok::<_, Failure>(Vec::from_iter(resources(whole, kind, budget)?.iter().map(Row::new)))
    };
    let requirements = |are_capabilities| -> Result<Vec<_>, Failure> {
        let is_wanted = |one: &&spirv::Requirement| {
            matches!(one, spirv::Requirement::Capability(_)) == are_capabilities
        };
        let row = |one: &spirv::Requirement| {
            let name = one.to_string();
            budget.charge_rows(1, name.len())?;
            Ok(Requirement { name, allowed_by: one.allowed_by().collect() })
        };
        whole.requirements.iter().filter(is_wanted).map(row).collect()
    };
    let [execution_modes, info] = info::modes_and_facts(&whole.shader.info);
    Ok(Interface {
        descriptors: rows(ResourceKind::Descriptor)?,
        push_constants: rows(ResourceKind::PushConstants)?,
        inputs: rows(ResourceKind::Input)?,
        outputs: rows(ResourceKind::Output)?,
        spec_constants: rows(ResourceKind::SpecConstant)?,
        execution_modes,
        heap_items: rows(ResourceKind::HeapItem)?,
        plain_uniforms: rows(ResourceKind::PlainUniform)?,
        atomic_counters: rows(ResourceKind::AtomicCounter)?,
        payloads: rows(ResourceKind::Payload)?,
        entry_point: rows(ResourceKind::EntryPoint)?.remove(0),
        info,
        capabilities: requirements(true)?,
        extensions: requirements(false)?,
        shows_info,
    })
}
