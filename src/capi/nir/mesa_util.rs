//! The image formats of a driver that brings Mesa's src/util. Mesa's releases number them differently.

use core::ptr::null_mut;
use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use crate::abi::shader_enums::IMAGE_FORMATS;

type Formats = [u32; IMAGE_FORMATS.len()];

static DRIVER_FORMATS: AtomicPtr<Formats> = AtomicPtr::new(null_mut());

/// nir.h calls this when it is included beside Mesa's src/util, before `main` or on loading.
///
/// # Safety
/// `image_formats` has the driver's number for each of `IMAGE_FORMATS`, and never changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_must_be_built_with_mesa_util(image_formats: *const u32) {
    DRIVER_FORMATS.store(image_formats.cast_mut().cast(), Relaxed);
}

/// Each format's number in the library, and in the driver.
fn pairs() -> impl Iterator<Item = (u32, u32)> {
    // SAFETY: the pointer is NULL, or leads to a table that never changes.
    let theirs = unsafe { DRIVER_FORMATS.load(Relaxed).as_ref() }.into_iter().flatten();
    IMAGE_FORMATS.iter().map(|format| format.1 as u32).zip(theirs.copied())
}

pub(super) fn to_driver(format: u32) -> u32 {
    pairs().find(|pair| pair.0 == format).map_or(format, |pair| pair.1)
}

pub(super) fn from_driver(format: u32) -> u32 {
    pairs().find(|pair| pair.1 == format).map_or(format, |pair| pair.0)
}
