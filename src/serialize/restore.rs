//! Reading a stored shader, for Rust or for C.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::records::{Extras, InfoRecord, VariableRecord, XfbRecord, shader_field};
use super::types::TypeList;
use super::wire::{Payload, Stored, damaged};
use super::{SHADER_FIELD, StoredVariable, envelope, upgrade};
use crate::nir::{Shader, ShaderInfo, Stage, Variable, VariableRef, charge_initializer};
use crate::types::{BlobError, TypeCache};
use crate::util::Name;
use crate::util::fallible::{TryPush, try_copy_name};
use crate::xfb::{MAX_BUFFERS, MAX_STREAMS};
use crate::{Budget, OutOfMemory, xfb};

/// A shader in a blob, which it borrows for `'b`. All but its variables have been read.
pub(crate) struct Restored<'b, 'a> {
    pub(crate) info: ShaderInfo,
    pub(crate) extras: Extras<'b>,
    /// How many bytes the blob has.
    pub(crate) size: usize,
    contents: &'b [u8],
    types: TypeList<'a>,
    budget: Budget,
}

/// Gives `visit` each field of the shader's record.
fn for_each_part<'b>(
    contents: &'b [u8],
    mut visit: impl FnMut(u64, Payload<'b>) -> Result<(), BlobError>,
) -> Result<(), BlobError> {
    Payload::Bytes(contents).for_each_field(|field, payload| match field {
        SHADER_FIELD => payload.for_each_field(&mut visit),
        _ => Ok(()),
    })
}

impl<'b, 'a> Restored<'b, 'a> {
    /// Reads the blob that `bytes` start with.
    #[inline]
    pub(crate) fn new(cache: &'a TypeCache, bytes: &'b [u8]) -> Result<Self, BlobError> {
        let (contents, size) = envelope::open(bytes)?;
        let (mut info, mut extras) = (ShaderInfo::new(Stage::None), Extras::default());
        let (mut types, budget) = (TypeList::default(), Budget::for_input(size));
        for_each_part(contents, |field, payload| match field {
            shader_field::TYPES => types.read(cache, payload, &budget),
            shader_field::INFO => {
                let mut record = InfoRecord::default();
                record.read(payload, &budget)?;
                let is_set = info.set_field(record.name, &record.numbers);
                is_set.map_or_else(|| damaged("a field of the shader's info is out of range"), Ok)
            }
            shader_field::VARIABLES => Ok(budget.charge(2 * size_of::<VariableRecord>())?),
            shader_field::EXTRAS => extras.read(payload, &budget),
            _ => Ok(()),
        })?;
        if !extras.xfb_info.as_ref().is_none_or(XfbRecord::is_in_range) {
            return damaged("the captures are out of range");
        }
        Ok(Self { info, extras, size, contents, types, budget })
    }

    pub(crate) fn for_each_variable(
        &self,
        mut visit: impl FnMut(&StoredVariable<'_, 'a>) -> Result<(), BlobError>,
    ) -> Result<(), BlobError> {
        for_each_part(self.contents, |field, payload| {
            if field != shader_field::VARIABLES {
                return Ok(());
            }
            let mut record = VariableRecord::default();
            record.read(payload, &self.budget)?;
            let variable = VariableRef {
                ty: self.types.get(record.ty)?,
                name: record.name.map(Name::new),
                data: &record.data,
                interface_type: self.types.optional(record.interface_type)?,
                origin: &record.origin,
                block_type: self.types.optional(record.block_type)?,
                semantic: record.semantic.map(Name::new),
                members: &record.members,
            };
            let initializer =
                record.initializer.as_ref().map(|value| Cow::Borrowed(&*value.components));
            if initializer.is_some() {
                charge_initializer(variable.ty, &self.budget)?;
            }
            visit(&StoredVariable {
                variable,
                index: record.index,
                node_name: record.node_name,
                initializer,
            })
        })
    }

    /// Whether 0.2 stored the shader, so that only [`Self::into_shader`] makes it whole.
    pub(crate) fn needs_upgrade(&self) -> bool {
        self.extras.instructions.is_none()
    }

    pub(crate) fn into_shader(self) -> Result<Shader<'a>, BlobError> {
        let (mut variables, needs_upgrade) = (Vec::new(), self.needs_upgrade());
        self.for_each_variable(|stored| {
            Ok(variables.try_push(Variable {
                index: stored.index,
                node_name: try_copy_name(stored.node_name)?,
                initializer: stored.trimmed_initializer()?,
                ..Variable::from_view(stored.variable)?
            })?)
        })?;
        let Self { info, extras, .. } = self;
        let mut shader = Shader {
            info,
            variables,
            name: try_copy_name(extras.name)?,
            label: try_copy_name(extras.label)?,
            num_inputs: extras.num_inputs,
            num_outputs: extras.num_outputs,
            num_uniforms: extras.num_uniforms,
            scratch_size: extras.scratch_size,
            global_mem_size: extras.global_mem_size,
            constant_data_size: extras.constant_data_size,
            instructions: extras.instructions.unwrap_or_default(),
            listed_captures: None,
        };
        if needs_upgrade {
            upgrade::upgrade(&mut shader);
        }
        let captures = extras.xfb_info.as_ref().map(XfbRecord::to_info).transpose()?;
        shader.set_driver_captures(captures.as_ref())?;
        Ok(shader)
    }
}

impl XfbRecord {
    pub(crate) fn new(
        summary: xfb::Summary,
        outputs: impl Iterator<Item = xfb::Output>,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self { summary, outputs: Vec::try_from_iter(outputs)? })
    }

    pub(crate) fn to_info(&self) -> Result<xfb::Info<'static>, OutOfMemory> {
        xfb::Info::without_varyings(self.summary, &self.outputs)
    }

    /// Drivers index their own arrays by these numbers.
    fn is_in_range(&self) -> bool {
        let Self { summary, outputs } = self;
        outputs.len() <= u16::MAX.into()
            && outputs.iter().all(|output| usize::from(output.buffer) < MAX_BUFFERS)
            && summary.buffer_to_stream.iter().all(|&stream| usize::from(stream) < MAX_STREAMS)
            && summary.buffers_written >> MAX_BUFFERS == 0
            && summary.streams_written >> MAX_STREAMS == 0
    }
}
