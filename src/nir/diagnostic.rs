//! The one diagnostic, which every check reports.

use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt::{self, Display};

use super::Bytes;
use crate::OutOfMemory;
use crate::util::fallible::{TryPush, try_to_string};

/// A set of rules that one check applies.
pub trait Rule: Copy {
    /// The rule's VUID, the section of the specification that states it, or its name.
    fn c_reference(self) -> &'static CStr;

    /// The same text as [`c_reference`](Self::c_reference).
    fn reference(self) -> &'static str {
        self.c_reference().to_str().unwrap_or_default()
    }
}

/// Declares an enum of rules from a table of their references. Variants after a `;` hold the rules
/// of other sets.
macro_rules! rules {
    (
        $(#[$about:meta])* pub enum $name:ident {
            $($(#[$summary:meta])* $rule:ident = $reference:expr,)*
            $(; $($(#[$wrapper_summary:meta])* $wrapper:ident($wrapped:ty),)+)?
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$summary])* $rule,)*
            $($($(#[$wrapper_summary])* $wrapper($wrapped),)+)?
        }

        impl $name {
            /// Every rule of this set.
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            /// The rule's VUID, the section of the specification that states it, or its name.
            pub fn reference(self) -> &'static str {
                $crate::nir::Rule::reference(self)
            }
        }

        impl $crate::nir::Rule for $name {
            fn c_reference(self) -> &'static core::ffi::CStr {
                match self {
                    $(Self::$rule => $reference,)*
                    $($(Self::$wrapper(rule) => rule.c_reference(),)+)?
                }
            }
        }
    };
}

pub(crate) use rules;

/// Whether a diagnostic makes its shader or pipeline invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// A rule is broken.
    Error,
    /// Valid, but worth knowing.
    Note,
}

/// Something that a diagnostic is about. Shaders are counted among those that the check was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A whole shader, by its index.
    Shader(usize),
    /// One variable of a shader.
    Variable {
        /// The index of the shader.
        shader: usize,
        /// The index of the variable among that shader's.
        index: usize,
    },
    /// A block, by its index among its interface's blocks.
    Block(usize),
    /// An entry of a capture list, by its index.
    Entry(usize),
    /// Some bytes of a capture buffer.
    Bytes(Bytes),
}

/// A broken rule, or a note. It prints as its message and then its rule's reference in brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic<R> {
    /// The rule that it is about.
    pub rule: R,
    /// Whether the rule is broken.
    pub severity: Severity,
    /// What is at fault, and then whatever that conflicts with.
    pub subjects: Vec<Subject>,
    /// A sentence with the names and values, safe to print. Long names are cut.
    pub message: String,
}

impl<R> Diagnostic<R> {
    /// An error.
    pub(crate) fn new(
        rule: R,
        subjects: impl IntoIterator<Item = Subject>,
        message: impl Display,
    ) -> Result<Self, OutOfMemory> {
        let (subjects, message) = (Vec::try_from_iter(subjects)?, try_to_string(message)?);
        Ok(Self { rule, severity: Severity::Error, subjects, message })
    }

    /// The same finding, with `severity`.
    pub(crate) fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// The same finding, under the rule of a wider set.
    pub(crate) fn map_rule<Wider>(self, widen: impl FnOnce(R) -> Wider) -> Diagnostic<Wider> {
        let Self { rule, severity, subjects, message } = self;
        Diagnostic { rule: widen(rule), severity, subjects, message }
    }

    /// Whether it makes its shader or pipeline invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The index of the entry of a capture list that is at fault.
    pub fn entry(&self) -> Option<usize> {
        self.subjects.iter().find_map(|subject| match *subject {
            Subject::Entry(entry) => Some(entry),
            _ => None,
        })
    }

    /// The variables among its subjects, each as the index of its shader and its index there.
    pub fn variables(&self) -> impl Iterator<Item = (usize, usize)> + use<'_, R> {
        self.subjects.iter().filter_map(|subject| match *subject {
            Subject::Variable { shader, index } => Some((shader, index)),
            _ => None,
        })
    }

    /// The index of its first variable in the shader with index `shader`.
    pub fn variable_of(&self, shader: usize) -> Option<usize> {
        self.variables().find(|found| found.0 == shader).map(|(_, index)| index)
    }

    /// The bytes of a capture buffer that are at fault.
    pub fn bytes(&self) -> Option<Bytes> {
        self.subjects.iter().find_map(|subject| match *subject {
            Subject::Bytes(bytes) => Some(bytes),
            _ => None,
        })
    }
}

impl<R: Rule> Display for Diagnostic<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]", self.message, self.rule.reference())
    }
}
