//! Collections that grow without aborting: a driver must survive a failed allocation.

#![forbid(unsafe_code)]
#![allow(clippy::disallowed_methods, reason = "each call here has its room reserved first")]

use alloc::collections::TryReserveError;
#[cfg(not(in_mesa))]
use alloc::ffi::CString;
#[cfg(not(in_mesa))]
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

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

/// `push` and `collect` that report a failed allocation.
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
    #[inline]
    fn try_push(&mut self, item: T) -> Result<(), OutOfMemory> {
        if self.len() == self.capacity() {
            grow(self)?;
        }
        // The compiler drops the growing in `push` only if it sees that there is room.
        if self.len() != self.capacity() {
            self.push(item);
        }
        Ok(())
    }

    fn try_from_iter(items: impl IntoIterator<Item = T>) -> Result<Self, OutOfMemory> {
        let (mut items, mut all) = (items.into_iter(), Self::new());
        all.try_reserve(items.size_hint().0)?;
        items.try_for_each(|item| all.try_push(item)).map(|()| all)
    }
}

#[cold]
#[inline(never)]
fn grow<T>(items: &mut Vec<T>) -> Result<(), OutOfMemory> {
    Ok(items.try_reserve(1)?)
}

/// `Vec::extend_from_slice` that reports a failed allocation.
pub(crate) fn try_extend<T: Copy>(items: &mut Vec<T>, more: &[T]) -> Result<(), OutOfMemory> {
    items.try_reserve(more.len())?;
    items.extend_from_slice(more);
    Ok(())
}

/// `Vec::with_capacity` that reports a failed allocation.
pub(crate) fn try_with_capacity<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// `vec![item; count]` that reports a failed allocation.
#[cfg(not(in_mesa))]
pub(crate) fn try_filled<T: Copy>(count: usize, item: T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve(count)?;
    items.resize(count, item);
    Ok(items)
}

/// `to_string` that reports a failed allocation.
#[cfg(not(in_mesa))]
pub(crate) fn try_to_string(content: impl Display) -> Result<String, OutOfMemory> {
    use fmt::Write;

    struct Growing(Vec<u8>);

    impl Write for Growing {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            try_extend(&mut self.0, piece.as_bytes()).or(Err(fmt::Error))
        }
    }

    let mut text = Growing(Vec::new());
    write!(text, "{content}").map_err(|_| OutOfMemory)?;
    Ok(String::from_utf8(text.0).unwrap_or_default())
}

/// `to_owned` for a name that may be missing.
#[cfg(not(in_mesa))]
pub(crate) fn try_copy_name(
    name: Option<&core::ffi::CStr>,
) -> Result<Option<CString>, OutOfMemory> {
    name.map(|name| try_concat([name.to_bytes()])).transpose()
}

/// Joins pieces that hold no NUL into a C string. It is kept out of line, as the one function in
/// which the compiler cannot see that no allocation aborts.
#[cfg(not(in_mesa))]
#[inline(never)]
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

/// `sort_by_key` that reports a failed allocation.
pub(crate) fn try_sort_by_key<T: Copy, K: Ord>(
    items: &mut [T],
    key: impl Fn(&T) -> K,
) -> Result<(), OutOfMemory> {
    try_sort(items, |earlier, later| key(earlier) > key(later))
}

/// A stable sort. The standard one aborts without scratch space and may panic if `is_after` is no
/// total order, and the unstable one would add over 10 KB to a driver.
pub(crate) fn try_sort<T: Copy>(
    items: &mut [T],
    is_after: impl Fn(&T, &T) -> bool,
) -> Result<(), OutOfMemory> {
    // Most lists are short, and sorting those by insertion needs no allocation.
    const SHORT: usize = 32;
    if items.len() <= SHORT {
        for end in 1..items.len() {
            let (item, mut place) = (items[end], end);
            while place > 0 && is_after(&items[place - 1], &item) {
                items[place] = items[place - 1];
                place -= 1;
            }
            items[place] = item;
        }
        return Ok(());
    }
    merge_sort(items, &is_after)
}

#[inline(never)]
fn merge_sort<T: Copy>(
    items: &mut [T],
    is_after: &dyn Fn(&T, &T) -> bool,
) -> Result<(), OutOfMemory> {
    let mut earlier = try_with_capacity(items.len())?;
    let mut run = 1;
    while run < items.len() {
        for pair in items.chunks_mut(2 * run).filter(|pair| pair.len() > run) {
            earlier.clear();
            try_extend(&mut earlier, &pair[..run])?;
            let mut later = run;
            for (merged, item) in earlier.iter().enumerate() {
                while later < pair.len() && is_after(item, &pair[later]) {
                    pair[merged + later - run] = pair[later];
                    later += 1;
                }
                pair[merged + later - run] = *item;
            }
        }
        run *= 2;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    #[test]
    fn sorting_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut ours: Vec<_> = (0..length).map(|index| (random.u8(..20), index)).collect();
            let mut standard = ours.clone();
            super::try_sort_by_key(&mut ours, |item| item.0).unwrap();
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
