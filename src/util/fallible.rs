//! Growing collections without aborting: inside a driver, a failed allocation is a refusal.

#![forbid(unsafe_code)]

use alloc::collections::TryReserveError;
use alloc::ffi::CString;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt::{self, Display, Write};

/// An allocation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

impl Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("out of memory")
    }
}

impl core::error::Error for OutOfMemory {}

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

/// A collection that can refuse an item.
pub(crate) trait TryPush<T> {
    fn try_push(&mut self, item: T) -> Result<(), OutOfMemory>;

    fn try_from_iter(items: impl IntoIterator<Item = T>) -> Result<Self, OutOfMemory>
    where
        Self: Default,
    {
        let mut collection = Self::default();
        items.into_iter().try_for_each(|item| collection.try_push(item))?;
        Ok(collection)
    }
}

impl<T> TryPush<T> for Vec<T> {
    fn try_push(&mut self, item: T) -> Result<(), OutOfMemory> {
        self.try_reserve(1)?;
        self.push(item);
        Ok(())
    }

    fn try_from_iter(items: impl IntoIterator<Item = T>) -> Result<Self, OutOfMemory> {
        let (mut items, mut all) = (items.into_iter(), Self::new());
        all.try_reserve(items.size_hint().0)?;
        items.try_for_each(|item| all.try_push(item)).map(|()| all)
    }
}

/// `to_string` that reports a failed allocation.
pub(crate) fn try_to_string(content: impl Display) -> Result<String, OutOfMemory> {
    struct Growing(String);

    impl Write for Growing {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            self.0.try_reserve(piece.len()).map_err(|_| fmt::Error)?;
            self.0.write_str(piece)
        }
    }

    let mut text = Growing(String::new());
    write!(text, "{content}").map_err(|_| OutOfMemory)?;
    Ok(text.0)
}

/// Joins pieces that hold no NUL into a C string.
pub(crate) fn try_concat<'a>(
    pieces: impl IntoIterator<Item = &'a [u8], IntoIter: Clone>,
) -> Result<CString, OutOfMemory> {
    let pieces = pieces.into_iter();
    let mut bytes = Vec::new();
    // With the exact capacity, `CString` has nothing to reallocate.
    bytes.try_reserve_exact(pieces.clone().map(<[u8]>::len).sum::<usize>() + 1)?;
    pieces.for_each(|piece| bytes.extend_from_slice(piece));
    Ok(CString::new(bytes).unwrap_or_default())
}

/// A stable sort. The standard one aborts when it cannot get its scratch space.
pub(crate) fn try_sort_by_key<T: Copy, K: Ord>(
    items: &mut [T],
    key: impl Fn(&T) -> K,
) -> Result<(), OutOfMemory> {
    // Most lists are short, and then insertion needs no allocation.
    const SHORT: usize = 32;
    if items.len() <= SHORT {
        for end in 1..items.len() {
            let (item, mut place) = (items[end], end);
            while place > 0 && key(&items[place - 1]) > key(&item) {
                items[place] = items[place - 1];
                place -= 1;
            }
            items[place] = item;
        }
    }
    if items.is_sorted_by_key(&key) {
        return Ok(());
    }
    let unsorted = Vec::try_from_iter(items.iter().copied())?;
    let order = sorted_positions(items.len(), &|a, b| key(&unsorted[a]).cmp(&key(&unsorted[b])))?;
    items.iter_mut().zip(order).for_each(|(item, position)| *item = unsorted[position]);
    Ok(())
}

/// Not generic, so that a driver carries one copy of the sort.
#[inline(never)]
fn sorted_positions(
    count: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
) -> Result<Vec<usize>, OutOfMemory> {
    let mut positions = Vec::try_from_iter(0..count)?;
    positions.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    Ok(positions)
}
