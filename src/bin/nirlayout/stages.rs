//! What `link` and `layout` share: the entry points of several files, taken together.

use std::path::Path;

use clap::Args;
use nirlayout::nir::{self, Rule, Severity, Subject};
use nirlayout::spirv::Interface;
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::{Files, Json, Selection};
use crate::input::{Module, reader_warnings, unknown_constants};
use crate::output::{Output, path_name};
use crate::report::{Failure, Finding, Section, severity_name};

/// Where an entry point came from.
#[derive(Clone, Serialize)]
pub struct Stage {
    file: String,
    entry_point: String,
    stage: String,
    /// The file, and the entry point if the file has several, as they are safe to print.
    #[serde(skip)]
    pub label: String,
}

/// Each entry point's origin and interface, in the order of the files.
#[derive(Default)]
pub struct Stages<'a> {
    pub origins: Vec<Stage>,
    pub interfaces: Vec<Interface<'a>>,
    /// Each `--entry` that no file has, once a file is read.
    unknown_entries: Option<Vec<String>>,
}

pub type Diagnostic = Finding<Ends>;

/// What `link` and `layout` add to a diagnostic's JSON.
#[derive(Serialize)]
pub struct Ends {
    severity: &'static str,
    pub output: Option<String>,
    pub input: Option<String>,
}

/// A diagnostic that is about no output or input in particular.
pub fn diagnostic(rule: impl Rule, severity: Severity, message: String) -> Diagnostic {
    let ends = Ends { severity: severity_name(severity), output: None, input: None };
    Finding::new(rule, severity, message, ends)
}

#[derive(Args)]
pub struct StageFiles {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    pub json: Json,
    /// Print only the errors, on standard error, as a build wants
    #[arg(long, conflicts_with = "json")]
    pub quiet: bool,
}

impl StageFiles {
    /// Reads at most `most` entry points. Gives `None` after reporting each file that cannot be read.
    pub fn read<'a>(
        &self,
        types: &'a TypeCache,
        most: usize,
        output: &mut Output,
    ) -> Option<Stages<'a>> {
        let (mut stages, mut is_complete) = (Stages::default(), true);
        for path in &self.files.files {
            if let Err(failure) = stages.add(path, &self.files.selection, types, most, output) {
                output.fail(path_name(path), &failure);
                output.json_item(&Refusal { file: Some(path.to_string_lossy().into()), failure });
                is_complete = false;
            }
        }
        if !is_complete {
            return None;
        }
        if let Some(unknown) = stages.unknown_entries.iter().flatten().next() {
            refuse(
                output,
                "--entry",
                Failure::unreadable(format!("no file has an entry point `{unknown}`")),
            );
            return None;
        }
        // As a rule, only some of the stages have a constant.
        for id in unknown_constants(&stages.interfaces, &self.files.selection) {
            output.warn("--spec", &[format!("no shader has specialisation constant {id}")]);
        }
        Some(stages)
    }

    /// Prints the sections under `heading`, or when quiet only the errors among `diagnostics`.
    pub fn print<'d>(
        &self,
        output: &mut Output,
        heading: &str,
        sections: impl Iterator<Item = Section>,
        diagnostics: impl Iterator<Item = &'d Diagnostic>,
    ) {
        if !self.quiet {
            return output.sections(heading, sections);
        }
        let errors = diagnostics.filter(|found| found.severity == Severity::Error);
        errors.for_each(|error| output.complain(heading, error));
    }
}

/// An item of the JSON, when there is nothing to show.
#[derive(Serialize)]
struct Refusal {
    file: Option<String>,
    #[serde(flatten)]
    failure: Failure,
}

/// Says why the stages cannot be taken together.
pub fn refuse(output: &mut Output, subject: &str, failure: Failure) {
    output.fail(subject, &failure);
    output.json_item(&Refusal { file: None, failure });
}

impl<'a> Stages<'a> {
    fn add(
        &mut self,
        path: &Path,
        selection: &Selection,
        types: &'a TypeCache,
        most: usize,
        output: &Output,
    ) -> Result<(), Failure> {
        let (module, file) = (Module::read(path, selection, types)?, path_name(path));
        module.check_shared_budget()?;
        let unknown = self.unknown_entries.get_or_insert_with(|| module.unknown_entries.clone());
        unknown.retain(|wanted| module.unknown_entries.contains(wanted));
        let has_several = module.entries.len() > 1;
        for entry in module.entries {
            if self.origins.len() == most {
                return Err(Failure::unreadable(format!("a pipeline has at most {most} shaders")));
            }
            let interface = entry.interface?;
            output.warn(&file, &reader_warnings(&interface));
            self.origins.push(Stage {
                file: path.to_string_lossy().into(),
                entry_point: entry.name.clone(),
                stage: interface.shader.info.stage.name().to_string(),
                label: if has_several { format!("{file}: `{}`", entry.name) } else { file.clone() },
            });
            self.interfaces.push(interface);
        }
        Ok(())
    }

    /// The library knows shaders by their stages, so the files are added to its message.
    pub fn diagnostic(&self, found: &nir::Diagnostic<impl Rule>) -> Diagnostic {
        let shader = |subject: &Subject| match *subject {
            Subject::Shader(shader) | Subject::Variable { shader, .. } => Some(shader),
            _ => None,
        };
        let shaders = found.subjects.iter().filter_map(shader);
        let mut labels = Vec::from_iter(shaders.map(|shader| &*self.origins[shader].label));
        labels.dedup();
        let message = format!("{} ({})", found.message, labels.join(" and "));
        diagnostic(found.rule, found.severity, message)
    }
}
