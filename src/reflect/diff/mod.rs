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
mod differ;
mod facts;
mod items;
mod members;

use alloc::vec::Vec;

use crate::Budget;
use crate::reflect::interface::ResourceKind;
use crate::spirv::{Interface, Need};
pub use change::{Change, ChangeKind, DiffError};
use differ::{Differ, Shared, Side};

/// Compares all that a host depends on: descriptors, blocks, what pointers point at, constants,
/// inputs, outputs, captures, OpenGL's uniforms, descriptor heaps, execution modes and capabilities.
/// It fails if the reader had to leave any of those out.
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
    use ResourceKind::*;
    interfaces.iter().try_for_each(|interface| interface.require(Need::Everything))?;
    let shared = &Shared::default();
    let mut differ = Differ::new([0, 1].map(|at| Side {
        interface: interfaces[at],
        budget: budgets[at],
        shared,
    }))?;
    differ.compare(facts::entry_point)?;
    differ.compare(|side| facts::resources(side, Descriptor))?;
    differ.compare(blocks::all)?;
    differ.compare_other_pointees()?;
    for kind in [HeapItem, SpecConstant, Input, Output] {
        differ.compare(|side| facts::resources(side, kind))?;
    }
    differ.compare(facts::capture_buffers)?;
    differ.compare(facts::captures)?;
    for kind in [PlainUniform, AtomicCounter, Payload, EntryPoint] {
        differ.compare(|side| facts::resources(side, kind))?;
    }
    differ.compare(facts::execution_modes)?;
    differ.compare(facts::requirements)?;
    Ok(differ.changes)
}
