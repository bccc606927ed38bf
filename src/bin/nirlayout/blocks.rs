//! `nirlayout blocks`.

use nirlayout::nir::{Variable, VariableMode};
use nirlayout::types::{Field, LayoutRule, Type};
use serde::Serialize;

use crate::arguments::NamedRule;
use crate::byte_map::ByteMap;
use crate::each_shader::Subject;
use crate::limits::Listing;
use crate::members::{self, Member};
use crate::report::{Failure, Report, Section, name};

const KINDS: [(VariableMode, &str); 3] = [
    (VariableMode::MEM_UBO, "uniform"),
    (VariableMode::MEM_SSBO, "storage"),
    (VariableMode::MEM_PUSH_CONST, "push_constant"),
];
const DECLARABLE: [NamedRule; 3] = [NamedRule::Std140, NamedRule::Std430, NamedRule::Scalar];

#[derive(Serialize)]
pub struct Blocks {
    blocks: Vec<Block>,
    errors: Vec<String>,
}

#[derive(Serialize)]
struct Block {
    name: String,
    instance: Option<String>,
    dimensions: Vec<u32>,
    kind: &'static str,
    set: Option<u32>,
    binding: Option<u32>,
    follows: Vec<NamedRule>,
    follows_with_offsets: Vec<NamedRule>,
    rule: Option<NamedRule>,
    size: u64,
    runtime_array_stride: Option<u32>,
    members: Vec<Member>,
}

impl Block {
    fn new<'a>(
        variable: &Variable<'a>,
        kind: &'static str,
        rule: Option<NamedRule>,
        listing: &Listing,
    ) -> Result<Self, Failure> {
        let (declared, data) = (variable.ty.without_arrays(), &variable.data);
        let shown = match rule {
            Some(rule) => declared.lay_out(rule.rule(), false)?.0,
            None => declared,
        };
        let members = members::list(shown, listing)?;
        let matching = |test: fn(Type<'a>, LayoutRule) -> bool| {
            DECLARABLE.into_iter().filter(move |&rule| test(declared, rule.rule()))
        };
        let exact: Vec<_> = matching(Type::follows).collect();
        let instance = variable.name.as_deref().filter(|name| !name.is_empty());
        Ok(Self {
            name: name(declared.name().to_bytes()),
            instance: instance.map(|instance| name(instance.to_bytes())),
            dimensions: members::arrays(variable.ty).map(Type::length).collect(),
            kind,
            set: data.explicit_binding.then_some(data.descriptor_set),
            binding: data.explicit_binding.then_some(data.binding),
            follows_with_offsets: matching(Type::follows_with_offsets)
                .filter(|_| exact.is_empty())
                .collect(),
            follows: exact,
            rule,
            size: shown.fixed_size()?.into(),
            runtime_array_stride: shown
                .fields()
                .iter()
                .map(Field::ty)
                .find(|ty| ty.is_runtime_array())
                .map(Type::explicit_stride),
            members,
        })
    }

    fn title(&self) -> String {
        let mut title = format!("{} block {}", self.kind.replace('_', "-"), self.name);
        title.extend(
            self.instance
                .iter()
                .filter(|&instance| *instance != self.name)
                .map(|instance| format!(" {instance}")),
        );
        let length = |&length: &u32| if length == 0 { "[]".into() } else { format!("[{length}]") };
        title.extend(self.dimensions.iter().map(length));
        title.extend(
            self.set
                .zip(self.binding)
                .map(|(set, binding)| format!(" (set {set}, binding {binding})")),
        );
        title += &format!(": {} bytes", self.size);
        title.extend(self.runtime_array_stride.map(|stride| format!(" + {stride} an element")));
        title.extend(self.rule.map(|rule| format!(" as {}", rule.name())));
        let names = |rules: &[NamedRule]| {
            rules.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(", ")
        };
        title
            + &match (&self.follows[..], &self.follows_with_offsets[..]) {
                ([], []) => "; declared by no standard rule".into(),
                ([], rules) => format!("; declared with its own offsets, as {}", names(rules)),
                (rules, _) => format!("; declared as {}", names(rules)),
            }
    }

    fn section(&self) -> Section {
        let size = self.size + u64::from(self.runtime_array_stride.unwrap_or(0));
        let mut map = ByteMap::new(size, size);
        for (owner, member) in self.members.iter().enumerate() {
            if let Some((size, repeats)) = &member.pattern {
                map.paint(owner, member.path.replace("[0]", "[]"), member.offset, *size, repeats);
            }
        }
        Section {
            title: self.title(),
            columns: &[
                "member",
                "type",
                "offset",
                "size",
                "array stride",
                "matrix stride",
                "padding",
            ],
            rows: self.members.iter().map(row).collect(),
            notes: Vec::new(),
            map: Some(map),
        }
    }
}

fn row(member: &Member) -> Vec<String> {
    let strides: Vec<_> = member.array_strides.iter().map(u32::to_string).collect();
    let order = if member.row_major { " row-major" } else { "" };
    let cells = [
        Some(member.path.clone()),
        Some(member.r#type.clone()),
        Some(member.offset.to_string()),
        member.size.map(|size| size.to_string()),
        (!strides.is_empty()).then(|| strides.join(", ")),
        member.matrix_stride.map(|stride| format!("{stride}{order}")),
        (member.padding != 0).then(|| member.padding.to_string()),
    ];
    cells.map(|cell| cell.unwrap_or("-".into())).into()
}

pub fn report(
    &Subject { shader, listing }: &Subject,
    rule: Option<NamedRule>,
) -> Result<Blocks, Failure> {
    let mut report = Blocks { blocks: Vec::new(), errors: Vec::new() };
    for variable in &shader.variables {
        let Some((_, kind)) = KINDS.iter().find(|(mode, _)| *mode == variable.data.mode) else {
            continue;
        };
        match Block::new(variable, kind, rule, listing) {
            Ok(block) => report.blocks.push(block),
            Err(Failure { error, .. }) => {
                report.errors.push(format!("block `{}`: {error}", variable.ty.without_arrays()))
            }
        }
    }
    Ok(report)
}

impl Report for Blocks {
    fn problems(&self) -> &[String] {
        &self.errors
    }

    fn sections(&self) -> impl Iterator<Item = Section> {
        let is_empty = self.blocks.is_empty() && self.errors.is_empty();
        self.blocks.iter().map(Block::section).chain(is_empty.then(|| Section::remark("no blocks")))
    }
}
