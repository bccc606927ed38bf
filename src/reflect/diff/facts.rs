//! What a host knows of a shader: a function for each kind of item.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt::Display;

use super::DiffError;
use super::differ::{Items, Side};
use super::items::{Item, NO_PLACE, joined};
use super::members::{Record, shape_of};
use crate::nir::io::ShaderViews;
use crate::nir::{InfoField, InfoKind, Stage, Usage, Variable, VariableMode, fragment_result};
use crate::reflect::block::{BlockKind, DeclaredBlock, TypeName, arrays};
use crate::reflect::interface::{self, DescriptorType};
use crate::spirv::{Formula, Requirement};
use crate::types::{Type, TypeCache};
use crate::util::display;
use crate::util::fallible::{TryPush, try_to_string};
use crate::{OutOfMemory, Shortened, xfb};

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

fn bytes(name: Option<&CStr>) -> &[u8] {
    name.map_or(&[], CStr::to_bytes)
}

fn bound_item<'a>(
    what: &str,
    name: &[u8],
    (set, binding): (u32, u32),
) -> Result<Item<'a>, OutOfMemory> {
    Item::new(what, name, [0, set, binding], format_args!(" at set {set}, binding {binding}"))
}

/// Adds what decides whether a resource must be bound, and which barriers it needs.
fn with_access<'a>(
    item: Item<'a>,
    variable: Option<&Variable>,
    usage: Usage,
) -> Result<Item<'a>, OutOfMemory> {
    let qualifiers = variable.map(|variable| interface::qualifier_names(variable.data.access));
    let access =
        qualifiers.filter(|names| names.clone().count() != 0).map(|names| joined(names, " "));
    item.end_summary().with_any("access", access)?.with("use", use_name(usage))
}

fn use_name(usage: Usage) -> &'static str {
    match (usage.contains(Usage::READ), usage.contains(Usage::WRITTEN)) {
        (true, true) => "read and written",
        (true, false) => "read",
        (false, true) => "written",
        (false, false) if usage.is_empty() => "unused",
        (false, false) => "used",
    }
}

pub(super) fn entry_point<'a>(side: Side<'_, 'a>) -> Items<'a> {
    side.list([&side.interface.shader.info], |info| {
        let size = joined(info.workgroup_size.iter(), " x ");
        Item::new("the entry point", b"", [0; 3], "")?
            .with("name", Shortened(bytes(side.interface.entry_point.as_deref())))?
            .with("stage", info.stage.name())?
            .with_any("workgroup size", (info.workgroup_size[0] != 0).then_some(size))?
            .with("Xfb execution mode", info.has_transform_feedback_varyings)
    })
}

/// The entry point's execution modes, and what else it asks of a pipeline as a whole.
pub(super) fn pipeline_state<'a>(side: Side<'_, 'a>) -> Items<'a> {
    side.list([side.interface], |interface| {
        let variables = interface.shader.variables.iter().enumerate();
        let shared = variables.filter_map(|(index, variable)| {
            let counts =
                variable.data.mode == VariableMode::MEM_SHARED && !variable.usage().is_empty();
            side.sized_by(index).filter(|_| counts)
        });
        let [x, y, z] = interface.workgroup_sized_by;
        let mut item = Item::new("the entry point", b"", [0; 3], "")?
            .with(
                "shared memory size",
                interface::shared_memory(&interface.shader).map_or(u32::MAX, |all| all.size),
            )?
            .with_any("shared memory size source", shared.reduce(Formula::with))?
            .with_any("workgroup x source", x)?
            .with_any("workgroup y source", y)?
            .with_any("workgroup z source", z)?
            .with("use of the resource heap", interface.uses_resource_heap)?
            .with("use of the sampler heap", interface.uses_sampler_heap)?;
        let mut added = Ok(());
        interface.shader.info.for_each_field(&mut |field: InfoField| {
            let value = display(|f| match field.kind {
                InfoKind::Flag => (field.numbers()[0] != 0).fmt(f),
                InfoKind::Enumerator(name) => name.fmt(f),
                _ => field.numbers()[0].fmt(f),
            });
            if EXECUTION_MODES.contains(&field.name) {
                let value = added.and_then(|()| try_to_string(value));
                added = value.and_then(|value| item.properties.try_push((field.name, Some(value))));
            }
        });
        added.map(|()| item)
    })
}

/// The capabilities and extensions for which the host must enable something.
pub(super) fn requirements<'a>(side: Side<'_, 'a>) -> Items<'a> {
    let is_optional = |one: &&Requirement| one.allowed_by().all(|name| name != "VK_VERSION_1_0");
    side.list(side.interface.requirements.iter().filter(is_optional), |requirement| {
        let name = try_to_string(requirement)?;
        let allowed_by = joined(requirement.allowed_by(), " or ");
        Item::new("requirement", name.as_bytes(), NO_PLACE, "")?
            .with_any("allowed by", (requirement.allowed_by().len() != 0).then_some(allowed_by))
    })
}

/// Buffers are left to [`blocks`].
pub(super) fn descriptors<'a>(side: Side<'_, 'a>) -> Items<'a> {
    let shader = &side.interface.shader;
    let images = Vec::try_from_iter(interface::images(shader))?;
    let is_buffer =
        |ty| matches!(ty, DescriptorType::UniformBuffer | DescriptorType::StorageBuffer);
    side.list(interface::descriptors(shader).filter(|found| !is_buffer(found.ty)), |descriptor| {
        let variable = &shader.variables[descriptor.variable];
        let count = descriptor.count.as_ref().map_or(&"runtime" as &dyn Display, |count| count);
        let image = images.binary_search_by_key(&descriptor.variable, |image| image.variable);
        let item =
            bound_item("descriptor", variable.own_name(), (descriptor.set, descriptor.binding))?
                .with("kind", descriptor.ty.name())?
                .with("type", TypeName(variable.ty.without_arrays()))?
                .with("set", descriptor.set)?
                .with("binding", descriptor.binding)?
                .with("count", count)?
                .with_any("input attachment", descriptor.input_attachment)?;
        with_access(item, Some(variable), descriptor.usage)?
            .with_any("format", image.ok().and_then(|at| images[at].format))?
            .with_any("count source", side.sized_by(descriptor.variable))?
            .with("depth comparison", variable.is_depth_compared())
    })
}

pub(super) fn block_item<'a>(block: DeclaredBlock<'_, 'a>) -> Result<Item<'a>, OutOfMemory> {
    let (kind, binding, name) =
        (block.kind(), block.set_and_binding(), block.known_name().unwrap_or_default());
    let mut item = match binding {
        Some(binding) => bound_item("block", name, binding),
        // Blocks with no binding are told apart by their kind.
        None => Item::new("block", name, [1, kind as u32, 0], ""),
    }?;
    item.record = Record::new(block.ty(), &item.subject, Some(block.index))?;
    let lengths = display(|f| block.dimensions().try_for_each(|length| write!(f, "[{length}]")));
    let stride =
        arrays(block.whole_type()).last().map(Type::explicit_stride).filter(|&stride| stride != 0);
    let counter = block.counter().and_then(|counter| counter.data.set_and_binding());
    let counter = counter
        .map(|(set, binding)| display(move |f| write!(f, "at set {set}, binding {binding}")));
    let item = item
        .with("kind", kind.name())?
        .with_any("set", binding.map(|(set, _)| set))?
        .with_any("binding", binding.map(|(_, binding)| binding))?
        .with_any("count", block.dimensions().next().map(|_| lengths))?
        .with_any("size", block.ty().fixed_size().ok())?;
    with_access(item, block.variable(), block.usage())?
        .with("type", shape_of(block.ty()))?
        .with_any("stride", stride)?
        .with_any("counter", counter)
}

/// The blocks that the host fills, but for those that pointers lead to.
pub(super) fn blocks<'a>(side: Side<'_, 'a>) -> Items<'a> {
    let is_bound = |block: &DeclaredBlock| {
        !matches!(block.kind(), BlockKind::Workgroup | BlockKind::Reference)
    };
    side.list(DeclaredBlock::all(side.interface).filter(is_bound), |block| {
        let array =
            side.interface.blocks[block.index].variable.filter(|_| block.whole_type().is_array());
        let mut item = block_item(block)?;
        item.outline = item.record.as_ref().map_or(0, Record::outline);
        item.with_any("count source", array.and_then(|index| side.sized_by(index)))
    })
}

pub(super) fn plain_uniforms<'a>(side: Side<'_, 'a>) -> Items<'a> {
    side.list(interface::plain_uniforms(&side.interface.shader), |uniform| {
        let (variable, location) =
            (&side.interface.shader.variables[uniform.variable], uniform.location);
        let place_name =
            display(|f| location.map_or(Ok(()), |location| write!(f, " at location {location}")));
        let mut item =
            Item::new("uniform", variable.own_name(), [location.unwrap_or(0), 0, 0], place_name)?;
        item.record = Record::new(variable.ty, &item.subject, None)?;
        item.with("type", shape_of(variable.ty))?
            .with_any("location", location)?
            .end_summary()
            .with_any("length source", side.sized_by(uniform.variable))?
            .with("use", use_name(variable.usage()))
    })
}

pub(super) fn atomic_counters<'a>(side: Side<'_, 'a>) -> Items<'a> {
    side.list(interface::atomic_counters(&side.interface.shader), |counter| {
        let interface::AtomicCounter { variable, binding, offset, size, .. } = counter;
        let own = &side.interface.shader.variables[variable];
        Item::new(
            "atomic counter",
            own.own_name(),
            [binding, offset, 0],
            format_args!(" at byte {offset} of binding {binding}"),
        )?
        .with("binding", binding)?
        .with("offset", offset)?
        .with("size", size)?
        .end_summary()
        .with_any("length source", side.sized_by(variable))?
        .with("use", use_name(own.usage()))
    })
}

pub(super) fn payloads<'a>(side: Side<'_, 'a>) -> Items<'a> {
    side.list(interface::payloads(&side.interface.shader), |payload| {
        let name = side.interface.shader.variables[payload.variable].own_name();
        Item::new("payload", name, [payload.kind as u32, payload.location.unwrap_or(0), 0], "")?
            .with("kind", payload.kind.name())?
            .with("size", payload.size)?
            .end_summary()
            .with_any("length source", side.sized_by(payload.variable))
    })
}

pub(super) fn spec_constants<'a>(side: Side<'_, 'a>) -> Items<'a> {
    let types = TypeCache::new();
    let mut items = side.list(&side.interface.spec_constants, |constant| {
        let (name, id) = (bytes(constant.name.as_deref()), constant.id);
        Item::new("specialisation constant", name, [id, 0, 0], format_args!(" {id}"))?
            .with("id", id)?
            .with_any("type", types.scalar(constant.base).ok())?
            .end_summary()
            .with("default", constant.default_value())
    })?;
    // For SPIR-V 1.6, glslang declares the constant of a `local_size_x_id` twice.
    items.dedup_by(|a, b| a.properties == b.properties);
    Ok(items)
}

/// A vertex shader's attributes, or what a fragment shader writes to its attachments.
pub(super) fn inputs_and_outputs<'a>(side: Side<'_, 'a>, stage: Stage) -> Items<'a> {
    let shader = &side.interface.shader;
    let (what, mode) = match stage {
        _ if stage != shader.info.stage => return Ok(Vec::new()),
        Stage::Vertex => ("vertex input", VariableMode::SHADER_IN),
        _ => ("fragment output", VariableMode::SHADER_OUT),
    };
    let views = ShaderViews::new(shader)?;
    let rows = views.get().rows(mode, side.budget)?;
    side.list(rows.all.iter().filter(|row| row.is_leaf()), |row| {
        let variable = &shader.variables[row.owner.index];
        let (index, builtin) = (variable.data.index, fragment_result::name(variable.data.location));
        let place_name = display(|f| match row.location {
            Some(location) => write!(f, " at location {location}"),
            None => write!(f, " {}", builtin.unwrap_or_default()),
        });
        let place = [row.slot.unwrap_or(0), row.component, index];
        let mask = shader.info.outputs_written.checked_shr(place[0]).unwrap_or(0);
        let written =
            joined((0..row.ty.length().min(64)).filter(move |at| mask >> at & 1 != 0), " ");
        Item::of_part(what, variable.own_name(), rows.path(row)?, place, place_name)?
            .with("type", TypeName(row.ty))?
            .with_any("location", row.location)?
            .with_any("component", Some(row.component).filter(|&component| component != 0))?
            .with_any("index", Some(index).filter(|&index| index != 0))?
            .end_summary()
            .with_any("length source", side.sized_by(row.owner.index))?
            // An input needs its attribute whether or not it is read.
            .with_any("written", (stage == Stage::Fragment).then(|| variable.view().is_written()))?
            .with_any(
                "elements written",
                (stage == Stage::Fragment && row.ty.is_array()).then_some(written),
            )?
            .with_any(
                "semantic",
                variable.semantic().map(|semantic| Shortened(semantic.to_bytes())),
            )
    })
}

pub(super) fn capture_buffers<'a>(side: Side<'_, 'a>) -> Items<'a> {
    let info =
        xfb::gather(&side.interface.shader).map_err(DiffError::Captures)?.unwrap_or_default();
    let buffers = (0..xfb::MAX_BUFFERS).filter_map(|index| Some((index, info.buffer(index)?)));
    side.list(buffers, |(index, (buffer, stream))| {
        Item::new("capture buffer ", b"", [index as u32, 0, 0], index)?
            .with("stride", buffer.stride)?
            .with("stream", stream)
    })
}

pub(super) fn captures<'a>(side: Side<'_, 'a>) -> Items<'a> {
    let shader = &side.interface.shader;
    side.list(xfb::captures_within(shader, side.budget).map_err(DiffError::Captures)?, |capture| {
        let xfb::Capture { variable, path, ty, buffer, offset, .. } = capture;
        let place_name = display(|f| write!(f, " at byte {offset} of buffer {buffer}"));
        Item::of_part(
            "capture",
            shader.variables[variable].own_name(),
            path,
            [buffer, offset, 0],
            place_name,
        )?
        .with("type", TypeName(ty))?
        .with("buffer", buffer)?
        .with("offset", offset)?
        .end_summary()
        .with_any("length source", side.sized_by(variable))
    })
}
