//! A module's header, and its instructions one by one.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::grammar::{FUNCTION_END, MAGIC_NUMBER};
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
        if u32::try_from(content).is_err() {
            return Err(Error::Expansion { limit: u32::MAX as usize });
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

    /// The header names glslang or shaderc as the generator, with a version below 3.
    pub(crate) fn is_from_early_glslang(&self) -> bool {
        words(&self.bytes)
            .nth(2)
            .is_some_and(|word| matches!((word >> 16, word as u16), (8 | 13, ..3)))
    }

    /// How many ids are worth a place in an array. A module may claim any bound.
    pub(crate) fn dense_ids(&self) -> usize {
        self.content.min(self.bound as usize)
    }

    pub(crate) fn instructions(&self) -> Instructions<'_> {
        self.instructions_from(HEADER_WORDS)
    }

    fn instructions_from(&self, position: usize) -> Instructions<'_> {
        Instructions { rest: &self.bytes[4 * position..], position, end: self.content }
    }

    /// The string that follows `skipped` operands in the instruction that was met at `position`.
    pub(crate) fn string_at(&self, position: u32, skipped: usize) -> Result<&CStr, Error> {
        let mut rest = self.instructions_from(position as usize);
        let mut instruction = rest.next().ok_or_else(|| rest.cut_short())?;
        instruction.rest = instruction.rest.get(4 * skipped..).unwrap_or_default();
        instruction.string()
    }
}

/// The instructions from some point on. They stop at the module's end, or at one that is damaged.
#[derive(Clone, Copy)]
pub(crate) struct Instructions<'m> {
    rest: &'m [u8],
    position: usize,
    end: usize,
}

impl Instructions<'_> {
    pub(crate) fn remaining_words(&self) -> usize {
        self.end.saturating_sub(self.position)
    }

    /// Skips a function's parameters and blocks, and gives them, with its `OpFunctionEnd`.
    pub(crate) fn take_function(&mut self) -> Result<Self, Error> {
        let (start, mut rest) = (*self, *self);
        if !rest.any(|instruction| instruction.opcode == FUNCTION_END) {
            return rest.check_end().and(Err(rest.cut_short()));
        }
        *self = rest;
        Ok(Self { end: rest.position, ..start })
    }

    /// The error for a module that ends here.
    pub(crate) fn cut_short(&self) -> Error {
        Error::CutShort { word: self.position }
    }

    /// Once there is no next instruction, tells whether that is for damage.
    pub(crate) fn check_end(&self) -> Result<(), Error> {
        match words(self.rest).next() {
            _ if self.position >= self.end => Ok(()),
            Some(head @ ..=0xffff) => {
                Err(Error::Malformed { word: self.position, opcode: head as u16 })
            }
            _ => Err(self.cut_short()),
        }
    }
}

impl<'m> Iterator for Instructions<'m> {
    type Item = Instruction<'m>;

    #[inline]
    fn next(&mut self) -> Option<Instruction<'m>> {
        let head = word(self.rest).filter(|_| self.position < self.end)?;
        let length = (head >> 16) as usize;
        let (whole, rest) = self.rest.split_at_checked(4 * length)?;
        let instruction = Instruction {
            rest: whole.get(4..)?,
            position: self.position as u32,
            opcode: head as u16,
        };
        (self.rest, self.position) = (rest, self.position + length);
        Some(instruction)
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
    #[inline]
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
