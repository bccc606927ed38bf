//! `nirlayout blocks`.

mod sections;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use nirlayout::Budget;
use nirlayout::reflect::block::{
    self, BlockLayout, DeclaredBlock, DeclaredLayouts, Order, TypeName,
};
use nirlayout::spirv::{MemberFacts, Need};
use nirlayout::types::LayoutRule;
use serde::Serialize;

use crate::arguments::Files;
use crate::block_choice::{BlockChoice, each_block};
use crate::each_shader;
use crate::output::Output;
use crate::report::{Failure, Report, Section, name};

/// The rules under which a shader can write `layout(offset = N)`.
const GLSL_RULES: [LayoutRule; 3] = [LayoutRule::Std140, LayoutRule::Std430, LayoutRule::Scalar];

#[derive(Serialize)]
struct Blocks {
    blocks: Vec<Block>,
    errors: Vec<String>,
}

#[derive(Serialize)]
struct Block {
    name: String,
    instance: Option<String>,
    dimensions: Vec<u32>,
    kind: String,
    set: Option<u32>,
    binding: Option<u32>,
    used: bool,
    specialized: bool,
    length_asked: bool,
    follows: Vec<&'static str>,
    follows_with_offsets: Vec<&'static str>,
    rule: Option<&'static str>,
    size: u32,
    padded_size: u32,
    runtime_array_stride: Option<u32>,
    wasted: u32,
    needs: Vec<&'static str>,
    relaxed: bool,
    faults: Vec<String>,
    smaller_orders: Vec<SmallerOrder>,
    members: Vec<Member>,
}

#[derive(Serialize)]
struct SmallerOrder {
    r#struct: Option<String>,
    members: Vec<String>,
    rule: &'static str,
    padded_size: u32,
    saved: u32,
}

#[derive(Serialize)]
struct Member {
    path: String,
    r#type: String,
    offset: u64,
    size: Option<u32>,
    array_strides: Vec<u32>,
    matrix_stride: Option<u32>,
    row_major: bool,
    padding: u32,
    wasted: u32,
    used: bool,
    specialized: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<Pointer>,
    /// The size of each vector that it is stored as, unless it is a struct.
    #[serde(skip)]
    vector_size: Option<u32>,
    /// The count and stride of each repetition of that: the arrays around it, its own, and its columns.
    #[serde(skip)]
    repeats: Vec<(u32, u32)>,
}

#[derive(Serialize)]
struct Pointer {
    r#type: Option<String>,
    stride: Option<u32>,
    depth: u32,
}

/// What all the blocks of one type and kind have in common. Thousands of variables can share
/// one type, so this is worked out and charged only once.
struct SharedLayout<'a> {
    layout: BlockLayout<'a>,
    follows: Vec<&'static str>,
    follows_with_offsets: Vec<&'static str>,
}

impl<'a> SharedLayout<'a> {
    fn new(block: DeclaredBlock, layout: BlockLayout<'a>) -> Result<Self, Failure> {
        let follows = block.followed_rules()?;
        let is_inexact = !GLSL_RULES.iter().any(|rule| follows.contains(rule));
        let with_offsets = GLSL_RULES
            .into_iter()
            .filter(|&rule| is_inexact && block.ty().follows_with_offsets(rule));
        Ok(Self {
            layout,
            follows: follows.into_iter().map(LayoutRule::name).collect(),
            follows_with_offsets: with_offsets.map(LayoutRule::name).collect(),
        })
    }
}

impl SmallerOrder {
    fn new(order: &Order, BlockLayout { members, rule, .. }: &BlockLayout) -> Self {
        let member_name = |&at: &usize| name(members[at].field.name().to_bytes());
        Self {
            r#struct: order.of.map(|of| TypeName(members[of].ty().without_arrays()).to_string()),
            members: order.members.iter().map(member_name).collect(),
            rule: rule.name(),
            padded_size: order.padded_size,
            saved: order.saved,
        }
    }
}

impl Member {
    fn new(member: &block::Member, facts: MemberFacts, outer: &[(u32, u32)]) -> Self {
        let own = member.dimensions().map(|(length, stride)| (length.max(1), stride));
        let vectors = member.vectors().map(|(_, count)| count).zip(member.matrix_stride());
        let repeats = outer.iter().copied().chain(own).chain(vectors);
        Self {
            path: member.path.clone(),
            r#type: TypeName(member.ty()).to_string(),
            offset: member.offset,
            size: member.size,
            array_strides: member.dimensions().map(|(_, stride)| stride).collect(),
            matrix_stride: member.matrix_stride(),
            row_major: member.is_row_major(),
            padding: member.padding,
            wasted: member.wasted,
            used: !facts.usage.is_empty(),
            specialized: facts.is_specialized,
            pointer: facts.pointer.map(|target| Pointer {
                r#type: target.ty.map(|ty| TypeName(ty).to_string()),
                stride: target.stride,
                depth: target.depth,
            }),
            vector_size: member.vectors().map(|(size, _)| size),
            repeats: repeats.filter(|&(count, _)| count != 1).collect(),
        }
    }
}

impl Block {
    fn new(
        block: DeclaredBlock,
        shared: &SharedLayout,
        rule: Option<LayoutRule>,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let layout = &shared.layout;
        let instance = block.instance().map(|instance| name(instance.to_bytes()));
        let dimensions = Vec::from_iter(block.dimensions());
        budget.charge(instance.as_ref().map_or(0, String::len) + 16 * dimensions.len())?;

        let mut members = Vec::<Member>::new();
        for (member, facts) in layout.members.iter().zip(block.member_facts(layout)?) {
            let outer = member.parent.map_or(&[][..], |parent| &members[parent].repeats);
            let row = Member::new(member, facts, outer);
            let numbers = row.repeats.len() + row.array_strides.len();
            let pointee =
                row.pointer.as_ref().and_then(|to| to.r#type.as_ref()).map_or(0, String::len);
            budget.charge_rows(1, row.path.len() + row.r#type.len() + pointee + 16 * numbers)?;
            members.push(row);
        }
        let describe = |fault: &block::Fault| {
            let message = fault.describe(&layout.members).to_string();
            budget.charge_rows(1, message.len()).map(|()| message)
        };
        let orders = layout.smaller_orders()?;
        let (set, binding) = block.set_and_binding().unzip();
        Ok(Self {
            name: TypeName(block.ty()).to_string(),
            instance,
            dimensions,
            kind: block.kind().name().to_string(),
            set,
            binding,
            used: !block.usage().is_empty(),
            specialized: block.is_specialized(),
            length_asked: block.is_length_asked(),
            follows: shared.follows.clone(),
            follows_with_offsets: shared.follows_with_offsets.clone(),
            rule: rule.map(LayoutRule::name),
            size: layout.size,
            padded_size: layout.padded_size,
            runtime_array_stride: layout.runtime_array_stride,
            wasted: layout.wasted,
            needs: layout.needs.iter().map(|feature| feature.name()).collect(),
            relaxed: layout.is_relaxed,
            faults: layout.faults.iter().map(describe).collect::<Result<_, _>>()?,
            smaller_orders: orders.iter().map(|order| SmallerOrder::new(order, layout)).collect(),
            members,
        })
    }
}

pub fn run(files: &Files, choice: &BlockChoice, output: &mut Output) {
    each_shader::run(files, output, |interface, budget| {
        let (mut blocks, mut layout_cache) = (Vec::new(), HashMap::new());
        let mut layouts = DeclaredLayouts::new(interface);
        let mut errors = each_block(choice.blocks(interface), budget, |block| {
            let shared = match layout_cache.entry((block.whole_type(), block.kind())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => {
                    let layout = choice.lay_out(&mut layouts, block, budget)?;
                    unknown.insert(SharedLayout::new(block, layout)?)
                }
            };
            blocks.push(Block::new(block, shared, choice.rule, budget)?);
            Ok(())
        });
        errors.extend(interface.require(Need::Blocks).err().map(|cause| cause.to_string()));
        Ok(Blocks { blocks, errors })
    });
    choice.report_missing(output);
}

impl Report for Blocks {
    fn errors(&self) -> &[String] {
        &self.errors
    }

    fn sections(&self) -> impl Iterator<Item = Section> {
        let is_empty = self.blocks.is_empty() && self.errors.is_empty();
        self.blocks.iter().map(Block::section).chain(is_empty.then(|| Section::remark("no blocks")))
    }
}
