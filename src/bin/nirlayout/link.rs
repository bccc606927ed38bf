//! `nirlayout link`.

use std::collections::HashSet;
use std::path::Path;

use clap::Args;
use nirlayout::Budget;
use nirlayout::nir::Shader;
use nirlayout::reflect::block::TypeName;
use nirlayout::reflect::link::{self, LinkOptions, Severity, StageInterface};
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::{Files, Selection};
use crate::input::Module;
use crate::output::{Output, path_name};
use crate::report::{Failure, Section, Status, variable_name};

/// No pipeline has more stages, so reading more entry points would only take time.
const MOST_STAGES: usize = 5;

#[derive(Args)]
#[command(next_help_heading = "The device and the pipeline")]
pub struct Device {
    /// The device lacks maintenance4, so an output may not be longer than its input
    #[arg(long)]
    no_maintenance4: bool,
    /// The device lacks geometryStreams
    #[arg(long)]
    no_geometry_streams: bool,
    /// The geometry stream that is rasterized
    #[arg(long, value_name = "STREAM", default_value_t = 0)]
    rasterization_stream: u32,
}

impl Device {
    fn options(&self) -> LinkOptions {
        let mut options = LinkOptions::default();
        options.lacks_maintenance4 = self.no_maintenance4;
        options.lacks_geometry_streams = self.no_geometry_streams;
        options.rasterization_stream = self.rasterization_stream;
        options
    }
}

#[derive(Serialize)]
struct Pipeline {
    valid: bool,
    stages: Vec<Stage>,
    interfaces: Vec<Interface>,
    /// The rules for captures.
    diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Serialize)]
struct Stage {
    file: String,
    entry_point: String,
    stage: String,
    #[serde(skip)]
    label: String,
}

#[derive(Serialize)]
struct Interface {
    producer: String,
    consumer: String,
    valid: bool,
    connections: Vec<Connection>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Connection {
    location: Option<u32>,
    component: u32,
    patch: bool,
    output: Option<Variable>,
    input: Option<Variable>,
    valid: bool,
}

#[derive(Serialize)]
struct Variable {
    name: String,
    r#type: String,
}

#[derive(Serialize)]
struct Diagnostic {
    severity: &'static str,
    rule: &'static str,
    message: String,
    output: Option<String>,
    input: Option<String>,
}

/// An item of the JSON, when there is no pipeline to show.
#[derive(Serialize)]
struct Refusal<'f> {
    file: Option<String>,
    #[serde(flatten)]
    failure: &'f Failure,
}

impl Diagnostic {
    fn line(&self) -> String {
        format!("{}: {} [{}]", self.severity, self.message, self.rule)
    }
}

impl Interface {
    fn new(
        [producer, consumer]: [&Shader; 2],
        found: StageInterface,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let variable = |shader: &Shader, index: Option<usize>| -> Result<_, Failure> {
            let Some(index) = index else { return Ok(None) };
            let (name, ty) =
                (variable_name(shader, index), TypeName(shader.variables[index].ty).to_string());
            budget.charge_rows(1, name.len() + ty.len())?;
            Ok(Some(Variable { name, r#type: ty }))
        };
        let valid = found.matches();
        let (mut faulty, mut diagnostics) = (HashSet::new(), Vec::new());
        for found in found.diagnostics {
            budget.charge_rows(1, found.message.len())?;
            let is_error = found.severity == Severity::Error;
            if is_error {
                faulty.insert((found.output, found.input));
            }
            diagnostics.push(Diagnostic {
                severity: if is_error { "error" } else { "note" },
                rule: found.rule.reference(),
                message: found.message,
                output: variable(producer, found.output)?.map(|variable| variable.name),
                input: variable(consumer, found.input)?.map(|variable| variable.name),
            });
        }
        let mut connections = Vec::new();
        for link::Connection { output, input, location, component, patch, .. } in found.connections
        {
            let pairs = [(output, input), (output, None), (None, input)];
            let valid = !pairs.iter().any(|pair| faulty.contains(pair));
            let (output, input) = (variable(producer, output)?, variable(consumer, input)?);
            connections.push(Connection { location, component, patch, output, input, valid });
        }
        let [producer, consumer] =
            [producer, consumer].map(|side| side.info.stage.name().to_string());
        Ok(Self { producer, consumer, valid, connections, diagnostics })
    }

    fn section(&self) -> Section {
        let title = format!("{} -> {}", self.producer, self.consumer);
        if self.connections.is_empty() && self.diagnostics.is_empty() {
            return Section::remark(format!("{title}: nothing passes"));
        }
        Section {
            title,
            columns: &["location", "component", "output", "type", "", "input", "type"],
            rows: self.connections.iter().map(Connection::row).collect(),
            notes: self.diagnostics.iter().map(Diagnostic::line).collect(),
            ..Section::default()
        }
    }
}

impl Connection {
    fn row(&self) -> Vec<String> {
        let place = match self.location {
            Some(location) => [
                format!("{}{location}", if self.patch { "patch " } else { "" }),
                self.component.to_string(),
            ],
            None => ["built-in".into(), String::new()],
        };
        let side = |variable: &Option<Variable>| match variable {
            Some(variable) => [variable.name.clone(), variable.r#type.clone()],
            None => ["-".into(), String::new()],
        };
        let mark = match (self.valid, &self.output, &self.input) {
            (false, ..) => "!!",
            (true, Some(_), Some(_)) => "->",
            _ => "",
        };
        [&place[..], &side(&self.output), &[mark.into()], &side(&self.input)].concat()
    }
}

impl Pipeline {
    fn new(stages: &[(Stage, Shader)], options: &LinkOptions) -> Result<Self, Failure> {
        let shaders: Vec<_> = stages.iter().map(|(_, shader)| shader).collect();
        let found = link::link_pipeline(&shaders, options)?;
        let (valid, budget) = (found.links(), Budget::default());
        let interfaces = found.order.windows(2).zip(found.interfaces).map(|(pair, interface)| {
            Interface::new([shaders[pair[0]], shaders[pair[1]]], interface, &budget)
        });
        let diagnostics = found.violations.into_iter().map(|violation| Diagnostic {
            severity: "error",
            rule: violation.rule.reference(),
            message: violation.message,
            output: None,
            input: None,
        });
        Ok(Self {
            valid,
            stages: found.order.iter().map(|&index| stages[index].0.clone()).collect(),
            interfaces: interfaces.collect::<Result<_, _>>()?,
            diagnostics: diagnostics.collect(),
        })
    }

    fn show(&self, output: &mut Output) {
        let labels: Vec<_> = self.stages.iter().map(|stage| stage.label.as_str()).collect();
        let verdict = if self.valid { "the stages match" } else { "the stages do not match" };
        let remarks = self.diagnostics.iter().map(Diagnostic::line).chain([verdict.into()]);
        let interfaces = self.interfaces.iter().map(Interface::section);
        output.sections(&labels.join(" -> "), interfaces.chain(remarks.map(Section::remark)));
        output.json_item(self);
        output.raise(if self.valid { Status::Fine } else { Status::Invalid });
    }
}

fn read<'a>(
    path: &Path,
    selection: &Selection,
    types: &'a TypeCache,
    stages: &mut Vec<(Stage, Shader<'a>)>,
    output: &Output,
) -> Result<(), Failure> {
    let (module, file) = (Module::read(path, selection, types)?, path_name(path));
    for entry in &module.entries {
        if stages.len() == MOST_STAGES {
            return Err(Failure::unreadable(format!(
                "a pipeline has at most {MOST_STAGES} shaders"
            )));
        }
        let interface = entry.interface()?;
        output.warn(&file, &entry.warnings);
        let stage = Stage {
            file: path.to_string_lossy().into(),
            entry_point: entry.name.clone(),
            stage: interface.shader.info.stage.name().to_string(),
            label: if module.entries.len() == 1 {
                file.clone()
            } else {
                format!("{file}: `{}`", entry.name)
            },
        };
        stages.push((stage, interface.shader.clone()));
    }
    Ok(())
}

/// Says why there is no pipeline to show. `path` is the file at fault, if one is.
fn refuse(output: &mut Output, path: Option<&Path>, failure: &Failure) {
    output.fail(path.map_or("cannot link".into(), path_name), failure);
    output.json_item(&Refusal { file: path.map(|path| path.to_string_lossy().into()), failure });
}

pub fn run(files: &Files, device: &Device, output: &mut Output) {
    let (types, mut stages, mut is_complete) = (TypeCache::new(), Vec::new(), true);
    for path in &files.files {
        if let Err(failure) = read(path, &files.selection, &types, &mut stages, output) {
            refuse(output, Some(path), &failure);
            is_complete = false;
        }
    }
    match is_complete.then(|| Pipeline::new(&stages, &device.options())) {
        Some(Ok(pipeline)) => pipeline.show(output),
        Some(Err(failure)) => refuse(output, None, &failure),
        None => {}
    }
}
