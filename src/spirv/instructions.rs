//! A module's header, and its instructions one by one.
//!
//! rspirv decodes the operands. Its parser is not used: it builds every instruction of every
//! function, and refuses a module for any opcode that is newer than it is.

use std::borrow::Cow;
use std::ffi::CStr;

use rspirv::binary::{DecodeError, Decoder};
use rspirv::spirv::{MAGIC_NUMBER, Op};

use super::Error;
use crate::OutOfMemory;

const HEADER_WORDS: usize = 5;

pub(super) fn little_endian(module: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let (words, rest) = module.as_chunks::<4>();
    let is_swapped = match words.first().map(|magic| u32::from_le_bytes(*magic)) {
        Some(MAGIC_NUMBER) => false,
        Some(magic) if magic.swap_bytes() == MAGIC_NUMBER => true,
        _ => return Err(Error::NotSpirv),
    };
    if !rest.is_empty() || words.len() < HEADER_WORDS {
        return Err(Error::CutShort { word: words.len() });
    }
    if !is_swapped {
        return Ok(module.into());
    }
    let mut swapped = Vec::new();
    swapped.try_reserve_exact(module.len()).map_err(OutOfMemory::from)?;
    swapped.extend(words.iter().flat_map(|word| u32::from_be_bytes(*word).to_le_bytes()));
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
    words: &'m [[u8; 4]],
    position: usize,
}

impl<'m> Instructions<'m> {
    pub(super) fn new(module: &'m [u8]) -> Self {
        Self { words: module.as_chunks().0, position: HEADER_WORDS }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<Instruction<'m>>, Error> {
        let word = self.position;
        let Some(&[a, b, c, d]) = self.words.get(word) else { return Ok(None) };
        let (opcode, length) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
        if length == 0 {
            return Err(Error::Malformed { word, opcode });
        }
        self.position += usize::from(length);
        let operands = self.words.get(word + 1..self.position).ok_or(Error::CutShort { word })?;
        Ok(Some(Instruction { word, opcode, rest: operands.as_flattened() }))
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

    /// The next operand, as one of the decoder's methods reads it.
    #[inline]
    pub(super) fn read<T>(
        &mut self,
        decode: impl FnOnce(&mut Decoder<'m>) -> Result<T, DecodeError>,
    ) -> Result<T, Error> {
        let mut decoder = Decoder::new(self.rest);
        let value = decode(&mut decoder).map_err(|_| self.malformed())?;
        self.rest = &self.rest[decoder.offset()..];
        Ok(value)
    }

    #[inline]
    pub(super) fn word(&mut self) -> Result<u32, Error> {
        self.read(Decoder::word)
    }

    pub(super) fn words(self) -> impl ExactSizeIterator<Item = u32> + Clone + use<'m> {
        self.rest.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word))
    }

    pub(super) fn word_at(&self, index: u32) -> Option<u32> {
        self.rest.as_chunks().0.get(index as usize).map(|word| u32::from_le_bytes(*word))
    }

    /// Borrowed, and not required to be UTF-8: a name is only ever compared or escaped.
    pub(super) fn string(&mut self) -> Result<&'m CStr, Error> {
        let text = CStr::from_bytes_until_nul(self.rest).map_err(|_| self.malformed())?;
        self.rest = &self.rest[(text.count_bytes() + 1).next_multiple_of(4)..];
        Ok(text)
    }
}
