//! The list of `glTransformFeedbackVaryings` (OpenGL 4.6, section 11.1.2.1).

use super::builder::{Entry, ListBuilder};
use super::error::fault;
use super::names::OutputNames;
use super::{CaptureList, ListError, ListRule};
use crate::Shortened;
use crate::nir::io::{ShaderRef, ShaderViews};
use crate::nir::{Shader, VariableMode};
use crate::util::{Brief, display};
use crate::xfb::{self, GatherError, Gatherer, Limits, Refusal, Source, exceeds};

/// Where the entries of a list go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BufferMode {
    /// `GL_INTERLEAVED_ATTRIBS`: one after another in a buffer, until `gl_NextBuffer`.
    Interleaved,
    /// `GL_SEPARATE_ATTRIBS`: each to a buffer of its own.
    Separate,
}

/// Works out what `glTransformFeedbackVaryings` captures with these names, or every error that
/// linking would find in them. As in OpenGL, a shader's own `xfb_` qualifiers override the list.
pub fn opengl<'a>(
    shader: &Shader<'a>,
    names: &[impl AsRef<[u8]>],
    mode: BufferMode,
    limits: &Limits,
) -> Result<CaptureList<'a>, ListError> {
    let names = names.iter().map(AsRef::as_ref);
    let mut list = resolve_names(ShaderViews::new(shader)?.get(), names, mode, limits)?;
    if list.is_overridden {
        list.captures = xfb::captures(shader).map_err(not_gathered)?;
    }
    Ok(list)
}

pub(crate) fn resolve_names<'a, 'n>(
    shader: ShaderRef<'_, 'a>,
    names: impl ExactSizeIterator<Item = &'n [u8]>,
    mode: BufferMode,
    limits: &Limits,
) -> Result<CaptureList<'a>, ListError> {
    let builder = ListBuilder::new(shader.stage, names.len())?;
    let mut qualifiers = shader.outputs().map(|output| output.variable.data);
    if qualifiers.any(|data| data.explicit_xfb_buffer || data.explicit_xfb_stride) {
        return by_qualifiers(shader).map_err(not_gathered);
    }
    let outputs = OutputNames::new(shader.rows(VariableMode::SHADER_OUT, &builder.budget)?)?;
    let mut list = NameList { builder, outputs, limits, buffer: 0 };
    for (index, name) in names.enumerate() {
        let outcome = match mode {
            BufferMode::Interleaved => list.interleave(index, name),
            BufferMode::Separate => list.separate(index, name),
        };
        let label = display(|f| write!(f, "`{}`", Brief(name)));
        list.builder.record(index, label, outcome)?;
    }
    list.builder.finish()
}

fn by_qualifiers<'a>(shader: ShaderRef<'_, 'a>) -> Result<CaptureList<'a>, GatherError> {
    let mut gatherer = Gatherer::new(true);
    for source in shader.outputs().filter_map(|output| Source::captured(output.variable)) {
        gatherer.add(&source).map_err(|cause| cause.of(source.name))?;
    }
    let info = gatherer.finish()?.map(core::mem::take).unwrap_or_default();
    let strides = info.summary.buffers.map(|buffer| buffer.stride.into());
    Ok(CaptureList { info, strides, is_overridden: true, ..CaptureList::default() })
}

fn not_gathered(error: GatherError) -> ListError {
    match error.cause() {
        Refusal::OutOfMemory => ListError::OutOfMemory,
        _ => ListError::of_list(ListRule::Gatherable, error),
    }
}

/// The components that a special name skips. `gl_NextBuffer` skips none.
fn skipped_components(name: &[u8]) -> Option<u32> {
    match name.strip_prefix(b"gl_SkipComponents") {
        Some([count @ b'1'..=b'4']) => Some((count - b'0').into()),
        _ => (name == b"gl_NextBuffer").then_some(0),
    }
}

struct NameList<'l, 'v, 'a> {
    builder: ListBuilder<'a>,
    outputs: OutputNames<'v, 'a>,
    limits: &'l Limits,
    /// The buffer that is being interleaved.
    buffer: usize,
}

impl<'v, 'a: 'v> NameList<'_, 'v, 'a> {
    fn interleave(&mut self, index: usize, name: &[u8]) -> Result<(), ListError> {
        let (buffer, before) = (self.buffer, self.builder.end(self.buffer) / 4);
        let entry = Entry { index, name, buffer };
        match skipped_components(name) {
            None => self.capture(entry)?,
            Some(0) => {
                check_buffer(buffer + 1, self.limits.buffer_count())?;
                self.buffer += 1;
                self.builder.skip(entry, 0)?;
            }
            Some(components) => self.builder.skip(entry, components)?,
        }
        let (total, limit) = (self.builder.end(buffer) / 4, self.limits.max_interleaved_components);
        if exceeds(total, limit) && !exceeds(before, limit) {
            return fault!(
                Limit,
                "takes buffer {buffer} to {total} components, past the limit of {limit}"
            );
        }
        Ok(())
    }

    fn separate(&mut self, index: usize, name: &[u8]) -> Result<(), ListError> {
        if skipped_components(name).is_some() {
            return fault!(SkipInSeparateMode, "is only for interleaved lists");
        }
        let (buffers, attribs) = (self.limits.buffer_count(), self.limits.max_separate_attribs);
        check_buffer(index, if exceeds(buffers, attribs) { attribs } else { buffers })?;
        self.capture(Entry { index, name, buffer: index })?;
        let (total, limit) = (self.builder.end(index) / 4, self.limits.max_separate_components);
        if exceeds(total, limit) {
            return fault!(Limit, "has {total} components, past the limit of {limit}");
        }
        Ok(())
    }

    fn capture(&mut self, entry: Entry) -> Result<(), ListError> {
        let (output, leaf, path) = self.outputs.find(entry.name)?;
        let offset = self.builder.end(entry.buffer);
        self.builder.capture(entry, output, leaf, Shortened(path))?;
        Ok(self.builder.list(entry, output, leaf.ty, offset)?)
    }
}

fn check_buffer(buffer: usize, count: u32) -> Result<(), ListError> {
    if buffer >= count as usize {
        return fault!(Limit, "needs buffer {buffer}, but the last is {}", count - 1);
    }
    Ok(())
}
