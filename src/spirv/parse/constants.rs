//! The integer constants that array lengths, indices and workgroup sizes come from.

use alloc::vec::Vec;

use super::arithmetic::evaluate;
use super::grammar::{Op, Operation};
use super::ids::{ById, small_list};
use super::instructions::Instruction;
use crate::Budget;
use crate::nir::Constant;
use crate::spirv::{Error, Excerpt, Formula, SpecConstant};
use crate::types::Type;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_copy_name, try_with_capacity};

#[derive(Clone, Copy)]
enum Value<'m> {
    /// An integer or a Boolean.
    Scalar { bits: Constant, width: u32 },
    /// A vector that was worked out. Its components start at `first` in the pool.
    Vector { first: usize, count: u32, width: u32 },
    /// The remaining operands are the ids of its parts.
    Composite(Instruction<'m>),
    /// Every part is the constant with this id.
    Replicated(u32),
    /// A null or undefined value of any type: every part is zero.
    Zero,
    /// What cannot be worked out, which matters only as an array's length.
    Unknown,
}

#[derive(Clone, Copy)]
struct EvaluatedConstant<'m> {
    value: Value<'m>,
    /// A specialisation constant that can change it.
    source: Option<Source>,
}

/// The greatest of several is the one to blame for a bad result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Source {
    /// The caller has given it another value than its default.
    is_overridden: bool,
    /// Its index in `Constants::spec_constants`.
    index: u32,
    /// How it and any others give the constant's value.
    formula: Formula,
}

pub(crate) struct Constants<'m> {
    evaluated: ById<EvaluatedConstant<'m>>,
    pool: Vec<Constant>,
    spec_constants: Vec<SpecConstant>,
    /// The ids that instructions from unknown extensions seem to define.
    guesses: Table<u32, ()>,
}

impl<'m> Constants<'m> {
    pub(crate) fn new(dense_ids: usize) -> Result<Self, Error> {
        Ok(Self {
            evaluated: ById::new(dense_ids, small_list()?)?,
            pool: Vec::new(),
            spec_constants: Vec::new(),
            guesses: Table::default(),
        })
    }

    pub(crate) fn is_defined(&self, id: u32) -> bool {
        self.evaluated.index(id).is_some()
    }

    /// How specialisation constants give a component of the constant with `id`, if they do.
    pub(crate) fn formula(&self, id: u32, index: u32) -> Option<Formula> {
        Some(self.source(self.narrowest(id, index).0)?.formula)
    }

    /// A component of a composite is a constant of its own.
    fn narrowest(&self, id: u32, index: u32) -> (u32, u32) {
        match self.value(id) {
            Some(Value::Composite(parts)) => (parts.word_at(index).unwrap_or(id), 0),
            _ => (id, index),
        }
    }

    fn source(&self, id: u32) -> Option<Source> {
        self.evaluated.get(id)?.source
    }

    /// The module's specialisation constants, for one reading to keep.
    pub(crate) fn copy_spec_constants(&self, budget: &Budget) -> Result<Vec<SpecConstant>, Error> {
        let mut copies = try_with_capacity(self.spec_constants.len())?;
        for constant in &self.spec_constants {
            let name = try_copy_name(constant.name.as_deref())?;
            budget.charge(
                size_of::<SpecConstant>() + name.as_ref().map_or(0, |name| name.count_bytes()),
            )?;
            copies.try_push(SpecConstant { name, ..*constant })?;
        }
        Ok(copies)
    }

    /// Refuses a length or a workgroup's size that a specialisation constant makes 0 or negative.
    /// An unsigned one from 2^31 up counts as negative, since that is what `N - 1` gives for 0.
    fn check_length(&self, id: u32, index: u32) -> Result<(), Error> {
        let (id, index) = self.narrowest(id, index);
        let (Some(source), Some((_, length @ ..=0))) = (self.source(id), self.component(id, index))
        else {
            return Ok(());
        };
        let SpecConstant { id, name, .. } = &self.spec_constants[source.index as usize];
        let (name, length) =
            (Excerpt::of_name(name.as_deref()), length.try_into().unwrap_or(i32::MIN));
        Err(Error::Length { id: *id, name, length })
    }

    /// The same check, but only for a constant that a value from the caller has changed.
    pub(crate) fn check_override(&self, id: u32, index: u32) -> Result<(), Error> {
        match self.source(id) {
            Some(Source { is_overridden: true, .. }) => self.check_length(id, index),
            _ => Ok(()),
        }
    }

    /// The length of the array or vector type with id `user`.
    pub(crate) fn length(&self, id: u32, user: u32) -> Result<u32, Error> {
        self.check_length(id, 0).and_then(|()| self.size(id, user))
    }

    /// A component of an integer constant, if it is known and below 2^32.
    #[inline]
    pub(crate) fn small(&self, id: u32, index: u32) -> Option<u32> {
        u32::try_from(match self.evaluated.get(id)?.value {
            Value::Scalar { bits, .. } => bits.0,
            _ => self.component(id, index)?.0,
        })
        .ok()
    }

    /// A length, stride or offset of the type with id `user`.
    pub(crate) fn size(&self, id: u32, user: u32) -> Result<u32, Error> {
        self.small(id, 0).ok_or_else(|| {
            match self.is_defined(id) || self.guesses.contains_key(&id) {
                true => Error::Unsupported { id: user, what: "a size from constant", value: id },
                false => Error::Undefined { id, wanted: "a constant" },
            }
        })
    }

    pub(crate) fn add_guess(&mut self, id: u32) -> Result<(), Error> {
        Ok(self.guesses.try_push((id, ()))?)
    }

    /// Takes a specialisation constant that has an id, with the value that it has been given.
    pub(crate) fn add_specialized(&mut self, id: u32, constant: SpecConstant) -> Result<(), Error> {
        let value = Value::Scalar { bits: constant.bits, width: constant.base.bit_size() };
        let is_overridden = constant.bits != constant.default_bits;
        let (index, formula) =
            (self.spec_constants.len() as u32, Formula::of_constant(constant.id));
        let source = Some(Source { is_overridden, index, formula });
        self.spec_constants.try_push(constant)?;
        Ok(self.evaluated.define(id, EvaluatedConstant { value, source })?)
    }

    /// Takes an `OpConstant`, which most constants are.
    #[inline]
    pub(crate) fn add_literal(
        &mut self,
        ty: Type,
        id: u32,
        operands: Instruction,
    ) -> Result<(), Error> {
        let width = ty.base().bit_size();
        let bits = literal(Op::Constant, width, operands).filter(|_| !ty.base().is_float());
        let bits = bits.and_then(|bits| Constant::from_bits(bits, width));
        let value = bits.map_or(Value::Unknown, |bits| Value::Scalar { bits, width });
        Ok(self.evaluated.define(id, EvaluatedConstant { value, source: None })?)
    }

    /// `ty` is the constant's type, if that is no aggregate.
    pub(crate) fn add(
        &mut self,
        op: Op,
        ty: Option<Type>,
        id: u32,
        operands: Instruction<'m>,
    ) -> Result<(), Error> {
        let operation = operands.word_at(0).filter(|_| op == Op::SpecConstantOp);
        let operation = operation.and_then(Operation::from_u32);
        let value = match (op, ty) {
            (Op::ConstantComposite, _) => Value::Composite(operands),
            (Op::ConstantCompositeReplicateEXT, _) => {
                operands.word_at(0).map_or(Value::Unknown, Value::Replicated)
            }
            (Op::ConstantNull, _) => Value::Zero,
            _ if operation == Some(Operation::CompositeExtract) => {
                self.extract(operands.words().skip(1)).unwrap_or(Value::Unknown)
            }
            (_, Some(ty)) if ty.is_vector_or_scalar() && !ty.base().is_float() => {
                self.evaluate_components(op, ty, operands)?
            }
            _ => Value::Unknown,
        };
        let ids = match (op, operation) {
            (Op::ConstantComposite | Op::ConstantCompositeReplicateEXT, _) => 0..usize::MAX,
            (_, Some(Operation::CompositeExtract)) => 1..2,
            (_, Some(Operation::CompositeInsert | Operation::VectorShuffle)) => 1..3,
            (Op::SpecConstantOp, _) => 1..usize::MAX,
            _ => 0..0,
        };
        let sources =
            operands.words().take(ids.end).skip(ids.start).filter_map(|id| self.source(id));
        let source = sources.max().map(|source| {
            let add = |formula: Formula, (at, word): (usize, u32)| match self.source(word) {
                _ if !ids.contains(&at) => formula.with_word(word),
                Some(operand) => formula.with(operand.formula),
                None => formula.with_word(self.small(word, 0).unwrap_or(0)),
            };
            let start = Formula::of_constant(u32::MAX);
            Source { formula: operands.words().enumerate().fold(start, add), ..source }
        });
        Ok(self.evaluated.define(id, EvaluatedConstant { value, source })?)
    }

    fn evaluate_components(
        &mut self,
        op: Op,
        ty: Type,
        operands: Instruction,
    ) -> Result<Value<'m>, Error> {
        let (first, count, width) = (self.pool.len(), ty.rows(), ty.base().bit_size());
        for index in 0..count {
            let value = match op {
                Op::SpecConstantOp => self.operate(width, operands, index),
                _ => literal(op, width, operands),
            };
            let Some(bits) = value.and_then(|value| Constant::from_bits(value, width)) else {
                return Ok(Value::Unknown);
            };
            if count == 1 {
                return Ok(Value::Scalar { bits, width });
            }
            self.pool.try_push(bits)?;
        }
        Ok(Value::Vector { first, count, width })
    }

    /// Component `index` of what an `OpSpecConstantOp` gives.
    fn operate(&self, width: u32, operands: Instruction, index: u32) -> Option<u64> {
        let word = |position| operands.word_at(position);
        let from = |position, index| Some(self.component(word(position)?, index)?.0);
        match Operation::from_u32(word(0)?)? {
            Operation::CompositeInsert => from(if word(3)? == index { 1 } else { 2 }, index),
            Operation::VectorShuffle => {
                let left = match self.value(word(1)?)? {
                    Value::Composite(parts) => parts.words().len() as u32,
                    Value::Vector { count, .. } => count,
                    _ => return None,
                };
                match word(3 + index)? {
                    u32::MAX => Some(0),
                    picked if picked < left => from(1, picked),
                    picked => from(2, picked - left),
                }
            }
            op => evaluate(op, width, operands.words().skip(1).map(|id| self.component(id, index))),
        }
    }

    fn value(&self, id: u32) -> Option<Value<'m>> {
        self.evaluated.get(id).map(|evaluated| evaluated.value)
    }

    fn part(&self, whole: Value<'m>, index: u32) -> Option<Value<'m>> {
        match whole {
            Value::Composite(parts) => self.value(parts.word_at(index)?),
            Value::Replicated(part) => self.value(part),
            Value::Vector { first, count, width } if index < count => {
                Some(Value::Scalar { bits: self.pool[first + index as usize], width })
            }
            Value::Zero => Some(whole),
            _ => None,
        }
    }

    /// Unsigned and signed. A scalar is the same in every component.
    fn component(&self, id: u32, index: u32) -> Option<(u64, i64)> {
        let whole = self.value(id)?;
        match self.part(whole, index).unwrap_or(whole) {
            Value::Scalar { bits, width } => bits.as_uint(width).zip(bits.as_int(width)),
            Value::Zero => Some((0, 0)),
            _ => None,
        }
    }

    fn extract(&self, mut operands: impl Iterator<Item = u32>) -> Option<Value<'m>> {
        let whole = self.value(operands.next()?)?;
        operands.try_fold(whole, |value, index| self.part(value, index))
    }
}

/// The bits that a scalar constant's instruction spells out.
pub(crate) fn literal(op: Op, width: u32, operands: Instruction) -> Option<u64> {
    let word = |position| operands.word_at(position).map(u64::from);
    match op {
        Op::ConstantTrue | Op::SpecConstantTrue => Some(1),
        Op::ConstantFalse | Op::SpecConstantFalse => Some(0),
        _ if width == 64 => Some(word(0)? | word(1)? << 32),
        _ => word(0),
    }
}
