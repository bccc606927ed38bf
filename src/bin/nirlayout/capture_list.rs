//! The options of `nirlayout xfb` that ask for captures in a list, and what it shows of the list.

use std::num::NonZeroU32;

use clap::Args;
use nirlayout::nir::Shader;
use nirlayout::reflect::block::TypeName;
use nirlayout::reflect::capture_list::{
    self, BufferMode, CaptureList, EntryError, ListError, ListedVarying, StreamOutputEntry,
};
use nirlayout::xfb::Limits;
use serde::Serialize;

use crate::report::name;

#[derive(Args)]
#[command(next_help_heading = "Captures from a list")]
pub struct ListRequest {
    /// OpenGL: the names given to glTransformFeedbackVaryings
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    varyings: Option<Vec<String>>,
    /// OpenGL: a buffer for each name, as with GL_SEPARATE_ATTRIBS
    #[arg(long, requires = "varyings")]
    separate: bool,
    /// OpenGL: the most buffers
    #[arg(long, value_name = "COUNT", requires = "varyings")]
    max_buffers: Option<NonZeroU32>,
    /// OpenGL: the most components in one buffer
    #[arg(long, value_name = "COUNT", requires = "varyings")]
    max_components: Option<NonZeroU32>,
    /// Direct3D: one entry, with NULL as a gap's semantic. Repeat it for each
    #[arg(
        long,
        value_name = "STREAM,SEMANTIC,INDEX,START,COUNT,SLOT",
        value_parser = declaration,
        conflicts_with = "varyings"
    )]
    stream_output: Vec<Declaration>,
    /// Direct3D: each buffer's stride, if it is not as long as its entries
    #[arg(long, value_name = "BYTES,...", value_delimiter = ',', requires = "stream_output")]
    strides: Vec<u32>,
}

/// A Direct3D entry that owns its semantic.
#[derive(Clone)]
struct Declaration {
    semantic: Option<String>,
    numbers: StreamOutputEntry<'static>,
}

fn declaration(text: &str) -> Result<Declaration, String> {
    fn number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, String> {
        text.parse().map_err(|_| format!("{what} is not a number, or is too large"))
    }
    let fields: Vec<_> = text.split(',').map(str::trim).collect();
    let [stream, semantic, index, start, count, slot] = fields[..] else {
        return Err("it needs six fields, as in 0,TEXCOORD,1,0,2,0".into());
    };
    Ok(Declaration {
        semantic: (!["", "NULL"].contains(&semantic)).then(|| semantic.into()),
        numbers: StreamOutputEntry::new(
            number(stream, "STREAM")?,
            None,
            number(index, "INDEX")?,
            number(start, "START")?,
            number(count, "COUNT")?,
            number(slot, "SLOT")?,
        ),
    })
}

impl Declaration {
    fn entry(&self) -> StreamOutputEntry<'_> {
        let mut entry = self.numbers;
        entry.semantic_name = self.semantic.as_deref().map(str::as_bytes);
        entry
    }
}

impl ListRequest {
    /// Gives `None` if no list was given.
    pub fn resolve<'a>(&self, shader: &Shader<'a>) -> Option<Result<CaptureList<'a>, ListError>> {
        let Some(names) = &self.varyings else {
            let entries: Vec<_> = self.stream_output.iter().map(Declaration::entry).collect();
            return (!entries.is_empty())
                .then(|| capture_list::direct3d(shader, &entries, &self.strides));
        };
        let [buffers, components] =
            [self.max_buffers, self.max_components].map(|limit| limit.map_or(0, NonZeroU32::get));
        let limits = Limits::default()
            .with_max_buffers(buffers)
            .with_max_interleaved_components(components)
            .with_max_separate_components(components);
        let mode = if self.separate { BufferMode::Separate } else { BufferMode::Interleaved };
        let names: Vec<_> = names.iter().map(|name| name.trim()).collect();
        Some(capture_list::opengl(shader, &names, mode, &limits))
    }
}

/// What became of a list.
#[derive(Default, Serialize)]
pub struct ListReport {
    list_overridden: bool,
    list_errors: Vec<Error>,
    varyings: Vec<Varying>,
}

#[derive(Serialize)]
struct Error {
    rule: &'static str,
    entry: Option<usize>,
    message: String,
}

#[derive(Serialize)]
struct Varying {
    name: String,
    r#type: Option<String>,
    gl_type: u32,
    size: u32,
    buffer: u32,
    offset: u32,
}

impl ListReport {
    pub fn accepted(list: &CaptureList) -> Self {
        let varying = |entry: &ListedVarying| Varying {
            name: name(entry.name.as_bytes()),
            r#type: entry.ty.map(|ty| TypeName(ty).to_string()),
            gl_type: entry.gl_type,
            size: entry.size,
            buffer: entry.buffer,
            offset: entry.offset,
        };
        let varyings = list.entries.iter().map(varying).collect();
        Self { list_overridden: list.is_overridden, varyings, ..Self::default() }
    }

    pub fn refused(errors: Vec<EntryError>) -> Self {
        let error =
            |EntryError { rule, entry, message, .. }| Error { rule: rule.name(), entry, message };
        Self { list_errors: errors.into_iter().map(error).collect(), ..Self::default() }
    }

    pub fn is_valid(&self) -> bool {
        self.list_errors.is_empty()
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> + use<'_> {
        const OVERRIDDEN: &str = "note: the shader has xfb_ qualifiers, so OpenGL ignores the list";
        let errors = self.list_errors.iter();
        let errors = errors.map(|Error { rule, message, .. }| format!("error: {message} [{rule}]"));
        errors.chain(self.list_overridden.then(|| OVERRIDDEN.into()))
    }
}
