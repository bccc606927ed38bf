//! nir.h, nir_defines.h and the stand-alone gathers of nir_xfb_info.h.

mod constants;
mod defines;
mod formats;
mod gather;
mod locations;
mod shader;

pub(super) use defines::ConstValue;
#[cfg(feature = "spirv")]
pub(super) use shader::copy_shader;
pub(super) use shader::{CShader, CVariable, variables};
