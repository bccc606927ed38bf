//! What a command makes of one shader, before it is printed or drawn.

use std::fmt::{self, Display};

use nirlayout::nir::{Rule, Severity, Shader, Variable};
use nirlayout::reflect::block::TypeName;
use nirlayout::reflect::layout::ResourceRule;
use nirlayout::spirv::{Interface, SourceLanguage};
use nirlayout::{Brief, Shortened};
use serde::Serialize;

use crate::arguments::Selection;
use crate::byte_map::ByteMap;

/// The exit status. The worst over all files counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    Invalid,
    Unreadable,
}

#[derive(Clone, Serialize)]
pub struct Failure {
    pub error: String,
    #[serde(skip)]
    pub status: Status,
}

impl Failure {
    pub fn unreadable(cause: impl Display) -> Self {
        Self { error: cause.to_string(), status: Status::Unreadable }
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(cause: E) -> Self {
        Self::unreadable(cause)
    }
}

/// A diagnostic as every command prints and serialises it. `S` has the command's keys for its subjects.
#[derive(Serialize)]
pub struct Finding<S> {
    #[serde(skip)]
    pub severity: Severity,
    rule: &'static str,
    message: String,
    #[serde(flatten)]
    pub subjects: S,
}

impl<S> Finding<S> {
    pub fn new(rule: impl Rule, severity: Severity, message: String, subjects: S) -> Self {
        Self { severity, rule: rule.reference(), message, subjects }
    }
}

/// What to add to an error about `interface` that would not be one under OpenGL. A GLSL module need
/// not show which API it is for, least of all a compute shader.
pub fn environment_advice(
    rule: ResourceRule,
    interface: &Interface,
    selection: &Selection,
) -> &'static str {
    use ResourceRule::{ComputeDescriptorType, DescriptorType, HasBinding};
    let is_glsl = !matches!(interface.language, SourceLanguage::Hlsl | SourceLanguage::Slang);
    match matches!(rule, DescriptorType | ComputeDescriptorType | HasBinding) {
        true if is_glsl && selection.environment.is_none() => {
            ". For OpenGL, give --environment opengl"
        }
        _ => "",
    }
}

pub fn severity_name(severity: Severity) -> &'static str {
    if severity == Severity::Error { "error" } else { "note" }
}

impl<S> Display for Finding<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {} [{}]", severity_name(self.severity), self.message, self.rule)
    }
}

/// A table with a title, notes and a byte map, or only a title. Its text is already escaped.
#[derive(Default)]
pub struct Section {
    pub title: String,
    /// Without any, the section is its title alone.
    pub columns: &'static [&'static str],
    /// The map refers to these by index.
    pub rows: Vec<Vec<String>>,
    /// Lines under the table.
    pub notes: Vec<String>,
    pub map: Option<ByteMap>,
}

impl Section {
    pub fn remark(title: impl Display) -> Self {
        Self { title: title.to_string(), ..Self::default() }
    }

    pub fn table(
        title: impl Display,
        columns: &'static [&'static str],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self { columns, rows: rows.into_iter().collect(), ..Self::remark(title) }
    }
}

/// What a command has found in one shader. The fields of a report are its JSON.
pub trait Report: Serialize {
    /// The text form. Each section is printed and dropped before the next is made.
    fn sections(&self) -> impl Iterator<Item = Section>;

    /// Why parts of the shader are missing from the report.
    fn errors(&self) -> &[String] {
        &[]
    }

    /// Whether no rule is broken.
    fn is_valid(&self) -> bool {
        true
    }
}

/// Said where a shader has captures, but no driver will make them.
pub const NO_XFB_MODE: &str =
    "note: the entry point lacks the Xfb execution mode, so nothing is captured when it runs";

/// A table's row.
pub fn row(cells: &[&dyn Display]) -> Vec<String> {
    cells.iter().map(ToString::to_string).collect()
}

/// A table's cell, which is a dash where it does not apply.
pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

/// The last cell in the row of a variable or member: `unused`, `specialised`, both or neither.
pub fn marks(is_used: bool, is_specialized: bool) -> String {
    let marks = [(!is_used).then_some("unused"), is_specialized.then_some("specialised")];
    Vec::from_iter(marks.into_iter().flatten()).join(", ")
}

/// A name from a module, escaped and of a length that is safe to repeat.
pub fn name(bytes: &[u8]) -> String {
    Shortened(bytes).to_string()
}

/// A block that has no instance name is known by its own.
pub fn anonymous_block_name(variable: &Variable) -> Option<String> {
    let block = variable.interface_type.filter(|_| variable.name.as_deref() == Some(c""))?;
    Some(TypeName(block).to_string())
}

/// A stripped variable is known by its position.
pub fn variable_name(shader: &Shader, index: usize) -> String {
    match shader.variables[index].own_name() {
        [] => format!("#{index}"),
        own => name(own),
    }
}

/// The same name as a diagnostic gives it, since one variable can be at fault thousands of times.
pub fn short_variable_name(shader: &Shader, index: usize) -> String {
    match shader.variables[index].own_name() {
        [] => variable_name(shader, index),
        own => Brief(own).to_string(),
    }
}
