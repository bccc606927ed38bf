//! Checks a shader's outputs against the rules of Vulkan and GLSL for transform feedback.

mod blocks;
mod buffers;
mod claims;
mod components;
mod report;
mod rules;
mod single;

pub use report::{Bytes, Diagnostic};
pub use rules::{Limits, Rule};

use self::report::Report;
use super::Refusal;
use super::gather::Gatherer;
use super::source::Source;
use crate::OutOfMemory;
use crate::nir::{Shader, Stage, VariableMode, VariableRef};
use crate::util::fallible::TryPush;
use alloc::vec::Vec;

type Checked = Result<(), OutOfMemory>;

/// Every violation in the shader's outputs. Limits of 0, as in the default, are not checked.
///
/// ```
/// # use nirlayout::nir::{Shader, Stage, VariableMode, varying_slot};
/// # use nirlayout::types::{BaseType, TypeCache};
/// use nirlayout::xfb::{Limits, Rule, validate};
///
/// let types = TypeCache::new();
/// let vec4 = types.vector(BaseType::Float, 4)?;
/// let mut shader = Shader::new(Stage::Vertex);
/// for (index, name) in [(0, c"colour"), (1, c"normal")] {
///     let data = &mut shader.declare(VariableMode::SHADER_OUT, vec4, name).data;
///     data.location = varying_slot::VAR0 + index as i32;
///     data.capture(0, 12 * index, 32);
/// }
///
/// let found = validate(&shader, &Limits::default())?;
/// assert_eq!(found[0].rule, Rule::Overlap);
/// assert_eq!(found[0].message, "`normal` and `colour` both write bytes 12 to 15 of buffer 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn validate(shader: &Shader, limits: &Limits) -> Result<Vec<Diagnostic>, OutOfMemory> {
    let variables = Vec::try_from_iter(shader.variables.iter().map(|variable| variable.view()))?;
    let info = &shader.info;
    validate_variables(&variables, info.stage, info.has_transform_feedback_varyings, limits)
}

pub(crate) fn validate_variables(
    variables: &[VariableRef],
    stage: Stage,
    has_xfb_mode: bool,
    limits: &Limits,
) -> Result<Vec<Diagnostic>, OutOfMemory> {
    let mut report = Report::default();
    let is_output =
        |(_, variable): &(_, &VariableRef)| variable.data.mode == VariableMode::SHADER_OUT;
    let outputs = Vec::try_from_iter(variables.iter().enumerate().filter(is_output))?;
    let mut claims = claims::collect(&outputs, limits, &mut report)?;

    let first_capture = claims.iter().find(|claim| claim.is_captured());
    if !stage.can_capture() && (has_xfb_mode || first_capture.is_some()) {
        let is_mesh = matches!(stage, Stage::Task | Stage::Mesh);
        report.add(
            if is_mesh { Rule::MeshStage } else { Rule::LastStage },
            first_capture.as_slice(),
            None,
            format_args!("a {} shader cannot capture its outputs", stage.name()),
        )?;
    }
    for claim in &claims {
        single::check(claim, limits, &mut report)?;
        components::check_declaration(claim, &mut report)?;
    }
    if stage.can_capture() {
        components::check_sharing(&outputs, &mut report)?;
    }
    blocks::check(&claims, &mut report)?;
    buffers::check(&mut claims, limits, &mut report)?;
    check_gather(&outputs, &mut report)?;
    Ok(report.diagnostics)
}

fn check_gather(outputs: &[claims::Numbered], report: &mut Report) -> Checked {
    let mut gatherer = Gatherer::new(true);
    for &(index, variable) in outputs {
        match Source::captured(*variable).map_or(Ok(()), |source| gatherer.add(&source)) {
            // A buffer that is out of range has been reported under its own rule.
            Ok(()) | Err(Refusal::Buffer(_)) => {}
            Err(Refusal::OutOfMemory) => return Err(OutOfMemory),
            Err(cause) => {
                return report.add_for(
                    Rule::Gatherable,
                    [Some(index), None],
                    None,
                    format_args!("{}", cause.of(variable.name)),
                );
            }
        }
    }
    Ok(())
}
