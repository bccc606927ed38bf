//! Memory that never moves and is freed all at once.

use alloc::alloc::{Layout, alloc, dealloc};
use core::ptr::{NonNull, null_mut};

use crate::OutOfMemory;
use crate::util::padding::CValue;

/// Chunks are all this size, so at most one is ever part empty. They are small because a `free` that
/// leaves a gap of 64 KB makes glibc merge all of the program's small free blocks.
const CHUNK_SIZE: usize = 16 << 10;

/// Starts each chunk. Nothing in the arena is aligned to more than this is.
#[repr(align(16))]
struct Chunk {
    earlier: Option<NonNull<Chunk>>,
    layout: Layout,
}

/// Runs no destructors.
pub(super) struct Arena {
    latest: Option<NonNull<Chunk>>,
    /// The free part of the current chunk is the first `room` bytes here. It is used from its end.
    start: *mut u8,
    room: usize,
}

// SAFETY: the arena owns its chunks, and they are tied to no thread.
unsafe impl Send for Arena {}

impl Arena {
    pub(super) const fn new() -> Self {
        // With only zeros, the cache's static takes no room in a driver's file.
        Self { latest: None, start: null_mut(), room: 0 }
    }

    /// Uninitialised room for `count` values.
    pub(super) fn reserve<T>(&mut self, count: usize) -> Result<NonNull<T>, OutOfMemory> {
        const { assert!(align_of::<T>() <= align_of::<Chunk>()) };
        let size = size_of::<T>().checked_mul(count).ok_or(OutOfMemory)?;
        if size >= self.room {
            if size > CHUNK_SIZE / 4 {
                return self.add_chunk(size).map(NonNull::cast);
            }
            (self.start, self.room) = (self.add_chunk(CHUNK_SIZE)?.as_ptr(), CHUNK_SIZE);
        }
        self.room = (self.room - size) & !(align_of::<T>() - 1);
        // SAFETY: there was room, so `start` is in a chunk, from whose size `room` only shrinks.
        Ok(unsafe { NonNull::new_unchecked(self.start.add(self.room)) }.cast())
    }

    pub(super) fn store<T>(&mut self, value: T) -> Result<NonNull<T>, OutOfMemory> {
        let place = self.reserve::<T>(1)?;
        // SAFETY: the place is new, aligned and large enough.
        unsafe { place.write(value) };
        Ok(place)
    }

    /// Stores `make(arena, index)` for each index below `count`.
    pub(super) fn store_each<T: CValue>(
        &mut self,
        count: usize,
        mut make: impl FnMut(&mut Self, usize) -> Result<T, OutOfMemory>,
    ) -> Result<NonNull<T>, OutOfMemory> {
        let first = self.reserve::<T>(count)?;
        for index in 0..count {
            let value = make(self, index)?;
            // SAFETY: there is room for `count` values.
            unsafe { value.store(first.add(index).as_ptr()) };
        }
        Ok(first)
    }

    /// Joins the pieces and ends them with a NUL.
    pub(super) fn store_text(&mut self, pieces: &[&[u8]]) -> Result<NonNull<u8>, OutOfMemory> {
        let length = pieces.iter().map(|piece| piece.len()).sum::<usize>();
        let text = self.reserve::<u8>(length + 1)?;
        // SAFETY: the new memory holds all the pieces and one byte more.
        unsafe {
            let mut end = text;
            for piece in pieces {
                end.copy_from_nonoverlapping(NonNull::from(*piece).cast(), piece.len());
                end = end.add(piece.len());
            }
            end.write(0);
        }
        Ok(text)
    }

    #[cold]
    fn add_chunk(&mut self, size: usize) -> Result<NonNull<u8>, OutOfMemory> {
        let total = size.checked_add(size_of::<Chunk>()).ok_or(OutOfMemory)?;
        let layout = Layout::from_size_align(total, align_of::<Chunk>()).or(Err(OutOfMemory))?;
        // SAFETY: the layout is not empty, and starts with room for a `Chunk`.
        unsafe {
            let chunk = NonNull::new(alloc(layout)).ok_or(OutOfMemory)?.cast::<Chunk>();
            chunk.write(Chunk { earlier: self.latest.replace(chunk), layout });
            Ok(chunk.add(1).cast())
        }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        while let Some(chunk) = self.latest {
            // SAFETY: `add_chunk` allocated it with the layout that it holds, and lists it once.
            unsafe {
                let Chunk { earlier, layout } = chunk.read();
                self.latest = earlier;
                dealloc(chunk.as_ptr().cast(), layout);
            }
        }
    }
}
