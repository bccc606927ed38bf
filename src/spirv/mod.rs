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

mod error;
mod interface;
mod lower;
mod options;
mod parse;
mod reader;
mod requirements;
mod specialization;
mod usage;
mod warning;

pub use crate::abi::interface_enums::{BlockKind, Environment};
pub use error::{Aspect, Error, Excerpt};
pub(crate) use interface::MemberSource;
pub use interface::{
    Block, Heap, HeapItem, Interface, MemberFacts, PointerTarget, Reflection, SourceLanguage,
    VariableFacts,
};
pub use options::Options;
pub(crate) use parse::grammar::BuiltIn;
pub use parse::instructions::Binary;
pub use reader::Reader;
pub use requirements::Requirement;
pub use specialization::{Formula, SpecConstant, SpecValue, Specialization};
pub use warning::{Need, Warning, WarningCause};

use alloc::ffi::CString;
use alloc::vec::Vec;

use self::parse::grammar::Op;
use crate::Budget;
use crate::nir::{Shader, Stage};
use crate::types::TypeCache;
use crate::util::fallible::{TryPush, try_concat};

/// Reads the whole interface of one entry point, from a module in either byte order.
///
/// ```
/// use nirlayout::nir::Usage;
/// use nirlayout::spirv::{Options, SpecValue, Specialization, read_interface};
///
/// let module = std::fs::read("tests/shaders/reflect/spec_length.frag.spv")?;
/// let types = nirlayout::types::TypeCache::new();
/// let values = [Specialization::new(3, SpecValue::Integer(5))];
/// let interface = read_interface(&types, &module, &Options::default().specializations(&values))?;
///
/// let block = &interface.blocks[0];
/// assert!(block.is_specialized && block.usage().contains(Usage::READ));
/// assert_eq!(block.ty.fixed_size()?, 96);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_interface<'a>(
    types: &'a TypeCache,
    module: &[u8],
    options: &Options,
) -> Result<Interface<'a>, Error> {
    let (binary, budget) = (Binary::new(module)?, Budget::for_input(module.len()));
    reader::read_once(types, &binary, options, &budget)
}

/// Reads only the shader of [`read_interface`], with no specialisation.
///
/// It cannot return warnings, so it refuses a module if a variable or member would be left out.
///
/// `entry_point` is a name, or `name:stage` where names repeat. `None` picks the only one. The
/// shader is ready to gather: blocks are split into their members, and cull distances follow clip
/// distances.
pub fn read<'a>(
    types: &'a TypeCache,
    module: &[u8],
    entry_point: Option<&[u8]>,
) -> Result<Shader<'a>, Error> {
    let options = Options { entry_point, ..Options::default() };
    let interface = read_interface(types, module, &options)?;
    match interface.warnings.iter().find(|warning| warning.is_omission()) {
        Some(warning) => Err(Error::Incomplete { first_warning: Excerpt::new(warning) }),
        None => Ok(interface.into_shader()),
    }
}

/// The name and stage of each of a module's entry points. The cache of types is not touched.
pub fn entry_points(module: &[u8]) -> Result<Vec<(CString, Stage)>, Error> {
    let binary = Binary::new(module)?;
    let (mut instructions, mut found) = (binary.instructions(), Vec::new());
    while let Some(instruction) = binary.next_instruction(&mut instructions)? {
        if matches!(instruction.op(), Some(Op::EntryPoint | Op::GraphEntryPointARM)) {
            let entry = parse::entry::EntryPoint::parse(instruction)?;
            found.try_push((try_concat([entry.name.to_bytes()])?, entry.stage))?;
        }
    }
    Ok(found)
}
