//! The payload that a task shader passes to a mesh shader.

use super::{LinkError, LinkRule};
use crate::Budget;
use crate::nir::io::{IndexedVariable, ShaderRef};
use crate::nir::{Diagnostic, Severity, VariableMode};
use crate::reflect::interface::payload_size;
use crate::reflect::layout::are_declared_alike;
use crate::util::display;

/// A shader's payload. A valid entry point has one at most.
pub(super) fn payload<'v, 'a>(shader: ShaderRef<'v, 'a>) -> Option<IndexedVariable<'v, 'a>> {
    let mut all = shader.with_mode(VariableMode::MEM_TASK_PAYLOAD);
    all.clone().find(|payload| !payload.variable.origin.usage.is_empty()).or_else(|| all.next())
}

/// The task shader is shader 0, and the mesh shader is shader 1.
pub(super) fn check_payload<'a>(
    task: ShaderRef<'_, 'a>,
    mesh: ShaderRef<'_, 'a>,
) -> Result<Option<Diagnostic<LinkRule>>, LinkError> {
    let (rule, Some(input)) = (LinkRule::TaskPayload, payload(mesh)) else { return Ok(None) };
    let Some(output) = payload(task).filter(|output| !output.variable.origin.is_unsent_payload)
    else {
        let message = display(|f| {
            write!(f, "the mesh shader has the payload {input}, but the task shader passes none")
        });
        return Ok(Some(Diagnostic::new(rule, [input.subject(1)], message)?));
    };
    let (subjects, types) =
        ([output.subject(0), input.subject(1)], [output.variable.ty, input.variable.ty]);
    let [sent, received] = types.map(payload_size);
    Ok(if sent != received {
        Some(Diagnostic::new(
            rule,
            subjects,
            format_args!(
                "the task shader's payload {output} has {sent} bytes, but the mesh shader's {input} has {received}"
            ),
        )?)
    } else if !are_declared_alike(types, &Budget::default())? {
        let message = display(|f| {
            write!(
                f,
                "the payloads {output} and {input} have one size, but are declared differently"
            )
        });
        Some(Diagnostic { severity: Severity::Note, ..Diagnostic::new(rule, subjects, message)? })
    } else {
        None
    })
}
