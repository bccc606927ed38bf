//! An interface as tables.

use serde_json::Value;

use super::{Declaration, Descriptor, Interface, PushConstants, SpecConstant, Varying};
use crate::report::{Report, Section, cells, marks};

impl Declaration {
    /// `first`, and then the cells that every variable has.
    fn row<const N: usize>(&self, first: [Option<String>; N]) -> Vec<String> {
        let access = match (self.read, self.written) {
            (true, true) => Some("read, written"),
            (true, false) => Some("read"),
            (false, true) => Some("written"),
            (false, false) => None,
        };
        let own = [
            Some(self.name.clone()),
            Some(self.r#type.clone()),
            access.map(String::from),
            Some(marks(self.used, self.specialized)),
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

fn push_constants(PushConstants { offset, size, declaration }: &PushConstants) -> Vec<String> {
    declaration.row([offset, size].map(|bytes| Some(bytes.to_string())))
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
                self.push_constants.iter().map(push_constants),
            ),
            table("inputs", varying_columns, self.inputs.iter().map(varying)),
            table("outputs", varying_columns, self.outputs.iter().map(varying)),
            table(
                "specialisation constants",
                &["id", "name", "type", "default", "value"],
                self.spec_constants.iter().map(spec_constant),
            ),
            table("execution modes", &["mode", "value", ""], self.execution_modes.iter().map(mode)),
        ];
        let is_empty = tables.iter().all(Option::is_none) && self.heaps.is_empty();
        let heaps = self.heaps.iter().map(|heap| Section::remark(format!("uses the {heap} heap")));
        let remarks = heaps.chain(is_empty.then(|| Section::remark("no interface")));
        tables.into_iter().flatten().chain(remarks)
    }
}
