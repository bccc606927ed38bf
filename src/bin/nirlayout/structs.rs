//! `nirlayout struct`.

use std::collections::HashSet;
use std::path::Path;

use nirlayout::reflect::block::{DeclaredLayouts, HostStructs, Language};
use nirlayout::spirv::Need;
use nirlayout::types::TypeCache;

use crate::arguments::Files;
use crate::block_choice::{BlockChoice, each_block};
use crate::input::Module;
use crate::output::{Output, path_name};
use crate::report::Failure;

/// What tells a file's structs from another's of the same name: `blur.frag` for `a/blur.frag.spv`.
fn shader_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name == "-" { "stdin" } else { name.trim_end_matches(".spv") }.into()
}

/// Adds the blocks of every entry point, and says which are refused.
fn add_file<'a>(
    structs: &mut HostStructs<'a>,
    types: &'a TypeCache,
    path: &Path,
    (files, choice): (&Files, &BlockChoice),
    output: &mut Output,
) -> Result<(), Failure> {
    let (module, file) = (Module::read(path, &files.selection, types)?, path_name(path));
    structs.start_shader(shader_name(path).as_bytes())?;
    for entry in &module.entries {
        module.check_shared_budget()?;
        let (interface, budget) = (entry.interface()?, &module.budget);
        interface.require(Need::Blocks)?;
        output.warn(&file, &entry.warnings);
        if module.entries.len() > 1 {
            structs.start_shader(format!("{} {}", shader_name(path), entry.name).as_bytes())?;
        }
        // So that the order of declarations does not change the file.
        let mut blocks = choice.blocks(interface);
        blocks.sort_by_key(|block| (block.kind(), block.set_and_binding()));
        let (mut seen, mut layouts) = (HashSet::new(), DeclaredLayouts::new(interface));
        let errors = each_block(blocks, budget, |block| {
            let name = block.host_name()?;
            if seen.insert((block.whole_type(), block.kind(), name.clone())) {
                structs.add_within(&choice.lay_out(&mut layouts, block, budget)?, &name, budget)?;
            }
            Ok(())
        });
        output.fail_each(&file, &errors);
    }
    Ok(())
}

pub fn run(files: &Files, choice: &BlockChoice, language: Language, output: &mut Output) {
    let types = TypeCache::new();
    let mut structs = HostStructs::new();
    for path in &files.files {
        if let Err(failure) = add_file(&mut structs, &types, path, (files, choice), output) {
            output.fail(path_name(path), &failure);
        }
    }
    match structs.source(language) {
        Ok(source) => output.verbatim(&source),
        Err(error) => output.fail("cannot write the structs", &error.into()),
    }
    choice.report_missing(output);
}
