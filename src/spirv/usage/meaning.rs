//! What each instruction in a function means to the reader. The grammar gives only its operands.

use crate::spirv::parse::grammar::{Class, Op};

/// Instructions that have the same effects share a variant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Meaning {
    /// It takes and gives only values, and leaves no trace in the interface.
    Values,
    /// These two take only values too, unless a composite can hold a pointer or a handle.
    Extracts,
    Combines,
    Load,
    Store,
    CopyMemory,
    CopyMemorySized,
    Variable,
    FunctionCall,
    ReturnValue,
    ExtInst,

    AccessChain,
    PtrAccessChain,
    UntypedAccessChain,
    UntypedPtrAccessChain,
    ArrayLength,
    UntypedArrayLength,
    BufferPointer,
    UntypedImageTexelPointer,
    CopyObject,
    /// The result is somewhere in what the first operand leads to.
    Cast,
    /// The result is any of the operands.
    Choice,
    SampledImage,
    /// A pointer among the operands goes where it cannot be followed.
    Loses,

    /// It names its pointers and images, and neither reads nor writes through them.
    Names,
    /// It reads through all its pointers and images.
    Reads,
    /// It writes through the operand that `written_operand` gives, and reads through the others.
    Writes,
    /// It may do anything through any operand. An instruction with no stated meaning gets this one.
    ReadsAndWrites,
    /// The same, and it names a payload by its location.
    CallByLocation,
    /// Of cooperative matrices and vectors.
    MatrixLoad,
    MatrixStore,

    QueryImage,
    SampleImplicitLod,
    SampleExplicitLod,
    Gather,
    ImageRead,
    ImageWrite,
    AtomicLoad,
    AtomicStore,
    AtomicUpdate,

    ControlBarrier,
    MemoryBarrier,
    WaitEvents,
    EmitVertex,
    EndPrimitive,
    EmitMeshTasks,
    WritePackedPrimitiveIndices,
    IsHelperInvocation,
    Discard,
    CoarseDerivative,
    FineDerivative,
    QuadExchange,
    QuadVote,
    /// An election, vote, ballot, broadcast, shuffle or sum across a subgroup.
    Subgroup,
}

impl Meaning {
    /// The speed goal needs a table for the core's opcodes, which come up in every function.
    #[inline(always)]
    pub(super) fn of(opcode: u16) -> Self {
        static CORE: [Meaning; 512] = {
            let (mut all, mut opcode) = ([Meaning::Values; 512], 0);
            while opcode < all.len() {
                all[opcode] = Meaning::search(opcode as u16);
                opcode += 1;
            }
            all
        };
        CORE.get(usize::from(opcode)).map_or_else(|| Self::search(opcode), |found| *found)
    }

    #[cold]
    const fn search(opcode: u16) -> Self {
        let Some(op) = Op::search(opcode as u32) else { return Self::ReadsAndWrites };
        match (Self::stated(op), op.class()) {
            (Some(meaning), _) => meaning,
            (_, Class::Group | Class::NonUniform) => Self::Subgroup,
            (
                _,
                Class::Arithmetic
                | Class::Bit
                | Class::Composite
                | Class::ControlFlow
                | Class::Conversion
                | Class::Debug
                | Class::RelationalAndLogical,
            ) => Self::Values,
            _ => Self::ReadsAndWrites,
        }
    }

    /// Every instruction that takes a pointer, an image or a function is here. Whatever the meaning, a
    /// function among the operands counts as called.
    #[rustfmt::skip]
    const fn stated(op: Op) -> Option<Self> {
        use Op::*;
        Some(match op {
            FunctionEnd | Undef | GroupNonUniformInverseBallot
            | GroupNonUniformBallotBitExtract | GroupNonUniformBallotBitCount
            | GroupNonUniformBallotFindLSB | GroupNonUniformBallotFindMSB
            | ConvertUToAccelerationStructureKHR => Self::Values,
            Load => Self::Load,
            Store => Self::Store,
            CopyMemory => Self::CopyMemory,
            CopyMemorySized => Self::CopyMemorySized,
            Variable => Self::Variable,
            FunctionCall => Self::FunctionCall,
            ReturnValue => Self::ReturnValue,
            ExtInst | ExtInstWithForwardRefsKHR => Self::ExtInst,

            AccessChain | InBoundsAccessChain => Self::AccessChain,
            PtrAccessChain | InBoundsPtrAccessChain => Self::PtrAccessChain,
            UntypedAccessChainKHR | UntypedInBoundsAccessChainKHR => Self::UntypedAccessChain,
            UntypedPtrAccessChainKHR | UntypedInBoundsPtrAccessChainKHR => Self::UntypedPtrAccessChain,
            ArrayLength => Self::ArrayLength,
            UntypedArrayLengthKHR => Self::UntypedArrayLength,
            BufferPointerEXT => Self::BufferPointer,
            UntypedImageTexelPointerEXT => Self::UntypedImageTexelPointer,
            CopyObject | FreezeKHR => Self::CopyObject,
            CompositeExtract => Self::Extracts,
            ImageTexelPointer | Image | CopyLogical | Bitcast | ConvertUToPtr
            | PtrCastToGeneric | GenericCastToPtr | GenericCastToPtrExplicit | RawAccessChainNV
            | PtrCastToCrossWorkgroupALTERA | CrossWorkgroupCastToPtrALTERA => Self::Cast,
            Select | Phi => Self::Choice,
            SampledImage => Self::SampledImage,
            CompositeConstruct | CompositeInsert | CompositeConstructReplicateEXT
            | CompositeConstructContinuedINTEL => Self::Combines,
            ConvertPtrToU | ConditionalCopyObjectINTEL => Self::Loses,

            ImageQueryFormat | ImageQueryOrder | TensorQuerySizeARM | PtrEqual | PtrNotEqual | PtrDiff
            | SizeOf | GenericPtrMemSemantics | LifetimeStart | LifetimeStop | RestoreMemoryINTEL
            | NodePayloadArrayLengthAMDX | ConstantFunctionPointerINTEL | FunctionParameter => Self::Names,

            UntypedPrefetchKHR | SubgroupBlockPrefetchINTEL | Subgroup2DBlockPrefetchINTEL
            | SubgroupBlockReadINTEL | SubgroupImageBlockReadINTEL | SubgroupImageMediaBlockReadINTEL
            | MaskedGatherINTEL | WritePipe | ReservedWritePipe | ColorAttachmentReadEXT
            | ImageSampleFootprintNV | ImageSampleWeightedQCOM | ImageBoxFilterQCOM
            | ImageBlockMatchSSDQCOM | ImageBlockMatchSADQCOM | ImageBlockMatchWindowSSDQCOM
            | ImageBlockMatchWindowSADQCOM | ImageBlockMatchGatherSSDQCOM | ImageBlockMatchGatherSADQCOM
            | CooperativeVectorMatrixMulNV | CooperativeVectorMatrixMulAddNV | CooperativeMatrixReduceNV
            | RayQueryInitializeKHR | FetchMicroTriangleVertexPositionNV
            | FetchMicroTriangleVertexBarycentricNV | HitObjectRecordHitNV | HitObjectRecordHitMotionNV
            | HitObjectRecordHitWithIndexNV | HitObjectRecordHitWithIndexMotionNV
            | HitObjectRecordFromQueryEXT | GetKernelNDrangeSubGroupCount
            | GetKernelNDrangeMaxSubGroupSize | GetKernelWorkGroupSize
            | GetKernelPreferredWorkGroupSizeMultiple | GetKernelLocalSizeForSubgroupCount
            | GetKernelMaxNumSubgroups | SubgroupAvcImeEvaluateWithSingleReferenceINTEL
            | SubgroupAvcImeEvaluateWithDualReferenceINTEL
            | SubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL
            | SubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL
            | SubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL
            | SubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL
            | SubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL
            | SubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL
            | SubgroupAvcRefEvaluateWithSingleReferenceINTEL | SubgroupAvcRefEvaluateWithDualReferenceINTEL
            | SubgroupAvcRefEvaluateWithMultiReferenceINTEL
            | SubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL | SubgroupAvcSicEvaluateIpeINTEL
            | SubgroupAvcSicEvaluateWithSingleReferenceINTEL | SubgroupAvcSicEvaluateWithDualReferenceINTEL
            | SubgroupAvcSicEvaluateWithMultiReferenceINTEL
            | SubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL => Self::Reads,

            _ if written_operand(op).is_some() => Self::Writes,

            TraceRayKHR | TraceRayMotionNV | ExecuteCallableKHR | HitObjectTraceRayNV
            | HitObjectTraceRayMotionNV | HitObjectExecuteShaderNV | HitObjectTraceRayEXT
            | HitObjectTraceRayMotionEXT | HitObjectExecuteShaderEXT | HitObjectReorderExecuteShaderEXT
            | HitObjectTraceReorderExecuteEXT | HitObjectTraceMotionReorderExecuteEXT
            | CooperativeVectorOuterProductAccumulateNV | CooperativeVectorReduceSumAccumulateNV
            | CooperativeMatrixPerElementOpNV | EnqueueKernel | TaskSequenceCreateALTERA
            | EnqueueNodePayloadsAMDX | FinishWritingNodePayloadAMDX => Self::ReadsAndWrites,
            TraceNV | TraceMotionNV | ExecuteCallableNV => Self::CallByLocation,
            CooperativeMatrixLoadKHR | CooperativeMatrixLoadNV | CooperativeMatrixLoadTensorNV
            | CooperativeVectorLoadNV => Self::MatrixLoad,
            CooperativeMatrixStoreKHR | CooperativeMatrixStoreNV | CooperativeMatrixStoreTensorNV
            | CooperativeVectorStoreNV => Self::MatrixStore,

            ImageQuerySize | ImageQuerySizeLod | ImageQueryLevels | ImageQuerySamples => Self::QueryImage,
            ImageSampleImplicitLod | ImageSampleDrefImplicitLod | ImageSampleProjImplicitLod
            | ImageSampleProjDrefImplicitLod | ImageSparseSampleImplicitLod
            | ImageSparseSampleDrefImplicitLod | ImageSparseSampleProjImplicitLod
            | ImageSparseSampleProjDrefImplicitLod | ImageQueryLod => Self::SampleImplicitLod,
            ImageSampleExplicitLod | ImageSampleDrefExplicitLod | ImageSampleProjExplicitLod
            | ImageSampleProjDrefExplicitLod | ImageSparseSampleExplicitLod
            | ImageSparseSampleDrefExplicitLod | ImageSparseSampleProjExplicitLod
            | ImageSparseSampleProjDrefExplicitLod | ImageFetch | ImageSparseFetch | TensorReadARM
            | FragmentMaskFetchAMD | FragmentFetchAMD => Self::SampleExplicitLod,
            ImageGather | ImageDrefGather | ImageSparseGather | ImageSparseDrefGather => Self::Gather,
            ImageRead | ImageSparseRead => Self::ImageRead,
            ImageWrite | TensorWriteARM => Self::ImageWrite,
            AtomicLoad => Self::AtomicLoad,
            AtomicStore | AtomicFlagClear => Self::AtomicStore,
            _ if matches!(op.class(), Class::Atomic) => Self::AtomicUpdate,

            ControlBarrier | ControlBarrierArriveINTEL | ControlBarrierWaitINTEL
            | MemoryNamedBarrier => Self::ControlBarrier,
            MemoryBarrier => Self::MemoryBarrier,
            GroupWaitEvents => Self::WaitEvents,
            EmitVertex | EmitStreamVertex => Self::EmitVertex,
            EndPrimitive | EndStreamPrimitive => Self::EndPrimitive,
            EmitMeshTasksEXT => Self::EmitMeshTasks,
            WritePackedPrimitiveIndices4x8NV => Self::WritePackedPrimitiveIndices,
            IsHelperInvocationEXT => Self::IsHelperInvocation,
            Kill | TerminateInvocation | DemoteToHelperInvocation => Self::Discard,
            // Mesa takes a plain derivative to be coarse.
            DPdx | DPdy | Fwidth | DPdxCoarse | DPdyCoarse | FwidthCoarse => Self::CoarseDerivative,
            DPdxFine | DPdyFine | FwidthFine => Self::FineDerivative,
            GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => Self::QuadExchange,
            GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR => Self::QuadVote,
            _ => return None,
        })
    }
}

/// The position of the one operand that an instruction writes through.
#[rustfmt::skip]
pub(super) const fn written_operand(op: Op) -> Option<u32> {
    use Op::*;
    Some(match op {
        SubgroupBlockWriteINTEL | SubgroupImageBlockWriteINTEL
        | SubgroupImageMediaBlockWriteINTEL => 0,
        HitObjectGetAttributesNV | HitObjectGetAttributesEXT | MaskedScatterINTEL => 1,
        GroupAsyncCopy | UntypedGroupAsyncCopyKHR | ReadPipe => 3,
        ReservedReadPipe | Subgroup2DBlockStoreINTEL => 5,
        Subgroup2DBlockLoadINTEL | Subgroup2DBlockLoadTransformINTEL
        | Subgroup2DBlockLoadTransposeINTEL => 9,
        _ => return None,
    })
}

/// Whether an instruction samples or gathers with a depth comparison.
#[rustfmt::skip]
pub(super) fn compares_depth(op: Option<Op>) -> bool {
    use Op::*;
    matches!(op, Some(
        ImageSampleDrefImplicitLod | ImageSampleDrefExplicitLod | ImageSampleProjDrefImplicitLod
        | ImageSampleProjDrefExplicitLod | ImageDrefGather | ImageSparseSampleDrefImplicitLod
        | ImageSparseSampleDrefExplicitLod | ImageSparseSampleProjDrefImplicitLod
        | ImageSparseSampleProjDrefExplicitLod | ImageSparseDrefGather
    ))
}

#[cfg(test)]
mod tests {
    use alloc::format;
    use alloc::vec::Vec;

    use super::{Meaning, Op, compares_depth};

    #[test]
    fn every_instruction_that_takes_a_pointer_an_image_or_a_function_has_a_stated_meaning() {
        let takers = Vec::from_iter(Op::ALL.iter().filter(|op| op.signature().takes_handle()));
        assert!(takers.len() > 100);
        let unstated = takers.iter().filter(|op| Meaning::stated(***op).is_none());
        assert_eq!(Vec::from_iter(unstated), [&&Op::Nop; 0]);
    }

    #[test]
    fn the_instructions_that_compare_depth_are_those_with_a_reference_in_their_names() {
        for &op in Op::ALL {
            assert_eq!(compares_depth(Some(op)), format!("{op:?}").contains("Dref"), "{op:?}");
        }
    }
}
