"""Mesa's releases, compared afresh, and the copy of the library that goes into them."""

import time
from functools import partial
from pathlib import Path

from checks.support.commands import attempt, describe, run
from checks.support.context import Context
from checks.support.needs import MESA_BUILD_TOOLS, REFERENCE_VERSION, Needs
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report
from mesa.patch import LIBRARY
from mesa.remembered import TESTED

from .trees import apply, editable, work_for

MOST_LINES = 12_000
RELEASES = dict(line.split() for line in TESTED.read_text().splitlines() if not line.startswith("#"))


def _check_copy(tree: Path, work: Path, report: Report) -> None:
    library = tree / LIBRARY
    files = [path for path in library.rglob("*") if path.is_file()]
    lines = sum(path.read_text().count("\n") for path in files)
    report.expect(
        lines <= MOST_LINES, f"the copy has at most {MOST_LINES:,} lines ({lines:,}, in {len(files)} files)"
    )
    sources = [path for path in files if path.suffix == ".rs"]
    report.expect_success(attempt("rustfmt", "--check", *sources, cwd=tree), "rustfmt leaves it as it is")

    # Without assertions, and as the comparison built it.
    command = run("ninja", "-C", work / "build", "-t", "commands", "-s", LIBRARY / "nirlayout.o")
    flags = ["--cfg=in_mesa", "--cfg=c_library", "--cfg=hidden_symbols", "--edition=2021", "-Cpanic=abort"]
    flags += ["--cfg=mediump_outputs"] * ("mediump_outputs" in command)
    flags += ["--crate-type=staticlib", "--emit=metadata", f"--out-dir={tree.parent}", "-Dwarnings"]
    flags += ["-Wclippy::undocumented_unsafe_blocks", str(library / "src/lib.rs")]
    env = {"OUT_DIR": str(work / "build" / LIBRARY), "CLIPPY_CONF_DIR": str(ROOT)}
    for name, assertions in {"off": [], "on": ["--cfg=mesa_assertions"]}.items():
        outcome = attempt("clippy-driver", *flags, *assertions, env=env)
        report.expect_success(outcome, f"with assertions {name}, it has no dead code and no other warning")


def _check_stop(work: Path, report: Report) -> None:
    outcome = attempt(work / "ours", "glsl_get_struct_field")
    cause = "nirlayout: glsl_get_struct_field: `Empty` has too few members for that index"
    stops = cause in outcome.stderr and "gives a failed assertion" in outcome.stdout
    report.expect(
        stops, "with assertions on, a member past the end prints the cause and aborts", describe(outcome)
    )


def check_release(version: str, context: Context, report: Report) -> None:
    tree, work = (
        editable(context.mesa_tree(version), context.scratch("release") / "tree"),
        work_for(context, version),
    )
    start = time.monotonic()
    outcome = apply(tree, "--compare", f"--work={work}")
    report.expect_success(
        outcome, f"the comparison alone accepts {version} ({time.monotonic() - start:.0f} s)"
    )
    report.expect(RELEASES[version] in outcome.stdout, f"{TESTED.name} has its hash", outcome.stdout)
    _check_copy(tree, work, report)
    _check_stop(work, report)


for release in RELEASES:
    check(
        f"follow/{release}",
        MESA_BUILD_TOOLS | Needs(mesa=(release,)),
        ci=release == REFERENCE_VERSION,
        summary=f"the library's symbols, answers and blobs are those of Mesa {release}, in a small and tidy copy",
    )(partial(check_release, release))
