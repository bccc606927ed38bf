"""The feature option of a patched tree."""

import os
import shlex
from pathlib import Path

from checks.support.commands import Outcome, attempt, defined_symbols, describe, offline_wrapper
from checks.support.report import Report

from .suite import inside_mesa
from .workspace import Workspace, compile_commands


def _path_without_rust(folder: Path) -> Path:
    """A folder with every program on the path but Rust's."""
    for directory in map(Path, os.get_exec_path()):
        for program in directory.glob("*"):
            stand_in = folder / program.name
            if not program.name.startswith(("rust", "cargo")) and not stand_in.exists():
                # Not a link, through which Python would lose its virtual environment.
                stand_in.write_text(f'#!/bin/sh\nexec {shlex.quote(str(program.absolute()))} "$@"\n')
                stand_in.chmod(0o755)
    return folder


def _setup(work: Workspace, path: Path, option: str, *wrapper: str) -> tuple[Path, Outcome]:
    build = work.scratch("option-build")
    command = [*wrapper, *work.setup_command(build), "--wrap-mode=nodownload", f"-Dnirlayout={option}"]
    return build, attempt(*command, env={"PATH": str(path)})


def _is_stock(build: Path, outcome: Outcome, reason: str) -> bool:
    return (
        outcome.returncode == 0
        and reason in outcome.stdout
        and any(file.name == "glsl_types.c" for file in compile_commands(build))
        and attempt("ninja", "-C", build, "src/compiler/libcompiler.a").returncode == 0
    )


@inside_mesa("option")
def check_option(work: Workspace, report: Report) -> None:
    """the library is used where rustc is, with no cargo or network, and else Mesa's own C"""
    path = _path_without_rust(work.scratch("option-path"))
    build, outcome = _setup(work, path, "auto")
    report.expect(
        _is_stock(build, outcome, "no working rustc"), "without rustc, auto is stock", describe(outcome)
    )
    _, outcome = _setup(work, path, "enabled")
    stops = outcome.returncode != 0 and "no working rustc" in outcome.stdout
    report.expect(stops, "without rustc, enabled stops and says why", describe(outcome))

    rustc = Path(attempt("rustc", "--print=sysroot").stdout.strip(), "bin/rustc")
    (path / "rustc").symlink_to(rustc)
    report.note(attempt(rustc, "--version").stdout.strip())
    build, outcome = _setup(work, path, "disabled")
    report.expect(_is_stock(build, outcome, "the option is disabled"), "disabled is stock", describe(outcome))

    if not (offline := offline_wrapper()):
        report.skip("the network stays, since unshare may not take it away here")
    build, outcome = _setup(work, path, "auto", *offline)
    archive = "src/compiler/libcompiler.a"
    if outcome.returncode == 0:
        outcome = attempt(*offline, "ninja", "-C", build, archive, env={"PATH": str(path)})
    report.expect(
        outcome.returncode == 0 and "nirlayout_take_error" in defined_symbols(build / archive),
        "with rustc alone, auto builds the library",
        describe(outcome),
    )
