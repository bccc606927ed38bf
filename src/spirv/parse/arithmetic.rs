//! The integer operations of `OpSpecConstantOp`, on one component.

use super::grammar::Op;

/// Each operand is given as unsigned and as signed. What SPIR-V leaves undefined follows Mesa: a
/// division by zero gives 0, and a shift is taken modulo the `width`.
pub(crate) fn evaluate(
    op: Op,
    width: u32,
    mut operands: impl Iterator<Item = Option<(u64, i64)>>,
) -> Option<u64> {
    let (a, signed_a) = operands.next()??;
    let Some(second) = operands.next() else {
        return match op {
            Op::UConvert => Some(a),
            Op::SConvert => Some(signed_a as u64),
            Op::SNegate => Some(a.wrapping_neg()),
            Op::Not => Some(!a),
            Op::LogicalNot => Some(a ^ 1),
            _ => None,
        };
    };
    let (b, signed_b) = second?;
    let shift = b % u64::from(width);
    match op {
        Op::Select if a != 0 => Some(b),
        Op::Select => Some(operands.next()??.0),
        Op::IAdd => Some(a.wrapping_add(b)),
        Op::ISub => Some(a.wrapping_sub(b)),
        Op::IMul => Some(a.wrapping_mul(b)),
        Op::UDiv | Op::UMod | Op::SDiv | Op::SRem | Op::SMod if b == 0 => Some(0),
        Op::UDiv => Some(a / b),
        Op::UMod => Some(a % b),
        Op::SDiv => Some(signed_a.wrapping_div(signed_b) as u64),
        Op::SRem => Some(signed_a.wrapping_rem(signed_b) as u64),
        Op::SMod => {
            let rest = signed_a.wrapping_rem(signed_b);
            let has_wrong_sign = rest != 0 && (rest < 0) != (signed_b < 0);
            Some((if has_wrong_sign { rest + signed_b } else { rest }) as u64)
        }
        Op::ShiftLeftLogical => Some(a << shift),
        Op::ShiftRightLogical => Some(a >> shift),
        Op::ShiftRightArithmetic => Some((signed_a >> shift) as u64),
        Op::BitwiseAnd | Op::LogicalAnd => Some(a & b),
        Op::BitwiseOr | Op::LogicalOr => Some(a | b),
        Op::BitwiseXor => Some(a ^ b),
        _ => compare(op, a.cmp(&b), signed_a.cmp(&signed_b)).map(u64::from),
    }
}

fn compare(op: Op, unsigned: core::cmp::Ordering, signed: core::cmp::Ordering) -> Option<bool> {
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
