//! Where the Rust API is stricter or kinder than the C one, which has to be Mesa's.

use nirlayout::nir::{Shader, Stage, VariableMode, varying_slot};
use nirlayout::types::{BaseType, Explicit, Field, LayoutRule, Packing, Precision, TypeCache};
use nirlayout::xfb::{Refusal, gather};

#[test]
fn shapes_that_do_not_exist_are_errors() {
    let types = TypeCache::new();
    assert!(
        types.vector(BaseType::Float, 6).is_err() && types.matrix(BaseType::Void, 9, 9).is_err()
    );
    assert_eq!(types.matrix(BaseType::Float, 2, 3).unwrap().name(), c"mat3x2");
}

#[test]
fn a_declared_array_of_blocks_needs_a_location_and_takes_a_buffer_each() {
    let types = TypeCache::new();
    let field = Field::new(types.scalar(BaseType::Float).unwrap(), c"a").with_offset(0);
    let block = types.interface(c"Block", &[field], Packing::Std140, false).unwrap();
    let mut shader = Shader::new(Stage::Vertex);
    shader
        .declare(VariableMode::SHADER_OUT, block.array(2).unwrap(), c"blocks")
        .data
        .capture(1, 0, 4);
    assert_eq!(gather(&shader).unwrap_err().cause(), Refusal::Unassigned(-1));
    shader.variables[0].data.location = varying_slot::VAR0;
    let info = gather(&shader).unwrap().unwrap();
    assert_eq!((info.buffers_written(), info.streams_written()), (0b110, 1));
}

#[test]
fn types_decode_from_the_middle_of_a_blob() {
    let types = TypeCache::new();
    let vec3 = types.vector(BaseType::Float, 3).unwrap();
    let record =
        types.structure(c"S", &[Field::new(vec3, c"a").with_precision(Precision::Low)]).unwrap();
    let blob = [vec3.encode().unwrap(), record.encode().unwrap()].concat();
    assert_eq!(types.decode_at(&blob, 4), Ok((Some(record), blob.len())));
    assert_eq!(
        (record.fields()[0].precision(), record.natural().unwrap().size),
        (Precision::Low, 12)
    );
}

/// The sizes are those of OpenGL 4.6, section 7.6.2.2, and of Mesa 25.2.6.
#[test]
fn layout_is_the_specification_s_answer_and_mesa_s_has_mesa_s_name() {
    let types = TypeCache::new();
    let u8vec4 = types.vector(BaseType::Uint8, 4).unwrap();
    let by_rows = Explicit { stride: 16, alignment: 0, row_major: true };
    let mat4x2 = types.explicit_matrix(BaseType::Float, 2, 4, by_rows).unwrap();
    assert_eq!(u8vec4.layout(LayoutRule::Std430).unwrap().size, 4);
    assert_eq!(u8vec4.mesa_std430(false).unwrap().size, 16);
    assert_eq!(mat4x2.layout(LayoutRule::Std140).unwrap().size, 32);
    assert_eq!(mat4x2.mesa_std140(false).unwrap().size, 64);
}

#[test]
fn a_member_says_which_qualifiers_it_lacks() {
    let types = TypeCache::new();
    let field = Field::new(types.void(), c"a").with_offset(8);
    assert_eq!((field.offset(), field.location(), field.xfb_buffer()), (Some(8), None, None));
}
