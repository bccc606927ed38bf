//! The constants that array lengths, indices, workgroup sizes and initial values come from.

use alloc::vec::Vec;

use super::arithmetic::evaluate;
use super::grammar::{BuiltIn, Decoration, Op, Signature};
use super::ids::Definition;
use super::instructions::Instruction;
use super::module::Module;
use super::shapes::Shape;
use crate::nir::Constant;
use crate::spirv::{Error, Excerpt, Formula, SpecConstant};
use crate::types::{BaseType, Type};
use crate::util::fallible::{TryPush, try_copy_name, try_with_capacity};

#[derive(Clone, Copy)]
pub(crate) enum Value<'m> {
    Scalar {
        bits: Constant,
        width: u32,
    },
    /// A vector that was worked out. Its components start at `first` in the pool.
    Vector {
        first: usize,
        count: u32,
        width: u32,
    },
    /// The remaining operands are the ids of its parts.
    Composite(Instruction<'m>),
    /// Every part is the constant with this id.
    Replicated(u32),
    /// A null or undefined value of any type: every part is zero.
    Zero,
    /// What cannot be worked out.
    Unknown,
}

#[derive(Clone, Copy)]
struct Evaluated<'m> {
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

/// The constants that had to be worked out. The table of ids has the others.
#[derive(Default)]
pub(super) struct Constants<'m> {
    evaluated: Vec<Evaluated<'m>>,
    pool: Vec<Constant>,
    spec_constants: Vec<SpecConstant>,
}

/// Asking for a constant.
impl<'m> Module<'_, 'm> {
    /// How specialisation constants give a component of the constant with `id`, if they do.
    pub(crate) fn formula(&self, id: u32, index: u32) -> Option<Formula> {
        self.source(id)?;
        Some(self.source(self.narrowest(id, index).0)?.formula)
    }

    /// A component of a composite is a constant of its own.
    fn narrowest(&self, id: u32, index: u32) -> (u32, u32) {
        match self.value(id) {
            Some(Value::Composite(parts)) => (parts.word_at(index).unwrap_or(id), 0),
            _ => (id, index),
        }
    }

    #[inline]
    fn source(&self, id: u32) -> Option<Source> {
        let Definition::Evaluated(index) = self.definition(id) else { return None };
        self.constants.evaluated[index as usize].source
    }

    /// The module's specialisation constants, for one reading to keep.
    pub(crate) fn copy_spec_constants(&self) -> Result<Vec<SpecConstant>, Error> {
        let mut copies = try_with_capacity(self.constants.spec_constants.len())?;
        for constant in &self.constants.spec_constants {
            let name = try_copy_name(constant.name.as_deref())?;
            self.budget.charge(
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
        let Some(source) = self.source(id) else { return Ok(()) };
        let Some((_, length @ ..=0)) = self.component(id, index) else { return Ok(()) };
        let SpecConstant { id, name, .. } = &self.constants.spec_constants[source.index as usize];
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
    pub(super) fn length(&self, id: u32, user: u32) -> Result<u32, Error> {
        if self.source(id).is_some() {
            self.check_length(id, 0)?;
        }
        self.small(id, 0).ok_or_else(|| match self.definition(id) {
            Definition::Literal(_) | Definition::Evaluated(_) | Definition::UnknownValue => {
                Error::Unsupported { id: user, what: "a size from constant", value: id }
            }
            _ => Error::Undefined { id, wanted: "a constant" },
        })
    }

    /// A component of an integer constant, if it is known and below 2^32.
    #[inline]
    pub(crate) fn small(&self, id: u32, index: u32) -> Option<u32> {
        match self.definition(id) {
            Definition::Integer(value) => Some(value),
            Definition::Nothing => None,
            _ => u32::try_from(self.component(id, index)?.0).ok(),
        }
    }

    pub(crate) fn value(&self, id: u32) -> Option<Value<'m>> {
        Some(match self.definition(id) {
            Definition::Integer(value) => Value::Scalar { bits: Constant(value.into()), width: 32 },
            Definition::Evaluated(index) => self.constants.evaluated[index as usize].value,
            Definition::Literal(position) => {
                let mut operands = self.binary.instruction_at(position)?;
                let [ty, _] = operands.words_exactly().ok()?;
                match operands.op()? {
                    Op::ConstantComposite => Value::Composite(operands),
                    op => scalar(op, self.plain_type(ty)?, operands)?,
                }
            }
            _ => return None,
        })
    }

    /// A member, element, column or component of a constant.
    pub(crate) fn part(&self, whole: Value<'m>, index: u32) -> Option<Value<'m>> {
        match whole {
            Value::Composite(parts) => self.value(parts.word_at(index)?),
            Value::Replicated(part) => self.value(part),
            Value::Vector { first, count, width } if index < count => {
                Some(Value::Scalar { bits: self.constants.pool[first + index as usize], width })
            }
            Value::Zero => Some(whole),
            _ => None,
        }
    }

    /// A scalar is the same in every component.
    fn component_value(&self, id: u32, index: u32) -> Option<Value<'m>> {
        self.value(id).map(|whole| self.part(whole, index).unwrap_or(whole))
    }

    /// A component, both as unsigned and as signed.
    #[inline(never)]
    fn component(&self, id: u32, index: u32) -> Option<(u64, i64)> {
        match self.component_value(id, index)? {
            Value::Scalar { bits, width } => bits.as_uint(width).zip(bits.as_int(width)),
            Value::Zero => Some((0, 0)),
            _ => None,
        }
    }
}

/// Defining a constant.
impl<'a, 'm> Module<'a, 'm> {
    #[inline]
    fn plain_type(&self, id: u32) -> Option<Type<'a>> {
        match self.shape_of(id) {
            Some(&Shape::Builtin(ty)) => Some(ty),
            _ => None,
        }
    }

    /// Takes an `OpConstant`, which most constants are.
    #[inline]
    pub(super) fn add_literal(&mut self, mut operands: Instruction) -> Result<(), Error> {
        let [ty, id] = operands.words_exactly()?;
        let definition = match (self.plain_type(ty).map(Type::base), operands.word_at(0)) {
            (Some(BaseType::Int | BaseType::Uint), Some(value)) => Definition::Integer(value),
            _ => Definition::Literal(operands.position),
        };
        self.define(id, definition, operands)
    }

    #[inline]
    pub(super) fn add_constant(
        &mut self,
        op: Op,
        mut operands: Instruction<'m>,
    ) -> Result<(), Error> {
        let [ty, id] = operands.words_exactly()?;
        let is_plain = op == Op::ConstantComposite
            && self.constants.spec_constants.is_empty()
            && self.ids.get(id).annotation.is_none()
            && !self.has_physical_addresses();
        match is_plain {
            true => self.define(id, Definition::Literal(operands.position), operands),
            false => self.work_out(op, ty, id, operands),
        }
    }

    #[cold]
    fn work_out(
        &mut self,
        op: Op,
        ty: u32,
        id: u32,
        operands: Instruction<'m>,
    ) -> Result<(), Error> {
        if self.ids.get(id).annotation.is_some() {
            let decorations = self.decorations(id)?;
            if decorations.get(Decoration::BuiltIn) == Some(BuiltIn::WorkgroupSize.number()) {
                self.workgroup_size = Some(id);
            }
            let is_scalar =
                matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse);
            if let (true, Some(ty), Some(spec_id)) =
                (is_scalar, self.plain_type(ty), decorations.get(Decoration::SpecId))
            {
                let Some(Value::Scalar { bits, .. }) = scalar(op, ty, operands) else {
                    return Err(operands.malformed());
                };
                let (name, base) = (try_copy_name(decorations.name)?, ty.base());
                let constant = SpecConstant { id: spec_id, name, base, default_bits: bits, bits };
                return self.add_specialized(id, constant, operands);
            }
        }
        // With physical addresses, a constant can point into a global.
        if self.has_physical_addresses() {
            let (signature, ids) = signature(op, operands);
            signature.for_each_id(ids, |_, id| self.note_stored(id))?;
        }
        let value = self.evaluate(op, self.plain_type(ty), operands)?;
        self.add_evaluated(id, Evaluated { value, source: self.source_of(op, operands) }, operands)
    }

    /// Gives a specialisation constant the caller's value, if there is one.
    fn add_specialized(
        &mut self,
        id: u32,
        mut constant: SpecConstant,
        instruction: Instruction,
    ) -> Result<(), Error> {
        if let Some(given) = self.specializations.get(&constant.id) {
            constant.bits = given.bits(constant.base)?;
        }
        let value = Value::Scalar { bits: constant.bits, width: constant.base.bit_size() };
        let source = Some(Source {
            is_overridden: constant.bits != constant.default_bits,
            index: self.constants.spec_constants.len() as u32,
            formula: Formula::of_constant(constant.id),
        });
        self.constants.spec_constants.try_push(constant)?;
        self.add_evaluated(id, Evaluated { value, source }, instruction)
    }

    fn add_evaluated(&mut self, id: u32, new: Evaluated<'m>, at: Instruction) -> Result<(), Error> {
        self.define(id, Definition::Evaluated(self.constants.evaluated.len() as u32), at)?;
        Ok(self.constants.evaluated.try_push(new)?)
    }

    /// How specialisation constants give the value of an instruction. No id goes into the formula, so
    /// that two modules can compare theirs.
    fn source_of(&self, op: Op, operands: Instruction) -> Option<Source> {
        self.constants.spec_constants.first()?;
        let (signature, rest) = signature(op, operands);
        let (mut blamed, mut formula, mut next) = (None, Formula::of_constant(u32::MAX), 0);
        let literals = |formula, positions: core::ops::Range<u32>| {
            positions.filter_map(|at| rest.word_at(at)).fold(formula, Formula::with_word)
        };
        if op == Op::SpecConstantOp {
            formula = formula.with_word(operands.word_at(0)?);
        }
        let add = |position, id| {
            (formula, next) = (literals(formula, next..position), position + 1);
            blamed = blamed.max(self.source(id));
            formula = match self.source(id) {
                Some(operand) => formula.with(operand.formula),
                None => formula.with_word(self.small(id, 0).unwrap_or(0)),
            };
            Ok::<_, ()>(())
        };
        signature.for_each_id(rest, add).ok()?;
        Some(Source { formula: literals(formula, next..rest.words().len() as u32), ..blamed? })
    }

    /// `ty` is the constant's type, if that is no aggregate.
    fn evaluate(
        &mut self,
        op: Op,
        ty: Option<Type>,
        operands: Instruction<'m>,
    ) -> Result<Value<'m>, Error> {
        let value = match (op, ty) {
            (Op::ConstantComposite | Op::SpecConstantComposite, _) => {
                Some(Value::Composite(operands))
            }
            (Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT, _) => {
                operands.word_at(0).map(Value::Replicated)
            }
            (Op::ConstantNull | Op::Undef, _) => Some(Value::Zero),
            (Op::SpecConstantOp, _)
                if operands.word_at(0) == Some(Op::CompositeExtract.number()) =>
            {
                let whole = operands.word_at(1).and_then(|id| self.value(id));
                operands.words().skip(2).fold(whole, |value, index| self.part(value?, index))
            }
            (Op::SpecConstantOp, Some(ty)) if ty.is_vector_or_scalar() => {
                return self.evaluate_components(ty, operands);
            }
            (Op::SpecConstantOp, _) | (_, None) => None,
            (_, Some(ty)) => scalar(op, ty, operands),
        };
        Ok(value.unwrap_or(Value::Unknown))
    }

    fn evaluate_components(&mut self, ty: Type, operands: Instruction) -> Result<Value<'m>, Error> {
        let (first, count, width) = (self.constants.pool.len(), ty.rows(), ty.base().bit_size());
        for index in 0..count {
            let value = self.operate(width, operands, index);
            let Some(bits) = value.and_then(|value| Constant::from_bits(value, width)) else {
                return Ok(Value::Unknown);
            };
            if count == 1 {
                return Ok(Value::Scalar { bits, width });
            }
            self.constants.pool.try_push(bits)?;
        }
        Ok(Value::Vector { first, count, width })
    }

    /// Component `index` of what an `OpSpecConstantOp` gives.
    fn operate(&self, width: u32, operands: Instruction, index: u32) -> Option<u64> {
        let word = |position| operands.word_at(position);
        let from = |position, index| Some(self.component(word(position)?, index)?.0);
        match Op::from_u32(word(0)?)? {
            Op::CompositeInsert => from(if word(3)? == index { 1 } else { 2 }, index),
            Op::VectorShuffle => {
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
            // The lowest bits of a wider component go to the first of the narrower ones.
            Op::Bitcast => {
                let Value::Scalar { width: source, .. } = self.component_value(word(1)?, 0)? else {
                    return from(1, 0);
                };
                let first_bit = index * width;
                (0..width.div_ceil(source)).try_fold(0, |bits, piece| {
                    let piece_bits = from(1, first_bit / source + piece)? >> (first_bit % source);
                    Some(bits | piece_bits << (piece * source))
                })
            }
            op => evaluate(op, width, operands.words().skip(1).map(|id| self.component(id, index))),
        }
    }
}

/// The kinds of a constant's operands, and those operands. An `OpSpecConstantOp` has its operation's.
fn signature(op: Op, mut operands: Instruction) -> (Signature, Instruction) {
    let op = if op == Op::SpecConstantOp {
        operands.word().ok().and_then(Op::from_u32)
    } else {
        Some(op)
    };
    (op.and_then(|op| op.signature().after_result()).unwrap_or(Signature::UNKNOWN), operands)
}

/// The value that a scalar constant's instruction spells out.
fn scalar<'m>(op: Op, ty: Type, operands: Instruction) -> Option<Value<'m>> {
    let (word, width) =
        (|position| operands.word_at(position).map(u64::from), ty.base().bit_size());
    let bits = match op {
        Op::ConstantTrue | Op::SpecConstantTrue => 1,
        Op::ConstantFalse | Op::SpecConstantFalse => 0,
        _ if width == 64 => word(0)? | word(1)? << 32,
        _ => word(0)?,
    };
    Some(Value::Scalar { bits: Constant::from_bits(bits, width)?, width })
}
