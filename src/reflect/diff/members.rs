//! The members of a block or a struct, as items.
//!
//! They are listed one struct at a time, so that structs which are the same are never opened.

use alloc::string::String;
use alloc::vec::Vec;

use super::DiffError;
use super::differ::{Items, Side};
use super::items::{Item, WholeName, joined};
use crate::reflect::block::{
    BlockError, MAX_EXPANDED_SIZE, arrays, expanded_size, has_invented_name, path_prefix,
};
use crate::reflect::interface::{Value, shape_of};
use crate::spirv::MemberSource;
use crate::types::{Field, Type};
use crate::util::display;
use crate::util::fallible::{TryPush, try_to_string};
use crate::{OutOfMemory, Shortened};

/// A block or a variable's struct, or a struct at any depth in one.
pub(super) struct Record<'a> {
    pub(super) ty: Type<'a>,
    /// Its block's index in the interface.
    block: Option<usize>,
    /// It lies in memory that the host fills. Elsewhere only the order of members counts.
    pub(super) has_offsets: bool,
    /// Its index in each struct on the way to it.
    indices: Vec<u32>,
    /// What its members' paths start with.
    prefix: String,
    /// Both shaders use its block, so that it says something which members they use.
    compares_use: bool,
    /// Its members may differ from the other shader's in their use, or in what gives their lengths.
    pub(super) may_differ_beyond_type: bool,
}

/// All that the items of a struct's members follow from.
pub(super) type Declaration<'a> = (Type<'a>, bool, Option<MemberSource>);

impl<'a> Record<'a> {
    /// The struct under `ty`'s arrays, if there is one.
    pub(super) fn new(ty: Type<'a>, block: Option<usize>) -> Option<Self> {
        let (ty, indices, prefix) = (ty.without_arrays(), Vec::new(), String::new());
        let (compares_use, may_differ_beyond_type) = (false, false);
        ty.is_record().then_some(Self {
            ty,
            block,
            indices,
            prefix,
            has_offsets: block.is_some(),
            compares_use,
            may_differ_beyond_type,
        })
    }

    /// Prepares the outermost structs of two paired items for their comparison.
    pub(super) fn pair(
        sides: [Side<'_, '_, 'a>; 2],
        mut records: [Self; 2],
    ) -> Result<([Self; 2], [Declaration<'a>; 2]), OutOfMemory> {
        let blocks =
            [0, 1].map(|at| records[at].block.map(|index| &sides[at].interface.blocks[index]));
        let compares_use =
            blocks.iter().all(|block| block.is_some_and(|block| !block.usage().is_empty()));
        let source = |at: usize| {
            blocks[at]
                .map(|block| sides[at].interface.member_source(block, compares_use))
                .transpose()
        };
        let (was, is) = (source(0)?, source(1)?);
        let may_differ = blocks.iter().flatten().any(|block| block.is_specialized)
            || was.as_ref().map(|source| &source.used) != is.as_ref().map(|source| &source.used);
        for record in &mut records {
            (record.compares_use, record.may_differ_beyond_type) = (compares_use, may_differ);
        }
        let declarations = [
            (records[0].ty, records[0].has_offsets, was),
            (records[1].ty, records[1].has_offsets, is),
        ];
        Ok((records, declarations))
    }

    /// `owner` is the subject of the item that holds them.
    pub(super) fn members<'i>(&self, side: Side<'_, 'i, 'a>, owner: &str) -> Items<'i, 'a> {
        if expanded_size(self.ty) > MAX_EXPANDED_SIZE {
            let (subject, cause) = (try_to_string(owner)?, BlockError::TooManyMembers);
            return Err(DiffError::Block { subject, cause });
        }
        side.budget
            .charge(self.ty.fields().len().saturating_mul(size_of_val(&self.indices[..])))?;
        side.list(self.ty.fields().iter().zip(0..), |(field, index)| {
            self.member(side, owner, field, index)
        })
    }

    fn member<'i>(
        &self,
        side: Side<'_, 'i, 'a>,
        owner: &str,
        field: &'a Field<'a>,
        index: u32,
    ) -> Result<Item<'i, 'a>, OutOfMemory> {
        let (ty, own_name) = (field.ty(), Shortened::of(field.thin_name()));
        let path = display(|f| write!(f, "{}{own_name}", self.prefix));
        let indices = Vec::try_from_iter(self.indices.iter().copied().chain([index]))?;
        // From the start of its own struct, so that a struct that moves is one change.
        let offset = field.offset().filter(|_| self.has_offsets);

        let mut item = Item::new("", WholeName::default(), [offset.unwrap_or(index), 0, 0], "")?;
        if !has_invented_name(field, index) {
            item.name = side.shared.names.in_type(field.thin_name())?;
        }
        item.subject = try_to_string(format_args!("member `{path}` of {owner}"))?;
        let block = self.block.map(|block| &side.interface.blocks[block]);
        let facts = block.map(|block| side.interface.member(block, &indices));
        let sized_by = block.and_then(|block| side.interface.member_formula(block, &indices));
        let pointer = facts.and_then(|facts| facts.pointer);
        item.pointee = pointer.and_then(|target| target.block);
        if let Some(record) = Self::new(ty, self.block) {
            item.record =
                Some(Self { ty: record.ty, indices, prefix: path_prefix(&path, ty)?, ..*self });
        }

        let strides = joined(arrays(ty).map(Type::explicit_stride), " and ");
        let matrix = Some(ty.without_arrays()).filter(|ty| ty.is_matrix() && offset.is_some());
        let usage = facts.filter(|_| self.compares_use).map(|facts| facts.usage);
        item.with_text("type", Some(shape_of(ty)))?
            .with(if self.indices.is_empty() { "offset" } else { "offset in its struct" }, offset)?
            .with("position", offset.is_none().then_some(index))?
            .with_text("array stride", (ty.is_array() && offset.is_some()).then_some(strides))?
            .with("matrix stride", matrix.map(Type::explicit_stride))?
            .with_text(
                "matrix order",
                matrix.map(|ty| if ty.is_row_major() { "row-major" } else { "column-major" }),
            )?
            .end_summary()
            .with("length source", Value::formula(sized_by.filter(|_| ty.is_array()))?)?
            .with_text("pointee", pointer.and_then(|target| target.ty).map(shape_of))?
            .with("pointer depth", pointer.map(|target| target.depth))?
            .with("pointer stride", pointer.and_then(|target| target.stride))?
            .with_text("use", usage.map(|usage| if usage.is_empty() { "unused" } else { "used" }))
    }
}
