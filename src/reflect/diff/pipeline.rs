//! What a host knows of a shader beside its blocks.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt::Display;

use super::DiffError;
use super::items::{Differ, Item};
use crate::nir::{Stage, Variable, VariableMode};
use crate::reflect::block::TypeName;
use crate::reflect::interface::{self, DescriptorType};
use crate::spirv::Interface;
use crate::types::TypeCache;
use crate::util::display;
use crate::util::fallible::try_to_string;
use crate::{Shortened, xfb};

type Items = Result<Vec<Item>, DiffError>;

fn bytes(name: Option<&CStr>) -> &[u8] {
    name.map_or(&[], CStr::to_bytes)
}

pub(super) fn binding_place((set, binding): (u32, u32)) -> [u64; 3] {
    [0, set.into(), binding.into()]
}

pub(super) fn binding_name(binding: Option<(u32, u32)>) -> impl Display {
    display(move |f| {
        binding.map_or(Ok(()), |(set, binding)| write!(f, " at set {set}, binding {binding}"))
    })
}

pub(super) fn entry_point(differ: &mut Differ, shader: &Interface) -> Items {
    differ.list([&shader.shader.info], |info| {
        let [x, y, z] = info.workgroup_size;
        let size = display(|f| write!(f, "{x} x {y} x {z}"));
        Item::new("the entry point", b"", [0; 3], "")?
            .with("name", Shortened(bytes(shader.entry_point.as_deref())))?
            .with("stage", info.stage.name())?
            .with_any("workgroup size", (x != 0).then_some(size))?
            .with("Xfb execution mode", info.has_transform_feedback_varyings)
    })
}

/// Buffers are left to the comparison of blocks.
pub(super) fn descriptors(differ: &mut Differ, Interface { shader, .. }: &Interface) -> Items {
    let is_buffer =
        |ty| matches!(ty, DescriptorType::UniformBuffer | DescriptorType::StorageBuffer);
    let others = interface::descriptors(shader).filter(|descriptor| !is_buffer(descriptor.ty));
    differ.list(others, |descriptor| {
        let variable = &shader.variables[descriptor.variable];
        let binding = (descriptor.set, descriptor.binding);
        let count = display(|f| match descriptor.count {
            Some(count) => count.fmt(f),
            None => f.write_str("runtime"),
        });
        let name = bytes(variable.name.as_deref());
        Item::new("descriptor", name, binding_place(binding), binding_name(Some(binding)))?
            .with("kind", descriptor.ty.name())?
            .with("type", TypeName(variable.ty.without_arrays()))?
            .with("set", descriptor.set)?
            .with("binding", descriptor.binding)?
            .with("count", count)?
            .with_any("input attachment", descriptor.input_attachment)
    })
}

pub(super) fn spec_constants(differ: &mut Differ, shader: &Interface) -> Items {
    let types = TypeCache::new();
    differ.list(&shader.spec_constants, |constant| {
        let (name, id) = (bytes(constant.name.as_deref()), constant.id);
        Item::new("specialisation constant", name, [id.into(), 0, 0], format_args!(" {id}"))?
            .with("id", id)?
            .with_any("type", types.scalar(constant.base).ok())
    })
}

/// The variables of `mode` that have locations, if the shader is of `stage`.
fn located(differ: &mut Differ, shader: &Interface, stage: Stage, mode: VariableMode) -> Items {
    let what = if mode == VariableMode::SHADER_IN { "vertex input" } else { "fragment output" };
    let variables =
        shader.shader.variables_with(mode).filter(|_| shader.shader.info.stage == stage);
    let located = variables.filter_map(|found| Some((found, found.data.user_location(stage)?)));
    differ.list(located, |(Variable { ty, name, data, .. }, location)| {
        let place = [location, data.location_frac, data.index].map(u64::from);
        Item::new(what, bytes(name.as_deref()), place, format_args!(" at location {location}"))?
            .with("type", TypeName(*ty))?
            .with("location", location)?
            .with_any("component", Some(data.location_frac).filter(|&component| component != 0))?
            .with_any("index", Some(data.index).filter(|&index| index != 0))
    })
}

pub(super) fn vertex_inputs(differ: &mut Differ, shader: &Interface) -> Items {
    located(differ, shader, Stage::Vertex, VariableMode::SHADER_IN)
}

pub(super) fn fragment_outputs(differ: &mut Differ, shader: &Interface) -> Items {
    located(differ, shader, Stage::Fragment, VariableMode::SHADER_OUT)
}

pub(super) fn capture_buffers(differ: &mut Differ, Interface { shader, .. }: &Interface) -> Items {
    let info = xfb::gather(shader).map_err(DiffError::Captures)?.unwrap_or_default();
    let buffers = (0..xfb::MAX_BUFFERS).filter_map(|index| Some((index, info.buffer(index)?)));
    differ.list(buffers, |(index, (buffer, stream))| {
        Item::new("capture buffer ", b"", [index as u64, 0, 0], index)?
            .with("stride", buffer.stride)?
            .with("stream", stream)
    })
}

pub(super) fn captures(differ: &mut Differ, Interface { shader, .. }: &Interface) -> Items {
    differ.list(xfb::captures(shader).map_err(DiffError::Captures)?, |capture| {
        let xfb::Capture { variable, ref path, ty, buffer, offset, .. } = capture;
        let place_name = display(|f| write!(f, " at byte {offset} of buffer {buffer}"));
        let mut item = Item::new("capture", b"", [buffer.into(), offset.into(), 0], place_name)?;
        // A member of an anonymous block is named with a dot.
        if let [b'.', name @ ..] | name @ [_, ..] =
            bytes(shader.variables[variable].name.as_deref())
        {
            item.name = try_to_string(format_args!("{}{path}", Shortened(name)))?;
            item.subject = try_to_string(format_args!("capture `{}`", item.name))?;
        }
        item.with("type", TypeName(ty))?.with("buffer", buffer)?.with("offset", offset)
    })
}
