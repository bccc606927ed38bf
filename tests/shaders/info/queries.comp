#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 32, local_size_y = 2, derivative_group_quadsNV) in;
spirv_execution_mode(capabilities = [4465], 4460, 32); // DenormFlushToZero
spirv_execution_mode(capabilities = [4466], 4461, 64); // SignedZeroInfNanPreserve
shared Tile { float cells[256]; } tile;
void main() {
    rayQueryEXT rays[3];
    rayQueryProceedEXT(rays[1]);
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum;
    coopMatLoad(sum, tile.cells, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    memoryBarrierShared();
}
