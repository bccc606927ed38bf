//! Sizes, alignments and slot counts, a file per rule.
//!
//! A rule is a [`Measure`]: how to answer for a leaf, for an array from its innermost element, and
//! for a struct or block from its members. A record keeps each answer, so no question walks it
//! twice. Nothing here knows how types are stored.

mod block_rule;
mod contents;
#[cfg(not(in_mesa))]
mod dxc;
mod explicit;
mod extent;
#[cfg(not(in_mesa))]
mod hlsl;
#[cfg(not(in_mesa))]
mod layout_rule;
mod natural;
mod opencl;
mod record_layouts;
#[cfg(not(in_mesa))]
mod scalar;
mod slots;
mod std140;
mod std430;
mod view;
#[cfg(not(in_mesa))]
mod wgsl;

pub(crate) use block_rule::BlockRule;
#[cfg(not(in_mesa))]
pub(crate) use block_rule::straddles;
pub(crate) use contents::{Contains, Contents};
pub(crate) use explicit::ExplicitSize;
pub(crate) use extent::{Alignment, Count, Extent, count, total};
#[cfg(not(in_mesa))]
pub use layout_rule::LayoutRule;
pub(crate) use natural::Natural;
pub(crate) use opencl::OpenCl;
use record_layouts::Kept;
pub(crate) use record_layouts::{Answer, RecordLayouts};
#[cfg(not(in_mesa))]
pub(crate) use scalar::Scalar;
#[cfg(any(standalone, in_mesa))]
pub(crate) use slots::AlignedComponents;
pub(crate) use slots::Slots;
pub(crate) use std140::Std140;
pub(crate) use std430::Std430;
pub(crate) use view::{Dimensions, Measure, Member, RecordKind, Shape};
