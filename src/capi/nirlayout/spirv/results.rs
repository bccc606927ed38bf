//! What a reading gives. Lists are arrays of pointers, so that their items can grow.

use core::ffi::{c_char, c_void};

use crate::capi::c_types::{
    RawBlockKind, RawDescriptorType, RawEnvironment, RawPayloadKind, RawStage, TypePtr,
};
use crate::capi::nir::{CShader, CVariable, ConstValue};

/// What one variable needs of a descriptor set. Variables that alias share a set and binding.
#[repr(C)]
pub struct CDescriptor {
    /// The variable that declares the resource.
    pub variable: *mut CVariable,
    /// The descriptor set.
    pub set: u32,
    /// The binding in that set.
    pub binding: u32,
    /// How many descriptors the binding holds. 0 for a runtime array: the layout decides. UINT32_MAX if
    /// only a device can work it out.
    pub count: u32,
    /// The kind of descriptor, with its VkDescriptorType's value.
    pub r#type: RawDescriptorType,
    /// What the entry point does with the resource: NIRLAYOUT_USAGE bits.
    pub usage: u32,
    /// The index of an input attachment, or UINT32_MAX.
    pub input_attachment: u32,
    /// The buffer that holds the counter of an HLSL append or consume buffer, or NULL.
    pub counter: *mut CVariable,
    /// It is a shadow sampler, or is sampled with a depth comparison: its sampler needs compareEnable.
    pub is_depth_compared: bool,
    /// The entry point asks for the length of the runtime array that the buffer ends in.
    pub is_length_asked: bool,
    /// It is a runtime array of descriptors, and an index into it may not be a constant.
    pub has_dynamic_index: bool,
    /// The letter of the register that such a resource has in HLSL: 'b', 't', 'u' or 's'.
    pub hlsl_register: c_char,
    /// For a runtime array of descriptors, how many its constant indices reach. Otherwise 0.
    pub least_count: u32,
    /// Its type in HLSL, such as "cbuffer", if the compiler was asked to record that. Otherwise NULL.
    pub hlsl_type: *const c_char,
}

/// The bytes of a push-constant block, from its first member to the end of its generated struct.
#[repr(C)]
pub struct CPushConstantRange {
    /// The variable that declares the block.
    pub variable: *mut CVariable,
    /// Where the first member starts, rounded down to a multiple of 4.
    pub offset: u32,
    /// From there to the end of the last member, with its padding if it is a struct, rounded up to a
    /// multiple of 4. UINT32_MAX if the block's type is not known.
    pub size: u32,
    /// What the entry point does with the block: NIRLAYOUT_USAGE bits.
    pub usage: u32,
}

/// One input of a vertex shader. A matrix takes an attribute for each column, and an array for
/// each element.
#[repr(C)]
pub struct CVertexInput {
    /// The variable that declares the input.
    pub variable: *mut CVariable,
    /// The location of the first attribute.
    pub location: u32,
    /// The first component that the input takes from each attribute.
    pub component: u32,
    /// The VkFormat that feeds one attribute without conversion, or 0 for a struct.
    pub format: u32,
    /// The bytes that one attribute takes in that format.
    pub attribute_size: u32,
    /// How many attributes the input takes.
    pub attribute_count: u32,
    /// How many locations those take together. A dvec3 or dvec4 takes two.
    pub location_count: u32,
    /// What the entry point does with the input: NIRLAYOUT_USAGE bits.
    pub usage: u32,
}

/// An input or an output, where the shader declares it. Each member of a block is one.
#[repr(C)]
pub struct CVarying {
    /// The variable that declares it.
    pub variable: *mut CVariable,
    /// Its first location, or UINT32_MAX for a built-in.
    pub location: u32,
    /// Its first component at that location.
    pub component: u32,
    /// A fragment output's index for dual-source blending. Otherwise 0.
    pub index: u32,
    /// The number of its BuiltIn in SPIR-V, or UINT32_MAX.
    pub builtin: u32,
    /// What the entry point does with it: NIRLAYOUT_USAGE bits.
    pub usage: u32,
    /// It has one value for each tessellation patch.
    pub is_patch: bool,
}

/// An array or a struct that a shader takes the bytes of a descriptor heap to be.
#[repr(C)]
pub struct CHeapItem {
    /// Its type. A member whose offset depends on the size of a descriptor has the offset -1.
    pub r#type: TypePtr,
    /// An array's stride. UINT32_MAX for a struct, or if it depends on the size of a descriptor.
    pub stride: u32,
    /// What the entry point does with it, or with the resources that it names: NIRLAYOUT_USAGE bits.
    pub usage: u32,
    /// It is in the sampler heap, and not in the resource heap.
    pub is_in_sampler_heap: bool,
}

/// What a buffer reference points at.
#[repr(C)]
pub struct CPointerTarget {
    /// The interface's block for it if it is a struct, or else NULL.
    pub block: *const CSpirvBlock,
    /// Its type, or NULL for an untyped pointer.
    pub r#type: TypePtr,
    /// The bytes by which adding 1 moves the pointer, or UINT32_MAX if the module does not say.
    pub stride: u32,
    /// How many pointers lead to it: 1, or more through a pointer to pointers.
    pub depth: u32,
}

/// A storage image or a storage texel buffer, or an array of them.
#[repr(C)]
pub struct CImage {
    /// The variable that declares the image. Its `data.image.format` is the `enum pipe_format`.
    pub variable: *mut CVariable,
    /// The VkFormat that the image's view must have, or 0 if the shader declares none.
    pub format: u32,
    /// Its memory qualifiers but `restrict`: `enum gl_access_qualifier` bits.
    pub access: u32,
    /// What the entry point does with the image: NIRLAYOUT_USAGE bits.
    pub usage: u32,
}

/// An OpenGL uniform outside any block, which the host sets with glUniform.
#[repr(C)]
pub struct CPlainUniform {
    /// The variable that declares the uniform.
    pub variable: *mut CVariable,
    /// The first of its locations, or UINT32_MAX if it declares none.
    pub location: u32,
    /// How many locations it takes: one for each element of an array and each member of a struct.
    pub location_count: u32,
    /// What the entry point does with the uniform: NIRLAYOUT_USAGE bits.
    pub usage: u32,
    /// How many scalars `initial_value` has. It is 0 if the uniform has no initial value.
    pub initial_value_count: u32,
    /// The bits of each scalar that the uniform starts with, in order, with a matrix column by column.
    pub initial_value: *const u64,
}

/// An OpenGL atomic counter, or an array of them.
#[repr(C)]
pub struct CAtomicCounter {
    /// The variable that declares the counter.
    pub variable: *mut CVariable,
    /// The binding of its buffer.
    pub binding: u32,
    /// Where it starts in that buffer.
    pub offset: u32,
    /// The bytes that it takes, which are 4 for each counter.
    pub size: u32,
    /// What the entry point does with the counter: NIRLAYOUT_USAGE bits.
    pub usage: u32,
}

/// A ray payload, callable data, a hit attribute or a task payload.
#[repr(C)]
pub struct CPayload {
    /// The variable that declares the data.
    pub variable: *mut CVariable,
    /// What the data is passed between.
    pub kind: RawPayloadKind,
    /// The location by which GLSL's calls name an outgoing payload, or UINT32_MAX.
    pub location: u32,
    /// Its bytes in scalar layout, as maxPipelineRayPayloadSize counts them, or UINT32_MAX if its type
    /// is not known.
    pub size: u32,
    /// What the entry point does with the data: NIRLAYOUT_USAGE bits.
    pub usage: u32,
}

/// A struct in memory that the shader shares with its host or with other invocations.
#[repr(C)]
pub struct CSpirvBlock {
    /// The block's type, with its offsets and strides. An array of blocks has an array's type.
    pub r#type: TypePtr,
    /// The variable with the block's instance name and binding. What a reference points at has
    /// NULL, as has a buffer in a descriptor heap.
    pub variable: *mut CVariable,
    /// Private: the library's own form of the block.
    pub nirlayout_root: *const c_void,
    /// Where the block's memory comes from.
    pub kind: RawBlockKind,
    /// What the entry point does with any part of the block: NIRLAYOUT_USAGE bits.
    pub usage: u32,
    /// A specialisation constant gives the length of an array somewhere in the type.
    pub is_specialized: bool,
    /// The bytes by which the shader steps the pointers that lead to the block, or UINT32_MAX. With
    /// one, a struct's `type` is a runtime array of that stride.
    pub pointer_stride: u32,
    /// The entry point asks for the length of the runtime array that the block ends in.
    pub is_length_asked: bool,
}

/// A constant that a pipeline can set.
#[repr(C)]
pub struct CSpecConstant {
    /// The value that the module gives the constant.
    pub default_value: ConstValue,
    /// The value that the constant had in this reading.
    pub value: ConstValue,
    /// The constant's name, or NULL.
    pub name: *const c_char,
    /// The constant's type, which is a scalar.
    pub r#type: TypePtr,
    /// The constant's `constant_id`.
    pub id: u32,
    /// The bytes that the constant takes in a VkSpecializationInfo. A Boolean takes 4.
    pub size: u32,
}

/// A capability or an extension that a module declares, and so a device must support.
#[repr(C)]
pub struct CRequirement {
    /// Its name in SPIR-V, or NULL for a capability that is newer than this library.
    pub name: *const c_char,
    /// The Vulkan versions, extensions, features and properties of which any one allows it, such as
    /// "VK_VERSION_1_1" or "VkPhysicalDeviceFeatures::shaderInt64".
    pub allowed_by: *const *const c_char,
    /// How many those are. It is 0 if Vulkan does not allow it, or if it is newer than this library.
    pub allowed_by_count: u32,
    /// A capability's number, or UINT32_MAX for an extension.
    pub capability: u32,
}

/// Something in a valid module that the interface leaves out or approximates.
#[repr(C)]
pub struct CSpirvWarning {
    /// A sentence with the name and the cause, safe to print.
    pub message: *const c_char,
    /// The id of the variable, type or function in the module, or 0 for the shader as a whole.
    pub id: u32,
}

/// An entry point's whole interface: one ralloc allocation, which owns all the rest.
#[repr(C)]
pub struct CInterface {
    /// The variables, `info` and `xfb_info`, as Mesa's Vulkan runtime gives them to a driver.
    pub shader: *mut CShader,
    /// The entry point's name. A library module has NULL, and its stage is MESA_SHADER_NONE.
    pub entry_point: *const c_char,
    /// The resources that have a binding, used or not, in order of declaration.
    pub descriptors: *const *const CDescriptor,
    /// A range for each push-constant block. A valid entry point uses one at most.
    pub push_constant_ranges: *const *const CPushConstantRange,
    /// A vertex shader's inputs, used or not, in order of declaration.
    pub vertex_inputs: *const *const CVertexInput,
    /// The blocks of variables in order of declaration, and then those that pointers lead to.
    pub blocks: *const *const CSpirvBlock,
    /// The module's specialisation constants, in order of declaration.
    pub spec_constants: *const *const CSpecConstant,
    /// What was left out or approximated.
    pub warnings: *const *const CSpirvWarning,
    /// Private: the library's own form of the interface.
    pub nirlayout_members: *const c_void,
    /// How many `descriptors` there are.
    pub descriptor_count: u32,
    /// How many `push_constant_ranges` there are.
    pub push_constant_range_count: u32,
    /// How many `vertex_inputs` there are.
    pub vertex_input_count: u32,
    /// How many `blocks` there are.
    pub block_count: u32,
    /// How many `spec_constants` there are.
    pub spec_constant_count: u32,
    /// How many `warnings` there are.
    pub warning_count: u32,
    /// The environment that was given or detected.
    pub environment: RawEnvironment,
    /// A specialisation constant can change `shader->info.workgroup_size`.
    pub is_workgroup_size_specialized: bool,
    /// The entry point takes images or buffers from a descriptor heap.
    pub uses_resource_heap: bool,
    /// The entry point takes samplers from a descriptor heap.
    pub uses_sampler_heap: bool,
    /// The storage images, used or not, in order of declaration.
    pub images: *const *const CImage,
    /// OpenGL's uniforms outside blocks. Samplers and images with only a binding are not among them.
    pub plain_uniforms: *const *const CPlainUniform,
    /// OpenGL's atomic counters, used or not, in order of declaration.
    pub atomic_counters: *const *const CAtomicCounter,
    /// The ray payloads, callable data, hit attributes and task payloads, in order of declaration.
    pub payloads: *const *const CPayload,
    /// How many `images` there are.
    pub image_count: u32,
    /// How many `plain_uniforms` there are.
    pub plain_uniform_count: u32,
    /// How many `atomic_counters` there are.
    pub atomic_counter_count: u32,
    /// How many `payloads` there are.
    pub payload_count: u32,
    /// The module's capabilities by number, and then its extensions by name.
    pub requirements: *const *const CRequirement,
    /// How many `requirements` there are.
    pub requirement_count: u32,
    /// The bytes of workgroup memory that the entry point uses, after specialisation. UINT32_MAX if only
    /// a device can work them out.
    pub shared_memory_size: u32,
    /// A specialisation constant can change `shared_memory_size`.
    pub is_shared_memory_specialized: bool,
    /// The entry point is a data graph of SPV_ARM_graph. Its stage is MESA_SHADER_NONE.
    pub is_data_graph: bool,
    /// For each axis of the workgroup, the id of the specialisation constant that is its size, or
    /// UINT32_MAX.
    pub workgroup_size_constant_ids: [u32; 3],
    /// How many `inputs` there are.
    pub input_count: u32,
    /// How many `outputs` there are.
    pub output_count: u32,
    /// How many `heap_items` there are.
    pub heap_item_count: u32,
    /// The stage's inputs, with its built-in ones, used or not.
    pub inputs: *const *const CVarying,
    /// The stage's outputs, with its built-in ones, used or not.
    pub outputs: *const *const CVarying,
    /// The arrays and structs that the entry point finds in descriptor heaps.
    pub heap_items: *const *const CHeapItem,
}

/// One of a module's entry points.
#[repr(C)]
pub struct CEntryPoint {
    /// The entry point's name.
    pub name: *const c_char,
    /// The entry point's stage, or MESA_SHADER_NONE if its execution model is not known.
    pub stage: RawStage,
}

/// A module's entry points: one ralloc allocation.
#[repr(C)]
pub struct CEntryPoints {
    /// The entry points, in the module's order.
    pub items: *const *const CEntryPoint,
    /// How many there are. A library module has none.
    pub count: u32,
}

/// One thing that a host would have to change. All its text is safe to print.
#[repr(C)]
pub struct CChange {
    /// Human-readable summary of the subject, the property and both values.
    pub message: *const c_char,
    /// What the change is about, such as a block or a member.
    pub subject: *const c_char,
    /// What differs, such as "offset" or "binding". NULL if the subject was added or removed.
    pub property: *const c_char,
    /// The old value, or a description of what was removed, or NULL.
    pub old_value: *const c_char,
    /// The new value, or a description of what was added, or NULL.
    pub new_value: *const c_char,
}

/// The differences between two shaders: one ralloc allocation, which owns all the rest.
#[repr(C)]
pub struct CChanges {
    /// The differences.
    pub items: *const *const CChange,
    /// How many `items` there are.
    pub count: u32,
}

crate::util::padding::c_structs! {
    CDescriptor {
        variable, set, binding, count, r#type, usage, input_attachment, counter, is_depth_compared,
        is_length_asked, has_dynamic_index, hlsl_register, least_count, hlsl_type,
    }
    CVarying { variable, location, component, index, builtin, usage, is_patch }
    CHeapItem { r#type, stride, usage, is_in_sampler_heap }
    CPointerTarget { block, r#type, stride, depth }
    CRequirement { name, allowed_by, allowed_by_count, capability }
    CPushConstantRange { variable, offset, size, usage }
    CVertexInput {
        variable, location, component, format, attribute_size, attribute_count, location_count,
        usage,
    }
    CSpirvBlock {
        r#type, variable, nirlayout_root, kind, usage, is_specialized, pointer_stride,
        is_length_asked,
    }
    CImage { variable, format, access, usage }
    CPlainUniform { variable, location, location_count, usage, initial_value_count, initial_value }
    CAtomicCounter { variable, binding, offset, size, usage }
    CPayload { variable, kind, location, size, usage }
    CSpecConstant { default_value, value, name, r#type, id, size }
    CSpirvWarning { message, id }
    CInterface {
        shader, entry_point, descriptors, push_constant_ranges, vertex_inputs, blocks,
        spec_constants, warnings, nirlayout_members, descriptor_count, push_constant_range_count,
        vertex_input_count, block_count, spec_constant_count, warning_count, environment,
        is_workgroup_size_specialized, uses_resource_heap, uses_sampler_heap, images,
        plain_uniforms, atomic_counters, payloads, image_count, plain_uniform_count,
        atomic_counter_count, payload_count, requirements, requirement_count, shared_memory_size,
        is_shared_memory_specialized, is_data_graph, workgroup_size_constant_ids, input_count,
        output_count, heap_item_count, inputs, outputs, heap_items,
    }
    CEntryPoint { name, stage }
    CEntryPoints { items, count }
    CChange { message, subject, property, old_value, new_value }
    CChanges { items, count }
}
