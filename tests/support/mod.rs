//! What several tests share.

#![allow(clippy::incompatible_msrv, reason = "the tests are built with the current Rust")]
#![allow(dead_code, unused_imports, reason = "each test uses a part")]

pub mod generate;
pub mod growing;
pub mod module;
pub mod stored;

use std::io::Write;
use std::process::{Command, Output, Stdio};

pub fn shader(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/shaders/{name}.spv")).unwrap()
}

/// Says so loudly if `check` must be skipped.
pub fn has_programs(programs: &[&str], check: &str) -> bool {
    let is_missing = |program: &&&str| Command::new(program).arg("--version").output().is_err();
    let Some(missing) = programs.iter().find(is_missing) else { return true };
    // Straight to the stream, since the test runner hides what `eprintln!` writes.
    let message = format!("SKIPPED: {check}, since {missing} is not installed\n");
    std::io::stderr().write_all(message.as_bytes()).unwrap();
    false
}

/// The inspector, or the one that NIRLAYOUT names.
#[cfg(feature = "cli")]
pub fn inspector() -> String {
    std::env::var("NIRLAYOUT").unwrap_or(env!("CARGO_BIN_EXE_nirlayout").into())
}

#[cfg(feature = "cli")]
pub fn inspect(arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(inspector());
    command.args(arguments).current_dir("tests/shaders").env_remove("CLICOLOR_FORCE");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// What the inspector says of one module.
#[cfg(feature = "cli")]
pub fn inspect_json(arguments: &[&str], module: &[u8]) -> serde_json::Value {
    let output = inspect(&[arguments, &["--json", "-"]].concat(), module);
    serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()[0].take()
}
