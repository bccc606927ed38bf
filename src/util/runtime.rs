//! The allocator and panic handler of the C library. A Rust program brings its own.

use core::alloc::{GlobalAlloc, Layout};
use core::panic::PanicInfo;
use core::ptr::null_mut;

use super::{Text, sys};

struct Malloc;

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

/// `malloc` aligns a block for any type that fits in it, and to at least two pointers.
fn suits_malloc(size: usize, alignment: usize) -> bool {
    alignment <= size.min(2 * size_of::<usize>())
}

// SAFETY: each block is new, has the size and alignment asked for, and can be given to `free`.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (size, alignment, mut block) = (layout.size(), layout.align(), null_mut());
        // SAFETY: the alignment is a power of two and no less than a pointer's, as POSIX requires.
        unsafe {
            if suits_malloc(size, alignment) {
                block = sys::malloc(size);
            } else if sys::posix_memalign(&mut block, alignment.max(size_of::<usize>()), size) != 0
            {
                block = null_mut();
            }
        }
        block.cast()
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the caller gives a live block from this allocator.
        unsafe { sys::free(block.cast()) }
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller gives a live block with the layout `old`, and a size that suits it.
        unsafe {
            if suits_malloc(size, old.align()) {
                return sys::realloc(block.cast(), size).cast();
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, old.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(old.size()));
                self.dealloc(block, old);
            }
            moved
        }
    }
}

/// A panic is a bug in the library. The message is left out, with the code that would format it.
#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    let report = Text::<256>::new(format_args!("nirlayout: internal error at {file}:{line}\n"));
    sys::print_error(report.as_str());
    // SAFETY: `abort` can be called at any time.
    unsafe { sys::abort() }
}
