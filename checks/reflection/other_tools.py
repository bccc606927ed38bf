"""Compare each module's interface with `spirv-cross --reflect`, and with SPIRV-Reflect's FILE.spv.yaml."""

import json
from collections import Counter
from pathlib import Path

from checks.support.commands import attempt, describe
from checks.support.context import Context
from checks.support.needs import CORPUS, Needs
from checks.support.registry import check
from checks.support.report import Report

from .facts import Difference, against_spirv_cross, against_spirv_reflect

HERE = Path(__file__).resolve().parent


@check("reflection/other-tools", CORPUS | Needs(debian=("spirv-cross",), pypi=("pyyaml",)))
def other_tools(context: Context, report: Report) -> None:
    """interfaces differ from SPIRV-Cross's and SPIRV-Reflect's only in known ways"""
    program = context.nirlayout.link([HERE / "print_interface.c"], context.scratch("other-tools") / "print")
    tally: Counter[str] = Counter()
    refused, unexplained = [], []

    def count(module: Path, tool: str, facts: int, differences: list[Difference]) -> None:
        tally.update({f"{tool}: modules": 1, f"{tool}: facts": facts})
        tally.update({f"{tool}: modules where {found.reason}" for found in differences if found.reason})
        for difference in differences:
            if not difference.reason:
                unexplained.append(f"{module}: {tool}: {difference}")
            elif context.verbose:
                report.note(f"known: {module}: {tool}: {difference}")

    for module in context.modules:
        read = attempt(program, module)
        if read.returncode:
            refused.append(describe(read))
            continue
        ours = json.loads(read.stdout)
        warnings = [warning["message"] for entry in ours for warning in entry["warnings"]]
        tally.update({"modules read": 1, "modules with a warning": bool(warnings)})
        if context.verbose and warnings:
            report.note(f"warning: {module}: {'; '.join(warnings)}")

        try:
            theirs = json.loads(attempt("spirv-cross", module, "--reflect").stdout)
        except json.JSONDecodeError:
            tally["spirv-cross: not compared, since it gives no JSON"] += 1
        else:
            count(module, "spirv-cross", *against_spirv_cross(ours, theirs))
        if (expected := module.with_suffix(".spv.yaml")).exists():
            count(module, "SPIRV-Reflect", *against_spirv_reflect(ours, expected.read_text()))

    report.tally(tally)
    report.expect_none(refused, "no module is refused")
    report.expect_none(unexplained, "every difference is of a known kind")
