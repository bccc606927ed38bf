//! Names the structs of a source file and their fields.
//!
//! Each shader's structs are first named as if it were alone. A name that shaders then give to
//! different structs is taken from all of them, so no order or list of shaders changes its meaning.

use alloc::string::String;
use alloc::vec::Vec;

use super::definition::Definition;
use super::identifiers::{Scope, Spelled};
use super::records::{HostField, Part, Record};
use super::reserved::ReservedWords;
use super::{HostStructs, Language, Shader, UsedStruct};
use crate::OutOfMemory;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_sort_by_key, try_to_string};

/// A definition with its identifiers in one language.
pub(super) struct NamedStruct<'s, 'a> {
    pub(super) definition: &'s Definition<'a>,
    /// The shortest first. There is at least one.
    names: Vec<String>,
    field_names: Vec<String>,
}

impl<'a> NamedStruct<'_, 'a> {
    pub(super) fn name(&self) -> &str {
        &self.names[0]
    }

    pub(super) fn aliases(&self) -> impl Iterator<Item = &str> {
        self.names[1..].iter().map(String::as_str)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = (&HostField<'a>, &str)> {
        self.definition.record.fields.iter().zip(self.field_names.iter().map(String::as_str))
    }
}

/// All that a language's writer needs.
pub(super) struct SourceFile<'s, 'a> {
    /// In the order of the definitions.
    pub(super) structs: Vec<NamedStruct<'s, 'a>>,
    order: Table<usize, ()>,
}

/// The name that one shader would give to one definition.
struct Claim<'s> {
    name: String,
    shader: &'s [u8],
    definition: usize,
}

impl<'s, 'a> SourceFile<'s, 'a> {
    pub(super) fn new(all: &'s HostStructs<'a>, language: Language) -> Result<Self, OutOfMemory> {
        let reserved = ReservedWords::of_types(language)?;
        let (mut shaders, mut claims) = (Vec::try_from_iter(&all.shaders)?, Vec::new());
        try_sort_by_key(&mut shaders, |&shader| &shader.name)?;
        for shader in shaders {
            claim_names(shader, &all.definitions, &reserved, &mut claims)?;
        }
        // The shader's name settles most conflicts, and the fingerprint the rest.
        for by_shader in [true, false] {
            for at in conflicts(claims.iter().map(|claim| (&claim.name, claim.definition)))? {
                let Claim { name, shader, definition } = &mut claims[at];
                let (start, fingerprint) =
                    (name.trim_end_matches('_'), all.definitions[*definition].fingerprint);
                *name = reserved.avoid(match by_shader && !shader.is_empty() {
                    true => try_to_string(format_args!("{start}_{}", Spelled(shader))),
                    false => try_to_string(format_args!("{start}_{:08x}", fingerprint >> 32)),
                }?)?;
            }
        }

        let (reserved, mut structs) = (ReservedWords::of_members(language)?, Vec::new());
        for definition in &all.definitions {
            let field_names = field_names(&definition.record, Scope::new(&reserved))?;
            structs.try_push(NamedStruct { definition, names: Vec::new(), field_names })?;
        }
        let order = Table::try_from_iter(claims.iter().map(|claim| (claim.definition, ())))?;
        claims.sort_unstable_by(|a, b| (a.name.len(), &a.name).cmp(&(b.name.len(), &b.name)));
        claims.dedup_by(|a, b| (&a.name, a.definition) == (&b.name, b.definition));
        for Claim { name, definition, .. } in claims {
            structs[definition].names.try_push(name)?;
        }
        Ok(Self { structs, order })
    }

    /// The structs to write, each after those that it holds.
    pub(super) fn in_order(&self) -> impl Iterator<Item = &NamedStruct<'s, 'a>> {
        self.order.keys().map(|&position| &self.structs[position])
    }
}

/// The positions of the names that are given more than one meaning.
fn conflicts<N: Eq + core::hash::Hash, M: Copy + Eq>(
    meanings: impl Iterator<Item = (N, M)> + Clone,
) -> Result<Vec<usize>, OutOfMemory> {
    let mut agreed = Table::default();
    for (name, meaning) in meanings.clone() {
        agreed.get_or_insert(name, Some(meaning))?.take_if(|earlier| *earlier != meaning);
    }
    let conflicts = meanings.enumerate().filter(|(_, (name, _))| agreed.get(name) == Some(&None));
    Vec::try_from_iter(conflicts.map(|(position, _)| position))
}

/// Names one shader's structs as if it were alone.
fn claim_names<'s>(
    shader: &'s Shader,
    definitions: &[Definition],
    reserved: &ReservedWords,
    claims: &mut Vec<Claim<'s>>,
) -> Result<(), OutOfMemory> {
    let (mut scope, first) = (Scope::new(reserved), claims.len());
    for used in &shader.structs {
        let Definition { own_name, record, .. } = &definitions[used.definition];
        let exact = if record.ty.is_record() { scope.take_exactly(own_name)? } else { None };
        let (name, definition) = (exact.unwrap_or_default(), used.definition);
        claims.try_push(Claim { name, shader: &shader.name, definition })?;
    }
    let claims = &mut claims[first..];
    for (claim, used) in claims.iter_mut().zip(&shader.structs).filter(|it| it.0.name.is_empty()) {
        let Definition { own_name, record, .. } = &definitions[used.definition];
        let mut name = scope.identifier(own_name, "Struct")?;
        if scope.is_taken(&name) && record.ty.is_record() {
            let rule = used.rule.name();
            name = try_to_string(format_args!("{}_{rule}", name.trim_end_matches('_')))?;
        }
        claim.name = scope.take_numbered(&name)?;
    }

    // Blocks that came with no shader's name may be from several. Where they declare different
    // members under one name, each claims that name, so that none keeps it.
    if shader.name.is_empty() {
        let own_name = |used: &UsedStruct| &definitions[used.definition].own_name;
        for at in conflicts(shader.structs.iter().map(|used| (own_name(used), used.declaration)))? {
            claims[at].name = scope.identifier(own_name(&shader.structs[at]), "Struct")?;
        }
    }
    Ok(())
}

fn field_names(record: &Record, mut scope: Scope) -> Result<Vec<String>, OutOfMemory> {
    let mut names = Vec::<String>::new();
    for field in &record.fields {
        names.try_push(scope.take_exactly(field.own_name())?.unwrap_or_default())?;
    }
    for (index, field) in record.fields.iter().enumerate() {
        if names[index].is_empty() {
            let wanted = match field.part {
                Part::Member { name, .. } => scope.identifier(name.to_bytes(), "field")?,
                Part::Padding => try_to_string(format_args!("_pad{}", field.offset))?,
                Part::Last => try_to_string(format_args!("{}_last", names[index - 1]))?,
            };
            names[index] = scope.take_numbered(&wanted)?;
        }
    }
    Ok(names)
}
