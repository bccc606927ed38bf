//! The module's types as it declares them. None is put in the cache until the interface needs it.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::constants::Constants;
use super::decorations::Annotations;
use super::grammar::{Decoration, FPEncoding, Op, StorageClass, is_external};
use super::ids::ById;
use super::images::Image;
use super::instructions::Instruction;
use crate::layout::{Count, count};
use crate::spirv::{Error, Formula};
use crate::types::{BaseType, Handle, MAX_DEPTH, SamplerDim, Type, TypeCache, TypeError};
use crate::util::fallible::{TryPush, try_with_capacity};

/// A position in [`Shapes`]. A type comes after those that it holds, so none can hold itself.
pub(crate) type TypeIndex = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Record {
    Struct,
    Packed,
    Block,
    BufferBlock,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape<'a, 'm> {
    /// `void`, a number, a vector or matrix that GLSL has, or a bare sampler.
    Builtin(Type<'a>),
    LongVector {
        component: Type<'a>,
        length: u32,
    },
    Image(Image<'a>),
    Array {
        element: TypeIndex,
        length: u32,
    },
    /// The members are `count` from `first` in the pool.
    Struct {
        kind: Record,
        name: Option<&'m CStr>,
        first: u32,
        count: u32,
    },
    /// A type that is known only by its name.
    Opaque(&'m CStr),
    Tensor,
    AccelerationStructure,
    RayQuery,
    /// `pointee` is an id, which may be defined later. An untyped pointer has none.
    Pointer {
        class: Option<StorageClass>,
        pointee: Option<u32>,
        /// The `ArrayStride` of a buffer reference.
        stride: Option<u32>,
        /// A store through it can be seen outside the shader.
        is_external: bool,
    },
    /// An index into `Shapes::problems`. It is an error only if the interface uses the type.
    Unusable(usize),
}

impl Shape<'_, '_> {
    /// Whether a shader may write through a value of this type.
    pub(crate) fn is_storage_handle(&self) -> bool {
        match self {
            Self::Image(image) => image.ty.base() == BaseType::Image,
            other => matches!(other, Self::Tensor),
        }
    }

    /// Whether a value of this type only names an image, a sampler or a tensor.
    pub(crate) fn is_handle(&self) -> bool {
        match self {
            Self::Builtin(ty) => ty.base() == BaseType::Sampler,
            other => matches!(other, Self::Image(_) | Self::Tensor),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Declared<'a, 'm> {
    pub(crate) id: u32,
    pub(crate) shape: Shape<'a, 'm>,
    /// The type under all its arrays.
    pub(crate) innermost: TypeIndex,
    pub(crate) depth: u32,
    /// The product of the lengths of its arrays.
    elements: Count,
    /// It is a handle, or an array of them.
    pub(crate) is_handle: bool,
    /// How specialisation constants give the lengths anywhere in it, if they give any.
    pub(crate) sized_by: Option<Formula>,
    /// It comes from an unknown instruction, which may define no type at all.
    is_guess: bool,
}

impl<'a, 'm> Declared<'a, 'm> {
    /// A type that holds no other, and has this index.
    fn new(id: u32, shape: Shape<'a, 'm>, innermost: TypeIndex) -> Self {
        let (elements, is_handle) = (count(1u32), shape.is_handle());
        Self {
            id,
            shape,
            innermost,
            depth: 0,
            elements,
            is_handle,
            sized_by: None,
            is_guess: false,
        }
    }
}

pub(crate) struct Shapes<'a, 'm> {
    cache: &'a TypeCache,
    declared: ById<Declared<'a, 'm>>,
    members: Vec<TypeIndex>,
    problems: Vec<Error>,
    /// The id of what a buffer reference points at, and its stride. `finish` sorts them.
    pointer_strides: Vec<(u32, u32)>,
    pub(crate) has_references: bool,
    /// The module has a type of memory that it can write, and that others can see.
    pub(crate) has_external_memory: bool,
    pub(crate) has_ray_queries: bool,
}

impl<'a, 'm> core::ops::Index<TypeIndex> for Shapes<'a, 'm> {
    type Output = Declared<'a, 'm>;

    fn index(&self, index: TypeIndex) -> &Self::Output {
        &self.declared.all[index]
    }
}

impl<'a, 'm> Shapes<'a, 'm> {
    pub(crate) fn new(cache: &'a TypeCache, dense_ids: usize) -> Result<Self, Error> {
        let declared = ById::new(dense_ids, try_with_capacity(64)?)?;
        Ok(Self {
            cache,
            declared,
            members: try_with_capacity(64)?,
            problems: Vec::new(),
            pointer_strides: Vec::new(),
            has_references: false,
            has_external_memory: false,
            has_ray_queries: false,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.declared.all.len()
    }

    #[inline]
    pub(crate) fn find(&self, id: u32) -> Option<TypeIndex> {
        self.declared.index(id)
    }

    #[inline]
    pub(crate) fn shape_of(&self, id: u32) -> Option<&Shape<'a, 'm>> {
        self.declared.get(id).map(|declared| &declared.shape)
    }

    /// The type with `id`, or why it cannot be used.
    #[inline]
    pub(crate) fn usable(&self, id: u32) -> Result<TypeIndex, Error> {
        let index = self.find(id).ok_or(Error::Undefined { id, wanted: "a type" })?;
        match self[index].shape {
            Shape::Unusable(problem) => Err(self.problems[problem]),
            _ => Ok(index),
        }
    }

    pub(crate) fn innermost(&self, index: TypeIndex) -> &Shape<'a, 'm> {
        &self[self[index].innermost].shape
    }

    /// What kind of struct lies under a type's arrays, if any does.
    pub(crate) fn record(&self, index: TypeIndex) -> Option<Record> {
        match *self.innermost(index) {
            Shape::Struct { kind, .. } => Some(kind),
            _ => None,
        }
    }

    pub(crate) fn is_block(&self, index: TypeIndex) -> bool {
        matches!(self.record(index), Some(Record::Block | Record::BufferBlock))
    }

    /// The types of a struct's members. Other types have none.
    pub(crate) fn members(&self, index: TypeIndex) -> &[TypeIndex] {
        match self[index].shape {
            Shape::Struct { first, count, .. } => &self.members[first as usize..][..count as usize],
            _ => &[],
        }
    }

    /// The id of the struct, or array of structs, that a buffer reference points at.
    pub(crate) fn referent(&self, shape: &Shape) -> Option<u32> {
        let is_record =
            |ty| self.record(ty).is_some() || matches!(self[ty].shape, Shape::Unusable(_));
        match *shape {
            Shape::Pointer {
                class: Some(StorageClass::PhysicalStorageBuffer), pointee, ..
            } => pointee.filter(|&id| self.find(id).is_some_and(is_record)),
            _ => None,
        }
    }

    /// How many ray queries a variable with this pointer type holds, if it holds any.
    pub(crate) fn ray_queries(&self, pointer: u32) -> Option<Count> {
        let &Shape::Pointer { pointee, .. } =
            self.has_ray_queries.then(|| self.shape_of(pointer))??
        else {
            return None;
        };
        let ty = self.find(pointee?)?;
        matches!(self.innermost(ty), Shape::RayQuery).then_some(self[ty].elements)
    }

    /// Call once, after the last type has been added.
    pub(crate) fn finish(&mut self) {
        self.pointer_strides.sort_unstable();
        self.pointer_strides.dedup();
    }

    /// Each stride that a buffer reference to the type with `id` has.
    pub(crate) fn pointer_strides(&self, id: u32) -> impl Iterator<Item = u32> + '_ {
        let first = self.pointer_strides.partition_point(|pair| pair.0 < id);
        self.pointer_strides[first..].iter().map_while(move |pair| (pair.0 == id).then_some(pair.1))
    }

    /// Notes what may be a type from an extension that the reader does not know.
    pub(crate) fn add_unknown(&mut self, id: u32, opcode: u16) -> Result<(), Error> {
        let unknown = Error::Unsupported { id, what: "a type with opcode", value: opcode.into() };
        self.define_unusable(id, unknown, true)
    }

    pub(crate) fn add(
        &mut self,
        op: Op,
        mut operands: Instruction<'m>,
        annotations: &Annotations<'m>,
        constants: &Constants,
    ) -> Result<(), Error> {
        let id = operands.word()?;
        // An id is defined once, which also means that its annotations are decoded once.
        match self.declared.get(id) {
            Some(earlier) if earlier.is_guess => {}
            Some(Declared { shape: Shape::Pointer { pointee: None, .. }, .. })
                if op == Op::TypePointer => {}
            Some(_) => return Err(operands.malformed()),
            None => {}
        }
        if matches!(op, Op::TypePointer | Op::TypeForwardPointer | Op::TypeUntypedPointerKHR) {
            return self.pointer(op, id, operands, annotations);
        }
        let shape = match op {
            Op::TypeStruct => self.structure(id, operands, annotations),
            _ => self.parse(op, id, operands, constants),
        };
        let has_length = matches!(op, Op::TypeArray | Op::TypeVectorIdEXT);
        let length = operands.word_at(1).filter(|_| has_length);
        // The caller's values are refused even if only a function's own array has this length.
        length.map_or(Ok(()), |length| constants.check_override(length, 0))?;
        match shape {
            Ok(shape) => self.define(id, shape, length.and_then(|id| constants.formula(id, 0))),
            Err(Error::OutOfMemory) => Err(Error::OutOfMemory),
            Err(problem) => self.define_unusable(id, problem, false),
        }
    }

    fn define(
        &mut self,
        id: u32,
        shape: Shape<'a, 'm>,
        sized_by: Option<Formula>,
    ) -> Result<(), Error> {
        let mut new = Declared { sized_by, ..Declared::new(id, shape, self.len()) };
        let held = match &shape {
            Shape::Array { element, length } => {
                let inner = &self[*element];
                (new.innermost, new.is_handle) = (inner.innermost, inner.is_handle);
                new.elements = inner.elements * count(*length);
                core::slice::from_ref(element)
            }
            &Shape::Struct { first, .. } => &self.members[first as usize..],
            _ => &[],
        };
        for &inner in held {
            new.depth = new.depth.max(self[inner].depth + 1);
            new.sized_by = Formula::join([new.sized_by, self[inner].sized_by]);
        }
        if new.depth > MAX_DEPTH {
            return self.define_unusable(id, Error::Type { id, cause: TypeError::TooDeep }, false);
        }
        self.has_ray_queries |= matches!(shape, Shape::RayQuery);
        self.has_external_memory |=
            matches!(shape, Shape::Struct { kind: Record::BufferBlock, .. });
        Ok(self.declared.define(id, new)?)
    }

    #[cold]
    fn define_unusable(&mut self, id: u32, problem: Error, is_guess: bool) -> Result<(), Error> {
        let new = Declared::new(id, Shape::Unusable(self.problems.len()), self.len());
        self.problems.try_push(problem)?;
        Ok(self.declared.define(id, Declared { is_guess, ..new })?)
    }

    fn pointer(
        &mut self,
        op: Op,
        id: u32,
        mut operands: Instruction,
        annotations: &Annotations,
    ) -> Result<(), Error> {
        let raw_class = operands.word()?;
        let (class, is_external) = (StorageClass::from_u32(raw_class), is_external(raw_class));
        self.has_external_memory |= is_external && class != Some(StorageClass::Uniform);
        let pointee = if op == Op::TypePointer { Some(operands.word()?) } else { None };
        let mut stride = None;
        if class == Some(StorageClass::PhysicalStorageBuffer) {
            self.has_references = true;
            stride = annotations.of(id)?.get(Decoration::ArrayStride).filter(|&bytes| bytes != 0);
            pointee
                .zip(stride)
                .into_iter()
                .try_for_each(|pair| self.pointer_strides.try_push(pair))?;
        }
        let shape = Shape::Pointer { class, pointee, stride, is_external };
        // Structs may already hold a pointer that was declared forward.
        match self.find(id).filter(|&index| !self[index].is_guess) {
            Some(index) => self.declared.all[index].shape = shape,
            None => self.declared.define(id, Declared::new(id, shape, self.len()))?,
        }
        Ok(())
    }

    fn structure(
        &mut self,
        id: u32,
        operands: Instruction,
        annotations: &Annotations<'m>,
    ) -> Result<Shape<'a, 'm>, Error> {
        let first = u32::try_from(self.members.len()).or(Err(Error::OutOfMemory))?;
        for member in operands.words() {
            self.members.try_push(self.usable(member)?)?;
        }
        let decorations = annotations.of(id)?;
        let kinds = [
            (Decoration::BufferBlock, Record::BufferBlock),
            (Decoration::Block, Record::Block),
            (Decoration::CPacked, Record::Packed),
        ];
        let kind = kinds.iter().find(|pair| decorations.has(pair.0));
        let (name, count) = (decorations.name, operands.words().len() as u32);
        Ok(Shape::Struct { kind: kind.map_or(Record::Struct, |pair| pair.1), name, first, count })
    }

    fn builtin(&self, operands: &mut Instruction) -> Result<Type<'a>, Error> {
        match self[self.usable(operands.word()?)?].shape {
            Shape::Builtin(ty) => Ok(ty),
            _ => Err(operands.malformed()),
        }
    }

    fn parse(
        &self,
        op: Op,
        id: u32,
        mut operands: Instruction<'m>,
        constants: &Constants,
    ) -> Result<Shape<'a, 'm>, Error> {
        let cache = self.cache;
        let unsupported = |what, value| Error::Unsupported { id, what, value };
        let builtin = |ty: Result<_, _>| ty.map(Shape::Builtin).map_err(Error::of_type(id));
        match op {
            Op::TypeVoid => Ok(Shape::Builtin(cache.void())),
            Op::TypeBool => builtin(cache.scalar(BaseType::Bool)),
            Op::TypeInt => {
                let [width, signed] = operands.words_exactly()?;
                let base = BaseType::integer(width, signed != 0);
                builtin(cache.scalar(base.ok_or(unsupported("width", width))?))
            }
            Op::TypeFloat => {
                let (width, encoding) = (operands.word()?, operands.word_at(0));
                builtin(cache.scalar(match encoding.map(|raw| (FPEncoding::from_u32(raw), raw)) {
                    None => BaseType::float(width).ok_or(unsupported("width", width))?,
                    Some((Some(FPEncoding::BFloat16KHR), _)) => BaseType::BFloat16,
                    Some((Some(FPEncoding::Float8E4M3EXT), _)) => BaseType::FloatE4m3fn,
                    Some((Some(FPEncoding::Float8E5M2EXT), _)) => BaseType::FloatE5m2,
                    Some((None, raw)) => return Err(unsupported("float encoding", raw)),
                }))
            }
            Op::TypeVector | Op::TypeVectorIdEXT => {
                let (component, count) = (self.builtin(&mut operands)?, operands.word()?);
                let length =
                    if op == Op::TypeVector { count } else { constants.length(count, id)? };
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
            Op::TypeArray => {
                let [element, length] = operands.words_exactly()?;
                let (element, length) = (self.usable(element)?, constants.length(length, id)?);
                if length == 0 {
                    return Err(operands.malformed());
                }
                Ok(Shape::Array { element, length })
            }
            Op::TypeRuntimeArray => {
                Ok(Shape::Array { element: self.usable(operands.word()?)?, length: 0 })
            }
            Op::TypeImage => {
                let sampled = self.builtin(&mut operands)?.base();
                Image::parse(cache, id, sampled, operands).map(Shape::Image)
            }
            Op::TypeSampledImage => match self[self.usable(operands.word()?)?].shape {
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
            Op::TypeRayQueryKHR => Ok(Shape::RayQuery),
            Op::TypeTensorARM => Ok(Shape::Tensor),
            Op::TypeAccelerationStructureKHR => Ok(Shape::AccelerationStructure),
            _ => Err(unsupported("a type with opcode", operands.opcode.into())),
        }
    }
}
