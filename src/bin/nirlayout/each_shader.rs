//! Runs a command on each entry point of each file.

use std::path::Path;

use nirlayout::nir::Shader;
use nirlayout::spirv::Interface;
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::{Files, Selection};
use crate::input::{Entry, Module};
use crate::limits::Listing;
use crate::output::{Output, path_name};
use crate::report::{Failure, Report};

/// What a command is given.
pub struct Subject<'s, 'a> {
    pub interface: &'s Interface<'a>,
    /// The interface's.
    pub shader: &'s Shader<'a>,
    /// Shared by the entry points of a file.
    pub listing: &'s Listing,
}

#[derive(Serialize)]
struct File<R> {
    file: String,
    /// JSON has no string for a path that is not UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    file_bytes: Option<Vec<u8>>,
    #[serde(flatten)]
    contents: Contents<R>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Contents<R> {
    One(Outcome<R>),
    Several { entry_points: Vec<EntryPoint<R>> },
}

#[derive(Serialize)]
struct EntryPoint<R> {
    name: String,
    #[serde(flatten)]
    outcome: Outcome<R>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<R> {
    Done {
        stage: String,
        warnings: Vec<String>,
        #[serde(flatten)]
        report: R,
    },
    Failed(Failure),
}

impl<R: Report> Outcome<R> {
    fn show(&self, output: &mut Output, subject: &str) {
        match self {
            Self::Failed(failure) => output.fail(subject, failure),
            Self::Done { stage, warnings, report } => {
                output.warn(subject, warnings);
                output.raise(report.status());
                report.problems().iter().for_each(|problem| output.complain(subject, problem));
                output.sections(&format!("{subject}: {stage} shader"), report.sections());
            }
        }
    }
}

fn inspect<R>(
    path: &Path,
    selection: &Selection,
    command: impl Fn(&Subject) -> Result<R, Failure>,
) -> Result<Contents<R>, Failure> {
    let module = Module::open(path, selection)?;
    let (types, listing) = (TypeCache::new(), Listing::new());
    let outcome = |entry: &Entry| {
        let done = listing.add_row(entry.name.len()).and_then(|()| {
            let interface = &module.read(&types, entry)?;
            let (shader, warnings) = (&interface.shader, module.warnings(interface));
            warnings.iter().try_for_each(|warning| listing.add_row(warning.len()))?;
            let report = command(&Subject { interface, shader, listing: &listing })?;
            Ok(Outcome::Done { stage: shader.info.stage.name().to_string(), warnings, report })
        });
        done.unwrap_or_else(Outcome::Failed)
    };
    if let [only] = &module.entries[..] {
        return Ok(Contents::One(outcome(only)));
    }
    let named = |entry: &Entry| EntryPoint { name: entry.name.clone(), outcome: outcome(entry) };
    Ok(Contents::Several { entry_points: module.entries.iter().map(named).collect() })
}

pub fn run<R: Report>(
    files: &Files,
    output: &mut Output,
    command: impl Fn(&Subject) -> Result<R, Failure>,
) {
    for path in &files.files {
        let contents = inspect(path, &files.selection, &command)
            .unwrap_or_else(|failure| Contents::One(Outcome::Failed(failure)));
        let file = path_name(path);
        output.start_file();
        match &contents {
            Contents::One(outcome) => outcome.show(output, &file),
            Contents::Several { entry_points } => {
                for EntryPoint { name, outcome } in entry_points {
                    outcome.show(output, &format!("{file}: `{name}`"));
                }
            }
        }
        let file_bytes =
            path.to_str().is_none().then(|| path.as_os_str().as_encoded_bytes().into());
        output.json_item(&File { file: path.to_string_lossy().into(), file_bytes, contents });
    }
}
