//! The bytes of a type that C sees.

use core::ffi::c_char;
#[cfg(not(in_mesa))]
use core::ffi::c_void;
use core::ptr::null;

#[cfg(not(in_mesa))]
use super::{MemberType, TypePtr};
#[cfg(not(in_mesa))]
use crate::abi::bitfields::{TYPE_TRAITS, TypeMarks};
#[cfg(in_mesa)]
pub(crate) use crate::abi::tree::RawType;
use crate::abi::type_bits::{
    HAS_BUILTIN_NAME, INTERFACE_PACKING, INTERFACE_ROW_MAJOR, PACKED, SAMPLER_ARRAY,
    SAMPLER_DIMENSIONALITY, SAMPLER_SHADOW,
};
#[cfg(not(in_mesa))]
use crate::types::Parameter;
use crate::types::{BaseType, Field, Handle, Packing, SamplerDim};
#[cfg(not(in_mesa))]
use crate::util::padding::c_structs;
use crate::util::padding::without_padding;

/// `struct glsl_type`.
#[cfg(not(in_mesa))]
#[repr(C)]
pub(crate) struct RawType {
    pub(crate) gl_type: u32,
    pub(crate) base_type: BaseType,
    pub(crate) sampled_type: BaseType,
    pub(crate) traits: u16,
    pub(crate) cmat_desc: [u8; 4],
    pub(crate) marks: TypeMarks,
    pub(crate) vector_elements: u8,
    pub(crate) matrix_columns: u8,
    pub(crate) length: u32,
    /// A built-in has an offset into the table of names here, so that it needs no relocation.
    pub(crate) name_id: *const c_char,
    pub(crate) explicit_stride: u32,
    pub(crate) explicit_alignment: u32,
    pub(crate) fields: *const c_void,
}

#[cfg(not(in_mesa))]
impl RawType {
    /// Its bitfields, where `type_bits` has them.
    pub(crate) const fn flags(&self) -> u32 {
        self.traits as u32 | (self.marks as u32) << TYPE_TRAITS.unit
    }

    pub(super) const fn with_flags(self, flags: u32) -> Self {
        Self { traits: flags as u16, marks: (flags >> TYPE_TRAITS.unit) as TypeMarks, ..self }
    }
}

// SAFETY: nothing that a type points at changes once the type can be seen.
unsafe impl Sync for RawType {}

impl RawType {
    pub(super) const fn new(base_type: BaseType, rows: u8, columns: u8) -> Self {
        // SAFETY: every field takes zeros, or this constant would not compile.
        const ZEROED: RawType = unsafe { core::mem::zeroed() };
        let sampled_type = BaseType::Void;
        Self { base_type, sampled_type, vector_elements: rows, matrix_columns: columns, ..ZEROED }
    }

    pub(super) const fn into_builtin(self, gl_type: u32, name_offset: usize) -> Self {
        let name_id = null::<c_char>().wrapping_add(name_offset);
        Self { gl_type, sampled_type: BaseType::Uint, name_id, ..self }
            .with_flags(HAS_BUILTIN_NAME.pack(1))
    }

    pub(super) const fn with_handle(self, handle: Handle) -> Self {
        let flags = self.flags()
            | SAMPLER_DIMENSIONALITY.pack(handle.dim as u32)
            | SAMPLER_SHADOW.pack(handle.shadow as u32)
            | SAMPLER_ARRAY.pack(handle.arrayed as u32);
        Self { sampled_type: handle.sampled, ..self }.with_flags(flags)
    }

    /// The bitfield that is the number of a sampler, texture or image's dimension.
    pub(crate) const fn dimension(&self) -> u32 {
        SAMPLER_DIMENSIONALITY.get(self.flags())
    }

    /// Meaningful for samplers, textures and images.
    pub(crate) const fn handle(&self) -> Handle {
        Handle {
            dim: match SamplerDim::from_raw(self.dimension()) {
                Some(dim) => dim,
                None => SamplerDim::D1,
            },
            sampled: self.sampled_type,
            arrayed: SAMPLER_ARRAY.get(self.flags()) != 0,
            shadow: SAMPLER_SHADOW.get(self.flags()) != 0,
        }
    }

    pub(crate) fn packing(&self) -> Packing {
        Packing::from_raw(INTERFACE_PACKING.get(self.flags())).unwrap_or(Packing::Std140)
    }

    pub(crate) fn is_row_major(&self) -> bool {
        INTERFACE_ROW_MAJOR.get(self.flags()) != 0
    }

    pub(crate) fn is_packed(&self) -> bool {
        PACKED.get(self.flags()) != 0
    }

    pub(crate) fn is_builtin(&self) -> bool {
        HAS_BUILTIN_NAME.get(self.flags()) != 0
    }
}

/// What a new member starts from. Its type is NULL, so it must be given one.
// SAFETY: every field takes zeros, or this constant would not compile.
pub(crate) const ZEROED_FIELD: Field<'static> = unsafe { core::mem::zeroed() };

// The tree's structs have a field for each gap.
#[cfg(in_mesa)]
without_padding!(RawType, Field<'_>);
#[cfg(not(in_mesa))]
without_padding!(BaseType, MemberType<'_>, TypePtr<'_>);

#[cfg(not(in_mesa))]
c_structs! {
    RawType {
        gl_type, base_type, sampled_type, traits, cmat_desc, marks, vector_elements, matrix_columns,
        length, name_id, explicit_stride, explicit_alignment, fields,
    }
    Field<'_> { ty, name, location, component, offset, xfb_buffer, xfb_stride, image_format, flags }
    Parameter<'_> { ty, is_in, is_out }
}
