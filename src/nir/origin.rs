//! What SPIR-V said of a variable, which its qualifiers and the splitting of blocks would lose.

use super::Usage;

/// The decorations that place one input, output or member, exactly as the module gives them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct XfbDecorations {
    pub(crate) buffer: Option<u32>,
    pub(crate) offset: Option<u32>,
    pub(crate) stride: Option<u32>,
    pub(crate) stream: Option<u32>,
    pub(crate) location: Option<u32>,
    pub(crate) component: Option<u32>,
    /// SPIR-V's number for the built-in.
    pub(crate) builtin: Option<u32>,
}

/// A resource that no GLSL type tells from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpecialResource {
    AccelerationStructure,
    Tensor,
    WeightImage,
    BlockMatchImage,
}

/// Where a variable came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    /// The id of the block variable that it was split from.
    pub(crate) block: Option<u32>,
    /// Its index among that block's members.
    pub(crate) member: u32,
    /// The module names that member. Otherwise the block's type calls it `fieldN`.
    pub(crate) is_member_named: bool,
    /// The decorations on the SPIR-V variable.
    pub(crate) variable: XfbDecorations,
    pub(crate) usage: Usage,
    /// A specialisation constant gives the length of an array in its type.
    pub(crate) is_specialized: bool,
    pub(crate) special: Option<SpecialResource>,
    /// Its module declares the `GeometryStreams` capability.
    pub(crate) declares_geometry_streams: bool,
}

impl Origin {
    /// The origin of a variable that was declared by hand.
    pub(crate) const NONE: Self = Self {
        block: None,
        member: 0,
        is_member_named: false,
        variable: XfbDecorations {
            buffer: None,
            offset: None,
            stride: None,
            stream: None,
            location: None,
            component: None,
            builtin: None,
        },
        usage: Usage::all(),
        is_specialized: false,
        special: None,
        declares_geometry_streams: false,
    };
}
