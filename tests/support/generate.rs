//! Types and shaders drawn from bytes: seeded ones in the property tests, the fuzzer's in fuzz/.

use std::ffi::CStr;

use arbitrary::Unstructured;
use nirlayout::nir::{Shader, Stage, VariableMode};
use nirlayout::types::BaseType::{self, *};
use nirlayout::types::{Field, MatrixLayout, Packing, Type, TypeCache};

const NAMES: [&CStr; 4] = [c"a", c"b", c"", c"a_name_of_several_words"];
const NUMBERS: [BaseType; 8] = [Float, Int, Uint, Double, Int64, Bool, Float16, Uint8];
const EDGES: [u32; 12] =
    [0, 3, 4, 8, 255, 256, 8191, 65532, 65536, 1 << 30, i32::MAX as u32, u32::MAX];

/// How far a draw may stray from what a shader would declare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// 32-bit and 64-bit numbers only.
    Capturable,
    Ordinary,
    /// With huge lengths, strides, offsets and empty parts.
    Wild,
}

pub struct Draw<'d>(pub Unstructured<'d>, pub Kind);

impl Draw<'_> {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.int_in_range(0..=bound - 1).unwrap()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn or_edge(&mut self, usual: u32) -> u32 {
        if self.1 == Kind::Wild && self.below(5) == 1 { self.pick(&EDGES) } else { usual }
    }

    pub fn ty<'a>(&mut self, types: &'a TypeCache, depth: u32) -> Type<'a> {
        match self.below(if depth == 0 { 2 } else { 5 }) {
            0 => {
                let base = self.pick(&NUMBERS[..if self.1 == Kind::Capturable { 5 } else { 8 }]);
                types.vector(base, 1 + self.below(4))
            }
            1 => types.matrix(self.pick(&[Float, Double]), 2 + self.below(3), 2 + self.below(3)),
            2 => {
                let length = 1 + self.below(3);
                self.ty(types, depth - 1).strided_array(self.or_edge(length), self.or_edge(0))
            }
            kind => {
                let count = self.below(4) + u32::from(self.1 != Kind::Wild);
                let fields: Vec<_> = (0..count).map(|_| self.field(types, depth - 1)).collect();
                match kind == 4 && self.1 == Kind::Wild {
                    true => types.interface(self.pick(&NAMES), &fields, Packing::Std430, false),
                    false => types.structure(self.pick(&NAMES), &fields),
                }
            }
        }
        .unwrap()
    }

    fn field<'a>(&mut self, types: &'a TypeCache, depth: u32) -> Field<'a> {
        let layout = self.pick(&[
            MatrixLayout::Inherited,
            MatrixLayout::RowMajor,
            MatrixLayout::ColumnMajor,
        ]);
        let field = Field::new(self.ty(types, depth), self.pick(&NAMES));
        field.with_matrix_layout(layout).with_offset(self.or_edge(u32::MAX).cast_signed())
    }

    /// Unless it is wild, its captures follow one another in each buffer.
    pub fn shader<'a>(&mut self, types: &'a TypeCache) -> Shader<'a> {
        let mut shader = Shader::new(Stage::Geometry);
        let (mut location, mut ends) = (32u32, [0u32; 4]);
        for _ in 0..=self.below(6) {
            let (ty, buffer) =
                (self.ty(types, if self.1 == Kind::Wild { 5 } else { 2 }), self.below(4));
            let variable = shader.declare(VariableMode::SHADER_OUT, ty, self.pick(&NAMES));
            let (data, end) = (&mut variable.data, &mut ends[buffer as usize]);
            data.capture(self.or_edge(buffer), self.or_edge(*end), self.or_edge(32768));
            (data.location, data.stream) =
                (self.or_edge(location).cast_signed(), self.or_edge(buffer));
            (data.location_frac, data.compact) = (self.or_edge(0), self.or_edge(0) != 0);
            location += ty.locations().unwrap_or(0).min(256);
            *end +=
                ty.scalar_layout().map_or(0, |layout| layout.size.min(1 << 16).next_multiple_of(8));
        }
        shader
    }
}
