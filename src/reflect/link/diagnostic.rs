//! What matching finds, and the rules behind it.

use alloc::string::String;
use core::ffi::CStr;
use core::fmt;

use crate::nir::{Diagnostic, Severity, rules, write_diagnostic};
use crate::xfb::XfbRule;

const MATCHING: &CStr = c"Vulkan, Interface Matching";

rules! {
    /// A rule of the interface between two stages.
    pub enum LinkRule {
        /// Every component of an input is declared by the stage before.
        Declared = c"VUID-RuntimeSpirv-OpEntryPoint-08743",
        /// A component has the same type and width on both sides.
        ComponentType = c"VUID-RuntimeSpirv-OpEntryPoint-07754",
        /// Without `maintenance4`, an output vector is no longer than its input.
        VectorLength = c"VUID-RuntimeSpirv-maintenance4-06817",
        /// Both sides agree on `Location`, `Component`, `Patch` and `PerPrimitiveEXT`.
        Decorations = c"VUID-RuntimeSpirv-OpVariable-08746",
        /// Arrays and matrices have the same shape on both sides.
        Shape = MATCHING,
        /// The stage before declares each built-in that is read, except by a fragment shader.
        Builtin = MATCHING,
        /// A user-defined variable has a location.
        HasLocation = c"VUID-StandaloneSpirv-Location-04916",
        /// An output is read. Breaking this rule is never an error.
        Unread = MATCHING,
        ;
        /// A rule that one side breaks alone, and that leaves the match in doubt.
        OneSide(XfbRule),
    }
}

/// A [`Diagnostic`] about two stages, with its subjects as fields.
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

/// The producer is shader 0, and the consumer shader 1.
impl From<Diagnostic<LinkRule>> for LinkDiagnostic {
    fn from(found: Diagnostic<LinkRule>) -> Self {
        let (output, input) = (found.variable_of(0), found.variable_of(1));
        Self { rule: found.rule, severity: found.severity, message: found.message, output, input }
    }
}

impl fmt::Display for LinkDiagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_diagnostic(f, self.rule, &self.message)
    }
}
