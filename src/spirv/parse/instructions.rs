//! A module's header, and its instructions one by one.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::grammar::{MAGIC_NUMBER, Op, generator};
use crate::spirv::Error;
use crate::util::Name;
use crate::util::fallible::TryPush;

const HEADER_WORDS: usize = 5;

#[inline]
fn word(bytes: &[u8]) -> Option<u32> {
    bytes.first_chunk().map(|&word| u32::from_le_bytes(word))
}

#[inline]
fn words(bytes: &[u8]) -> impl ExactSizeIterator<Item = u32> + Clone + use<'_> {
    bytes.chunks_exact(4).map(|bytes| word(bytes).unwrap_or_default())
}

/// What editors and linkers add to the end of a file.
fn is_padding(byte: u8) -> bool {
    byte == 0 || byte.is_ascii_whitespace()
}

/// A module whose header has been checked, for a [`Reader`](crate::spirv::Reader) to parse.
pub struct Binary<'m> {
    bytes: Cow<'m, [u8]>,
    /// The words before the padding. The last instruction may reach into what looks like padding.
    content: usize,
    minor_version: u8,
    /// Every id is meant to be less than this.
    bound: u32,
}

impl<'m> Binary<'m> {
    /// Takes a module in either byte order. White space and zeros after its end are ignored.
    pub fn new(module: &'m [u8]) -> Result<Self, Error> {
        let bytes = match words(module).next() {
            Some(MAGIC_NUMBER) => Cow::Borrowed(module),
            Some(magic) if magic.swap_bytes() == MAGIC_NUMBER => {
                Cow::Owned(Vec::try_from_iter(words(module).flat_map(u32::to_be_bytes))?)
            }
            _ => return Err(Error::NotSpirv),
        };
        let content = module.iter().rposition(|&byte| !is_padding(byte)).unwrap_or(0) / 4 + 1;
        if module.len() / 4 < content.max(HEADER_WORDS) {
            return Err(Error::CutShort { word: module.len() / 4 });
        }
        if i32::try_from(content).is_err() {
            return Err(Error::Expansion { limit: (i32::MAX as usize).saturating_mul(4) });
        }
        let (minor, major, bound) = (bytes[5], bytes[6], words(&bytes).nth(3).unwrap_or(0));
        match (major, minor) {
            (1, 0..=6) => Ok(Self { bytes, content, minor_version: minor, bound }),
            _ => Err(Error::Version { major, minor }),
        }
    }

    /// From SPIR-V 1.4, an entry point lists every global variable that it uses.
    pub(crate) fn lists_all_globals(&self) -> bool {
        self.minor_version >= 4
    }

    /// The number and the version of the tool that wrote the module.
    pub(crate) fn generator(&self) -> (u32, u16) {
        words(&self.bytes).nth(2).map_or((0, 0), |word| (word >> 16, word as u16))
    }

    pub(crate) fn is_from_early_glslang(&self) -> bool {
        matches!(self.generator(), (generator::GLSLANG | generator::SHADERC, ..3))
    }

    /// How many ids are worth a place in an array. A module may claim any bound.
    pub(crate) fn dense_ids(&self) -> usize {
        self.content.min(self.bound as usize)
    }

    pub(crate) fn instructions(&self) -> Instructions<'_> {
        self.instructions_from(HEADER_WORDS as u32)
    }

    #[inline]
    fn instructions_from(&self, position: u32) -> Instructions<'_> {
        Instructions { rest: &self.bytes[4 * position as usize..], position }
    }

    /// The next instruction, unless only padding is left.
    #[inline]
    pub(crate) fn next_instruction<'i>(
        &self,
        instructions: &mut Instructions<'i>,
    ) -> Result<Option<Instruction<'i>>, Error> {
        if instructions.position as usize >= self.content {
            return Ok(None);
        }
        instructions.next().map(Some).ok_or_else(|| instructions.damage())
    }

    /// Skips a function's parameters and blocks, and gives them, with its `OpFunctionEnd`.
    pub(crate) fn take_function<'i>(
        &self,
        instructions: &mut Instructions<'i>,
    ) -> Result<Instructions<'i>, Error> {
        const END: u16 = Op::FunctionEnd.number() as u16;
        let (start, mut rest) = (*instructions, *instructions);
        if !rest.any(|instruction| instruction.opcode == END) {
            let is_at_end = rest.position as usize >= self.content;
            return Err(if is_at_end { rest.cut_short() } else { rest.damage() });
        }
        *instructions = rest;
        Ok(Instructions { rest: &start.rest[..start.rest.len() - rest.rest.len()], ..start })
    }

    /// The instruction that was met at `position`.
    #[inline]
    pub(crate) fn instruction_at(&self, position: u32) -> Option<Instruction<'_>> {
        self.instructions_from(position).next()
    }

    /// The string that follows `skipped` operands in the instruction that was met at `position`.
    #[inline]
    pub(crate) fn string_at(&self, position: u32, skipped: usize) -> Result<&CStr, Error> {
        let Some(instruction) = self.instruction_at(position) else {
            return Err(Error::CutShort { word: position as usize });
        };
        let rest = instruction.rest.get(4 * skipped..).unwrap_or_default();
        Name::first_in(rest).ok_or_else(|| instruction.malformed())
    }
}

/// The instructions from some point on. They stop where their bytes do, or at one that is damaged.
#[derive(Clone, Copy)]
pub(crate) struct Instructions<'m> {
    rest: &'m [u8],
    position: u32,
}

impl Instructions<'_> {
    pub(crate) fn remaining_words(&self) -> usize {
        self.rest.len() / 4
    }

    /// The error for a module that ends here.
    pub(crate) fn cut_short(&self) -> Error {
        Error::CutShort { word: self.position as usize }
    }

    /// Why there is no next instruction, although the module goes on.
    #[cold]
    fn damage(self) -> Error {
        match word(self.rest) {
            Some(head @ ..=0xffff) => {
                Error::Malformed { word: self.position as usize, opcode: head as u16 }
            }
            _ => self.cut_short(),
        }
    }
}

impl<'m> Iterator for Instructions<'m> {
    type Item = Instruction<'m>;

    #[inline]
    fn next(&mut self) -> Option<Instruction<'m>> {
        let (head, after) = self.rest.split_first_chunk()?;
        let (head, position) = (u32::from_le_bytes(*head), self.position);
        // A length of 0 wraps, and so does not fit.
        let (operands, rest) =
            after.split_at_checked((4 * (head >> 16) as usize).wrapping_sub(4))?;
        (self.rest, self.position) = (rest, position.wrapping_add(head >> 16));
        Some(Instruction { rest: operands, position, opcode: head as u16 })
    }
}

/// An instruction, with the operands that have not been read yet.
#[derive(Clone, Copy)]
pub(crate) struct Instruction<'m> {
    rest: &'m [u8],
    /// The word that it starts at.
    pub(crate) position: u32,
    pub(crate) opcode: u16,
}

impl<'m> Instruction<'m> {
    /// `None` if the grammar lacks its opcode.
    #[inline]
    pub(crate) fn op(&self) -> Option<Op> {
        Op::from_u32(self.opcode.into())
    }

    #[cold]
    pub(crate) fn malformed(&self) -> Error {
        Error::Malformed { word: self.position as usize, opcode: self.opcode }
    }

    /// Takes the next operand.
    #[inline]
    pub(crate) fn word(&mut self) -> Result<u32, Error> {
        self.words_exactly().map(|[word]| word)
    }

    /// Takes the next `N` operands.
    #[inline]
    pub(crate) fn words_exactly<const N: usize>(&mut self) -> Result<[u32; N], Error> {
        let Some((taken, rest)) = self.rest.split_at_checked(4 * N) else {
            return Err(self.malformed());
        };
        self.rest = rest;
        Ok(core::array::from_fn(|index| word(&taken[4 * index..]).unwrap_or_default()))
    }

    #[inline]
    pub(crate) fn words(self) -> impl ExactSizeIterator<Item = u32> + Clone + use<'m> {
        words(self.rest)
    }

    #[inline]
    pub(crate) fn word_at(&self, index: u32) -> Option<u32> {
        word(self.rest.get((index as usize).checked_mul(4)?..)?)
    }

    /// Borrowed, and not required to be UTF-8: a name is only ever compared or escaped.
    pub(crate) fn string(&mut self) -> Result<&'m CStr, Error> {
        let text = Name::first_in(self.rest).ok_or_else(|| self.malformed())?;
        self.rest = &self.rest[(text.count_bytes() + 1).next_multiple_of(4)..];
        Ok(text)
    }
}
