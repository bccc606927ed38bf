//! Finding and making types.

use core::ffi::CStr;

use super::storage::{
    ArrayKey, CooperativeMatrixKey, ExplicitKey, FunctionKey, RecordKey, SubroutineKey,
};
use super::{
    BaseType, Field, MatrixUse, Packing, Parameter, SamplerDim, Scope, Type, TypeCache, TypeError,
    builtin,
};
use crate::abi::bitfields::{Bits, CMAT_HEAD};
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

/// A matrix that the invocations in a scope hold together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CooperativeMatrix {
    /// The base type of its components.
    pub element: BaseType,
    /// The scope of the invocations that share the matrix.
    pub scope: Scope,
    /// The number of rows.
    pub rows: u8,
    /// The number of columns.
    pub columns: u8,
    /// Whether it is operand A, operand B or the accumulator.
    pub usage: MatrixUse,
}

impl CooperativeMatrix {
    const ELEMENT: Bits = Bits::named(CMAT_HEAD, "element_type");
    const SCOPE: Bits = Bits::named(CMAT_HEAD, "scope");

    /// As `struct glsl_cmat_description`.
    pub(crate) fn to_bytes(self) -> [u8; 4] {
        let head = Self::ELEMENT.pack(self.element as u32) | Self::SCOPE.pack(self.scope as u32);
        [head as u8, self.rows, self.columns, self.usage as u8]
    }

    pub(crate) fn from_bytes([head, rows, columns, usage]: [u8; 4]) -> Result<Self, TypeError> {
        Ok(Self {
            element: BaseType::decode(Self::ELEMENT.get(head.into()))?,
            scope: TypeError::decode(Scope::from_raw, "scope", Self::SCOPE.get(head.into()))?,
            rows,
            columns,
            usage: TypeError::decode(MatrixUse::from_raw, "matrix use", usage.into())?,
        })
    }
}

impl BaseType {
    pub(crate) fn decode(raw: u32) -> Result<Self, TypeError> {
        let in_build = |base: &Self| cfg!(not(in_mesa)) || base.is_in_host();
        TypeError::decode(|raw| Self::from_raw(raw).filter(in_build), "base type", raw)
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
    pub fn explicit_matrix(
        &self,
        base: BaseType,
        rows: u32,
        columns: u32,
        explicit: Explicit,
    ) -> Interned<'_> {
        self.matrix(base, rows, columns)?.with_explicit(explicit)
    }

    /// A scalar, vector or matrix with Mesa's conventions: 6 rows mean 8, 7 mean 16, and any shape of `void` is `void`.
    #[inline]
    pub(crate) fn numeric(
        &self,
        base: BaseType,
        rows: u32,
        columns: u32,
        explicit: Explicit,
    ) -> Interned<'_> {
        let bare = self.bare_numeric(base, rows, columns)?;
        match explicit.stride == 0 && explicit.alignment == 0 || base == BaseType::Void {
            true => Ok(bare),
            false => self.explicit_numeric(bare, explicit),
        }
    }

    /// Out of line, so that asking for a built-in does not pay for a search of the cache.
    #[inline(never)]
    fn explicit_numeric<'a>(&'a self, bare: Type<'a>, explicit: Explicit) -> Interned<'a> {
        ExplicitKey { bare, explicit }.intern(self)
    }

    /// The same with no layout. That is a built-in, so this never allocates.
    pub(crate) fn bare_numeric(&self, base: BaseType, rows: u32, columns: u32) -> Interned<'_> {
        match builtin::numeric(base as u32, rows, columns) {
            Some(raw) => Ok(self.builtin(raw)),
            None if base == BaseType::Void => Ok(self.void()),
            None => Err(TypeError::NoSuchShape { base, rows, columns }),
        }
    }

    /// A combined sampler, or a bare one if nothing is sampled.
    pub fn sampler(&self, handle: Handle) -> Interned<'_> {
        self.handle(BaseType::Sampler, handle)
    }

    /// A texture without a sampler.
    pub fn texture(&self, handle: Handle) -> Interned<'_> {
        self.handle(BaseType::Texture, handle)
    }

    /// A storage image or an input attachment.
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

    /// A cooperative matrix.
    pub fn cooperative_matrix(&self, description: CooperativeMatrix) -> Interned<'_> {
        let element = self.scalar(description.element)?;
        CooperativeMatrixKey { description, element }.intern(self)
    }

    /// A struct. Its name and members are copied.
    pub fn structure(&self, name: &CStr, fields: &[Field]) -> Interned<'_> {
        self.aligned_structure(Name::new(name), fields, false, 0)
    }

    /// A struct that OpenCL lays out with no padding.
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

    /// An interface block. Its name and members are copied.
    pub fn interface(
        &self,
        name: &CStr,
        fields: &[Field],
        packing: Packing,
        row_major: bool,
    ) -> Interned<'_> {
        self.record(RecordKey::interface(Name::new(name), fields, packing, row_major))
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

    /// A function type.
    pub fn function<'a>(&'a self, result: Type<'a>, parameters: &[Parameter<'a>]) -> Interned<'a> {
        FunctionKey { result: Parameter::new(result, false, true), parameters }.intern(self)
    }
}

impl<'a> Type<'a> {
    /// An array of this type. A length of 0 makes a runtime array.
    pub fn array(self, length: u32) -> Interned<'a> {
        self.strided_array(length, 0)
    }

    /// An array whose elements are `stride` bytes apart.
    #[inline]
    pub fn strided_array(self, length: u32, stride: u32) -> Interned<'a> {
        ArrayKey { element: self, length, stride }.intern(self.cache())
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
