//! Where SPIR-V's built-in variables go in NIR.

use crate::spirv::parse::grammar::BuiltIn::{self, *};

use crate::nir::{
    Interpolation, Stage, VariableData, VariableMode, fragment_result, system_value as system,
    varying_slot as slot,
};
use crate::spirv::Environment;

/// The slot of a built-in that passes between stages, or leaves a fragment shader.
fn slot_of(builtin: BuiltIn) -> Option<i32> {
    Some(match builtin {
        Position | PositionPerViewNV => slot::POS,
        PointSize => slot::PSIZ,
        ClipDistance | ClipDistancePerViewNV => slot::CLIP_DIST0,
        CullDistance | CullDistancePerViewNV => slot::CULL_DIST0,
        PrimitiveId => slot::PRIMITIVE_ID,
        Layer | LayerPerViewNV => slot::LAYER,
        ViewportIndex => slot::VIEWPORT,
        ViewportMaskNV | ViewportMaskPerViewNV => slot::VIEWPORT_MASK,
        TessLevelOuter => slot::TESS_LEVEL_OUTER,
        TessLevelInner => slot::TESS_LEVEL_INNER,
        PrimitiveShadingRateKHR => slot::PRIMITIVE_SHADING_RATE,
        PrimitiveCountNV => slot::PRIMITIVE_COUNT,
        PrimitiveIndicesNV => slot::PRIMITIVE_INDICES,
        _ if MESH_INDICES.contains(&builtin) => slot::PRIMITIVE_INDICES,
        TaskCountNV => slot::TASK_COUNT,
        CullPrimitiveEXT => slot::CULL_PRIMITIVE,
        FragDepth => fragment_result::DEPTH,
        FragStencilRefEXT => fragment_result::STENCIL,
        SampleMask => fragment_result::SAMPLE_MASK,
        _ => return None,
    })
}

const MESH_INDICES: &[BuiltIn] =
    &[PrimitivePointIndicesEXT, PrimitiveLineIndicesEXT, PrimitiveTriangleIndicesEXT];

const COMPACT: &[BuiltIn] = &[
    ClipDistance,
    ClipDistancePerViewNV,
    CullDistance,
    CullDistancePerViewNV,
    TessLevelOuter,
    TessLevelInner,
];

/// The system value of a built-in, as Vulkan defines it.
fn system_value_of(builtin: BuiltIn) -> Option<i32> {
    Some(match builtin {
        VertexId | VertexIndex => system::VERTEX_ID,
        InstanceId => system::INSTANCE_ID,
        InstanceIndex => system::INSTANCE_INDEX,
        BaseVertex => system::FIRST_VERTEX,
        BaseInstance => system::BASE_INSTANCE,
        DrawIndex => system::DRAW_ID,
        DeviceIndex => system::DEVICE_INDEX,
        ViewIndex => system::VIEW_INDEX,
        PrimitiveId => system::PRIMITIVE_ID,
        InvocationId => system::INVOCATION_ID,
        TessCoord => system::TESS_COORD,
        PatchVertices => system::VERTICES_IN,
        MeshViewCountNV => system::MESH_VIEW_COUNT,
        MeshViewIndicesNV => system::MESH_VIEW_INDICES,
        // Fragments
        FragCoord => system::FRAG_COORD,
        PointCoord => system::POINT_COORD,
        FrontFacing => system::FRONT_FACE,
        SampleId => system::SAMPLE_ID,
        SamplePosition => system::SAMPLE_POS,
        SampleMask => system::SAMPLE_MASK_IN,
        HelperInvocation => system::HELPER_INVOCATION,
        ShadingRateKHR => system::FRAG_SHADING_RATE,
        FullyCoveredEXT => system::FULLY_COVERED,
        FragSizeEXT => system::FRAG_SIZE,
        FragInvocationCountEXT => system::FRAG_INVOCATION_COUNT,
        BaryCoordKHR => system::BARYCENTRIC_PERSP_COORD,
        BaryCoordNoPerspKHR => system::BARYCENTRIC_LINEAR_COORD,
        BaryCoordSmoothAMD => system::BARYCENTRIC_PERSP_PIXEL,
        BaryCoordSmoothCentroidAMD => system::BARYCENTRIC_PERSP_CENTROID,
        BaryCoordSmoothSampleAMD => system::BARYCENTRIC_PERSP_SAMPLE,
        BaryCoordNoPerspAMD => system::BARYCENTRIC_LINEAR_PIXEL,
        BaryCoordNoPerspCentroidAMD => system::BARYCENTRIC_LINEAR_CENTROID,
        BaryCoordNoPerspSampleAMD => system::BARYCENTRIC_LINEAR_SAMPLE,
        BaryCoordPullModelAMD => system::BARYCENTRIC_PULL_MODEL,
        // Workgroups
        NumWorkgroups => system::NUM_WORKGROUPS,
        WorkgroupId => system::WORKGROUP_ID,
        WorkgroupSize | EnqueuedWorkgroupSize => system::WORKGROUP_SIZE,
        LocalInvocationId => system::LOCAL_INVOCATION_ID,
        LocalInvocationIndex => system::LOCAL_INVOCATION_INDEX,
        GlobalInvocationId => system::GLOBAL_INVOCATION_ID,
        GlobalLinearId => system::GLOBAL_INVOCATION_INDEX,
        GlobalOffset => system::BASE_GLOBAL_INVOCATION_ID,
        GlobalSize => system::GLOBAL_GROUP_SIZE,
        WorkDim => system::WORK_DIM,
        ShaderIndexAMDX => system::SHADER_INDEX,
        // Subgroups
        NumSubgroups | NumEnqueuedSubgroups => system::NUM_SUBGROUPS,
        SubgroupId => system::SUBGROUP_ID,
        SubgroupSize | SubgroupMaxSize => system::SUBGROUP_SIZE,
        SubgroupLocalInvocationId => system::SUBGROUP_INVOCATION,
        SubgroupEqMask => system::SUBGROUP_EQ_MASK,
        SubgroupGeMask => system::SUBGROUP_GE_MASK,
        SubgroupGtMask => system::SUBGROUP_GT_MASK,
        SubgroupLeMask => system::SUBGROUP_LE_MASK,
        SubgroupLtMask => system::SUBGROUP_LT_MASK,
        SMCountNV => system::SM_COUNT_NV,
        SMIDNV => system::SM_ID_NV,
        WarpsPerSMNV => system::WARPS_PER_SM_NV,
        WarpIDNV => system::WARP_ID_NV,
        // Rays
        LaunchIdKHR => system::RAY_LAUNCH_ID,
        LaunchSizeKHR => system::RAY_LAUNCH_SIZE,
        WorldRayOriginKHR => system::RAY_WORLD_ORIGIN,
        WorldRayDirectionKHR => system::RAY_WORLD_DIRECTION,
        ObjectRayOriginKHR => system::RAY_OBJECT_ORIGIN,
        ObjectRayDirectionKHR => system::RAY_OBJECT_DIRECTION,
        ObjectToWorldKHR => system::RAY_OBJECT_TO_WORLD,
        WorldToObjectKHR => system::RAY_WORLD_TO_OBJECT,
        RayTminKHR => system::RAY_T_MIN,
        RayTmaxKHR | HitTNV => system::RAY_T_MAX,
        IncomingRayFlagsKHR => system::RAY_FLAGS,
        CullMaskKHR => system::CULL_MASK,
        HitKindKHR => system::RAY_HIT_KIND,
        HitTriangleVertexPositionsKHR => system::RAY_TRIANGLE_VERTEX_POSITIONS,
        InstanceCustomIndexKHR => system::RAY_INSTANCE_CUSTOM_INDEX,
        RayGeometryIndexKHR => system::RAY_GEOMETRY_INDEX,
        _ => return None,
    })
}

/// Gives `None` for a built-in that NIR has no place for.
pub(crate) fn apply(
    data: &mut VariableData,
    builtin: u32,
    stage: Stage,
    environment: Environment,
) -> Option<()> {
    let builtin = BuiltIn::from_u32(builtin)?;
    let (slot, system_value) = (slot_of(builtin), system_value_of(builtin));
    let is_output = data.mode == VariableMode::SHADER_OUT;
    let comes_from_system = match builtin {
        PrimitiveId => !is_output && stage != Stage::Fragment,
        _ => !is_output || slot.is_none(),
    };
    if let Some(location) = system_value.filter(|_| comes_from_system) {
        // OpenGL's base vertex is 0 in a draw without indices, where Vulkan's is the first vertex.
        let is_opengls = builtin == BaseVertex && environment == Environment::OpenGl;
        data.location = if is_opengls { system::BASE_VERTEX } else { location };
        data.mode = VariableMode::SYSTEM_VALUE;
        return Some(());
    }
    data.location = slot?;
    data.compact = COMPACT.contains(&builtin);
    data.per_primitive |= MESH_INDICES.contains(&builtin);
    if stage == Stage::Fragment && matches!(builtin, Layer | ViewportIndex) {
        data.interpolation = Interpolation::Flat as u32;
    }
    Some(())
}
