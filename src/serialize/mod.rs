//! A shader as bytes, for a driver's cache. docs/shader-cache.md describes the format.

mod envelope;
mod records;
mod restore;
mod store;
mod types;
mod upgrade;
mod wire;

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ffi::CStr;

use crate::nir::{Constant, Shader, Variable, VariableData, VariableRef};
use crate::types::{BlobError, TypeCache, TypeError};
use crate::util::fallible::TryPush;
use crate::{OutOfMemory, xfb};

pub(crate) use records::{Extras, XfbRecord};
pub(crate) use restore::Restored;
pub(crate) use store::serialize;

/// The field that holds the shader, after the header.
const SHADER_FIELD: u64 = 1;

/// The counts and sizes of a shader as [`Extras`]. Rust's shader and C's give them the same names.
macro_rules! sizes_of {
    ($shader:expr) => {
        $crate::serialize::Extras {
            num_inputs: $shader.num_inputs,
            num_uniforms: $shader.num_uniforms,
            num_outputs: $shader.num_outputs,
            scratch_size: $shader.scratch_size,
            global_mem_size: $shader.global_mem_size,
            constant_data_size: $shader.constant_data_size,
            ..Default::default()
        }
    };
}
#[cfg(standalone)]
pub(crate) use sizes_of;

/// A variable, with what only storing and copying look at.
pub(crate) struct StoredVariable<'v, 'a> {
    pub(crate) variable: VariableRef<'v, 'a>,
    pub(crate) index: u32,
    pub(crate) node_name: Option<&'v CStr>,
    pub(crate) initializer: Option<Cow<'v, [Constant]>>,
}

impl<'v, 'a> StoredVariable<'v, 'a> {
    pub(crate) fn of(variable: &'v Variable<'a>) -> Self {
        let (index, node_name) = (variable.index, variable.node_name.as_deref());
        let initializer = variable.initializer.as_deref().map(Cow::Borrowed);
        Self { variable: variable.view(), index, node_name, initializer }
    }

    /// The initial value without the zeros at its end, so that equal values have equal bytes.
    #[inline]
    fn trimmed_initializer(&self) -> Result<Option<Vec<Constant>>, OutOfMemory> {
        let Some(all) = &self.initializer else { return Ok(None) };
        let length = all.iter().rposition(|component| component.0 != 0).map_or(0, |last| last + 1);
        Vec::try_from_iter(all[..length].iter().copied()).map(Some)
    }
}

/// Refuses a variable that has no mode. It was removed or never finished, and no pass would see it.
#[inline]
pub(crate) fn check_mode(data: &VariableData) -> Result<(), TypeError> {
    let what = "mode for a variable in a shader's list";
    if data.mode.is_empty() { Err(TypeError::OutOfRange { what, value: 0 }) } else { Ok(()) }
}

impl<'a> Shader<'a> {
    /// Stores the shader as `nir_serialize` does. Equal shaders give equal bytes, on any machine.
    /// `strip` leaves out the names of the shader and of its variables. A variable with no mode is refused.
    ///
    /// ```
    /// use nirlayout::nir::{Shader, Stage, VariableMode};
    /// use nirlayout::types::{BaseType, TypeCache};
    ///
    /// let types = TypeCache::new();
    /// let mut shader = Shader::new(Stage::Vertex);
    /// shader.declare(VariableMode::SHADER_IN, types.vector(BaseType::Float, 3)?, c"position");
    ///
    /// let bytes = shader.serialize(false)?;
    /// assert_eq!(Shader::deserialize(&types, &bytes)?, shader);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn serialize(&self, strip: bool) -> Result<Vec<u8>, BlobError> {
        let extras = self.extras(self.driver_captures()?.ok().flatten().as_ref())?;
        let variables = self.variables.iter().map(|one| Ok(StoredVariable::of(one)));
        serialize(&self.info, extras, variables, strip)
    }

    pub(crate) fn extras(&self, captures: Option<&xfb::Info>) -> Result<Extras<'_>, OutOfMemory> {
        let record = |info: &xfb::Info| XfbRecord::new(info.summary, info.outputs.iter().copied());
        Ok(Extras {
            name: self.name.as_deref(),
            label: self.label.as_deref(),
            xfb_info: captures.map(record).transpose()?,
            instructions: Some(self.instructions),
            ..sizes_of!(self)
        })
    }

    /// Restores the shader that `bytes` start with, which Rust or C stored.
    pub fn deserialize(types: &'a TypeCache, bytes: &[u8]) -> Result<Self, BlobError> {
        Ok(Self::deserialize_at(types, bytes, 0)?.0)
    }

    /// Restores the shader at `position` in `bytes`, and also returns the position after it.
    pub fn deserialize_at(
        types: &'a TypeCache,
        bytes: &[u8],
        position: usize,
    ) -> Result<(Self, usize), BlobError> {
        let restored = Restored::new(types, bytes.get(position..).unwrap_or_default())?;
        let end = position + restored.size;
        Ok((restored.into_shader()?, end))
    }

    /// What C has in `xfb_info`. The inner error says why the variables' captures are invalid.
    pub(crate) fn driver_captures(
        &self,
    ) -> Result<Result<Option<xfb::Info<'a>>, xfb::GatherError>, OutOfMemory> {
        let Some(listed) = &self.listed_captures else { return xfb::gather_for_driver(self) };
        listed.as_ref().map(without_varyings).transpose().map(Ok)
    }

    /// Makes `captures` the shader's `xfb_info`, in place of what its variables declare. Call it
    /// after changing the variables.
    pub(crate) fn set_driver_captures(
        &mut self,
        captures: Option<&xfb::Info>,
    ) -> Result<(), OutOfMemory> {
        let listed = captures.map(without_varyings).transpose()?;
        let declared = xfb::gather_for_driver(self)?.ok().flatten();
        self.listed_captures = (listed != declared).then_some(listed);
        Ok(())
    }
}

fn without_varyings<'a>(info: &xfb::Info) -> Result<xfb::Info<'a>, OutOfMemory> {
    xfb::Info::without_varyings(info.summary, &info.outputs)
}
