//! The items of a shader other than its blocks.

use core::fmt::Display;

use super::DiffError;
use super::differ::{Items, Side};
use super::items::{Item, NO_PLACE, WholeName, joined};
use super::members::Record;
use crate::nir::{InfoField, InfoKind, Stage, VariableMode};
use crate::reflect::block::TypeName;
use crate::reflect::interface::{self, Resource, ResourceKind};
use crate::spirv::Requirement;
use crate::util::display;
use crate::xfb;

/// The fields of `shader_info` that a pipeline's state or a draw call must agree with.
#[rustfmt::skip]
const EXECUTION_MODES: &[&str] = &[
    "clip_distance_array_size", "cull_distance_array_size", "subgroup_size", "tess._primitive_mode",
    "tess.tcs_vertices_out", "tess.spacing", "tess.ccw", "tess.point_mode", "gs.input_primitive",
    "gs.output_primitive", "gs.vertices_out", "gs.invocations", "gs.active_stream_mask",
    "fs.depth_layout", "fs.stencil_front_layout", "fs.stencil_back_layout",
    "fs.early_fragment_tests", "fs.early_and_late_fragment_tests", "fs.post_depth_coverage",
    "fs.origin_upper_left", "fs.pixel_center_integer", "fs.uses_sample_shading",
    "mesh.max_vertices_out", "mesh.max_primitives_out", "mesh.primitive_type",
];

/// The resources of one kind, with all their properties. Buffers are left to their blocks.
pub(super) fn resources<'i, 'a>(side: Side<'_, 'i, 'a>, kind: ResourceKind) -> Items<'i, 'a> {
    let shader = &side.interface.shader;
    let is_buffer = |resource: &Resource| {
        let mode = resource.variable.map(|index| shader.variables[index].data.mode);
        matches!(mode, Some(VariableMode::MEM_UBO | VariableMode::MEM_SSBO))
    };
    let all = interface::resources(side.interface, kind, side.budget)?;
    let mut items = side.list(all.into_iter().filter(|one| !is_buffer(one)), |resource| {
        let what = match (kind, shader.info.stage) {
            (ResourceKind::Descriptor, _) => "descriptor",
            (ResourceKind::PushConstants, _) => "push constants",
            (ResourceKind::PlainUniform, _) => "uniform",
            (ResourceKind::AtomicCounter, _) => "atomic counter",
            (ResourceKind::Payload, _) => "payload",
            (ResourceKind::Input, Stage::Vertex) => "vertex input",
            (ResourceKind::Input, _) => "input",
            (ResourceKind::Output, Stage::Fragment) => "fragment output",
            (ResourceKind::Output, _) => "output",
            (ResourceKind::HeapItem, _) => "heap item",
            (ResourceKind::SpecConstant, _) => "specialisation constant",
            (ResourceKind::EntryPoint, _) => "the entry point",
        };
        let place_name = display(|f| match (kind, resource.place) {
            (ResourceKind::Descriptor, [_, set, binding]) => {
                write!(f, " at set {set}, binding {binding}")
            }
            (ResourceKind::AtomicCounter, [binding, offset, _]) => {
                write!(f, " at byte {offset} of binding {binding}")
            }
            (ResourceKind::SpecConstant, [id, ..]) => write!(f, " {id}"),
            (
                ResourceKind::PlainUniform | ResourceKind::Input | ResourceKind::Output,
                [location, ..],
            ) if location != u32::MAX => {
                write!(f, " at location {location}")
            }
            _ => Ok(()),
        });
        let mut item =
            Item::new(what, side.shared.names.of(resource.name)?, resource.place, place_name)?;
        item.record = resource.ty.and_then(|ty| Record::new(ty, None));
        item.record
            .iter_mut()
            .for_each(|record| record.has_offsets = kind == ResourceKind::HeapItem);
        item.with_all(resource.properties)
    })?;
    if kind == ResourceKind::SpecConstant {
        // For SPIR-V 1.6, glslang declares the constant of a `local_size_x_id` twice.
        items.dedup_by(|a, b| a.properties == b.properties);
    }
    Ok(items)
}

pub(super) fn entry_point<'i, 'a>(side: Side<'_, 'i, 'a>) -> Items<'i, 'a> {
    side.list([side.interface], |interface| {
        let info = &interface.shader.info;
        let size = joined(info.workgroup_size.iter(), " x ");
        Item::new("the entry point", WholeName::default(), [0; 3], "")?
            .with("name", interface.entry_point.as_deref())?
            .with_text("stage", Some(interface.stage_name()))?
            .with_text("workgroup size", (info.workgroup_size[0] != 0).then_some(size))?
            .with("Xfb execution mode", info.has_transform_feedback_varyings)
    })
}

pub(super) fn execution_modes<'i, 'a>(side: Side<'_, 'i, 'a>) -> Items<'i, 'a> {
    side.list([&side.interface.shader.info], |info| {
        let mut item = Item::new("the entry point", WholeName::default(), [0; 3], "");
        info.for_each_field(&mut |field: InfoField| {
            let value = display(|f| match field.kind {
                InfoKind::Flag => (field.numbers()[0] != 0).fmt(f),
                InfoKind::Enumerator(name) => name.fmt(f),
                _ => field.numbers()[0].fmt(f),
            });
            if let (true, Ok(so_far)) = (EXECUTION_MODES.contains(&field.name), &mut item) {
                item = core::mem::take(so_far).with_text(field.name, Some(value));
            }
        });
        item
    })
}

/// The capabilities and extensions for which the host must enable something.
pub(super) fn requirements<'i, 'a>(side: Side<'_, 'i, 'a>) -> Items<'i, 'a> {
    let is_optional = |one: &&Requirement| one.allowed_by().all(|name| name != "VK_VERSION_1_0");
    side.list(side.interface.requirements.iter().filter(is_optional), |requirement| {
        let name = side.shared.names.of(requirement.name().unwrap_or_default().to_bytes())?;
        let allowed_by = joined(requirement.allowed_by(), " or ");
        // Its name or its number is all that it is known by.
        Item::new("requirement", name, NO_PLACE, format_args!(" `{requirement}`"))?
            .with_text("allowed by", (requirement.allowed_by().len() != 0).then_some(allowed_by))?
            .end_summary()
            .with("name", requirement.name())?
            .with(
                "number",
                if let &Requirement::Capability(number) = requirement {
                    Some(number)
                } else {
                    None
                },
            )
    })
}

pub(super) fn capture_buffers<'i, 'a>(side: Side<'_, 'i, 'a>) -> Items<'i, 'a> {
    let info =
        xfb::gather(&side.interface.shader).map_err(DiffError::Captures)?.unwrap_or_default();
    let buffers = (0..xfb::MAX_BUFFERS).filter_map(|index| Some((index, info.buffer(index)?)));
    side.list(buffers, |(index, (buffer, stream))| {
        Item::new("capture buffer ", WholeName::default(), [index as u32, 0, 0], index)?
            .with("stride", u32::from(buffer.stride))?
            .with("stream", u32::from(stream))
    })
}

pub(super) fn captures<'i, 'a>(side: Side<'_, 'i, 'a>) -> Items<'i, 'a> {
    let shader = &side.interface.shader;
    // A variable may have thousands of captures, and its name is read once.
    let mut latest = (usize::MAX, WholeName::default());
    side.list(xfb::captures_within(shader, side.budget).map_err(DiffError::Captures)?, |capture| {
        let xfb::Capture { variable, path, ty, buffer, offset, .. } = capture;
        if latest.0 != variable {
            latest = (variable, side.shared.names.of(shader.variables[variable].own_name())?);
        }
        let place_name = display(|f| write!(f, " at byte {offset} of buffer {buffer}"));
        Item::of_part("capture", latest.1, path, [buffer, offset, 0], place_name)?
            .with_text("type", Some(TypeName(ty)))?
            .with("buffer", buffer)?
            .with("offset", offset)
    })
}
