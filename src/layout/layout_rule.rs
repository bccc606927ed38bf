//! The layout rules that a caller can name.

use super::{BlockRule, dxc, hlsl, opencl, scalar, std140, std430, wgsl};

/// A way to lay out a block in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayoutRule {
    /// OpenGL 4.6, section 7.6.2.2: arrays and structs are aligned as a `vec4` is.
    Std140,
    /// The same section, without that rounding.
    Std430,
    /// Vulkan's scalar block layout: everything is aligned as its components are.
    Scalar,
    /// OpenCL C, section 6.3.5, with a matrix as an array of vectors.
    OpenCl,
    /// HLSL's constant buffers: members are packed into 16-byte registers.
    Hlsl,
    /// WGSL, section 14.4.
    Wgsl,
    /// DXC's default for uniform buffers: std140, with vectors aligned as their components are.
    DxcStd140,
    /// DXC's default for other blocks: std430, with vectors aligned as their components are.
    DxcStd430,
}

impl LayoutRule {
    /// Every rule, in the order of C's `nirlayout_layout_rule`.
    pub const ALL: &[Self] = &[
        Self::Std140,
        Self::Std430,
        Self::Scalar,
        Self::OpenCl,
        Self::Hlsl,
        Self::Wgsl,
        Self::DxcStd140,
        Self::DxcStd430,
    ];

    /// Its name in lower case, such as `std140`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Std140 => "std140",
            Self::Std430 => "std430",
            Self::Scalar => "scalar",
            Self::OpenCl => "opencl",
            Self::Hlsl => "hlsl",
            Self::Wgsl => "wgsl",
            Self::DxcStd140 => "dxc_std140",
            Self::DxcStd430 => "dxc_std430",
        }
    }

    /// The rule that one of DXC's is a relaxed form of. Any other is its own.
    pub(crate) fn unrelaxed(self) -> Self {
        match self {
            Self::DxcStd140 => Self::Std140,
            Self::DxcStd430 => Self::Std430,
            other => other,
        }
    }

    pub(crate) fn definition(self) -> &'static BlockRule {
        match self {
            Self::Std140 => &std140::RULE,
            Self::Std430 => &std430::RULE,
            Self::Scalar => &scalar::RULE,
            Self::OpenCl => &opencl::RULE,
            Self::Hlsl => &hlsl::RULE,
            Self::Wgsl => &wgsl::RULE,
            Self::DxcStd140 => &dxc::STD140,
            Self::DxcStd430 => &dxc::STD430,
        }
    }
}
