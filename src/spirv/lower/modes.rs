//! An entry point's execution modes, and the environment and the language that a module hints at.

use crate::nir::{
    DepthLayout, DerivativeGroup, Primitive, ShaderInfo, Stage, StencilLayout, TessPrimitive,
    TessSpacing, float_controls,
};
use crate::spirv::parse::entry::EntryPoint;
use crate::spirv::parse::globals::Global;
use crate::spirv::parse::grammar::{
    self, BuiltIn, Capability, ExecutionMode, StorageClass, fp_fast_math_mode, generator,
};
use crate::spirv::parse::instructions::Instruction;
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::Shape;
use crate::spirv::{Environment, Error, Formula, SourceLanguage};

/// What a geometry shader receives, and its vertices.
const GEOMETRY_INPUTS: [(ExecutionMode, Primitive, u32); 5] = [
    (ExecutionMode::InputPoints, Primitive::Points, 1),
    (ExecutionMode::InputLines, Primitive::Lines, 2),
    (ExecutionMode::InputLinesAdjacency, Primitive::LinesAdjacency, 4),
    (ExecutionMode::Triangles, Primitive::Triangles, 3),
    (ExecutionMode::InputTrianglesAdjacency, Primitive::TrianglesAdjacency, 6),
];

/// What a patch is cut into, and its `GLenum`.
const TESS_PRIMITIVES: [(ExecutionMode, TessPrimitive, u32); 3] = [
    (ExecutionMode::Triangles, TessPrimitive::Triangles, 0x0004),
    (ExecutionMode::Quads, TessPrimitive::Quads, 0x0007),
    (ExecutionMode::Isolines, TessPrimitive::Isolines, 0x8E7A),
];

/// The bits of each rule for 16-bit floats. Those for 32 and 64 bits follow them.
const FLOAT_CONTROLS: [(ExecutionMode, i32); 5] = [
    (ExecutionMode::DenormPreserve, float_controls::DENORM_PRESERVE_FP16),
    (ExecutionMode::DenormFlushToZero, float_controls::DENORM_FLUSH_TO_ZERO_FP16),
    (ExecutionMode::SignedZeroInfNanPreserve, float_controls::SIGNED_ZERO_INF_NAN_PRESERVE_FP16),
    (ExecutionMode::RoundingModeRTE, float_controls::ROUNDING_MODE_RTE_FP16),
    (ExecutionMode::RoundingModeRTZ, float_controls::ROUNDING_MODE_RTZ_FP16),
];

/// Bits of FP Fast Math Mode, and what is preserved without each.
const FAST_MATH: [(u32, i32); 3] = [
    (fp_fast_math_mode::NOT_NAN, float_controls::NAN_PRESERVE_FP16),
    (fp_fast_math_mode::NOT_INF, float_controls::INF_PRESERVE_FP16),
    (fp_fast_math_mode::NSZ, float_controls::SIGNED_ZERO_PRESERVE_FP16),
];

/// Fills in `info`, and gives the specialisation constants that can change each axis of the workgroup.
pub(crate) fn apply(
    module: &Module,
    entry: &EntryPoint,
    info: &mut ShaderInfo,
) -> Result<[Option<Formula>; 3], Error> {
    // The id and the component of the constant that gives each axis of the workgroup's size.
    let mut size = None;
    (info.gs.invocations, info.mesh.nv) = (1, entry.is_nv_mesh);
    for mut operands in module.execution_modes(entry.function) {
        module.budget.charge(4)?;
        match ExecutionMode::from_u32(operands.word()?) {
            Some(ExecutionMode::LocalSizeId) => {
                size = Some(operands.words_exactly()?.map(|id| (id, 0)))
            }
            Some(mode) => apply_mode(module, mode, operands, info)?,
            None => {}
        }
    }
    // The built-in overrules the execution mode.
    let built_in = module.workgroup_size.filter(|_| info.stage.has_workgroups());
    let Some(size) = built_in.map(|id| [(id, 0), (id, 1), (id, 2)]).or(size) else {
        return Ok([None; 3]);
    };
    for (length, (id, component)) in info.workgroup_size.iter_mut().zip(size) {
        module.check_override(id, component)?;
        *length = module.small(id, component).ok_or(Error::Unsupported {
            id: entry.function,
            what: "a workgroup size from constant",
            value: id,
        })?;
    }
    Ok(size.map(|(id, component)| module.formula(id, component)))
}

/// Sets a mode for every stage that has it. The fields of other stages are cleared afterwards.
fn apply_mode(
    module: &Module,
    mode: ExecutionMode,
    mut operands: Instruction,
    info: &mut ShaderInfo,
) -> Result<(), Error> {
    use ExecutionMode::*;
    let ShaderInfo { tess, gs, fs, cs, mesh, .. } = info;
    if let Some(&(_, primitive, vertices)) = GEOMETRY_INPUTS.iter().find(|row| row.0 == mode) {
        (gs.input_primitive, gs.vertices_in) = (primitive, vertices);
    }
    if let Some(&(_, primitive, gl_primitive)) = TESS_PRIMITIVES.iter().find(|row| row.0 == mode) {
        (tess.primitive_mode, tess.gl_primitive_mode) = (primitive, gl_primitive);
    }
    if let Some(&(_, bits)) = FLOAT_CONTROLS.iter().find(|row| row.0 == mode) {
        info.float_controls_execution_mode |= for_width(bits, operands.word()?);
    }
    let constant = |id| module.small(id, 0).unwrap_or(0);
    match mode {
        Xfb => info.has_transform_feedback_varyings = true,
        MaximallyReconvergesKHR => info.maximally_reconverges = true,
        FPFastMathDefault => {
            let [ty, allowed] = operands.words_exactly()?;
            let Some(Shape::Builtin(ty)) = module.shape_of(ty) else { return Ok(()) };
            for (_, bits) in FAST_MATH.into_iter().filter(|row| constant(allowed) & row.0 == 0) {
                info.float_controls_execution_mode |= for_width(bits, ty.base().bit_size());
            }
        }

        LocalSize => info.workgroup_size = operands.words_exactly()?,
        LocalSizeHint => cs.workgroup_size_hint = operands.words_exactly()?,
        LocalSizeHintId => cs.workgroup_size_hint = operands.words_exactly()?.map(constant),
        SubgroupSize => info.subgroup_size = operands.word()?,
        SubgroupsPerWorkgroup => info.num_subgroups = operands.word()?,
        SubgroupsPerWorkgroupId => info.num_subgroups = constant(operands.word()?),
        DerivativeGroupQuadsKHR => info.derivative_group = DerivativeGroup::Quads,
        DerivativeGroupLinearKHR => info.derivative_group = DerivativeGroup::Linear,
        CoalescingAMDX => cs.workgroup_count = [1; 3],
        StaticNumWorkgroupsAMDX => cs.workgroup_count = operands.words_exactly()?.map(constant),
        ShaderIndexAMDX => cs.shader_index = constant(operands.word()?),

        SpacingEqual => tess.spacing = TessSpacing::Equal,
        SpacingFractionalEven => tess.spacing = TessSpacing::FractionalEven,
        SpacingFractionalOdd => tess.spacing = TessSpacing::FractionalOdd,
        VertexOrderCw => tess.cw = true,
        VertexOrderCcw => tess.ccw = true,
        PointMode => tess.point_mode = true,

        Invocations => gs.invocations = operands.word()?.max(1),
        OutputVertices => {
            [tess.tcs_vertices_out, gs.vertices_out, mesh.max_vertices_out] = [operands.word()?; 3]
        }
        OutputPrimitivesEXT => mesh.max_primitives_out = operands.word()?,
        OutputPoints => [gs.output_primitive, mesh.primitive_type] = [Primitive::Points; 2],
        OutputLineStrip => gs.output_primitive = Primitive::LineStrip,
        OutputTriangleStrip => gs.output_primitive = Primitive::TriangleStrip,
        OutputLinesEXT => mesh.primitive_type = Primitive::Lines,
        OutputTrianglesEXT => mesh.primitive_type = Primitive::Triangles,

        OriginUpperLeft => fs.origin_upper_left = true,
        PixelCenterInteger => fs.pixel_center_integer = true,
        EarlyFragmentTests => fs.early_fragment_tests = true,
        EarlyAndLateFragmentTestsAMD => fs.early_and_late_fragment_tests = true,
        PostDepthCoverage => fs.post_depth_coverage = true,
        DepthReplacing if fs.depth_layout == DepthLayout::None => {
            fs.depth_layout = DepthLayout::Any
        }
        DepthGreater => fs.depth_layout = DepthLayout::Greater,
        DepthLess => fs.depth_layout = DepthLayout::Less,
        DepthUnchanged => fs.depth_layout = DepthLayout::Unchanged,
        StencilRefGreaterFrontAMD => fs.stencil_front_layout = StencilLayout::Greater,
        StencilRefLessFrontAMD => fs.stencil_front_layout = StencilLayout::Less,
        StencilRefUnchangedFrontAMD => fs.stencil_front_layout = StencilLayout::Unchanged,
        StencilRefGreaterBackAMD => fs.stencil_back_layout = StencilLayout::Greater,
        StencilRefLessBackAMD => fs.stencil_back_layout = StencilLayout::Less,
        StencilRefUnchangedBackAMD => fs.stencil_back_layout = StencilLayout::Unchanged,
        PixelInterlockOrderedEXT => fs.pixel_interlock_ordered = true,
        PixelInterlockUnorderedEXT => fs.pixel_interlock_unordered = true,
        SampleInterlockOrderedEXT => fs.sample_interlock_ordered = true,
        SampleInterlockUnorderedEXT => fs.sample_interlock_unordered = true,
        RequireFullQuadsKHR => fs.require_full_quads = true,
        QuadDerivativesKHR => fs.quad_derivatives = true,
        _ => {}
    }
    Ok(())
}

/// Moves the bits of a rule for 16-bit floats to those for `width`.
fn for_width(bits: i32, width: u32) -> u32 {
    [16, 32, 64].iter().position(|&known| known == width).map_or(0, |shift| (bits as u32) << shift)
}

/// A module is OpenGL's if it declares something that Vulkan forbids.
pub(crate) fn detect_environment(module: &Module) -> Environment {
    let is_opengls = |global: &Global| match (global.builtin, global.class) {
        (Some(BuiltIn::VertexId), _) => true,
        (Some(BuiltIn::InstanceId), _) => {
            matches!(module.entry_points[..], [EntryPoint { stage: Stage::Vertex, .. }])
        }
        (None, Some(StorageClass::UniformConstant)) => {
            match global
                .data_type
                .and_then(|id| module.type_index(id))
                .map(|ty| module.shapes.innermost(ty))
            {
                Some(Shape::Builtin(ty)) => !ty.base().is_handle(),
                other => matches!(other, Some(Shape::Struct { .. })),
            }
        }
        _ => false,
    };
    if module.is_opencl {
        Environment::OpenCl
    } else if module.has_capability(Capability::AtomicStorage)
        || module.has_lower_left_origin
        || module.globals.iter().any(is_opengls)
    {
        Environment::OpenGl
    } else {
        Environment::Vulkan
    }
}

pub(crate) fn detect_language(module: &Module) -> SourceLanguage {
    use grammar::SourceLanguage::{ESSL, GLSL, HLSL, Slang};
    match (module.binary.generator().0, module.language) {
        (generator::SLANG, _) | (_, Some(Slang)) => SourceLanguage::Slang,
        (generator::DXC, _) | (_, Some(HLSL)) => SourceLanguage::Hlsl,
        (_, Some(GLSL | ESSL)) => SourceLanguage::Glsl,
        _ => SourceLanguage::Other,
    }
}
