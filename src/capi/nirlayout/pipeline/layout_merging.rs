//! Reads the interfaces that C holds, merges them, and copies the layout for C.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::ptr::null;

use super::layout::*;
use super::link::CLinkDiagnostic;
use super::{Refused, view_all};
use crate::OutOfMemory;
use crate::capi::c_types::{Context, list};
use crate::capi::nirlayout::options::read_options;
use crate::capi::nirlayout::owned::Owned;
use crate::capi::nirlayout::shader_view::ShaderView;
use crate::capi::nirlayout::spirv::options::{CSpecializationEntry, CSpecializationInfo};
use crate::capi::nirlayout::spirv::results::{CInterface, CSpecConstant};
use crate::capi::refusal::{or_error_type, required};
use crate::nir::Severity;
use crate::reflect::layout::{Binding, LayoutOptions, PipelineLayout, merge_stages};
use crate::spirv::SpecConstant;
use crate::util::display;
use crate::util::fallible::{TryPush, try_concat, try_sort_by_key};

/// One interface's specialisation constants, both as C has them and as the core does.
struct Constants<'i> {
    pointers: &'i [*const CSpecConstant],
    copies: Vec<SpecConstant>,
}

impl<'i> Constants<'i> {
    /// # Safety
    /// `interface` is as nirlayout_interface_from_spirv gave it.
    unsafe fn of(interface: &'i CInterface) -> Result<Self, OutOfMemory> {
        let (count, mut copies) = (interface.spec_constant_count as usize, Vec::new());
        // SAFETY: the interface has `count` live constants, each with NULL or a terminated name.
        unsafe {
            let pointers = list(interface.spec_constants, count).unwrap_or_default();
            for from in pointers.iter().map(|&pointer| &*pointer) {
                let name =
                    from.name.as_ref().map(|name| try_concat([CStr::from_ptr(name).to_bytes()]));
                let base = or_error_type(from.r#type).base();
                copies.try_push(SpecConstant {
                    id: from.id,
                    name: name.transpose()?,
                    base,
                    default_bits: from.default_value.constant(base.bit_size()),
                    bits: from.value.constant(base.bit_size()),
                })?;
            }
            Ok(Self { pointers, copies })
        }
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
    let (mut shaders, mut constants) = (Vec::new(), Vec::new());
    // SAFETY: the caller gives `count` interfaces, whose shaders live as long as they do, and whole
    // options.
    let (views, given, owner) = unsafe {
        for interface in required(list(interfaces, count as usize), "the list of interfaces")? {
            let interface = required(interface.as_ref(), "the interface")?;
            shaders.try_push(interface.shader.cast_const())?;
            constants.try_push(Constants::of(interface)?)?;
        }
        (view_all(&shaders)?, read_options(given)?, Owned::new(parent)?)
    };
    let options = LayoutOptions {
        includes_unused: given.includes_unused,
        runtime_array_count: given.runtime_array_count,
    };
    let shaders = Vec::try_from_iter(views.iter().map(ShaderView::get))?;
    let layout = merge_stages(&shaders, constants.iter().map(|own| &own.copies[..]), options)?;

    let conflict = layout.diagnostics.iter().find(|found| found.severity == Severity::Error);
    if let Some(conflict) = conflict.filter(|_| !given.allows_conflicts) {
        return Err(Refused::because(display(|f| {
            let mut separator = "";
            for (shader, _) in conflict.variables() {
                write!(f, "{}interface {shader}", core::mem::replace(&mut separator, " and "))?;
            }
            write!(f, ": {conflict}")
        })));
    }
    let copy = Copier { owner: &owner, views: &views, constants: &constants }.layout(&layout)?;
    Ok(owner.finish(copy))
}

struct Copier<'c> {
    owner: &'c Owned<CPipelineLayout>,
    views: &'c [ShaderView<'c>],
    constants: &'c [Constants<'c>],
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
                    declaration: self.constants[shader].pointers[index],
                    stage_flags: from.stage_flags,
                })
            })?;
        let (diagnostics, diagnostic_count) = owner.list(from.diagnostics.iter(), |found| {
            Ok(CLinkDiagnostic::of(found, owner.text(found.message.as_bytes())?, self.views))
        })?;
        Ok(CPipelineLayout {
            sets,
            push_constant_range_count: ranges.len() as u32,
            push_constant_ranges: owner.array(ranges)?,
            vertex_attribute_count: attributes.len() as u32,
            vertex_attributes: owner.array(attributes)?,
            spec_constants,
            specializations: owner
                .array(self.constants.iter().map(|own| self.specialization(&own.copies)))?,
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
                .map(|&(shader, index)| Ok(self.views[shader].pointer(Some(index))));
            Ok(CBindingSource {
                variable_count: variables.len() as u32,
                variables: self.owner.array(variables)?,
                is_runtime_array: from.is_runtime_array,
            })
        })?;
        Ok(CSetLayout { bindings, sources, binding_count })
    }

    /// Stages can give one id different types or defaults, so they cannot share one of these.
    fn specialization(&self, own: &[SpecConstant]) -> Result<CSpecializationInfo, OutOfMemory> {
        let mut sorted = Vec::try_from_iter(own)?;
        try_sort_by_key(&mut sorted, |constant| constant.id)?;
        let (mut entries, mut data) = (Vec::new(), Vec::new());
        for group in sorted.chunk_by(|first, second| first.id == second.id) {
            // Of the constants that were given one value, a Boolean has kept only whether it is 0.
            let first = group.iter().max_by_key(|constant| constant.bits.0).unwrap_or(&group[0]);
            let size = first.size() as usize;
            // Defaults that differ are kept only if their id has no entry.
            let is_given = group.iter().any(|other| other.bits != other.default_bits);
            if !is_given
                && group
                    .iter()
                    .any(|other| (other.size(), other.bits) != (first.size(), first.bits))
            {
                continue;
            }
            let (offset, mut bytes) =
                (data.len().next_multiple_of(size.max(1)), first.bits.0.to_le_bytes());
            if cfg!(target_endian = "big") {
                bytes[..size].reverse();
            }
            let padding = core::iter::repeat_n(&0, offset - data.len());
            padding.chain(&bytes[..size]).try_for_each(|&byte| data.try_push(byte))?;
            entries.try_push(CSpecializationEntry {
                constant_id: first.id,
                offset: offset as u32,
                size,
            })?;
        }
        let (entries, data) = (entries.into_iter().map(Ok), self.owner.slice(data.into_iter())?);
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
