//! One pass over a module, keeping what its interface is made from.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::constants::Constants;
use super::decorations::{Annotation, Decorations};
use super::entry::EntryPoint;
use super::globals::Global;
use super::grammar::{
    AddressingModel, Capability, Class, ExecutionMode, MemoryModel, Op, SourceLanguage,
};
use super::ids::{Definition, IdMap, Slot};
use super::instructions::{Binary, Instruction, Instructions};
use super::shapes::Shapes;
use crate::Budget;
use crate::layout::Count;
use crate::nir::Stage;
use crate::spirv::{Error, Requirement, Specialization};
use crate::types::TypeCache;
use crate::util::Table;
use crate::util::arena::{Arena, List};
use crate::util::fallible::{TryPush, try_concat, try_sort_by_key, try_with_capacity};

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

/// A parsed module. The other files of this folder add the methods for their own parts of it.
pub(crate) struct Module<'a, 'm> {
    pub(crate) cache: &'a TypeCache,
    pub(crate) binary: &'m Binary<'m>,
    pub(crate) budget: &'m Budget,
    pub(crate) arena: Arena,
    pub(super) ids: IdMap<Slot>,

    pub(crate) language: Option<SourceLanguage>,
    pub(crate) addressing: Option<AddressingModel>,
    pub(crate) is_opencl: bool,
    pub(crate) has_cooperative_matrices: bool,
    pub(crate) has_lower_left_origin: bool,
    /// A global is a descriptor heap, or has an initial value. Few are, so readings look only then.
    pub(crate) has_heaps: bool,
    pub(crate) has_initializers: bool,
    /// Both are sorted.
    capabilities: List<u32>,
    extensions: List<&'m CStr>,
    /// Sorted by id.
    instruction_sets: List<(u32, InstructionSet)>,
    pub(crate) entry_points: List<EntryPoint<'m>>,
    /// Each with its function, and with its mode still to be read. They are sorted by function.
    execution_modes: List<(u32, Instruction<'m>)>,

    pub(super) annotations: List<Annotation>,
    pub(super) groups: Vec<Decorations<'m>>,
    pub(super) group_indices: Table<u32, usize>,

    pub(crate) shapes: Shapes<'a, 'm>,
    pub(super) constants: Constants<'m>,
    pub(super) specializations: Table<u32, Specialization>,
    /// The id of the constant with the `WorkgroupSize` built-in.
    pub(crate) workgroup_size: Option<u32>,

    /// Those that the current reading can reach, in order of declaration. See `narrow`.
    pub(crate) globals: List<Global<'m>>,
    /// All of them, and the indices of those that every reading has, once `globals` has been narrowed.
    pub(super) unnarrowed: Option<(List<Global<'m>>, Vec<u32>)>,
    /// The private variables that hold ray queries, and how many each holds.
    pub(crate) private_ray_queries: Table<u32, Count>,
    /// The ids of the globals and functions whose addresses are in constants, or initialise variables.
    pub(crate) stored: Vec<u32>,
    /// Each function's parameters, followed by its blocks.
    pub(crate) functions: List<Instructions<'m>>,
}

impl<'a, 'm> Module<'a, 'm> {
    /// A module with nothing in it yet, for `parse` to fill in where it lies.
    #[inline]
    pub(crate) fn new(
        cache: &'a TypeCache,
        binary: &'m Binary<'m>,
        budget: &'m Budget,
    ) -> Result<Self, Error> {
        let arena = Arena::new()?;
        Ok(Self {
            cache,
            binary,
            budget,
            language: None,
            addressing: None,
            is_opencl: false,
            has_cooperative_matrices: false,
            has_lower_left_origin: false,
            has_heaps: false,
            has_initializers: false,
            capabilities: arena.list(16)?,
            extensions: arena.list(8)?,
            instruction_sets: arena.list(4)?,
            entry_points: arena.list(2)?,
            execution_modes: arena.list(8)?,
            annotations: arena.list(192)?,
            groups: Vec::new(),
            group_indices: Table::default(),
            shapes: Shapes::new(&arena)?,
            constants: Constants::default(),
            specializations: Table::default(),
            workgroup_size: None,
            globals: arena.list(24)?,
            unnarrowed: None,
            private_ray_queries: Table::default(),
            stored: Vec::new(),
            functions: arena.list(8)?,
            ids: IdMap::new(&arena, binary.dense_ids())?,
            arena,
        })
    }

    pub(crate) fn parse(&mut self, specializations: &[Specialization]) -> Result<(), Error> {
        if !specializations.is_empty() {
            self.specializations = by_id(specializations)?;
        }
        let mut instructions = self.binary.instructions();
        while let Some(instruction) = self.binary.next_instruction(&mut instructions)? {
            // These are most of a module.
            match instruction.op() {
                Some(Op::Name) => self.add_name(false, instruction)?,
                Some(Op::MemberName) => self.add_name(true, instruction)?,
                Some(Op::Decorate) => self.add_decoration(false, instruction)?,
                Some(Op::MemberDecorate) => self.add_decoration(true, instruction)?,
                Some(Op::Constant) => self.add_literal(instruction)?,
                Some(Op::TypePointer) => self.add_pointer(Op::TypePointer, instruction)?,
                Some(Op::TypeVoid) => self.add_leaf(Op::TypeVoid, instruction)?,
                Some(Op::TypeInt) => self.add_leaf(Op::TypeInt, instruction)?,
                Some(Op::TypeFloat) => self.add_leaf(Op::TypeFloat, instruction)?,
                Some(Op::TypeVector) => self.add_leaf(Op::TypeVector, instruction)?,
                Some(op @ (Op::TypeStruct | Op::TypeArray | Op::TypeMatrix | Op::TypeImage)) => {
                    self.add_type(op, instruction)?
                }
                Some(Op::TypeFunction) => {}
                Some(op @ Op::ConstantComposite) => self.add_constant(op, instruction)?,
                Some(Op::Variable) => self.add_variable(false, instruction)?,
                Some(Op::Function) => {
                    instructions = self.add_function(instruction, instructions)?
                }
                Some(op) => self.declaration(op, instruction)?,
                None => self.unknown(instruction)?,
            }
        }
        if self.shapes.has_references {
            self.find_pointer_steps()?;
        }
        sort(&mut self.execution_modes, |mode| mode.0)?;
        sort(&mut self.instruction_sets, |set| set.0)?;
        sort(&mut self.capabilities, |&number| number)?;
        sort(&mut self.extensions, |&name| name)?;
        for index in 0..self.entry_points.len() {
            let EntryPoint { stage, function, is_graph, .. } = self.entry_points[index];
            match self.definition(function) {
                Definition::Graph(_) if is_graph => {}
                Definition::Function(body) if stage == Stage::Kernel => {
                    self.add_kernel_arguments(function, self.functions[body as usize])?
                }
                Definition::Function(_) => {}
                // A module that is cut between two instructions shows it only in this way.
                _ => return Err(instructions.cut_short()),
            }
        }
        Ok(())
    }

    /// Gives the instructions that follow the function.
    #[inline(never)]
    fn add_function(
        &mut self,
        mut head: Instruction,
        mut rest: Instructions<'m>,
    ) -> Result<Instructions<'m>, Error> {
        let ([_, id], index) = (head.words_exactly()?, self.functions.len() as u32);
        self.functions.try_push(self.binary.take_function(&mut rest)?)?;
        self.define(id, Definition::Function(index), head).map(|()| rest)
    }

    #[inline]
    pub(crate) fn definition(&self, id: u32) -> Definition {
        self.ids.get(id).definition
    }

    /// An id is defined once, which also means that its annotations are decoded once.
    #[inline]
    pub(super) fn define(
        &mut self,
        id: u32,
        new: Definition,
        at: Instruction,
    ) -> Result<(), Error> {
        let place = &mut self.ids.entry(id)?.definition;
        match core::mem::replace(place, new) {
            Definition::Nothing | Definition::UnknownValue => Ok(()),
            Definition::Type(index) if self.shapes[index as usize].is_guess => Ok(()),
            _ => Err(at.malformed()),
        }
    }

    #[inline]
    pub(crate) fn function_index(&self, id: u32) -> Option<usize> {
        let Definition::Function(index) = self.definition(id) else { return None };
        Some(index as usize)
    }

    pub(crate) fn instruction_set(&self, id: u32) -> Option<InstructionSet> {
        let found = self.instruction_sets.binary_search_by_key(&id, |set| set.0).ok()?;
        Some(self.instruction_sets[found].1)
    }

    #[inline]
    pub(crate) fn has_capability(&self, capability: Capability) -> bool {
        self.capabilities.binary_search(&capability.number()).is_ok()
    }

    pub(crate) fn has_physical_addresses(&self) -> bool {
        matches!(self.addressing, Some(AddressingModel::Physical32 | AddressingModel::Physical64))
    }

    /// The capabilities and the extensions, without repeats, for one reading to keep.
    pub(crate) fn requirements(&self) -> Result<Vec<Requirement>, Error> {
        let count = self.capabilities.len() + self.extensions.len();
        self.budget.charge(count * size_of::<Requirement>())?;
        let mut all = try_with_capacity(count)?;
        for same in self.capabilities.chunk_by(PartialEq::eq) {
            all.try_push(Requirement::Capability(same[0]))?;
        }
        self.budget.charge(self.extensions.iter().map(|name| name.count_bytes()).sum())?;
        for same in self.extensions.chunk_by(PartialEq::eq) {
            all.try_push(Requirement::Extension(try_concat([same[0].to_bytes()])?))?;
        }
        Ok(all)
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

    #[inline(never)]
    fn declaration(&mut self, op: Op, mut instruction: Instruction<'m>) -> Result<(), Error> {
        use Op::*;
        match op {
            DecorateId | DecorateString => self.add_decoration(false, instruction)?,
            MemberDecorateIdEXT | MemberDecorateString => self.add_decoration(true, instruction)?,
            GroupDecorate | GroupMemberDecorate => self.add_group(op, instruction)?,
            UntypedVariableKHR => self.add_variable(true, instruction)?,
            EntryPoint | GraphEntryPointARM => {
                self.entry_points.try_push(self::EntryPoint::parse(instruction)?)?
            }
            ExecutionMode | ExecutionModeId => {
                let function = instruction.word()?;
                self.has_lower_left_origin |=
                    instruction.word_at(0) == Some(self::ExecutionMode::OriginLowerLeft.number());
                self.execution_modes.try_push((function, instruction))?;
            }
            Capability => self.capabilities.try_push(instruction.word()?)?,
            Extension => self.extensions.try_push(instruction.string()?)?,
            MemoryModel => {
                let [addressing, memory] = instruction.words_exactly()?;
                self.addressing = AddressingModel::from_u32(addressing);
                self.is_opencl = memory == self::MemoryModel::OpenCL.number();
            }
            ExtInstImport => {
                let (id, name) = (instruction.word()?, instruction.string()?);
                self.instruction_sets.try_push((id, InstructionSet::named(name.to_bytes())))?;
            }
            Source => self.language = instruction.word_at(0).and_then(SourceLanguage::from_u32),

            TypeGraphARM => {
                let [id, inputs] = instruction.words_exactly()?;
                self.define(id, Definition::Graph(inputs), instruction)?;
            }
            GraphARM => {
                let [ty, id] = instruction.words_exactly()?;
                let graph @ Definition::Graph(_) = self.definition(ty) else {
                    return Err(Error::Undefined { id: ty, wanted: "a graph's type" });
                };
                self.define(id, graph, instruction)?;
            }
            TypeFunction | ExtInst | ExtInstWithForwardRefsKHR => {}
            TypeForwardPointer | TypeUntypedPointerKHR => self.add_pointer(op, instruction)?,
            TypeStructContinuedINTEL => self.shapes.refuse_last(instruction.opcode)?,

            Undef
            | ConstantNull
            | ConstantTrue
            | ConstantFalse
            | ConstantComposite
            | ConstantCompositeReplicateEXT
            | SpecConstant
            | SpecConstantTrue
            | SpecConstantFalse
            | SpecConstantComposite
            | SpecConstantCompositeReplicateEXT
            | SpecConstantOp => self.add_constant(op, instruction)?,
            ConstantSampler => self.add_constant_sampler(instruction)?,
            ConstantFunctionPointerINTEL => {
                let [_, id, function] = instruction.words_exactly()?;
                self.stored.try_push(function)?;
                self.define(id, Definition::UnknownValue, instruction)?;
            }
            _ if op.class() == Class::Type => {
                self.has_cooperative_matrices |= op == TypeCooperativeMatrixKHR;
                self.add_type(op, instruction)?
            }
            _ if op.signature().after_result().is_some() => {
                let [_, id] = instruction.words_exactly()?;
                self.define(id, Definition::UnknownValue, instruction)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// An instruction that the grammar lacks starts with a type if it defines a value, and else may
    /// define a type. A wrong guess does no harm, since the true definition replaces it.
    #[cold]
    fn unknown(&mut self, instruction: Instruction) -> Result<(), Error> {
        let is_free = |&id: &u32| matches!(self.definition(id), Definition::Nothing);
        match (instruction.word_at(0), instruction.word_at(1).filter(is_free)) {
            (Some(id), _) if is_free(&id) => self.add_guessed_type(id, instruction),
            (Some(ty), Some(id)) if self.type_index(ty).is_some() => {
                self.define(id, Definition::UnknownValue, instruction)
            }
            _ => Ok(()),
        }
    }
}

/// As in Mesa, the first value for an id wins.
#[cold]
fn by_id(values: &[Specialization]) -> Result<Table<u32, Specialization>, Error> {
    Ok(Table::try_from_iter(values.iter().rev().map(|given| (given.id, *given)))?)
}

/// Most lists have one item or none, and those need no call.
#[inline]
fn sort<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) -> Result<(), Error> {
    #[inline(never)]
    fn sort_several<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) -> Result<(), Error> {
        Ok(try_sort_by_key(items, key)?)
    }
    if items.len() > 1 { sort_several(items, key) } else { Ok(()) }
}
