//! SPIR-V's image types as GLSL's.

use super::grammar::{AccessQualifier, Dim};
use super::instructions::Instruction;
use crate::abi::shader_enums::IMAGE_FORMATS;
use crate::spirv::Error;
use crate::types::{BaseType, Handle, SamplerDim, Type, TypeCache};

/// A GLSL type for an image, texture or sampler.
#[derive(Clone, Copy)]
pub(crate) struct Image<'a> {
    pub(crate) ty: Type<'a>,
    /// An `enum pipe_format`.
    pub(crate) format: u32,
    /// GLSL has no such type, and `ty` is the nearest.
    pub(crate) is_stand_in: bool,
    /// It is declared as a depth image, as GLSL's shadow samplers are.
    pub(crate) is_depth: bool,
    /// What a kernel may do with it.
    pub(crate) access: Option<AccessQualifier>,
}

impl<'a> Image<'a> {
    /// Reads what follows the sampled type in an `OpTypeImage`.
    pub(crate) fn parse(
        cache: &'a TypeCache,
        id: u32,
        sampled: BaseType,
        mut operands: Instruction,
    ) -> Result<Self, Error> {
        let [dim, depth, arrayed, multisampled, sampling, format] = operands.words_exactly()?;
        let is_multisampled = multisampled != 0;
        let dim = match Dim::from_u32(dim) {
            Some(Dim::Dim2D) if is_multisampled => SamplerDim::Multisample,
            Some(Dim::DimSubpassData) if is_multisampled => SamplerDim::SubpassMultisample,
            Some(Dim::Dim1D) => SamplerDim::D1,
            Some(Dim::Dim2D) => SamplerDim::D2,
            Some(Dim::Dim3D) => SamplerDim::D3,
            Some(Dim::DimCube) => SamplerDim::Cube,
            Some(Dim::DimRect) => SamplerDim::Rect,
            Some(Dim::DimBuffer) => SamplerDim::Buffer,
            Some(Dim::DimSubpassData) => SamplerDim::Subpass,
            _ => return Err(Error::Unsupported { id, what: "image dimension", value: dim }),
        };
        let kind = if sampling == 1 { BaseType::Texture } else { BaseType::Image };
        let handle = Handle { dim, sampled, arrayed: arrayed != 0, shadow: false };
        let access = operands.word_at(0).and_then(AccessQualifier::from_u32);
        let mut image =
            Self { is_depth: depth == 1, access, ..Self::nearest(cache, id, kind, handle)? };
        match IMAGE_FORMATS.get(format as usize) {
            Some(&(_, format)) => image.format = format as u32,
            None => image.is_stand_in = true,
        }
        Ok(image)
    }

    /// The image together with a sampler.
    pub(crate) fn combined(self, id: u32, handle: Handle) -> Result<Self, Error> {
        let combined = Self::nearest(self.ty.cache(), id, BaseType::Sampler, handle)?;
        let is_stand_in = self.is_stand_in || combined.is_stand_in;
        Ok(Self { is_stand_in, is_depth: self.is_depth, ..combined })
    }

    /// Where GLSL lacks the type, tries 32-bit texels, and then no layers.
    fn nearest(
        cache: &'a TypeCache,
        id: u32,
        kind: BaseType,
        exact: Handle,
    ) -> Result<Self, Error> {
        let sampled = match exact.sampled {
            base if base.is_float() => BaseType::Float,
            base if base == base.with_sign(true) => BaseType::Int,
            _ => BaseType::Uint,
        };
        let found = cache.handle(kind, exact);
        let ty = found
            .or_else(|_| cache.handle(kind, Handle { sampled, ..exact }))
            .or_else(|_| cache.handle(kind, Handle { sampled, arrayed: false, ..exact }));
        Ok(Self {
            ty: ty.map_err(Error::of_type(id))?,
            format: 0,
            is_stand_in: found.is_err(),
            is_depth: false,
            access: None,
        })
    }
}
