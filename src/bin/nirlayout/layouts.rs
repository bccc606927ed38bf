//! Finds the blocks that a command is asked for, and lays each distinct one out once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use nirlayout::reflect::block::{
    BlockError, BlockKind, BlockLayout, DeclaredBlock, MAX_EXPANDED_SIZE, TypeName, expanded_size,
};
use nirlayout::spirv::Interface;
use nirlayout::types::Type;

use crate::arguments::BlockChoice;
use crate::limits::Listing;
use crate::output::Output;
use crate::report::{Failure, name};

/// Pays for the library's walk through a block.
pub fn pay_for(block: DeclaredBlock, listing: &Listing) -> Result<(), Failure> {
    match expanded_size(block.ty()) {
        size @ ..=MAX_EXPANDED_SIZE => listing.add_row(4 * size),
        // The library refuses it at once, and that need not cost the others their room.
        _ => Ok(()),
    }
}

impl BlockChoice {
    /// The blocks that `--block` names, or all of them.
    pub fn blocks<'i, 'a>(
        &'i self,
        interface: &'i Interface<'a>,
    ) -> impl Iterator<Item = DeclaredBlock<'i, 'a>> {
        DeclaredBlock::all(interface).filter(|block| {
            let is_called = |wanted: &&String| {
                let names = [Some(block.ty().name()), block.instance()];
                names.iter().flatten().any(|own| own.to_bytes() == wanted.as_bytes())
            };
            let found = Vec::from_iter(self.names.iter().filter(is_called).cloned());
            let is_chosen = self.names.is_empty() || !found.is_empty();
            self.found.borrow_mut().extend(found);
            is_chosen
        })
    }

    /// Fails for each `--block` that no file had.
    pub fn report_missing(&self, output: &mut Output) {
        for missing in self.names.iter().filter(|&name| !self.found.borrow().contains(name)) {
            let failure =
                Failure::unreadable(format!("no block is called `{}`", name(missing.as_bytes())));
            output.fail("--block", &failure);
        }
    }

    pub fn lay_out<'a>(
        &self,
        block: DeclaredBlock<'_, 'a>,
        listing: &Listing,
    ) -> Result<BlockLayout<'a>, Failure> {
        pay_for(block, listing)?;
        let layout = match self.rule {
            Some(rule) => BlockLayout::by_rule(block.ty(), block.kind(), rule),
            None => BlockLayout::declared(block.ty(), block.kind()),
        };
        layout.map_err(|error| match error {
            BlockError::NoOffset { .. } => Failure::unreadable(format!("{error}: use --rule")),
            _ => error.into(),
        })
    }
}

/// What has been worked out for each distinct block.
pub struct Known<'a, T>(HashMap<(Type<'a>, BlockKind), T>);

impl<'a, T> Known<'a, T> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    pub fn get_or_make(
        &mut self,
        block: DeclaredBlock<'_, 'a>,
        make: impl FnOnce() -> Result<T, Failure>,
    ) -> Result<&T, Failure> {
        Ok(match self.0.entry((block.ty(), block.kind())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(make()?),
        })
    }
}

/// Runs `command` on each block, and gives a message for each that fails. It stops if `listing` fills.
pub fn each_block<'i, 'a>(
    blocks: impl IntoIterator<Item = DeclaredBlock<'i, 'a>>,
    listing: &Listing,
    mut command: impl FnMut(DeclaredBlock<'i, 'a>) -> Result<(), Failure>,
) -> Vec<String>
where
    'a: 'i,
{
    let mut errors = Vec::new();
    for block in blocks {
        let name = TypeName(block.ty()).to_string();
        if let Err(Failure { error, .. }) =
            listing.add_row(2 * name.len()).and_then(|()| command(block))
        {
            if listing.is_full() {
                errors.push(format!("block `{name}` and those after it: {error}"));
                break;
            }
            errors.push(format!("block `{name}`: {error}"));
        }
    }
    errors
}
