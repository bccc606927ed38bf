//! Block layout rules, each described by a few parameters.

use super::{
    Alignment, Count, Extent, Shape, count, dxc, hlsl, opencl, scalar, std140, std430, wgsl,
};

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

pub(crate) struct BlockRule {
    /// Lays out a scalar or vector, given its components' size and their number.
    pub(super) vector: fn(u32, u32) -> Extent,
    /// A vector of more components is aligned as one of this many is.
    pub(super) widest_vector: u32,
    /// No array, matrix or struct is aligned to less.
    pub(super) aggregate_alignment: Alignment,
    /// An aggregate's size is a multiple of its alignment.
    pub(super) pads_tail: bool,
    /// A packed struct's members are not aligned.
    pub(crate) packs: bool,
    /// A member that would straddle a multiple of 16 bytes starts at it instead.
    pub(super) avoids_straddling: bool,
    /// A member that is a vector of at most 32-bit components is aligned as those are, and avoids
    /// straddling.
    pub(super) relaxes_vectors: bool,
}

/// Whether `size` bytes at `offset` cross a multiple of 16 without starting at one.
pub(crate) fn straddles(offset: u32, size: u32) -> bool {
    offset % 16 != 0 && size > 16 - offset % 16
}

impl BlockRule {
    /// A vector of any length, as the specifications have it. Mesa differs beyond four components.
    pub(crate) fn any_vector(&self, component: u32, length: u32) -> Extent {
        let widest = (self.vector)(component, length.min(self.widest_vector));
        Extent { size: widest.size.max(count(component) * count(length)), ..widest }
    }

    /// The offset of a member after others that take `earlier`, and what all of them then take.
    pub(crate) fn append(&self, earlier: Extent, member: Extent, shape: Shape) -> (Count, Extent) {
        let is_vector = shape.rows > 1 && !shape.is_matrix();
        let relaxed = (self.relaxes_vectors && is_vector)
            .then(|| shape.base.byte_size())
            .filter(|&size| size <= 4);
        let mut offset = relaxed.map_or(member.alignment, Alignment::of).round_up(earlier.size);
        if (self.avoids_straddling || relaxed.is_some()) && straddles(offset.0, member.size.0) {
            offset = Alignment::VEC4.round_up(offset);
        }
        let alignment = earlier.alignment.max(member.alignment);
        (offset, Extent { size: offset + member.size, alignment })
    }

    /// `element` with the alignment that it has inside an array or a matrix.
    #[inline]
    pub(crate) fn element(&self, element: Extent) -> Extent {
        element.aligned_to_at_least(self.aggregate_alignment)
    }

    pub(crate) fn array(&self, element: Extent, length: Count) -> Extent {
        let element = self.element(element);
        if self.pads_tail { element.padded().times(length) } else { element.spread(length) }
    }

    /// The extent of a struct, given that of its members placed in order.
    #[inline]
    pub(crate) fn record(&self, members: Extent) -> Extent {
        let record = self.element(members);
        if self.pads_tail { record.padded() } else { record }
    }

    /// The distance between a matrix's vectors.
    pub(crate) fn matrix_stride(&self, shape: Shape, component: u32, row_major: bool) -> Count {
        self.element((self.vector)(component, shape.vectors(row_major).0)).stride()
    }

    /// A leaf whose components take `component` bytes each.
    #[inline]
    pub(crate) fn leaf(&self, shape: Shape, component: u32, row_major: bool) -> Extent {
        if shape.is_matrix() {
            let (components, vectors) = shape.vectors(row_major);
            self.array((self.vector)(component, components), count(vectors))
        } else if shape.base.is_value() {
            (self.vector)(component, shape.rows)
        } else {
            Extent::NOTHING
        }
    }
}
