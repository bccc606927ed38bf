//! `nirlayout check`.

use std::collections::HashSet;
use std::num::NonZeroU32;

use clap::Args;
use nirlayout::nir::{self, Diagnostic, Rule, Severity, Subject};
use nirlayout::reflect::block::DeclaredBlock;
use nirlayout::reflect::layout::interface_conflicts;
use nirlayout::spirv::{Interface, Need};
use nirlayout::xfb::{self, Limits};
use nirlayout::{Brief, Budget};
use serde::Serialize;

use crate::arguments::{Mutable, Selection};
use crate::block_choice::each_block;
use crate::report::{
    Failure, Finding, NO_XFB_MODE, Report, Section, environment_advice, short_variable_name,
};

#[derive(Args)]
#[command(next_help_heading = "Device limits, checked only if given")]
pub struct DeviceLimits {
    /// maxTransformFeedbackBuffers
    #[arg(long, value_name = "COUNT")]
    max_buffers: Option<NonZeroU32>,
    /// maxTransformFeedbackStreams
    #[arg(long, value_name = "COUNT")]
    max_streams: Option<NonZeroU32>,
    /// maxTransformFeedbackStreamDataSize
    #[arg(long, value_name = "BYTES")]
    max_stream_data_size: Option<NonZeroU32>,
    /// maxTransformFeedbackBufferDataSize
    #[arg(long, value_name = "BYTES")]
    max_buffer_data_size: Option<NonZeroU32>,
    /// maxTransformFeedbackBufferDataStride
    #[arg(long, value_name = "BYTES")]
    max_buffer_data_stride: Option<NonZeroU32>,
    /// gl_MaxTransformFeedbackInterleavedComponents
    #[arg(long, value_name = "COUNT")]
    max_interleaved_components: Option<NonZeroU32>,
}

impl DeviceLimits {
    fn limits(&self) -> Limits {
        let given = |limit: Option<NonZeroU32>| limit.map_or(0, NonZeroU32::get);
        Limits::default()
            .with_max_buffers(given(self.max_buffers))
            .with_max_streams(given(self.max_streams))
            .with_max_stream_data_size(given(self.max_stream_data_size))
            .with_max_buffer_data_size(given(self.max_buffer_data_size))
            .with_max_buffer_data_stride(given(self.max_buffer_data_stride))
            .with_max_interleaved_components(given(self.max_interleaved_components))
    }
}

#[derive(Serialize)]
pub struct Verdict {
    valid: bool,
    #[serde(skip)]
    lacks_xfb_mode: bool,
    diagnostics: Vec<Finding<Subjects>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Finding<Subjects>>,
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

fn findings(
    interface: &Interface,
    diagnostics: Vec<Diagnostic<impl Rule>>,
) -> Vec<Finding<Subjects>> {
    let block_name = |at: usize| interface.blocks[at].ty.without_arrays().name();
    let name = |about: &Subject| match *about {
        Subject::Variable { index, .. } => Some(short_variable_name(&interface.shader, index)),
        Subject::Block(index) => Some(Brief(block_name(index).to_bytes()).to_string()),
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

pub fn report(
    interface: &Interface,
    budget: &Budget,
    selection: &Selection,
    mutable: &Mutable,
    device: &DeviceLimits,
) -> Result<Verdict, Failure> {
    for need in [Need::Layout, Need::Varyings, Need::Blocks] {
        interface.require(need)?;
    }
    let shader = &interface.shader;
    let mut diagnostics = findings(interface, xfb::diagnose(shader, &device.limits(), budget)?);
    let mut conflicts = interface_conflicts(interface, &mutable.layout_options(), budget)?;
    for conflict in &mut conflicts {
        conflict.message += environment_advice(conflict.rule, interface, selection);
    }
    diagnostics.extend(findings(interface, conflicts));
    let mut seen = HashSet::new();
    let distinct = DeclaredBlock::all(interface).filter(|block| seen.insert(block.ty()));
    let errors = each_block(distinct, budget, |block| {
        diagnostics.extend(findings(interface, block.diagnose(budget)?));
        Ok(())
    });
    let has_buffers = shader.variables.iter().any(|variable| variable.data.explicit_xfb_buffer);
    let lacks_xfb_mode = has_buffers && !shader.info.has_transform_feedback_varyings;
    let (diagnostics, notes): (Vec<_>, _) =
        diagnostics.into_iter().partition(|found| found.severity == Severity::Error);
    let valid = diagnostics.is_empty() && errors.is_empty();
    Ok(Verdict { valid, lacks_xfb_mode, diagnostics, notes, errors })
}

impl Report for Verdict {
    fn sections(&self) -> impl Iterator<Item = Section> {
        let remarks = [self.valid.then_some("valid"), self.lacks_xfb_mode.then_some(NO_XFB_MODE)];
        let remarks = remarks.into_iter().flatten().map(Section::remark);
        self.diagnostics.iter().chain(&self.notes).map(Section::remark).chain(remarks)
    }

    fn errors(&self) -> &[String] {
        &self.errors
    }

    fn is_valid(&self) -> bool {
        self.valid
    }
}
