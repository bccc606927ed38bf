//! The inspector on modules that name much more than their size. The speed/inspector check runs it all.

#![cfg(feature = "cli")]

mod support;

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use support::growing::{self, SHAPES};

/// `FILE` is the module, and `OTHER` the same shape at a slightly smaller size.
const COMMANDS: &[&str] = &include!("support/commands.rs");
const LIMITS: &str = "ulimit -v 1048576 && ulimit -t 5";
const OUTPUT_LIMIT: u64 = 256 << 20;

struct Run {
    /// `None` if it was killed, or printed past the limit.
    status: Option<i32>,
    output: u64,
}

/// Runs the inspector with 1 GB and 5 s of CPU.
fn run_limited(folder: &Path, prefix: &str, command: &str) -> Run {
    let program = support::inspector();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{LIMITS} && exec {prefix} \"$0\" {command} 2>&1"), &program]);
    let mut child = shell.current_dir(folder).stdout(Stdio::piped()).spawn().unwrap();
    let mut stream = io::Read::take(child.stdout.take().unwrap(), OUTPUT_LIMIT);
    let output = io::copy(&mut stream, &mut io::sink()).unwrap();
    drop(stream);
    let status = child.wait().unwrap().code();
    Run { status: status.filter(|&code| code <= 2 && output < OUTPUT_LIMIT), output }
}

#[test]
fn long_names_and_many_blocks_stay_in_proportion() {
    let folder = tempfile::tempdir().unwrap();
    for (module, command, status, times_the_input) in [
        (growing::many_blocks(1100), "blocks FILE", 0, 20),
        (growing::wide_column(10_000), "blocks FILE", 0, 5),
        (growing::block_name(10_000), "blocks --json FILE", 0, 40),
        (growing::svg_label(10_000), "blocks --svg FILE", 0, 100),
        (growing::diag_name(3000), "check FILE", 1, 50),
    ] {
        std::fs::write(folder.path().join("FILE"), &module).unwrap();
        let run = run_limited(folder.path(), "", command);
        assert_eq!(run.status, Some(status), "{command}");
        assert!(run.output < times_the_input * module.len() as u64, "{command}: {}", run.output);
    }
}

#[test]
fn variables_and_blocks_that_share_a_wide_struct_are_answered() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("OTHER"), growing::blocks_of_members(7000)).unwrap();
    for (module, command, status) in [
        (growing::shared_structs(16_000), "interface FILE", 0),
        (growing::blocks_of_members(8000), "diff FILE FILE", 0),
        (growing::blocks_of_members(8000), "diff FILE OTHER", 1),
    ] {
        std::fs::write(folder.path().join("FILE"), module).unwrap();
        assert_eq!(run_limited(folder.path(), "", command).status, Some(status), "{command}");
    }
}

#[test]
fn a_modules_entry_points_share_one_budget() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("FILE"), growing::entries_with_outputs(1000)).unwrap();
    for command in ["check FILE", "xfb FILE", "diff FILE FILE", "interface FILE", "blocks FILE"] {
        assert!(run_limited(folder.path(), "", command).status.is_some(), "{command}");
    }
    let report = support::inspect_json(&["check"], &support::shader("cases/many_entry_points"));
    assert!(report["entry_points"][299]["error"].as_str().unwrap().ends_with("Give --entry"));
}

#[test]
fn an_endless_file_is_refused_by_its_start() {
    let run = run_limited(Path::new("."), "", "xfb /dev/zero 2>&1 | grep -q 'magic number'");
    assert_eq!(run.status, Some(0));
}

/// Seconds of CPU, bytes of memory and bytes of output.
fn measure(folder: &Path, command: &str) -> (Option<i32>, [f64; 3]) {
    let run = run_limited(folder, "/usr/bin/time -q -f '%U %S %M' -o cost", command);
    let cost = std::fs::read_to_string(folder.join("cost")).unwrap();
    let cost = Vec::from_iter(cost.split_whitespace().map(|word| word.parse::<f64>().unwrap()));
    (run.status, [cost[0] + cost[1], 1024.0 * cost[2], run.output as f64])
}

#[test]
#[ignore = "it measures time: the speed/inspector check runs it"]
fn ten_times_the_size_costs_about_ten_times_as_much() {
    /// Below these, memory and output are mostly those of starting.
    const FLOORS: [f64; 3] = [0.0, 4e6, 1e3];
    /// GNU time rounds user and system time down, each to a hundredth of a second.
    const ROUNDED_OFF: f64 = 0.02;
    const ABOUT_TEN: f64 = 15.0;

    let (folder, mut failures) = (tempfile::tempdir().unwrap(), 0);
    println!("{:20} {:35} status  seconds       MB   output MB  growth", "shape", "command");
    for shape in SHAPES {
        let [small, large] = [shape.largest / 10, shape.largest].map(|size| {
            std::fs::write(folder.path().join("FILE"), (shape.make)(size)).unwrap();
            std::fs::write(folder.path().join("OTHER"), (shape.make)(size - size / 10)).unwrap();
            Vec::from_iter(COMMANDS.iter().map(|command| measure(folder.path(), command)))
        });
        for (index, command) in COMMANDS.iter().enumerate() {
            let ((small_status, mut small), (status, large)) = (small[index], large[index]);
            small[0] += ROUNDED_OFF;
            let growth = [0, 1, 2].map(|cost| large[cost] / small[cost].max(FLOORS[cost]));
            let is_linear = growth.iter().all(|&growth| growth <= ABOUT_TEN);
            let is_fine = small_status.and(status).is_some_and(|status| status == 2 || is_linear);
            failures += usize::from(!is_fine);
            println!(
                "{:20} {command:35} {:6} {:8.2} {:8.1} {:11.2}  {growth:.1?}{}",
                shape.name,
                status.unwrap_or(-1),
                large[0],
                large[1] / 1e6,
                large[2] / 1e6,
                if is_fine { "" } else { "  FAILED" }
            );
        }
    }
    assert_eq!(failures, 0);
}
