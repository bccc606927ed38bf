//! `nirlayout check`.

use std::collections::HashSet;

use nirlayout::reflect::block::{BlockError, BlockLayout, DeclaredBlock, Fault, TypeName};
use nirlayout::xfb::{self, Limits};
use serde::Serialize;

use crate::each_shader::Subject;
use crate::layouts::{each_block, pay_for};
use crate::report::{Failure, NO_XFB_MODE, Report, Section, Status, variable_name};

#[derive(Serialize)]
pub struct Verdict {
    valid: bool,
    #[serde(skip)]
    is_switched_off: bool,
    diagnostics: Vec<Diagnostic>,
    errors: Vec<String>,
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

/// Adds each block's faults, and says which blocks could not be checked.
fn check_blocks(subject: &Subject, diagnostics: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut seen = HashSet::new();
    let distinct = DeclaredBlock::all(subject.interface).filter(|block| seen.insert(block.ty()));
    each_block(distinct, subject.listing, |block| {
        let name = shortened(TypeName(block.ty()).to_string());
        let mut add = |fault: &dyn std::fmt::Display| {
            let message = format!("in block `{name}`, {fault}");
            subject.listing.add_row(message.len())?;
            let variables = vec![name.clone()];
            diagnostics.push(Diagnostic { rule: Fault::RULE, message, variables, bytes: None });
            Ok(())
        };
        pay_for(block, subject.listing)?;
        match BlockLayout::faults_of(block.ty()) {
            Ok((members, faults)) => {
                faults.iter().try_for_each(|fault| add(&fault.describe(&members)))
            }
            Err(error @ BlockError::NoOffset { .. }) => add(&error),
            Err(error) => Err(error.into()),
        }
    })
}

pub fn report(subject: &Subject, limits: &Limits) -> Result<Verdict, Failure> {
    let &Subject { shader, listing, .. } = subject;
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
    let mut diagnostics: Vec<_> = found.into_iter().map(convert).collect();
    let errors = check_blocks(subject, &mut diagnostics);
    let has_buffers = shader.variables.iter().any(|variable| variable.data.explicit_xfb_buffer);
    let is_switched_off = has_buffers && !shader.info.has_transform_feedback_varyings;
    Ok(Verdict {
        valid: diagnostics.is_empty() && errors.is_empty(),
        is_switched_off,
        diagnostics,
        errors,
    })
}

impl Report for Verdict {
    fn sections(&self) -> impl Iterator<Item = Section> {
        let line =
            |Diagnostic { rule, message, .. }: &Diagnostic| format!("error: {message} [{rule}]");
        let lines = self.diagnostics.iter().map(line).chain(self.valid.then(|| "valid".into()));
        lines.chain(self.is_switched_off.then(|| NO_XFB_MODE.into())).map(Section::remark)
    }

    fn problems(&self) -> &[String] {
        &self.errors
    }

    fn status(&self) -> Status {
        match (self.valid, &self.errors[..]) {
            (true, _) => Status::Fine,
            (false, []) => Status::Invalid,
            (false, _) => Status::Unreadable,
        }
    }
}
