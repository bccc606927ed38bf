//! The records of a stored shader, and the number of each field. docs/shader-cache.md describes them.
//!
//! Users keep these bytes. So a number is never changed or used again, and a new field takes the
//! next one. If a blob without the new field would give a wrong answer, `VERSION` changes too.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::wire::{Payload, Stored, Written, damaged, records, stored_as_numbers, write_bytes};
use crate::Budget;
use crate::abi::interface_enums::{Environment, PayloadKind};
use crate::nir::{
    Access, Constant, ImageData, InstructionFacts, Origin, SamplerData, SlotUse, SpecialResource,
    Usage, VariableData, VariableMode, XfbData, XfbDecorations,
};
use crate::types::BlobError;
use crate::xfb::{Buffer, Output, Summary};

/// A position in the shader's list of types, from 1. No type is 0.
pub(super) type TypeIndex = u32;

/// The fields of a shader's record, which is written and read a piece at a time.
pub(super) mod shader_field {
    /// Each distinct type once, after the types that it holds.
    pub(in crate::serialize) const TYPES: u64 = 1;
    /// The fields of `shader_info` that differ from a new shader's.
    pub(in crate::serialize) const INFO: u64 = 2;
    pub(in crate::serialize) const VARIABLES: u64 = 3;
    pub(in crate::serialize) const EXTRAS: u64 = 4;
}

/// The rest of a shader, under the names that C gives it.
#[derive(Default, PartialEq)]
pub(crate) struct Extras<'b> {
    pub(crate) name: Option<&'b CStr>,
    pub(crate) label: Option<&'b CStr>,
    pub(crate) xfb_info: Option<XfbRecord>,
    pub(crate) num_inputs: u32,
    pub(crate) num_uniforms: u32,
    pub(crate) num_outputs: u32,
    pub(crate) scratch_size: u32,
    pub(crate) global_mem_size: u32,
    pub(crate) constant_data_size: u32,
    /// Every shader has them, but 0.2 did not store them.
    pub(crate) instructions: Option<InstructionFacts>,
}

#[derive(Default, PartialEq)]
pub(crate) struct XfbRecord {
    pub(crate) summary: Summary,
    pub(crate) outputs: Vec<Output>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct InfoRecord<'b> {
    pub(super) name: &'b str,
    pub(super) numbers: [u64; 4],
}

/// A type of any kind. The fields that its kind does not use are zero.
#[derive(Default, PartialEq)]
pub(super) struct TypeRecord<'b> {
    pub(super) base: u32,
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) stride: u32,
    pub(super) alignment: u32,
    pub(super) row_major: bool,
    pub(super) length: u32,
    pub(super) name: Option<&'b CStr>,
    /// An array's element, a record's members, or a function's result and parameters.
    pub(super) members: Vec<MemberRecord<'b>>,
    pub(super) packing: u32,
    pub(super) packed: bool,
    /// The base type of a handle's texels, or of a cooperative matrix's components.
    pub(super) component: u32,
    pub(super) dim: u32,
    pub(super) arrayed: bool,
    pub(super) shadow: bool,
    pub(super) scope: u32,
    pub(super) usage: u32,
}

#[derive(Default, PartialEq)]
pub(super) struct MemberRecord<'b> {
    pub(super) ty: TypeIndex,
    pub(super) name: Option<&'b CStr>,
    pub(super) location: i32,
    pub(super) component: i32,
    pub(super) offset: i32,
    pub(super) xfb_buffer: i32,
    pub(super) xfb_stride: i32,
    pub(super) image_format: u32,
    /// The bitfields of `glsl_struct_field`, from the lowest bit on every machine.
    pub(super) flags: u32,
    pub(super) is_in: bool,
    pub(super) is_out: bool,
}

#[derive(Default, PartialEq)]
pub(super) struct VariableRecord<'b> {
    pub(super) ty: TypeIndex,
    pub(super) name: Option<&'b CStr>,
    pub(super) data: Cow<'b, VariableData>,
    pub(super) interface_type: TypeIndex,
    pub(super) origin: Cow<'b, Origin>,
    pub(super) block_type: TypeIndex,
    pub(super) semantic: Option<&'b CStr>,
    pub(super) members: Vec<XfbDecorations>,
    pub(super) index: u32,
    pub(super) node_name: Option<&'b CStr>,
    pub(super) initializer: Option<InitializerRecord>,
}

#[derive(Default, PartialEq)]
pub(super) struct InitializerRecord {
    pub(super) components: Vec<Constant>,
}

records! {
    Extras<'b> {
        1 name, 2 label, 3 xfb_info, 4 num_inputs, 5 num_uniforms, 6 num_outputs, 7 scratch_size,
        8 global_mem_size, 9 constant_data_size, 10 instructions,
    };
    InstructionFacts {
        1 system_values_read, 2 mesh_dispatch_dimensions, 3 ray_queries, 4 writes_memory,
        5 uses_resource_info_query, 6 uses_discard, 7 needs_coarse_quad_helpers,
        8 needs_full_quad_helpers,
    };
    InfoRecord<'b> { 1 name, 2 numbers };

    TypeRecord<'b> {
        1 base, 2 rows, 3 columns, 4 stride, 5 alignment, 6 row_major, 7 length, 8 name, 9 members,
        10 packing, 11 packed, 12 component, 13 dim, 14 arrayed, 15 shadow, 16 scope, 17 usage,
    };
    MemberRecord<'b> {
        1 ty, 2 name, 3 location, 4 component, 5 offset, 6 xfb_buffer, 7 xfb_stride, 8 image_format,
        9 flags, 10 is_in, 11 is_out,
    };

    VariableRecord<'b> {
        1 ty, 2 name, 3 data, 4 interface_type, 5 origin, 6 block_type, 7 semantic, 8 members,
        9 index, 10 node_name, 11 initializer,
    };
    InitializerRecord { 1 components };
    VariableData {
        1 mode, 2 location, 3 location_frac, 4 offset, 5 xfb, 6 stream, 7 explicit_xfb_buffer,
        8 explicit_xfb_stride, 9 explicit_offset, 10 compact, 11 driver_location, 12 index,
        13 descriptor_set, 14 binding, 15 alignment, 16 access, 17 interpolation, 18 precision,
        19 matrix_layout, 20 depth_layout, 21 how_declared, 22 max_array_access, 23 image,
        24 sampler, 25 read_only, 26 centroid, 27 sample, 28 patch, 29 invariant,
        30 explicit_invariant, 31 ray_query, 32 assigned, 33 cannot_coalesce, 34 always_active_io,
        35 fb_fetch_output, 36 bindless, 37 explicit_binding, 38 explicit_location,
        39 implicit_sized_array, 40 has_initializer, 41 is_implicit_initializer, 42 is_xfb,
        43 is_xfb_only, 44 from_named_ifc_block, 45 from_ssbo_unsized_array,
        46 must_be_shader_input, 47 used, 48 per_view, 49 per_primitive, 50 per_vertex,
        51 aliased_shared_memory,
    } except node_name;
    XfbData { 1 buffer, 2 stride };
    ImageData { 1 format };
    SamplerData { 1 is_inline_sampler, 2 normalized_coordinates, 3 addressing_mode, 4 filter_mode };
    Origin {
        1 block, 2 member, 3 is_member_named, 4 variable, 5 usage, 6 is_specialized, 7 special,
        8 declares_geometry_streams, 9 environment, 10 payload, 11 is_unsent_payload,
        12 is_passthrough, 13 is_depth_compared, 14 is_unlisted, 15 slots,
    };
    SlotUse { 1 read, 2 written, 3 read_indirectly, 4 written_indirectly };
    XfbDecorations { 1 buffer, 2 offset, 3 stride, 4 stream, 5 location, 6 component, 7 builtin };

    XfbRecord { 1 summary, 2 outputs };
    Summary { 1 buffers_written, 2 streams_written, 3 buffers, 4 buffer_to_stream };
    Buffer { 1 stride, 2 varying_count };
    // Only the gather inside Mesa sets `narrow`.
    Output { 1 buffer, 2 offset, 3 location, 4 component_mask, 5 component_offset } except narrow;
}

stored_as_numbers! {
    VariableMode as u32: |mode| mode.bits(), VariableMode::from_bits_retain;
    Constant as u64: |constant| constant.0, Constant;
    Access as u32: |access| access.bits(), Access::from_bits_retain;
    Environment as u32: |api| api as u32, |number| Environment::from_raw(number).unwrap_or_default();
    // Each kind is one more than its number in C, so that 0 can stand for none.
    Option<PayloadKind> as u32: |kind| kind.map_or(0, |kind| kind as u32 + 1),
        |number| PayloadKind::from_raw(number.wrapping_sub(1));
    Usage as u32: |usage| usage.bits(), Usage::from_bits_truncate;
}

impl Stored<'_> for Option<SpecialResource> {
    fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
        let number: u64 = match self {
            None => 0,
            Some(SpecialResource::AccelerationStructure) => 1,
            Some(SpecialResource::Tensor) => 2,
            Some(SpecialResource::WeightImage) => 3,
            Some(SpecialResource::BlockMatchImage) => 4,
        };
        number.write(out, field)
    }

    fn read(&mut self, payload: Payload, _: &Budget) -> Result<(), BlobError> {
        *self = match payload.number::<u64>()? {
            0 => None,
            1 => Some(SpecialResource::AccelerationStructure),
            2 => Some(SpecialResource::Tensor),
            3 => Some(SpecialResource::WeightImage),
            4 => Some(SpecialResource::BlockMatchImage),
            _ => return damaged("a resource is of an unknown kind"),
        };
        Ok(())
    }
}
