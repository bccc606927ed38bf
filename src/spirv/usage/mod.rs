//! Finds what an entry point reads and writes, by following its calls and its pointers.

pub(super) mod parts;
pub(super) mod pointees;
mod pointers;
pub(super) mod trace;
