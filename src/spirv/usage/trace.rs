//! Follows entry points' calls and access chains, to find what they read and write.
//!
//! Where a pointer cannot be followed, all that it could reach counts as used: the answer may be
//! too large, and is never too small.

use super::effects::{self, has_pointer_barrier};
use super::meaning::{Meaning, compares_depth, written_operand};
use super::parts::{COMPARED, Parts};
use super::pointers::{MergeIndex, Path, Pointer, Pointers};
use super::ray_queries::RayQueries;
use crate::nir::{ShaderInfo, Usage};
use crate::spirv::parse::entry::EntryPoint;
use crate::spirv::parse::globals::Global;
use crate::spirv::parse::grammar::{AmdBallot, BuiltIn, Glsl, Op, OpenCl, Signature, StorageClass};
use crate::spirv::parse::ids::{Definition, IdMap};
use crate::spirv::parse::instructions::Instruction;
use crate::spirv::parse::module::{InstructionSet, Module};
use crate::spirv::parse::shapes::{Record, Shape, is_external};
use crate::spirv::{Error, Heap};
use crate::util::arena::List;
use crate::util::fallible::TryPush;

/// A function that is called. Its parameters' merges follow that of its result.
#[derive(Clone, Copy)]
struct Callee {
    result: MergeIndex,
    parameters: u32,
    /// Something other than a call runs it, and its parameters have been marked for that.
    is_callback: bool,
}

pub(super) struct Tracer<'t, 'a, 'm> {
    pub(super) module: &'t Module<'a, 'm>,
    pub(super) pointers: Pointers,
    /// By the function's index in the module.
    callees: IdMap<Option<Callee>>,
    pending: List<(usize, Callee)>,
    /// The index of the function that is being read.
    function: usize,
    /// The id of a mesh shader's `PrimitiveIndicesNV`, which one instruction writes without naming it.
    primitive_indices: Option<u32>,
    calls_by_location: bool,
    is_vulkan: bool,
    info: &'t mut ShaderInfo,
    /// By a pointer's id, whether a store through it can be seen outside the shader.
    external_pointers: IdMap<bool>,
    ray_queries: RayQueries,
}

/// Gives the parts that `entries` use, and adds what their instructions do to `info`. With no entry
/// point, every function counts.
pub(crate) fn trace(
    module: &Module,
    entries: &[EntryPoint],
    is_vulkan: bool,
    info: &mut ShaderInfo,
) -> Result<Parts, Error> {
    let (arena, ids) = (&module.arena, module.dense_in_reading(module.binary.dense_ids()));
    let mut tracer = Tracer {
        module,
        pointers: Pointers::new(arena, ids)?,
        callees: IdMap::new(arena, module.dense_in_reading(module.functions.len()))?,
        pending: arena.list(8)?,
        function: 0,
        primitive_indices: None,
        calls_by_location: false,
        is_vulkan,
        info,
        external_pointers: IdMap::new(
            arena,
            if module.shapes.has_external_memory { ids } else { 0 },
        )?,
        ray_queries: RayQueries::default(),
    };
    module.globals.iter().try_for_each(|global| tracer.add_global(global))?;
    module.stored.iter().try_for_each(|&id| tracer.operand(id, Usage::all()))?;
    for entry in entries {
        match module.definition(entry.function) {
            Definition::Function(index) => drop(tracer.callee(index as usize)?),
            // A data graph lists its inputs, and then its outputs.
            Definition::Graph(inputs) => {
                for (id, position) in entry.interface.words().zip(0..) {
                    tracer.access(id, if position < inputs { Usage::READ } else { Usage::WRITTEN });
                }
            }
            _ => {}
        }
    }
    if entries.is_empty() {
        (0..module.functions.len()).try_for_each(|index| tracer.callee(index).map(drop))?;
    }
    while let Some((function, callee)) = tracer.pending.pop() {
        tracer.function = function;
        tracer.body(callee)?;
    }
    if tracer.calls_by_location {
        let outgoing = module.globals.iter().filter(|global| global.is_outgoing_payload());
        outgoing.for_each(|payload| tracer.escape(payload.id));
    }
    if module.shapes.has_ray_queries {
        tracer.info.ray_queries = tracer.ray_queries.total(module.functions.len())?.0;
    }
    Ok(tracer.pointers.finish(arena)?)
}

impl Tracer<'_, '_, '_> {
    fn add_global(&mut self, global: &Global) -> Result<(), Error> {
        use StorageClass::*;
        let shapes = &self.module.shapes;
        let ty = global.data_type.and_then(|id| self.module.type_index(id));
        let is_writable = match global.class {
            Some(Input | PushConstant | ShaderRecordBufferKHR) => false,
            Some(Uniform) => ty.and_then(|ty| shapes.record(ty)) == Some(Record::BufferBlock),
            Some(UniformConstant | Function) => {
                global.data_type.is_none()
                    || ty.is_some_and(|ty| shapes.innermost(ty).is_storage_handle())
            }
            _ => true,
        };
        if is_writable && is_external(global.class) {
            *self.external_pointers.entry(global.id)? = true;
        }
        if global.builtin == Some(BuiltIn::PrimitiveIndicesNV) {
            self.primitive_indices = Some(global.id);
        }
        let heap = global.heap();
        let root = self.pointers.parts.add_root(is_writable, heap)?;
        if global.class == Some(Output) && global.initializer.is_some() {
            self.pointers.parts.mark(root, Usage::WRITTEN);
        }
        // A kernel's argument is a value, and values are not followed.
        if global.kernel.is_some() {
            self.pointers.parts.mark(root, Usage::all());
        }
        let path = match ty.map(|ty| (ty, &shapes[ty].shape)) {
            _ if global.is_io() => Path::Elements,
            _ if heap == Some(Heap::Resource) => Path::Untyped { is_storage: false },
            Some((ty, Shape::Array { length: 0, .. })) => Path::Descriptors(ty as u32),
            Some((ty, _)) => Path::members(ty),
            None => Path::Lost,
        };
        Ok(self.pointers.define(global.id, Pointer::Part(root, path))?)
    }

    /// A handle is followed as a pointer is, since only what is done with it reads or writes.
    #[inline]
    fn is_handle(&self, type_id: u32) -> bool {
        matches!(self.module.definition(type_id), Definition::HandleType(_))
    }

    /// Whether a value of this type can lead to the interface.
    fn is_followed(&self, type_id: u32) -> bool {
        match self.module.shape_of(type_id) {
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
        let mut callee =
            Callee { result: self.pointers.add_merge()?, parameters: 0, is_callback: false };
        for mut instruction in self.module.functions[function] {
            match instruction.op() {
                Some(Op::FunctionParameter) => {
                    let [_, id] = instruction.words_exactly()?;
                    let merge = self.pointers.add_merge()?;
                    self.pointers.define(id, Pointer::Merge(merge))?;
                    callee.parameters += 1;
                }
                Some(Op::Label) => break,
                // An imported function may do anything with its arguments.
                Some(Op::FunctionEnd) => (1..=callee.parameters)
                    .for_each(|at| self.pointers.mark_merge(callee.result + at, Usage::all())),
                _ => {}
            }
        }
        *self.callees.entry(function as u32)? = Some(callee);
        self.pending.try_push((function, callee))?;
        Ok(callee)
    }

    fn call_from_here(&mut self, function: usize) -> Result<Callee, Error> {
        if self.module.shapes.has_ray_queries {
            self.ray_queries.calls.try_push((self.function, function))?;
        }
        self.callee(function)
    }

    /// A function that an instruction runs gets its arguments from no id. So a buffer reference among
    /// them leads to its block by its type, as one that is loaded does.
    #[cold]
    #[inline(never)]
    fn callback(&mut self, function: usize) -> Result<(), Error> {
        let callee = self.call_from_here(function)?;
        if !callee.is_callback {
            *self.callees.entry(function as u32)? = Some(Callee { is_callback: true, ..callee });
            let body =
                self.module.functions[function].take_while(|one| one.op() != Some(Op::Label));
            for mut parameter in body.filter(|one| one.op() == Some(Op::FunctionParameter)) {
                let [ty, id] = parameter.words_exactly()?;
                // The reference's type lends its id to the pointer that the parameter may be.
                if let (Some(Pointer::Merge(merge)), true) =
                    (self.pointers.get(id), self.reference(ty, ty)?)
                {
                    self.pointers.add_source(merge, ty)?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn body(&mut self, callee: Callee) -> Result<(), Error> {
        let body = self.module.functions[self.function];
        self.module.budget.charge(body.remaining_words() / 2)?;
        let shapes = &self.module.shapes;
        let has_external_memory = shapes.has_external_memory;
        let follows_composites =
            shapes.has_followed_composites || self.module.has_physical_addresses();
        let last_skipped = if follows_composites { Meaning::Values } else { Meaning::Combines };
        for mut instruction in body {
            let meaning = Meaning::of(instruction.opcode);
            if meaning <= last_skipped {
                continue;
            }
            if has_external_memory {
                self.note_external_pointer(instruction)?;
            }
            // These are most of a function.
            match meaning {
                Meaning::Load => self.load(instruction)?,
                Meaning::Store => self.store(instruction)?,
                Meaning::AccessChain => {
                    let [_, id, base] = instruction.words_exactly()?;
                    if let Some(base) = self.pointers.get(base) {
                        self.chain(id, base, instruction)?;
                    }
                }
                Meaning::Cast | Meaning::CopyObject | Meaning::Extracts => {
                    self.cast(meaning, instruction)?
                }
                Meaning::Combines | Meaning::Loses => {
                    // Only the object and the composite of an insertion are ids.
                    let ids =
                        if instruction.op() == Some(Op::CompositeInsert) { 4 } else { usize::MAX };
                    instruction.words().take(ids).skip(2).for_each(|id| self.escape(id));
                }
                Meaning::Variable => self.variable(instruction)?,
                Meaning::ReturnValue => {
                    self.pointers.add_source(callee.result, instruction.word()?)?
                }
                _ => self.instruction(meaning, instruction)?,
            }
        }
        Ok(())
    }

    /// Any instruction whose result has such a pointer's type defines one.
    #[inline(never)]
    fn note_external_pointer(&mut self, mut instruction: Instruction) -> Result<(), Error> {
        let Ok([ty, id]) = instruction.words_exactly() else { return Ok(()) };
        let has_result =
            || instruction.op().is_none_or(|op| op.signature().after_result().is_some());
        match self.module.shape_of(ty) {
            Some(&Shape::Pointer { class, .. }) if is_external(class) && has_result() => {
                *self.external_pointers.entry(id)? = true
            }
            _ => {}
        }
        Ok(())
    }

    /// An instruction uses what the pointer or handle with `id` leads to. Inlined for the speed goal.
    #[inline(always)]
    fn access(&mut self, id: u32, usage: Usage) {
        self.pointers.mark(id, usage);
        if usage.contains(Usage::WRITTEN) && self.module.shapes.has_external_memory {
            self.info.writes_memory |= self.external_pointers.get(id);
        }
    }

    /// The same for an operand that may also be a function.
    fn operand(&mut self, id: u32, usage: Usage) -> Result<(), Error> {
        self.access(id, usage);
        self.module.function_index(id).map_or(Ok(()), |function| self.callback(function))
    }

    /// Gives each id among the operands the use that its position has.
    fn operands(
        &mut self,
        instruction: Instruction,
        usage: impl Fn(u32) -> Usage,
    ) -> Result<(), Error> {
        let signature = instruction.op().map_or(Signature::UNKNOWN, Op::signature);
        signature.for_each_id(instruction, |position, id| self.operand(id, usage(position)))
    }

    /// A pointer has gone where it cannot be followed. A whole reference comes back by its type.
    /// Inlined for the speed goal, since every store comes here.
    #[inline(always)]
    fn escape(&mut self, id: u32) {
        if self.pointers.get(id).is_some_and(|pointer| !self.is_whole_reference(pointer)) {
            self.pointers.lose(id);
            self.pointers.mark(id, Usage::all());
        }
    }

    fn is_whole_reference(&self, pointer: Pointer) -> bool {
        let Pointer::Part(part, _) = pointer else { return false };
        let found = &self.pointers.parts.all[part as usize];
        part as usize >= self.module.globals.len() && found.place.is_none() && found.heap.is_none()
    }

    #[inline]
    fn load(&mut self, mut instruction: Instruction) -> Result<(), Error> {
        let [ty, id, pointer] = instruction.words_exactly()?;
        if has_pointer_barrier(instruction, 0) {
            self.info.uses_memory_barrier = true;
        }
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
        if has_pointer_barrier(instruction, 0) {
            self.info.uses_memory_barrier = true;
        }
        self.access(pointer, Usage::WRITTEN);
        self.escape(object);
        Ok(())
    }

    #[inline(never)]
    fn cast(&mut self, meaning: Meaning, mut instruction: Instruction) -> Result<(), Error> {
        let [ty, id, source] = instruction.words_exactly()?;
        if !self.module.shapes.has_references && self.pointers.get(source).is_none() {
            return Ok(());
        }
        let is_exact = meaning == Meaning::CopyObject;
        if is_exact || !self.reference(ty, id)? && self.is_followed(ty) {
            return self.copy(id, source, is_exact);
        }
        self.escape(source);
        Ok(())
    }

    #[inline]
    fn variable(&mut self, mut instruction: Instruction) -> Result<(), Error> {
        let [ty, _, _] = instruction.words_exactly()?;
        instruction.word_at(0).into_iter().for_each(|initializer| self.escape(initializer));
        if let Some(queries) = self.module.ray_queries(ty) {
            self.ray_queries.variables.try_push((self.function, queries))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn instruction(&mut self, meaning: Meaning, mut instruction: Instruction) -> Result<(), Error> {
        use Meaning::*;
        let whole = instruction;
        let writes = |target| move |at| if at == target { Usage::WRITTEN } else { Usage::READ };
        match meaning {
            FunctionCall => return self.call(instruction),
            ExtInst => return self.extended(instruction),
            PtrAccessChain => {
                let [_, id, base, element] = instruction.words_exactly()?;
                self.element_chain(id, self.pointers.get(base), element, instruction)?;
            }
            UntypedAccessChain | UntypedPtrAccessChain => {
                let [_, id, ty, base] = instruction.words_exactly()?;
                match self.viewed_as(base, ty)? {
                    base if meaning == UntypedPtrAccessChain => {
                        self.element_chain(id, base, instruction.word()?, instruction)?
                    }
                    Some(base) => self.chain(id, base, instruction)?,
                    None => {}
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
                } else if meaning == SampledImage {
                    instruction.words().for_each(|id| self.escape(id));
                }
                return Ok(());
            }
            Names => self.operands(instruction, |_| Usage::USED)?,
            Reads | MatrixLoad => self.operands(instruction, |_| Usage::READ)?,
            CopyMemory | CopyMemorySized | MatrixStore => self.operands(instruction, writes(0))?,
            Writes => self.operands(
                instruction,
                writes(instruction.op().and_then(written_operand).unwrap_or(0)),
            )?,
            ReadsAndWrites | CallByLocation => {
                self.calls_by_location |= meaning == CallByLocation;
                self.operands(instruction, |_| Usage::all())?;
            }
            WritePackedPrimitiveIndices => match self.primitive_indices {
                // Its index is never a constant for Mesa.
                Some(indices) => {
                    if let Some(Pointer::Part(part, _)) = self.pointers.get(indices) {
                        self.pointers.parts.all[part as usize].is_passed = true;
                    }
                    self.pointers.mark(indices, Usage::WRITTEN);
                }
                None => self.pointers.parts.writes_undeclared_indices = true,
            },
            _ => {
                let Some((position, usage)) = effects::access(meaning) else {
                    self.record(meaning, whole);
                    return Ok(());
                };
                if let Some(id) = instruction.word_at(position) {
                    let compares = compares_depth(instruction.op());
                    self.access(id, if compares { usage | COMPARED } else { usage });
                    self.pointers.parts.sends_payload |= meaning == EmitMeshTasks;
                }
            }
        }
        self.record(meaning, whole);
        Ok(())
    }

    fn record(&mut self, meaning: Meaning, instruction: Instruction) {
        effects::record(meaning, instruction, self.module, self.is_vulkan, self.info);
    }

    fn call(&mut self, mut instruction: Instruction) -> Result<(), Error> {
        let [ty, id, function] = instruction.words_exactly()?;
        let Some(index) = self.module.function_index(function) else {
            return Err(Error::Undefined { id: function, wanted: "a function" });
        };
        let callee = self.call_from_here(index)?;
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

    fn extended(&mut self, whole: Instruction) -> Result<(), Error> {
        let mut operands = whole;
        let [_, _, set, number] = operands.words_exactly()?;
        let (signature, usage) = match self.module.instruction_set(set) {
            Some(InstructionSet::NonSemantic) => return Ok(()),
            // All its operands are ids, and only two store through one.
            Some(InstructionSet::Glsl) => {
                let stores = matches!(Glsl::from_u32(number), Some(Glsl::Modf | Glsl::Frexp));
                let usage = if stores { Usage::WRITTEN } else { Usage::READ };
                operands.words().for_each(|id| self.access(id, usage));
                return Ok(());
            }
            Some(InstructionSet::OpenCl) => {
                use OpenCl::*;
                let op = OpenCl::from_u32(number);
                let reads = matches!(
                    op,
                    Some(Vloadn | VloadHalf | VloadHalfn | VloadaHalfn | Prefetch | Printf)
                );
                self.info.uses_printf |= op == Some(Printf);
                (op.map(OpenCl::signature), if reads { Usage::READ } else { Usage::all() })
            }
            Some(InstructionSet::AmdBallot) => {
                match AmdBallot::from_u32(number) {
                    Some(AmdBallot::SwizzleInvocationsAMD) => self.record(Meaning::QuadVote, whole),
                    Some(AmdBallot::SwizzleInvocationsMaskedAMD) => {
                        self.record(Meaning::Subgroup, whole)
                    }
                    _ => {}
                }
                (None, Usage::USED)
            }
            _ => (None, Usage::all()),
        };
        signature
            .unwrap_or(Signature::UNKNOWN)
            .for_each_id(operands, |_, id| self.operand(id, usage))
    }
}
