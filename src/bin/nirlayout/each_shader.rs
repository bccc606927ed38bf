//! Runs a command on each entry point of each file.

use std::path::Path;

use nirlayout::Budget;
use nirlayout::nir::Shader;
use nirlayout::spirv::Interface;
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::{Files, Selection};
use crate::input::{Entry, Module};
use crate::output::{Output, path_name};
use crate::report::{Failure, Report};

/// What a command is given.
pub struct Subject<'s, 'a> {
    pub interface: &'s Interface<'a>,
    /// The interface's shader.
    pub shader: &'s Shader<'a>,
    /// Shared by the entry points of a file.
    pub budget: &'s Budget,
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
) -> Result<(Contents<R>, Budget), Failure> {
    let types = TypeCache::new();
    let module = Module::read(path, selection, &types)?;
    let outcome = |entry: &Entry| {
        module.check_shared_budget()?;
        let (interface, warnings) = (entry.interface()?, entry.warnings.clone());
        let report =
            command(&Subject { interface, shader: &interface.shader, budget: &module.budget });
        module.check_shared_budget()?;
        Ok(Outcome::Done {
            stage: interface.shader.info.stage.name().to_string(),
            warnings,
            report: report?,
        })
    };
    let named = |entry: &Entry| EntryPoint {
        name: entry.name.clone(),
        outcome: outcome(entry).unwrap_or_else(Outcome::Failed),
    };
    let mut entry_points = Vec::from_iter(module.entries.iter().map(named));
    let contents = match entry_points.len() {
        1 => Contents::One(entry_points.remove(0).outcome),
        _ => Contents::Several { entry_points },
    };
    Ok((contents, module.budget))
}

pub fn run<R: Report>(
    files: &Files,
    output: &mut Output,
    command: impl Fn(&Subject) -> Result<R, Failure>,
) {
    for path in &files.files {
        let contents;
        (contents, output.budget) = inspect(path, &files.selection, &command)
            .unwrap_or_else(|failure| (Contents::One(Outcome::Failed(failure)), Budget::default()));
        let file = path_name(path);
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
