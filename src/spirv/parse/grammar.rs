//! The numbers of the SPIR-V specification that the reader knows.

#![allow(
    clippy::upper_case_acronyms,
    clippy::enum_variant_names,
    reason = "the specification's names"
)]

pub(crate) const MAGIC_NUMBER: u32 = 0x0723_0203;
pub(crate) const FUNCTION_END: u16 = 56;

/// An enum whose variants count from 0, so that they can index a table, and their numbers in SPIR-V.
macro_rules! enumeration {
    ($(#[$summary:meta])? $name:ident { $($(#[$about:meta])* $variant:ident = $value:pat,)* }) => {
        $(#[$summary])?
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
        pub(crate) enum $name {
            $($(#[$about])* $variant,)*
        }

        impl $name {
            /// The core's numbers are small, and are looked up for every instruction. With a plain
            /// `match` the reader is no longer twice as fast as SPIRV-Cross.
            #[inline(always)]
            pub(crate) fn from_u32(value: u32) -> Option<Self> {
                static SMALL: [Option<$name>; 256] = {
                    let (mut all, mut value) = ([None; 256], 0);
                    while value < all.len() {
                        all[value] = $name::search(value as u32);
                        value += 1;
                    }
                    all
                };
                SMALL.get(value as usize).map_or_else(|| Self::search(value), |found| *found)
            }

            #[cold]
            #[allow(clippy::match_overlapping_arm, reason = "a last range may take what is left")]
            const fn search(value: u32) -> Option<Self> {
                match value {
                    $($value => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

enumeration! {
    /// The instructions outside functions. Those that are treated alike share a variant.
    Op {
        Extension = 10, ExtInstImport = 11, MemoryModel = 14, EntryPoint = 15,
        ExecutionMode = 16 | 331, Capability = 17, Function = 54, Variable = 59,
        UntypedVariableKHR = 4418, GraphEntryPointARM = 4182, TypeCooperativeMatrixKHR = 4456,
        Name = 5, MemberName = 6, GroupDecorate = 74, GroupMemberDecorate = 75,
        /// With the forms that take ids or strings.
        Decorate = 71 | 332 | 5632, MemberDecorate = 72 | 5127 | 5633,
        /// Source text, debug information, `OpTypeFunction` and `OpDecorationGroup`.
        Ignored = 2..=4 | 7 | 8 | 12 | 33 | 73 | 317 | 330 | 4433,

        TypeVoid = 19, TypeBool = 20, TypeInt = 21, TypeFloat = 22, TypeVector = 23,
        TypeMatrix = 24, TypeImage = 25, TypeSampler = 26, TypeSampledImage = 27, TypeArray = 28,
        TypeRuntimeArray = 29, TypeStruct = 30, TypeOpaque = 31, TypePointer = 32,
        TypeForwardPointer = 39, TypeTensorARM = 4163, TypeUntypedPointerKHR = 4417,
        TypeRayQueryKHR = 4472, TypeVectorIdEXT = 5288, TypeAccelerationStructureKHR = 5341,

        ConstantTrue = 41, ConstantFalse = 42, Constant = 43, SpecConstantTrue = 48,
        SpecConstantFalse = 49, SpecConstant = 50, SpecConstantOp = 52,
        /// With the forms for specialisation constants.
        ConstantComposite = 44 | 51, ConstantCompositeReplicateEXT = 4461 | 4462,
        /// With `OpUndef`.
        ConstantNull = 1 | 46,
    }
}

impl Op {
    pub(crate) fn is_type(self) -> bool {
        (Self::TypeVoid..=Self::TypeAccelerationStructureKHR).contains(&self)
    }
}

enumeration! {
    /// The instructions inside functions. Those that have the same effects share a variant.
    BodyOp {
        ExtInst = 12, FunctionParameter = 55, FunctionEnd = 56, FunctionCall = 57, Variable = 59,
        Load = 61, Store = 62, CopyMemory = 63, CopyMemorySized = 64, ArrayLength = 68,
        CompositeConstruct = 80, CompositeExtract = 81, CompositeInsert = 82, CopyObject = 83,
        SampledImage = 86, ConvertPtrToU = 117, ControlBarrier = 224, MemoryBarrier = 225,
        AtomicLoad = 227, Label = 248, ReturnValue = 254, WaitEvents = 260,
        UntypedArrayLength = 4425, BufferPointer = 5119, UntypedImageTexelPointer = 5126,
        EmitMeshTasks = 5294, WritePackedPrimitiveIndices = 5299, IsHelperInvocation = 5381,
        /// `OpTraceNV`, `OpTraceMotionNV` and `OpExecuteCallableNV`, which name a payload by its location.
        CallByLocation = 5337 | 5338 | 5344,
        /// Each of the four access chains also has an `InBounds` form.
        AccessChain = 65 | 66, PtrAccessChain = 67 | 70,
        UntypedAccessChain = 4419 | 4420, UntypedPtrAccessChain = 4423 | 4424,
        /// `OpImageTexelPointer`, `OpImage`, `OpCopyLogical`, the casts of pointers and `OpRawAccessChainNV`.
        Cast = 60 | 100 | 120..=124 | 400 | 5398,
        /// `OpSelect` and `OpPhi`.
        Choice = 169 | 245,
        /// The comparisons of pointers, and the queries of a kernel's image format or a tensor's size.
        Inspect = 101 | 102 | 401..=403 | 4166,
        /// The queries of an image's size, levels and samples.
        QueryImage = 103 | 104 | 106 | 107,
        /// With the sparse forms, and `OpImageQueryLod`.
        SampleImplicitLod = 87 | 89 | 91 | 93 | 105 | 305 | 307 | 309 | 311,
        /// With the sparse forms, the fetches and `OpTensorReadARM`.
        SampleExplicitLod = 88 | 90 | 92 | 94 | 95 | 306 | 308 | 310 | 312 | 313 | 4164 | 5011 | 5012,
        /// With the sparse and depth-comparing forms.
        Gather = 96 | 97 | 314 | 315,
        /// With the sparse form.
        ImageRead = 98 | 320,
        /// With `OpTensorWriteARM`.
        ImageWrite = 99 | 4165,
        /// With `OpAtomicFlagClear`.
        AtomicStore = 228 | 319,
        /// The atomic instructions that both read and write.
        AtomicUpdate = 229..=242 | 318 | 5614 | 5615 | 6035,
        /// Of cooperative matrices and vectors.
        MatrixLoad = 4457 | 5302 | 5359 | 5367, MatrixStore = 4458 | 5303 | 5360 | 5368,
        /// Mesa takes a plain `OpDPdx`, `OpDPdy` or `OpFwidth` to be coarse.
        CoarseDerivative = 207..=209 | 213..=215, FineDerivative = 210..=212,
        /// With the forms that name a stream.
        EmitVertex = 218 | 220, EndPrimitive = 219 | 221,
        /// `OpKill`, `OpTerminateInvocation` and `OpDemoteToHelperInvocation`.
        Discard = 252 | 4416 | 5380,
        /// Broadcasts and swaps within a quad, and votes within one.
        QuadExchange = 365 | 366, QuadVote = 5110 | 5111,
        /// Elections, votes, ballots, broadcasts, shuffles and arithmetic across a subgroup.
        Subgroup = 261..=271 | 333..=339 | 345..=364 | 4421 | 4422 | 4428..=4432 | 5000..=5007
            | 5296 | 5571..=5574 | 6401..=6408,
        /// The rest of the core, which takes only values. A kernel's copies, pipes and queues are
        /// left out, since they take pointers, as an extension's instruction may.
        Arithmetic = 0..=258 | 272 | 273 | 305..=403,
    }
}

enumeration! {
    /// What `OpSpecConstantOp` can do to integers and Booleans.
    Operation {
        VectorShuffle = 79, CompositeExtract = 81, CompositeInsert = 82, UConvert = 113,
        SConvert = 114, SNegate = 126, IAdd = 128, ISub = 130, IMul = 132, UDiv = 134, SDiv = 135,
        UMod = 137, SRem = 138, SMod = 139, LogicalEqual = 164, LogicalNotEqual = 165,
        LogicalOr = 166, LogicalAnd = 167, LogicalNot = 168, Select = 169, IEqual = 170,
        INotEqual = 171, UGreaterThan = 172, SGreaterThan = 173, UGreaterThanEqual = 174,
        SGreaterThanEqual = 175, ULessThan = 176, SLessThan = 177, ULessThanEqual = 178,
        SLessThanEqual = 179, ShiftRightLogical = 194, ShiftRightArithmetic = 195,
        ShiftLeftLogical = 196, BitwiseOr = 197, BitwiseXor = 198, BitwiseAnd = 199, Not = 200,
    }
}

enumeration! {
    BuiltIn {
        Position = 0, PointSize = 1, ClipDistance = 3, CullDistance = 4, VertexId = 5,
        InstanceId = 6, PrimitiveId = 7, InvocationId = 8, Layer = 9, ViewportIndex = 10,
        TessLevelOuter = 11, TessLevelInner = 12, TessCoord = 13, PatchVertices = 14,
        FragCoord = 15, PointCoord = 16, FrontFacing = 17, SampleId = 18, SamplePosition = 19,
        SampleMask = 20, FragDepth = 22, HelperInvocation = 23, NumWorkgroups = 24,
        WorkgroupSize = 25, WorkgroupId = 26, LocalInvocationId = 27, GlobalInvocationId = 28,
        LocalInvocationIndex = 29, WorkDim = 30, GlobalSize = 31, EnqueuedWorkgroupSize = 32,
        GlobalOffset = 33, GlobalLinearId = 34, SubgroupSize = 36, SubgroupMaxSize = 37,
        NumSubgroups = 38, NumEnqueuedSubgroups = 39, SubgroupId = 40,
        SubgroupLocalInvocationId = 41, VertexIndex = 42, InstanceIndex = 43, SubgroupEqMask = 4416,
        SubgroupGeMask = 4417, SubgroupGtMask = 4418, SubgroupLeMask = 4419, SubgroupLtMask = 4420,
        BaseVertex = 4424, BaseInstance = 4425, DrawIndex = 4426, PrimitiveShadingRateKHR = 4432,
        DeviceIndex = 4438, ViewIndex = 4440, ShadingRateKHR = 4444, BaryCoordNoPerspAMD = 4992,
        BaryCoordNoPerspCentroidAMD = 4993, BaryCoordNoPerspSampleAMD = 4994,
        BaryCoordSmoothAMD = 4995, BaryCoordSmoothCentroidAMD = 4996,
        BaryCoordSmoothSampleAMD = 4997, BaryCoordPullModelAMD = 4998, FragStencilRefEXT = 5014,
        ShaderIndexAMDX = 5073, SamplerHeapEXT = 5122, ResourceHeapEXT = 5123,
        ViewportMaskNV = 5253, PositionPerViewNV = 5261, ViewportMaskPerViewNV = 5262,
        FullyCoveredEXT = 5264, TaskCountNV = 5274, PrimitiveCountNV = 5275,
        PrimitiveIndicesNV = 5276, ClipDistancePerViewNV = 5277, CullDistancePerViewNV = 5278,
        LayerPerViewNV = 5279, MeshViewCountNV = 5280, MeshViewIndicesNV = 5281,
        BaryCoordKHR = 5286, BaryCoordNoPerspKHR = 5287, FragSizeEXT = 5292,
        FragInvocationCountEXT = 5293, PrimitivePointIndicesEXT = 5294,
        PrimitiveLineIndicesEXT = 5295, PrimitiveTriangleIndicesEXT = 5296, CullPrimitiveEXT = 5299,
        LaunchIdKHR = 5319, LaunchSizeKHR = 5320, WorldRayOriginKHR = 5321,
        WorldRayDirectionKHR = 5322, ObjectRayOriginKHR = 5323, ObjectRayDirectionKHR = 5324,
        RayTminKHR = 5325, RayTmaxKHR = 5326, InstanceCustomIndexKHR = 5327,
        ObjectToWorldKHR = 5330, WorldToObjectKHR = 5331, HitTNV = 5332, HitKindKHR = 5333,
        HitTriangleVertexPositionsKHR = 5335, IncomingRayFlagsKHR = 5351,
        RayGeometryIndexKHR = 5352, WarpsPerSMNV = 5374, SMCountNV = 5375, WarpIDNV = 5376,
        SMIDNV = 5377, CullMaskKHR = 6021,
    }
}

enumeration! {
    /// Those up to `Alignment` have a number.
    Decoration {
        BuiltIn = 11, Location = 30, Component = 31, Index = 32, Binding = 33, DescriptorSet = 34,
        InputAttachmentIndex = 43, Offset = 35, ArrayStride = 6, MatrixStride = 7, XfbBuffer = 36,
        XfbStride = 37, Stream = 29, SpecId = 1, OffsetIdEXT = 5125, ArrayStrideIdEXT = 5124,
        CounterBuffer = 5634, Alignment = 44, Block = 2, BufferBlock = 3, RowMajor = 4, CPacked = 10,
        RelaxedPrecision = 0, NoPerspective = 13, Flat = 14, ExplicitInterpAMD = 4999,
        Centroid = 16, Sample = 17, Invariant = 18, Patch = 15, PerPrimitiveEXT = 5271,
        PerViewNV = 5272, PerVertexKHR = 5285, Constant = 22, NonReadable = 25, NonWritable = 24,
        Aliased = 20, Restrict = 19, Volatile = 21, Coherent = 23, WeightTextureQCOM = 4487,
        BlockMatchTextureQCOM = 4488, UserSemantic = 5635, PassthroughNV = 5250,
    }
}

enumeration! {
    ExecutionModel {
        Vertex = 0, TessellationControl = 1, TessellationEvaluation = 2, Geometry = 3, Fragment = 4,
        GLCompute = 5, Kernel = 6, TaskNV = 5267, MeshNV = 5268, RayGenerationKHR = 5313,
        IntersectionKHR = 5314, AnyHitKHR = 5315, ClosestHitKHR = 5316, MissKHR = 5317,
        CallableKHR = 5318, TaskEXT = 5364, MeshEXT = 5365,
    }
}

enumeration! {
    ExecutionMode {
        Invocations = 0, SpacingEqual = 1, SpacingFractionalEven = 2, SpacingFractionalOdd = 3,
        VertexOrderCw = 4, VertexOrderCcw = 5, OriginUpperLeft = 7, OriginLowerLeft = 8,
        EarlyFragmentTests = 9, PointMode = 10, Xfb = 11, DepthReplacing = 12, DepthGreater = 14,
        DepthLess = 15, DepthUnchanged = 16, LocalSize = 17, InputPoints = 19, InputLines = 20,
        InputLinesAdjacency = 21, Triangles = 22, InputTrianglesAdjacency = 23, Quads = 24,
        Isolines = 25, OutputVertices = 26, OutputPoints = 27, OutputLineStrip = 28,
        OutputTriangleStrip = 29, LocalSizeId = 38, OutputLinesEXT = 5269,
        OutputPrimitivesEXT = 5270, OutputTrianglesEXT = 5298, PixelCenterInteger = 6,
        LocalSizeHint = 18, SubgroupSize = 35, SubgroupsPerWorkgroup = 36,
        SubgroupsPerWorkgroupId = 37, LocalSizeHintId = 39, PostDepthCoverage = 4446,
        DenormPreserve = 4459, DenormFlushToZero = 4460, SignedZeroInfNanPreserve = 4461,
        RoundingModeRTE = 4462, RoundingModeRTZ = 4463, EarlyAndLateFragmentTestsAMD = 5017,
        CoalescingAMDX = 5069, StaticNumWorkgroupsAMDX = 5072, ShaderIndexAMDX = 5073,
        StencilRefUnchangedFrontAMD = 5079, StencilRefGreaterFrontAMD = 5080,
        StencilRefLessFrontAMD = 5081, StencilRefUnchangedBackAMD = 5082,
        StencilRefGreaterBackAMD = 5083, StencilRefLessBackAMD = 5084, QuadDerivativesKHR = 5088,
        RequireFullQuadsKHR = 5089, DerivativeGroupQuadsKHR = 5289, DerivativeGroupLinearKHR = 5290,
        PixelInterlockOrderedEXT = 5366, PixelInterlockUnorderedEXT = 5367,
        SampleInterlockOrderedEXT = 5368, SampleInterlockUnorderedEXT = 5369,
        MaximallyReconvergesKHR = 6023, FPFastMathDefault = 6028,
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Capability {
    Linkage = 5,
    AtomicStorage = 21,
    GeometryStreams = 54,
    ImageGatherBiasLodAMD = 5009,
}

enumeration! {
    AddressingModel {
        Logical = 0, Physical32 = 1, Physical64 = 2, PhysicalStorageBuffer64 = 5348,
    }
}

pub(crate) const OPENCL_MEMORY_MODEL: u32 = 2;

enumeration! {
    StorageClass {
        UniformConstant = 0, Input = 1, Uniform = 2, Output = 3, Workgroup = 4, CrossWorkgroup = 5,
        Private = 6, Function = 7, PushConstant = 9, AtomicCounter = 10, StorageBuffer = 12,
        TileAttachmentQCOM = 4491, NodePayloadAMDX = 5068, CallableDataKHR = 5328,
        IncomingCallableDataKHR = 5329, RayPayloadKHR = 5338, HitAttributeKHR = 5339,
        IncomingRayPayloadKHR = 5342, ShaderRecordBufferKHR = 5343, PhysicalStorageBuffer = 5349,
        HitObjectAttributeNV = 5385, TaskPayloadWorkgroupEXT = 5402, HitObjectAttributeEXT = 5411,
    }
}

/// The sampling and gathering instructions that have `Dref` in their names.
pub(crate) const DEPTH_COMPARISONS: [u16; 10] = [89, 90, 93, 94, 97, 307, 308, 311, 312, 315];

/// Whether a store to this storage class can be seen outside the shader: `Uniform`, `CrossWorkgroup`,
/// `Generic`, `AtomicCounter`, `Image`, `StorageBuffer` and `PhysicalStorageBuffer`.
pub(crate) fn is_external(storage_class: u32) -> bool {
    matches!(storage_class, 2 | 5 | 8 | 10..=12 | 5349)
}

enumeration! {
    Dim {
        Dim1D = 0, Dim2D = 1, Dim3D = 2, DimCube = 3, DimRect = 4, DimBuffer = 5,
        DimSubpassData = 6,
    }
}

enumeration! {
    FPEncoding {
        BFloat16KHR = 0, Float8E4M3EXT = 4214, Float8E5M2EXT = 4215,
    }
}
