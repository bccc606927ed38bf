//! Finds what an entry point reads and writes, by following its calls and its pointers.

mod chains;
mod effects;
mod meaning;
pub(super) mod parts;
mod pointers;
mod ray_queries;
pub(super) mod trace;
