//! Options that start with their own size, so that they can grow.

use crate::types::TypeError;

/// The options at `given`, or `None` for NULL. A `struct_size` that is too small is refused.
///
/// # Safety
/// `T` starts with a `usize`. `given` is NULL, or points at as many bytes as that says, which stay
/// unchanged for `'a`.
pub(super) unsafe fn sized_options<'a, T>(given: *const T) -> Result<Option<&'a T>, TypeError> {
    // SAFETY: any options start with their size.
    match unsafe { given.cast::<usize>().as_ref() } {
        Some(&size) if size < size_of::<T>() => {
            Err(TypeError::OutOfRange { what: "struct_size", value: size as u32 })
        }
        // SAFETY: the pointer is NULL, or its size covers the whole struct.
        _ => Ok(unsafe { given.as_ref() }),
    }
}
