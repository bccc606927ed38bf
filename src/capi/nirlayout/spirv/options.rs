//! What a caller can choose when a module is read.

use core::ffi::c_void;

use crate::capi::c_types::RawEnvironment;
use crate::util::NamePtr;

/// Where one specialisation constant's value is. This has the layout of VkSpecializationMapEntry.
#[repr(C)]
pub struct CSpecializationEntry {
    /// The constant's `constant_id`. As in Vulkan, one that the module lacks is ignored.
    pub constant_id: u32,
    /// Where the value starts in the data.
    pub offset: u32,
    /// The value's size: 1, 2, 4 or 8 bytes.
    pub size: usize,
}

/// Values for specialisation constants. This has the layout of VkSpecializationInfo.
#[repr(C)]
pub struct CSpecializationInfo {
    /// How many entries there are.
    pub entry_count: u32,
    /// Where each value is.
    pub entries: *const CSpecializationEntry,
    /// The bytes at `data`.
    pub data_size: usize,
    /// The values.
    pub data: *const c_void,
}

/// Which entry point to read, and how. Set `struct_size`; zero is the default of all the rest.
#[repr(C)]
pub struct CSpirvOptions {
    /// `sizeof(nirlayout_spirv_options)`, so that the struct can grow.
    pub struct_size: usize,
    /// The entry point's name, or "name:stage". NULL accepts any.
    pub entry_point: NamePtr<'static>,
    /// A `VkSpecializationInfo` or a `nirlayout_specialization_info`, or NULL.
    pub specialization: *const c_void,
    /// The entry point's stage as `1 << gl_shader_stage`, which is also its VkShaderStageFlagBits.
    /// 0 accepts any.
    pub stage_bit: u32,
    /// The API that the module is for. By default this is told from what the module declares.
    pub environment: RawEnvironment,
}

crate::capi::nirlayout::options::options! {
    CSpirvOptions { struct_size, entry_point, specialization, stage_bit, environment }
}
