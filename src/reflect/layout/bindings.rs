//! Merges the descriptors of several shaders into bindings.

use alloc::vec::Vec;

use super::merger::{Source, stage_flag};
use super::{LayoutOptions, Merger, ResourceRule};
use crate::nir::io::{ShaderRef, ShaderViews};
use crate::nir::{Diagnostic, Severity, Shader, Stage};
use crate::reflect::interface::{Descriptor, DescriptorType, lacks_binding};
use crate::reflect::link::{LinkError, is_ray_stage};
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
    /// Some index into that array is not constant, so only the host knows how many it must hold.
    pub has_dynamic_index: bool,
    /// For a mutable binding, the types that it must be able to hold, in order of their numbers.
    pub mutable_types: Vec<DescriptorType>,
    /// The stages that use the binding, as `VkShaderStageFlags`.
    pub stage_flags: u32,
    /// The variables at the binding, each as the index of its shader and its index there.
    pub variables: Vec<(usize, usize)>,
}

pub(super) type Resource<'v, 'a> = (Source<'v, 'a>, Descriptor);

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
/// that have no binding are reported too, as are counters that share one and vertex inputs that no
/// format can feed. Resources that are probably not meant to be one descriptor get a note.
///
/// A shader for OpenGL has no conflicts, because each kind of resource has its own bindings there.
pub fn binding_conflicts(shader: &Shader) -> Result<Vec<Diagnostic<ResourceRule>>, LinkError> {
    let views = ShaderViews::new(shader)?;
    let shaders = [views.get()];
    Merger::new(&shaders, LayoutOptions::default(), &ShaderRef::budget(&shaders)).conflicts()
}

/// As [`binding_conflicts`], with all that an interface knows, and within its module's budget.
#[cfg(feature = "spirv")]
pub fn interface_conflicts(
    interface: &crate::spirv::Interface,
    options: &LayoutOptions,
    budget: &crate::Budget,
) -> Result<Vec<Diagnostic<ResourceRule>>, LinkError> {
    super::require_all(&[interface], crate::spirv::Need::Layout)?;
    let views = ShaderViews::new(&interface.shader)?;
    let (shaders, interfaces) = ([views.get()], [interface]);
    Merger { interfaces: &interfaces, ..Merger::new(&shaders, *options, budget) }.conflicts()
}

impl<'v, 'a> Merger<'v, 'a> {
    fn conflicts(mut self) -> Result<Vec<Diagnostic<ResourceRule>>, LinkError> {
        if !self.shaders[0].is_for_opengl() {
            self.bindings()?;
            self.vertex_attributes()?;
        }
        // The validator reports the inputs that overlap.
        self.diagnostics.retain(|found| !matches!(found.rule, ResourceRule::VertexInputs(_)));
        Ok(self.diagnostics)
    }

    /// In order of set and binding.
    pub(in crate::reflect) fn bindings(&mut self) -> Result<Vec<Binding>, LinkError> {
        let mut resources = Vec::new();
        for source in self.sources()? {
            let descriptor = Descriptor::of(source.owner.index, source.owner.variable);
            let missing = match descriptor {
                _ if lacks_binding(source.owner.variable) => "binding",
                Some(_) if self.facts(&source).lacks_set => "descriptor set",
                Some(descriptor) => {
                    resources.try_push((source, descriptor))?;
                    continue;
                }
                None => continue,
            };
            let stage = source.stage.name();
            self.report(
                ResourceRule::HasBinding,
                Severity::Error,
                [source.subject()],
                format_args!(
                    "{source} in the {stage} shader needs a descriptor, but has no {missing}"
                ),
            )?;
        }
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
            is_runtime_array: false,
            has_dynamic_index: false,
            mutable_types: Vec::new(),
            stage_flags: sources.clone().fold(0, |flags, source| flags | stage_flag(source.stage)),
            variables: Vec::try_from_iter(sources.clone().map(|at| (at.shader, at.owner.index)))?,
        };
        for (source, descriptor) in aliases {
            let facts = self.facts(source);
            let of_runtime_array = facts.least_count.max(self.options.runtime_array_count);
            merged.count = merged.count.max(descriptor.count.unwrap_or(of_runtime_array));
            merged.is_runtime_array |= descriptor.count.is_none();
            merged.has_dynamic_index |= descriptor.count.is_none() && facts.has_dynamic_index;
        }

        let types = aliases.iter().map(|(_, descriptor)| descriptor.ty);
        // Vulkan's VkMutableDescriptorTypeListEXT cannot hold a tensor (09696).
        let can_be_mutable = types.clone().all(|ty| ty != DescriptorType::Tensor);
        if let Some(common) = types.clone().try_fold(ty, common_type) {
            merged.ty = common;
            let name = Brief::of(first.0.owner.variable.ty.without_arrays().thin_name());
            let subject = display(|f| write!(f, "block `{name}` at set {set}, binding {binding}"));
            self.compare_blocks(ResourceRule::SameBlock, subject, sources)?;
            self.check_aliases(aliases)?;
        } else if self.options.allows_mutable && can_be_mutable {
            (merged.ty, merged.mutable_types) =
                (DescriptorType::Mutable, Vec::try_from_iter(types)?);
            try_sort_by_key(&mut merged.mutable_types, |&ty| ty as u32)?;
            merged.mutable_types.dedup();
            self.check_aliases(aliases)?;
        } else {
            // Each variable is paired with one that it conflicts with, so that all of them are named.
            let is_rival = |other: &Resource| common_type(ty, other.1.ty).is_none();
            let rival = aliases.iter().find(|other| is_rival(other)).unwrap_or(first);
            for alias in &aliases[1..] {
                let pair = if is_rival(alias) { [first, alias] } else { [alias, rival] };
                self.report_conflict(pair, can_be_mutable)?;
            }
        }
        Ok(merged)
    }

    fn report_conflict(
        &mut self,
        pair: [&Resource; 2],
        can_be_mutable: bool,
    ) -> Result<(), LinkError> {
        let [first, second] = pair.map(|(source, descriptor)| {
            let (ty, stage) = (descriptor.ty.name(), source.stage.name());
            display(move |f| write!(f, "{source} ({ty}) in the {stage} shader"))
        });
        let rule = match pair[1].0.stage {
            Stage::Compute => ResourceRule::ComputeDescriptorType,
            stage if is_ray_stage(stage) => ResourceRule::RayDescriptorType,
            _ => ResourceRule::DescriptorType,
        };
        let Descriptor { set, binding, .. } = pair[0].1;
        let or_else =
            if can_be_mutable { ", or allow both with --mutable (`allows_mutable`)" } else { "" };
        self.report(
            rule,
            Severity::Error,
            pair.map(|(source, _)| source.subject()),
            format_args!(
                "set {set}, binding {binding} is both {first} and {second}: give each its own binding{or_else}"
            ),
        )
    }
}
