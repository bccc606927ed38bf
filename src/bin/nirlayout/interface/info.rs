//! A shader's `info`, under the names of Mesa's `shader_info`.

use nirlayout::nir::{InfoField, InfoKind, Shader, ShaderInfo, Stage};
use serde_json::{Map, Value, json};

const ENUM_PREFIXES: &str = "MESA_PRIM_ TESS_PRIMITIVE_ TESS_SPACING_ FRAG_DEPTH_LAYOUT_ \
    FRAG_STENCIL_LAYOUT_ DERIVATIVE_GROUP_";

/// The modes that every shader of a stage has, so that they are shown even when they are zero.
fn stage_modes(stage: Stage) -> &'static str {
    match stage {
        Stage::TessControl | Stage::TessEvaluation => {
            "tess._primitive_mode tess.tcs_vertices_out tess.spacing tess.ccw tess.point_mode"
        }
        Stage::Geometry => {
            "gs.input_primitive gs.output_primitive gs.vertices_in gs.vertices_out gs.invocations"
        }
        Stage::Fragment => "fs.early_fragment_tests fs.depth_layout fs.origin_upper_left",
        Stage::Mesh => "mesh.max_vertices_out mesh.max_primitives_out mesh.primitive_type",
        _ => "",
    }
}

/// A mask is the list of its bits, since JSON's numbers cannot hold 64 of them.
fn value(field: &InfoField) -> Value {
    match (field.kind, field.numbers()) {
        (InfoKind::Flag, numbers) => json!(numbers != [0]),
        (InfoKind::Enumerator(name), _) => {
            let word = ENUM_PREFIXES.split(' ').find_map(|prefix| name.strip_prefix(prefix));
            json!(word.unwrap_or(name).to_lowercase())
        }
        (InfoKind::Mask, words) => {
            let bits = |(word, at): (&u64, u32)| {
                Vec::from_iter((0..64).filter(|bit| word >> bit & 1 != 0).map(|bit| 32 * at + bit))
            };
            words.iter().zip(0..).flat_map(bits).collect()
        }
        (_, [number]) => json!(number),
        (_, numbers) => json!(numbers),
    }
}

fn fields(info: &ShaderInfo) -> Vec<InfoField> {
    let mut all = Vec::new();
    info.for_each_field(&mut |field| all.push(field));
    all
}

/// The main execution modes, and then each other field that is not zero.
pub fn modes_and_facts(info: &ShaderInfo) -> [Map<String, Value>; 2] {
    let (mut modes, mut facts) = (Map::new(), Map::new());
    for (field, unset) in fields(info).into_iter().zip(fields(&Shader::new(info.stage).info)) {
        let is_stage_mode = stage_modes(info.stage).split(' ').any(|name| name == field.name);
        let (map, key) = match (field.name, field.name.split_once('.')) {
            (_, Some((_, mode))) if is_stage_mode => (&mut modes, mode.trim_start_matches('_')),
            _ if field == unset => continue,
            // This repeats `tess._primitive_mode` for old drivers.
            ("tess.primitive_mode", _) => continue,
            ("has_transform_feedback_varyings", _) => (&mut modes, "xfb"),
            ("workgroup_size", _) => (&mut modes, field.name),
            _ => (&mut facts, field.name),
        };
        map.insert(key.into(), value(&field));
    }
    [modes, facts]
}
