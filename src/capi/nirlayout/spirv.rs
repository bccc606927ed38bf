//! Shaders from SPIR-V.

use core::ffi::c_void;
use core::ptr::null_mut;

use crate::capi::nir::CShader;
use crate::capi::refusal::or_report;
use crate::util::NamePtr;

/// A module's interface, ready to gather, or NULL. `entry_point` is NULL, "name" or "name:stage".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_shader_from_spirv(
    mem_ctx: *mut c_void,
    words: *const u32,
    word_count: usize,
    entry_point: NamePtr,
) -> *mut CShader {
    // SAFETY: the C contract. Read as bytes, the words need no alignment.
    let module =
        unsafe { crate::capi::c_types::list(words.cast::<u8>(), word_count.saturating_mul(4)) };
    let entry_point = entry_point.map(|name| name.to_bytes());
    // SAFETY: the C contract.
    or_report(unsafe { read(mem_ctx, module.unwrap_or_default(), entry_point) }, null_mut())
}

/// # Safety
/// The C contract.
#[cfg(feature = "spirv")]
unsafe fn read(
    mem_ctx: *mut c_void,
    module: &[u8],
    entry_point: Option<&[u8]>,
) -> Result<*mut CShader, crate::spirv::Error> {
    let shader = crate::spirv::read(crate::capi::c_types::cache(), module, entry_point)?;
    // SAFETY: the C contract.
    Ok(unsafe { crate::capi::nir::copy_shader(mem_ctx, &shader) }?)
}

/// The symbol stays, so that one soname means one set of functions.
#[cfg(not(feature = "spirv"))]
unsafe fn read(_: *mut c_void, _: &[u8], _: Option<&[u8]>) -> Result<*mut CShader, &'static str> {
    Err("this build of nirlayout has no SPIR-V reader")
}
