//! The parts of the build script.

pub mod builtins;
pub mod families;
pub mod host_checks;
#[cfg(any(feature = "headers", c_library))]
mod sources;
pub mod structs;
#[cfg(c_library)]
pub mod visibility;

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
