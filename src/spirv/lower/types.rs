//! Makes GLSL types of the shapes that an interface needs. Each is made once for the whole module.

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::qualifiers::{access, interpolation};
use super::selection::Selection;
use crate::nir::Access;
use crate::spirv::Error;
use crate::spirv::parse::decorations::Decorations;
use crate::spirv::parse::grammar::{AddressingModel, Decoration, StorageClass};
use crate::spirv::parse::images::Image;
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::{Record, Shape, TypeIndex};
use crate::types::{BaseType, Explicit, Field, Packing, Type};
use crate::util::Text;
use crate::util::arena::List;
use crate::util::fallible::{TryPush, try_concat};

/// At least the name of a built-in type, and about what a type takes beside its name.
const TYPE_BYTES: usize = 64;
/// At least what one dimension adds to an array's name.
const DIMENSION_BYTES: usize = 12;

/// Later than any selection.
const BUILT_IN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct LoweredType<'a> {
    pub(crate) ty: Type<'a>,
    /// The qualifiers that all the members of a struct have.
    pub(crate) access: Access,
    is_lowered: bool,
    /// The number of the last selection that has it.
    selection: u32,
    /// Where the decorations of a struct's members start and end in `Types::members`.
    members: (usize, usize),
    /// About the bytes that the type takes, most of which can be its name.
    pub(crate) name_size: usize,
    /// The bytes that it takes to put the type's arrays around another element.
    arrays_size: usize,
}

pub(crate) struct Types<'a, 'm> {
    /// By the index of its shape. One that no reading has needed is `void`.
    lowered: List<LoweredType<'a>>,
    members: List<Decorations<'m>>,
    /// The number of the latest selection, from 1.
    selection: u32,
}

impl<'a> core::ops::Index<TypeIndex> for Types<'a, '_> {
    type Output = LoweredType<'a>;

    fn index(&self, index: TypeIndex) -> &Self::Output {
        &self.lowered[index]
    }
}

impl<'a, 'm> Types<'a, 'm> {
    pub(crate) fn new(module: &Module<'a, 'm>) -> Result<Self, Error> {
        let (mut lowered, void) = (module.arena.list(module.shapes.len())?, module.cache.void());
        for index in 0..module.shapes.len() {
            let built_in = match module.shapes[index].shape {
                Shape::Builtin(ty) | Shape::Image(Image { ty, .. }) => Some(ty),
                _ => None,
            };
            lowered.try_push(LoweredType {
                ty: built_in.unwrap_or(void),
                access: Access::empty(),
                is_lowered: false,
                selection: if built_in.is_some() { BUILT_IN } else { 0 },
                members: (0, 0),
                name_size: TYPE_BYTES,
                arrays_size: 0,
            })?;
        }
        Ok(Self { lowered, members: module.arena.list(48)?, selection: 0 })
    }

    /// Such a type is there from the start, and is in no selection.
    #[inline]
    pub(super) fn is_built_in(&self, ty: TypeIndex) -> bool {
        self[ty].selection == BUILT_IN
    }

    pub(super) fn start_selection(&mut self) {
        self.selection += 1;
    }

    /// Whether the latest selection did not have the type yet.
    #[inline]
    pub(super) fn select(&mut self, ty: TypeIndex) -> bool {
        let latest = &mut self.lowered[ty].selection;
        core::mem::replace(latest, self.selection.max(*latest)) < self.selection
    }

    /// The decorations on each member of a struct. Other types have none.
    pub(crate) fn members(&self, ty: TypeIndex) -> &[Decorations<'m>] {
        &self.members[self[ty].members.0..self[ty].members.1]
    }

    /// Goes in order of declaration, so no depth of nesting needs any stack.
    pub(crate) fn lower(
        &mut self,
        module: &Module<'a, 'm>,
        selection: &Selection,
    ) -> Result<(), Error> {
        if selection.types.is_empty() {
            return Ok(());
        }
        self.charge_budget(module, selection)?;
        for &index in selection.types.iter() {
            if !self[index].is_lowered {
                self.lowered[index].ty = self.lower_one(module, index)?;
                self.lowered[index].is_lowered = true;
            }
        }
        Ok(())
    }

    /// The cache of types never shrinks, so all that it could gain is charged before any type is made.
    fn charge_budget(&mut self, module: &Module, selection: &Selection) -> Result<(), Error> {
        let (shapes, mut bytes) = (&module.shapes, 0usize);
        let mut add = |size| bytes = bytes.saturating_add(size);
        for &ty in selection.types.iter() {
            if self[ty].is_lowered {
                continue;
            }
            let (name_size, arrays_size) = match shapes[ty].shape {
                // The name of each dimension holds the whole name of its element.
                Shape::Array { element, .. } => {
                    let size = self[element].name_size + DIMENSION_BYTES;
                    (size, self[element].arrays_size.saturating_add(size))
                }
                Shape::Struct { name: Some(name), .. } | Shape::Opaque(name) => {
                    (TYPE_BYTES + name.count_bytes(), 0)
                }
                _ => (TYPE_BYTES, 0),
            };
            (self.lowered[ty].name_size, self.lowered[ty].arrays_size) = (name_size, arrays_size);
            add(name_size);
            // A member's arrays are made again around a matrix that has the member's stride.
            for &member in shapes.members(ty) {
                if matches!(shapes.innermost(member), Shape::Builtin(ty) if ty.is_matrix()) {
                    add(self[member].arrays_size);
                }
            }
        }
        for (global, ty) in
            selection.variables.iter().filter_map(|&(global, ty)| Some((global, ty?)))
        {
            add(self[ty].arrays_size);
            // The members of an input or output may each be put in its arrays, and those of push
            // constants are searched for their range.
            let global = &module.globals[global];
            if global.is_io() || global.class == Some(StorageClass::PushConstant) {
                let members = shapes.members(shapes[ty].innermost).iter();
                let size = members.fold(0usize, |sum, &ty| sum.saturating_add(self[ty].name_size));
                module.budget.charge(size)?;
            }
        }
        Ok(module.budget.charge(bytes)?)
    }

    fn lower_one(&mut self, module: &Module<'a, 'm>, ty: TypeIndex) -> Result<Type<'a>, Error> {
        let (cache, id) = (module.cache, module.shapes[ty].id);
        match module.shapes[ty].shape {
            Shape::Builtin(_) | Shape::Image(_) => Ok(self[ty].ty),
            // No part of a struct is given, since a wrong size would follow from it.
            Shape::Struct { name, .. } if module.shapes.problem(ty).is_some() => {
                cache.structure(name.unwrap_or(c"unknown"), &[])
            }
            Shape::Unusable => cache.structure(c"unknown", &[]),
            Shape::Struct { kind, name, .. } => return self.lower_struct(module, ty, kind, name),
            Shape::LongVector { component, length } => cache.long_vector(component.base(), length),
            // Each block in an array is a buffer of its own.
            Shape::Array { element, length } if module.shapes.is_block(element) => {
                self[element].ty.array(length)
            }
            Shape::Array { element, length } => {
                let strides = [Decoration::ArrayStride, Decoration::ArrayStrideIdEXT];
                let stride = number(module, &module.decorations(id)?, strides);
                self[element].ty.strided_array(length, stride.unwrap_or(0))
            }
            Shape::Opaque(name) => cache.structure(name, &[]),
            Shape::RayQuery => cache.structure(c"rayQuery", &[]),
            Shape::Tensor => cache.structure(c"tensor", &[]),
            Shape::AccelerationStructure => cache.scalar(BaseType::Uint64),
            // A pointer is its address, so a struct that points at itself is no cycle.
            Shape::Pointer { class, .. } => {
                let is_wide = class == Some(StorageClass::PhysicalStorageBuffer)
                    || module.addressing == Some(AddressingModel::Physical64);
                cache.scalar(if is_wide { BaseType::Uint64 } else { BaseType::Uint })
            }
        }
        .map_err(Error::of_type(id))
    }

    fn lower_struct(
        &mut self,
        module: &Module<'a, 'm>,
        ty: TypeIndex,
        kind: Record,
        name: Option<&CStr>,
    ) -> Result<Type<'a>, Error> {
        let (cache, id, types) = (module.cache, module.shapes[ty].id, module.shapes.members(ty));
        let first = self.members.len();
        types.iter().try_for_each(|_| self.members.try_push(Decorations::NONE))?;
        module.decorate(id, &mut { Decorations::NONE }, &mut self.members[first..])?;
        self.lowered[ty].members = (first, self.members.len());

        let (members, mut invented_names) = (self.members(ty), Vec::<CString>::new());
        for (index, _) in members.iter().enumerate().filter(|(_, member)| member.name.is_none()) {
            let digits = Text::<16>::new(index);
            invented_names.try_push(try_concat([b"field", digits.as_str().as_bytes()])?)?;
        }
        let mut invented_names = invented_names.iter().map(CString::as_c_str);

        let mut fields = module.arena.list(members.len())?;
        let mut shared =
            Access::COHERENT | Access::VOLATILE | Access::NON_READABLE | Access::NON_WRITEABLE;
        for (&member, decorations) in types.iter().zip(members) {
            let name = decorations.name.or_else(|| invented_names.next()).unwrap_or_default();
            fields.try_push(qualified(
                module,
                id,
                Field::new(self[member].ty, name),
                decorations,
            )?)?;
            shared &= self[member].access | access(decorations);
        }
        self.lowered[ty].access = shared;
        match kind {
            Record::Block | Record::BufferBlock => {
                cache.interface(name.unwrap_or(c"block"), &fields, Packing::Std140, false)
            }
            Record::Packed => cache.packed_structure(name.unwrap_or(c"struct"), &fields),
            Record::Struct => cache.structure(name.unwrap_or(c"struct"), &fields),
        }
        .map_err(Error::of_type(id))
    }
}

/// The number that a decoration gives, either itself or by the id of a constant.
fn number(
    module: &Module,
    decorations: &Decorations,
    [literal, by_id]: [Decoration; 2],
) -> Option<u32> {
    decorations.get(literal).or_else(|| module.small(decorations.get(by_id)?, 0))
}

/// A member with its location, its offset, its interpolation and the stride of its matrices.
fn qualified<'f>(
    module: &Module,
    id: u32,
    mut field: Field<'f>,
    decorations: &Decorations,
) -> Result<Field<'f>, Error> {
    let signed = |what, given: Option<u32>| match given {
        Some(value) => i32::try_from(value).or(Err(Error::Unsupported { id, what, value })),
        None => Ok(-1),
    };
    field.component = 0;
    field.location = signed("location", decorations.get(Decoration::Location))?;
    field.offset = signed(
        "offset",
        number(module, decorations, [Decoration::Offset, Decoration::OffsetIdEXT]),
    )?;
    let (centroid, sample) =
        (decorations.has(Decoration::Centroid), decorations.has(Decoration::Sample));
    field = field.with_interpolation(interpolation(decorations).unwrap_or(0), centroid, sample);

    let (whole, matrix) = (field.ty(), field.ty().without_arrays());
    let Some(stride) = decorations.get(Decoration::MatrixStride).filter(|_| matrix.is_matrix())
    else {
        return Ok(field);
    };
    let explicit =
        Explicit { stride, alignment: 0, row_major: decorations.has(Decoration::RowMajor) };
    let strided = matrix.with_explicit(explicit).and_then(|matrix| matrix.wrapped_like(whole));
    Ok(field.with_type(strided.map_err(Error::of_type(id))?))
}
