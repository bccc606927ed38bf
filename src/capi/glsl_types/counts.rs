//! Slots, locations and bindings.

use crate::capi::c_types::TypePtr;
use crate::capi::refusal::{ask, capped, counted, try_ask};
use crate::layout::{AlignedComponents, Slots};
use crate::types::Type;

#[inline(always)]
fn slots(ty: TypePtr, slots: Slots) -> u32 {
    counted(ty, |ty| ty.measure(slots))
}

/// The vec4 slots that it takes. A GL vertex input takes one for any vector.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_count_vec4_slots(
    ty: TypePtr,
    is_gl_vertex_input: bool,
    is_bindless: bool,
) -> u32 {
    slots(ty, Slots::Vec4s { vertex_input: is_gl_vertex_input, bindless: is_bindless })
}

/// The 32-bit words that it takes, with narrow components packed.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_count_dword_slots(ty: TypePtr, is_bindless: bool) -> u32 {
    slots(ty, Slots::Dwords { bindless: is_bindless })
}

/// Its components, with 64-bit ones counting twice.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_component_slots(ty: TypePtr) -> u32 {
    slots(ty, Slots::Components)
}

/// The same from component `offset`, with the gaps that keep 64-bit values aligned across slots.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_component_slots_aligned(ty: TypePtr, offset: u32) -> u32 {
    counted(ty, |ty| ty.measure(AlignedComponents)[offset as usize % 4])
}

/// The varyings that it makes, where an innermost array is one.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_varying_count(ty: TypePtr) -> u32 {
    slots(ty, Slots::Varyings)
}

/// The explicit uniform locations that it takes.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_uniform_locations(ty: TypePtr) -> u32 {
    slots(ty, Slots::UniformLocations)
}

/// The samplers in it, outside blocks.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_get_sampler_count(ty: TypePtr) -> u32 {
    slots(ty, Slots::Samplers)
}

/// The textures in it, outside blocks.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_get_texture_count(ty: TypePtr) -> u32 {
    slots(ty, Slots::Textures)
}

/// The images in it, outside blocks.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_type_get_image_count(ty: TypePtr) -> u32 {
    slots(ty, Slots::Images)
}

/// The entries in a program's list of uniforms that come before member `index` of a struct.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_struct_location_offset(ty: TypePtr, index: u32) -> u32 {
    try_ask(ty, 0, |ty| Ok(capped(ty, ty.uniform_entries_before(index)?)))
}

/// The product of an array's lengths, or 0 for other types.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_get_aoa_size(ty: TypePtr) -> u32 {
    counted(ty, Type::array_elements)
}

/// The bytes that an atomic counter or an array of them takes, or 0 for other types.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_atomic_size(ty: TypePtr) -> u32 {
    counted(ty, Type::atomic_size)
}

/// Whether it is an atomic counter, or a sized array of them.
#[unsafe(no_mangle)]
pub extern "C" fn glsl_contains_atomic(ty: TypePtr) -> bool {
    ask(ty, Type::atomic_size).0 != 0
}
