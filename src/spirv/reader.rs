//! The steps of a reading, in order.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::lower::selection::{self, Selection};
use super::lower::types::Types;
use super::lower::variables::VariableLowering;
use super::lower::{accesses, blocks, facts, info, modes, slots};
use super::parse::entry::{self, EntryPoint};
use super::parse::grammar::Capability;
use super::parse::module::Module;
use super::usage::parts::MemberUse;
use super::usage::trace::trace;
use super::{
    Binary, Environment, Error, Heap, Interface, Options, Reflection, Warning, WarningCause,
};
use crate::Budget;
use crate::nir::{Shader, Stage};
use crate::types::TypeCache;
use crate::util::fallible::{TryPush, try_copy_name};

/// A module that is parsed once, so that any number of its entry points can be read.
///
/// All the readings are charged to one [`Budget`], which the caller may share with its own work.
///
/// ```
/// use nirlayout::spirv::{Binary, Options, Reader};
///
/// let bytes = std::fs::read("tests/shaders/cases/many_entry_points.spv")?;
/// let (types, budget) = (nirlayout::types::TypeCache::new(), nirlayout::Budget::for_input(bytes.len()));
/// let binary = Binary::new(&bytes)?;
/// let mut reader = Reader::new(&types, &binary, &Options::default(), &budget)?;
/// let count = reader.entry_points().len();
/// for index in 0..count {
///     assert_eq!(reader.read(Some(index))?.shader.variables.len(), 1);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<'a, 'm> {
    module: Module<'a, 'm>,
    options: Options<'m>,
    types: Types<'a, 'm>,
    /// The one that was given or detected.
    environment: Environment,
}

impl<'a, 'm> Reader<'a, 'm> {
    /// Parses a module, with the specialisation values in `options`.
    pub fn new(
        types: &'a TypeCache,
        binary: &'m Binary<'m>,
        options: &Options<'m>,
        budget: &'m Budget,
    ) -> Result<Self, Error> {
        let mut module = Module::new(types, binary, budget)?;
        let (types, environment) = prepare(&mut module, options)?;
        Ok(Self { module, options: *options, types, environment })
    }

    /// The name and stage of each entry point, in the module's order. A library module has none.
    pub fn entry_points(
        &self,
    ) -> impl ExactSizeIterator<Item = (&'m CStr, Stage)> + use<'_, 'a, 'm> {
        self.module.entry_points.iter().map(|entry| (entry.name, entry.stage))
    }

    /// Reads the entry point with this index. `None` reads the one that the options choose, or all
    /// of a library module.
    pub fn read(&mut self, index: Option<usize>) -> Result<Interface<'a>, Error> {
        let Self { module, options, types, environment } = self;
        let entry = choose(module, options, index)?;
        read_entry(module, types, *environment, entry, options)
    }
}

/// The same as a [`Reader`] for one entry point, without moving the module into one.
pub(super) fn read_once<'a>(
    cache: &'a TypeCache,
    binary: &Binary,
    options: &Options,
    budget: &Budget,
) -> Result<Interface<'a>, Error> {
    let mut module = Module::new(cache, binary, budget)?;
    let (mut types, environment) = prepare(&mut module, options)?;
    let entry = choose(&module, options, None)?;
    read_entry(&mut module, &mut types, environment, entry, options)
}

/// Does all that the module's entry points share.
fn prepare<'a, 'm>(
    module: &mut Module<'a, 'm>,
    options: &Options,
) -> Result<(Types<'a, 'm>, Environment), Error> {
    module.parse(options.specializations)?;
    selection::find_uses_by_any(module)?;
    let environment = match options.environment {
        Environment::Detect => modes::detect_environment(module),
        given => given,
    };
    Ok((Types::new(module)?, environment))
}

/// Gives `None` for a library module.
fn choose<'m>(
    module: &Module<'_, 'm>,
    options: &Options,
    index: Option<usize>,
) -> Result<Option<EntryPoint<'m>>, Error> {
    let all = &module.entry_points;
    let is_library = all.is_empty() && module.has_capability(Capability::Linkage);
    match index {
        Some(index) => all.get(index).ok_or_else(|| entry::missing(all)),
        None if is_library && options.entry_point.is_none() => return Ok(None),
        None => entry::choose(all, options),
    }
    .map(|entry| Some(*entry))
}

fn read_entry<'a, 'm>(
    module: &mut Module<'a, 'm>,
    types: &mut Types<'a, 'm>,
    environment: Environment,
    entry: Option<EntryPoint<'m>>,
    options: &Options,
) -> Result<Interface<'a>, Error> {
    entry.as_ref().map_or(Ok(()), |entry| module.narrow(entry))?;
    let module = &*module;
    module.charge_reading()?;

    let stage = entry.map(|entry| entry.stage).or(options.stage).unwrap_or(Stage::None);
    let (mut shader, mut warnings) = (Shader::new(stage), Vec::new());
    let mut workgroup_sized_by = [None; 3];
    if let Some(entry) = &entry {
        if stage == Stage::None && !entry.is_graph {
            let cause = WarningCause::UnknownStage;
            warnings.try_push(Warning::new(entry.function, Some(entry.name), cause))?;
        }
        workgroup_sized_by = modes::apply(module, entry, &mut shader.info)?;
    }
    let mut uses =
        trace(module, entry.as_slice(), environment == Environment::Vulkan, &mut shader.info)?;

    let owned = selection::owned_globals(module, entry.as_ref(), &uses)?;
    let selection = Selection::new(module, stage, &owned, types, &mut uses, &mut warnings)?;
    types.lower(module, &selection)?;
    let lowering = VariableLowering {
        module,
        types,
        info: &shader.info,
        environment,
        uses: &uses,
        warnings: &mut warnings,
        variables: &mut shader.variables,
    };
    let placements = lowering.declare(&selection.variables)?;

    let accesses = accesses::attribute(&mut shader, &placements, &uses, &module.arena)?;
    slots::merge_distances(&mut shader);
    slots::summarise(&mut shader, &accesses);
    info::complete(module, entry.as_ref(), &owned, &mut shader);

    let is_used = |heap| {
        let mut globals = module.globals.iter().enumerate();
        module.has_heaps
            && globals.any(|(index, global)| global.heap() == Some(heap) && uses.is_used(index))
    };
    let blocks = blocks::list(module, &selection, types, &placements, &shader, &uses)?;
    Ok(Interface(Reflection {
        variables: facts::list(
            module,
            entry.as_ref(),
            &selection,
            &placements,
            &mut shader,
            &uses,
        )?,
        member_links: blocks::member_links(module, &selection, types, &blocks)?,
        member_uses: if blocks.is_empty() { Vec::new() } else { MemberUse::list(&uses)? },
        heap_items: blocks::heap_items(&selection, types, &uses)?,
        requirements: module.requirements()?,
        spec_constants: module.copy_spec_constants()?,
        entry_point: try_copy_name(entry.map(|entry| entry.name))?,
        is_data_graph: entry.is_some_and(|entry| entry.is_graph),
        language: modes::detect_language(module),
        is_workgroup_size_specialized: workgroup_sized_by != [None; 3],
        uses_resource_heap: is_used(Heap::Resource),
        uses_sampler_heap: is_used(Heap::Sampler),
        blocks,
        shader,
        environment,
        workgroup_sized_by,
        warnings,
    }))
}
