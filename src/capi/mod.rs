//! The C functions, a file for each header: they check arguments, call the core and convert.
//!
//! What callers promise, which docs/c-api.md states for them, and each `unsafe` block names its part of:
//!
//! - A pointer is NULL or points at what its type says, with as many items as any count beside it.
//! - A type is a built-in, or came from this library and the cache's count has not since fallen to 0.
//! - A context, shader, variable or result is a live `ralloc` block, used by one thread at a time.
//!
//! Each function's comment goes into its header, up to any `# Safety` section.

mod c_types;
mod glsl_types;
mod last_error;
mod layout_checks;
mod refusal;
mod stream;
mod xfb_info;

#[cfg(in_mesa)]
mod adapter;
#[cfg(mesa_assertions)]
mod assertions;

#[cfg(all(standalone, not(mesa_util)))]
mod blob;
#[cfg(standalone)]
mod list;
#[cfg(standalone)]
mod nir;
#[cfg(standalone)]
mod nirlayout;
#[cfg(all(standalone, not(mesa_util)))]
mod ralloc;

#[cfg(c_library)]
include!(concat!(env!("OUT_DIR"), "/symbols.rs"));
