//! What mesa/gather.c calls. mesa/adapter.h declares it.
//!
//! The gather's state is on our stack. We call C's `walk`, which calls back with each variable or store.

use core::ffi::c_void;
use core::ptr::null_mut;

use super::c_types::Context;
use super::refusal::assert_as_mesa;
use super::xfb_info::{XfbInfo, XfbVaryings, copy_info, deliver, read_info, store};
use crate::xfb::{GatherError, Gatherer, Refusal, Source, Store, StoreGatherer};

/// A gather in progress, and its first error.
pub struct Pending<G> {
    gatherer: G,
    outcome: Result<(), GatherError>,
}

type Walk<G> = unsafe extern "C" fn(*const c_void, &mut Pending<G>);

/// Adds one output variable that has a capture buffer.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_add_source(
    pending: &mut Pending<Gatherer<'static>>,
    source: &Source<'_, 'static>,
) {
    if pending.outcome.is_ok() {
        assert_as_mesa!(nir_shader_gather_xfb_info: capture(source, pending.gatherer.info()));
        pending.outcome = pending.gatherer.add(source).map_err(|cause| cause.of(source.name));
    }
}

/// Gathers from variables, and stores the result in `slot`.
///
/// # Safety
/// `shader` is a live ralloc allocation that `walk` accepts, and `slot` points at its `xfb_info`.
/// `mem_ctx` is a live allocation or NULL, and `varyings` is writable or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_gather_variables(
    shader: Context,
    walk: Walk<Gatherer<'static>>,
    slot: *mut *mut XfbInfo,
    mem_ctx: Context,
    varyings: *mut *mut XfbVaryings,
) {
    let mut pending = Pending { gatherer: Gatherer::new(!varyings.is_null()), outcome: Ok(()) };
    // SAFETY: gather.c gives a live shader, a walk of it and its `xfb_info` slot. `mem_ctx` is live or
    // NULL, and `varyings` is writable or NULL.
    unsafe {
        walk(shader, &mut pending);
        assert_as_mesa!(nir_shader_gather_xfb_info: captures_are_apart(pending.gatherer.info()));
        let finish = |()| Ok(deliver(&mut pending.gatherer, shader, mem_ctx, varyings)?);
        store(slot, pending.outcome.and_then(finish));
    }
}

/// Adds one run of captured components from a store instruction.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_add_store(pending: &mut Pending<StoreGatherer>, run: &Store) {
    if pending.outcome.is_ok() {
        pending.outcome = pending.gatherer.add(run).map_err(Refusal::of_store);
    }
}

/// Gathers from store instructions, and stores the result in `slot`. `strides` are in 32-bit words.
///
/// # Safety
/// `shader` is a live ralloc allocation that `walk` accepts, and `slot` points at its `xfb_info`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_gather_stores(
    shader: Context,
    walk: Walk<StoreGatherer>,
    slot: *mut *mut XfbInfo,
    strides: &[u32; 4],
) {
    let mut pending = Pending { gatherer: StoreGatherer::default(), outcome: Ok(()) };
    // SAFETY: gather.c gives a live shader, a walk of it, and its `xfb_info` slot with an info or NULL.
    unsafe {
        walk(shader, &mut pending);
        let earlier = (!(*slot).is_null()).then(|| read_info(*slot).0);
        let result = pending.outcome.and_then(|()| {
            match pending.gatherer.finish(*strides, earlier).map_err(Refusal::of_store)? {
                Some(info) => Ok(copy_info(shader, info)?),
                None => Ok(null_mut()),
            }
        });
        store(slot, result);
    }
}
