//! The options that choose blocks and their layout, and the loop over the chosen blocks.

use std::cell::RefCell;
use std::collections::HashSet;

use clap::Args;
use nirlayout::Budget;
use nirlayout::reflect::block::{
    BlockError, BlockLayout, DeclaredBlock, DeclaredLayouts, TypeName,
};
use nirlayout::spirv::Interface;
use nirlayout::types::LayoutRule;

use crate::arguments::keyword;
use crate::output::Output;
use crate::report::{Failure, name};

#[derive(Args)]
pub struct BlockChoice {
    /// Only the blocks with this name or instance name
    #[arg(long = "block", value_name = "NAME")]
    names: Vec<String>,
    /// Lay the blocks out by this rule, not as they are declared
    #[arg(long, value_parser = keyword(Vec::from_iter(LayoutRule::ALL.iter().map(|&it| (it.name(), it)))))]
    pub rule: Option<LayoutRule>,
    /// The names that some block has had.
    #[arg(skip)]
    found: RefCell<HashSet<String>>,
}

impl BlockChoice {
    /// The blocks that `--block` names, or all of them.
    pub fn blocks<'i, 'a>(&self, interface: &'i Interface<'a>) -> Vec<DeclaredBlock<'i, 'a>> {
        let is_chosen = |block: &DeclaredBlock| {
            let is_called = |wanted: &&String| {
                let names = [Some(block.ty().name()), block.instance()];
                names.iter().flatten().any(|own| own.to_bytes().trim_ascii() == wanted.as_bytes())
            };
            let found = self.names.iter().filter(is_called);
            self.found.borrow_mut().extend(found.clone().cloned());
            self.names.is_empty() || found.count() != 0
        };
        DeclaredBlock::all(interface).filter(is_chosen).collect()
    }

    /// Fails for each `--block` that no file had.
    pub fn report_missing(&self, output: &mut Output) {
        for missing in self.names.iter().filter(|&name| !self.found.borrow().contains(name)) {
            let cause = format!("no block is called `{}`", name(missing.as_bytes()));
            output.fail("--block", &Failure::unreadable(cause));
        }
    }

    pub fn lay_out<'a>(
        &self,
        layouts: &mut DeclaredLayouts<'_, 'a>,
        block: DeclaredBlock<'_, 'a>,
        budget: &Budget,
    ) -> Result<BlockLayout<'a>, Failure> {
        layouts.of(block, self.rule, budget).map_err(|error| match error {
            BlockError::NoOffset { .. } => Failure::unreadable(format!("{error}: use --rule")),
            _ => error.into(),
        })
    }
}

/// Runs `command` on each block until `budget` is spent, and gives a message for each that fails.
pub fn each_block<'i, 'a: 'i>(
    blocks: impl IntoIterator<Item = DeclaredBlock<'i, 'a>>,
    budget: &Budget,
    mut command: impl FnMut(DeclaredBlock<'i, 'a>) -> Result<(), Failure>,
) -> Vec<String> {
    let mut errors = Vec::new();
    for block in blocks {
        let name = TypeName(block.ty()).to_string();
        let charged = budget.charge_rows(1, 2 * name.len()).map_err(Failure::from);
        let Err(Failure { error, .. }) = charged.and_then(|()| command(block)) else { continue };
        if budget.is_spent() {
            errors.push(format!("block `{name}` and those after it: {error}"));
            break;
        }
        errors.push(format!("block `{name}`: {error}"));
    }
    errors
}
