//! Where a new pointer leads: a copy, an access chain, a buffer reference or a buffer in a heap.

use super::parts::DYNAMIC;
use super::pointers::{Path, Pointer};
use super::trace::Tracer;
use crate::nir::Usage;
use crate::spirv::parse::grammar::StorageClass;
use crate::spirv::parse::instructions::Instruction;
use crate::spirv::parse::shapes::{Record, Shape};
use crate::spirv::{BlockKind, Error};

impl Tracer<'_, '_, '_> {
    /// Makes `id` point where `source` does, or if not `is_exact`, somewhere in the same part.
    pub(super) fn copy(&mut self, id: u32, source: u32, is_exact: bool) -> Result<(), Error> {
        self.pointers.mark(source, Usage::USED);
        Ok(match self.pointers.get(source) {
            Some(Pointer::Part(part, _)) if !is_exact => {
                self.pointers.define(id, Pointer::Part(part, Path::Lost))
            }
            Some(pointer) => self.pointers.define(id, pointer),
            None => Ok(()),
        }?)
    }

    /// Makes `id` a pointer to a whole block, if its type is a buffer reference.
    #[inline]
    pub(super) fn reference(&mut self, type_id: u32, id: u32) -> Result<bool, Error> {
        let shapes = &self.module.shapes;
        let Some(referent) = shapes.shape_of(type_id).and_then(|shape| shapes.referent(shape))
        else {
            return Ok(false);
        };
        let pointer = self.pointee(BlockKind::Reference, referent)?;
        self.pointers.define(id, pointer)?;
        Ok(true)
    }

    fn pointee(&mut self, kind: BlockKind, type_id: u32) -> Result<Pointer, Error> {
        let root = self.pointers.parts.pointee_root(kind, type_id)?;
        Ok(Pointer::Part(root, self.module.shapes.find(type_id).map_or(Path::Lost, Path::members)))
    }

    pub(super) fn heap_buffer(&mut self, mut instruction: Instruction) -> Result<(), Error> {
        let [ty, id, descriptor] = instruction.words_exactly()?;
        self.pointers.mark(descriptor, Usage::READ);
        let Some(&Shape::Pointer { class, pointee, .. }) = self.module.shapes.shape_of(ty) else {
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

    fn heap_kind(&self, is_storage: bool, block: u32) -> BlockKind {
        let record = self.module.shapes.find(block).and_then(|ty| self.module.shapes.record(ty));
        match is_storage || record == Some(Record::BufferBlock) {
            true => BlockKind::Storage,
            false => BlockKind::Uniform,
        }
    }

    /// The pointer with `id`, taken to point at the type that an untyped instruction names.
    pub(super) fn viewed_as(&mut self, id: u32, type_id: u32) -> Result<Option<Pointer>, Error> {
        let shapes = &self.module.shapes;
        let ty = shapes.find(type_id);
        self.pointers.mark(id, Usage::USED);
        Ok(match self.pointers.get(id) {
            Some(Pointer::Part(_, Path::Untyped { is_storage }))
                if ty.is_some_and(|ty| shapes.is_block(ty)) =>
            {
                Some(self.pointee(self.heap_kind(is_storage, type_id), type_id)?)
            }
            same @ Some(Pointer::Part(_, Path::Members(declared)))
                if ty == Some(declared as usize) =>
            {
                same
            }
            Some(Pointer::Part(part, _)) => Some(Pointer::Part(part, Path::Lost)),
            other => other,
        })
    }

    pub(super) fn chain(
        &mut self,
        id: u32,
        mut pointer: Pointer,
        indices: impl Iterator<Item = u32>,
    ) -> Result<(), Error> {
        for index in indices {
            pointer = self.step(pointer, self.module.constants.small(index, 0))?;
        }
        self.pointers.define(id, pointer)?;
        self.pointers.mark(id, Usage::USED);
        Ok(())
    }

    /// Where one index leads. It is `None` if it is not a constant.
    fn step(&mut self, pointer: Pointer, index: Option<u32>) -> Result<Pointer, Error> {
        let (shapes, parts) = (&self.module.shapes, &mut self.pointers.parts);
        let Pointer::Part(part, path) = pointer else { return Ok(pointer) };
        let ty = match path {
            Path::Elements => {
                return Ok(Pointer::Part(parts.child(part, index.unwrap_or(DYNAMIC))?, path));
            }
            Path::Members(ty) => ty as usize,
            Path::Untyped { .. } | Path::Lost => return Ok(Pointer::Part(part, Path::Lost)),
        };
        let member =
            index.and_then(|index| Some((index, *shapes.members(ty).get(index as usize)?)));
        Ok(match (shapes[ty].shape, member) {
            (Shape::Array { element, .. }, _) => Pointer::Part(part, Path::members(element)),
            (_, Some((index, ty))) => Pointer::Part(parts.child(part, index)?, Path::members(ty)),
            _ => Pointer::Part(part, Path::Lost),
        })
    }

    /// Asking a runtime array for its length uses it, but reads none of it.
    pub(super) fn length(&mut self, block: Option<Pointer>, member: u32) -> Result<(), Error> {
        if let Some(Pointer::Part(part, _)) =
            block.map(|block| self.step(block, Some(member))).transpose()?
        {
            self.pointers.parts.mark(part, Usage::USED);
        }
        Ok(())
    }
}
