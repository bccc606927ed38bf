//! Lowers an entry point's SPIR-V types, variables and execution modes to NIR's.

pub(super) mod accesses;
pub(super) mod blocks;
mod builtins;
mod counters;
pub(super) mod facts;
pub(super) mod info;
mod initializers;
mod kernels;
pub(super) mod modes;
mod qualifiers;
pub(super) mod selection;
pub(super) mod slots;
mod storage;
pub(super) mod types;
pub(super) mod variables;
