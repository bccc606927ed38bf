//! How a failure reaches C: a harmless return value, and a message for `nirlayout_take_error`.

use core::ffi::CStr;
use core::fmt::Display;

use super::c_types::{TypePtr, TypeRef};
use crate::layout::{Count, Measure};
use crate::types::{MAX_SIZE, Type, TypeError, builtin, checked};
use crate::util::{Label, Plain, Text, sys, thread_message};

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
        print(&Plain(message.as_str()));
    }
}

fn print(cause: &dyn Display) {
    sys::print_error(Text::<400>::new(format_args!("nirlayout: {cause}\n")).as_str());
}

/// Ends the process, as a failed assertion of Mesa's does.
#[cfg(mesa_assertions)]
pub(super) fn stop(cause: &dyn Display) -> ! {
    print(cause);
    // SAFETY: `abort` can be called at any time.
    unsafe { sys::abort() }
}

/// Inside a Mesa that has its assertions on, stops a call to `function` unless the `condition` from
/// `capi::assertions` holds. Any other build goes on to answer or to refuse.
macro_rules! assert_as_mesa {
    ($function:ident: $condition:ident($($argument:expr),*)) => {
        #[cfg(mesa_assertions)]
        if let Err(cause) = $crate::capi::assertions::$condition($($argument),*) {
            $crate::capi::refusal::stop(&format_args!("{}: {cause}", stringify!($function)));
        }
    };
}
pub(super) use assert_as_mesa;

/// Returns the value, or reports the error and returns `fallback`.
pub(super) fn or_report<T>(result: Result<T, impl Display>, fallback: T) -> T {
    result.unwrap_or_else(|error| {
        report(&error);
        fallback
    })
}

/// Turns a NULL pointer into an error that names it as `what`.
pub(super) fn required<T>(pointer: Option<T>, what: &'static str) -> Result<T, TypeError> {
    #[cfg(mesa_assertions)]
    if pointer.is_none() {
        stop(&TypeError::Null { what });
    }
    pointer.ok_or(TypeError::Null { what })
}

// SAFETY: C uses no type after its last reference to the cache, so to it they are all `'static`.
pub(super) static ERROR_TYPE: TypeRef = unsafe { Type::builtin(&builtin::glsl_type_builtin_error) };

pub(super) fn or_error_type(ty: TypePtr) -> TypeRef {
    ty.unwrap_or(ERROR_TYPE)
}

/// Gives `answer`. Hiding that from the optimiser lets a caller end with a jump here, which keeps
/// each of a hundred functions smaller.
#[cold]
#[inline(never)]
fn report_null_type<R>(answer: R) -> R {
    or_report(required(None, "the type"), ());
    core::hint::black_box(answer)
}

/// Runs `query` on `ty`. For NULL, runs it on the error type and reports the NULL.
///
/// Most C functions are a few instructions, so all of these helpers are inlined, and keep their
/// failures on a path of their own that costs a successful call nothing.
#[inline(always)]
pub(super) fn query_or_error_type<R>(ty: TypePtr, query: impl FnOnce(TypeRef) -> R) -> R {
    match ty {
        Some(ty) => query(ty),
        None => report_null_type(query(ERROR_TYPE)),
    }
}

/// As `or_report`, for a `lookup` that only reads. A failed one is made again to learn why, since
/// keeping room for its error would cost more than the lookup itself.
#[inline(always)]
pub(super) fn look_up<R>(fallback: R, lookup: impl Fn() -> Result<R, TypeError>) -> R {
    match lookup() {
        Ok(found) => found,
        Err(_) => out_of_line(move || or_report(lookup(), fallback)),
    }
}

/// As `query_or`, in the way of `look_up`.
#[inline(always)]
pub(super) fn look_up_in<R>(
    ty: TypePtr,
    fallback: R,
    lookup: impl Fn(TypeRef) -> Result<R, TypeError>,
) -> R {
    match ty.map(&lookup) {
        Some(Ok(found)) => found,
        _ => out_of_line(move || query_or(ty, fallback, lookup)),
    }
}

/// Keeps the stack frame that `rare` needs out of its caller.
#[inline(never)]
pub(super) fn out_of_line<R>(rare: impl FnOnce() -> R) -> R {
    rare()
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

#[cold]
#[inline(never)]
fn report_about_type(ty: TypeRef, error: TypeError) {
    report_about(ty.name(), error);
}

/// Runs `query` on `ty`. On failure, reports the error with the name of `ty`, and returns
/// `fallback`.
#[inline(always)]
pub(super) fn query_or<R>(
    ty: TypePtr,
    fallback: R,
    query: impl FnOnce(TypeRef) -> Result<R, TypeError>,
) -> R {
    let Some(ty) = ty else { return report_null_type(fallback) };
    query(ty).unwrap_or_else(|error| {
        report_about_type(ty, error);
        fallback
    })
}

/// A type made from `ty`, or the error type.
#[inline(always)]
pub(super) fn derive_or_error(
    ty: TypePtr,
    derive: impl FnOnce(TypeRef) -> Result<TypeRef, TypeError>,
) -> TypeRef {
    query_or(ty, ERROR_TYPE, derive)
}

/// Returns a size or count of `ty`. Past `MAX_SIZE`, reports that and returns `MAX_SIZE`.
#[inline(always)]
pub(super) fn capped(ty: TypeRef, size: Count) -> u32 {
    checked(size).unwrap_or_else(|_| refuse_size(ty))
}

#[cold]
#[inline(never)]
fn refuse_size(ty: TypeRef) -> u32 {
    report_about_type(ty, TypeError::TooLarge);
    MAX_SIZE
}

/// Measures `ty`, which may be NULL, and caps the result as `capped` does.
#[inline(always)]
pub(super) fn query_capped(ty: TypePtr, measure: impl FnOnce(TypeRef) -> Count) -> u32 {
    query_or_error_type(ty, |ty| capped(ty, measure(ty)))
}

/// `part` of a measure of `ty`, capped as `capped` does. `known` is the measure, if it took no work.
#[inline(always)]
pub(super) fn measured<M: Measure>(
    ty: TypePtr,
    measure: M,
    known: Option<M::Value>,
    part: impl Fn(M::Value) -> Count + Copy,
) -> u32 {
    match known.map(|value| checked(part(value))) {
        Some(Ok(size)) => size,
        _ => measured_slowly(ty, measure, part),
    }
}

#[inline(never)]
fn measured_slowly<M: Measure>(ty: TypePtr, measure: M, part: impl Fn(M::Value) -> Count) -> u32 {
    query_capped(ty, |ty| part(ty.measure_in_full(measure)))
}
