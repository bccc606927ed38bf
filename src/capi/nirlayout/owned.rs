//! A result for C that is freed unless it is finished.

use core::ffi::{CStr, c_char};
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ptr::null;

use crate::OutOfMemory;
use crate::capi::c_types::Context;
use crate::capi::xfb_info::allocate;
use crate::util::padding::CValue;
use crate::util::ralloc;

/// A ralloc allocation for a `T`. Dropping it frees that and everything allocated under it.
pub(super) struct Owned<T>(*mut T);

impl<T: CValue> Owned<T> {
    /// # Safety
    /// `parent` is NULL, or a ralloc context that outlives this owner.
    pub(super) unsafe fn new(parent: Context) -> Result<Self, OutOfMemory> {
        // SAFETY: `parent` is a ralloc context or NULL, and there are no items.
        Ok(unsafe { Self::with_items::<()>(parent, 0) }?.0)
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
        unsafe { allocate(parent, count) }.map(|(head, items)| (Self(head), items))
    }

    /// The result, as a ralloc context.
    pub(super) fn context(&self) -> Context {
        self.0.cast()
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

    /// The first `count` items, allocated under this result. They live as long as it does.
    fn collect<'r, Item>(
        &self,
        count: usize,
        items: impl Iterator<Item = Result<Item, OutOfMemory>>,
    ) -> Result<&'r mut [Item], OutOfMemory> {
        if count == 0 {
            return Ok(&mut []);
        }
        // SAFETY: the result is live, any bytes are a valid `MaybeUninit`, and only the items that
        // were written are returned.
        unsafe {
            let (first, room) = allocate::<[Item; 0], MaybeUninit<Item>>(self.context(), count)?;
            let mut written = 0;
            for (place, item) in room.iter_mut().zip(items) {
                place.write(item?);
                written += 1;
            }
            Ok(core::slice::from_raw_parts_mut(first.cast(), written))
        }
    }

    /// The items, allocated under this result. It is for numbers and for private data, since
    /// padding is left as it is.
    pub(super) fn slice<'r, Item>(
        &self,
        items: impl ExactSizeIterator<Item = Item>,
    ) -> Result<&'r mut [Item], OutOfMemory> {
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
    /// NULL. Both share an allocation, since a fifth of the reader's time goes into allocating.
    pub(super) fn list<From, To: CValue>(
        &self,
        items: impl Iterator<Item = From> + Clone,
        convert: impl Fn(From) -> Result<To, OutOfMemory>,
    ) -> Result<(*const *const To, u32), OutOfMemory> {
        let count = items.clone().count();
        if count == 0 {
            return Ok((null(), 0));
        }
        // SAFETY: the result is live, and any bytes are a valid `MaybeUninit`. The room for `count`
        // pairs holds that many items, and then as many pointers at their own alignment.
        unsafe {
            let (start, _) = allocate::<[(To, *const To); 0], MaybeUninit<(To, *const To)>>(
                self.context(),
                count,
            )?;
            let end = (count * size_of::<To>()).next_multiple_of(align_of::<*const To>());
            let (all, pointers) = (start.cast::<To>(), start.byte_add(end).cast::<*const To>());
            for (index, item) in (0..count).zip(items) {
                convert(item)?.store(all.add(index));
                pointers.add(index).write(all.add(index));
            }
            Ok((pointers, count as u32))
        }
    }

    /// Stores the value, and hands the allocation to the caller.
    pub(super) fn finish(self, value: T) -> *mut T {
        let result = ManuallyDrop::new(self).0;
        // SAFETY: the allocation is live, and has room for a `T`.
        unsafe { value.store(result) };
        result
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the allocation is live, and is this owner's to free.
        unsafe { ralloc::free(self.0.cast()) }
    }
}
