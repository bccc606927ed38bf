//! HLSL, "Packing Rules for Constant Variables", as Direct3D's compilers apply them.
//!
//! A constant buffer is a row of 16-byte registers. An array's elements, a matrix's vectors and a
//! struct each start one. Nothing is padded at its end, so a member can share the register before it.

use super::{Alignment, BlockRule, scalar};

pub(super) const RULE: BlockRule =
    BlockRule { aggregate_alignment: Alignment::VEC4, avoids_straddling: true, ..scalar::RULE };
