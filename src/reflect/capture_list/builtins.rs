//! What GLSL and HLSL call the built-in outputs. A module need not name them at all.

use crate::nir::VariableRef;
use crate::nir::varying_slot::*;

pub(super) struct BuiltinNames {
    pub(super) glsl: &'static [u8],
    pub(super) semantic: &'static [u8],
}

const BUILTINS: [(i32, &str, &str); 8] = [
    (POS, "gl_Position", "SV_Position"),
    (PSIZ, "gl_PointSize", "PSIZE"),
    (CLIP_DIST0, "gl_ClipDistance", "SV_ClipDistance"),
    (CULL_DIST0, "gl_CullDistance", "SV_CullDistance"),
    (PRIMITIVE_ID, "gl_PrimitiveID", "SV_PrimitiveID"),
    (LAYER, "gl_Layer", "SV_RenderTargetArrayIndex"),
    (VIEWPORT, "gl_ViewportIndex", "SV_ViewportArrayIndex"),
    (PRIMITIVE_SHADING_RATE, "gl_PrimitiveShadingRateEXT", "SV_ShadingRate"),
];

pub(super) fn names(output: VariableRef) -> Option<BuiltinNames> {
    let slot = output.builtin_slot()?;
    let (_, glsl, semantic) = BUILTINS.iter().find(|row| row.0 == slot)?;
    Some(BuiltinNames { glsl: glsl.as_bytes(), semantic: semantic.as_bytes() })
}
