StructuredBuffer<float4> before : register(t0);
RWStructuredBuffer<float4> after : register(u0);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { after[id.x] = before[id.x + 1]; }
