//! What kind of variable a global is: its mode in NIR, and the kinds that no mode tells apart.

use crate::abi::interface_enums::PayloadKind;
use crate::nir::{SpecialResource, Stage, VariableMode};
use crate::spirv::Environment;
use crate::spirv::parse::decorations::Decorations;
use crate::spirv::parse::globals::Global;
use crate::spirv::parse::grammar::{Decoration, StorageClass};
use crate::spirv::parse::shapes::{Record, Shape, Shapes, TypeIndex};
use crate::types::BaseType;

/// Whether NIR has a mode for the variables of a storage class.
pub(crate) fn has_mode(class: Option<StorageClass>) -> bool {
    use StorageClass::*;
    !matches!(
        class,
        None | Some(
            Generic | Image | TileImageEXT | CodeSectionINTEL | DeviceOnlyALTERA | HostOnlyALTERA
        )
    )
}

pub(crate) fn variable_mode(
    shapes: &Shapes,
    stage: Stage,
    environment: Environment,
    global: &Global,
    ty: Option<TypeIndex>,
) -> VariableMode {
    use StorageClass::*;
    let is_builtin = global.decorations.has(Decoration::BuiltIn);
    let is_image = |ty| matches!(shapes.innermost(ty), Shape::Image(image) if image.ty.base() == BaseType::Image);
    match global.class.unwrap_or(Private) {
        // NV_mesh_shader hands a task shader's payload on in this way.
        Input if stage == Stage::Mesh && !is_builtin => VariableMode::MEM_TASK_PAYLOAD,
        Output if stage == Stage::Task && !is_builtin => VariableMode::MEM_TASK_PAYLOAD,
        TaskPayloadWorkgroupEXT => VariableMode::MEM_TASK_PAYLOAD,
        Input => VariableMode::SHADER_IN,
        Output => VariableMode::SHADER_OUT,
        Uniform => match ty.map(|ty| shapes.record(ty)) {
            Some(Some(Record::BufferBlock)) => VariableMode::MEM_SSBO,
            Some(Some(Record::Block)) | None => VariableMode::MEM_UBO,
            Some(_) => VariableMode::UNIFORM,
        },
        StorageBuffer => VariableMode::MEM_SSBO,
        PushConstant => VariableMode::MEM_PUSH_CONST,
        UniformConstant | TileAttachmentQCOM | Function if ty.is_some_and(is_image) => {
            VariableMode::IMAGE
        }
        UniformConstant
            if environment == Environment::OpenCl && global.constant_sampler.is_none() =>
        {
            VariableMode::MEM_CONSTANT
        }
        UniformConstant | TileAttachmentQCOM | AtomicCounter | Function => VariableMode::UNIFORM,
        ShaderRecordBufferKHR => VariableMode::MEM_CONSTANT,
        Workgroup => VariableMode::MEM_SHARED,
        CrossWorkgroup | PhysicalStorageBuffer => VariableMode::MEM_GLOBAL,
        IncomingRayPayloadKHR | IncomingCallableDataKHR => VariableMode::SHADER_CALL_DATA,
        HitAttributeKHR => VariableMode::RAY_HIT_ATTRIB,
        NodePayloadAMDX => VariableMode::MEM_NODE_PAYLOAD_IN,
        RayPayloadKHR
        | CallableDataKHR
        | HitObjectAttributeNV
        | HitObjectAttributeEXT
        | Private => VariableMode::SHADER_TEMP,
        // A variable without `has_mode` does not get here.
        Generic | Image | TileImageEXT | CodeSectionINTEL | DeviceOnlyALTERA | HostOnlyALTERA => {
            VariableMode::empty()
        }
    }
}

pub(crate) fn payload_kind(global: &Global, mode: VariableMode) -> Option<PayloadKind> {
    use StorageClass::*;
    Some(match global.class? {
        RayPayloadKHR => PayloadKind::RayPayload,
        IncomingRayPayloadKHR => PayloadKind::IncomingRayPayload,
        CallableDataKHR => PayloadKind::CallableData,
        IncomingCallableDataKHR => PayloadKind::IncomingCallableData,
        HitAttributeKHR => PayloadKind::HitAttribute,
        HitObjectAttributeNV | HitObjectAttributeEXT => PayloadKind::HitObjectAttribute,
        _ if mode == VariableMode::MEM_TASK_PAYLOAD => PayloadKind::TaskPayload,
        _ => return None,
    })
}

pub(crate) fn special_resource(
    shape: &Shape,
    decorations: &Decorations,
) -> Option<SpecialResource> {
    let is_texture = matches!(shape, Shape::Image(image) if image.ty.base() == BaseType::Texture);
    let has = |decoration| is_texture && decorations.has(decoration);
    match shape {
        Shape::AccelerationStructure => Some(SpecialResource::AccelerationStructure),
        Shape::Tensor => Some(SpecialResource::Tensor),
        _ if has(Decoration::WeightTextureQCOM) => Some(SpecialResource::WeightImage),
        _ => has(Decoration::BlockMatchTextureQCOM).then_some(SpecialResource::BlockMatchImage),
    }
}
