//! The module's types as it declares them. None is put in the cache until the interface needs it.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::num::NonZeroU32;

use super::grammar::StorageClass;
use super::images::Image;
use crate::OutOfMemory;
use crate::layout::{Count, count};
use crate::spirv::{Error, Formula};
use crate::types::{BaseType, Type};
use crate::util::Table;
use crate::util::arena::{Arena, List};
use crate::util::fallible::TryPush;

/// A position in [`Shapes`]. A type comes after those that it holds, so none can hold itself.
pub(crate) type TypeIndex = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Record {
    Struct,
    Packed,
    Block,
    BufferBlock,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape<'a, 'm> {
    /// `void`, a number, a vector or matrix that GLSL has, or a bare sampler.
    Builtin(Type<'a>),
    LongVector {
        component: Type<'a>,
        length: u32,
    },
    Image(Image<'a>),
    Array {
        element: TypeIndex,
        length: u32,
    },
    /// The members are `count` from `first` in the pool.
    Struct {
        kind: Record,
        name: Option<&'m CStr>,
        first: u32,
        count: u32,
    },
    /// A type that is known only by its name.
    Opaque(&'m CStr),
    Tensor,
    AccelerationStructure,
    RayQuery,
    /// `pointee` is an id, which may be defined later. An untyped pointer has none.
    Pointer {
        class: Option<StorageClass>,
        pointee: Option<u32>,
        /// The `ArrayStride` of a buffer reference.
        stride: Option<u32>,
    },
    /// Nothing is known of it but its problem.
    Unusable,
}

/// Whether a store to this storage class can be seen outside the shader.
#[inline]
pub(crate) fn is_external(class: Option<StorageClass>) -> bool {
    use StorageClass::*;
    matches!(
        class,
        Some(
            Uniform
                | CrossWorkgroup
                | Generic
                | AtomicCounter
                | Image
                | StorageBuffer
                | PhysicalStorageBuffer
        )
    )
}

impl Shape<'_, '_> {
    /// Whether a shader may write through a value of this type.
    pub(crate) fn is_storage_handle(&self) -> bool {
        match self {
            Self::Image(image) => image.ty.base() == BaseType::Image,
            other => matches!(other, Self::Tensor),
        }
    }

    /// Whether a value of this type only names an image, a sampler or a tensor.
    pub(crate) fn is_handle(&self) -> bool {
        match self {
            Self::Builtin(ty) => ty.base() == BaseType::Sampler,
            other => matches!(other, Self::Image(_) | Self::Tensor),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Declared<'a, 'm> {
    pub(crate) id: u32,
    pub(crate) shape: Shape<'a, 'm>,
    /// The type under all its arrays.
    pub(crate) innermost: TypeIndex,
    pub(crate) depth: u32,
    /// The product of the lengths of its arrays.
    pub(crate) elements: Count,
    /// How specialisation constants give the lengths anywhere in it, if they give any.
    pub(crate) sized_by: Option<Formula>,
    /// Why it, or a type that it holds, cannot be represented: a position in `Shapes::problems`, from 1.
    pub(super) problem: Option<NonZeroU32>,
    /// The length of one of its own arrays cannot be worked out, and 0 stands in.
    pub(crate) has_unknown_length: bool,
    /// It comes from an unknown instruction, which may define no type at all.
    pub(super) is_guess: bool,
}

impl<'a, 'm> Declared<'a, 'm> {
    /// A type that holds no other, and has this index.
    #[inline]
    pub(super) fn new(id: u32, shape: Shape<'a, 'm>, innermost: TypeIndex) -> Self {
        Self {
            id,
            shape,
            innermost,
            depth: 0,
            elements: count(1u32),
            sized_by: None,
            problem: None,
            has_unknown_length: false,
            is_guess: false,
        }
    }
}

pub(crate) struct Shapes<'a, 'm> {
    pub(super) declared: List<Declared<'a, 'm>>,
    pub(super) members: List<TypeIndex>,
    problems: Vec<Error>,
    /// The id of what a buffer reference points at, and the reference's `ArrayStride`. They are sorted.
    pub(super) pointer_strides: Vec<(u32, u32)>,
    /// By the same id, the bytes by which arithmetic steps references.
    pub(crate) pointer_steps: Table<u32, u32>,
    pub(crate) has_references: bool,
    /// The module has a type of memory that it can write, and that others can see.
    pub(crate) has_external_memory: bool,
    pub(crate) has_ray_queries: bool,
    /// A struct or an array may hold a pointer or a handle.
    pub(crate) has_followed_composites: bool,
}

impl<'a, 'm> core::ops::Index<TypeIndex> for Shapes<'a, 'm> {
    type Output = Declared<'a, 'm>;

    fn index(&self, index: TypeIndex) -> &Self::Output {
        &self.declared[index]
    }
}

impl<'a, 'm> Shapes<'a, 'm> {
    #[inline]
    pub(super) fn new(arena: &Arena) -> Result<Self, OutOfMemory> {
        Ok(Self {
            declared: arena.list(80)?,
            members: arena.list(96)?,
            problems: Vec::new(),
            pointer_strides: Vec::new(),
            pointer_steps: Table::default(),
            has_references: false,
            has_external_memory: false,
            has_ray_queries: false,
            has_followed_composites: false,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.declared.len()
    }

    /// Why a type cannot be represented. That is an error only if the interface has the type.
    #[inline]
    pub(crate) fn problem(&self, index: TypeIndex) -> Option<&Error> {
        self.problems.get(self[index].problem?.get() as usize - 1)
    }

    pub(super) fn add_problem(&mut self, cause: Error) -> Result<NonZeroU32, OutOfMemory> {
        self.problems.try_push(cause)?;
        u32::try_from(self.problems.len()).ok().and_then(NonZeroU32::new).ok_or(OutOfMemory)
    }

    /// Gives the last type a problem: an instruction with this opcode adds to it.
    pub(super) fn refuse_last(&mut self, opcode: u16) -> Result<(), OutOfMemory> {
        let Some(last) = self.len().checked_sub(1) else { return Ok(()) };
        let (id, what, value) = (self[last].id, "a type with opcode", opcode.into());
        self.declared[last].problem =
            Some(self.add_problem(Error::Unsupported { id, what, value })?);
        Ok(())
    }

    pub(crate) fn innermost(&self, index: TypeIndex) -> &Shape<'a, 'm> {
        &self[self[index].innermost].shape
    }

    /// What kind of struct lies under a type's arrays, if any does.
    pub(crate) fn record(&self, index: TypeIndex) -> Option<Record> {
        match *self.innermost(index) {
            Shape::Struct { kind, .. } => Some(kind),
            _ => None,
        }
    }

    pub(crate) fn is_block(&self, index: TypeIndex) -> bool {
        matches!(self.record(index), Some(Record::Block | Record::BufferBlock))
    }

    /// The types of a struct's members. Other types have none.
    pub(crate) fn members(&self, index: TypeIndex) -> &[TypeIndex] {
        match self[index].shape {
            Shape::Struct { first, count, .. } => &self.members[first as usize..][..count as usize],
            _ => &[],
        }
    }

    /// Each stride that a buffer reference to the type with `id` has.
    pub(crate) fn pointer_strides(&self, id: u32) -> impl Iterator<Item = u32> + '_ {
        let first = self.pointer_strides.partition_point(|pair| pair.0 < id);
        self.pointer_strides[first..].iter().map_while(move |pair| (pair.0 == id).then_some(pair.1))
    }
}
