"""Mesa 26.1.6, changed as a release might change it."""

from pathlib import Path

from checks.support.commands import attempt, describe, run
from checks.support.context import Context
from checks.support.libraries import MESA_OPTIONS
from checks.support.needs import MESA_BUILD_TOOLS, Needs
from checks.support.registry import check
from checks.support.report import Report
from mesa.compare.build import native_file

from . import edits
from .trees import apply, contents, editable, work_for

VERSION = "26.1.6"


def _changed(context: Context, changes: list[edits.Edit], *, is_patched: bool = False) -> Path:
    tree = editable(context.mesa_tree(VERSION), context.scratch("change") / "tree")
    if is_patched:
        apply(tree).check_returncode()
    edits.make(tree, changes)
    return tree


def _builds_mesas_own(tree: Path, cause: str, report: Report, claim: str) -> None:
    build = tree.with_name("build")
    options = [*MESA_OPTIONS, "-Doptimization=0", "-Dnirlayout=auto", native_file(tree.parent)]
    summary = run("meson", "setup", build, tree, *options).partition("Types and transform feedback")[2]
    report.expect("Mesa's own C" in summary and cause in summary, claim, summary)
    outcome = attempt("ninja", "-C", build, "src/compiler/libcompiler.a")
    report.expect(
        outcome.returncode == 0 and "glsl_types.c.o" in outcome.stdout, "and builds", describe(outcome)
    )


@check("follow/changes", MESA_BUILD_TOOLS | Needs(mesa=(VERSION,)))
def check_changes(context: Context, report: Report) -> None:
    """a routine change to Mesa is followed, and any other is named and leaves Mesa's C in place"""
    work = f"--work={work_for(context, VERSION)}"
    for name, changes in edits.ROUTINE.items():
        if context.workload in name:
            tree = _changed(context, changes)
            outcome = apply(tree, work)
            is_accepted = outcome.returncode == 0 and "All is equal" in outcome.stdout
            report.expect(is_accepted, f"{name}: the library gives the tree's own answers", describe(outcome))
            report.expect("Comparing" not in apply(tree, work).stdout, "and that is remembered")

    for name, (function, changes) in edits.BEHAVIOURAL.items():
        if context.workload in name:
            tree = _changed(context, changes)
            before, outcome = contents(tree), apply(tree, work)
            is_refused = (
                outcome.returncode != 0 and f"{function}: " in outcome.stderr and contents(tree) == before
            )
            report.expect(is_refused, f"{name}: {function} is named, and nothing changes", describe(outcome))
            report.note(outcome.stderr)
            tree = _changed(context, changes, is_patched=True)
            _builds_mesas_own(tree, changes[0].file, report, "a tree that was patched earlier uses Mesa's C")
