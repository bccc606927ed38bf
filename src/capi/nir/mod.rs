//! nir.h, nir_defines.h, nir_serialize.h, shader_enums.h and the stand-alone gathers of nir_xfb_info.h.

mod cleanup;
mod constants;
mod defines;
mod enum_names;
mod explicit_types;
mod formats;
mod gather;
mod info;
mod locations;
mod print;
mod search;
mod serialize;
mod shader;
mod variable;

pub(super) use defines::ConstValue;
#[cfg(feature = "spirv")]
pub(super) use shader::copy_shader;
pub(super) use shader::{CShader, variables};
pub(super) use variable::CVariable;
