// Compiled by Slang 2026.12: slangc -target spirv -entry main -stage compute -O0 -fvk-use-dx-layout
struct Fog { float density; float2 range; };
struct Packing {
    float2 tilt; float3 fall; float weights[2]; float after_array; Fog fog; float after_struct;
    half3 tone; half2 pair; half4 wide; double precise_time; double3 origin;
};
ConstantBuffer<Packing> packing;
RWStructuredBuffer<float> sink;
[numthreads(1, 1, 1)] void main() { sink[0] = packing.after_struct; }
