//! What a program that includes none of Mesa's headers needs in place of them.

use core::ffi::{c_char, c_void};
use core::ptr::{null, null_mut};

use super::owned::Owned;
use super::spirv::results::CInterface;
use crate::OutOfMemory;
use crate::capi::c_types::TypePtr;
use crate::capi::nir::{CShader, CVariable};
use crate::capi::refusal::{or_report, report, required};
use crate::reflect::layout::{image_view_type, stage_flag};
use crate::types::{BaseType, SamplerDim, TypeCache, TypeError};
use crate::util::{Name, ralloc};

/// A member of a struct or block.
#[repr(C)]
pub struct CTypeMember {
    /// The member's name.
    pub name: *const c_char,
    /// The member's type.
    pub r#type: TypePtr,
    /// The member's first byte in its struct, or UINT32_MAX if the struct has no layout.
    pub offset: u32,
}

/// What a type is made of. An array has only `name`, `element`, `array_length` and `stride`.
#[repr(C)]
pub struct CTypeInfo {
    /// GLSL's name for the type, such as "vec3" or "sampler2DArray", or a struct's own.
    pub name: *const c_char,
    /// The type of an array's elements, or NULL if it is no array.
    pub element: TypePtr,
    /// The members of a struct or block, in order of declaration.
    pub members: *const *const CTypeMember,
    /// How many `members` there are.
    pub member_count: u32,
    /// How many elements an array has. 0 for a runtime array.
    pub array_length: u32,
    /// The bytes between an array's elements, or between the vectors that a matrix is stored as. 0
    /// if the type has no layout.
    pub stride: u32,
    /// The components of a vector or of a matrix's column. 1 for a scalar, and 0 for what is no number.
    pub rows: u32,
    /// The columns of a matrix. 1 for a scalar or a vector, and 0 for what is no number.
    pub columns: u32,
    /// The bits in each component of a number, or of an image's texels.
    pub bit_size: u32,
    /// The VkImageViewType that an image needs, or UINT32_MAX for anything else, such as a texel buffer.
    pub image_view_type: u32,
    /// The components are floating-point numbers.
    pub is_float: bool,
    /// The components are signed integers.
    pub is_signed: bool,
    /// The components are Booleans.
    pub is_boolean: bool,
    /// A matrix is stored row by row.
    pub is_row_major: bool,
    /// An image has several samples for each texel.
    pub is_multisampled: bool,
}

/// # Safety
/// A context from nirlayout_create_context is being freed.
unsafe extern "C" fn release_types(_context: *mut c_void) {
    // SAFETY: this drops the reference that the context took, and all that it owned is gone.
    unsafe { TypeCache::release_for_c() }
}

/// Makes a context to give as `mem_ctx`. It owns the results that are allocated under it, and keeps
/// their types alive. Free it with nirlayout_free. Returns NULL if there is no memory.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_create_context() -> *mut c_void {
    // SAFETY: NULL is a valid parent.
    let context = unsafe { ralloc::allocate(null(), 0) };
    if context.is_null() {
        report(&OutOfMemory);
    } else {
        TypeCache::acquire_for_c();
        // SAFETY: the context is a live allocation.
        unsafe { ralloc::set_destructor(context, Some(release_types)) };
    }
    context
}

/// Frees a context or a result, with all that it owns, as ralloc_free does. NULL is ignored.
///
/// # Safety
/// `allocation` is NULL, or a live allocation of this library's that is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_free(allocation: *const c_void) {
    // SAFETY: the caller gives NULL or a live allocation.
    unsafe { ralloc::free(allocation.cast_mut()) }
}

/// # Safety
/// The interface is as nirlayout_interface_from_spirv gave it.
unsafe fn shader_of(reflected: Option<&CInterface>) -> Result<&CShader, TypeError> {
    // SAFETY: an interface owns its shader.
    required(unsafe { required(reflected, "the interface")?.shader.as_ref() }, "the shader")
}

/// An entry point's stage as its VkShaderStageFlagBits, or 0 if Vulkan has no such stage.
///
/// # Safety
/// `reflected` is NULL, or a live interface from nirlayout_interface_from_spirv.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_interface_stage_bit(reflected: Option<&CInterface>) -> u32 {
    // SAFETY: the caller gives a live interface or NULL.
    or_report(unsafe { shader_of(reflected) }.map(|shader| stage_flag(shader.stage())), 0)
}

/// The size of an entry point's workgroup along `axis`, which is 0, 1 or 2, after specialisation. It
/// is 0 for a stage that has no workgroups.
///
/// # Safety
/// `reflected` is NULL, or a live interface from nirlayout_interface_from_spirv.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_workgroup_size(
    reflected: Option<&CInterface>,
    axis: u32,
) -> u32 {
    // SAFETY: the caller gives a live interface or NULL.
    let size = unsafe { shader_of(reflected) }.and_then(|shader| {
        TypeError::decode(
            |axis| shader.info.workgroup_size.get(axis as usize).copied(),
            "axis",
            axis,
        )
    });
    or_report(size.map(u32::from), 0)
}

/// A variable's name, or NULL if it was stripped. A block with no instance name has an empty one, and
/// is known by its type's. The variable owns the text.
///
/// # Safety
/// `variable` is NULL, or was made by this library and is still live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_variable_name(variable: Option<&CVariable>) -> *const c_char {
    // SAFETY: a live variable has the name that it was given.
    let name = required(variable, "the variable").map(|found| unsafe { found.view() }.name);
    or_report(name, None).map_or(null(), Name::as_ptr)
}

/// A variable's type, for nirlayout_get_type_info or nirlayout_get_block_layout.
///
/// # Safety
/// `variable` is NULL, or was made by this library and is still live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_variable_type(variable: Option<&CVariable>) -> TypePtr {
    // SAFETY: a live variable has the type that it was given.
    or_report(
        required(variable, "the variable").map(|found| Some(unsafe { found.view() }.ty)),
        None,
    )
}

/// Describes a number, an array, a struct or an image. The result is allocated under `mem_ctx`; free it
/// with nirlayout_free. Returns NULL on failure, and nirlayout_take_error then says why.
///
/// # Safety
/// `mem_ctx` is NULL or a live ralloc allocation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_get_type_info(
    mem_ctx: *mut c_void,
    ty: TypePtr,
) -> *mut CTypeInfo {
    let describe = || -> Result<_, TypeError> {
        // SAFETY: `mem_ctx` is NULL or a live ralloc allocation.
        let (ty, owner) = (required(ty, "the type")?, unsafe { Owned::new(mem_ctx) }?);
        let (members, member_count) = owner.list(ty.fields().iter(), |field| {
            let (name, offset) = (field.name().as_ptr(), field.offset().unwrap_or(u32::MAX));
            Ok(CTypeMember { name, r#type: Some(field.ty()), offset })
        })?;
        let (handle, is_number) = (ty.handle(), ty.base().has_vectors());
        let base = Some(handle.map_or(ty.base(), |handle| handle.sampled))
            .filter(|base| base.has_vectors());
        Ok(owner.finish(CTypeInfo {
            name: ty.name().as_ptr(),
            element: ty.array_element(),
            members,
            member_count,
            array_length: if ty.is_array() { ty.length() } else { 0 },
            stride: ty.explicit_stride(),
            rows: if is_number { ty.rows() } else { 0 },
            columns: if is_number { ty.columns() } else { 0 },
            bit_size: base.map_or(0, BaseType::bit_size),
            image_view_type: image_view_type(ty).unwrap_or(u32::MAX),
            is_float: base.is_some_and(BaseType::is_float),
            is_signed: base.is_some_and(|base| base != base.with_sign(false)),
            is_boolean: base == Some(BaseType::Bool),
            is_row_major: ty.is_matrix() && ty.is_row_major(),
            is_multisampled: handle.is_some_and(|handle| {
                matches!(handle.dim, SamplerDim::Multisample | SamplerDim::SubpassMultisample)
            }),
        }))
    };
    or_report(describe(), null_mut())
}

crate::util::padding::c_structs! {
    CTypeMember { name, r#type, offset }
    CTypeInfo {
        name, element, members, member_count, array_length, stride, rows, columns, bit_size,
        image_view_type, is_float, is_signed, is_boolean, is_row_major, is_multisampled,
    }
}
