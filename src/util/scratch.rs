//! Lists that share one allocation. Reading a small module makes some thirty, all short-lived.

use alloc::vec::Vec;
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;

use super::OutOfMemory;

type Unit = MaybeUninit<u64>;

/// Memory that is handed out in order, and never taken back.
pub(crate) struct Scratch<'s>(Cell<&'s mut [Unit]>);

impl<'s> Scratch<'s> {
    /// Allocates `bytes` in `memory`, which must outlive the lists.
    pub(crate) fn new(memory: &'s mut Vec<u64>, bytes: usize) -> Result<Self, OutOfMemory> {
        memory.try_reserve_exact(bytes / size_of::<Unit>())?;
        Ok(Self(Cell::new(memory.spare_capacity_mut())))
    }

    /// An empty list. It has room for `expected` items here, or else grows on the heap.
    #[inline]
    pub(crate) fn list<T: Copy>(&self, expected: usize) -> List<'s, T> {
        const { assert!(size_of::<T>() != 0 && align_of::<T>() <= align_of::<Unit>()) };
        let free = self.0.take();
        let units = expected.saturating_mul(size_of::<T>()).div_ceil(size_of::<Unit>());
        let (units, capacity) = if units <= free.len() { (units, expected) } else { (0, 0) };
        let (room, rest) = free.split_at_mut(units);
        self.0.set(rest);
        let start = NonNull::from(room).cast();
        List { start, length: 0, capacity, is_on_heap: false, room: PhantomData }
    }

    #[inline]
    pub(crate) fn collect<T: Copy>(
        &self,
        items: impl ExactSizeIterator<Item = T>,
    ) -> Result<List<'s, T>, OutOfMemory> {
        let mut list = self.list::<T>(items.len());
        if list.capacity < items.len() {
            list.grow(items.len())?;
        }
        for item in items.take(list.capacity) {
            // SAFETY: no more items are taken than there is room for.
            unsafe { list.push_unchecked(item) };
        }
        Ok(list)
    }

    #[inline]
    pub(crate) fn filled<T: Copy>(
        &self,
        count: usize,
        item: T,
    ) -> Result<List<'s, T>, OutOfMemory> {
        self.collect(core::iter::repeat_n(item, count))
    }
}

/// A vector that starts in a [`Scratch`].
pub(crate) struct List<'s, T: Copy> {
    /// Aligned, with room for `capacity` items that nothing else refers to. `length` are written.
    start: NonNull<T>,
    length: usize,
    capacity: usize,
    /// The fields above are the parts of a `Vec`.
    is_on_heap: bool,
    room: PhantomData<(&'s mut [Unit], *mut T)>,
}

impl<T: Copy> List<'_, T> {
    #[inline]
    pub(crate) fn try_push(&mut self, item: T) -> Result<(), OutOfMemory> {
        if self.length == self.capacity {
            self.grow(1)?;
        }
        // SAFETY: the list is not full.
        unsafe { self.push_unchecked(item) };
        Ok(())
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.length -= 1;
        Some(last)
    }

    /// # Safety
    /// The list is not full.
    unsafe fn push_unchecked(&mut self, item: T) {
        // SAFETY: the place after the last item lies within the capacity.
        unsafe { self.start.add(self.length).write(item) };
        self.length += 1;
    }

    /// Makes room on the heap for `more` items. If that fails, the list is as it was.
    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), OutOfMemory> {
        let mut items = ManuallyDrop::new(Vec::new());
        if self.is_on_heap {
            // SAFETY: these are the parts of a vector, which is not dropped, and they are renewed below.
            *items =
                unsafe { Vec::from_raw_parts(self.start.as_ptr(), self.length, self.capacity) };
            items.try_reserve(more)?;
        } else {
            items.try_reserve(self.length + more.max(self.length))?;
            items.extend_from_slice(self);
        }
        // SAFETY: a vector's pointer is never null.
        self.start = unsafe { NonNull::new_unchecked(items.as_mut_ptr()) };
        (self.capacity, self.is_on_heap) = (items.capacity(), true);
        Ok(())
    }
}

impl<T: Copy> Drop for List<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.is_on_heap {
            // SAFETY: these are the parts of a vector, and are not used again.
            drop(unsafe { Vec::from_raw_parts(self.start.as_ptr(), self.length, self.capacity) });
        }
    }
}

impl<T: Copy> Deref for List<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: `length` items are written from `start`, and the list alone refers to them.
        unsafe { core::slice::from_raw_parts(self.start.as_ptr(), self.length) }
    }
}

impl<T: Copy> DerefMut for List<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: `length` items are written from `start`, and the list alone refers to them.
        unsafe { core::slice::from_raw_parts_mut(self.start.as_ptr(), self.length) }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::Scratch;

    #[test]
    fn lists_agree_with_vectors_in_the_scratch_and_past_it() {
        let (mut random, mut memory) = (fastrand::Rng::with_seed(1), Vec::new());
        let scratch = Scratch::new(&mut memory, 512).unwrap();
        let mut pairs = Vec::from_iter((0..40).map(|index| {
            let (count, item) = (random.usize(..12), [index; 3]);
            match random.bool() {
                true => (scratch.list::<[u8; 3]>(count), Vec::new()),
                false => (scratch.filled(count, item).unwrap(), alloc::vec![item; count]),
            }
        }));
        for step in 0..4000 {
            let (list, model) = &mut pairs[random.usize(..40)];
            if random.u8(..3) == 0 {
                assert_eq!(list.pop(), model.pop());
            } else {
                list.try_push([step as u8; 3]).unwrap();
                model.push([step as u8; 3]);
            }
            assert!(pairs.iter().all(|(list, model)| **list == **model));
        }
    }
}
