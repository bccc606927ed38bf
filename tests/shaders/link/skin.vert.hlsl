struct Vertex {
    float4 position : SV_Position;
    float3 normal : Normal;
    float2 uv[2] : TEXCOORD3;
    uint4 bones : BLENDINDICES1;
    float3x2 basis : BASIS;
    float3 clip : SV_ClipDistance0;
};

Vertex main(float4 position : POSITION) {
    Vertex vertex = (Vertex)0;
    vertex.position = position;
    return vertex;
}
