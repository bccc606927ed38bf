//! What a caller can choose when a module is read.

use super::{Environment, Specialization};
use crate::nir::Stage;

/// Which entry point to read, and how. The default reads the only one, as it is declared.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options<'o> {
    /// The entry point's name, or `name:stage`. `None` accepts any.
    pub entry_point: Option<&'o [u8]>,
    /// The entry point's stage. `None` accepts any.
    pub stage: Option<Stage>,
    /// The API that the module is for. By default this is told from what the module declares.
    pub environment: Environment,
    /// Values for specialisation constants. As in Vulkan, an id that the module lacks is ignored.
    pub specializations: &'o [Specialization],
}

impl<'o> Options<'o> {
    /// Chooses the entry point by its name.
    #[must_use]
    pub fn entry_point(self, name: &'o [u8]) -> Self {
        Self { entry_point: Some(name), ..self }
    }

    /// Chooses the entry point by its stage.
    #[must_use]
    pub fn stage(self, stage: Stage) -> Self {
        Self { stage: Some(stage), ..self }
    }

    /// Says which API the module is for.
    #[must_use]
    pub fn environment(self, environment: Environment) -> Self {
        Self { environment, ..self }
    }

    /// Gives specialisation constants their values.
    #[must_use]
    pub fn specializations(self, specializations: &'o [Specialization]) -> Self {
        Self { specializations, ..self }
    }
}
