//! What a shader declares of its storage images: their formats and their memory qualifiers.

use crate::abi::shader_enums::IMAGE_FORMATS;
use crate::nir::{Access, Shader, Usage, VariableMode};
use crate::types::SamplerDim;

/// GLSL's name and the `VkFormat` of each of `IMAGE_FORMATS` but the first, which is no format.
#[rustfmt::skip]
const FORMATS: [(&str, u32); IMAGE_FORMATS.len() - 1] = [
    ("rgba32f", 109), ("rgba16f", 97), ("r32f", 100), ("rgba8", 37), ("rgba8_snorm", 38),
    ("rg32f", 103), ("rg16f", 83), ("r11f_g11f_b10f", 122), ("r16f", 76), ("rgba16", 91),
    ("rgb10_a2", 64), ("rg16", 77), ("rg8", 16), ("r16", 70), ("r8", 9), ("rgba16_snorm", 92),
    ("rg16_snorm", 78), ("rg8_snorm", 17), ("r16_snorm", 71), ("r8_snorm", 10), ("rgba32i", 108),
    ("rgba16i", 96), ("rgba8i", 42), ("r32i", 99), ("rg32i", 102), ("rg16i", 82), ("rg8i", 21),
    ("r16i", 75), ("r8i", 14), ("rgba32ui", 107), ("rgba16ui", 95), ("rgba8ui", 41), ("r32ui", 98),
    ("rgb10_a2ui", 68), ("rg32ui", 101), ("rg16ui", 81), ("rg8ui", 20), ("r16ui", 74), ("r8ui", 13),
    ("r64ui", 110), ("r64i", 111),
];

/// `restrict` is left out, since Mesa gives it to whatever is not declared as aliased.
const QUALIFIERS: [(Access, &str); 4] = [
    (Access::NON_WRITEABLE, "readonly"),
    (Access::NON_READABLE, "writeonly"),
    (Access::COHERENT, "coherent"),
    (Access::VOLATILE, "volatile"),
];

/// A storage image or a storage texel buffer, or an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// The variable's index among the shader's.
    pub variable: usize,
    /// The format as GLSL spells it, such as `rgba8`. `None` if the shader declares none.
    pub format: Option<&'static str>,
    /// The `VkFormat` that the image's view must have, or 0 if the shader declares none.
    pub vk_format: u32,
    /// The memory qualifiers. [`qualifier_names`] spells them.
    pub access: Access,
    /// What the entry point does with the image.
    pub usage: Usage,
}

/// The shader's storage images, used or not, in order of declaration.
pub fn images<'s>(shader: &'s Shader) -> impl Iterator<Item = Image> + Clone + 's {
    let variables = shader.variables.iter().enumerate();
    variables.filter(|(_, variable)| variable.data.mode == VariableMode::IMAGE).filter_map(
        |(index, variable)| {
            let dim = variable.ty.without_arrays().handle()?.dim;
            let mut formats = IMAGE_FORMATS[1..].iter().zip(FORMATS);
            let format =
                formats.find(|((_, pipe), _)| *pipe == i64::from(variable.data.image.format));
            (!matches!(dim, SamplerDim::Subpass | SamplerDim::SubpassMultisample)).then_some(
                Image {
                    variable: index,
                    format: format.map(|(_, (name, _))| name),
                    vk_format: format.map_or(0, |(_, (_, number))| number),
                    access: variable.data.access - Access::RESTRICT,
                    usage: variable.usage(),
                },
            )
        },
    )
}

/// Which of `readonly`, `writeonly`, `coherent` and `volatile` an image or a buffer has.
pub fn qualifier_names(access: Access) -> impl Iterator<Item = &'static str> + Clone {
    QUALIFIERS.into_iter().filter(move |(bit, _)| access.contains(*bit)).map(|(_, name)| name)
}
