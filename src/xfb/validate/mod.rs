//! Checks a shader against the rules of Vulkan and GLSL for transform feedback and components.

mod blocks;
mod buffers;
mod components;
mod declarations;
mod limits;
mod report;
mod rules;
mod single;

pub use limits::Limits;
pub use report::Diagnostic;
pub use rules::XfbRule;

pub(crate) use components::find_shared_components;
pub(crate) use limits::exceeds;

use self::declarations::DeclaredOutput;
use self::report::{Culprit, Report};
use super::gather::Gatherer;
use super::source::Source;
use super::{Bytes, Refusal};
use crate::OutOfMemory;
use crate::nir::io::{ShaderRef, ShaderViews};
use crate::nir::{Shader, Stage, VariableMode};
use alloc::vec::Vec;

type Checked = Result<(), OutOfMemory>;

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
pub fn validate(shader: &Shader, limits: &Limits) -> Result<Vec<Diagnostic>, OutOfMemory> {
    validate_variables(ShaderViews::new(shader)?.get(), limits)
}

pub(crate) fn validate_variables(
    shader: ShaderRef,
    limits: &Limits,
) -> Result<Vec<Diagnostic>, OutOfMemory> {
    let ShaderRef { stage, has_xfb_mode, .. } = shader;
    let mut report = Report::default();
    let mut declarations = Vec::new();
    for output in shader.outputs().map(DeclaredOutput::new) {
        single::check_buffer_range(&output, limits, &mut report)?;
        output.expand(limits.buffer_count(), &mut declarations)?;
    }

    if has_xfb_mode && !stage.can_capture() {
        let is_mesh = matches!(stage, Stage::Task | Stage::Mesh);
        let first_capture = declarations.iter().find(|declaration| declaration.is_captured());
        report.add(
            if is_mesh { XfbRule::MeshStage } else { XfbRule::LastStage },
            first_capture.map(|capture| capture as &dyn Culprit).as_slice(),
            None,
            format_args!("a {} shader cannot capture its outputs", stage.name()),
        )?;
    }
    for declaration in &declarations {
        single::check(declaration, limits, &mut report)?;
    }
    for mode in [VariableMode::SHADER_OUT, VariableMode::SHADER_IN] {
        for io in shader.with_mode(mode) {
            components::check_decorations(io, stage, &mut report)?;
        }
        // OpenGL lets vertex attributes alias, and gives a `dvec4` one location.
        if (stage, mode) != (Stage::Vertex, VariableMode::SHADER_IN) {
            components::check_sharing(shader, mode, &mut report)?;
        }
    }
    blocks::check(&declarations, &mut report)?;
    buffers::check(&mut declarations, limits, &mut report)?;
    check_gather(shader, &mut report)?;
    Ok(report.diagnostics)
}

fn check_gather(shader: ShaderRef, report: &mut Report) -> Checked {
    let mut gatherer = Gatherer::new(true);
    for output in shader.outputs() {
        match Source::captured(output.variable).map_or(Ok(()), |source| gatherer.add(&source)) {
            // A buffer that is out of range has been reported under its own rule.
            Ok(()) | Err(Refusal::Buffer(_)) => {}
            Err(Refusal::OutOfMemory) => return Err(OutOfMemory),
            Err(cause) => {
                return report.add(
                    XfbRule::Gatherable,
                    &[&output],
                    None,
                    format_args!("cannot capture {output}: {cause}"),
                );
            }
        }
    }
    Ok(())
}
