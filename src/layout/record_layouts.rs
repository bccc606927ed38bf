//! Where a struct or block keeps each size and count, once it has been asked for it.

use core::array::from_fn;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{Alignment, Contents, Count, Extent, Natural, Slots, count};

/// The answers of one record. Pairs are column-major, then row-major.
#[derive(Default)]
pub(crate) struct RecordLayouts {
    pub(super) contents: Kept<1>,
    pub(super) slots: [Kept<1>; Slots::KINDS],
    pub(super) aligned_components: Kept<4>,
    pub(super) explicit_size: Kept<1>,
    pub(super) std140: [Kept<2>; 2],
    pub(super) std430: [Kept<2>; 2],
    #[cfg(not(in_mesa))]
    pub(super) scalar: Kept<2>,
    pub(super) opencl: Kept<2>,
    pub(super) natural: [Kept<2>; Natural::KINDS],
}

/// One answer, of `N` words. Threads that race to keep it all store the same words, so it needs no lock.
pub(crate) struct Kept<const N: usize>([AtomicU32; N]);

/// The first word of an answer that is not known yet. It is far past the largest size, so a count
/// that happens to equal it is kept as one that has overflowed.
const UNKNOWN: u32 = u32::MAX - 1;

impl<const N: usize> Default for Kept<N> {
    fn default() -> Self {
        Self([const { AtomicU32::new(UNKNOWN) }; N])
    }
}

impl<const N: usize> Kept<N> {
    /// The other words mean nothing while the first is `UNKNOWN`.
    #[inline]
    fn load(&self) -> [u32; N] {
        from_fn(|index| self.0[index].load(if index == 0 { Acquire } else { Relaxed }))
    }

    /// The first word goes last, since it tells a reader that the others are there.
    #[inline]
    fn store(&self, mut words: [u32; N]) -> [u32; N] {
        words[0] += u32::from(words[0] == UNKNOWN);
        self.0.iter().zip(words).skip(1).for_each(|(place, word)| place.store(word, Relaxed));
        self.0[0].store(words[0], Release);
        words
    }
}

/// The value of a measure, which a record can keep.
pub(crate) trait Answer: Copy {
    type Place;

    fn kept_in(place: &Self::Place) -> Option<Self>;

    /// Returns the value as it was kept.
    fn keep_in(self, place: &Self::Place) -> Self;
}

macro_rules! answers {
    ($($value:ty: $words:literal, $to_words:expr, $from_words:expr;)*) => {$(
        impl Answer for $value {
            type Place = Kept<$words>;

            #[inline]
            fn kept_in(place: &Self::Place) -> Option<Self> {
                let words = place.load();
                (words[0] != UNKNOWN).then(|| ($from_words)(words))
            }

            #[inline]
            fn keep_in(self, place: &Self::Place) -> Self {
                ($from_words)(place.store(($to_words)(self)))
            }
        }
    )*};
}

answers! {
    Count: 1, |size: Count| [size.0], |[size]: [u32; 1]| count(size);
    Contents: 1, |kinds: Contents| [kinds.0.into()], |[kinds]: [u32; 1]| Contents(kinds as u16);
    Extent: 2,
        |extent: Extent| [extent.size.0, extent.alignment.bytes()],
        |[size, bytes]: [u32; 2]| Extent { size: count(size), alignment: Alignment::of(bytes) };
    [Count; 4]: 4, |sizes: [Count; 4]| sizes.map(|size| size.0), |sizes: [u32; 4]| sizes.map(count);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise a record of that size would be walked again for every path that leads to it.
    #[test]
    fn a_count_that_looks_unknown_is_kept_as_an_overflow() {
        let place = Kept::default();
        assert_eq!(Count::kept_in(&place), None);
        assert_eq!(count(UNKNOWN).keep_in(&place), count(u32::MAX));
        assert_eq!(Count::kept_in(&place), Some(count(u32::MAX)));
    }
}
