//! `nir_shader_gather_info`. A shader has no instructions here, so it keeps what Mesa would find in
//! them: each variable has its [`SlotUse`], and the shader has its [`InstructionFacts`].

use super::{
    Access, Shader, ShaderInfo, SlotUse, Stage, SystemValues, Usage, VariableMode, VariableRef,
    subgroup_size, system_value, varying_slot,
};
use crate::layout::{Count, ExplicitSize, Slots, count};
use crate::types::SamplerDim;

/// Mesa makes the first of each pair from the second, which is then what its drivers test for.
const SYSTEM_VALUE_SOURCES: [(i32, i32); 4] = [
    (system_value::INSTANCE_INDEX, system_value::INSTANCE_ID),
    (system_value::INSTANCE_INDEX, system_value::BASE_INSTANCE),
    (system_value::GLOBAL_INVOCATION_ID, system_value::BASE_GLOBAL_INVOCATION_ID),
    (system_value::WORKGROUP_ID, system_value::BASE_WORKGROUP_ID),
];

/// Private to the library: the share that a shader's instructions have in its `info`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct InstructionFacts {
    pub(crate) system_values_read: [u32; 4],
    pub(crate) mesh_dispatch_dimensions: [u32; 3],
    pub(crate) ray_queries: u32,
    pub(crate) writes_memory: bool,
    pub(crate) uses_resource_info_query: bool,
    pub(crate) uses_discard: bool,
    pub(crate) needs_coarse_quad_helpers: bool,
    pub(crate) needs_full_quad_helpers: bool,
}

impl InstructionFacts {
    pub(crate) const NONE: Self = Self::of(&ShaderInfo::new(Stage::None));

    /// `info` has what the instructions do, and nothing yet of the variables.
    pub(crate) const fn of(info: &ShaderInfo) -> Self {
        Self {
            system_values_read: info.system_values_read.0,
            mesh_dispatch_dimensions: info.mesh.ts_mesh_dispatch_dimensions,
            ray_queries: info.ray_queries,
            writes_memory: info.writes_memory,
            uses_resource_info_query: info.uses_resource_info_query,
            uses_discard: info.fs.uses_discard,
            needs_coarse_quad_helpers: info.fs.needs_coarse_quad_helper_invocations,
            needs_full_quad_helpers: info.fs.needs_full_quad_helper_invocations,
        }
    }
}

/// `length` bits from `first`, without those that do not fit.
pub(crate) fn bit_run(first: u32, length: u32) -> u64 {
    let ones = u64::MAX.checked_shr(u64::BITS.saturating_sub(length)).unwrap_or(0);
    ones.checked_shl(first).unwrap_or(0)
}

fn only_if<T: Default>(condition: bool, bits: T) -> T {
    if condition { bits } else { T::default() }
}

fn add(sum: &mut u32, more: Count) {
    *sum = (count(*sum) + more).0;
}

impl VariableRef<'_, '_> {
    /// Whether Mesa's Vulkan runtime keeps an input or output: it is accessed or captured.
    pub(crate) fn is_live_io(&self) -> bool {
        self.origin.usage.intersects(Usage::READ | Usage::WRITTEN)
            || self.data.explicit_xfb_buffer && self.data.explicit_offset
    }

    fn is_read_attachment(&self) -> bool {
        let dim = || self.ty.without_arrays().handle().map(|handle| handle.dim);
        self.origin.has_instructions()
            && self.origin.usage.contains(Usage::READ)
            && matches!(dim(), Some(SamplerDim::Subpass | SamplerDim::SubpassMultisample))
    }

    /// Whether gathering sets the variable's `fb_fetch_output`.
    pub(crate) fn fetches_framebuffer(&self) -> bool {
        self.data.mode == VariableMode::IMAGE && self.is_read_attachment()
    }

    /// All the slots of an input or output. Here Mesa gives each element of a compact array one.
    fn declared_slots(&self, stage: Stage) -> u64 {
        let ty = self.data.unarrayed(self.ty, stage);
        bit_run(self.data.location as u32, ty.measure(Slots::ATTRIBUTES).0)
    }

    /// The slots of the parts in one of the masks of a [`SlotUse`]: those among the first 64, and
    /// those of a patch.
    fn slot_masks(&self, parts: u64, slot_count: u32) -> (u64, u32) {
        use varying_slot::{BOUNDING_BOX1, PATCH0, TESS_LEVEL_OUTER};
        let data = self.data;
        let mut slots = parts;
        if data.compact {
            let components = parts.checked_shl(data.location_frac).unwrap_or(0);
            slots = (0..slot_count.min(16))
                .fold(0, |all, slot| all | u64::from(components >> (4 * slot) & 15 != 0) << slot);
        }
        let from = |first: i32| {
            let shift = u32::try_from(data.location.saturating_sub(first)).ok();
            shift.and_then(|by| (slots & bit_run(0, slot_count)).checked_shl(by)).unwrap_or(0)
        };
        match data.patch && !(TESS_LEVEL_OUTER..=BOUNDING_BOX1).contains(&data.location) {
            true => (0, from(PATCH0) as u32),
            false => (from(0), 0),
        }
    }
}

impl ShaderInfo {
    /// Works out the fields that follow from the variables and the instructions.
    pub(crate) fn gather<'v, 'a: 'v>(
        &mut self,
        facts: &InstructionFacts,
        variables: impl Iterator<Item = VariableRef<'v, 'a>>,
    ) {
        self.forget_variables();
        self.restore(facts);
        for variable in variables.filter(|variable| !variable.origin.is_unlisted) {
            match variable.data.mode {
                VariableMode::UNIFORM | VariableMode::IMAGE => self.add_uniform(variable),
                VariableMode::SHADER_IN | VariableMode::SHADER_OUT => self.add_io(variable),
                VariableMode::SYSTEM_VALUE if variable.origin.slots.read != 0 => {
                    self.system_values_read.insert(variable.data.location)
                }
                _ => {}
            }
            if variable.data.ray_query {
                add(&mut self.ray_queries, variable.ty.array_elements().max(count(1u32)));
            }
        }
        for (value, source) in SYSTEM_VALUE_SOURCES {
            if self.system_values_read.contains(value) {
                self.system_values_read.insert(source);
            }
        }
    }

    /// Clears the fields that Mesa clears, among them those that only lowered I/O fills.
    fn forget_variables(&mut self) {
        macro_rules! clear {
            ($of:expr => $($field:ident)*) => {{ $($of.$field = Default::default();)* }};
        }
        clear!(self => num_textures num_images uses_bindless dual_slot_inputs
            inputs_read outputs_written outputs_read
            inputs_read_indirectly outputs_written_indirectly outputs_read_indirectly
            patch_inputs_read patch_outputs_written patch_outputs_read
            patch_inputs_read_indirectly patch_outputs_written_indirectly
            patch_outputs_read_indirectly
            inputs_read_16bit outputs_written_16bit outputs_read_16bit
            inputs_read_indirectly_16bit outputs_written_indirectly_16bit
            outputs_read_indirectly_16bit
            per_primitive_inputs per_primitive_outputs per_view_outputs);
        match self.stage {
            Stage::Vertex => clear!(self.vs => double_inputs),
            Stage::Fragment => {
                clear!(self.fs => uses_sample_qualifier color_is_dual_source uses_fbfetch_output)
            }
            Stage::TessControl => clear!(self.tess =>
                tcs_same_invocation_inputs_read tcs_cross_invocation_inputs_read
                tcs_cross_invocation_outputs_read tcs_cross_invocation_outputs_written
                tcs_outputs_read_by_tes tcs_patch_outputs_read_by_tes
                tcs_outputs_read_by_tes_16bit),
            Stage::Mesh => clear!(self.mesh => ms_cross_invocation_output_access),
            _ => {}
        }
    }

    fn restore(&mut self, facts: &InstructionFacts) {
        self.system_values_read = SystemValues(facts.system_values_read);
        self.ray_queries = facts.ray_queries;
        self.uses_resource_info_query = facts.uses_resource_info_query;
        if self.stage == Stage::Task {
            self.mesh.ts_mesh_dispatch_dimensions = facts.mesh_dispatch_dimensions;
        }
        if self.stage == Stage::Fragment {
            self.fs.uses_discard = facts.uses_discard;
            self.fs.needs_coarse_quad_helper_invocations = facts.needs_coarse_quad_helpers;
            self.fs.needs_full_quad_helper_invocations = facts.needs_full_quad_helpers;
        } else {
            self.writes_memory = self.has_transform_feedback_varyings;
        }
        self.writes_memory |= facts.writes_memory;
    }

    fn add_uniform(&mut self, variable: VariableRef) {
        self.uses_bindless |= variable.data.bindless;
        self.fs.uses_fbfetch_output |=
            self.stage == Stage::Fragment && variable.is_read_attachment();
        // A handle in a block is bindless too, and takes no unit.
        if !variable.data.bindless && variable.interface_type.is_none() {
            add(&mut self.num_textures, variable.ty.measure(Slots::Samplers));
            add(&mut self.num_textures, variable.ty.measure(Slots::Textures));
            add(&mut self.num_images, variable.ty.measure(Slots::Images));
        }
    }

    #[inline]
    fn add_io(&mut self, variable: VariableRef) {
        let data = variable.data;
        self.uses_bindless |= variable.ty.without_arrays().base().is_handle();
        if !variable.is_live_io() {
            return;
        }
        if data.per_primitive || data.per_view {
            let declared = variable.declared_slots(self.stage);
            let per_primitive = only_if(data.per_primitive, declared);
            if data.mode == VariableMode::SHADER_OUT {
                self.per_primitive_outputs |= per_primitive;
                self.per_view_outputs |= only_if(data.per_view, declared);
            } else if self.stage == Stage::Fragment {
                self.per_primitive_inputs |= per_primitive;
            }
        }
        if variable.origin.slots != SlotUse::NONE {
            self.add_accesses(variable);
        }
    }

    /// Adds what the instructions do with an input or output.
    fn add_accesses(&mut self, variable: VariableRef) {
        let (data, stage) = (variable.data, self.stage);
        let (ty, element) = (data.unarrayed(variable.ty, stage), variable.ty.without_arrays());
        let slot_count = data.slots(ty).0;
        let masks = |parts| variable.slot_masks(parts, slot_count);
        let SlotUse { read, written, read_indirectly, written_indirectly } = variable.origin.slots;
        let (slots, patches) = masks(read | written);
        let (indirect, indirect_patches) = match read_indirectly | written_indirectly {
            0 => (0, 0),
            parts => masks(parts),
        };
        let is_accessed = (slots, patches) != (0, 0);
        // Mesa tells an invocation's own index from others only once system values are lowered.
        let crosses_in = |wanted| stage == wanted && data.is_arrayed(variable.ty, stage);

        if data.mode == VariableMode::SHADER_IN {
            self.inputs_read |= slots;
            self.inputs_read_indirectly |= indirect;
            self.patch_inputs_read |= patches;
            self.patch_inputs_read_indirectly |= indirect_patches;
            match stage {
                Stage::Vertex if is_accessed && element.base().is_64bit() && element.rows() > 2 => {
                    self.vs.double_inputs |= variable.declared_slots(stage)
                }
                Stage::TessControl if crosses_in(stage) => {
                    self.tess.tcs_cross_invocation_inputs_read |= slots
                }
                Stage::TessControl => self.tess.tcs_same_invocation_inputs_read |= slots,
                Stage::Fragment => self.fs.uses_sample_qualifier |= data.sample && is_accessed,
                _ => {}
            }
            return;
        }

        let ((read, read_patches), (written, written_patches)) = (masks(read), masks(written));
        let written = only_if(!data.read_only, written);
        self.outputs_read |= if data.fb_fetch_output { slots } else { read };
        self.outputs_written |= written;
        self.patch_outputs_read |= read_patches;
        self.patch_outputs_written |= written_patches;
        if (indirect, indirect_patches) != (0, 0) {
            let (read, written) = (masks(read_indirectly), masks(written_indirectly));
            // Until I/O is lowered, Mesa has indirect reads in the mask of the writes.
            self.outputs_written_indirectly |= read.0 | only_if(!data.read_only, written.0);
            self.patch_outputs_read_indirectly |= read.1;
            self.patch_outputs_written_indirectly |= written.1;
        }
        if crosses_in(Stage::TessControl) {
            self.tess.tcs_cross_invocation_outputs_read |= read;
            self.tess.tcs_cross_invocation_outputs_written |= written;
        }
        self.mesh.ms_cross_invocation_output_access |= only_if(crosses_in(Stage::Mesh), slots);
        if stage == Stage::Fragment && is_accessed {
            self.fs.color_is_dual_source |= data.index == 1 && variable.origin.slots.written != 0;
            if data.fb_fetch_output {
                self.fs.uses_fbfetch_output = true;
                self.fs.fbfetch_coherent = data.access.contains(Access::COHERENT);
            }
        }
    }

    /// Says the subgroup size that a kernel requires in the fields of Mesa 26.1 too.
    pub(crate) fn bound_subgroup_size(&mut self) {
        if self.subgroup_size >= subgroup_size::REQUIRE_4 as u32 {
            let size = self.subgroup_size;
            (self.api_subgroup_size, self.min_subgroup_size, self.max_subgroup_size) =
                (size, size, size);
        }
    }
}

impl Shader<'_> {
    /// Brings `info` up to date after variables were removed, moved or added, as
    /// `nir_shader_gather_info` does. No instruction accesses a variable that the program declared.
    pub fn gather_info(&mut self) {
        self.info.gather(&self.instructions, self.variables.iter().map(|variable| variable.view()));
        for variable in &mut self.variables {
            variable.data.fb_fetch_output |= variable.view().fetches_framebuffer();
        }
    }

    /// Completes a shader that was just read, whose `info` has only its modes and what its
    /// instructions do.
    pub(crate) fn finish_reading(&mut self) {
        self.instructions = InstructionFacts::of(&self.info);
        self.info.bound_subgroup_size();
        self.gather_info();
        self.num_uniforms = self.push_constant_size();
    }

    /// Mesa's reader keeps this in `num_uniforms`. An entry point uses at most one such block.
    pub(crate) fn push_constant_size(&self) -> u32 {
        let blocks = self.variables_with(VariableMode::MEM_PUSH_CONST);
        let blocks = blocks.filter(|block| !block.origin.is_unlisted);
        let used = blocks.max_by_key(|block| !block.usage().is_empty());
        used.map_or(0, |block| block.ty.without_arrays().measure(ExplicitSize).0)
    }
}
