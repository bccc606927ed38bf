//! Turns the parts that instructions reach into each variable's use, and the slots that they touch.

use super::variables::Placement;
use crate::OutOfMemory;
use crate::layout::{Count, Slots, count};
use crate::nir::{Shader, Stage, Usage, VariableMode};
use crate::spirv::usage::parts::{DYNAMIC, Parts};
use crate::types::Type;
use crate::util::Table;
use crate::util::arena::{Arena, List};
use crate::util::fallible::TryPush;

/// A member past this counts as the whole variable, so that no access walks a huge struct.
const MEMBERS_FOLLOWED: u32 = 128;

/// Which slots of an input or output.
#[derive(Clone, Copy)]
pub(crate) enum Extent<'a> {
    All,
    /// Those of a part of type `ty`, `offset` slots in.
    Part {
        offset: Count,
        ty: Type<'a>,
    },
    /// The one that holds this element of a compact array.
    Element(u32),
}

/// A read or write of an input or output.
#[derive(Clone, Copy)]
pub(crate) struct Access<'a> {
    pub(crate) variable: usize,
    pub(crate) extent: Extent<'a>,
    pub(crate) usage: Usage,
    /// One component of a vector is picked.
    pub(crate) is_component: bool,
    /// An index other than the vertex's is not a constant.
    pub(crate) is_indirect: bool,
}

impl<'a> Access<'a> {
    fn new(variable: usize, extent: Extent<'a>) -> Self {
        Self { variable, extent, usage: Usage::empty(), is_component: false, is_indirect: false }
    }
}

/// Where a part lies.
#[derive(Clone, Copy)]
enum Cursor<'a> {
    /// Not in an input or output.
    Elsewhere,
    /// All of the split block that this global is. With `is_arrayed`, a vertex's index comes next.
    Block {
        global: usize,
        is_arrayed: bool,
    },
    Variable(Position<'a>),
}

#[derive(Clone, Copy)]
struct Position<'a> {
    /// What an access to the part would be, but for its use.
    access: Access<'a>,
    /// The part's type, for one vertex.
    ty: Type<'a>,
    /// A vertex's index comes next.
    is_arrayed: bool,
}

struct Walker<'w, 'a> {
    shader: &'w mut Shader<'a>,
    placements: &'w [Placement],
}

/// Gives each variable its use, and lists the accesses to inputs and outputs.
pub(crate) fn attribute<'a>(
    shader: &mut Shader<'a>,
    placements: &[Placement],
    parts: &Parts,
    arena: &Arena,
) -> Result<List<Access<'a>>, OutOfMemory> {
    let (mut cursors, mut accesses) = (arena.list(parts.all.len())?, arena.list(parts.all.len())?);
    // Few shaders access a whole block at once.
    let mut whole_blocks = Table::default();
    let walker = Walker { shader, placements };
    for (index, part) in parts.all.iter().enumerate() {
        let cursor = match (part.place, placements.get(index)) {
            (Some((parent, step)), _) => walker.step(cursors[parent as usize], step),
            (None, Some(&Placement::Whole(variable))) => {
                let origin = &mut walker.shader.variables[variable].origin;
                origin.usage = part.any;
                origin.is_depth_compared |= part.is_depth_compared;
                walker.enter(variable, None)
            }
            (None, Some(&Placement::Split { is_arrayed, .. })) => {
                Cursor::Block { global: index, is_arrayed }
            }
            (None, _) => Cursor::Elsewhere,
        };
        match cursor {
            Cursor::Block { global, .. } if !part.whole.is_empty() => {
                *whole_blocks.get_or_insert(global, Usage::empty())? |= part.whole
            }
            Cursor::Variable(Position { access, ty, .. }) => {
                walker.shader.variables[access.variable].origin.usage |= part.any;
                let is_indirect = access.is_indirect || part.is_passed && !ty.is_vector_or_scalar();
                if !part.whole.is_empty() {
                    accesses.try_push(Access { usage: part.whole, is_indirect, ..access })?;
                }
            }
            _ => {}
        }
        cursors.try_push(cursor)?;
    }
    for &global in whole_blocks.keys() {
        let usage = whole_blocks.get(&global).copied().unwrap_or_default();
        let Placement::Split { first, count, .. } = placements[global] else { continue };
        for variable in first..first + count {
            shader.variables[variable].origin.usage |= usage;
            accesses.try_push(Access { usage, ..Access::new(variable, Extent::All) })?;
        }
    }
    Ok(accesses)
}

impl<'a> Walker<'_, 'a> {
    /// The start of a variable. For a block's member, `member` is the type that the block gives it.
    fn enter(&self, index: usize, member: Option<Type<'a>>) -> Cursor<'a> {
        let variable = &self.shader.variables[index];
        let (data, stage) = (&variable.data, self.shader.info.stage);
        if !data.mode.intersects(
            VariableMode::SHADER_IN | VariableMode::SHADER_OUT | VariableMode::SYSTEM_VALUE,
        ) {
            return Cursor::Elsewhere;
        }
        let ty = data.unarrayed(variable.ty, stage);
        let is_followed = !data.per_view && member.is_none_or(|member| member == ty);
        let extent =
            if is_followed { Extent::Part { offset: count(0u32), ty } } else { Extent::All };
        let is_arrayed =
            member.map_or(ty != variable.ty, |member| member.array_element() == Some(ty));
        Cursor::Variable(Position { access: Access::new(index, extent), ty, is_arrayed })
    }

    fn step(&self, cursor: Cursor<'a>, index: u32) -> Cursor<'a> {
        match cursor {
            Cursor::Elsewhere => cursor,
            Cursor::Block { global, is_arrayed: true } => {
                Cursor::Block { global, is_arrayed: false }
            }
            Cursor::Block { global, .. } => {
                let Placement::Split { first, count, .. } = self.placements[global] else {
                    return cursor;
                };
                let members = &self.shader.variables[first..first + count];
                match members.binary_search_by_key(&index, |member| member.origin.member) {
                    Ok(found) => self.enter(first + found, members[found].interface_type),
                    Err(_) => Cursor::Elsewhere,
                }
            }
            Cursor::Variable(at) if at.is_arrayed => {
                Cursor::Variable(Position { is_arrayed: false, ..at })
            }
            Cursor::Variable(mut at) if at.ty.is_vector_or_scalar() => {
                at.access.is_component = true;
                // In other stages Mesa accesses the whole vector, and picks the component afterwards.
                at.access.is_indirect |= index == DYNAMIC && self.shader.info.stage == Stage::Mesh;
                Cursor::Variable(at)
            }
            Cursor::Variable(Position { mut access, ty, .. }) => {
                let is_compact = self.shader.variables[access.variable].data.compact;
                let (ty, before) = inner(ty, index).unwrap_or((ty, None));
                access.is_indirect |= index == DYNAMIC;
                access.extent = match (access.extent, before) {
                    (Extent::Part { .. }, Some(_)) if is_compact => Extent::Element(index),
                    (Extent::Part { offset, .. }, Some(before)) => {
                        Extent::Part { offset: offset + before, ty }
                    }
                    _ => Extent::All,
                };
                Cursor::Variable(Position { access, ty, is_arrayed: false })
            }
        }
    }
}

/// The type of a member, element or column, and the slots before it if `index` says which it is.
fn inner(ty: Type<'_>, index: u32) -> Option<(Type<'_>, Option<Count>)> {
    let slots = |ty: Type| ty.measure(Slots::ATTRIBUTES);
    if ty.is_record() {
        let (member, before) = ty.fields().get(..=index as usize)?.split_last()?;
        let before = (index < MEMBERS_FOLLOWED)
            .then(|| before.iter().fold(count(0u32), |sum, field| sum + slots(field.ty())));
        return Some((member.ty(), before));
    }
    let (element, length) = match ty.array_element() {
        Some(element) => (element, ty.length()),
        None => (ty.cache().vector(ty.base(), ty.rows()).ok()?, ty.columns()),
    };
    Some((element, (index < length).then(|| slots(element) * count(index))))
}
