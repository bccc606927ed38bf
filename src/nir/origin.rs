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

/// The parts of an input, output or system value that instructions access. Bit 0 is the variable's
/// first slot, so the masks hold wherever it is moved. In a compact array each element has a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SlotUse {
    pub(crate) read: u64,
    pub(crate) written: u64,
    /// With an index that is not constant.
    pub(crate) read_indirectly: u64,
    pub(crate) written_indirectly: u64,
}

impl SlotUse {
    pub(crate) const NONE: Self =
        Self { read: 0, written: 0, read_indirectly: 0, written_indirectly: 0 };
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
    /// Its entry point neither lists nor uses it, so Mesa drops it and `info` does not count it.
    pub(crate) is_unlisted: bool,
    pub(crate) slots: SlotUse,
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
        is_unlisted: false,
        slots: SlotUse::NONE,
    };

    /// Whether the variable is from a module, so that `usage` and `slots` are those of instructions.
    pub(crate) fn has_instructions(&self) -> bool {
        self.environment != Environment::Detect
    }
}

#[allow(clippy::derivable_impls, reason = "`c_enum!` declares the enum")]
impl Default for Environment {
    fn default() -> Self {
        Self::Detect
    }
}
