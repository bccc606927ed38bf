//! `nirlayout link`.

use std::collections::HashSet;

use clap::Args;
use nirlayout::nir::Shader;
use nirlayout::reflect::block::TypeName;
use nirlayout::reflect::link::{self, LinkOptions, LinkRule, StageInterface};
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::{Mutable, Selection};
use crate::output::Output;
use crate::report::{Failure, Section, environment_advice, name, variable_name};
use crate::stages::{Diagnostic, Stage, StageFiles, Stages, diagnostic, refuse};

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
    pub fn options(&self, mutable: &Mutable) -> LinkOptions {
        let mut options = LinkOptions::default();
        options.lacks_maintenance4 = self.no_maintenance4;
        options.lacks_geometry_streams = self.no_geometry_streams;
        options.rasterization_stream = self.rasterization_stream;
        options.allows_mutable = mutable.is_allowed;
        options
    }
}

#[derive(Serialize)]
struct Pipeline {
    valid: bool,
    stages: Vec<Stage>,
    interfaces: Vec<Interface>,
    /// Those about the whole pipeline.
    diagnostics: Vec<Diagnostic>,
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

impl Interface {
    /// `pair` has the indices of the producer and the consumer.
    fn new(stages: &Stages, pair: [usize; 2], found: StageInterface) -> Result<Self, Failure> {
        let [producer, consumer] = pair.map(|index| &stages.interfaces[index].shader);
        let budget = &stages.budget;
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
            let [output, input] = pair.map(|shader| found.variable_of(shader));
            if found.is_error() {
                faulty.insert((output, input));
            }
            let mut shown = diagnostic(found.rule, found.severity, found.message);
            shown.subjects.output = variable(producer, output)?.map(|variable| variable.name);
            shown.subjects.input = variable(consumer, input)?.map(|variable| variable.name);
            diagnostics.push(shown);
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
        let columns = &["location", "component", "output", "type", "", "input", "type"];
        let table = Section::table(title, columns, self.connections.iter().map(Connection::row));
        Section { notes: self.diagnostics.iter().map(ToString::to_string).collect(), ..table }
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
    fn new(
        stages: &Stages,
        selection: &Selection,
        mut found: link::Pipeline,
    ) -> Result<Self, Failure> {
        for found in &mut found.diagnostics {
            let first = found.variables().next();
            if let (LinkRule::Resource(rule), Some((shader, _))) = (found.rule, first) {
                found.message += environment_advice(rule, &stages.interfaces[shader], selection);
            }
        }
        let valid = found.links();
        let interfaces = found.order.windows(2).zip(found.interfaces);
        let interfaces = interfaces
            .map(|(pair, interface)| Interface::new(stages, [pair[0], pair[1]], interface));
        let diagnostics = found.diagnostics.iter().map(|found| stages.diagnostic(found));
        Ok(Self {
            valid,
            stages: found.order.iter().map(|&index| stages.origins[index].clone()).collect(),
            interfaces: interfaces.collect::<Result<_, _>>()?,
            diagnostics: diagnostics.collect(),
        })
    }

    fn show(&self, files: &StageFiles, output: &mut Output) {
        let labels: Vec<_> = self.stages.iter().map(|stage| stage.label.as_str()).collect();
        let verdict = if self.valid { "the stages match" } else { "the stages do not match" };
        let remarks = self.diagnostics.iter().map(ToString::to_string).chain([verdict.into()]);
        let interfaces = self.interfaces.iter().map(Interface::section);
        let sections = interfaces.chain(remarks.map(Section::remark));
        let diagnostics = self.interfaces.iter().flat_map(|interface| &interface.diagnostics);
        // Ray-tracing shaders run in no order.
        let heading = labels.join(if self.interfaces.is_empty() { ", " } else { " -> " });
        files.print(output, &heading, sections, diagnostics.chain(&self.diagnostics));
        output.json_item(self);
        output.record_verdict(self.valid);
    }
}

fn link(
    stages: &Stages,
    options: &LinkOptions,
    allowed_rules: &[String],
) -> Result<link::Pipeline, Failure> {
    let found = link::link_interfaces(&Vec::from_iter(&stages.interfaces), options);
    let mut found = found.map_err(|cause| stages.explain(cause))?;
    for rule in allowed_rules.iter().map(String::as_bytes) {
        found
            .allow(rule)
            .map_err(|cause| Failure::unreadable(format!("--allow {}: {cause}", name(rule))))?;
    }
    Ok(found)
}

pub fn run(
    files: &StageFiles,
    options: &LinkOptions,
    allowed_rules: &[String],
    output: &mut Output,
) {
    let types = TypeCache::new();
    let Some(stages) = files.read(&types, output) else { return };
    let found = link(&stages, options, allowed_rules);
    match found.and_then(|found| Pipeline::new(&stages, &files.files.selection, found)) {
        Ok(pipeline) => pipeline.show(files, output),
        Err(failure) => refuse(output, "cannot link", failure),
    }
}
