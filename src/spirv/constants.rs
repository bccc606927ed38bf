//! The integer constants that array lengths come from. Specialisation constants take their defaults.

use super::grammar::Op;
use alloc::vec::Vec;

use super::Error;
use super::arithmetic::evaluate;
use super::instructions::Instruction;
use super::module::ById;
use crate::nir::Constant;
use crate::types::Type;
use crate::util::fallible::TryPush;

#[derive(Clone, Copy)]
enum Value<'m> {
    /// An integer or a Boolean.
    Scalar { bits: Constant, width: u32 },
    /// A vector that was worked out. Its components start at `first` in the pool.
    Vector { first: usize, count: u32, width: u32 },
    /// The remaining operands are the ids of its parts.
    Composite(Instruction<'m>),
}

/// What cannot be worked out is left out, and is an error only as an array's length.
#[derive(Default)]
pub(super) struct Constants<'m> {
    values: ById<Value<'m>>,
    pool: Vec<Constant>,
}

impl<'m> Constants<'m> {
    pub(super) fn takes(op: Op) -> bool {
        use Op::*;
        matches!(op, ConstantTrue | ConstantFalse | Constant | ConstantComposite | ConstantNull)
            || matches!(op, ConstantCompositeReplicateEXT | SpecConstantCompositeReplicateEXT)
            || (SpecConstantTrue as u32..=SpecConstantOp as u32).contains(&(op as u32))
    }

    pub(super) fn length(&self, id: u32) -> Result<u32, Error> {
        let wanted = "an integer constant below 2^32 that can be worked out";
        let length = self.component(id, 0).and_then(|(value, _)| u32::try_from(value).ok());
        length.ok_or(Error::Undefined { id, wanted })
    }

    pub(super) fn add(
        &mut self,
        op: Op,
        ty: Option<Type>,
        mut instruction: Instruction<'m>,
    ) -> Result<(), Error> {
        let id = instruction.word()?;
        let Some(ty) = ty.filter(|ty| !ty.base().is_float()) else { return Ok(()) };
        let operands = instruction;
        let operation = || Op::from_u32(operands.word_at(0)?).filter(|_| op == Op::SpecConstantOp);
        let value = if matches!(op, Op::ConstantComposite | Op::SpecConstantComposite) {
            Some(Value::Composite(operands))
        } else if operation() == Some(Op::CompositeExtract) {
            self.extract(operands.words().skip(1))
        } else if ty.is_vector_or_scalar() {
            self.work_out(op, ty, operands)?
        } else {
            None
        };
        Ok(value.map_or(Ok(()), |value| self.values.try_push((id, value)))?)
    }

    fn work_out(
        &mut self,
        op: Op,
        ty: Type,
        operands: Instruction,
    ) -> Result<Option<Value<'m>>, Error> {
        let (first, count, width) = (self.pool.len(), ty.rows(), ty.base().bit_size());
        for index in 0..count {
            let value = self.define(op, width, operands, index);
            let Some(bits) = value.and_then(|value| Constant::from_bits(value, width)) else {
                return Ok(None);
            };
            if count == 1 {
                return Ok(Some(Value::Scalar { bits, width }));
            }
            self.pool.try_push(bits)?;
        }
        Ok(Some(Value::Vector { first, count, width }))
    }

    /// Component `index` of what an instruction defines.
    fn define(&self, op: Op, width: u32, operands: Instruction, index: u32) -> Option<u64> {
        let word = |position| operands.word_at(position);
        let from = |position, index| Some(self.component(word(position)?, index)?.0);
        match op {
            Op::ConstantTrue | Op::SpecConstantTrue => Some(1),
            Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantNull => Some(0),
            Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => from(0, 0),
            Op::SpecConstantOp => match Op::from_u32(word(0)?)? {
                Op::CompositeInsert => from(if word(3)? == index { 1 } else { 2 }, index),
                Op::VectorShuffle => {
                    let picked = word(3 + index)?;
                    let left = match *self.values.get(&word(1)?)? {
                        Value::Composite(parts) => parts.words().len() as u32,
                        Value::Vector { count, .. } => count,
                        Value::Scalar { .. } => return None,
                    };
                    picked
                        .checked_sub(left)
                        .map_or_else(|| from(1, picked), |picked| from(2, picked))
                }
                op => evaluate(op, operands.words().skip(1).map(|id| self.component(id, index))),
            },
            _ if width == 64 => Some(u64::from(word(0)?) | u64::from(word(1)?) << 32),
            _ => word(0).map(u64::from),
        }
    }

    fn part(&self, whole: Value<'m>, index: u32) -> Option<Value<'m>> {
        match whole {
            Value::Composite(parts) => self.values.get(&parts.word_at(index)?).copied(),
            Value::Vector { first, count, width } if index < count => {
                Some(Value::Scalar { bits: self.pool[first + index as usize], width })
            }
            _ => None,
        }
    }

    /// Unsigned and signed. A scalar is the same in every component.
    fn component(&self, id: u32, index: u32) -> Option<(u64, i64)> {
        let whole = *self.values.get(&id)?;
        let Value::Scalar { bits, width } = self.part(whole, index).unwrap_or(whole) else {
            return None;
        };
        bits.as_uint(width).zip(bits.as_int(width))
    }

    fn extract(&self, mut operands: impl Iterator<Item = u32>) -> Option<Value<'m>> {
        let whole = *self.values.get(&operands.next()?)?;
        operands.try_fold(whole, |value, index| self.part(value, index))
    }
}
