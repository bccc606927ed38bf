//! Violations, as they are found.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::claims::Claim;
use super::{Checked, Rule};
use crate::util::fallible::{TryPush, try_to_string};

/// Some bytes of each vertex in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes {
    /// Which buffer.
    pub buffer: u32,
    /// The first byte.
    pub start: u32,
    /// Just past the last byte.
    pub end: u32,
}

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "bytes {} to {} of buffer {}",
            self.start,
            self.end.saturating_sub(1),
            self.buffer
        )
    }
}

/// One violation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is broken.
    pub rule: Rule,
    /// A sentence with the names and values, safe to print.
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

#[derive(Default)]
pub(super) struct Report {
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Without `bytes`, those of the first claim are at fault.
    pub(super) fn add(
        &mut self,
        rule: Rule,
        claims: &[&Claim],
        bytes: Option<Bytes>,
        message: fmt::Arguments,
    ) -> Checked {
        let variables = [0, 1].map(|index| claims.get(index).map(|claim| claim.variable));
        self.add_for(rule, variables, bytes.or_else(|| claims.first()?.bytes()), message)
    }

    pub(super) fn add_for(
        &mut self,
        rule: Rule,
        variables: [Option<usize>; 2],
        bytes: Option<Bytes>,
        message: fmt::Arguments,
    ) -> Checked {
        let message = try_to_string(message)?;
        self.diagnostics.try_push(Diagnostic { rule, message, variables, bytes })
    }
}

/// Reports that `claim` breaks `rule`, in a message that goes on from its name.
macro_rules! violation {
    ($report:expr, $rule:expr, $claim:expr, $($message:tt)*) => {
        $report.add($rule, &[$claim], None, format_args!("{} {}", $claim, format_args!($($message)*)))
    };
}

pub(super) use violation;
