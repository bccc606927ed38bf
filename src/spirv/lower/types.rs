//! Makes GLSL types of the shapes that an interface needs.

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::qualifiers::{access, interpolation};
use super::selection::Selection;
use crate::nir::Access;
use crate::spirv::Error;
use crate::spirv::error::at;
use crate::spirv::parse::decorations::Decorations;
use crate::spirv::parse::grammar::{AddressingModel, Decoration, StorageClass};
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::{Record, Shape, TypeIndex};
use crate::types::{BaseType, Explicit, Field, Packing, Type};
use crate::util::fallible::{TryPush, try_concat, try_filled, try_with_capacity};
use crate::util::{Table, Text};

/// The decorations on the members of the structs that are needed.
pub(crate) struct Members<'m> {
    all: Vec<Decorations<'m>>,
    /// By type: where its members start and end. Other types have none.
    ranges: Vec<(usize, usize)>,
}

impl<'m> Members<'m> {
    pub(crate) fn decode(module: &Module<'_, 'm>, selection: &Selection) -> Result<Self, Error> {
        let shapes = &module.shapes;
        let (mut ranges, mut end) = (try_filled(shapes.len(), (0, 0))?, 0);
        for &ty in selection.types.iter() {
            ranges[ty] = (end, end + shapes.members(ty).len());
            end = ranges[ty].1;
        }
        let mut all = try_filled(end, Decorations::NONE)?;
        for &ty in selection.types.iter().filter(|&&ty| ranges[ty].0 < ranges[ty].1) {
            module.annotations.of_members(shapes[ty].id, &mut all[ranges[ty].0..ranges[ty].1])?;
        }
        Ok(Self { all, ranges })
    }

    pub(crate) fn of(&self, ty: TypeIndex) -> &[Decorations<'m>] {
        &self.all[self.ranges[ty].0..self.ranges[ty].1]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LoweredType<'a> {
    pub(crate) ty: Type<'a>,
    /// The qualifiers that all the members of a struct have.
    pub(crate) access: Access,
}

pub(crate) struct Types<'a> {
    /// By type. One that is not needed is `void`.
    pub(crate) lowered: Vec<LoweredType<'a>>,
    /// The members, by struct and index, whose types a specialisation constant can change.
    pub(crate) specialized_members: Table<(Type<'a>, u32), ()>,
}

/// Goes in order of declaration, so no depth of nesting needs any stack.
pub(crate) fn make<'a>(
    module: &Module<'a, '_>,
    selection: &Selection,
    members: &Members,
) -> Result<Types<'a>, Error> {
    let unneeded = LoweredType { ty: module.cache.void(), access: Access::empty() };
    let lowered = try_filled(module.shapes.len(), unneeded)?;
    let mut types = Types { lowered, specialized_members: Table::default() };
    for &ty in selection.types.iter() {
        types.lowered[ty] = match module.shapes[ty].shape {
            Shape::Struct { kind, name, .. } => {
                types.structure(module, ty, kind, name, members.of(ty))?
            }
            _ => LoweredType { ty: types.other(module, ty)?, ..unneeded },
        };
    }
    Ok(types)
}

/// The number that a decoration gives, either itself or by the id of a constant.
fn number(
    module: &Module,
    id: u32,
    decorations: &Decorations,
    [literal, by_id]: [Decoration; 2],
) -> Option<u32> {
    decorations.get(literal).or_else(|| module.constants.size(decorations.get(by_id)?, id).ok())
}

impl<'a> Types<'a> {
    fn other(&self, module: &Module<'a, '_>, ty: TypeIndex) -> Result<Type<'a>, Error> {
        let (cache, id) = (module.cache, module.shapes[ty].id);
        match module.shapes[ty].shape {
            Shape::Builtin(ty) => Ok(ty),
            Shape::Image(image) => Ok(image.ty),
            Shape::LongVector { component, length } => cache.long_vector(component.base(), length),
            // Each block in an array is a buffer of its own.
            Shape::Array { element, length } if module.shapes.is_block(element) => {
                self.lowered[element].ty.array(length)
            }
            Shape::Array { element, length } => {
                let strides = [Decoration::ArrayStride, Decoration::ArrayStrideIdEXT];
                let stride = number(module, id, &module.annotations.of(id)?, strides);
                self.lowered[element].ty.strided_array(length, stride.unwrap_or(0))
            }
            Shape::Opaque(name) => cache.structure(name, &[]),
            Shape::Tensor => cache.structure(c"tensor", &[]),
            Shape::AccelerationStructure => cache.scalar(BaseType::Uint64),
            // A pointer is its address, so a struct that points at itself is no cycle.
            Shape::Pointer { class, .. } => {
                let is_wide = class == Some(StorageClass::PhysicalStorageBuffer)
                    || module.addressing == Some(AddressingModel::Physical64);
                cache.scalar(if is_wide { BaseType::Uint64 } else { BaseType::Uint })
            }
            Shape::Struct { .. } | Shape::Unusable(_) => Ok(cache.void()),
        }
        .map_err(at(id))
    }

    fn structure(
        &mut self,
        module: &Module<'a, '_>,
        ty: TypeIndex,
        kind: Record,
        name: Option<&CStr>,
        members: &[Decorations],
    ) -> Result<LoweredType<'a>, Error> {
        let (cache, shapes, id) = (module.cache, &module.shapes, module.shapes[ty].id);
        let mut invented_names = Vec::<CString>::new();
        for (index, _) in members.iter().enumerate().filter(|(_, member)| member.name.is_none()) {
            let digits = Text::<16>::new(index);
            invented_names.try_push(try_concat([b"field", digits.as_str().as_bytes()])?)?;
        }
        let mut invented_names = invented_names.iter().map(CString::as_c_str);

        let mut fields = try_with_capacity(members.len())?;
        let mut shared =
            Access::COHERENT | Access::VOLATILE | Access::NON_READABLE | Access::NON_WRITEABLE;
        for (&member, decorations) in shapes.members(ty).iter().zip(members) {
            let name = decorations.name.or_else(|| invented_names.next()).unwrap_or_default();
            fields.try_push(qualified(
                module,
                id,
                Field::new(self.lowered[member].ty, name),
                decorations,
            )?)?;
            shared &= self.lowered[member].access | access(decorations);
        }

        let record = match kind {
            Record::Block | Record::BufferBlock => {
                cache.interface(name.unwrap_or(c"block"), &fields, Packing::Std140, false)
            }
            Record::Packed => cache.packed_structure(name.unwrap_or(c"struct"), &fields),
            Record::Struct => cache.structure(name.unwrap_or(c"struct"), &fields),
        }
        .map_err(at(id))?;
        for (_, index) in
            shapes.members(ty).iter().zip(0..).filter(|(&member, _)| shapes[member].is_specialized)
        {
            self.specialized_members.try_push(((record, index), ()))?;
        }
        Ok(LoweredType { ty: record, access: shared })
    }
}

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
        number(module, id, decorations, [Decoration::Offset, Decoration::OffsetIdEXT]),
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
    Ok(field.with_type(strided.map_err(at(id))?))
}
