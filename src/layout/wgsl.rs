//! WGSL, section 14.4, "Memory Layout".
//!
//! Its `AlignOf` and `SizeOf` are std430's, in every address space. The `uniform` space forbids
//! some of the layouts that result, but moves nothing.

use super::{BlockRule, std430};

pub(super) const RULE: BlockRule = std430::RULE;
