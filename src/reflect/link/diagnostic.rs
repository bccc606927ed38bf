//! What matching finds, and the rules behind it.

use alloc::string::String;
use core::ffi::CStr;
use core::fmt;

use crate::nir::{Diagnostic, Severity, rules, write_diagnostic};
use crate::reflect::layout::ResourceRule;
use crate::xfb::XfbRule;

const MATCHING: &CStr = c"Vulkan, Interface Matching";

rules! {
    /// A rule between the stages of a pipeline.
    pub enum LinkRule {
        /// Every component of an input is declared by the stage before.
        Declared = c"VUID-RuntimeSpirv-OpEntryPoint-08743",
        /// A component has the same type and width on both sides.
        ComponentType = c"VUID-RuntimeSpirv-OpEntryPoint-07754",
        /// Without `maintenance4`, an output vector is no longer than its input.
        VectorLength = c"VUID-RuntimeSpirv-maintenance4-06817",
        /// Both sides agree on `Location`, `Component`, `Patch` and `PerPrimitiveEXT`.
        Decorations = c"VUID-RuntimeSpirv-OpVariable-08746",
        /// Both sides have the same shape, except that a vector may read a longer vector.
        Shape = MATCHING,
        /// The stage before declares each built-in that is read, except by a fragment shader.
        Builtin = MATCHING,
        /// A user-defined variable has a location.
        HasLocation = c"VUID-StandaloneSpirv-Location-04916",
        /// An output is read. Breaking this rule is never an error.
        Unread = MATCHING,
        /// An output and the input that it feeds have one HLSL semantic. This is never an error.
        SameSemantic = c"HLSL, Semantics",
        /// A geometry shader writes `PrimitiveId` if the fragment shader reads it.
        GeometryPrimitiveId = c"VUID-VkGraphicsPipelineCreateInfo-pStages-00740",
        /// A mesh shader writes `PrimitiveId` if the fragment shader reads it.
        MeshPrimitiveId = c"VUID-VkGraphicsPipelineCreateInfo-PrimitiveId-06264",
        /// A tessellation shader declares triangles, quads or isolines.
        HasSubdivision = c"VUID-VkGraphicsPipelineCreateInfo-pStages-00732",
        /// If both tessellation shaders declare a subdivision, it is the same.
        SameSubdivision = c"VUID-VkGraphicsPipelineCreateInfo-pStages-00733",
        /// A tessellation shader declares the size of the output patch.
        HasPatchSize = c"VUID-VkGraphicsPipelineCreateInfo-pStages-00734",
        /// If both tessellation shaders declare the size of the output patch, it is the same.
        SamePatchSize = c"VUID-VkGraphicsPipelineCreateInfo-pStages-00735",
        /// If both tessellation shaders declare a spacing or a vertex order, it is the same.
        SameTessellation = c"Vulkan, Tessellator",
        /// A geometry shader takes the primitives that tessellation makes.
        GeometryInput = c"VUID-VkGraphicsPipelineCreateInfo-pStages-00739",
        /// A task shader passes the payload that the mesh shader declares.
        TaskPayload = c"VUID-RuntimeSpirv-MeshEXT-10883",
        /// A mesh shader that follows a task shader does not declare `DrawIndex`.
        DrawIndex = c"VUID-VkGraphicsPipelineCreateInfo-pStages-09631",
        /// The task and mesh shaders are both for `EXT_mesh_shader`, or both for `NV_mesh_shader`.
        MeshExtension = c"VUID-VkGraphicsPipelineCreateInfo-TaskNV-07063",
        ;
        /// A rule that one shader breaks by itself.
        OneSide(XfbRule),
        /// A rule for the descriptors, push constants, vertex inputs or constants of the stages.
        Resource(ResourceRule),
    }
}

/// A [`Diagnostic`] about two stages, with its subjects as fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkDiagnostic {
    /// The rule that it is about.
    pub rule: LinkRule,
    /// Whether the rule is broken.
    pub severity: Severity,
    /// A sentence with the names and values, safe to print.
    pub message: String,
    /// The output concerned, as an index into the producer's variables.
    pub output: Option<usize>,
    /// The input concerned, as an index into the consumer's variables.
    pub input: Option<usize>,
}

/// The producer is shader 0, and the consumer shader 1.
impl From<Diagnostic<LinkRule>> for LinkDiagnostic {
    fn from(found: Diagnostic<LinkRule>) -> Self {
        let (output, input) = (found.variable_of(0), found.variable_of(1));
        Self { rule: found.rule, severity: found.severity, message: found.message, output, input }
    }
}

impl fmt::Display for LinkDiagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_diagnostic(f, self.rule, &self.message)
    }
}
