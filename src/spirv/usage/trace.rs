//! Follows entry points' calls and access chains, to find what they read and write.
//!
//! Where a pointer cannot be followed, all that it could reach counts as used: the answer may be
//! too large, and is never too small.

use alloc::vec::Vec;

use super::effects::{self, has_pointer_barrier};
use super::parts::{COMPARED, Parts};
use super::pointers::{MergeIndex, Path, Pointer, Pointers};
use super::ray_queries::RayQueries;
use crate::nir::{ShaderInfo, Usage};
use crate::spirv::Error;
use crate::spirv::parse::grammar::{BodyOp, BuiltIn, DEPTH_COMPARISONS, StorageClass, is_external};
use crate::spirv::parse::ids::IdMap;
use crate::spirv::parse::instructions::Instruction;
use crate::spirv::parse::module::{Global, InstructionSet, Module};
use crate::spirv::parse::shapes::{Record, Shape};
use crate::util::fallible::TryPush;

/// `Modf` and `Frexp` of GLSL.std.450, which store through their last operand.
const GLSL_STORES: [u32; 2] = [35, 51];
/// The loads and `prefetch` of OpenCL.std, which only read through their pointers.
const OPENCL_LOADS: [u32; 5] = [171, 173, 174, 179, 185];
const OPENCL_PRINTF: u32 = 184;
/// The swizzles of SPV_AMD_shader_ballot: within a quad, and across a subgroup.
const AMD_SWIZZLES: [(u32, BodyOp); 2] = [(1, BodyOp::QuadVote), (2, BodyOp::Subgroup)];

/// A function that is called. Its parameters' merges follow one another.
#[derive(Clone, Copy)]
struct Callee {
    result: MergeIndex,
    parameters: u32,
}

pub(super) struct Tracer<'t, 'a, 'm> {
    pub(super) module: &'t Module<'a, 'm>,
    pub(super) pointers: Pointers,
    /// By the function's index in the module.
    callees: IdMap<Callee>,
    pending: Vec<(usize, Callee)>,
    /// The id of a mesh shader's `PrimitiveIndicesNV`, which one instruction writes without naming it.
    primitive_indices: Option<u32>,
    sends_payload: bool,
    calls_by_location: bool,
    is_vulkan: bool,
    info: &'t mut ShaderInfo,
    /// The ids of the pointers through which a store can be seen outside the shader.
    external_pointers: IdMap<()>,
    ray_queries: RayQueries,
}

/// `functions` are indices among the module's. What their instructions do is added to `info`.
///
/// Gives the parts that they use, and whether they pass a task's payload to its mesh shaders.
pub(crate) fn trace(
    module: &Module,
    functions: impl Iterator<Item = usize>,
    is_vulkan: bool,
    info: &mut ShaderInfo,
) -> Result<(Parts, bool), Error> {
    let ids = module.dense_in_reading(module.binary.dense_ids());
    let mut tracer = Tracer {
        module,
        pointers: Pointers::new(ids)?,
        callees: IdMap::new(module.dense_in_reading(module.functions.all.len()))?,
        pending: Vec::new(),
        primitive_indices: None,
        is_vulkan,
        info,
        external_pointers: IdMap::new(if module.shapes.has_external_memory { ids } else { 0 })?,
        ray_queries: RayQueries::default(),
        sends_payload: false,
        calls_by_location: false,
    };
    module.globals.all.iter().try_for_each(|global| tracer.add_global(global))?;
    module.stored_globals.iter().for_each(|&id| tracer.access(id, Usage::all()));
    for function in functions {
        tracer.callee(function)?;
    }
    while let Some((function, callee)) = tracer.pending.pop() {
        tracer.function(function, callee)?;
    }
    if tracer.calls_by_location {
        let outgoing = module.globals.all.iter().filter(|global| global.is_outgoing_payload());
        outgoing.for_each(|payload| tracer.escape(payload.id));
    }
    tracer.info.ray_queries = tracer.ray_queries.total(module.functions.all.len())?.0;
    Ok((tracer.pointers.finish()?, tracer.sends_payload))
}

impl Tracer<'_, '_, '_> {
    fn add_global(&mut self, global: &Global) -> Result<(), Error> {
        use StorageClass::*;
        let shapes = &self.module.shapes;
        let ty = global.data_type.and_then(|id| shapes.find(id));
        let is_writable = match global.class {
            Some(Input | PushConstant | ShaderRecordBufferKHR) => false,
            Some(Uniform) => ty.and_then(|ty| shapes.record(ty)) == Some(Record::BufferBlock),
            Some(UniformConstant | Function) => {
                global.data_type.is_none()
                    || ty.is_some_and(|ty| shapes.innermost(ty).is_storage_handle())
            }
            _ => true,
        };
        if is_writable && is_external(global.raw_class) {
            self.external_pointers.set(global.id, ())?;
        }
        let root = self.pointers.parts.add_root(is_writable)?;
        if global.class == Some(Output) && global.has_initializer {
            self.pointers.parts.mark(root, Usage::WRITTEN);
        }
        // A kernel's argument is a value, and values are not followed.
        if global.kernel.is_some() {
            self.pointers.parts.mark(root, Usage::all());
        }
        if global.builtin() == Some(BuiltIn::PrimitiveIndicesNV) {
            self.primitive_indices = Some(global.id);
        }
        let path = match ty {
            _ if global.is_io() => Path::Elements,
            _ if global.builtin() == Some(BuiltIn::ResourceHeapEXT) => {
                Path::Untyped { is_storage: false }
            }
            Some(ty) => Path::members(ty),
            None => Path::Lost,
        };
        Ok(self.pointers.define(global.id, Pointer::Part(root, path))?)
    }

    /// A handle is followed as a pointer is, since only what is done with it reads or writes.
    #[inline]
    fn is_handle(&self, type_id: u32) -> bool {
        self.module.shapes.find(type_id).is_some_and(|ty| self.module.shapes[ty].is_handle)
    }

    /// Whether a value of this type can lead to the interface.
    fn is_followed(&self, type_id: u32) -> bool {
        match self.module.shapes.shape_of(type_id) {
            Some(&Shape::Pointer { class, .. }) => {
                !matches!(class, Some(StorageClass::Function | StorageClass::Private))
            }
            _ => self.is_handle(type_id),
        }
    }

    /// Queues a function when it is first called.
    fn callee(&mut self, function: usize) -> Result<Callee, Error> {
        if let Some(callee) = self.callees.get(function as u32) {
            return Ok(callee);
        }
        let mut callee = Callee { result: self.pointers.add_merge()?, parameters: 0 };

        for mut instruction in self.module.functions.all[function] {
            match BodyOp::from_u32(instruction.opcode.into()) {
                Some(BodyOp::FunctionParameter) => {
                    let [_, id] = instruction.words_exactly()?;
                    let merge = self.pointers.add_merge()?;
                    self.pointers.define(id, Pointer::Merge(merge))?;
                    callee.parameters += 1;
                }
                Some(BodyOp::Label) => break,
                // An imported function may do anything with its arguments.
                Some(BodyOp::FunctionEnd) => {
                    (1..=callee.parameters)
                        .for_each(|at| self.pointers.mark_merge(callee.result + at, Usage::all()));
                    break;
                }
                _ => {}
            }
        }
        self.callees.set(function as u32, callee)?;
        self.pending.try_push((function, callee))?;
        Ok(callee)
    }

    fn function(&mut self, function: usize, callee: Callee) -> Result<(), Error> {
        let body = self.module.functions.all[function];
        self.module.budget.charge(body.remaining_words() / 2)?;
        for mut instruction in body {
            let op = BodyOp::from_u32(instruction.opcode.into());
            if matches!(op, Some(BodyOp::Arithmetic | BodyOp::Label)) {
                continue;
            }
            if self.module.shapes.has_external_memory {
                self.note_external_pointer(instruction)?;
            }
            match op {
                Some(BodyOp::Load) => self.load(instruction)?,
                Some(BodyOp::Store) => self.store(instruction)?,
                Some(BodyOp::ReturnValue) => {
                    self.pointers.add_source(callee.result, instruction.word()?)?
                }
                Some(BodyOp::FunctionCall) => self.call(function, instruction)?,
                Some(BodyOp::Variable) => self.variable(function, instruction)?,
                Some(op) => self.instruction(op, instruction)?,
                None => instruction.words().for_each(|id| self.access(id, Usage::all())),
            }
        }
        Ok(())
    }

    /// Any instruction that starts with such a pointer's type defines one.
    fn note_external_pointer(&mut self, instruction: Instruction) -> Result<(), Error> {
        let ty = instruction.word_at(0).and_then(|ty| self.module.shapes.shape_of(ty));
        if let (Some(Shape::Pointer { is_external: true, .. }), Some(id)) =
            (ty, instruction.word_at(1))
        {
            self.external_pointers.set(id, ())?;
        }
        Ok(())
    }

    /// An instruction uses what the pointer or handle with `id` leads to.
    #[inline(always)]
    fn access(&mut self, id: u32, usage: Usage) {
        self.pointers.mark(id, usage);
        if usage.contains(Usage::WRITTEN) && self.module.shapes.has_external_memory {
            self.info.writes_memory |= self.external_pointers.get(id).is_some();
        }
    }

    fn access_operand(&mut self, instruction: Instruction, operand: u32, usage: Usage) {
        if let Some(id) = instruction.word_at(operand) {
            self.access(id, usage);
        }
    }

    /// A pointer has gone where it cannot be followed. A whole reference comes back by its type.
    #[inline(always)]
    fn escape(&mut self, id: u32) {
        if self.pointers.get(id).is_some_and(|pointer| !self.is_whole_reference(pointer)) {
            self.pointers.mark(id, Usage::all());
        }
    }

    fn is_whole_reference(&self, pointer: Pointer) -> bool {
        let Pointer::Part(part, _) = pointer else { return false };
        part as usize >= self.module.globals.all.len()
            && self.pointers.parts.all[part as usize].place.is_none()
    }

    #[inline]
    fn load(&mut self, mut instruction: Instruction) -> Result<(), Error> {
        let [ty, id, pointer] = instruction.words_exactly()?;
        self.info.uses_memory_barrier |= has_pointer_barrier(instruction, 0);
        if self.is_handle(ty) {
            return self.copy(id, pointer, false);
        }
        self.pointers.mark(pointer, Usage::READ);
        if self.module.shapes.has_references {
            self.reference(ty, id)?;
        }
        Ok(())
    }

    #[inline]
    fn store(&mut self, mut instruction: Instruction) -> Result<(), Error> {
        let [pointer, object] = instruction.words_exactly()?;
        self.info.uses_memory_barrier |= has_pointer_barrier(instruction, 0);
        self.access(pointer, Usage::WRITTEN);
        self.escape(object);
        Ok(())
    }

    fn variable(&mut self, function: usize, mut instruction: Instruction) -> Result<(), Error> {
        let [ty, _, _] = instruction.words_exactly()?;
        instruction.words().for_each(|initializer| self.escape(initializer));
        if let Some(queries) = self.module.shapes.ray_queries(ty) {
            self.ray_queries.variables.try_push((function, queries))?;
        }
        Ok(())
    }

    fn instruction(&mut self, op: BodyOp, mut instruction: Instruction) -> Result<(), Error> {
        use BodyOp::*;
        match op {
            CopyMemory | CopyMemorySized => {
                self.access_operand(instruction, 0, Usage::WRITTEN);
                self.access_operand(instruction, 1, Usage::READ);
                self.record(op, instruction);
            }
            AccessChain | PtrAccessChain => {
                let [_, id, base] = instruction.words_exactly()?;
                let elements = usize::from(op == PtrAccessChain);
                if let Some(base) = self.pointers.get(base) {
                    self.chain(id, base, instruction.words().skip(elements))?;
                }
            }
            UntypedAccessChain | UntypedPtrAccessChain => {
                let [_, id, ty, base] = instruction.words_exactly()?;
                let elements = usize::from(op == UntypedPtrAccessChain);
                if let Some(base) = self.viewed_as(base, ty)? {
                    self.chain(id, base, instruction.words().skip(elements))?;
                }
            }
            ArrayLength => {
                let [_, _, pointer, member] = instruction.words_exactly()?;
                self.length(self.pointers.get(pointer), member)?;
            }
            UntypedArrayLength => {
                let [_, _, ty, pointer, member] = instruction.words_exactly()?;
                let pointer = self.viewed_as(pointer, ty)?;
                self.length(pointer, member)?;
            }
            BufferPointer => self.heap_buffer(instruction)?,
            CopyObject | CompositeExtract | Cast => {
                let [ty, id, source] = instruction.words_exactly()?;
                if !self.module.shapes.has_references && self.pointers.get(source).is_none() {
                    return Ok(());
                }
                if op == CopyObject || !self.reference(ty, id)? && self.is_followed(ty) {
                    self.copy(id, source, op == CopyObject)?;
                } else {
                    self.escape(source);
                }
            }
            UntypedImageTexelPointer => {
                let [_, id, _, image] = instruction.words_exactly()?;
                self.copy(id, image, false)?;
            }
            Choice | SampledImage => {
                let [ty, id] = instruction.words_exactly()?;
                if self.is_followed(ty) {
                    // A condition or a label is no pointer, so it does no harm as a source.
                    let merge = self.pointers.add_merge()?;
                    instruction.words().try_for_each(|id| self.pointers.add_source(merge, id))?;
                    self.pointers.define(id, Pointer::Merge(merge))?;
                } else if op == SampledImage {
                    instruction.words().for_each(|id| self.escape(id));
                }
            }
            ExtInst => self.extended(instruction)?,
            Inspect => {
                instruction.words().skip(2).for_each(|id| self.pointers.mark(id, Usage::USED))
            }
            ConvertPtrToU | CompositeConstruct => {
                instruction.words().skip(2).for_each(|id| self.escape(id));
            }
            CompositeInsert => instruction.words().skip(2).take(2).for_each(|id| self.escape(id)),
            WritePackedPrimitiveIndices => {
                if let Some(indices) = self.primitive_indices {
                    self.pointers.mark(indices, Usage::WRITTEN);
                }
            }
            CallByLocation => {
                self.calls_by_location = true;
                instruction.words().for_each(|id| self.access(id, Usage::all()));
            }
            FunctionParameter | FunctionEnd => {}
            _ => {
                if let Some((operand, usage)) = effects::access(op) {
                    let compares = DEPTH_COMPARISONS.contains(&instruction.opcode);
                    self.access_operand(
                        instruction,
                        operand,
                        if compares { usage | COMPARED } else { usage },
                    );
                }
                self.sends_payload |= op == EmitMeshTasks && instruction.word_at(3).is_some();
                self.record(op, instruction);
            }
        }
        Ok(())
    }

    fn record(&mut self, op: BodyOp, instruction: Instruction) {
        effects::record(op, instruction, self.module, self.is_vulkan, self.info);
    }

    fn call(&mut self, caller: usize, mut instruction: Instruction) -> Result<(), Error> {
        let [ty, id, function] = instruction.words_exactly()?;
        let missing = Error::Undefined { id: function, wanted: "a function" };
        let index = self.module.functions.index(function).ok_or(missing)?;
        let callee = self.callee(index)?;
        if self.module.shapes.has_ray_queries {
            self.ray_queries.calls.try_push((caller, index))?;
        }
        for (argument, position) in instruction.words().zip(1..=callee.parameters) {
            if self.pointers.get(argument).is_some() {
                self.pointers.add_source(callee.result + position, argument)?;
            }
        }
        if self.is_followed(ty) {
            self.pointers.define(id, Pointer::Merge(callee.result))?;
        }
        Ok(())
    }

    fn extended(&mut self, mut instruction: Instruction) -> Result<(), Error> {
        let [_, _, set, number] = instruction.words_exactly()?;
        let usage = match self.module.instruction_set(set) {
            Some(InstructionSet::NonSemantic) => return Ok(()),
            Some(InstructionSet::Glsl) if GLSL_STORES.contains(&number) => Usage::WRITTEN,
            Some(InstructionSet::OpenCl) if OPENCL_LOADS.contains(&number) => Usage::READ,
            Some(InstructionSet::OpenCl) if number == OPENCL_PRINTF => {
                self.info.uses_printf = true;
                Usage::READ
            }
            Some(InstructionSet::AmdBallot) => {
                if let Some(&(_, op)) = AMD_SWIZZLES.iter().find(|row| row.0 == number) {
                    self.record(op, instruction);
                }
                Usage::USED
            }
            _ => Usage::all(),
        };
        instruction.words().for_each(|id| self.access(id, usage));
        Ok(())
    }
}
