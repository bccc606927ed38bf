//! Short-lived lists that share one allocation.
//!
//! Reading a module takes some thirty lists, most of which stay short. Allocating each by itself took a
//! tenth of the reader's time.

use alloc::alloc::{Layout, alloc, dealloc};
use core::cell::Cell;
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;

use super::OutOfMemory;
use super::fallible::TryPush;

/// The start of an arena's allocation.
#[repr(align(16))]
struct Header {
    /// How many arenas and lists hold the allocation. The last one frees it.
    holders: Cell<usize>,
    /// The bytes that have been given out, with this header. They are never given out again.
    used: Cell<usize>,
}

const SIZE: usize = 40 << 10;
const LAYOUT: Layout = match Layout::from_size_align(SIZE, align_of::<Header>()) {
    Ok(layout) => layout,
    Err(_) => Layout::new::<Header>(),
};

/// Memory for [`List`]s to start in. It lives as long as any of them does.
pub(crate) struct Arena(NonNull<Header>);

impl Arena {
    pub(crate) fn new() -> Result<Self, OutOfMemory> {
        let header = Header { holders: Cell::new(1), used: Cell::new(size_of::<Header>()) };
        // SAFETY: the layout is not empty, and starts with room for a header.
        unsafe {
            let start = NonNull::new(alloc(LAYOUT)).ok_or(OutOfMemory)?.cast();
            start.write(header);
            Ok(Self(start))
        }
    }

    #[inline]
    fn header(&self) -> &Header {
        // SAFETY: `self` is a holder, so the allocation is live.
        unsafe { self.0.as_ref() }
    }

    /// An empty list with room for `capacity` items. One that does not fit has its own allocation.
    #[inline]
    pub(crate) fn list<T: Copy>(&self, capacity: usize) -> Result<List<T>, OutOfMemory> {
        const { assert!(size_of::<T>() != 0 && align_of::<T>() <= align_of::<Header>()) };
        let Header { holders, used } = self.header();
        let start = used.get();
        if capacity > (LAYOUT.size() - start) / size_of::<T>() {
            let mut list = List::default();
            return list.move_to_heap(capacity).map(|()| list);
        }
        used.set(start + (capacity * size_of::<T>()).next_multiple_of(align_of::<Header>()));
        holders.set(holders.get() + 1);
        // SAFETY: the allocation has `start` bytes, and room for `capacity` items after them.
        let items = unsafe { self.0.byte_add(start).cast() };
        Ok(List { items, length: 0, capacity, arena: Some(Self(self.0)) })
    }

    /// A list of `count` copies of `item`.
    #[inline]
    pub(crate) fn filled<T: Copy>(&self, count: usize, item: T) -> Result<List<T>, OutOfMemory> {
        let mut list = self.list::<T>(count)?;
        // SAFETY: the list has room for `count` items.
        (0..count).for_each(|index| unsafe { list.items.add(index).write(item) });
        list.length = count;
        Ok(list)
    }
}

impl Drop for Arena {
    #[inline]
    fn drop(&mut self) {
        let holders = self.header().holders.get() - 1;
        self.header().holders.set(holders);
        if holders == 0 {
            // SAFETY: `new` allocated it with this layout, and nothing else holds it.
            unsafe { dealloc(self.0.as_ptr().cast(), LAYOUT) }
        }
    }
}

/// A `Vec` that starts in an [`Arena`], and moves to an allocation of its own when it outgrows its room.
pub(crate) struct List<T: Copy> {
    /// There is room for `capacity` items, of which the first `length` have been written.
    items: NonNull<T>,
    length: usize,
    capacity: usize,
    /// Without one, the items are on the heap, unless `capacity` is 0.
    arena: Option<Arena>,
}

impl<T: Copy> List<T> {
    /// `capacity` is more than the list has room for.
    #[cold]
    fn move_to_heap(&mut self, capacity: usize) -> Result<(), OutOfMemory> {
        const { assert!(size_of::<T>() != 0) };
        let layout = Layout::array::<T>(capacity).or(Err(OutOfMemory))?;
        // SAFETY: the layout is not empty, and the new allocation has room for the written items.
        let items = unsafe {
            let items = NonNull::new(alloc(layout)).ok_or(OutOfMemory)?.cast::<T>();
            items.copy_from_nonoverlapping(self.items, self.length);
            items
        };
        *self = Self { items, length: self.length, capacity, arena: None };
        Ok(())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.length -= 1;
        Some(last)
    }
}

impl<T: Copy> TryPush<T> for List<T> {
    /// Inlined for the speed goal, since most instructions of a module add to a list.
    #[inline(always)]
    fn try_push(&mut self, item: T) -> Result<(), OutOfMemory> {
        if self.length == self.capacity {
            self.move_to_heap(2 * self.capacity + 4)?;
        }
        // SAFETY: there is room for one more item.
        unsafe { self.items.add(self.length).write(item) };
        self.length += 1;
        Ok(())
    }
}

impl<T: Copy> Default for List<T> {
    fn default() -> Self {
        Self { items: NonNull::dangling(), length: 0, capacity: 0, arena: None }
    }
}

impl<T: Copy> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: that many items have been written, in memory that only this list has.
        unsafe { core::slice::from_raw_parts(self.items.as_ptr(), self.length) }
    }
}

impl<T: Copy> DerefMut for List<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: that many items have been written, in memory that only this list has.
        unsafe { core::slice::from_raw_parts_mut(self.items.as_ptr(), self.length) }
    }
}

impl<T: Copy> Drop for List<T> {
    #[inline]
    fn drop(&mut self) {
        if self.arena.is_none() && self.capacity != 0 {
            // SAFETY: `move_to_heap` allocated the items with this layout.
            unsafe {
                let size = self.capacity * size_of::<T>();
                let layout = Layout::from_size_align_unchecked(size, align_of::<T>());
                dealloc(self.items.as_ptr().cast(), layout);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Arena, TryPush};

    #[test]
    fn lists_agree_with_vectors_and_outlive_their_arena() {
        let (arena, mut random) = (Arena::new().unwrap(), fastrand::Rng::with_seed(1));
        // The later ones do not fit in the arena.
        let mut pairs = Vec::from_iter([0, 1, 3, 3000, 3000, 7, 9000].map(|capacity| {
            let mut list = arena.list::<(u8, u64)>(capacity).unwrap();
            list.try_push((1, 2)).unwrap();
            (list, alloc::vec![(1, 2)])
        }));
        pairs.push((arena.filled(5, (3, 4)).unwrap(), alloc::vec![(3, 4); 5]));
        drop(arena);
        for value in 0..400 {
            let index = random.usize(..pairs.len());
            let (list, model) = &mut pairs[index];
            if random.u8(..4) == 0 {
                assert_eq!(list.pop(), model.pop());
            } else {
                list.try_push((0, value)).unwrap();
                model.push((0, value));
            }
        }
        assert!(pairs.iter().all(|(list, model)| list[..] == model[..]));
    }
}
