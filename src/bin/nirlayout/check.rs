//! `nirlayout check`.

use nirlayout::xfb::{self, Limits};
use serde::Serialize;

use crate::each_shader::Subject;
use crate::report::{Failure, NO_XFB_MODE, Report, Section, Status, variable_name};

#[derive(Serialize)]
pub struct Verdict {
    valid: bool,
    #[serde(skip)]
    is_switched_off: bool,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Diagnostic {
    rule: &'static str,
    message: String,
    variables: Vec<String>,
    bytes: Option<Bytes>,
}

#[derive(Serialize)]
struct Bytes {
    buffer: u32,
    offset: u32,
    size: u32,
}

/// One variable can be at fault thousands of times.
fn shortened(name: String) -> String {
    const LONGEST: usize = 128;
    name.char_indices().nth(LONGEST).map(|(end, _)| format!("{}…", &name[..end])).unwrap_or(name)
}

pub fn report(&Subject { shader, listing }: &Subject, limits: &Limits) -> Result<Verdict, Failure> {
    let convert = |found: xfb::Diagnostic| Diagnostic {
        rule: found.rule.reference(),
        message: found.message,
        variables: found
            .variables
            .iter()
            .flatten()
            .map(|&index| shortened(variable_name(shader, index)))
            .collect(),
        bytes: found.bytes.map(|bytes| Bytes {
            buffer: bytes.buffer,
            offset: bytes.start,
            size: bytes.size(),
        }),
    };
    let found = xfb::validate(shader, limits)?;
    found.iter().try_for_each(|found| listing.add_row(found.message.len()))?;
    let diagnostics: Vec<_> = found.into_iter().map(convert).collect();
    let has_buffers = shader.variables.iter().any(|variable| variable.data.explicit_xfb_buffer);
    let is_switched_off = has_buffers && !shader.info.has_transform_feedback_varyings;
    Ok(Verdict { valid: diagnostics.is_empty(), is_switched_off, diagnostics })
}

impl Report for Verdict {
    fn sections(&self) -> impl Iterator<Item = Section> {
        let line =
            |Diagnostic { rule, message, .. }: &Diagnostic| format!("error: {message} [{rule}]");
        let lines = self.diagnostics.iter().map(line).chain(self.valid.then(|| "valid".into()));
        lines.chain(self.is_switched_off.then(|| NO_XFB_MODE.into())).map(Section::remark)
    }

    fn status(&self) -> Status {
        if self.valid { Status::Fine } else { Status::Invalid }
    }
}
