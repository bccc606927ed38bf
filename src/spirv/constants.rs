//! The integer constants that array lengths come from. Specialisation constants take their defaults.

use rspirv::spirv::Op;

use super::Error;
use super::instructions::Instruction;
use super::module::ById;
use crate::nir::Constant;
use crate::types::Type;
use crate::util::fallible::TryPush;

#[derive(Clone, Copy)]
enum Value<'m> {
    /// An integer or a Boolean.
    Scalar { bits: Constant, width: u32 },
    /// The remaining operands are the ids of its parts.
    Composite(Instruction<'m>),
}

/// What cannot be worked out is left out, and is an error only as an array's length.
#[derive(Default)]
pub(super) struct Constants<'m>(ById<Value<'m>>);

impl<'m> Constants<'m> {
    pub(super) fn takes(op: Op) -> bool {
        use Op::*;
        matches!(op, ConstantTrue | ConstantFalse | Constant | ConstantComposite | ConstantNull)
            || (SpecConstantTrue as u32..=SpecConstantOp as u32).contains(&(op as u32))
    }

    pub(super) fn length(&self, id: u32) -> Result<u32, Error> {
        let wanted = "an integer constant below 2^32 that can be worked out";
        let length = self.scalar(id).and_then(|(value, _)| u32::try_from(value).ok());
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
        let width = ty.base().bit_size();
        let scalar = |value: u64| {
            let bits = Constant::from_bits(value, width).filter(|_| ty.is_scalar())?;
            Some(Value::Scalar { bits, width })
        };
        let value = match op {
            Op::ConstantTrue | Op::SpecConstantTrue => scalar(1),
            Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantNull => scalar(0),
            Op::ConstantComposite | Op::SpecConstantComposite => {
                Some(Value::Composite(instruction))
            }
            Op::SpecConstantOp => match Op::from_u32(instruction.word()?) {
                Some(Op::CompositeExtract) => self.extract(instruction.words()),
                Some(op) => self.evaluate(op, instruction.words()).and_then(scalar),
                None => None,
            },
            _ if width == 64 => scalar(instruction.read(rspirv::binary::Decoder::bit64)?),
            _ => scalar(instruction.word()?.into()),
        };
        Ok(value.map_or(Ok(()), |value| self.0.try_push((id, value)))?)
    }

    /// Unsigned and signed.
    fn scalar(&self, id: u32) -> Option<(u64, i64)> {
        let Value::Scalar { bits, width } = *self.0.get(&id)? else { return None };
        bits.as_uint(width).zip(bits.as_int(width))
    }

    fn extract(&self, mut operands: impl Iterator<Item = u32>) -> Option<Value<'m>> {
        let whole = *self.0.get(&operands.next()?)?;
        operands.try_fold(whole, |value, index| match value {
            Value::Composite(parts) => self.0.get(&parts.word_at(index)?).copied(),
            Value::Scalar { .. } => None,
        })
    }

    fn evaluate(&self, op: Op, operands: impl Iterator<Item = u32>) -> Option<u64> {
        let mut operands = operands.map(|id| self.scalar(id));
        let (a, signed_a) = operands.next()??;
        let Some(second) = operands.next() else {
            return match op {
                Op::UConvert => Some(a),
                Op::SConvert => Some(signed_a.cast_unsigned()),
                Op::SNegate => Some(a.wrapping_neg()),
                Op::Not => Some(!a),
                Op::LogicalNot => Some(a ^ 1),
                _ => None,
            };
        };
        let (b, signed_b) = second?;
        let shift = u32::try_from(b).ok();
        match op {
            Op::Select if a != 0 => Some(b),
            Op::Select => Some(operands.next()??.0),
            Op::IAdd => Some(a.wrapping_add(b)),
            Op::ISub => Some(a.wrapping_sub(b)),
            Op::IMul => Some(a.wrapping_mul(b)),
            Op::UDiv => a.checked_div(b),
            Op::UMod => a.checked_rem(b),
            Op::SDiv => signed_a.checked_div(signed_b).map(i64::cast_unsigned),
            Op::SRem => signed_a.checked_rem(signed_b).map(i64::cast_unsigned),
            Op::SMod => signed_a.checked_rem(signed_b).map(|rest| {
                let has_wrong_sign = rest != 0 && (rest < 0) != (signed_b < 0);
                (if has_wrong_sign { rest + signed_b } else { rest }).cast_unsigned()
            }),
            Op::ShiftLeftLogical => a.checked_shl(shift?),
            Op::ShiftRightLogical => a.checked_shr(shift?),
            Op::ShiftRightArithmetic => signed_a.checked_shr(shift?).map(i64::cast_unsigned),
            Op::BitwiseAnd | Op::LogicalAnd => Some(a & b),
            Op::BitwiseOr | Op::LogicalOr => Some(a | b),
            Op::BitwiseXor => Some(a ^ b),
            _ => compare(op, a.cmp(&b), signed_a.cmp(&signed_b)).map(u64::from),
        }
    }
}

fn compare(op: Op, unsigned: std::cmp::Ordering, signed: std::cmp::Ordering) -> Option<bool> {
    Some(match op {
        Op::IEqual | Op::LogicalEqual => unsigned.is_eq(),
        Op::INotEqual | Op::LogicalNotEqual => unsigned.is_ne(),
        Op::ULessThan => unsigned.is_lt(),
        Op::ULessThanEqual => unsigned.is_le(),
        Op::UGreaterThan => unsigned.is_gt(),
        Op::UGreaterThanEqual => unsigned.is_ge(),
        Op::SLessThan => signed.is_lt(),
        Op::SLessThanEqual => signed.is_le(),
        Op::SGreaterThan => signed.is_gt(),
        Op::SGreaterThanEqual => signed.is_ge(),
        _ => return None,
    })
}
