//! The `nirlayout` command. docs/inspector.md describes its output.

#![forbid(unsafe_code)]

mod arguments;
mod blocks;
mod byte_map;
mod capture_list;
mod check;
mod diff;
mod each_shader;
mod input;
mod interface;
mod layouts;
mod limits;
mod link;
mod output;
mod report;
mod structs;
mod svg;
mod text;
mod xfb;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use output::{Format, Output};

fn main() -> ExitCode {
    match Arguments::parse().command {
        Command::Interface { files, json } => Output::with(json.format(), |output| {
            each_shader::run(&files, output, interface::report);
        }),
        Command::Blocks { files, drawing, choice } => Output::with(drawing.format(), |output| {
            each_shader::run(&files, output, |subject| blocks::report(subject, &choice));
            choice.report_missing(output);
        }),
        Command::Struct { lang, files, choice } => Output::with(Format::Text, |output| {
            structs::run(&files, &choice, lang, output);
            choice.report_missing(output);
        }),
        Command::Diff { old, new, selection, json } => Output::with(json.format(), |output| {
            diff::run([&old, &new], &selection, output);
        }),
        Command::Xfb { files, drawing, list } => Output::with(drawing.format(), |output| {
            each_shader::run(&files, output, |subject| xfb::report(subject, &list));
        }),
        Command::Link { files, json, device } => {
            Output::with(json.format(), |output| link::run(&files, &device, output))
        }
        Command::Check { files, json, limits } => Output::with(json.format(), |output| {
            each_shader::run(&files, output, |subject| check::report(subject, &limits.limits()));
        }),
    }
}
