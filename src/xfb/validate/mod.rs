//! Checks a shader against the rules of Vulkan and GLSL for transform feedback and components.

mod blocks;
mod buffers;
mod components;
mod declarations;
mod limits;
mod rules;
mod single;

pub use limits::Limits;
pub use rules::XfbRule;

pub(crate) use components::shared_components;
pub(crate) use limits::exceeds;

use alloc::vec::Vec;

use self::declarations::XfbDeclaration;
use super::gather::Gatherer;
use super::source::Source;
use super::{Bytes, Refusal};
use crate::abi::interface_enums::Environment;
use crate::nir::io::{Rows, ShaderRef, ShaderViews};
use crate::nir::{Diagnostic, Shader, Stage, Subject, VariableMode, VariableRef};
use crate::util::fallible::TryPush;
use crate::{Budget, OutOfMemory};

type Checked = Result<(), OutOfMemory>;
type Report = Vec<Diagnostic<XfbRule>>;

/// Every violation in the shader's captures and components. Limits of 0, as in the default, are not checked.
///
/// ```
/// # use nirlayout::nir::{Shader, Stage, VariableMode, varying_slot};
/// # use nirlayout::types::{BaseType, TypeCache};
/// use nirlayout::xfb::{Limits, XfbRule, validate};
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
/// assert_eq!(found[0].rule, XfbRule::Overlap);
/// assert_eq!(found[0].message, "`normal` and `colour` both write bytes 12 to 15 of buffer 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn validate(shader: &Shader, limits: &Limits) -> Result<Vec<Diagnostic<XfbRule>>, OutOfMemory> {
    diagnose(shader, limits, &Budget::default())
}

/// As [`validate`], within a budget that the shader shares with the rest of its module.
pub fn diagnose(
    shader: &Shader,
    limits: &Limits,
    budget: &Budget,
) -> Result<Vec<Diagnostic<XfbRule>>, OutOfMemory> {
    validate_variables(ShaderViews::new(shader)?.get(), limits, budget)
}

pub(crate) fn validate_variables(
    shader: ShaderRef,
    limits: &Limits,
    budget: &Budget,
) -> Result<Report, OutOfMemory> {
    let ShaderRef { stage, has_xfb_mode, .. } = shader;
    let flatten = |mode| Rows::partial(stage, shader.with_mode(mode), budget);
    let (outputs, inputs) = (flatten(VariableMode::SHADER_OUT)?, flatten(VariableMode::SHADER_IN)?);
    let mut report = Report::new();
    shader
        .outputs()
        .try_for_each(|output| single::check_buffer_range(output, limits, &mut report))?;

    // The blocks of an array that lie past the last buffer have just been reported.
    let declarations =
        outputs.0.all.iter().filter_map(|row| XfbDeclaration::of_row(&outputs.0, row));
    let mut declarations =
        Vec::try_from_iter(declarations.filter(|found| found.element() < limits.buffer_count()))?;
    if has_xfb_mode && !stage.can_capture() {
        report.try_push(wrong_stage(stage, &declarations)?)?;
    }
    declarations
        .iter()
        .try_for_each(|declaration| single::check(declaration, limits, &mut report))?;

    for (rows, _) in [&outputs, &inputs] {
        for row in rows.variables() {
            components::check_decorations(row.owner, stage, &mut report)?;
        }
        let may_alias = rows.variables().any(|row| may_alias(row.owner.variable, stage));
        if inputs.1.and(outputs.1).is_ok() && !may_alias {
            shared_components(rows, stage)?
                .into_iter()
                .try_for_each(|found| report.try_push(found))?;
        }
    }
    if stage == Stage::Fragment && inputs.1.is_ok() {
        components::check_interpolation(&inputs.0, &mut report)?;
    }
    if let Err(cause) = outputs.1.and(inputs.1) {
        report.try_push(Diagnostic::new(
            XfbRule::Checkable,
            [],
            format_args!(
                "there are too many locations and members to check: the interface {cause}"
            ),
        )?)?;
    }
    blocks::check(&declarations, &mut report)?;
    buffers::check(&mut declarations, limits, &mut report)?;
    check_gather(shader, &mut report)?;
    Ok(report)
}

/// OpenGL lets vertex attributes share a location, and gives a `dvec4` only one. A variable that was
/// declared by hand may be OpenGL's.
fn may_alias(variable: VariableRef, stage: Stage) -> bool {
    (stage, variable.data.mode) == (Stage::Vertex, VariableMode::SHADER_IN)
        && variable.origin.environment != Environment::Vulkan
}

fn wrong_stage(
    stage: Stage,
    declarations: &[XfbDeclaration],
) -> Result<Diagnostic<XfbRule>, OutOfMemory> {
    let is_mesh = matches!(stage, Stage::Task | Stage::Mesh);
    let first = declarations
        .iter()
        .find_map(|found| Some([found.subject(), Subject::Bytes(found.bytes()?)]));
    Diagnostic::new(
        if is_mesh { XfbRule::MeshStage } else { XfbRule::LastStage },
        first.into_iter().flatten(),
        format_args!("a {} shader cannot capture its outputs", stage.name()),
    )
}

fn check_gather(shader: ShaderRef, report: &mut Report) -> Checked {
    let mut gatherer = Gatherer::new(true);
    for output in shader.outputs() {
        match Source::captured(output.variable).map_or(Ok(()), |source| gatherer.add(&source)) {
            // A buffer that is out of range has been reported under its own rule.
            Ok(()) | Err(Refusal::Buffer(_)) => {}
            Err(Refusal::OutOfMemory) => return Err(OutOfMemory),
            Err(cause) => {
                return report.try_push(Diagnostic::new(
                    XfbRule::Gatherable,
                    [output.subject(0)],
                    format_args!("cannot capture {output}: {cause}"),
                )?);
            }
        }
    }
    Ok(())
}
