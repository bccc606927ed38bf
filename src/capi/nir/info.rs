//! nir.h: what is known of a shader as a whole.

use core::ffi::c_char;

use crate::capi::c_types::{RawDepthLayout, RawPrimitive, RawStage, RawTessPrimitive};
use crate::nir::{ShaderInfo, SystemValues};

/// The execution modes of a tessellation shader. Either stage may declare any of them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CTessInfo {
    /// What a patch is cut into.
    pub _primitive_mode: RawTessPrimitive,
    /// The vertices in an output patch, or 0.
    pub tcs_vertices_out: u32,
    /// How edges are divided: an `enum gl_tess_spacing`.
    pub spacing: u32,
    /// Triangles wind counter-clockwise.
    pub ccw: bool,
    /// Points are made instead of lines or triangles.
    pub point_mode: bool,
}

/// The execution modes of a geometry shader.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CGeometryInfo {
    /// What the shader receives.
    pub input_primitive: RawPrimitive,
    /// What the shader emits.
    pub output_primitive: RawPrimitive,
    /// The vertices in an input primitive.
    pub vertices_in: u32,
    /// The most vertices that one invocation emits.
    pub vertices_out: u32,
    /// How many times the shader runs for each primitive.
    pub invocations: u32,
}

/// The execution modes of a fragment shader.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CFragmentInfo {
    /// What the shader promises about the depth that it writes.
    pub depth_layout: RawDepthLayout,
    /// Depth and stencil are tested before the shader runs.
    pub early_fragment_tests: bool,
    /// Fragment coordinates start at the top.
    pub origin_upper_left: bool,
}

/// The execution modes of a mesh shader.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CMeshInfo {
    /// The most vertices that a workgroup emits.
    pub max_vertices_out: u32,
    /// The most primitives that a workgroup emits.
    pub max_primitives_out: u32,
    /// Points, lines or triangles.
    pub primitive_type: RawPrimitive,
}

/// What is known of a shader as a whole. The modes of other stages than its own are zero.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CShaderInfo {
    /// A name for the driver's messages and for nir_print_shader, or NULL.
    pub name: *const c_char,
    /// The shader's place in the pipeline.
    pub stage: RawStage,
    /// The shader has SPIR-V's Xfb execution mode.
    pub has_transform_feedback_varyings: bool,
    /// A bit for each of the first 64 input slots that the shader reads.
    pub inputs_read: u64,
    /// A bit for each of the first 64 output slots that the shader writes.
    pub outputs_written: u64,
    /// Each capture buffer's stride, in 32-bit words.
    pub xfb_stride: [u32; 4],
    /// A bit for each of the first 64 output slots that the shader reads back.
    pub outputs_read: u64,
    /// A bit for each input slot of a fragment shader that is declared per primitive.
    pub per_primitive_inputs: u64,
    /// A bit for each output slot of a mesh shader that is declared per primitive.
    pub per_primitive_outputs: u64,
    /// The `gl_system_value`s that the shader reads, for BITSET_TEST.
    pub system_values_read: [u32; 4],
    /// A bit for each patch slot that the shader reads, from VARYING_SLOT_PATCH0.
    pub patch_inputs_read: u32,
    /// A bit for each patch slot that the shader writes, from VARYING_SLOT_PATCH0.
    pub patch_outputs_written: u32,
    /// A bit for each patch slot that the shader reads back, from VARYING_SLOT_PATCH0.
    pub patch_outputs_read: u32,
    /// How many clip distances the shader writes, or a fragment shader reads.
    pub clip_distance_array_size: u32,
    /// How many cull distances the shader writes, or a fragment shader reads.
    pub cull_distance_array_size: u32,
    /// The bytes of workgroup memory, once nir_lower_vars_to_explicit_types has placed it.
    pub shared_size: u32,
    /// The bytes of a task's payload, once nir_lower_vars_to_explicit_types has placed it.
    pub task_payload_size: u32,
    /// The invocations in a workgroup along each axis, at most 65535, or zeros.
    pub workgroup_size: [u16; 3],
    /// Workgroup memory is made of blocks that have their own offsets.
    pub shared_memory_explicit_layout: bool,
    /// A tessellation shader's execution modes.
    pub tess: CTessInfo,
    /// A geometry shader's execution modes.
    pub gs: CGeometryInfo,
    /// A fragment shader's execution modes.
    pub fs: CFragmentInfo,
    /// A mesh shader's execution modes.
    pub mesh: CMeshInfo,
}

impl From<&ShaderInfo> for CShaderInfo {
    fn from(info: &ShaderInfo) -> Self {
        let ShaderInfo { tess, gs, fs, mesh, system_values_read: SystemValues(values), .. } = *info;
        Self {
            name: core::ptr::null(),
            stage: info.stage as i32,
            has_transform_feedback_varyings: info.has_transform_feedback_varyings,
            inputs_read: info.inputs_read,
            outputs_written: info.outputs_written,
            xfb_stride: info.xfb_stride,
            outputs_read: info.outputs_read,
            per_primitive_inputs: info.per_primitive_inputs,
            per_primitive_outputs: info.per_primitive_outputs,
            system_values_read: values,
            patch_inputs_read: info.patch_inputs_read,
            patch_outputs_written: info.patch_outputs_written,
            patch_outputs_read: info.patch_outputs_read,
            clip_distance_array_size: info.clip_distance_array_size,
            cull_distance_array_size: info.cull_distance_array_size,
            shared_size: 0,
            task_payload_size: 0,
            workgroup_size: info.workgroup_size.map(|size| size.try_into().unwrap_or(u16::MAX)),
            shared_memory_explicit_layout: info.shared_memory_explicit_layout,
            tess: CTessInfo {
                _primitive_mode: tess.primitive_mode as u32,
                tcs_vertices_out: tess.tcs_vertices_out,
                spacing: tess.spacing as u32,
                ccw: tess.ccw,
                point_mode: tess.point_mode,
            },
            gs: CGeometryInfo {
                input_primitive: gs.input_primitive as u8,
                output_primitive: gs.output_primitive as u8,
                vertices_in: gs.vertices_in,
                vertices_out: gs.vertices_out,
                invocations: gs.invocations,
            },
            fs: CFragmentInfo {
                depth_layout: fs.depth_layout as u32,
                early_fragment_tests: fs.early_fragment_tests,
                origin_upper_left: fs.origin_upper_left,
            },
            mesh: CMeshInfo {
                max_vertices_out: mesh.max_vertices_out,
                max_primitives_out: mesh.max_primitives_out,
                primitive_type: mesh.primitive_type as u8,
            },
        }
    }
}

crate::util::padding::c_structs! {
    CTessInfo { _primitive_mode, tcs_vertices_out, spacing, ccw, point_mode }
    CGeometryInfo { input_primitive, output_primitive, vertices_in, vertices_out, invocations }
    CFragmentInfo { depth_layout, early_fragment_tests, origin_upper_left }
    CMeshInfo { max_vertices_out, max_primitives_out, primitive_type }
    CShaderInfo {
        name, stage, has_transform_feedback_varyings, inputs_read, outputs_written, xfb_stride,
        outputs_read, per_primitive_inputs, per_primitive_outputs, system_values_read,
        patch_inputs_read, patch_outputs_written, patch_outputs_read, clip_distance_array_size,
        cull_distance_array_size, shared_size, task_payload_size, workgroup_size,
        shared_memory_explicit_layout, tess, gs, fs, mesh,
    }
}
