"""Every command of the inspector, in every format, on each growing shape at two sizes."""

from checks.support.commands import attempt
from checks.support.context import Context, build_inspector
from checks.support.needs import Needs
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report


@check("speed/inspector", Needs(debian=("time",)))
def growth(context: Context, report: Report) -> None:
    """the inspector's time, memory and output grow as its input does"""
    inspector = context.given_inspector or build_inspector(ROOT, "--release")
    test = ["cargo", "test", "--quiet", "--locked", "--test=growth", "--", "--ignored", "--nocapture"]
    outcome = attempt(*test, env={"NIRLAYOUT": str(inspector)}, cwd=ROOT)
    if context.verbose:
        report.note(outcome.stdout)
    report.expect_success(outcome, "ten times the input costs about ten times as much, or is refused")
