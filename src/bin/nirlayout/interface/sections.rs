//! An interface as tables.

use serde_json::Value;

use super::{Declaration, Descriptor, Interface, Listed, Requirement, SpecConstant, Varying};
use crate::report::{Report, Section, cells, marks};

impl Declaration {
    /// `first`, and then the cells that every variable has.
    fn row(&self, first: impl IntoIterator<Item = Option<String>>) -> Vec<String> {
        let access = match (self.read, self.written) {
            (true, true) => Some("read, written"),
            (true, false) => Some("read"),
            (false, true) => Some("written"),
            (false, false) => None,
        };
        let mut remarks = vec![marks(self.used, self.specialized)];
        if let Some(resource) = &self.resource {
            remarks.extend(
                resource.format.iter().chain(&resource.qualifiers).map(|word| word.to_string()),
            );
            remarks.extend(resource.counter.iter().map(|counter| format!("counter in {counter}")));
        }
        remarks.retain(|remark| !remark.is_empty());
        let own = [
            Some(self.name.clone()),
            Some(self.r#type.clone()),
            access.map(String::from),
            Some(remarks.join(", ")),
        ];
        cells(first.into_iter().chain(own))
    }
}

fn descriptor(descriptor: &Descriptor) -> Vec<String> {
    let Descriptor { set, binding, descriptor_type, count, input_attachment, .. } = descriptor;
    let index = input_attachment.map(|index| format!(" {index}")).unwrap_or_default();
    let count = count.map_or("runtime".into(), |count| count.to_string());
    let first = [set.to_string(), binding.to_string(), format!("{descriptor_type}{index}"), count];
    descriptor.declaration.row(first.map(Some))
}

fn listed(Listed { columns, declaration }: &Listed) -> Vec<String> {
    declaration.row(columns.iter().map(|(_, value)| (!value.is_null()).then(|| text(value))))
}

/// Each alternative has a line of its own, since some have a dozen.
fn requirement(Requirement { name, allowed_by }: &Requirement) -> Vec<Vec<String>> {
    let first = vec![name.clone(), allowed_by.first().unwrap_or(&"nothing known").to_string()];
    let others = allowed_by.iter().skip(1).map(|other| vec![String::new(), format!("or {other}")]);
    [first].into_iter().chain(others).collect()
}

fn varying(varying: &Varying) -> Vec<String> {
    let Varying { location, builtin, component, index, patch, semantic, declaration } = varying;
    let mut place = location.map(|location| location.to_string()).or(builtin.map(String::from));
    if let Some(place) = &mut place {
        place.extend((*component != 0).then(|| format!(", component {component}")));
        place.extend((*index != 0).then(|| format!(", index {index}")));
        place.extend(patch.then_some(", patch"));
        place.extend(semantic.iter().map(|semantic| format!(" ({semantic})")));
    }
    declaration.row([place])
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn spec_constant(SpecConstant { id, name, r#type, default, value }: &SpecConstant) -> Vec<String> {
    cells([
        Some(id.to_string()),
        name.clone(),
        Some(r#type.clone()),
        Some(text(default)),
        Some(text(value)),
    ])
}

fn table(
    title: &str,
    columns: &'static [&'static str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Option<Section> {
    let rows = Vec::from_iter(rows);
    (!rows.is_empty()).then(|| Section { columns, rows, ..Section::remark(title) })
}

impl Report for Interface {
    fn sections(&self) -> impl Iterator<Item = Section> {
        let varying_columns = &["location", "name", "type", "access", ""];
        let mode = |(name, value): (&String, &Value)| {
            let is_specialized = name == "workgroup_size" && self.workgroup_size_specialized;
            vec![name.clone(), text(value), marks(true, is_specialized)]
        };
        let tables = [
            table(
                "descriptors",
                &["set", "binding", "descriptor type", "count", "name", "type", "access", ""],
                self.descriptors.iter().map(descriptor),
            ),
            table(
                "push constants",
                &["offset", "size", "name", "type", "access", ""],
                self.push_constants.iter().map(listed),
            ),
            table(
                "plain uniforms",
                &["location", "locations", "name", "type", "access", ""],
                self.plain_uniforms.iter().map(listed),
            ),
            table(
                "atomic counters",
                &["binding", "offset", "size", "name", "type", "access", ""],
                self.atomic_counters.iter().map(listed),
            ),
            table(
                "payloads",
                &["kind", "location", "size", "name", "type", "access", ""],
                self.payloads.iter().map(listed),
            ),
            table("inputs", varying_columns, self.inputs.iter().map(varying)),
            table("outputs", varying_columns, self.outputs.iter().map(varying)),
            table(
                "specialisation constants",
                &["id", "name", "type", "default", "value"],
                self.spec_constants.iter().map(spec_constant),
            ),
            table("execution modes", &["mode", "value", ""], self.execution_modes.iter().map(mode)),
            table(
                "shared memory",
                &["size", ""],
                (self.shared_memory_size != 0)
                    .then(|| {
                        vec![
                            self.shared_memory_size.to_string(),
                            marks(true, self.shared_memory_specialized),
                        ]
                    })
                    .into_iter(),
            ),
            table(
                "shader info",
                &["field", "value"],
                self.info.iter().map(|(name, value)| vec![name.clone(), text(value)]),
            ),
            table(
                "capabilities and extensions",
                &["name", "allowed in Vulkan by"],
                self.capabilities.iter().chain(&self.extensions).flat_map(requirement),
            ),
        ];
        let is_empty = tables.iter().all(Option::is_none) && self.heaps.is_empty();
        let heaps = self.heaps.iter().map(|heap| Section::remark(format!("uses the {heap} heap")));
        let remarks = heaps.chain(is_empty.then(|| Section::remark("no interface")));
        tables.into_iter().flatten().chain(remarks)
    }
}
