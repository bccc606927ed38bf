//! Merges the descriptors of several shaders into bindings.

use alloc::vec::Vec;

use super::merger::{Source, stage_flag};
use super::{LayoutOptions, Merger, ResourceRule};
use crate::nir::io::ShaderViews;
use crate::nir::{Access, Diagnostic, Severity, Shader, counted_buffer};
use crate::reflect::interface::{Descriptor, DescriptorType, lacks_binding};
use crate::reflect::link::LinkError;
use crate::util::fallible::{TryPush, try_sort_by_key};
use crate::util::{Brief, display};

/// One binding of a descriptor-set layout, as a `VkDescriptorSetLayoutBinding` has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// The descriptor set.
    pub set: u32,
    /// The binding in that set.
    pub binding: u32,
    /// The kind of descriptor. Where variables conflict, it is the kind that the first one needs.
    pub ty: DescriptorType,
    /// How many descriptors the binding holds: the most that any variable needs.
    pub count: u32,
    /// A shader declares a runtime array here, so the binding may hold more than `count`.
    pub is_runtime_array: bool,
    /// The stages that use the binding, as `VkShaderStageFlags`.
    pub stage_flags: u32,
    /// The variables at the binding, each as the index of its shader and its index there.
    pub variables: Vec<(usize, usize)>,
}

type Resource<'v, 'a> = (Source<'v, 'a>, Descriptor);

/// The type of descriptor that suits variables of both types (Vulkan, "Shader Resource and
/// Descriptor Type Correspondence").
fn common_type(first: DescriptorType, second: DescriptorType) -> Option<DescriptorType> {
    use DescriptorType::{CombinedImageSampler, SampledImage, Sampler};
    let combines = |ty| matches!(ty, Sampler | SampledImage | CombinedImageSampler);
    let combined = (combines(first) && combines(second)).then_some(CombinedImageSampler);
    if first == second { Some(first) } else { combined }
}

/// The variables that one shader uses at one set and binding, and that no one type of descriptor
/// suits. DXC's defaults make these, since they give `b0`, `t0` and `u0` the same binding. Resources
/// that have no binding are reported too, as are vertex inputs that no format can feed. A buffer that
/// is also a counter, or both read-only and writable, gets a note.
///
/// A shader for OpenGL has no conflicts, because each kind of resource has its own bindings there.
pub fn binding_conflicts(shader: &Shader) -> Result<Vec<Diagnostic<ResourceRule>>, LinkError> {
    let views = ShaderViews::new(shader)?;
    let shaders = [views.get()];
    let mut merger = Merger::new(&shaders, LayoutOptions::default());
    if !shaders[0].is_for_opengl() {
        merger.bindings()?;
        merger.vertex_attributes()?;
    }
    // The validator reports the inputs that overlap.
    merger.diagnostics.retain(|found| !matches!(found.rule, ResourceRule::VertexInputs(_)));
    Ok(merger.diagnostics)
}

impl<'v, 'a> Merger<'v, 'a> {
    /// In order of set and binding.
    pub(in crate::reflect) fn bindings(&mut self) -> Result<Vec<Binding>, LinkError> {
        for source in self.sources().filter(|source| lacks_binding(source.owner.variable)) {
            let stage = source.stage.name();
            self.report(
                ResourceRule::HasBinding,
                Severity::Error,
                [source.subject()],
                format_args!(
                    "{source} in the {stage} shader needs a descriptor, but has no binding"
                ),
            )?;
        }
        let mut resources = Vec::try_from_iter(self.sources().filter_map(|source| {
            Some((source, Descriptor::of(source.owner.index, source.owner.variable)?))
        }))?;
        let place = |(_, descriptor): &Resource| (descriptor.set, descriptor.binding);
        try_sort_by_key(&mut resources, place)?;

        let mut bindings = Vec::new();
        for aliases in resources.chunk_by(|first, second| place(first) == place(second)) {
            bindings.try_push(self.binding(aliases)?)?;
        }
        Ok(bindings)
    }

    fn binding(&mut self, aliases: &[Resource<'v, 'a>]) -> Result<Binding, LinkError> {
        let first = &aliases[0];
        let Descriptor { set, binding, ty, .. } = first.1;
        let sources = aliases.iter().map(|(source, _)| *source);
        let mut merged = Binding {
            set,
            binding,
            ty,
            count: 1,
            is_runtime_array: aliases.iter().any(|(_, descriptor)| descriptor.count.is_none()),
            stage_flags: sources.clone().fold(0, |flags, source| flags | stage_flag(source.stage)),
            variables: Vec::try_from_iter(sources.clone().map(|at| (at.shader, at.owner.index)))?,
        };
        // Each variable is paired with one that it conflicts with, so that all of them are named.
        let rival = aliases.iter().find(|other| common_type(ty, other.1.ty).is_none());
        for (position, alias) in aliases.iter().enumerate() {
            merged.count =
                merged.count.max(alias.1.count.unwrap_or(self.options.runtime_array_count));
            match (common_type(merged.ty, alias.1.ty), rival) {
                (None, _) => self.report_conflict([first, alias])?,
                (Some(_), Some(rival)) if position != 0 => self.report_conflict([alias, rival])?,
                (Some(common), _) => merged.ty = common,
            }
        }
        if rival.is_none() {
            let name = Brief::of(first.0.owner.variable.ty.without_arrays().thin_name());
            let subject = display(|f| write!(f, "block `{name}` at set {set}, binding {binding}"));
            self.compare_blocks(ResourceRule::SameBlock, subject, sources)?;
            self.note_shared_buffer(aliases)?;
        }
        Ok(merged)
    }

    /// HLSL's `t0` and `u0` can both be storage buffers. At one binding they are valid, but get the
    /// same memory. So do counters, which glslang puts at binding 0 unless it is told otherwise.
    fn note_shared_buffer(&mut self, aliases: &[Resource]) -> Result<(), LinkError> {
        let is_read_only =
            |source: &Source| source.owner.variable.data.access.contains(Access::NON_WRITEABLE);
        let is_counter =
            |source: &Source| counted_buffer(source.owner.variable.name().to_bytes()).is_some();
        let collision =
            aliases.iter().zip(&aliases[1..]).find_map(|((first, own), (second, _))| {
                let why = if is_counter(first) || is_counter(second) {
                    "a counter needs a buffer of its own"
                } else if is_read_only(first) != is_read_only(second) {
                    "only one of them is read-only"
                } else {
                    return None;
                };
                (own.ty == DescriptorType::StorageBuffer && first.shader == second.shader)
                    .then_some((first, second, own, why))
            });
        let Some((first, second, descriptor, why)) = collision else { return Ok(()) };
        let (set, binding, stage) = (descriptor.set, descriptor.binding, first.stage.name());
        self.report(
            ResourceRule::SeparateBuffers,
            Severity::Note,
            [first.subject(), second.subject()],
            format_args!(
                "{first} and {second} in the {stage} shader are one buffer, at set {set}, binding {binding}, \
                 but {why}"
            ),
        )
    }

    fn report_conflict(&mut self, pair: [&Resource; 2]) -> Result<(), LinkError> {
        let [first, second] = pair.map(|(source, descriptor)| {
            let (ty, stage) = (descriptor.ty.name(), source.stage.name());
            display(move |f| write!(f, "{source} ({ty}) in the {stage} shader"))
        });
        let Descriptor { set, binding, .. } = pair[0].1;
        self.report(
            ResourceRule::DescriptorType,
            Severity::Error,
            pair.map(|(source, _)| source.subject()),
            format_args!("set {set}, binding {binding} is both {first} and {second}"),
        )
    }
}
