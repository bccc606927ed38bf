//! What a host would have to change, to go from one version of a shader to another.
//!
//! ```
//! use nirlayout::reflect::diff;
//! use nirlayout::spirv::{Options, SpecValue, Specialization, read_interface};
//!
//! let module = std::fs::read("tests/shaders/reflect/spec_length.frag.spv")?;
//! let types = nirlayout::types::TypeCache::new();
//! let values = [Specialization::new(3, SpecValue::Integer(5))];
//! let old = read_interface(&types, &module, &Options::default())?;
//! let new = read_interface(&types, &module, &Options::default().specializations(&values))?;
//!
//! assert!(diff::compare(&old, &old)?.is_empty());
//! let changes = diff::compare(&old, &new)?;
//! assert!(changes.iter().any(|change| change.to_string().ends_with("size was 48, is 96")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod change;
mod items;
mod pipeline;

use alloc::vec::Vec;

use crate::spirv::Interface;
pub use change::{Change, ChangeKind, DiffError};
use items::Differ;

/// Compares blocks and their members, descriptors, specialisation constants, vertex inputs, fragment
/// outputs, captures and the workgroup size. The order of declarations does not count.
///
/// Things are paired by name where they have one, and else by their place. Only a member's name
/// matters to a host, so nothing else that is renamed in its place is a change.
pub fn compare<'a>(old: &Interface<'a>, new: &Interface<'a>) -> Result<Vec<Change>, DiffError> {
    let mut differ = Differ::default();
    differ.compare(old, new, pipeline::entry_point)?;
    differ.compare(old, new, pipeline::descriptors)?;
    blocks::compare(&mut differ, old, new)?;
    differ.compare(old, new, pipeline::spec_constants)?;
    differ.compare(old, new, pipeline::vertex_inputs)?;
    differ.compare(old, new, pipeline::fragment_outputs)?;
    differ.compare(old, new, pipeline::capture_buffers)?;
    differ.compare(old, new, pipeline::captures)?;
    Ok(differ.changes)
}
