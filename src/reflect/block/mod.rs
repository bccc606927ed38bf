//! A block's members, and the host's side of them.
//!
//! ```
//! use nirlayout::reflect::block::{BlockKind, BlockLayout, HostStructs, Language};
//! use nirlayout::types::{BaseType, Field, LayoutRule, TypeCache};
//!
//! let types = TypeCache::new();
//! let fields = [
//!     Field::new(types.scalar(BaseType::Float)?, c"range"),
//!     Field::new(types.vector(BaseType::Float, 3)?, c"position"),
//! ];
//! let light = types.structure(c"Light", &fields)?;
//! let layout = BlockLayout::by_rule(light, BlockKind::Uniform, LayoutRule::Std140)?;
//! assert_eq!((layout.members[1].offset, layout.size, layout.padded_size), (16, 28, 32));
//!
//! let mut structs = HostStructs::new();
//! structs.add(&layout, b"Light")?;
//! assert!(structs.source(Language::C)?.contains("float position[3];"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod context;
#[cfg(feature = "spirv")]
mod declared;
#[cfg(feature = "spirv")]
mod declared_layouts;
mod error;
mod host;
mod layout;
mod members;
mod order;
mod vulkan;

pub use crate::abi::interface_enums::{BlockKind, Language};
#[cfg(feature = "spirv")]
pub use declared::DeclaredBlock;
#[cfg(feature = "spirv")]
pub use declared_layouts::DeclaredLayouts;
pub use error::BlockError;
pub use host::HostStructs;
pub use layout::BlockLayout;
pub(crate) use layout::final_struct;
pub use members::{MAX_EXPANDED_SIZE, Member, TypeName, expanded_size};
pub(crate) use members::{arrays, has_invented_name, have_one_shape, list_members};
#[cfg(feature = "spirv")]
pub(crate) use members::{dimensions_of, path_prefix};
pub use order::Order;
pub use vulkan::{Fault, FaultKind, Feature, OffsetRule};
