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

mod change;
mod differ;
mod facts;
mod items;
mod members;

use alloc::vec::Vec;

use crate::Budget;
use crate::nir::Stage;
use crate::spirv::Interface;
pub use change::{Change, ChangeKind, DiffError};
use differ::{Differ, Side};

/// Compares all that a host depends on: descriptors, blocks, what pointers point at, constants,
/// vertex inputs, fragment outputs, captures, OpenGL's uniforms, execution modes and capabilities.
///
/// Things are paired by name where they have one, and else by their place, so the order of
/// declarations does not count. Only a member's name matters to a host, so nothing else that is
/// renamed in its place is a change.
pub fn compare<'a>(old: &Interface<'a>, new: &Interface<'a>) -> Result<Vec<Change>, DiffError> {
    compare_within([old, new], [&Budget::default(), &Budget::default()])
}

/// [`compare`] for the old and the new interface, each within its module's budget.
pub fn compare_within<'a>(
    interfaces: [&Interface<'a>; 2],
    budgets: [&Budget; 2],
) -> Result<Vec<Change>, DiffError> {
    let mut differ = Differ::new(
        [0, 1].map(|side| Side { interface: interfaces[side], budget: budgets[side] }),
    )?;
    differ.compare(facts::entry_point)?;
    differ.compare(facts::descriptors)?;
    differ.compare(facts::blocks)?;
    differ.compare_other_pointees()?;
    differ.compare(facts::spec_constants)?;
    differ.compare(|side| facts::inputs_and_outputs(side, Stage::Vertex))?;
    differ.compare(|side| facts::inputs_and_outputs(side, Stage::Fragment))?;
    differ.compare(facts::capture_buffers)?;
    differ.compare(facts::captures)?;
    differ.compare(facts::plain_uniforms)?;
    differ.compare(facts::atomic_counters)?;
    differ.compare(facts::payloads)?;
    differ.compare(facts::pipeline_state)?;
    differ.compare(facts::requirements)?;
    Ok(differ.changes)
}
