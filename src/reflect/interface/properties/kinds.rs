//! The properties of each kind of resource.

use alloc::vec::Vec;

use super::Cell::{self, Column, Hidden, Remark};
use super::{Property, Resource, ResourceKind, Value};
use crate::nir::{Stage, Usage, VariableMode, fragment_result, system_value, varying_slot};
use crate::reflect::block::{TypeName, dimensions_of};
use crate::reflect::interface::shared_memory::takes_shared_memory;
use crate::reflect::interface::{self, Descriptor, Image, Varying};
use crate::spirv::{BuiltIn, Error, Formula, Heap, HeapItem, Interface, SpecConstant, SpecValue};
use crate::types::{Field, Type, TypeCache};
use crate::util::display;
use crate::util::fallible::{TryPush, try_to_string};
use crate::{Budget, OutOfMemory};

/// Lists the interface's resources of one kind, sorted by their places.
pub fn resources<'i, 'a>(
    interface: &'i Interface<'a>,
    kind: ResourceKind,
    budget: &Budget,
) -> Result<Vec<Resource<'i, 'a>>, Error> {
    let (shader, mut all) = (&interface.shader, Vec::new());
    let of = |variable, place| Builder::of_variable(interface, variable, place);
    let mut add = |built: Built<'i, 'a>| -> Result<(), Error> {
        let resource = built?.resource;
        budget.charge_rows(1, resource.properties.iter().map(|one| one.value.size()).sum())?;
        Ok(all.try_push((all.len(), resource))?)
    };
    match kind {
        ResourceKind::Descriptor => interface::descriptors(shader).try_for_each(|from| {
            add(of(from.variable, [0, from.set, from.binding]).descriptor(from))
        }),
        ResourceKind::PushConstants => {
            interface::try_push_constant_ranges(shader, budget)?.into_iter().try_for_each(|from| {
                let range = of(from.variable, [0; 3]);
                let size = range.if_known(from.size);
                // The block's members are compared, and its range follows from them.
                add(range
                    .shown("offset", Column, from.offset)?
                    .shown("size", Column, size)?
                    .variable())
            })
        }
        ResourceKind::PlainUniform => interface::plain_uniforms(shader).try_for_each(|from| {
            let uniform = of(from.variable, [from.location.unwrap_or(u32::MAX), 0, 0]);
            add(uniform.plain_uniform(from.location, from.location_count))
        }),
        ResourceKind::AtomicCounter => interface::atomic_counters(shader).try_for_each(|from| {
            add(of(from.variable, [from.binding, from.offset, 0])
                .column("binding", from.binding)?
                .column("offset", from.offset)?
                .column("size", from.size)?
                .variable())
        }),
        ResourceKind::Payload => interface::payloads(shader).try_for_each(|from| {
            let payload = of(from.variable, [from.kind as u32, from.location.unwrap_or(0), 0]);
            let size = payload.if_known(from.size);
            add(payload
                .column("kind", Value::text(from.kind.name())?)?
                .column("location", from.location)?
                .column("size", size)?
                .variable())
        }),
        ResourceKind::Input | ResourceKind::Output => {
            let modes = match kind {
                ResourceKind::Input => VariableMode::SHADER_IN | VariableMode::SYSTEM_VALUE,
                _ => VariableMode::SHADER_OUT,
            };
            interface::varyings(shader, modes)
                .try_for_each(|from| add(of(from.variable, [0; 3]).varying(from)))
        }
        ResourceKind::HeapItem => interface.heap_items.iter().try_for_each(|from| {
            budget.charge_rows(from.ty.without_arrays().fields().len(), 0)?;
            add(Builder::new(interface, [from.heap as u32, 0, 0]).heap_item(from))
        }),
        ResourceKind::SpecConstant => interface
            .spec_constants
            .iter()
            .try_for_each(|from| add(Builder::new(interface, [from.id, 0, 0]).spec_constant(from))),
        ResourceKind::EntryPoint => {
            let shared = interface::known_shared_memory(interface)?;
            add(Builder::new(interface, [0; 3]).entry_point(shared))
        }
    }?;
    // Payloads keep their order of declaration, and built-ins go by their names.
    if kind != ResourceKind::Payload {
        all.sort_unstable_by_key(|(index, one)| {
            let builtin = one.place[0] == u32::MAX
                && matches!(kind, ResourceKind::Input | ResourceKind::Output);
            (one.place[0], if builtin { one.name } else { b"" }, one.place, *index)
        });
    }
    Ok(Vec::try_from_iter(all.into_iter().map(|(_, resource)| resource))?)
}

struct Builder<'i, 'a> {
    interface: &'i Interface<'a>,
    resource: Resource<'i, 'a>,
    /// The index of the resource's variable. Only the methods for variables use it.
    index: usize,
}

type Built<'i, 'a> = Result<Builder<'i, 'a>, OutOfMemory>;

/// The kinds.
impl<'i, 'a> Builder<'i, 'a> {
    fn descriptor(self, from: Descriptor) -> Built<'i, 'a> {
        let facts = self.interface.variable_facts(self.index);
        let count = match from.count {
            _ if facts.has_unknown_length => Value::text("unknown")?,
            Some(count) => count.into(),
            None => Value::text("runtime")?,
        };
        let mut register = [0; 4];
        self.column("set", from.set)?
            .column("binding", from.binding)?
            .fact("descriptor_type", "kind", Column, Value::text(from.ty.name())?)?
            .shown("vk_descriptor_type", Hidden, from.ty as u32)?
            .add(None, Some("count"), Column, count)?
            .shown("count", Hidden, from.count)?
            // The count is compared by itself.
            .declaration("count source", Type::without_arrays)?
            .resource()?
            .fact("input_attachment", "input attachment", Hidden, from.input_attachment)?
            .add(None, None, Remark("attachment"), Value::any_text(from.input_attachment)?)?
            .fact("least_count", "least count", Remark("at least"), facts.least_count)?
            .fact(
                "dynamic_index",
                "dynamic indexing",
                Remark("indexed dynamically"),
                facts.has_dynamic_index,
            )?
            .fact("length_asked", "length query", Remark("length asked"), facts.is_length_asked)?
            .shown(
                "hlsl_register",
                Hidden,
                Value::text(from.hlsl_register.encode_utf8(&mut register))?,
            )?
            .fact("hlsl_type", "HLSL type", Remark(""), facts.hlsl_type.as_deref())
    }

    fn plain_uniform(self, location: Option<u32>, location_count: u32) -> Built<'i, 'a> {
        let scalars = self.interface.variable_facts(self.index).initial_value.iter();
        let initial =
            Value::list(scalars.map(|&(base, bits)| constant(SpecValue::of(bits, base))))?;
        let location_count = self.if_known(location_count);
        self.column("location", location)?
            .shown("location_count", Column, location_count)?
            .variable()?
            .resource()?
            .fact("initial_value", "initial value", Remark("initially"), initial)
    }

    fn varying(mut self, from: Varying) -> Built<'i, 'a> {
        let shader = &self.interface.shader;
        let (variable, stage) = (&shader.variables[self.index], shader.info.stage);
        let (data, semantic) = (&variable.data, variable.semantic());
        let builtin = builtin_name(from.builtin, data.mode, data.location, stage)
            .filter(|_| from.location.is_none());
        self.resource.place =
            [from.location.unwrap_or(u32::MAX), from.builtin.unwrap_or(from.component), data.index];
        self.resource.name = builtin.map_or(self.resource.name, str::as_bytes);
        let place = display(|f| {
            match (from.location, builtin) {
                (Some(location), _) => write!(f, "{location}"),
                (_, Some(builtin)) => f.write_str(builtin),
                _ => return f.write_str("-"),
            }?;
            let numbers = [("component", from.component), ("index", data.index)];
            for (name, number) in numbers.into_iter().filter(|pair| pair.1 != 0) {
                write!(f, ", {name} {number}")?;
            }
            f.write_str(if data.patch { ", patch" } else { "" })?;
            semantic.map_or(Ok(()), |semantic| write!(f, " ({})", Value::from(semantic)))
        });
        // Each element of an array of fragment outputs has an attachment of its own.
        let is_attachments = stage == Stage::Fragment
            && data.mode == VariableMode::SHADER_OUT
            && variable.ty.is_array();
        let written = (0..u64::BITS)
            .filter(|at| is_attachments && variable.origin.slots.written >> at & 1 != 0);
        self.add(None, None, Column, Value::text(place)?)?
            .fact("location", "location", Hidden, from.location)?
            .fact("builtin", "built-in", Hidden, Value::any_text(builtin)?)?
            .fact("component", "component", Hidden, from.component)?
            .fact("index", "index", Hidden, data.index)?
            .fact("patch", "patch", Hidden, data.patch)?
            .fact("semantic", "semantic", Hidden, semantic)?
            .variable()?
            .compared("elements written", Value::list(written.map(|at| Ok(at.into())))?)
    }

    fn heap_item(mut self, from: &HeapItem<'a>) -> Built<'i, 'a> {
        let (ty, inner) = (from.ty, from.ty.without_arrays());
        // The type's name tells one array of descriptors from another.
        (self.resource.name, self.resource.ty) = (inner.name().to_bytes(), Some(ty));
        let member = |field: &'a Field<'a>| {
            let (name, ty) = (
                Value::text(crate::Shortened::of(field.thin_name()))?,
                Value::text(TypeName(field.ty()))?,
            );
            let offset = field.offset();
            let fields = [
                ("name", name),
                ("type", ty),
                ("offset", offset.into()),
                ("device_dependent", offset.is_none().into()),
            ];
            Vec::try_from_iter(fields).map(Value::Fields)
        };
        let is_device_dependent = ty.is_array() && from.stride().is_none();
        let stride = if is_device_dependent {
            Value::text("device-dependent")?
        } else {
            from.stride().into()
        };
        self.column(
            "heap",
            Value::text(if from.heap == Heap::Sampler { "sampler" } else { "resource" })?,
        )?
        .shown("type", Column, Value::text(TypeName(ty))?)?
        .compared("type", compared_type(ty)?)?
        .add(None, Some("stride"), Column, stride)?
        .shown("stride", Hidden, from.stride())?
        .shown("device_dependent", Hidden, is_device_dependent)?
        .usage(from.usage)?
        .shown("members", Hidden, Value::list(inner.fields().iter().map(member))?)
    }

    fn spec_constant(mut self, from: &'i SpecConstant) -> Built<'i, 'a> {
        self.resource.name = from.name.as_deref().unwrap_or_default().to_bytes();
        self.column("id", from.id)?
            .shown("name", Column, from.name.as_deref())?
            .column("type", Value::any_text(TypeCache::new().scalar(from.base).ok())?)?
            .column("default", constant(from.default_value())?)?
            // The caller gave this one.
            .shown("value", Column, constant(from.value())?)
    }

    fn entry_point(self, shared: Option<interface::SharedMemory>) -> Built<'i, 'a> {
        let from = self.interface;
        let variables =
            from.shader.variables.iter().enumerate().filter(|pair| takes_shared_memory(pair.1));
        let shared_sized_by =
            Formula::join(variables.map(|(index, _)| from.variable_facts(index).sized_by));
        let constants =
            from.workgroup_sized_by.map(|axis| Ok(axis.and_then(Formula::constant).into()));
        let heaps = [(from.uses_resource_heap, "resource"), (from.uses_sampler_heap, "sampler")];
        let heaps = heaps.into_iter().filter(|pair| pair.0).map(|pair| Value::text(pair.1));
        let [x, y, z] = from.workgroup_sized_by.map(Value::formula);
        self.fact(
            "shared_memory_size",
            "shared memory size",
            Hidden,
            shared.map(|shared| shared.size),
        )?
        .shown("shared_memory_specialized", Hidden, shared_sized_by.is_some())?
        .compared("shared memory size source", Value::formula(shared_sized_by)?)?
        .shown("workgroup_size_specialized", Hidden, from.is_workgroup_size_specialized)?
        .shown("workgroup_size_constants", Hidden, Value::list(constants)?)?
        .compared("workgroup x source", x?)?
        .compared("workgroup y source", y?)?
        .compared("workgroup z source", z?)?
        .shown("heaps", Hidden, Value::list(heaps)?)?
        .compared("use of the resource heap", from.uses_resource_heap)?
        .compared("use of the sampler heap", from.uses_sampler_heap)
    }
}

/// What several kinds have.
impl<'i, 'a> Builder<'i, 'a> {
    fn variable(self) -> Built<'i, 'a> {
        self.declaration("length source", |whole| whole)
    }

    /// `source` is what to call the way that specialisation constants give its lengths, and `compared`
    /// picks the part of its type that is compared.
    fn declaration(
        self,
        source: &'static str,
        compared: fn(Type<'a>) -> Type<'a>,
    ) -> Built<'i, 'a> {
        let (variable, facts) = (
            &self.interface.shader.variables[self.index],
            self.interface.variable_facts(self.index),
        );
        let name = printed_name(self.interface, self.index)?;
        self.shown("name", Column, name)?
            .shown("type", Column, Value::text(TypeName(variable.ty))?)?
            .compared("type", compared_type(compared(variable.ty))?)?
            .usage(variable.usage())?
            .shown("specialized", Remark("specialised"), variable.is_specialized())?
            .compared(source, Value::formula(facts.sized_by)?)?
            // No comparison is made of an interface that has such a variable.
            .shown("unknown_type", Remark("type not known"), facts.has_unknown_type)
    }

    fn usage(self, usage: Usage) -> Built<'i, 'a> {
        let (is_read, is_written) = (usage.contains(Usage::READ), usage.contains(Usage::WRITTEN));
        let access = match (is_read, is_written) {
            (true, true) => "read, written",
            (false, false) => "-",
            _ => use_name(usage),
        };
        self.add(None, None, Column, Value::text(access)?)?
            .add(None, None, Remark("unused"), usage.is_empty())?
            .shown("used", Hidden, !usage.is_empty())?
            .shown("read", Hidden, is_read)?
            .shown("written", Hidden, is_written)?
            .compared("use", Value::text(use_name(usage))?)
    }

    /// What a descriptor and a plain uniform have besides.
    fn resource(self) -> Built<'i, 'a> {
        let (interface, variable) = (self.interface, &self.interface.shader.variables[self.index]);
        let image = Image::of(self.index, variable).filter(|image| image.format.is_some());
        let counter = interface.counter_of(self.index);
        let counter_place =
            counter.and_then(|counter| interface.shader.variables[counter].data.set_and_binding());
        let counter_place = counter_place
            .map(|(set, binding)| display(move |f| write!(f, "at set {set}, binding {binding}")));
        let counter_name = counter.map(|counter| printed_name(interface, counter)).transpose()?;
        let qualifiers =
            Value::list(interface::qualifier_names(variable.data.access).map(Value::text))?;
        self.fact(
            "format",
            "format",
            Remark(""),
            Value::any_text(image.and_then(|image| image.format))?,
        )?
        .shown("vk_format", Hidden, image.map(|image| image.vk_format))?
        .fact("qualifiers", "access", Remark(""), qualifiers)?
        .fact(
            "depth_compared",
            "depth comparison",
            Remark("depth comparison"),
            variable.is_depth_compared(),
        )?
        .shown("counter", Remark("counter in"), counter_name)?
        .compared("counter", Value::any_text(counter_place)?)
    }
}

impl<'i, 'a> Builder<'i, 'a> {
    fn new(interface: &'i Interface<'a>, place: [u32; 3]) -> Self {
        let resource =
            Resource { variable: None, name: b"", ty: None, place, properties: Vec::new() };
        Self { interface, resource, index: 0 }
    }

    fn of_variable(interface: &'i Interface<'a>, index: usize, place: [u32; 3]) -> Self {
        let (variable, Self { resource, .. }) =
            (&interface.shader.variables[index], Self::new(interface, place));
        let resource = Resource {
            variable: Some(index),
            name: variable.own_name(),
            ty: Some(variable.ty),
            ..resource
        };
        Self { interface, resource, index }
    }

    /// A size that follows from the variable's type.
    fn if_known(&self, size: u32) -> Option<u32> {
        (!self.interface.variable_facts(self.index).has_unknown_type).then_some(size)
    }

    fn add(
        mut self,
        key: Option<&'static str>,
        label: Option<&'static str>,
        cell: Cell,
        value: impl Into<Value<'i>>,
    ) -> Built<'i, 'a> {
        self.resource.properties.try_push(Property { key, label, cell, value: value.into() })?;
        Ok(self)
    }

    /// A property that is shown and compared.
    fn fact(
        self,
        key: &'static str,
        label: &'static str,
        cell: Cell,
        value: impl Into<Value<'i>>,
    ) -> Built<'i, 'a> {
        self.add(Some(key), Some(label), cell, value)
    }

    fn column(self, name: &'static str, value: impl Into<Value<'i>>) -> Built<'i, 'a> {
        self.fact(name, name, Column, value)
    }

    /// A name, or another form of what is compared.
    fn shown(self, key: &'static str, cell: Cell, value: impl Into<Value<'i>>) -> Built<'i, 'a> {
        self.add(Some(key), None, cell, value)
    }

    /// The form in which what is shown is compared.
    fn compared(self, label: &'static str, value: impl Into<Value<'i>>) -> Built<'i, 'a> {
        self.add(None, Some(label), Hidden, value)
    }
}

fn constant<'i>(value: SpecValue) -> Result<Value<'i>, OutOfMemory> {
    try_to_string(value).map(Value::Constant)
}

/// A block with no instance name is known by its own, and a stripped variable by its position.
fn printed_name<'i>(interface: &Interface, index: usize) -> Result<Value<'i>, OutOfMemory> {
    let variable = &interface.shader.variables[index];
    let block = variable.interface_type.filter(|_| variable.name.as_deref() == Some(c""));
    match (block, variable.own_name()) {
        (Some(block), _) => Value::text(TypeName(block)),
        (_, []) => Value::text(format_args!("#{index}")),
        (_, own) => Value::text(crate::Shortened(own)),
    }
}

/// An empty struct stands in for a tensor or a buffer's descriptor, and only its name tells which.
fn compared_type<'i>(ty: Type) -> Result<Value<'i>, OutOfMemory> {
    match ty.without_arrays().fields() {
        [] => Value::text(TypeName(ty)),
        _ => Value::text(shape_of(ty)),
    }
}

/// Prints a type. A struct is compared by its members, whatever it is called.
pub(crate) fn shape_of(ty: Type<'_>) -> impl core::fmt::Display + use<'_> {
    display(move |f| match ty.without_arrays().is_record() {
        true => write!(f, "struct{}", dimensions_of(ty)),
        false => write!(f, "{}", TypeName(ty)),
    })
}

pub(crate) fn use_name(usage: Usage) -> &'static str {
    match (usage.contains(Usage::READ), usage.contains(Usage::WRITTEN)) {
        (true, true) => "read and written",
        (true, false) => "read",
        (false, true) => "written",
        (false, false) if usage.is_empty() => "unused",
        (false, false) => "used",
    }
}

/// Mesa's name for a built-in. Some share a slot with another, or are moved into another's.
fn builtin_name(
    builtin: Option<u32>,
    mode: VariableMode,
    slot: i32,
    stage: Stage,
) -> Option<&'static str> {
    use BuiltIn::*;
    match (builtin.and_then(BuiltIn::from_u32), mode) {
        (_, VariableMode::SYSTEM_VALUE) => system_value::name(slot),
        (Some(CullDistance | CullDistancePerViewNV), _) => Some("CULL_DIST0"),
        (Some(PrimitiveShadingRateKHR), _) => Some("PRIMITIVE_SHADING_RATE"),
        (Some(PrimitiveCountNV), _) => Some("PRIMITIVE_COUNT"),
        (
            Some(
                PrimitiveIndicesNV
                | PrimitivePointIndicesEXT
                | PrimitiveLineIndicesEXT
                | PrimitiveTriangleIndicesEXT,
            ),
            _,
        ) => Some("PRIMITIVE_INDICES"),
        (Some(TaskCountNV), _) => Some("TASK_COUNT"),
        (Some(CullPrimitiveEXT), _) => Some("CULL_PRIMITIVE"),
        (_, VariableMode::SHADER_OUT) if stage == Stage::Fragment => fragment_result::name(slot),
        _ => varying_slot::name(slot),
    }
}
