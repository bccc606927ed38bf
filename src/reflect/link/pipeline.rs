//! A whole graphics or ray-tracing pipeline.

use alloc::vec::Vec;
use core::fmt;

use super::builtins::check_rasterized;
use super::matching::match_interface;
use super::modes::check_modes;
use super::rays::check_ray_data;
use super::{LinkError, LinkOptions, LinkRule, Severity, StageInterface, stages};
use crate::nir::io::{ShaderRef, ShaderViews};
use crate::nir::{Diagnostic, Shader, ShaderInfo, Stage, Subject};
use crate::reflect::layout::{LayoutOptions, Merger, ResourceRule};
use crate::util::fallible::TryPush;
use crate::util::{Table, display};
use crate::xfb::{Limits, XfbRule, validate_variables};
use crate::{Budget, OutOfMemory};

/// What linking finds in a pipeline. Subjects count the shaders in the order that they were given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pipeline {
    /// Indices into the shaders that were given. Graphics stages are in the order that they run.
    pub order: Vec<usize>,
    /// Interface `n` lies between shaders `order[n]` and `order[n + 1]`. Ray stages have none.
    pub interfaces: Vec<StageInterface>,
    /// The errors and notes about captures, execution modes, ray data and resources, and each
    /// shader's own errors.
    pub diagnostics: Vec<Diagnostic<LinkRule>>,
}

/// A broken rule, with the indices of the shader and of the variable that break it.
type Fault = (XfbRule, (usize, usize));

impl Pipeline {
    /// Whether the pipeline breaks no rule.
    pub fn links(&self) -> bool {
        self.error_count() == 0
    }

    /// Waives a rule, so that its errors become notes. `name` is the rule's reference, or the number
    /// that ends its VUID, such as `08743`.
    pub fn allow(&mut self, name: &[u8]) -> Result<(), LinkError> {
        if !LinkRule::every().any(|rule| rule.is_called(name)) {
            return Err(LinkError::UnknownRule);
        }
        let between = self.interfaces.iter_mut().flat_map(|interface| &mut interface.diagnostics);
        for found in between.chain(&mut self.diagnostics).filter(|found| found.rule.is_called(name))
        {
            found.severity = Severity::Note;
        }
        Ok(())
    }

    fn all_diagnostics(&self) -> impl Iterator<Item = &Diagnostic<LinkRule>> {
        self.interfaces.iter().flat_map(|interface| &interface.diagnostics).chain(&self.diagnostics)
    }

    pub(crate) fn error_count(&self) -> usize {
        self.all_diagnostics().filter(|found| found.is_error()).count()
    }

    fn add(
        &mut self,
        found: impl IntoIterator<Item = Diagnostic<LinkRule>>,
    ) -> Result<(), OutOfMemory> {
        found.into_iter().try_for_each(|found| self.diagnostics.try_push(found))
    }

    /// What matching and merging have found that the validator finds too.
    fn known_faults(&self) -> Result<Table<Fault, ()>, OutOfMemory> {
        let mut known = Table::default();
        for found in self.all_diagnostics() {
            if let LinkRule::OneSide(rule) | LinkRule::Resource(ResourceRule::VertexInputs(rule)) =
                found.rule
            {
                found
                    .variables()
                    .try_for_each(|variable| known.try_push(((rule, variable), ())))?;
            }
        }
        Ok(known)
    }

    /// Adds the validator's errors in each shader, but for those that are already known.
    fn add_validation(&mut self, shaders: &[ShaderRef], budget: &Budget) -> Result<(), LinkError> {
        let known = self.known_faults()?;
        for (shader, &view) in shaders.iter().enumerate() {
            for found in validate_variables(view, &Limits::default(), budget)? {
                let is_known = |index| known.contains_key(&(found.rule, (shader, index)));
                if found.severity != Severity::Error || found.variable_of(0).is_some_and(is_known) {
                    continue;
                }
                let variables =
                    found.variables().map(|(_, index)| Subject::Variable { shader, index });
                self.diagnostics.try_push(Diagnostic::new(
                    LinkRule::OneSide(found.rule),
                    variables.chain([Subject::Shader(shader)]),
                    format_args!("in the {} shader, {}", view.stage.name(), found.message),
                )?)?;
            }
        }
        Ok(budget.charge(0)?)
    }
}

/// Checks a pipeline's shaders, given in any order, against each other and by themselves.
///
/// Each graphics stage is matched with the next, and the fragment shader may be left out. Ray-tracing
/// stages are checked for the data that they pass.
pub fn link_pipeline(shaders: &[&Shader], options: &LinkOptions) -> Result<Pipeline, LinkError> {
    let views = ShaderViews::of_all(shaders.iter().copied())?;
    let infos = Vec::try_from_iter(shaders.iter().map(|shader| shader.info))?;
    link_shaders(&Vec::try_from_iter(views.iter().map(ShaderViews::get))?, &infos, options)
}

/// As [`link_pipeline`], with what only an interface knows: the resources that an entry point lists
/// without using them, missing descriptor sets, counters and specialisation constants.
#[cfg(feature = "spirv")]
pub fn link_interfaces(
    interfaces: &[&crate::spirv::Interface],
    options: &LinkOptions,
) -> Result<Pipeline, LinkError> {
    use crate::reflect::layout::require_all;
    use crate::spirv::Need;

    require_all(interfaces, Need::Layout)?;
    require_all(interfaces, Need::Varyings)?;
    let views = ShaderViews::of_all(interfaces.iter().map(|interface| &interface.shader))?;
    let shaders = Vec::try_from_iter(views.iter().map(ShaderViews::get))?;
    let infos = Vec::try_from_iter(interfaces.iter().map(|interface| interface.shader.info))?;
    let budget = ShaderRef::budget(&shaders);
    let mut merger = Merger::new(&shaders, options.for_layout(), &budget);
    merger.interfaces = interfaces;
    link(merger, &infos, options)
}

/// `infos` has the execution modes of each of `shaders`.
pub(crate) fn link_shaders(
    shaders: &[ShaderRef],
    infos: &[ShaderInfo],
    options: &LinkOptions,
) -> Result<Pipeline, LinkError> {
    link(Merger::new(shaders, options.for_layout(), &ShaderRef::budget(shaders)), infos, options)
}

impl LinkOptions {
    fn for_layout(&self) -> LayoutOptions {
        LayoutOptions { allows_mutable: self.allows_mutable, ..LayoutOptions::default() }
    }
}

fn link(
    mut merger: Merger,
    infos: &[ShaderInfo],
    options: &LinkOptions,
) -> Result<Pipeline, LinkError> {
    let (shaders, budget) = (merger.shaders, merger.budget);
    let is_for_rays = shaders.iter().all(|shader| stages::is_ray_stage(shader.stage));
    let mut pipeline = match is_for_rays && !shaders.is_empty() {
        true => link_rays(shaders, budget)?,
        false => link_graphics(shaders, infos, options, budget)?,
    };
    // In OpenGL each kind of resource has its own bindings, and vertex inputs may alias.
    if !shaders.iter().any(|shader| shader.is_for_opengl()) {
        merger.bindings()?;
        merger.push_constant_ranges()?;
        merger.vertex_attributes()?;
    }
    #[cfg(feature = "spirv")]
    merger.constants()?;
    pipeline.add(merger.diagnostics.into_iter().map(|found| found.map_rule(LinkRule::Resource)))?;
    pipeline.add_validation(shaders, budget)?;
    Ok(pipeline)
}

fn link_rays(shaders: &[ShaderRef], budget: &Budget) -> Result<Pipeline, LinkError> {
    if !shaders.iter().any(|shader| shader.stage == Stage::RayGeneration) {
        return Err(LinkError::NoRayGeneration);
    }
    let (order, diagnostics) =
        (Vec::try_from_iter(0..shaders.len())?, check_ray_data(shaders, budget)?);
    Ok(Pipeline { order, interfaces: Vec::new(), diagnostics })
}

fn link_graphics(
    shaders: &[ShaderRef],
    infos: &[ShaderInfo],
    options: &LinkOptions,
    budget: &Budget,
) -> Result<Pipeline, LinkError> {
    let order = stages::order(shaders.iter().map(|shader| shader.stage))?;
    let mut interfaces = Vec::new();
    for pair in order.windows(2) {
        interfaces.try_push(match_interface(shaders, [pair[0], pair[1]], options, budget)?)?;
    }
    let last = order.iter().copied().rfind(|&index| shaders[index].stage != Stage::Fragment);
    let last = last.ok_or(LinkError::NoFirstStage)?;
    let diagnostics = check_captures(shaders, &order, shaders[last].stage, options)?;
    let mut pipeline = Pipeline { order, interfaces, diagnostics };
    if !shaders[last].is_for_opengl() {
        pipeline.add(check_rasterized(shaders, last, options)?)?;
    }
    pipeline.add(check_modes(shaders, infos)?)?;
    Ok(pipeline)
}

/// The capture rules that the validator cannot see in one shader. `last` comes before the rasterizer.
fn check_captures(
    shaders: &[ShaderRef],
    order: &[usize],
    last: Stage,
    options: &LinkOptions,
) -> Result<Vec<Diagnostic<LinkRule>>, OutOfMemory> {
    let mut violations = Vec::new();
    let mut first_capturing = None;
    for &index in order {
        let shader = shaders[index];
        let mut add = |rule, problem: fmt::Arguments| {
            let message = display(|f| write!(f, "the {} shader {problem}", shader.stage.name()));
            violations.try_push(Diagnostic::new(
                LinkRule::OneSide(rule),
                [Subject::Shader(index)],
                message,
            )?)
        };
        if options.lacks_geometry_streams && shader.needs_geometry_streams() {
            add(
                XfbRule::GeometryStreams,
                format_args!("needs geometryStreams, which the device lacks"),
            )?;
        }
        if !shader.has_xfb_mode {
            continue;
        }
        let first: Stage = *first_capturing.get_or_insert(shader.stage);
        if first != shader.stage {
            add(
                XfbRule::OneStage,
                format_args!("has the Xfb mode, and so has the {} shader", first.name()),
            )?;
        }
        if last == Stage::Mesh {
            add(XfbRule::MeshStage, format_args!("has the Xfb mode in a mesh pipeline"))?;
        } else if last != shader.stage {
            let last = last.name();
            add(
                XfbRule::LastStage,
                format_args!(
                    "has the Xfb mode, but the {last} shader is the last before rasterization"
                ),
            )?;
        }
    }
    Ok(violations)
}
