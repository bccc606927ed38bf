//! Members of structs and blocks.

use core::ffi::CStr;

use super::storage::{MemberType, ZEROED_FIELD};
use super::{MatrixLayout, Type};
use crate::abi::field_bits::*;
#[cfg(in_mesa)]
pub use crate::abi::tree::Field;
#[cfg(not(in_mesa))]
use crate::abi::{shader_enums::Interpolation, type_enums::Precision};
use crate::util::{Name, NamePtr};

/// The flags that tell two members apart. Mesa ignores the others.
pub(super) const IDENTIFYING_FLAGS: u32 = INTERPOLATION.mask()
    | CENTROID.mask()
    | SAMPLE.mask()
    | MATRIX_LAYOUT.mask()
    | PATCH.mask()
    | PRECISION.mask()
    | MEMORY_READ_ONLY.mask()
    | MEMORY_WRITE_ONLY.mask()
    | MEMORY_COHERENT.mask()
    | MEMORY_VOLATILE.mask()
    | MEMORY_RESTRICT.mask()
    | EXPLICIT_XFB_BUFFER.mask()
    | PER_PRIMITIVE.mask();

/// A member of a struct or block: `struct glsl_struct_field`.
#[cfg(not(in_mesa))]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Field<'a> {
    /// Only C can leave this or the name NULL, and an interned member has both.
    pub(crate) ty: MemberType<'a>,
    pub(crate) name: NamePtr<'a>,
    /// The explicit location, or -1.
    pub location: i32,
    /// The first component in `location`, or -1.
    pub component: i32,
    /// The byte offset in a block or in a capture buffer, or -1.
    pub offset: i32,
    /// The buffer that captures the member.
    pub xfb_buffer: i32,
    /// The stride of `xfb_buffer`, in bytes.
    pub xfb_stride: i32,
    /// An image's `enum pipe_format`.
    pub image_format: u32,
    pub(crate) flags: u32,
}

impl<'a> Field<'a> {
    /// A member with no qualifiers.
    pub const fn new(ty: Type<'a>, name: &'a CStr) -> Self {
        Self { location: -1, component: -1, offset: -1, ..Self::zeroed(ty, Some(Name::new(name))) }
    }

    pub(crate) const fn zeroed(ty: Type<'a>, name: NamePtr<'a>) -> Self {
        Self { ty: MemberType::new(ty), name, ..ZEROED_FIELD }
    }

    /// The type.
    pub fn ty(&self) -> Type<'a> {
        self.ty.or_error()
    }

    /// The name.
    pub fn name(&self) -> &'a CStr {
        self.thin_name().to_c_str()
    }

    pub(crate) fn thin_name(&self) -> Name<'a> {
        self.name.unwrap_or(Name::EMPTY)
    }

    /// The byte offset in a block or in a capture buffer, if the member has one.
    pub fn offset(&self) -> Option<u32> {
        self.offset.try_into().ok()
    }

    /// How the matrices in the member are stored.
    pub fn matrix_layout(&self) -> MatrixLayout {
        MatrixLayout::from_raw(self.raw_matrix_layout()).unwrap_or(MatrixLayout::Inherited)
    }

    pub(super) fn raw_matrix_layout(&self) -> u32 {
        MATRIX_LAYOUT.get(self.flags)
    }

    /// A copy of this member with another type.
    #[must_use]
    pub const fn with_type(self, ty: Type<'a>) -> Self {
        Self { ty: MemberType::new(ty), ..self }
    }

    /// A copy of this member at a byte offset.
    #[cfg(not(in_mesa))]
    #[must_use]
    pub const fn with_offset(self, offset: i32) -> Self {
        Self { offset, ..self }
    }

    /// Packs the qualifiers into words, to compare or hash. `flags` masks the flags that matter.
    pub(super) fn qualifiers(&self, flags: u32) -> [u64; 4] {
        let pair = |low: i32, high: i32| u64::from(low as u32) | u64::from(high as u32) << 32;
        [
            pair(self.location, self.component),
            pair(self.offset, self.xfb_buffer),
            pair(self.xfb_stride, self.image_format as i32),
            u64::from(self.flags & flags),
        ]
    }

    /// Word by word: `==` on the arrays would go through memory, and stall.
    pub(super) fn is_qualified_like(&self, other: &Self, flags: u32) -> bool {
        let words = self.qualifiers(flags).into_iter().zip(other.qualifiers(flags));
        words.fold(0, |differences, (ours, theirs)| differences | ours ^ theirs) == 0
    }
}

/// The qualifiers that Mesa's C reads and sets for itself.
#[cfg(not(in_mesa))]
impl Field<'_> {
    /// The `location` qualifier, if the member has one.
    pub fn location(&self) -> Option<u32> {
        self.location.try_into().ok()
    }

    /// The `component` qualifier, if the member has one.
    pub fn component(&self) -> Option<u32> {
        self.component.try_into().ok()
    }

    /// The `xfb_buffer` qualifier, if the member has one of its own.
    pub fn xfb_buffer(&self) -> Option<u32> {
        self.xfb_buffer.try_into().ok().filter(|_| EXPLICIT_XFB_BUFFER.get(self.flags) != 0)
    }

    /// The interpolation qualifier, or `None` if C stored a number that names none.
    pub fn interpolation(&self) -> Option<Interpolation> {
        Interpolation::from_raw(INTERPOLATION.get(self.flags))
    }

    /// Whether the member has the `centroid` qualifier.
    pub fn is_centroid(&self) -> bool {
        CENTROID.get(self.flags) != 0
    }

    /// Whether the member has the `sample` qualifier.
    pub fn is_sample(&self) -> bool {
        SAMPLE.get(self.flags) != 0
    }

    /// Whether the member has the `patch` qualifier.
    pub fn is_patch(&self) -> bool {
        PATCH.get(self.flags) != 0
    }

    /// A copy of this member with a `row_major` or `column_major` qualifier.
    #[must_use]
    pub const fn with_matrix_layout(self, layout: MatrixLayout) -> Self {
        Self { flags: MATRIX_LAYOUT.replace(self.flags, layout as u32), ..self }
    }

    /// The precision qualifier.
    pub fn precision(&self) -> Precision {
        Precision::from_raw(PRECISION.get(self.flags)).unwrap_or(Precision::None)
    }

    /// A copy of this member with a precision qualifier.
    #[must_use]
    pub const fn with_precision(self, precision: Precision) -> Self {
        Self { flags: PRECISION.replace(self.flags, precision as u32), ..self }
    }

    /// `mode` is an `enum glsl_interp_mode`.
    pub(crate) const fn with_interpolation(self, mode: u32, centroid: bool, sample: bool) -> Self {
        let flags = INTERPOLATION.replace(self.flags, mode);
        Self {
            flags: SAMPLE.replace(CENTROID.replace(flags, centroid as u32), sample as u32),
            ..self
        }
    }
}
