//! The steps of a reading, in order.

use alloc::vec::Vec;
use core::ffi::CStr;

use super::lower::selection::{self, Selection};
use super::lower::types::Types;
use super::lower::variables::VariableLowering;
use super::lower::{accesses, blocks, counters, info, modes, slots};
use super::parse::entry::{self, EntryPoint};
use super::parse::grammar::BuiltIn;
use super::parse::module::Module;
use super::usage::parts::MemberUse;
use super::usage::trace::trace;
use super::{Binary, Environment, Error, Interface, Options, Warning, WarningCause};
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
    /// By global: whether any entry point uses it. It is empty until a reading needs it.
    used_by_any: Vec<bool>,
}

impl<'a, 'm> Reader<'a, 'm> {
    /// Parses a module, with the specialisation values in `options`.
    pub fn new(
        types: &'a TypeCache,
        binary: &'m Binary<'m>,
        options: &Options<'m>,
        budget: &'m Budget,
    ) -> Result<Self, Error> {
        let module = Module::parse(types, binary, budget, options.specializations)?;
        Ok(Self { types: Types::new(&module)?, module, options: *options, used_by_any: Vec::new() })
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
        let entry = self.choose(index)?;
        let Self { module, options, types, used_by_any } = self;
        module.charge_reading()?;

        let stage = entry.map(|entry| entry.stage).or(options.stage).unwrap_or(Stage::None);
        let environment = match options.environment {
            Environment::Detect => modes::detect_environment(module, stage),
            given => given,
        };
        let (mut shader, mut warnings) = (Shader::new(stage), Vec::new());
        let (mut functions, mut workgroup_sized_by) = (0..module.functions.all.len(), [None; 3]);
        if let Some(entry) = &entry {
            if stage == Stage::None {
                let cause = WarningCause::UnknownStage;
                warnings.try_push(Warning::new(entry.function, Some(entry.name), cause))?;
            }
            workgroup_sized_by = modes::apply(module, entry, &mut shader.info)?;
            functions = module.functions.index(entry.function).map_or(0..0, |at| at..at + 1);
        }
        let (mut uses, sends_payload) =
            trace(module, functions, environment == Environment::Vulkan, &mut shader.info)?;

        let owned = selection::owned_globals(module, entry.as_ref(), &uses, used_by_any)?;
        let selection = Selection::new(module, &owned, &mut uses, &mut warnings)?;
        types.lower(module, &selection)?;
        let lowering = VariableLowering {
            module,
            types,
            info: &shader.info,
            environment,
            sends_payload,
            warnings: &mut warnings,
            variables: &mut shader.variables,
        };
        let placements = lowering.declare(&selection.variables)?;

        let accesses = accesses::attribute(&mut shader, &placements, &uses)?;
        slots::merge_distances(&mut shader);
        slots::summarise(&mut shader, &accesses);
        info::complete(module, entry.as_ref(), &owned, &mut shader);

        let is_used = |heap| {
            let mut globals = module.globals.all.iter().enumerate();
            globals.any(|(index, global)| global.builtin() == Some(heap) && uses.is_used(index))
        };
        let blocks = blocks::list(module, &selection, types, &placements, &shader, &uses)?;
        let member_uses = if blocks.is_empty() { Vec::new() } else { MemberUse::list(&uses)? };
        Ok(Interface {
            member_links: blocks::member_links(module, &selection, types, &blocks)?,
            specialized_members: blocks::specialized_members(module, &selection, types)?,
            specialized_variables: blocks::specialized_variables(module, &selection, &placements)?,
            counters: counters::list(module, &placements)?,
            requirements: module.requirements()?,
            blocks,
            shader,
            entry_point: try_copy_name(entry.map(|entry| entry.name))?,
            environment,
            is_workgroup_size_specialized: workgroup_sized_by != [None; 3],
            workgroup_sized_by,
            uses_resource_heap: is_used(BuiltIn::ResourceHeapEXT),
            uses_sampler_heap: is_used(BuiltIn::SamplerHeapEXT),
            warnings,
            member_uses,
            spec_constants: module.constants.copy_spec_constants(module.budget)?,
        })
    }

    /// Gives `None` for a library module.
    fn choose(&self, index: Option<usize>) -> Result<Option<EntryPoint<'m>>, Error> {
        let all = &self.module.entry_points;
        let is_library = all.is_empty() && self.module.is_library();
        match index {
            Some(index) => all.get(index).ok_or_else(|| entry::missing(all)),
            None if is_library && self.options.entry_point.is_none() => return Ok(None),
            None => entry::choose(all, &self.options),
        }
        .map(|entry| Some(*entry))
    }
}
