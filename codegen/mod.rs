//! The parts of the build script.

pub mod builtins;
pub mod families;
#[cfg(any(feature = "headers", c_library))]
mod sources;

#[cfg(c_library)]
pub mod c_library;
#[cfg(c_library)]
mod mirrors;
#[cfg(c_library)]
mod visibility;

#[cfg(feature = "headers")]
mod c_enums;
#[cfg(feature = "headers")]
mod c_shader_info;
#[cfg(feature = "headers")]
mod c_structs;
#[cfg(feature = "headers")]
mod c_view;
#[cfg(feature = "headers")]
pub mod headers;

/// A line for each item.
fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}
