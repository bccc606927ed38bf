//! The type cache's reference count, and the constructors.

use crate::capi::c_types::{
    CmatDescription, RawBaseType, RawPacking, RawSamplerDim, TypePtr, TypeRef, cache, list,
};
use crate::capi::refusal::{
    ERROR_TYPE, assert_as_mesa, look_up, report_about, required, type_or_error,
};
use crate::types::{
    BaseType, CooperativeMatrix, Explicit, Field, Handle, Packing, SamplerDim, TypeCache,
    TypeError, builtin,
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
    assert_as_mesa!(glsl_type_singleton_decref: cache_is_held());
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
    assert_as_mesa!(glsl_simple_explicit_type: numeric(base_type, rows, columns, explicit));
    cache().plain_vector(base_type, rows, columns, explicit).unwrap_or_else(|| {
        other_numeric(base_type, rows, columns, explicit_stride, row_major, explicit_alignment)
    })
}

/// It takes its caller's own arguments, so that Mesa's commonest call needs no stack frame.
#[inline(never)]
extern "C" fn other_numeric(
    base_type: u32,
    rows: u32,
    columns: u32,
    stride: u32,
    row_major: bool,
    alignment: u32,
) -> TypeRef {
    let explicit = Explicit { stride, alignment, row_major };
    match explicit.is_none() {
        true => other_builtin(base_type, rows, columns),
        false => {
            type_or_error(|| cache().numeric(BaseType::decode(base_type)?, rows, columns, explicit))
        }
    }
}

#[inline(always)]
pub(super) fn simple_type(base_type: u32, rows: u32, columns: u32) -> TypeRef {
    let vector = cache().plain_vector(base_type, rows, columns, Explicit::default());
    vector.unwrap_or_else(|| other_builtin(base_type, rows, columns))
}

#[inline(never)]
fn other_builtin(base_type: u32, rows: u32, columns: u32) -> TypeRef {
    let builtin = cache().builtin_numeric(base_type, rows, columns);
    builtin.unwrap_or_else(|| no_such_shape(base_type, rows, columns))
}

#[cold]
#[inline(never)]
fn no_such_shape(base_type: u32, rows: u32, columns: u32) -> TypeRef {
    type_or_error(|| match BaseType::decode(base_type)? {
        BaseType::Void => Ok(cache().void()),
        base => Err(TypeError::NoSuchShape { base, rows, columns }),
    })
}

#[inline(always)]
fn handle(kind: BaseType, dim: u32, shadow: bool, arrayed: bool, sampled: u32) -> TypeRef {
    look_up(ERROR_TYPE, move || {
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
    assert_as_mesa!(glsl_sampler_type: handle(BaseType::Sampler, dim, shadow, sampled));
    handle(BaseType::Sampler, dim, shadow, array, sampled)
}

/// The built-in `sampler`.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_bare_sampler_type() -> TypeRef {
    cache().builtin(&builtin::glsl_type_builtin_sampler)
}

/// The built-in `samplerShadow`.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_bare_shadow_sampler_type() -> TypeRef {
    cache().builtin(&builtin::glsl_type_builtin_samplerShadow)
}

/// A texture without a sampler. Returns the error type if there is no such texture.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_texture_type(
    dim: RawSamplerDim,
    array: bool,
    sampled: RawBaseType,
) -> TypeRef {
    assert_as_mesa!(glsl_texture_type: handle(BaseType::Texture, dim, false, sampled));
    handle(BaseType::Texture, dim, false, array, sampled)
}

/// A storage image or an input attachment. Returns the error type if there is no such image.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_image_type(
    dim: RawSamplerDim,
    array: bool,
    sampled: RawBaseType,
) -> TypeRef {
    assert_as_mesa!(glsl_image_type: handle(BaseType::Image, dim, false, sampled));
    handle(BaseType::Image, dim, false, array, sampled)
}

/// An array, owned by the type cache. A length of 0 makes an unsized one, and a stride of 0 means
/// none. Returns the error type on failure.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_array_type(element: TypePtr, length: u32, explicit_stride: u32) -> TypeRef {
    assert_as_mesa!(glsl_array_type: cache_is_held());
    type_or_error(|| {
        required(element, "an array's element type")?.inlined_array(length, explicit_stride)
    })
}

/// A cooperative matrix, owned by the type cache. Returns the error type on failure.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_cmat_type(description: Option<&CmatDescription>) -> TypeRef {
    assert_as_mesa!(glsl_cmat_type: cmat(description));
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
    assert_as_mesa!(glsl_struct_type_with_explicit_alignment: record(name, explicit_alignment));
    let make =
        |name, fields: &[_]| cache().inlined_structure(name, fields, packed, explicit_alignment);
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
    assert_as_mesa!(glsl_interface_type: record(block_name, 0));
    let make = |name: Name, fields: &[_]| {
        cache().block(name, fields, Packing::decode(packing)?, row_major)
    };
    // SAFETY: the caller gives `num_fields` readable members at `fields`, or NULL.
    unsafe { record(fields, num_fields, block_name, make) }
}

/// The subroutine type called `name`, owned by the type cache. Returns the error type on failure.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_subroutine_type(name: NamePtr) -> TypeRef {
    assert_as_mesa!(glsl_subroutine_type: record(name, 0));
    type_or_error(|| cache().subroutine(name.unwrap_or(Name::EMPTY).to_c_str()))
}
