//! The layouts of an entry point's blocks, where one block tells which rule made another.

use super::layout::{likeliest_rule, with_pointer_stride};
use super::members::charge_listing;
use super::{BlockError, BlockLayout, DeclaredBlock};
use crate::Budget;
use crate::spirv::Interface;
use crate::types::LayoutRule::{self, Scalar};
use crate::types::{Type, TypeError};
use crate::util::Table;
use crate::util::fallible::TryPush;

/// Lays out any number of one entry point's blocks, as [`DeclaredBlock::layout`] does one.
pub struct DeclaredLayouts<'i, 'a> {
    interface: &'i Interface<'a>,
    /// The structs in the blocks that need the scalar layout, once a block has asked for them.
    scalar_structs: Option<Table<Type<'a>, ()>>,
}

impl<'i, 'a> DeclaredLayouts<'i, 'a> {
    /// Starts on the blocks of `interface`.
    pub fn new(interface: &'i Interface<'a>) -> Self {
        Self { interface, scalar_structs: None }
    }

    /// The layout that `rule` gives one of the interface's blocks, or else the one that it declares.
    pub fn of(
        &mut self,
        block: DeclaredBlock<'_, 'a>,
        rule: Option<LayoutRule>,
        budget: &Budget,
    ) -> Result<BlockLayout<'a>, BlockError> {
        let mut layout = block.own_layout(rule, budget)?;
        let is_in_doubt = rule.is_none()
            && layout.rule != Scalar
            && inner_structs(&layout).next().is_some()
            && layout.ty.try_follows(Scalar)?;
        if is_in_doubt {
            let scalar = match &mut self.scalar_structs {
                Some(known) => known,
                unknown => unknown.insert(scalar_structs(self.interface, budget)?),
            };
            if inner_structs(&layout).any(|ty| scalar.contains_key(&ty)) {
                layout.pad_as_scalar()?;
            }
        }
        Ok(layout)
    }
}

fn inner_structs<'l, 'a>(
    layout: &'l BlockLayout<'a>,
) -> impl Iterator<Item = Type<'a>> + use<'l, 'a> {
    layout.members.iter().map(|member| member.ty().without_arrays()).filter(|ty| ty.is_record())
}

/// The structs in those blocks of `interface` that no likelier rule than the scalar one explains.
fn scalar_structs<'a>(
    interface: &Interface<'a>,
    budget: &Budget,
) -> Result<Table<Type<'a>, ()>, BlockError> {
    let blocks = interface.blocks.iter().map(|block| ((block.ty, block.kind), ()));
    let mut structs = Table::default();
    for &(ty, kind) in Table::try_from_iter(blocks)?.keys() {
        let mut add = || -> Result<(), BlockError> {
            charge_listing(ty, budget)?;
            // Most blocks follow another rule, which is cheaper to find than their members are.
            if likeliest_rule(with_pointer_stride(ty, kind), kind)?
                .is_some_and(|rule| rule != Scalar)
            {
                return Ok(());
            }
            let layout = BlockLayout::within(ty, kind, None, budget)?;
            for inner in inner_structs(&layout).filter(|_| layout.rule == Scalar) {
                structs.get_or_insert(inner, ())?;
            }
            Ok(())
        };
        // A block that cannot be listed tells nothing of the others.
        if let Err(error @ (BlockError::OverBudget(_) | BlockError::Type(TypeError::OutOfMemory))) =
            add()
        {
            return Err(error);
        }
    }
    Ok(structs)
}
