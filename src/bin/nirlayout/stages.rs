//! What `link` and `layout` share: the entry points of several files, taken together.

use std::fmt::{self, Display};
use std::path::Path;

use nirlayout::nir::{self, Rule, Severity, Subject};
use nirlayout::spirv::Interface;
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::{Files, Selection};
use crate::input::Module;
use crate::output::{Output, path_name};
use crate::report::{Failure, severity_name};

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
}

#[derive(Serialize)]
pub struct Diagnostic {
    pub severity: &'static str,
    pub rule: &'static str,
    pub message: String,
    pub output: Option<String>,
    pub input: Option<String>,
}

impl Diagnostic {
    pub fn new(rule: impl Rule, severity: Severity, message: String) -> Self {
        Self {
            severity: severity_name(severity),
            rule: rule.reference(),
            message,
            output: None,
            input: None,
        }
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {} [{}]", self.severity, self.message, self.rule)
    }
}

/// An item of the JSON, when there is nothing to show.
#[derive(Serialize)]
struct Refusal<'f> {
    file: Option<String>,
    #[serde(flatten)]
    failure: &'f Failure,
}

/// Says why the stages cannot be taken together.
pub fn refuse(output: &mut Output, subject: &str, failure: &Failure) {
    output.fail(subject, failure);
    output.json_item(&Refusal { file: None, failure });
}

impl<'a> Stages<'a> {
    /// Reads at most `most` entry points. Gives `None` after reporting each file that cannot be read.
    pub fn read(
        files: &Files,
        types: &'a TypeCache,
        most: usize,
        output: &mut Output,
    ) -> Option<Self> {
        let (mut stages, mut is_complete) = (Self::default(), true);
        for path in &files.files {
            if let Err(failure) = stages.add(path, &files.selection, types, most, output) {
                output.fail(path_name(path), &failure);
                output.json_item(&Refusal {
                    file: Some(path.to_string_lossy().into()),
                    failure: &failure,
                });
                is_complete = false;
            }
        }
        is_complete.then_some(stages)
    }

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
        let has_several = module.entries.len() > 1;
        for entry in module.entries {
            if self.origins.len() == most {
                return Err(Failure::unreadable(format!("a pipeline has at most {most} shaders")));
            }
            let interface = entry.interface?;
            output.warn(&file, &entry.warnings);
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
        let mut labels =
            Vec::from_iter(found.subjects.iter().filter_map(|subject| match *subject {
                Subject::Shader(shader) | Subject::Variable { shader, .. } => {
                    Some(&*self.origins[shader].label)
                }
                _ => None,
            }));
        labels.dedup();
        let message = format!("{} ({})", found.message, labels.join(" and "));
        Diagnostic::new(found.rule, found.severity, message)
    }
}
