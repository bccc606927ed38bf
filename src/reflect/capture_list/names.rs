//! Finds what a name picks among a shader's outputs (OpenGL 4.6, section 7.3.1.1).

use alloc::vec::Vec;

use super::error::fault;
use super::{ListError, builtins};
use crate::OutOfMemory;
use crate::nir::io::{IndexedVariable, Leaf, Row, Rows};
use crate::types::Type;
use crate::util::fallible::TryPush;
use crate::util::{Brief, Table};
use crate::xfb::Refusal;

/// What the first word of a name stands for. An output is given by the index of its row.
#[derive(Clone, Copy)]
enum Root<'a> {
    /// An output by its own name, or a block that is not split by the block's.
    Output(usize),
    /// A block with no instance name that is not split. The word is one of its members.
    AnonymousBlock(usize),
    /// A block whose members are outputs of their own.
    SplitBlock(Type<'a>),
    /// A block's instance name, which is a common mistake.
    Instance(Type<'a>),
}

enum Step<'n> {
    Member(&'n [u8]),
    Index(u32),
}

/// Splits a name where its first word ends.
fn first_word(name: &[u8]) -> (&[u8], &[u8]) {
    name.split_at(name.iter().position(|byte| b".[".contains(byte)).unwrap_or(name.len()))
}

/// Takes `.member` or `[index]` from the front. An index is decimal, with no sign, space or
/// leading zero.
fn next_step(rest: &[u8]) -> Result<(Step<'_>, &[u8]), ListError> {
    let malformed = || fault!(UnknownName, "is not a well-formed name");
    match rest {
        [b'.', rest @ ..] => {
            let (member, rest) = first_word(rest);
            Ok((Step::Member(member), rest))
        }
        [b'[', rest @ ..] => match leading_number(rest) {
            (b"0" | [b'1'..=b'9', ..], index, [b']', rest @ ..]) => Ok((Step::Index(index), rest)),
            _ => malformed(),
        },
        _ => malformed(),
    }
}

/// The digits at the front, their value up to `u32::MAX`, and the rest.
pub(super) fn leading_number(text: &[u8]) -> (&[u8], u32, &[u8]) {
    let (digits, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let append =
        |value: u32, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    (digits, digits.iter().fold(0, append), rest)
}

/// Indexes a shader's outputs, so that finding a name takes time for its length alone.
pub(super) struct OutputNames<'v, 'a> {
    rows: Rows<'v, 'a>,
    roots: Table<&'v [u8], Root<'a>>,
    /// The output that each member of a split block became.
    split_members: Table<(Type<'a>, &'v [u8]), usize>,
    /// Each row that is a member or an element, by its parent's row and its index there.
    children: Table<(usize, u32), usize>,
    /// Each member's index, for the records in `indexed`.
    members: Table<(Type<'a>, &'v [u8]), u32>,
    indexed: Table<Type<'a>, ()>,
}

impl<'v, 'a: 'v> OutputNames<'v, 'a> {
    pub(super) fn new(rows: Rows<'v, 'a>) -> Result<Self, OutOfMemory> {
        let (roots, split_members, children, members, indexed) = Default::default();
        let mut names = Self { rows, roots, split_members, children, members, indexed };
        let mut blocks = Table::<Type, ()>::default();
        let mut instances = Vec::new();
        for index in 0..names.rows.all.len() {
            let Row { parent, owner: output, .. } = names.rows.all[index];
            if let Some(place) = parent {
                names.children.get_or_insert(place, index)?;
            } else if let Some(block) = names.add(index, &blocks)? {
                blocks.get_or_insert(block, ())?;
                instances.try_push((first_word(output.variable.name().to_bytes()).0, block))?;
            }
        }
        for (instance, block) in instances {
            names.roots.get_or_insert(instance, Root::Instance(block))?;
        }
        Ok(names)
    }

    /// Gives the block that the output is, or is a member of. Those in `known` have their roots.
    fn add(
        &mut self,
        index: usize,
        known: &Table<Type<'a>, ()>,
    ) -> Result<Option<Type<'a>>, OutOfMemory> {
        let variable = self.rows.all[index].owner.variable;
        let name = variable.name().to_bytes();
        let mut root = |name: &'v [u8], root| self.roots.get_or_insert(name, root).map(drop);
        if let Some(builtin) = builtins::names(variable) {
            root(builtin.glsl, Root::Output(index))?;
        }
        let block = variable.ty.without_arrays();
        match (variable.block_and_member(), name) {
            (Some((_, member)), [] | [b'.', ..]) => {
                return root(member.to_bytes(), Root::Output(index)).map(|()| None);
            }
            (Some((block, member)), _) => {
                if !known.contains_key(&block) {
                    root(block.name().to_bytes(), Root::SplitBlock(block))?;
                }
                self.split_members.get_or_insert((block, member.to_bytes()), index)?;
                return Ok(Some(block));
            }
            _ if !variable.is_whole_block() => {
                return root(name, Root::Output(index)).map(|()| None);
            }
            _ if known.contains_key(&block) => {}
            (None, []) if block == variable.ty => {
                let mut members = block.fields().iter().map(|field| field.name().to_bytes());
                members.try_for_each(|member| root(member, Root::AnonymousBlock(index)))?;
            }
            (None, _) => root(block.name().to_bytes(), Root::Output(index))?,
        }
        Ok(Some(block))
    }

    /// The output and the leaf that `name` captures, and the part of it that comes after the output's own name.
    pub(super) fn find<'n>(
        &mut self,
        name: &'n [u8],
    ) -> Result<(IndexedVariable<'v, 'a>, Leaf<'a>, &'n [u8]), ListError> {
        let (mut row, mut step, path) = self.find_output(name)?;
        let output = self.rows.all[row].owner;
        if self.rows.all[row].slot.is_none() {
            let cause = Refusal::Unassigned(output.variable.data.location);
            return fault!(Gatherable, "cannot be captured: {cause}");
        }
        let (mut leaf, mut rest) = (self.rows.all[row].leaf_at_slot(), path);
        while step.is_some() || !rest.is_empty() {
            let next;
            (next, rest) = step.take().map_or_else(|| next_step(rest), |step| Ok((step, rest)))?;
            let index = self.index_of(next, leaf.map_or(self.rows.all[row].ty, |leaf| leaf.ty))?;
            leaf = match (leaf, self.children.get(&(row, index))) {
                (Some(array), _) => array.element(index),
                (None, None) => return fault!(Gatherable, "has no components"),
                (None, Some(&child)) => {
                    row = child;
                    self.rows.all[row].leaf_at_slot()
                }
            };
        }

        let what = match (leaf, leaf.and_then(|leaf| leaf.ty.array_element())) {
            (None, _) if self.rows.all[row].ty.is_record() => {
                "a whole struct or block: name its members"
            }
            (None, _) => "an array of structs or blocks: name their members",
            // As in Mesa, a name that ends in an index picks an element, never an inner array.
            (_, Some(element)) if element.is_array() || path.ends_with(b"]") => {
                "an array of arrays, or a row of one: name its elements"
            }
            (Some(leaf), _) => return Ok((output, leaf, path)),
        };
        fault!(WholeAggregate, "is {what}")
    }

    /// The output's row, a step that the first word stands for, and the rest of the name.
    fn find_output<'n>(
        &self,
        name: &'n [u8],
    ) -> Result<(usize, Option<Step<'n>>, &'n [u8]), ListError> {
        // Compilers of other languages put dots in their variables' names.
        let (word, rest) =
            if self.roots.contains_key(&name) { (name, &[][..]) } else { first_word(name) };
        match self.roots.get(&word).filter(|_| !word.is_empty()) {
            None => fault!(UnknownName, "is not an output of the shader"),
            Some(&Root::Output(index)) => Ok((index, None, rest)),
            Some(&Root::AnonymousBlock(index)) => Ok((index, Some(Step::Member(word)), rest)),
            Some(Root::Instance(block)) => {
                let block = Brief::of(block.thin_name());
                fault!(UnknownName, "starts with an instance name: use the block's, `{block}`")
            }
            Some(Root::SplitBlock(_)) if rest.is_empty() => {
                fault!(WholeAggregate, "is a whole block: name its members")
            }
            Some(&Root::SplitBlock(block)) => match next_step(rest)? {
                (Step::Index(_), _) => fault!(UnknownName, "indexes what is not an array"),
                (Step::Member(member), rest) => match self.split_members.get(&(block, member)) {
                    Some(&index) => Ok((index, None, rest)),
                    None => no_member(member),
                },
            },
        }
    }

    /// The index of the member or element of `outer` that `step` picks.
    fn index_of(&mut self, step: Step, outer: Type<'a>) -> Result<u32, ListError> {
        let name = match step {
            Step::Member(name) => name,
            Step::Index(_) if !outer.is_array() => {
                return fault!(UnknownName, "indexes what is not an array");
            }
            Step::Index(index) if index < outer.length() => return Ok(index),
            Step::Index(index) => {
                return fault!(OutOfRange, "has index {index} in an array of {}", outer.length());
            }
        };
        if !self.indexed.contains_key(&outer) {
            for (index, field) in (0..).zip(outer.fields()) {
                self.members.get_or_insert((outer, field.name().to_bytes()), index)?;
            }
            self.indexed.get_or_insert(outer, ())?;
        }
        self.members.get(&(outer, name)).map_or_else(|| no_member(name), |&index| Ok(index))
    }
}

fn no_member<T>(name: &[u8]) -> Result<T, ListError> {
    fault!(UnknownName, "names a member `{}` that is not there", Brief(name))
}
