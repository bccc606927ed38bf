//! A whole layout.

use alloc::vec::Vec;

use super::merger::{Source, require_all, stage_flag};
use super::{
    Binding, LayoutOptions, MergedConstant, Merger, ResourceRule, StageConstants, StageRange,
    VertexAttribute,
};
use crate::nir::io::{ShaderRef, ShaderViews};
use crate::nir::{Diagnostic, Severity, Shader};
use crate::reflect::link::LinkError;
use crate::spirv::{Interface, Need};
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
    /// For each interface in the order given, its stage's `pSpecializationInfo`.
    pub specializations: Vec<StageConstants>,
    /// The conflicts, which are errors, and notes on what is valid but probably a slip.
    pub diagnostics: Vec<Diagnostic<ResourceRule>>,
}

impl PipelineLayout {
    /// Whether the layout suits every shader: no diagnostic is an error.
    pub fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Merges what any Vulkan shaders need into one layout. They need not form a pipeline.
pub fn pipeline_layout(
    interfaces: &[&Interface],
    options: &LayoutOptions,
) -> Result<PipelineLayout, LinkError> {
    require_all(interfaces, Need::Layout)?;
    merge_stages(interfaces.iter().map(|interface| &interface.shader), interfaces, *options)
}

/// As [`pipeline_layout`], for shaders that were declared or edited by hand. They have no
/// specialisation constants, and nothing is known of the indices into their runtime arrays.
pub fn layout_of_shaders(
    shaders: &[&Shader],
    options: &LayoutOptions,
) -> Result<PipelineLayout, LinkError> {
    merge_stages(shaders.iter().copied(), &[], *options)
}

/// `interfaces` has that of each shader, or none.
fn merge_stages<'v, 'a: 'v>(
    shaders: impl Iterator<Item = &'v Shader<'a>>,
    interfaces: &[&Interface<'a>],
    options: LayoutOptions,
) -> Result<PipelineLayout, LinkError> {
    let views = ShaderViews::of_all(shaders)?;
    let shaders = Vec::try_from_iter(views.iter().map(ShaderViews::get))?;
    let is_foreign = |shader: &ShaderRef| stage_flag(shader.stage) == 0 || shader.is_for_opengl();
    if let Some(index) = shaders.iter().position(is_foreign) {
        return Err(LinkError::NotVulkan(index));
    }
    let budget = ShaderRef::budget(&shaders);
    let mut merger = Merger { interfaces, ..Merger::new(&shaders, options, &budget) };
    let mut sets = Vec::<Vec<Binding>>::new();
    for binding in merger.bindings()? {
        if binding.has_dynamic_index && options.runtime_array_count == 0 {
            merger.ask_for_count(&binding)?;
        }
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
    let mut specializations = Vec::new();
    for interface in interfaces {
        specializations.try_push(StageConstants::new(&interface.spec_constants)?)?;
    }
    Ok(PipelineLayout {
        sets,
        push_constant_ranges,
        vertex_attributes,
        vertex_stride: end.next_multiple_of(alignment),
        spec_constants: merger.constants()?,
        specializations,
        diagnostics: merger.diagnostics,
    })
}

impl Merger<'_, '_> {
    fn ask_for_count(&mut self, binding: &Binding) -> Result<(), LinkError> {
        let mut sources = binding.variables.iter().map(|&(shader, index)| Source {
            shader,
            stage: self.shaders[shader].stage,
            owner: self.shaders[shader].indexed(index),
        });
        let Some(source) = sources.find(|source| self.facts(source).has_dynamic_index) else {
            return Ok(());
        };
        let Binding { set, binding, count, .. } = binding;
        self.report(
            ResourceRule::RuntimeArrayCount,
            Severity::Error,
            [source.subject()],
            format_args!(
                "the runtime array {source} at set {set}, binding {binding} has an index that is not constant: \
                 give its length, at least {count}, in the option `runtime_array_count`"
            ),
        )
    }
}
