//! Finds an output by its HLSL semantic.

use core::hash::{Hash, Hasher};

use super::distances::{DistanceArray, MAX_SEMANTICS};
use super::error::fault;
use super::{ListError, ListRule, Packing, StreamOutputEntry, builtins};
use crate::nir::io::{IndexedVariable, Leaf, Row, Rows, Slot, split_semantic};
use crate::nir::{VariableRef, varying_slot};
use crate::types::BaseType;
use crate::util::{Brief, Table};
use crate::xfb::MAX_STREAMS;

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

/// The semantic that the module records for an output, or else that of its built-in.
fn semantic_of<'v>(output: VariableRef<'v, '_>) -> Option<(&'v [u8], u32)> {
    let builtin = || builtins::names(output).map(|names| names.semantic);
    output.hlsl_semantic(usize::MAX).or_else(builtin).map(split_semantic)
}

/// One 32-bit component of an output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Component {
    /// The output's components in the `gl_varying_slot` that holds it.
    pub(super) slot: Slot,
    /// Its index among those.
    pub(super) index: u32,
    /// That slot's position among the output's, if there are several.
    pub(super) position: Option<u32>,
}

/// The components that Direct3D knows by one semantic name and index.
#[derive(Clone, Copy)]
pub(super) struct Register<'v, 'a> {
    pub(super) output: IndexedVariable<'v, 'a>,
    pub(super) base: BaseType,
    pub(super) components: [Option<Component>; 4],
}

impl<'v, 'a> Register<'v, 'a> {
    fn new(row: &Row<'v, 'a>, mut components: impl Iterator<Item = Component>) -> Self {
        let base = row.ty.without_arrays().base();
        Self { output: row.owner, base, components: core::array::from_fn(|_| components.next()) }
    }
}

/// The components of a leaf in order, given the position of its first slot in its output.
fn components(leaf: Leaf<'_>, first: Option<u32>) -> impl Iterator<Item = Component> + use<'_> {
    (0..).zip(leaf.slots()).flat_map(move |(nth, slot)| {
        let position = first.map(|first| first + nth);
        (0..slot.count).map(move |index| Component { slot, index, position })
    })
}

/// The registers of a leaf, in order of semantic index. A location holds a row of an HLSL matrix,
/// so a column-major register takes one component from each of the matrix's locations.
fn registers<'v, 'a>(
    row: Row<'v, 'a>,
    leaf: Leaf<'a>,
    first: Option<u32>,
    is_row_major: bool,
) -> impl Iterator<Item = Register<'v, 'a>> {
    let element = leaf.ty.without_arrays();
    let is_transposed = element.is_matrix() && !is_row_major && !element.base().is_64bit();
    let (slots_each, registers_each) =
        if is_transposed { (element.columns(), element.rows()) } else { (1, 1) };
    (0..leaf.slot_count() / slots_each * registers_each).map(move |register| {
        let slots = (0..slots_each).map(move |nth| register / registers_each * slots_each + nth);
        Register::new(
            &row,
            slots.flat_map(move |nth| {
                let (slot, position) = (leaf.slot(nth), first.map(|first| first + nth));
                let indices = (0..slot.count)
                    .filter(move |&index| !is_transposed || index == register % registers_each);
                indices.map(move |index| Component { slot, index, position })
            }),
        )
    })
}

/// A shader's outputs by semantic, under one packing of the matrices that the caller left open.
#[derive(Default)]
pub(super) struct Semantics<'v, 'a> {
    /// A number for each name, so that a long one is hashed once for its output.
    names: Table<Caseless<'v>, usize>,
    /// By stream, name and index.
    registers: Table<(u32, usize, u32), Register<'v, 'a>>,
    /// The arrays of clip and of cull distances, by stream and semantic name.
    distances: Table<(u32, Caseless<'v>), Row<'v, 'a>>,
    /// The first output whose semantic the module does not record, built-ins aside.
    unrecorded: Option<IndexedVariable<'v, 'a>>,
}

impl<'v, 'a: 'v> Semantics<'v, 'a> {
    pub(super) fn new(
        rows: &Rows<'v, 'a>,
        packing: &Packing,
        assumes_row_major: bool,
    ) -> Result<Self, ListError> {
        let (mut all, mut row_major) = (Self::default(), Table::default());
        for (name, index) in packing.row_major.iter().map(|semantic| split_semantic(semantic)) {
            row_major.get_or_insert((Caseless(name), index), ())?;
        }
        let mut declared_semantics = Table::default();
        // glslang gives each element of an array a variable, and all of them the same semantic.
        let mut next_indices = Table::<(u32, usize, u32), u32>::default();
        for parts in rows.by_variable() {
            let (output, stream) = (parts[0].owner, parts[0].owner.variable.data.stream);
            if let Some(builtin) =
                builtins::names(output.variable).filter(|_| output.variable.data.compact)
            {
                all.distances.get_or_insert((stream, Caseless(builtin.semantic)), parts[0])?;
                continue;
            }
            let Some((name, declared)) = semantic_of(output.variable) else {
                let is_builtin = output.variable.builtin_slot().is_some();
                all.unrecorded = all.unrecorded.or((!is_builtin).then_some(output));
                continue;
            };
            declared_semantics.get_or_insert((Caseless(name), declared), ())?;
            let is_row_major = row_major.contains_key(&(Caseless(name), declared))
                || packing.matrices.is_row_major(assumes_row_major);
            let name = *all.names.get_or_insert(Caseless(name), output.index)?;
            let next = next_indices.get_or_insert((stream, name, declared), declared)?;
            let mut position = 0;
            for (row, leaf) in parts.iter().filter_map(|row| Some((*row, row.leaf_at_slot()?))) {
                let is_whole = leaf.ty == output.variable.ty && leaf.slot_count() == 1;
                for register in registers(row, leaf, (!is_whole).then_some(position), is_row_major)
                {
                    // An index that an output declares beats one that another's elements run on to.
                    let known = all.registers.get_or_insert((stream, name, *next), register)?;
                    if *next == declared {
                        *known = register;
                    }
                    *next = next.saturating_add(1);
                }
                position += leaf.slot_count();
            }
        }
        // A misspelt semantic would leave its matrix with the other packing.
        if let Some((name, index)) =
            row_major.keys().find(|it| !declared_semantics.contains_key(it))
        {
            let name = Brief(name.0);
            return Err(ListError::of_list(
                ListRule::UnknownName,
                format_args!(
                    "`{name}{index}` is given as row_major, but no output is declared with that semantic"
                ),
            ));
        }
        Ok(all)
    }

    /// The register that `entry`, one of `entries`, names.
    pub(super) fn find(
        &self,
        entry: &StreamOutputEntry,
        entries: &[StreamOutputEntry],
        packing: &Packing,
    ) -> Result<Register<'v, 'a>, ListError> {
        let (stream, (name, index)) = (entry.stream, entry.semantic().unwrap_or_default());
        let number = self.names.get(&Caseless(name));
        let register = |stream| self.registers.get(&(stream, *number?, index));
        let distances = |stream| {
            self.distances
                .get(&(stream, Caseless(name)))
                .filter(|_| (index as usize) < MAX_SEMANTICS)
        };
        if let Some(register) = register(stream) {
            return Ok(*register);
        }
        if let Some((row, leaf)) =
            distances(stream).and_then(|row| Some((row, row.leaf_at_slot()?)))
        {
            let elements = distance_array(row, entries, packing).elements(index as usize)?;
            let all = components(leaf, (leaf.slot_count() > 1).then_some(0));
            return Ok(Register::new(
                row,
                all.take(elements.end as usize).skip(elements.start as usize),
            ));
        }
        let is_there = |&other: &u32| {
            other != stream && (register(other).is_some() || distances(other).is_some())
        };
        match ((0..MAX_STREAMS as u32).find(is_there), self.unrecorded) {
            (Some(other), _) => {
                fault!(UnknownName, "is an output of stream {other}, not of stream {stream}")
            }
            (None, Some(output)) => fault!(
                UnknownName,
                "is not among the module's semantics, which leave out that of output {output}"
            ),
            (None, None) => fault!(UnknownName, "is not an output of the shader"),
        }
    }
}

fn distance_array<'n>(
    row: &Row,
    entries: &[StreamOutputEntry],
    packing: &Packing<'n>,
) -> DistanceArray<'n> {
    let output = row.owner.variable;
    let own_name = builtins::names(output).map(|names| Caseless(names.semantic));
    let mut least = [0; MAX_SEMANTICS];
    let mut require = |(name, index): (&[u8], u32), width: u32| {
        if let Some(least) =
            least.get_mut(index as usize).filter(|_| own_name == Some(Caseless(name)))
        {
            *least = width.clamp(*least, 4);
        }
    };
    // A compiler may name the array after any one of its semantics, or after none by no index.
    let recorded = output.semantic.map(|name| name.to_bytes());
    if let Some(semantic) = recorded.filter(|name| name.last().is_some_and(u8::is_ascii_digit)) {
        require(split_semantic(semantic), 1);
    }
    for entry in entries.iter().filter(|entry| entry.stream == output.data.stream) {
        require(entry.semantic().unwrap_or_default(), entry.components().end);
    }
    let (kind, given) = match output.builtin_slot() {
        Some(varying_slot::CULL_DIST0) => ("cull", packing.cull_widths),
        _ => ("clip", packing.clip_widths),
    };
    DistanceArray { kind, length: row.ty.length(), given, least }
}
