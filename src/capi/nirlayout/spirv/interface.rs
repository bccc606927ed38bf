//! Copies an interface into ralloc memory, and answers questions about its members.

use core::ffi::CStr;
use core::fmt::Display;
use core::mem::MaybeUninit;
use core::ptr::{null, null_mut};

use super::results::*;
use crate::OutOfMemory;
use crate::capi::c_types::{Context, TypePtr, TypeRef, cache};
use crate::capi::nir::{ConstValue, copy_shader, variables};
use crate::capi::nirlayout::owned::Owned;
use crate::capi::refusal::required;
use crate::reflect::interface::{
    atomic_counters, descriptors, images, payloads, plain_uniforms, push_constant_ranges,
    shared_memory, vertex_inputs,
};
use crate::spirv::{Interface, MemberUse, Requirement, RootUse};
use crate::types::TypeError;
use crate::util::fallible::{TryPush, try_to_string, try_with_capacity};

/// What `nirlayout_members` points at. The interface owns both lists, which are sorted.
struct Members {
    uses: &'static [MemberUse],
    specialized: &'static [(usize, u32)],
}

fn member_key(record: TypeRef, index: u32) -> (usize, u32) {
    (record.as_ptr() as usize, index)
}

/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn copy_interface(
    parent: Context,
    from: &Interface<'static>,
) -> Result<*mut CInterface, OutOfMemory> {
    // SAFETY: `parent` is a ralloc context or NULL, zeros are a valid interface, and the new shader
    // lives as long as `owner`.
    let (mut to, owner, members, gather_error, variables) = unsafe {
        let (owner, members) = Owned::with_items::<MaybeUninit<Members>>(parent, 1)?;
        let (shader, gather_error) = copy_shader(owner.context(), &from.shader)?;
        let mut copies = try_with_capacity(from.shader.variables.len())?;
        variables(shader, u32::MAX).try_for_each(|copy| copies.try_push(copy.as_ptr()))?;
        (CInterface { shader, ..core::mem::zeroed() }, owner, &mut members[0], gather_error, copies)
    };
    let shared = shared_memory(&from.shader)?;
    (to.shared_memory_size, to.is_shared_memory_specialized) = (shared.size, shared.is_specialized);
    (to.uses_resource_heap, to.uses_sampler_heap) =
        (from.uses_resource_heap, from.uses_sampler_heap);
    to.is_workgroup_size_specialized = from.is_workgroup_size_specialized;
    to.entry_point = owner.name(from.entry_point.as_deref())?;
    to.environment = from.environment as u32;

    let declared = &from.shader.variables;
    let counter_of = |buffer| from.counter_of(buffer).map_or(null_mut(), |index| variables[index]);
    (to.descriptors, to.descriptor_count) = owner.list(descriptors(&from.shader), |from| {
        Ok(CDescriptor {
            variable: variables[from.variable],
            set: from.set,
            binding: from.binding,
            count: from.count.unwrap_or(0),
            r#type: from.ty as u32,
            usage: from.usage.bits(),
            input_attachment: from.input_attachment.unwrap_or(u32::MAX),
            counter: counter_of(from.variable),
            is_depth_compared: declared[from.variable].is_depth_compared(),
        })
    })?;
    (to.push_constant_ranges, to.push_constant_range_count) =
        owner.list(push_constant_ranges(&from.shader), |from| {
            let (variable, usage) = (variables[from.variable], from.usage.bits());
            Ok(CPushConstantRange { variable, offset: from.offset, size: from.size, usage })
        })?;
    (to.vertex_inputs, to.vertex_input_count) =
        owner.list(vertex_inputs(&from.shader), |from| {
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
    (to.blocks, to.block_count) = owner.list(from.blocks.iter().zip(roots), |(from, root)| {
        Ok(CSpirvBlock {
            r#type: Some(from.ty),
            variable: from.variable.map_or(null_mut(), |index| variables[index]),
            nirlayout_root: core::ptr::from_ref(root).cast(),
            kind: from.kind as u32,
            usage: from.usage().bits(),
            is_specialized: from.is_specialized,
            pointer_stride: from.pointer_stride.unwrap_or(u32::MAX),
        })
    })?;
    (to.spec_constants, to.spec_constant_count) =
        owner.list(from.spec_constants.iter(), |from| {
            Ok(CSpecConstant {
                default_value: ConstValue::new(from.default_bits, from.base.bit_size()),
                value: ConstValue::new(from.bits, from.base.bit_size()),
                name: owner.name(from.name.as_deref())?,
                r#type: cache().scalar(from.base).ok(),
                id: from.id,
                size: from.size(),
            })
        })?;
    let warnings = from.warnings.iter().map(|warning| (warning as &dyn Display, warning.id));
    let warnings = warnings.chain(gather_error.iter().map(|error| (error as &dyn Display, 0)));
    (to.warnings, to.warning_count) = owner.list(warnings, |(message, id)| {
        Ok(CSpirvWarning { message: owner.text(try_to_string(message)?.as_bytes())?, id })
    })?;
    (to.requirements, to.requirement_count) = owner.list(from.requirements.iter(), |from| {
        let allowed_by = from.c_allowed_by();
        let (name, capability) = match from {
            // A capability's name is in the library's own table.
            &Requirement::Capability(number) => (from.name().map_or(null(), CStr::as_ptr), number),
            Requirement::Extension(name) => (owner.name(Some(name))?, u32::MAX),
        };
        Ok(CRequirement {
            name,
            allowed_by: if allowed_by.is_empty() { null() } else { allowed_by.as_ptr().cast() },
            allowed_by_count: allowed_by.len() as u32,
            capability,
        })
    })?;
    (to.images, to.image_count) = owner.list(images(&from.shader), |from| {
        let (variable, usage) = (variables[from.variable], from.usage.bits());
        Ok(CImage { variable, format: from.vk_format, access: from.access.bits(), usage })
    })?;
    (to.plain_uniforms, to.plain_uniform_count) =
        owner.list(plain_uniforms(&from.shader), |from| {
            Ok(CPlainUniform {
                variable: variables[from.variable],
                location: from.location.unwrap_or(u32::MAX),
                location_count: from.location_count,
                usage: from.usage.bits(),
            })
        })?;
    (to.atomic_counters, to.atomic_counter_count) =
        owner.list(atomic_counters(&from.shader), |from| {
            let (variable, usage) = (variables[from.variable], from.usage.bits());
            Ok(CAtomicCounter {
                variable,
                binding: from.binding,
                offset: from.offset,
                size: from.size,
                usage,
            })
        })?;
    (to.payloads, to.payload_count) = owner.list(payloads(&from.shader), |from| {
        Ok(CPayload {
            variable: variables[from.variable],
            kind: from.kind as u32,
            location: from.location.unwrap_or(u32::MAX),
            size: from.size,
            usage: from.usage.bits(),
        })
    })?;
    let specialized = owner.slice(
        from.specialized_members.by_type.keys().map(|&(record, index)| member_key(record, index)),
    )?;
    specialized.sort_unstable();
    let uses = owner.slice(from.member_uses.iter().copied())?;
    to.nirlayout_members = core::ptr::from_ref(members.write(Members { uses, specialized })).cast();
    Ok(owner.finish(to))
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
