"""A check for each target in fuzz/src/bin, and one that runs them all briefly."""

from functools import partial

from checks.support.commands import Outcome, attempt, each
from checks.support.context import Context
from checks.support.needs import Needs
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report

RUN = ROOT / "fuzz/run"
TARGETS = sorted(source.stem for source in ROOT.glob("fuzz/src/bin/*.rs"))
LIBFUZZER = Needs(debian=("g++",))
BRIEF_SECONDS = 8


def expect_no_fault(report: Report, target: str, outcome: Outcome) -> None:
    last_line = outcome.stderr.strip().rpartition("\n")[2]
    report.expect_success(outcome, f"libFuzzer finds no fault in {target} ({last_line})")


@check("fuzz/brief", LIBFUZZER, ci=True)
def brief(_: Context, report: Report) -> None:
    """libFuzzer runs every target for a few seconds"""
    outcomes = each(lambda target: attempt(RUN, "--brief", target, str(BRIEF_SECONDS)), TARGETS)
    for target, outcome in zip(TARGETS, outcomes):
        expect_no_fault(report, target, outcome)


def fuzz(target: str, context: Context, report: Report) -> None:
    expect_no_fault(report, target, attempt(RUN, target, str(context.fuzz_seconds)))


for name in TARGETS:
    check(f"fuzz/{name}", LIBFUZZER, summary=f"libFuzzer runs fuzz/src/bin/{name}.rs")(partial(fuzz, name))
