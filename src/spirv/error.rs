//! Why a module could not be read.

use core::ffi::CStr;
use core::fmt::{self, Display};

use crate::types::TypeError;
use crate::util::{Brief, Text, display};
use crate::{OutOfMemory, OverBudget};

/// Names from the module, escaped and cut to a readable length. It is short, since every step of a
/// reading returns an error that can hold one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excerpt(Text<88>);

impl Excerpt {
    pub(super) fn new(content: impl Display) -> Self {
        Self(Text::new(content))
    }

    pub(super) fn of_name(name: Option<&CStr>) -> Option<Self> {
        name.filter(|name| !name.is_empty()).map(|name| Self::new(Brief(name.to_bytes())))
    }
}

impl Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What it is about a variable that the interface cannot give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Aspect {
    Type,
    BuiltIn,
    StorageClass,
    Size,
    DescriptorCount,
    LocationCount,
}

impl Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Type => "type",
            Self::BuiltIn => "built-in",
            Self::StorageClass => "storage class",
            Self::Size => "size",
            Self::DescriptorCount => "number of descriptors",
            Self::LocationCount => "number of locations",
        })
    }
}

/// Prints a name, or where there is none, an id.
pub(super) fn called(id: u32, name: &Option<Excerpt>) -> impl Display + use<'_> {
    display(move |f| match name {
        Some(name) => write!(f, "`{name}`"),
        None => write!(f, "%{id}"),
    })
}

/// A module that is not SPIR-V, is damaged, or declares what cannot be represented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's summary covers its fields")]
pub enum Error {
    /// The module does not start with SPIR-V's magic number.
    NotSpirv,
    /// The module is not SPIR-V 1.0 to 1.6.
    Version { major: u8, minor: u8 },
    /// The module ends in the middle of what starts at this word.
    CutShort { word: usize },
    /// The instruction at this word has the wrong length, or an operand that is out of range.
    Malformed { word: usize, opcode: u16 },
    /// An id is used as a `wanted`, but nothing before it defines it as one.
    Undefined { id: u32, wanted: &'static str },
    /// The definition of an id has a `what` of `value`, which has no meaning here.
    Unsupported { id: u32, what: &'static str, value: u32 },
    /// The type with this id was refused.
    Type { id: u32, cause: TypeError },
    /// No entry point has the name that was asked for. `available` lists those that there are.
    NoEntryPoint { available: Excerpt },
    /// Several entry points fit. `available` lists them.
    SeveralEntryPoints { available: Excerpt },
    /// Reading the module would take more than its [`Budget`](crate::Budget) of this many bytes.
    Expansion { limit: usize },
    /// The value given for the specialisation constant with this id does not fit its type.
    Specialization { id: u32 },
    /// The specialisation constant with this id and name makes an array's length or a workgroup's
    /// size zero or negative.
    Length { id: u32, name: Option<Excerpt>, length: i32 },
    /// A call that cannot return warnings would have left out part of the interface.
    Incomplete { first_warning: Excerpt },
    /// The variable or block with this id and name is needed, but the interface lacks its `what`.
    LeftOut { id: u32, name: Option<Excerpt>, what: Aspect },
    /// The variable with this id and name has a `what` that does not fit in 32 bits.
    TooLarge { id: u32, name: Option<Excerpt>, what: Aspect },
    /// The size of the workgroup memory cannot be given.
    SharedMemory { cause: TypeError },
    /// An allocation failed.
    OutOfMemory,
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotSpirv => f.write_str("not a SPIR-V module: the magic number is missing"),
            Self::Version { major, minor } => {
                write!(f, "SPIR-V {major}.{minor} is not supported, only 1.0 to 1.6")
            }
            Self::CutShort { word } => write!(f, "the module is cut short at word {word}"),
            Self::Malformed { word, opcode } => {
                write!(f, "the instruction at word {word} (opcode {opcode}) is malformed")
            }
            Self::Undefined { id, wanted } => {
                write!(f, "%{id} is not defined as {wanted} before its use")
            }
            Self::Unsupported { id, what, value } => {
                write!(f, "%{id}: {what} {value} is not supported")
            }
            Self::Type { id, cause } => write!(f, "%{id}: {cause}"),
            Self::NoEntryPoint { available } => {
                write!(f, "no such entry point: the module has {available}")
            }
            Self::SeveralEntryPoints { available } => {
                write!(f, "name one of the module's entry points: {available}")
            }
            &Self::Expansion { limit } => write!(f, "the module {}", OverBudget { limit }),
            Self::Length { id, name, length } => {
                write!(f, "specialisation constant {id} ")?;
                name.iter().try_for_each(|name| write!(f, "(`{name}`) "))?;
                write!(f, "makes a length {length}, but a length must be at least 1")
            }
            Self::Incomplete { first_warning } => write!(
                f,
                "{first_warning}. To read the rest, with warnings, call \
                 nirlayout_interface_from_spirv, or spirv::read_interface in Rust"
            ),
            Self::LeftOut { id, name, what } => {
                write!(f, "{} is needed, but its {what} cannot be represented", called(*id, name))
            }
            Self::TooLarge { id, name, what } => {
                write!(f, "the {what} of {} does not fit in 32 bits", called(*id, name))
            }
            Self::SharedMemory { cause } => {
                write!(f, "the shared memory cannot be measured: {cause}")
            }
            Self::Specialization { id } => {
                write!(f, "the value for specialisation constant {id} does not fit its type")
            }
            Self::OutOfMemory => OutOfMemory.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

impl Error {
    /// Says which id a refused type belongs to.
    pub(super) fn of_type(id: u32) -> impl Fn(TypeError) -> Self + Copy {
        move |cause| match cause {
            TypeError::OutOfMemory => Self::OutOfMemory,
            _ => Self::Type { id, cause },
        }
    }

    /// Whether a valid module can cause this, by using what the reader cannot represent.
    pub(super) fn is_unsupported(&self) -> bool {
        use TypeError::{NoSuchHandle, NoSuchShape};
        matches!(
            self,
            Self::Unsupported { .. }
                | Self::Type { cause: NoSuchShape { .. } | NoSuchHandle { .. }, .. }
        )
    }
}

impl From<OutOfMemory> for Error {
    #[cold]
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<OverBudget> for Error {
    #[cold]
    fn from(OverBudget { limit }: OverBudget) -> Self {
        Self::Expansion { limit }
    }
}
