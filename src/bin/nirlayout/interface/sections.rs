//! An interface as tables.

use serde_json::Value;

use super::{Interface, Requirement, Row};
use crate::report::{Report, Section, marks, or_dash};

/// Each alternative has a line of its own, since some have a dozen.
fn requirement(Requirement { name, allowed_by }: &Requirement) -> Vec<Vec<String>> {
    let first = vec![name.clone(), allowed_by.first().unwrap_or(&"nothing known").to_string()];
    let others = allowed_by.iter().skip(1).map(|other| vec![String::new(), format!("or {other}")]);
    [first].into_iter().chain(others).collect()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| or_dash((!value.is_null()).then_some(value)), String::from)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn table(title: &str, columns: &'static [&'static str], rows: &[Row]) -> Section {
    Section::table(title, columns, rows.iter().map(|row| row.cells[..columns.len()].to_vec()))
}

/// The members of a struct in a heap.
fn heap_members(item: &Row) -> Section {
    let row = |member: &Value| {
        let offset = member["offset"]
            .as_u64()
            .map_or("device-dependent".into(), |offset| offset.to_string());
        vec![text(&member["name"]), text(&member["type"]), offset]
    };
    let title = format!("{} in the {} heap", text(item.get("type")), text(item.get("heap")));
    Section::table(title, &["member", "type", "offset"], items(item.get("members")).map(row))
}

impl Interface {
    fn workgroup_remark(&self) -> String {
        let ids = items(self.entry_point.get("workgroup_size_constants"));
        let axes = ["x", "y", "z"].into_iter().zip(ids).filter(|(_, id)| !id.is_null());
        let mut remarks = Vec::from_iter(axes.map(|(axis, id)| format!("{axis} is constant {id}")));
        if self.entry_point.get("workgroup_size_specialized") == true {
            remarks.insert(0, marks(true, true));
        }
        remarks.join(", ")
    }
}

impl Report for Interface {
    fn sections(&self) -> impl Iterator<Item = Section> {
        let varying_columns = &["location", "name", "type", "access", ""];
        let mode = |(name, value): (&String, &Value)| {
            let remark =
                if name == "workgroup_size" { self.workgroup_remark() } else { String::new() };
            vec![name.clone(), text(value), remark]
        };
        let shared_size = self.entry_point.get("shared_memory_size");
        let shared_memory = vec![
            shared_size.as_u64().map_or("not known".into(), |size| size.to_string()),
            marks(true, self.entry_point.get("shared_memory_specialized") == true),
        ];
        let info = self.info.iter().filter(|_| self.shows_info);
        let mut tables = vec![
            table(
                "descriptors",
                &["set", "binding", "descriptor type", "count", "name", "type", "access", ""],
                &self.descriptors,
            ),
            table("descriptor heaps", &["heap", "type", "stride", "access", ""], &self.heap_items),
        ];
        tables.extend(self.heap_items.iter().map(heap_members));
        tables.extend([
            table(
                "push constants",
                &["offset", "size", "name", "type", "access", ""],
                &self.push_constants,
            ),
            table(
                "plain uniforms",
                &["location", "locations", "name", "type", "access", ""],
                &self.plain_uniforms,
            ),
            table(
                "atomic counters",
                &["binding", "offset", "size", "name", "type", "access", ""],
                &self.atomic_counters,
            ),
            table(
                "payloads",
                &["kind", "location", "size", "name", "type", "access", ""],
                &self.payloads,
            ),
            table("inputs", varying_columns, &self.inputs),
            table("outputs", varying_columns, &self.outputs),
            table(
                "specialisation constants",
                &["id", "name", "type", "default", "value"],
                &self.spec_constants,
            ),
            Section::table(
                "execution modes",
                &["mode", "value", ""],
                self.execution_modes.iter().map(mode),
            ),
            Section::table(
                "shared memory",
                &["size", ""],
                (shared_size != 0).then_some(shared_memory),
            ),
            Section::table(
                "shader info",
                &["field", "value"],
                info.map(|(name, value)| vec![name.clone(), text(value)]),
            ),
            Section::table(
                "capabilities and extensions",
                &["name", "allowed in Vulkan by"],
                self.capabilities.iter().chain(&self.extensions).flat_map(requirement),
            ),
        ]);
        tables.retain(|table| !table.rows.is_empty());
        let heaps = items(self.entry_point.get("heaps"));
        tables.extend(heaps.map(|heap| Section::remark(format!("uses the {} heap", text(heap)))));
        if tables.is_empty() {
            tables.push(Section::remark("no interface"));
        }
        tables.into_iter()
    }
}
