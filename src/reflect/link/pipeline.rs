//! A whole graphics pipeline.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::matching::match_interface;
use super::{LinkError, LinkOptions, Severity, StageInterface, stages};
use crate::OutOfMemory;
use crate::nir::io::{ShaderRef, ShaderViews};
use crate::nir::{Diagnostic, Shader, Stage, Subject};
use crate::util::display;
use crate::util::fallible::TryPush;
use crate::xfb::XfbRule;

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
}

impl Pipeline {
    /// Whether every interface matches, and no capture rule is broken.
    pub fn links(&self) -> bool {
        self.error_count() == 0
    }

    pub(crate) fn error_count(&self) -> usize {
        let all = self.interfaces.iter().flat_map(|interface| &interface.diagnostics);
        all.filter(|found| found.severity == Severity::Error).count() + self.violations.len()
    }
}

/// Puts a graphics pipeline's shaders in order, matches each with the next, and checks which of
/// them capture. The fragment shader may be left out.
pub fn link_pipeline(shaders: &[&Shader], options: &LinkOptions) -> Result<Pipeline, LinkError> {
    let mut views = Vec::new();
    shaders.iter().try_for_each(|shader| views.try_push(ShaderViews::new(shader)?))?;
    link_shaders(&Vec::try_from_iter(views.iter().map(ShaderViews::get))?, options)
}

pub(crate) fn link_shaders(
    shaders: &[ShaderRef],
    options: &LinkOptions,
) -> Result<Pipeline, LinkError> {
    let order = stages::order(shaders.iter().map(|shader| shader.stage))?;
    let mut interfaces = Vec::new();
    for pair in order.windows(2) {
        interfaces.try_push(match_interface(shaders[pair[0]], shaders[pair[1]], options)?)?;
    }
    let violations = check_captures(shaders, &order, options)?;
    Ok(Pipeline { order, interfaces, violations })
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
