//! A block as a table and a map.

use super::{Block, Member, SmallerOrder};
use crate::byte_map::ByteMap;
use crate::report::{Section, cells, marks};

const COLUMNS: &[&str] =
    &["member", "type", "offset", "size", "array stride", "matrix stride", "padding", "wasted", ""];

impl Block {
    fn title(&self) -> String {
        let Self { size, padded_size, runtime_array_stride, rule, .. } = *self;
        let instance = self.instance.iter().filter(|&instance| *instance != self.name);
        let length = |&length: &u32| if length == 0 { "[]".into() } else { format!("[{length}]") };
        let binding = self.set.zip(self.binding);

        let mut title = format!("{} block {}", self.kind.replace('_', "-"), self.name);
        title.extend(instance.map(|instance| format!(" {instance}")));
        title.extend(self.dimensions.iter().map(length));
        title.extend(binding.map(|(set, binding)| format!(" (set {set}, binding {binding})")));
        title += &format!(": {size} bytes");
        title.extend((padded_size != size).then(|| format!(", {padded_size} with padding")));
        title.extend(runtime_array_stride.map(|stride| format!(" + {stride} an element")));
        title.extend(rule.map(|rule| format!(" as {rule}")));

        match (self.follows.join(", "), self.follows_with_offsets.join(", ")) {
            (rules, _) if !rules.is_empty() => format!("{title}; declared as {rules}"),
            (_, rules) if !rules.is_empty() => {
                format!("{title}; declared with its own offsets, as {rules}")
            }
            _ => format!("{title}; declared by no standard rule"),
        }
    }

    fn notes(&self) -> Vec<String> {
        let Self { wasted, padded_size, relaxed, needs, faults, smaller_orders, .. } = self;
        let vulkan = match (needs.first(), relaxed) {
            (Some(feature), _) => Some(format!("needs {feature}")),
            (None, true) => Some("valid from Vulkan 1.1, with no feature".into()),
            (None, false) => None,
        };
        let order =
            |SmallerOrder { r#struct, members, rule, padded_size, saved }: &SmallerOrder| {
                let subject =
                    r#struct.as_ref().map_or("it".into(), |name| format!("struct {name}"));
                let members = members.join(", ");
                format!(
                    "{subject} takes {padded_size} bytes as {rule}, {saved} fewer, in the order {members}"
                )
            };
        let mut notes = Vec::from_iter(vulkan);
        notes.extend(faults.iter().map(|fault| format!("invalid: {fault}")));
        notes.extend((!self.used).then(|| "the shader never uses it".into()));
        notes.extend(
            self.specialized.then(|| "a specialisation constant gives a length in it".into()),
        );
        notes.extend(
            (*wasted != 0).then(|| format!("{wasted} of its {padded_size} bytes are wasted")),
        );
        notes.extend(smaller_orders.iter().map(order));
        notes
    }

    pub(super) fn section(&self) -> Section {
        let Self { padded_size, runtime_array_stride, .. } = *self;
        let size = u64::from(padded_size) + u64::from(runtime_array_stride.unwrap_or(0));
        let mut map = ByteMap::new(size, size);
        for (owner, member) in self.members.iter().enumerate() {
            if let Some(size) = member.vector_size {
                let label = member.path.replace("[0]", "[]");
                map.paint(owner, label, member.offset, size, &member.repeats);
            }
        }
        Section {
            title: self.title(),
            columns: COLUMNS,
            rows: self.members.iter().map(row).collect(),
            notes: self.notes(),
            map: Some(map),
        }
    }
}

fn row(member: &Member) -> Vec<String> {
    let strides: Vec<_> = member.array_strides.iter().map(u32::to_string).collect();
    let order = if member.row_major { " row-major" } else { "" };
    let unless_zero = |bytes: u32| (bytes != 0).then(|| bytes.to_string());
    cells([
        Some(member.path.clone()),
        Some(member.r#type.clone()),
        Some(member.offset.to_string()),
        member.size.map(|size| size.to_string()),
        (!strides.is_empty()).then(|| strides.join(", ")),
        member.matrix_stride.map(|stride| format!("{stride}{order}")),
        unless_zero(member.padding),
        unless_zero(member.wasted),
        Some(marks(member.used, member.specialized)),
    ])
}
