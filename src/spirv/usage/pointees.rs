//! The blocks that only pointers lead to.

use alloc::vec::Vec;

use super::parts::{PartIndex, Parts};
use crate::spirv::{BlockKind, Error};
use crate::util::Table;
use crate::util::fallible::TryPush;

/// A block that no variable declares: what a reference points at, or a buffer in a heap.
#[derive(Clone, Copy)]
pub(crate) struct Pointee {
    pub(crate) kind: BlockKind,
    pub(crate) type_id: u32,
    pub(crate) part: PartIndex,
}

#[derive(Default)]
pub(crate) struct Pointees {
    pub(crate) all: Vec<Pointee>,
    roots: Table<(BlockKind, u32), PartIndex>,
}

impl Pointees {
    /// The root of a block, which is added if it is new.
    pub(crate) fn root(
        &mut self,
        kind: BlockKind,
        type_id: u32,
        parts: &mut Parts,
    ) -> Result<PartIndex, Error> {
        if let Some(&part) = self.roots.get(&(kind, type_id)) {
            return Ok(part);
        }
        let part = parts.add_root(kind != BlockKind::Uniform)?;
        self.roots.try_push(((kind, type_id), part))?;
        self.all.try_push(Pointee { kind, type_id, part })?;
        Ok(part)
    }
}
