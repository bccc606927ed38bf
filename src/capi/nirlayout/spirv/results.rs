//! What a reading gives. Lists are arrays of pointers, so that their items can grow.

use core::ffi::{c_char, c_void};

use crate::capi::c_types::{RawBlockKind, RawDescriptorType, RawEnvironment, RawStage, TypePtr};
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
    /// How many descriptors the binding holds. 0 for a runtime array: the layout decides.
    pub count: u32,
    /// The kind of descriptor, with its VkDescriptorType's value.
    pub r#type: RawDescriptorType,
    /// What the entry point does with the resource: NIRLAYOUT_USAGE bits.
    pub usage: u32,
    /// The index of an input attachment, or UINT32_MAX.
    pub input_attachment: u32,
}

/// The bytes that a push-constant block declares, as a VkPushConstantRange has them.
#[repr(C)]
pub struct CPushConstantRange {
    /// The variable that declares the block.
    pub variable: *mut CVariable,
    /// Where the first member starts, rounded down to a multiple of 4.
    pub offset: u32,
    /// From there to the end of the last member, rounded up to a multiple of 4.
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

/// A struct in memory that the shader shares with its host or with other invocations.
#[repr(C)]
pub struct CSpirvBlock {
    /// The block's type, with its offsets and strides. An array of blocks has an array's type.
    pub r#type: TypePtr,
    /// The variable with the block's instance name and binding. What a reference points at has
    /// NULL, as has a buffer in a descriptor heap.
    pub variable: *mut CVariable,
    /// Private: where nirlayout_member_usage starts.
    pub nirlayout_root: *const c_void,
    /// Where the block's memory comes from.
    pub kind: RawBlockKind,
    /// What the entry point does with any part of the block: NIRLAYOUT_USAGE bits.
    pub usage: u32,
    /// A specialisation constant gives the length of an array somewhere in the type.
    pub is_specialized: bool,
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

/// Something in a valid module that the interface leaves out or approximates.
#[repr(C)]
pub struct CSpirvWarning {
    /// A sentence with the name and the cause, safe to print.
    pub message: *const c_char,
    /// The id of the variable, type or function in the module.
    pub id: u32,
}

/// An entry point's whole interface: one ralloc block, from which all the rest hangs.
#[repr(C)]
pub struct CInterface {
    /// The variables and execution modes, ready to gather.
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
    /// Private: what is known of members.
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
}

/// One of a module's entry points.
#[repr(C)]
pub struct CEntryPoint {
    /// The entry point's name.
    pub name: *const c_char,
    /// The entry point's stage, or MESA_SHADER_NONE if its execution model is not known.
    pub stage: RawStage,
}

/// A module's entry points: one ralloc block.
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
    /// A sentence with all that follows.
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

/// The differences between two shaders: one ralloc block, from which all the rest hangs.
#[repr(C)]
pub struct CChanges {
    /// The differences.
    pub items: *const *const CChange,
    /// How many `items` there are.
    pub count: u32,
}

crate::util::padding::c_structs! {
    CDescriptor { variable, set, binding, count, r#type, usage, input_attachment }
    CPushConstantRange { variable, offset, size, usage }
    CVertexInput {
        variable, location, component, format, attribute_size, attribute_count, location_count,
        usage,
    }
    CSpirvBlock { r#type, variable, nirlayout_root, kind, usage, is_specialized }
    CSpecConstant { default_value, value, name, r#type, id, size }
    CSpirvWarning { message, id }
    CInterface {
        shader, entry_point, descriptors, push_constant_ranges, vertex_inputs, blocks,
        spec_constants, warnings, nirlayout_members, descriptor_count, push_constant_range_count,
        vertex_input_count, block_count, spec_constant_count, warning_count, environment,
        is_workgroup_size_specialized, uses_resource_heap, uses_sampler_heap,
    }
    CEntryPoint { name, stage }
    CEntryPoints { items, count }
    CChange { message, subject, property, old_value, new_value }
    CChanges { items, count }
}
