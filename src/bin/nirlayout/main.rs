//! The `nirlayout` command. docs/inspector.md describes its output.

#![forbid(unsafe_code)]

pub(crate) mod arguments;
pub(crate) mod block_choice;
pub(crate) mod blocks;
pub(crate) mod byte_map;
pub(crate) mod capture_list;
pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod each_shader;
pub(crate) mod input;
pub(crate) mod interface;
pub(crate) mod layout;
pub(crate) mod link;
pub(crate) mod output;
pub(crate) mod report;
pub(crate) mod stages;
pub(crate) mod structs;
pub(crate) mod svg;
pub(crate) mod text;
pub(crate) mod xfb;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use output::{Format, Output};

fn main() -> ExitCode {
    run(Arguments::from_words(std::env::args_os()))
}

/// The fuzzer starts here, with this file as one of its modules.
pub(crate) fn run(arguments: Arguments) -> ExitCode {
    match arguments.command {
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
        Command::Link { files, json, verbosity, device } => {
            Output::with(json.format(), |output| link::run(&files, &device, &verbosity, output))
        }
        Command::Layout { files, json, verbosity, include_unused } => {
            Output::with(json.format(), |output| {
                layout::run(&files, include_unused, &verbosity, output)
            })
        }
        Command::Check { files, json, limits } => Output::with(json.format(), |output| {
            each_shader::run(&files, output, |subject| check::report(subject, &limits.limits()));
        }),
    }
}
