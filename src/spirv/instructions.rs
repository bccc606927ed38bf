//! A module's header, and its instructions one by one.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::grammar::{MAGIC_NUMBER, Op};

use super::Error;
use crate::OutOfMemory;

const HEADER_WORDS: usize = 5;

fn words(bytes: &[u8]) -> impl ExactSizeIterator<Item = u32> + Clone + use<'_> {
    let word = |bytes: &[u8]| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
    (0..bytes.len() / 4).map(move |index| word(&bytes[4 * index..]))
}

pub(super) fn little_endian(module: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let is_swapped = match words(module).next() {
        Some(MAGIC_NUMBER) => false,
        Some(magic) if magic.swap_bytes() == MAGIC_NUMBER => true,
        _ => return Err(Error::NotSpirv),
    };
    if module.len() % 4 != 0 || module.len() / 4 < HEADER_WORDS {
        return Err(Error::CutShort { word: module.len() / 4 });
    }
    if !is_swapped {
        return Ok(module.into());
    }
    let mut swapped = Vec::new();
    swapped.try_reserve_exact(module.len()).map_err(OutOfMemory::from)?;
    swapped.extend(words(module).flat_map(u32::to_be_bytes));
    Ok(swapped.into())
}

/// The version's minor number.
pub(super) fn version(module: &[u8]) -> Result<u8, Error> {
    match *module {
        [_, _, _, _, _, minor @ 0..=6, 1, ..] => Ok(minor),
        [_, _, _, _, _, minor, major, ..] => Err(Error::Version { major, minor }),
        _ => Err(Error::CutShort { word: 1 }),
    }
}

pub(super) struct Instructions<'m> {
    module: &'m [u8],
    position: usize,
}

impl<'m> Instructions<'m> {
    pub(super) fn new(module: &'m [u8]) -> Self {
        Self { module, position: HEADER_WORDS }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<Instruction<'m>>, Error> {
        let word = self.position;
        let Some(&[a, b, c, d, ..]) = self.module.get(4 * word..) else { return Ok(None) };
        let (opcode, length) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
        if length == 0 {
            return Err(Error::Malformed { word, opcode });
        }
        self.position += usize::from(length);
        let operands =
            self.module.get(4 * (word + 1)..4 * self.position).ok_or(Error::CutShort { word })?;
        Ok(Some(Instruction { word, opcode, rest: operands }))
    }
}

/// An instruction, with the operands that have not been read yet.
#[derive(Clone, Copy)]
pub(super) struct Instruction<'m> {
    word: usize,
    opcode: u16,
    rest: &'m [u8],
}

impl<'m> Instruction<'m> {
    pub(super) fn op(&self) -> Option<Op> {
        Op::from_u32(self.opcode.into())
    }

    pub(super) fn is(&self, op: Op) -> bool {
        u32::from(self.opcode) == op as u32
    }

    pub(super) fn malformed(&self) -> Error {
        Error::Malformed { word: self.word, opcode: self.opcode }
    }

    /// The next operand, as one of the grammar's enumerations.
    pub(super) fn read<T>(&mut self, decode: impl FnOnce(u32) -> Option<T>) -> Result<T, Error> {
        decode(self.word()?).ok_or(self.malformed())
    }

    #[inline]
    pub(super) fn word(&mut self) -> Result<u32, Error> {
        let (word, rest) = self.rest.split_first_chunk().ok_or(self.malformed())?;
        self.rest = rest;
        Ok(u32::from_le_bytes(*word))
    }

    pub(super) fn words(self) -> impl ExactSizeIterator<Item = u32> + Clone + use<'m> {
        words(self.rest)
    }

    pub(super) fn word_at(&self, index: u32) -> Option<u32> {
        words(self.rest.get((index as usize).checked_mul(4)?..)?).next()
    }

    /// Borrowed, and not required to be UTF-8: a name is only ever compared or escaped.
    pub(super) fn string(&mut self) -> Result<&'m CStr, Error> {
        let text = CStr::from_bytes_until_nul(self.rest).map_err(|_| self.malformed())?;
        self.rest = &self.rest[(text.count_bytes() + 1).next_multiple_of(4)..];
        Ok(text)
    }
}
