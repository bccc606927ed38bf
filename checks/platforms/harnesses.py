"""Build the library for other machines, and run the C harnesses there, under qemu or wine."""

import json
from dataclasses import replace
from pathlib import Path

from checks.support.commands import Failure, attempt, describe, run
from checks.support.context import Context
from checks.support.needs import Needs
from checks.support.paths import MESON, ROOT, include_flags
from checks.support.registry import check
from checks.support.report import Report

from .machines import MUSL, S390X, UNDER_QEMU, WINDOWS, Machine


def configure(context: Context, machine: Machine, *options: str) -> Path:
    """The machine's build of the stand-alone library. It is kept, so a later run builds only what changed."""
    folder = context.work / "platforms"
    folder.mkdir(parents=True, exist_ok=True)
    build = folder / machine.name
    if not (build / "build.ninja").exists():
        command = [machine.cross_file(folder), "-Dbuildtype=release", "-Doptimization=1", "-Dwerror=true"]
        # Asked for its version, zig's compiler leaves an empty object in the current folder.
        run(MESON, "setup", build, ROOT, *command, *options, env=machine.environment(context), cwd=folder)
    return build


def with_harnesses(context: Context, machine: Machine, *targets: str) -> Path:
    # The hidden object differs only in its symbols, and the native tests already build it for ELF.
    one_object = [] if machine is WINDOWS else ["-Dexport_static=true"]
    build = configure(context, machine, "-Dtests=true", *one_object)
    run(MESON, "compile", "-C", build, *targets, env=machine.environment(context))
    return build


def run_harnesses(context: Context, report: Report, machine: Machine) -> None:
    build = with_harnesses(context, machine)
    options = ["--no-suite=scripts", "--timeout-multiplier=10", "--print-errorlogs"]
    if machine is WINDOWS:
        # Under wine, two programs that call tmpfile at once can choose the same name.
        options.append("--num-processes=1")
    outcome = attempt(MESON, "test", "-C", build, *options, env=machine.environment(context))
    results = [json.loads(line) for line in (build / "meson-logs/testlog.json").read_text().splitlines()]
    if not results:
        raise Failure(describe(outcome))
    failed = [f"{test['name']}: {test['result']}" for test in results if test["result"] != "OK"]
    report.expect(
        not failed and outcome.returncode == 0,
        f"all {len(results)} harnesses pass, static and shared, with Mesa's recorded answers among them",
        "\n".join([*failed, describe(outcome)]),
    )


def register(machine: Machine) -> None:
    summary = f"the C harnesses pass on {machine.name}"

    @check(f"platforms/{machine.name}", machine.needs, ci=machine in (S390X, WINDOWS), summary=summary)
    def passes(context: Context, report: Report) -> None:
        run_harnesses(context, report, machine)


for listed in [*UNDER_QEMU.values(), MUSL, WINDOWS]:
    register(listed)

PROTECTED = replace(UNDER_QEMU["aarch64"], name="bti", c_args=["-mbranch-protection=standard"])


@check("platforms/branch-protection", PROTECTED.needs | Needs(debian=("binutils-aarch64-linux-gnu",)))
def branch_protection(context: Context, report: Report) -> None:
    """with -mbranch-protection=standard, a driver keeps BTI and PAC, and runs with BTI enforced"""
    build = with_harnesses(context, PROTECTED)
    # Debian's start files and libgcc lack the note, and would take it from any library.
    marked = context.scratch("branch-protection") / "libnirlayout.so.2"
    compile_c = [*PROTECTED.binaries["c"], *PROTECTED.c_args, *include_flags(), "-shared", "-fPIC"]
    archive = ["-Wl,--whole-archive", str(build / "libnirlayout.a"), "-Wl,--no-whole-archive"]
    run(*compile_c, "-nostartfiles", "-o", marked, ROOT / "examples/stream_out.c", *archive)
    notes = run("readelf", "--notes", marked)
    report.expect("BTI, PAC" in notes, "a driver that links the library is marked for BTI and PAC", notes)

    listing = run("aarch64-linux-gnu-objdump", "--disassemble", build / "libnirlayout.a")
    functions = [text for text in listing.split("\n\n") if ">:\n" in text]
    report.expect_none(
        (text.split("\n")[0] for text in functions if "\tbl\t" in text and "paciasp" not in text),
        f"each of the {len(functions)} functions signs its return address if it makes a call",
    )

    # The loader guards the pages of a marked library, and qemu then traps a branch that misses a pad.
    wrapper = [*PROTECTED.binaries["exe_wrapper"], "-cpu", "max,pauth-impdef=on"]
    for name in ("abi", "classic", "extensions", "refusals"):
        program = build / f"ctests/{name}-shared"
        outcome = attempt(*wrapper, "-E", f"LD_PRELOAD={marked}", program, cwd=ROOT / "tests/shaders")
        report.expect_success(outcome, f"{name} passes with the marked library")
