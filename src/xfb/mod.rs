//! Transform feedback: which outputs go to which bytes of which buffer.

mod captures;
mod error;
mod gather;
mod info;
mod source;
#[cfg(any(in_mesa, test))]
mod stores;
mod validate;
mod walk;

pub use captures::{Capture, captures};
pub use error::{GatherError, Refusal};
pub use gather::gather;
pub use info::{Buffer, Info, MAX_BUFFERS, MAX_STREAMS, Output, Varying};
pub use validate::{Bytes, Diagnostic, Limits, Rule, validate};

#[cfg(in_mesa)]
pub(crate) use stores::{Store, StoreGatherer};
#[cfg(standalone)]
pub(crate) use validate::validate_variables;
#[allow(unused_imports, reason = "each build uses a part")]
pub(crate) use {gather::Gatherer, info::Narrow, info::Summary, source::Source};
