"""Mesa's own unit tests."""

import json
from functools import partial

from checks.support.commands import Failure, attempt, describe
from checks.support.report import Report

from .side import Side
from .suite import inside_mesa
from .workspace import UNIT_TESTS, Workspace


def _verdicts(program: str, side: Side) -> dict[str, str]:
    output = side.folder / f"{program}.gtest.json"
    output.unlink(missing_ok=True)
    outcome = attempt(side.folder / program, f"--gtest_output=json:{output}", cwd=side.folder, timeout=1800)
    if not output.exists():
        raise Failure(describe(outcome))
    return {
        f"{suite['name']}.{test['name']}": "FAILED" if "failures" in test else test["result"]
        for suite in json.loads(output.read_text())["testsuites"]
        for test in suite["testsuite"]
    }


@inside_mesa("unit", ci=True)
def check_unit(work: Workspace, report: Report) -> None:
    """Mesa's compiler unit tests pass as on stock"""
    for program in UNIT_TESTS:
        if not (work.stock.folder / program).exists():
            report.note(f"Mesa {work.version} has no {program}")
            continue
        stock, ours = (side.remembered(program, partial(_verdicts, program)) for side in work.sides)
        stock_passes, our_passes = (list(verdicts.values()).count("COMPLETED") for verdicts in (stock, ours))
        if not stock_passes:
            raise Failure(f"nothing in stock's {program} passes")
        report.expect_none(
            (f"{name}: {ours.get(name)}" for name in stock | ours if stock.get(name) != ours.get(name)),
            f"{program}: every verdict is stock's ({our_passes} pass, stock {stock_passes})",
        )
