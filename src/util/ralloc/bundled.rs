//! The library's own ralloc.

use super::Destructor;
use crate::util::sys;
use core::ffi::c_void;
use core::iter::successors;
use core::mem::replace;
use core::ptr::{NonNull, null_mut};

/// Sits before each block, aligned so that the block is as aligned as `malloc`'s result.
#[repr(C)]
struct Header {
    alignment: [sys::MaxAlign; 0],
    parent: *mut Header,
    first_child: *mut Header,
    previous: *mut Header,
    next: *mut Header,
    destructor: Destructor,
    /// `free` is freeing this allocation's children and will return to it, so no destructor may
    /// free, move or resize it.
    is_pinned: bool,
}

impl Header {
    const UNLINKED: Self = Self {
        alignment: [],
        parent: null_mut(),
        first_child: null_mut(),
        previous: null_mut(),
        next: null_mut(),
        destructor: None,
        is_pinned: false,
    };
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

/// Points `first` and the siblings after it at `parent`, and returns the last of them.
///
/// # Safety
/// `first` is live or NULL.
unsafe fn give_parent(first: *mut Header, parent: *mut Header) -> Option<NonNull<Header>> {
    let mut child = NonNull::new(first)?;
    loop {
        // SAFETY: a live header links only to live ones.
        let Header { parent: own, next, .. } = unsafe { child.as_mut() };
        *own = parent;
        let Some(next) = NonNull::new(*next) else { return Some(child) };
        child = next;
    }
}

/// Takes `header` out of its list, and makes it the first child of `parent`.
///
/// # Safety
/// `header` is live. `parent` is live or NULL, and is not under `header`.
unsafe fn move_under(header: *mut Header, parent: *mut Header) {
    // SAFETY: a live header links only to live ones.
    unsafe {
        link_neighbours(header, (*header).next, (*header).previous);
        attach(header, parent);
    }
}

/// # Safety
/// `parent` is a live allocation or NULL.
pub(crate) unsafe fn allocate(parent: *const c_void, size: usize) -> *mut c_void {
    let Some(total) = size_with_header(size) else { return null_mut() };
    // SAFETY: the new memory has room for a header, which is filled before it is read.
    unsafe {
        let header = sys::malloc(total).cast::<Header>();
        if !header.is_null() {
            // A header of only zeros would be compiled to a call of `calloc`, which is slower.
            header.write(Header { parent: header_of(parent), ..Header::UNLINKED });
            attach(header, header_of(parent));
        }
        block_of(header)
    }
}

/// # Safety
/// `parent` is a live allocation or NULL.
pub(crate) unsafe fn allocate_zeroed(parent: *const c_void, size: usize) -> *mut c_void {
    // SAFETY: `parent` is live or NULL, and the new block has `size` bytes.
    unsafe {
        let block = allocate(parent, size);
        if !block.is_null() {
            block.write_bytes(0, size);
        }
        block
    }
}

/// Keeps the block's parent, children and destructor. On failure the block is left as it was.
///
/// # Safety
/// `block` is a live allocation.
pub(crate) unsafe fn resize(block: *mut c_void, size: usize) -> *mut c_void {
    let Some(total) = size_with_header(size) else { return null_mut() };
    // SAFETY: the header came from `malloc`. It moves whole, and all that pointed at it is updated.
    unsafe {
        if (*header_of(block)).is_pinned {
            return null_mut();
        }
        let header = sys::realloc(header_of(block).cast(), total).cast::<Header>();
        if !header.is_null() {
            link_neighbours(header, header, header);
            give_parent((*header).first_child, header);
        }
        block_of(header)
    }
}

/// Frees `header` if it has neither a child nor a destructor, and says whether it did.
///
/// # Safety
/// `header` is live and not pinned.
#[inline]
unsafe fn free_if_bare(header: *mut Header) -> bool {
    // SAFETY: the header came from `malloc`, and nothing points at it once it is out of its list.
    unsafe {
        let is_bare = (*header).first_child.is_null() && (*header).destructor.is_none();
        if is_bare {
            link_neighbours(header, (*header).next, (*header).previous);
            sys::free(header.cast());
        }
        is_bare
    }
}

/// Frees `block` and all under it.
///
/// # Safety
/// `block` is a live allocation or NULL.
pub(crate) unsafe fn free(block: *mut c_void) {
    let root = header_of(block);
    // SAFETY: `root` is live and lists only live children. Nothing is pinned under one that is not.
    unsafe {
        if root.is_null() || (*root).is_pinned {
            return;
        }
        // Most trees are flat and have no destructor, and so need no walk.
        while !(*root).first_child.is_null() && free_if_bare((*root).first_child) {}
        if !free_if_bare(root) {
            free_tree(root);
        }
    }
}

/// Frees children before their parents, without recursion: a chain can be any length.
///
/// A destructor may do anything to its own block, since the walk goes on from the pinned parent.
///
/// # Safety
/// `root` is live and not pinned.
#[inline(never)]
unsafe fn free_tree(root: *mut Header) {
    let mut above_root = Header { is_pinned: true, ..Header::UNLINKED };
    let mut parent = &raw mut above_root;
    // SAFETY: `parent` is pinned, so it is live, and so are the children that it lists. The walk ends
    // only when `above_root` has none, so nothing points at it afterwards.
    unsafe {
        move_under(root, parent);
        while !parent.is_null() {
            let child = (*parent).first_child;
            if child.is_null() {
                (*parent).is_pinned = false;
                parent = (*parent).parent;
            } else if !(*child).first_child.is_null() {
                (*child).is_pinned = true;
                parent = child;
            } else if let Some(destructor) = (*child).destructor.take() {
                destructor(block_of(child));
            } else {
                free_if_bare(child);
            }
        }
    }
}

/// `header`, then its parent, and so on. Nothing for NULL.
///
/// # Safety
/// `header` is live or NULL, and its tree does not change while the iterator is used.
unsafe fn ancestors(header: *mut Header) -> impl Iterator<Item = NonNull<Header>> {
    // SAFETY: a live header's parent is live or NULL.
    successors(NonNull::new(header), |header| NonNull::new(unsafe { header.as_ref() }.parent))
}

/// `root` and all under it.
///
/// # Safety
/// `root` is live, and its tree does not change while the iterator is used.
unsafe fn subtree(root: *mut Header) -> impl Iterator<Item = NonNull<Header>> {
    // SAFETY: a live header links only to live ones.
    successors(NonNull::new(root), move |header| unsafe {
        let mut below_root = ancestors(header.as_ptr()).take_while(|above| above.as_ptr() != root);
        NonNull::new(header.as_ref().first_child)
            .or_else(|| below_root.find_map(|above| NonNull::new(above.as_ref().next)))
    })
}

/// Whether `other` is `header` or lies under it.
///
/// The search climbs from both and counts what is under `header`, in step. So it costs no more than
/// the smaller of the distance between them and the size of the subtree.
///
/// # Safety
/// `header` is live. `other` is live or NULL.
#[inline]
unsafe fn is_in_subtree(header: *mut Header, other: *mut Header) -> bool {
    // SAFETY: the headers are live, and nothing changes during the search.
    unsafe {
        // Most moves are of a leaf or to the level above, and need no search.
        if (*header).first_child.is_null() || other == (*header).parent {
            return other == header;
        }
        let mut above_header = ancestors((*header).parent);
        for (above_other, _) in ancestors(other).map(NonNull::as_ptr).zip(subtree(header)) {
            if above_other == header {
                return true;
            }
            if above_other == (*header).parent || above_header.next() == NonNull::new(other) {
                break;
            }
        }
    }
    false
}

/// Whether `name`, which can be any pointer, is known to be an allocation directly under `block`.
/// Only the latest one is looked at.
///
/// # Safety
/// `block` is a live allocation.
pub(crate) unsafe fn holds(block: *const c_void, name: *const c_void) -> bool {
    // SAFETY: a live allocation has a header.
    block_of(unsafe { (*header_of(block)).first_child }).cast_const() == name
}

/// Gives `visit` each of the `names` that is an allocation under `root`. They can be any pointers.
///
/// # Safety
/// `root` is a live allocation, and `visit` does not change its tree.
pub(crate) unsafe fn find_under<T>(
    root: *const c_void,
    names: &mut [(*mut c_void, T)],
    mut visit: impl FnMut(&mut (*mut c_void, T)),
) {
    if names.is_empty() {
        return;
    }
    names.sort_unstable_by_key(|name| name.0);
    // SAFETY: the tree is live, and does not change.
    for block in unsafe { subtree(header_of(root)) }.skip(1).map(|one| block_of(one.as_ptr())) {
        let first = names.partition_point(|name| name.0 < block);
        names[first..].iter_mut().take_while(|name| name.0 == block).for_each(&mut visit);
    }
}

/// Moves all that is directly under `earlier` to the front of `parent`'s children, in its order.
///
/// # Safety
/// Both are live allocations, and `parent` is neither `earlier` nor under it.
pub(crate) unsafe fn adopt(parent: *const c_void, earlier: *mut c_void) {
    let (parent, earlier) = (header_of(parent), header_of(earlier));
    // SAFETY: a live header links only to live ones, and the move makes no cycle.
    unsafe {
        let first = replace(&mut (*earlier).first_child, null_mut());
        let Some(last) = give_parent(first, parent) else { return };
        let rest = replace(&mut (*parent).first_child, first);
        (*last.as_ptr()).next = rest;
        if !rest.is_null() {
            (*rest).previous = last.as_ptr();
        }
    }
}

/// Whether [`adopt`] would make a cycle, or move what `free` will return to.
///
/// # Safety
/// Both are live allocations.
pub(crate) unsafe fn cannot_adopt(parent: *const c_void, earlier: *mut c_void) -> bool {
    let earlier = header_of(earlier);
    // SAFETY: both headers are live.
    unsafe { (*earlier).is_pinned || is_in_subtree(earlier, header_of(parent)) }
}

/// Moves `block` under `parent`.
///
/// # Safety
/// Both are live allocations. `block` is not being freed, and `parent` is not under it.
pub(crate) unsafe fn reparent(parent: *const c_void, block: *mut c_void) {
    // SAFETY: both headers are live, and the move makes no cycle.
    unsafe { move_under(header_of(block), header_of(parent)) }
}

/// Moves `block` under `parent`, or says why not.
///
/// # Safety
/// `block` is a live allocation. `parent` is a live allocation or NULL.
pub(crate) unsafe fn steal(parent: *const c_void, block: *mut c_void) -> Result<(), &'static str> {
    let (parent, header) = (header_of(parent), header_of(block));
    // SAFETY: `header` is live, and `parent` is live or NULL.
    unsafe {
        if (*header).is_pinned {
            return Err("the block is being freed");
        }
        if is_in_subtree(header, parent) {
            return Err("the new parent lies under the block");
        }
        move_under(header, parent);
    }
    Ok(())
}

/// # Safety
/// `block` is a live allocation.
pub(crate) unsafe fn parent(block: *const c_void) -> *mut c_void {
    // SAFETY: a block has a header, whose parent is live or NULL.
    unsafe {
        let parent = (*header_of(block)).parent;
        // Only the header that `free` puts above its root is pinned and has no parent. It is no block.
        match parent.as_ref() {
            Some(above) if above.is_pinned && above.parent.is_null() => null_mut(),
            _ => block_of(parent),
        }
    }
}

/// # Safety
/// `block` is a live allocation. `destructor` may be called with it.
pub(crate) unsafe fn set_destructor(block: *const c_void, destructor: Destructor) {
    // SAFETY: a block has a header.
    unsafe { (*header_of(block)).destructor = destructor }
}
