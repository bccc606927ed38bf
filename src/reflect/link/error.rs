//! Why shaders could not be compared.

use alloc::string::String;
use core::fmt;

use crate::nir::Stage;
use crate::nir::io::IoError;
use crate::{OutOfMemory, OverBudget};

/// Why shaders could not be linked, or given a layout, at all. A mismatch is a diagnostic, not one of these.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    /// An allocation failed.
    OutOfMemory,
    /// A pipeline has no vertex or mesh shader.
    NoFirstStage,
    /// Ray-tracing shaders come with no ray generation shader.
    NoRayGeneration,
    /// This stage is no part of a graphics pipeline, and the shaders are not all for ray tracing.
    NotGraphics(Stage),
    /// A graphics pipeline has this stage twice, in the shaders with these indices.
    Repeated(Stage, [usize; 2]),
    /// The second stage cannot come straight after the first.
    NotAdjacent(Stage, Stage),
    /// A pipeline cannot end with this stage.
    Unfinished(Stage),
    /// A variable of this stage, by its index, has no location to number.
    Unassigned(Stage, usize),
    /// The shader with this index has no layout: it is for OpenGL or OpenCL, or is no entry point.
    NotVulkan(usize),
    /// A descriptor set has so high a number that the sets below it do not fit the budget.
    SetTooHigh(u32),
    /// An interface has more locations and members than fit the [`Budget`](crate::Budget).
    TooLarge,
    /// A rule that was to be allowed is none of those that linking checks.
    UnknownRule,
    /// The reader left out something of the shader with this index, and the answer depends on it.
    /// The text names it.
    Incomplete(usize, String),
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfMemory => OutOfMemory.fmt(f),
            Self::NoFirstStage => f.write_str("a pipeline needs a vertex or a mesh shader"),
            Self::NoRayGeneration => f.write_str("a ray-tracing pipeline needs a raygen shader"),
            Self::NotGraphics(stage) => {
                write!(f, "a {} shader is no part of a graphics pipeline", stage.name())
            }
            Self::Repeated(stage, [first, second]) => {
                let stage = stage.name();
                write!(f, "shaders {first} and {second} are both {stage} shaders: give only one")
            }
            Self::NotAdjacent(first, second) => {
                write!(f, "a {} shader cannot follow a {} shader", second.name(), first.name())?;
                match (first, second) {
                    (Stage::Vertex, Stage::TessEvaluation) => {
                        f.write_str(": a tess_ctrl shader is missing")
                    }
                    (Stage::TessControl, Stage::Geometry | Stage::Fragment) => {
                        f.write_str(": a tess_eval shader is missing")
                    }
                    _ => Ok(()),
                }
            }
            Self::Unfinished(stage) => {
                write!(f, "a pipeline cannot end with a {} shader", stage.name())
            }
            Self::Unassigned(stage, index) => {
                write!(f, "variable {index} of the {} shader has no location", stage.name())
            }
            Self::NotVulkan(index) => {
                write!(
                    f,
                    "shader {index} is not an entry point for Vulkan, so it has no pipeline layout"
                )
            }
            Self::SetTooHigh(set) => write!(f, "no pipeline layout can have descriptor set {set}"),
            Self::TooLarge => {
                f.write_str("an interface has too many locations and members to link")
            }
            Self::UnknownRule => f.write_str(
                "no rule has that name: give what an error has in brackets, or the number that ends it",
            ),
            Self::Incomplete(index, ref cause) => write!(f, "shader {index}: {cause}"),
        }
    }
}

impl core::error::Error for LinkError {}

impl From<OutOfMemory> for LinkError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<OverBudget> for LinkError {
    fn from(_: OverBudget) -> Self {
        Self::TooLarge
    }
}

impl From<IoError> for LinkError {
    fn from(cause: IoError) -> Self {
        match cause {
            IoError::OutOfMemory => Self::OutOfMemory,
            IoError::OverBudget(_) => Self::TooLarge,
        }
    }
}
