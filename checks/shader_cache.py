"""Store and restore every module of the corpus, here and on a big-endian machine."""

from functools import cache

from checks.platforms.harnesses import with_harnesses
from checks.platforms.machines import S390X
from checks.support.commands import Outcome, attempt
from checks.support.context import Context
from checks.support.needs import CORPUS
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report


@cache
def round_trip(context: Context) -> Outcome:
    source = ROOT / "ctests/standalone/round_trip.c"
    program = context.scratch("shader-cache") / "round-trip"
    return attempt(context.nirlayout.link([source], program, f"-I{ROOT / 'ctests/common'}"), *context.modules)


def judge(report: Report, outcome: Outcome) -> list[str]:
    lines = outcome.stdout.splitlines()
    report.expect_success(outcome, f"each comes back, links and stores the same ({''.join(lines[-1:])})")
    report.expect_none([line for line in lines if line.startswith("unread")], "every entry point is read")
    return lines


@check("shader-cache/corpus", CORPUS)
def corpus(context: Context, report: Report) -> None:
    """every shader of the corpus comes back from its blob unchanged"""
    judge(report, round_trip(context))


@check("shader-cache/big-endian", CORPUS | S390X.needs)
def big_endian(context: Context, report: Report) -> None:
    """on s390x too, and with the same bytes as here"""
    program = with_harnesses(context, S390X, "round-trip") / "ctests/round-trip"
    there = judge(report, S390X.attempt(context, program, *context.modules))
    different = sorted(set(there) ^ set(round_trip(context).stdout.splitlines()))
    report.expect_none(different, "each blob has the size and the checksum that it has here")
