//! A result for C that is freed unless it is finished.

use core::cell::Cell;
use core::ffi::{CStr, c_char};
use core::mem::ManuallyDrop;
use core::ptr::{NonNull, null};

use crate::OutOfMemory;
use crate::capi::c_types::Context;
use crate::capi::xfb_info::allocate;
use crate::util::padding::CValue;
use crate::util::ralloc;

/// A ralloc allocation for a `T`. Dropping it frees that and everything allocated under it.
pub(super) struct Owned<T> {
    head: *mut T,
    /// The part of the allocation that no list has taken yet: where it starts, and its bytes.
    room: Cell<(*mut u8, usize)>,
}

/// No item that C is given is aligned to more than this, and ralloc's blocks are to at least this.
const ALIGNMENT: usize = 8;

impl<T: CValue> Owned<T> {
    /// # Safety
    /// `parent` is NULL, or a ralloc context that outlives this owner.
    pub(super) unsafe fn new(parent: Context) -> Result<Self, OutOfMemory> {
        // SAFETY: `parent` is a ralloc context or NULL, and there are no items.
        Ok(unsafe { Self::with_items::<()>(parent, 0) }?.0)
    }

    /// Also makes room for `bytes` of lists, which then need no allocations of their own.
    ///
    /// # Safety
    /// `parent` is NULL, or a ralloc context that outlives this owner.
    #[cfg(feature = "spirv")]
    pub(super) unsafe fn with_room(parent: Context, bytes: usize) -> Result<Self, OutOfMemory> {
        let start = size_of::<T>().next_multiple_of(ALIGNMENT);
        // SAFETY: `parent` is a ralloc context or NULL, the room lies after the head, and `finish`
        // writes the head.
        unsafe {
            let head = ralloc::allocate(parent, start.saturating_add(bytes));
            let head = NonNull::new(head).ok_or(OutOfMemory)?.as_ptr();
            Ok(Self { head: head.cast(), room: Cell::new((head.byte_add(start).cast(), bytes)) })
        }
    }

    /// Also allocates `count` zeroed items, for a `T` that ends in an array of them.
    ///
    /// # Safety
    /// `parent` is NULL, or a ralloc context that outlives this owner. Zeros are a valid `Item`, and
    /// the items are not used after the owner is dropped.
    pub(super) unsafe fn with_items<'i, Item>(
        parent: Context,
        count: usize,
    ) -> Result<(Self, &'i mut [Item]), OutOfMemory> {
        // SAFETY: the caller vouches for `parent` and the items, and `finish` writes the head.
        unsafe { allocate(parent, count) }.map(|(head, items)| {
            (Self { head, room: Cell::new((NonNull::dangling().as_ptr(), 0)) }, items)
        })
    }

    /// The result, as a ralloc context.
    pub(super) fn context(&self) -> Context {
        self.head.cast()
    }

    /// A terminated copy of `text`, allocated under this result.
    pub(super) fn text(&self, text: &[u8]) -> Result<*const c_char, OutOfMemory> {
        // SAFETY: the allocation is live for as long as `self`.
        let copy = unsafe { ralloc::copy_text(self.context(), text) };
        if copy.is_null() { Err(OutOfMemory) } else { Ok(copy) }
    }

    /// A copy of `name`, allocated under this result, or NULL for none.
    pub(super) fn name(&self, name: Option<&CStr>) -> Result<*const c_char, OutOfMemory> {
        name.map_or(Ok(null()), |name| self.text(name.to_bytes()))
    }

    /// Unwritten memory for `count` items, which is at least 1. It lives as long as this result.
    #[inline]
    fn reserve<Item>(&self, count: usize) -> Result<*mut Item, OutOfMemory> {
        const { assert!(align_of::<Item>() <= ALIGNMENT && size_of::<Item>() != 0) };
        let bytes = size_of::<Item>().checked_mul(count);
        let bytes =
            bytes.and_then(|bytes| bytes.checked_next_multiple_of(ALIGNMENT)).ok_or(OutOfMemory)?;
        let (start, left) = self.room.get();
        if let Some(left) = left.checked_sub(bytes) {
            self.room.set((start.wrapping_add(bytes), left));
            return Ok(start.cast());
        }
        // SAFETY: the allocation is live for as long as `self`.
        let start = unsafe { ralloc::allocate(self.context(), bytes) };
        if start.is_null() { Err(OutOfMemory) } else { Ok(start.cast()) }
    }

    /// At most `count` items, allocated under this result.
    #[allow(clippy::mut_from_ref, reason = "each call gives new memory")]
    fn collect<Item>(
        &self,
        count: usize,
        items: impl Iterator<Item = Result<Item, OutOfMemory>>,
    ) -> Result<&mut [Item], OutOfMemory> {
        if count == 0 {
            return Ok(&mut []);
        }
        let (first, mut written) = (self.reserve::<Item>(count)?, 0);
        for item in items.take(count) {
            // SAFETY: there is room for `count` items.
            unsafe { first.add(written).write(item?) };
            written += 1;
        }
        // SAFETY: that many items were written, in memory that lives as long as `self` is borrowed.
        Ok(unsafe { core::slice::from_raw_parts_mut(first, written) })
    }

    /// The items, allocated under this result. It is for numbers and for private data, since
    /// padding is left as it is.
    #[allow(clippy::mut_from_ref, reason = "each call gives new memory")]
    pub(super) fn slice<Item>(
        &self,
        items: impl ExactSizeIterator<Item = Item>,
    ) -> Result<&mut [Item], OutOfMemory> {
        self.collect(items.len(), items.map(Ok))
    }

    /// An array of the items, allocated under this result. An empty one is NULL.
    pub(super) fn array<Item: CValue>(
        &self,
        items: impl ExactSizeIterator<Item = Result<Item, OutOfMemory>>,
    ) -> Result<*const Item, OutOfMemory> {
        let array = self.collect(items.len(), items)?;
        array.iter_mut().for_each(CValue::clear_padding);
        Ok(if array.is_empty() { null() } else { array.as_ptr() })
    }

    /// Converts the items, and returns an array of pointers to them and its length. An empty list is
    /// NULL. Both share an allocation.
    pub(super) fn list<From, To: CValue>(
        &self,
        items: impl Iterator<Item = From> + Clone,
        convert: impl Fn(From) -> Result<To, OutOfMemory>,
    ) -> Result<(*const *const To, u32), OutOfMemory> {
        self.list_of_at_most(items.clone().count(), items, convert)
    }

    /// The same for the first `count` items, without going through them twice.
    #[inline]
    pub(super) fn list_of_at_most<From, To: CValue>(
        &self,
        count: usize,
        items: impl Iterator<Item = From>,
        convert: impl Fn(From) -> Result<To, OutOfMemory>,
    ) -> Result<(*const *const To, u32), OutOfMemory> {
        if count == 0 {
            return Ok((null(), 0));
        }
        u32::try_from(count).or(Err(OutOfMemory))?;
        let start = self.reserve::<(To, *const To)>(count)?;
        let end = (count * size_of::<To>()).next_multiple_of(align_of::<*const To>());
        let mut written = 0;
        // SAFETY: the room for `count` pairs holds that many items, and then as many pointers at their
        // own alignment. Only those that were written are counted.
        unsafe {
            let (all, pointers) = (start.cast::<To>(), start.byte_add(end).cast::<*const To>());
            for item in items.take(count) {
                convert(item)?.store(all.add(written));
                pointers.add(written).write(all.add(written));
                written += 1;
            }
            Ok((if written == 0 { null() } else { pointers }, written as u32))
        }
    }

    /// Stores the value, and hands the allocation to the caller.
    pub(super) fn finish(self, value: T) -> *mut T {
        let result = ManuallyDrop::new(self).head;
        // SAFETY: the allocation is live, and has room for a `T`.
        unsafe { value.store(result) };
        result
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the allocation is live, and is this owner's to free.
        unsafe { ralloc::free(self.head.cast()) }
    }
}
