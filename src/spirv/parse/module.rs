//! One pass over a module, keeping what its interface is made from.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::constants::{Constants, literal};
use super::decorations::{Annotations, Decorations};
use super::entry::EntryPoint;
use super::grammar::{
    AddressingModel, BodyOp, BuiltIn, Capability, Decoration, ExecutionMode, OPENCL_MEMORY_MODEL,
    Op, StorageClass,
};
use super::ids::{ById, small_list};
use super::instructions::{Binary, Instruction, Instructions};
use super::shapes::{Shape, Shapes};
use crate::Budget;
use crate::layout::Count;
use crate::nir::{Constant, Stage};
use crate::spirv::{Error, Requirement, SpecConstant, Specialization};
use crate::types::{Type, TypeCache};
use crate::util::Table;
use crate::util::fallible::{TryPush, try_concat, try_copy_name, try_sort_by_key};

/// A global variable that is not private, or a kernel's argument.
#[derive(Clone, Copy)]
pub(crate) struct Global<'m> {
    pub(crate) id: u32,
    /// `None` if the reader does not know `raw_class`.
    pub(crate) class: Option<StorageClass>,
    pub(crate) raw_class: u32,
    /// The id of what it holds. An untyped variable need not say.
    pub(crate) data_type: Option<u32>,
    pub(crate) has_initializer: bool,
    /// The id of the kernel whose argument it is.
    pub(crate) kernel: Option<u32>,
    pub(crate) decorations: Decorations<'m>,
}

impl Global<'_> {
    pub(crate) fn is_io(&self) -> bool {
        matches!(self.class, Some(StorageClass::Input | StorageClass::Output))
    }

    /// Whether it is what the shader passes to a ray or to a callable shader.
    pub(crate) fn is_outgoing_payload(&self) -> bool {
        matches!(self.class, Some(StorageClass::RayPayloadKHR | StorageClass::CallableDataKHR))
    }

    pub(crate) fn builtin(&self) -> Option<BuiltIn> {
        BuiltIn::from_u32(self.decorations.get(Decoration::BuiltIn)?)
    }
}

/// A set of extended instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InstructionSet {
    Glsl,
    OpenCl,
    AmdBallot,
    /// Debug information and the like, which uses nothing that it names.
    NonSemantic,
    Other,
}

impl InstructionSet {
    fn named(name: &[u8]) -> Self {
        match name {
            b"GLSL.std.450" => Self::Glsl,
            b"OpenCL.std" => Self::OpenCl,
            b"SPV_AMD_shader_ballot" => Self::AmdBallot,
            _ if name.starts_with(b"NonSemantic.")
                || name.windows(9).any(|part| part == b"DebugInfo") =>
            {
                Self::NonSemantic
            }
            _ => Self::Other,
        }
    }
}

pub(crate) struct Module<'a, 'm> {
    pub(crate) cache: &'a TypeCache,
    pub(crate) binary: &'m Binary<'m>,
    pub(crate) budget: &'m Budget,
    pub(crate) addressing: Option<AddressingModel>,
    pub(crate) is_opencl: bool,
    has_graph: bool,
    pub(crate) has_cooperative_matrices: bool,
    /// The private variables that hold ray queries, and how many each holds.
    pub(crate) private_ray_queries: Table<u32, Count>,
    /// The ids of the globals whose addresses are in constants, or initialise other variables.
    pub(crate) stored_globals: Vec<u32>,
    /// Both are sorted, with no repeats.
    capabilities: Vec<u32>,
    extensions: Vec<&'m CStr>,
    /// Sorted by id.
    instruction_sets: Vec<(u32, InstructionSet)>,
    pub(crate) entry_points: Vec<EntryPoint<'m>>,
    /// Each with its function, and with its mode still to be read. They are sorted by function.
    execution_modes: Vec<(u32, Instruction<'m>)>,
    pub(crate) has_lower_left_origin: bool,
    pub(crate) annotations: Annotations<'m>,
    pub(crate) constants: Constants<'m>,
    /// The id of the constant with the `WorkgroupSize` built-in.
    pub(crate) workgroup_size: Option<u32>,
    pub(crate) shapes: Shapes<'a, 'm>,
    pub(crate) globals: ById<Global<'m>>,
    /// Each function's parameters, followed by its blocks.
    pub(crate) functions: ById<Instructions<'m>>,
    specializations: Table<u32, Specialization>,
}

impl<'a, 'm> Module<'a, 'm> {
    pub(crate) fn parse(
        cache: &'a TypeCache,
        binary: &'m Binary<'m>,
        budget: &'m Budget,
        specializations: &[Specialization],
    ) -> Result<Self, Error> {
        let ids = binary.dense_ids();
        let mut module = Self {
            cache,
            binary,
            budget,
            addressing: None,
            is_opencl: false,
            has_graph: false,
            has_cooperative_matrices: false,
            private_ray_queries: Table::default(),
            stored_globals: Vec::new(),
            capabilities: Vec::new(),
            extensions: Vec::new(),
            instruction_sets: Vec::new(),
            entry_points: Vec::new(),
            execution_modes: Vec::new(),
            has_lower_left_origin: false,
            annotations: Annotations::new(binary)?,
            constants: Constants::new(ids)?,
            workgroup_size: None,
            shapes: Shapes::new(cache, ids)?,
            globals: ById::new(ids, small_list()?)?,
            functions: ById::new(ids, Vec::new())?,
            // As in Mesa, the first value for an id wins.
            specializations: Table::try_from_iter(
                specializations.iter().rev().map(|given| (given.id, *given)),
            )?,
        };
        let mut instructions = binary.instructions();
        while let Some(mut instruction) = instructions.next() {
            match Op::from_u32(instruction.opcode.into()) {
                Some(Op::Function) => {
                    let [_, id] = instruction.words_exactly()?;
                    module.functions.define(id, instructions.take_function()?)?;
                }
                Some(op @ (Op::Name | Op::MemberName | Op::Decorate | Op::MemberDecorate)) => {
                    module.annotations.add(op, instruction)?
                }
                Some(Op::Ignored) => {}
                Some(op) => module.declaration(op, instruction)?,
                None => module.unknown(instruction)?,
            }
        }
        instructions.check_end()?;
        module.shapes.finish();
        try_sort_by_key(&mut module.execution_modes, |mode| mode.0)?;
        module.instruction_sets.sort_unstable_by_key(|set| set.0);
        module.capabilities.sort_unstable();
        module.capabilities.dedup();
        module.extensions.sort_unstable();
        module.extensions.dedup();
        for index in 0..module.entry_points.len() {
            let EntryPoint { stage, function, .. } = module.entry_points[index];
            // A module that is cut between two instructions shows it only in this way.
            let body = *module.functions.get(function).ok_or_else(|| instructions.cut_short())?;
            if stage == Stage::Kernel {
                module.kernel_arguments(function, body)?;
            }
        }
        Ok(module)
    }

    /// As in Mesa, each argument becomes a uniform whose location is its position.
    fn kernel_arguments(&mut self, kernel: u32, body: Instructions) -> Result<(), Error> {
        let op = |instruction: &Instruction| BodyOp::from_u32(instruction.opcode.into());
        self.budget.charge(body.remaining_words())?;
        for (mut parameter, position) in
            body.filter(|one| op(one) == Some(BodyOp::FunctionParameter)).zip(0..)
        {
            let [ty, id] = parameter.words_exactly()?;
            // Several entry points can share a function.
            if self.globals.index(id).is_some() {
                break;
            }
            let data_type = match self.shapes.shape_of(ty) {
                // A struct is passed by value in this way.
                Some(&Shape::Pointer { class: Some(StorageClass::Function), pointee, .. }) => {
                    pointee
                }
                _ => Some(ty),
            };
            let (class, mut decorations) = (Some(StorageClass::Function), self.annotations.of(id)?);
            decorations.set(Decoration::Location, position);
            let (raw_class, has_initializer, kernel) = (0, false, Some(kernel));
            self.globals.define(
                id,
                Global { id, class, raw_class, data_type, has_initializer, kernel, decorations },
            )?;
        }
        Ok(())
    }

    pub(crate) fn instruction_set(&self, id: u32) -> Option<InstructionSet> {
        let found = self.instruction_sets.binary_search_by_key(&id, |set| set.0).ok()?;
        Some(self.instruction_sets[found].1)
    }

    pub(crate) fn has_capability(&self, capability: Capability) -> bool {
        self.capabilities.binary_search(&(capability as u32)).is_ok()
    }

    /// Whether the module is valid without an entry point.
    pub(crate) fn is_library(&self) -> bool {
        self.has_graph || self.has_capability(Capability::Linkage)
    }

    /// The capabilities and the extensions, for one reading to keep.
    pub(crate) fn requirements(&self) -> Result<Vec<Requirement>, Error> {
        self.budget
            .charge((self.capabilities.len() + self.extensions.len()) * size_of::<Requirement>())?;
        let mut all =
            Vec::try_from_iter(self.capabilities.iter().copied().map(Requirement::Capability))?;
        for name in &self.extensions {
            self.budget.charge(name.count_bytes())?;
            all.try_push(Requirement::Extension(try_concat([name.to_bytes()])?))?;
        }
        Ok(all)
    }

    /// Charges for the lists that each reading goes through, whatever its entry point uses.
    pub(crate) fn charge_reading(&self) -> Result<(), Error> {
        let items = 4 * self.globals.all.len()
            + self.private_ray_queries.keys().len()
            + self.stored_globals.len();
        let functions = if self.shapes.has_ray_queries { self.functions.all.len() } else { 0 };
        Ok(self.budget.charge(items + functions + self.shapes.len() / 4)?)
    }

    /// How many of `count` ids a reading should keep in an array. With many entry points it hashes
    /// them all, so that its time follows what it reaches and not the module's size.
    pub(crate) fn dense_in_reading(&self, count: usize) -> usize {
        if self.entry_points.len() <= 16 { count } else { 0 }
    }

    /// A function's execution modes, in the module's order.
    pub(crate) fn execution_modes(
        &self,
        function: u32,
    ) -> impl Iterator<Item = Instruction<'m>> + '_ {
        let first = self.execution_modes.partition_point(|mode| mode.0 < function);
        self.execution_modes[first..]
            .iter()
            .map_while(move |mode| (mode.0 == function).then_some(mode.1))
    }

    #[inline]
    fn declaration(&mut self, op: Op, mut instruction: Instruction<'m>) -> Result<(), Error> {
        use Op::*;
        match op {
            GroupDecorate | GroupMemberDecorate => self.annotations.add_group(op, instruction)?,

            Variable | UntypedVariableKHR => self.variable(op, instruction)?,
            EntryPoint => self.entry_points.try_push(self::EntryPoint::parse(instruction)?)?,
            ExecutionMode => {
                let function = instruction.word()?;
                let mode = instruction.word_at(0).and_then(self::ExecutionMode::from_u32);
                self.has_lower_left_origin |= mode == Some(self::ExecutionMode::OriginLowerLeft);
                self.execution_modes.try_push((function, instruction))?;
            }
            TypeCooperativeMatrixKHR => {
                self.has_cooperative_matrices = true;
                self.unknown(instruction)?;
            }
            GraphEntryPointARM => self.has_graph = true,
            Capability => self.capabilities.try_push(instruction.word()?)?,
            Extension => self.extensions.try_push(instruction.string()?)?,
            MemoryModel => {
                let [addressing, memory] = instruction.words_exactly()?;
                self.addressing = AddressingModel::from_u32(addressing);
                self.is_opencl = memory == OPENCL_MEMORY_MODEL;
            }
            ExtInstImport => {
                let (id, name) = (instruction.word()?, instruction.string()?);
                self.instruction_sets.try_push((id, InstructionSet::named(name.to_bytes())))?;
            }
            // `parse` takes these itself, since they are most of a module.
            Ignored | Function | Name | MemberName | Decorate | MemberDecorate => {}
            _ if op.is_type() => {
                self.shapes.add(op, instruction, &self.annotations, &self.constants)?
            }
            _ => self.constant(op, instruction)?,
        }
        Ok(())
    }

    /// An extension's instruction starts with a type if it defines a value, and else may define a
    /// type. A wrong guess does no harm, since the true definition replaces it.
    fn unknown(&mut self, instruction: Instruction) -> Result<(), Error> {
        match (instruction.word_at(0), instruction.word_at(1)) {
            (Some(id), _) if self.shapes.find(id).is_none() => {
                self.shapes.add_unknown(id, instruction.opcode)
            }
            (_, Some(id)) => self.constants.add_guess(id),
            _ => Ok(()),
        }
    }

    fn constant(&mut self, op: Op, mut instruction: Instruction<'m>) -> Result<(), Error> {
        use Op::{SpecConstant, SpecConstantFalse, SpecConstantTrue};
        let [ty, id] = instruction.words_exactly()?;
        if self.constants.is_defined(id) {
            return Err(instruction.malformed());
        }
        let ty = match self.shapes.shape_of(ty) {
            Some(&Shape::Builtin(ty)) => Some(ty),
            _ => None,
        };
        if let (Op::Constant, Some(ty)) = (op, ty) {
            return self.constants.add_literal(ty, id, instruction);
        }
        let is_scalar = matches!(op, SpecConstant | SpecConstantTrue | SpecConstantFalse);
        let may_be_size = ty.is_some_and(|ty| ty.rows() == 3 && !ty.base().is_float());
        if is_scalar || may_be_size {
            let decorations = self.annotations.of(id)?;
            let builtin = decorations.get(Decoration::BuiltIn).and_then(BuiltIn::from_u32);
            if builtin == Some(BuiltIn::WorkgroupSize) {
                self.workgroup_size = Some(id);
            }
            if let Some(ty) = ty.filter(|_| is_scalar && decorations.has(Decoration::SpecId)) {
                return self.spec_constant(op, ty, id, &decorations, instruction);
            }
        }
        // With physical addresses, a constant can point into a global.
        if matches!(
            self.addressing,
            Some(AddressingModel::Physical32 | AddressingModel::Physical64)
        ) {
            self.note_stored_globals(
                instruction.words().skip(usize::from(op == Op::SpecConstantOp)),
            )?;
        }
        self.constants.add(op, ty, id, instruction)
    }

    fn spec_constant(
        &mut self,
        op: Op,
        ty: Type,
        id: u32,
        decorations: &Decorations,
        operands: Instruction,
    ) -> Result<(), Error> {
        let (base, width) = (ty.base(), ty.base().bit_size());
        let default_bits = literal(op, width, operands)
            .and_then(|bits| Constant::from_bits(bits, width))
            .ok_or_else(|| operands.malformed())?;
        let spec_id = decorations.get(Decoration::SpecId).unwrap_or_default();
        let given = self.specializations.get(&spec_id);
        let bits = given.map_or(Ok(default_bits), |given| given.bits(base))?;
        let name = try_copy_name(decorations.name)?;
        self.constants
            .add_specialized(id, SpecConstant { id: spec_id, name, base, default_bits, bits })
    }

    fn note_stored_globals(&mut self, ids: impl Iterator<Item = u32>) -> Result<(), Error> {
        let mut globals = ids.filter(|&id| self.globals.index(id).is_some());
        Ok(globals.try_for_each(|id| self.stored_globals.try_push(id))?)
    }

    fn variable(&mut self, op: Op, mut instruction: Instruction<'m>) -> Result<(), Error> {
        let [pointer, id, raw_class] = instruction.words_exactly()?;
        let class = StorageClass::from_u32(raw_class);
        self.note_stored_globals(instruction.words())?;
        if matches!(class, Some(StorageClass::Private | StorageClass::Function)) {
            if let Some(count) = self.shapes.ray_queries(pointer) {
                self.private_ray_queries.try_push((id, count))?;
            }
            return Ok(());
        }
        if self.globals.index(id).is_some() {
            return Err(instruction.malformed());
        }
        let data_type = match self.shapes.shape_of(pointer) {
            _ if op == Op::UntypedVariableKHR => instruction.word().ok(),
            Some(&Shape::Pointer { pointee: Some(pointee), .. }) => Some(pointee),
            _ => return Err(Error::Undefined { id: pointer, wanted: "a pointer" }),
        };
        let has_initializer = instruction.words().len() != 0;
        let decorations = self.annotations.of(id)?;
        let global =
            Global { id, class, raw_class, data_type, has_initializer, kernel: None, decorations };
        Ok(self.globals.define(id, global)?)
    }
}
