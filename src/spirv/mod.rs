//! Reads a SPIR-V module's interface: its inputs, outputs, uniforms and blocks.
//!
//! ```
//! use nirlayout::types::TypeCache;
//!
//! let module = std::fs::read("tests/shaders/xfb_dvec3_array.vert.spv")?;
//! let types = TypeCache::new();
//! let shader = nirlayout::spirv::read(&types, &module, None)?;
//! let info = nirlayout::xfb::gather(&shader)?.expect("the shader captures");
//! assert_eq!(info.outputs()[1].offset, 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arithmetic;
mod budget;
mod builtins;
mod constants;
mod decorations;
mod entry;
mod error;
mod finish;
mod grammar;
mod instructions;
mod module;
mod qualifiers;
mod types;
mod variables;

pub use error::{Error, Excerpt};

use alloc::ffi::CString;
use alloc::vec::Vec;

use crate::nir::{Shader, Stage};
use crate::types::TypeCache;

/// Reads the interface of one entry point, from a module in either byte order.
///
/// `entry_point` is a name, or `name:stage` where names repeat. `None` picks the only one. The
/// shader is ready to gather: blocks are split into their members, and cull distances follow clip
/// distances.
pub fn read<'a>(
    types: &'a TypeCache,
    module: &[u8],
    entry_point: Option<&[u8]>,
) -> Result<Shader<'a>, Error> {
    let bytes = instructions::little_endian(module)?;
    let module = module::Module::parse(types, &bytes)?;
    let entry = entry::choose(&module.entry_points, entry_point)?;
    let mut shader = variables::declare(&module, entry)?;
    finish::merge_distances(&mut shader);
    finish::summarise(&mut shader);
    Ok(shader)
}

/// The name and stage of each of a module's entry points.
pub fn entry_points(module: &[u8]) -> Result<Vec<(CString, Stage)>, Error> {
    let (types, bytes) = (TypeCache::new(), instructions::little_endian(module)?);
    let module = module::Module::parse(&types, &bytes)?;
    Ok(module.entry_points.iter().map(|entry| (entry.name.into(), entry.stage)).collect())
}
