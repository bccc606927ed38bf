//! Finding and making types.

use core::ffi::CStr;

use super::storage::{ArrayKey, ExplicitKey, RecordKey, SubroutineKey};
use super::{BaseType, Field, Packing, SamplerDim, Type, TypeCache, TypeError, builtin};
use crate::util::Name;

/// The explicit memory layout of a vector or matrix. The default is no layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Explicit {
    /// The bytes between a matrix's vectors, or a vector's components.
    pub stride: u32,
    /// A power of two, or 0.
    pub alignment: u32,
    /// The stride is between rows.
    pub row_major: bool,
}

impl Explicit {
    pub(crate) fn is_none(self) -> bool {
        self.stride | self.alignment == 0
    }
}

/// Describes a sampler, texture or image. These opaque types are called handles here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle {
    /// The dimensionality, such as 2D or cube.
    pub dim: SamplerDim,
    /// The base type of its texels.
    pub sampled: BaseType,
    /// Whether there are layers.
    pub arrayed: bool,
    /// Whether depths are compared. Only samplers can.
    pub shadow: bool,
}

impl BaseType {
    pub(crate) fn decode(raw: u32) -> Result<Self, TypeError> {
        TypeError::decode(Self::from_raw, "base type", raw)
    }
}

impl SamplerDim {
    pub(crate) fn decode(raw: u32) -> Result<Self, TypeError> {
        TypeError::decode(Self::from_raw, "sampler dimension", raw)
    }
}

impl Packing {
    pub(crate) fn decode(raw: u32) -> Result<Self, TypeError> {
        TypeError::decode(Self::from_raw, "interface packing", raw)
    }
}

type Interned<'a> = Result<Type<'a>, TypeError>;

impl TypeCache {
    /// `void`.
    pub fn void(&self) -> Type<'_> {
        self.builtin(&builtin::glsl_type_builtin_void)
    }

    /// `atomic_uint`.
    pub fn atomic_uint(&self) -> Type<'_> {
        self.builtin(&builtin::glsl_type_builtin_atomic_uint)
    }

    /// A number or `bool`.
    pub fn scalar(&self, base: BaseType) -> Interned<'_> {
        self.vector(base, 1)
    }

    /// A vector of 2 to 5, 8 or 16 components, or a scalar for 1.
    pub fn vector(&self, base: BaseType, components: u32) -> Interned<'_> {
        self.matrix(base, components, 1)
    }

    /// A floating-point matrix of 2 to 4 rows and columns, or a vector for one column. GLSL names
    /// the columns first: 2 rows and 3 columns make a `mat3x2`.
    pub fn matrix(&self, base: BaseType, rows: u32, columns: u32) -> Interned<'_> {
        let found = builtin::numeric(base as u32, rows, columns).map(|raw| self.builtin(raw));
        found.filter(|ty| ty.rows() == rows).ok_or(TypeError::NoSuchShape { base, rows, columns })
    }

    /// A vector or matrix with its own stride or alignment.
    #[cfg(not(in_mesa))]
    pub fn explicit_matrix(
        &self,
        base: BaseType,
        rows: u32,
        columns: u32,
        explicit: Explicit,
    ) -> Interned<'_> {
        self.matrix(base, rows, columns)?.with_explicit(explicit)
    }

    /// A scalar, vector or matrix with Mesa's conventions: 6 rows mean 8, 7 mean 16, and any shape
    /// of `void` is `void`.
    #[inline(always)] // Mesa finds a plain vector in a few instructions.
    pub(crate) fn numeric(
        &self,
        base: BaseType,
        rows: u32,
        columns: u32,
        explicit: Explicit,
    ) -> Interned<'_> {
        match self.plain_vector(base as u32, rows, columns, explicit) {
            Some(vector) => Ok(vector),
            None => {
                let Explicit { stride, alignment, row_major } = explicit;
                self.any_numeric(base, rows, columns, (stride, alignment), row_major)
            }
        }
    }

    /// What [`Self::numeric`] gives, if that is a scalar or a short vector with no layout.
    #[inline(always)]
    pub(crate) fn plain_vector(
        &self,
        base: u32,
        rows: u32,
        columns: u32,
        explicit: Explicit,
    ) -> Option<Type<'_>> {
        if columns.wrapping_sub(1) | explicit.stride | explicit.alignment != 0 {
            return None;
        }
        builtin::short_vector(base, rows).map(|raw| self.builtin(raw))
    }

    /// An `Explicit` would be passed in memory, where reading it back takes longer than the lookup.
    #[inline(never)]
    fn any_numeric(
        &self,
        base: BaseType,
        rows: u32,
        columns: u32,
        (stride, alignment): (u32, u32),
        row_major: bool,
    ) -> Interned<'_> {
        let explicit = Explicit { stride, alignment, row_major };
        match self.builtin_numeric(base as u32, rows, columns) {
            Some(bare) if explicit.is_none() => Ok(bare),
            Some(bare) => ExplicitKey { bare, explicit }.intern(self),
            None if base == BaseType::Void => Ok(self.void()),
            None => Err(TypeError::NoSuchShape { base, rows, columns }),
        }
    }

    /// What [`Self::numeric`] gives with no layout, if that is a built-in. `base` is C's number.
    #[inline(always)]
    pub(crate) fn builtin_numeric(&self, base: u32, rows: u32, columns: u32) -> Option<Type<'_>> {
        builtin::numeric(base, rows, columns).map(|raw| self.builtin(raw))
    }

    /// A combined sampler, or a bare one if nothing is sampled.
    #[cfg(not(in_mesa))]
    pub fn sampler(&self, handle: Handle) -> Interned<'_> {
        self.handle(BaseType::Sampler, handle)
    }

    /// A texture without a sampler.
    #[cfg(not(in_mesa))]
    pub fn texture(&self, handle: Handle) -> Interned<'_> {
        self.handle(BaseType::Texture, handle)
    }

    /// A storage image or an input attachment.
    #[cfg(not(in_mesa))]
    pub fn image(&self, handle: Handle) -> Interned<'_> {
        self.handle(BaseType::Image, handle)
    }

    /// Finds a built-in handle. As in Mesa, flags that cannot apply to it are ignored.
    pub(crate) fn handle(&self, kind: BaseType, asked: Handle) -> Interned<'_> {
        let mut handle = asked;
        if kind != BaseType::Sampler {
            handle.shadow = false;
            handle.arrayed &= match asked.dim {
                SamplerDim::Subpass | SamplerDim::SubpassMultisample => false,
                SamplerDim::D3 => asked.sampled != BaseType::Float,
                _ => true,
            };
        } else if asked.sampled == BaseType::Void {
            (handle.dim, handle.arrayed) = (SamplerDim::D1, false);
        }
        let raw = builtin::handle(kind, handle);
        raw.map(|raw| self.builtin(raw)).ok_or(TypeError::NoSuchHandle { kind, handle: asked })
    }

    /// A struct. Its name and members are copied.
    #[cfg(not(in_mesa))]
    pub fn structure(&self, name: &CStr, fields: &[Field]) -> Interned<'_> {
        self.aligned_structure(Name::new(name), fields, false, 0)
    }

    /// A struct that OpenCL lays out with no padding.
    #[cfg(not(in_mesa))]
    pub fn packed_structure(&self, name: &CStr, fields: &[Field]) -> Interned<'_> {
        self.aligned_structure(Name::new(name), fields, true, 0)
    }

    pub(crate) fn aligned_structure(
        &self,
        name: Name,
        fields: &[Field],
        packed: bool,
        alignment: u32,
    ) -> Interned<'_> {
        self.record(RecordKey::structure(name, fields, packed, alignment))
    }

    /// The same, for C's constructor alone. A copy in every caller would make a driver larger.
    #[inline(always)]
    pub(crate) fn inlined_structure(
        &self,
        name: Name,
        fields: &[Field],
        packed: bool,
        alignment: u32,
    ) -> Interned<'_> {
        RecordKey::structure(name, fields, packed, alignment).intern(self)
    }

    /// An interface block. Its name and members are copied.
    #[cfg(not(in_mesa))]
    pub fn interface(
        &self,
        name: &CStr,
        fields: &[Field],
        packing: Packing,
        row_major: bool,
    ) -> Interned<'_> {
        self.block(Name::new(name), fields, packing, row_major)
    }

    pub(crate) fn block(
        &self,
        name: Name,
        fields: &[Field],
        packing: Packing,
        row_major: bool,
    ) -> Interned<'_> {
        self.record(RecordKey::interface(name, fields, packing, row_major))
    }

    /// Kept out of line, so that all callers share one copy of the lookup.
    #[inline(never)]
    fn record(&self, key: RecordKey) -> Interned<'_> {
        key.intern(self)
    }

    /// A subroutine type.
    pub fn subroutine(&self, name: &CStr) -> Interned<'_> {
        SubroutineKey(Name::new(name)).intern(self)
    }
}

impl<'a> Type<'a> {
    /// An array of this type. A length of 0 makes a runtime array.
    #[cfg(not(in_mesa))]
    pub fn array(self, length: u32) -> Interned<'a> {
        self.strided_array(length, 0)
    }

    /// An array whose elements are `stride` bytes apart.
    #[inline(never)]
    pub fn strided_array(self, length: u32, stride: u32) -> Interned<'a> {
        self.inlined_array(length, stride)
    }

    /// The same, for C's constructor alone. A copy in every caller would make a driver larger.
    #[inline(always)]
    pub(crate) fn inlined_array(self, length: u32, stride: u32) -> Interned<'a> {
        ArrayKey { element: self, length, stride }.intern(self.cache())
    }

    /// A plain struct with the name of this struct or block, and other members.
    pub(crate) fn bare_structure(self, fields: &[Field]) -> Interned<'a> {
        self.cache()
            .record(RecordKey::structure(self.thin_name(), fields, false, 0).derived_from(self))
    }

    /// This struct or block with other members. A block has no use for `packed` or `alignment`.
    pub(crate) fn with_fields(
        self,
        fields: &[Field],
        packed: bool,
        alignment: u32,
    ) -> Interned<'a> {
        let name = self.thin_name();
        let key = match self.base() {
            BaseType::Interface => {
                RecordKey::interface(name, fields, self.packing(), self.is_row_major())
            }
            _ => RecordKey::structure(name, fields, packed, alignment),
        };
        self.cache().record(key.derived_from(self))
    }
}
