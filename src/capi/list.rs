//! compiler/list.h: the list that a shader's variables are in.

use core::ptr::{NonNull, null_mut};

/// A link in a list.
#[repr(C)]
pub struct ExecNode {
    /// The next link, or NULL in the tail sentinel.
    pub next: *mut ExecNode,
    /// The link before, or NULL in the head sentinel.
    pub prev: *mut ExecNode,
}

/// A doubly linked list between two sentinels. It must not be moved or copied.
#[repr(C)]
pub struct ExecList {
    /// Comes before the first item.
    pub head_sentinel: ExecNode,
    /// Comes after the last item.
    pub tail_sentinel: ExecNode,
}

/// Iterates over a list. The node that was last returned may be removed during the walk.
///
/// # Safety
/// `list` is NULL or a live list, and stays so while the iterator is used.
#[inline]
pub(super) unsafe fn nodes(list: *const ExecList) -> impl Iterator<Item = NonNull<ExecNode>> {
    // SAFETY: the list is live.
    let mut next = if list.is_null() { null_mut() } else { unsafe { (*list).head_sentinel.next } };
    core::iter::from_fn(move || {
        let node = NonNull::new(next)?;
        // SAFETY: a list links only to live nodes.
        next = unsafe { node.as_ref() }.next;
        (!next.is_null()).then_some(node)
    })
}

/// Initialises `list` as empty. Any nodes that it had are not freed.
///
/// # Safety
/// `list` is writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn exec_list_make_empty(list: *mut ExecList) {
    if list.is_null() {
        return;
    }
    // SAFETY: the caller gives writable room for a list.
    unsafe {
        let (head, tail) = (&raw mut (*list).head_sentinel, &raw mut (*list).tail_sentinel);
        head.write(ExecNode { next: tail, prev: null_mut() });
        tail.write(ExecNode { next: null_mut(), prev: head });
    }
}

/// Whether `list` has no nodes. NULL counts as empty.
///
/// # Safety
/// `list` is NULL, or an initialised list whose nodes are all live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn exec_list_is_empty(list: *const ExecList) -> bool {
    // SAFETY: the caller gives a live list or NULL.
    unsafe { nodes(list) }.next().is_none()
}

/// Counts the nodes in `list` by walking it. NULL gives 0.
///
/// # Safety
/// `list` is NULL, or an initialised list whose nodes are all live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn exec_list_length(list: *const ExecList) -> u32 {
    // SAFETY: the caller gives a live list or NULL.
    unsafe { nodes(list) }.count() as u32
}

/// Appends `node`, which must be in no list, to `list`. Does nothing if either is NULL.
///
/// # Safety
/// `list` is NULL, or an initialised list whose nodes are all live. `node` is writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn exec_list_push_tail(list: *mut ExecList, node: *mut ExecNode) {
    if list.is_null() || node.is_null() {
        return;
    }
    // SAFETY: the list is live, so its tail sentinel has a node before it, and `node` is writable.
    unsafe {
        let next = &raw mut (*list).tail_sentinel;
        let prev = (*next).prev;
        node.write(ExecNode { next, prev });
        ((*prev).next, (*next).prev) = (node, node);
    }
}

/// Moves `node` to the end of `list`.
///
/// # Safety
/// `list` is an initialised list whose nodes are all live, and `node` is one of them.
#[inline]
pub(super) unsafe fn move_to_tail(list: NonNull<ExecList>, node: NonNull<ExecNode>) {
    // SAFETY: a node in a list has live neighbours, and is in no list once they skip it.
    unsafe {
        let ExecNode { next, prev } = node.read();
        ((*prev).next, (*next).prev) = (next, prev);
        exec_list_push_tail(list.as_ptr(), node.as_ptr());
    }
}

/// Takes `node` out of its list, if it is in one. It is not freed.
///
/// # Safety
/// `node` is NULL, or a live node whose links are NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn exec_node_remove(node: *mut ExecNode) {
    // SAFETY: the caller gives a live node or NULL, and a node in a list has live neighbours.
    unsafe {
        if !node.is_null() && !(*node).next.is_null() && !(*node).prev.is_null() {
            let ExecNode { next, prev } =
                node.replace(ExecNode { next: null_mut(), prev: null_mut() });
            ((*prev).next, (*next).prev) = (next, prev);
        }
    }
}

crate::util::padding::c_structs! {
    ExecNode { next, prev }
    ExecList { head_sentinel, tail_sentinel }
}
