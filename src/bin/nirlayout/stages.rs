//! What `link` and `layout` share: the entry points of several files, taken together.

use std::path::Path;

use clap::Args;
use nirlayout::Budget;
use nirlayout::nir::{self, Rule, Severity, Subject};
use nirlayout::reflect::link::LinkError;
use nirlayout::spirv::{Environment, Interface};
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::{Files, Json, Selection};
use crate::input::{Module, reader_warnings, unknown_constants};
use crate::output::{Output, path_bytes, path_name};
use crate::report::{Failure, Finding, Section, name, severity_name};

/// Where an entry point came from.
#[derive(Clone, Serialize)]
pub struct Stage {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file_bytes: Option<Vec<u8>>,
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
    /// All that is listed of them is charged to this.
    pub budget: Budget,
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
    pub files: Files,
    #[command(flatten)]
    pub json: Json,
    /// Print only the errors, on standard error, as a build wants
    #[arg(long, conflicts_with = "json")]
    pub quiet: bool,
}

impl StageFiles {
    /// Gives `None` after reporting each file that cannot be read.
    pub fn read<'a>(&self, types: &'a TypeCache, output: &mut Output) -> Option<Stages<'a>> {
        let (mut stages, mut is_complete) = (Stages::default(), true);
        for path in &self.files.files {
            if let Err(failure) = stages.add(path, &self.files.selection, types, output) {
                output.fail(path_name(path), &failure);
                let (file, file_bytes) = (Some(path.to_string_lossy().into()), path_bytes(path));
                output.json_item(&Refusal { file, file_bytes, failure });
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
    #[serde(skip_serializing_if = "Option::is_none")]
    file_bytes: Option<Vec<u8>>,
    #[serde(flatten)]
    failure: Failure,
}

/// Says why the stages cannot be taken together.
pub fn refuse(output: &mut Output, subject: &str, failure: Failure) {
    output.fail(subject, &failure);
    output.json_item(&Refusal { file: None, file_bytes: None, failure });
}

impl<'a> Stages<'a> {
    fn add(
        &mut self,
        path: &Path,
        selection: &Selection,
        types: &'a TypeCache,
        output: &Output,
    ) -> Result<(), Failure> {
        let (module, file) = (Module::read(path, selection, types)?, path_name(path));
        module.check_shared_budget()?;
        let unknown = self.unknown_entries.get_or_insert_with(|| module.unknown_entries.clone());
        unknown.retain(|wanted| module.unknown_entries.contains(wanted));
        let has_several = module.entries.len() > 1;
        for entry in module.entries {
            let interface = entry.interface?;
            output.warn(&file, &reader_warnings(&interface));
            self.origins.push(Stage {
                file: path.to_string_lossy().into(),
                file_bytes: path_bytes(path),
                entry_point: entry.name.clone(),
                stage: interface.shader.info.stage.name().to_string(),
                label: if has_several { format!("{file}: `{}`", entry.name) } else { file.clone() },
            });
            self.interfaces.push(interface);
        }
        Ok(())
    }

    /// The library knows shaders by their indices, and nothing of the command's options.
    pub fn explain(&self, cause: LinkError) -> Failure {
        let label = |index: usize| &self.origins[index].label;
        Failure::unreadable(match cause {
            LinkError::NotVulkan(index)
                if self.interfaces[index].environment == Environment::OpenGl =>
            {
                format!(
                    "{} is taken to be for OpenGL, which has no pipeline layouts. For Vulkan, give --environment vulkan",
                    label(index)
                )
            }
            LinkError::NotVulkan(index) => {
                format!("{} is not an entry point for Vulkan", label(index))
            }
            LinkError::Incomplete(index, cause) => format!("{}: {cause}", label(index)),
            LinkError::Repeated(stage, pair) => {
                let [first, second] = pair.map(|index| &self.origins[index]);
                let [one, other] = [first, second].map(|side| {
                    format!("`{}` of {}", side.entry_point, name(side.file.as_bytes()))
                });
                let advice = if first.entry_point == second.entry_point {
                    "leave one out"
                } else {
                    "choose one with --entry"
                };
                format!("{one} and {other} are both {} shaders: {advice}", stage.name())
            }
            LinkError::NotGraphics(nir::Stage::Compute) => {
                format!("{cause}: use `nirlayout check` and `nirlayout layout` for it")
            }
            cause => cause.to_string(),
        })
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
