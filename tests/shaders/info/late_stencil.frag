#version 460
#extension GL_AMD_shader_early_and_late_fragment_tests : require
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_ARB_shader_stencil_export : require
layout(early_and_late_fragment_tests_amd, sample_interlock_ordered) in;
layout(stencil_ref_less_back_amd) out int gl_FragStencilRefARB;
layout(depth_less) out float gl_FragDepth;
void main() { gl_FragDepth = dFdxFine(gl_SamplePosition.x); gl_FragStencilRefARB = 1; }
