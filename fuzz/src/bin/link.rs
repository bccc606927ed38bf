//! The matcher and the numbering of slots, on interfaces with values at and past every limit.

#![no_main]

#[allow(dead_code, reason = "the property tests use the rest")]
#[path = "../../../tests/support/generate.rs"]
mod generate;

use arbitrary::Unstructured;
use generate::{Draw, Kind};
use nirlayout::nir::Stage::{self, Fragment, Geometry, Mesh, TessControl, TessEvaluation, Vertex};
use nirlayout::nir::{Shader, VariableMode};
use nirlayout::reflect::link::{self, LinkOptions, LinkRule, Severity};
use nirlayout::types::TypeCache;

const PAIRS: [(Stage, Stage); 5] = [
    (Vertex, Fragment),
    (Geometry, Fragment),
    (Vertex, Geometry),
    (TessControl, TessEvaluation),
    (Mesh, Fragment),
];

fn side<'a>(draw: &mut Draw, types: &'a TypeCache, stage: Stage, mode: VariableMode) -> Shader<'a> {
    let mut shader = draw.shader(types);
    shader.info.stage = stage;
    for variable in &mut shader.variables {
        let data = &mut variable.data;
        (data.mode, data.explicit_xfb_buffer) = (mode, draw.below(2) == 1);
        (data.patch, data.per_primitive) = (draw.below(8) == 1, draw.below(8) == 1);
        data.per_vertex = draw.below(8) == 1;
        data.location = data.location.saturating_sub(draw.below(3) as i32);
    }
    shader
}

/// Inputs that copy the outputs can be at fault only where the outputs are at fault alone.
fn check_mirror(producer: &Shader) {
    let mut consumer = producer.clone();
    consumer.info.stage = Fragment;
    for variable in &mut consumer.variables {
        (variable.data.mode, variable.data.per_vertex) = (VariableMode::SHADER_IN, false);
    }
    let is_well_formed = |shader| {
        let found = nirlayout::xfb::validate(shader, &Default::default()).unwrap();
        found.is_empty()
    };
    if let Ok(interface) = link::match_stages(producer, &consumer, &LinkOptions::default()) {
        let errors = interface.diagnostics.iter().filter(|found| found.severity == Severity::Error);
        let rules = Vec::from_iter(errors.map(|found| found.rule));
        let is_one_sided =
            |rule: &LinkRule| matches!(rule, LinkRule::OneSide(_) | LinkRule::HasLocation);
        assert!(
            rules.is_empty() || rules.iter().any(is_one_sided) || !is_well_formed(producer),
            "{rules:?}"
        );
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let types = TypeCache::new();
    let mut draw = Draw(Unstructured::new(bytes), Kind::Wild);
    let stages = PAIRS[draw.below(PAIRS.len() as u32) as usize];
    let mut producer = side(&mut draw, &types, stages.0, VariableMode::SHADER_OUT);
    let mut consumer = side(&mut draw, &types, stages.1, VariableMode::SHADER_IN);
    // Sizes just under the limit take seconds under the sanitizers, and reach no other code.
    let mut sizes =
        producer.variables.iter().chain(&consumer.variables).map(|io| io.ty.locations());
    if sizes.any(|size| size.is_ok_and(|size| (2048..1 << 21).contains(&size))) {
        return;
    }
    if stages.0 == Vertex {
        check_mirror(&producer);
    }

    let interface = link::match_stages(&producer, &consumer, &LinkOptions::default());
    let Ok(slots) = link::assign_locations(&mut producer, &mut consumer) else { return };
    assert!(slots.passed <= slots.kept && slots.kept <= slots.declared);
    assert!(consumer.variables.iter().all(|input| input.data.driver_location <= slots.passed));
    for connection in interface.iter().flat_map(|interface| &interface.connections) {
        let (Some(output), Some(input)) = (connection.output, connection.input) else { continue };
        let (output, input) = (&producer.variables[output].data, &consumer.variables[input].data);
        if (output.location, output.patch, output.compact)
            == (input.location, input.patch, input.compact)
        {
            assert_eq!(output.driver_location, input.driver_location);
        }
    }
});
