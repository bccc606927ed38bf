//! nir.h, nir_defines.h, nir_serialize.h, shader_enums.h and the stand-alone gathers of nir_xfb_info.h.

mod cleanup;
mod constants;
mod defines;
mod details;
mod enum_names;
mod explicit_types;
mod formats;
mod gather;
mod info;
mod initializer;
mod locations;
#[cfg(mesa_util)]
mod mesa_util;
mod passes;
mod print;
mod search;
mod serialize;
mod shader;
mod sweep;
mod variable;

pub(super) use defines::ConstValue;
pub(super) use shader::{CShader, all_variables, variables};
#[cfg(feature = "spirv")]
pub(super) use shader::{copy_driver_shader, copy_shader};
pub(super) use variable::CVariable;
