//! What lets a program run with another version of the library than the one it was built for.

use core::ffi::c_char;
use core::mem::MaybeUninit;
use core::slice;

use crate::types::TypeError;

/// Returns the version of the library that is running, such as "0.3.0". Put it into the key of a
/// shader cache: the `NIRLAYOUT_VERSION_` macros give only the version of the headers. The text is
/// never freed.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A `struct_size` past this was left unset, and so does not say how much may be read.
const MAX_STRUCT_SIZE: usize = 4096;

/// A struct of options that starts with its `struct_size`. [`options!`] implements this.
///
/// # Safety
/// The struct starts with a `usize`, and zeros are a valid value of each field.
pub(super) unsafe trait SizedOptions {
    /// Where each field after `struct_size` starts. A shorter struct ends at one of these.
    const OFFSETS: &[usize];
    /// What a `struct_size` of 0 stands for: the size that the struct had when the soname last changed.
    const FIRST_SIZE: usize;
}

/// Declares a struct of options, and compares its layout with C's. A field that is added while the
/// soname stays goes after a semicolon: `Options { struct_size, first, second; added }`.
macro_rules! options {
    ($name:ty { struct_size, $($first:ident),+ $(,)? $(; $($added:ident),+ $(,)?)? }) => {
        $crate::util::mirror::mirrors! { $name { struct_size, $($first,)+ $($($added,)+)? } }

        const _: () = {
            use core::mem::{offset_of, zeroed};

            use $crate::capi::nirlayout::options::{SizedOptions, size_of_field};

            // SAFETY: the compiler refuses this constant if zeros are not a valid value.
            const DEFAULT: $name = unsafe { zeroed() };

            // SAFETY: `DEFAULT` is all zeros, and the next assertion places the size.
            unsafe impl SizedOptions for $name {
                const OFFSETS: &[usize] =
                    &[$(offset_of!($name, $first),)+ $($(offset_of!($name, $added),)+)?];
                const FIRST_SIZE: usize = [$($(offset_of!($name, $added),)+)? size_of::<$name>()][0];
            }
            assert!(offset_of!($name, struct_size) == DEFAULT.struct_size);

            let [.., last_offset] = <$name>::OFFSETS else { unreachable!() };
            let [.., last_size] =
                [$(size_of_field(&DEFAULT.$first),)+ $($(size_of_field(&DEFAULT.$added),)+)?];
            assert!(
                *last_offset + last_size == size_of::<$name>(),
                "a later field could hide in the padding at the end"
            );
        };
    };
}
pub(super) use options;

/// `size_of_val` is not `const` before Rust 1.85.
#[allow(dead_code, reason = "Rust 1.82 does not count a use in an unnamed constant")]
pub(super) const fn size_of_field<F>(_: &F) -> usize {
    size_of::<F>()
}

/// Copies the caller's options. NULL gives the defaults, which are zeros, and so does each field
/// that a shorter struct lacks. A longer struct is refused if it sets a field that ours lacks.
///
/// # Safety
/// `given` is NULL, or has the bytes that its `struct_size` stands for, with valid fields in them.
pub(super) unsafe fn read_options<T: SizedOptions>(given: *const T) -> Result<T, TypeError> {
    let mut options = MaybeUninit::<T>::zeroed();
    // SAFETY: any options start with their size.
    if let Some(&stated) = unsafe { given.cast::<usize>().as_ref() } {
        let size = if stated == 0 { T::FIRST_SIZE } else { stated };
        let refuse =
            |what| TypeError::OutOfRange { what, value: size.try_into().unwrap_or(u32::MAX) };
        let ends_between_fields = size >= size_of::<T>() || T::OFFSETS.contains(&size);
        if !ends_between_fields || size > MAX_STRUCT_SIZE {
            return Err(refuse("struct_size"));
        }
        let (bytes, known) = (given.cast::<u8>(), size.min(size_of::<T>()));
        // SAFETY: the caller gives `size` bytes, and `known` is within both structs.
        let unknown = unsafe {
            bytes.copy_to_nonoverlapping(options.as_mut_ptr().cast(), known);
            slice::from_raw_parts(bytes.add(known), size - known)
        };
        if unknown.iter().any(|&byte| byte != 0) {
            return Err(refuse(
                "struct_size while an option is set that this library is too old for",
            ));
        }
    }
    // SAFETY: each field is whole, and either the caller's or zeros.
    Ok(unsafe { options.assume_init() })
}
