//! The rules, and where each is written.

use core::ffi::CStr;

use crate::nir::rules;

const GLSL: &CStr = c"GLSL 4.60, 4.4.2.1";

rules! {
    /// A rule that a shader's inputs or outputs can break.
    pub enum XfbRule {
        /// A buffer index is in range, for every element of an array of blocks.
        BufferIndex = GLSL,
        /// An offset is a multiple of the size of the components that it places.
        OffsetMultiple = GLSL,
        /// An array with no length is not captured.
        UnsizedArray = GLSL,
        /// A stride is a multiple of 4, or of 8 if the buffer captures a 64-bit type.
        StrideMultiple = GLSL,
        /// No capture runs past the stride.
        PastStride = GLSL,
        /// A stride holds no more components than the device interleaves.
        InterleavedComponents = GLSL,
        /// What holds a 64-bit type starts on a multiple of 8.
        Offset64 = c"VUID-StandaloneSpirv-Offset-04687",
        /// A block with a captured 64-bit member has a stride that is a multiple of 8.
        BlockSize64 = c"VUID-StandaloneSpirv-Offset-04689",
        /// The first captured member of a block that captures a 64-bit type starts on a multiple of 8.
        FirstMember64 = c"VUID-StandaloneSpirv-Offset-04690",
        /// What holds a 32-bit type starts on a multiple of 4.
        Offset32 = c"VUID-StandaloneSpirv-Offset-04691",
        /// Captured components are 32 or 64 bits wide.
        ComponentWidth = c"VUID-StandaloneSpirv-Offset-04692",
        /// A capture has a buffer and a stride as well as an offset.
        Incomplete = c"VUID-StandaloneSpirv-Offset-04716",
        /// A buffer has one stride.
        OneStride = c"VUID-StandaloneSpirv-XfbBuffer-04693",
        /// A buffer takes one stream.
        OneStream = c"VUID-StandaloneSpirv-Stream-04694",
        /// Captures in a buffer do not overlap.
        Overlap = c"VUID-StandaloneSpirv-XfbBuffer-04696",
        /// A block and its members name one buffer.
        OneBuffer = c"VUID-StandaloneSpirv-XfbBuffer-04697",
        /// A component is at most 3.
        ComponentRange = c"VUID-StandaloneSpirv-Component-04920",
        /// A vector of up to 32 bits fits its slot.
        ComponentsFit = c"VUID-StandaloneSpirv-Component-04921",
        /// A 64-bit scalar or pair fits its slot.
        ComponentsFit64 = c"VUID-StandaloneSpirv-Component-04922",
        /// A 64-bit scalar or pair starts on an even component.
        ComponentEven64 = c"VUID-StandaloneSpirv-Component-04923",
        /// Only scalars, vectors and arrays of them have a component.
        ComponentType = c"VUID-StandaloneSpirv-Component-10583",
        /// A 64-bit vector of more than two has no component.
        ComponentLong64 = c"VUID-StandaloneSpirv-Component-07703",
        /// No two outputs of one stream, or one source of a blend, share a component of a location.
        SharedComponent = c"VUID-StandaloneSpirv-OpEntryPoint-08722",
        /// A capture ends within the data that the device writes for a vertex.
        BufferDataSize = c"VUID-RuntimeSpirv-Offset-06308",
        /// A stream's buffers together stay within the device's data for a vertex.
        StreamDataSize = c"VUID-RuntimeSpirv-XfbBuffer-06309",
        /// The device has the stream.
        StreamIndex = c"VUID-RuntimeSpirv-Stream-06312",
        /// The device allows the stride.
        BufferDataStride = c"VUID-RuntimeSpirv-XfbStride-06313",
        /// Only the last stage before rasterization has the `Xfb` execution mode.
        LastStage = c"VUID-VkGraphicsPipelineCreateInfo-pStages-02318",
        /// No stage of a mesh pipeline has the `Xfb` execution mode.
        MeshStage = c"VUID-VkGraphicsPipelineCreateInfo-None-02322",
        /// The captures fit a `nir_xfb_info`.
        Gatherable = c"nir_xfb_info",
        /// An input with a component is an array of arrays only if the outer one runs over vertices.
        InputArrays = c"VUID-StandaloneSpirv-Execution-10584",
        /// An output with a component is an array of arrays only if the outer one runs over vertices.
        OutputArrays = c"VUID-StandaloneSpirv-Execution-10585",
        /// No two inputs share a component of a location.
        SharedInput = c"VUID-StandaloneSpirv-OpEntryPoint-08721",
        /// A fragment shader's inputs at one location are interpolated alike.
        OneInterpolation = c"VUID-StandaloneSpirv-Input-10604",
        /// At most one stage of a pipeline has the `Xfb` execution mode. Only linking checks this.
        OneStage = c"VUID-VkGraphicsPipelineCreateInfo-pStages-02317",
        /// The `GeometryStreams` capability needs its feature. Only linking checks this.
        GeometryStreams = c"VUID-VkGraphicsPipelineCreateInfo-geometryStreams-02321",
        /// The inputs and outputs have few enough locations and members to fit the budget.
        Checkable = c"nirlayout's limits",
    }
}
