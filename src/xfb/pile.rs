//! Outputs as the gather piles them up and sorts them. Both are done with hardly a branch.

use super::Output;
use crate::OutOfMemory;
use crate::util::fallible::try_sort_by_key;
use alloc::vec::Vec;

/// Outputs are written this many at a time. The extra ones are overwritten, or cut off at the end.
const BATCH: usize = 4;
/// How many outputs are sorted by counting.
const SHORT: usize = 16;

/// An output as one number, so that one addition gives the next.
#[inline(always)]
pub(super) fn word(buffer: u32, offset: u64, location: u64, mask: u8, component: u32) -> u64 {
    u64::from(buffer)
        | offset << 16
        | location << 32
        | u64::from(mask) << 40
        | u64::from(component) << 48
}

#[inline(always)]
fn output(word: u64) -> Output {
    let [buffer, _, _, _, location, component_mask, component_offset, _] = word.to_le_bytes();
    Output {
        buffer,
        offset: (word >> 16) as u16,
        location,
        component_mask,
        component_offset,
        ..Output::default()
    }
}

pub(super) struct Pile {
    /// The room, of which `length` is in use.
    words: Vec<u64>,
    length: usize,
}

impl Pile {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { words: Vec::new(), length: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.length
    }

    /// Adds `count` outputs: `pair`, then `pair` plus `step`, and so on.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        count: usize,
        [mut even, mut odd]: [u64; 2],
        step: u64,
    ) -> Result<(), OutOfMemory> {
        if self.words.len() < self.length + count + BATCH {
            self.grow(count)?;
        }
        let (words, end) = (self.words.as_mut_slice(), self.length + count);
        let mut start = self.length;
        while let Some(batch) = words[start..].first_chunk_mut::<BATCH>() {
            *batch = [even, odd, even + step, odd + step];
            (start, even, odd) = (start + BATCH, even + 2 * step, odd + 2 * step);
            if start >= end {
                break;
            }
        }
        self.length = end;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, count: usize) -> Result<(), OutOfMemory> {
        self.words.try_reserve(count + BATCH).map_err(|_| OutOfMemory)?;
        self.words.resize(self.words.capacity(), 0);
        Ok(())
    }

    /// Gives each output with its position by offset. Ties keep their order.
    #[inline(always)]
    pub(super) fn sort(&mut self, mut place: impl FnMut(usize, Output)) -> Result<(), OutOfMemory> {
        let mut keys = [u16::MAX >> 1; SHORT];
        let words = &mut self.words[..self.length];
        let mut offsets = 0;
        for ((key, &word), index) in keys.iter_mut().zip(&*words).zip(0..) {
            *key = output(word).offset << 4 | index;
            offsets |= output(word).offset;
        }
        // Keys of 15 bits are compared by subtraction, and vector instructions do them all at once.
        if words.len() <= SHORT && offsets < 1 << 11 {
            for (&word, &key) in words.iter().zip(&keys) {
                let rank: u16 = keys.iter().map(|&other| other.wrapping_sub(key) >> 15).sum();
                place(rank.into(), output(word));
            }
        } else {
            try_sort_by_key(words, |&word| output(word).offset)?;
            words.iter().enumerate().for_each(|(rank, &word)| place(rank, output(word)));
        }
        Ok(())
    }
}
