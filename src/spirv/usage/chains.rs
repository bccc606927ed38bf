//! Where a new pointer leads: a copy, an access chain, a buffer reference or a buffer in a heap.

use super::parts::{DYNAMIC, MEASURED, PartIndex, PointeeKind};
use super::pointers::{Path, Pointer};
use super::trace::Tracer;
use crate::OutOfMemory;
use crate::nir::Usage;
use crate::spirv::parse::grammar::StorageClass;
use crate::spirv::parse::instructions::Instruction;
use crate::spirv::parse::shapes::{Record, Shape};
use crate::spirv::{BlockKind, Error, Heap};

impl Tracer<'_, '_, '_> {
    /// Makes `id` point where `source` does, or if not `is_exact`, somewhere in the same part.
    pub(super) fn copy(&mut self, id: u32, source: u32, is_exact: bool) -> Result<(), Error> {
        self.pointers.mark(source, Usage::USED);
        Ok(match self.pointers.get(source) {
            Some(Pointer::Part(part, _)) if !is_exact => {
                self.pointers.lose(source);
                self.pointers.define(id, Pointer::Part(part, Path::Lost))
            }
            Some(pointer) => self.pointers.define(id, pointer),
            None => Ok(()),
        }?)
    }

    /// Makes `id` a pointer to a whole block, if its type is a buffer reference.
    #[inline]
    pub(super) fn reference(&mut self, type_id: u32, id: u32) -> Result<bool, Error> {
        let Some(referent) =
            self.module.shape_of(type_id).and_then(|shape| self.module.referent(shape))
        else {
            return Ok(false);
        };
        let pointer = self.pointee(PointeeKind::Block(BlockKind::Reference), referent)?;
        self.pointers.define(id, pointer)?;
        Ok(true)
    }

    #[cold]
    #[inline(never)]
    fn pointee(&mut self, kind: PointeeKind, type_id: u32) -> Result<Pointer, Error> {
        let root = self.pointers.parts.pointee_root(kind, type_id)?;
        Ok(Pointer::Part(root, self.module.type_index(type_id).map_or(Path::Lost, Path::members)))
    }

    pub(super) fn heap_buffer(&mut self, mut instruction: Instruction) -> Result<(), Error> {
        let [ty, id, descriptor] = instruction.words_exactly()?;
        self.pointers.mark(descriptor, Usage::READ);
        let Some(&Shape::Pointer { class, pointee, .. }) = self.module.shape_of(ty) else {
            return Err(instruction.malformed());
        };
        let is_storage = class == Some(StorageClass::StorageBuffer);
        let pointer = match (pointee, self.pointers.get(descriptor)) {
            (Some(block), _) => self.pointee(self.heap_kind(is_storage, block), block)?,
            (None, Some(Pointer::Part(heap, _))) => {
                Pointer::Part(heap, Path::Untyped { is_storage })
            }
            (None, _) => return Ok(()),
        };
        Ok(self.pointers.define(id, pointer)?)
    }

    fn heap_kind(&self, is_storage: bool, block: u32) -> PointeeKind {
        let record = self.module.type_index(block).and_then(|ty| self.module.shapes.record(ty));
        match is_storage || record == Some(Record::BufferBlock) {
            true => PointeeKind::Block(BlockKind::Storage),
            false => PointeeKind::Block(BlockKind::Uniform),
        }
    }

    /// The pointer with `id`, taken to point at the type that an untyped instruction names.
    pub(super) fn viewed_as(&mut self, id: u32, type_id: u32) -> Result<Option<Pointer>, Error> {
        let shapes = &self.module.shapes;
        let ty = self.module.type_index(type_id);
        self.pointers.mark(id, Usage::USED);
        Ok(match self.pointers.get(id) {
            Some(Pointer::Part(_, Path::Untyped { is_storage }))
                if ty.is_some_and(|ty| shapes.is_block(ty)) =>
            {
                Some(self.pointee(self.heap_kind(is_storage, type_id), type_id)?)
            }
            same
            @ Some(Pointer::Part(_, Path::Members(declared) | Path::Descriptors(declared)))
                if ty == Some(declared as usize) =>
            {
                same
            }
            Some(Pointer::Part(part, path)) => match (self.heap_of(part, path), ty) {
                (Some(heap), Some(ty)) => {
                    let innermost = shapes.innermost(ty);
                    let is_writable = heap == Heap::Resource
                        && (innermost.is_storage_handle()
                            || matches!(innermost, Shape::Opaque(_) | Shape::Struct { .. }));
                    Some(self.pointee(PointeeKind::Heap { heap, is_writable }, type_id)?)
                }
                _ => {
                    self.pointers.lose(id);
                    Some(Pointer::Part(part, Path::Lost))
                }
            },
            other => other,
        })
    }

    /// The heap that a pointer points into, unless it points into a buffer that a descriptor there names.
    fn heap_of(&self, part: PartIndex, path: Path) -> Option<Heap> {
        let is_buffer =
            matches!(path, Path::Untyped { .. }) && part as usize >= self.module.globals.len();
        self.pointers.parts.all[part as usize].heap.filter(|_| !is_buffer)
    }

    /// An access chain whose first index moves the pointer itself by that many elements.
    pub(super) fn element_chain(
        &mut self,
        id: u32,
        base: Option<Pointer>,
        element: u32,
        indices: Instruction,
    ) -> Result<(), Error> {
        if let (Some(Pointer::Part(part, _)), None | Some(1..)) =
            (base, self.module.small(element, 0))
        {
            self.pointers.parts.all[part as usize].has_dynamic_index = true;
        }
        base.map_or(Ok(()), |base| self.chain(id, base, indices))
    }

    #[inline]
    pub(super) fn chain(
        &mut self,
        id: u32,
        mut pointer: Pointer,
        indices: Instruction,
    ) -> Result<(), Error> {
        for index in indices.words() {
            pointer = self.step(pointer, self.module.small(index, 0))?;
        }
        self.pointers.mark_pointer(pointer, Usage::USED);
        Ok(self.pointers.define(id, pointer)?)
    }

    /// Where one index leads. It is `None` if it is not a constant. Inlined for the speed goal.
    #[inline(always)]
    fn step(&mut self, pointer: Pointer, index: Option<u32>) -> Result<Pointer, OutOfMemory> {
        let (shapes, parts) = (&self.module.shapes, &mut self.pointers.parts);
        let Pointer::Part(part, path) = pointer else { return Ok(pointer) };
        let ty = match path {
            Path::Elements => {
                return Ok(Pointer::Part(parts.child(part, index.unwrap_or(DYNAMIC))?, path));
            }
            Path::Descriptors(ty) => {
                let array = &mut parts.all[part as usize];
                array.least_length =
                    array.least_length.max(index.map_or(0, |index| index.saturating_add(1)));
                array.has_dynamic_index |= index.is_none();
                ty as usize
            }
            Path::Members(ty) => ty as usize,
            Path::Untyped { .. } | Path::Lost => return Ok(Pointer::Part(part, Path::Lost)),
        };
        if let Shape::Array { element, .. } = shapes[ty].shape {
            return Ok(Pointer::Part(part, Path::members(element)));
        }
        Ok(match index.and_then(|index| Some((index, *shapes.members(ty).get(index as usize)?))) {
            Some((index, ty)) => Pointer::Part(parts.child(part, index)?, Path::members(ty)),
            None => Pointer::Part(part, Path::Lost),
        })
    }

    /// Asking a runtime array for its length uses it, but reads none of it.
    pub(super) fn length(&mut self, block: Option<Pointer>, member: u32) -> Result<(), Error> {
        if let Some(array) = block.map(|block| self.step(block, Some(member))).transpose()? {
            self.pointers.mark_pointer(array, MEASURED);
        }
        Ok(())
    }
}
