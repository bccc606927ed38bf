//! What a type is, and what it is made of.

use super::{BaseType, Explicit, Field, Handle, Packing, SamplerDim, Type, TypeError};
use crate::abi::type_bits::SAMPLER_DIMENSIONALITY;
use crate::util::Name;

impl<'a> Type<'a> {
    /// The base type: `Float` for a `vec3`, `Array` for any array, and so on.
    pub fn base(self) -> BaseType {
        self.raw().base_type
    }

    /// The components in a vector, or in one column of a matrix. Arrays and records have 0.
    pub fn rows(self) -> u32 {
        self.raw().vector_elements.into()
    }

    /// The columns of a matrix. Scalars and vectors have 1.
    pub fn columns(self) -> u32 {
        self.raw().matrix_columns.into()
    }

    /// How many elements, members, parameters, columns or vector components the type has.
    pub fn length(self) -> u32 {
        if self.is_matrix() {
            self.columns()
        } else if self.rows() > 1 {
            self.rows()
        } else {
            self.raw().length
        }
    }

    /// Whether the type is a scalar. As in Mesa, handles and cooperative matrices count as scalars.
    pub fn is_scalar(self) -> bool {
        self.rows() == 1 && self.base().is_value()
    }

    /// Whether the type is a vector of two or more components.
    pub fn is_vector(self) -> bool {
        self.rows() > 1 && !self.is_matrix()
    }

    /// Whether the type is a scalar or a vector.
    pub fn is_vector_or_scalar(self) -> bool {
        self.base().is_value() & !self.is_matrix()
    }

    /// Whether the type is a matrix, but not a cooperative one.
    pub fn is_matrix(self) -> bool {
        self.columns() > 1
    }

    /// Whether the type is an array.
    pub fn is_array(self) -> bool {
        self.base() == BaseType::Array
    }

    /// Whether the type is an array with no length.
    pub fn is_runtime_array(self) -> bool {
        self.is_array() && self.raw().length == 0
    }

    /// Whether the type is a struct or a block.
    pub fn is_record(self) -> bool {
        matches!(self.base(), BaseType::Struct | BaseType::Interface)
    }

    pub(crate) fn is_aggregate(self) -> bool {
        self.is_record() || self.is_array()
    }

    /// Whether the type is a struct that OpenCL lays out with no padding.
    pub fn is_packed(self) -> bool {
        self.raw().is_packed()
    }

    /// Whether the type is a row-major matrix with a stride, or a block whose default is row-major.
    pub fn is_row_major(self) -> bool {
        self.raw().is_row_major()
    }

    /// A block's layout qualifier.
    pub fn packing(self) -> Packing {
        self.raw().packing()
    }

    /// The bytes between an array's elements or a matrix's vectors, or 0 if it does not say.
    pub fn explicit_stride(self) -> u32 {
        self.raw().explicit_stride
    }

    /// The declared alignment, or 0.
    pub fn explicit_alignment(self) -> u32 {
        self.raw().explicit_alignment
    }

    pub(crate) fn explicit(self) -> Explicit {
        let (stride, alignment) = (self.explicit_stride(), self.explicit_alignment());
        Explicit { stride, alignment, row_major: self.is_row_major() }
    }

    /// The description of a sampler, texture or image.
    pub fn handle(self) -> Option<Handle> {
        self.base().is_handle().then(|| self.raw().handle())
    }

    /// How many coordinates address a texel of a sampler, texture or image.
    pub fn coordinates(self) -> Option<u32> {
        // Mesa asks this for each of its built-in functions, so it is one lookup.
        const BY_DIMENSION: [u8; SAMPLER_DIMENSIONALITY.max() as usize + 1] = {
            let (mut table, mut raw) = ([1; SAMPLER_DIMENSIONALITY.max() as usize + 1], 0);
            while raw < SamplerDim::END {
                if let Some(dim) = SamplerDim::from_raw(raw as u32) {
                    table[raw] = dim.coordinates() as u8;
                }
                raw += 1;
            }
            table
        };
        let (arrayed, dim) = (self.handle()?.arrayed, self.raw().dimension());
        let coordinates = u32::from(BY_DIMENSION[dim as usize]);
        // A cube image counts faces and layers along one axis.
        match arrayed && (dim != SamplerDim::Cube as u32 || self.base() != BaseType::Image) {
            true => Some(coordinates + 1),
            false => Some(coordinates),
        }
    }

    /// The member at `index`.
    pub fn field(self, index: u32) -> Result<&'a Field<'a>, TypeError> {
        let count = self.fields().len() as u32;
        self.fields().get(index as usize).ok_or(TypeError::NoSuchMember { index, count })
    }

    /// The index of the first member with that name.
    #[cfg(not(in_mesa))]
    pub fn field_index(self, name: &core::ffi::CStr) -> Option<usize> {
        self.find_field(Name::new(name)).map(|(index, _)| index)
    }

    #[inline(always)] // Each C function needs only half of the result.
    pub(crate) fn find_field(self, name: Name) -> Option<(usize, &'a Field<'a>)> {
        // Most members differ in their first byte, which spares them a call to `strcmp`.
        let has_name = |other: Name| other.initial() == name.initial() && other == name;
        let found = self.named_fields().enumerate().find(|(_, (other, _))| has_name(*other));
        found.map(|(index, (_, field))| (index, field))
    }

    pub(crate) fn unsuitable(self, wanted: &'static str) -> TypeError {
        TypeError::Unsuitable { found: self.base(), wanted }
    }
}
