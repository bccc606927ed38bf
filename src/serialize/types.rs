//! A shader's types as a list of records, and back.
//!
//! Mesa's own blob of a type would not do: it has the machine's byte order, and repeats a struct
//! wherever it occurs, which can take exponential room.

use alloc::vec::Vec;

use super::records::{MemberRecord, TypeIndex, TypeRecord, shader_field};
use super::wire::{Payload, Stored, damaged};
use crate::abi::bitfields::FIELD_FLAGS;
use crate::abi::bits::Bits;
use crate::types::{
    BaseType, BlobError, CooperativeMatrix, Explicit, Field, Handle, MatrixUse, Packing, Parameter,
    SamplerDim, Scope, Type, TypeCache, TypeError, builtin,
};
use crate::util::fallible::{TryPush, try_with_capacity};
use crate::util::{Name, ShortVec, Table};
use crate::{Budget, OutOfMemory};

/// Where each of a member's flags lies on this machine, and where in a blob.
const FLAGS: [(Bits, Bits); FIELD_FLAGS.fields.len()] = {
    let none = Bits { shift: 0, width: 0 };
    let (mut places, mut stored, mut index) = ([(none, none); FIELD_FLAGS.fields.len()], none, 0);
    while index < places.len() {
        let (name, width) = FIELD_FLAGS.fields[index];
        stored = Bits { shift: stored.shift + stored.width, width };
        places[index] = (Bits::named(FIELD_FLAGS, name), stored);
        index += 1;
    }
    places
};

/// Numbers types as they are met, so that equal shaders give equal lists.
#[derive(Default)]
pub(super) struct TypeWriter<'a> {
    /// Most shaders have few types, and searching those needs no table.
    first: [Option<Type<'a>>; 8],
    later: Table<Type<'a>, TypeIndex>,
    count: TypeIndex,
}

/// An array's element, a record's member, or a function's result or parameter.
fn inner_type(ty: Type<'_>, position: usize) -> Option<Type<'_>> {
    let element = ty.array_element().filter(|_| position == 0);
    let field = ty.fields().get(position).map(Field::ty);
    element.or(field).or(ty.signature().get(position).map(Parameter::ty))
}

impl<'a> TypeWriter<'a> {
    /// Writes `root` and the types in it to `out`, unless they are there already.
    #[inline]
    pub(super) fn add(
        &mut self,
        root: Option<Type<'a>>,
        out: &mut Vec<u8>,
    ) -> Result<TypeIndex, OutOfMemory> {
        let Some(root) = root else { return Ok(0) };
        match self.index(root) {
            0 => self.add_new(root, out),
            index => Ok(index),
        }
    }

    fn add_new(&mut self, root: Type<'a>, out: &mut Vec<u8>) -> Result<TypeIndex, OutOfMemory> {
        // Each open type has the position of the next type in it.
        let (mut open, mut next) = (Vec::new(), Some((root, 0)));
        while let Some((ty, position)) = next {
            next = match inner_type(ty, position) {
                Some(inner) if self.index(inner) == 0 => {
                    open.try_push((ty, position + 1))?;
                    Some((inner, 0))
                }
                Some(_) => Some((ty, position + 1)),
                None => {
                    self.describe(ty)?.write(out, shader_field::TYPES)?;
                    self.count += 1;
                    match self.first.get_mut(self.count as usize - 1) {
                        Some(place) => *place = Some(ty),
                        None => self.later.try_push((ty, self.count))?,
                    }
                    open.pop()
                }
            };
        }
        Ok(self.count)
    }

    /// It is 0 for a type that has not been written.
    fn index(&self, ty: Type<'a>) -> TypeIndex {
        match self.first.iter().position(|&known| known == Some(ty)) {
            Some(position) => position as TypeIndex + 1,
            None if self.count as usize > self.first.len() => {
                self.later.get(&ty).copied().unwrap_or(0)
            }
            None => 0,
        }
    }

    fn describe(&self, ty: Type<'a>) -> Result<TypeRecord<'a>, OutOfMemory> {
        let member = |ty| MemberRecord { ty: self.index(ty), ..MemberRecord::default() };
        let mut record = TypeRecord { base: ty.base() as u32, ..TypeRecord::default() };
        if ty.base().has_vectors() {
            (record.rows, record.columns) = (ty.rows(), ty.columns());
            (record.stride, record.alignment) = (ty.explicit_stride(), ty.explicit_alignment());
            record.row_major = ty.is_row_major();
        } else if let Some(Handle { dim, sampled, arrayed, shadow }) = ty.handle() {
            (record.dim, record.component) = (dim as u32, sampled as u32);
            (record.arrayed, record.shadow) = (arrayed, shadow);
        } else if let Some(matrix) = ty.cooperative_matrix() {
            let CooperativeMatrix { element, scope, rows, columns, usage } = matrix;
            (record.rows, record.columns) = (rows.into(), columns.into());
            (record.component, record.scope) = (element as u32, scope as u32);
            record.usage = usage as u32;
        } else if let Some(element) = ty.array_element() {
            (record.length, record.stride) = (ty.length(), ty.explicit_stride());
            record.members.try_push(member(element))?;
        } else if ty.is_record() {
            (record.name, record.alignment) = (Some(ty.name()), ty.explicit_alignment());
            (record.packing, record.packed) = (ty.packing() as u32, ty.is_packed());
            record.row_major = ty.is_row_major();
            record.members = Vec::try_from_iter(ty.fields().iter().map(|field| self.field(field)))?;
        } else if ty.base() == BaseType::Subroutine {
            record.name = Some(ty.name());
        }
        for parameter in ty.signature() {
            let (is_in, is_out) = (parameter.is_in, parameter.is_out);
            record.members.try_push(MemberRecord { is_in, is_out, ..member(parameter.ty()) })?;
        }
        Ok(record)
    }

    fn field(&self, field: &Field<'a>) -> MemberRecord<'a> {
        let Field {
            ty: _,
            name: _,
            location,
            component,
            offset,
            xfb_buffer,
            xfb_stride,
            image_format,
            flags,
        } = *field;
        MemberRecord {
            ty: self.index(field.ty()),
            name: Some(field.name()),
            location,
            component,
            offset,
            xfb_buffer,
            xfb_stride,
            image_format,
            flags: FLAGS.iter().fold(0, |all, (here, stored)| all | stored.pack(here.get(flags))),
            ..MemberRecord::default()
        }
    }
}

/// The types of a blob, interned.
#[derive(Default)]
pub(super) struct TypeList<'a>(ShortVec<Type<'a>, 8>);

impl<'a> TypeList<'a> {
    /// Interns the next type of the blob.
    pub(super) fn read(
        &mut self,
        cache: &'a TypeCache,
        payload: Payload,
        budget: &Budget,
    ) -> Result<(), BlobError> {
        let mut record = TypeRecord::default();
        record.read(payload, budget)?;
        let ty = self.intern(cache, &record)?;
        // An array repeats its element's name, at no cost to the blob.
        budget.charge(2 * size_of::<TypeRecord>() + ty.name().count_bytes())?;
        Ok(self.0.try_push(ty)?)
    }

    pub(super) fn get(&self, index: TypeIndex) -> Result<Type<'a>, BlobError> {
        let found = self.0.get((index as usize).wrapping_sub(1));
        found.map_or_else(|| damaged("a type is used before it is listed"), |ty| Ok(*ty))
    }

    pub(super) fn optional(&self, index: TypeIndex) -> Result<Option<Type<'a>>, BlobError> {
        (index != 0).then(|| self.get(index)).transpose()
    }

    fn intern(&self, cache: &'a TypeCache, record: &TypeRecord) -> Result<Type<'a>, BlobError> {
        let &TypeRecord { rows, columns, stride, alignment, row_major, .. } = record;
        let (base, name) = (BaseType::decode(record.base)?, record.name.unwrap_or_default());
        let explicit = Explicit { stride, alignment, row_major };
        let first_member = || self.get(record.members.first().map_or(0, |member| member.ty));
        Ok(match base {
            _ if base.has_vectors() && row_major && stride == 0 && alignment == 0 => {
                cache.long_vector_component(base)?
            }
            _ if base.has_vectors() => cache.explicit_matrix(base, rows, columns, explicit)?,
            _ if base.is_handle() => {
                let (dim, sampled) =
                    (SamplerDim::decode(record.dim)?, BaseType::decode(record.component)?);
                let (arrayed, shadow) = (record.arrayed, record.shadow);
                cache.handle(base, Handle { dim, sampled, arrayed, shadow })?
            }
            BaseType::CooperativeMatrix => {
                let size =
                    |size| TypeError::decode(|size| size.try_into().ok(), "matrix size", size);
                cache.cooperative_matrix(CooperativeMatrix {
                    element: BaseType::decode(record.component)?,
                    scope: TypeError::decode(Scope::from_raw, "scope", record.scope)?,
                    rows: size(rows)?,
                    columns: size(columns)?,
                    usage: TypeError::decode(MatrixUse::from_raw, "matrix use", record.usage)?,
                })?
            }
            BaseType::Array => first_member()?.strided_array(record.length, stride)?,
            BaseType::Struct => {
                let fields = self.fields(record)?;
                cache.aligned_structure(Name::new(name), &fields, record.packed, alignment)?
            }
            BaseType::Interface => {
                let packing = Packing::decode(record.packing)?;
                cache.interface(name, &self.fields(record)?, packing, row_major)?
            }
            BaseType::Function => {
                let mut parameters = Vec::new();
                for member in record.members.iter().skip(1) {
                    let ty = self.get(member.ty)?;
                    parameters.try_push(Parameter::new(ty, member.is_in, member.is_out))?;
                }
                cache.function(first_member()?, &parameters)?
            }
            BaseType::Subroutine => cache.subroutine(name)?,
            BaseType::AtomicUint => cache.atomic_uint(),
            BaseType::Void => cache.void(),
            _ => cache.builtin(&builtin::glsl_type_builtin_error),
        })
    }

    fn fields<'f>(&self, record: &TypeRecord<'f>) -> Result<Vec<Field<'f>>, BlobError>
    where
        'a: 'f,
    {
        let mut fields = try_with_capacity(record.members.len())?;
        for member in &record.members {
            let MemberRecord { location, component, offset, xfb_buffer, xfb_stride, flags, .. } =
                *member;
            fields.try_push(Field {
                location,
                component,
                offset,
                xfb_buffer,
                xfb_stride,
                image_format: member.image_format,
                flags: FLAGS
                    .iter()
                    .fold(0, |all, (here, stored)| all | here.pack(stored.get(flags))),
                ..Field::new(self.get(member.ty)?, member.name.unwrap_or_default())
            })?;
        }
        Ok(fields)
    }
}
