//! The stand-alone face's built-in types: their names, shapes and OpenGL enums.

use super::lines;
use crate::abi::base_type::BaseType::{self, *};
use crate::abi::type_enums::SamplerDim;

/// The scalar and the vectors of one base type.
pub struct Numbers {
    pub base: BaseType,
    pub scalar: &'static str,
    /// What comes before `vec` and `mat`.
    pub prefix: &'static str,
    /// OpenGL's enum for the scalar, and that for `vec2`, which those for `vec3` and `vec4` follow.
    gl: [u32; 2],
}

pub fn numbers() -> impl Iterator<Item = Numbers> {
    let table = [
        (Bool, "bool", "b", [0x8B56, 0x8B57]),
        (Int, "int", "i", [0x1404, 0x8B53]),
        (Uint, "uint", "u", [0x1405, 0x8DC6]),
        (Float, "float", "", [0x1406, 0x8B50]),
        (Float16, "float16_t", "f16", [0x8FF8, 0x8FF9]),
        (Double, "double", "d", [0x140A, 0x8FFC]),
        (Int64, "int64_t", "i64", [0x140E, 0x8FE9]),
        (Uint64, "uint64_t", "u64", [0x140F, 0x8FF5]),
        (Int16, "int16_t", "i16", [0x8FE4, 0x8FE5]),
        (Uint16, "uint16_t", "u16", [0x8FF0, 0x8FF1]),
        (Int8, "int8_t", "i8", [0x8FE0, 0x8FE1]),
        (Uint8, "uint8_t", "u8", [0x8FEC, 0x8FED]),
        (BFloat16, "bfloat16_t", "bf16", [0, 0]),
        (FloatE4m3fn, "e4m3fn_t", "e4m3fn", [0, 0]),
        (FloatE5m2, "e5m2_t", "e5m2", [0, 0]),
    ];
    table.into_iter().map(|(base, scalar, prefix, gl)| Numbers { base, scalar, prefix, gl })
}

/// OpenGL's enums for `mat2` and for `mat2x3`. The other square and oblong ones follow each.
const MATRICES: [(BaseType, &str, [u32; 2]); 3] = [
    (Float, "", [0x8B5A, 0x8B65]),
    (Float16, "f16", [0x91C5, 0x91C8]),
    (Double, "d", [0x8F46, 0x8F49]),
];

/// A handle's suffix and dimension, and OpenGL's enums for its float, int, uint and shadow samplers.
const SHAPES: [(&str, SamplerDim, [u32; 4]); 14] = [
    ("1D", SamplerDim::D1, [0x8B5D, 0x8DC9, 0x8DD1, 0x8B61]),
    ("2D", SamplerDim::D2, [0x8B5E, 0x8DCA, 0x8DD2, 0x8B62]),
    ("3D", SamplerDim::D3, [0x8B5F, 0x8DCB, 0x8DD3, 0]),
    ("Cube", SamplerDim::Cube, [0x8B60, 0x8DCC, 0x8DD4, 0x8DC5]),
    ("1DArray", SamplerDim::D1, [0x8DC0, 0x8DCE, 0x8DD6, 0x8DC3]),
    ("2DArray", SamplerDim::D2, [0x8DC1, 0x8DCF, 0x8DD7, 0x8DC4]),
    ("CubeArray", SamplerDim::Cube, [0x900C, 0x900E, 0x900F, 0x900D]),
    ("2DRect", SamplerDim::Rect, [0x8B63, 0x8DCD, 0x8DD5, 0x8B64]),
    ("Buffer", SamplerDim::Buffer, [0x8DC2, 0x8DD0, 0x8DD8, 0]),
    ("2DMS", SamplerDim::Multisample, [0x9108, 0x9109, 0x910A, 0]),
    ("2DMSArray", SamplerDim::Multisample, [0x910B, 0x910C, 0x910D, 0]),
    ("ExternalOES", SamplerDim::External, [0x8D66, 0, 0, 0]),
    ("SubpassInput", SamplerDim::Subpass, [0; 4]),
    ("SubpassInputMS", SamplerDim::SubpassMultisample, [0; 4]),
];

const SAMPLED: &str = "1D 2D 3D Cube 1DArray 2DArray CubeArray 2DRect Buffer 2DMS 2DMSArray";
const SHADOWED: &str = "1D 2D Cube 1DArray 2DArray CubeArray 2DRect";
/// In the order of OpenGL's enums, which run through floats, ints and uints from `GL_IMAGE_1D`.
const STORED: &str = "1D 2D 3D 2DRect Cube Buffer 1DArray 2DArray CubeArray 2DMS 2DMSArray";
const GL_IMAGE_1D: u32 = 0x904C;
const GL_INVALID_ENUM: u32 = 0x0500;
const GL_UNSIGNED_INT_ATOMIC_COUNTER: u32 = 0x92DB;

/// Names, in which `@` stands for the texel's prefix and `*` for the shape's suffix.
const HANDLES: [(&str, BaseType, &[BaseType], &str); 15] = [
    ("sampler", Sampler, &[Void], "1D"),
    ("@sampler*", Sampler, &[Float, Int, Uint], SAMPLED),
    ("samplerShadow", Sampler, &[Void], "1D"),
    ("sampler*Shadow", Sampler, &[Float], SHADOWED),
    ("sampler*", Sampler, &[Float], "ExternalOES"),
    ("@texture*", Texture, &[Float, Int, Uint], SAMPLED),
    ("texture*", Texture, &[Float], "ExternalOES"),
    ("vtexture*", Texture, &[Void], "1D 2D 3D 2DMS 2DMSArray 1DArray 2DArray Buffer"),
    ("@image*", Image, &[Float, Int, Uint], STORED),
    ("@image*", Image, &[Int64, Uint64], STORED),
    ("vbuffer", Image, &[Void], "Buffer"),
    ("vimage*", Image, &[Void], "1D 2D 3D 2DMS 2DMSArray 1DArray 2DArray"),
    ("@subpassInput", Image, &[Float, Int, Uint], "SubpassInput"),
    ("@subpassInputMS", Image, &[Float, Int, Uint], "SubpassInputMS"),
    ("@texture*", Texture, &[Float, Int, Uint], "SubpassInput SubpassInputMS"),
];

pub struct Builtin {
    pub name: String,
    /// A Rust expression for all of it but its name and its enum.
    shape: String,
    /// What comes after those are filled in.
    handle: String,
    gl: u32,
}

fn plain(name: impl Into<String>, base: BaseType, rows: u32, columns: u32, gl: u32) -> Builtin {
    let shape = format!("RawType::new(BaseType::{base:?}, {rows}, {columns})");
    Builtin { name: name.into(), shape, handle: String::new(), gl }
}

fn vectors(Numbers { base, scalar, prefix, gl }: Numbers) -> [Builtin; 7] {
    [1, 2, 3, 4, 5, 8, 16].map(|rows| match rows {
        1 => plain(scalar, base, 1, 1, gl[0]),
        2..=4 if gl[1] != 0 => plain(format!("{prefix}vec{rows}"), base, rows, 1, gl[1] + rows - 2),
        _ => plain(format!("{prefix}vec{rows}"), base, rows, 1, 0),
    })
}

fn matrices((base, prefix, gl): (BaseType, &str, [u32; 2])) -> Vec<Builtin> {
    let square = (2..=4).zip(gl[0]..);
    let square = square.map(|(n, gl)| plain(format!("{prefix}mat{n}"), base, n, n, gl));
    let oblong = [(2, 3), (2, 4), (3, 2), (3, 4), (4, 2), (4, 3)].into_iter().zip(gl[1]..);
    let oblong = oblong.map(|((c, r), gl)| plain(format!("{prefix}mat{c}x{r}"), base, r, c, gl));
    square.chain(oblong).collect()
}

fn handle(pattern: &str, kind: BaseType, sampled: BaseType, suffix: &str) -> Builtin {
    let (_, dim, samplers) = SHAPES.iter().find(|shape| shape.0 == suffix).expect("a listed shape");
    let prefix = numbers().find(|numbers| numbers.base == sampled).map_or("", |found| found.prefix);
    let (arrayed, shadow) = (suffix.ends_with("Array"), pattern.ends_with("Shadow"));
    let column = match sampled {
        _ if shadow => 3,
        Int | Int64 => 1,
        Uint | Uint64 => 2,
        _ => 0,
    };
    let gl = match STORED.split(' ').position(|stored| stored == suffix) {
        Some(index) if kind == Image => {
            GL_IMAGE_1D + (column * STORED.split(' ').count() + index) as u32
        }
        _ => samplers[column],
    };
    let handle = format!(
        ".with_handle(Handle {{ dim: SamplerDim::{dim:?}, sampled: BaseType::{sampled:?}, \
         arrayed: {arrayed}, shadow: {shadow} }})"
    );
    Builtin { handle, ..plain(pattern.replace('@', prefix).replace('*', suffix), kind, 1, 1, gl) }
}

/// The error type comes first.
pub fn all() -> Vec<Builtin> {
    let mut all = vec![
        plain("error", Error, 0, 0, GL_INVALID_ENUM),
        plain("void", Void, 0, 0, GL_INVALID_ENUM),
    ];
    all.extend(numbers().flat_map(vectors));
    all.extend(MATRICES.into_iter().flat_map(matrices));
    all.push(plain("atomic_uint", AtomicUint, 1, 1, GL_UNSIGNED_INT_ATOMIC_COUNTER));
    for (pattern, kind, texels, suffixes) in HANDLES {
        for &sampled in texels {
            all.extend(suffixes.split(' ').map(|suffix| handle(pattern, kind, sampled, suffix)));
        }
    }
    all
}

/// For src/types/storage/builtin.rs.
pub fn rust() -> String {
    const EXPORTED: &str = "#[cfg_attr(standalone, unsafe(no_mangle))]\npub(crate) static";
    let all = all();
    let (mut code, mut values, mut names) =
        (String::new(), String::new(), String::from("INVALID\0"));
    for Builtin { name, shape, handle, gl } in &all {
        let value = format!("{shape}.into_builtin({gl:#x}, {}){handle}", names.len());
        code += &format!("{EXPORTED} glsl_type_builtin_{name}: RawType = {value};\n");
        values += &format!("    {value},\n");
        names += &format!("{name}\0");
    }
    // Mesa's table is a string literal, which has one more NUL.
    names.push('\0');
    let list = lines(&all, |builtin| format!("    &glsl_type_builtin_{},", builtin.name));
    code += &format!("{EXPORTED} glsl_type_builtin_names: [u8; {}] = *b{names:?};\n", names.len());
    code += &format!("const VALUES: &[RawType] = &[\n{values}];\n");
    code + &format!("static ALL: [&RawType; {}] = [\n{list}];\n", all.len())
}
