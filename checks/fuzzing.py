"""A check for each target in fuzz/src/bin."""

from functools import partial

from checks.support.commands import attempt
from checks.support.context import Context
from checks.support.needs import Needs
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report


def fuzz(target: str, context: Context, report: Report) -> None:
    outcome = attempt(ROOT / "fuzz/run", target, str(context.fuzz_seconds))
    last_line = outcome.stderr.strip().rpartition("\n")[2]
    report.expect_success(outcome, f"libFuzzer finds no fault ({last_line})")


for source in sorted(ROOT.glob("fuzz/src/bin/*.rs")):
    check(
        f"fuzz/{source.stem}", Needs(debian=("g++",)), summary=f"libFuzzer runs fuzz/src/bin/{source.name}"
    )(partial(fuzz, source.stem))
