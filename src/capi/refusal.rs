//! How a refusal reaches C: a harmless value now, and a message for whoever asks.

use core::ffi::CStr;
use core::fmt::Display;

use super::c_types::{TypePtr, TypeRef};
use crate::layout::Count;
use crate::types::{MAX_SIZE, Type, TypeError, checked};
use crate::util::{Label, Text, sys};

#[cold]
#[inline(never)]
pub(super) fn report(cause: &dyn Display) {
    let message = Text::<384>::new(cause);
    super::last_error::set(message.as_str());
    // SAFETY: `getenv` gives NULL or a terminated string, which is read at once.
    let is_debugging = unsafe {
        let value = sys::getenv(c"NIRLAYOUT_DEBUG".as_ptr());
        !value.is_null() && CStr::from_ptr(value) == c"1"
    };
    if is_debugging {
        sys::print_error(Text::<400>::new(format_args!("nirlayout: {message}\n")).as_str());
    }
}

/// The value, or `fallback` with the error reported.
#[inline]
pub(super) fn or_report<T>(result: Result<T, impl Display>, fallback: T) -> T {
    result.unwrap_or_else(|error| {
        report(&error);
        fallback
    })
}

/// A pointer that C must not leave NULL.
#[inline]
pub(super) fn required<T>(pointer: Option<T>, what: &'static str) -> Result<T, TypeError> {
    pointer.ok_or(TypeError::Null { what })
}

#[inline]
pub(super) fn error_type() -> TypeRef {
    Type::or_error(None)
}

/// A NULL type is reported, and answers as the error type does.
#[inline(always)]
pub(super) fn ask<R>(ty: TypePtr, question: impl FnOnce(TypeRef) -> R) -> R {
    #[cold]
    #[inline(never)]
    fn ask_null<R>(question: impl FnOnce(TypeRef) -> R) -> R {
        let answer = question(error_type());
        report(&TypeError::Null { what: "the type" });
        answer
    }
    match ty {
        Some(ty) => question(ty),
        None => ask_null(question),
    }
}

/// The new type, or the error type.
#[inline(always)]
pub(super) fn made(make: impl FnOnce() -> Result<TypeRef, TypeError>) -> TypeRef {
    or_report(make(), error_type())
}

#[cold]
#[inline(never)]
pub(super) fn report_about(name: &CStr, error: impl Display) {
    match name.is_empty() {
        true => report(&error),
        false => report(&format_args!("{}: {error}", Label(name))),
    }
}

/// The answer about `ty`, or `fallback`.
#[inline(always)]
pub(super) fn try_ask<R>(
    ty: TypePtr,
    fallback: R,
    question: impl FnOnce(TypeRef) -> Result<R, TypeError>,
) -> R {
    ask(ty, |ty| {
        question(ty).unwrap_or_else(|error| {
            report_about(ty.name(), error);
            fallback
        })
    })
}

/// A type made from `ty`, or the error type.
#[inline(always)]
pub(super) fn derived(
    ty: TypePtr,
    derive: impl FnOnce(TypeRef) -> Result<TypeRef, TypeError>,
) -> TypeRef {
    try_ask(ty, error_type(), derive)
}

/// A size or count of `ty`, which stops at the ceiling.
#[inline(always)]
pub(super) fn capped(ty: TypeRef, size: Count) -> u32 {
    #[cold]
    #[inline(never)]
    extern "C" fn ceiling(ty: TypeRef) -> u32 {
        report_about(ty.name(), TypeError::TooLarge);
        // Hidden from the optimiser, so that callers jump here and need no frame of their own.
        core::hint::black_box(MAX_SIZE)
    }
    checked(size).unwrap_or_else(|_| ceiling(ty))
}

#[inline(always)]
pub(super) fn counted(ty: TypePtr, measure: impl FnOnce(TypeRef) -> Count) -> u32 {
    ask(ty, |ty| capped(ty, measure(ty)))
}
