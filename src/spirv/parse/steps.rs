//! The bytes by which a shader steps its buffer references.
//!
//! glslang gives a reference's type no `ArrayStride`. It compiles `p + i` to
//! `OpConvertUToPtr(OpConvertPtrToU(p) + i * step)`, so the step is only in that arithmetic.

use super::grammar::Op;
use super::module::Module;
use crate::spirv::Error;
use crate::util::Table;
use crate::util::fallible::TryPush;

/// What an integer in a function is made of.
#[derive(Clone, Copy)]
enum Term {
    /// A reference to the struct with this id, or its address.
    Address(u32),
    /// A multiple of this constant.
    Multiple(u32),
    /// Their sum or difference.
    Stepped(u32, u32),
}

fn greatest_common_divisor(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Module<'_, '_> {
    /// Goes through all the functions, so that every entry point gives a struct the same step.
    #[cold]
    #[inline(never)]
    pub(super) fn find_pointer_steps(&mut self) -> Result<(), Error> {
        let (mut terms, mut steps) = (Table::default(), Table::<u32, u32>::default());
        for mut instruction in self.functions.iter().copied().flatten() {
            let Ok([ty, id]) = instruction.words_exactly() else { continue };
            let term = |position| terms.get(&instruction.word_at(position)?).copied();
            let constant = |position| self.small(instruction.word_at(position)?, 0);
            let new = match (
                instruction.op(),
                self.shape_of(ty).and_then(|shape| self.referent(shape)),
            ) {
                (Some(op), Some(referent)) if op.signature().after_result().is_some() => {
                    match term(0) {
                        Some(Term::Stepped(from, step))
                            if op == Op::ConvertUToPtr && from == referent =>
                        {
                            let known = steps.get_or_insert(referent, step)?;
                            *known = greatest_common_divisor(*known, step);
                        }
                        _ => {}
                    }
                    Some(Term::Address(referent))
                }
                (Some(Op::ConvertPtrToU | Op::Bitcast), _) => term(0),
                (Some(Op::IMul), _) => constant(1).or(constant(0)).map(Term::Multiple),
                (Some(Op::IAdd | Op::ISub), _) => match (term(0), term(1)) {
                    (Some(Term::Address(referent)), Some(Term::Multiple(step)))
                    | (Some(Term::Multiple(step)), Some(Term::Address(referent))) => {
                        Some(Term::Stepped(referent, step))
                    }
                    _ => None,
                },
                _ => None,
            };
            new.map_or(Ok(()), |term| terms.try_push((id, term)))?;
        }
        self.shapes.pointer_steps = steps;
        self.shapes.pointer_strides.sort_unstable();
        self.shapes.pointer_strides.dedup();
        Ok(())
    }
}
