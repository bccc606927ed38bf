//! Runs a command on each entry point of each file.

use std::path::Path;
use std::process::ExitCode;

use nirlayout::nir::Shader;
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::Inputs;
use crate::input;
use crate::limits::Listing;
use crate::output::{Format, Output, path_name};
use crate::report::{Failure, Report};

/// What a command is given.
pub struct Subject<'s, 'a> {
    pub shader: &'s Shader<'a>,
    /// Shared by the entry points of a file.
    pub listing: &'s Listing,
}

#[derive(Serialize)]
struct File<R> {
    file: String,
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
        #[serde(flatten)]
        report: R,
    },
    Failed(Failure),
}

impl<R: Report> Outcome<R> {
    fn show(&self, output: &mut Output, subject: &str) {
        match self {
            Self::Failed(failure) => {
                output.raise(failure.status);
                output.complain(subject, &failure.error);
            }
            Self::Done { stage, report } => {
                output.raise(report.status());
                report.problems().iter().for_each(|problem| output.complain(subject, problem));
                output.sections(&format!("{subject}: {stage} shader"), report.sections());
            }
        }
    }
}

fn inspect<R>(
    path: &Path,
    inputs: &Inputs,
    command: impl Fn(&Subject) -> Result<R, Failure>,
) -> Result<Contents<R>, Failure> {
    let module = input::module(path)?;
    let (types, listing) = (TypeCache::new(), Listing::new());
    let outcome = |entry: &input::Entry| {
        let done = entry.read(&types, &module).and_then(|shader| {
            let report = command(&Subject { shader: &shader, listing: &listing })?;
            Ok(Outcome::Done { stage: shader.info.stage.name().to_string(), report })
        });
        done.unwrap_or_else(Outcome::Failed)
    };
    let entries = input::entries(&module, &inputs.selection)?;
    if let [only] = &entries[..] {
        return Ok(Contents::One(outcome(only)));
    }
    let named = |entry| EntryPoint { outcome: outcome(&entry), name: entry.name };
    Ok(Contents::Several { entry_points: entries.into_iter().map(named).collect() })
}

pub fn run<R: Report>(
    inputs: &Inputs,
    format: Format,
    command: impl Fn(&Subject) -> Result<R, Failure>,
) -> ExitCode {
    let mut output = Output::new(format);
    for path in &inputs.files {
        let contents = inspect(path, inputs, &command)
            .unwrap_or_else(|failure| Contents::One(Outcome::Failed(failure)));
        let file = path_name(path);
        output.start_file();
        match &contents {
            Contents::One(outcome) => outcome.show(&mut output, &file),
            Contents::Several { entry_points } => {
                for EntryPoint { name, outcome } in entry_points {
                    outcome.show(&mut output, &format!("{file}: `{name}`"));
                }
            }
        }
        output.json_item(&File { file: path.to_string_lossy().into(), contents });
    }
    output.finish()
}
