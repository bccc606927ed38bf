//! A result for C that is freed unless it is finished.

use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;
use core::ptr::{NonNull, null};

use crate::OutOfMemory;
use crate::capi::c_types::Context;
use crate::util::padding::CValue;
use crate::util::ralloc;

/// A ralloc allocation that holds a `T`. Dropping it frees that and everything allocated under it.
pub(super) struct Owned<T>(NonNull<T>);

/// Room for `count` of `T`, which needs no more alignment than `malloc` gives.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
unsafe fn allocate<T>(parent: Context, count: usize) -> Result<NonNull<T>, OutOfMemory> {
    let size = size_of::<T>().checked_mul(count).ok_or(OutOfMemory)?;
    // SAFETY: `parent` is a ralloc context or NULL.
    NonNull::new(unsafe { ralloc::allocate_zeroed(parent, size) }.cast()).ok_or(OutOfMemory)
}

impl<T: CValue> Owned<T> {
    pub(super) fn new(value: T) -> Result<Self, OutOfMemory> {
        // SAFETY: the allocation has no parent.
        unsafe { Self::under(null(), value) }
    }

    /// # Safety
    /// `parent` is NULL, or a ralloc context that outlives this owner.
    pub(super) unsafe fn under(parent: Context, value: T) -> Result<Self, OutOfMemory> {
        // SAFETY: `parent` is a ralloc context or NULL, and the new allocation has room for the value.
        unsafe {
            let block = allocate::<T>(parent, 1)?;
            block.write(value);
            Ok(Self(block))
        }
    }

    /// # Safety
    /// `block` is a live ralloc allocation that holds a `T`, and nothing else frees it.
    pub(super) unsafe fn from_raw(block: *mut T) -> Self {
        // SAFETY: a live allocation is not NULL.
        Self(unsafe { NonNull::new_unchecked(block) })
    }

    /// A zeroed `T`, with a pointer to fill it through.
    ///
    /// # Safety
    /// `parent` is NULL, or a ralloc context that outlives this owner. Zeros are a valid `T`.
    pub(super) unsafe fn zeroed(parent: Context) -> Result<(*mut T, Self), OutOfMemory> {
        // SAFETY: `parent` is a ralloc context or NULL.
        let block = unsafe { allocate::<T>(parent, 1) }?;
        Ok((block.as_ptr(), Self(block)))
    }

    /// The result, as a ralloc context.
    pub(super) fn context(&self) -> Context {
        self.0.as_ptr().cast()
    }

    /// A terminated copy of `text`, allocated under this result.
    pub(super) fn text(&self, text: &[u8]) -> Result<*const c_char, OutOfMemory> {
        // SAFETY: the allocation is live for as long as `self`.
        let copy = unsafe { ralloc::copy_text(self.context(), text) };
        if copy.is_null() { Err(OutOfMemory) } else { Ok(copy) }
    }

    /// Room for `count` items, allocated under this result, and live as long as it is.
    fn room<'r, Item>(&self, count: usize) -> Result<&'r mut [MaybeUninit<Item>], OutOfMemory> {
        if count == 0 {
            return Ok(&mut []);
        }
        // SAFETY: the allocation is live, and the new one has room for `count` items.
        unsafe {
            Ok(core::slice::from_raw_parts_mut(allocate(self.context(), count)?.as_ptr(), count))
        }
    }

    /// An array of the items, allocated under this result. An empty one is NULL.
    pub(super) fn array<Item: CValue>(
        &self,
        items: impl ExactSizeIterator<Item = Result<Item, OutOfMemory>>,
    ) -> Result<*const Item, OutOfMemory> {
        let room = self.room(items.len())?;
        for (place, item) in room.iter_mut().zip(items) {
            place.write(item?).clear_padding();
        }
        Ok(if room.is_empty() { null() } else { room.as_ptr().cast() })
    }

    /// A copy of `name`, allocated under this result, or NULL for none.
    pub(super) fn name(&self, name: Option<&CStr>) -> Result<*const c_char, OutOfMemory> {
        name.map_or(Ok(null()), |name| self.text(name.to_bytes()))
    }

    /// The items, allocated under this result. It is for numbers and for private data, since
    /// padding is left as it is.
    pub(super) fn slice<'r, Item>(
        &self,
        items: impl ExactSizeIterator<Item = Item>,
    ) -> Result<&'r mut [Item], OutOfMemory> {
        let room = self.room(items.len())?;
        let count = room.iter_mut().zip(items).map(|(place, item)| place.write(item)).count();
        // SAFETY: that many items were written.
        Ok(unsafe { core::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), count) })
    }

    /// Converts the items, and returns an array of pointers to them and its length. An empty list is NULL.
    pub(super) fn list<From, To: CValue>(
        &self,
        items: impl Iterator<Item = From> + Clone,
        convert: impl Fn(From) -> Result<To, OutOfMemory>,
    ) -> Result<(*const *const To, u32), OutOfMemory> {
        let count = items.clone().count();
        let (room, pointers) = (self.room(count)?, self.room::<*const To>(count)?);
        for ((place, pointer), item) in room.iter_mut().zip(pointers.iter_mut()).zip(items) {
            let item = place.write(convert(item)?);
            item.clear_padding();
            pointer.write(item);
        }
        Ok((if count == 0 { null() } else { pointers.as_ptr().cast() }, count as u32))
    }

    /// Completes the value, and hands the allocation to the caller.
    pub(super) fn finish(self, complete: impl FnOnce(&mut T)) -> *mut T {
        let mut block = core::mem::ManuallyDrop::new(self).0;
        // SAFETY: the allocation is live and holds a `T`, to which nothing else refers.
        let value = unsafe { block.as_mut() };
        complete(value);
        value.clear_padding();
        block.as_ptr()
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the allocation is live, and is this owner's to free.
        unsafe { ralloc::free(self.0.as_ptr().cast()) }
    }
}
