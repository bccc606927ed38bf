//! A whole layout.

use alloc::vec::Vec;

use super::merger::stage_flag;
use super::{
    Binding, LayoutOptions, MergedConstant, Merger, ResourceRule, StageRange, VertexAttribute,
};
use crate::nir::io::{ShaderRef, ShaderViews};
use crate::nir::{Diagnostic, Severity, Shader};
use crate::reflect::link::LinkError;
use crate::spirv::{Interface, SpecConstant};
use crate::util::fallible::TryPush;

/// What `vkCreatePipelineLayout` and a pipeline's vertex input state need for a set of stages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineLayout {
    /// Each set's bindings, in order. The index is the set's number, so a set may be empty.
    pub sets: Vec<Vec<Binding>>,
    /// In order of offset. No stage and no byte is in two of them.
    pub push_constant_ranges: Vec<StageRange>,
    /// In order of location.
    pub vertex_attributes: Vec<VertexAttribute>,
    /// The size of a vertex that has the attributes at their offsets.
    pub vertex_stride: u32,
    /// In order of id.
    pub spec_constants: Vec<MergedConstant>,
    /// The conflicts, which are errors, and notes on what is valid but probably a slip.
    pub diagnostics: Vec<Diagnostic<ResourceRule>>,
}

impl PipelineLayout {
    /// Whether the layout suits every shader: no diagnostic is an error.
    pub fn is_valid(&self) -> bool {
        self.diagnostics.iter().all(|found| found.severity != Severity::Error)
    }
}

/// Merges what any Vulkan shaders need into one layout. They need not form a pipeline.
pub fn pipeline_layout(
    interfaces: &[&Interface],
    options: &LayoutOptions,
) -> Result<PipelineLayout, LinkError> {
    let views = ShaderViews::of_all(interfaces.iter().map(|interface| &interface.shader))?;
    let shaders = Vec::try_from_iter(views.iter().map(ShaderViews::get))?;
    merge_stages(&shaders, interfaces.iter().map(|each| &each.spec_constants[..]), *options)
}

/// As [`pipeline_layout`], for shaders that were declared or edited by hand.
pub fn layout_of_shaders(
    shaders: &[&Shader],
    options: &LayoutOptions,
) -> Result<PipelineLayout, LinkError> {
    let views = ShaderViews::of_all(shaders.iter().copied())?;
    merge_stages(
        &Vec::try_from_iter(views.iter().map(ShaderViews::get))?,
        core::iter::empty(),
        *options,
    )
}

/// `constants` has those of each shader.
pub(crate) fn merge_stages<'c>(
    shaders: &[ShaderRef],
    constants: impl Iterator<Item = &'c [SpecConstant]>,
    options: LayoutOptions,
) -> Result<PipelineLayout, LinkError> {
    let is_foreign = |shader: &ShaderRef| stage_flag(shader.stage) == 0 || shader.is_for_opengl();
    if let Some(index) = shaders.iter().position(is_foreign) {
        return Err(LinkError::NotVulkan(index));
    }
    let (mut merger, mut sets) = (Merger::new(shaders, options), Vec::<Vec<Binding>>::new());
    for binding in merger.bindings()? {
        let set = binding.set as usize;
        while sets.len() <= set {
            merger.budget.charge_rows(1, 0).or(Err(LinkError::SetTooHigh(binding.set)))?;
            sets.try_push(Vec::new())?;
        }
        sets[set].try_push(binding)?;
    }
    let push_constant_ranges = merger.push_constant_ranges()?;
    let vertex_attributes = merger.vertex_attributes()?;
    let alignment = vertex_attributes.iter().map(|each| each.base.byte_size()).max().unwrap_or(1);
    let end = vertex_attributes.last().map_or(0, |last| last.offset + last.size());
    Ok(PipelineLayout {
        sets,
        push_constant_ranges,
        vertex_attributes,
        vertex_stride: end.next_multiple_of(alignment),
        spec_constants: merger.constants(constants)?,
        diagnostics: merger.diagnostics,
    })
}
