//! Violations, as they are found.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::{Bytes, Checked, XfbRule};
use crate::nir::io::Numbered;
use crate::util::fallible::{TryPush, try_to_string};

/// One violation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is broken.
    pub rule: XfbRule,
    /// A sentence with the names and values, safe to print. Long names are cut.
    pub message: String,
    /// The variable at fault and any that it conflicts with, as indices into the shader's.
    pub variables: [Option<usize>; 2],
    /// The bytes at fault, if it is about a capture.
    pub bytes: Option<Bytes>,
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]", self.message, self.rule.reference())
    }
}

/// What a diagnostic can be about.
pub(super) trait Culprit {
    /// Its variable's index among the shader's.
    fn variable(&self) -> usize;

    fn bytes(&self) -> Option<Bytes>;
}

impl Culprit for Numbered<'_, '_> {
    fn variable(&self) -> usize {
        self.index
    }

    fn bytes(&self) -> Option<Bytes> {
        None
    }
}

#[derive(Default)]
pub(super) struct Report {
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Without `bytes`, those of the first culprit are at fault.
    pub(super) fn add(
        &mut self,
        rule: XfbRule,
        culprits: &[&dyn Culprit],
        bytes: Option<Bytes>,
        message: fmt::Arguments,
    ) -> Checked {
        self.diagnostics.try_push(Diagnostic {
            rule,
            message: try_to_string(message)?,
            variables: [0, 1].map(|index| culprits.get(index).map(|culprit| culprit.variable())),
            bytes: bytes.or_else(|| culprits.first()?.bytes()),
        })
    }
}

/// Reports that `culprit` breaks `rule`, in a message that goes on from its name.
macro_rules! violation {
    ($report:expr, $rule:expr, $culprit:expr, $($message:tt)*) => {
        $report.add($rule, &[$culprit], None, format_args!("{} {}", $culprit, format_args!($($message)*)))
    };
}

pub(super) use violation;
