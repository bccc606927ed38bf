"""Seeded programs that must print the same when linked with stock Mesa and with nirlayout."""

import difflib
import re
from itertools import islice

from checks.support.commands import Argument, attempt, defined_symbols, run
from checks.support.report import Report

from .programs import STRICT_VALGRIND, compile_inside
from .suite import inside_mesa
from .workspace import Workspace

CASES = 20_000
CASES_UNDER_VALGRIND = 300


def _compare(work: Workspace, report: Report, source: str, counted: str, *flags: Argument) -> None:
    """`counted` matches the lines that show the cases to be worth comparing."""
    cases = work.cases or CASES
    programs = [compile_inside(work, side, [source], *flags) for side in work.sides]
    outputs = [run(program, str(cases), timeout=600) for program in programs]
    stock, ours = (re.split(r"^case \d+\n", output, flags=re.MULTILINE)[1:] for output in outputs)
    differing = [seed for seed in range(cases) if stock[seed] != ours[seed]]

    evidence = [f"{len(differing)} cases differ; run {programs[0]} and {programs[1]} with a count of cases"]
    for seed in sorted(differing, key=lambda seed: len(stock[seed]))[:3]:
        lines = difflib.unified_diff(stock[seed].split("\n"), ours[seed].split("\n"), "stock", "ours", n=1)
        evidence += [f"case {seed}", *(line.rstrip()[:400] for line in islice(lines, 20))]
    count = len(re.findall(counted, outputs[0], flags=re.MULTILINE))
    claim = f"{source}: {cases} cases print as on stock ({count} lines like '{counted}')"
    report.expect(not differing and count >= cases, claim, "\n".join(evidence))

    checked = attempt(*STRICT_VALGRIND, programs[1], str(CASES_UNDER_VALGRIND), timeout=600)
    report.expect_success(checked, f"{source}: {CASES_UNDER_VALGRIND} cases are clean under valgrind")


@inside_mesa("types", ci=True)
def check_types(work: Workspace, report: Report) -> None:
    """type blobs are stock's byte for byte, and so are layouts"""
    folder = work.scratch("types")
    symbols = defined_symbols("--extern-only", work.stock.folder / "libcompiler.a")
    builtins = sorted(name for name in symbols if re.fullmatch(r"glsl_type_builtin_(?!names$)\w+", name))
    (folder / "builtins.inc").write_text("".join(f"&{name},\n" for name in builtins))
    report.note(f"{len(builtins)} built-in types")
    _compare(work, report, "types.c", "decodes to itself 1", f"-I{folder}")


@inside_mesa("gather", ci=True)
def check_gather(work: Workspace, report: Report) -> None:
    """the gathers from variables and from stores, and their printing, are stock's"""
    _compare(work, report, "gather_variables.c", "^varying ")
    _compare(work, report, "gather_stores.c", "^output[0-9]")
