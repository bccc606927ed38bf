//! The `VkFormat`s of storage images and of vertex attributes.
//!
//! scripts/khronos-tables writes this file. Do not edit it.

use crate::types::BaseType;

/// GLSL's name and the `VkFormat` of each of SPIR-V's image formats but `Unknown`, in order.
#[rustfmt::skip]
pub(super) const IMAGES: [(&str, u32); 41] = [
    ("rgba32f", 109), ("rgba16f", 97), ("r32f", 100), ("rgba8", 37), ("rgba8_snorm", 38),
    ("rg32f", 103), ("rg16f", 83), ("r11f_g11f_b10f", 122), ("r16f", 76), ("rgba16", 91),
    ("rgb10_a2", 64), ("rg16", 77), ("rg8", 16), ("r16", 70), ("r8", 9), ("rgba16_snorm", 92),
    ("rg16_snorm", 78), ("rg8_snorm", 17), ("r16_snorm", 71), ("r8_snorm", 10), ("rgba32i", 108),
    ("rgba16i", 96), ("rgba8i", 42), ("r32i", 99), ("rg32i", 102), ("rg16i", 82), ("rg8i", 21),
    ("r16i", 75), ("r8i", 14), ("rgba32ui", 107), ("rgba16ui", 95), ("rgba8ui", 41), ("r32ui", 98),
    ("rgb10_a2ui", 68), ("rg32ui", 101), ("rg16ui", 81), ("rg8ui", 20), ("r16ui", 74), ("r8ui", 13),
    ("r64ui", 110), ("r64i", 111),
];

/// The `VkFormat`s of one to four components.
#[rustfmt::skip]
pub(super) const ATTRIBUTES: &[(BaseType, [u32; 4])] = &[
    (BaseType::Uint8, [13, 20, 27, 41]), (BaseType::Uint16, [74, 81, 88, 95]),
    (BaseType::Uint, [98, 101, 104, 107]), (BaseType::Uint64, [110, 113, 116, 119]),
    (BaseType::Int8, [14, 21, 28, 42]), (BaseType::Int16, [75, 82, 89, 96]),
    (BaseType::Int, [99, 102, 105, 108]), (BaseType::Int64, [111, 114, 117, 120]),
    (BaseType::Float16, [76, 83, 90, 97]), (BaseType::Float, [100, 103, 106, 109]),
    (BaseType::Double, [112, 115, 118, 121]),
];
