//! DXC's default layouts for SPIR-V: "Memory layout rules" in its "HLSL to SPIR-V Feature Mapping
//! Manual", which calls them vector-relaxed std140 and std430.
//!
//! A member that is a vector is aligned as its components are, unless it would then straddle a
//! multiple of 16 bytes. Arrays, matrices and structs keep the alignments of the strict rule. So do
//! vectors of 64-bit components, which the manual does not say but the compiler does.

use super::{BlockRule, std140, std430};

pub(super) const STD140: BlockRule = BlockRule { relaxes_vectors: true, ..std140::RULE };
pub(super) const STD430: BlockRule = BlockRule { relaxes_vectors: true, ..std430::RULE };
