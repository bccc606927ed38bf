//! Converts a caller's options, calls the reader, and copies its answers into ralloc blocks.

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ptr::{null, null_mut};

use super::options::{CSpecializationInfo, CSpirvOptions};
use super::results::*;
use crate::OutOfMemory;
use crate::capi::c_types::{Context, TypePtr, TypeRef, cache, list};
use crate::capi::nir::{CShader, ConstValue, copy_shader, variables};
use crate::capi::nirlayout::owned::Owned;
use crate::capi::refusal::required;
use crate::nir::Stage;
use crate::reflect::diff::{self, DiffError};
use crate::reflect::interface::{descriptors, push_constant_ranges, vertex_inputs};
use crate::spirv::{self, Environment, Interface, MemberUse, Options, RootUse, Specialization};
use crate::types::TypeError;
use crate::util::fallible::{TryPush, try_to_string};
use crate::util::{NamePtr, Text};

pub(super) enum Refusal {
    Argument(TypeError),
    MapEntry { id: u32 },
    Module(spirv::Error),
    Diff(DiffError),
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
            Self::Diff(error) => error.fmt(f),
        }
    }
}

impl<Cause: Into<TypeError>> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self::Argument(cause.into())
    }
}

/// # Safety
/// `info` is NULL, or has the entries and the data that it counts.
unsafe fn specializations(
    info: *const CSpecializationInfo,
) -> Result<Vec<Specialization>, Refusal> {
    let mut values = Vec::new();
    // SAFETY: `info` is NULL, or has the entries and the data that it counts.
    let (entries, data) = unsafe {
        let Some(info) = info.as_ref() else { return Ok(values) };
        (list(info.entries, info.entry_count as usize), list(info.data.cast(), info.data_size))
    };
    for entry in required(entries, "the list of specialisation entries")? {
        let (id, data) = (entry.constant_id, required(data, "the specialisation data")?);
        let value = Specialization::from_map_entry(id, entry.offset as usize, entry.size, data);
        values.try_push(value.ok_or(Refusal::MapEntry { id })?)?;
    }
    Ok(values)
}

/// # Safety
/// `given` is NULL, or has `struct_size` bytes and valid pointers.
unsafe fn read(module: &[u8], given: *const CSpirvOptions) -> Result<Interface<'static>, Refusal> {
    let (mut options, mut values) = (Options::default(), Vec::new());
    if !given.is_null() {
        // SAFETY: any options start with their size, and all the rest is read only if that covers it.
        let given = unsafe {
            let size = given.cast::<usize>().read();
            if size < size_of::<CSpirvOptions>() {
                return Err(
                    TypeError::OutOfRange { what: "struct_size", value: size as u32 }.into()
                );
            }
            values = specializations((*given).specialization.cast())?;
            &*given
        };
        let stage = |bit: u32| match bit {
            0 => Some(None),
            _ => Stage::from_raw(bit.trailing_zeros()).filter(|_| bit.is_power_of_two()).map(Some),
        };
        options.entry_point = given.entry_point.map(|name| name.to_bytes());
        options.stage = TypeError::decode(stage, "stage bit", given.stage_bit)?;
        options.environment =
            TypeError::decode(Environment::from_raw, "environment", given.environment)?;
    }
    spirv::read_interface(cache(), module, &options.specializations(&values))
        .map_err(Refusal::Module)
}

/// # Safety
/// `parent` is a block or NULL. `given` is NULL, or has `struct_size` bytes and valid pointers.
pub(super) unsafe fn interface(
    parent: Context,
    module: &[u8],
    given: *const CSpirvOptions,
) -> Result<*mut CInterface, Refusal> {
    // SAFETY: `parent` is a block or NULL, and `given` is NULL or whole.
    Ok(unsafe { copy_interface(parent, &read(module, given)?) }?)
}

/// # Safety
/// `parent` is a block or NULL. `given` is NULL, or has `struct_size` bytes and valid pointers.
pub(super) unsafe fn changes(
    parent: Context,
    [old, new]: [&[u8]; 2],
    given: *const CSpirvOptions,
) -> Result<*mut CChanges, Refusal> {
    // SAFETY: `given` is NULL or whole.
    let (old, new) = unsafe { (read(old, given)?, read(new, given)?) };
    let changes = diff::compare(&old, &new).map_err(Refusal::Diff)?;
    // SAFETY: `parent` is a block or NULL, and zeros are a valid list.
    let (head, owner) = unsafe { Owned::<CChanges>::zeroed(parent) }?;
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
    // SAFETY: `owner` keeps the head live.
    unsafe { head.write(CChanges { items, count }) };
    Ok(owner.finish(|_| ()))
}

/// # Safety
/// `parent` is a block or NULL.
pub(super) unsafe fn shader(
    parent: Context,
    module: &[u8],
    entry_point: NamePtr,
) -> Result<*mut CShader, spirv::Error> {
    let shader = spirv::read(cache(), module, entry_point.map(|name| name.to_bytes()))?;
    // SAFETY: `parent` is a block or NULL.
    Ok(unsafe { copy_shader(parent, &shader) }?)
}

/// # Safety
/// `parent` is a block or NULL.
pub(super) unsafe fn entry_points(
    parent: Context,
    module: &[u8],
) -> Result<*mut CEntryPoints, spirv::Error> {
    let found = spirv::entry_points(module)?;
    // SAFETY: `parent` is a block or NULL, and zeros are a valid list.
    let (head, owner) = unsafe { Owned::<CEntryPoints>::zeroed(parent) }?;
    let (items, count) = owner.list(found.iter(), |(name, stage)| {
        Ok(CEntryPoint { name: owner.name(Some(name))?, stage: *stage as i32 })
    })?;
    // SAFETY: `owner` keeps the head live.
    unsafe { head.write(CEntryPoints { items, count }) };
    Ok(owner.finish(|_| ()))
}

/// What `nirlayout_members` points at. Both lists hang from the interface, and are sorted.
struct Members {
    uses: &'static [MemberUse],
    specialized: &'static [(usize, u32)],
}

fn member_key(record: TypeRef, index: u32) -> (usize, u32) {
    (record.as_ptr() as usize, index)
}

/// # Safety
/// `parent` is a block or NULL.
unsafe fn copy_interface(
    parent: Context,
    from: &Interface<'static>,
) -> Result<*mut CInterface, OutOfMemory> {
    // SAFETY: `parent` is a block or NULL, zeros are a valid interface, and its head is a block.
    let (head, owner, shader, variables) = unsafe {
        let (head, owner) = Owned::<CInterface>::zeroed(parent)?;
        let shader = copy_shader(head.cast(), &from.shader)?;
        let copies = variables(shader, u32::MAX).map(|copy| copy.as_ptr());
        (head, owner, shader, Vec::try_from_iter(copies)?)
    };

    let (descriptors, descriptor_count) = owner.list(descriptors(&from.shader), |from| {
        Ok(CDescriptor {
            variable: variables[from.variable],
            set: from.set,
            binding: from.binding,
            count: from.count.unwrap_or(0),
            r#type: from.ty as u32,
            usage: from.usage.bits(),
            input_attachment: from.input_attachment.unwrap_or(u32::MAX),
        })
    })?;
    let (push_constant_ranges, push_constant_range_count) =
        owner.list(push_constant_ranges(&from.shader), |from| {
            let (variable, usage) = (variables[from.variable], from.usage.bits());
            Ok(CPushConstantRange { variable, offset: from.offset, size: from.size, usage })
        })?;
    let (vertex_inputs, vertex_input_count) = owner.list(vertex_inputs(&from.shader), |from| {
        Ok(CVertexInput {
            variable: variables[from.variable],
            location: from.location,
            component: from.component,
            format: from.format,
            attribute_size: from.attribute_size,
            attribute_count: from.attribute_count,
            location_count: from.location_count,
            usage: from.usage.bits(),
        })
    })?;
    let roots = &*owner.slice(from.blocks.iter().map(|block| block.uses))?;
    let (blocks, block_count) = owner.list(from.blocks.iter().zip(roots), |(from, root)| {
        Ok(CSpirvBlock {
            r#type: Some(from.ty),
            variable: from.variable.map_or(null_mut(), |index| variables[index]),
            nirlayout_root: core::ptr::from_ref(root).cast(),
            kind: from.kind as u32,
            usage: from.usage().bits(),
            is_specialized: from.is_specialized,
        })
    })?;
    let (spec_constants, spec_constant_count) = owner.list(from.spec_constants.iter(), |from| {
        Ok(CSpecConstant {
            default_value: ConstValue { u64: from.default_bits.0 },
            value: ConstValue { u64: from.bits.0 },
            name: owner.name(from.name.as_deref())?,
            r#type: cache().scalar(from.base).ok(),
            id: from.id,
            size: from.size(),
        })
    })?;
    let (warnings, warning_count) = owner.list(from.warnings.iter(), |from| {
        let message = owner.text(Text::<384>::new(from).as_str().as_bytes())?;
        Ok(CSpirvWarning { message, id: from.id })
    })?;
    let specialized = owner
        .slice(from.specialized_members.keys().map(|&(record, index)| member_key(record, index)))?;
    specialized.sort_unstable();
    let members = Members { uses: owner.slice(from.member_uses.iter().copied())?, specialized };

    let interface = CInterface {
        shader,
        entry_point: owner.name(from.entry_point.as_deref())?,
        descriptors,
        push_constant_ranges,
        vertex_inputs,
        blocks,
        spec_constants,
        warnings,
        nirlayout_members: owner.slice(core::iter::once(members))?.as_ptr().cast(),
        descriptor_count,
        push_constant_range_count,
        vertex_input_count,
        block_count,
        spec_constant_count,
        warning_count,
        environment: from.environment as u32,
        is_workgroup_size_specialized: from.is_workgroup_size_specialized,
        uses_resource_heap: from.uses_resource_heap,
        uses_sampler_heap: from.uses_sampler_heap,
    };
    // SAFETY: `owner` keeps the head live.
    unsafe { head.write(interface) };
    Ok(owner.finish(|_| ()))
}

/// # Safety
/// The interface is as `copy_interface` left it.
unsafe fn members(interface: Option<&CInterface>) -> Result<&Members, TypeError> {
    // SAFETY: `copy_interface` points this at members that live as long as the interface.
    Ok(unsafe { &*required(interface, "the interface")?.nirlayout_members.cast() })
}

/// # Safety
/// The interface and the block are as `copy_interface` left them.
pub(super) unsafe fn member_usage(
    interface: Option<&CInterface>,
    block: Option<&CSpirvBlock>,
    path: Option<&[u32]>,
) -> Result<u32, TypeError> {
    // SAFETY: `copy_interface` gives each block a root that lives as long as the interface.
    let (members, root) = unsafe {
        (members(interface)?, *required(block, "the block")?.nirlayout_root.cast::<RootUse>())
    };
    Ok(root.of_member(members.uses, required(path, "the path")?).bits())
}

/// # Safety
/// The interface is as `copy_interface` left it.
pub(super) unsafe fn is_member_specialized(
    interface: Option<&CInterface>,
    record: TypePtr,
    index: u32,
) -> Result<bool, TypeError> {
    let key = member_key(required(record, "the type")?, index);
    // SAFETY: the interface is as `copy_interface` left it.
    Ok(unsafe { members(interface) }?.specialized.binary_search(&key).is_ok())
}
