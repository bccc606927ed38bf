//! What mesa/gather.c calls. mesa/adapter.h declares it.
//!
//! A gather lives on our stack. It calls the adapter's `walk`, which hands it each item.

use core::ffi::c_void;
use core::ptr::null_mut;

use super::c_types::Context;
use super::xfb_info::{XfbInfo, XfbVaryings, deliver, new_info, store};
use crate::abi::host::HOST;
use crate::xfb::{GatherError, Gatherer, Narrow, Refusal, Source, Store, StoreGatherer};

/// The bytes of the host's `nir_xfb_output_info` between `location` and `component_mask`.
pub(super) type NarrowFields = [u8; if HOST.mediump_outputs { 4 } else { 1 }];

pub(super) fn narrow_fields(narrow: Narrow) -> NarrowFields {
    let [half, high, mediump] = narrow.flags().map(u8::from);
    core::array::from_fn(|index| {
        if HOST.mediump_outputs { [half, high, mediump, narrow.kind()][index] } else { high }
    })
}

pub(super) fn narrow(fields: NarrowFields) -> Narrow {
    match *fields.as_slice() {
        [half, high, mediump, kind] => {
            Narrow::new([half, high, mediump].map(|flag| flag != 0), kind)
        }
        _ => Narrow::new([false, fields[0] != 0, false], 0),
    }
}

/// A gather, and the first thing that it refused.
pub struct Pending<G> {
    gatherer: G,
    outcome: Result<(), GatherError>,
}

type Walk<G> = unsafe extern "C" fn(*const c_void, &mut Pending<G>);

/// Takes one output variable that has a capture buffer.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_add_source(
    pending: &mut Pending<Gatherer<'static>>,
    source: &Source<'_, 'static>,
) {
    if pending.outcome.is_ok() {
        pending.outcome = pending.gatherer.add(source).map_err(|cause| cause.of(source.name));
    }
}

/// Gathers from variables, into `slot`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_gather_variables(
    shader: Context,
    walk: Walk<Gatherer<'static>>,
    slot: *mut *mut XfbInfo,
    mem_ctx: Context,
    varyings: *mut *mut XfbVaryings,
) {
    let mut pending = Pending { gatherer: Gatherer::new(!varyings.is_null()), outcome: Ok(()) };
    // SAFETY: the C contract.
    unsafe {
        walk(shader, &mut pending);
        store(
            slot,
            pending
                .outcome
                .and_then(|()| Ok(deliver(&mut pending.gatherer, shader, mem_ctx, varyings)?)),
        );
    }
}

/// Takes one run of captured components in a store.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_add_store(pending: &mut Pending<StoreGatherer>, run: &Store) {
    if pending.outcome.is_ok() {
        pending.outcome = pending.gatherer.add(run).map_err(Refusal::of_store);
    }
}

/// Gathers from stores, into `slot`. `strides` are in 32-bit words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_gather_stores(
    shader: Context,
    walk: Walk<StoreGatherer>,
    slot: *mut *mut XfbInfo,
    strides: &[u32; 4],
) {
    let mut pending = Pending { gatherer: StoreGatherer::default(), outcome: Ok(()) };
    // SAFETY: the C contract.
    unsafe {
        walk(shader, &mut pending);
        let earlier = (*slot).as_ref().map(XfbInfo::summary);
        let result = pending.outcome.and_then(|()| {
            match pending.gatherer.finish(*strides, earlier).map_err(Refusal::of_store)? {
                Some(info) => {
                    let (head, outputs) = new_info(shader, &info.summary, info.outputs.len())?;
                    outputs.iter_mut().zip(&info.outputs).for_each(|(to, from)| to.set(from));
                    Ok(head)
                }
                None => Ok(null_mut()),
            }
        });
        store(slot, result);
    }
}
