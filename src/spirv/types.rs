//! SPIR-V's types as GLSL types.

use alloc::ffi::CString;
use alloc::vec::Vec;

use super::grammar::{Decoration, Dim, FPEncoding, Op, StorageClass};

use super::Error;
use super::decorations::Decorations;
use super::error::at;
use super::instructions::Instruction;
use super::module::Module;
use super::qualifiers::{access, interpolation};
use crate::abi::shader_enums::IMAGE_FORMATS;
use crate::nir::Access;
use crate::types::{BaseType, Explicit, Field, Handle, Packing, SamplerDim, Type};
use crate::util::fallible::{TryPush, try_concat};

/// What a GLSL type does not say about the SPIR-V type under all its arrays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    /// `id` is the struct's.
    Block {
        id: u32,
        is_storage: bool,
    },
    Image {
        format: u32,
    },
    AccelerationStructure,
    Pointer {
        pointee: u32,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    pub(super) ty: Type<'a>,
    pub(super) kind: Kind,
    /// The qualifiers that all the members of a struct have.
    pub(super) access: Access,
}

impl<'a> Declared<'a> {
    fn new(ty: Type<'a>, kind: Kind) -> Self {
        Self { ty, kind, access: Access::empty() }
    }

    pub(super) fn takes(op: Op) -> bool {
        (Op::TypeVoid as u32..=Op::TypePointer as u32).contains(&(op as u32))
            || matches!(op, Op::TypeForwardPointer | Op::TypeAccelerationStructureKHR)
    }
}

impl<'a, 'm> Module<'a, 'm> {
    pub(super) fn declare_type(
        &self,
        op: Op,
        id: u32,
        mut operands: Instruction<'m>,
    ) -> Result<Declared<'a>, Error> {
        let cache = self.cache;
        let unsupported = |what, value| Error::Unsupported { id, what, value };
        let mut kind = Kind::Plain;
        let ty = match op {
            Op::TypeVoid => Ok(cache.void()),
            Op::TypeBool => cache.scalar(BaseType::Bool),
            Op::TypeInt => {
                let (width, signed) = (operands.word()?, operands.word()? != 0);
                cache.scalar(BaseType::integer(width, signed).ok_or(unsupported("width", width))?)
            }
            Op::TypeFloat => {
                let width = operands.word()?;
                cache.scalar(match operands.word().ok().map(FPEncoding::from_u32) {
                    None => BaseType::float(width).ok_or(unsupported("width", width))?,
                    Some(Some(FPEncoding::BFloat16KHR)) => BaseType::BFloat16,
                    Some(Some(FPEncoding::Float8E4M3EXT)) => BaseType::FloatE4m3fn,
                    Some(Some(FPEncoding::Float8E5M2EXT)) => BaseType::FloatE5m2,
                    Some(None) => return Err(operands.malformed()),
                })
            }
            Op::TypeVector | Op::TypeMatrix => {
                let (part, count) = (self.ty(operands.word()?)?.ty, operands.word()?);
                match (op, count) {
                    (Op::TypeVector, 2..=5 | 8 | 16) if part.is_scalar() => {
                        cache.vector(part.base(), count)
                    }
                    (Op::TypeMatrix, 2..) if part.is_vector() => {
                        cache.matrix(part.base(), part.rows(), count)
                    }
                    _ => return Err(operands.malformed()),
                }
            }
            Op::TypeArray | Op::TypeRuntimeArray => return self.array(op, id, operands),
            Op::TypeStruct => return self.structure(id, operands),
            Op::TypeOpaque => cache.structure(operands.string()?, &[]),
            Op::TypeImage => return self.image(id, operands),
            Op::TypeSampler => cache.sampler(Handle {
                dim: SamplerDim::D1,
                sampled: BaseType::Void,
                arrayed: false,
                shadow: false,
            }),
            Op::TypeSampledImage => {
                let image = self.ty(operands.word()?)?.ty;
                cache.sampler(image.handle().ok_or(operands.malformed())?)
            }
            Op::TypeAccelerationStructureKHR => {
                kind = Kind::AccelerationStructure;
                cache.scalar(BaseType::Uint64)
            }
            // A pointer is its address, so a struct that points at itself is no cycle.
            Op::TypePointer | Op::TypeForwardPointer => {
                let is_address = operands.word()? == StorageClass::PhysicalStorageBuffer as u32;
                kind = Kind::Pointer { pointee: operands.word().unwrap_or_default() };
                cache.scalar(if is_address { BaseType::Uint64 } else { BaseType::Uint })
            }
            _ => return Err(unsupported("opcode", op as u32)),
        };
        Ok(Declared::new(ty.map_err(at(id))?, kind))
    }

    fn array(&self, op: Op, id: u32, mut operands: Instruction) -> Result<Declared<'a>, Error> {
        let Declared { ty, kind, .. } = self.ty(operands.word()?)?;
        let length =
            if op == Op::TypeArray { self.constants.length(operands.word()?)? } else { 0 };
        let (kind, stride) = match (kind, self.annotations.of(id).get(Decoration::ArrayStride)) {
            // Each block in an array is a buffer of its own.
            (Kind::Block { .. }, _) => (kind, None),
            (Kind::Pointer { .. }, stride) => (Kind::Plain, stride),
            other => other,
        };
        self.budget.spend(ty.name().count_bytes())?;
        Ok(Declared::new(ty.strided_array(length, stride.unwrap_or(0)).map_err(at(id))?, kind))
    }

    fn structure(&self, id: u32, operands: Instruction) -> Result<Declared<'a>, Error> {
        let members = operands.words().enumerate();
        let mut invented_names = Vec::<CString>::new();
        for (index, _) in members.clone() {
            if self.annotations.of_member(id, index).name.is_none() {
                let digits = crate::util::Text::<16>::new(index);
                invented_names.try_push(try_concat([b"field", digits.as_str().as_bytes()])?)?;
            }
        }
        let mut invented_names = invented_names.iter().map(CString::as_c_str);

        let mut fields = Vec::<Field>::new();
        let mut shared =
            Access::COHERENT | Access::VOLATILE | Access::NON_READABLE | Access::NON_WRITEABLE;
        for (index, member) in members {
            let (member, decorations) = (self.ty(member)?, self.annotations.of_member(id, index));
            let name = decorations.name.or_else(|| invented_names.next()).unwrap_or_default();
            // A struct's id can be defined again, which would copy its names again.
            self.budget.spend(name.count_bytes())?;
            fields.try_push(self.member(id, Field::new(member.ty, name), decorations)?)?;
            shared &= member.access | access(decorations);
        }

        let decorations = self.annotations.of(id);
        self.budget.spend(decorations.name.unwrap_or_default().count_bytes())?;
        let is_storage = decorations.has(Decoration::BufferBlock);
        let (kind, ty) = if is_storage || decorations.has(Decoration::Block) {
            let name = decorations.name.unwrap_or(c"block");
            (
                Kind::Block { id, is_storage },
                self.cache.interface(name, &fields, Packing::Std140, false),
            )
        } else if decorations.has(Decoration::CPacked) {
            (
                Kind::Plain,
                self.cache.packed_structure(decorations.name.unwrap_or(c"struct"), &fields),
            )
        } else {
            (Kind::Plain, self.cache.structure(decorations.name.unwrap_or(c"struct"), &fields))
        };
        Ok(Declared { ty: ty.map_err(at(id))?, kind, access: shared })
    }

    fn member<'f>(
        &self,
        id: u32,
        mut field: Field<'f>,
        decorations: &Decorations,
    ) -> Result<Field<'f>, Error> {
        let signed = |what, decoration| match decorations.get(decoration) {
            Some(value) => i32::try_from(value).or(Err(Error::Unsupported { id, what, value })),
            None => Ok(-1),
        };
        field.component = 0;
        field.location = signed("location", Decoration::Location)?;
        field.offset = signed("offset", Decoration::Offset)?;
        let (centroid, sample) =
            (decorations.has(Decoration::Centroid), decorations.has(Decoration::Sample));
        field = field.with_interpolation(interpolation(decorations).unwrap_or(0), centroid, sample);

        let (whole, matrix) = (field.ty(), field.ty().without_arrays());
        self.budget.spend_on_arrays(whole)?;
        let Some(stride) = decorations.get(Decoration::MatrixStride).filter(|_| matrix.is_matrix())
        else {
            return Ok(field);
        };
        let explicit =
            Explicit { stride, alignment: 0, row_major: decorations.has(Decoration::RowMajor) };
        let strided = matrix.with_explicit(explicit).and_then(|matrix| matrix.wrapped_like(whole));
        Ok(field.with_type(strided.map_err(at(id))?))
    }

    fn image(&self, id: u32, mut operands: Instruction) -> Result<Declared<'a>, Error> {
        let sampled = self.ty(operands.word()?)?.ty.base();
        let (dim, _depth) = (operands.read(Dim::from_u32)?, operands.word()?);
        let (arrayed, multisampled) = (operands.word()? != 0, operands.word()? != 0);
        let dim = match (dim, multisampled) {
            (Dim::Dim1D, false) => SamplerDim::D1,
            (Dim::Dim2D, false) => SamplerDim::D2,
            (Dim::Dim2D, true) => SamplerDim::Multisample,
            (Dim::Dim3D, false) => SamplerDim::D3,
            (Dim::DimCube, false) => SamplerDim::Cube,
            (Dim::DimRect, false) => SamplerDim::Rect,
            (Dim::DimBuffer, false) => SamplerDim::Buffer,
            (Dim::DimSubpassData, false) => SamplerDim::Subpass,
            (Dim::DimSubpassData, true) => SamplerDim::SubpassMultisample,
            _ => return Err(Error::Unsupported { id, what: "image dimension", value: dim as u32 }),
        };
        let kind = if operands.word()? == 1 { BaseType::Texture } else { BaseType::Image };
        let (_, format) =
            IMAGE_FORMATS.get(operands.word()? as usize).ok_or(operands.malformed())?;
        let ty = self.cache.handle(kind, Handle { dim, sampled, arrayed, shadow: false });
        Ok(Declared::new(ty.map_err(at(id))?, Kind::Image { format: *format as u32 }))
    }
}
