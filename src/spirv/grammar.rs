//! The numbers of the SPIR-V specification that the reader knows.

#![allow(
    clippy::upper_case_acronyms,
    clippy::enum_variant_names,
    reason = "the specification's names"
)]

pub(super) const MAGIC_NUMBER: u32 = 0x0723_0203;

macro_rules! enumeration {
    ($name:ident { $($variant:ident = $value:literal,)* }) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum $name {
            $($variant = $value,)*
        }

        impl $name {
            #[allow(dead_code, reason = "some are only compared as numbers")]
            pub(super) fn from_u32(value: u32) -> Option<Self> {
                match value {
                    $($value => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

enumeration! {
    Op {
        Name = 5, MemberName = 6, MemoryModel = 14, EntryPoint = 15, ExecutionMode = 16,
        TypeVoid = 19, TypeBool = 20, TypeInt = 21, TypeFloat = 22, TypeVector = 23,
        TypeMatrix = 24, TypeImage = 25, TypeSampler = 26, TypeSampledImage = 27, TypeArray = 28,
        TypeRuntimeArray = 29, TypeStruct = 30, TypeOpaque = 31, TypePointer = 32,
        TypeForwardPointer = 39, ConstantTrue = 41, ConstantFalse = 42, Constant = 43,
        ConstantComposite = 44, ConstantNull = 46, SpecConstantTrue = 48, SpecConstantFalse = 49,
        SpecConstant = 50, SpecConstantComposite = 51, SpecConstantOp = 52, Function = 54,
        FunctionEnd = 56, Variable = 59, Decorate = 71, MemberDecorate = 72, GroupDecorate = 74,
        GroupMemberDecorate = 75, VectorShuffle = 79, CompositeExtract = 81, CompositeInsert = 82,
        Image = 100, UConvert = 113, SConvert = 114, SNegate = 126, IAdd = 128, ISub = 130,
        IMul = 132, UDiv = 134, SDiv = 135, UMod = 137, SRem = 138, SMod = 139, All = 155,
        LogicalEqual = 164, LogicalNotEqual = 165, LogicalOr = 166, LogicalAnd = 167,
        LogicalNot = 168, Select = 169, IEqual = 170, INotEqual = 171, UGreaterThan = 172,
        SGreaterThan = 173, UGreaterThanEqual = 174, SGreaterThanEqual = 175, ULessThan = 176,
        SLessThan = 177, ULessThanEqual = 178, SLessThanEqual = 179, ShiftRightLogical = 194,
        ShiftRightArithmetic = 195, ShiftLeftLogical = 196, BitwiseOr = 197, BitwiseXor = 198,
        BitwiseAnd = 199, Not = 200, ConstantCompositeReplicateEXT = 4461,
        SpecConstantCompositeReplicateEXT = 4462, TypeAccelerationStructureKHR = 5341,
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
        ShaderIndexAMDX = 5073, ViewportMaskNV = 5253, PositionPerViewNV = 5261,
        ViewportMaskPerViewNV = 5262, FullyCoveredEXT = 5264, TaskCountNV = 5274,
        PrimitiveCountNV = 5275, PrimitiveIndicesNV = 5276, ClipDistancePerViewNV = 5277,
        CullDistancePerViewNV = 5278, LayerPerViewNV = 5279, MeshViewCountNV = 5280,
        MeshViewIndicesNV = 5281, BaryCoordKHR = 5286, BaryCoordNoPerspKHR = 5287,
        FragSizeEXT = 5292, FragInvocationCountEXT = 5293, PrimitivePointIndicesEXT = 5294,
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
    Decoration {
        RelaxedPrecision = 0, Block = 2, BufferBlock = 3, RowMajor = 4, ArrayStride = 6,
        MatrixStride = 7, CPacked = 10, BuiltIn = 11, NoPerspective = 13, Flat = 14, Patch = 15,
        Centroid = 16, Sample = 17, Invariant = 18, Restrict = 19, Aliased = 20, Volatile = 21,
        Constant = 22, Coherent = 23, NonWritable = 24, NonReadable = 25, Uniform = 26, Stream = 29,
        Location = 30, Component = 31, Index = 32, Binding = 33, DescriptorSet = 34, Offset = 35,
        XfbBuffer = 36, XfbStride = 37, InputAttachmentIndex = 43, Alignment = 44,
        ExplicitInterpAMD = 4999, PerPrimitiveEXT = 5271, PerViewNV = 5272, PerVertexKHR = 5285,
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
        Xfb = 11, SubgroupSize = 35, ShaderIndexAMDX = 5073,
    }
}

enumeration! {
    MemoryModel {
        OpenCL = 2, Vulkan = 3,
    }
}

enumeration! {
    StorageClass {
        UniformConstant = 0, Input = 1, Uniform = 2, Output = 3, Function = 7, PushConstant = 9,
        AtomicCounter = 10, Image = 11, StorageBuffer = 12, PhysicalStorageBuffer = 5349,
    }
}

enumeration! {
    Dim {
        Dim1D = 0, Dim2D = 1, Dim3D = 2, DimCube = 3, DimRect = 4, DimBuffer = 5,
        DimSubpassData = 6, DimTileImageDataEXT = 4173,
    }
}

enumeration! {
    FPEncoding {
        BFloat16KHR = 0, Float8E4M3EXT = 4214, Float8E5M2EXT = 4215,
    }
}
