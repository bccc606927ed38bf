//! The fields of Mesa's `shader_info`, declared once for Rust, C and the headers.
//!
//! A row is `name: RustType`. It may go on with `[mask]` for a set of bits, with `as "c_name"`, and
//! with `=> raw "c type"` where C's type differs. Stored shaders identify a field by its C name, so
//! rows may be added or moved, but not renamed.

/// Passes the table to the macro `$declare`: the common fields, and then those of each stage.
macro_rules! shader_info_table {
    ($declare:ident) => { $declare! {
        {
            /// The shader's place in the pipeline.
            stage: Stage => i32 "gl_shader_stage",
            /// A bit for each of the first 64 input slots that the shader reads.
            inputs_read: u64 [mask],
            /// A bit for each of the first 64 output slots that the shader writes.
            outputs_written: u64 [mask],
            /// A bit for each of the first 64 output slots that the shader reads back.
            outputs_read: u64 [mask],
            /// The input slots that are read with an index that is not constant.
            inputs_read_indirectly: u64 [mask],
            /// Set by the driver: until it lowers I/O, Mesa has such reads in `outputs_written_indirectly`.
            outputs_read_indirectly: u64 [mask],
            /// The output slots that are written or read with an index that is not constant.
            outputs_written_indirectly: u64 [mask],
            /// A bit for each input slot of a fragment shader that is declared per primitive.
            per_primitive_inputs: u64 [mask],
            /// A bit for each output slot of a mesh shader that is declared per primitive.
            per_primitive_outputs: u64 [mask],
            /// A bit for each output slot that is declared per view.
            per_view_outputs: u64 [mask],
            /// The system values that the shader reads. In C, test one with `BITSET_TEST`.
            system_values_read: SystemValues [mask] => [u32; 4] "[u32; 4]",
            /// A bit for each patch slot that the shader reads, from `VARYING_SLOT_PATCH0`.
            patch_inputs_read: u32 [mask],
            /// A bit for each patch slot that the shader writes, from `VARYING_SLOT_PATCH0`.
            patch_outputs_written: u32 [mask],
            /// A bit for each patch slot that the shader reads back, from `VARYING_SLOT_PATCH0`.
            patch_outputs_read: u32 [mask],
            /// The patch slots that are read with an index that is not constant.
            patch_inputs_read_indirectly: u32 [mask],
            /// The patch slots that are written with an index that is not constant.
            patch_outputs_written_indirectly: u32 [mask],
            /// The patch slots that are read back with an index that is not constant.
            patch_outputs_read_indirectly: u32 [mask],
            /// How many clip distances the shader writes, or a fragment shader reads.
            clip_distance_array_size: u32,
            /// How many cull distances the shader writes, or a fragment shader reads.
            cull_distance_array_size: u32,
            /// Each capture buffer's stride, in 32-bit words.
            xfb_stride: [u32; 4],
            /// How many textures and samplers the shader has, counting each element of an array.
            num_textures: u32,
            /// How many storage images and input attachments the shader has, counting each element.
            num_images: u32,
            /// How many uniform blocks the shader has. An array of blocks counts once.
            num_ubos: u32,
            /// How many storage blocks the shader has. An array of blocks counts once.
            num_ssbos: u32,
            /// How many ray query objects the shader has, once its functions are inlined.
            ray_queries: u32,
            /// The rules for denormals, rounding and special values: `enum float_controls` bits.
            float_controls_execution_mode: u32 [mask],
            /// The invocations in a workgroup along each axis, or zeros. C's stop at 65535.
            workgroup_size: [u32; 3] => [u16; 3] "[u16; 3]",
            /// The subgroup size that a kernel requires. For other stages the driver sets it.
            subgroup_size: u32 => u32 "enum gl_subgroup_size",
            /// The subgroup size that a kernel requires, or 0, under its name in Mesa 26.1.
            api_subgroup_size: u32,
            /// The least subgroup size that the shader may run with. It is 1 unless one is required.
            min_subgroup_size: u32,
            /// The largest subgroup size that the shader may run with. It is 128 unless one is required.
            max_subgroup_size: u32,
            /// How many subgroups a kernel requires in a workgroup, or 0.
            num_subgroups: u32,
            /// How a workgroup's invocations are grouped for derivatives.
            derivative_group: DerivativeGroup => u32 "enum gl_derivative_group",
            /// The shader has SPIR-V's `Xfb` execution mode.
            has_transform_feedback_varyings: bool,
            /// The shader writes a buffer, an image or global memory, or captures its outputs.
            writes_memory: bool,
            /// The shader waits for other invocations at a barrier.
            uses_control_barrier: bool,
            /// The shader orders memory accesses, with a barrier or as part of an atomic operation.
            uses_memory_barrier: bool,
            /// The shader gathers four texels at once, as `textureGather` does.
            uses_texture_gather: bool,
            /// The shader asks an image for its size, its levels or its samples.
            uses_resource_info_query: bool,
            /// The shader has subgroup operations that reach beyond a quad.
            uses_wide_subgroup_intrinsics: bool,
            /// An input or output is an image or a sampler.
            uses_bindless: bool,
            /// A kernel calls `printf`.
            uses_printf: bool,
            /// Workgroup memory is made of blocks that have their own offsets.
            shared_memory_explicit_layout: bool,
            /// Workgroup memory must start as zeros.
            zero_initialize_shared_memory: bool,
            /// Invocations that diverge must reconverge as early as they can.
            maximally_reconverges: bool,
            /// The bytes of workgroup memory, once `nir_lower_vars_to_explicit_types` has placed it.
            shared_size: u32,
            /// The bytes of a task's payload, once `nir_lower_vars_to_explicit_types` has placed it.
            task_payload_size: u32,

            /// Set by the driver: the stage before this one. It starts as `MESA_SHADER_NONE`.
            prev_stage: Stage => i32 "gl_shader_stage",
            /// Set by the driver: the stage after this one. It starts as `MESA_SHADER_NONE`.
            next_stage: Stage => i32 "gl_shader_stage",
            /// Set by the driver: the stage before this one captures its outputs.
            prev_stage_has_xfb: bool,
            /// Set by the driver: it made the shader itself.
            internal: bool,
            /// Set by the driver: the shader is linked apart from the other stages.
            separate_shader: bool,
            /// Set by the driver: uniform block 0 holds the plain uniforms.
            first_ubo_is_default_ubo: bool,
            /// Set by the driver: the views that are drawn.
            view_mask: u32 [mask],
            /// Set by the driver: how many atomic counter buffers the shader has.
            num_abos: u32,
            /// Set by the driver: the vertex inputs that take two slots, once I/O is lowered.
            dual_slot_inputs: u64 [mask],
            /// Set by the driver: the 16-bit input slots that are read.
            inputs_read_16bit: u16 [mask],
            /// Set by the driver: the 16-bit output slots that are written.
            outputs_written_16bit: u16 [mask],
            /// Set by the driver: the 16-bit output slots that are read back.
            outputs_read_16bit: u16 [mask],
            /// Set by the driver: the 16-bit input slots that are read with a varying index.
            inputs_read_indirectly_16bit: u16 [mask],
            /// Set by the driver: the 16-bit output slots that are written with a varying index.
            outputs_written_indirectly_16bit: u16 [mask],
            /// Set by the driver: the 16-bit output slots that are read with a varying index.
            outputs_read_indirectly_16bit: u16 [mask],
            /// Set by the driver: the texture units in use.
            textures_used: [u32; 4] [mask],
            /// Set by the driver: the texture units that `texelFetch` reads.
            textures_used_by_txf: [u32; 4] [mask],
            /// Set by the driver: the sampler units in use.
            samplers_used: [u32; 1] [mask],
            /// Set by the driver: the image units in use.
            images_used: [u32; 2] [mask],
            /// Set by the driver: the image units that hold buffers.
            image_buffers: [u32; 2] [mask],
            /// Set by the driver: the image units that hold multisampled images.
            msaa_images: [u32; 2] [mask],
            /// Set by the driver: where the uniforms that are worth inlining lie, in 32-bit words.
            inlinable_uniform_dw_offsets: [u16; 4],
            /// Set by the driver: how many `inlinable_uniform_dw_offsets` there are.
            num_inlinable_uniforms: u8,
            /// Set by the driver: each dispatch chooses the workgroup's size.
            workgroup_size_variable: bool,
            /// Set by the driver: the viewport's index is added to the layer.
            layer_viewport_relative: bool,
            /// Set by the driver: zero times anything is zero, as in Direct3D 9.
            use_legacy_math_rules: bool,
            /// Set by the driver: it has lowered inputs and outputs to intrinsics.
            io_lowered: bool,
            /// Set by the driver: it has lowered linear interpolation.
            flrp_lowered: bool,
            /// Set by the driver: it has lowered copies between variables.
            var_copies_lowered: bool,
            /// Set by the driver: it has lowered image accesses to global memory.
            use_lowered_image_to_global: bool,
            /// Set by AMD's drivers: ACO compiles the shader.
            use_aco_amd: bool,
        }

        /// What is particular to a vertex shader.
        vs: VertexInfo, CVertexInfo {
            /// The slots of the `dvec3` and `dvec4` inputs that the shader reads.
            double_inputs: u64 [mask],
            /// Set by the driver: the position is already in window coordinates.
            window_space_position: bool,
            /// Set by the driver: the shader passes an edge flag on.
            needs_edge_flag: bool,
            /// Set by AMD's drivers, for their blit shaders.
            blit_sgprs_amd: u8,
            /// Set by Apple's driver: the shader stands in for an evaluation shader.
            tes_agx: bool,
        }

        /// What is particular to a tessellation shader. Either stage may declare any of the modes.
        tess: TessInfo, CTessInfo {
            /// What a patch is cut into.
            primitive_mode: TessPrimitive as "_primitive_mode" => u32 "enum tess_primitive_mode",
            /// The same as in Mesa 21: `GL_TRIANGLES`, `GL_QUADS`, `GL_ISOLINES`, or 0.
            gl_primitive_mode: u32 as "primitive_mode",
            /// The vertices in an output patch, or 0.
            tcs_vertices_out: u32,
            /// How edges are divided: an `enum gl_tess_spacing`.
            spacing: TessSpacing => u32 "u32",
            /// The shader says that triangles wind counter-clockwise.
            ccw: bool,
            /// The shader says that triangles wind clockwise. Mesa has no such field.
            cw: bool,
            /// Points are made instead of lines or triangles.
            point_mode: bool,
            /// Set by the driver: the input slots that a control shader reads at its own index.
            tcs_same_invocation_inputs_read: u64 [mask],
            /// The input slots that a control shader may read at another invocation's index.
            tcs_cross_invocation_inputs_read: u64 [mask],
            /// The output slots that a control shader may read at another invocation's index.
            tcs_cross_invocation_outputs_read: u64 [mask],
            /// The output slots that a control shader may write at another invocation's index.
            tcs_cross_invocation_outputs_written: u64 [mask],
            /// Set by the driver: the output slots that the evaluation shader reads.
            tcs_outputs_read_by_tes: u64 [mask],
            /// Set by the driver: the patch slots that the evaluation shader reads.
            tcs_patch_outputs_read_by_tes: u32 [mask],
            /// Set by the driver: the 16-bit output slots that the evaluation shader reads.
            tcs_outputs_read_by_tes_16bit: u16 [mask],
        }

        /// What is particular to a geometry shader.
        gs: GeometryInfo, CGeometryInfo {
            /// What the shader receives.
            input_primitive: Primitive => PackedEnum "enum mesa_prim",
            /// What the shader emits.
            output_primitive: Primitive => PackedEnum "enum mesa_prim",
            /// The vertices in an input primitive.
            vertices_in: u32,
            /// The most vertices that one invocation emits.
            vertices_out: u32,
            /// How many times the shader runs for each primitive.
            invocations: u32,
            /// A bit for each stream on which the shader emits a vertex or ends a primitive.
            active_stream_mask: u32 [mask],
            /// The shader ends a primitive itself.
            uses_end_primitive: bool,
        }

        /// What is particular to a fragment shader.
        fs: FragmentInfo, CFragmentInfo {
            /// What the shader promises about the depth that it writes.
            depth_layout: DepthLayout => u32 "enum gl_frag_depth_layout",
            /// What the shader promises about the stencil reference of front faces.
            stencil_front_layout: StencilLayout => u32 "enum gl_frag_stencil_layout",
            /// What the shader promises about the stencil reference of back faces.
            stencil_back_layout: StencilLayout => u32 "enum gl_frag_stencil_layout",
            /// Depth and stencil are tested before the shader runs.
            early_fragment_tests: bool,
            /// Depth and stencil may be tested both before and after the shader runs.
            early_and_late_fragment_tests: bool,
            /// The input sample mask holds only the samples that passed the early tests.
            post_depth_coverage: bool,
            /// Fragment coordinates start at the top.
            origin_upper_left: bool,
            /// A pixel's centre has whole coordinates.
            pixel_center_integer: bool,
            /// The shader can discard its fragment, or demote it to a helper.
            uses_discard: bool,
            /// The shader reads an input attachment.
            uses_fbfetch_output: bool,
            /// The shader writes the second source of dual-source blending.
            color_is_dual_source: bool,
            /// The shader reads an input that has the `sample` qualifier.
            uses_sample_qualifier: bool,
            /// The shader runs for each sample: it declares such an input, or the sample's id or position.
            uses_sample_shading: bool,
            /// Every quad must start with four invocations.
            require_full_quads: bool,
            /// Derivatives are taken within the quads that subgroup operations see.
            quad_derivatives: bool,
            /// The shader needs helper invocations for derivatives, even implicit ones, or for quads.
            needs_coarse_quad_helper_invocations: bool,
            /// The shader needs all four invocations of a quad, as fine derivatives do.
            needs_full_quad_helper_invocations: bool,
            /// The critical section excludes other fragments of the pixel, in primitive order.
            pixel_interlock_ordered: bool,
            /// The critical section excludes other fragments of the pixel, in any order.
            pixel_interlock_unordered: bool,
            /// The critical section excludes other fragments of the sample, in primitive order.
            sample_interlock_ordered: bool,
            /// The critical section excludes other fragments of the sample, in any order.
            sample_interlock_unordered: bool,
            /// Set by the driver: framebuffer reads see earlier fragments without a barrier.
            fbfetch_coherent: bool,
            /// Set by the driver: the sample mask holds only fully covered samples.
            inner_coverage: bool,
            /// Set by the driver: the types of the colour outputs mean nothing.
            untyped_color_outputs: bool,
            /// Set by the driver: the advanced blend equations that the shader supports.
            advanced_blend_modes: u32 [mask],
            /// Set by the driver: the primary colour's `enum glsl_interp_mode`.
            color0_interp: u8,
            /// Set by the driver: the primary colour is interpolated at each sample.
            color0_sample: bool,
            /// Set by the driver: the primary colour is interpolated at the centroid.
            color0_centroid: bool,
            /// Set by the driver: the secondary colour's `enum glsl_interp_mode`.
            color1_interp: u8,
            /// Set by the driver: the secondary colour is interpolated at each sample.
            color1_sample: bool,
            /// Set by the driver: the secondary colour is interpolated at the centroid.
            color1_centroid: bool,
        }

        /// What is particular to a compute shader or a kernel.
        cs: ComputeInfo, CComputeInfo {
            /// The workgroup size that a kernel expects, or zeros.
            workgroup_size_hint: [u32; 3] => [u16; 3] "[u16; 3]",
            /// The bits in a kernel's pointers, or 0 for logical addressing.
            ptr_size: u32,
            /// The module declares a cooperative matrix type.
            has_cooperative_matrix: bool,
            /// A work-graph node's index among those of its name.
            shader_index: u32,
            /// The fixed size of a work-graph node's dispatch, or zeros.
            workgroup_count: [u32; 3],
            /// Set by the driver: the bytes of the largest payload that a node sends.
            node_payloads_size: u32,
            /// A kernel takes a pointer to workgroup memory, which a dispatch adds to `shared_size`.
            has_variable_shared_mem: bool,
            /// Set by AMD's drivers, for their own shaders.
            user_data_components_amd: u8,
            /// Set by Apple's driver, for its own shaders.
            image_block_size_per_thread_agx: u8,
        }

        /// What is particular to a mesh or task shader.
        mesh: MeshInfo, CMeshInfo {
            /// The most vertices that a workgroup emits.
            max_vertices_out: u32,
            /// The most primitives that a workgroup emits.
            max_primitives_out: u32,
            /// Points, lines or triangles.
            primitive_type: Primitive => PackedEnum "enum mesa_prim",
            /// The shader is written for `NV_mesh_shader`.
            nv: bool,
            /// The output slots that a mesh shader may access at another invocation's index.
            ms_cross_invocation_output_access: u64 [mask],
            /// How many mesh workgroups a task shader launches along each axis, where a constant says, and else 0.
            ts_mesh_dispatch_dimensions: [u32; 3],
        }
    } };
}

/// The last of its arguments, so that an optional part of a row can replace its default.
macro_rules! last {
    ($only:tt) => {
        $only
    };
    ($default:tt $given:tt) => {
        $given
    };
}

#[allow(unused_imports, reason = "not every build writes headers")]
pub(crate) use {last, shader_info_table};
