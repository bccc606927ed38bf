//! The distinct structs of a source file, with their identifiers in one language.

use alloc::string::String;
use alloc::vec::Vec;

use super::blocks::{AddedBlock, Plan, Revisions};
use super::definition::{DefinedField, Definition};
use super::identifiers::{LONGEST, Scope, Spelled};
use super::names::{Claim, field_names, settle};
use super::records::{Element, Part, Record, dependency_order};
use super::remark::Remark;
use super::reserved::ReservedWords;
use super::{HostStructs, Language};
use crate::OutOfMemory;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_filled, try_sort_by_key, try_to_string};

/// A definition with its identifiers.
pub(super) struct NamedStruct<'r, 'a> {
    pub(super) definition: Definition<'r, 'a>,
    /// The shortest first. There is at least one.
    names: Vec<String>,
    field_names: Vec<String>,
}

impl<'r, 'a> NamedStruct<'r, 'a> {
    pub(super) fn name(&self) -> &str {
        &self.names[0]
    }

    pub(super) fn aliases(&self) -> impl Iterator<Item = &str> {
        self.names[1..].iter().map(String::as_str)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = (&DefinedField<'r, 'a>, &str)> {
        self.definition.fields.iter().zip(self.field_names.iter().map(String::as_str))
    }
}

/// All that a language's writer needs.
pub(super) struct SourceFile<'r, 'a> {
    /// Each comes after those that it holds.
    pub(super) structs: Vec<NamedStruct<'r, 'a>>,
}

/// Gathers the distinct structs, and the names that each shader wants for them.
#[derive(Default)]
struct Gatherer<'r, 'a> {
    definitions: Vec<Definition<'r, 'a>>,
    by_fingerprint: Table<u64, usize>,
    claims: Vec<Claim<'r, 'a>>,
}

impl<'r, 'a> SourceFile<'r, 'a> {
    pub(super) fn new(
        all: &'r HostStructs<'a>,
        revisions: &'r Revisions<'a>,
        language: Language,
    ) -> Result<Self, OutOfMemory> {
        // The order in which shaders were given changes nothing.
        let mut order = Vec::try_from_iter(0..all.blocks.len())?;
        try_sort_by_key(&mut order, |&at| &all.shaders[all.blocks[at].shader])?;

        let mut gatherer = Gatherer::default();
        let mut by_plan = Table::<_, Vec<usize>>::default();
        for at in order {
            by_plan.get_or_insert(revisions.plan_id(at), Vec::new())?.try_push(at)?;
        }
        for sharers in by_plan.keys().filter_map(|plan| by_plan.get(plan)) {
            let plan = revisions.plan(&all.blocks, sharers[0]);
            gatherer.add(plan, sharers.iter().map(|&at| &all.blocks[at]), &all.shaders)?;
        }
        let Gatherer { definitions, claims, .. } = gatherer;
        let mut names = settle(&claims, &definitions, ReservedWords::of_types(language))?;
        names.sort_unstable_by(|a, b| (a.0.len(), a).cmp(&(b.0.len(), b)));
        names.dedup();

        let mut structs = Vec::new();
        for definition in definitions {
            let field_names =
                field_names(definition.record, Scope::new(ReservedWords::of_members(language)))?;
            structs.try_push(NamedStruct { definition, names: Vec::new(), field_names })?;
        }
        for (name, definition) in names {
            structs[definition].names.try_push(name)?;
        }
        Ok(Self { structs })
    }
}

impl<'r, 'a> Gatherer<'r, 'a> {
    /// `blocks` are those that have `plan`. There is at least one.
    fn add(
        &mut self,
        plan: &'r Plan<'a>,
        blocks: impl Iterator<Item = &'r AddedBlock<'a>> + Clone,
        shaders: &'r [Vec<u8>],
    ) -> Result<(), OutOfMemory> {
        let Some(first) = blocks.clone().next() else { return Ok(()) };
        let pointers =
            Table::try_from_iter(blocks.clone().flat_map(|block| block.pointers.iter().copied()))?;
        let mut defined_at = try_filled(plan.records.len(), 0)?;
        for position in dependency_order(&plan.records)? {
            let record = &plan.records[position];
            let given_name = record.ty.thin_name().start(LONGEST);
            let fields = Vec::try_from_iter(record.fields.iter().map(|field| {
                let element = match field.element {
                    Element::Record(inner) => Element::Record(defined_at[inner]),
                    scalar => scalar,
                };
                let pointee = pointers.get(&(given_name, field.offset)).copied();
                let remark = match field.part {
                    Part::Member { ty, .. } => Remark::new(ty, pointee, first.dialect),
                    _ => None,
                };
                DefinedField { field, element, remark }
            }))?;
            let own_name = match position {
                0 => Vec::try_from_iter(first.name.iter().copied())?,
                _ => inner_name(record, first)?,
            };
            let definition =
                self.define(Definition::new(record, fields, own_name, &self.definitions))?;
            defined_at[position] = definition;
            for block in blocks.clone() {
                let (shader, kind) =
                    (&shaders[block.shader], (position == 0).then_some(block.kind));
                let (rule, dialect) = (plan.rule, block.dialect);
                self.claims.try_push(Claim { definition, record, shader, kind, rule, dialect })?;
            }
        }
        Ok(())
    }

    /// The position of the definition, which is added if it is new.
    fn define(&mut self, definition: Definition<'r, 'a>) -> Result<usize, OutOfMemory> {
        let position =
            *self.by_fingerprint.get_or_insert(definition.fingerprint, self.definitions.len())?;
        if position == self.definitions.len() {
            self.definitions.try_push(definition)?;
        }
        Ok(position)
    }
}

/// A struct's name, or one such as `vec3_stride16` for a record that pads an array's element.
fn inner_name(
    Record { ty, size, .. }: &Record,
    block: &AddedBlock,
) -> Result<Vec<u8>, OutOfMemory> {
    let inner = ty.without_arrays();
    let inner = if inner.is_record() { inner } else { inner.bare().or(Err(OutOfMemory))? };
    let name = block.dialect.undecorated(inner.thin_name().start(LONGEST));
    Ok(match ty.is_record() {
        true => Vec::try_from_iter(name.iter().copied())?,
        false => try_to_string(format_args!("{}_stride{size}", Spelled(name)))?.into_bytes(),
    })
}
