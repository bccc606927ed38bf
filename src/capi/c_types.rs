//! Rust's side of C's types. cbindgen.toml gives each its C spelling.

use core::ffi::c_void;

use crate::types::{Type, TypeCache};
use crate::util::padding::CValue;

/// C keeps the cache alive by its own count, so to us its types live for ever.
pub(super) type TypePtr = Option<Type<'static>>;
/// A type that is never NULL.
pub(super) type TypeRef = Type<'static>;

// C can pass any number for an enum.
pub(super) type RawBaseType = u32;
pub(super) type RawSamplerDim = u32;
pub(super) type RawPacking = u32;

pub(super) type CmatDescription = crate::types::CmatBytes;
pub(super) type SizeAlignFn = Option<unsafe extern "C" fn(TypePtr, *mut u32, *mut u32)>;
pub(super) type Context = *const c_void;

#[cfg(standalone)]
mod standalone {
    pub(in crate::capi) type RawStage = i32;
    pub(in crate::capi) type RawMode = u32;
    pub(in crate::capi) type RawAluType = crate::abi::c_enum::PackedEnum;
    pub(in crate::capi) type RawAddressFormat = u32;
    pub(in crate::capi) type RawFragmentResult = u32;
    pub(in crate::capi) type RawInterpolation = u32;
    pub(in crate::capi) type RawScope = u32;
    pub(in crate::capi) type RawSlot = u32;
    pub(in crate::capi) type RawSystemValue = u32;
    pub(in crate::capi) type RawVertexAttribute = u32;
    pub(in crate::capi) type RawEnvironment = u32;
    pub(in crate::capi) type RawBlockKind = u32;
    pub(in crate::capi) type RawPayloadKind = u32;
    pub(in crate::capi) type RawLayoutRule = u32;
    pub(in crate::capi) type RawHostLanguage = u32;
    pub(in crate::capi) type RawDescriptorType = u32;
}
#[cfg(standalone)]
pub(super) use standalone::*;

pub(super) fn cache() -> &'static TypeCache {
    // SAFETY: C uses no type after it has dropped its last reference.
    unsafe { TypeCache::held_elsewhere() }
}

/// Writes a result where C asked for it, unless it passed NULL.
///
/// # Safety
/// `place` is NULL, or aligned and writable. It need not be initialised.
pub(super) unsafe fn put<T: CValue>(place: *mut T, value: T) {
    if !place.is_null() {
        // SAFETY: the place is not NULL, so it is writable.
        unsafe { value.store(place) }
    }
}

/// A list that C passed, which may be NULL only if it is empty.
///
/// # Safety
/// `first` is NULL, or points at `count` items that stay unchanged for `'a`.
pub(super) unsafe fn list<'a, T>(first: *const T, count: usize) -> Option<&'a [T]> {
    if first.is_null() || count > isize::MAX as usize / size_of::<T>() {
        return (count == 0).then_some(&[]);
    }
    // SAFETY: `first` is not NULL, so it has `count` items, and their size fits an `isize`.
    Some(unsafe { core::slice::from_raw_parts(first, count) })
}
