//! A shader as bytes, for a driver's cache. docs/shader-cache.md describes the format.

mod records;
mod types;
mod upgrade;
mod wire;

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ffi::CStr;

use self::records::{InfoRecord, InitializerRecord, ShaderRecord, VariableRecord};
use self::types::{TypeList, TypeWriter};
use self::wire::{Payload, Stored, damaged};
use crate::nir::{
    Constant, Origin, Shader, ShaderInfo, Stage, Variable, VariableData, VariableRef,
    charge_initializer,
};
use crate::types::{BlobError, TypeCache, TypeError};
use crate::util::fallible::{
    TryPush, try_copy_name, try_extend, try_sort_by_key, try_with_capacity,
};
use crate::util::{Name, Table};
use crate::xfb::{MAX_BUFFERS, MAX_STREAMS};
use crate::{Budget, OutOfMemory, xfb};

pub(crate) use records::{Extras, XfbRecord};

/// The version of the format, which is a blob's first four bytes.
const VERSION: u32 = 1;
const MAGIC: [u8; 4] = *b"NIRS";
/// The version, the magic number and the size of the whole blob.
const HEADER_SIZE: usize = 16;
const CHECKSUM_SIZE: usize = 8;
/// The field that holds the shader, after the header.
const SHADER_FIELD: u64 = 1;

/// The 64-bit FNV-1a hash, which changes whenever any one byte does.
fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_SIZE] {
    let add = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, add).to_le_bytes()
}

fn write_blob(shader: &ShaderRecord) -> Result<Vec<u8>, OutOfMemory> {
    let mut bytes = Vec::new();
    try_extend(&mut bytes, [VERSION.to_le_bytes(), MAGIC, [0; 4], [0; 4]].as_flattened())?;
    shader.write(&mut bytes, SHADER_FIELD)?;
    let size = (bytes.len() + CHECKSUM_SIZE) as u64;
    bytes[8..HEADER_SIZE].copy_from_slice(&size.to_le_bytes());
    let checksum = checksum(&bytes);
    try_extend(&mut bytes, &checksum).map(|()| bytes)
}

/// Checks the blob that `bytes` start with, and returns what lies between its header and checksum.
fn open_blob(bytes: &[u8]) -> Result<&[u8], BlobError> {
    let cut_short = BlobError::CutShort { position: bytes.len() };
    let &[v0, v1, v2, v3, m0, m1, m2, m3, ref size @ ..] =
        bytes.first_chunk::<HEADER_SIZE>().ok_or(cut_short)?;
    if [m0, m1, m2, m3] != MAGIC {
        return damaged("it does not start as a stored shader does");
    }
    let version = u32::from_le_bytes([v0, v1, v2, v3]);
    if version != VERSION {
        return Err(BlobError::UnknownVersion { found: version, known: VERSION });
    }
    let size = usize::try_from(u64::from_le_bytes(*size)).unwrap_or(usize::MAX);
    match bytes.get(..size).ok_or(cut_short)?.split_last_chunk() {
        Some((covered, stored)) if covered.len() >= HEADER_SIZE && *stored == checksum(covered) => {
            Ok(&covered[HEADER_SIZE..])
        }
        _ => damaged("its checksum does not match"),
    }
}

/// The fields of `info` that a blob needs: those that differ from a new shader's.
fn info_records(info: &ShaderInfo) -> Result<Vec<InfoRecord<'static>>, OutOfMemory> {
    let list = |info: &ShaderInfo| {
        let (mut all, mut outcome) = (Vec::new(), Ok(()));
        info.for_each_field(&mut |field| {
            let numbers = core::array::from_fn(|at| field.numbers().get(at).copied().unwrap_or(0));
            outcome = outcome.and_then(|()| all.try_push(InfoRecord { name: field.name, numbers }));
        });
        outcome.map(|()| all)
    };
    let (mut records, mut defaults) =
        (list(info)?, list(&ShaderInfo::new(Stage::None))?.into_iter());
    records.retain(|record| defaults.next().as_ref() != Some(record));
    // The bytes must not change if the struct's fields are put in another order.
    try_sort_by_key(&mut records, |record| record.name)?;
    Ok(records)
}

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

    /// Refuses a variable that has no mode, and so should not be in a shader's list.
    pub(crate) fn with_mode(self) -> Result<Self, BlobError> {
        let refusal =
            TypeError::OutOfRange { what: "mode for a variable in a shader's list", value: 0 };
        if self.variable.data.mode.is_empty() { Err(refusal.into()) } else { Ok(self) }
    }
}

/// Leaves out the zeros at the end, so that equal values have equal bytes.
fn copy_initializer(from: Option<Cow<[Constant]>>) -> Result<Option<Vec<Constant>>, OutOfMemory> {
    let copy = |all: Cow<[Constant]>| {
        let length = all.iter().rposition(|component| component.0 != 0).map_or(0, |last| last + 1);
        Vec::try_from_iter(all[..length].iter().copied())
    };
    from.map(copy).transpose()
}

/// Stores a shader, whether Rust or C holds it.
pub(crate) fn serialize<'v, 'a: 'v>(
    info: &ShaderInfo,
    mut extras: Extras<'v>,
    variables: impl Iterator<Item = Result<StoredVariable<'v, 'a>, BlobError>>,
    strip: bool,
) -> Result<Vec<u8>, BlobError> {
    let (mut types, mut records, mut blocks) =
        (TypeWriter::default(), Vec::new(), Table::default());
    for stored in variables {
        let StoredVariable { variable, index, node_name, initializer } = stored?;
        let VariableRef { ty, name, data, interface_type, origin, block_type, semantic, members } =
            variable;
        // A block's number only groups its members, so it must not depend on removed variables.
        let number = |id| blocks.get_or_insert(id, records.len() as u32).copied();
        let origin = if strip { variable.nameless_origin() } else { *origin };
        let block = origin.block.map(number).transpose()?;
        records.try_push(VariableRecord {
            ty: types.add(Some(ty))?,
            name: name.filter(|_| !strip).map(Name::to_c_str),
            data: VariableData { node_name: None, ..*data },
            interface_type: types.add(interface_type)?,
            origin: Origin { block, ..origin },
            block_type: types.add(block_type)?,
            semantic: semantic.map(Name::to_c_str),
            members: Vec::try_from_iter(members.iter().copied())?,
            index,
            node_name,
            initializer: copy_initializer(initializer)?
                .map(|components| InitializerRecord { components }),
        })?;
    }
    if strip {
        (extras.name, extras.label) = (None, None);
    }
    let info = info_records(info)?;
    Ok(write_blob(&ShaderRecord { types: types.records, info, variables: records, extras })?)
}

/// A shader that was read from a blob, which it borrows for `'b`.
pub(crate) struct Restored<'b, 'a> {
    pub(crate) info: ShaderInfo,
    pub(crate) extras: Extras<'b>,
    /// How many bytes the blob has.
    pub(crate) size: usize,
    types: TypeList<'a>,
    variables: Vec<VariableRecord<'b>>,
}

impl<'b, 'a> Restored<'b, 'a> {
    /// Reads the blob that `bytes` start with.
    pub(crate) fn new(cache: &'a TypeCache, bytes: &'b [u8]) -> Result<Self, BlobError> {
        let contents = open_blob(bytes)?;
        let size = HEADER_SIZE + contents.len() + CHECKSUM_SIZE;
        let (budget, mut shader) = (Budget::for_input(size), ShaderRecord::default());
        Payload::Bytes(contents).for_each_field(|field, payload| match field {
            SHADER_FIELD => shader.read(payload, &budget),
            _ => Ok(()),
        })?;

        let ShaderRecord { types, info: fields, variables, extras } = shader;
        let mut info = ShaderInfo::new(Stage::None);
        if fields.iter().any(|field| info.set_field(field.name, &field.numbers).is_none()) {
            return damaged("a field of the shader's info is out of range");
        }
        if !extras.xfb_info.as_ref().is_none_or(XfbRecord::is_in_range) {
            return damaged("the captures are out of range");
        }
        let types = TypeList::new(cache, &types, &budget)?;
        for variable in variables.iter().filter(|variable| variable.initializer.is_some()) {
            charge_initializer(types.get(variable.ty)?, &budget)?;
        }
        Ok(Self { info, extras, size, types, variables })
    }

    pub(crate) fn variables(
        &self,
    ) -> impl ExactSizeIterator<Item = Result<StoredVariable<'_, 'a>, BlobError>> {
        self.variables.iter().map(|record| {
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
            Ok(StoredVariable {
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
        let (mut variables, needs_upgrade) =
            (try_with_capacity(self.variables.len())?, self.needs_upgrade());
        for stored in self.variables() {
            let StoredVariable { variable, index, node_name, initializer } = stored?;
            let (node_name, initializer) =
                (try_copy_name(node_name)?, copy_initializer(initializer)?);
            variables.try_push(Variable {
                index,
                node_name,
                initializer,
                ..Variable::from_view(variable)?
            })?;
        }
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
        shader.set_driver_captures(extras.xfb_info.map(XfbRecord::into_info).as_ref())?;
        Ok(shader)
    }
}

impl XfbRecord {
    pub(crate) fn into_info(self) -> xfb::Info<'static> {
        xfb::Info { summary: self.summary, outputs: self.outputs, varyings: Vec::new() }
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
        let extras = self.extras(self.driver_captures()?.ok().flatten());
        let variables = self.variables.iter().map(|one| StoredVariable::of(one).with_mode());
        serialize(&self.info, extras, variables, strip)
    }

    pub(crate) fn extras(&self, captures: Option<xfb::Info>) -> Extras<'_> {
        Extras {
            name: self.name.as_deref(),
            label: self.label.as_deref(),
            xfb_info: captures
                .map(|xfb::Info { summary, outputs, .. }| XfbRecord { summary, outputs }),
            num_inputs: self.num_inputs,
            num_uniforms: self.num_uniforms,
            num_outputs: self.num_outputs,
            scratch_size: self.scratch_size,
            global_mem_size: self.global_mem_size,
            constant_data_size: self.constant_data_size,
            instructions: Some(self.instructions),
        }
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
    let outputs = Vec::try_from_iter(info.outputs.iter().copied())?;
    Ok(xfb::Info { summary: info.summary, outputs, varyings: Vec::new() })
}
