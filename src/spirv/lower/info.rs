//! The fields of `shader_info` that follow from an entry point's declarations.

use crate::layout::count;
use crate::nir::{Shader, ShaderInfo, Stage, VariableMode, system_value};
use crate::spirv::parse::entry::EntryPoint;
use crate::spirv::parse::grammar::{AddressingModel, StorageClass};
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::Shape;
use crate::types::BaseType;

/// Completes `info`, once the execution modes and the instructions have had their say.
pub(crate) fn complete(
    module: &Module,
    entry: Option<&EntryPoint>,
    owned: &[bool],
    shader: &mut Shader,
) {
    let (info, lists_all) = (&mut shader.info, module.binary.lists_all_globals());
    let add = |sum: &mut u32, more: u32| *sum = (count(*sum) + count(more)).0;
    for variable in &mut shader.variables {
        // Mesa drops the resources that an entry point neither lists nor uses.
        let is_kept = lists_all || !variable.usage().is_empty();
        let data = &variable.data;
        match data.mode {
            VariableMode::MEM_UBO => add(&mut info.num_ubos, is_kept.into()),
            VariableMode::MEM_SSBO => add(&mut info.num_ssbos, is_kept.into()),
            VariableMode::UNIFORM | VariableMode::IMAGE | VariableMode::MEM_PUSH_CONST => {
                variable.origin.is_unlisted = !is_kept
            }
            VariableMode::MEM_SHARED => {
                info.shared_memory_explicit_layout |= variable.ty.base() == BaseType::Interface
            }
            VariableMode::SYSTEM_VALUE => {
                info.fs.uses_sample_shading |=
                    matches!(data.location, system_value::SAMPLE_ID | system_value::SAMPLE_POS);
            }
            VariableMode::SHADER_IN => info.fs.uses_sample_shading |= data.sample,
            _ => {}
        }
    }
    info.zero_initialize_shared_memory = module.has_initializers
        && module.globals.iter().zip(owned).any(|(global, &is_owned)| {
            global.class == Some(StorageClass::Workgroup)
                && global.initializer.is_some()
                && (is_owned || !lists_all)
        });
    let queries = &module.private_ray_queries;
    let mut add_queries =
        |id: u32| add(&mut info.ray_queries, queries.get(&id).map_or(0, |count| count.0));
    match entry.filter(|_| lists_all && module.shapes.has_ray_queries) {
        Some(entry) => entry.interface.words().for_each(add_queries),
        None => queries.keys().for_each(|&id| add_queries(id)),
    }
    if info.fs.require_full_quads && info.uses_wide_subgroup_intrinsics {
        info.fs.needs_coarse_quad_helper_invocations = true;
        info.fs.needs_full_quad_helper_invocations = true;
    }
    info.cs.has_variable_shared_mem = info.stage == Stage::Kernel
        && module.globals.iter().zip(owned).any(|(global, &is_owned)| {
            let shape = global.data_type.and_then(|id| module.shape_of(id));
            is_owned
                && global.kernel.is_some()
                && matches!(
                    shape,
                    Some(Shape::Pointer { class: Some(StorageClass::Workgroup), .. })
                )
        });
    info.cs.has_cooperative_matrix = module.has_cooperative_matrices;
    info.cs.ptr_size = match module.addressing {
        Some(AddressingModel::Physical32) => 32,
        Some(AddressingModel::Physical64) => 64,
        _ => 0,
    };
    clear_other_stages(info);
    shader.finish_reading();
}

/// Entry points of several stages can share a function, and with it their modes and instructions.
fn clear_other_stages(info: &mut ShaderInfo) {
    let ShaderInfo { vs, tess, gs, fs, cs, mesh, .. } = *info;
    let unset = const { ShaderInfo::new(Stage::None) };
    (info.vs, info.tess, info.gs) = (unset.vs, unset.tess, unset.gs);
    (info.fs, info.cs, info.mesh) = (unset.fs, unset.cs, unset.mesh);
    match info.stage {
        Stage::Vertex => info.vs = vs,
        Stage::TessControl | Stage::TessEvaluation => info.tess = tess,
        Stage::Geometry => info.gs = gs,
        Stage::Fragment => info.fs = fs,
        Stage::Compute | Stage::Kernel => info.cs = cs,
        Stage::Mesh => info.mesh = mesh,
        Stage::Task => {
            (info.mesh.nv, info.mesh.ts_mesh_dispatch_dimensions) =
                (mesh.nv, mesh.ts_mesh_dispatch_dimensions);
        }
        _ => {}
    }
}
