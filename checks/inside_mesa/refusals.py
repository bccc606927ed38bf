"""What the library refuses, seen from inside Mesa."""

import signal

from checks.support.commands import attempt, describe, run
from checks.support.paths import COMMON
from checks.support.report import Report
from mesa.compare import HERE

from .programs import STRICT_VALGRIND, compile_inside
from .suite import inside_mesa
from .workspace import Workspace

SOURCES = [
    "refused_stores.c",
    *(str(COMMON / f"{name}.c") for name in ("cases", "refused_captures", "refused_types")),
]


@inside_mesa("refusals", ci=True)
def check_refusals(work: Workspace, report: Report) -> None:
    """what cannot be represented is refused, and what just fits is not"""
    program = compile_inside(work, work.ours, SOURCES, f"-I{HERE}")
    if work.assertions:
        outcome = attempt(program, "stream_past_3")
        stops = outcome.returncode == -signal.SIGABRT and "a stream is past 3" in outcome.stderr
        return report.expect(
            stops, "with assertions on, a bad call prints its cause and aborts", describe(outcome)
        )
    cases = run(program, "--list").split()
    for case in cases:
        # `timeout` makes a hang this one case's failure.
        report.expect_success(attempt("timeout", "10", program, case), case.replace("_", " "))
    report.expect_success(
        attempt(*STRICT_VALGRIND, program, *cases, timeout=900), "all are clean under valgrind"
    )

    loud, quiet = (attempt(program, "stream_past_3", env={"NIRLAYOUT_DEBUG": value}) for value in ("1", "0"))
    report.expect(
        loud.stderr == f"nirlayout: {loud.stdout}", "NIRLAYOUT_DEBUG=1 prints the message", loud.stderr
    )
    report.expect(not quiet.stderr, "nothing is printed otherwise", quiet.stderr)
