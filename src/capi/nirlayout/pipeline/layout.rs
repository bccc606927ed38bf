//! One pipeline layout for any set of stages.

use core::ffi::c_void;

use super::link::CLinkDiagnostic;
use crate::capi::c_types::RawDescriptorType;
use crate::capi::nir::CVariable;
use crate::capi::nirlayout::spirv::options::CSpecializationInfo;
use crate::capi::nirlayout::spirv::results::{CInterface, CSpecConstant};

/// What the shaders cannot say of their layout. Set `struct_size`; zero is the default
/// of all the rest.
#[repr(C)]
pub struct CLayoutOptions {
    /// `sizeof(nirlayout_layout_options)`, so that the struct can grow.
    pub struct_size: usize,
    /// Also take the descriptors and push constants that a shader declares and does not use.
    pub includes_unused: bool,
    /// Return a layout even if variables conflict. Its `diagnostics` then have the errors.
    pub allows_conflicts: bool,
    /// Give a binding that has descriptors of several types NIRLAYOUT_DESCRIPTOR_MUTABLE.
    pub allows_mutable: bool,
    /// How many descriptors a runtime array gets, unless a shader needs more. With 0, an array whose
    /// index is not constant is an error.
    pub runtime_array_count: u32,
}

/// One binding of a descriptor set. This has the layout of VkDescriptorSetLayoutBinding.
#[repr(C)]
pub struct CSetBinding {
    /// The binding's number.
    pub binding: u32,
    /// The kind of descriptor, with its VkDescriptorType's value.
    pub descriptor_type: RawDescriptorType,
    /// How many descriptors the binding holds: the most that any variable needs.
    pub descriptor_count: u32,
    /// The stages that use the binding, as VkShaderStageFlags.
    pub stage_flags: u32,
    /// Always NULL.
    pub immutable_samplers: *const c_void,
}

/// What the shaders declare at one binding.
#[repr(C)]
pub struct CBindingSource {
    /// The variables at the binding, in the order of their interfaces. There is at least one.
    pub variables: *const *const CVariable,
    /// How many `variables` there are.
    pub variable_count: u32,
    /// One of them is a runtime array, so the binding may hold more descriptors than it has here.
    pub is_runtime_array: bool,
    /// Some index into that array is not constant.
    pub has_dynamic_index: bool,
    /// For a mutable binding, the types that it must hold: the `pDescriptorTypes` of its
    /// VkMutableDescriptorTypeListEXT.
    pub mutable_types: *const RawDescriptorType,
    /// How many `mutable_types` there are. Any other binding has none.
    pub mutable_type_count: u32,
}

/// The bindings of one descriptor set, for a VkDescriptorSetLayoutCreateInfo.
#[repr(C)]
pub struct CSetLayout {
    /// An array in order of binding, to be copied to or used as `pBindings`.
    pub bindings: *const CSetBinding,
    /// The variables of each of `bindings`.
    pub sources: *const *const CBindingSource,
    /// How many `bindings` and `sources` there are. A set that no shader uses has none.
    pub binding_count: u32,
}

/// The push constants of some stages. This has the layout of VkPushConstantRange.
#[repr(C)]
pub struct CStageRange {
    /// The stages that use the range, as VkShaderStageFlags.
    pub stage_flags: u32,
    /// The first byte, which is a multiple of 4.
    pub offset: u32,
    /// How many bytes follow, which is a multiple of 4.
    pub size: u32,
}

/// The attribute at one location. This has the layout of VkVertexInputAttributeDescription.
#[repr(C)]
pub struct CVertexAttribute {
    /// The location. An attribute of three or four 64-bit components also takes the next one.
    pub location: u32,
    /// Always 0, for a single vertex buffer.
    pub binding: u32,
    /// The VkFormat that gives every declared component without conversion.
    pub format: u32,
    /// Where the attribute starts in a vertex that has them all in order, each aligned.
    pub offset: u32,
}

/// A specialisation constant, and the stages that declare it alike. An id that stages declare
/// differently has one of these for each declaration.
#[repr(C)]
pub struct CMergedConstant {
    /// The first declaration, which has the id, the name, the type and the value.
    pub declaration: *const CSpecConstant,
    /// The stages that declare the constant in this way, as VkShaderStageFlags.
    pub stage_flags: u32,
}

/// What vkCreatePipelineLayout and a pipeline's vertex input state need for a set of stages. It
/// points at the variables and constants of the interfaces that it was made from.
#[repr(C)]
pub struct CPipelineLayout {
    /// The descriptor sets. The index is the set's number, as in `pSetLayouts`.
    pub sets: *const *const CSetLayout,
    /// An array in order of offset, for `pPushConstantRanges`. No stage and no byte is in two.
    pub push_constant_ranges: *const CStageRange,
    /// An array in order of location, for `pVertexAttributeDescriptions`.
    pub vertex_attributes: *const CVertexAttribute,
    /// The specialisation constants, in order of id.
    pub spec_constants: *const *const CMergedConstant,
    /// For each interface in the order given, the values that it was read with: that stage's
    /// `pSpecializationInfo`.
    pub specializations: *const CSpecializationInfo,
    /// Notes on what is valid but probably a slip, and any conflicts that the options allowed.
    pub diagnostics: *const *const CLinkDiagnostic,
    /// How many `sets` there are.
    pub set_count: u32,
    /// How many `push_constant_ranges` there are.
    pub push_constant_range_count: u32,
    /// How many `vertex_attributes` there are.
    pub vertex_attribute_count: u32,
    /// How many `spec_constants` there are.
    pub spec_constant_count: u32,
    /// How many `diagnostics` there are.
    pub diagnostic_count: u32,
    /// The size of a vertex that has the attributes at their offsets.
    pub vertex_stride: u32,
}

/// Merges what any Vulkan shaders need into one layout, allocated under `mem_ctx`; free it with
/// nirlayout_free. The shaders need not form a pipeline, and `options` may be NULL. Returns NULL if two
/// variables conflict, a runtime array needs a count or an argument is refused, and
/// nirlayout_take_error then says why.
///
/// # Safety
/// `mem_ctx` is a ralloc context or NULL. `interfaces` has `count` pointers, each NULL or as
/// nirlayout_interface_from_spirv gave it. `options` is NULL, or has its `struct_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_get_pipeline_layout(
    mem_ctx: *mut c_void,
    interfaces: *const *const CInterface,
    count: u32,
    options: *const CLayoutOptions,
) -> *mut CPipelineLayout {
    #[cfg(feature = "spirv")]
    // SAFETY: the caller's contract is the same as that of `merge`.
    let layout = unsafe { super::interfaces::merge(mem_ctx, interfaces, count, options) };
    #[cfg(not(feature = "spirv"))]
    let layout = super::Refused::without_reader((mem_ctx, interfaces, count, options));
    layout.unwrap_or(core::ptr::null_mut())
}

crate::util::padding::c_structs! {
    CSetBinding { binding, descriptor_type, descriptor_count, stage_flags, immutable_samplers }
    CBindingSource { variables, variable_count, is_runtime_array, has_dynamic_index, mutable_types, mutable_type_count }
    CSetLayout { bindings, sources, binding_count }
    CStageRange { stage_flags, offset, size }
    CVertexAttribute { location, binding, format, offset }
    CMergedConstant { declaration, stage_flags }
    CPipelineLayout {
        sets, push_constant_ranges, vertex_attributes, spec_constants, specializations, diagnostics,
        set_count, push_constant_range_count, vertex_attribute_count, spec_constant_count,
        diagnostic_count, vertex_stride,
    }
}

crate::capi::nirlayout::options::options! {
    CLayoutOptions { struct_size, includes_unused, allows_conflicts, allows_mutable, runtime_array_count }
}
