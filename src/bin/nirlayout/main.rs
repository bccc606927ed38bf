//! The `nirlayout` command. docs/inspector.md describes its output.

#![forbid(unsafe_code)]

mod arguments;
mod blocks;
mod byte_map;
mod check;
mod members;
mod report;
mod svg;
mod text;
mod xfb;

use std::ffi::CString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use nirlayout::nir::{Shader, Stage};
use nirlayout::types::TypeCache;
use nirlayout::{Escaped, spirv};
use serde::Serialize;

use arguments::{Arguments, Command, Inputs};
use report::{Failure, Report, Status};

const HOW_TO_COMPILE: &str = "Compile GLSL with `glslangValidator -V FILE -o FILE.spv`, \
    HLSL with `-D -e main` as well, and SPIR-V assembly with `spirv-as FILE -o FILE.spv`.";

#[derive(Serialize)]
struct Inspected<R> {
    file: String,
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

fn read<'a>(types: &'a TypeCache, path: &Path, entry: Option<&str>) -> Result<Shader<'a>, Failure> {
    let mut module = Vec::new();
    match path == Path::new("-") {
        true => io::stdin().read_to_end(&mut module)?,
        false => std::fs::File::open(path)?.read_to_end(&mut module)?,
    };
    let error = match spirv::read(types, &module, entry.map(str::as_bytes)) {
        Ok(shader) => return Ok(shader),
        Err(error) => error,
    };
    let problem = match error {
        spirv::Error::NotSpirv => {
            return Err(Failure::unreadable(format!("{error}. {HOW_TO_COMPILE}")));
        }
        spirv::Error::NoEntryPoint { .. } => "no such entry point",
        spirv::Error::SeveralEntryPoints { .. } => "several entry points fit",
        _ => return Err(error.into()),
    };
    let spell =
        |(name, stage): &(CString, Stage)| format!("{}:{}", Escaped(name.to_bytes()), stage.name());
    let choices: Vec<_> = spirv::entry_points(&module)?.iter().map(spell).collect();
    Err(Failure::unreadable(match choices.is_empty() {
        true => "the module has no entry point".into(),
        false => format!("{problem}. Give --entry one of {}", choices.join(", ")),
    }))
}

fn inspect<R>(
    path: &Path,
    inputs: &Inputs,
    make: impl Fn(&Shader) -> Result<R, Failure>,
) -> Inspected<R> {
    let types = TypeCache::new();
    let done = read(&types, path, inputs.entry.as_deref()).and_then(|shader| {
        Ok(Outcome::Done { stage: shader.info.stage.name().to_string(), report: make(&shader)? })
    });
    Inspected { file: path.to_string_lossy().into(), outcome: done.unwrap_or_else(Outcome::Failed) }
}

/// Raises `status` as it goes, so that it still holds if the output is cut off.
fn run<R: Report>(
    inputs: &Inputs,
    as_svg: bool,
    status: &mut Status,
    make: impl Fn(&Shader) -> Result<R, Failure>,
) -> io::Result<()> {
    let mut out = io::BufWriter::new(anstream::stdout().lock());
    let (mut documents, mut sections) = (Vec::new(), Vec::new());
    for path in &inputs.files {
        let inspected = inspect(path, inputs, &make);
        let file = Escaped(path.as_os_str().as_encoded_bytes()).to_string();
        match &inspected.outcome {
            Outcome::Failed(failure) => {
                *status = failure.status.max(*status);
                writeln!(io::stderr(), "nirlayout: {file}: {}", failure.error)?;
            }
            Outcome::Done { stage, report } => {
                *status = report.status().max(*status);
                for problem in report.problems() {
                    writeln!(io::stderr(), "nirlayout: {file}: {problem}")?;
                }
                let heading = format!("{file}: {stage} shader");
                if as_svg {
                    sections.push((heading, report.sections()));
                } else if !inputs.json {
                    text::write(&mut out, &heading, &report.sections())?;
                    out.flush()?;
                }
            }
        }
        documents.extend(inputs.json.then_some(inspected));
    }
    if inputs.json {
        serde_json::to_writer_pretty(&mut out, &documents)?;
        writeln!(out)?;
    } else if as_svg {
        out.write_all(svg::draw(&sections).as_bytes())?;
    }
    out.flush()
}

fn main() -> ExitCode {
    let mut status = Status::Fine;
    let written = match Arguments::parse().command {
        Command::Xfb { inputs, drawing } => run(&inputs, drawing.svg, &mut status, xfb::report),
        Command::Blocks { inputs, drawing, rule } => {
            run(&inputs, drawing.svg, &mut status, |shader| blocks::report(shader, rule))
        }
        Command::Check { inputs, limits } => {
            run(&inputs, false, &mut status, |shader| check::report(shader, &limits.limits()))
        }
    };
    if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        let _ = writeln!(io::stderr(), "nirlayout: cannot write the output: {error}");
        status = Status::Unreadable;
    }
    ExitCode::from(status as u8)
}
