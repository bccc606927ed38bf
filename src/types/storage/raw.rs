//! The bytes of a type that C sees.

use core::ffi::{c_char, c_void};
use core::ptr::null;

use super::{MemberType, TypePtr};
use crate::abi::bitfields::{Bits, TYPE_MARKS, TYPE_TRAITS, TypeMarks};
use crate::types::{BaseType, Field, Handle, Packing, Parameter, SamplerDim};
use crate::util::padding::{c_structs, without_padding};

const DIM: Bits = Bits::named(TYPE_TRAITS, "sampler_dimensionality");
const SHADOW: Bits = Bits::named(TYPE_TRAITS, "sampler_shadow");
const ARRAYED: Bits = Bits::named(TYPE_TRAITS, "sampler_array");
const PACKING: Bits = Bits::named(TYPE_TRAITS, "interface_packing");
const ROW_MAJOR: Bits = Bits::named(TYPE_TRAITS, "interface_row_major");
const PACKED: Bits = Bits::named(TYPE_MARKS, "packed");
const BUILTIN: Bits = Bits::named(TYPE_MARKS, "has_builtin_name");

/// `struct glsl_type`.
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

// SAFETY: nothing that a type points at changes once the type can be seen.
unsafe impl Sync for RawType {}

impl RawType {
    pub(super) const fn new(base_type: BaseType, rows: u8, columns: u8) -> Self {
        Self {
            gl_type: 0,
            base_type,
            sampled_type: BaseType::Void,
            traits: 0,
            cmat_desc: [0; 4],
            marks: 0,
            vector_elements: rows,
            matrix_columns: columns,
            length: 0,
            name_id: null(),
            explicit_stride: 0,
            explicit_alignment: 0,
            fields: null(),
        }
    }

    pub(super) const fn into_builtin(self, gl_type: u32, name_offset: usize) -> Self {
        Self {
            gl_type,
            sampled_type: BaseType::Uint,
            marks: BUILTIN.pack(1) as TypeMarks,
            name_id: null::<c_char>().wrapping_add(name_offset),
            ..self
        }
    }

    pub(super) const fn with_handle(self, handle: Handle) -> Self {
        let traits = DIM.pack(handle.dim as u32)
            | SHADOW.pack(handle.shadow as u32)
            | ARRAYED.pack(handle.arrayed as u32);
        Self { sampled_type: handle.sampled, traits: traits as u16, ..self }
    }

    pub(super) const fn pack_traits(packing: Packing, row_major: bool) -> u16 {
        (PACKING.pack(packing as u32) | ROW_MAJOR.pack(row_major as u32)) as u16
    }

    pub(super) const fn pack_marks(packed: bool) -> TypeMarks {
        PACKED.pack(packed as u32) as TypeMarks
    }

    /// Meaningful for samplers, textures and images.
    pub(crate) const fn handle(&self) -> Handle {
        let traits = self.traits as u32;
        Handle {
            dim: match SamplerDim::from_raw(DIM.get(traits)) {
                Some(dim) => dim,
                None => SamplerDim::D1,
            },
            sampled: self.sampled_type,
            arrayed: ARRAYED.get(traits) != 0,
            shadow: SHADOW.get(traits) != 0,
        }
    }

    pub(crate) fn packing(&self) -> Packing {
        Packing::from_raw(PACKING.get(self.traits.into())).unwrap_or(Packing::Std140)
    }

    pub(crate) fn is_row_major(&self) -> bool {
        ROW_MAJOR.get(self.traits.into()) != 0
    }

    pub(crate) fn is_packed(&self) -> bool {
        PACKED.get(self.marks.into()) != 0
    }

    pub(super) fn is_builtin(&self) -> bool {
        BUILTIN.get(self.marks.into()) != 0
    }
}

without_padding!(BaseType, MemberType<'_>, TypePtr<'_>);

c_structs! {
    RawType {
        gl_type, base_type, sampled_type, traits, cmat_desc, marks, vector_elements, matrix_columns,
        length, name_id, explicit_stride, explicit_alignment, fields,
    }
    Field<'_> { ty, name, location, component, offset, xfb_buffer, xfb_stride, image_format, flags }
    Parameter<'_> { ty, is_in, is_out }
}
