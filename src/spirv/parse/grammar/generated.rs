//! The grammar of SPIR-V 1.6, revision 4.
//!
//! scripts/khronos-tables writes this file. Do not edit it.

use super::{classes, constants, enumeration, instructions, mask_operands};

instructions! { Op
    Nop = 0 b"", Undef = 1 b"TR", SourceContinued = 2 b"s", Source = 3 b"llis",
    SourceExtension = 4 b"s", Name = 5 b"is", MemberName = 6 b"ils", String = 7 b"Rs",
    Line = 8 b"ill", Extension = 10 b"s", ExtInstImport = 11 b"Rs", ExtInst = 12 b"TRili*",
    MemoryModel = 14 b"ll", EntryPoint = 15 b"lisi*", ExecutionMode = 16 b"in",
    Capability = 17 b"l", TypeVoid = 19 b"R", TypeBool = 20 b"R", TypeInt = 21 b"Rll",
    TypeFloat = 22 b"Rll", TypeVector = 23 b"Ril", TypeMatrix = 24 b"Ril",
    TypeImage = 25 b"Rilllllll", TypeSampler = 26 b"R", TypeSampledImage = 27 b"Ri",
    TypeArray = 28 b"Rii", TypeRuntimeArray = 29 b"Ri", TypeStruct = 30 b"Ri*",
    TypeOpaque = 31 b"Rs", TypePointer = 32 b"Rli", TypeFunction = 33 b"Rii*", TypeEvent = 34 b"R",
    TypeDeviceEvent = 35 b"R", TypeReserveId = 36 b"R", TypeQueue = 37 b"R", TypePipe = 38 b"Rl",
    TypeForwardPointer = 39 b"il", ConstantTrue = 41 b"TR", ConstantFalse = 42 b"TR",
    Constant = 43 b"TRn", ConstantComposite = 44 b"TRi*", ConstantSampler = 45 b"TRlll",
    ConstantNull = 46 b"TR", SpecConstantTrue = 48 b"TR", SpecConstantFalse = 49 b"TR",
    SpecConstant = 50 b"TRn", SpecConstantComposite = 51 b"TRi*", SpecConstantOp = 52 b"TRl",
    Function = 54 b"TRli", FunctionParameter = 55 b"TR", FunctionEnd = 56 b"",
    FunctionCall = 57 b"TRpi*", Variable = 59 b"TRli", ImageTexelPointer = 60 b"TRpii",
    Load = 61 b"TRp2", Store = 62 b"pi2", CopyMemory = 63 b"ii22", CopyMemorySized = 64 b"iii22",
    AccessChain = 65 b"TRii*", InBoundsAccessChain = 66 b"TRii*", PtrAccessChain = 67 b"TRiii*",
    ArrayLength = 68 b"TRil", GenericPtrMemSemantics = 69 b"TRp",
    InBoundsPtrAccessChain = 70 b"TRiii*", Decorate = 71 b"in", MemberDecorate = 72 b"iln",
    DecorationGroup = 73 b"R", GroupDecorate = 74 b"ii*", GroupMemberDecorate = 75 b"in*",
    VectorExtractDynamic = 77 b"TRii", VectorInsertDynamic = 78 b"TRiii",
    VectorShuffle = 79 b"TRiil*", CompositeConstruct = 80 b"TRi*", CompositeExtract = 81 b"TRil*",
    CompositeInsert = 82 b"TRiil*", CopyObject = 83 b"TRi", Transpose = 84 b"TRi",
    SampledImage = 86 b"TRpi", ImageSampleImplicitLod = 87 b"TRpi0",
    ImageSampleExplicitLod = 88 b"TRpi0", ImageSampleDrefImplicitLod = 89 b"TRpii0",
    ImageSampleDrefExplicitLod = 90 b"TRpii0", ImageSampleProjImplicitLod = 91 b"TRpi0",
    ImageSampleProjExplicitLod = 92 b"TRpi0", ImageSampleProjDrefImplicitLod = 93 b"TRpii0",
    ImageSampleProjDrefExplicitLod = 94 b"TRpii0", ImageFetch = 95 b"TRpi0",
    ImageGather = 96 b"TRpii0", ImageDrefGather = 97 b"TRpii0", ImageRead = 98 b"TRpi0",
    ImageWrite = 99 b"pii0", Image = 100 b"TRp", ImageQueryFormat = 101 b"TRp",
    ImageQueryOrder = 102 b"TRp", ImageQuerySizeLod = 103 b"TRpi", ImageQuerySize = 104 b"TRp",
    ImageQueryLod = 105 b"TRpi", ImageQueryLevels = 106 b"TRp", ImageQuerySamples = 107 b"TRp",
    ConvertFToU = 109 b"TRi", ConvertFToS = 110 b"TRi", ConvertSToF = 111 b"TRi",
    ConvertUToF = 112 b"TRi", UConvert = 113 b"TRi", SConvert = 114 b"TRi", FConvert = 115 b"TRi",
    QuantizeToF16 = 116 b"TRi", ConvertPtrToU = 117 b"TRp", SatConvertSToU = 118 b"TRi",
    SatConvertUToS = 119 b"TRi", ConvertUToPtr = 120 b"TRi", PtrCastToGeneric = 121 b"TRp",
    GenericCastToPtr = 122 b"TRp", GenericCastToPtrExplicit = 123 b"TRpl", Bitcast = 124 b"TRi",
    SNegate = 126 b"TRi", FNegate = 127 b"TRi", IAdd = 128 b"TRii", FAdd = 129 b"TRii",
    ISub = 130 b"TRii", FSub = 131 b"TRii", IMul = 132 b"TRii", FMul = 133 b"TRii",
    UDiv = 134 b"TRii", SDiv = 135 b"TRii", FDiv = 136 b"TRii", UMod = 137 b"TRii",
    SRem = 138 b"TRii", SMod = 139 b"TRii", FRem = 140 b"TRii", FMod = 141 b"TRii",
    VectorTimesScalar = 142 b"TRii", MatrixTimesScalar = 143 b"TRii",
    VectorTimesMatrix = 144 b"TRii", MatrixTimesVector = 145 b"TRii",
    MatrixTimesMatrix = 146 b"TRii", OuterProduct = 147 b"TRii", Dot = 148 b"TRii",
    IAddCarry = 149 b"TRii", ISubBorrow = 150 b"TRii", UMulExtended = 151 b"TRii",
    SMulExtended = 152 b"TRii", Any = 154 b"TRi", All = 155 b"TRi", IsNan = 156 b"TRi",
    IsInf = 157 b"TRi", IsFinite = 158 b"TRi", IsNormal = 159 b"TRi", SignBitSet = 160 b"TRi",
    LessOrGreater = 161 b"TRii", Ordered = 162 b"TRii", Unordered = 163 b"TRii",
    LogicalEqual = 164 b"TRii", LogicalNotEqual = 165 b"TRii", LogicalOr = 166 b"TRii",
    LogicalAnd = 167 b"TRii", LogicalNot = 168 b"TRi", Select = 169 b"TRiii", IEqual = 170 b"TRii",
    INotEqual = 171 b"TRii", UGreaterThan = 172 b"TRii", SGreaterThan = 173 b"TRii",
    UGreaterThanEqual = 174 b"TRii", SGreaterThanEqual = 175 b"TRii", ULessThan = 176 b"TRii",
    SLessThan = 177 b"TRii", ULessThanEqual = 178 b"TRii", SLessThanEqual = 179 b"TRii",
    FOrdEqual = 180 b"TRii", FUnordEqual = 181 b"TRii", FOrdNotEqual = 182 b"TRii",
    FUnordNotEqual = 183 b"TRii", FOrdLessThan = 184 b"TRii", FUnordLessThan = 185 b"TRii",
    FOrdGreaterThan = 186 b"TRii", FUnordGreaterThan = 187 b"TRii", FOrdLessThanEqual = 188 b"TRii",
    FUnordLessThanEqual = 189 b"TRii", FOrdGreaterThanEqual = 190 b"TRii",
    FUnordGreaterThanEqual = 191 b"TRii", ShiftRightLogical = 194 b"TRii",
    ShiftRightArithmetic = 195 b"TRii", ShiftLeftLogical = 196 b"TRii", BitwiseOr = 197 b"TRii",
    BitwiseXor = 198 b"TRii", BitwiseAnd = 199 b"TRii", Not = 200 b"TRi",
    BitFieldInsert = 201 b"TRiiii", BitFieldSExtract = 202 b"TRiii",
    BitFieldUExtract = 203 b"TRiii", BitReverse = 204 b"TRi", BitCount = 205 b"TRi",
    DPdx = 207 b"TRi", DPdy = 208 b"TRi", Fwidth = 209 b"TRi", DPdxFine = 210 b"TRi",
    DPdyFine = 211 b"TRi", FwidthFine = 212 b"TRi", DPdxCoarse = 213 b"TRi",
    DPdyCoarse = 214 b"TRi", FwidthCoarse = 215 b"TRi", EmitVertex = 218 b"",
    EndPrimitive = 219 b"", EmitStreamVertex = 220 b"i", EndStreamPrimitive = 221 b"i",
    ControlBarrier = 224 b"iii", MemoryBarrier = 225 b"ii", AtomicLoad = 227 b"TRpii",
    AtomicStore = 228 b"piii", AtomicExchange = 229 b"TRpiii",
    AtomicCompareExchange = 230 b"TRpiiiii", AtomicCompareExchangeWeak = 231 b"TRpiiiii",
    AtomicIIncrement = 232 b"TRpii", AtomicIDecrement = 233 b"TRpii", AtomicIAdd = 234 b"TRpiii",
    AtomicISub = 235 b"TRpiii", AtomicSMin = 236 b"TRpiii", AtomicUMin = 237 b"TRpiii",
    AtomicSMax = 238 b"TRpiii", AtomicUMax = 239 b"TRpiii", AtomicAnd = 240 b"TRpiii",
    AtomicOr = 241 b"TRpiii", AtomicXor = 242 b"TRpiii", Phi = 245 b"TRi*", LoopMerge = 246 b"ii1",
    SelectionMerge = 247 b"il", Label = 248 b"R", Branch = 249 b"i",
    BranchConditional = 250 b"iiil*", Switch = 251 b"iin*", Kill = 252 b"", Return = 253 b"",
    ReturnValue = 254 b"i", Unreachable = 255 b"", LifetimeStart = 256 b"pl",
    LifetimeStop = 257 b"pl", GroupAsyncCopy = 259 b"TRipiiii", GroupWaitEvents = 260 b"iii",
    GroupAll = 261 b"TRii", GroupAny = 262 b"TRii", GroupBroadcast = 263 b"TRiii",
    GroupIAdd = 264 b"TRili", GroupFAdd = 265 b"TRili", GroupFMin = 266 b"TRili",
    GroupUMin = 267 b"TRili", GroupSMin = 268 b"TRili", GroupFMax = 269 b"TRili",
    GroupUMax = 270 b"TRili", GroupSMax = 271 b"TRili", ReadPipe = 274 b"TRipii",
    WritePipe = 275 b"TRipii", ReservedReadPipe = 276 b"TRiiipii",
    ReservedWritePipe = 277 b"TRiiipii", ReserveReadPipePackets = 278 b"TRiiii",
    ReserveWritePipePackets = 279 b"TRiiii", CommitReadPipe = 280 b"iiii",
    CommitWritePipe = 281 b"iiii", IsValidReserveId = 282 b"TRi", GetNumPipePackets = 283 b"TRiii",
    GetMaxPipePackets = 284 b"TRiii", GroupReserveReadPipePackets = 285 b"TRiiiii",
    GroupReserveWritePipePackets = 286 b"TRiiiii", GroupCommitReadPipe = 287 b"iiiii",
    GroupCommitWritePipe = 288 b"iiiii", EnqueueMarker = 291 b"TRiiii",
    EnqueueKernel = 292 b"TRiiiiiipiiii*", GetKernelNDrangeSubGroupCount = 293 b"TRipiii",
    GetKernelNDrangeMaxSubGroupSize = 294 b"TRipiii", GetKernelWorkGroupSize = 295 b"TRpiii",
    GetKernelPreferredWorkGroupSizeMultiple = 296 b"TRpiii", RetainEvent = 297 b"i",
    ReleaseEvent = 298 b"i", CreateUserEvent = 299 b"TR", IsValidEvent = 300 b"TRi",
    SetUserEventStatus = 301 b"ii", CaptureEventProfilingInfo = 302 b"iii",
    GetDefaultQueue = 303 b"TR", BuildNDRange = 304 b"TRiii",
    ImageSparseSampleImplicitLod = 305 b"TRpi0", ImageSparseSampleExplicitLod = 306 b"TRpi0",
    ImageSparseSampleDrefImplicitLod = 307 b"TRpii0",
    ImageSparseSampleDrefExplicitLod = 308 b"TRpii0",
    ImageSparseSampleProjImplicitLod = 309 b"TRpi0",
    ImageSparseSampleProjExplicitLod = 310 b"TRpi0",
    ImageSparseSampleProjDrefImplicitLod = 311 b"TRpii0",
    ImageSparseSampleProjDrefExplicitLod = 312 b"TRpii0", ImageSparseFetch = 313 b"TRpi0",
    ImageSparseGather = 314 b"TRpii0", ImageSparseDrefGather = 315 b"TRpii0",
    ImageSparseTexelsResident = 316 b"TRi", NoLine = 317 b"", AtomicFlagTestAndSet = 318 b"TRpii",
    AtomicFlagClear = 319 b"pii", ImageSparseRead = 320 b"TRpi0", SizeOf = 321 b"TRp",
    TypePipeStorage = 322 b"R", ConstantPipeStorage = 323 b"TRlll",
    CreatePipeFromPipeStorage = 324 b"TRi", GetKernelLocalSizeForSubgroupCount = 325 b"TRipiii",
    GetKernelMaxNumSubgroups = 326 b"TRpiii", TypeNamedBarrier = 327 b"R",
    NamedBarrierInitialize = 328 b"TRi", MemoryNamedBarrier = 329 b"iii",
    ModuleProcessed = 330 b"s", ExecutionModeId = 331 b"in", DecorateId = 332 b"in",
    GroupNonUniformElect = 333 b"TRi", GroupNonUniformAll = 334 b"TRii",
    GroupNonUniformAny = 335 b"TRii", GroupNonUniformAllEqual = 336 b"TRii",
    GroupNonUniformBroadcast = 337 b"TRiii", GroupNonUniformBroadcastFirst = 338 b"TRii",
    GroupNonUniformBallot = 339 b"TRii", GroupNonUniformInverseBallot = 340 b"TRii",
    GroupNonUniformBallotBitExtract = 341 b"TRiii", GroupNonUniformBallotBitCount = 342 b"TRili",
    GroupNonUniformBallotFindLSB = 343 b"TRii", GroupNonUniformBallotFindMSB = 344 b"TRii",
    GroupNonUniformShuffle = 345 b"TRiii", GroupNonUniformShuffleXor = 346 b"TRiii",
    GroupNonUniformShuffleUp = 347 b"TRiii", GroupNonUniformShuffleDown = 348 b"TRiii",
    GroupNonUniformIAdd = 349 b"TRilii", GroupNonUniformFAdd = 350 b"TRilii",
    GroupNonUniformIMul = 351 b"TRilii", GroupNonUniformFMul = 352 b"TRilii",
    GroupNonUniformSMin = 353 b"TRilii", GroupNonUniformUMin = 354 b"TRilii",
    GroupNonUniformFMin = 355 b"TRilii", GroupNonUniformSMax = 356 b"TRilii",
    GroupNonUniformUMax = 357 b"TRilii", GroupNonUniformFMax = 358 b"TRilii",
    GroupNonUniformBitwiseAnd = 359 b"TRilii", GroupNonUniformBitwiseOr = 360 b"TRilii",
    GroupNonUniformBitwiseXor = 361 b"TRilii", GroupNonUniformLogicalAnd = 362 b"TRilii",
    GroupNonUniformLogicalOr = 363 b"TRilii", GroupNonUniformLogicalXor = 364 b"TRilii",
    GroupNonUniformQuadBroadcast = 365 b"TRiii", GroupNonUniformQuadSwap = 366 b"TRiii",
    CopyLogical = 400 b"TRi", PtrEqual = 401 b"TRii", PtrNotEqual = 402 b"TRii",
    PtrDiff = 403 b"TRii", ColorAttachmentReadEXT = 4160 b"TRpi",
    DepthAttachmentReadEXT = 4161 b"TRi", StencilAttachmentReadEXT = 4162 b"TRi",
    TypeTensorARM = 4163 b"Riii", TensorReadARM = 4164 b"TRpi4", TensorWriteARM = 4165 b"pii4",
    TensorQuerySizeARM = 4166 b"TRpi", GraphConstantARM = 4181 b"TRl",
    GraphEntryPointARM = 4182 b"isi*", GraphARM = 4183 b"TR", GraphInputARM = 4184 b"TRii*",
    GraphSetOutputARM = 4185 b"iii*", GraphEndARM = 4186 b"", TypeGraphARM = 4190 b"Rli*",
    TerminateInvocation = 4416 b"", TypeUntypedPointerKHR = 4417 b"Rl",
    UntypedVariableKHR = 4418 b"TRlii", UntypedAccessChainKHR = 4419 b"TRiii*",
    UntypedInBoundsAccessChainKHR = 4420 b"TRiii*", SubgroupBallotKHR = 4421 b"TRi",
    SubgroupFirstInvocationKHR = 4422 b"TRi", UntypedPtrAccessChainKHR = 4423 b"TRiiii*",
    UntypedInBoundsPtrAccessChainKHR = 4424 b"TRiiii*", UntypedArrayLengthKHR = 4425 b"TRipl",
    UntypedPrefetchKHR = 4426 b"iiiii", FmaKHR = 4427 b"TRiii", SubgroupAllKHR = 4428 b"TRi",
    SubgroupAnyKHR = 4429 b"TRi", SubgroupAllEqualKHR = 4430 b"TRi",
    GroupNonUniformRotateKHR = 4431 b"TRiiii", SubgroupReadInvocationKHR = 4432 b"TRii",
    ExtInstWithForwardRefsKHR = 4433 b"TRili*", UntypedGroupAsyncCopyKHR = 4434 b"TRipiiiii22",
    TraceRayKHR = 4445 b"piiiiiiiiip", ExecuteCallableKHR = 4446 b"ip",
    ConvertUToAccelerationStructureKHR = 4447 b"TRp", IgnoreIntersectionKHR = 4448 b"",
    TerminateRayKHR = 4449 b"", SDot = 4450 b"TRiil", UDot = 4451 b"TRiil", SUDot = 4452 b"TRiil",
    SDotAccSat = 4453 b"TRiiil", UDotAccSat = 4454 b"TRiiil", SUDotAccSat = 4455 b"TRiiil",
    TypeCooperativeMatrixKHR = 4456 b"Riiiii", CooperativeMatrixLoadKHR = 4457 b"TRpii2",
    CooperativeMatrixStoreKHR = 4458 b"piii2", CooperativeMatrixMulAddKHR = 4459 b"TRiiil",
    CooperativeMatrixLengthKHR = 4460 b"TRi", ConstantCompositeReplicateEXT = 4461 b"TRi",
    SpecConstantCompositeReplicateEXT = 4462 b"TRi", CompositeConstructReplicateEXT = 4463 b"TRi",
    TypeRayQueryKHR = 4472 b"R", RayQueryInitializeKHR = 4473 b"ipiiiiii",
    RayQueryTerminateKHR = 4474 b"i", RayQueryGenerateIntersectionKHR = 4475 b"ii",
    RayQueryConfirmIntersectionKHR = 4476 b"i", RayQueryProceedKHR = 4477 b"TRi",
    RayQueryGetIntersectionTypeKHR = 4479 b"TRii", ImageSampleWeightedQCOM = 4480 b"TRpii",
    ImageBoxFilterQCOM = 4481 b"TRpii", ImageBlockMatchSSDQCOM = 4482 b"TRiiiii",
    ImageBlockMatchSADQCOM = 4483 b"TRiiiii", BitCastArrayQCOM = 4497 b"TRi",
    ImageBlockMatchWindowSSDQCOM = 4500 b"TRpipii", ImageBlockMatchWindowSADQCOM = 4501 b"TRpipii",
    ImageBlockMatchGatherSSDQCOM = 4502 b"TRpipii", ImageBlockMatchGatherSADQCOM = 4503 b"TRpipii",
    CompositeConstructCoopMatQCOM = 4540 b"TRi", CompositeExtractCoopMatQCOM = 4541 b"TRi",
    ExtractSubArrayQCOM = 4542 b"TRii", GroupIAddNonUniformAMD = 5000 b"TRili",
    GroupFAddNonUniformAMD = 5001 b"TRili", GroupFMinNonUniformAMD = 5002 b"TRili",
    GroupUMinNonUniformAMD = 5003 b"TRili", GroupSMinNonUniformAMD = 5004 b"TRili",
    GroupFMaxNonUniformAMD = 5005 b"TRili", GroupUMaxNonUniformAMD = 5006 b"TRili",
    GroupSMaxNonUniformAMD = 5007 b"TRili", FragmentMaskFetchAMD = 5011 b"TRpi",
    FragmentFetchAMD = 5012 b"TRpii", ReadClockKHR = 5056 b"TRi",
    AllocateNodePayloadsAMDX = 5074 b"TRiii", EnqueueNodePayloadsAMDX = 5075 b"p",
    TypeNodePayloadArrayAMDX = 5076 b"Ri", FinishWritingNodePayloadAMDX = 5078 b"TRp",
    NodePayloadArrayLengthAMDX = 5090 b"TRp", IsNodePayloadValidAMDX = 5101 b"TRii",
    ConstantStringAMDX = 5103 b"Rs", SpecConstantStringAMDX = 5104 b"Rs",
    GroupNonUniformQuadAllKHR = 5110 b"TRi", GroupNonUniformQuadAnyKHR = 5111 b"TRi",
    TypeBufferEXT = 5115 b"Rl", BufferPointerEXT = 5119 b"TRi", AbortKHR = 5121 b"ii",
    UntypedImageTexelPointerEXT = 5126 b"TRipii", MemberDecorateIdEXT = 5127 b"iln",
    ConstantSizeOfEXT = 5129 b"TRi", ConstantDataKHR = 5147 b"TRl*",
    SpecConstantDataKHR = 5148 b"TRl*", PoisonKHR = 5158 b"TR", FreezeKHR = 5159 b"TRi",
    HitObjectRecordHitMotionNV = 5249 b"ipiiiiiiiiiiip",
    HitObjectRecordHitWithIndexMotionNV = 5250 b"ipiiiiiiiiiip",
    HitObjectRecordMissMotionNV = 5251 b"iiiiiii", HitObjectGetWorldToObjectNV = 5252 b"TRi",
    HitObjectGetObjectToWorldNV = 5253 b"TRi", HitObjectGetObjectRayDirectionNV = 5254 b"TRi",
    HitObjectGetObjectRayOriginNV = 5255 b"TRi", HitObjectTraceRayMotionNV = 5256 b"ipiiiiiiiiiip",
    HitObjectGetShaderRecordBufferHandleNV = 5257 b"TRi",
    HitObjectGetShaderBindingTableRecordIndexNV = 5258 b"TRi", HitObjectRecordEmptyNV = 5259 b"i",
    HitObjectTraceRayNV = 5260 b"ipiiiiiiiiip", HitObjectRecordHitNV = 5261 b"ipiiiiiiiiiip",
    HitObjectRecordHitWithIndexNV = 5262 b"ipiiiiiiiiip", HitObjectRecordMissNV = 5263 b"iiiiii",
    HitObjectExecuteShaderNV = 5264 b"ip", HitObjectGetCurrentTimeNV = 5265 b"TRi",
    HitObjectGetAttributesNV = 5266 b"ip", HitObjectGetHitKindNV = 5267 b"TRi",
    HitObjectGetPrimitiveIndexNV = 5268 b"TRi", HitObjectGetGeometryIndexNV = 5269 b"TRi",
    HitObjectGetInstanceIdNV = 5270 b"TRi", HitObjectGetInstanceCustomIndexNV = 5271 b"TRi",
    HitObjectGetWorldRayDirectionNV = 5272 b"TRi", HitObjectGetWorldRayOriginNV = 5273 b"TRi",
    HitObjectGetRayTMaxNV = 5274 b"TRi", HitObjectGetRayTMinNV = 5275 b"TRi",
    HitObjectIsEmptyNV = 5276 b"TRi", HitObjectIsHitNV = 5277 b"TRi",
    HitObjectIsMissNV = 5278 b"TRi", ReorderThreadWithHitObjectNV = 5279 b"iii",
    ReorderThreadWithHintNV = 5280 b"ii", TypeHitObjectNV = 5281 b"R",
    ImageSampleFootprintNV = 5283 b"TRpiii0", TypeVectorIdEXT = 5288 b"Rii",
    CooperativeVectorMatrixMulNV = 5289 b"TRiiiiiiiiiil",
    CooperativeVectorOuterProductAccumulateNV = 5290 b"piiiiii",
    CooperativeVectorReduceSumAccumulateNV = 5291 b"pii",
    CooperativeVectorMatrixMulAddNV = 5292 b"TRiiiiiiiiiiiiil",
    CooperativeMatrixConvertNV = 5293 b"TRi", EmitMeshTasksEXT = 5294 b"iiip",
    SetMeshOutputsEXT = 5295 b"ii", GroupNonUniformPartitionEXT = 5296 b"TRi",
    WritePackedPrimitiveIndices4x8NV = 5299 b"ii",
    FetchMicroTriangleVertexPositionNV = 5300 b"TRpiiii",
    FetchMicroTriangleVertexBarycentricNV = 5301 b"TRpiiii",
    CooperativeVectorLoadNV = 5302 b"TRpi2", CooperativeVectorStoreNV = 5303 b"pii2",
    HitObjectRecordFromQueryEXT = 5304 b"iiip", HitObjectRecordMissEXT = 5305 b"iiiiiii",
    HitObjectRecordMissMotionEXT = 5306 b"iiiiiiii",
    HitObjectGetIntersectionTriangleVertexPositionsEXT = 5307 b"TRi",
    HitObjectGetRayFlagsEXT = 5308 b"TRi",
    HitObjectSetShaderBindingTableRecordIndexEXT = 5309 b"ii",
    HitObjectReorderExecuteShaderEXT = 5310 b"ipii",
    HitObjectTraceReorderExecuteEXT = 5311 b"ipiiiiiiiiipii",
    HitObjectTraceMotionReorderExecuteEXT = 5312 b"ipiiiiiiiiiipii", TypeHitObjectEXT = 5313 b"R",
    ReorderThreadWithHintEXT = 5314 b"ii", ReorderThreadWithHitObjectEXT = 5315 b"iii",
    HitObjectTraceRayEXT = 5316 b"ipiiiiiiiiip", HitObjectTraceRayMotionEXT = 5317 b"ipiiiiiiiiiip",
    HitObjectRecordEmptyEXT = 5318 b"i", HitObjectExecuteShaderEXT = 5319 b"ip",
    HitObjectGetCurrentTimeEXT = 5320 b"TRi", HitObjectGetAttributesEXT = 5321 b"ip",
    HitObjectGetHitKindEXT = 5322 b"TRi", HitObjectGetPrimitiveIndexEXT = 5323 b"TRi",
    HitObjectGetGeometryIndexEXT = 5324 b"TRi", HitObjectGetInstanceIdEXT = 5325 b"TRi",
    HitObjectGetInstanceCustomIndexEXT = 5326 b"TRi", HitObjectGetObjectRayOriginEXT = 5327 b"TRi",
    HitObjectGetObjectRayDirectionEXT = 5328 b"TRi", HitObjectGetWorldRayDirectionEXT = 5329 b"TRi",
    HitObjectGetWorldRayOriginEXT = 5330 b"TRi", HitObjectGetObjectToWorldEXT = 5331 b"TRi",
    HitObjectGetWorldToObjectEXT = 5332 b"TRi", HitObjectGetRayTMaxEXT = 5333 b"TRi",
    ReportIntersectionKHR = 5334 b"TRii", IgnoreIntersectionNV = 5335 b"",
    TerminateRayNV = 5336 b"", TraceNV = 5337 b"piiiiiiiiii", TraceMotionNV = 5338 b"piiiiiiiiiii",
    TraceRayMotionNV = 5339 b"piiiiiiiiiip",
    RayQueryGetIntersectionTriangleVertexPositionsKHR = 5340 b"TRii",
    TypeAccelerationStructureKHR = 5341 b"R", ExecuteCallableNV = 5344 b"ii",
    RayQueryGetIntersectionClusterIdNV = 5345 b"TRii", HitObjectGetClusterIdNV = 5346 b"TRi",
    HitObjectGetRayTMinEXT = 5347 b"TRi",
    HitObjectGetShaderBindingTableRecordIndexEXT = 5348 b"TRi",
    HitObjectGetShaderRecordBufferHandleEXT = 5349 b"TRi", HitObjectIsEmptyEXT = 5350 b"TRi",
    HitObjectIsHitEXT = 5351 b"TRi", HitObjectIsMissEXT = 5352 b"TRi",
    TypeCooperativeMatrixNV = 5358 b"Riiii", CooperativeMatrixLoadNV = 5359 b"TRpii2",
    CooperativeMatrixStoreNV = 5360 b"piii2", CooperativeMatrixMulAddNV = 5361 b"TRiii",
    CooperativeMatrixLengthNV = 5362 b"TRi", BeginInvocationInterlockEXT = 5364 b"",
    EndInvocationInterlockEXT = 5365 b"", CooperativeMatrixReduceNV = 5366 b"TRilp",
    CooperativeMatrixLoadTensorNV = 5367 b"TRpii23", CooperativeMatrixStoreTensorNV = 5368 b"pii23",
    CooperativeMatrixPerElementOpNV = 5369 b"TRipi*", TypeTensorLayoutNV = 5370 b"Rii",
    TypeTensorViewNV = 5371 b"Riii*", CreateTensorLayoutNV = 5372 b"TR",
    TensorLayoutSetDimensionNV = 5373 b"TRii*", TensorLayoutSetStrideNV = 5374 b"TRii*",
    TensorLayoutSliceNV = 5375 b"TRii*", TensorLayoutSetClampValueNV = 5376 b"TRii",
    CreateTensorViewNV = 5377 b"TR", TensorViewSetDimensionNV = 5378 b"TRii*",
    TensorViewSetStrideNV = 5379 b"TRii*", DemoteToHelperInvocation = 5380 b"",
    IsHelperInvocationEXT = 5381 b"TR", TensorViewSetClipNV = 5382 b"TRiiiii",
    TensorLayoutSetBlockSizeNV = 5384 b"TRii*", CooperativeMatrixTransposeNV = 5390 b"TRi",
    ConvertUToImageNV = 5391 b"TRi", ConvertUToSamplerNV = 5392 b"TRi",
    ConvertImageToUNV = 5393 b"TRi", ConvertSamplerToUNV = 5394 b"TRi",
    ConvertUToSampledImageNV = 5395 b"TRi", ConvertSampledImageToUNV = 5396 b"TRi",
    SamplerImageAddressingModeNV = 5397 b"l", RawAccessChainNV = 5398 b"TRiiiil",
    RayQueryGetIntersectionSpherePositionNV = 5427 b"TRii",
    RayQueryGetIntersectionSphereRadiusNV = 5428 b"TRii",
    RayQueryGetIntersectionLSSPositionsNV = 5429 b"TRii",
    RayQueryGetIntersectionLSSRadiiNV = 5430 b"TRii",
    RayQueryGetIntersectionLSSHitValueNV = 5431 b"TRii", HitObjectGetSpherePositionNV = 5432 b"TRi",
    HitObjectGetSphereRadiusNV = 5433 b"TRi", HitObjectGetLSSPositionsNV = 5434 b"TRi",
    HitObjectGetLSSRadiiNV = 5435 b"TRi", HitObjectIsSphereHitNV = 5436 b"TRi",
    HitObjectIsLSSHitNV = 5437 b"TRi", RayQueryIsSphereHitNV = 5438 b"TRii",
    RayQueryIsLSSHitNV = 5439 b"TRii", SubgroupShuffleINTEL = 5571 b"TRii",
    SubgroupShuffleDownINTEL = 5572 b"TRiii", SubgroupShuffleUpINTEL = 5573 b"TRiii",
    SubgroupShuffleXorINTEL = 5574 b"TRii", SubgroupBlockReadINTEL = 5575 b"TRp",
    SubgroupBlockWriteINTEL = 5576 b"pi", SubgroupImageBlockReadINTEL = 5577 b"TRpi",
    SubgroupImageBlockWriteINTEL = 5578 b"pii", SubgroupImageMediaBlockReadINTEL = 5580 b"TRpiii",
    SubgroupImageMediaBlockWriteINTEL = 5581 b"piiii", UCountLeadingZerosINTEL = 5585 b"TRi",
    UCountTrailingZerosINTEL = 5586 b"TRi", AbsISubINTEL = 5587 b"TRii",
    AbsUSubINTEL = 5588 b"TRii", IAddSatINTEL = 5589 b"TRii", UAddSatINTEL = 5590 b"TRii",
    IAverageINTEL = 5591 b"TRii", UAverageINTEL = 5592 b"TRii", IAverageRoundedINTEL = 5593 b"TRii",
    UAverageRoundedINTEL = 5594 b"TRii", ISubSatINTEL = 5595 b"TRii", USubSatINTEL = 5596 b"TRii",
    IMul32x16INTEL = 5597 b"TRii", UMul32x16INTEL = 5598 b"TRii",
    ConstantFunctionPointerINTEL = 5600 b"TRp", FunctionPointerCallINTEL = 5601 b"TRi*",
    AsmTargetINTEL = 5609 b"Rs", AsmINTEL = 5610 b"TRiiss", AsmCallINTEL = 5611 b"TRii*",
    AtomicFMinEXT = 5614 b"TRpiii", AtomicFMaxEXT = 5615 b"TRpiii", AssumeTrueKHR = 5630 b"i",
    ExpectKHR = 5631 b"TRii", DecorateString = 5632 b"in", MemberDecorateString = 5633 b"iln",
    VmeImageINTEL = 5699 b"TRii", TypeVmeImageINTEL = 5700 b"Ri",
    TypeAvcImePayloadINTEL = 5701 b"R", TypeAvcRefPayloadINTEL = 5702 b"R",
    TypeAvcSicPayloadINTEL = 5703 b"R", TypeAvcMcePayloadINTEL = 5704 b"R",
    TypeAvcMceResultINTEL = 5705 b"R", TypeAvcImeResultINTEL = 5706 b"R",
    TypeAvcImeResultSingleReferenceStreamoutINTEL = 5707 b"R",
    TypeAvcImeResultDualReferenceStreamoutINTEL = 5708 b"R",
    TypeAvcImeSingleReferenceStreaminINTEL = 5709 b"R",
    TypeAvcImeDualReferenceStreaminINTEL = 5710 b"R", TypeAvcRefResultINTEL = 5711 b"R",
    TypeAvcSicResultINTEL = 5712 b"R",
    SubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL = 5713 b"TRii",
    SubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL = 5714 b"TRii",
    SubgroupAvcMceGetDefaultInterShapePenaltyINTEL = 5715 b"TRii",
    SubgroupAvcMceSetInterShapePenaltyINTEL = 5716 b"TRii",
    SubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL = 5717 b"TRii",
    SubgroupAvcMceSetInterDirectionPenaltyINTEL = 5718 b"TRii",
    SubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL = 5719 b"TRii",
    SubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL = 5720 b"TRii",
    SubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL = 5721 b"TR",
    SubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL = 5722 b"TR",
    SubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL = 5723 b"TR",
    SubgroupAvcMceSetMotionVectorCostFunctionINTEL = 5724 b"TRiiii",
    SubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL = 5725 b"TRii",
    SubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL = 5726 b"TR",
    SubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL = 5727 b"TR",
    SubgroupAvcMceSetAcOnlyHaarINTEL = 5728 b"TRi",
    SubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL = 5729 b"TRii",
    SubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL = 5730 b"TRii",
    SubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL = 5731 b"TRiii",
    SubgroupAvcMceConvertToImePayloadINTEL = 5732 b"TRi",
    SubgroupAvcMceConvertToImeResultINTEL = 5733 b"TRi",
    SubgroupAvcMceConvertToRefPayloadINTEL = 5734 b"TRi",
    SubgroupAvcMceConvertToRefResultINTEL = 5735 b"TRi",
    SubgroupAvcMceConvertToSicPayloadINTEL = 5736 b"TRi",
    SubgroupAvcMceConvertToSicResultINTEL = 5737 b"TRi",
    SubgroupAvcMceGetMotionVectorsINTEL = 5738 b"TRi",
    SubgroupAvcMceGetInterDistortionsINTEL = 5739 b"TRi",
    SubgroupAvcMceGetBestInterDistortionsINTEL = 5740 b"TRi",
    SubgroupAvcMceGetInterMajorShapeINTEL = 5741 b"TRi",
    SubgroupAvcMceGetInterMinorShapeINTEL = 5742 b"TRi",
    SubgroupAvcMceGetInterDirectionsINTEL = 5743 b"TRi",
    SubgroupAvcMceGetInterMotionVectorCountINTEL = 5744 b"TRi",
    SubgroupAvcMceGetInterReferenceIdsINTEL = 5745 b"TRi",
    SubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL = 5746 b"TRiii",
    SubgroupAvcImeInitializeINTEL = 5747 b"TRiii",
    SubgroupAvcImeSetSingleReferenceINTEL = 5748 b"TRiii",
    SubgroupAvcImeSetDualReferenceINTEL = 5749 b"TRiiii",
    SubgroupAvcImeRefWindowSizeINTEL = 5750 b"TRii",
    SubgroupAvcImeAdjustRefOffsetINTEL = 5751 b"TRiiii",
    SubgroupAvcImeConvertToMcePayloadINTEL = 5752 b"TRi",
    SubgroupAvcImeSetMaxMotionVectorCountINTEL = 5753 b"TRii",
    SubgroupAvcImeSetUnidirectionalMixDisableINTEL = 5754 b"TRi",
    SubgroupAvcImeSetEarlySearchTerminationThresholdINTEL = 5755 b"TRii",
    SubgroupAvcImeSetWeightedSadINTEL = 5756 b"TRii",
    SubgroupAvcImeEvaluateWithSingleReferenceINTEL = 5757 b"TRppi",
    SubgroupAvcImeEvaluateWithDualReferenceINTEL = 5758 b"TRpppi",
    SubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL = 5759 b"TRppii",
    SubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL = 5760 b"TRpppii",
    SubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL = 5761 b"TRppi",
    SubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL = 5762 b"TRpppi",
    SubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL = 5763 b"TRppii",
    SubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL = 5764 b"TRpppii",
    SubgroupAvcImeConvertToMceResultINTEL = 5765 b"TRi",
    SubgroupAvcImeGetSingleReferenceStreaminINTEL = 5766 b"TRi",
    SubgroupAvcImeGetDualReferenceStreaminINTEL = 5767 b"TRi",
    SubgroupAvcImeStripSingleReferenceStreamoutINTEL = 5768 b"TRi",
    SubgroupAvcImeStripDualReferenceStreamoutINTEL = 5769 b"TRi",
    SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL = 5770 b"TRii",
    SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL = 5771 b"TRii",
    SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL = 5772 b"TRii",
    SubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL = 5773 b"TRiii",
    SubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL = 5774 b"TRiii",
    SubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL = 5775 b"TRiii",
    SubgroupAvcImeGetBorderReachedINTEL = 5776 b"TRii",
    SubgroupAvcImeGetTruncatedSearchIndicationINTEL = 5777 b"TRi",
    SubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL = 5778 b"TRi",
    SubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL = 5779 b"TRi",
    SubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL = 5780 b"TRi",
    SubgroupAvcFmeInitializeINTEL = 5781 b"TRiiiiiii",
    SubgroupAvcBmeInitializeINTEL = 5782 b"TRiiiiiiii",
    SubgroupAvcRefConvertToMcePayloadINTEL = 5783 b"TRi",
    SubgroupAvcRefSetBidirectionalMixDisableINTEL = 5784 b"TRi",
    SubgroupAvcRefSetBilinearFilterEnableINTEL = 5785 b"TRi",
    SubgroupAvcRefEvaluateWithSingleReferenceINTEL = 5786 b"TRppi",
    SubgroupAvcRefEvaluateWithDualReferenceINTEL = 5787 b"TRpppi",
    SubgroupAvcRefEvaluateWithMultiReferenceINTEL = 5788 b"TRpii",
    SubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL = 5789 b"TRpiii",
    SubgroupAvcRefConvertToMceResultINTEL = 5790 b"TRi",
    SubgroupAvcSicInitializeINTEL = 5791 b"TRi", SubgroupAvcSicConfigureSkcINTEL = 5792 b"TRiiiiii",
    SubgroupAvcSicConfigureIpeLumaINTEL = 5793 b"TRiiiiiiii",
    SubgroupAvcSicConfigureIpeLumaChromaINTEL = 5794 b"TRiiiiiiiiiii",
    SubgroupAvcSicGetMotionVectorMaskINTEL = 5795 b"TRii",
    SubgroupAvcSicConvertToMcePayloadINTEL = 5796 b"TRi",
    SubgroupAvcSicSetIntraLumaShapePenaltyINTEL = 5797 b"TRii",
    SubgroupAvcSicSetIntraLumaModeCostFunctionINTEL = 5798 b"TRiiii",
    SubgroupAvcSicSetIntraChromaModeCostFunctionINTEL = 5799 b"TRii",
    SubgroupAvcSicSetBilinearFilterEnableINTEL = 5800 b"TRi",
    SubgroupAvcSicSetSkcForwardTransformEnableINTEL = 5801 b"TRii",
    SubgroupAvcSicSetBlockBasedRawSkipSadINTEL = 5802 b"TRii",
    SubgroupAvcSicEvaluateIpeINTEL = 5803 b"TRpi",
    SubgroupAvcSicEvaluateWithSingleReferenceINTEL = 5804 b"TRppi",
    SubgroupAvcSicEvaluateWithDualReferenceINTEL = 5805 b"TRpppi",
    SubgroupAvcSicEvaluateWithMultiReferenceINTEL = 5806 b"TRpii",
    SubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL = 5807 b"TRpiii",
    SubgroupAvcSicConvertToMceResultINTEL = 5808 b"TRi",
    SubgroupAvcSicGetIpeLumaShapeINTEL = 5809 b"TRi",
    SubgroupAvcSicGetBestIpeLumaDistortionINTEL = 5810 b"TRi",
    SubgroupAvcSicGetBestIpeChromaDistortionINTEL = 5811 b"TRi",
    SubgroupAvcSicGetPackedIpeLumaModesINTEL = 5812 b"TRi",
    SubgroupAvcSicGetIpeChromaModeINTEL = 5813 b"TRi",
    SubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL = 5814 b"TRi",
    SubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL = 5815 b"TRi",
    SubgroupAvcSicGetInterRawSadsINTEL = 5816 b"TRi", VariableLengthArrayINTEL = 5818 b"TRi",
    SaveMemoryINTEL = 5819 b"TR", RestoreMemoryINTEL = 5820 b"p",
    ArbitraryFloatSinCosPiALTERA = 5840 b"TRilllll", ArbitraryFloatCastALTERA = 5841 b"TRilllll",
    ArbitraryFloatCastFromIntALTERA = 5842 b"TRilllll",
    ArbitraryFloatCastToIntALTERA = 5843 b"TRilllll", ArbitraryFloatAddALTERA = 5846 b"TRililllll",
    ArbitraryFloatSubALTERA = 5847 b"TRililllll", ArbitraryFloatMulALTERA = 5848 b"TRililllll",
    ArbitraryFloatDivALTERA = 5849 b"TRililllll", ArbitraryFloatGTALTERA = 5850 b"TRilil",
    ArbitraryFloatGEALTERA = 5851 b"TRilil", ArbitraryFloatLTALTERA = 5852 b"TRilil",
    ArbitraryFloatLEALTERA = 5853 b"TRilil", ArbitraryFloatEQALTERA = 5854 b"TRilil",
    ArbitraryFloatRecipALTERA = 5855 b"TRilllll", ArbitraryFloatRSqrtALTERA = 5856 b"TRilllll",
    ArbitraryFloatCbrtALTERA = 5857 b"TRilllll", ArbitraryFloatHypotALTERA = 5858 b"TRililllll",
    ArbitraryFloatSqrtALTERA = 5859 b"TRilllll", ArbitraryFloatLogINTEL = 5860 b"TRilllll",
    ArbitraryFloatLog2INTEL = 5861 b"TRilllll", ArbitraryFloatLog10INTEL = 5862 b"TRilllll",
    ArbitraryFloatLog1pINTEL = 5863 b"TRilllll", ArbitraryFloatExpINTEL = 5864 b"TRilllll",
    ArbitraryFloatExp2INTEL = 5865 b"TRilllll", ArbitraryFloatExp10INTEL = 5866 b"TRilllll",
    ArbitraryFloatExpm1INTEL = 5867 b"TRilllll", ArbitraryFloatSinINTEL = 5868 b"TRilllll",
    ArbitraryFloatCosINTEL = 5869 b"TRilllll", ArbitraryFloatSinCosINTEL = 5870 b"TRilllll",
    ArbitraryFloatSinPiINTEL = 5871 b"TRilllll", ArbitraryFloatCosPiINTEL = 5872 b"TRilllll",
    ArbitraryFloatASinINTEL = 5873 b"TRilllll", ArbitraryFloatASinPiINTEL = 5874 b"TRilllll",
    ArbitraryFloatACosINTEL = 5875 b"TRilllll", ArbitraryFloatACosPiINTEL = 5876 b"TRilllll",
    ArbitraryFloatATanINTEL = 5877 b"TRilllll", ArbitraryFloatATanPiINTEL = 5878 b"TRilllll",
    ArbitraryFloatATan2INTEL = 5879 b"TRililllll", ArbitraryFloatPowINTEL = 5880 b"TRililllll",
    ArbitraryFloatPowRINTEL = 5881 b"TRililllll", ArbitraryFloatPowNINTEL = 5882 b"TRililllll",
    LoopControlINTEL = 5887 b"l*", AliasDomainDeclINTEL = 5911 b"Ri",
    AliasScopeDeclINTEL = 5912 b"Rii", AliasScopeListDeclINTEL = 5913 b"Ri*",
    FixedSqrtALTERA = 5923 b"TRilllll", FixedRecipALTERA = 5924 b"TRilllll",
    FixedRsqrtALTERA = 5925 b"TRilllll", FixedSinALTERA = 5926 b"TRilllll",
    FixedCosALTERA = 5927 b"TRilllll", FixedSinCosALTERA = 5928 b"TRilllll",
    FixedSinPiALTERA = 5929 b"TRilllll", FixedCosPiALTERA = 5930 b"TRilllll",
    FixedSinCosPiALTERA = 5931 b"TRilllll", FixedLogALTERA = 5932 b"TRilllll",
    FixedExpALTERA = 5933 b"TRilllll", PtrCastToCrossWorkgroupALTERA = 5934 b"TRp",
    CrossWorkgroupCastToPtrALTERA = 5938 b"TRp", ReadPipeBlockingALTERA = 5946 b"TRii",
    WritePipeBlockingALTERA = 5947 b"TRii", FPGARegALTERA = 5949 b"TRi",
    RayQueryGetRayTMinKHR = 6016 b"TRi", RayQueryGetRayFlagsKHR = 6017 b"TRi",
    RayQueryGetIntersectionTKHR = 6018 b"TRii",
    RayQueryGetIntersectionInstanceCustomIndexKHR = 6019 b"TRii",
    RayQueryGetIntersectionInstanceIdKHR = 6020 b"TRii",
    RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR = 6021 b"TRii",
    RayQueryGetIntersectionGeometryIndexKHR = 6022 b"TRii",
    RayQueryGetIntersectionPrimitiveIndexKHR = 6023 b"TRii",
    RayQueryGetIntersectionBarycentricsKHR = 6024 b"TRii",
    RayQueryGetIntersectionFrontFaceKHR = 6025 b"TRii",
    RayQueryGetIntersectionCandidateAABBOpaqueKHR = 6026 b"TRi",
    RayQueryGetIntersectionObjectRayDirectionKHR = 6027 b"TRii",
    RayQueryGetIntersectionObjectRayOriginKHR = 6028 b"TRii",
    RayQueryGetWorldRayDirectionKHR = 6029 b"TRi", RayQueryGetWorldRayOriginKHR = 6030 b"TRi",
    RayQueryGetIntersectionObjectToWorldKHR = 6031 b"TRii",
    RayQueryGetIntersectionWorldToObjectKHR = 6032 b"TRii", AtomicFAddEXT = 6035 b"TRpiii",
    TypeBufferSurfaceINTEL = 6086 b"Rl", TypeStructContinuedINTEL = 6090 b"i*",
    ConstantCompositeContinuedINTEL = 6091 b"i*", SpecConstantCompositeContinuedINTEL = 6092 b"i*",
    CompositeConstructContinuedINTEL = 6096 b"TRi*", ConvertFToBF16INTEL = 6116 b"TRi",
    ConvertBF16ToFINTEL = 6117 b"TRi", ControlBarrierArriveINTEL = 6142 b"iii",
    ControlBarrierWaitINTEL = 6143 b"iii", ArithmeticFenceEXT = 6145 b"TRi",
    TaskSequenceCreateALTERA = 6163 b"TRpllll", TaskSequenceAsyncALTERA = 6164 b"ii*",
    TaskSequenceGetALTERA = 6165 b"TRi", TaskSequenceReleaseALTERA = 6166 b"i",
    TypeTaskSequenceALTERA = 6199 b"R", SubgroupBlockPrefetchINTEL = 6221 b"pi2",
    Subgroup2DBlockLoadINTEL = 6231 b"iiiipiiiip",
    Subgroup2DBlockLoadTransformINTEL = 6232 b"iiiipiiiip",
    Subgroup2DBlockLoadTransposeINTEL = 6233 b"iiiipiiiip",
    Subgroup2DBlockPrefetchINTEL = 6234 b"iiiipiiii",
    Subgroup2DBlockStoreINTEL = 6235 b"iiiippiiii",
    SubgroupMatrixMultiplyAccumulateINTEL = 6237 b"TRiiiil", BitwiseFunctionINTEL = 6242 b"TRiiii",
    UntypedVariableLengthArrayINTEL = 6244 b"TRii", ConditionalExtensionINTEL = 6248 b"is",
    ConditionalEntryPointINTEL = 6249 b"ilisi*", ConditionalCapabilityINTEL = 6250 b"il",
    SpecConstantTargetINTEL = 6251 b"TRll*", SpecConstantArchitectureINTEL = 6252 b"TRllll",
    SpecConstantCapabilitiesINTEL = 6253 b"TRl*", ConditionalCopyObjectINTEL = 6254 b"TRi*",
    GroupIMulKHR = 6401 b"TRili", GroupFMulKHR = 6402 b"TRili", GroupBitwiseAndKHR = 6403 b"TRili",
    GroupBitwiseOrKHR = 6404 b"TRili", GroupBitwiseXorKHR = 6405 b"TRili",
    GroupLogicalAndKHR = 6406 b"TRili", GroupLogicalOrKHR = 6407 b"TRili",
    GroupLogicalXorKHR = 6408 b"TRili", RoundFToTF32INTEL = 6426 b"TRi",
    MaskedGatherINTEL = 6428 b"TRplii", MaskedScatterINTEL = 6429 b"ipli",
    ConvertHandleToImageINTEL = 6529 b"TRi", ConvertHandleToSamplerINTEL = 6530 b"TRi",
    ConvertHandleToSampledImageINTEL = 6531 b"TRi", FDot2MixAcc32VALVE = 6916 b"TRiii",
    FDot2MixAcc16VALVE = 6917 b"TRiii", FDot4MixAcc32VALVE = 6918 b"TRiii",
}

classes! {
    Miscellaneous: Nop Undef SizeOf CooperativeMatrixLengthKHR PoisonKHR FreezeKHR AssumeTrueKHR
    ExpectKHR ArithmeticFenceEXT;
    Debug: SourceContinued Source SourceExtension Name MemberName String Line NoLine
    ModuleProcessed;
    Extension: Extension ExtInstImport ExtInst ExtInstWithForwardRefsKHR ConditionalExtensionINTEL;
    ModeSetting: MemoryModel EntryPoint ExecutionMode Capability ExecutionModeId
    ConditionalEntryPointINTEL ConditionalCapabilityINTEL;
    Type: TypeVoid TypeBool TypeInt TypeFloat TypeVector TypeMatrix TypeImage TypeSampler
    TypeSampledImage TypeArray TypeRuntimeArray TypeStruct TypeOpaque TypePointer TypeFunction
    TypeEvent TypeDeviceEvent TypeReserveId TypeQueue TypePipe TypePipeStorage TypeNamedBarrier
    TypeTensorARM TypeGraphARM TypeUntypedPointerKHR TypeCooperativeMatrixKHR TypeRayQueryKHR
    TypeNodePayloadArrayAMDX TypeBufferEXT TypeHitObjectNV TypeVectorIdEXT TypeHitObjectEXT
    TypeAccelerationStructureKHR TypeCooperativeMatrixNV TypeTensorLayoutNV TypeTensorViewNV
    TypeVmeImageINTEL TypeAvcImePayloadINTEL TypeAvcRefPayloadINTEL TypeAvcSicPayloadINTEL
    TypeAvcMcePayloadINTEL TypeAvcMceResultINTEL TypeAvcImeResultINTEL
    TypeAvcImeResultSingleReferenceStreamoutINTEL TypeAvcImeResultDualReferenceStreamoutINTEL
    TypeAvcImeSingleReferenceStreaminINTEL TypeAvcImeDualReferenceStreaminINTEL
    TypeAvcRefResultINTEL TypeAvcSicResultINTEL TypeBufferSurfaceINTEL TypeTaskSequenceALTERA;
    TypeDeclaration: TypeForwardPointer TypeStructContinuedINTEL;
    ConstantCreation: ConstantTrue ConstantFalse Constant ConstantComposite ConstantSampler
    ConstantNull SpecConstantTrue SpecConstantFalse SpecConstant SpecConstantComposite
    SpecConstantOp ConstantCompositeReplicateEXT SpecConstantCompositeReplicateEXT ConstantSizeOfEXT
    ConstantDataKHR SpecConstantDataKHR ConstantCompositeContinuedINTEL
    SpecConstantCompositeContinuedINTEL SpecConstantTargetINTEL SpecConstantArchitectureINTEL
    SpecConstantCapabilitiesINTEL;
    Function: Function FunctionParameter FunctionEnd FunctionCall CooperativeMatrixPerElementOpNV;
    Memory: Variable ImageTexelPointer Load Store CopyMemory CopyMemorySized AccessChain
    InBoundsAccessChain PtrAccessChain ArrayLength GenericPtrMemSemantics InBoundsPtrAccessChain
    PtrEqual PtrNotEqual PtrDiff UntypedVariableKHR UntypedAccessChainKHR
    UntypedInBoundsAccessChainKHR UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR
    UntypedArrayLengthKHR UntypedPrefetchKHR CooperativeMatrixLoadKHR CooperativeMatrixStoreKHR
    BufferPointerEXT UntypedImageTexelPointerEXT CooperativeVectorLoadNV CooperativeVectorStoreNV
    CooperativeMatrixLoadTensorNV CooperativeMatrixStoreTensorNV RawAccessChainNV
    VariableLengthArrayINTEL SaveMemoryINTEL RestoreMemoryINTEL UntypedVariableLengthArrayINTEL
    MaskedGatherINTEL MaskedScatterINTEL;
    Annotation: Decorate MemberDecorate DecorationGroup GroupDecorate GroupMemberDecorate DecorateId
    MemberDecorateIdEXT DecorateString MemberDecorateString;
    Composite: VectorExtractDynamic VectorInsertDynamic VectorShuffle CompositeConstruct
    CompositeExtract CompositeInsert CopyObject Transpose CopyLogical CompositeConstructReplicateEXT
    CompositeConstructCoopMatQCOM CompositeExtractCoopMatQCOM ExtractSubArrayQCOM
    CompositeConstructContinuedINTEL ConditionalCopyObjectINTEL;
    Image: SampledImage ImageSampleImplicitLod ImageSampleExplicitLod ImageSampleDrefImplicitLod
    ImageSampleDrefExplicitLod ImageSampleProjImplicitLod ImageSampleProjExplicitLod
    ImageSampleProjDrefImplicitLod ImageSampleProjDrefExplicitLod ImageFetch ImageGather
    ImageDrefGather ImageRead ImageWrite Image ImageQueryFormat ImageQueryOrder ImageQuerySizeLod
    ImageQuerySize ImageQueryLod ImageQueryLevels ImageQuerySamples ImageSparseSampleImplicitLod
    ImageSparseSampleExplicitLod ImageSparseSampleDrefImplicitLod ImageSparseSampleDrefExplicitLod
    ImageSparseSampleProjImplicitLod ImageSparseSampleProjExplicitLod
    ImageSparseSampleProjDrefImplicitLod ImageSparseSampleProjDrefExplicitLod ImageSparseFetch
    ImageSparseGather ImageSparseDrefGather ImageSparseTexelsResident ImageSparseRead
    ColorAttachmentReadEXT DepthAttachmentReadEXT StencilAttachmentReadEXT ImageSampleWeightedQCOM
    ImageBoxFilterQCOM ImageBlockMatchSSDQCOM ImageBlockMatchSADQCOM ImageBlockMatchWindowSSDQCOM
    ImageBlockMatchWindowSADQCOM ImageBlockMatchGatherSSDQCOM ImageBlockMatchGatherSADQCOM
    ImageSampleFootprintNV ConvertHandleToImageINTEL ConvertHandleToSamplerINTEL
    ConvertHandleToSampledImageINTEL;
    Conversion: ConvertFToU ConvertFToS ConvertSToF ConvertUToF UConvert SConvert FConvert
    QuantizeToF16 ConvertPtrToU SatConvertSToU SatConvertUToS ConvertUToPtr PtrCastToGeneric
    GenericCastToPtr GenericCastToPtrExplicit Bitcast BitCastArrayQCOM CooperativeMatrixConvertNV
    CooperativeMatrixTransposeNV ConvertFToBF16INTEL ConvertBF16ToFINTEL RoundFToTF32INTEL;
    Arithmetic: SNegate FNegate IAdd FAdd ISub FSub IMul FMul UDiv SDiv FDiv UMod SRem SMod FRem
    FMod VectorTimesScalar MatrixTimesScalar VectorTimesMatrix MatrixTimesVector MatrixTimesMatrix
    OuterProduct Dot IAddCarry ISubBorrow UMulExtended SMulExtended FmaKHR SDot UDot SUDot
    SDotAccSat UDotAccSat SUDotAccSat CooperativeMatrixMulAddKHR CooperativeMatrixReduceNV;
    RelationalAndLogical: Any All IsNan IsInf IsFinite IsNormal SignBitSet LessOrGreater Ordered
    Unordered LogicalEqual LogicalNotEqual LogicalOr LogicalAnd LogicalNot Select IEqual INotEqual
    UGreaterThan SGreaterThan UGreaterThanEqual SGreaterThanEqual ULessThan SLessThan ULessThanEqual
    SLessThanEqual FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual FOrdLessThan FUnordLessThan
    FOrdGreaterThan FUnordGreaterThan FOrdLessThanEqual FUnordLessThanEqual FOrdGreaterThanEqual
    FUnordGreaterThanEqual;
    Bit: ShiftRightLogical ShiftRightArithmetic ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd Not
    BitFieldInsert BitFieldSExtract BitFieldUExtract BitReverse BitCount BitwiseFunctionINTEL;
    Derivative: DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine DPdxCoarse DPdyCoarse FwidthCoarse;
    Primitive: EmitVertex EndPrimitive EmitStreamVertex EndStreamPrimitive;
    Barrier: ControlBarrier MemoryBarrier NamedBarrierInitialize MemoryNamedBarrier
    ControlBarrierArriveINTEL ControlBarrierWaitINTEL;
    Atomic: AtomicLoad AtomicStore AtomicExchange AtomicCompareExchange AtomicCompareExchangeWeak
    AtomicIIncrement AtomicIDecrement AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax
    AtomicUMax AtomicAnd AtomicOr AtomicXor AtomicFlagTestAndSet AtomicFlagClear AtomicFMinEXT
    AtomicFMaxEXT AtomicFAddEXT;
    ControlFlow: Phi LoopMerge SelectionMerge Label Branch BranchConditional Switch Kill Return
    ReturnValue Unreachable LifetimeStart LifetimeStop TerminateInvocation AbortKHR
    DemoteToHelperInvocation;
    Group: GroupAsyncCopy GroupWaitEvents GroupAll GroupAny GroupBroadcast GroupIAdd GroupFAdd
    GroupFMin GroupUMin GroupSMin GroupFMax GroupUMax GroupSMax SubgroupBallotKHR
    SubgroupFirstInvocationKHR SubgroupAllKHR SubgroupAnyKHR SubgroupAllEqualKHR
    GroupNonUniformRotateKHR SubgroupReadInvocationKHR UntypedGroupAsyncCopyKHR
    GroupIAddNonUniformAMD GroupFAddNonUniformAMD GroupFMinNonUniformAMD GroupUMinNonUniformAMD
    GroupSMinNonUniformAMD GroupFMaxNonUniformAMD GroupUMaxNonUniformAMD GroupSMaxNonUniformAMD
    SubgroupShuffleINTEL SubgroupShuffleDownINTEL SubgroupShuffleUpINTEL SubgroupShuffleXorINTEL
    SubgroupBlockReadINTEL SubgroupBlockWriteINTEL SubgroupImageBlockReadINTEL
    SubgroupImageBlockWriteINTEL SubgroupImageMediaBlockReadINTEL SubgroupImageMediaBlockWriteINTEL
    SubgroupBlockPrefetchINTEL Subgroup2DBlockLoadINTEL Subgroup2DBlockLoadTransformINTEL
    Subgroup2DBlockLoadTransposeINTEL Subgroup2DBlockPrefetchINTEL Subgroup2DBlockStoreINTEL
    SubgroupMatrixMultiplyAccumulateINTEL GroupIMulKHR GroupFMulKHR GroupBitwiseAndKHR
    GroupBitwiseOrKHR GroupBitwiseXorKHR GroupLogicalAndKHR GroupLogicalOrKHR GroupLogicalXorKHR;
    Pipe: ReadPipe WritePipe ReservedReadPipe ReservedWritePipe ReserveReadPipePackets
    ReserveWritePipePackets CommitReadPipe CommitWritePipe IsValidReserveId GetNumPipePackets
    GetMaxPipePackets GroupReserveReadPipePackets GroupReserveWritePipePackets GroupCommitReadPipe
    GroupCommitWritePipe ConstantPipeStorage CreatePipeFromPipeStorage;
    DeviceSideEnqueue: EnqueueMarker EnqueueKernel GetKernelNDrangeSubGroupCount
    GetKernelNDrangeMaxSubGroupSize GetKernelWorkGroupSize GetKernelPreferredWorkGroupSizeMultiple
    RetainEvent ReleaseEvent CreateUserEvent IsValidEvent SetUserEventStatus
    CaptureEventProfilingInfo GetDefaultQueue BuildNDRange GetKernelLocalSizeForSubgroupCount
    GetKernelMaxNumSubgroups;
    NonUniform: GroupNonUniformElect GroupNonUniformAll GroupNonUniformAny GroupNonUniformAllEqual
    GroupNonUniformBroadcast GroupNonUniformBroadcastFirst GroupNonUniformBallot
    GroupNonUniformInverseBallot GroupNonUniformBallotBitExtract GroupNonUniformBallotBitCount
    GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB GroupNonUniformShuffle
    GroupNonUniformShuffleXor GroupNonUniformShuffleUp GroupNonUniformShuffleDown
    GroupNonUniformIAdd GroupNonUniformFAdd GroupNonUniformIMul GroupNonUniformFMul
    GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformFMin GroupNonUniformSMax
    GroupNonUniformUMax GroupNonUniformFMax GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr
    GroupNonUniformBitwiseXor GroupNonUniformLogicalAnd GroupNonUniformLogicalOr
    GroupNonUniformLogicalXor GroupNonUniformQuadBroadcast GroupNonUniformQuadSwap
    GroupNonUniformQuadAllKHR GroupNonUniformQuadAnyKHR GroupNonUniformPartitionEXT;
    Tensor: TensorReadARM TensorWriteARM TensorQuerySizeARM;
    Graph: GraphConstantARM GraphEntryPointARM GraphARM GraphInputARM GraphSetOutputARM GraphEndARM;
    Reserved: TraceRayKHR ExecuteCallableKHR ConvertUToAccelerationStructureKHR
    IgnoreIntersectionKHR TerminateRayKHR RayQueryInitializeKHR RayQueryTerminateKHR
    RayQueryGenerateIntersectionKHR RayQueryConfirmIntersectionKHR RayQueryProceedKHR
    RayQueryGetIntersectionTypeKHR FragmentMaskFetchAMD FragmentFetchAMD ReadClockKHR
    AllocateNodePayloadsAMDX EnqueueNodePayloadsAMDX FinishWritingNodePayloadAMDX
    NodePayloadArrayLengthAMDX IsNodePayloadValidAMDX ConstantStringAMDX SpecConstantStringAMDX
    HitObjectRecordHitMotionNV HitObjectRecordHitWithIndexMotionNV HitObjectRecordMissMotionNV
    HitObjectGetWorldToObjectNV HitObjectGetObjectToWorldNV HitObjectGetObjectRayDirectionNV
    HitObjectGetObjectRayOriginNV HitObjectTraceRayMotionNV HitObjectGetShaderRecordBufferHandleNV
    HitObjectGetShaderBindingTableRecordIndexNV HitObjectRecordEmptyNV HitObjectTraceRayNV
    HitObjectRecordHitNV HitObjectRecordHitWithIndexNV HitObjectRecordMissNV
    HitObjectExecuteShaderNV HitObjectGetCurrentTimeNV HitObjectGetAttributesNV
    HitObjectGetHitKindNV HitObjectGetPrimitiveIndexNV HitObjectGetGeometryIndexNV
    HitObjectGetInstanceIdNV HitObjectGetInstanceCustomIndexNV HitObjectGetWorldRayDirectionNV
    HitObjectGetWorldRayOriginNV HitObjectGetRayTMaxNV HitObjectGetRayTMinNV HitObjectIsEmptyNV
    HitObjectIsHitNV HitObjectIsMissNV ReorderThreadWithHitObjectNV ReorderThreadWithHintNV
    CooperativeVectorMatrixMulNV CooperativeVectorOuterProductAccumulateNV
    CooperativeVectorReduceSumAccumulateNV CooperativeVectorMatrixMulAddNV EmitMeshTasksEXT
    SetMeshOutputsEXT WritePackedPrimitiveIndices4x8NV FetchMicroTriangleVertexPositionNV
    FetchMicroTriangleVertexBarycentricNV HitObjectRecordFromQueryEXT HitObjectRecordMissEXT
    HitObjectRecordMissMotionEXT HitObjectGetIntersectionTriangleVertexPositionsEXT
    HitObjectGetRayFlagsEXT HitObjectSetShaderBindingTableRecordIndexEXT
    HitObjectReorderExecuteShaderEXT HitObjectTraceReorderExecuteEXT
    HitObjectTraceMotionReorderExecuteEXT ReorderThreadWithHintEXT ReorderThreadWithHitObjectEXT
    HitObjectTraceRayEXT HitObjectTraceRayMotionEXT HitObjectRecordEmptyEXT
    HitObjectExecuteShaderEXT HitObjectGetCurrentTimeEXT HitObjectGetAttributesEXT
    HitObjectGetHitKindEXT HitObjectGetPrimitiveIndexEXT HitObjectGetGeometryIndexEXT
    HitObjectGetInstanceIdEXT HitObjectGetInstanceCustomIndexEXT HitObjectGetObjectRayOriginEXT
    HitObjectGetObjectRayDirectionEXT HitObjectGetWorldRayDirectionEXT HitObjectGetWorldRayOriginEXT
    HitObjectGetObjectToWorldEXT HitObjectGetWorldToObjectEXT HitObjectGetRayTMaxEXT
    ReportIntersectionKHR IgnoreIntersectionNV TerminateRayNV TraceNV TraceMotionNV TraceRayMotionNV
    RayQueryGetIntersectionTriangleVertexPositionsKHR ExecuteCallableNV
    RayQueryGetIntersectionClusterIdNV HitObjectGetClusterIdNV HitObjectGetRayTMinEXT
    HitObjectGetShaderBindingTableRecordIndexEXT HitObjectGetShaderRecordBufferHandleEXT
    HitObjectIsEmptyEXT HitObjectIsHitEXT HitObjectIsMissEXT CooperativeMatrixLoadNV
    CooperativeMatrixStoreNV CooperativeMatrixMulAddNV CooperativeMatrixLengthNV
    BeginInvocationInterlockEXT EndInvocationInterlockEXT CreateTensorLayoutNV
    TensorLayoutSetDimensionNV TensorLayoutSetStrideNV TensorLayoutSliceNV
    TensorLayoutSetClampValueNV CreateTensorViewNV TensorViewSetDimensionNV TensorViewSetStrideNV
    IsHelperInvocationEXT TensorViewSetClipNV TensorLayoutSetBlockSizeNV ConvertUToImageNV
    ConvertUToSamplerNV ConvertImageToUNV ConvertSamplerToUNV ConvertUToSampledImageNV
    ConvertSampledImageToUNV SamplerImageAddressingModeNV RayQueryGetIntersectionSpherePositionNV
    RayQueryGetIntersectionSphereRadiusNV RayQueryGetIntersectionLSSPositionsNV
    RayQueryGetIntersectionLSSRadiiNV RayQueryGetIntersectionLSSHitValueNV
    HitObjectGetSpherePositionNV HitObjectGetSphereRadiusNV HitObjectGetLSSPositionsNV
    HitObjectGetLSSRadiiNV HitObjectIsSphereHitNV HitObjectIsLSSHitNV RayQueryIsSphereHitNV
    RayQueryIsLSSHitNV UCountLeadingZerosINTEL UCountTrailingZerosINTEL AbsISubINTEL AbsUSubINTEL
    IAddSatINTEL UAddSatINTEL IAverageINTEL UAverageINTEL IAverageRoundedINTEL UAverageRoundedINTEL
    ISubSatINTEL USubSatINTEL IMul32x16INTEL UMul32x16INTEL LoopControlINTEL RayQueryGetRayTMinKHR
    RayQueryGetRayFlagsKHR RayQueryGetIntersectionTKHR RayQueryGetIntersectionInstanceCustomIndexKHR
    RayQueryGetIntersectionInstanceIdKHR
    RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
    RayQueryGetIntersectionGeometryIndexKHR RayQueryGetIntersectionPrimitiveIndexKHR
    RayQueryGetIntersectionBarycentricsKHR RayQueryGetIntersectionFrontFaceKHR
    RayQueryGetIntersectionCandidateAABBOpaqueKHR RayQueryGetIntersectionObjectRayDirectionKHR
    RayQueryGetIntersectionObjectRayOriginKHR RayQueryGetWorldRayDirectionKHR
    RayQueryGetWorldRayOriginKHR RayQueryGetIntersectionObjectToWorldKHR
    RayQueryGetIntersectionWorldToObjectKHR FDot2MixAcc32VALVE FDot2MixAcc16VALVE
    FDot4MixAcc32VALVE;
    Exclude: ConstantFunctionPointerINTEL FunctionPointerCallINTEL AsmTargetINTEL AsmINTEL
    AsmCallINTEL VmeImageINTEL SubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL
    SubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL
    SubgroupAvcMceGetDefaultInterShapePenaltyINTEL SubgroupAvcMceSetInterShapePenaltyINTEL
    SubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL SubgroupAvcMceSetInterDirectionPenaltyINTEL
    SubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL
    SubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL
    SubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL
    SubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL
    SubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL SubgroupAvcMceSetMotionVectorCostFunctionINTEL
    SubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL
    SubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL
    SubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL SubgroupAvcMceSetAcOnlyHaarINTEL
    SubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL
    SubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL
    SubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL
    SubgroupAvcMceConvertToImePayloadINTEL SubgroupAvcMceConvertToImeResultINTEL
    SubgroupAvcMceConvertToRefPayloadINTEL SubgroupAvcMceConvertToRefResultINTEL
    SubgroupAvcMceConvertToSicPayloadINTEL SubgroupAvcMceConvertToSicResultINTEL
    SubgroupAvcMceGetMotionVectorsINTEL SubgroupAvcMceGetInterDistortionsINTEL
    SubgroupAvcMceGetBestInterDistortionsINTEL SubgroupAvcMceGetInterMajorShapeINTEL
    SubgroupAvcMceGetInterMinorShapeINTEL SubgroupAvcMceGetInterDirectionsINTEL
    SubgroupAvcMceGetInterMotionVectorCountINTEL SubgroupAvcMceGetInterReferenceIdsINTEL
    SubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL SubgroupAvcImeInitializeINTEL
    SubgroupAvcImeSetSingleReferenceINTEL SubgroupAvcImeSetDualReferenceINTEL
    SubgroupAvcImeRefWindowSizeINTEL SubgroupAvcImeAdjustRefOffsetINTEL
    SubgroupAvcImeConvertToMcePayloadINTEL SubgroupAvcImeSetMaxMotionVectorCountINTEL
    SubgroupAvcImeSetUnidirectionalMixDisableINTEL
    SubgroupAvcImeSetEarlySearchTerminationThresholdINTEL SubgroupAvcImeSetWeightedSadINTEL
    SubgroupAvcImeEvaluateWithSingleReferenceINTEL SubgroupAvcImeEvaluateWithDualReferenceINTEL
    SubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL
    SubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL
    SubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL
    SubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL
    SubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL
    SubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL SubgroupAvcImeConvertToMceResultINTEL
    SubgroupAvcImeGetSingleReferenceStreaminINTEL SubgroupAvcImeGetDualReferenceStreaminINTEL
    SubgroupAvcImeStripSingleReferenceStreamoutINTEL SubgroupAvcImeStripDualReferenceStreamoutINTEL
    SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL
    SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL
    SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL
    SubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL
    SubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL
    SubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL
    SubgroupAvcImeGetBorderReachedINTEL SubgroupAvcImeGetTruncatedSearchIndicationINTEL
    SubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL
    SubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL
    SubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL SubgroupAvcFmeInitializeINTEL
    SubgroupAvcBmeInitializeINTEL SubgroupAvcRefConvertToMcePayloadINTEL
    SubgroupAvcRefSetBidirectionalMixDisableINTEL SubgroupAvcRefSetBilinearFilterEnableINTEL
    SubgroupAvcRefEvaluateWithSingleReferenceINTEL SubgroupAvcRefEvaluateWithDualReferenceINTEL
    SubgroupAvcRefEvaluateWithMultiReferenceINTEL
    SubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL SubgroupAvcRefConvertToMceResultINTEL
    SubgroupAvcSicInitializeINTEL SubgroupAvcSicConfigureSkcINTEL
    SubgroupAvcSicConfigureIpeLumaINTEL SubgroupAvcSicConfigureIpeLumaChromaINTEL
    SubgroupAvcSicGetMotionVectorMaskINTEL SubgroupAvcSicConvertToMcePayloadINTEL
    SubgroupAvcSicSetIntraLumaShapePenaltyINTEL SubgroupAvcSicSetIntraLumaModeCostFunctionINTEL
    SubgroupAvcSicSetIntraChromaModeCostFunctionINTEL SubgroupAvcSicSetBilinearFilterEnableINTEL
    SubgroupAvcSicSetSkcForwardTransformEnableINTEL SubgroupAvcSicSetBlockBasedRawSkipSadINTEL
    SubgroupAvcSicEvaluateIpeINTEL SubgroupAvcSicEvaluateWithSingleReferenceINTEL
    SubgroupAvcSicEvaluateWithDualReferenceINTEL SubgroupAvcSicEvaluateWithMultiReferenceINTEL
    SubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL SubgroupAvcSicConvertToMceResultINTEL
    SubgroupAvcSicGetIpeLumaShapeINTEL SubgroupAvcSicGetBestIpeLumaDistortionINTEL
    SubgroupAvcSicGetBestIpeChromaDistortionINTEL SubgroupAvcSicGetPackedIpeLumaModesINTEL
    SubgroupAvcSicGetIpeChromaModeINTEL SubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL
    SubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL SubgroupAvcSicGetInterRawSadsINTEL
    ArbitraryFloatSinCosPiALTERA ArbitraryFloatCastALTERA ArbitraryFloatCastFromIntALTERA
    ArbitraryFloatCastToIntALTERA ArbitraryFloatAddALTERA ArbitraryFloatSubALTERA
    ArbitraryFloatMulALTERA ArbitraryFloatDivALTERA ArbitraryFloatGTALTERA ArbitraryFloatGEALTERA
    ArbitraryFloatLTALTERA ArbitraryFloatLEALTERA ArbitraryFloatEQALTERA ArbitraryFloatRecipALTERA
    ArbitraryFloatRSqrtALTERA ArbitraryFloatCbrtALTERA ArbitraryFloatHypotALTERA
    ArbitraryFloatSqrtALTERA ArbitraryFloatLogINTEL ArbitraryFloatLog2INTEL ArbitraryFloatLog10INTEL
    ArbitraryFloatLog1pINTEL ArbitraryFloatExpINTEL ArbitraryFloatExp2INTEL ArbitraryFloatExp10INTEL
    ArbitraryFloatExpm1INTEL ArbitraryFloatSinINTEL ArbitraryFloatCosINTEL ArbitraryFloatSinCosINTEL
    ArbitraryFloatSinPiINTEL ArbitraryFloatCosPiINTEL ArbitraryFloatASinINTEL
    ArbitraryFloatASinPiINTEL ArbitraryFloatACosINTEL ArbitraryFloatACosPiINTEL
    ArbitraryFloatATanINTEL ArbitraryFloatATanPiINTEL ArbitraryFloatATan2INTEL
    ArbitraryFloatPowINTEL ArbitraryFloatPowRINTEL ArbitraryFloatPowNINTEL AliasDomainDeclINTEL
    AliasScopeDeclINTEL AliasScopeListDeclINTEL FixedSqrtALTERA FixedRecipALTERA FixedRsqrtALTERA
    FixedSinALTERA FixedCosALTERA FixedSinCosALTERA FixedSinPiALTERA FixedCosPiALTERA
    FixedSinCosPiALTERA FixedLogALTERA FixedExpALTERA PtrCastToCrossWorkgroupALTERA
    CrossWorkgroupCastToPtrALTERA ReadPipeBlockingALTERA WritePipeBlockingALTERA FPGARegALTERA
    TaskSequenceCreateALTERA TaskSequenceAsyncALTERA TaskSequenceGetALTERA
    TaskSequenceReleaseALTERA;
}

instructions! { Glsl
    Round = 1 b"i", RoundEven = 2 b"i", Trunc = 3 b"i", FAbs = 4 b"i", SAbs = 5 b"i",
    FSign = 6 b"i", SSign = 7 b"i", Floor = 8 b"i", Ceil = 9 b"i", Fract = 10 b"i",
    Radians = 11 b"i", Degrees = 12 b"i", Sin = 13 b"i", Cos = 14 b"i", Tan = 15 b"i",
    Asin = 16 b"i", Acos = 17 b"i", Atan = 18 b"i", Sinh = 19 b"i", Cosh = 20 b"i", Tanh = 21 b"i",
    Asinh = 22 b"i", Acosh = 23 b"i", Atanh = 24 b"i", Atan2 = 25 b"ii", Pow = 26 b"ii",
    Exp = 27 b"i", Log = 28 b"i", Exp2 = 29 b"i", Log2 = 30 b"i", Sqrt = 31 b"i",
    InverseSqrt = 32 b"i", Determinant = 33 b"i", MatrixInverse = 34 b"i", Modf = 35 b"ii",
    ModfStruct = 36 b"i", FMin = 37 b"ii", UMin = 38 b"ii", SMin = 39 b"ii", FMax = 40 b"ii",
    UMax = 41 b"ii", SMax = 42 b"ii", FClamp = 43 b"iii", UClamp = 44 b"iii", SClamp = 45 b"iii",
    FMix = 46 b"iii", IMix = 47 b"iii", Step = 48 b"ii", SmoothStep = 49 b"iii", Fma = 50 b"iii",
    Frexp = 51 b"ii", FrexpStruct = 52 b"i", Ldexp = 53 b"ii", PackSnorm4x8 = 54 b"i",
    PackUnorm4x8 = 55 b"i", PackSnorm2x16 = 56 b"i", PackUnorm2x16 = 57 b"i",
    PackHalf2x16 = 58 b"i", PackDouble2x32 = 59 b"i", UnpackSnorm2x16 = 60 b"i",
    UnpackUnorm2x16 = 61 b"i", UnpackHalf2x16 = 62 b"i", UnpackSnorm4x8 = 63 b"i",
    UnpackUnorm4x8 = 64 b"i", UnpackDouble2x32 = 65 b"i", Length = 66 b"i", Distance = 67 b"ii",
    Cross = 68 b"ii", Normalize = 69 b"i", FaceForward = 70 b"iii", Reflect = 71 b"ii",
    Refract = 72 b"iii", FindILsb = 73 b"i", FindSMsb = 74 b"i", FindUMsb = 75 b"i",
    InterpolateAtCentroid = 76 b"i", InterpolateAtSample = 77 b"ii", InterpolateAtOffset = 78 b"ii",
    NMin = 79 b"ii", NMax = 80 b"ii", NClamp = 81 b"iii",
}

instructions! { OpenCl
    Acos = 0 b"i", Acosh = 1 b"i", Acospi = 2 b"i", Asin = 3 b"i", Asinh = 4 b"i", Asinpi = 5 b"i",
    Atan = 6 b"i", Atan2 = 7 b"ii", Atanh = 8 b"i", Atanpi = 9 b"i", Atan2pi = 10 b"ii",
    Cbrt = 11 b"i", Ceil = 12 b"i", Copysign = 13 b"ii", Cos = 14 b"i", Cosh = 15 b"i",
    Cospi = 16 b"i", Erfc = 17 b"i", Erf = 18 b"i", Exp = 19 b"i", Exp2 = 20 b"i", Exp10 = 21 b"i",
    Expm1 = 22 b"i", Fabs = 23 b"i", Fdim = 24 b"ii", Floor = 25 b"i", Fma = 26 b"iii",
    Fmax = 27 b"ii", Fmin = 28 b"ii", Fmod = 29 b"ii", Fract = 30 b"ii", Frexp = 31 b"ii",
    Hypot = 32 b"ii", Ilogb = 33 b"i", Ldexp = 34 b"ii", Lgamma = 35 b"i", LgammaR = 36 b"ii",
    Log = 37 b"i", Log2 = 38 b"i", Log10 = 39 b"i", Log1p = 40 b"i", Logb = 41 b"i",
    Mad = 42 b"iii", Maxmag = 43 b"ii", Minmag = 44 b"ii", Modf = 45 b"ii", Nan = 46 b"i",
    Nextafter = 47 b"ii", Pow = 48 b"ii", Pown = 49 b"ii", Powr = 50 b"ii", Remainder = 51 b"ii",
    Remquo = 52 b"iii", Rint = 53 b"i", Rootn = 54 b"ii", Round = 55 b"i", Rsqrt = 56 b"i",
    Sin = 57 b"i", Sincos = 58 b"ii", Sinh = 59 b"i", Sinpi = 60 b"i", Sqrt = 61 b"i",
    Tan = 62 b"i", Tanh = 63 b"i", Tanpi = 64 b"i", Tgamma = 65 b"i", Trunc = 66 b"i",
    HalfCos = 67 b"i", HalfDivide = 68 b"ii", HalfExp = 69 b"i", HalfExp2 = 70 b"i",
    HalfExp10 = 71 b"i", HalfLog = 72 b"i", HalfLog2 = 73 b"i", HalfLog10 = 74 b"i",
    HalfPowr = 75 b"ii", HalfRecip = 76 b"i", HalfRsqrt = 77 b"i", HalfSin = 78 b"i",
    HalfSqrt = 79 b"i", HalfTan = 80 b"i", NativeCos = 81 b"i", NativeDivide = 82 b"ii",
    NativeExp = 83 b"i", NativeExp2 = 84 b"i", NativeExp10 = 85 b"i", NativeLog = 86 b"i",
    NativeLog2 = 87 b"i", NativeLog10 = 88 b"i", NativePowr = 89 b"ii", NativeRecip = 90 b"i",
    NativeRsqrt = 91 b"i", NativeSin = 92 b"i", NativeSqrt = 93 b"i", NativeTan = 94 b"i",
    Fclamp = 95 b"iii", Degrees = 96 b"i", FmaxCommon = 97 b"ii", FminCommon = 98 b"ii",
    Mix = 99 b"iii", Radians = 100 b"i", Step = 101 b"ii", Smoothstep = 102 b"iii", Sign = 103 b"i",
    Cross = 104 b"ii", Distance = 105 b"ii", Length = 106 b"i", Normalize = 107 b"i",
    FastDistance = 108 b"ii", FastLength = 109 b"i", FastNormalize = 110 b"i", SAbs = 141 b"i",
    SAbsDiff = 142 b"ii", SAddSat = 143 b"ii", UAddSat = 144 b"ii", SHadd = 145 b"ii",
    UHadd = 146 b"ii", SRhadd = 147 b"ii", URhadd = 148 b"ii", SClamp = 149 b"iii",
    UClamp = 150 b"iii", Clz = 151 b"i", Ctz = 152 b"i", SMadHi = 153 b"iii", UMadSat = 154 b"iii",
    SMadSat = 155 b"iii", SMax = 156 b"ii", UMax = 157 b"ii", SMin = 158 b"ii", UMin = 159 b"ii",
    SMulHi = 160 b"ii", Rotate = 161 b"ii", SSubSat = 162 b"ii", USubSat = 163 b"ii",
    UUpsample = 164 b"ii", SUpsample = 165 b"ii", Popcount = 166 b"i", SMad24 = 167 b"iii",
    UMad24 = 168 b"iii", SMul24 = 169 b"ii", UMul24 = 170 b"ii", Vloadn = 171 b"iil",
    Vstoren = 172 b"iii", VloadHalf = 173 b"ii", VloadHalfn = 174 b"iil", VstoreHalf = 175 b"iii",
    VstoreHalfR = 176 b"iiil", VstoreHalfn = 177 b"iii", VstoreHalfnR = 178 b"iiil",
    VloadaHalfn = 179 b"iil", VstoreaHalfn = 180 b"iii", VstoreaHalfnR = 181 b"iiil",
    Shuffle = 182 b"ii", Shuffle2 = 183 b"iii", Printf = 184 b"ii*", Prefetch = 185 b"ii",
    Bitselect = 186 b"iii", Select = 187 b"iii", UAbs = 201 b"i", UAbsDiff = 202 b"ii",
    UMulHi = 203 b"ii", UMadHi = 204 b"iii",
}

instructions! { AmdBallot
    SwizzleInvocationsAMD = 1 b"ii", SwizzleInvocationsMaskedAMD = 2 b"ii",
    WriteInvocationAMD = 3 b"iii", MbcntAMD = 4 b"i",
}

enumeration! { AccessQualifier
    ReadOnly = 0, WriteOnly = 1, ReadWrite = 2,
}

enumeration! { AddressingModel
    Logical = 0, Physical32 = 1, Physical64 = 2, PhysicalStorageBuffer64 = 5348,
}

enumeration! { BuiltIn
    Position = 0, PointSize = 1, ClipDistance = 3, CullDistance = 4, VertexId = 5, InstanceId = 6,
    PrimitiveId = 7, InvocationId = 8, Layer = 9, ViewportIndex = 10, TessLevelOuter = 11,
    TessLevelInner = 12, TessCoord = 13, PatchVertices = 14, FragCoord = 15, PointCoord = 16,
    FrontFacing = 17, SampleId = 18, SamplePosition = 19, SampleMask = 20, FragDepth = 22,
    HelperInvocation = 23, NumWorkgroups = 24, WorkgroupSize = 25, WorkgroupId = 26,
    LocalInvocationId = 27, GlobalInvocationId = 28, LocalInvocationIndex = 29, WorkDim = 30,
    GlobalSize = 31, EnqueuedWorkgroupSize = 32, GlobalOffset = 33, GlobalLinearId = 34,
    SubgroupSize = 36, SubgroupMaxSize = 37, NumSubgroups = 38, NumEnqueuedSubgroups = 39,
    SubgroupId = 40, SubgroupLocalInvocationId = 41, VertexIndex = 42, InstanceIndex = 43,
    CoreIDARM = 4160, CoreCountARM = 4161, CoreMaxIDARM = 4162, WarpIDARM = 4163,
    WarpMaxIDARM = 4164, SubgroupEqMask = 4416, SubgroupGeMask = 4417, SubgroupGtMask = 4418,
    SubgroupLeMask = 4419, SubgroupLtMask = 4420, BaseVertex = 4424, BaseInstance = 4425,
    DrawIndex = 4426, PrimitiveShadingRateKHR = 4432, DeviceIndex = 4438, ViewIndex = 4440,
    ShadingRateKHR = 4444, TileOffsetQCOM = 4492, TileDimensionQCOM = 4493,
    TileApronSizeQCOM = 4494, BaryCoordNoPerspAMD = 4992, BaryCoordNoPerspCentroidAMD = 4993,
    BaryCoordNoPerspSampleAMD = 4994, BaryCoordSmoothAMD = 4995, BaryCoordSmoothCentroidAMD = 4996,
    BaryCoordSmoothSampleAMD = 4997, BaryCoordPullModelAMD = 4998, FragStencilRefEXT = 5014,
    RemainingRecursionLevelsAMDX = 5021, ShaderIndexAMDX = 5073, SamplerHeapEXT = 5122,
    ResourceHeapEXT = 5123, ViewportMaskNV = 5253, SecondaryPositionNV = 5257,
    SecondaryViewportMaskNV = 5258, PositionPerViewNV = 5261, ViewportMaskPerViewNV = 5262,
    FullyCoveredEXT = 5264, TaskCountNV = 5274, PrimitiveCountNV = 5275, PrimitiveIndicesNV = 5276,
    ClipDistancePerViewNV = 5277, CullDistancePerViewNV = 5278, LayerPerViewNV = 5279,
    MeshViewCountNV = 5280, MeshViewIndicesNV = 5281, BaryCoordKHR = 5286,
    BaryCoordNoPerspKHR = 5287, FragSizeEXT = 5292, FragInvocationCountEXT = 5293,
    PrimitivePointIndicesEXT = 5294, PrimitiveLineIndicesEXT = 5295,
    PrimitiveTriangleIndicesEXT = 5296, CullPrimitiveEXT = 5299, LaunchIdKHR = 5319,
    LaunchSizeKHR = 5320, WorldRayOriginKHR = 5321, WorldRayDirectionKHR = 5322,
    ObjectRayOriginKHR = 5323, ObjectRayDirectionKHR = 5324, RayTminKHR = 5325, RayTmaxKHR = 5326,
    InstanceCustomIndexKHR = 5327, ObjectToWorldKHR = 5330, WorldToObjectKHR = 5331, HitTNV = 5332,
    HitKindKHR = 5333, CurrentRayTimeNV = 5334, HitTriangleVertexPositionsKHR = 5335,
    HitMicroTriangleVertexPositionsNV = 5337, HitMicroTriangleVertexBarycentricsNV = 5344,
    IncomingRayFlagsKHR = 5351, RayGeometryIndexKHR = 5352, HitIsSphereNV = 5359, HitIsLSSNV = 5360,
    HitSpherePositionNV = 5361, WarpsPerSMNV = 5374, SMCountNV = 5375, WarpIDNV = 5376,
    SMIDNV = 5377, HitLSSPositionsNV = 5396, HitKindFrontFacingMicroTriangleNV = 5405,
    HitKindBackFacingMicroTriangleNV = 5406, HitSphereRadiusNV = 5420, HitLSSRadiiNV = 5421,
    ClusterIDNV = 5436, CullMaskKHR = 6021,
}

enumeration! { Capability
    Matrix = 0, Shader = 1, Geometry = 2, Tessellation = 3, Addresses = 4, Linkage = 5, Kernel = 6,
    Vector16 = 7, Float16Buffer = 8, Float16 = 9, Float64 = 10, Int64 = 11, Int64Atomics = 12,
    ImageBasic = 13, ImageReadWrite = 14, ImageMipmap = 15, Pipes = 17, Groups = 18,
    DeviceEnqueue = 19, LiteralSampler = 20, AtomicStorage = 21, Int16 = 22,
    TessellationPointSize = 23, GeometryPointSize = 24, ImageGatherExtended = 25,
    StorageImageMultisample = 27, UniformBufferArrayDynamicIndexing = 28,
    SampledImageArrayDynamicIndexing = 29, StorageBufferArrayDynamicIndexing = 30,
    StorageImageArrayDynamicIndexing = 31, ClipDistance = 32, CullDistance = 33,
    ImageCubeArray = 34, SampleRateShading = 35, ImageRect = 36, SampledRect = 37,
    GenericPointer = 38, Int8 = 39, InputAttachment = 40, SparseResidency = 41, MinLod = 42,
    Sampled1D = 43, Image1D = 44, SampledCubeArray = 45, SampledBuffer = 46, ImageBuffer = 47,
    ImageMSArray = 48, StorageImageExtendedFormats = 49, ImageQuery = 50, DerivativeControl = 51,
    InterpolationFunction = 52, TransformFeedback = 53, GeometryStreams = 54,
    StorageImageReadWithoutFormat = 55, StorageImageWriteWithoutFormat = 56, MultiViewport = 57,
    SubgroupDispatch = 58, NamedBarrier = 59, PipeStorage = 60, GroupNonUniform = 61,
    GroupNonUniformVote = 62, GroupNonUniformArithmetic = 63, GroupNonUniformBallot = 64,
    GroupNonUniformShuffle = 65, GroupNonUniformShuffleRelative = 66, GroupNonUniformClustered = 67,
    GroupNonUniformQuad = 68, ShaderLayer = 69, ShaderViewportIndex = 70, UniformDecoration = 71,
    CoreBuiltinsARM = 4165, TileImageColorReadAccessEXT = 4166, TileImageDepthReadAccessEXT = 4167,
    TileImageStencilReadAccessEXT = 4168, TensorsARM = 4174,
    StorageTensorArrayDynamicIndexingARM = 4175, StorageTensorArrayNonUniformIndexingARM = 4176,
    GraphARM = 4191, CooperativeMatrixLayoutsARM = 4201, Float8EXT = 4212,
    Float8CooperativeMatrixEXT = 4213, FragmentShadingRateKHR = 4422, SubgroupBallotKHR = 4423,
    DrawParameters = 4427, WorkgroupMemoryExplicitLayoutKHR = 4428,
    WorkgroupMemoryExplicitLayout8BitAccessKHR = 4429,
    WorkgroupMemoryExplicitLayout16BitAccessKHR = 4430, SubgroupVoteKHR = 4431,
    StorageBuffer16BitAccess = 4433, UniformAndStorageBuffer16BitAccess = 4434,
    StoragePushConstant16 = 4435, StorageInputOutput16 = 4436, DeviceGroup = 4437, MultiView = 4439,
    VariablePointersStorageBuffer = 4441, VariablePointers = 4442, AtomicStorageOps = 4445,
    SampleMaskPostDepthCoverage = 4447, StorageBuffer8BitAccess = 4448,
    UniformAndStorageBuffer8BitAccess = 4449, StoragePushConstant8 = 4450, DenormPreserve = 4464,
    DenormFlushToZero = 4465, SignedZeroInfNanPreserve = 4466, RoundingModeRTE = 4467,
    RoundingModeRTZ = 4468, RayQueryProvisionalKHR = 4471, RayQueryKHR = 4472,
    UntypedPointersKHR = 4473, RayTraversalPrimitiveCullingKHR = 4478, RayTracingKHR = 4479,
    TextureSampleWeightedQCOM = 4484, TextureBoxFilterQCOM = 4485, TextureBlockMatchQCOM = 4486,
    TileShadingQCOM = 4495, CooperativeMatrixConversionQCOM = 4496, TextureBlockMatch2QCOM = 4498,
    Float16ImageAMD = 5008, ImageGatherBiasLodAMD = 5009, FragmentMaskAMD = 5010,
    StencilExportEXT = 5013, ImageReadWriteLodAMD = 5015, Int64ImageEXT = 5016,
    ShaderClockKHR = 5055, ShaderEnqueueAMDX = 5067, QuadControlKHR = 5087, Int4TypeINTEL = 5112,
    Int4CooperativeMatrixINTEL = 5114, BFloat16TypeKHR = 5116, BFloat16DotProductKHR = 5117,
    BFloat16CooperativeMatrixKHR = 5118, AbortKHR = 5120, DescriptorHeapEXT = 5128,
    ConstantDataKHR = 5146, PoisonFreezeKHR = 5156, SampleMaskOverrideCoverageNV = 5249,
    GeometryShaderPassthroughNV = 5251, ShaderViewportIndexLayerEXT = 5254,
    ShaderViewportMaskNV = 5255, ShaderStereoViewNV = 5259, PerViewAttributesNV = 5260,
    FragmentFullyCoveredEXT = 5265, MeshShadingNV = 5266, ImageFootprintNV = 5282,
    MeshShadingEXT = 5283, FragmentBarycentricKHR = 5284, ComputeDerivativeGroupQuadsKHR = 5288,
    FragmentDensityEXT = 5291, GroupNonUniformPartitionedEXT = 5297, ShaderNonUniform = 5301,
    RuntimeDescriptorArray = 5302, InputAttachmentArrayDynamicIndexing = 5303,
    UniformTexelBufferArrayDynamicIndexing = 5304, StorageTexelBufferArrayDynamicIndexing = 5305,
    UniformBufferArrayNonUniformIndexing = 5306, SampledImageArrayNonUniformIndexing = 5307,
    StorageBufferArrayNonUniformIndexing = 5308, StorageImageArrayNonUniformIndexing = 5309,
    InputAttachmentArrayNonUniformIndexing = 5310, UniformTexelBufferArrayNonUniformIndexing = 5311,
    StorageTexelBufferArrayNonUniformIndexing = 5312, RayTracingPositionFetchKHR = 5336,
    RayTracingNV = 5340, RayTracingMotionBlurNV = 5341, VulkanMemoryModel = 5345,
    VulkanMemoryModelDeviceScope = 5346, PhysicalStorageBufferAddresses = 5347,
    ComputeDerivativeGroupLinearKHR = 5350, RayTracingProvisionalKHR = 5353,
    CooperativeMatrixNV = 5357, FragmentShaderSampleInterlockEXT = 5363,
    FragmentShaderShadingRateInterlockEXT = 5372, ShaderSMBuiltinsNV = 5373,
    FragmentShaderPixelInterlockEXT = 5378, DemoteToHelperInvocation = 5379,
    DisplacementMicromapNV = 5380, RayTracingOpacityMicromapEXT = 5381,
    ShaderInvocationReorderNV = 5383, ShaderInvocationReorderEXT = 5388, BindlessTextureNV = 5390,
    RayQueryPositionFetchKHR = 5391, CooperativeVectorNV = 5394, AtomicFloat16VectorNV = 5404,
    RayTracingDisplacementMicromapNV = 5409, RawAccessChainsNV = 5414,
    RayTracingSpheresGeometryNV = 5418, RayTracingLinearSweptSpheresGeometryNV = 5419,
    PushConstantBanksNV = 5423, LongVectorEXT = 5425, Shader64BitIndexingEXT = 5426,
    CooperativeMatrixReductionsNV = 5430, CooperativeMatrixConversionsNV = 5431,
    CooperativeMatrixPerElementOperationsNV = 5432, CooperativeMatrixTensorAddressingNV = 5433,
    CooperativeMatrixBlockLoadsNV = 5434, CooperativeVectorTrainingNV = 5435,
    RayTracingClusterAccelerationStructureNV = 5437, TensorAddressingNV = 5439,
    SubgroupShuffleINTEL = 5568, SubgroupBufferBlockIOINTEL = 5569,
    SubgroupImageBlockIOINTEL = 5570, SubgroupImageMediaBlockIOINTEL = 5579,
    RoundToInfinityINTEL = 5582, FloatingPointModeINTEL = 5583, IntegerFunctions2INTEL = 5584,
    FunctionPointersINTEL = 5603, IndirectReferencesINTEL = 5604, AsmINTEL = 5606,
    AtomicFloat32MinMaxEXT = 5612, AtomicFloat64MinMaxEXT = 5613, AtomicFloat16MinMaxEXT = 5616,
    VectorComputeINTEL = 5617, VectorAnyINTEL = 5619, ExpectAssumeKHR = 5629,
    SubgroupAvcMotionEstimationINTEL = 5696, SubgroupAvcMotionEstimationIntraINTEL = 5697,
    SubgroupAvcMotionEstimationChromaINTEL = 5698, VariableLengthArrayINTEL = 5817,
    FunctionFloatControlINTEL = 5821, FPGAMemoryAttributesALTERA = 5824, FPFastMathModeINTEL = 5837,
    ArbitraryPrecisionIntegersALTERA = 5844, ArbitraryPrecisionFloatingPointALTERA = 5845,
    UnstructuredLoopControlsINTEL = 5886, FPGALoopControlsALTERA = 5888,
    KernelAttributesINTEL = 5892, FPGAKernelAttributesINTEL = 5897, FPGAMemoryAccessesALTERA = 5898,
    FPGAClusterAttributesALTERA = 5904, LoopFuseALTERA = 5906, FPGADSPControlALTERA = 5908,
    MemoryAccessAliasingINTEL = 5910, FPGAInvocationPipeliningAttributesALTERA = 5916,
    FPGABufferLocationALTERA = 5920, ArbitraryPrecisionFixedPointALTERA = 5922,
    USMStorageClassesALTERA = 5935, RuntimeAlignedAttributeALTERA = 5939, IOPipesALTERA = 5943,
    BlockingPipesALTERA = 5945, FPGARegALTERA = 5948, DotProductInputAll = 6016,
    DotProductInput4x8Bit = 6017, DotProductInput4x8BitPacked = 6018, DotProduct = 6019,
    RayCullMaskKHR = 6020, CooperativeMatrixKHR = 6022, ReplicatedCompositesEXT = 6024,
    BitInstructions = 6025, GroupNonUniformRotateKHR = 6026, FloatControls2 = 6029, FMAKHR = 6030,
    AtomicFloat32AddEXT = 6033, AtomicFloat64AddEXT = 6034, LongCompositesINTEL = 6089,
    OptNoneEXT = 6094, AtomicFloat16AddEXT = 6095, DebugInfoModuleINTEL = 6114,
    BFloat16ConversionINTEL = 6115, SplitBarrierINTEL = 6141, ArithmeticFenceEXT = 6144,
    FPGAClusterAttributesV2ALTERA = 6150, FPGAKernelAttributesv2INTEL = 6161,
    TaskSequenceALTERA = 6162, FPMaxErrorINTEL = 6169, FPGALatencyControlALTERA = 6171,
    FPGAArgumentInterfacesALTERA = 6174, GlobalVariableHostAccessINTEL = 6187,
    GlobalVariableFPGADecorationsALTERA = 6189, SubgroupBufferPrefetchINTEL = 6220,
    Subgroup2DBlockIOINTEL = 6228, Subgroup2DBlockTransformINTEL = 6229,
    Subgroup2DBlockTransposeINTEL = 6230, SubgroupMatrixMultiplyAccumulateINTEL = 6236,
    TernaryBitwiseFunctionINTEL = 6241, UntypedVariableLengthArrayINTEL = 6243,
    SpecConditionalINTEL = 6245, FunctionVariantsINTEL = 6246, GroupUniformArithmeticKHR = 6400,
    TensorFloat32RoundingINTEL = 6425, MaskedGatherScatterINTEL = 6427, CacheControlsINTEL = 6441,
    RegisterLimitsINTEL = 6460, BindlessImagesINTEL = 6528, DotProductFloat16AccFloat32VALVE = 6912,
    DotProductFloat16AccFloat16VALVE = 6913, DotProductBFloat16AccVALVE = 6914,
    DotProductFloat8AccFloat32VALVE = 6915,
}

enumeration! { Decoration
    RelaxedPrecision = 0, SpecId = 1, Block = 2, BufferBlock = 3, RowMajor = 4, ColMajor = 5,
    ArrayStride = 6, MatrixStride = 7, GLSLShared = 8, GLSLPacked = 9, CPacked = 10, BuiltIn = 11,
    NoPerspective = 13, Flat = 14, Patch = 15, Centroid = 16, Sample = 17, Invariant = 18,
    Restrict = 19, Aliased = 20, Volatile = 21, Constant = 22, Coherent = 23, NonWritable = 24,
    NonReadable = 25, Uniform = 26, UniformId = 27, SaturatedConversion = 28, Stream = 29,
    Location = 30, Component = 31, Index = 32, Binding = 33, DescriptorSet = 34, Offset = 35,
    XfbBuffer = 36, XfbStride = 37, FuncParamAttr = 38, FPRoundingMode = 39, FPFastMathMode = 40,
    LinkageAttributes = 41, NoContraction = 42, InputAttachmentIndex = 43, Alignment = 44,
    MaxByteOffset = 45, AlignmentId = 46, MaxByteOffsetId = 47,
    SaturatedToLargestFloat8NormalConversionEXT = 4216, NoSignedWrap = 4469, NoUnsignedWrap = 4470,
    WeightTextureQCOM = 4487, BlockMatchTextureQCOM = 4488, BlockMatchSamplerQCOM = 4499,
    ExplicitInterpAMD = 4999, NodeSharesPayloadLimitsWithAMDX = 5019, NodeMaxPayloadsAMDX = 5020,
    TrackFinishWritingAMDX = 5078, PayloadNodeNameAMDX = 5091, PayloadNodeBaseIndexAMDX = 5098,
    PayloadNodeSparseArrayAMDX = 5099, PayloadNodeArraySizeAMDX = 5100,
    PayloadDispatchIndirectAMDX = 5105, ArrayStrideIdEXT = 5124, OffsetIdEXT = 5125,
    UTFEncodedKHR = 5145, OverrideCoverageNV = 5248, PassthroughNV = 5250,
    ViewportRelativeNV = 5252, SecondaryViewportRelativeNV = 5256, PerPrimitiveEXT = 5271,
    PerViewNV = 5272, PerTaskNV = 5273, PerVertexKHR = 5285, NonUniform = 5300,
    RestrictPointer = 5355, AliasedPointer = 5356, MemberOffsetNV = 5358,
    HitObjectShaderRecordBufferNV = 5386, HitObjectShaderRecordBufferEXT = 5389, BankNV = 5397,
    BindlessSamplerNV = 5398, BindlessImageNV = 5399, BoundSamplerNV = 5400, BoundImageNV = 5401,
    SIMTCallINTEL = 5599, ReferencedIndirectlyINTEL = 5602, ClobberINTEL = 5607,
    SideEffectsINTEL = 5608, VectorComputeVariableINTEL = 5624, FuncParamIOKindINTEL = 5625,
    VectorComputeFunctionINTEL = 5626, StackCallINTEL = 5627, GlobalVariableOffsetINTEL = 5628,
    CounterBuffer = 5634, UserSemantic = 5635, UserTypeGOOGLE = 5636,
    FunctionRoundingModeINTEL = 5822, FunctionDenormModeINTEL = 5823, RegisterALTERA = 5825,
    MemoryALTERA = 5826, NumbanksALTERA = 5827, BankwidthALTERA = 5828,
    MaxPrivateCopiesALTERA = 5829, SinglepumpALTERA = 5830, DoublepumpALTERA = 5831,
    MaxReplicatesALTERA = 5832, SimpleDualPortALTERA = 5833, MergeALTERA = 5834,
    BankBitsALTERA = 5835, ForcePow2DepthALTERA = 5836, StridesizeALTERA = 5883,
    WordsizeALTERA = 5884, TrueDualPortALTERA = 5885, BurstCoalesceALTERA = 5899,
    CacheSizeALTERA = 5900, DontStaticallyCoalesceALTERA = 5901, PrefetchALTERA = 5902,
    StallEnableALTERA = 5905, FuseLoopsInFunctionALTERA = 5907, MathOpDSPModeALTERA = 5909,
    AliasScopeINTEL = 5914, NoAliasINTEL = 5915, InitiationIntervalALTERA = 5917,
    MaxConcurrencyALTERA = 5918, PipelineEnableALTERA = 5919, BufferLocationALTERA = 5921,
    IOPipeStorageALTERA = 5944, FunctionFloatingPointModeINTEL = 6080,
    SingleElementVectorINTEL = 6085, VectorComputeCallableFunctionINTEL = 6087,
    MediaBlockIOINTEL = 6140, StallFreeALTERA = 6151, FPMaxErrorDecorationINTEL = 6170,
    LatencyControlLabelALTERA = 6172, LatencyControlConstraintALTERA = 6173,
    ConduitKernelArgumentALTERA = 6175, RegisterMapKernelArgumentALTERA = 6176,
    MMHostInterfaceAddressWidthALTERA = 6177, MMHostInterfaceDataWidthALTERA = 6178,
    MMHostInterfaceLatencyALTERA = 6179, MMHostInterfaceReadWriteModeALTERA = 6180,
    MMHostInterfaceMaxBurstALTERA = 6181, MMHostInterfaceWaitRequestALTERA = 6182,
    StableKernelArgumentALTERA = 6183, HostAccessINTEL = 6188, InitModeALTERA = 6190,
    ImplementInRegisterMapALTERA = 6191, ConditionalINTEL = 6247, CacheControlLoadINTEL = 6442,
    CacheControlStoreINTEL = 6443,
}

enumeration! { Dim
    Dim1D = 0, Dim2D = 1, Dim3D = 2, DimCube = 3, DimRect = 4, DimBuffer = 5, DimSubpassData = 6,
    DimTileImageDataEXT = 4173,
}

enumeration! { ExecutionMode
    Invocations = 0, SpacingEqual = 1, SpacingFractionalEven = 2, SpacingFractionalOdd = 3,
    VertexOrderCw = 4, VertexOrderCcw = 5, PixelCenterInteger = 6, OriginUpperLeft = 7,
    OriginLowerLeft = 8, EarlyFragmentTests = 9, PointMode = 10, Xfb = 11, DepthReplacing = 12,
    DepthGreater = 14, DepthLess = 15, DepthUnchanged = 16, LocalSize = 17, LocalSizeHint = 18,
    InputPoints = 19, InputLines = 20, InputLinesAdjacency = 21, Triangles = 22,
    InputTrianglesAdjacency = 23, Quads = 24, Isolines = 25, OutputVertices = 26, OutputPoints = 27,
    OutputLineStrip = 28, OutputTriangleStrip = 29, VecTypeHint = 30, ContractionOff = 31,
    Initializer = 33, Finalizer = 34, SubgroupSize = 35, SubgroupsPerWorkgroup = 36,
    SubgroupsPerWorkgroupId = 37, LocalSizeId = 38, LocalSizeHintId = 39,
    NonCoherentColorAttachmentReadEXT = 4169, NonCoherentDepthAttachmentReadEXT = 4170,
    NonCoherentStencilAttachmentReadEXT = 4171, SubgroupUniformControlFlowKHR = 4421,
    PostDepthCoverage = 4446, DenormPreserve = 4459, DenormFlushToZero = 4460,
    SignedZeroInfNanPreserve = 4461, RoundingModeRTE = 4462, RoundingModeRTZ = 4463,
    NonCoherentTileAttachmentReadQCOM = 4489, TileShadingRateQCOM = 4490,
    EarlyAndLateFragmentTestsAMD = 5017, StencilRefReplacingEXT = 5027, CoalescingAMDX = 5069,
    IsApiEntryAMDX = 5070, MaxNodeRecursionAMDX = 5071, StaticNumWorkgroupsAMDX = 5072,
    ShaderIndexAMDX = 5073, MaxNumWorkgroupsAMDX = 5077, StencilRefUnchangedFrontAMD = 5079,
    StencilRefGreaterFrontAMD = 5080, StencilRefLessFrontAMD = 5081,
    StencilRefUnchangedBackAMD = 5082, StencilRefGreaterBackAMD = 5083,
    StencilRefLessBackAMD = 5084, QuadDerivativesKHR = 5088, RequireFullQuadsKHR = 5089,
    SharesInputWithAMDX = 5102, ArithmeticPoisonKHR = 5157, OutputLinesEXT = 5269,
    OutputPrimitivesEXT = 5270, DerivativeGroupQuadsKHR = 5289, DerivativeGroupLinearKHR = 5290,
    OutputTrianglesEXT = 5298, PixelInterlockOrderedEXT = 5366, PixelInterlockUnorderedEXT = 5367,
    SampleInterlockOrderedEXT = 5368, SampleInterlockUnorderedEXT = 5369,
    ShadingRateInterlockOrderedEXT = 5370, ShadingRateInterlockUnorderedEXT = 5371,
    Shader64BitIndexingEXT = 5427, SharedLocalMemorySizeINTEL = 5618, RoundingModeRTPINTEL = 5620,
    RoundingModeRTNINTEL = 5621, FloatingPointModeALTINTEL = 5622,
    FloatingPointModeIEEEINTEL = 5623, MaxWorkgroupSizeINTEL = 5893, MaxWorkDimINTEL = 5894,
    NoGlobalOffsetINTEL = 5895, NumSIMDWorkitemsINTEL = 5896, SchedulerTargetFmaxMhzINTEL = 5903,
    MaximallyReconvergesKHR = 6023, FPFastMathDefault = 6028, StreamingInterfaceINTEL = 6154,
    RegisterMapInterfaceINTEL = 6160, NamedBarrierCountINTEL = 6417, MaximumRegistersINTEL = 6461,
    MaximumRegistersIdINTEL = 6462, NamedMaximumRegistersINTEL = 6463,
}

enumeration! { ExecutionModel
    Vertex = 0, TessellationControl = 1, TessellationEvaluation = 2, Geometry = 3, Fragment = 4,
    GLCompute = 5, Kernel = 6, TaskNV = 5267, MeshNV = 5268, RayGenerationKHR = 5313,
    IntersectionKHR = 5314, AnyHitKHR = 5315, ClosestHitKHR = 5316, MissKHR = 5317,
    CallableKHR = 5318, TaskEXT = 5364, MeshEXT = 5365,
}

enumeration! { FPEncoding
    BFloat16KHR = 0, Float8E4M3EXT = 4214, Float8E5M2EXT = 4215,
}

enumeration! { MemoryModel
    Simple = 0, GLSL450 = 1, OpenCL = 2, Vulkan = 3,
}

enumeration! { SourceLanguage
    Unknown = 0, ESSL = 1, GLSL = 2, OpenCL_C = 3, OpenCL_CPP = 4, HLSL = 5, CPP_for_OpenCL = 6,
    SYCL = 7, HERO_C = 8, NZSL = 9, WGSL = 10, Slang = 11, Zig = 12, Rust = 13,
}

enumeration! { StorageClass
    UniformConstant = 0, Input = 1, Uniform = 2, Output = 3, Workgroup = 4, CrossWorkgroup = 5,
    Private = 6, Function = 7, Generic = 8, PushConstant = 9, AtomicCounter = 10, Image = 11,
    StorageBuffer = 12, TileImageEXT = 4172, TileAttachmentQCOM = 4491, NodePayloadAMDX = 5068,
    CallableDataKHR = 5328, IncomingCallableDataKHR = 5329, RayPayloadKHR = 5338,
    HitAttributeKHR = 5339, IncomingRayPayloadKHR = 5342, ShaderRecordBufferKHR = 5343,
    PhysicalStorageBuffer = 5349, HitObjectAttributeNV = 5385, TaskPayloadWorkgroupEXT = 5402,
    HitObjectAttributeEXT = 5411, CodeSectionINTEL = 5605, DeviceOnlyALTERA = 5936,
    HostOnlyALTERA = 5937,
}

constants! { fp_fast_math_mode
    NONE = 0x0000, NOT_NAN = 0x0001, NOT_INF = 0x0002, NSZ = 0x0004, ALLOW_RECIP = 0x0008,
    FAST = 0x0010, ALLOW_CONTRACT = 0x10000, ALLOW_REASSOC = 0x20000, ALLOW_TRANSFORM = 0x40000,
}

constants! { image_operands
    NONE = 0x0000, BIAS = 0x0001, LOD = 0x0002, GRAD = 0x0004, CONST_OFFSET = 0x0008,
    OFFSET = 0x0010, CONST_OFFSETS = 0x0020, SAMPLE = 0x0040, MIN_LOD = 0x0080,
    MAKE_TEXEL_AVAILABLE = 0x0100, MAKE_TEXEL_VISIBLE = 0x0200, NON_PRIVATE_TEXEL = 0x0400,
    VOLATILE_TEXEL = 0x0800, SIGN_EXTEND = 0x1000, ZERO_EXTEND = 0x2000, NONTEMPORAL = 0x4000,
    OFFSETS = 0x10000,
}

constants! { memory_access
    NONE = 0x0000, VOLATILE = 0x0001, ALIGNED = 0x0002, NONTEMPORAL = 0x0004,
    MAKE_POINTER_AVAILABLE = 0x0008, MAKE_POINTER_VISIBLE = 0x0010, NON_PRIVATE_POINTER = 0x0020,
    ALIAS_SCOPE_INTEL_MASK = 0x10000, NO_ALIAS_INTEL_MASK = 0x20000,
}

constants! { memory_semantics
    RELAXED = 0x0000, ACQUIRE = 0x0002, RELEASE = 0x0004, ACQUIRE_RELEASE = 0x0008,
    SEQUENTIALLY_CONSISTENT = 0x0010, UNIFORM_MEMORY = 0x0040, SUBGROUP_MEMORY = 0x0080,
    WORKGROUP_MEMORY = 0x0100, CROSS_WORKGROUP_MEMORY = 0x0200, ATOMIC_COUNTER_MEMORY = 0x0400,
    IMAGE_MEMORY = 0x0800, OUTPUT_MEMORY = 0x1000, MAKE_AVAILABLE = 0x2000, MAKE_VISIBLE = 0x4000,
    VOLATILE = 0x8000,
}

constants! { generator
    GLSLANG = 8, SHADERC = 13, DXC = 14, SLANG = 40,
}

mask_operands! {
    0 0x0001 b"i", 0 0x0002 b"i", 0 0x0004 b"ii", 0 0x0008 b"i", 0 0x0010 b"i", 0 0x0020 b"i",
    0 0x0040 b"i", 0 0x0080 b"i", 0 0x0100 b"i", 0 0x0200 b"i", 0 0x10000 b"i", 1 0x0008 b"l",
    1 0x0010 b"l", 1 0x0020 b"l", 1 0x0040 b"l", 1 0x0080 b"l", 1 0x0100 b"l", 1 0x10000 b"l",
    1 0x20000 b"l", 1 0x40000 b"l", 1 0x80000 b"l", 1 0x100000 b"l", 1 0x200000 b"l",
    1 0x400000 b"l", 1 0x1000000 b"l", 1 0x2000000 b"l", 2 0x0002 b"l", 2 0x0008 b"i",
    2 0x0010 b"i", 2 0x10000 b"i", 2 0x20000 b"i", 3 0x0001 b"i", 3 0x0002 b"i", 4 0x0002 b"i",
    4 0x0004 b"i", 4 0x0008 b"i",
}
