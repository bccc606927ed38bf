//! The allocator and panic handler of the C library. A Rust program brings its own.

use core::alloc::{GlobalAlloc, Layout};
use core::panic::PanicInfo;

use super::family::{allocate_aligned, free_aligned};
use crate::util::{Plain, Text};

struct Malloc;

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

/// `malloc` aligns a block to two pointers, provided that the block is that large.
fn suits_malloc(layout: Layout) -> bool {
    layout.align() <= 2 * size_of::<usize>()
}

// SAFETY: each block is new and has the size and alignment asked for. Its alignment alone decides
// which allocator it comes from and goes back to.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match suits_malloc(layout) {
            // SAFETY: `malloc` takes any size.
            true => unsafe { super::malloc(layout.size().max(layout.align())).cast() },
            false => allocate_aligned(layout.size(), layout.align()).cast(),
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives a live block from this allocator, with the layout that it has.
        unsafe {
            match suits_malloc(layout) {
                true => super::free(block.cast()),
                false => free_aligned(block.cast()),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller gives a live block with the layout `old`, and a size that suits it.
        unsafe {
            if suits_malloc(old) {
                return super::realloc(block.cast(), size.max(old.align())).cast();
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
    let file = Plain(file);
    let report = Text::<256>::new(format_args!("nirlayout: internal error at {file}:{line}\n"));
    super::print_error(report.as_str());
    // SAFETY: `abort` can be called at any time.
    unsafe { super::abort() }
}

// Parts of `core` that only the optimiser would remove name the unwinder's hook. Nothing unwinds here,
// so it may stay undefined, and a Rust library beside this one keeps its own.
#[cfg(unoptimised)]
core::arch::global_asm!(".weak rust_eh_personality");
