//! Mesa's own ralloc, which the driver links. As in Mesa, every name of a shader is from it.

use core::ffi::c_void;

use super::Destructor;

unsafe extern "C" {
    #[link_name = "ralloc_size"]
    pub(crate) fn allocate(parent: *const c_void, size: usize) -> *mut c_void;
    #[link_name = "rzalloc_size"]
    pub(crate) fn allocate_zeroed(parent: *const c_void, size: usize) -> *mut c_void;
    #[link_name = "ralloc_free"]
    pub(crate) fn free(block: *mut c_void);
    #[link_name = "ralloc_parent"]
    pub(crate) fn parent(block: *const c_void) -> *mut c_void;
    #[link_name = "ralloc_steal"]
    pub(crate) fn reparent(parent: *const c_void, block: *mut c_void);
    #[link_name = "ralloc_adopt"]
    pub(crate) fn adopt(parent: *const c_void, earlier: *mut c_void);
    #[link_name = "ralloc_set_destructor"]
    pub(crate) fn set_destructor(block: *const c_void, destructor: Destructor);
}

/// Whether `name` is known to be an allocation directly under `block`.
///
/// # Safety
/// Both are live allocations.
pub(crate) unsafe fn holds(block: *const c_void, name: *const c_void) -> bool {
    // SAFETY: `name` is a live allocation.
    unsafe { parent(name).cast_const() == block }
}

/// Gives `visit` each of the `names` that freeing `root` might free. Here that is all of them.
///
/// # Safety
/// `root` and the names are live allocations.
pub(crate) unsafe fn find_under<T>(
    _root: *const c_void,
    names: &mut [(*mut c_void, T)],
    visit: impl FnMut(&mut (*mut c_void, T)),
) {
    names.iter_mut().for_each(visit)
}
