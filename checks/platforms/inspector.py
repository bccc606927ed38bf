"""Build the inspector for Windows, and compare what it prints under wine."""

import shutil

from checks.support.commands import STRICT, attempt, run
from checks.support.context import Context
from checks.support.paths import ROOT, SHADERS
from checks.support.registry import check
from checks.support.report import Report

from .machines import RUST_SOURCE, WINDOWS

COMMANDS = [
    "interface stage_streams.geom.spv",
    "xfb xfb_dvec3_array.vert.spv --json",
    "check bad_xfb_block_array_overlap.vert.spv",
    "struct --lang c blocks/order.frag.spv",
]


@check("platforms/windows-inspector", WINDOWS.needs)
def windows_inspector(context: Context, report: Report) -> None:
    """the inspector builds for Windows, and prints the same there"""
    rust, target = context.tools / RUST_SOURCE.folder, context.work / "platforms/inspector"
    variables = WINDOWS.environment(context) | {"RUSTC": str(rust / "bin/rustc"), "RUSTC_BOOTSTRAP": "1"}
    variables |= {"CARGO_PROFILE_DEV_OPT_LEVEL": "0", "CARGO_PROFILE_DEV_DEBUG": "false"}
    # No registry has `std` for MinGW. Cargo builds it, but not the two start files that go with it.
    start_files = context.scratch("windows-start-files")
    for name in ("rsbegin", "rsend"):
        source = rust / f"lib/rustlib/src/rust/library/rtstartup/{name}.rs"
        run(
            variables["RUSTC"],
            f"--target={WINDOWS.triple}",
            "--emit=obj",
            source,
            env=variables,
            cwd=start_files,
        )
        shutil.copy(start_files / f"{name}.o", rust / "lib/rustlib" / WINDOWS.triple / "lib")
    options = ["--locked", "-Zbuild-std", f"--target={WINDOWS.triple}", f"--target-dir={target}"]
    run(
        rust / "bin/cargo",
        "build",
        "--no-default-features",
        "--features=cli",
        *options,
        env=variables,
        cwd=ROOT,
    )

    program = target / WINDOWS.triple / "debug/nirlayout.exe"
    stand_in = ROOT / "checks/platforms/process_prng.c"
    run(*WINDOWS.binaries["c"], *STRICT, "-shared", stand_in, "-o", program.with_name("bcryptprimitives.dll"))
    for command in COMMANDS:
        here = attempt(context.inspector, *command.split(), cwd=SHADERS)
        there = WINDOWS.attempt(context, program, *command.split(), cwd=SHADERS)
        is_same = bool(here.stdout) and (here.returncode, here.stdout) == (there.returncode, there.stdout)
        report.expect(is_same, f"`{command}` gives the same text and status", there.stdout + there.stderr)
