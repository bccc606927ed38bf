//! What a reading had to leave out, or could only approximate.

use core::ffi::CStr;
use core::fmt::{self, Display};

use super::{Error, Excerpt};
use crate::OutOfMemory;
use crate::nir::{Diagnostic, Rule, Severity, Subject};

/// Why a [`Warning`] was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningCause {
    /// A variable or member is left out, since NIR has no place for the built-in with this number.
    UnknownBuiltIn(u32),
    /// A variable is left out, since the storage class with this number is not known.
    UnknownStorageClass(u32),
    /// A variable or block is left out, since its type cannot be represented.
    UnsupportedType(Error),
    /// A resource is listed with its binding, but GLSL has no such type, so a near one stands in.
    StandInType,
    /// An entry point's execution model is not known, so its stage is `None`.
    UnknownStage,
}

impl Rule for WarningCause {
    fn c_reference(self) -> &'static CStr {
        match self {
            Self::UnknownBuiltIn(_) => c"unknown-built-in",
            Self::UnknownStorageClass(_) => c"unknown-storage-class",
            Self::UnsupportedType(_) => c"unsupported-type",
            Self::StandInType => c"stand-in-type",
            Self::UnknownStage => c"unknown-stage",
        }
    }
}

/// Something in a valid module that the interface does not show as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The id of the variable, type or function in the module.
    pub id: u32,
    /// The name that the module gives it, if any.
    pub name: Option<Excerpt>,
    /// What happened to it, and why.
    pub cause: WarningCause,
}

impl Warning {
    pub(super) fn new(id: u32, name: Option<&CStr>, cause: WarningCause) -> Self {
        Self { id, name: Excerpt::of_name(name), cause }
    }

    /// Whether a variable, member or block is missing from the interface, and not just approximated.
    pub fn is_omission(&self) -> bool {
        !matches!(self.cause, WarningCause::StandInType | WarningCause::UnknownStage)
    }

    /// The warning as a note about the shader, to list beside the diagnostics of other checks.
    pub fn to_diagnostic(&self) -> Result<Diagnostic<WarningCause>, OutOfMemory> {
        let error = Diagnostic::new(self.cause, [Subject::Shader(0)], self)?;
        Ok(Diagnostic { severity: Severity::Note, ..error })
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => write!(f, "`{name}` ")?,
            None => write!(f, "%{} ", self.id)?,
        }
        match self.cause {
            WarningCause::UnknownBuiltIn(number) => {
                write!(f, "is left out: NIR has no place for built-in {number}")
            }
            WarningCause::UnknownStorageClass(number) => {
                write!(f, "is left out: storage class {number} is not supported")
            }
            WarningCause::UnsupportedType(error) => write!(f, "is left out: {error}"),
            WarningCause::StandInType => {
                f.write_str("has a type that GLSL lacks, so a near one stands in")
            }
            WarningCause::UnknownStage => f.write_str("has an execution model that is not known"),
        }
    }
}
