//! A list that allocates only once it is long. For a few items, `malloc` and `free` would cost
//! more than the work that is done on them.

use alloc::vec::Vec;
use core::fmt;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::ptr;

use super::fallible::{OutOfMemory, TryPush, try_extend, try_with_capacity};

/// A small vector, which holds up to `N` items in place. Pass it by reference, since a move copies
/// the room for all of them.
#[derive(Clone)]
pub(crate) struct ShortVec<T: Copy, const N: usize> {
    length: usize,
    /// While `length` is at most `N`, the first `length` of these are set.
    short: [MaybeUninit<T>; N],
    /// All the items, once there are more than `N`.
    long: Vec<T>,
}

impl<T: Copy, const N: usize> ShortVec<T, N> {
    #[cold]
    fn move_to_heap(&mut self) -> Result<(), OutOfMemory> {
        let mut long = try_with_capacity(4 * N)?;
        try_extend(&mut long, self)?;
        self.long = long;
        Ok(())
    }
}

impl<T: Copy, const N: usize> TryPush<T> for ShortVec<T, N> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<(), OutOfMemory> {
        let length = self.length;
        if let Some(place) = self.short.get_mut(length) {
            place.write(item);
        } else {
            if length == N {
                self.move_to_heap()?;
            }
            self.long.try_push(item)?;
        }
        self.length = length + 1;
        Ok(())
    }
}

impl<T: Copy, const N: usize> Default for ShortVec<T, N> {
    #[inline]
    fn default() -> Self {
        Self { length: 0, short: [const { MaybeUninit::uninit() }; N], long: Vec::new() }
    }
}

impl<T: Copy, const N: usize> Deref for ShortVec<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self.short.get(..self.length) {
            // SAFETY: these items are set, and `MaybeUninit<T>` has the layout of `T`.
            Some(items) => unsafe { &*(ptr::from_ref(items) as *const [T]) },
            None => &self.long,
        }
    }
}

impl<T: Copy, const N: usize> DerefMut for ShortVec<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self.short.get_mut(..self.length) {
            // SAFETY: these items are set, and `MaybeUninit<T>` has the layout of `T`.
            Some(items) => unsafe { &mut *(ptr::from_mut(items) as *mut [T]) },
            None => &mut self.long,
        }
    }
}

impl<T: Copy + PartialEq, const N: usize> PartialEq for ShortVec<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Copy + Eq, const N: usize> Eq for ShortVec<T, N> {}

impl<T: Copy + fmt::Debug, const N: usize> fmt::Debug for ShortVec<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_a_vec_holds_on_both_sides_of_its_limit() {
        for length in 0..20 {
            let mut ours = ShortVec::<usize, 4>::try_from_iter(0..length).unwrap();
            let mut standard: Vec<_> = (0..length).collect();
            ours.reverse();
            standard.reverse();
            assert_eq!(*ours, *standard);
        }
    }
}
