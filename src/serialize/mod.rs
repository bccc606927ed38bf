//! A shader as bytes, for a driver's cache. docs/shader-cache.md describes the format.

mod records;
mod types;
mod wire;

use alloc::vec::Vec;
use core::ffi::CStr;

use self::records::{InfoRecord, ShaderRecord, VariableRecord};
use self::types::{TypeList, TypeWriter};
use self::wire::{Payload, Stored, damaged};
use crate::nir::{Origin, Shader, ShaderInfo, Stage, Variable, VariableData, VariableRef};
use crate::types::{BlobError, TypeCache};
use crate::util::fallible::{TryPush, try_extend, try_sort_by_key, try_with_capacity};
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

/// A variable, with what only C's `nir_variable` has.
pub(crate) struct StoredVariable<'v, 'a> {
    pub(crate) variable: VariableRef<'v, 'a>,
    pub(crate) index: u32,
    pub(crate) node_name: Option<&'v CStr>,
}

/// Stores a shader, whether Rust or C holds it.
pub(crate) fn serialize<'v, 'a: 'v>(
    info: &ShaderInfo,
    mut extras: Extras<'v>,
    variables: impl Iterator<Item = StoredVariable<'v, 'a>>,
    strip: bool,
) -> Result<Vec<u8>, OutOfMemory> {
    let (mut types, mut records, mut blocks) =
        (TypeWriter::default(), Vec::new(), Table::default());
    for StoredVariable { variable, index, node_name } in variables {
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
        })?;
    }
    if strip {
        (extras.name, extras.label) = (None, None);
    }
    let info = info_records(info)?;
    write_blob(&ShaderRecord { types: types.records, info, variables: records, extras })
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
        Ok(Self { info, extras, size, types: TypeList::new(cache, &types, &budget)?, variables })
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
            Ok(StoredVariable { variable, index: record.index, node_name: record.node_name })
        })
    }
}

impl XfbRecord {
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
    /// `strip` leaves out the names of variables.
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
    pub fn serialize(&self, strip: bool) -> Result<Vec<u8>, OutOfMemory> {
        let variables = self.variables.iter();
        let variables = variables.map(|variable| StoredVariable {
            variable: variable.view(),
            index: 0,
            node_name: None,
        });
        // A C program that restores the shader looks for the captures that reading would give it.
        let captures = xfb::gather_for_driver(self)?.ok().flatten();
        let xfb_info =
            captures.map(|xfb::Info { summary, outputs, .. }| XfbRecord { summary, outputs });
        let extras = Extras { xfb_info, ..Extras::default() };
        serialize(&self.info, extras, variables, strip)
    }

    /// Restores the shader that `bytes` start with, which Rust or C stored. The fields that only C's
    /// `nir_shader` has, such as `num_inputs`, are not kept.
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
        let mut variables = try_with_capacity(restored.variables().len())?;
        for stored in restored.variables() {
            variables.try_push(Variable::from_view(stored?.variable)?)?;
        }
        Ok((Self { info: restored.info, variables }, position + restored.size))
    }
}
