[[vk::binding(0)]] AppendStructuredBuffer<uint> results;
[[vk::binding(2)]] StructuredBuffer<uint> plain;
[numthreads(1, 1, 1)] void main() { results.Append(plain[0]); }
