//! A shader's execution modes, under the names of Mesa's `shader_info`.

use nirlayout::nir::{ShaderInfo, Stage};
use serde_json::{Map, Value, json};

/// `MESA_PRIM_LINE_STRIP` is `line_strip`.
fn word(enumerator: &str) -> String {
    let prefixes = ["MESA_PRIM_", "TESS_PRIMITIVE_", "TESS_SPACING_", "FRAG_DEPTH_LAYOUT_"];
    let rest = prefixes.iter().find_map(|prefix| enumerator.strip_prefix(prefix));
    rest.unwrap_or(enumerator).to_lowercase()
}

/// Only those that its stage has.
pub fn of(info: &ShaderInfo) -> Map<String, Value> {
    let ShaderInfo { tess, gs, fs, mesh, .. } = info;
    let mut modes = match info.stage {
        Stage::TessControl | Stage::TessEvaluation => vec![
            ("primitive_mode", json!(word(tess.primitive_mode.c_name()))),
            ("tcs_vertices_out", json!(tess.tcs_vertices_out)),
            ("spacing", json!(word(tess.spacing.c_name()))),
            ("ccw", json!(tess.ccw)),
            ("point_mode", json!(tess.point_mode)),
        ],
        Stage::Geometry => vec![
            ("input_primitive", json!(word(gs.input_primitive.c_name()))),
            ("output_primitive", json!(word(gs.output_primitive.c_name()))),
            ("vertices_in", json!(gs.vertices_in)),
            ("vertices_out", json!(gs.vertices_out)),
            ("invocations", json!(gs.invocations)),
        ],
        Stage::Fragment => vec![
            ("early_fragment_tests", json!(fs.early_fragment_tests)),
            ("depth_layout", json!(word(fs.depth_layout.c_name()))),
            ("origin_upper_left", json!(fs.origin_upper_left)),
        ],
        Stage::Mesh => vec![
            ("max_vertices_out", json!(mesh.max_vertices_out)),
            ("max_primitives_out", json!(mesh.max_primitives_out)),
            ("primitive_type", json!(word(mesh.primitive_type.c_name()))),
        ],
        _ => Vec::new(),
    };
    let size = info.workgroup_size;
    modes.extend((size != [0; 3]).then(|| ("workgroup_size", json!(size))));
    modes.extend(info.has_transform_feedback_varyings.then_some(("xfb", json!(true))));
    modes.into_iter().map(|(name, value)| (name.into(), value)).collect()
}
