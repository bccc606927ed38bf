//! Tells an instruction's ids from its literals.

use super::generated::MASK_OPERANDS;
use crate::spirv::parse::instructions::Instruction;

/// The kinds of an instruction's operands, with a letter for each.
///
/// | Letter | Operand |
/// |---|---|
/// | `T`, `R` | the result's type, and the result |
/// | `i` | an id |
/// | `p` | an id that the grammar calls a pointer, an image or a function |
/// | `l`, `s` | a literal of one word, and a string |
/// | `n` | literals up to the instruction's end |
/// | a digit | a mask, and the operands that its bits ask for |
/// | `*` | any number of the operand before it |
#[derive(Clone, Copy)]
pub(crate) struct Signature(pub(super) &'static [u8]);

impl Signature {
    /// That of an instruction which the grammar lacks: any word may be an id.
    pub(crate) const UNKNOWN: Self = Self(b"");

    /// The operands after the result, if the instruction starts with a type and a result.
    pub(crate) fn after_result(self) -> Option<Self> {
        self.0.strip_prefix(b"TR").map(Self)
    }

    #[cfg(test)]
    pub(crate) fn takes_handle(self) -> bool {
        self.0.contains(&b'p')
    }

    /// Gives `visit` the position and the value of each id that the instruction takes. Words past the
    /// signature's end are from a newer grammar, and count as ids.
    pub(crate) fn for_each_id<E>(
        self,
        instruction: Instruction,
        mut visit: impl FnMut(u32, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut words = (0..).zip(instruction.words());
        for (index, &kind) in self.0.iter().enumerate() {
            let kind = if kind == b'*' { self.0[index - 1] } else { kind };
            while let Some((position, word)) = words.next() {
                match kind {
                    b'i' | b'p' => visit(position, word)?,
                    b'n' => return Ok(()),
                    // Only a string's last word ends in a zero.
                    b's' if word >> 24 != 0 => continue,
                    b'0'..=b'9' => {
                        let asked = MASK_OPERANDS.iter();
                        let asked = asked.filter(|row| row.0 == kind - b'0' && word & row.1 != 0);
                        for (kind, (position, word)) in asked.flat_map(|row| row.2).zip(&mut words)
                        {
                            if matches!(kind, b'i' | b'p') {
                                visit(position, word)?;
                            }
                        }
                    }
                    _ => {}
                }
                if self.0[index] != b'*' {
                    break;
                }
            }
        }
        words.try_for_each(|(position, word)| visit(position, word))
    }
}
