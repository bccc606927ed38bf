//! What each instruction does besides moving pointers: the memory that it accesses, and the facts
//! that it adds to `shader_info`.

use super::meaning::Meaning::{self, *};
use crate::nir::{ShaderInfo, Stage, Usage, system_value};
use crate::spirv::parse::grammar::memory_semantics::*;
use crate::spirv::parse::grammar::{Capability, image_operands, memory_access};
use crate::spirv::parse::instructions::Instruction;
use crate::spirv::parse::module::Module;

/// The semantics that order accesses, or make them available or visible.
const ORDERING: u32 =
    ACQUIRE | RELEASE | ACQUIRE_RELEASE | SEQUENTIALLY_CONSISTENT | MAKE_AVAILABLE | MAKE_VISIBLE;
const VULKAN_MEMORY: u32 = UNIFORM_MEMORY | WORKGROUP_MEMORY | IMAGE_MEMORY | OUTPUT_MEMORY;
/// Vulkan ignores these.
const OTHER_MEMORY: u32 = CROSS_WORKGROUP_MEMORY | ATOMIC_COUNTER_MEMORY;
const POINTER_BARRIER: u32 =
    memory_access::MAKE_POINTER_AVAILABLE | memory_access::MAKE_POINTER_VISIBLE;
const TEXEL_BARRIER: u32 =
    image_operands::MAKE_TEXEL_AVAILABLE | image_operands::MAKE_TEXEL_VISIBLE;

/// The operand that is the pointer or image that an instruction accesses, and how it is accessed.
pub(super) fn access(op: Meaning) -> Option<(u32, Usage)> {
    Some(match op {
        QueryImage => (2, Usage::USED),
        SampleImplicitLod | SampleExplicitLod | Gather | ImageRead | AtomicLoad => (2, Usage::READ),
        ImageWrite | AtomicStore => (0, Usage::WRITTEN),
        AtomicUpdate => (2, Usage::all()),
        EmitMeshTasks => (3, Usage::READ),
        _ => return None,
    })
}

/// Whether a literal mask among the operands asks for a barrier around a load or a store.
#[inline]
pub(super) fn has_pointer_barrier(instruction: Instruction, operand: u32) -> bool {
    instruction.word_at(operand).is_some_and(|mask| mask & POINTER_BARRIER != 0)
}

/// Notes what an instruction does. The fields of other stages are cleared afterwards.
pub(super) fn record(
    op: Meaning,
    instruction: Instruction,
    module: &Module,
    is_vulkan: bool,
    info: &mut ShaderInfo,
) {
    let literal = |operand| instruction.word_at(operand).unwrap_or(0);
    let constant = |operand| module.small(instruction.word_at(operand)?, 0);
    let is_ordered = |operand| constant(operand).is_none_or(|bits| bits & ORDERING != 0);
    let memory = if is_vulkan { VULKAN_MEMORY } else { VULKAN_MEMORY | OTHER_MEMORY };
    let is_barrier =
        |operand| is_ordered(operand) && constant(operand).is_none_or(|bits| bits & memory != 0);
    info.uses_memory_barrier |= match op {
        MemoryBarrier => is_barrier(1),
        // In these stages a barrier also orders the outputs, and early glslang left out the
        // semantics of a compute shader's.
        ControlBarrier => match info.stage {
            Stage::TessControl | Stage::Task | Stage::Mesh => true,
            Stage::Compute if constant(2) == Some(0) => module.binary.is_from_early_glslang(),
            _ => is_barrier(2),
        },
        AtomicLoad | AtomicUpdate => is_ordered(4),
        AtomicStore => is_ordered(2),
        ImageRead => literal(4) & TEXEL_BARRIER != 0,
        ImageWrite => literal(3) & TEXEL_BARRIER != 0,
        MatrixLoad => has_pointer_barrier(instruction, 5),
        MatrixStore => has_pointer_barrier(instruction, 4),
        CopyMemorySized => has_pointer_barrier(instruction, 3),
        // The source's own mask follows the target's alignment, if that has one.
        CopyMemory => {
            has_pointer_barrier(instruction, 2)
                || has_pointer_barrier(
                    instruction,
                    3 + u32::from(literal(2) & memory_access::ALIGNED != 0),
                )
        }
        _ => false,
    };

    let fs = &mut info.fs;
    match op {
        ControlBarrier | WaitEvents => info.uses_control_barrier = true,
        ImageWrite => info.writes_memory = true,
        QueryImage => info.uses_resource_info_query = true,
        Subgroup => info.uses_wide_subgroup_intrinsics = true,
        Discard => fs.uses_discard = true,
        IsHelperInvocation => info.system_values_read.insert(system_value::HELPER_INVOCATION),
        SampleImplicitLod | CoarseDerivative => fs.needs_coarse_quad_helper_invocations = true,
        FineDerivative | QuadVote | QuadExchange => {
            fs.needs_coarse_quad_helper_invocations = true;
            fs.needs_full_quad_helper_invocations = true;
            fs.require_full_quads |= op == QuadExchange;
        }
        Gather => {
            info.uses_texture_gather = true;
            // With this capability, a gather that has no level of detail takes one from derivatives.
            fs.needs_coarse_quad_helper_invocations |= module
                .has_capability(Capability::ImageGatherBiasLodAMD)
                && literal(5) & image_operands::LOD == 0;
        }
        EmitVertex | EndPrimitive => {
            info.gs.active_stream_mask |= 1u32.checked_shl(constant(0).unwrap_or(0)).unwrap_or(0);
            info.gs.uses_end_primitive |= op == EndPrimitive;
        }
        EmitMeshTasks => {
            for (size, axis) in info.mesh.ts_mesh_dispatch_dimensions.iter_mut().zip(0..) {
                *size = constant(axis).unwrap_or(*size);
            }
        }
        _ => {}
    }
}
