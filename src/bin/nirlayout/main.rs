//! The `nirlayout` command. docs/inspector.md describes its output.

#![forbid(unsafe_code)]

mod arguments;
mod blocks;
mod byte_map;
mod check;
mod each_shader;
mod input;
mod limits;
mod members;
mod output;
mod report;
mod svg;
mod text;
mod xfb;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    match Arguments::parse().command {
        Command::Xfb { inputs, drawing } => {
            each_shader::run(&inputs, drawing.format(&inputs), xfb::report)
        }
        Command::Blocks { inputs, drawing, rule } => {
            each_shader::run(&inputs, drawing.format(&inputs), |subject| {
                blocks::report(subject, rule)
            })
        }
        Command::Check { inputs, limits } => {
            each_shader::run(&inputs, inputs.format(), |subject| {
                check::report(subject, &limits.limits())
            })
        }
    }
}
