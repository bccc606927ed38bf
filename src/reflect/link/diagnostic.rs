//! What matching finds, and the rules behind it.

use alloc::string::String;
use core::ffi::CStr;
use core::fmt;

use crate::xfb::XfbRule;

/// A rule of the interface between two stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkRule {
    /// Every component of an input is declared by the stage before.
    Declared,
    /// A component has the same type and width on both sides.
    ComponentType,
    /// Without `maintenance4`, an output vector is no longer than its input.
    VectorLength,
    /// Both sides agree on `Location`, `Component`, `Patch` and `PerPrimitiveEXT`.
    Decorations,
    /// Arrays and matrices have the same shape on both sides.
    Shape,
    /// The stage before declares each built-in that is read, except by a fragment shader.
    Builtin,
    /// A user-defined variable has a location.
    HasLocation,
    /// An output is read. Breaking this rule is never an error.
    Unread,
    /// A rule that one side breaks alone, and that leaves the match in doubt.
    OneSide(XfbRule),
}

impl LinkRule {
    pub(crate) const fn c_reference(self) -> &'static CStr {
        match self {
            Self::Declared => c"VUID-RuntimeSpirv-OpEntryPoint-08743",
            Self::ComponentType => c"VUID-RuntimeSpirv-OpEntryPoint-07754",
            Self::VectorLength => c"VUID-RuntimeSpirv-maintenance4-06817",
            Self::Decorations => c"VUID-RuntimeSpirv-OpVariable-08746",
            Self::HasLocation => c"VUID-StandaloneSpirv-Location-04916",
            Self::Shape | Self::Builtin | Self::Unread => c"Vulkan, Interface Matching",
            Self::OneSide(rule) => rule.c_reference(),
        }
    }

    /// The rule's VUID, or the section of the specification that states it.
    pub fn reference(self) -> &'static str {
        self.c_reference().to_str().unwrap_or_default()
    }
}

/// Whether a diagnostic stops the stages from matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The stages do not match.
    Error,
    /// Valid, but worth knowing.
    Note,
}

/// One thing found between two stages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkDiagnostic {
    /// The rule that it is about.
    pub rule: LinkRule,
    /// Whether the rule is broken.
    pub severity: Severity,
    /// A sentence with the names and values, safe to print.
    pub message: String,
    /// The output concerned, as an index into the producer's variables.
    pub output: Option<usize>,
    /// The input concerned, as an index into the consumer's variables.
    pub input: Option<usize>,
}

impl fmt::Display for LinkDiagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]", self.message, self.rule.reference())
    }
}
