//! The enums that describe a shader or a variable.

use super::c_enum::{Lowercase, c_constants, c_enum};

c_enum! {
    /// A pipeline stage.
    pub enum Stage: i8 as "gl_shader_stage" {
        None as MESA_SHADER_NONE = -1,
        Vertex as MESA_SHADER_VERTEX,
        TessControl as MESA_SHADER_TESS_CTRL,
        TessEvaluation as MESA_SHADER_TESS_EVAL,
        Geometry as MESA_SHADER_GEOMETRY,
        Fragment as MESA_SHADER_FRAGMENT,
        Compute as MESA_SHADER_COMPUTE,
        Task as MESA_SHADER_TASK,
        Mesh as MESA_SHADER_MESH,
        RayGeneration as MESA_SHADER_RAYGEN,
        AnyHit as MESA_SHADER_ANY_HIT,
        ClosestHit as MESA_SHADER_CLOSEST_HIT,
        Miss as MESA_SHADER_MISS,
        Intersection as MESA_SHADER_INTERSECTION,
        Callable as MESA_SHADER_CALLABLE,
        Kernel as MESA_SHADER_KERNEL,
    }
}

impl Stage {
    /// The stage's name in lower case, such as `vertex` or `tess_eval`.
    pub fn name(self) -> impl core::fmt::Display {
        Lowercase(self.c_name().trim_start_matches("MESA_SHADER_"))
    }

    /// Whether the stage's invocations run in workgroups.
    pub const fn has_workgroups(self) -> bool {
        matches!(self, Self::Compute | Self::Kernel | Self::Task | Self::Mesh)
    }

    /// Whether transform feedback can capture the stage's outputs.
    pub const fn can_capture(self) -> bool {
        matches!(self, Self::Vertex | Self::TessEvaluation | Self::Geometry)
    }
}

c_enum! {
    /// How a varying is interpolated.
    pub enum Interpolation: u8 as "enum glsl_interp_mode" {
        None as INTERP_MODE_NONE,
        Smooth as INTERP_MODE_SMOOTH,
        Flat as INTERP_MODE_FLAT,
        NoPerspective as INTERP_MODE_NOPERSPECTIVE,
        Explicit as INTERP_MODE_EXPLICIT,
        Count as INTERP_MODE_COUNT,
    }
}

c_enum! {
    /// What a fragment shader promises about the depth that it writes.
    pub enum DepthLayout: u8 as "enum gl_frag_depth_layout" {
        None as FRAG_DEPTH_LAYOUT_NONE,
        Any as FRAG_DEPTH_LAYOUT_ANY,
        Greater as FRAG_DEPTH_LAYOUT_GREATER,
        Less as FRAG_DEPTH_LAYOUT_LESS,
        Unchanged as FRAG_DEPTH_LAYOUT_UNCHANGED,
    }
}

c_enum! {
    /// What a fragment shader promises about the stencil reference that it writes.
    pub enum StencilLayout: u8 as "enum gl_frag_stencil_layout" {
        None as FRAG_STENCIL_LAYOUT_NONE,
        Any as FRAG_STENCIL_LAYOUT_ANY,
        Greater as FRAG_STENCIL_LAYOUT_GREATER,
        Less as FRAG_STENCIL_LAYOUT_LESS,
        Unchanged as FRAG_STENCIL_LAYOUT_UNCHANGED,
    }
}

c_enum! {
    /// Which four invocations of a workgroup take derivatives together.
    pub enum DerivativeGroup: u8 as "enum gl_derivative_group" {
        None as DERIVATIVE_GROUP_NONE,
        Quads as DERIVATIVE_GROUP_QUADS,
        Linear as DERIVATIVE_GROUP_LINEAR,
    }
}

c_constants! {
    /// The bits of `float_controls_execution_mode`. Each rule has one for each width of float.
    pub mod float_controls as "enum float_controls" with "FLOAT_CONTROLS_" {
        DEFAULT_FLOAT_CONTROL_MODE;
        SIGNED_ZERO_PRESERVE_FP16 = 1 << 0;
        SIGNED_ZERO_PRESERVE_FP32 = 1 << 1;
        SIGNED_ZERO_PRESERVE_FP64 = 1 << 2;
        INF_PRESERVE_FP16 = 1 << 3;
        INF_PRESERVE_FP32 = 1 << 4;
        INF_PRESERVE_FP64 = 1 << 5;
        NAN_PRESERVE_FP16 = 1 << 6;
        NAN_PRESERVE_FP32 = 1 << 7;
        NAN_PRESERVE_FP64 = 1 << 8;
        DENORM_PRESERVE_FP16 = 1 << 9;
        DENORM_PRESERVE_FP32 = 1 << 10;
        DENORM_PRESERVE_FP64 = 1 << 11;
        DENORM_FLUSH_TO_ZERO_FP16 = 1 << 12;
        DENORM_FLUSH_TO_ZERO_FP32 = 1 << 13;
        DENORM_FLUSH_TO_ZERO_FP64 = 1 << 14;
        ROUNDING_MODE_RTE_FP16 = 1 << 15;
        ROUNDING_MODE_RTE_FP32 = 1 << 16;
        ROUNDING_MODE_RTE_FP64 = 1 << 17;
        ROUNDING_MODE_RTZ_FP16 = 1 << 18;
        ROUNDING_MODE_RTZ_FP32 = 1 << 19;
        ROUNDING_MODE_RTZ_FP64 = 1 << 20;
        SIGNED_ZERO_INF_NAN_PRESERVE_FP16 = 0o111;
        SIGNED_ZERO_INF_NAN_PRESERVE_FP32 = 0o222;
        SIGNED_ZERO_INF_NAN_PRESERVE_FP64 = 0o444;
        SIGNED_ZERO_PRESERVE = 0o7;
        INF_PRESERVE = 0o70;
        NAN_PRESERVE = 0o700;
    }
}

c_constants! {
    /// How a shader's subgroup size is chosen, or else the size that it requires.
    pub mod subgroup_size as "enum gl_subgroup_size" with "SUBGROUP_SIZE_" {
        VARYING UNIFORM API_CONSTANT FULL_SUBGROUPS REQUIRE_4;
        REQUIRE_8 = 8; REQUIRE_16 = 16; REQUIRE_32 = 32; REQUIRE_64 = 64; REQUIRE_128 = 128;
    }
}

c_enum! {
    /// A kind of primitive.
    pub enum Primitive: u8 as "enum mesa_prim" {
        Points as MESA_PRIM_POINTS,
        Lines as MESA_PRIM_LINES,
        LineLoop as MESA_PRIM_LINE_LOOP,
        LineStrip as MESA_PRIM_LINE_STRIP,
        Triangles as MESA_PRIM_TRIANGLES,
        TriangleStrip as MESA_PRIM_TRIANGLE_STRIP,
        TriangleFan as MESA_PRIM_TRIANGLE_FAN,
        Quads as MESA_PRIM_QUADS,
        QuadStrip as MESA_PRIM_QUAD_STRIP,
        Polygon as MESA_PRIM_POLYGON,
        LinesAdjacency as MESA_PRIM_LINES_ADJACENCY,
        LineStripAdjacency as MESA_PRIM_LINE_STRIP_ADJACENCY,
        TrianglesAdjacency as MESA_PRIM_TRIANGLES_ADJACENCY,
        TriangleStripAdjacency as MESA_PRIM_TRIANGLE_STRIP_ADJACENCY,
        Patches as MESA_PRIM_PATCHES,
    }
}

c_enum! {
    /// What the tessellator cuts a patch into.
    pub enum TessPrimitive: u8 as "enum tess_primitive_mode" {
        Unspecified as TESS_PRIMITIVE_UNSPECIFIED,
        Triangles as TESS_PRIMITIVE_TRIANGLES,
        Quads as TESS_PRIMITIVE_QUADS,
        Isolines as TESS_PRIMITIVE_ISOLINES,
    }
}

c_enum! {
    /// How the tessellator divides an edge.
    pub enum TessSpacing: u8 as "enum gl_tess_spacing" {
        Unspecified as TESS_SPACING_UNSPECIFIED,
        Equal as TESS_SPACING_EQUAL,
        FractionalOdd as TESS_SPACING_FRACTIONAL_ODD,
        FractionalEven as TESS_SPACING_FRACTIONAL_EVEN,
    }
}

c_enum! {
    /// How a variable came to be declared.
    pub enum Declaration: u8 as "nir_var_declaration_type" {
        Normally as nir_var_declared_normally,
        Implicitly as nir_var_declared_implicitly,
        Hidden as nir_var_hidden,
    }
}

bitflags::bitflags! {
    /// Memory qualifiers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[repr(transparent)]
    pub struct Access: u32 {
        /// Writes are visible to other invocations.
        const COHERENT = 1 << 0;
        /// No other variable names the same memory.
        const RESTRICT = 1 << 1;
        /// The memory can change at any time.
        const VOLATILE = 1 << 2;
        /// Never read.
        const NON_READABLE = 1 << 3;
        /// Never written.
        const NON_WRITEABLE = 1 << 4;
        /// The descriptor differs between invocations.
        const NON_UNIFORM = 1 << 5;
        /// Accesses may be moved and merged.
        const CAN_REORDER = 1 << 6;
        /// Not worth caching.
        const NON_TEMPORAL = 1 << 7;
        /// Helper invocations access it too.
        const INCLUDE_HELPERS = 1 << 8;
    }
}

/// `enum pipe_format` for the storage image formats, in the order of SPIR-V's Image Format.
#[rustfmt::skip]
pub const IMAGE_FORMATS: &[(&str, i64)] = &[
    ("NONE", 0), ("R32G32B32A32_FLOAT", 16), ("R16G16B16A16_FLOAT", 83), ("R32_FLOAT", 13),
    ("R8G8B8A8_UNORM", 53), ("R8G8B8A8_SNORM", 66), ("R32G32_FLOAT", 14), ("R16G16_FLOAT", 81),
    ("R11G11B10_FLOAT", 120), ("R16_FLOAT", 80), ("R16G16B16A16_UNORM", 36),
    ("R10G10B10A2_UNORM", 112), ("R16G16_UNORM", 34), ("R8G8_UNORM", 50), ("R16_UNORM", 33),
    ("R8_UNORM", 49), ("R16G16B16A16_SNORM", 44), ("R16G16_SNORM", 42), ("R8G8_SNORM", 63),
    ("R16_SNORM", 41), ("R8_SNORM", 62), ("R32G32B32A32_SINT", 111), ("R16G16B16A16_SINT", 103),
    ("R8G8B8A8_SINT", 94), ("R32_SINT", 108), ("R32G32_SINT", 109), ("R16G16_SINT", 101),
    ("R8G8_SINT", 91), ("R16_SINT", 100), ("R8_SINT", 90), ("R32G32B32A32_UINT", 107),
    ("R16G16B16A16_UINT", 99), ("R8G8B8A8_UINT", 88), ("R32_UINT", 104), ("R10G10B10A2_UINT", 121),
    ("R32G32_UINT", 105), ("R16G16_UINT", 97), ("R8G8_UINT", 85), ("R16_UINT", 96), ("R8_UINT", 84),
    ("R64_UINT", 1), ("R64_SINT", 5),
];
