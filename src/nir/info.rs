//! What is known of a shader as a whole.

use super::{DepthLayout, Primitive, Stage, TessPrimitive, TessSpacing, system_value};

/// The execution modes of a tessellation shader. Either stage may declare any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TessInfo {
    /// What a patch is cut into.
    pub primitive_mode: TessPrimitive,
    /// The vertices in an output patch, or 0.
    pub tcs_vertices_out: u32,
    /// How edges are divided.
    pub spacing: TessSpacing,
    /// Triangles wind counter-clockwise.
    pub ccw: bool,
    /// Points are made instead of lines or triangles.
    pub point_mode: bool,
}

/// The execution modes of a geometry shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeometryInfo {
    /// What the shader receives.
    pub input_primitive: Primitive,
    /// What the shader emits.
    pub output_primitive: Primitive,
    /// The vertices in an input primitive.
    pub vertices_in: u32,
    /// The most vertices that one invocation emits.
    pub vertices_out: u32,
    /// How many times the shader runs for each primitive.
    pub invocations: u32,
}

/// The execution modes of a fragment shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FragmentInfo {
    /// Depth and stencil are tested before the shader runs.
    pub early_fragment_tests: bool,
    /// What the shader promises about the depth that it writes.
    pub depth_layout: DepthLayout,
    /// Fragment coordinates start at the top.
    pub origin_upper_left: bool,
}

/// The execution modes of a mesh shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MeshInfo {
    /// The most vertices that a workgroup emits.
    pub max_vertices_out: u32,
    /// The most primitives that a workgroup emits.
    pub max_primitives_out: u32,
    /// Points, lines or triangles.
    pub primitive_type: Primitive,
}

/// A set of the values in [`system_value`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SystemValues(pub(crate) [u32; (system_value::MAX as usize).div_ceil(32)]);

impl SystemValues {
    /// Whether `value` is in the set.
    pub fn contains(&self, value: i32) -> bool {
        self.0.get(value as usize / 32).is_some_and(|word| word >> (value % 32) & 1 != 0)
    }

    pub(crate) fn insert(&mut self, value: i32) {
        if let Some(word) = self.0.get_mut(value as usize / 32) {
            *word |= 1 << (value % 32);
        }
    }
}

/// What is known of a shader as a whole. The modes of other stages than its own are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShaderInfo {
    /// The shader's place in the pipeline.
    pub stage: Stage,
    /// A bit for each of the first 64 input slots that the shader reads.
    pub inputs_read: u64,
    /// A bit for each of the first 64 output slots that the shader writes.
    pub outputs_written: u64,
    /// A bit for each of the first 64 output slots that the shader reads back.
    pub outputs_read: u64,
    /// A bit for each input slot of a fragment shader that is declared per primitive.
    pub per_primitive_inputs: u64,
    /// A bit for each output slot of a mesh shader that is declared per primitive.
    pub per_primitive_outputs: u64,
    /// A bit for each patch slot that the shader reads, from `PATCH0`.
    pub patch_inputs_read: u32,
    /// A bit for each patch slot that the shader writes, from `PATCH0`.
    pub patch_outputs_written: u32,
    /// A bit for each patch slot that the shader reads back, from `PATCH0`.
    pub patch_outputs_read: u32,
    /// The system values that the shader reads.
    pub system_values_read: SystemValues,
    /// Each capture buffer's stride, in 32-bit words.
    pub xfb_stride: [u32; 4],
    /// The shader has SPIR-V's `Xfb` execution mode.
    pub has_transform_feedback_varyings: bool,
    /// How many clip distances the shader writes, or a fragment shader reads.
    pub clip_distance_array_size: u32,
    /// How many cull distances the shader writes, or a fragment shader reads.
    pub cull_distance_array_size: u32,
    /// The invocations in a workgroup along each axis, or zeros.
    pub workgroup_size: [u32; 3],
    /// Workgroup memory is made of blocks that have their own offsets.
    pub shared_memory_explicit_layout: bool,
    /// A tessellation shader's execution modes.
    pub tess: TessInfo,
    /// A geometry shader's execution modes.
    pub gs: GeometryInfo,
    /// A fragment shader's execution modes.
    pub fs: FragmentInfo,
    /// A mesh shader's execution modes.
    pub mesh: MeshInfo,
}

impl ShaderInfo {
    pub(super) const fn new(stage: Stage) -> Self {
        Self {
            stage,
            inputs_read: 0,
            outputs_written: 0,
            outputs_read: 0,
            per_primitive_inputs: 0,
            per_primitive_outputs: 0,
            shared_memory_explicit_layout: false,
            patch_inputs_read: 0,
            patch_outputs_written: 0,
            patch_outputs_read: 0,
            system_values_read: SystemValues([0; (system_value::MAX as usize).div_ceil(32)]),
            xfb_stride: [0; 4],
            has_transform_feedback_varyings: false,
            clip_distance_array_size: 0,
            cull_distance_array_size: 0,
            workgroup_size: [0; 3],
            tess: TessInfo {
                primitive_mode: TessPrimitive::Unspecified,
                tcs_vertices_out: 0,
                spacing: TessSpacing::Unspecified,
                ccw: false,
                point_mode: false,
            },
            gs: GeometryInfo {
                input_primitive: Primitive::Points,
                output_primitive: Primitive::Points,
                vertices_in: 0,
                vertices_out: 0,
                invocations: 0,
            },
            fs: FragmentInfo {
                early_fragment_tests: false,
                depth_layout: DepthLayout::None,
                origin_upper_left: false,
            },
            mesh: MeshInfo {
                max_vertices_out: 0,
                max_primitives_out: 0,
                primitive_type: Primitive::Points,
            },
        }
    }
}
