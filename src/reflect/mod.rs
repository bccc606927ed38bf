//! What a shader asks of its pipeline and of its host.

pub mod block;
pub mod capture_list;
#[cfg(feature = "spirv")]
pub mod diff;
pub mod interface;
pub mod layout;
pub mod link;
