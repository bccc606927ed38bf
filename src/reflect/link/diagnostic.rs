//! The rules between stages, and where each is written.

use core::ffi::CStr;

use crate::nir::rules;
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
        /// Both sides agree on `Location`, `Component`, `Patch`, `PerPrimitiveEXT` and the members
        /// of their block of built-ins.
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
        /// A task shader passes the payload that the mesh shader accesses.
        TaskPayload = c"VUID-RuntimeSpirv-MeshEXT-12380",
        /// A mesh shader that follows a task shader does not declare `DrawIndex`.
        DrawIndex = c"VUID-VkGraphicsPipelineCreateInfo-pStages-09631",
        /// The task and mesh shaders are both for `EXT_mesh_shader`, or both for `NV_mesh_shader`.
        MeshExtension = c"VUID-VkGraphicsPipelineCreateInfo-TaskNV-07063",
        /// The position and the other outputs for the rasterizer are in the stream that it takes.
        RasterizedStream = c"VUID-VkGraphicsPipelineCreateInfo-rasterizationStream-02319",
        /// Those outputs are in stream 0, unless the pipeline rasterizes another.
        RasterizedStreamZero = c"VUID-VkGraphicsPipelineCreateInfo-rasterizationStream-02320",
        /// Some shader sends each payload, callable data and hit attribute that another accesses.
        RayData = c"Vulkan, Ray Tracing Pipeline Interface",
        ;
        /// A rule that one shader breaks by itself.
        OneSide(XfbRule),
        /// A rule for the descriptors, push constants, vertex inputs or constants of the stages.
        Resource(ResourceRule),
    }
}

impl LinkRule {
    /// Whether `name` is its reference, or the number that ends its VUID, in any letter case.
    pub(super) fn is_called(self, name: &[u8]) -> bool {
        let (name, reference) = (name.trim_ascii(), self.reference());
        let number = reference.strip_prefix("VUID-").and_then(|rest| rest.rsplit('-').next());
        let given = core::str::from_utf8(name).ok().and_then(|name| name.parse::<u32>().ok());
        name.eq_ignore_ascii_case(reference.as_bytes())
            || given.is_some() && given == number.and_then(|number| number.parse().ok())
    }

    /// Its own rules, and those of the sets that it holds.
    pub(super) fn every() -> impl Iterator<Item = Self> {
        let one_sided = XfbRule::ALL.iter().copied().map(Self::OneSide);
        let of_resources = ResourceRule::ALL.iter().copied().map(Self::Resource);
        Self::ALL.iter().copied().chain(one_sided).chain(of_resources)
    }
}
