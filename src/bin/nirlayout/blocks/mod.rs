//! `nirlayout blocks`.

mod sections;

use nirlayout::reflect::block::{self, BlockLayout, DeclaredBlock, MemberUse, Order, TypeName};
use nirlayout::types::{LayoutRule, Type};
use serde::Serialize;

use crate::arguments::BlockChoice;
use crate::each_shader::Subject;
use crate::layouts::{Known, each_block};
use crate::limits::Listing;
use crate::report::{Failure, Report, Section, name};

const GLSL_RULES: [LayoutRule; 3] = [LayoutRule::Std140, LayoutRule::Std430, LayoutRule::Scalar];
const OTHER_RULES: [LayoutRule; 2] = [LayoutRule::Hlsl, LayoutRule::Wgsl];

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
    kind: String,
    set: Option<u32>,
    binding: Option<u32>,
    used: bool,
    specialized: bool,
    #[serde(flatten)]
    summary: Summary,
    members: Vec<Member>,
}

/// What all the blocks of one type and kind have in common.
#[derive(Clone, Serialize)]
struct Summary {
    follows: Vec<&'static str>,
    follows_with_offsets: Vec<&'static str>,
    also_follows: Vec<&'static str>,
    rule: Option<&'static str>,
    size: u32,
    padded_size: u32,
    runtime_array_stride: Option<u32>,
    wasted: u32,
    needs: Vec<&'static str>,
    relaxed: bool,
    faults: Vec<String>,
    smaller_orders: Vec<SmallerOrder>,
}

#[derive(Clone, Serialize)]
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
    /// The size of each vector that it is stored as, unless it is a struct.
    #[serde(skip)]
    vector_size: Option<u32>,
    /// The count and stride of each repetition of that: the arrays around it, its own, and its columns.
    #[serde(skip)]
    repeats: Vec<(u32, u32)>,
}

impl Summary {
    fn new<'a>(
        declared: Type<'a>,
        layout: &BlockLayout,
        rule: Option<LayoutRule>,
        listing: &Listing,
    ) -> Result<Self, Failure> {
        let matching = |rules: &[LayoutRule], test: fn(Type<'a>, LayoutRule) -> bool| {
            Vec::from_iter(
                rules.iter().filter(|&&rule| test(declared, rule)).map(|rule| rule.name()),
            )
        };
        let follows = matching(&GLSL_RULES, Type::follows);
        let inexact = if follows.is_empty() { &GLSL_RULES[..] } else { &[] };
        let members = &layout.members;
        let order = |order: Order| SmallerOrder {
            r#struct: order.of.map(|of| TypeName(members[of].ty().without_arrays()).to_string()),
            members: order
                .members
                .iter()
                .map(|&at| name(members[at].field.name().to_bytes()))
                .collect(),
            rule: layout.rule.name(),
            padded_size: order.padded_size,
            saved: order.saved,
        };
        let fault = |fault: &block::Fault| {
            let message = fault.describe(members).to_string();
            listing.add_row(message.len()).map(|()| message)
        };
        Ok(Self {
            follows,
            follows_with_offsets: matching(inexact, Type::follows_with_offsets),
            also_follows: matching(&OTHER_RULES, Type::follows),
            rule: rule.map(LayoutRule::name),
            size: layout.size,
            padded_size: layout.padded_size,
            runtime_array_stride: layout.runtime_array_stride,
            wasted: layout.wasted,
            needs: layout.needs.iter().map(|feature| feature.name()).collect(),
            relaxed: layout.is_relaxed,
            faults: layout.faults.iter().map(fault).collect::<Result<_, _>>()?,
            smaller_orders: layout.smaller_orders()?.into_iter().map(order).collect(),
        })
    }

    /// The bytes of text in it.
    fn text_size(&self) -> usize {
        let orders = self.smaller_orders.iter();
        let names = orders.flat_map(|order| order.members.iter().chain(&order.r#struct));
        names.chain(&self.faults).map(|text| text.len() + 32).sum()
    }
}

impl Member {
    fn new(member: &block::Member, usage: MemberUse, outer: &[(u32, u32)]) -> Self {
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
            used: !usage.usage.is_empty(),
            specialized: usage.is_specialized,
            vector_size: member.vectors().map(|(size, _)| size),
            repeats: repeats.filter(|&(count, _)| count != 1).collect(),
        }
    }
}

impl Block {
    fn new(
        block: DeclaredBlock,
        (layout, summary): &(BlockLayout, Summary),
        listing: &Listing,
    ) -> Result<Self, Failure> {
        let instance = block.instance().map(|instance| name(instance.to_bytes()));
        let dimensions = Vec::from_iter(block.dimensions());
        let instance_size = instance.as_ref().map_or(0, String::len);
        listing.add_row(instance_size + 16 * dimensions.len() + summary.text_size())?;

        let mut members = Vec::<Member>::new();
        for (member, usage) in layout.members.iter().zip(block.member_uses(layout)?) {
            let outer = member.parent.map_or(&[][..], |parent| &members[parent].repeats);
            let row = Member::new(member, usage, outer);
            let numbers = row.repeats.len() + row.array_strides.len();
            listing.add_row(row.path.len() + row.r#type.len() + 16 * numbers)?;
            members.push(row);
        }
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
            summary: summary.clone(),
            members,
        })
    }
}

pub fn report(subject: &Subject, choice: &BlockChoice) -> Result<Blocks, Failure> {
    let &Subject { interface, listing, .. } = subject;
    let (mut blocks, mut known) = (Vec::new(), Known::new());
    let errors = each_block(choice.blocks(interface), listing, |block| {
        let shared = known.get_or_make(block, || {
            let layout = choice.lay_out(block, listing)?;
            let summary = Summary::new(block.ty(), &layout, choice.rule, listing)?;
            Ok((layout, summary))
        })?;
        blocks.push(Block::new(block, shared, listing)?);
        Ok(())
    });
    Ok(Blocks { blocks, errors })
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
