//! A module's global variables, and which of them a reading goes through.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::num::NonZeroU32;

use super::decorations::Decorations;
use super::entry::EntryPoint;
use super::grammar::{BuiltIn, Decoration, Op, StorageClass};
use super::ids::Definition;
use super::instructions::{Instruction, Instructions};
use super::module::Module;
use super::shapes::Shape;
use crate::spirv::{Error, Heap};
use crate::util::Table;
use crate::util::arena::List;
use crate::util::fallible::{TryPush, try_extend};

/// A global variable that is not private, a kernel's argument or a constant sampler.
#[derive(Clone, Copy)]
pub(crate) struct Global<'m> {
    pub(crate) id: u32,
    /// Its index among all the module's.
    index: u32,
    /// `None` if the grammar lacks `raw_class`.
    pub(crate) class: Option<StorageClass>,
    pub(crate) raw_class: u32,
    pub(crate) builtin: Option<BuiltIn>,
    /// The id of what it holds. An untyped variable need not say.
    pub(crate) data_type: Option<u32>,
    /// The id of its initial value.
    pub(crate) initializer: Option<u32>,
    /// The id of the kernel whose argument it is.
    pub(crate) kernel: Option<u32>,
    /// The position of the `OpConstantSampler` that it is.
    pub(crate) constant_sampler: Option<NonZeroU32>,
    /// Some entry point uses it. This is only found out for a module that does not list its resources.
    pub(crate) is_used_by_any: bool,
    pub(crate) decorations: Decorations<'m>,
}

impl Global<'_> {
    pub(crate) fn is_io(&self) -> bool {
        matches!(self.class, Some(StorageClass::Input | StorageClass::Output))
    }

    pub(crate) fn heap(&self) -> Option<Heap> {
        match self.builtin? {
            BuiltIn::ResourceHeapEXT => Some(Heap::Resource),
            BuiltIn::SamplerHeapEXT => Some(Heap::Sampler),
            _ => None,
        }
    }

    /// Whether it is what the shader passes to a ray or to a callable shader.
    pub(crate) fn is_outgoing_payload(&self) -> bool {
        matches!(self.class, Some(StorageClass::RayPayloadKHR | StorageClass::CallableDataKHR))
    }
}

/// With more entry points than this, a reading first finds out which globals it can reach.
const FEW_ENTRY_POINTS: usize = 16;

impl<'m> Module<'_, 'm> {
    /// The position in `globals` of the one with `id`.
    #[inline]
    pub(crate) fn global_index(&self, id: u32) -> Option<usize> {
        let Definition::Global(index) = self.definition(id) else { return None };
        match self.unnarrowed {
            None => Some(index as usize),
            Some(_) => self.globals.binary_search_by_key(&index, |global| global.index).ok(),
        }
    }

    /// What to call a global in a message. A block with no instance name is known by its own.
    pub(crate) fn known_name(&self, global: &Global<'m>) -> Option<&'m CStr> {
        let ty = global.data_type.and_then(|id| self.type_index(id));
        match (global.decorations.name, ty.map(|ty| self.shapes.innermost(ty))) {
            (Some(own), _) if !own.is_empty() => Some(own),
            (_, Some(&Shape::Struct { name, .. })) => name,
            _ => None,
        }
    }

    /// Notes that the address of what has `id` goes where it cannot be followed.
    pub(super) fn note_stored(&mut self, id: u32) -> Result<(), Error> {
        if let Definition::Global(_) = self.definition(id) {
            self.stored.try_push(id)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn add_variable(
        &mut self,
        is_untyped: bool,
        mut operands: Instruction,
    ) -> Result<(), Error> {
        let [pointer, id, raw_class] = operands.words_exactly()?;
        let untyped_data = if is_untyped { operands.word().ok() } else { None };
        let initializer = operands.word_at(0);
        initializer.map_or(Ok(()), |id| self.note_stored(id))?;
        if let Some(StorageClass::Private | StorageClass::Function) =
            StorageClass::from_u32(raw_class)
        {
            if let Some(count) = self.ray_queries(pointer) {
                self.private_ray_queries.try_push((id, count))?;
            }
            return Ok(());
        }
        let data_type = match self.shape_of(pointer) {
            _ if is_untyped => untyped_data,
            Some(&Shape::Pointer { pointee: Some(pointee), .. }) => Some(pointee),
            _ => return Err(Error::Undefined { id: pointer, wanted: "a pointer" }),
        };
        self.add_global(id, raw_class, data_type, operands)?.initializer = initializer;
        self.has_initializers |= initializer.is_some();
        Ok(())
    }

    #[inline]
    fn add_global(
        &mut self,
        id: u32,
        raw_class: u32,
        data_type: Option<u32>,
        at: Instruction,
    ) -> Result<&mut Global<'m>, Error> {
        let index = self.globals.len();
        self.define(id, Definition::Global(index as u32), at)?;
        self.globals.try_push(Global {
            id,
            index: index as u32,
            class: StorageClass::from_u32(raw_class),
            raw_class,
            builtin: None,
            data_type,
            initializer: None,
            kernel: None,
            constant_sampler: None,
            is_used_by_any: false,
            decorations: Decorations::NONE,
        })?;
        // The decorations are written where they lie, since they are most of a global.
        let mut globals = core::mem::take(&mut self.globals);
        let decorated = self.decorate(id, &mut globals[index].decorations, &mut []);
        self.globals = globals;
        decorated?;
        let global = &mut self.globals[index];
        global.builtin = global.decorations.get(Decoration::BuiltIn).and_then(BuiltIn::from_u32);
        self.has_heaps |= global.heap().is_some();
        Ok(global)
    }

    /// As in Mesa, it becomes a uniform.
    #[cold]
    #[inline(never)]
    pub(super) fn add_constant_sampler(&mut self, mut operands: Instruction) -> Result<(), Error> {
        let [ty, id, _, _, _] = operands.words_exactly()?;
        let global =
            self.add_global(id, StorageClass::UniformConstant.number(), Some(ty), operands)?;
        global.constant_sampler = NonZeroU32::new(operands.position);
        Ok(())
    }

    /// As in Mesa, each argument becomes a uniform whose location is its position, and only its name is kept.
    #[cold]
    #[inline(never)]
    pub(super) fn add_kernel_arguments(
        &mut self,
        kernel: u32,
        body: Instructions,
    ) -> Result<(), Error> {
        self.budget.charge(body.remaining_words())?;
        let parameters = body.filter(|one| one.op() == Some(Op::FunctionParameter));
        for (mut parameter, position) in parameters.zip(0..) {
            let [ty, id] = parameter.words_exactly()?;
            // Several entry points can share a function.
            if self.global_index(id).is_some() {
                break;
            }
            let data_type = match self.shape_of(ty) {
                // A struct is passed by value in this way.
                Some(&Shape::Pointer { class: Some(StorageClass::Function), pointee, .. }) => {
                    pointee
                }
                _ => Some(ty),
            };
            let global =
                self.add_global(id, StorageClass::Function.number(), data_type, parameter)?;
            global.decorations = Decorations::named(global.decorations.name);
            global.decorations.set(Decoration::Location, position);
            global.kernel = Some(kernel);
        }
        Ok(())
    }

    /// How many of `count` ids a reading should keep in an array. After `narrow` it hashes them all.
    pub(crate) fn dense_in_reading(&self, count: usize) -> usize {
        if self.unnarrowed.is_none() { count } else { 0 }
    }

    /// With many entry points, leaves in `globals` only those that `entry` may have. A reading's time
    /// then follows what it reaches, and not the module's size.
    pub(crate) fn narrow(&mut self, entry: &EntryPoint) -> Result<(), Error> {
        if self.entry_points.len() > FEW_ENTRY_POINTS {
            self.keep_named_globals(entry)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn keep_named_globals(&mut self, entry: &EntryPoint) -> Result<(), Error> {
        let (all, common) = match self.unnarrowed.take() {
            Some(both) => both,
            None => {
                let is_common = |global: &&Global| {
                    let is_unclaimed =
                        !global.is_io() && global.kernel.is_none() && !global.is_used_by_any;
                    let is_initialized = global.class == Some(StorageClass::Workgroup)
                        && global.initializer.is_some();
                    !self.binary.lists_all_globals()
                        && (is_unclaimed || is_initialized || global.is_outgoing_payload())
                };
                let common = self.globals.iter().filter(is_common).map(|global| global.index);
                let common = Vec::try_from_iter(common)?;
                (core::mem::take(&mut self.globals), common)
            }
        };
        let narrowed = self.named_globals(entry, &common).and_then(|indices| {
            Ok(List::try_from_iter(indices.iter().map(|&index| all[index as usize]))?)
        });
        self.unnarrowed = Some((all, common));
        self.globals = narrowed?;
        Ok(())
    }

    /// The sorted indices of `common`, and of each global whose id is a word of the entry point or of a
    /// function that it may call. A literal may look like an id, which only adds an unused global.
    #[cold]
    #[inline(never)]
    fn named_globals(&self, entry: &EntryPoint, common: &[u32]) -> Result<Vec<u32>, Error> {
        let (mut indices, mut seen, mut pending) = (Vec::new(), Table::default(), Vec::new());
        let mut visit = |word: u32, pending: &mut Vec<u32>| match self.definition(word) {
            Definition::Global(index) => indices.try_push(index),
            Definition::Function(index) if !seen.contains_key(&index) => {
                seen.try_push((index, ())).and_then(|()| pending.try_push(index))
            }
            _ => Ok(()),
        };
        let named = entry.interface.words().chain([entry.function]);
        named.chain(self.stored.iter().copied()).try_for_each(|id| visit(id, &mut pending))?;
        while let Some(function) = pending.pop() {
            let body = self.functions[function as usize];
            self.budget.charge(body.remaining_words() / 2)?;
            body.flat_map(Instruction::words).try_for_each(|word| visit(word, &mut pending))?;
        }
        try_extend(&mut indices, common)?;
        indices.sort_unstable();
        indices.dedup();
        Ok(indices)
    }

    /// Charges for the lists that each reading goes through, whatever its entry point uses.
    pub(crate) fn charge_reading(&self) -> Result<(), Error> {
        let items =
            16 * self.globals.len() + self.private_ray_queries.keys().len() + self.stored.len();
        let functions = if self.shapes.has_ray_queries { self.functions.len() } else { 0 };
        Ok(self.budget.charge(items + functions)?)
    }
}
