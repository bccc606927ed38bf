//! A block as a table and a map.

use super::{Block, Member, SmallerOrder};
use crate::byte_map::{ByteMap, Span};
use crate::report::{Section, marks, or_dash, row};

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
        let mut notes = Vec::from_iter(vulkan);
        notes.extend(faults.iter().map(|fault| format!("invalid: {fault}")));
        notes.extend((!self.used).then(|| "the shader never uses it".into()));
        notes.extend(
            self.specialized.then(|| "a specialisation constant gives a length in it".into()),
        );
        notes.extend(
            self.length_asked.then(|| "the shader asks for its runtime array's length".into()),
        );
        notes.extend(
            (*wasted != 0).then(|| format!("{wasted} of its {padded_size} bytes are wasted")),
        );
        notes.extend(smaller_orders.iter().map(SmallerOrder::note));
        notes
    }

    pub(super) fn section(&self) -> Section {
        let Self { padded_size, runtime_array_stride, .. } = *self;
        let size = u64::from(padded_size) + u64::from(runtime_array_stride.unwrap_or(0));
        let spans = (0..).zip(&self.members).filter_map(|(owner, member)| {
            let (label, size) = (member.path.replace("[0]", "[]"), member.vector_size?);
            Some((
                owner,
                Span { label, start: member.offset, size, repeats: member.repeats.clone() },
            ))
        });
        let map = ByteMap { spans: spans.collect(), size, stride: size };
        let table = Section::table(self.title(), COLUMNS, self.members.iter().map(member_row));
        Section { notes: self.notes(), map: Some(map), ..table }
    }
}

impl SmallerOrder {
    fn note(&self) -> String {
        let Self { r#struct, members, rule, padded_size, saved } = self;
        let subject = r#struct.as_ref().map_or("it".into(), |name| format!("struct {name}"));
        let order = members.join(", ");
        format!(
            "{subject} takes {padded_size} bytes as {rule}, {saved} fewer, in the order {order}"
        )
    }
}

fn member_row(member: &Member) -> Vec<String> {
    let strides: Vec<_> = member.array_strides.iter().map(u32::to_string).collect();
    let order = if member.row_major { " row-major" } else { "" };
    let unless_zero = |bytes: u32| or_dash((bytes != 0).then_some(bytes));
    let pointee = member.pointer.iter().map(|to| {
        format!(
            "{} {}",
            " ->".repeat(to.depth as usize),
            to.r#type.as_deref().unwrap_or("anything")
        )
    });
    row(&[
        &member.path,
        &(member.r#type.clone() + &String::from_iter(pointee)),
        &member.offset,
        &or_dash(member.size),
        &or_dash((!strides.is_empty()).then(|| strides.join(", "))),
        &or_dash(member.matrix_stride.map(|stride| format!("{stride}{order}"))),
        &unless_zero(member.padding),
        &unless_zero(member.wasted),
        &marks(member.used, member.specialized),
    ])
}
