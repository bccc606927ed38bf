//! Builds a result for C: a ralloc block, with lists and texts that hang from it.

use core::ffi::{CStr, c_char};
use core::ptr::null;

use super::owned::Owned;
use crate::OutOfMemory;
use crate::capi::c_types::Context;
use crate::capi::xfb_info::allocate;

/// A block that is being filled, with the arrays and texts that hang from it.
pub(super) struct Filling<Head> {
    pub(super) owned: Owned<Head>,
}

impl<Head> Filling<Head> {
    /// # Safety
    /// `parent` is a block or NULL, and zeros are a valid `Head`.
    pub(super) unsafe fn new(parent: Context) -> Result<(*mut Head, Self), OutOfMemory> {
        // SAFETY: `parent` is a block or NULL, zeros are a valid head, and nothing else has it.
        unsafe {
            let (head, _) = allocate::<Head, ()>(parent, 0)?;
            Ok((head, Self { owned: Owned::from_raw(head) }))
        }
    }

    pub(super) fn name(&self, name: Option<&CStr>) -> Result<*const c_char, OutOfMemory> {
        name.map_or(Ok(null()), |name| self.owned.text(name.to_bytes()))
    }

    pub(super) fn array<'r, T>(
        &self,
        items: impl ExactSizeIterator<Item = T>,
    ) -> Result<&'r mut [T], OutOfMemory> {
        let room = self.owned.room(items.len())?;
        let count = room.iter_mut().zip(items).map(|(place, item)| place.write(item)).count();
        // SAFETY: that many items were written.
        Ok(unsafe { core::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), count) })
    }

    /// Pointers to converted items, and how many there are. An empty list is NULL.
    pub(super) fn list<From, To>(
        &self,
        items: impl Iterator<Item = From> + Clone,
        convert: impl Fn(From) -> Result<To, OutOfMemory>,
    ) -> Result<(*const *const To, u32), OutOfMemory> {
        let count = items.clone().count();
        let (room, pointers) = (self.owned.room(count)?, self.owned.room::<*const To>(count)?);
        for ((place, pointer), item) in room.iter_mut().zip(pointers.iter_mut()).zip(items) {
            pointer.write(place.write(convert(item)?));
        }
        Ok((if count == 0 { null() } else { pointers.as_ptr().cast() }, count as u32))
    }
}
