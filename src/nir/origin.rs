//! What SPIR-V says of a variable that NIR's qualifiers cannot hold, or that splitting a block loses.

use super::Usage;
use crate::abi::interface_enums::{Environment, PayloadKind};

/// The decorations that place one input, output or member, exactly as the module gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// A kind of resource that has no GLSL type of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpecialResource {
    AccelerationStructure,
    Tensor,
    WeightImage,
    BlockMatchImage,
}

/// A variable's use, and its decorations and block in the SPIR-V module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    /// A number that is the same for all the variables that were split from one block.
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
    /// The API that its module is for, or `Detect` if it was declared by hand.
    pub(crate) environment: Environment,
    pub(crate) payload: Option<PayloadKind>,
    /// It is a task shader's payload, but no `OpEmitMeshTasksEXT` passes it on.
    pub(crate) is_unsent_payload: bool,
    /// It is a geometry shader's input that `PassthroughNV` copies to the outputs.
    pub(crate) is_passthrough: bool,
    /// It is a shadow sampler, or an image or sampler that is sampled with a depth comparison.
    pub(crate) is_depth_compared: bool,
}

impl Origin {
    /// The origin of a variable that a program declared itself. Nothing is known of its use.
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
        environment: Environment::Detect,
        payload: None,
        is_unsent_payload: false,
        is_passthrough: false,
        is_depth_compared: false,
    };
}

#[allow(clippy::derivable_impls, reason = "`c_enum!` declares the enum")]
impl Default for Environment {
    fn default() -> Self {
        Self::Detect
    }
}
