//! How a failure reaches C: a harmless return value, and a message for `nirlayout_take_error`.

use core::ffi::CStr;
use core::fmt::Display;

use super::c_types::{TypePtr, TypeRef};
use crate::layout::Count;
use crate::types::{MAX_SIZE, Type, TypeError, builtin, checked};
use crate::util::{Label, Text, sys, thread_message};

#[cold]
#[inline(never)]
pub(super) fn report(cause: &dyn Display) {
    let message = Text::<384>::new(cause);
    thread_message::set(message.as_str());
    // SAFETY: `getenv` gives NULL or a terminated string, which is read at once.
    let is_debugging = unsafe {
        let value = sys::getenv(c"NIRLAYOUT_DEBUG".as_ptr());
        !value.is_null() && CStr::from_ptr(value) == c"1"
    };
    if is_debugging {
        sys::print_error(Text::<400>::new(format_args!("nirlayout: {message}\n")).as_str());
    }
}

/// Returns the value, or reports the error and returns `fallback`.
pub(super) fn or_report<T>(result: Result<T, impl Display>, fallback: T) -> T {
    result.unwrap_or_else(|error| {
        report(&error);
        fallback
    })
}

/// Turns a NULL pointer into an error that names it as `what`.
pub(super) fn required<T>(pointer: Option<T>, what: &'static str) -> Result<T, TypeError> {
    pointer.ok_or(TypeError::Null { what })
}

// SAFETY: C uses no type after its last reference to the cache, so to it they are all `'static`.
pub(super) static ERROR_TYPE: TypeRef = unsafe { Type::builtin(&builtin::glsl_type_builtin_error) };

pub(super) fn or_error_type(ty: TypePtr) -> TypeRef {
    ty.unwrap_or(ERROR_TYPE)
}

/// Runs `query` on `ty`. For NULL, runs it on the error type and reports the NULL.
pub(super) fn query_or_error_type<R>(ty: TypePtr, query: impl FnOnce(TypeRef) -> R) -> R {
    let answer = query(or_error_type(ty));
    // This comes last, so that no report about the error type replaces it.
    if ty.is_none() {
        report(&TypeError::Null { what: "the type" });
    }
    answer
}

/// The new type, or the error type.
pub(super) fn type_or_error(make: impl FnOnce() -> Result<TypeRef, TypeError>) -> TypeRef {
    or_report(make(), ERROR_TYPE)
}

#[cold]
#[inline(never)]
pub(super) fn report_about(name: &CStr, error: impl Display) {
    match name.is_empty() {
        true => report(&error),
        false => report(&format_args!("{}: {error}", Label(name))),
    }
}

/// Runs `query` on `ty`. On failure, reports the error with the name of `ty`, and returns
/// `fallback`.
pub(super) fn query_or<R>(
    ty: TypePtr,
    fallback: R,
    query: impl FnOnce(TypeRef) -> Result<R, TypeError>,
) -> R {
    query_or_error_type(ty, |ty| {
        query(ty).unwrap_or_else(|error| {
            report_about(ty.name(), error);
            fallback
        })
    })
}

/// A type made from `ty`, or the error type.
pub(super) fn derive_or_error(
    ty: TypePtr,
    derive: impl FnOnce(TypeRef) -> Result<TypeRef, TypeError>,
) -> TypeRef {
    query_or(ty, ERROR_TYPE, derive)
}

/// Returns a size or count of `ty`. Past `MAX_SIZE`, reports that and returns `MAX_SIZE`.
pub(super) fn capped(ty: TypeRef, size: Count) -> u32 {
    checked(size).unwrap_or_else(|error| {
        report_about(ty.name(), error);
        MAX_SIZE
    })
}

/// Measures `ty`, which may be NULL, and caps the result as `capped` does.
pub(super) fn query_capped(ty: TypePtr, measure: impl FnOnce(TypeRef) -> Count) -> u32 {
    let ty = query_or_error_type(ty, |ty| ty);
    capped(ty, measure(ty))
}
