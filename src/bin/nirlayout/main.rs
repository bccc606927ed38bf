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
use nirlayout::spirv::Need;
use output::Output;

fn main() -> ExitCode {
    run(Arguments::from_words(std::env::args_os()))
}

/// The fuzzer starts here, with this file as one of its modules.
pub(crate) fn run(Arguments { command }: Arguments) -> ExitCode {
    let mut whole_output = Output::new(command.format());
    let output = &mut whole_output;
    match command {
        Command::Interface { files, info, .. } => {
            each_shader::run(&files, output, |read, budget| interface::report(read, budget, info))
        }
        Command::Blocks { files, choice, .. } => blocks::run(&files, &choice, output),
        Command::Struct { lang, files, choice } => structs::run(&files, &choice, lang, output),
        Command::Diff { old, new, selection, .. } => diff::run([&old, &new], &selection, output),
        Command::Xfb { files, list, .. } => each_shader::run(&files, output, |read, budget| {
            read.require(Need::Varyings)?;
            xfb::report(&read.shader, budget, &list)
        }),
        Command::Link { stages, allowed_rules, mutable, device } => {
            link::run(&stages, &device.options(&mutable), &allowed_rules, output)
        }
        Command::Layout { stages, include_unused, mutable } => {
            layout::run(&stages, include_unused, &mutable, output)
        }
        Command::Check { files, limits, mutable, .. } => {
            each_shader::run(&files, output, |read, budget| {
                check::report(read, budget, &files.selection, &mutable, &limits)
            })
        }
    }
    whole_output.finish()
}
