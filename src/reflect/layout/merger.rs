//! What the parts of a layout share while stages are merged.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::Budget;
use crate::nir::io::{IndexedVariable, ShaderRef};
use crate::nir::{Diagnostic, Severity, Stage, Subject, rules};
use crate::reflect::link::LinkError;
use crate::types::Type;
use crate::util::fallible::TryPush;
use crate::util::{Brief, Table};
use crate::xfb::XfbRule;

rules! {
    /// A rule for the resources that stages share.
    pub enum ResourceRule {
        /// One type of descriptor suits every variable at a set and binding.
        DescriptorType = c"VUID-VkGraphicsPipelineCreateInfo-layout-07990",
        /// Every resource has a binding.
        HasBinding = c"VUID-StandaloneSpirv-UniformConstant-06677",
        /// One format feeds every vertex input at a location.
        AttributeFormat = c"VUID-VkGraphicsPipelineCreateInfo-Input-08733",
        /// Stages declare a buffer's members alike. Breaking this rule is never an error.
        SameBlock = c"Vulkan, Descriptor Set Interface",
        /// A shader's read-only buffers, writable buffers and counters have different bindings.
        /// Breaking this rule is never an error.
        SeparateBuffers = c"Vulkan, Descriptor Set Interface",
        /// Stages declare the push constants alike. Breaking this rule is never an error.
        SamePushConstants = c"Vulkan, Push Constant Interface",
        /// Stages declare a specialisation constant alike. Breaking this rule is never an error.
        SameConstant = c"Vulkan, Specialization Constants",
        ;
        /// A rule that a vertex shader's inputs break by themselves.
        VertexInputs(XfbRule),
    }
}

/// What a layout should hold beyond what the shaders need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutOptions {
    /// Also take the descriptors and push constants that a shader declares and does not use.
    pub includes_unused: bool,
    /// How many descriptors a runtime array gets, unless a shader needs more.
    pub runtime_array_count: u32,
}

/// The `VkShaderStageFlagBits` of a stage, or 0 for one that Vulkan lacks.
pub(super) fn stage_flag(stage: Stage) -> u32 {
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
    pub(super) shaders: &'v [ShaderRef<'v, 'a>],
    pub(super) options: LayoutOptions,
    pub(super) budget: Budget,
    /// Numbers the lists of block types that have been met, each by its start and its last type.
    /// The flag says that the list has been compared, which many bindings could otherwise repeat.
    pub(super) type_lists: Table<(usize, Type<'a>), (usize, bool)>,
    pub(in crate::reflect) diagnostics: Vec<Diagnostic<ResourceRule>>,
}

impl<'v, 'a> Merger<'v, 'a> {
    pub(in crate::reflect) fn new(
        shaders: &'v [ShaderRef<'v, 'a>],
        options: LayoutOptions,
    ) -> Self {
        let size = shaders.iter().map(|shader| size_of_val(shader.variables)).sum();
        Self {
            shaders,
            options,
            budget: Budget::for_input(size),
            type_lists: Table::default(),
            diagnostics: Vec::new(),
        }
    }

    /// The variables that the layout must serve, shader by shader. Vulkan asks only for those that
    /// are statically used.
    pub(super) fn sources(&self) -> impl Iterator<Item = Source<'v, 'a>> + use<'v, 'a> {
        let includes_unused = self.options.includes_unused;
        let all = self.shaders.iter().enumerate().flat_map(|(index, shader)| {
            let owners = (0..shader.variables.len()).map(|variable| shader.indexed(variable));
            owners.map(move |owner| Source { shader: index, stage: shader.stage, owner })
        });
        all.filter(move |source| includes_unused || !source.owner.variable.origin.usage.is_empty())
    }

    pub(super) fn report(
        &mut self,
        rule: ResourceRule,
        severity: Severity,
        subjects: impl IntoIterator<Item = Subject>,
        message: impl Display,
    ) -> Result<(), LinkError> {
        let diagnostic = Diagnostic { severity, ..Diagnostic::new(rule, subjects, message)? };
        self.budget.charge_rows(1, diagnostic.message.len())?;
        Ok(self.diagnostics.try_push(diagnostic)?)
    }
}
