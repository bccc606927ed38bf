//! A stage's inputs and outputs as rows, with the locations and components that each takes (Vulkan,
//! "Location and Component Assignment"). All but Mesa's own gather read these rows.

mod indexed;
mod leaf;
mod occupancy;
mod row;
mod rows;
mod semantic;
mod variable;

pub(crate) use indexed::IndexedVariable;
pub(crate) use leaf::{Leaf, Slot};
pub(crate) use occupancy::Occupancy;
pub(crate) use row::{Block, Row, XfbQualifiers};
pub(crate) use rows::{IoError, Rows};
pub(crate) use semantic::split_semantic;

use alloc::vec::Vec;

use super::{Shader, Stage, VariableMode, VariableRef};
use crate::abi::interface_enums::Environment;
use crate::util::fallible::TryPush;
use crate::{Budget, OutOfMemory};

/// A shader, whether Rust or C holds it.
#[derive(Clone, Copy)]
pub(crate) struct ShaderRef<'v, 'a> {
    pub(crate) stage: Stage,
    pub(crate) has_xfb_mode: bool,
    pub(crate) variables: &'v [VariableRef<'v, 'a>],
}

impl<'v, 'a> ShaderRef<'v, 'a> {
    /// The one budget of a call on these shaders.
    pub(crate) fn budget(shaders: &[Self]) -> Budget {
        Budget::for_input(shaders.iter().map(|shader| size_of_val(shader.variables)).sum())
    }

    pub(crate) fn indexed(self, index: usize) -> IndexedVariable<'v, 'a> {
        IndexedVariable { index, variable: self.variables[index] }
    }

    pub(crate) fn with_mode(
        self,
        mode: VariableMode,
    ) -> impl Iterator<Item = IndexedVariable<'v, 'a>> + Clone {
        let all = (0..self.variables.len()).map(move |index| self.indexed(index));
        all.filter(move |indexed| indexed.variable.data.mode == mode)
    }

    pub(crate) fn outputs(self) -> impl Iterator<Item = IndexedVariable<'v, 'a>> + Clone {
        self.with_mode(VariableMode::SHADER_OUT)
    }

    /// The inputs or the outputs, flattened.
    pub(crate) fn rows(self, mode: VariableMode, budget: &Budget) -> Result<Rows<'v, 'a>, IoError> {
        Rows::new(self.stage, self.with_mode(mode), budget)
    }

    /// Whether it was read from a module. A shader that has no variables counts as made by hand.
    pub(crate) fn is_from_module(self) -> bool {
        self.variables.iter().any(VariableRef::is_from_module)
    }

    pub(crate) fn is_for_opengl(self) -> bool {
        self.variables.iter().any(|variable| variable.origin.environment == Environment::OpenGl)
    }

    /// Whether its module declares `GeometryStreams`, or it was made by hand and uses a stream.
    pub(crate) fn needs_geometry_streams(self) -> bool {
        self.variables
            .iter()
            .any(|variable| variable.origin.declares_geometry_streams || variable.data.stream != 0)
    }
}

/// What a [`ShaderRef`] to a Rust shader borrows.
pub(crate) struct ShaderViews<'v, 'a> {
    shader: &'v Shader<'a>,
    variables: Vec<VariableRef<'v, 'a>>,
}

impl<'v, 'a> ShaderViews<'v, 'a> {
    pub(crate) fn new(shader: &'v Shader<'a>) -> Result<Self, OutOfMemory> {
        let views = shader.variables.iter().map(|variable| variable.view());
        Ok(Self { shader, variables: Vec::try_from_iter(views)? })
    }

    pub(crate) fn of_all(
        shaders: impl Iterator<Item = &'v Shader<'a>>,
    ) -> Result<Vec<Self>, OutOfMemory> {
        let mut all = Vec::new();
        for shader in shaders {
            all.try_push(Self::new(shader)?)?;
        }
        Ok(all)
    }

    pub(crate) fn get(&self) -> ShaderRef<'_, 'a> {
        let info = &self.shader.info;
        let has_xfb_mode = info.has_transform_feedback_varyings;
        ShaderRef { stage: info.stage, has_xfb_mode, variables: &self.variables }
    }
}
