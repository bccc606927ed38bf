//! Finds an output by its HLSL semantic.

use core::hash::{Hash, Hasher};

use super::builtins;
use super::names::leading_number;
use crate::OutOfMemory;
use crate::nir::VariableRef;
use crate::nir::io::{IndexedVariable, Leaf, Rows, Slot};
use crate::util::Table;

/// A semantic's name without its index. Letter case does not count.
#[derive(Clone, Copy, Eq)]
struct Caseless<'n>(&'n [u8]);

impl PartialEq for Caseless<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

impl Hash for Caseless<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|byte| state.write_u8(byte.to_ascii_uppercase()));
    }
}

/// Splits `TEXCOORD3` into `TEXCOORD` and 3. With no digits the index is 0.
pub(super) fn split_index(semantic: &[u8]) -> (&[u8], u32) {
    let digits = semantic.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (name, digits) = semantic.split_at(semantic.len() - digits);
    (name, leading_number(digits).1)
}

fn semantic_of<'v>(output: VariableRef<'v, '_>) -> Option<(&'v [u8], u32)> {
    let builtin = builtins::names(output).map(|names| names.semantic);
    // A compiler joins all the clip distances into one array, under any one of their semantics.
    let declared = output.semantic.filter(|_| !output.data.compact).map(|name| name.to_bytes());
    let by_dxc = || output.name().to_bytes().strip_prefix(b"out.var.");
    declared.or_else(by_dxc).or(builtin).map(split_index)
}

/// One slot of an output, which Direct3D knows by one semantic name and index.
#[derive(Clone, Copy)]
pub(super) struct Register<'v, 'a> {
    pub(super) output: IndexedVariable<'v, 'a>,
    pub(super) leaf: Leaf<'a>,
    /// Its location is a `gl_varying_slot`.
    pub(super) slot: Slot,
    /// Its position among the output's slots, if there are several.
    pub(super) position: Option<u32>,
}

#[derive(Default)]
pub(super) struct Semantics<'v, 'a> {
    /// A number for each name, so that a long one is hashed once for its output.
    names: Table<Caseless<'v>, usize>,
    /// By stream, name and index.
    registers: Table<(u32, usize, u32), Register<'v, 'a>>,
}

impl<'v, 'a> Semantics<'v, 'a> {
    pub(super) fn new(rows: &Rows<'v, 'a>) -> Result<Self, OutOfMemory> {
        let mut all = Self::default();
        // glslang gives each element of an array a variable, and all of them the same semantic.
        let mut next_indices = Table::<(u32, usize, u32), u32>::default();
        for parts in rows.all.chunk_by(|a, b| a.owner.index == b.owner.index) {
            let output = parts[0].owner;
            let Some((name, declared)) = semantic_of(output.variable) else { continue };
            let name = *all.names.get_or_insert(Caseless(name), output.index)?;
            let stream = output.variable.data.stream;
            let next = next_indices.get_or_insert((stream, name, declared), declared)?;
            let first = *next;
            for leaf in parts.iter().filter_map(|row| row.leaf_at_slot()) {
                let is_whole = leaf.ty == output.variable.ty && leaf.slot_count() == 1;
                for slot in leaf.slots() {
                    let position = (!is_whole).then_some(*next - first);
                    let register = Register { output, leaf, slot, position };
                    all.registers.get_or_insert((stream, name, *next), register)?;
                    *next = next.saturating_add(1);
                }
            }
        }
        Ok(all)
    }

    pub(super) fn find(&self, stream: u32, name: &[u8], index: u32) -> Option<Register<'v, 'a>> {
        let name = *self.names.get(&Caseless(name))?;
        self.registers.get(&(stream, name, index)).copied()
    }
}
