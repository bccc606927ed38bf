//! The kinds of block.

/// Where a block lives, which decides the layouts that Vulkan accepts for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BlockKind {
    /// A uniform buffer.
    Uniform,
    /// A storage buffer.
    Storage,
    /// Push constants.
    PushConstant,
    /// What a buffer reference points at.
    Reference,
    /// A record in a shader binding table.
    ShaderRecord,
    /// Workgroup memory with an explicit layout.
    Workgroup,
}

impl BlockKind {
    /// Every kind. C's `enum nirlayout_block_kind` numbers them in this order.
    pub const ALL: &[Self] = &[
        Self::Uniform,
        Self::Storage,
        Self::PushConstant,
        Self::Reference,
        Self::ShaderRecord,
        Self::Workgroup,
    ];

    /// Its name in lower case, such as `push_constant`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Storage => "storage",
            Self::PushConstant => "push_constant",
            Self::Reference => "reference",
            Self::ShaderRecord => "shader_record",
            Self::Workgroup => "workgroup",
        }
    }
}
