//! Parses a module once: its names, decorations, constants, types, variables and functions.

mod arithmetic;
pub(super) mod constants;
pub(super) mod decorations;
pub(super) mod entry;
pub(super) mod globals;
pub(super) mod grammar;
pub(super) mod ids;
pub(super) mod images;
pub(super) mod instructions;
pub(super) mod module;
pub(super) mod shapes;
mod steps;
mod types;
