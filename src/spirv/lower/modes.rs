//! An entry point's execution modes, and the environment that they hint at.

use crate::nir::{DepthLayout, Primitive, ShaderInfo, Stage, TessPrimitive, TessSpacing};
use crate::spirv::parse::entry::EntryPoint;
use crate::spirv::parse::grammar::{BuiltIn, ExecutionMode, StorageClass};
use crate::spirv::parse::instructions::Instruction;
use crate::spirv::parse::module::{Global, Module};
use crate::spirv::parse::shapes::Shape;
use crate::spirv::{Environment, Error};

/// Fills in `info`, and tells whether a specialisation constant can change the workgroup's size.
pub(crate) fn apply(
    module: &Module,
    entry: &EntryPoint,
    info: &mut ShaderInfo,
) -> Result<bool, Error> {
    let constants = &module.constants;
    let mut is_specialized = false;
    info.gs.invocations = u32::from(info.stage == Stage::Geometry);
    for mut instruction in module.execution_modes.iter().copied() {
        let [function, mode] = instruction.words_exactly()?;
        match ExecutionMode::from_u32(mode).filter(|_| function == entry.function) {
            Some(ExecutionMode::Xfb) => info.has_transform_feedback_varyings = true,
            Some(ExecutionMode::LocalSize) => info.workgroup_size = instruction.words_exactly()?,
            Some(ExecutionMode::LocalSizeId) => {
                let ids: [u32; 3] = instruction.words_exactly()?;
                for id in ids.into_iter().filter(|&id| constants.is_overridden(id)) {
                    constants.check_length(id, 0)?;
                }
                info.workgroup_size = ids.map(|id| constants.small(id, 0).unwrap_or(0));
                is_specialized = ids.iter().any(|&id| constants.is_specialized(id));
            }
            Some(mode) => match info.stage {
                Stage::TessControl | Stage::TessEvaluation => {
                    tessellation(mode, instruction, info)?
                }
                Stage::Geometry => geometry(mode, instruction, info)?,
                Stage::Fragment => fragment(mode, info),
                Stage::Mesh => mesh(mode, instruction, info)?,
                _ => {}
            },
            None => {}
        }
    }
    // The built-in overrules the execution mode.
    if let Some(id) = module.workgroup_size.filter(|_| info.stage.has_workgroups()) {
        if constants.is_overridden(id) {
            (0..3).try_for_each(|axis| constants.check_length(id, axis))?;
        }
        info.workgroup_size = [0, 1, 2].map(|axis| constants.small(id, axis).unwrap_or(0));
        is_specialized = constants.is_specialized(id);
    }
    Ok(is_specialized)
}

fn tessellation(
    mode: ExecutionMode,
    mut operands: Instruction,
    info: &mut ShaderInfo,
) -> Result<(), Error> {
    use ExecutionMode::*;
    let tess = &mut info.tess;
    match mode {
        Triangles => tess.primitive_mode = TessPrimitive::Triangles,
        Quads => tess.primitive_mode = TessPrimitive::Quads,
        Isolines => tess.primitive_mode = TessPrimitive::Isolines,
        SpacingEqual => tess.spacing = TessSpacing::Equal,
        SpacingFractionalEven => tess.spacing = TessSpacing::FractionalEven,
        SpacingFractionalOdd => tess.spacing = TessSpacing::FractionalOdd,
        VertexOrderCcw => tess.ccw = true,
        PointMode => tess.point_mode = true,
        OutputVertices => tess.tcs_vertices_out = operands.word()?,
        _ => {}
    }
    Ok(())
}

fn geometry(
    mode: ExecutionMode,
    mut operands: Instruction,
    info: &mut ShaderInfo,
) -> Result<(), Error> {
    use ExecutionMode::*;
    const INPUTS: [(ExecutionMode, Primitive, u32); 5] = [
        (InputPoints, Primitive::Points, 1),
        (InputLines, Primitive::Lines, 2),
        (InputLinesAdjacency, Primitive::LinesAdjacency, 4),
        (Triangles, Primitive::Triangles, 3),
        (InputTrianglesAdjacency, Primitive::TrianglesAdjacency, 6),
    ];
    let gs = &mut info.gs;
    if let Some(&(_, primitive, vertices)) = INPUTS.iter().find(|input| input.0 == mode) {
        (gs.input_primitive, gs.vertices_in) = (primitive, vertices);
    }
    match mode {
        OutputPoints => gs.output_primitive = Primitive::Points,
        OutputLineStrip => gs.output_primitive = Primitive::LineStrip,
        OutputTriangleStrip => gs.output_primitive = Primitive::TriangleStrip,
        OutputVertices => gs.vertices_out = operands.word()?,
        Invocations => gs.invocations = operands.word()?.max(1),
        _ => {}
    }
    Ok(())
}

fn fragment(mode: ExecutionMode, info: &mut ShaderInfo) {
    use ExecutionMode::*;
    let fs = &mut info.fs;
    match mode {
        OriginUpperLeft => fs.origin_upper_left = true,
        EarlyFragmentTests => fs.early_fragment_tests = true,
        DepthReplacing if fs.depth_layout == DepthLayout::None => {
            fs.depth_layout = DepthLayout::Any
        }
        DepthGreater => fs.depth_layout = DepthLayout::Greater,
        DepthLess => fs.depth_layout = DepthLayout::Less,
        DepthUnchanged => fs.depth_layout = DepthLayout::Unchanged,
        _ => {}
    }
}

fn mesh(
    mode: ExecutionMode,
    mut operands: Instruction,
    info: &mut ShaderInfo,
) -> Result<(), Error> {
    use ExecutionMode::*;
    let mesh = &mut info.mesh;
    match mode {
        OutputPoints => mesh.primitive_type = Primitive::Points,
        OutputLinesEXT => mesh.primitive_type = Primitive::Lines,
        OutputTrianglesEXT => mesh.primitive_type = Primitive::Triangles,
        OutputVertices => mesh.max_vertices_out = operands.word()?,
        OutputPrimitivesEXT => mesh.max_primitives_out = operands.word()?,
        _ => {}
    }
    Ok(())
}

/// A module is OpenGL's if it declares something that Vulkan forbids.
pub(crate) fn detect_environment(module: &Module, stage: Stage) -> Environment {
    let has_lower_origin = |instruction: &Instruction| {
        instruction.word_at(1).and_then(ExecutionMode::from_u32)
            == Some(ExecutionMode::OriginLowerLeft)
    };
    let is_opengls = |global: &Global| match (global.builtin(), global.class) {
        (Some(BuiltIn::VertexId), _) => true,
        (Some(BuiltIn::InstanceId), _) => stage == Stage::Vertex && module.entry_points.len() == 1,
        (None, Some(StorageClass::UniformConstant)) => {
            match global
                .data_type
                .and_then(|id| module.shapes.find(id))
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
    } else if module.has_atomic_counters
        || module.execution_modes.iter().any(has_lower_origin)
        || module.globals.all.iter().any(is_opengls)
    {
        Environment::OpenGl
    } else {
        Environment::Vulkan
    }
}
