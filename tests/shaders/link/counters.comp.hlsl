AppendStructuredBuffer<uint> lit : register(u1);
AppendStructuredBuffer<uint> dark : register(u2);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
   lit.Append(id.x);
   dark.Append(id.y);
}
