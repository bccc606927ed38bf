//! Slots, locations and bindings.

use crate::capi::c_types::TypePtr;
use crate::capi::refusal::{
    assert_as_mesa, capped, measured, query_capped, query_or, query_or_error_type,
};
use crate::layout::{AlignedComponents, Measure, Slots};
use crate::types::Type;

/// Mesa answers for a vector or matrix in a few instructions, and no count of one is past the limit.
#[inline(always)]
pub(super) fn slots(ty: TypePtr, kind: Slots) -> u32 {
    if let Some(vector) = ty.filter(|ty| ty.base().has_vectors()) {
        return kind.leaf(vector.shape()).0;
    }
    let known = if let Some(ty) = ty { ty.known_array_measure(kind) } else { None };
    measured(ty, kind, known, core::convert::identity)
}

/// The vec4 slots that `ty` takes. A GL vertex input takes one for any vector.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_count_vec4_slots(
    ty: TypePtr,
    is_gl_vertex_input: bool,
    is_bindless: bool,
) -> u32 {
    assert_as_mesa!(glsl_count_vec4_slots: vec4_slots(ty));
    slots(ty, Slots::Vec4s { vertex_input: is_gl_vertex_input, bindless: is_bindless })
}

/// The 32-bit words that `ty` takes, with narrow components packed.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_count_dword_slots(ty: TypePtr, is_bindless: bool) -> u32 {
    assert_as_mesa!(glsl_count_dword_slots: dword_slots(ty));
    slots(ty, Slots::Dwords { bindless: is_bindless })
}

/// The number of components in `ty`, with 64-bit ones counting twice.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_component_slots(ty: TypePtr) -> u32 {
    slots(ty, Slots::Components)
}

/// The components that `ty` takes from component `offset`, with 64-bit ones counting twice, and
/// with the gaps that keep those from straddling two slots.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_component_slots_aligned(ty: TypePtr, offset: u32) -> u32 {
    query_capped(ty, |ty| ty.measure(AlignedComponents)[offset as usize % 4])
}

/// The entries that `ty` makes in a program's list of varyings. An innermost array counts as one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_varying_count(ty: TypePtr) -> u32 {
    assert_as_mesa!(glsl_varying_count: varyings(ty));
    slots(ty, Slots::Varyings)
}

/// The explicit uniform locations that `ty` takes.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_uniform_locations(ty: TypePtr) -> u32 {
    slots(ty, Slots::UniformLocations)
}

/// The samplers in `ty`, outside blocks.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_get_sampler_count(ty: TypePtr) -> u32 {
    slots(ty, Slots::Samplers)
}

/// The textures in `ty`, outside blocks.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_get_texture_count(ty: TypePtr) -> u32 {
    slots(ty, Slots::Textures)
}

/// The images in `ty`, outside blocks.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_get_image_count(ty: TypePtr) -> u32 {
    slots(ty, Slots::Images)
}

/// The entries in a program's list of uniforms that come before member `index` of a struct.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_struct_location_offset(ty: TypePtr, index: u32) -> u32 {
    assert_as_mesa!(glsl_get_struct_location_offset: members_before(ty, index));
    query_or(ty, 0, |ty| Ok(capped(ty, ty.uniform_entries_before(index)?)))
}

/// The product of an array's lengths, or 0 for other types.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_aoa_size(ty: TypePtr) -> u32 {
    query_capped(ty, Type::array_elements)
}

/// The bytes that an atomic counter or an array of them takes, or 0 for other types.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_atomic_size(ty: TypePtr) -> u32 {
    query_capped(ty, Type::atomic_size)
}

/// Whether `ty` is an atomic counter, or a sized array of them.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_contains_atomic(ty: TypePtr) -> bool {
    query_or_error_type(ty, Type::atomic_size).0 != 0
}
