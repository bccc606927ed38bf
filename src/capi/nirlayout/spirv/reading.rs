//! Converts a caller's options, calls the reader, and gives its answers to C.

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ptr::{null, null_mut};

use super::interface::present;
pub(super) use super::interface::{is_member_specialized, member_pointer, member_usage};
use super::options::{CSpecializationInfo, CSpirvOptions};
use super::results::*;
use crate::capi::c_types::{Context, cache, list};
use crate::capi::nir::{CShader, copy_driver_shader};
use crate::capi::nirlayout::options::read_options;
use crate::capi::nirlayout::owned::Owned;
use crate::capi::refusal::{or_report, required};
use crate::nir::Stage;
use crate::reflect::diff;
use crate::spirv::{self, Environment, Interface, Options, Specialization};
use crate::types::TypeError;
use crate::util::fallible::{TryPush, try_to_string};
use crate::util::{NamePtr, Table};

pub(super) enum Refusal {
    Argument(TypeError),
    MapEntry { id: u32 },
    Module(spirv::Error),
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(error) => error.fmt(f),
            Self::MapEntry { id } => write!(
                f,
                "the value for specialisation constant {id} is not 1, 2, 4 or 8 bytes within the data"
            ),
            Self::Module(error) => error.fmt(f),
        }
    }
}

impl<Cause: Into<TypeError>> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self::Argument(cause.into())
    }
}

#[derive(Default)]
struct Specializations {
    values: Vec<Specialization>,
    /// The ids whose entries hold no value. Vulkan allows that if the module lacks the constant.
    malformed: Table<u32, ()>,
}

/// # Safety
/// `info` is NULL, or has the entries and the data that it counts.
unsafe fn specializations(info: *const CSpecializationInfo) -> Result<Specializations, Refusal> {
    let mut given = Specializations::default();
    // SAFETY: `info` is NULL, or has the entries and the data that it counts.
    let (entries, data) = unsafe {
        let Some(info) = info.as_ref() else { return Ok(given) };
        (list(info.entries, info.entry_count as usize), list(info.data.cast(), info.data_size))
    };
    for entry in required(entries, "the list of specialisation entries")? {
        let (id, data) = (entry.constant_id, required(data, "the specialisation data")?);
        match Specialization::from_map_entry(id, entry.offset as usize, entry.size, data) {
            Some(value) => given.values.try_push(value),
            None => given.malformed.try_push((id, ())),
        }?;
    }
    Ok(given)
}

/// # Safety
/// `given` is NULL, or has `struct_size` bytes and valid pointers.
unsafe fn read(module: &[u8], given: *const CSpirvOptions) -> Result<Interface<'static>, Refusal> {
    // SAFETY: `given` is NULL, or has `struct_size` bytes.
    let given = unsafe { read_options(given) }?;
    // SAFETY: the options point at NULL or at whole specialisation values.
    let constants = unsafe { specializations(given.specialization.cast()) }?;
    let stage = |bit: u32| match bit {
        0 => Some(None),
        _ => Stage::from_raw(bit.trailing_zeros()).filter(|_| bit.is_power_of_two()).map(Some),
    };
    let options = Options {
        entry_point: given.entry_point.map(|name| name.to_bytes()),
        stage: TypeError::decode(stage, "stage bit", given.stage_bit)?,
        environment: TypeError::decode(Environment::from_raw, "environment", given.environment)?,
        ..Options::default()
    };
    let options = options.specializations(&constants.values);
    let interface = spirv::read_interface(cache(), module, &options).map_err(Refusal::Module)?;
    let mut ids = interface.spec_constants.iter().map(|constant| constant.id);
    match ids.find(|id| constants.malformed.contains_key(id)) {
        Some(id) => Err(Refusal::MapEntry { id }),
        None => Ok(interface),
    }
}

/// # Safety
/// `parent` is a ralloc context or NULL. `given` is NULL, or has `struct_size` bytes and valid pointers.
pub(super) unsafe fn interface(
    parent: Context,
    module: &[u8],
    given: *const CSpirvOptions,
) -> Result<*mut CInterface, Refusal> {
    // SAFETY: `parent` is a ralloc context or NULL, and `given` is NULL or whole.
    unsafe { present(parent, read(module, given)?) }
}

/// # Safety
/// `parent` is a ralloc context or NULL. `given` is NULL, or has `struct_size` bytes and valid pointers.
pub(super) unsafe fn changes(
    parent: Context,
    [old, new]: [&[u8]; 2],
    given: *const CSpirvOptions,
) -> Result<*mut CChanges, Refusal> {
    // SAFETY: `given` is NULL or whole.
    let (old, new) = unsafe { (read(old, given)?, read(new, given)?) };
    let Some(changes) = or_report(diff::compare(&old, &new).map(Some), None) else {
        return Ok(null_mut());
    };
    // SAFETY: `parent` is a ralloc context or NULL.
    let owner = unsafe { Owned::new(parent) }?;
    let text = |text: Option<&str>| text.map_or(Ok(null()), |text| owner.text(text.as_bytes()));
    let (items, count) = owner.list(changes.iter(), |change| {
        Ok(CChange {
            message: text(Some(&try_to_string(change)?))?,
            subject: text(Some(&change.subject))?,
            property: text(change.property)?,
            old_value: text(change.old.as_deref())?,
            new_value: text(change.new.as_deref())?,
        })
    })?;
    Ok(owner.finish(CChanges { items, count }))
}

/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn shader(
    parent: Context,
    module: &[u8],
    entry_point: NamePtr,
) -> Result<*mut CShader, spirv::Error> {
    let shader = spirv::read(cache(), module, entry_point.map(|name| name.to_bytes()))?;
    // SAFETY: `parent` is a ralloc context or NULL.
    Ok(or_report(unsafe { copy_driver_shader(parent, &shader) }?, null_mut()))
}

/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn entry_points(
    parent: Context,
    module: &[u8],
) -> Result<*mut CEntryPoints, spirv::Error> {
    let found = spirv::entry_points(module)?;
    // SAFETY: `parent` is a ralloc context or NULL.
    let owner = unsafe { Owned::new(parent) }?;
    let (items, count) = owner.list(found.iter(), |(name, stage)| {
        Ok(CEntryPoint { name: owner.name(Some(name))?, stage: *stage as i32 })
    })?;
    Ok(owner.finish(CEntryPoints { items, count }))
}
