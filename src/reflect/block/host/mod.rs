//! C and Rust structs whose bytes are those of a block.
//!
//! `records` decides what each struct holds, `names` makes identifiers, and a file for each language
//! writes them out.

mod c;
mod names;
mod records;
mod reserved;
mod rust;

use alloc::string::String;

use super::{BlockError, BlockLayout, Language};
use crate::OutOfMemory;
use crate::util::display;
use crate::util::fallible::try_to_string;
use records::Records;

/// The types of one source file: one for each block that is added, and for each struct in those.
#[derive(Default)]
pub struct HostStructs<'a> {
    records: Records<'a>,
}

impl<'a> HostStructs<'a> {
    /// A file with no types.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a block, unless it is there already. Its type is called `name`, or as near to that as
    /// the language allows. A block that is refused is left out.
    pub fn add(&mut self, block: &BlockLayout<'a>, name: &[u8]) -> Result<(), BlockError> {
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
        self.records.add(block, name)
    }

    /// The source file. It needs no other, and asserts every offset and size as it compiles.
    pub fn source(&self, language: Language) -> Result<String, OutOfMemory> {
        let structs = names::name_all(&self.records, language)?;
        try_to_string(display(|f| match language {
            Language::C => c::write(f, &structs),
            Language::Rust => rust::write(f, &structs),
        }))
    }
}
