//! An entry point's global variables as a shader's.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::storage::{payload_kind, special_resource, variable_mode};
use super::types::Types;
use super::{builtins, kernels, qualifiers};
use crate::layout::Slots;
use crate::nir::{
    Access, Primitive, ShaderInfo, SpecialResource, Stage, Usage, Variable, VariableData,
    VariableMode, varying_slot,
};
use crate::spirv::parse::decorations::Decorations;
use crate::spirv::parse::globals::Global;
use crate::spirv::parse::grammar::{BuiltIn, Capability, Decoration, StorageClass};
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::{Shape, TypeIndex};
use crate::spirv::usage::parts::Parts;
use crate::spirv::{Environment, Error, Need, Warning, WarningCause};
use crate::types::{BaseType, Type};
use crate::util::arena::List;
use crate::util::fallible::{TryPush, try_concat, try_copy_name};

/// What a global became.
#[derive(Clone, Copy)]
pub(crate) enum Placement {
    /// It is not the entry point's, or was left out.
    Nothing,
    /// The variable with this index.
    Whole(usize),
    /// A variable for each member that was not left out: `count` from `first`.
    Split { first: usize, count: usize, is_arrayed: bool },
}

/// What is to become of a variable.
enum Outcome {
    LeftOut,
    Whole,
    /// It is a block of this type, whose members become variables.
    Split(TypeIndex),
}

/// What a block's members take from its variable, besides its decorations.
#[derive(Clone, Copy)]
struct SplitBlock<'a> {
    ty: Type<'a>,
    mode: VariableMode,
    location: i32,
    patch: bool,
}

pub(crate) struct VariableLowering<'d, 'a, 'm> {
    pub(crate) module: &'d Module<'a, 'm>,
    pub(crate) types: &'d Types<'a, 'm>,
    pub(crate) info: &'d ShaderInfo,
    pub(crate) environment: Environment,
    pub(crate) uses: &'d Parts,
    pub(crate) warnings: &'d mut Vec<Warning>,
    pub(crate) variables: &'d mut Vec<Variable<'a>>,
}

impl<'a, 'm> VariableLowering<'_, 'a, 'm> {
    /// Declares the `selected` globals, and gives the placement of every global.
    pub(crate) fn declare(
        mut self,
        selected: &[(usize, Option<TypeIndex>)],
    ) -> Result<List<Placement>, Error> {
        let (globals, shapes) = (&self.module.globals, &self.module.shapes);
        let mut placements = self.module.arena.filled(globals.len(), Placement::Nothing)?;
        let mut blocks = self.module.arena.list(4)?;
        let split = |&(index, ty): &(usize, Option<TypeIndex>)| {
            ty.filter(|_| globals[index].is_io())
                .map_or(0, |ty| shapes.members(shapes[ty].innermost).len().min(16))
        };
        self.variables
            .try_reserve(selected.len() + selected.iter().map(split).sum::<usize>())
            .or(Err(Error::OutOfMemory))?;
        for &(index, ty) in selected {
            let global = &globals[index];
            let mode = variable_mode(shapes, self.info.stage, self.environment, global, ty);
            let mut variable = self.variable(global, self.stored_type(global, ty, mode)?, mode);
            let outcome = match (mode, ty) {
                (VariableMode::SHADER_IN | VariableMode::SHADER_OUT, Some(ty)) => {
                    self.qualify_io(&mut variable, global, ty)?
                }
                _ => self.qualify_resource(&mut variable, global, ty)?,
            };
            match outcome {
                Outcome::LeftOut => {}
                Outcome::Whole => {
                    variable.name = try_copy_name(global.decorations.name)?;
                    variable.origin.is_specialized =
                        ty.is_some_and(|ty| shapes[ty].sized_by.is_some());
                    placements[index] = Placement::Whole(self.variables.len());
                    self.variables.try_push(variable)?;
                }
                Outcome::Split(ty) => {
                    let VariableData { mode, location, patch, .. } = variable.data;
                    blocks.try_push((
                        index,
                        ty,
                        SplitBlock { ty: variable.ty, mode, location, patch },
                    ))?
                }
            }
        }
        if self.uses.writes_undeclared_indices {
            let indices = self.packed_indices()?;
            self.variables.try_push(indices)?;
        }
        // Mesa puts the members of split blocks after the other variables.
        for &(index, ty, block) in blocks.iter() {
            let first = self.variables.len();
            self.split_block(&globals[index], ty, block)?;
            let (count, is_arrayed) = (self.variables.len() - first, block.ty.is_array());
            placements[index] = Placement::Split { first, count, is_arrayed };
        }
        Ok(placements)
    }

    #[inline]
    fn variable(&self, global: &Global, ty: Type<'a>, mode: VariableMode) -> Variable<'a> {
        let data = VariableData { mode, location: -1, ..VariableData::default() };
        let mut variable = Variable::new(ty, None, data);
        variable.origin.usage = Usage::empty();
        variable.origin.variable = global.decorations.xfb();
        variable.origin.declares_geometry_streams =
            self.module.has_capability(Capability::GeometryStreams);
        variable.origin.environment = self.environment;
        variable
    }

    /// The output that Mesa makes for `OpWritePackedPrimitiveIndices4x8NV`, where a shader has none.
    #[cold]
    fn packed_indices(&self) -> Result<Variable<'a>, Error> {
        let corners = match self.info.mesh.primitive_type {
            Primitive::Points => 1,
            Primitive::Lines => 2,
            _ => 3,
        };
        let length = self.info.mesh.max_primitives_out.saturating_mul(corners);
        let ty = self.module.cache.scalar(BaseType::Uint).and_then(|uint| uint.array(length));
        let (mode, location) = (VariableMode::SHADER_OUT, varying_slot::PRIMITIVE_INDICES);
        let name = try_copy_name(Some(c"gl_PrimitiveIndicesNV"))?;
        let data = VariableData { mode, location, ..VariableData::default() };
        let mut indices = Variable::new(ty.map_err(Error::of_type(0))?, name, data);
        let origin = &mut indices.origin;
        origin.usage = Usage::USED | Usage::WRITTEN;
        (origin.slots.written, origin.slots.written_indirectly) = (1, 1);
        origin.environment = self.environment;
        origin.variable.builtin = Some(BuiltIn::PrimitiveIndicesNV.number());
        Ok(indices)
    }

    fn warn(&mut self, id: u32, name: Option<&CStr>, cause: WarningCause) -> Result<(), Error> {
        Ok(self.warnings.try_push(Warning::new(id, name, cause))?)
    }

    /// Applies `decorations`. A built-in that NIR has no place for gives a warning, and false.
    fn apply_decorations(
        &mut self,
        variable: &mut Variable,
        id: u32,
        decorations: &Decorations,
    ) -> Result<bool, Error> {
        let texts = [decorations.name, decorations.semantic].into_iter().flatten();
        self.module
            .budget
            .charge(texts.map(CStr::count_bytes).sum::<usize>() + size_of::<Variable>())?;
        qualifiers::apply(&mut variable.data, decorations);
        variable.origin.is_passthrough = decorations.has(Decoration::PassthroughNV);
        variable.semantic = try_copy_name(decorations.semantic)?;
        let Some(builtin) = decorations.get(Decoration::BuiltIn) else { return Ok(true) };
        let is_known =
            builtins::apply(&mut variable.data, builtin, self.info.stage, self.environment)
                .is_some();
        if !is_known {
            let warning = Warning::new(id, decorations.name, WarningCause::UnknownBuiltIn(builtin));
            let is_captured = decorations.has(Decoration::Offset);
            self.warnings.try_push(if is_captured {
                warning.hindering(&[Need::Varyings])
            } else {
                warning
            })?;
        }
        Ok(is_known)
    }

    /// A variable's type, with the offsets and strides that its mode has a use for.
    fn stored_type(
        &self,
        global: &Global,
        ty: Option<TypeIndex>,
        mode: VariableMode,
    ) -> Result<Type<'a>, Error> {
        const IMPLICIT_LAYOUT: VariableMode = VariableMode::SHADER_TEMP
            .union(VariableMode::SHADER_CALL_DATA)
            .union(VariableMode::RAY_HIT_ATTRIB)
            .union(VariableMode::MEM_TASK_PAYLOAD);
        let cache = self.module.cache;
        let Some(lowered) = ty.map(|ty| self.types[ty]) else {
            return cache.structure(c"untyped", &[]).map_err(Error::of_type(global.id));
        };
        let is_io = matches!(mode, VariableMode::SHADER_IN | VariableMode::SHADER_OUT);
        match global.class {
            Some(StorageClass::AtomicCounter) => cache.atomic_uint().wrapped_like(lowered.ty),
            _ if !lowered.ty.is_array() && !lowered.ty.is_record() => Ok(lowered.ty),
            // Only a capture has any use for an input's or output's offsets.
            _ if is_io && !self.info.has_transform_feedback_varyings => lowered.ty.bare(),
            _ if IMPLICIT_LAYOUT.contains(mode) => lowered.ty.bare(),
            _ => Ok(lowered.ty),
        }
        .map_err(Error::of_type(global.id))
    }

    fn qualify_resource(
        &mut self,
        variable: &mut Variable<'a>,
        global: &Global,
        index: Option<TypeIndex>,
    ) -> Result<Outcome, Error> {
        use StorageClass::{AtomicCounter, ShaderRecordBufferKHR};
        let (id, decorations) = (global.id, &global.decorations);
        let (ty, mode) = (variable.ty, variable.data.mode);
        let access = index.map_or(Access::empty(), |index| self.types[index].access);
        let shape = index.map(|index| *self.module.shapes.innermost(index));
        variable.origin.is_depth_compared = matches!(shape, Some(Shape::Image(image)) if image.is_depth && image.ty.base() == BaseType::Sampler);
        variable.origin.payload = payload_kind(global, mode);
        variable.origin.is_unsent_payload = global.class
            == Some(StorageClass::TaskPayloadWorkgroupEXT)
            && self.info.stage == Stage::Task
            && !self.uses.sends_payload;
        variable.origin.special = shape.and_then(|shape| special_resource(&shape, decorations));

        // Mesa treats an acceleration structure as a block.
        let is_structure = variable.origin.special == Some(SpecialResource::AccelerationStructure);
        let is_uniform = mode.intersects(VariableMode::UNIFORM | VariableMode::IMAGE);
        let is_plain = is_uniform && !is_structure && global.class != Some(AtomicCounter);
        let is_buffer = mode.intersects(VariableMode::MEM_UBO | VariableMode::MEM_SSBO);
        let is_outgoing = global.is_outgoing_payload();
        if is_buffer
            || is_structure
            || mode == VariableMode::MEM_PUSH_CONST
            || global.class == Some(ShaderRecordBufferKHR)
        {
            (variable.interface_type, variable.data.access) = (Some(ty), access);
        }
        if (is_plain || mode == VariableMode::MEM_SSBO) && !self.module.is_opencl {
            variable.data.access |= Access::RESTRICT;
        }
        if !self.apply_decorations(variable, id, decorations)? {
            return Ok(Outcome::LeftOut);
        }

        let data = &mut variable.data;
        data.explicit_location = is_outgoing;
        data.aliased_shared_memory = mode == VariableMode::MEM_SHARED
            && ty.base() == BaseType::Interface
            && decorations.has(Decoration::Aliased);
        if is_plain || is_outgoing {
            data.location = location(decorations, 0, id)?.unwrap_or(-1);
        } else if mode.intersects(
            VariableMode::MEM_SHARED | VariableMode::MEM_GLOBAL | VariableMode::MEM_TASK_PAYLOAD,
        ) {
            data.location = 0;
        }
        if is_uniform || is_buffer {
            data.explicit_binding = decorations.has(Decoration::Binding);
            data.binding = decorations.get(Decoration::Binding).unwrap_or(0);
            data.descriptor_set = decorations.get(Decoration::DescriptorSet).unwrap_or(0);
        }
        if is_uniform && !is_structure || is_buffer {
            data.index = decorations.get(Decoration::InputAttachmentIndex).unwrap_or(u32::MAX);
        }
        if let (VariableMode::IMAGE, Some(Shape::Image(image))) = (mode, shape) {
            data.image.format = image.format;
        }
        if global.kernel.is_some() || global.constant_sampler.is_some() {
            kernels::qualify(self.module, global, shape, data);
        }
        if matches!(shape, None | Some(Shape::Tensor))
            || matches!(shape, Some(Shape::Image(image)) if image.is_stand_in)
        {
            self.warn(id, decorations.name, WarningCause::StandInType)?;
        }
        Ok(Outcome::Whole)
    }

    fn qualify_io(
        &mut self,
        whole: &mut Variable<'a>,
        global: &Global,
        index: TypeIndex,
    ) -> Result<Outcome, Error> {
        let (shapes, stage, decorations) =
            (&self.module.shapes, self.info.stage, &global.decorations);
        let (ty, mode) = (whole.ty, whole.data.mode);
        whole.data.location =
            location(decorations, stage.first_generic_location(mode), global.id)?.unwrap_or(-1);
        if !self.apply_decorations(whole, global.id, decorations)? {
            return Ok(Outcome::LeftOut);
        }
        let (block, members) = (ty.without_arrays(), self.types.members(shapes[index].innermost));
        if shapes.is_block(index) && shapes.problem(index).is_none() {
            if ty.is_array() {
                let any_has = |decoration| members.iter().any(|member| member.has(decoration));
                whole.data.patch |= any_has(Decoration::Patch);
                whole.data.per_primitive |= any_has(Decoration::PerPrimitiveEXT);
                whole.data.per_view |= any_has(Decoration::PerViewNV);
            }
            // Mesa leaves a fragment shader's per-vertex block whole.
            if whole.data.unarrayed(ty, stage) == block && !(whole.data.per_vertex && ty.is_array())
            {
                return Ok(Outcome::Split(index));
            }
            if let Some(first) = members.first().filter(|_| whole.data.per_vertex) {
                let own = location(first, stage.first_generic_location(mode), global.id)?;
                whole.data.location = own.unwrap_or(whole.data.location);
            }
            whole.interface_type =
                Some(block).filter(|_| mode == VariableMode::SHADER_OUT && stage.can_capture());
        }
        if !members.is_empty() {
            whole.members = Vec::try_from_iter(members.iter().map(Decorations::xfb))?;
        }
        move_patch(&mut whole.data);
        Ok(Outcome::Whole)
    }

    fn split_block(
        &mut self,
        global: &Global,
        index: TypeIndex,
        whole: SplitBlock<'a>,
    ) -> Result<(), Error> {
        let (shapes, stage, mode, id) =
            (&self.module.shapes, self.info.stage, whole.mode, global.id);
        let (block, innermost) = (whole.ty.without_arrays(), shapes[index].innermost);
        let separator: &[u8] = if whole.ty.is_array() { b"[*]." } else { b"." };
        let (mut next_location, first_member) = (whole.location, self.variables.len() as u32);
        for (position, (field, own)) in
            block.fields().iter().zip(self.types.members(innermost)).enumerate()
        {
            let ty = field.ty().wrapped_like(whole.ty).map_err(Error::of_type(id))?;
            let mut member = self.variable(global, ty, mode);
            member.data.patch = whole.patch;
            member.data.location =
                location(own, stage.first_generic_location(mode), id)?.unwrap_or(next_location);
            let mut decorations = global.decorations;
            decorations.inherit(own);
            (decorations.name, decorations.semantic) =
                (own.name, own.semantic.or(decorations.semantic));
            self.module.budget.charge(global.decorations.name.map_or(0, CStr::count_bytes))?;
            if !self.apply_decorations(&mut member, id, &decorations)? {
                continue;
            }
            if member.data.location >= 0 {
                let slots = field.ty().measure(Slots::ATTRIBUTES).0;
                next_location = member.data.location.saturating_add_unsigned(slots);
            }
            move_patch(&mut member.data);

            let name =
                |block: &CStr| try_concat([block.to_bytes(), separator, field.name().to_bytes()]);
            member.name = global.decorations.name.map(name).transpose()?;
            (member.interface_type, member.block_type) = (Some(field.ty()), Some(block));
            member.members = Vec::try_from_iter([own.xfb()])?;
            let origin = &mut member.origin;
            (origin.block, origin.member, origin.is_member_named) =
                (Some(first_member), position as u32, own.name.is_some());
            origin.is_specialized = shapes[shapes.members(innermost)[position]].sized_by.is_some();
            self.variables.try_push(member)?;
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
