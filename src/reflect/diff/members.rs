//! The members of a block or a struct, as items.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::DiffError;
use super::differ::{Items, Side};
use super::items::{Item, joined};
use crate::reflect::block::{
    BlockError, MAX_EXPANDED_SIZE, TypeName, arrays, dimensions_of, expanded_size,
    has_invented_name, path_prefix,
};
use crate::types::{Field, Type};
use crate::util::display;
use crate::util::fallible::{TryPush, try_to_string};
use crate::util::hash::Hasher;
use crate::{OutOfMemory, Shortened};

/// A block or a plain uniform's struct, or a struct at any depth in one.
pub(super) struct Record<'a> {
    pub(super) ty: Type<'a>,
    /// The subject of the block or uniform that holds it.
    pub(super) owner: String,
    /// Its block's index in the interface.
    block: Option<usize>,
    /// Its index in each struct on the way to it.
    indices: Vec<u32>,
    /// What its members' paths start with.
    prefix: String,
}

/// Prints a type. A struct is compared by its members, whatever it is called.
pub(super) fn shape_of(ty: Type<'_>) -> impl Display + use<'_> {
    display(move |f| match ty.without_arrays().is_record() {
        true => write!(f, "struct{}", dimensions_of(ty)),
        false => TypeName(ty).fmt(f),
    })
}

impl<'a> Record<'a> {
    /// The struct under `ty`'s arrays, if there is one.
    pub(super) fn new(
        ty: Type<'a>,
        owner: &str,
        block: Option<usize>,
    ) -> Result<Option<Self>, OutOfMemory> {
        let (ty, indices, prefix) = (ty.without_arrays(), Vec::new(), String::new());
        let owner = ty.is_record().then(|| try_to_string(owner)).transpose()?;
        Ok(owner.map(|owner| Self { ty, owner, block, indices, prefix }))
    }

    /// A number that is the same for structs whose members have the same kinds and offsets.
    pub(super) fn outline(&self) -> u32 {
        let add = |hasher: Hasher, field: &Field| {
            let (ty, element) = (field.ty(), field.ty().without_arrays());
            let hasher = hasher.pair(field.offset as u64, ty.length().into());
            hasher.pair(element.base() as u64, element.rows().into())
        };
        self.ty.fields().iter().fold(Hasher::new(), add).digest()
    }

    pub(super) fn members(&self, side: Side<'_, 'a>, owner: &str) -> Items<'a> {
        if expanded_size(self.ty) > MAX_EXPANDED_SIZE {
            return Err(DiffError::Block {
                subject: try_to_string(owner)?,
                cause: BlockError::TooManyMembers,
            });
        }
        side.budget
            .charge(self.ty.fields().len().saturating_mul(size_of_val(&self.indices[..])))?;
        side.list(self.ty.fields().iter().zip(0..), |(field, index)| {
            self.member(side, owner, field, index)
        })
    }

    fn member(
        &self,
        side: Side<'_, 'a>,
        owner: &str,
        field: &Field<'a>,
        index: u32,
    ) -> Result<Item<'a>, OutOfMemory> {
        let (ty, own_name) = (field.ty(), Shortened::of(field.thin_name()));
        let path = display(|f| write!(f, "{}{own_name}", self.prefix));
        let indices = Vec::try_from_iter(self.indices.iter().copied().chain([index]))?;
        // From the start of its own struct, so that a struct that moves is one change.
        let offset = u32::try_from(field.offset).ok();

        let name = if has_invented_name(field, index) { b"" } else { own_name.0 };
        let mut item = Item::new("", name, [offset.unwrap_or(index), 0, 0], "")?;
        item.subject = try_to_string(format_args!("member `{path}` of {owner}"))?;
        let block = self.block.map(|block| &side.interface.blocks[block]);
        let pointer = block.and_then(|block| side.interface.member_pointer(block, &indices));
        let sized_by = block.and_then(|block| side.interface.member_formula(block, &indices));
        item.pointee = pointer.and_then(|target| target.block);
        if let Some(record) = Self::new(ty, owner, self.block)? {
            item.record = Some(Self { indices, prefix: path_prefix(&path, ty)?, ..record });
        }

        let strides = joined(arrays(ty).map(Type::explicit_stride), " and ");
        let matrix = Some(ty.without_arrays()).filter(|ty| ty.is_matrix() && offset.is_some());
        item.with("type", shape_of(ty))?
            .with_any(
                if self.indices.is_empty() { "offset" } else { "offset in its struct" },
                offset,
            )?
            .with_any("position", offset.is_none().then_some(index))?
            .with_any("array stride", (ty.is_array() && offset.is_some()).then_some(strides))?
            .with_any("matrix stride", matrix.map(Type::explicit_stride))?
            .with_any(
                "matrix order",
                matrix.map(|ty| if ty.is_row_major() { "row-major" } else { "column-major" }),
            )?
            .end_summary()
            .with_any("length source", sized_by.filter(|_| ty.is_array()))?
            .with_any("pointee", pointer.and_then(|target| target.ty).map(shape_of))?
            .with_any("pointer depth", pointer.map(|target| target.depth))?
            .with_any("pointer stride", pointer.and_then(|target| target.stride))
    }
}
