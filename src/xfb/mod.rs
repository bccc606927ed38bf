//! Transform feedback: which outputs go to which bytes of which buffer.

#[cfg(not(in_mesa))]
mod captures;
mod error;
mod gather;
mod info;
mod source;
#[cfg(any(in_mesa, test))]
mod stores;
#[cfg(not(in_mesa))]
mod validate;

pub use error::{GatherError, Refusal};
pub use gather::gather;
pub use info::{Buffer, Info, MAX_BUFFERS, MAX_STREAMS, Output, Varying};
#[cfg(not(in_mesa))]
pub use {
    crate::nir::Bytes,
    captures::{Capture, captures, captures_within},
    validate::{Diagnostic, Limits, XfbRule, diagnose, validate},
};

#[cfg(in_mesa)]
pub(crate) use stores::{Store, StoreGatherer};
#[cfg(not(in_mesa))]
pub(crate) use {
    captures::add_captures,
    gather::gather_for_driver,
    validate::{exceeds, shared_components, validate_variables},
};
#[allow(unused_imports, reason = "each build uses a part")]
pub(crate) use {gather::Gatherer, info::Narrow, info::Summary, source::Source};
