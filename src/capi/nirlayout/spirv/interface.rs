//! Presents an interface as C structs. The Rust one lives on beside them, and answers all questions.

use core::ffi::{CStr, c_char, c_void};
use core::fmt::Display;
use core::ptr::{null, null_mut};

use super::reading::Refusal;
use super::results::*;
use crate::Budget;
use crate::capi::c_types::{Context, cache};
use crate::capi::nir::{CVariable, ConstValue, copy_shader, variables};
use crate::capi::nirlayout::owned::Owned;
use crate::capi::refusal::required;
use crate::nir::{Stage, Variable, VariableMode};
use crate::reflect::interface::{
    Varying, atomic_counters, descriptors, images, known_shared_memory, payloads, plain_uniforms,
    try_push_constant_ranges, varyings, vertex_inputs,
};
use crate::spirv::{Block, Formula, Heap, Interface, MemberFacts, Requirement};
use crate::types::TypeError;
use crate::util::fallible::try_to_string;
use crate::util::padding::CValue;
use crate::util::ralloc;

/// What `nirlayout_members` points at: an allocation under the C interface.
struct Core {
    interface: Interface<'static>,
    /// C's copy of each of its variables.
    variables: *const *mut CVariable,
}

/// # Safety
/// `core` points at a whole `Core`, which is not used again.
unsafe extern "C" fn drop_core(core: *mut c_void) {
    // SAFETY: the caller gives a whole `Core` for the last time.
    unsafe { core.cast::<Core>().drop_in_place() }
}

impl CInterface {
    /// # Safety
    /// The interface is as `present` left it.
    pub(in crate::capi::nirlayout) unsafe fn core(&self) -> &Interface<'static> {
        // SAFETY: `present` points this at a core that lives as long as the interface.
        unsafe { &(*self.nirlayout_members.cast::<Core>()).interface }
    }

    /// C's copy of the variable with this index in [`core`](Self::core).
    ///
    /// # Safety
    /// The interface is as `present` left it, and its core has such a variable.
    pub(in crate::capi::nirlayout) unsafe fn variable(&self, index: usize) -> *mut CVariable {
        // SAFETY: the core lives as long as the interface, and has a copy for each index.
        unsafe { *(*self.nirlayout_members.cast::<Core>()).variables.add(index) }
    }
}

/// About what the lists take for each variable, block or requirement.
const BYTES_PER_ITEM: usize = 96;

/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn present(
    parent: Context,
    from: Interface<'static>,
) -> Result<*mut CInterface, Refusal> {
    let items = from.shader.variables.len() + from.blocks.len() + from.requirements.len();
    // SAFETY: `parent` is a ralloc context or NULL, and zeros are a valid interface. The core is whole
    // before it gets its destructor, and it and the shader live as long as `owner`.
    unsafe {
        let owner = Owned::with_room(parent, items * BYTES_PER_ITEM)?;
        let core = ralloc::allocate(owner.context(), size_of::<Core>()).cast::<Core>();
        if core.is_null() {
            return Err(crate::OutOfMemory.into());
        }
        (&raw mut (*core).interface).write(from);
        (&raw mut (*core).variables).write(null());
        ralloc::set_destructor(core.cast(), Some(drop_core));

        let from = &(*core).interface;
        let (shader, gather_error) = copy_shader(owner.context(), &from.shader)?;
        let (count, mut copies) = (from.shader.variables.len(), variables(shader, u32::MAX));
        let copies = owner
            .slice((0..count).map(|_| copies.next().map_or(null_mut(), |copy| copy.as_ptr())))?;
        let copies: &[_] = copies;
        (*core).variables = copies.as_ptr();

        let mut to = CInterface { shader, nirlayout_members: core.cast(), ..core::mem::zeroed() };
        let lists = Lists { owner: &owner, from, variables: copies };
        lists.of_variables(&mut to)?;
        lists.of_module(&mut to, gather_error.as_ref().map(|error| error as &dyn Display))?;
        Ok(owner.finish(to))
    }
}

/// The texts and blocks of `from` outlive the C structs that point at them.
struct Lists<'l> {
    owner: &'l Owned<CInterface>,
    from: &'l Interface<'static>,
    variables: &'l [*mut CVariable],
}

fn text(text: Option<&CStr>) -> *const c_char {
    text.map_or(null(), CStr::as_ptr)
}

impl Lists<'_> {
    fn of_variables(&self, to: &mut CInterface) -> Result<(), Refusal> {
        let Self { owner, from: interface, variables } = *self;
        let shader = &interface.shader;
        let known = |variable, size| {
            if interface.variable_facts(variable).has_unknown_type { u32::MAX } else { size }
        };
        // One pass finds how long each list can be. Most are empty, and the speed goal needs those skipped.
        let incoming = VariableMode::SHADER_IN | VariableMode::SYSTEM_VALUE;
        let (mut modes, [mut inputs, mut outputs, mut bound, mut plain, mut sent]) =
            (VariableMode::empty(), [0; 5]);
        for Variable { data, origin, .. } in &shader.variables {
            modes |= data.mode;
            inputs += usize::from(data.mode.intersects(incoming));
            outputs += usize::from(data.mode == VariableMode::SHADER_OUT);
            bound += usize::from(data.explicit_binding);
            let is_uniform = data.mode.intersects(VariableMode::UNIFORM | VariableMode::IMAGE);
            plain += usize::from(is_uniform & ((data.location >= 0) | !data.explicit_binding));
            sent += usize::from(origin.payload.is_some());
        }

        let varying = |from: Varying| {
            let declared = &shader.variables[from.variable];
            Ok(CVarying {
                variable: variables[from.variable],
                location: from.location.unwrap_or(u32::MAX),
                component: from.component,
                index: declared.data.index,
                builtin: from.builtin.unwrap_or(u32::MAX),
                usage: declared.usage().bits(),
                is_patch: declared.data.patch,
            })
        };
        (to.inputs, to.input_count) =
            owner.list_of_at_most(inputs, varyings(shader, incoming), varying)?;
        (to.outputs, to.output_count) =
            owner.list_of_at_most(outputs, varyings(shader, VariableMode::SHADER_OUT), varying)?;
        let attributes = if shader.info.stage == Stage::Vertex { inputs } else { 0 };
        (to.vertex_inputs, to.vertex_input_count) =
            owner.list_of_at_most(attributes, vertex_inputs(shader), |from| {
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
        (to.descriptors, to.descriptor_count) =
            owner.list_of_at_most(bound, descriptors(shader), |from| {
                let facts = interface.variable_facts(from.variable);
                Ok(CDescriptor {
                    variable: variables[from.variable],
                    set: from.set,
                    binding: from.binding,
                    count: if facts.has_unknown_length {
                        u32::MAX
                    } else {
                        from.count.unwrap_or(0)
                    },
                    r#type: from.ty as u32,
                    usage: from.usage.bits(),
                    input_attachment: from.input_attachment.unwrap_or(u32::MAX),
                    counter: facts.counter.map_or(null_mut(), |index| variables[index]),
                    is_depth_compared: shader.variables[from.variable].is_depth_compared(),
                    is_length_asked: facts.is_length_asked,
                    has_dynamic_index: facts.has_dynamic_index,
                    hlsl_register: from.hlsl_register as c_char,
                    least_count: facts.least_count,
                    hlsl_type: text(facts.hlsl_type.as_deref()),
                })
            })?;
        if modes.contains(VariableMode::MEM_PUSH_CONST) {
            let ranges =
                try_push_constant_ranges(shader, &Budget::default()).map_err(Refusal::Module)?;
            (to.push_constant_ranges, to.push_constant_range_count) =
                owner.list(ranges.iter(), |from| {
                    let (variable, usage) = (variables[from.variable], from.usage.bits());
                    let size = known(from.variable, from.size);
                    Ok(CPushConstantRange { variable, offset: from.offset, size, usage })
                })?;
        }
        if modes.contains(VariableMode::IMAGE) {
            (to.images, to.image_count) = owner.list(images(shader), |from| {
                let (variable, usage) = (variables[from.variable], from.usage.bits());
                Ok(CImage { variable, format: from.vk_format, access: from.access.bits(), usage })
            })?;
        }
        if modes.intersects(VariableMode::UNIFORM | VariableMode::IMAGE) {
            (to.plain_uniforms, to.plain_uniform_count) =
                owner.list_of_at_most(plain, plain_uniforms(shader), |from| {
                    let initial = &interface.variable_facts(from.variable).initial_value;
                    Ok(CPlainUniform {
                        variable: variables[from.variable],
                        location: from.location.unwrap_or(u32::MAX),
                        location_count: known(from.variable, from.location_count),
                        usage: from.usage.bits(),
                        initial_value_count: initial.len() as u32,
                        initial_value: owner.array(initial.iter().map(|(_, bits)| Ok(bits.0)))?,
                    })
                })?;
            (to.atomic_counters, to.atomic_counter_count) =
                owner.list(atomic_counters(shader), |from| {
                    let (variable, usage) = (variables[from.variable], from.usage.bits());
                    let size = known(from.variable, from.size);
                    Ok(CAtomicCounter {
                        variable,
                        binding: from.binding,
                        offset: from.offset,
                        size,
                        usage,
                    })
                })?;
        }
        (to.payloads, to.payload_count) =
            owner.list_of_at_most(sent, payloads(shader), |from| {
                Ok(CPayload {
                    variable: variables[from.variable],
                    kind: from.kind as u32,
                    location: from.location.unwrap_or(u32::MAX),
                    size: known(from.variable, from.size),
                    usage: from.usage.bits(),
                })
            })?;
        if modes.contains(VariableMode::MEM_SHARED) {
            let shared = known_shared_memory(interface).map_err(Refusal::Module)?;
            to.shared_memory_size = shared.map_or(u32::MAX, |shared| shared.size);
            to.is_shared_memory_specialized = shared.is_some_and(|shared| shared.is_specialized);
        }
        Ok(())
    }

    fn of_module(
        &self,
        to: &mut CInterface,
        gather_error: Option<&dyn Display>,
    ) -> Result<(), Refusal> {
        let Self { owner, from, variables } = *self;
        to.entry_point = text(from.entry_point.as_deref());
        (to.environment, to.is_data_graph) = (from.environment as u32, from.is_data_graph);
        (to.uses_resource_heap, to.uses_sampler_heap) =
            (from.uses_resource_heap, from.uses_sampler_heap);
        to.is_workgroup_size_specialized = from.is_workgroup_size_specialized;
        to.workgroup_size_constant_ids = from
            .workgroup_sized_by
            .map(|axis| axis.and_then(Formula::constant).unwrap_or(u32::MAX));

        (to.blocks, to.block_count) = owner.list(from.blocks.iter(), |from| {
            Ok(CSpirvBlock {
                r#type: Some(from.ty),
                variable: from.variable.map_or(null_mut(), |index| variables[index]),
                nirlayout_root: core::ptr::from_ref(from).cast(),
                kind: from.kind as u32,
                usage: from.usage().bits(),
                is_specialized: from.is_specialized,
                pointer_stride: from.pointer_stride.unwrap_or(u32::MAX),
                is_length_asked: from.is_length_asked,
            })
        })?;
        (to.heap_items, to.heap_item_count) = owner.list(from.heap_items.iter(), |from| {
            Ok(CHeapItem {
                r#type: Some(from.ty),
                stride: from.stride().unwrap_or(u32::MAX),
                usage: from.usage.bits(),
                is_in_sampler_heap: from.heap == Heap::Sampler,
            })
        })?;
        (to.spec_constants, to.spec_constant_count) =
            owner.list(from.spec_constants.iter(), |from| {
                Ok(CSpecConstant {
                    default_value: ConstValue::new(from.default_bits, from.base.bit_size()),
                    value: ConstValue::new(from.bits, from.base.bit_size()),
                    name: text(from.name.as_deref()),
                    r#type: cache().scalar(from.base).ok(),
                    id: from.id,
                    size: from.size(),
                })
            })?;
        let warnings = from.warnings.iter().map(|warning| (warning as &dyn Display, warning.id));
        let warnings = warnings.chain(gather_error.map(|error| (error, 0)));
        (to.warnings, to.warning_count) = owner.list(warnings, |(message, id)| {
            Ok(CSpirvWarning { message: owner.text(try_to_string(message)?.as_bytes())?, id })
        })?;
        (to.requirements, to.requirement_count) = owner.list(from.requirements.iter(), |from| {
            let (name, allowed_by) = from.c_name_and_allowed_by();
            Ok(CRequirement {
                name: text(name),
                allowed_by: if allowed_by.is_empty() { null() } else { allowed_by.as_ptr().cast() },
                allowed_by_count: allowed_by.len() as u32,
                capability: if let &Requirement::Capability(number) = from {
                    number
                } else {
                    u32::MAX
                },
            })
        })?;
        Ok(())
    }
}

/// A member as C names it: by an interface, one of its blocks, and a path.
pub(super) type MemberName<'i> =
    (Option<&'i CInterface>, Option<&'i CSpirvBlock>, Option<&'i [u32]>);

/// # Safety
/// The interface and its block are as `present` left them.
unsafe fn member((interface, block, path): MemberName) -> Result<MemberFacts<'static>, TypeError> {
    // SAFETY: `present` points each block at the core's, which lives as long as the interface.
    let (interface, block) = unsafe {
        let interface = required(interface, "the interface")?.core();
        (interface, &*required(block, "the block")?.nirlayout_root.cast::<Block>())
    };
    Ok(interface.member(block, required(path, "the path")?))
}

/// # Safety
/// As for [`member`].
pub(super) unsafe fn member_usage(name: MemberName) -> Result<u32, TypeError> {
    // SAFETY: the caller vouches for the interface and the block.
    Ok(unsafe { member(name) }?.usage.bits())
}

/// # Safety
/// As for [`member`].
pub(super) unsafe fn is_member_specialized(name: MemberName) -> Result<bool, TypeError> {
    // SAFETY: the caller vouches for the interface and the block.
    Ok(unsafe { member(name) }?.is_specialized)
}

/// # Safety
/// As for [`member`]. `target` is writable or NULL.
pub(super) unsafe fn member_pointer(
    name: MemberName,
    target: *mut CPointerTarget,
) -> Result<bool, TypeError> {
    // SAFETY: the caller vouches for the interface and the block, and `target` is writable or NULL. C
    // has each of the core's blocks at the same index.
    unsafe {
        let (Some(from), Some(interface)) = (member(name)?.pointer, name.0) else {
            return Ok(false);
        };
        let block = from.block.map_or(null(), |index| *interface.blocks.add(index));
        let stride = from.stride.unwrap_or(u32::MAX);
        if !target.is_null() {
            CPointerTarget { block, r#type: from.ty, stride, depth: from.depth }.store(target);
        }
    }
    Ok(true)
}
