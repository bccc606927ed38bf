//! An interface as tables.

use serde_json::Value;

use super::{Declaration, Descriptor, Interface, Listed, Requirement, SpecConstant, Varying};
use crate::report::{Report, Section, marks, or_dash, row};

impl Declaration {
    /// `first`, and then the cells that every variable has.
    fn row(&self, mut first: Vec<String>) -> Vec<String> {
        let access = match (self.read, self.written) {
            (true, true) => "read, written",
            (true, false) => "read",
            (false, true) => "written",
            (false, false) => "-",
        };
        let mut remarks = vec![marks(self.used, self.specialized)];
        if let Some(resource) = &self.resource {
            remarks.extend(
                resource.format.iter().chain(&resource.qualifiers).map(|word| word.to_string()),
            );
            remarks.extend(resource.depth_compared.then(|| "depth comparison".into()));
            remarks.extend(resource.counter.iter().map(|counter| format!("counter in {counter}")));
        }
        remarks.retain(|remark| !remark.is_empty());
        first.extend(row(&[&self.name, &self.r#type, &access, &remarks.join(", ")]));
        first
    }
}

fn descriptor(descriptor: &Descriptor) -> Vec<String> {
    let Descriptor { set, binding, descriptor_type, count, input_attachment, .. } = descriptor;
    let index = input_attachment.map(|index| format!(" {index}")).unwrap_or_default();
    let count = count.map_or("runtime".into(), |count| count.to_string());
    descriptor.declaration.row(row(&[set, binding, &format!("{descriptor_type}{index}"), &count]))
}

fn listed(Listed { columns, declaration }: &Listed) -> Vec<String> {
    declaration.row(columns.iter().map(|(_, value)| text(value)).collect())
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
    declaration.row(vec![or_dash(place)])
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| or_dash((!value.is_null()).then_some(value)), String::from)
}

fn spec_constant(SpecConstant { id, name, r#type, default, value }: &SpecConstant) -> Vec<String> {
    row(&[id, &or_dash(name.as_ref()), r#type, &text(default), &text(value)])
}

impl Report for Interface {
    fn sections(&self) -> impl Iterator<Item = Section> {
        let varying_columns = &["location", "name", "type", "access", ""];
        let mode = |(name, value): (&String, &Value)| {
            let is_specialized = name == "workgroup_size" && self.workgroup_size_specialized;
            vec![name.clone(), text(value), marks(true, is_specialized)]
        };
        let shared_memory =
            row(&[&self.shared_memory_size, &marks(true, self.shared_memory_specialized)]);
        let tables = [
            Section::table(
                "descriptors",
                &["set", "binding", "descriptor type", "count", "name", "type", "access", ""],
                self.descriptors.iter().map(descriptor),
            ),
            Section::table(
                "push constants",
                &["offset", "size", "name", "type", "access", ""],
                self.push_constants.iter().map(listed),
            ),
            Section::table(
                "plain uniforms",
                &["location", "locations", "name", "type", "access", ""],
                self.plain_uniforms.iter().map(listed),
            ),
            Section::table(
                "atomic counters",
                &["binding", "offset", "size", "name", "type", "access", ""],
                self.atomic_counters.iter().map(listed),
            ),
            Section::table(
                "payloads",
                &["kind", "location", "size", "name", "type", "access", ""],
                self.payloads.iter().map(listed),
            ),
            Section::table("inputs", varying_columns, self.inputs.iter().map(varying)),
            Section::table("outputs", varying_columns, self.outputs.iter().map(varying)),
            Section::table(
                "specialisation constants",
                &["id", "name", "type", "default", "value"],
                self.spec_constants.iter().map(spec_constant),
            ),
            Section::table(
                "execution modes",
                &["mode", "value", ""],
                self.execution_modes.iter().map(mode),
            ),
            Section::table(
                "shared memory",
                &["size", ""],
                (self.shared_memory_size != 0).then_some(shared_memory),
            ),
            Section::table(
                "shader info",
                &["field", "value"],
                self.info.iter().map(|(name, value)| vec![name.clone(), text(value)]),
            ),
            Section::table(
                "capabilities and extensions",
                &["name", "allowed in Vulkan by"],
                self.capabilities.iter().chain(&self.extensions).flat_map(requirement),
            ),
        ];
        let is_empty = tables.iter().all(|table| table.rows.is_empty()) && self.heaps.is_empty();
        let heaps = self.heaps.iter().map(|heap| Section::remark(format!("uses the {heap} heap")));
        let remarks = heaps.chain(is_empty.then(|| Section::remark("no interface")));
        tables.into_iter().filter(|table| !table.rows.is_empty()).chain(remarks)
    }
}
