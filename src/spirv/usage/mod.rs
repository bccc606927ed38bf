//! Finds what an entry point reads and writes, by following its calls and its pointers.

mod effects;
pub(super) mod parts;
pub(super) mod pointees;
mod pointers;
mod ray_queries;
pub(super) mod trace;
