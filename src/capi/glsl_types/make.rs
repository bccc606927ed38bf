//! The type cache's reference count, and the constructors.

use crate::capi::c_types::{
    CmatDescription, RawBaseType, RawPacking, RawSamplerDim, TypePtr, TypeRef, cache, list,
};
use crate::capi::refusal::{ERROR_TYPE, report_about, required, type_or_error};
use crate::types::{
    BaseType, CooperativeMatrix, Explicit, Field, Handle, Packing, SamplerDim, TypeCache, TypeError,
};
use crate::util::{Name, NamePtr};

/// Takes a reference to the type cache, which owns all types. Hold one for as long as you use a
/// type.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_singleton_init_or_ref() {
    TypeCache::acquire_for_c();
}

/// Drops a reference to the type cache. The last one frees every type that is not built in.
///
/// # Safety
/// If this is C's last reference, no thread uses a type that is not built in again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_type_singleton_decref() {
    // SAFETY: the caller uses no type after it drops its last reference.
    unsafe { TypeCache::release_for_c() }
}

/// A scalar, vector or matrix, with a stride and an alignment unless both are 0. Returns the error
/// type if there is no such shape.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_simple_explicit_type(
    base_type: u32,
    rows: u32,
    columns: u32,
    explicit_stride: u32,
    row_major: bool,
    explicit_alignment: u32,
) -> TypeRef {
    let explicit = Explicit { stride: explicit_stride, alignment: explicit_alignment, row_major };
    type_or_error(|| cache().numeric(BaseType::decode(base_type)?, rows, columns, explicit))
}

pub(super) fn simple_type(base_type: u32, rows: u32, columns: u32) -> TypeRef {
    type_or_error(|| cache().bare_numeric(BaseType::decode(base_type)?, rows, columns))
}

fn handle(kind: BaseType, dim: u32, shadow: bool, arrayed: bool, sampled: u32) -> TypeRef {
    type_or_error(|| {
        let (dim, sampled) = (SamplerDim::decode(dim)?, BaseType::decode(sampled)?);
        cache().handle(kind, Handle { dim, sampled, arrayed, shadow })
    })
}

/// A combined sampler, or a bare one for GLSL_TYPE_VOID. Returns the error type if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_sampler_type(
    dim: RawSamplerDim,
    shadow: bool,
    array: bool,
    sampled: RawBaseType,
) -> TypeRef {
    handle(BaseType::Sampler, dim, shadow, array, sampled)
}

/// A texture without a sampler. Returns the error type if there is no such texture.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_texture_type(
    dim: RawSamplerDim,
    array: bool,
    sampled: RawBaseType,
) -> TypeRef {
    handle(BaseType::Texture, dim, false, array, sampled)
}

/// A storage image or an input attachment. Returns the error type if there is no such image.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_image_type(
    dim: RawSamplerDim,
    array: bool,
    sampled: RawBaseType,
) -> TypeRef {
    handle(BaseType::Image, dim, false, array, sampled)
}

/// An array, owned by the type cache. A length of 0 makes an unsized one, and a stride of 0 means
/// none. Returns the error type on failure.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_array_type(element: TypePtr, length: u32, explicit_stride: u32) -> TypeRef {
    type_or_error(|| {
        required(element, "an array's element type")?.strided_array(length, explicit_stride)
    })
}

/// A cooperative matrix, owned by the type cache. Returns the error type on failure.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_cmat_type(description: Option<&CmatDescription>) -> TypeRef {
    type_or_error(|| {
        let bytes = *required(description, "the description")?;
        cache().cooperative_matrix(CooperativeMatrix::from_bytes(bytes)?)
    })
}

/// # Safety
/// `fields` is NULL, or points at `count` members whose types and names are live or NULL.
unsafe fn record<'k>(
    fields: *const Field<'k>,
    count: u32,
    name: NamePtr<'k>,
    make: impl FnOnce(Name<'k>, &[Field<'k>]) -> Result<TypeRef, TypeError>,
) -> TypeRef {
    let name = name.unwrap_or(Name::EMPTY);
    // SAFETY: the caller gives `count` readable members at `fields`, or NULL.
    let fields = required(unsafe { list(fields, count as usize) }, "the list of members");
    fields.and_then(|fields| make(name, fields)).unwrap_or_else(|error| {
        report_about(name.to_c_str(), error);
        ERROR_TYPE
    })
}

/// A struct with an alignment of its own, or 0 for none. The type cache owns it, and copies the
/// members and names. Returns the error type on failure.
///
/// # Safety
/// `fields` is NULL, or points at `num_fields` members whose types and names are live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_struct_type_with_explicit_alignment(
    fields: *const Field,
    num_fields: u32,
    name: NamePtr,
    packed: bool,
    explicit_alignment: u32,
) -> TypeRef {
    let make =
        |name, fields: &[_]| cache().aligned_structure(name, fields, packed, explicit_alignment);
    // SAFETY: the caller gives `num_fields` readable members at `fields`, or NULL.
    unsafe { record(fields, num_fields, name, make) }
}

/// An interface block. The type cache owns it, and copies the members and names. Returns the error
/// type on failure.
///
/// # Safety
/// `fields` is NULL, or points at `num_fields` members whose types and names are live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_interface_type(
    fields: *const Field,
    num_fields: u32,
    packing: RawPacking,
    row_major: bool,
    block_name: NamePtr,
) -> TypeRef {
    let make = |name: Name, fields: &[_]| {
        cache().interface(name.to_c_str(), fields, Packing::decode(packing)?, row_major)
    };
    // SAFETY: the caller gives `num_fields` readable members at `fields`, or NULL.
    unsafe { record(fields, num_fields, block_name, make) }
}

/// The subroutine type called `name`, owned by the type cache. Returns the error type on failure.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_subroutine_type(name: NamePtr) -> TypeRef {
    type_or_error(|| cache().subroutine(name.unwrap_or(Name::EMPTY).to_c_str()))
}
