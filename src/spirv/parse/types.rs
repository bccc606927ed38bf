//! Reads the instructions that declare types.

use super::grammar::{Decoration, FPEncoding, Op, StorageClass};
use super::ids::Definition;
use super::images::Image;
use super::instructions::Instruction;
use super::module::Module;
use super::shapes::{Declared, Record, Shape, TypeIndex, is_external};
use crate::layout::{Count, count};
use crate::spirv::{Error, Formula};
use crate::types::{BaseType, Handle, MAX_DEPTH, SamplerDim, Type, TypeError};
use crate::util::fallible::TryPush;

/// Asking for a type by its id.
impl<'a, 'm> Module<'a, 'm> {
    #[inline]
    pub(crate) fn type_index(&self, id: u32) -> Option<TypeIndex> {
        match self.definition(id) {
            Definition::Type(index) | Definition::HandleType(index) => Some(index as usize),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn shape_of(&self, id: u32) -> Option<&Shape<'a, 'm>> {
        self.type_index(id).map(|index| &self.shapes[index].shape)
    }

    #[inline]
    pub(crate) fn defined_type(&self, id: u32) -> Result<TypeIndex, Error> {
        match self.type_index(id) {
            Some(index) => Ok(index),
            None => Err(Error::Undefined { id, wanted: "a type" }),
        }
    }

    /// The type with `id`, or why it cannot be used.
    #[inline]
    pub(crate) fn usable(&self, id: u32) -> Result<TypeIndex, Error> {
        let index = self.defined_type(id)?;
        self.shapes.problem(index).map_or(Ok(index), |problem| Err(*problem))
    }

    /// The id of the struct, or array of structs, that a buffer reference points at.
    pub(crate) fn referent(&self, shape: &Shape) -> Option<u32> {
        let is_record = |ty| self.shapes.record(ty).is_some() || self.shapes.problem(ty).is_some();
        match *shape {
            Shape::Pointer {
                class: Some(StorageClass::PhysicalStorageBuffer), pointee, ..
            } => pointee.filter(|&id| self.type_index(id).is_some_and(is_record)),
            _ => None,
        }
    }

    /// How many ray queries a variable with this pointer type holds, if it holds any.
    #[inline]
    pub(crate) fn ray_queries(&self, pointer: u32) -> Option<Count> {
        let &Shape::Pointer { pointee, .. } =
            self.shapes.has_ray_queries.then(|| self.shape_of(pointer))??
        else {
            return None;
        };
        let ty = self.type_index(pointee?)?;
        matches!(self.shapes.innermost(ty), Shape::RayQuery).then_some(self.shapes[ty].elements)
    }
}

/// Defining a type.
impl<'a, 'm> Module<'a, 'm> {
    /// Inlined for the speed goal, so that the type is written straight into its list.
    #[inline(always)]
    fn declare(
        &mut self,
        new: Declared<'a, 'm>,
        is_handle: bool,
        at: Instruction,
    ) -> Result<(), Error> {
        let (id, index) = (new.id, self.shapes.len() as u32);
        self.shapes.declared.try_push(new)?;
        self.define(
            id,
            if is_handle { Definition::HandleType(index) } else { Definition::Type(index) },
            at,
        )
    }

    /// Declares a type that is an error only if the interface has it.
    #[cold]
    fn declare_unusable(&mut self, id: u32, cause: Error, at: Instruction) -> Result<(), Error> {
        if cause == Error::OutOfMemory {
            return Err(cause);
        }
        let mut new = Declared::new(id, Shape::Unusable, self.shapes.len());
        new.problem = Some(self.shapes.add_problem(cause)?);
        self.declare(new, false, at)
    }

    /// Notes what may be a type from an extension that the grammar lacks.
    pub(super) fn add_guessed_type(&mut self, id: u32, at: Instruction) -> Result<(), Error> {
        let (index, value) = (self.shapes.len(), at.opcode.into());
        self.declare_unusable(
            id,
            Error::Unsupported { id, what: "a type with opcode", value },
            at,
        )?;
        self.shapes.declared[index].is_guess = true;
        Ok(())
    }

    /// Takes `void`, a number or a vector. It is inlined for the speed goal, so that each
    /// common type gets code of its own.
    #[inline(always)]
    pub(super) fn add_leaf(&mut self, op: Op, mut operands: Instruction<'m>) -> Result<(), Error> {
        let id = operands.word()?;
        match self.leaf(op, id, operands) {
            Ok(shape) => self.declare(Declared::new(id, shape, self.shapes.len()), false, operands),
            Err(cause) => self.declare_unusable(id, cause, operands),
        }
    }

    /// Takes any type but a pointer.
    #[inline(never)]
    pub(super) fn add_type(&mut self, op: Op, mut operands: Instruction<'m>) -> Result<(), Error> {
        let id = operands.word()?;
        let length =
            operands.word_at(1).filter(|_| matches!(op, Op::TypeArray | Op::TypeVectorIdEXT));
        // The caller's values are refused even if only a function's own array has this length.
        length.map_or(Ok(()), |length| self.check_override(length, 0))?;
        let mut new = Declared::new(id, Shape::Unusable, self.shapes.len());
        new.sized_by = length.and_then(|id| self.formula(id, 0));
        let parsed = match op {
            Op::TypeStruct => self.structure(&mut new, operands),
            Op::TypeArray | Op::TypeRuntimeArray => self.array(&mut new, op, operands),
            _ => self.leaf(op, id, operands).map(|shape| new.shape = shape),
        };
        match parsed {
            Err(cause) => self.declare_unusable(id, cause, operands),
            Ok(()) if new.depth > MAX_DEPTH => {
                self.declare_unusable(id, Error::Type { id, cause: TypeError::TooDeep }, operands)
            }
            Ok(()) => {
                self.shapes.has_ray_queries |= matches!(new.shape, Shape::RayQuery);
                let innermost = self.shapes.declared.get(new.innermost).unwrap_or(&new);
                self.declare(new, innermost.shape.is_handle(), operands)
            }
        }
    }

    /// Inlined for the speed goal, since a third of most modules' types are pointers.
    #[inline(always)]
    pub(super) fn add_pointer(&mut self, op: Op, mut operands: Instruction) -> Result<(), Error> {
        let [id, raw_class] = operands.words_exactly()?;
        let class = StorageClass::from_u32(raw_class);
        self.shapes.has_external_memory |=
            is_external(class) && class != Some(StorageClass::Uniform);
        let pointee = if op == Op::TypePointer { Some(operands.word()?) } else { None };
        let is_reference = class == Some(StorageClass::PhysicalStorageBuffer);
        let stride = if is_reference { self.add_reference(id, pointee)? } else { None };
        let shape = Shape::Pointer { class, pointee, stride };
        // Structs may already hold a pointer that was declared forward.
        match self.type_index(id).map(|index| &mut self.shapes.declared[index].shape) {
            Some(forward @ Shape::Pointer { pointee: None, .. }) if op == Op::TypePointer => {
                *forward = shape;
                Ok(())
            }
            _ => self.declare(Declared::new(id, shape, self.shapes.len()), false, operands),
        }
    }

    /// Gives a buffer reference's `ArrayStride`.
    #[cold]
    fn add_reference(&mut self, id: u32, pointee: Option<u32>) -> Result<Option<u32>, Error> {
        self.shapes.has_references = true;
        let stride = self.decorations(id)?.get(Decoration::ArrayStride).filter(|&bytes| bytes != 0);
        pointee.zip(stride).map_or(Ok(()), |pair| self.shapes.pointer_strides.try_push(pair))?;
        Ok(stride)
    }

    /// Gives `outer` what follows from holding the type with `id`.
    #[inline]
    fn hold(&mut self, outer: &mut Declared, id: u32) -> Result<TypeIndex, Error> {
        let index = self.defined_type(id)?;
        let inner = &self.shapes[index];
        outer.depth = outer.depth.max(inner.depth + 1);
        if inner.sized_by.is_some() {
            outer.sized_by = Formula::join([outer.sized_by, inner.sized_by]);
        }
        outer.problem = outer.problem.or(inner.problem);
        self.shapes.has_followed_composites |= inner.shape.is_handle()
            || matches!(inner.shape, Shape::Pointer { .. } | Shape::Unusable);
        Ok(index)
    }

    fn structure(
        &mut self,
        new: &mut Declared<'a, 'm>,
        operands: Instruction,
    ) -> Result<(), Error> {
        let first = u32::try_from(self.shapes.members.len()).or(Err(Error::OutOfMemory))?;
        for member in operands.words() {
            let member = self.hold(new, member)?;
            self.shapes.members.try_push(member)?;
        }
        let decorations = self.decorations(new.id)?;
        let kinds = [
            (Decoration::BufferBlock, Record::BufferBlock),
            (Decoration::Block, Record::Block),
            (Decoration::CPacked, Record::Packed),
        ];
        let kind = kinds.into_iter().find(|pair| decorations.has(pair.0));
        let kind = kind.map_or(Record::Struct, |pair| pair.1);
        self.shapes.has_external_memory |= kind == Record::BufferBlock;
        let (name, count) = (decorations.name, operands.words().len() as u32);
        new.shape = Shape::Struct { kind, name, first, count };
        Ok(())
    }

    /// An array whose length cannot be worked out keeps its element, which tells its descriptor type.
    fn array(
        &mut self,
        new: &mut Declared,
        op: Op,
        mut operands: Instruction,
    ) -> Result<(), Error> {
        let element = self.hold(new, operands.word()?)?;
        let mut length = 0;
        if op == Op::TypeArray {
            match self.length(operands.word()?, new.id) {
                Ok(0) => return Err(operands.malformed()),
                Ok(known) => length = known,
                Err(cause) => {
                    new.problem = Some(self.shapes.add_problem(cause)?);
                    new.has_unknown_length = true;
                }
            }
        }
        let inner = &self.shapes[element];
        new.has_unknown_length |= inner.has_unknown_length;
        (new.innermost, new.elements) = (inner.innermost, inner.elements * count(length));
        new.shape = Shape::Array { element, length };
        Ok(())
    }

    #[inline]
    fn builtin(&self, operands: &mut Instruction) -> Result<Type<'a>, Error> {
        let id = operands.word()?;
        match self.shape_of(id) {
            Some(&Shape::Builtin(ty)) => Ok(ty),
            _ => self.usable(id).and(Err(operands.malformed())),
        }
    }

    /// Inlined for the speed goal, as `add_leaf` is.
    #[inline(always)]
    fn leaf(&self, op: Op, id: u32, mut operands: Instruction<'m>) -> Result<Shape<'a, 'm>, Error> {
        let cache = self.cache;
        let unsupported = |what, value| Error::Unsupported { id, what, value };
        let builtin = |ty: Result<_, _>| ty.map(Shape::Builtin).map_err(Error::of_type(id));
        match op {
            Op::TypeVoid => Ok(Shape::Builtin(cache.void())),
            Op::TypeBool => builtin(cache.scalar(BaseType::Bool)),
            Op::TypeInt => {
                let [width, signed] = operands.words_exactly()?;
                let base = BaseType::integer(width, signed != 0);
                builtin(cache.scalar(base.ok_or_else(|| unsupported("width", width))?))
            }
            Op::TypeFloat => {
                let (width, encoding) = (operands.word()?, operands.word_at(0));
                builtin(cache.scalar(match encoding.map(|raw| (FPEncoding::from_u32(raw), raw)) {
                    None => BaseType::float(width).ok_or_else(|| unsupported("width", width))?,
                    Some((Some(FPEncoding::BFloat16KHR), _)) => BaseType::BFloat16,
                    Some((Some(FPEncoding::Float8E4M3EXT), _)) => BaseType::FloatE4m3fn,
                    Some((Some(FPEncoding::Float8E5M2EXT), _)) => BaseType::FloatE5m2,
                    Some((_, raw)) => return Err(unsupported("float encoding", raw)),
                }))
            }
            Op::TypeVector | Op::TypeVectorIdEXT => {
                let (component, count) = (self.builtin(&mut operands)?, operands.word()?);
                let length = if op == Op::TypeVector { count } else { self.length(count, id)? };
                if !component.is_scalar() || length == 0 {
                    return Err(operands.malformed());
                }
                let vector = cache.vector(component.base(), length);
                Ok(vector.map_or(Shape::LongVector { component, length }, Shape::Builtin))
            }
            Op::TypeMatrix => match (self.builtin(&mut operands)?, operands.word()?) {
                (column, count @ 2..) if column.is_vector() => {
                    builtin(cache.matrix(column.base(), column.rows(), count))
                }
                _ => Err(operands.malformed()),
            },
            Op::TypeImage => {
                let sampled = self.builtin(&mut operands)?.base();
                Image::parse(cache, id, sampled, operands).map(Shape::Image)
            }
            Op::TypeSampledImage => match self.shapes[self.usable(operands.word()?)?].shape {
                Shape::Image(image) => {
                    let handle = image.ty.handle().ok_or_else(|| operands.malformed())?;
                    image.combined(id, handle).map(Shape::Image)
                }
                _ => Err(operands.malformed()),
            },
            Op::TypeSampler => builtin(cache.sampler(Handle {
                dim: SamplerDim::D1,
                sampled: BaseType::Void,
                arrayed: false,
                shadow: false,
            })),
            Op::TypeOpaque => operands.string().map(Shape::Opaque),
            Op::TypeBufferEXT => match StorageClass::from_u32(operands.word()?) {
                Some(StorageClass::Uniform) => Ok(Shape::Opaque(c"uniform_buffer")),
                _ => Ok(Shape::Opaque(c"storage_buffer")),
            },
            Op::TypeRayQueryKHR => Ok(Shape::RayQuery),
            Op::TypeTensorARM => Ok(Shape::Tensor),
            Op::TypeAccelerationStructureKHR => Ok(Shape::AccelerationStructure),
            _ => Err(unsupported("a type with opcode", operands.opcode.into())),
        }
    }
}
