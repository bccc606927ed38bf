//! What the parts of a layout share while stages are merged.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt::{self, Display};

use crate::nir::io::{IndexedVariable, ShaderRef};
use crate::nir::{Diagnostic, Severity, Stage, Subject, counted_buffer, rules};
use crate::reflect::link::LinkError;
#[cfg(feature = "spirv")]
use crate::spirv::{Interface, Need};
use crate::types::Type;
use crate::util::fallible::TryPush;
use crate::util::{Brief, Table};
use crate::xfb::XfbRule;
use crate::{Budget, OutOfMemory};

const DESCRIPTOR_SETS: &CStr = c"Vulkan, Descriptor Set Interface";

rules! {
    /// A rule for the resources that stages share.
    pub enum ResourceRule {
        /// One type of descriptor suits every variable at a set and binding.
        DescriptorType = c"VUID-VkGraphicsPipelineCreateInfo-layout-07990",
        /// The same rule, for a compute pipeline.
        ComputeDescriptorType = c"VUID-VkComputePipelineCreateInfo-layout-07990",
        /// The same rule, for a ray-tracing pipeline.
        RayDescriptorType = c"VUID-VkRayTracingPipelineCreateInfoKHR-layout-07990",
        /// The caller gives the count of a runtime array whose index is not constant.
        RuntimeArrayCount = DESCRIPTOR_SETS,
        /// A counter has a binding of its own.
        OwnCounter = c"HLSL, Append and Consume Buffers",
        /// Every resource has a descriptor set and a binding.
        HasBinding = c"VUID-StandaloneSpirv-UniformConstant-06677",
        /// One format feeds every vertex input at a location.
        AttributeFormat = c"VUID-VkGraphicsPipelineCreateInfo-Input-08733",
        /// Stages declare a buffer's members alike. Breaking this rule is never an error.
        SameBlock = DESCRIPTOR_SETS,
        /// A shader's read-only and writable buffers have different bindings. Breaking this rule is
        /// never an error.
        SeparateBuffers = DESCRIPTOR_SETS,
        /// A shader's single textures, images and samplers have different bindings. Breaking this
        /// rule is never an error.
        SeparateImages = DESCRIPTOR_SETS,
        /// Stages declare the push constants alike. Breaking this rule is never an error.
        SamePushConstants = c"Vulkan, Push Constant Interface",
        /// Stages declare a specialisation constant alike. Breaking this rule is never an error.
        SameConstant = c"Vulkan, Specialization Constants",
        ;
        /// A rule that a vertex shader's inputs break by themselves.
        VertexInputs(XfbRule),
    }
}

/// What the shaders cannot say of their layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutOptions {
    /// Also take the descriptors and push constants that a shader declares and does not use.
    pub includes_unused: bool,
    /// How many descriptors a runtime array gets, unless a shader needs more. With 0, an array whose
    /// index is not constant is an error.
    pub runtime_array_count: u32,
    /// Give a binding that has descriptors of several types [`DescriptorType::Mutable`].
    ///
    /// [`DescriptorType::Mutable`]: crate::reflect::interface::DescriptorType::Mutable
    pub allows_mutable: bool,
}

/// The `VkShaderStageFlagBits` of a stage, or 0 for one that Vulkan lacks.
pub(crate) fn stage_flag(stage: Stage) -> u32 {
    if matches!(stage, Stage::None | Stage::Kernel) { 0 } else { 1 << stage as u32 }
}

/// A variable of one of the merged shaders. It prints as its name in quotes.
#[derive(Clone, Copy)]
pub(super) struct Source<'v, 'a> {
    /// The index of its shader among those that were given.
    pub(super) shader: usize,
    pub(super) stage: Stage,
    pub(super) owner: IndexedVariable<'v, 'a>,
}

/// What an interface knows of a variable beyond what its shader does.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    /// `OpEntryPoint` lists it.
    pub(super) is_listed: bool,
    pub(super) lacks_set: bool,
    pub(super) is_counter: bool,
    /// How many descriptors the constant indices into a runtime array reach.
    pub(super) least_count: u32,
    pub(super) has_dynamic_index: bool,
}

impl Source<'_, '_> {
    pub(super) fn subject(&self) -> Subject {
        self.owner.subject(self.shader)
    }
}

/// A block that has no instance name is known by its own.
impl Display for Source<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variable = self.owner.variable;
        let is_anonymous = variable.name.is_some() && Brief::of_variable(variable.name).is_none();
        match variable.interface_type.filter(|_| is_anonymous) {
            Some(block) => write!(f, "`{}`", Brief::of(block.without_arrays().thin_name())),
            None => self.owner.fmt(f),
        }
    }
}

/// Each part of a layout has a method that merges it, and adds what it finds to `diagnostics`.
pub(in crate::reflect) struct Merger<'v, 'a> {
    pub(in crate::reflect) shaders: &'v [ShaderRef<'v, 'a>],
    /// The interface of each of `shaders`. It is empty if the caller gave only shaders.
    #[cfg(feature = "spirv")]
    pub(in crate::reflect) interfaces: &'v [&'v Interface<'a>],
    pub(super) options: LayoutOptions,
    pub(in crate::reflect) budget: &'v Budget,
    /// Numbers the lists of block types that have been met, each by its start and its last type.
    /// The flag says that the list has been compared, which many bindings could otherwise repeat.
    pub(super) type_lists: Table<(usize, Type<'a>), (usize, bool)>,
    pub(in crate::reflect) diagnostics: Vec<Diagnostic<ResourceRule>>,
}

impl<'v, 'a> Merger<'v, 'a> {
    pub(in crate::reflect) fn new(
        shaders: &'v [ShaderRef<'v, 'a>],
        options: LayoutOptions,
        budget: &'v Budget,
    ) -> Self {
        Self {
            shaders,
            #[cfg(feature = "spirv")]
            interfaces: &[],
            options,
            budget,
            type_lists: Table::default(),
            diagnostics: Vec::new(),
        }
    }

    pub(super) fn facts(&self, source: &Source) -> Facts {
        #[cfg(feature = "spirv")]
        if let Some(interface) = self.interfaces.get(source.shader) {
            let known = interface.variable_facts(source.owner.index);
            return Facts {
                is_listed: known.is_listed,
                lacks_set: !known.has_set,
                is_counter: known.is_counter,
                least_count: known.least_count,
                has_dynamic_index: known.has_dynamic_index,
            };
        }
        let is_counter = counted_buffer(source.owner.variable.name().to_bytes()).is_some();
        Facts { is_counter, ..Facts::default() }
    }

    /// The variables that the layout must serve, shader by shader. Vulkan asks for those that an
    /// instruction names or that the entry point lists (Vulkan, "Static Use").
    pub(super) fn sources(&self) -> Result<Vec<Source<'v, 'a>>, OutOfMemory> {
        let all = self.shaders.iter().enumerate().flat_map(|(index, shader)| {
            let owners = (0..shader.variables.len()).map(|variable| shader.indexed(variable));
            owners.map(move |owner| Source { shader: index, stage: shader.stage, owner })
        });
        Vec::try_from_iter(all.filter(|source| {
            self.options.includes_unused
                || !source.owner.variable.origin.usage.is_empty()
                || self.facts(source).is_listed
        }))
    }

    pub(super) fn report(
        &mut self,
        rule: ResourceRule,
        severity: Severity,
        subjects: impl IntoIterator<Item = Subject>,
        message: impl Display,
    ) -> Result<(), LinkError> {
        let diagnostic = Diagnostic::new(rule, subjects, message)?.with_severity(severity);
        self.budget.charge_rows(1, diagnostic.message.len())?;
        Ok(self.diagnostics.try_push(diagnostic)?)
    }
}

/// Fails if the reader left out of any interface what `need` stands for.
#[cfg(feature = "spirv")]
pub(in crate::reflect) fn require_all(
    interfaces: &[&Interface],
    need: Need,
) -> Result<(), LinkError> {
    for (index, interface) in interfaces.iter().enumerate() {
        if let Err(cause) = interface.require(need) {
            return Err(LinkError::Incomplete(index, crate::util::fallible::try_to_string(cause)?));
        }
    }
    Ok(())
}
