//! Which locations and components a stage's inputs and outputs take (Vulkan, "Location and
//! Component Assignment"). The validator, capture lists and the linker all ask.

mod label;
mod leaves;
mod occupancy;
mod variable;

pub(crate) use label::{Numbered, ShortName};
pub(crate) use leaves::{IoError, Leaf, Leaves, MAX_PARTS, Slot};
pub(crate) use occupancy::Occupancy;

use alloc::vec::Vec;

use super::{Shader, Stage, VariableMode, VariableRef};
use crate::OutOfMemory;
use crate::util::fallible::TryPush;

/// A shader, whether Rust or C holds it.
#[derive(Clone, Copy)]
pub(crate) struct ShaderRef<'v, 'a> {
    pub(crate) stage: Stage,
    pub(crate) has_xfb_mode: bool,
    pub(crate) variables: &'v [VariableRef<'v, 'a>],
}

impl<'v, 'a> ShaderRef<'v, 'a> {
    pub(crate) fn numbered(self, index: usize) -> Numbered<'v, 'a> {
        Numbered { index, variable: self.variables[index] }
    }

    pub(crate) fn with_mode(
        self,
        mode: VariableMode,
    ) -> impl Iterator<Item = Numbered<'v, 'a>> + Clone {
        let all = (0..self.variables.len()).map(move |index| self.numbered(index));
        all.filter(move |numbered| numbered.variable.data.mode == mode)
    }

    pub(crate) fn outputs(self) -> impl Iterator<Item = Numbered<'v, 'a>> + Clone {
        self.with_mode(VariableMode::SHADER_OUT)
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

    pub(crate) fn get(&self) -> ShaderRef<'_, 'a> {
        let info = &self.shader.info;
        let has_xfb_mode = info.has_transform_feedback_varyings;
        ShaderRef { stage: info.stage, has_xfb_mode, variables: &self.variables }
    }
}
