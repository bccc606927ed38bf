//! The blocks of a source file, and what each learns from the others.

use alloc::vec::Vec;

use super::merging::merge;
use super::records::{self, Record};
use crate::nir::Stage;
use crate::reflect::block::context::{Dialect, Pointee};
use crate::reflect::block::{BlockError, BlockKind, BlockLayout, expanded_size};
use crate::reflect::link::is_ray_stage;
use crate::types::{LayoutRule, Type, TypeError};
use crate::util::Table;
use crate::util::fallible::{TryPush, try_filled, try_sort_by_key, try_to_string};
use crate::{Budget, OutOfMemory};

/// One block of one shader.
pub(super) struct AddedBlock<'a> {
    /// The index of its shader.
    pub(super) shader: usize,
    pub(super) name: Vec<u8>,
    pub(super) kind: BlockKind,
    pub(super) dialect: Dialect,
    /// The stage that declares it, unless it was made by hand or laid out by a rule.
    pub(super) stage: Option<Stage>,
    /// What each pointer in it leads to, by its struct's name and its offset there.
    pub(super) pointers: Vec<(PointerKey<'a>, Pointee<'a>)>,
    pub(super) plan: Plan<'a>,
}

pub(super) type PointerKey<'a> = (&'a [u8], u32);

/// The host's structs for one block.
pub(super) struct Plan<'a> {
    pub(super) rule: LayoutRule,
    is_rule_borrowed: bool,
    /// The block's own is the first.
    pub(super) records: Vec<Record<'a>>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(block: &BlockLayout<'a>, budget: &Budget) -> Result<Self, BlockError> {
        if let Some(fault) = block.faults.iter().find(|fault| fault.is_overlap()) {
            return Err(BlockError::Overlap {
                cause: try_to_string(fault.describe(&block.members))?,
            });
        }
        for member in &block.members {
            let allowed =
                usize::from(member.parent.is_none() && member.offset == block.size.into());
            if member.dimensions().skip(allowed).any(|(length, _)| length == 0) {
                return Err(BlockError::MisplacedRuntimeArray {
                    path: try_to_string(&member.path)?,
                });
            }
        }
        let is_rule_borrowed = block.context.is_rule_borrowed;
        Ok(Self { rule: block.rule, is_rule_borrowed, records: records::build(block, budget)? })
    }

    fn ty(&self) -> Type<'a> {
        self.records[0].ty
    }

    fn size(&self) -> u32 {
        self.records[0].size
    }

    fn inner_structs(&self) -> impl Iterator<Item = Type<'a>> + use<'_, 'a> {
        self.records[1..].iter().map(|record| record.ty).filter(|ty| ty.is_record())
    }
}

/// The plans that take the place of some blocks' own.
pub(super) struct Revisions<'a> {
    plans: Vec<Plan<'a>>,
    /// For each block, a position in `plans`.
    positions: Vec<Option<usize>>,
}

impl<'a> Revisions<'a> {
    pub(super) fn new(blocks: &[AddedBlock<'a>]) -> Result<Self, OutOfMemory> {
        let mut revisions = Self { plans: Vec::new(), positions: try_filled(blocks.len(), None)? };
        let budget =
            Budget::for_input(blocks.iter().map(|block| expanded_size(block.plan.ty())).sum());

        let declared = (0..blocks.len()).filter(|&at| blocks[at].stage.is_some());
        let mut declared = Vec::try_from_iter(declared)?;
        let key = |&at: &usize| (&blocks[at].name, blocks[at].kind);
        try_sort_by_key(&mut declared, key)?;
        for group in declared.chunk_by(|a, b| key(a) == key(b)).filter(|group| group.len() > 1) {
            let namesakes = Vec::try_from_iter(group.iter().map(|&at| &blocks[at]))?;
            revisions.revise(group, unite(&namesakes, &budget))?;
        }

        // A block that needs the scalar layout tells the rule of other shaders' blocks too.
        let scalar = declared.iter().map(|&at| revisions.plan(blocks, at));
        let scalar =
            scalar.filter(|plan| plan.rule == LayoutRule::Scalar && !plan.is_rule_borrowed);
        let scalar = Table::try_from_iter(scalar.flat_map(Plan::inner_structs).map(|ty| (ty, ())))?;
        for &at in &declared {
            let plan = revisions.plan(blocks, at);
            if plan.rule != LayoutRule::Scalar
                && plan.inner_structs().any(|ty| scalar.contains_key(&ty))
            {
                let revised = as_scalar(plan, blocks[at].kind, &budget);
                revisions.revise(&[at], revised)?;
            }
        }
        Ok(revisions)
    }

    pub(super) fn plan<'r>(&'r self, blocks: &'r [AddedBlock<'a>], at: usize) -> &'r Plan<'a> {
        self.positions[at].map_or(&blocks[at].plan, |position| &self.plans[position])
    }

    /// A number that is the same for the blocks that share a plan.
    pub(super) fn plan_id(&self, at: usize) -> usize {
        self.positions[at].map_or(at, |position| self.positions.len() + position)
    }

    /// Where no plan can be made, each block keeps the one that it has.
    fn revise(
        &mut self,
        blocks: &[usize],
        plan: Result<Option<Plan<'a>>, BlockError>,
    ) -> Result<(), OutOfMemory> {
        match plan {
            Ok(Some(plan)) => {
                blocks.iter().for_each(|&at| self.positions[at] = Some(self.plans.len()));
                self.plans.try_push(plan)
            }
            Err(BlockError::Type(TypeError::OutOfMemory)) => Err(OutOfMemory),
            _ => Ok(()),
        }
    }
}

fn as_scalar<'a>(
    plan: &Plan<'a>,
    kind: BlockKind,
    budget: &Budget,
) -> Result<Option<Plan<'a>>, BlockError> {
    if !plan.ty().try_follows(LayoutRule::Scalar)? {
        return Ok(None);
    }
    let mut layout = BlockLayout::within(plan.ty(), kind, None, budget)?;
    layout.pad_as_scalar()?;
    // The plan's type has lost the pointer's step.
    if kind == BlockKind::Reference {
        layout.padded_size = plan.size();
    }
    Plan::new(&layout, budget).map(Some)
}

/// One plan for the blocks of one name and kind, if they are parts of one struct. An optimiser drops
/// the members that a shader does not use, and stages split their push constants.
fn unite<'a>(
    namesakes: &[&AddedBlock<'a>],
    budget: &Budget,
) -> Result<Option<Plan<'a>>, BlockError> {
    let kind = namesakes[0].kind;
    let (mut by_shader, mut by_stage) = (Table::default(), Table::default());
    for block in namesakes {
        let ty = block.plan.ty();
        // A longer struct does not fit a shorter range, so only the stages of one pipeline share one.
        let is_of_other_pipeline = match block.stage.filter(|_| kind == BlockKind::PushConstant) {
            Some(Stage::Compute) => true,
            Some(stage) if !is_ray_stage(stage) => *by_stage.get_or_insert(stage as i32, ty)? != ty,
            _ => false,
        };
        if is_of_other_pipeline || *by_shader.get_or_insert(block.shader, ty)? != ty {
            return Ok(None);
        }
    }
    let types = Table::try_from_iter(namesakes.iter().map(|block| (block.plan.ty(), ())))?;
    let sizes = || namesakes.iter().map(|block| block.plan.size());
    let size = sizes().max().unwrap_or(0);
    // Shaders that step differently over what a pointer points at mean different structs.
    if types.keys().len() < 2 || kind == BlockKind::Reference && sizes().any(|other| other != size)
    {
        return Ok(None);
    }
    let Some(whole) = merge(types.keys().copied(), budget)? else { return Ok(None) };
    let mut layout = BlockLayout::within(whole, kind, None, budget)?;
    if kind == BlockKind::Reference {
        layout.padded_size = size.max(layout.size);
    }
    let plan = Plan::new(&layout, budget)?;
    // Each block then wants a name for each of the whole's structs.
    budget.charge_rows(plan.records.len().saturating_mul(namesakes.len()), 0)?;
    Ok(Some(plan))
}
