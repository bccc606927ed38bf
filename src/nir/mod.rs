//! NIR's basic definitions, and a shader as a list of variables.

mod address;
mod alu;
mod constant;
mod half;
#[cfg(not(in_mesa))]
pub(crate) mod io;
mod locations;
mod shader;
mod variable;
mod written;

pub use crate::abi::locations::{fragment_result, system_value, varying_slot, vertex_attribute};
pub use crate::abi::nir_enums::{AddressFormat, AluType, VariableMode};
pub use crate::abi::shader_enums::{Access, Declaration, Interpolation, Stage};
pub use constant::Constant;
pub use locations::LocationError;
pub use shader::{Shader, ShaderInfo};
pub use variable::{ImageData, ImageFormat, SamplerData, Variable, VariableData, XfbData};

#[cfg(standalone)]
pub(crate) use locations::{IoLocations, PackedLocations, io_order};
pub(crate) use variable::VariableRef;
pub(crate) use written::{Origin, Written};
