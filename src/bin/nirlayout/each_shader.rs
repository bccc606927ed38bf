//! Runs a command on each entry point of each file.

use nirlayout::Budget;
use nirlayout::spirv::Interface;
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::Files;
use crate::input::{Entry, Module};
use crate::output::{Output, path_name};
use crate::report::{Failure, Report};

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
                output.record_verdict(report.is_valid());
                output.fail_each(subject, report.errors());
                let what = if stage == "data_graph" {
                    "data graph".into()
                } else {
                    format!("{stage} shader")
                };
                output.sections(&format!("{subject}: {what}"), report.sections());
            }
        }
    }
}

fn outcome<R>(
    module: &Module,
    entry: &Entry,
    command: impl Fn(&Interface, &Budget) -> Result<R, Failure>,
) -> Outcome<R> {
    let run = || {
        module.check_shared_budget()?;
        let interface = entry.interface()?;
        let report = command(interface, &module.budget);
        module.check_shared_budget()?;
        let stage = interface.stage_name().to_string();
        Ok(Outcome::Done { stage, warnings: entry.warnings.clone(), report: report? })
    };
    run().unwrap_or_else(Outcome::Failed)
}

/// `command` is given each entry point, and the budget that those of one file share.
pub fn run<R: Report>(
    files: &Files,
    output: &mut Output,
    command: impl Fn(&Interface, &Budget) -> Result<R, Failure>,
) {
    for path in &files.files {
        let types = TypeCache::new();
        let contents = match Module::read(path, &files.selection, &types) {
            Err(failure) => Contents::One(Outcome::Failed(failure)),
            Ok(module) => {
                let entry_point = |entry: &Entry| EntryPoint {
                    name: entry.name.clone(),
                    outcome: outcome(&module, entry, &command),
                };
                let contents = match &module.entries[..] {
                    [only] => Contents::One(outcome(&module, only, &command)),
                    all => {
                        Contents::Several { entry_points: all.iter().map(entry_point).collect() }
                    }
                };
                output.budget = module.budget;
                contents
            }
        };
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
