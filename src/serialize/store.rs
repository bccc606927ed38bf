//! Writing a shader, whether Rust or C holds it.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::records::{Extras, InfoRecord, InitializerRecord, VariableRecord, shader_field};
use super::types::TypeWriter;
use super::wire::{Stored, Written, write_bytes};
use super::{SHADER_FIELD, StoredVariable, check_mode, envelope};
use crate::nir::{ShaderInfo, VariableRef};
use crate::types::BlobError;
use crate::util::fallible::{TryPush, try_extend, try_sort_by_key, try_with_capacity};
use crate::util::{Name, ShortVec, Table};

fn write_info(info: &ShaderInfo, out: &mut Vec<u8>) -> Written {
    let (mut records, mut outcome) = (ShortVec::<_, 16>::default(), Ok(()));
    info.for_each_set_field(&mut |field| {
        let numbers = core::array::from_fn(|at| field.numbers().get(at).copied().unwrap_or(0));
        outcome = outcome.and_then(|()| records.try_push(InfoRecord { name: field.name, numbers }));
    });
    outcome?;
    // The bytes must not change if the struct's fields are put in another order.
    try_sort_by_key(&mut records, |record| record.name)?;
    records.iter().try_for_each(|record| record.write(out, shader_field::INFO))
}

pub(crate) fn serialize<'v, 'a: 'v>(
    info: &ShaderInfo,
    mut extras: Extras<'v>,
    variables: impl Iterator<Item = Result<StoredVariable<'v, 'a>, BlobError>>,
    strip: bool,
) -> Result<Vec<u8>, BlobError> {
    if strip {
        (extras.name, extras.label) = (None, None);
    }
    let write_shader = |out: &mut Vec<u8>| -> Result<(), BlobError> {
        // The types go straight out as they are met, and the variables come after them all.
        let (mut types, mut blocks) = (TypeWriter::default(), Table::default());
        let mut written = try_with_capacity(512)?;
        for (stored, position) in variables.zip(0u32..) {
            let stored = stored?;
            let VariableRef {
                ty,
                name,
                data,
                interface_type,
                origin,
                block_type,
                semantic,
                members,
            } = stored.variable;
            check_mode(data)?;
            let mut origin = Cow::Borrowed(origin);
            if strip {
                origin = Cow::Owned(stored.variable.nameless_origin());
            }
            // A block's number only groups its members, so it must not depend on removed variables.
            if let Some(id) = origin.block {
                origin.to_mut().block = Some(*blocks.get_or_insert(id, position)?);
            }
            let record = VariableRecord {
                ty: types.add(Some(ty), out)?,
                name: name.filter(|_| !strip).map(Name::to_c_str),
                data: Cow::Borrowed(data),
                interface_type: types.add(interface_type, out)?,
                origin,
                block_type: types.add(block_type, out)?,
                semantic: semantic.map(Name::to_c_str),
                members: Vec::try_from_iter(members.iter().copied())?,
                index: stored.index,
                node_name: stored.node_name,
                initializer: stored
                    .trimmed_initializer()?
                    .map(|components| InitializerRecord { components }),
            };
            record.write(&mut written, shader_field::VARIABLES)?;
        }
        write_info(info, out)?;
        try_extend(out, &written)?;
        Ok(extras.write(out, shader_field::EXTRAS)?)
    };
    envelope::seal(|out| write_bytes(out, SHADER_FIELD, write_shader))
}
