//! Interned, immutable types. Equal descriptions give the same [`Type`].
//!
//! ```
//! use nirlayout::types::{BaseType, Field, LayoutRule, TypeCache};
//!
//! let types = TypeCache::new();
//! let fields = [
//!     Field::new(types.vector(BaseType::Float, 3)?, c"position"),
//!     Field::new(types.scalar(BaseType::Float)?.array(2)?, c"range"),
//! ];
//! let light = types.structure(c"Light", &fields)?;
//! assert_eq!(light, types.structure(c"Light", &fields)?);
//! assert_eq!(light.layout(LayoutRule::Std140)?.size, 48);
//!
//! let (tight, layout) = light.lay_out(LayoutRule::Scalar, false)?;
//! assert_eq!((tight.fields()[1].offset, layout.size), (12, 20));
//! # Ok::<(), nirlayout::types::TypeError>(())
//! ```

#[forbid(unsafe_code)]
mod blob;
#[forbid(unsafe_code)]
mod compare;
#[forbid(unsafe_code)]
mod construct;
#[forbid(unsafe_code)]
mod cooperative_matrix;
#[forbid(unsafe_code)]
mod derive;
#[forbid(unsafe_code)]
mod error;
#[forbid(unsafe_code)]
mod field;
#[cfg(not(in_mesa))]
#[forbid(unsafe_code)]
mod function;
#[cfg(not(in_mesa))]
#[forbid(unsafe_code)]
mod long_vector;
#[forbid(unsafe_code)]
mod query;
#[forbid(unsafe_code)]
mod sizes;
#[allow(unsafe_code)]
mod storage;

pub use crate::abi::base_type::BaseType;
pub use crate::abi::type_enums::{MatrixLayout, MatrixUse, Packing, SamplerDim, Scope};
#[cfg(not(in_mesa))]
pub use crate::{
    abi::type_enums::{Precision, TextureTarget},
    layout::LayoutRule,
};
pub use blob::BlobError;
#[cfg(not(in_mesa))]
pub use blob::MAX_BLOB_SIZE;
pub use construct::{Explicit, Handle};
pub use cooperative_matrix::CooperativeMatrix;
pub use error::TypeError;
pub use field::Field;
#[cfg(not(in_mesa))]
pub use function::Parameter;
pub use sizes::{Layout, MAX_SIZE};
pub use storage::{MAX_DEPTH, Type, TypeCache};

pub(crate) use sizes::checked;
#[cfg(in_mesa)]
pub(crate) use storage::MemberType;
pub(crate) use storage::{TypePtr, builtin};
#[cfg(any(standalone, in_mesa))]
pub(crate) use {blob::Sink, compare::Matching, cooperative_matrix::CmatBytes};
