//! A result for C that is freed unless it is finished.

use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;
use core::ptr::{NonNull, null};

use crate::OutOfMemory;
use crate::capi::c_types::Context;
use crate::util::padding::CValue;
use crate::util::ralloc;

/// A ralloc block that holds a `T`. Dropping it frees the block, and all that hangs from it.
pub(super) struct Owned<T>(NonNull<T>);

/// Room for `count` of `T`, which needs no more alignment than `malloc` gives.
///
/// # Safety
/// `parent` is a live block or NULL.
unsafe fn allocate<T>(parent: Context, count: usize) -> Result<NonNull<T>, OutOfMemory> {
    let size = size_of::<T>().checked_mul(count).ok_or(OutOfMemory)?;
    // SAFETY: `parent` is a live block or NULL.
    NonNull::new(unsafe { ralloc::allocate_zeroed(parent, size) }.cast()).ok_or(OutOfMemory)
}

impl<T: CValue> Owned<T> {
    pub(super) fn new(value: T) -> Result<Self, OutOfMemory> {
        // SAFETY: the block has no parent.
        unsafe { Self::under(null(), value) }
    }

    /// # Safety
    /// `parent` is NULL, or a block that outlives this owner.
    pub(super) unsafe fn under(parent: Context, value: T) -> Result<Self, OutOfMemory> {
        // SAFETY: `parent` is a live block or NULL, and the new block has room for the value.
        unsafe {
            let block = allocate::<T>(parent, 1)?;
            block.write(value);
            Ok(Self(block))
        }
    }

    /// # Safety
    /// `block` is a live ralloc block that holds a `T`, and nothing else frees it.
    pub(super) unsafe fn from_raw(block: *mut T) -> Self {
        // SAFETY: a live block is not NULL.
        Self(unsafe { NonNull::new_unchecked(block) })
    }

    /// A zeroed `T`, with a pointer to fill it through.
    ///
    /// # Safety
    /// `parent` is NULL, or a block that outlives this owner. Zeros are a valid `T`.
    pub(super) unsafe fn zeroed(parent: Context) -> Result<(*mut T, Self), OutOfMemory> {
        // SAFETY: `parent` is a live block or NULL.
        let block = unsafe { allocate::<T>(parent, 1) }?;
        Ok((block.as_ptr(), Self(block)))
    }

    /// The block, as a parent for others.
    pub(super) fn context(&self) -> Context {
        self.0.as_ptr().cast()
    }

    /// A terminated copy of `text`, which hangs from the block.
    pub(super) fn text(&self, text: &[u8]) -> Result<*const c_char, OutOfMemory> {
        // SAFETY: the block is live for as long as `self`.
        let copy = unsafe { ralloc::copy_text(self.context(), text) };
        if copy.is_null() { Err(OutOfMemory) } else { Ok(copy) }
    }

    /// Room for `count` items, which hangs from the block and lives as long as it does.
    fn room<'r, Item>(&self, count: usize) -> Result<&'r mut [MaybeUninit<Item>], OutOfMemory> {
        if count == 0 {
            return Ok(&mut []);
        }
        // SAFETY: the block is live, and the new one has room for `count` items.
        unsafe {
            Ok(core::slice::from_raw_parts_mut(allocate(self.context(), count)?.as_ptr(), count))
        }
    }

    /// An array of the items, which hangs from the block. An empty one is NULL.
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

    /// A copy of `name`, which hangs from the block, or NULL for none.
    pub(super) fn name(&self, name: Option<&CStr>) -> Result<*const c_char, OutOfMemory> {
        name.map_or(Ok(null()), |name| self.text(name.to_bytes()))
    }

    /// The items, in room that hangs from the block. It is for numbers and for private data, since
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

    /// Pointers to converted items, and how many there are. An empty list is NULL.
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

    /// Completes the value, and hands the block to the caller.
    pub(super) fn finish(self, complete: impl FnOnce(&mut T)) -> *mut T {
        let mut block = core::mem::ManuallyDrop::new(self).0;
        // SAFETY: the block is live and holds a `T`, to which nothing else refers.
        let value = unsafe { block.as_mut() };
        complete(value);
        value.clear_padding();
        block.as_ptr()
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the block is live, and is this owner's to free.
        unsafe { ralloc::free(self.0.as_ptr().cast()) }
    }
}
