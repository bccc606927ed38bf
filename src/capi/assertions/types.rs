//! Conditions on making types, taking them apart and counting their slots.

use super::{Checked, every_leaf, present, require, require_of};
use crate::capi::c_types::{CmatDescription, TypePtr, TypeRef, cache};
use crate::layout::Contents;
use crate::types::{
    BaseType, BlobError, CooperativeMatrix, Explicit, TypeCache, TypeError, builtin,
};
use crate::util::NamePtr;

pub(in crate::capi) fn cache_is_held() -> Checked {
    require(TypeCache::is_held_by_c(), "nobody holds a reference to the type cache")
}

fn alignment(bytes: u32) -> Checked {
    require(TypeError::check_alignment(bytes).is_ok(), "the alignment is not a power of two")
}

pub(in crate::capi) fn numeric(base: u32, rows: u32, columns: u32, explicit: Explicit) -> Checked {
    let is_yuv_standard = BaseType::from_raw(base).is_some_and(BaseType::is_yuv_standard);
    require(!is_yuv_standard || columns != 1 || rows == 1, "a YUV standard has no vectors")?;
    if explicit.stride == 0 && explicit.alignment == 0 {
        return require(!explicit.row_major, "a row-major type needs a stride or an alignment");
    }
    require(base != BaseType::Void as u32, "void can have no layout")?;
    alignment(explicit.alignment)?;
    let is_aligned = explicit.stride.checked_rem(explicit.alignment).unwrap_or(0) == 0;
    require(is_aligned, "the stride is not a multiple of the alignment")?;
    require(columns > 1 || rows > 1, "a scalar can have no layout")?;
    require(columns > 1 || !explicit.row_major, "a vector cannot be row-major")?;
    cache_is_held()
}

pub(in crate::capi) fn dimension(dim: u32) -> Checked {
    let is_known = builtin::handles().any(|raw| raw.dimension() == dim);
    require(is_known, "no sampler, texture or image has that dimension")
}

/// Mesa looks at the dimension only once it has found a family of built-ins to choose from.
pub(in crate::capi) fn handle(kind: BaseType, dim: u32, shadow: bool, sampled: u32) -> Checked {
    let has_family = builtin::handles().any(|raw| {
        (raw.base_type, raw.sampled_type as u32, raw.handle().shadow) == (kind, sampled, shadow)
    });
    if has_family && sampled != BaseType::Void as u32 { dimension(dim) } else { Ok(()) }
}

pub(in crate::capi) fn cmat(description: Option<&CmatDescription>) -> Checked {
    let fault = description.and_then(|&bytes| CooperativeMatrix::from_bytes(bytes).err());
    let is_usable = !matches!(fault, Some(TypeError::OutOfRange { what: "matrix use", .. }));
    require(is_usable, "the matrix's use is not one of glsl_cmat_use")?;
    cache_is_held()
}

pub(in crate::capi) fn record(name: NamePtr, explicit_alignment: u32) -> Checked {
    require(name.is_some(), "the name is NULL")?;
    alignment(explicit_alignment)?;
    cache_is_held()
}

pub(in crate::capi) fn is_cmat(ty: TypePtr) -> Checked {
    let ty = present(ty)?;
    require_of(ty, ty.base() == BaseType::CooperativeMatrix, "is not a cooperative matrix")
}

pub(in crate::capi) fn is_handle(ty: TypePtr) -> Checked {
    let ty = present(ty)?;
    require_of(ty, ty.base().is_handle(), "is not a sampler, a texture or an image")
}

pub(in crate::capi) fn member(ty: TypePtr, index: u32) -> Checked {
    let ty = present(ty)?;
    require_of(ty, ty.is_record(), "is not a struct or a block")?;
    require_of(ty, index < ty.length(), "has too few members for that index")
}

pub(in crate::capi) fn members_before(ty: TypePtr, index: u32) -> Checked {
    let ty = present(ty)?.without_arrays();
    let fits = ty.base() != BaseType::Struct || index <= ty.length();
    require_of(ty, fits, "has too few members for that index")
}

/// A number or Boolean of the kinds that GLSL has.
fn is_plain_number(ty: TypeRef) -> bool {
    ty.base().has_vectors() && !ty.base().is_small_float()
}

fn has_slots(ty: TypeRef) -> bool {
    ty.base().is_numeric() || ty.base().is_handle() || ty.base() == BaseType::Subroutine
}

pub(in crate::capi) fn vec4_slots(ty: TypePtr) -> Checked {
    every_leaf(present(ty)?, &has_slots, "takes no slots")
}

pub(in crate::capi) fn dword_slots(ty: TypePtr) -> Checked {
    let is_counted = |ty: TypeRef| {
        has_slots(ty) && !ty.base().is_small_float() || ty.base() == BaseType::AtomicUint
    };
    every_leaf(present(ty)?, &is_counted, "has no size in words")
}

pub(in crate::capi) fn varyings(ty: TypePtr) -> Checked {
    every_leaf(present(ty)?, &is_plain_number, "cannot be a varying")
}

pub(in crate::capi) fn channel(ty: TypePtr) -> Checked {
    let ty = present(ty)?.without_arrays();
    require_of(ty, is_plain_number(ty), "has no channels")
}

pub(in crate::capi) fn resized(ty: TypePtr, components: u32) -> Checked {
    let ty = present(ty)?.without_arrays();
    require_of(ty, ty.is_vector_or_scalar(), "is not a scalar or a vector")?;
    let exists = cache().numeric(ty.base(), components, 1, Explicit::default()).is_ok();
    require_of(ty, exists, "has no vector of that length")
}

pub(in crate::capi) fn halved(ty: TypePtr, wide: BaseType) -> Checked {
    let ty = present(ty)?;
    require_of(ty, ty.base() == wide, "is not of the 32-bit type that this function halves")?;
    numeric(wide as u32, ty.rows(), ty.columns(), Explicit { alignment: 0, ..ty.explicit() })
}

pub(in crate::capi) fn product(a: TypePtr, b: TypePtr) -> Checked {
    let (a, b) = (present(a)?, present(b)?);
    require(a == b || a.is_matrix() || b.is_matrix(), "the types differ, and neither is a matrix")
}

pub(in crate::capi) fn encodable(ty: TypePtr) -> Checked {
    let holds_error = ty.is_some_and(|ty| ty.contains(Contents::ERROR_OR_FUNCTION));
    require(!holds_error, "a blob cannot hold the error type")
}

pub(in crate::capi) fn decoded<T>(result: &Result<T, BlobError>) -> Checked {
    use {BlobError::Type, TypeError::OutOfRange};
    let is_unknown =
        matches!(result, Err(BlobError::Unencodable | Type(OutOfRange { what: "base type", .. })));
    require(!is_unknown, "the blob has a base type that cannot be decoded")
}
