//! The enums of nir_defines.h.

use super::c_enum::c_enum;

bitflags::bitflags! {
    /// Where a variable lives. A variable has one mode; a query may name several.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[repr(transparent)]
    pub struct VariableMode: u32 {
        /// A value that the system gives the shader.
        const SYSTEM_VALUE = 1 << 0;
        /// A uniform outside any block.
        const UNIFORM = 1 << 1;
        /// An input of the stage.
        const SHADER_IN = 1 << 2;
        /// An output of the stage.
        const SHADER_OUT = 1 << 3;
        /// A storage image.
        const IMAGE = 1 << 4;
        /// What a ray-tracing shader was called with.
        const SHADER_CALL_DATA = 1 << 5;
        /// What an intersection shader reports.
        const RAY_HIT_ATTRIB = 1 << 6;
        /// A uniform block.
        const MEM_UBO = 1 << 7;
        /// A push-constant block.
        const MEM_PUSH_CONST = 1 << 8;
        /// A storage block.
        const MEM_SSBO = 1 << 9;
        /// Constant memory.
        const MEM_CONSTANT = 1 << 10;
        /// What a task shader hands its mesh shaders.
        const MEM_TASK_PAYLOAD = 1 << 11;
        /// What a work-graph node sends.
        const MEM_NODE_PAYLOAD = 1 << 12;
        /// What a work-graph node receives.
        const MEM_NODE_PAYLOAD_IN = 1 << 13;
        /// An `in` parameter.
        const FUNCTION_IN = 1 << 14;
        /// An `out` parameter.
        const FUNCTION_OUT = 1 << 15;
        /// An `inout` parameter.
        const FUNCTION_INOUT = 1 << 16;
        /// A global that only this invocation sees.
        const SHADER_TEMP = 1 << 17;
        /// A local.
        const FUNCTION_TEMP = 1 << 18;
        /// Memory that a workgroup shares.
        const MEM_SHARED = 1 << 19;
        /// Memory reached by address.
        const MEM_GLOBAL = 1 << 20;

        /// What a generic pointer can point into.
        const MEM_GENERIC = Self::SHADER_TEMP.bits() | Self::FUNCTION_TEMP.bits()
            | Self::MEM_SHARED.bits() | Self::MEM_GLOBAL.bits();
        /// What a shader cannot write.
        const READ_ONLY_MODES = Self::SYSTEM_VALUE.bits() | Self::UNIFORM.bits()
            | Self::SHADER_IN.bits() | Self::MEM_UBO.bits() | Self::MEM_CONSTANT.bits();
        /// Where a vector can be indexed like an array.
        const VEC_INDEXABLE_MODES = Self::MEM_GENERIC.bits() | Self::SYSTEM_VALUE.bits()
            | Self::SHADER_OUT.bits() | Self::MEM_UBO.bits() | Self::MEM_PUSH_CONST.bits()
            | Self::MEM_SSBO.bits() | Self::MEM_TASK_PAYLOAD.bits();
    }
}

c_enum! {
    /// What an arithmetic operand is: a kind, to which a width in bits may be added.
    pub enum AluType: u8 as "nir_alu_type" {
        Invalid as nir_type_invalid = 0,
        Int as nir_type_int = 2,
        Uint as nir_type_uint = 4,
        Bool as nir_type_bool = 6,
        Float as nir_type_float = 128,
        Bool1 as nir_type_bool1 = 6 + 1,
        Bool8 as nir_type_bool8 = 6 + 8,
        Bool16 as nir_type_bool16 = 6 + 16,
        Bool32 as nir_type_bool32 = 6 + 32,
        Int1 as nir_type_int1 = 2 + 1,
        Int8 as nir_type_int8 = 2 + 8,
        Int16 as nir_type_int16 = 2 + 16,
        Int32 as nir_type_int32 = 2 + 32,
        Int64 as nir_type_int64 = 2 + 64,
        Uint1 as nir_type_uint1 = 4 + 1,
        Uint8 as nir_type_uint8 = 4 + 8,
        Uint16 as nir_type_uint16 = 4 + 16,
        Uint32 as nir_type_uint32 = 4 + 32,
        Uint64 as nir_type_uint64 = 4 + 64,
        Float16 as nir_type_float16 = 128 + 16,
        Float32 as nir_type_float32 = 128 + 32,
        Float64 as nir_type_float64 = 128 + 64,
    }
}

impl AluType {
    /// The bits that hold the kind.
    pub const KIND_MASK: u8 = Self::Bool as u8 | Self::Float as u8;
    /// The bits that hold the width.
    pub const WIDTH_MASK: u8 = !Self::KIND_MASK;
}

c_enum! {
    /// How a pointer is represented.
    pub enum AddressFormat: u8 as "nir_address_format" {
        Global32 as nir_address_format_32bit_global,
        Global64 as nir_address_format_64bit_global,
        Global2x32 as nir_address_format_2x32bit_global,
        Global64Offset32 as nir_address_format_64bit_global_32bit_offset,
        BoundedGlobal64 as nir_address_format_64bit_bounded_global,
        IndexOffset32 as nir_address_format_32bit_index_offset,
        IndexOffset32Packed as nir_address_format_32bit_index_offset_pack64,
        Vec2IndexOffset32 as nir_address_format_vec2_index_32bit_offset,
        Generic62 as nir_address_format_62bit_generic,
        Offset32 as nir_address_format_32bit_offset,
        Offset32As64 as nir_address_format_32bit_offset_as_64bit,
        Logical as nir_address_format_logical,
    }
}
