//! The options of `nirlayout xfb` that ask for captures in a list, and what it shows of the list.

use std::num::NonZeroU32;

use clap::Args;
use nirlayout::nir::{Diagnostic, Shader};
use nirlayout::reflect::block::TypeName;
use nirlayout::reflect::capture_list::{
    self, BufferMode, CaptureList, ListError, ListRule, ListedVarying, Packing, StreamOutputEntry,
};
use nirlayout::types::MatrixLayout;
use nirlayout::xfb::Limits;
use serde::Serialize;

use crate::arguments::keyword;
use crate::report::{Finding, name};

const PACKINGS: [(&str, MatrixLayout); 2] =
    [("column-major", MatrixLayout::ColumnMajor), ("row-major", MatrixLayout::RowMajor)];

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
    /// Direct3D: how many components SV_ClipDistance0, SV_ClipDistance1 and so on have
    #[arg(long, value_name = "COUNT,...", value_delimiter = ',', requires = "stream_output")]
    clip_widths: Vec<u8>,
    /// Direct3D: the same for SV_CullDistance
    #[arg(long, value_name = "COUNT,...", value_delimiter = ',', requires = "stream_output")]
    cull_widths: Vec<u8>,
    /// Direct3D: how the shader packs its output matrices. HLSL's default is column-major
    #[arg(long, value_name = "PACKING", value_parser = keyword(PACKINGS), requires = "stream_output")]
    matrix_packing: Option<MatrixLayout>,
    /// Direct3D: the semantics whose matrices are row_major, whatever the others are
    #[arg(long, value_name = "SEMANTIC,...", value_delimiter = ',', requires = "stream_output")]
    row_major: Vec<String>,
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
    let is_gap = semantic.is_empty() || semantic.eq_ignore_ascii_case("NULL");
    Ok(Declaration {
        semantic: (!is_gap).then(|| semantic.into()),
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
            return (!entries.is_empty()).then(|| self.stream_out(shader, &entries));
        };
        let [buffers, components] =
            [self.max_buffers, self.max_components].map(|limit| limit.map_or(0, NonZeroU32::get));
        let limits = Limits::default()
            .with_max_buffers(buffers)
            .with_max_interleaved_components(components)
            .with_max_separate_components(components);
        let mode = if self.separate { BufferMode::Separate } else { BufferMode::Interleaved };
        let names: Vec<_> = names.iter().map(|name| with_keyword_case(name)).collect();
        Some(capture_list::opengl(shader, &names, mode, &limits))
    }

    fn stream_out<'a>(
        &self,
        shader: &Shader<'a>,
        entries: &[StreamOutputEntry],
    ) -> Result<CaptureList<'a>, ListError> {
        let row_major: Vec<_> = self.row_major.iter().map(|semantic| semantic.as_bytes()).collect();
        let mut packing = Packing::default();
        (packing.clip_widths, packing.cull_widths) = (&self.clip_widths, &self.cull_widths);
        packing.row_major = &row_major;
        packing.matrices = self.matrix_packing.unwrap_or(MatrixLayout::Inherited);
        capture_list::direct3d_with_packing(shader, entries, &self.strides, &packing)
    }
}

/// OpenGL's own words in a list are no names of the shader's, so their letter case does not count.
fn with_keyword_case(name: &str) -> &str {
    const KEYWORDS: [&str; 5] = [
        "gl_NextBuffer",
        "gl_SkipComponents1",
        "gl_SkipComponents2",
        "gl_SkipComponents3",
        "gl_SkipComponents4",
    ];
    KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(name)).unwrap_or(name)
}

/// What became of a list.
#[derive(Default, Serialize)]
pub struct ListReport {
    list_overridden: bool,
    list_errors: Vec<Finding<EntryAtFault>>,
    varyings: Vec<Varying>,
}

#[derive(Serialize)]
struct EntryAtFault {
    entry: Option<usize>,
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

    pub fn refused(errors: Vec<Diagnostic<ListRule>>) -> Self {
        let error = |found: Diagnostic<ListRule>| {
            let entry = EntryAtFault { entry: found.entry() };
            Finding::new(found.rule, found.severity, found.message, entry)
        };
        Self { list_errors: errors.into_iter().map(error).collect(), ..Self::default() }
    }

    pub fn is_valid(&self) -> bool {
        self.list_errors.is_empty()
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> + use<'_> {
        const OVERRIDDEN: &str = "note: the shader has xfb_ qualifiers, so OpenGL ignores the list";
        let errors = self.list_errors.iter().map(ToString::to_string);
        errors.chain(self.list_overridden.then(|| OVERRIDDEN.into()))
    }
}
