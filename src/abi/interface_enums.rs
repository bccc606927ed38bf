//! The enums that describe a module's interface, which Mesa lacks.

use super::c_enum::c_enum;

bitflags::bitflags! {
    /// What an entry point, with all that it calls, does with a variable or member.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[repr(transparent)]
    pub struct Usage: u32 {
        /// An instruction names it: Vulkan's "statically used". Reading or writing implies this.
        const USED = 1 << 0;
        /// Its contents may be read.
        const READ = 1 << 1;
        /// Its contents may be written.
        const WRITTEN = 1 << 2;
    }
}

c_enum! {
    /// The API that a module was written for.
    pub enum Environment: u8 as "nirlayout_environment" {
        Detect as NIRLAYOUT_ENVIRONMENT_DETECT,
        Vulkan as NIRLAYOUT_ENVIRONMENT_VULKAN,
        OpenGl as NIRLAYOUT_ENVIRONMENT_OPENGL,
        OpenCl as NIRLAYOUT_ENVIRONMENT_OPENCL,
    }
}

c_enum! {
    /// Where a block's memory comes from.
    pub enum BlockKind: u8 as "nirlayout_block_kind" {
        Uniform as NIRLAYOUT_BLOCK_UNIFORM,
        Storage as NIRLAYOUT_BLOCK_STORAGE,
        PushConstant as NIRLAYOUT_BLOCK_PUSH_CONSTANT,
        Reference as NIRLAYOUT_BLOCK_REFERENCE,
        ShaderRecord as NIRLAYOUT_BLOCK_SHADER_RECORD,
        Workgroup as NIRLAYOUT_BLOCK_WORKGROUP,
    }
}

impl BlockKind {
    /// The kind's name in lower case, such as `uniform` or `shader_record`.
    pub fn name(self) -> impl core::fmt::Display {
        super::c_enum::Lowercase(self.c_name().trim_start_matches("NIRLAYOUT_BLOCK_"))
    }
}

c_enum! {
    /// A kind of descriptor, with the value that `VkDescriptorType` gives it.
    pub enum DescriptorType: u32 as "nirlayout_descriptor_type" {
        Sampler as NIRLAYOUT_DESCRIPTOR_SAMPLER = 0,
        CombinedImageSampler as NIRLAYOUT_DESCRIPTOR_COMBINED_IMAGE_SAMPLER = 1,
        SampledImage as NIRLAYOUT_DESCRIPTOR_SAMPLED_IMAGE = 2,
        StorageImage as NIRLAYOUT_DESCRIPTOR_STORAGE_IMAGE = 3,
        UniformTexelBuffer as NIRLAYOUT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
        StorageTexelBuffer as NIRLAYOUT_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
        UniformBuffer as NIRLAYOUT_DESCRIPTOR_UNIFORM_BUFFER = 6,
        StorageBuffer as NIRLAYOUT_DESCRIPTOR_STORAGE_BUFFER = 7,
        InputAttachment as NIRLAYOUT_DESCRIPTOR_INPUT_ATTACHMENT = 10,
        AccelerationStructure as NIRLAYOUT_DESCRIPTOR_ACCELERATION_STRUCTURE = 1_000_150_000,
        Mutable as NIRLAYOUT_DESCRIPTOR_MUTABLE = 1_000_351_000,
        SampleWeightImage as NIRLAYOUT_DESCRIPTOR_SAMPLE_WEIGHT_IMAGE = 1_000_440_000,
        BlockMatchImage as NIRLAYOUT_DESCRIPTOR_BLOCK_MATCH_IMAGE = 1_000_440_001,
        Tensor as NIRLAYOUT_DESCRIPTOR_TENSOR = 1_000_460_000,
    }
}

impl DescriptorType {
    /// The type's name in lower case, such as `storage_buffer`.
    pub fn name(self) -> impl core::fmt::Display {
        super::c_enum::Lowercase(self.c_name().trim_start_matches("NIRLAYOUT_DESCRIPTOR_"))
    }
}

c_enum! {
    /// A language that a host is written in: C11 and C++, or Rust 1.77 and later.
    pub enum Language: u8 as "nirlayout_language" {
        C as NIRLAYOUT_LANGUAGE_C,
        Rust as NIRLAYOUT_LANGUAGE_RUST,
    }
}

c_enum! {
    /// A way to lay out a block, or else the way that the block declares.
    pub enum RuleOrDeclared: u8 as "nirlayout_layout_rule" {
        Declared as NIRLAYOUT_RULE_DECLARED,
        Std140 as NIRLAYOUT_RULE_STD140,
        Std430 as NIRLAYOUT_RULE_STD430,
        Scalar as NIRLAYOUT_RULE_SCALAR,
        OpenCl as NIRLAYOUT_RULE_OPENCL,
        Hlsl as NIRLAYOUT_RULE_HLSL,
        Wgsl as NIRLAYOUT_RULE_WGSL,
        DxcStd140 as NIRLAYOUT_RULE_DXC_STD140 = 17,
        DxcStd430 as NIRLAYOUT_RULE_DXC_STD430 = 18,
    }
}

c_enum! {
    /// Data that one shader passes to another, by its storage class in SPIR-V.
    pub enum PayloadKind: u8 as "nirlayout_payload_kind" {
        RayPayload as NIRLAYOUT_PAYLOAD_RAY_PAYLOAD,
        IncomingRayPayload as NIRLAYOUT_PAYLOAD_INCOMING_RAY_PAYLOAD,
        CallableData as NIRLAYOUT_PAYLOAD_CALLABLE_DATA,
        IncomingCallableData as NIRLAYOUT_PAYLOAD_INCOMING_CALLABLE_DATA,
        HitAttribute as NIRLAYOUT_PAYLOAD_HIT_ATTRIBUTE,
        HitObjectAttribute as NIRLAYOUT_PAYLOAD_HIT_OBJECT_ATTRIBUTE,
        TaskPayload as NIRLAYOUT_PAYLOAD_TASK_PAYLOAD,
    }
}

impl PayloadKind {
    /// The kind's name in lower case, such as `ray_payload` or `hit_attribute`.
    pub fn name(self) -> impl core::fmt::Display {
        super::c_enum::Lowercase(self.c_name().trim_start_matches("NIRLAYOUT_PAYLOAD_"))
    }
}
