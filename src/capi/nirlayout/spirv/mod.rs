//! Shaders and their interfaces from SPIR-V.
//!
//! A build without the reader keeps every symbol, so that one soname means one set of functions.

#[cfg(feature = "spirv")]
mod interface;
pub(super) mod options;
#[cfg(feature = "spirv")]
mod reading;
pub(super) mod results;

use core::ffi::{c_char, c_void};
use core::ptr::{null, null_mut};

use self::options::CSpirvOptions;
use self::results::{CChanges, CEntryPoints, CInterface, CPointerTarget, CSpirvBlock};
use crate::capi::c_types::list;
use crate::capi::nir::{CShader, CVariable};
use crate::capi::refusal::{or_report, required};
use crate::nir::VariableRef;
use crate::util::{Name, NamePtr};

/// Calls a function of `reading`, or in a build without the reader, refuses.
macro_rules! with_reader {
    ($function:ident($($argument:expr),*), $fallback:expr) => {{
        #[cfg(feature = "spirv")]
        let result = reading::$function($($argument),*);
        #[cfg(not(feature = "spirv"))]
        let result = ($($argument,)* Err("this build of nirlayout has no SPIR-V reader"));
        #[cfg(not(feature = "spirv"))]
        let (.., result) = result;
        or_report(result, $fallback)
    }};
}

/// A module as bytes, which need no alignment. NULL is an empty module.
///
/// # Safety
/// `words` is NULL, or has `count` words that stay unchanged for `'m`.
unsafe fn bytes<'m>(words: *const u32, count: usize) -> &'m [u8] {
    // SAFETY: `count` words are four times as many bytes.
    unsafe { list(words.cast::<u8>(), count.saturating_mul(4)) }.unwrap_or_default()
}

/// Reads the whole interface of one entry point. It is allocated under `mem_ctx`; free it with
/// nirlayout_free. `options` may be NULL. Returns NULL if the module is refused, and
/// nirlayout_take_error then says why.
///
/// # Safety
/// `mem_ctx` is a ralloc context or NULL, and `words` is NULL or has `word_count` words.
/// `options` is NULL, or has `struct_size` bytes and the specialisation data that it counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_interface_from_spirv(
    mem_ctx: *mut c_void,
    words: *const u32,
    word_count: usize,
    options: *const CSpirvOptions,
) -> *mut CInterface {
    // SAFETY: the caller gives a context or NULL, `word_count` words, and NULL or whole options.
    unsafe { with_reader!(interface(mem_ctx, bytes(words, word_count), options), null_mut()) }
}

/// Reads only the shader of nirlayout_interface_from_spirv, allocated under `mem_ctx`. `entry_point`
/// is NULL, "name" or "name:stage". Returns NULL if the module is refused, if a variable would be
/// left out, or if the captures cannot be gathered, and nirlayout_take_error then says why.
///
/// # Safety
/// `mem_ctx` is a ralloc context or NULL, and `words` is NULL or has `word_count` words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_shader_from_spirv(
    mem_ctx: *mut c_void,
    words: *const u32,
    word_count: usize,
    entry_point: NamePtr,
) -> *mut CShader {
    // SAFETY: the caller gives a ralloc context or NULL, and `word_count` words.
    unsafe { with_reader!(shader(mem_ctx, bytes(words, word_count), entry_point), null_mut()) }
}

/// Lists a module's entry points, allocated under `mem_ctx`, or returns NULL if it is refused.
/// No reference to the cache of types is needed.
///
/// # Safety
/// `mem_ctx` is a ralloc context or NULL, and `words` is NULL or has `word_count` words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_spirv_entry_points(
    mem_ctx: *mut c_void,
    words: *const u32,
    word_count: usize,
) -> *mut CEntryPoints {
    // SAFETY: the caller gives a ralloc context or NULL, and `word_count` words.
    unsafe { with_reader!(entry_points(mem_ctx, bytes(words, word_count)), null_mut()) }
}

/// Lists what a host would have to change to go from one module to another, allocated under
/// `mem_ctx`. `options` may be NULL, and applies to both. Returns NULL if either is refused.
///
/// # Safety
/// `mem_ctx` is a ralloc context or NULL, and each module is NULL or has the words that it counts.
/// `options` is NULL, or has `struct_size` bytes and the specialisation data that it counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_diff_spirv(
    mem_ctx: *mut c_void,
    old_words: *const u32,
    old_word_count: usize,
    new_words: *const u32,
    new_word_count: usize,
    options: *const CSpirvOptions,
) -> *mut CChanges {
    // SAFETY: the caller gives a context or NULL, the words that it counts, and NULL or whole options.
    unsafe {
        let modules = [bytes(old_words, old_word_count), bytes(new_words, new_word_count)];
        with_reader!(changes(mem_ctx, modules, options), null_mut())
    }
}

/// What the entry point does with a member of one of the interface's blocks: NIRLAYOUT_USAGE bits.
/// `path` has the member's index in each of the `depth` structs on the way. Arrays take no index.
///
/// # Safety
/// `reflected` is NULL or a live interface, `block` is NULL or one of its blocks, and `path` is NULL
/// or has `depth` indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_member_usage(
    reflected: Option<&CInterface>,
    block: Option<&CSpirvBlock>,
    path: *const u32,
    depth: u32,
) -> u32 {
    // SAFETY: the caller gives a live interface and one of its blocks, and `depth` indices.
    unsafe { with_reader!(member_usage((reflected, block, list(path, depth as usize))), 0) }
}

/// Whether a specialisation constant gives the length of an array somewhere in a member of one of the
/// interface's blocks. `path` has the member's index in each of the `depth` structs on the way.
///
/// # Safety
/// `reflected` is NULL or a live interface, `block` is NULL or one of its blocks, and `path` is NULL
/// or has `depth` indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_member_is_specialized(
    reflected: Option<&CInterface>,
    block: Option<&CSpirvBlock>,
    path: *const u32,
    depth: u32,
) -> bool {
    // SAFETY: the caller gives a live interface and one of its blocks, and `depth` indices.
    unsafe {
        with_reader!(is_member_specialized((reflected, block, list(path, depth as usize))), false)
    }
}

/// Whether a member of one of the interface's blocks is a buffer reference, or an array of them. If so,
/// stores what it points at in `*target`, unless that is NULL. `path` has the member's index in each of
/// the `depth` structs on the way.
///
/// # Safety
/// `reflected` is NULL or a live interface, `block` is NULL or one of its blocks, `path` is NULL or has
/// `depth` indices, and `target` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_member_pointer(
    reflected: Option<&CInterface>,
    block: Option<&CSpirvBlock>,
    path: *const u32,
    depth: u32,
    target: *mut CPointerTarget,
) -> bool {
    // SAFETY: the caller gives a live interface and one of its blocks, `depth` indices and a target.
    unsafe {
        with_reader!(member_pointer((reflected, block, list(path, depth as usize)), target), false)
    }
}

/// # Safety
/// `variable` is live.
unsafe fn query<R>(variable: Option<&CVariable>, fallback: R, ask: impl Fn(VariableRef) -> R) -> R {
    // SAFETY: a live variable has the name and the origin that it was given.
    or_report(
        required(variable, "the variable").map(|found| ask(unsafe { found.view() })),
        fallback,
    )
}

/// What the entry point does with a variable: NIRLAYOUT_USAGE bits. A variable that was not read
/// from SPIR-V has them all.
///
/// # Safety
/// `variable` is NULL, or was made by this library and is still live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_variable_usage(variable: Option<&CVariable>) -> u32 {
    // SAFETY: the caller gives a live variable or NULL.
    unsafe { query(variable, 0, |variable| variable.origin.usage.bits()) }
}

/// Whether a specialisation constant gives the length of an array in a variable's type.
///
/// # Safety
/// `variable` is NULL, or was made by this library and is still live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_variable_is_specialized(variable: Option<&CVariable>) -> bool {
    // SAFETY: the caller gives a live variable or NULL.
    unsafe { query(variable, false, |variable| variable.origin.is_specialized) }
}

/// A variable's HLSL semantic, from SPIR-V's UserSemantic, or NULL. The variable owns the text.
///
/// # Safety
/// `variable` is NULL, or was made by this library and is still live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_variable_semantic(
    variable: Option<&CVariable>,
) -> *const c_char {
    // SAFETY: the caller gives a live variable or NULL.
    unsafe { query(variable, null(), |variable| variable.semantic.map_or(null(), Name::as_ptr)) }
}
