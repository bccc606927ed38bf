//! Notes on blocks that stages declare differently. That is valid, but it usually means that one
//! copy of a declaration was edited and the other was not.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::merger::Source;
use super::{Merger, ResourceRule};
use crate::Budget;
use crate::layout::ExplicitSize;
use crate::nir::Severity;
use crate::reflect::block::{
    self, BlockError, TypeName, has_invented_name, have_one_shape, list_members,
};
use crate::reflect::link::LinkError;
use crate::types::{Field, Type, TypeError};
use crate::util::fallible::{TryPush, try_sort_by_key};
use crate::util::{Brief, Table, cut, display};

/// A member of a block or struct. It prints as its name, its type and its offset.
#[derive(Clone, Copy)]
struct Declaration<'a> {
    field: &'a Field<'a>,
    /// A stripped module names no members.
    is_named: bool,
}

impl<'a> Declaration<'a> {
    fn all(record: Type<'a>) -> impl Iterator<Item = Self> + use<'a> {
        record
            .without_arrays()
            .fields()
            .iter()
            .zip(0..)
            .map(|(field, index)| Self::new(field, index))
    }

    fn new(field: &'a Field<'a>, index: u32) -> Self {
        Self { field, is_named: !has_invented_name(field, index) }
    }

    fn name(self) -> Option<&'a [u8]> {
        self.is_named.then(|| Brief::of(self.field.thin_name()).0)
    }

    fn start(self) -> u32 {
        self.field.offset().unwrap_or(0)
    }

    fn end(self) -> u32 {
        let ty = self.field.ty();
        let size = if ty.is_runtime_array() { u32::MAX } else { ty.measure(ExplicitSize).0 };
        self.start().saturating_add(size)
    }

    /// Whether both have one offset, and one name as far as that is known.
    fn is_placed_like(self, other: Self) -> bool {
        self.start() == other.start() && self.name().zip(other.name()).is_none_or(|(a, b)| a == b)
    }
}

impl Display for Declaration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, ty) = (Brief::of(self.field.thin_name()), self.field.ty());
        let order = if ty.without_arrays().is_row_major() { "row-major " } else { "" };
        write!(f, "`{name}` ({order}{}", cut(TypeName(ty), Brief::LONGEST))?;
        if ty.explicit_stride() != 0 && ty.is_array() {
            write!(f, " with stride {}", ty.explicit_stride())?;
        }
        write!(f, " at offset {})", self.start())
    }
}

/// Whether two types have the same members at the same offsets, whatever their structs are called.
pub(in crate::reflect) fn are_declared_alike<'a>(
    types: [Type<'a>; 2],
    budget: &Budget,
) -> Result<bool, LinkError> {
    if types[0] == types[1] || !have_one_shape(types) || !types[0].without_arrays().is_record() {
        return Ok(have_one_shape(types));
    }
    let [first, second] = match types.map(|ty| list_members(ty, budget)) {
        [Ok(first), Ok(second)] => [first, second],
        [Err(cause), _] | [_, Err(cause)] => {
            return Err(match cause {
                BlockError::Type(TypeError::OutOfMemory) => LinkError::OutOfMemory,
                _ => LinkError::TooLarge,
            });
        }
    };
    let are_alike = |(first, second): (&block::Member<'a>, &block::Member<'a>)| {
        let [one, other] =
            [first, second].map(|member| Declaration::new(member.field, member.index));
        first.parent == second.parent
            && one.is_placed_like(other)
            && have_one_shape([first.ty(), second.ty()])
    };
    Ok(first.len() == second.len() && first.iter().zip(&second).all(are_alike))
}

/// The struct that is all that a block holds, as in HLSL's usual `cbuffer frame { Frame frame; }`.
fn wrapped(block: Type<'_>) -> Option<Type<'_>> {
    let [only] = block.fields() else { return None };
    Some(only.ty()).filter(|ty| ty.is_record() && only.offset() == Some(0))
}

type SourceMember<'v, 'a> = (Source<'v, 'a>, Declaration<'a>);

impl<'v, 'a> Merger<'v, 'a> {
    /// Notes the first difference between blocks that share their memory. A stage may leave members
    /// out, so only those with the same bytes or the same name are compared.
    pub(super) fn compare_blocks(
        &mut self,
        rule: ResourceRule,
        subject: impl Display,
        blocks: impl Iterator<Item = Source<'v, 'a>> + Clone,
    ) -> Result<(), LinkError> {
        // A shader that has several views of the memory aliases it on purpose.
        let mut neighbours = blocks.clone().zip(blocks.clone().skip(1));
        if neighbours.any(|(first, second)| first.shader == second.shader) {
            return Ok(());
        }
        let Some(pair) = self.first_difference(blocks)? else { return Ok(()) };
        let [first, second] = pair.map(|(source, member)| {
            display(move |f| {
                write!(f, "{source} in the {} shader has {member}", source.stage.name())
            })
        });
        let types = pair.map(|(_, member)| member.field.ty().without_arrays());
        let are_structs = types.iter().all(|ty| ty.is_record()) && types[0] != types[1];
        let hint = if are_structs { ", and those structs differ" } else { "" };
        self.report(
            rule,
            Severity::Note,
            pair.map(|(source, _)| source.subject()),
            format_args!("stages declare {subject} differently: {first}, but {second}{hint}"),
        )
    }

    /// Whether these types, in this order, are being compared for the first time.
    fn is_new_list(&mut self, types: impl Iterator<Item = Type<'a>>) -> Result<bool, LinkError> {
        let (mut list, mut types) = (0, types.peekable());
        while let Some(ty) = types.next() {
            let unused_number = self.type_lists.keys().len() + 1;
            let (number, is_compared) =
                self.type_lists.get_or_insert((list, ty), (unused_number, false))?;
            if types.peek().is_none() {
                return Ok(!core::mem::replace(is_compared, true));
            }
            list = *number;
        }
        Ok(false)
    }

    fn first_difference(
        &mut self,
        blocks: impl Iterator<Item = Source<'v, 'a>>,
    ) -> Result<Option<[SourceMember<'v, 'a>; 2]>, LinkError> {
        let mut distinct = Table::default();
        for source in blocks {
            distinct.get_or_insert(source.owner.variable.ty.without_arrays(), source)?;
        }
        if distinct.keys().len() < 2 || !self.is_new_list(distinct.keys().copied())? {
            return Ok(None);
        }
        let (mut members, are_wrappers) =
            (Vec::new(), distinct.keys().all(|&ty| wrapped(ty).is_some()));
        for block in distinct.keys() {
            let ty = wrapped(*block).filter(|_| are_wrappers).unwrap_or(*block);
            self.budget.charge(size_of_val(ty.fields()))?;
            let source = distinct.get(block).into_iter().cycle();
            source.zip(Declaration::all(ty)).try_for_each(|pair| members.try_push(pair))?;
        }
        try_sort_by_key(&mut members, |(_, member)| member.start())?;

        // Of the members so far, `furthest` is the one that ends last.
        let (mut by_name, mut furthest) = (Table::default(), None::<(&Source, Declaration)>);
        for &(source, member) in &members {
            let namesake = member.name().map(|name| by_name.get_or_insert(name, (source, member)));
            let overlapped = furthest.filter(|(_, earlier)| earlier.end() > member.start());
            for (other, earlier) in
                [overlapped, namesake.transpose()?.copied()].into_iter().flatten()
            {
                let types = [earlier.field.ty(), member.field.ty()];
                if other.shader != source.shader
                    && !(earlier.is_placed_like(member) && are_declared_alike(types, self.budget)?)
                {
                    return Ok(Some([(*other, earlier), (*source, member)]));
                }
            }
            if furthest.is_none_or(|(_, earlier)| earlier.end() < member.end()) {
                furthest = Some((source, member));
            }
        }
        Ok(None)
    }
}
