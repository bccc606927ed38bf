//! The payload that a task shader passes to a mesh shader.

use super::{LinkError, LinkRule};
use crate::Budget;
use crate::nir::io::{IndexedVariable, ShaderRef};
use crate::nir::{Diagnostic, Severity, VariableMode};
use crate::reflect::interface::payload_size;
use crate::reflect::layout::are_declared_alike;
use crate::util::display;

/// The payload that a mesh shader accesses. A valid entry point has one at most.
pub(super) fn accessed_payload<'v, 'a>(mesh: ShaderRef<'v, 'a>) -> Option<IndexedVariable<'v, 'a>> {
    mesh.with_mode(VariableMode::MEM_TASK_PAYLOAD).find(|payload| payload.variable.is_accessed())
}

/// `pair` has the indices of the task shader and the mesh shader.
pub(super) fn check_payload(
    shaders: &[ShaderRef],
    [task, mesh]: [usize; 2],
    budget: &Budget,
) -> Result<Option<Diagnostic<LinkRule>>, LinkError> {
    let (rule, Some(input)) = (LinkRule::TaskPayload, accessed_payload(shaders[mesh])) else {
        return Ok(None);
    };
    let mut payloads = shaders[task].with_mode(VariableMode::MEM_TASK_PAYLOAD);
    let Some(output) = payloads.find(|output| !output.variable.origin.is_unsent_payload) else {
        let message = display(|f| {
            write!(f, "the mesh shader has the payload {input}, but the task shader passes none")
        });
        return Ok(Some(Diagnostic::new(rule, [input.subject(mesh)], message)?));
    };
    let (subjects, types) =
        ([output.subject(task), input.subject(mesh)], [output.variable.ty, input.variable.ty]);
    let [sent, received] = types.map(payload_size);
    Ok(if sent != received {
        Some(Diagnostic::new(
            rule,
            subjects,
            format_args!(
                "the task shader's payload {output} has {sent} bytes, but the mesh shader's {input} has {received}"
            ),
        )?)
    } else if !are_declared_alike(types, budget)? {
        let message = display(|f| {
            write!(
                f,
                "the payloads {output} and {input} have one size, but are declared differently"
            )
        });
        Some(Diagnostic::new(rule, subjects, message)?.with_severity(Severity::Note))
    } else {
        None
    })
}
