//! A whole graphics pipeline.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::matching::match_interface;
use super::modes::check_modes;
use super::{LinkError, LinkOptions, LinkRule, Severity, StageInterface, stages};
use crate::nir::io::{ShaderRef, ShaderViews};
use crate::nir::{Diagnostic, Shader, ShaderInfo, Stage, Subject};
use crate::reflect::layout::{LayoutOptions, Merger, ResourceRule};
use crate::util::fallible::TryPush;
use crate::util::{Table, display};
use crate::xfb::{Limits, XfbRule, validate_variables};
use crate::{Budget, OutOfMemory};

/// A [`Diagnostic`] about the captures of a whole pipeline, with its subject as a field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CaptureViolation {
    /// What is broken.
    pub rule: XfbRule,
    /// The shader at fault, as an index into those that were given.
    pub shader: usize,
    /// A sentence, safe to print.
    pub message: String,
}

impl From<Diagnostic<XfbRule>> for CaptureViolation {
    fn from(Diagnostic { rule, subjects, message, .. }: Diagnostic<XfbRule>) -> Self {
        let shader = if let [Subject::Shader(shader), ..] = subjects[..] { shader } else { 0 };
        Self { rule, shader, message }
    }
}

/// What linking finds in a pipeline.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pipeline {
    /// Indices into the shaders that were given, in the order that they run.
    pub order: Vec<usize>,
    /// Interface `n` lies between shaders `order[n]` and `order[n + 1]`.
    pub interfaces: Vec<StageInterface>,
    /// The broken capture rules that [`validate`](crate::xfb::validate) cannot see in one shader.
    pub violations: Vec<CaptureViolation>,
    /// The errors and notes about the stages' execution modes and resources, and each shader's own errors.
    pub diagnostics: Vec<Diagnostic<LinkRule>>,
}

/// A broken rule, with the indices of the shader and of the variable that break it.
type Fault = (XfbRule, (usize, usize));

impl Pipeline {
    /// Whether the pipeline breaks no rule.
    pub fn links(&self) -> bool {
        self.error_count() == 0
    }

    pub(crate) fn error_count(&self) -> usize {
        let all = self.interfaces.iter().flat_map(|interface| &interface.diagnostics);
        let all = all
            .map(|found| found.severity)
            .chain(self.diagnostics.iter().map(|found| found.severity));
        all.filter(|&severity| severity == Severity::Error).count() + self.violations.len()
    }

    /// What matching and merging have found that the validator finds too.
    fn known_faults(&self) -> Result<Table<Fault, ()>, OutOfMemory> {
        let mut known = Table::default();
        for (interface, pair) in self.interfaces.iter().zip(self.order.windows(2)) {
            for found in &interface.diagnostics {
                let output = found.output.map(|index| (pair[0], index));
                let variable = output.or(found.input.map(|index| (pair[1], index)));
                if let (LinkRule::OneSide(rule), Some(variable)) = (found.rule, variable) {
                    known.try_push(((rule, variable), ()))?;
                }
            }
        }
        for found in &self.diagnostics {
            if let LinkRule::Resource(ResourceRule::VertexInputs(rule)) = found.rule {
                found
                    .variables()
                    .try_for_each(|variable| known.try_push(((rule, variable), ())))?;
            }
        }
        Ok(known)
    }

    /// Adds the validator's errors in each shader, but for those that are already known.
    fn add_validation(&mut self, shaders: &[ShaderRef]) -> Result<(), OutOfMemory> {
        let known = self.known_faults()?;
        for (shader, &view) in shaders.iter().enumerate() {
            for found in validate_variables(view, &Limits::default(), &Budget::default())? {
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
        Ok(())
    }

    fn add_resource_diagnostics(&mut self, merger: Merger) -> Result<(), OutOfMemory> {
        merger.diagnostics.into_iter().try_for_each(
            |Diagnostic { rule, severity, subjects, message }| {
                self.diagnostics.try_push(Diagnostic {
                    rule: LinkRule::Resource(rule),
                    severity,
                    subjects,
                    message,
                })
            },
        )
    }
}

/// Puts a graphics pipeline's shaders in order, matches each with the next, and checks their
/// execution modes, resources and captures. The fragment shader may be left out.
pub fn link_pipeline(shaders: &[&Shader], options: &LinkOptions) -> Result<Pipeline, LinkError> {
    let views = ShaderViews::of_all(shaders.iter().copied())?;
    let infos = Vec::try_from_iter(shaders.iter().map(|shader| shader.info))?;
    link_shaders(&Vec::try_from_iter(views.iter().map(ShaderViews::get))?, &infos, options)
}

/// As [`link_pipeline`], and also notes the specialisation constants that stages declare differently.
#[cfg(feature = "spirv")]
pub fn link_interfaces(
    interfaces: &[&crate::spirv::Interface],
    options: &LinkOptions,
) -> Result<Pipeline, LinkError> {
    let shaders = Vec::try_from_iter(interfaces.iter().map(|interface| &interface.shader))?;
    let mut pipeline = link_pipeline(&shaders, options)?;
    let views = ShaderViews::of_all(shaders.into_iter())?;
    let views = Vec::try_from_iter(views.iter().map(ShaderViews::get))?;
    let mut merger = Merger::new(&views, LayoutOptions::default());
    merger.constants(interfaces.iter().map(|interface| &interface.spec_constants[..]))?;
    pipeline.add_resource_diagnostics(merger)?;
    Ok(pipeline)
}

/// `infos` has the execution modes of each of `shaders`.
pub(crate) fn link_shaders(
    shaders: &[ShaderRef],
    infos: &[ShaderInfo],
    options: &LinkOptions,
) -> Result<Pipeline, LinkError> {
    let order = stages::order(shaders.iter().map(|shader| shader.stage))?;
    let mut interfaces = Vec::new();
    for pair in order.windows(2) {
        interfaces.try_push(match_interface(shaders[pair[0]], shaders[pair[1]], options)?)?;
    }
    let violations = check_captures(shaders, &order, options)?;
    let diagnostics = check_modes(shaders, infos)?;
    let mut pipeline = Pipeline { order, interfaces, violations, diagnostics };

    // In OpenGL each kind of resource has its own bindings, and vertex inputs may alias.
    if !shaders.iter().any(|shader| shader.is_for_opengl()) {
        let mut merger = Merger::new(shaders, LayoutOptions::default());
        merger.bindings()?;
        merger.push_constant_ranges()?;
        merger.vertex_attributes()?;
        pipeline.add_resource_diagnostics(merger)?;
    }
    pipeline.add_validation(shaders)?;
    Ok(pipeline)
}

fn check_captures(
    shaders: &[ShaderRef],
    order: &[usize],
    options: &LinkOptions,
) -> Result<Vec<CaptureViolation>, OutOfMemory> {
    let mut violations = Vec::new();
    let last =
        order.iter().map(|&index| shaders[index].stage).rfind(|&stage| stage != Stage::Fragment);
    let last = last.unwrap_or(Stage::None);
    let mut first_capturing = None;
    for &index in order {
        let shader = shaders[index];
        let mut add = |rule, problem: fmt::Arguments| {
            let message = display(|f| write!(f, "the {} shader {problem}", shader.stage.name()));
            violations.try_push(Diagnostic::new(rule, [Subject::Shader(index)], message)?.into())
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
