//! Transform feedback: which outputs go to which bytes of which buffer.

#[cfg(not(in_mesa))]
mod captures;
mod error;
mod gather;
mod info;
mod narrow;
#[cfg(not(in_mesa))]
mod shader;
mod source;
#[cfg(any(in_mesa, test))]
mod stores;
#[cfg(not(in_mesa))]
mod validate;

pub use error::{GatherError, Refusal};
pub use info::{Info, MAX_BUFFERS, MAX_STREAMS, Output, Varying};
#[cfg(not(in_mesa))]
pub use {
    crate::nir::Bytes,
    captures::{Capture, captures, captures_within},
    info::Buffer,
    shader::gather,
    validate::{Limits, XfbRule, diagnose, validate},
};

#[cfg(in_mesa)]
pub(crate) use stores::{Store, StoreGatherer};
#[cfg(not(in_mesa))]
pub(crate) use {
    captures::add_captures,
    shader::gather_for_driver,
    validate::{exceeds, shared_components, validate_variables},
};
pub(crate) use {gather::Gatherer, info::Summary, narrow::Narrow, source::Source};
