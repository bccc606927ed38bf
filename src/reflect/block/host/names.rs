//! Names the structs of a source file and their fields.
//!
//! A name must keep its meaning as shaders, blocks and files come and go. So nothing is first come,
//! first served: a name that two different structs want at any point goes to neither, and each tries
//! its next. Adding a struct can then take a name away, which the host's compiler reports, but
//! cannot give it to another.

use alloc::string::String;
use alloc::vec::Vec;

use super::definition::Definition;
use super::identifiers::{LONGEST, Scope, Spelled};
use super::records::{Part, Record};
use super::reserved::ReservedWords;
use crate::OutOfMemory;
use crate::reflect::block::BlockKind;
use crate::reflect::block::context::Dialect;
use crate::types::LayoutRule::{self, Hlsl, Scalar, Std140, Std430};
use crate::types::TypeError;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_to_string};

/// One shader's use of one definition.
pub(super) struct Claim<'r, 'a> {
    pub(super) definition: usize,
    pub(super) record: &'r Record<'a>,
    /// The shader's name, which is empty if the caller gave none.
    pub(super) shader: &'r [u8],
    /// Set if the struct is a whole block's.
    pub(super) kind: Option<BlockKind>,
    /// The rule of the block that holds it.
    pub(super) rule: LayoutRule,
    pub(super) dialect: Dialect,
}

/// What is appended to a name that is wanted twice, in the order that these are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// Only where one shader wants the name twice.
    Layout,
    /// Only where it does not.
    Shader,
    Hash,
    /// A shader can spell out another's short hash.
    WholeHash,
}

/// For each name, the one definition that has wanted it, or `None` once two have.
type Holders<Key> = Table<Key, Option<usize>>;

fn want<Key: Eq + core::hash::Hash>(
    holders: &mut Holders<Key>,
    name: Key,
    definition: usize,
) -> Result<(), OutOfMemory> {
    holders.get_or_insert(name, Some(definition))?.take_if(|holder| *holder != definition);
    Ok(())
}

/// Each claim's name, with its definition.
pub(super) fn settle(
    claims: &[Claim],
    definitions: &[Definition],
    reserved: ReservedWords,
) -> Result<Vec<(String, usize)>, OutOfMemory> {
    let (scope, mut names) = (Scope::new(reserved), Vec::new());
    let (mut holders, mut within_shader) = (Holders::default(), Holders::default());
    // As `within_shader`, but two layouts of one declaration count as one.
    let mut declarations = Holders::default();
    for &Claim { definition, shader, record, .. } in claims {
        let name = scope.identifier(&definitions[definition].own_name, "Struct")?;
        want(&mut holders, try_to_string(&name)?, definition)?;
        want(&mut within_shader, (shader, try_to_string(&name)?), definition)?;
        let declaration = record.ty.bare().or(Err(OutOfMemory))?.as_ptr() as usize;
        want(&mut declarations, (shader, try_to_string(&name)?), declaration)?;
        names.try_push((name, definition))?;
    }
    for step in [Step::Layout, Step::Shader, Step::Hash, Step::WholeHash] {
        // Who moves on is decided first, so that the order of the claims cannot matter.
        let mut movers = Vec::new();
        for (at, (claim, (name, _))) in claims.iter().zip(&names).enumerate() {
            if holders.get(name) == Some(&None) {
                let key = (claim.shader, try_to_string(name)?);
                movers.try_push((at, within_shader.get(&key) == Some(&None), key))?;
            }
        }
        for (at, is_wanted_twice, key) in movers {
            let (claim, name) = (&claims[at], &mut names[at].0);
            let (definition, start) = (&definitions[claim.definition], name.trim_end_matches('_'));
            let next = match step {
                Step::Layout if is_wanted_twice => match claim.decorated_name(definition) {
                    Some(decorated) => Some(try_to_string(Spelled(decorated))?),
                    None if declarations.get(&key) != Some(&None) => {
                        Some(claim.name_by_layout(start)?)
                    }
                    None => None,
                },
                Step::Shader if !is_wanted_twice && !claim.shader.is_empty() => {
                    Some(try_to_string(format_args!("{start}_{}", Spelled(claim.shader)))?)
                }
                Step::Hash => Some(try_to_string(format_args!(
                    "{start}_{:08x}",
                    definition.fingerprint >> 32
                ))?),
                Step::WholeHash => {
                    Some(try_to_string(format_args!("{start}_{:016x}", definition.fingerprint))?)
                }
                _ => None,
            };
            if let Some(next) = next {
                *name = reserved.avoid(next)?;
                want(&mut holders, try_to_string(&name)?, claim.definition)?;
                want(&mut within_shader, (claim.shader, try_to_string(&name)?), claim.definition)?;
            }
        }
    }
    Ok(names)
}

impl<'a> Claim<'_, 'a> {
    /// The compiler's name for the struct, if that has more than the author's.
    fn decorated_name(&self, definition: &Definition) -> Option<&'a [u8]> {
        let (name, own_name) = (self.record.ty.thin_name().start(LONGEST), &definition.own_name);
        (name != own_name && self.dialect.undecorated(name) == own_name).then_some(name)
    }

    /// A name that says which layout the struct has, and so can only ever mean that one.
    fn name_by_layout(&self, start: &str) -> Result<String, OutOfMemory> {
        let Record { ty, size, .. } = *self.record;
        for rule in [self.rule, Std430, Std140, Scalar, Hlsl] {
            match ty.lay_out(rule, false) {
                Ok((laid_out, layout))
                    if laid_out == ty
                        && layout.size.checked_next_multiple_of(layout.alignment) == Some(size) =>
                {
                    return try_to_string(format_args!("{start}_{}", rule.unrelaxed().name()));
                }
                Err(TypeError::OutOfMemory) => return Err(OutOfMemory),
                _ => {}
            }
        }
        match self.kind {
            Some(kind) => try_to_string(format_args!("{start}_{}", kind.name())),
            // As a rule, the next member lies in its padding.
            None => try_to_string(format_args!("{start}_size{size}")),
        }
    }
}

pub(super) fn field_names(record: &Record, mut scope: Scope) -> Result<Vec<String>, OutOfMemory> {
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
