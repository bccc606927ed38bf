//! NIR's basic definitions, and a shader as a list of variables.

mod address;
mod alu;
mod bytes;
mod constant;
mod diagnostic;
mod gather_info;
mod half;
mod info;
pub(crate) mod io;
mod locations;
#[cfg(standalone)]
pub(crate) mod memory;
#[cfg(standalone)]
pub(crate) mod names;
mod origin;
#[cfg(standalone)]
pub(crate) mod print;
mod shader;
#[cfg(standalone)]
mod slot_roles;
#[cfg(standalone)]
pub(crate) mod unused_io;
mod variable;

pub use crate::abi::interface_enums::Usage;
pub use crate::abi::locations::{fragment_result, system_value, varying_slot, vertex_attribute};
pub use crate::abi::nir_enums::{AddressFormat, AluType, VariableMode};
pub use crate::abi::shader_enums::{
    Access, Declaration, DepthLayout, DerivativeGroup, Interpolation, Primitive, Stage,
    StencilLayout, TessPrimitive, TessSpacing, float_controls, subgroup_size,
};
pub use bytes::Bytes;
pub use constant::Constant;
#[allow(unused_imports, reason = "each build uses a part")]
pub(crate) use constant::{charge_initializer, constant_parts};
pub(crate) use diagnostic::rules;
pub use diagnostic::{Diagnostic, Rule, Severity, Subject};
pub use info::{
    ComputeInfo, FragmentInfo, GeometryInfo, InfoField, InfoKind, MeshInfo, ShaderInfo,
    SystemValues, TessInfo, VertexInfo,
};
#[cfg(standalone)]
pub(crate) use info::{Elements, Scalar};
pub use locations::LocationError;
pub use shader::Shader;
pub use variable::{ImageData, ImageFormat, SamplerData, Variable, VariableData, XfbData};

#[allow(unused_imports, reason = "each build uses a part")]
pub(crate) use gather_info::{InstructionFacts, bit_run};
#[cfg(standalone)]
pub(crate) use locations::{Assigned, number_io_slots};
#[allow(unused_imports, reason = "each build uses a part")]
pub(crate) use origin::{Origin, SlotUse, SpecialResource, XfbDecorations};
pub(crate) use variable::VariableRef;
pub(crate) use variable::counted_buffer;
