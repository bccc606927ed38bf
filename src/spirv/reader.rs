//! The steps of a reading, in order.

use alloc::vec::Vec;

use super::lower::selection::{Selection, select};
use super::lower::types::{Members, Types};
use super::lower::variables::{Placement, VariableLowering};
use super::lower::{accesses, budget, modes, slots, types};
use super::parse::entry;
use super::parse::grammar::{BuiltIn, StorageClass};
use super::parse::instructions::Binary;
use super::parse::module::Module;
use super::usage::parts::{MemberUse, Parts, RootUse};
use super::usage::trace::trace;
use super::{Block, BlockKind, Environment, Error, Interface, Options, Warning, WarningCause};
use crate::nir::{Shader, Stage, VariableMode, system_value};
use crate::types::TypeCache;
use crate::util::fallible::{TryPush, try_concat};

pub(super) fn read<'a>(
    cache: &'a TypeCache,
    bytes: &[u8],
    options: &Options,
) -> Result<Interface<'a>, Error> {
    let binary = Binary::new(bytes)?;

    let module = Module::parse(cache, &binary, options.specializations)?;
    let is_library = module.is_library && module.entry_points.is_empty();
    let entry = match is_library && options.entry_point.is_none() {
        true => None,
        false => Some(entry::choose(&module.entry_points, options)?),
    };

    let mut warnings = Vec::new();
    let mut shader =
        Shader::new(entry.map(|entry| entry.stage).or(options.stage).unwrap_or(Stage::None));
    let (mut uses, is_workgroup_size_specialized) = match entry {
        Some(entry) => {
            if entry.stage == Stage::None {
                warnings.try_push(Warning::new(
                    entry.function,
                    Some(entry.name),
                    WarningCause::UnknownStage,
                ))?;
            }
            let uses = trace(&module, module.functions.index(entry.function).into_iter())?;
            (uses, modes::apply(&module, entry, &mut shader.info)?)
        }
        None => (trace(&module, 0..module.functions.all.len())?, false),
    };
    let environment = match options.environment {
        Environment::Detect => modes::detect_environment(&module, shader.info.stage),
        given => given,
    };

    let selection = select(&module, entry, &mut uses, &mut warnings)?;
    let budget = budget::check(&module, &selection)?;
    let members = Members::decode(&module, &selection)?;
    let types = types::make(&module, &selection, &members)?;
    let declarer = VariableLowering {
        module: &module,
        types: &types,
        members: &members,
        info: &shader.info,
        environment,
        budget,
        warnings: &mut warnings,
        variables: &mut shader.variables,
    };
    let placements = declarer.declare(&selection.variables)?;

    let accesses = accesses::attribute(&mut shader, &placements, &uses.parts)?;
    slots::merge_distances(&mut shader);
    slots::summarise(&mut shader, &accesses);
    if uses.asks_if_helper {
        shader.info.system_values_read.insert(system_value::HELPER_INVOCATION);
    }

    let is_used = |heap| {
        let mut globals = module.globals.all.iter().zip(uses.parts.all.iter());
        globals.any(|(global, root)| global.builtin() == Some(heap) && !root.any.is_empty())
    };
    Ok(Interface {
        blocks: blocks(&module, &selection, &types, &placements, &shader, &uses.parts)?,
        shader,
        entry_point: entry.map(|entry| try_concat([entry.name.to_bytes()])).transpose()?,
        environment,
        is_workgroup_size_specialized,
        uses_resource_heap: is_used(BuiltIn::ResourceHeapEXT),
        uses_sampler_heap: is_used(BuiltIn::SamplerHeapEXT),
        warnings,
        member_uses: MemberUse::list(&uses.parts)?,
        specialized_members: types.specialized_members,
        spec_constants: module.spec_constants,
    })
}

fn blocks<'a>(
    module: &Module,
    selection: &Selection,
    types: &Types<'a>,
    placements: &[Placement],
    shader: &Shader<'a>,
    parts: &Parts,
) -> Result<Vec<Block<'a>>, Error> {
    let declared = selection.variables.iter().filter_map(|&(global, ty)| {
        let Placement::Whole(index) = placements[global] else { return None };
        let (variable, ty) = (&shader.variables[index], ty?);
        let kind = match (variable.data.mode, module.globals.all[global].class?) {
            (VariableMode::MEM_UBO, _) => BlockKind::Uniform,
            (VariableMode::MEM_SSBO, _) => BlockKind::Storage,
            (_, StorageClass::PushConstant) => BlockKind::PushConstant,
            (_, StorageClass::ShaderRecordBufferKHR) => BlockKind::ShaderRecord,
            (_, StorageClass::Workgroup) if module.shapes.is_block(ty) => BlockKind::Workgroup,
            _ => return None,
        };
        Some((kind, ty, Some(index), global as u32))
    });
    let pointees =
        selection.pointees.iter().map(|&(pointee, ty)| (pointee.kind, ty, None, pointee.part));
    Ok(Vec::try_from_iter(declared.chain(pointees).map(|(kind, ty, variable, root)| Block {
        kind,
        ty: types.lowered[ty].ty,
        variable,
        is_specialized: module.shapes[ty].is_specialized,
        uses: RootUse::new(parts, root),
    }))?)
}
