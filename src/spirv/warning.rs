//! What a reading had to leave out, or could only approximate.

use core::ffi::CStr;
use core::fmt::{self, Display};

use super::error::called;
use super::{Aspect, Error, Excerpt};
use crate::OutOfMemory;
use crate::nir::{Diagnostic, Rule, Severity, Subject};

/// The part of an interface that a job needs whole. See [`require`](super::Reflection::require).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// Each descriptor's type and count, the push-constant ranges and the vertex inputs.
    Layout,
    /// The inputs, outputs and payloads that pass between stages, or are captured.
    Varyings,
    /// The type of each block.
    Blocks,
    /// All that a host can depend on.
    Everything,
}

/// Why a [`Warning`] was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningCause {
    /// A variable or member is left out, since NIR has no place for the built-in with this number.
    UnknownBuiltIn(u32),
    /// A variable is left out, since the storage class with this number is not known.
    UnknownStorageClass(u32),
    /// A type cannot be represented. A variable of that type is listed with its binding and its use.
    UnsupportedType(Error),
    /// A resource is listed with its binding, but GLSL has no such type, so a near one stands in.
    StandInType,
    /// An entry point's execution model is not known, so its stage is `None`.
    UnknownStage,
    /// A struct in a descriptor heap is among the heap's items, and is no block.
    StructInHeap,
}

impl Rule for WarningCause {
    fn c_reference(self) -> &'static CStr {
        match self {
            Self::UnknownBuiltIn(_) => c"unknown-built-in",
            Self::UnknownStorageClass(_) => c"unknown-storage-class",
            Self::UnsupportedType(_) => c"unsupported-type",
            Self::StandInType => c"stand-in-type",
            Self::UnknownStage => c"unknown-stage",
            Self::StructInHeap => c"struct-in-heap",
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
    /// A bit for each [`Need`] that the interface cannot meet because of it.
    unmet: u8,
}

impl Warning {
    pub(super) fn new(id: u32, name: Option<&CStr>, cause: WarningCause) -> Self {
        Self { id, name: Excerpt::of_name(name), cause, unmet: 0 }
    }

    /// Says that what is missing is part of `needs`, and so of `Everything`.
    pub(super) fn hindering(self, needs: &[Need]) -> Self {
        let needs = needs.iter().chain(&[Need::Everything]);
        Self { unmet: needs.fold(0, |bits, &need| bits | 1 << need as u8), ..self }
    }

    pub(super) fn refusal(&self, need: Need) -> Option<Error> {
        let what = match self.cause {
            WarningCause::UnknownBuiltIn(_) => Aspect::BuiltIn,
            WarningCause::UnknownStorageClass(_) => Aspect::StorageClass,
            _ => Aspect::Type,
        };
        (self.unmet >> need as u8 & 1 != 0).then_some(Error::LeftOut {
            id: self.id,
            name: self.name,
            what,
        })
    }

    /// Whether a variable, a member or a type is missing from the interface, and not just approximated.
    pub fn is_omission(&self) -> bool {
        !matches!(
            self.cause,
            WarningCause::StandInType | WarningCause::UnknownStage | WarningCause::StructInHeap
        )
    }

    /// The warning as a note about the shader, to list beside the diagnostics of other checks.
    pub fn to_diagnostic(&self) -> Result<Diagnostic<WarningCause>, OutOfMemory> {
        let error = Diagnostic::new(self.cause, [Subject::Shader(0)], self)?;
        Ok(Diagnostic { severity: Severity::Note, ..error })
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", called(self.id, &self.name))?;
        match self.cause {
            WarningCause::UnknownBuiltIn(number) => {
                write!(f, "is left out: NIR has no place for built-in {number}")
            }
            WarningCause::UnknownStorageClass(number) => {
                write!(f, "is left out: storage class {number} is not supported")
            }
            WarningCause::UnsupportedType(error) => {
                write!(f, "has a type that is left out: {error}")
            }
            WarningCause::StandInType => {
                f.write_str("has a type that GLSL lacks, so a near one stands in")
            }
            WarningCause::UnknownStage => f.write_str("has an execution model that is not known"),
            WarningCause::StructInHeap => f.write_str(
                "is in a descriptor heap, so it is listed with the heap, and not as a block",
            ),
        }
    }
}
