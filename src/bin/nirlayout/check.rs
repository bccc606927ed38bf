//! `nirlayout check`.

use std::collections::HashSet;

use nirlayout::Brief;
use nirlayout::nir::{self, Diagnostic, Rule};
use nirlayout::reflect::block::DeclaredBlock;
use nirlayout::reflect::layout::binding_conflicts;
use nirlayout::xfb::{self, Limits};
use serde::Serialize;

use crate::block_choice::each_block;
use crate::each_shader::Subject;
use crate::report::{Failure, Finding, NO_XFB_MODE, Report, Section, short_variable_name};

#[derive(Serialize)]
pub struct Verdict {
    valid: bool,
    #[serde(skip)]
    lacks_xfb_mode: bool,
    diagnostics: Vec<Finding<Subjects>>,
    errors: Vec<String>,
}

#[derive(Serialize)]
struct Subjects {
    variables: Vec<String>,
    bytes: Option<Bytes>,
}

#[derive(Serialize)]
struct Bytes {
    buffer: u32,
    offset: u32,
    size: u32,
}

fn findings(subject: &Subject, diagnostics: Vec<Diagnostic<impl Rule>>) -> Vec<Finding<Subjects>> {
    let block_name = |at: usize| subject.interface.blocks[at].ty.without_arrays().name();
    let name = |about: &nir::Subject| match *about {
        nir::Subject::Variable { index, .. } => Some(short_variable_name(subject.shader, index)),
        nir::Subject::Block(index) => Some(Brief(block_name(index).to_bytes()).to_string()),
        _ => None,
    };
    let bytes =
        |bytes: nir::Bytes| Bytes { buffer: bytes.buffer, offset: bytes.start, size: bytes.size() };
    let finding = |diagnostic: Diagnostic<_>| {
        let variables = Vec::from_iter(diagnostic.subjects.iter().filter_map(name));
        let subjects = Subjects { variables, bytes: diagnostic.bytes().map(bytes) };
        Finding::new(diagnostic.rule, diagnostic.severity, diagnostic.message, subjects)
    };
    diagnostics.into_iter().map(finding).collect()
}

pub fn report(subject: &Subject, limits: &Limits) -> Result<Verdict, Failure> {
    let &Subject { interface, shader, budget } = subject;
    let mut diagnostics = findings(subject, xfb::diagnose(shader, limits, budget)?);
    let conflicts = binding_conflicts(shader)?;
    conflicts.iter().try_for_each(|conflict| budget.charge_rows(1, conflict.message.len()))?;
    diagnostics.extend(findings(subject, conflicts));
    let mut seen = HashSet::new();
    let distinct = DeclaredBlock::all(interface).filter(|block| seen.insert(block.ty()));
    let errors = each_block(distinct, budget, |block| {
        diagnostics.extend(findings(subject, block.diagnose(budget)?));
        Ok(())
    });
    let has_buffers = shader.variables.iter().any(|variable| variable.data.explicit_xfb_buffer);
    let lacks_xfb_mode = has_buffers && !shader.info.has_transform_feedback_varyings;
    let valid = diagnostics.is_empty() && errors.is_empty();
    Ok(Verdict { valid, lacks_xfb_mode, diagnostics, errors })
}

impl Report for Verdict {
    fn sections(&self) -> impl Iterator<Item = Section> {
        let remarks = [self.valid.then_some("valid"), self.lacks_xfb_mode.then_some(NO_XFB_MODE)];
        let remarks = remarks.into_iter().flatten().map(Section::remark);
        self.diagnostics.iter().map(Section::remark).chain(remarks)
    }

    fn problems(&self) -> &[String] {
        &self.errors
    }

    fn is_valid(&self) -> bool {
        self.valid
    }
}
