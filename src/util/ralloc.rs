//! The bundled hierarchical allocator: freeing a block frees everything allocated under it.
//!
//! A *block* is a pointer that `allocate` or `resize` returned and that has not been freed. A tree
//! of blocks is used by one thread at a time. Every function here relies on that.

use crate::util::sys;
use core::ffi::c_void;
use core::ptr::null_mut;

/// Called with a block just before it is freed.
pub(crate) type Destructor = Option<unsafe extern "C" fn(*mut c_void)>;

/// Sits before each block, aligned so that the block is as aligned as `malloc`'s result.
#[repr(C)]
struct Header {
    alignment: [sys::MaxAlign; 0],
    parent: *mut Header,
    first_child: *mut Header,
    previous: *mut Header,
    next: *mut Header,
    destructor: Destructor,
}

fn header_of(block: *const c_void) -> *mut Header {
    if block.is_null() { null_mut() } else { block.cast::<Header>().cast_mut().wrapping_sub(1) }
}

fn block_of(header: *mut Header) -> *mut c_void {
    if header.is_null() { null_mut() } else { header.wrapping_add(1).cast() }
}

/// No object can be larger than `isize::MAX`.
fn size_with_header(size: usize) -> Option<usize> {
    size.checked_add(size_of::<Header>()).filter(|&total| isize::try_from(total).is_ok())
}

/// # Safety
/// `header` is live and in no list. `parent` is live or NULL.
unsafe fn attach(header: *mut Header, parent: *mut Header) {
    // SAFETY: both are live, and so is any child that `parent` lists.
    unsafe {
        let next = if parent.is_null() { null_mut() } else { (*parent).first_child };
        ((*header).parent, (*header).previous, (*header).next) = (parent, null_mut(), next);
        link_neighbours(header, header, header);
    }
}

/// Points what comes before `header` at `forward`, and what comes after it at `backward`.
///
/// # Safety
/// `header` is live, as are the headers that it links to.
unsafe fn link_neighbours(header: *mut Header, forward: *mut Header, backward: *mut Header) {
    // SAFETY: each pointer is checked for NULL, and is otherwise live.
    unsafe {
        let Header { parent, previous, next, .. } = *header;
        if !previous.is_null() {
            (*previous).next = forward;
        } else if !parent.is_null() {
            (*parent).first_child = forward;
        }
        if !next.is_null() {
            (*next).previous = backward;
        }
    }
}

/// # Safety
/// `header` is live.
unsafe fn detach(header: *mut Header) {
    // SAFETY: a live header links only to live ones.
    unsafe {
        link_neighbours(header, (*header).next, (*header).previous);
        attach(header, null_mut());
    }
}

/// # Safety
/// `parent` is a block or NULL.
#[inline]
pub(crate) unsafe fn allocate(parent: *const c_void, size: usize) -> *mut c_void {
    let Some(total) = size_with_header(size) else { return null_mut() };
    // SAFETY: the new memory has room for a header, which is filled before it is read.
    unsafe {
        let header = sys::malloc(total).cast::<Header>();
        if !header.is_null() {
            (&raw mut (*header).first_child).write(null_mut());
            (&raw mut (*header).destructor).write(None);
            attach(header, header_of(parent));
        }
        block_of(header)
    }
}

/// # Safety
/// `parent` is a block or NULL.
#[inline]
pub(crate) unsafe fn allocate_zeroed(parent: *const c_void, size: usize) -> *mut c_void {
    // SAFETY: the caller vouches for `parent`, and the new block has `size` bytes.
    unsafe {
        let block = allocate(parent, size);
        if !block.is_null() {
            block.write_bytes(0, size);
        }
        block
    }
}

/// Copies `bytes` into a new block, and ends them with a NUL.
///
/// # Safety
/// `parent` is a block or NULL.
pub(crate) unsafe fn copy_text(parent: *const c_void, bytes: &[u8]) -> *mut core::ffi::c_char {
    // SAFETY: the caller vouches for `parent`, and the new block has a byte more than `bytes`.
    unsafe {
        let block = allocate_zeroed(parent, bytes.len() + 1);
        if !block.is_null() {
            block.copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len());
        }
        block.cast()
    }
}

/// Keeps the block's parent, children and destructor. On failure the block is left as it was.
///
/// # Safety
/// `block` is a block.
pub(crate) unsafe fn resize(block: *mut c_void, size: usize) -> *mut c_void {
    let Some(total) = size_with_header(size) else { return null_mut() };
    // SAFETY: the header came from `malloc`. It moves whole, and all that pointed at it is updated.
    unsafe {
        let header = sys::realloc(header_of(block).cast(), total).cast::<Header>();
        if !header.is_null() {
            link_neighbours(header, header, header);
            let mut child = (*header).first_child;
            while !child.is_null() {
                (*child).parent = header;
                child = (*child).next;
            }
        }
        block_of(header)
    }
}

/// Frees children before their parents, without recursion: a chain can be any length.
///
/// # Safety
/// `block` is a block or NULL.
pub(crate) unsafe fn free(block: *mut c_void) {
    let mut header = header_of(block);
    if header.is_null() {
        return;
    }
    // SAFETY: the walk only visits live headers, and each is unlinked before it is freed.
    unsafe {
        detach(header);
        while !header.is_null() {
            if !(*header).first_child.is_null() {
                header = (*header).first_child;
            } else if let Some(destructor) = (*header).destructor.take() {
                destructor(block_of(header));
            } else {
                let parent = (*header).parent;
                link_neighbours(header, (*header).next, (*header).previous);
                sys::free(header.cast());
                header = parent;
            }
        }
    }
}

/// Moves `block` under `parent`, unless `parent` is the block itself or lies under it.
///
/// # Safety
/// `block` is a block. `parent` is a block or NULL.
pub(crate) unsafe fn steal(parent: *const c_void, block: *mut c_void) -> bool {
    let (parent, header) = (header_of(parent), header_of(block));
    // SAFETY: both are live, as are their ancestors.
    unsafe {
        let mut ancestor = parent;
        // A block with no children is nobody's ancestor but its own.
        while ancestor != header && !ancestor.is_null() && !(*header).first_child.is_null() {
            ancestor = (*ancestor).parent;
        }
        if ancestor != header {
            detach(header);
            attach(header, parent);
        }
        ancestor != header
    }
}

/// # Safety
/// `block` is a block.
pub(crate) unsafe fn parent(block: *const c_void) -> *mut c_void {
    // SAFETY: a block has a header.
    block_of(unsafe { (*header_of(block)).parent })
}

/// # Safety
/// `block` is a block. `destructor` may be called with it.
pub(crate) unsafe fn set_destructor(block: *const c_void, destructor: Destructor) {
    // SAFETY: a block has a header.
    unsafe { (*header_of(block)).destructor = destructor }
}
