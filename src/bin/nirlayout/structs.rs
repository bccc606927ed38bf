//! `nirlayout struct`.

use std::path::Path;

use nirlayout::reflect::block::{HostStructs, Language};
use nirlayout::types::TypeCache;

use crate::arguments::{BlockChoice, Files, HostLanguage};
use crate::input::Module;
use crate::layouts::{Known, each_block};
use crate::limits::Listing;
use crate::output::{Output, path_name};
use crate::report::{Failure, Status};

/// Adds the blocks of every entry point, and says which are refused.
fn add_file<'a>(
    structs: &mut HostStructs<'a>,
    types: &'a TypeCache,
    path: &Path,
    (files, choice): (&Files, &BlockChoice),
    output: &mut Output,
) -> Result<(), Failure> {
    let module = Module::open(path, &files.selection)?;
    let (file, listing, mut known) = (path_name(path), Listing::new(), Known::new());
    for entry in &module.entries {
        let interface = module.read(types, entry)?;
        output.warn(&file, &module.warnings(&interface));
        // So that the order of declarations never decides which of two types gets a name.
        let mut blocks = Vec::from_iter(choice.blocks(&interface));
        blocks.sort_by_key(|block| (block.kind(), block.set_and_binding()));
        let errors = each_block(blocks, &listing, |block| {
            let layout = known.get_or_make(block, || choice.lay_out(block, &listing))?;
            listing.add_row(16 * layout.members.len())?;
            Ok(structs.add(layout, &block.host_name()?)?)
        });
        for error in errors {
            output.complain(&file, error);
            output.raise(Status::Unreadable);
        }
    }
    Ok(())
}

pub fn run(files: &Files, choice: &BlockChoice, language: HostLanguage, output: &mut Output) {
    let types = TypeCache::new();
    let mut structs = HostStructs::new();
    for path in &files.files {
        if let Err(failure) = add_file(&mut structs, &types, path, (files, choice), output) {
            output.fail(path_name(path), &failure);
        }
    }
    let language = match language {
        HostLanguage::C => Language::C,
        HostLanguage::Rust => Language::Rust,
    };
    match structs.source(language) {
        Ok(source) => output.verbatim(&source),
        Err(error) => output.fail("cannot write the structs", &error.into()),
    }
}
