//! What a shader declares of its storage images: their formats and their memory qualifiers.

use super::generated::IMAGES;
use crate::abi::shader_enums::IMAGE_FORMATS;
use crate::nir::{Access, Shader, Usage, Variable, VariableMode};
use crate::types::SamplerDim;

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
    variables.filter_map(|(index, variable)| Image::of(index, variable))
}

impl Image {
    pub(super) fn of(index: usize, variable: &Variable) -> Option<Self> {
        let is_image = variable.data.mode == VariableMode::IMAGE;
        let dim = is_image.then(|| variable.ty.without_arrays().handle())??.dim;
        let mut formats = IMAGE_FORMATS[1..].iter().zip(IMAGES);
        let format = formats.find(|((_, pipe), _)| *pipe == i64::from(variable.data.image.format));
        (!matches!(dim, SamplerDim::Subpass | SamplerDim::SubpassMultisample)).then_some(Self {
            variable: index,
            format: format.map(|(_, (name, _))| name),
            vk_format: format.map_or(0, |(_, (_, number))| number),
            access: variable.data.access - Access::RESTRICT,
            usage: variable.usage(),
        })
    }
}

/// Which of `readonly`, `writeonly`, `coherent` and `volatile` an image or a buffer has.
pub fn qualifier_names(access: Access) -> impl Iterator<Item = &'static str> + Clone {
    QUALIFIERS.into_iter().filter(move |(bit, _)| access.contains(*bit)).map(|(_, name)| name)
}
