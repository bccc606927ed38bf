float4 main(float2 uv : TEXCOORD3) : SV_Target { return uv.xyxy; }
