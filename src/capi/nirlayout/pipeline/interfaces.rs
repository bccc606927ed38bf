//! The calls that take interfaces: each asks the core, and copies its answer for C.

use alloc::vec::Vec;
use core::ptr::null;

use super::Refused;
use super::layout::*;
use super::link::{CLinkDiagnostic, Ends, Linked};
use crate::OutOfMemory;
use crate::capi::c_types::{Context, list};
use crate::capi::nirlayout::options::read_options;
use crate::capi::nirlayout::owned::Owned;
use crate::capi::nirlayout::spirv::options::{CSpecializationEntry, CSpecializationInfo};
use crate::capi::nirlayout::spirv::results::{CInterface, CSpecConstant};
use crate::capi::refusal::required;
use crate::reflect::layout::{
    Binding, LayoutOptions, PipelineLayout, StageConstants, pipeline_layout,
};
use crate::reflect::link::{LinkOptions, link_interfaces};
use crate::spirv::Interface;
use crate::util::display;
use crate::util::fallible::TryPush;

/// The interfaces as C has them, and as the core does.
type Both<'i> = (Vec<&'i CInterface>, Vec<&'i Interface<'static>>);

/// # Safety
/// `interfaces` has `count` pointers, each NULL or as nirlayout_interface_from_spirv gave it, and
/// they outlive `'i`.
pub(in crate::capi::nirlayout) unsafe fn cores<'i>(
    interfaces: *const *const CInterface,
    count: u32,
) -> Result<Both<'i>, Refused> {
    let (mut given, mut cores) = (Vec::new(), Vec::new());
    // SAFETY: the caller gives `count` pointers, each NULL or a live interface.
    unsafe {
        for interface in required(list(interfaces, count as usize), "the list of interfaces")? {
            let interface = required(interface.as_ref(), "the interface")?;
            given.try_push(interface)?;
            cores.try_push(interface.core())?;
        }
    }
    Ok((given, cores))
}

/// A driver may have removed variables from an interface's shader, so they are found by the
/// interface's own list.
///
/// # Safety
/// Each interface is as nirlayout_interface_from_spirv gave it.
unsafe fn ends_of(interfaces: &[&CInterface]) -> Result<Vec<Ends>, OutOfMemory> {
    let mut all = Vec::new();
    for interface in interfaces {
        // SAFETY: the interface is live, and each index is that of one of its variables.
        let variables = unsafe {
            let indices = 0..interface.core().shader.variables.len();
            Vec::try_from_iter(indices.map(|index| interface.variable(index).cast_const()))?
        };
        all.try_push(Ends { shader: interface.shader, variables })?;
    }
    Ok(all)
}

/// # Safety
/// `interfaces` has `count` pointers, each NULL or as nirlayout_interface_from_spirv gave it.
pub(super) unsafe fn link(
    interfaces: *const *const CInterface,
    count: u32,
    options: &LinkOptions,
) -> Result<Linked, Refused> {
    // SAFETY: the caller gives `count` pointers, each NULL or a live interface.
    unsafe {
        let (given, cores) = cores(interfaces, count)?;
        Ok((ends_of(&given)?, link_interfaces(&cores, options)?))
    }
}

/// # Safety
/// `parent` is a ralloc context or NULL. `interfaces` has `count` pointers, each NULL or as
/// nirlayout_interface_from_spirv gave it. `given` is NULL, or has its `struct_size` bytes.
pub(super) unsafe fn merge(
    parent: Context,
    interfaces: *const *const CInterface,
    count: u32,
    given: *const CLayoutOptions,
) -> Result<*mut CPipelineLayout, Refused> {
    // SAFETY: the caller gives `count` interfaces, whole options, and a context or NULL.
    let ((interfaces, cores), given, owner) =
        unsafe { (cores(interfaces, count)?, read_options(given)?, Owned::new(parent)?) };
    let CLayoutOptions { includes_unused, allows_mutable, runtime_array_count, .. } = given;
    let layout = pipeline_layout(
        &cores,
        &LayoutOptions { includes_unused, runtime_array_count, allows_mutable },
    )?;

    let conflict = layout.diagnostics.iter().find(|found| found.is_error());
    if let Some(conflict) = conflict.filter(|_| !given.allows_conflicts) {
        return Err(Refused::because(display(|f| {
            let mut separator = "";
            for (shader, _) in conflict.variables() {
                write!(f, "{}interface {shader}", core::mem::replace(&mut separator, " and "))?;
            }
            write!(f, ": {conflict}")
        })));
    }
    let mut constants = Vec::new();
    // SAFETY: each interface is live, and has the constants that it counts.
    let ends = unsafe {
        for own in &interfaces {
            constants.try_push(
                list(own.spec_constants, own.spec_constant_count as usize).unwrap_or_default(),
            )?;
        }
        ends_of(&interfaces)?
    };
    let copy = Copier { owner: &owner, ends: &ends, constants: &constants }.layout(&layout)?;
    Ok(owner.finish(copy))
}

struct Copier<'c> {
    owner: &'c Owned<CPipelineLayout>,
    ends: &'c [Ends],
    constants: &'c [&'c [*const CSpecConstant]],
}

impl Copier<'_> {
    fn layout(&self, from: &PipelineLayout) -> Result<CPipelineLayout, OutOfMemory> {
        let owner = self.owner;
        let (sets, set_count) = owner.list(from.sets.iter(), |bindings| self.set(bindings))?;
        let ranges = from.push_constant_ranges.iter().map(|from| {
            Ok(CStageRange { stage_flags: from.stage_flags, offset: from.offset, size: from.size })
        });
        let attributes = from.vertex_attributes.iter().map(|from| {
            Ok(CVertexAttribute {
                location: from.location,
                binding: 0,
                format: from.format,
                offset: from.offset,
            })
        });
        let (spec_constants, spec_constant_count) =
            owner.list(from.spec_constants.iter(), |from| {
                let (shader, index) = from.declaration;
                Ok(CMergedConstant {
                    declaration: self.constants[shader][index],
                    stage_flags: from.stage_flags,
                })
            })?;
        let (diagnostics, diagnostic_count) = owner.list(from.diagnostics.iter(), |found| {
            Ok(CLinkDiagnostic::of(found, owner.text(found.message.as_bytes())?, self.ends))
        })?;
        Ok(CPipelineLayout {
            sets,
            push_constant_range_count: ranges.len() as u32,
            push_constant_ranges: owner.array(ranges)?,
            vertex_attribute_count: attributes.len() as u32,
            vertex_attributes: owner.array(attributes)?,
            spec_constants,
            specializations: owner
                .array(from.specializations.iter().map(|own| self.specialization(own)))?,
            diagnostics,
            set_count,
            spec_constant_count,
            diagnostic_count,
            vertex_stride: from.vertex_stride,
        })
    }

    fn set(&self, from: &[Binding]) -> Result<CSetLayout, OutOfMemory> {
        let bindings = self.owner.array(from.iter().map(|from| {
            Ok(CSetBinding {
                binding: from.binding,
                descriptor_type: from.ty as u32,
                descriptor_count: from.count,
                stage_flags: from.stage_flags,
                immutable_samplers: null(),
            })
        }))?;
        let (sources, binding_count) = self.owner.list(from.iter(), |from| {
            let variables = from
                .variables
                .iter()
                .map(|&(shader, index)| Ok(self.ends[shader].variables[index]));
            let types = from.mutable_types.iter().map(|&ty| Ok(ty as u32));
            Ok(CBindingSource {
                mutable_type_count: types.len() as u32,
                mutable_types: self.owner.array(types)?,
                has_dynamic_index: from.has_dynamic_index,
                variable_count: variables.len() as u32,
                variables: self.owner.array(variables)?,
                is_runtime_array: from.is_runtime_array,
            })
        })?;
        Ok(CSetLayout { bindings, sources, binding_count })
    }

    fn specialization(&self, from: &StageConstants) -> Result<CSpecializationInfo, OutOfMemory> {
        let entries = from.entries.iter().map(|from| {
            Ok(CSpecializationEntry {
                constant_id: from.id,
                offset: from.offset,
                size: from.size as usize,
            })
        });
        let data = self.owner.slice(from.data.iter().copied())?;
        Ok(CSpecializationInfo {
            entry_count: entries.len() as u32,
            entries: self.owner.array(entries)?,
            data_size: data.len(),
            data: if data.is_empty() { null() } else { data.as_ptr().cast() },
        })
    }
}

crate::util::padding::c_structs! {
    CSpecializationEntry { constant_id, offset, size }
    CSpecializationInfo { entry_count, entries, data_size, data }
}
