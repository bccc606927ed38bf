//! An entry point's global variables as a shader's.

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::grammar::{Decoration, StorageClass};

use super::decorations::Decorations;
use super::entry::EntryPoint;
use super::error::at;
use super::module::{ById, Global, Module};
use super::types::{Declared, Kind};
use super::{Error, qualifiers};
use crate::layout::Slots;
use crate::nir::{
    Access, Origin, Shader, Stage, Variable, VariableData, VariableMode, varying_slot,
};
use crate::types::{BaseType, Type};
use crate::util::fallible::{TryPush, try_concat};

pub(super) fn declare<'a>(
    module: &Module<'a, '_>,
    entry: &EntryPoint,
) -> Result<Shader<'a>, Error> {
    let mut shader = Shader::new(entry.stage);
    shader.info.has_transform_feedback_varyings = module.capturing.contains_key(&entry.function);
    let mut reader = Reader { module, shader, members: Vec::new() };
    let listed = ById::try_from_iter(entry.interface.words().map(|id| (id, ())))?;
    for global in &module.globals {
        let Some(class) = StorageClass::from_u32(global.storage_class) else { continue };
        // Before SPIR-V 1.4, an entry point lists only its inputs and outputs.
        let is_io = matches!(class, StorageClass::Input | StorageClass::Output);
        if listed.contains_key(&global.id) || !is_io && module.minor_version < 4 {
            reader.global(global, class)?;
        }
    }
    let Reader { mut shader, members, .. } = reader;
    members.into_iter().try_for_each(|member| shader.variables.try_push(member))?;
    Ok(shader)
}

struct Reader<'r, 'a, 'm> {
    module: &'r Module<'a, 'm>,
    shader: Shader<'a>,
    /// The members of split blocks, which Mesa puts after the other variables.
    members: Vec<Variable<'a>>,
}

impl<'a> Reader<'_, 'a, '_> {
    fn global(&mut self, global: &Global, class: StorageClass) -> Result<(), Error> {
        use StorageClass::*;
        if !matches!(
            class,
            Input
                | Output
                | Uniform
                | UniformConstant
                | StorageBuffer
                | PushConstant
                | AtomicCounter
        ) {
            return Ok(());
        }
        let Kind::Pointer { pointee } = self.module.ty(global.pointer_type)?.kind else {
            return Err(Error::Undefined { id: global.pointer_type, wanted: "a pointer" });
        };
        let declared = self.module.ty(pointee)?;
        self.module.budget.spend_on_arrays(declared.ty)?;
        let stage = self.shader.info.stage;
        let is_builtin = self.module.annotations.of(global.id).has(Decoration::BuiltIn);
        let mode = match (class, declared.kind) {
            // These are the payload that a task shader hands to its mesh shaders.
            (Input, _) if stage == Stage::Mesh && !is_builtin => return Ok(()),
            (Output, _) if stage == Stage::Task && !is_builtin => return Ok(()),
            (Input, _) => return self.io(global.id, declared, VariableMode::SHADER_IN),
            (Output, _) => return self.io(global.id, declared, VariableMode::SHADER_OUT),
            (StorageBuffer, _) | (Uniform, Kind::Block { is_storage: true, .. }) => {
                VariableMode::MEM_SSBO
            }
            (Uniform, Kind::Block { .. }) => VariableMode::MEM_UBO,
            (PushConstant, _) => VariableMode::MEM_PUSH_CONST,
            _ if declared.ty.without_arrays().base() == BaseType::Image => VariableMode::IMAGE,
            _ if stage == Stage::Kernel => VariableMode::MEM_CONSTANT,
            _ => VariableMode::UNIFORM,
        };
        self.resource(global.id, declared, mode, class == AtomicCounter)
    }

    /// Every variable is made here, so that each is paid for.
    fn variable<'n>(
        &self,
        ty: Type<'a>,
        name: Option<impl IntoIterator<Item = &'n [u8], IntoIter: Clone>>,
        mode: VariableMode,
    ) -> Result<Variable<'a>, Error> {
        let name: Option<CString> = name.map(try_concat).transpose()?;
        self.module
            .budget
            .spend(size_of::<Variable>() + name.as_deref().map_or(0, CStr::count_bytes))?;
        Ok(Variable::new(ty, name, VariableData { mode, location: -1, ..VariableData::default() }))
    }

    fn resource(
        &mut self,
        id: u32,
        declared: Declared<'a>,
        mode: VariableMode,
        is_counter: bool,
    ) -> Result<(), Error> {
        let decorations = self.module.annotations.of(id);
        let ty = match is_counter {
            true => self.module.cache.atomic_uint().wrapped_like(declared.ty).map_err(at(id))?,
            false => declared.ty,
        };
        let mut variable =
            self.variable(ty, decorations.name.map(|name| [name.to_bytes()]), mode)?;
        let data = &mut variable.data;

        // Mesa treats an acceleration structure as a block, but gives it no binding.
        let is_structure = declared.kind == Kind::AccelerationStructure;
        let is_plain =
            mode.intersects(VariableMode::UNIFORM | VariableMode::IMAGE) && !is_structure;
        let is_buffer = mode.intersects(VariableMode::MEM_UBO | VariableMode::MEM_SSBO);
        if is_buffer || is_structure || mode == VariableMode::MEM_PUSH_CONST {
            (variable.interface_type, data.access) = (Some(ty), declared.access);
        }
        if (is_plain && !is_counter || mode == VariableMode::MEM_SSBO) && !self.module.is_opencl {
            data.access |= Access::RESTRICT;
        }
        qualifiers::apply(data, decorations, self.shader.info.stage, id)?;
        if is_plain && !is_counter {
            data.location = location(decorations, 0, id)?.unwrap_or(-1);
        }
        if is_plain || is_buffer {
            data.explicit_binding = decorations.has(Decoration::Binding);
            data.binding = decorations.get(Decoration::Binding).unwrap_or(0);
            data.descriptor_set = decorations.get(Decoration::DescriptorSet).unwrap_or(0);
            data.index = decorations.get(Decoration::InputAttachmentIndex).unwrap_or(u32::MAX);
        }
        if let (VariableMode::IMAGE, Kind::Image { format }) = (mode, declared.kind) {
            data.image.format = format;
        }
        Ok(self.shader.variables.try_push(variable)?)
    }

    fn io(&mut self, id: u32, declared: Declared<'a>, mode: VariableMode) -> Result<(), Error> {
        let (annotations, info) = (&self.module.annotations, self.shader.info);
        let decorations = annotations.of(id);
        // Only a capture has any use for an input's or output's offsets.
        let ty = match info.has_transform_feedback_varyings {
            true => declared.ty,
            false => declared.ty.bare().map_err(at(id))?,
        };
        let mut whole = self.variable(ty, decorations.name.map(|name| [name.to_bytes()]), mode)?;
        whole.origin.variable = decorations.written();
        let first_location = location(decorations, info.stage.first_generic_location(mode), id)?;
        whole.data.location = first_location.unwrap_or(-1);
        qualifiers::apply(&mut whole.data, decorations, info.stage, id)?;

        if let Kind::Block { id: block_id, .. } = declared.kind {
            let block = ty.without_arrays();
            let members =
                (0..block.fields().len()).map(|index| annotations.of_member(block_id, index));
            self.module.budget.spend(members.len() * size_of::<Variable>())?;
            if ty.is_array() {
                let mut all = Decorations::NONE;
                members.clone().for_each(|member| all.inherit(member));
                whole.data.patch |= all.has(Decoration::Patch);
                whole.data.per_primitive |= all.has(Decoration::PerPrimitiveEXT);
                whole.data.per_view |= all.has(Decoration::PerViewNV);
            }
            if whole.data.unarrayed(ty, info.stage) == block {
                return self.split(id, &whole, members);
            }
            if mode == VariableMode::SHADER_OUT && info.stage.can_capture() {
                whole.interface_type = Some(block);
                whole.members = Vec::try_from_iter(members.map(Decorations::written))?;
            }
        }
        move_patch(&mut whole.data);
        Ok(self.shader.variables.try_push(whole)?)
    }

    fn split<'d>(
        &mut self,
        id: u32,
        whole: &Variable<'a>,
        members: impl Iterator<Item = &'d Decorations<'d>>,
    ) -> Result<(), Error> {
        let (stage, mode) = (self.shader.info.stage, whole.data.mode);
        let mut next_location = whole.data.location;
        for (field, own) in whole.ty.without_arrays().fields().iter().zip(members) {
            let separator: &[u8] = if whole.ty.is_array() { b"[*]." } else { b"." };
            let name = whole
                .name
                .as_ref()
                .map(|name| [name.to_bytes(), separator, field.name().to_bytes()]);
            self.module.budget.spend(field.ty().name().count_bytes())?;
            let ty = field.ty().wrapped_like(whole.ty).map_err(at(id))?;
            let mut member = self.variable(ty, name, mode)?;
            member.interface_type = Some(field.ty());
            member.origin = Origin { block: Some(id), ..whole.origin };
            member.members.try_push(own.written())?;

            let data = &mut member.data;
            data.patch = whole.data.patch;
            data.location =
                location(own, stage.first_generic_location(mode), id)?.unwrap_or(next_location);
            let mut decorations = *self.module.annotations.of(id);
            decorations.inherit(own);
            qualifiers::apply(data, &decorations, stage, id)?;
            if data.location >= 0 {
                next_location =
                    data.location.saturating_add_unsigned(field.ty().measure(Slots::ATTRIBUTES).0);
            }
            move_patch(data);
            self.members.try_push(member)?;
        }
        Ok(())
    }
}

fn location(decorations: &Decorations, base: i32, id: u32) -> Result<Option<i32>, Error> {
    let slot = |value| {
        base.checked_add_unsigned(value).ok_or(Error::Unsupported { id, what: "location", value })
    };
    decorations.get(Decoration::Location).map(slot).transpose()
}

/// Patches have slots of their own.
fn move_patch(data: &mut VariableData) {
    if data.patch && data.mode != VariableMode::SYSTEM_VALUE && data.location >= varying_slot::VAR0
    {
        data.location = data.location.saturating_add(varying_slot::PATCH0 - varying_slot::VAR0);
    }
}
