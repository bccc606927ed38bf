//! The enums that describe a type or a member.

use super::c_enum::c_enum;

c_enum! {
    /// The shape of a sampler, texture or image.
    pub enum SamplerDim: u8 as "enum glsl_sampler_dim" {
        D1 as GLSL_SAMPLER_DIM_1D,
        D2 as GLSL_SAMPLER_DIM_2D,
        D3 as GLSL_SAMPLER_DIM_3D,
        Cube as GLSL_SAMPLER_DIM_CUBE,
        Rect as GLSL_SAMPLER_DIM_RECT,
        Buffer as GLSL_SAMPLER_DIM_BUF,
        External as GLSL_SAMPLER_DIM_EXTERNAL,
        Multisample as GLSL_SAMPLER_DIM_MS,
        Subpass as GLSL_SAMPLER_DIM_SUBPASS,
        SubpassMultisample as GLSL_SAMPLER_DIM_SUBPASS_MS,
    }
}

impl SamplerDim {
    /// How many coordinates address a texel, without an array layer.
    pub const fn coordinates(self) -> u32 {
        match self {
            Self::D1 | Self::Buffer => 1,
            Self::D3 | Self::Cube => 3,
            _ => 2,
        }
    }
}

c_enum! {
    /// The layout qualifier of an interface block.
    pub enum Packing: u8 as "enum glsl_interface_packing" {
        Std140 as GLSL_INTERFACE_PACKING_STD140,
        Shared as GLSL_INTERFACE_PACKING_SHARED,
        Packed as GLSL_INTERFACE_PACKING_PACKED,
        Std430 as GLSL_INTERFACE_PACKING_STD430,
    }
}

c_enum! {
    /// How the matrices in a member are stored.
    pub enum MatrixLayout: u8 as "enum glsl_matrix_layout" {
        Inherited as GLSL_MATRIX_LAYOUT_INHERITED,
        ColumnMajor as GLSL_MATRIX_LAYOUT_COLUMN_MAJOR,
        RowMajor as GLSL_MATRIX_LAYOUT_ROW_MAJOR,
    }
}

impl MatrixLayout {
    /// Whether a member is row-major, given whether what holds it is.
    pub const fn is_row_major(self, inherited: bool) -> bool {
        match self {
            Self::ColumnMajor => false,
            Self::RowMajor => true,
            _ => inherited,
        }
    }
}

#[cfg(not(in_mesa))]
c_enum! {
    /// A GLSL precision qualifier.
    pub enum Precision: u8 as "enum" {
        None as GLSL_PRECISION_NONE,
        High as GLSL_PRECISION_HIGH,
        Medium as GLSL_PRECISION_MEDIUM,
        Low as GLSL_PRECISION_LOW,
    }
}

c_enum! {
    /// Which operand of a multiply-add a cooperative matrix is.
    pub enum MatrixUse: u8 as "enum glsl_cmat_use" {
        None as GLSL_CMAT_USE_NONE,
        A as GLSL_CMAT_USE_A,
        B as GLSL_CMAT_USE_B,
        Accumulator as GLSL_CMAT_USE_ACCUMULATOR,
    }
}

c_enum! {
    /// A set of invocations that act together.
    pub enum Scope: u8 as "mesa_scope" {
        None as SCOPE_NONE,
        Invocation as SCOPE_INVOCATION,
        Subgroup as SCOPE_SUBGROUP,
        ShaderCall as SCOPE_SHADER_CALL,
        Workgroup as SCOPE_WORKGROUP,
        QueueFamily as SCOPE_QUEUE_FAMILY,
        Device as SCOPE_DEVICE,
    }
}

#[cfg(not(in_mesa))]
c_enum! {
    /// An OpenGL texture target.
    pub enum TextureTarget: u8 as "gl_texture_index" {
        Multisample as TEXTURE_2D_MULTISAMPLE_INDEX,
        MultisampleArray as TEXTURE_2D_MULTISAMPLE_ARRAY_INDEX,
        CubeArray as TEXTURE_CUBE_ARRAY_INDEX,
        Buffer as TEXTURE_BUFFER_INDEX,
        D2Array as TEXTURE_2D_ARRAY_INDEX,
        D1Array as TEXTURE_1D_ARRAY_INDEX,
        External as TEXTURE_EXTERNAL_INDEX,
        Cube as TEXTURE_CUBE_INDEX,
        D3 as TEXTURE_3D_INDEX,
        Rect as TEXTURE_RECT_INDEX,
        D2 as TEXTURE_2D_INDEX,
        D1 as TEXTURE_1D_INDEX,
        Count as NUM_TEXTURE_TARGETS,
    }
}

#[cfg(not(in_mesa))]
impl TextureTarget {
    /// The target that a sampler reads. Subpass inputs have none.
    pub const fn of(dim: SamplerDim, arrayed: bool) -> Option<Self> {
        let (single, layered) = match dim {
            SamplerDim::D1 => (Self::D1, Self::D1Array),
            SamplerDim::D2 => (Self::D2, Self::D2Array),
            SamplerDim::D3 => (Self::D3, Self::D3),
            SamplerDim::Cube => (Self::Cube, Self::CubeArray),
            SamplerDim::Rect => (Self::Rect, Self::Rect),
            SamplerDim::Buffer => (Self::Buffer, Self::Buffer),
            SamplerDim::External => (Self::External, Self::External),
            SamplerDim::Multisample => (Self::Multisample, Self::MultisampleArray),
            SamplerDim::Subpass | SamplerDim::SubpassMultisample => return None,
        };
        Some(if arrayed { layered } else { single })
    }
}
